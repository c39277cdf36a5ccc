//! What Coroner may do about a failure.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};
use wildmatch::WildMatch;

use super::{Error, Period, Watch, require, units::scalar_text, watch::is_exact_name};
use crate::api::Mode;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Remediation {
    /// Stops every action at once: no probe, cordon, uncordon, eviction or reset.
    pub paused: bool,
    /// Taking a bad node out of service, and putting it back.
    pub cordon: Cordon,
    /// Running a failed Job again.
    pub job_reset: JobReset,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Cordon {
    /// `Suggest` changes nothing, `Approve` waits for an annotation on the Node, and `Automatic` acts.
    #[serde(deserialize_with = "Mode::deserialize_known")]
    pub mode: Mode,
    /// The most nodes that Coroner keeps cordoned: a count, or a percentage of all nodes.
    pub max_nodes: Share,
    /// The breaker: nothing is cordoned while more nodes than this look bad. A count or a percentage.
    pub max_unhealthy: Share,
    /// How long a node must be healthy before it is uncordoned.
    pub stable_for: Period,
    /// The least time between two cordons, and between a node's release and its next cordon. By default, `stableFor`.
    pub cool_down: Option<Period>,
    /// Labels that name a node's pool, beside those of the common clouds and autoscalers.
    pub pool_labels: Vec<String>,
    /// Whether to evict a cordoned node's Pods.
    pub drain: bool,
    /// Whether a drain also evicts running Jobs and other Pods that run to completion.
    pub drain_jobs: bool,
    /// Whether a drain also evicts Pods with `emptyDir` or `hostPath` data.
    pub drain_local_data: bool,
    /// The Pod that tests a node.
    pub probe: Probe,
}

impl Default for Cordon {
    fn default() -> Self {
        Self {
            mode: Mode::Suggest,
            max_nodes: Share::Count(1),
            max_unhealthy: Share::Percent(20),
            stable_for: Period::minutes(5),
            cool_down: None,
            pool_labels: Vec::new(),
            drain: false,
            drain_jobs: false,
            drain_local_data: false,
            probe: Probe::default(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Probe {
    /// Its image. By default, the operator's own; outside a Pod there is none, and nothing is cordoned without one.
    pub image: Option<String>,
    /// Its command, which must exit 0.
    pub command: Vec<String>,
    /// How long it may take, including the pull.
    pub timeout: Period,
    /// The names of Secrets for pulling the image. The chart passes its own.
    pub image_pull_secrets: Vec<String>,
    /// The user that it runs as. 0 leaves that to the image or to admission, as OpenShift needs.
    pub run_as_user: u32,
}

impl Default for Probe {
    fn default() -> Self {
        Self {
            image: None,
            command: vec!["coroner".into(), "--version".into()],
            timeout: Period::seconds(30),
            image_pull_secrets: Vec::new(),
            run_as_user: 65532,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct JobReset {
    /// `Suggest` changes nothing, `Approve` waits for an annotation on the Job, and `Automatic` acts.
    #[serde(deserialize_with = "Mode::deserialize_known")]
    pub mode: Mode,
    /// The Jobs that may be reset. The first rule that matches applies.
    pub rules: Vec<ResetRule>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ResetRule {
    /// The Job's namespace, by exact name. Required.
    pub namespace: String,
    /// The Job's name, in which `*` and `?` are wildcards. Required.
    pub name: String,
    /// Labels that the Job must also carry.
    pub match_labels: BTreeMap<String, String>,
    /// The namespaces whose Pods must all be Ready first.
    pub wait_for_ready_pods_in: Vec<String>,
    /// How long they must have been Ready.
    pub stable_for: Period,
    /// `Delete`: the Job's manager creates it again. `Recreate`: Coroner does.
    pub strategy: Strategy,
    /// How many resets a Job of one name gets, until one succeeds.
    pub max_attempts: u32,
    /// The wait after a reset that did not help. It doubles each time, up to an hour. By default, `stableFor`.
    pub back_off: Option<Period>,
    /// With `Delete`, how long the manager may take before the report says that none has created the Job again.
    pub manager_timeout: Period,
    /// Kinds of Job to reset although they are left alone by default: `Suspended`, `CronJob`, `Hook`, `ManagedBy`,
    /// `PodFailurePolicy` or `PartlyCompleted`.
    pub allow: Vec<Exemption>,
}

impl Default for ResetRule {
    fn default() -> Self {
        Self {
            namespace: String::new(),
            name: String::new(),
            match_labels: BTreeMap::new(),
            wait_for_ready_pods_in: Vec::new(),
            stable_for: Period::minutes(1),
            strategy: Strategy::Delete,
            max_attempts: 3,
            back_off: None,
            manager_timeout: Period::minutes(12),
            allow: Vec::new(),
        }
    }
}

impl ResetRule {
    pub fn matches(&self, namespace: &str, name: &str, labels: &BTreeMap<String, String>) -> bool {
        self.namespace == namespace
            && WildMatch::new(&self.name).matches(name)
            && self.match_labels.iter().all(|(key, value)| labels.get(key) == Some(value))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Strategy {
    #[default]
    Delete,
    Recreate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Exemption {
    Suspended,
    CronJob,
    Hook,
    ManagedBy,
    PodFailurePolicy,
    PartlyCompleted,
}

/// A count such as `2`, or a percentage such as `10%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(with = "String")]
pub enum Share {
    Count(usize),
    Percent(usize),
}

impl Share {
    /// A percentage is rounded down, but only `0%` means none.
    pub fn of(self, total: usize) -> usize {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => (total * percent / 100).max(percent.min(1)),
        }
    }
}

impl Serialize for Share {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Count(count) => count.serialize(serializer),
            Self::Percent(percent) => serializer.collect_str(&format_args!("{percent}%")),
        }
    }
}

impl<'de> Deserialize<'de> for Share {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = scalar_text(deserializer)?;
        let share = match text.strip_suffix('%') {
            Some(percent) => percent.parse().ok().filter(|percent| *percent <= 100).map(Self::Percent),
            None => text.parse().ok().map(Self::Count),
        };
        share.ok_or_else(|| {
            D::Error::custom(format!("{text:?} is neither a count such as 2 nor a percentage such as 10%"))
        })
    }
}

impl Remediation {
    pub(super) fn validate(&self, watch: &Watch) -> Result<(), Error> {
        require(
            self.cordon.mode == Mode::Suggest || watch.looks_after_nodes(),
            "remediation.cordon.mode",
            "has no effect unless this release looks after Nodes: set watch.nodes to true",
        )?;
        let probe = &self.cordon.probe;
        require(!probe.command.is_empty(), "remediation.cordon.probe.command", "must not be empty")?;
        require(probe.image.as_deref() != Some(""), "remediation.cordon.probe.image", "must not be empty")?;
        for (index, rule) in self.job_reset.rules.iter().enumerate() {
            let check = |holds, problem: &str| {
                require(holds, "remediation.jobReset.rules", format!("rule {}: {problem}", index + 1))
            };
            check(is_exact_name(&rule.namespace), "namespace is required, and takes no wildcards")?;
            check(watch.covers(&rule.namespace), "its namespace is not watched, so it could never apply")?;
            check(!rule.name.is_empty(), "name is required; write \"*\" for every Job in the namespace")?;
            let exact = rule.wait_for_ready_pods_in.iter().all(|name| is_exact_name(name));
            check(exact, "waitForReadyPodsIn takes namespaces' names, without wildcards")?;
            check(rule.max_attempts > 0, "maxAttempts must be at least 1")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::config::Config;

    fn parse(remediation: &str) -> Result<super::Remediation, String> {
        let config = Config::parse(&format!("remediation: {remediation}"));
        config.map(|config| config.remediation).map_err(|error| error.to_string())
    }

    #[test]
    fn a_setting_that_could_never_act_is_refused() {
        let refusal = |rest: &str| parse(&format!("{rest}\nwatch: {{namespaces: [shop]}}")).unwrap_err();
        assert!(refusal("{cordon: {mode: Automatic}}").contains("watch.nodes"));
        assert!(refusal("{jobReset: {rules: [{namespace: ml, name: a}]}}").contains("rule 1: its namespace is not"));
    }

    #[test]
    fn a_budget_is_a_count_or_a_percentage() {
        let of =
            |text: &str, total| parse(&format!("{{cordon: {{maxNodes: {text}}}}}")).unwrap().cordon.max_nodes.of(total);
        assert_eq!(
            [of("2", 9), of("'2'", 9), of("25%", 11), of("10%", 3), of("0%", 50), of("0", 50)],
            [2, 2, 2, 1, 0, 0]
        );
    }

    #[test]
    fn mistakes_name_the_key() {
        for (yaml, key) in [
            ("{cordon: {maxNodes: 150%}}", "cordon.maxNodes"),
            ("{cordon: {maxNodes: -1}}", "cordon.maxNodes"),
            ("{cordon: {mode: automatic}}", "cordon.mode"),
            ("{cordon: {probe: {command: []}}}", "probe.command"),
            ("{jobReset: {rules: [{name: a}]}}", "rule 1: namespace"),
            ("{jobReset: {rules: [{namespace: a}]}}", "rule 1: name is"),
            ("{jobReset: {rules: [{namespace: a, name: b, waitForReadyPodsIn: ['*']}]}}", "waitForReadyPodsIn"),
            ("{jobReset: {rules: [{namespace: a, name: b, maxAttempts: 0}]}}", "maxAttempts"),
        ] {
            let error = parse(yaml).unwrap_err();
            assert!(error.contains(key), "{error}");
        }
    }
}
