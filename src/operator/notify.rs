//! Tells Alertmanager and webhooks what alerts. With no receiver in the configuration, none of this runs.
//!
//! ```text
//! summaries ─▶ standings ─▶ a task for each receiver: what it has been told ─▶ answers ─▶ receiver ─▶ record
//! ```
//!
//! Only the leader sends. It records each message once it has been accepted and before it sends the next, so that its
//! successor loses none and repeats at most one. The tasks share nothing that one of them could hold up.

mod alertmanager;
mod answers;
mod receiver;
mod record;
mod webhook;

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures::{FutureExt, future::BoxFuture};
use jiff::Timestamp;
use kube::Client;
use tokio::{sync::watch, time::sleep};
use url::Url;

use self::{
    answers::Answers,
    receiver::{Instruments, Receiver},
    record::Records,
};
use super::{
    sanitiser::Sanitiser,
    summaries::{Entry, Summaries},
};
use crate::{
    api::{ReportId, naming::short_hash},
    config::{self, Config, SecretUrl, UrlSource, Webhook},
    engine::notify::standings::Standings,
    k8s::lease::Leadership,
    metrics::{Registry, pipeline::PipelineMetrics},
};

const TICK: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the environment variable {0} does not hold an http or https URL")]
    Variable(String),
    #[error("cannot set up HTTPS: {0}")]
    Client(#[from] reqwest::Error),
}

/// The receivers in the configuration.
pub struct Receivers {
    http: reqwest::Client,
    alertmanagers: Vec<Url>,
    webhooks: Vec<(Url, Webhook)>,
}

pub struct Sources {
    /// It writes only while this replica leads.
    pub client: Client,
    pub leadership: Leadership,
    pub summaries: Arc<Summaries>,
    pub sanitiser: Arc<Sanitiser>,
    pub metrics: PipelineMetrics,
}

/// What each receiver's task has of its own, or shares without waiting.
struct Context {
    config: Arc<Config>,
    leadership: Leadership,
    /// Absent while this replica does not lead.
    standings: watch::Receiver<Option<Arc<Standings>>>,
    answers: Answers,
    records: Arc<Records>,
    metrics: PipelineMetrics,
}

impl Receivers {
    /// Reads the URLs that are in the environment. Gives nothing if there is no receiver.
    pub fn new(config: &config::Notifications) -> Result<Option<Self>, Error> {
        let written = |SecretUrl(url): &SecretUrl| config::web_url(url).map(Ok);
        let from = |UrlSource { env }: &UrlSource| {
            std::env::var(env).ok().as_deref().and_then(config::web_url).ok_or_else(|| Error::Variable(env.clone()))
        };
        let config::Alertmanager { urls, urls_from, .. } = &config.alertmanager;
        let alertmanagers: Vec<_> =
            urls.iter().filter_map(written).chain(urls_from.iter().map(from)).collect::<Result<_, _>>()?;
        let webhooks = config.webhooks.iter().filter_map(|webhook| {
            let url = webhook.url.as_ref().and_then(written).or(webhook.url_from.as_ref().map(from))?;
            Some(url.map(|url| (url, webhook.clone())))
        });
        let webhooks: Vec<_> = webhooks.collect::<Result<_, _>>()?;
        if alertmanagers.is_empty() && webhooks.is_empty() {
            return Ok(None);
        }
        let needs_roots =
            alertmanagers.iter().chain(webhooks.iter().map(|(url, _)| url)).any(|url| url.scheme() == "https");
        Ok(Some(Self { http: receiver::client(needs_roots)?, alertmanagers, webhooks }))
    }

    /// Loops that never end.
    pub fn loops(self, sources: Sources, registry: &Registry) -> Vec<BoxFuture<'static, ()>> {
        let Sources { client, leadership, summaries, sanitiser, metrics } = sources;
        let (config, instruments) = (sanitiser.config.clone(), Instruments::new(registry));
        // A receiver keeps its record when others are added or moved.
        let alertmanager_key = |url: &Url| short_hash(&["alertmanager", url.as_str()]);
        let webhook_keys = webhook_keys(&self.webhooks);
        let keys = self.alertmanagers.iter().map(alertmanager_key).chain(webhook_keys.iter().cloned());
        let records = Arc::new(Records::new(client.clone(), &config.leader_election.lease_name, keys.collect()));
        let (publisher, standings) = watch::channel(None);
        let context = || Context {
            config: config.clone(),
            leadership: leadership.clone(),
            standings: standings.clone(),
            answers: Answers::new(client.clone(), sanitiser.clone()),
            records: records.clone(),
            metrics: metrics.clone(),
        };
        let receiver = |name, url| Receiver::new(name, url, self.http.clone(), &instruments);

