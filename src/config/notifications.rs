//! Where notifications go, and what they link to.

use std::{collections::BTreeMap, fmt};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Error, Period, require};

const MAX_RECEIVERS: usize = 100;
/// The labels that Coroner gives an alert.
const OWN_LABELS: [&str; 8] = ["alertname", "cause", "impact", "kind", "namespace", "node", "root", "workload"];

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Ui {
    /// Where people open Coroner's web page. Alerts and notifications then link to `URL/reports/NAMESPACE/NAME`.
    pub url: String,
}

impl Ui {
    pub fn link(&self, namespace: &str, report: &str) -> Option<String> {
        let mut url = web_url(&self.url).filter(|_| !report.is_empty())?;
        url.path_segments_mut().ok()?.pop_if_empty().extend(["reports", namespace, report]);
        Some(url.into())
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        let is_plain = |url: Url| url.password().is_none() && url.query().is_none() && url.fragment().is_none();
        let problem = "must be an http or https URL with no password, query or fragment";
        require(self.url.is_empty() || web_url(&self.url).is_some_and(is_plain), "ui.url", problem)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Notifications {
    /// Pushes alerts on workloads, runs and nodes, with the answer in their annotations.
    pub alertmanager: Alertmanager,
    /// Each gets one message for an incident, one when its cause or impact changes, and one when it is over.
    pub webhooks: Vec<Webhook>,
    /// Added to every alert and message, such as `cluster: prod`.
    pub labels: BTreeMap<String, String>,
    /// How long a failed run alerts, unless a later run succeeds.
    pub failed_run_window: Period,
}

impl Default for Notifications {
    fn default() -> Self {
        Self {
            alertmanager: Alertmanager::default(),
            webhooks: Vec::new(),
            labels: BTreeMap::new(),
            failed_run_window: Period::minutes(60),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Alertmanager {
    /// Each replica of Alertmanager, such as `http://alertmanager:9093`.
    pub urls: Vec<SecretUrl>,
    /// The same, for URLs that hold a password.
    pub urls_from: Vec<UrlSource>,
    /// Set on every pushed alert, over those that it has. The chart adds `prometheusRule.alertLabels`.
    pub labels: BTreeMap<String, String>,
    /// The names of alerts that are not pushed. The chart sets it from `prometheusRule.disabled`.
    pub disabled: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Webhook {
    /// Where to post.
    pub url: Option<SecretUrl>,
    /// The same, for a URL that is a secret, as Slack's are.
    pub url_from: Option<UrlSource>,
    /// `Json` or `Slack`.
    pub format: WebhookFormat,
    /// The namespaces that it hears of. `*` and `?` are wildcards, and empty means all. Nodes count as the operator's own.
    pub namespaces: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UrlSource {
    /// The environment variable that holds the URL.
    pub env: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub enum WebhookFormat {
    #[default]
    Json,
    Slack,
}

/// A URL that is not to be shown.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct SecretUrl(pub String);

impl fmt::Debug for SecretUrl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("URL")
    }
}

impl Notifications {
    pub(super) fn validate(&self) -> Result<(), Error> {
        let Alertmanager { urls, urls_from, .. } = &self.alertmanager;
        let count = urls.len() + urls_from.len() + self.webhooks.len();
        require(count <= MAX_RECEIVERS, "notifications", format!("there may be at most {MAX_RECEIVERS} receivers"))?;
        for (position, SecretUrl(url)) in urls.iter().enumerate() {
            let problem = format!("[{position}] is not an http or https URL");
            require(web_url(url).is_some(), "notifications.alertmanager.urls", problem)?;
        }
        for (position, Webhook { url, url_from, .. }) in self.webhooks.iter().enumerate() {
            let key = "notifications.webhooks";
            require(url.is_some() != url_from.is_some(), key, format!("[{position}] needs either url or urlFrom"))?;
            let is_valid = url.as_ref().is_none_or(|SecretUrl(url)| web_url(url).is_some());
            require(is_valid, key, format!("[{position}].url is not an http or https URL"))?;
        }
        for name in self.labels.keys() {
            let is_valid = name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
                && !OWN_LABELS.contains(&name.as_str());
            let problem = format!("{name:?} is not a label's name, or is one that Coroner sets");
            require(is_valid, "notifications.labels", problem)?;
        }
        Ok(())
    }
}

pub fn web_url(text: &str) -> Option<Url> {
    Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"))
}

/// An error can quote a value that is in the wrong place, and a webhook's URL is a secret.
pub(super) fn without_urls(error: impl fmt::Display) -> String {
    let message = error.to_string();
    let words = message.split(' ').map(|word| if word.contains("://") { "(a URL)" } else { word });
    words.collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use crate::config::Config;

    #[test]
    fn a_mistake_is_named_without_its_url() {
        for (yaml, said) in [
            ("webhooks: ['https://hooks.example.com/s3cret']", "notifications.webhooks[0]: invalid type"),
            ("webhooks: [{urlFrom: 'https://hooks.example.com/s3cret'}]", "webhooks[0].urlFrom"),
            ("webhooks: [{url: 'hooks.example.com/s3cret'}]", "[0].url is not an http"),
            ("webhooks: [{url: 'https://hooks.example.com/s3cret', format: slack}]", "expected `Json` or `Slack`"),
            ("webhooks: [{url: 'https://hooks.example.com/s3cret}]", "line 1"),
            ("webhooks: [{format: Slack}]", "needs either url or urlFrom"),
            ("alertmanager: {urls: 'http://me:s3cret@alertmanager'}", "alertmanager.urls: invalid type"),
            ("alertmanager: {urls: ['alertmanager:9093']}", "[0] is not an http"),
            ("labels: {namespace: shop}", "one that Coroner sets"),
        ] {
            let error = Config::parse(&format!("notifications: {{{yaml}}}")).unwrap_err().to_string();
            assert!(error.contains(said) && !error.contains("s3cret"), "{error}");
        }
    }

    #[test]
    fn a_pushed_alerts_own_labels_may_be_overridden() {
        let config = Config::parse("notifications: {alertmanager: {labels: {namespace: monitoring}}}").unwrap();
        assert_eq!(config.notifications.alertmanager.labels["namespace"], "monitoring");
    }

    #[test]
    fn links_keep_the_pages_path() {
        for url in ["https://ops.example.com/coroner", "https://ops.example.com/coroner/"] {
            let ui = Config::parse(&format!("ui: {{url: '{url}'}}")).unwrap().ui;
            assert_eq!(ui.link("shop", "api-1").unwrap(), "https://ops.example.com/coroner/reports/shop/api-1");
        }
        assert_eq!(Config::default().ui.link("shop", "api-1"), None);
        assert!(Config::parse("ui: {url: coroner.example.com}").is_err());
    }
}