        let mut loops = Vec::new();
        for (position, url) in self.alertmanagers.iter().enumerate() {
            let receiver = receiver(format!("alertmanager-{position}"), alertmanager::endpoint(url.clone()));
            loops.push(alertmanager::run(context(), receiver, alertmanager_key(url)).boxed());
        }
        for (position, ((url, webhook), key)) in self.webhooks.iter().zip(webhook_keys).enumerate() {
            let receiver = receiver(format!("webhook-{position}"), url.clone());
            loops.push(webhook::run(context(), receiver, key, webhook.clone()).boxed());
        }
        loops.push(publish_standings(config.clone(), summaries, leadership.clone(), publisher).boxed());
        loops
    }
}

/// A webhook keeps its record when it is edited or its secret is rotated. The rest only tells two at one URL apart.
fn webhook_keys(webhooks: &[(Url, Webhook)]) -> Vec<String> {
    fn name((url, webhook): &(Url, Webhook)) -> &str {
        webhook.url_from.as_ref().map_or(url.as_str(), |source| &source.env)
    }
    let key = |own @ (_, webhook): &(Url, Webhook)| {
        if webhooks.iter().filter(|other| name(other) == name(own)).count() == 1 {
            return short_hash(&[name(own)]);
        }
        short_hash(&[name(own), &format!("{:?}", webhook.format), &webhook.namespaces.join(",")])
    };
    webhooks.iter().map(key).collect()
}

async fn publish_standings(
    config: Arc<Config>,
    summaries: Arc<Summaries>,
    leadership: Leadership,
    publisher: watch::Sender<Option<Arc<Standings>>>,
) {
    let mut settled: HashMap<ReportId, Arc<Entry>> = HashMap::new();
    loop {
        let entries = if leadership.is_leader() { summaries.reader.state() } else { Vec::new() };
        // Until a status has caught up with its spec, the two together may say what was never so.
        let take = |entry: Arc<Entry>| {
            let id = entry.summary.id();
            let earlier = settled.remove(&id).filter(|_| entry.facts_changed);
            (id, earlier.filter(|earlier| earlier.summary.cause.is_some()).unwrap_or(entry))
        };
        settled = entries.into_iter().map(take).collect();
        let reports = settled.values().map(|entry| &entry.summary);
        let standings = Standings::of(reports, config.notifications.failed_run_window, Timestamp::now());
        publisher.send_replace(leadership.is_leader().then(|| Arc::new(standings)));
        sleep(TICK).await;
    }
}

impl Context {
    /// Waits for the next look at the reports while this replica leads. Gives the term too.
    async fn next_standings(&mut self) -> (Arc<Standings>, u64) {
        loop {
            if self.standings.changed().await.is_err() {
                std::future::pending::<()>().await;
            }
            if let Some(both) = self.standings.borrow_and_update().clone().zip(self.leadership.term()) {
                return both;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn webhook(path: &str, env: Option<&str>, namespace: &str) -> (Url, Webhook) {
        let url_from = env.map(|env| UrlSource { env: env.into() });
        let url = Url::parse(&format!("https://hooks.example.com/{path}")).unwrap();
        (url, Webhook { url_from, namespaces: vec![namespace.into()], ..Webhook::default() })
    }

    #[test]
    fn a_webhook_keeps_its_record_through_an_edit_and_shares_it_with_no_other() {
        let before = webhook_keys(&[webhook("old", Some("SLACK"), "shop"), webhook("json", None, "shop")]);
        assert_eq!(before, webhook_keys(&[webhook("new", Some("SLACK"), "data"), webhook("json", None, "data")]));
        assert_ne!(before[0], before[1]);
        let twins = webhook_keys(&[webhook("json", None, "shop"), webhook("json", None, "data")]);
        assert_ne!(twins[0], twins[1]);
    }
}
