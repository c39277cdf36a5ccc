//! The configuration file. Every key is optional, and an unknown key is an error that names it.
//!
//! Doc comments on fields become `docs/reference/configuration.md`.

mod logs;
mod notifications;
mod reference;
mod remediation;
mod units;
mod watch;

use std::path::{Path, PathBuf};

pub use logs::*;
pub use notifications::*;
pub use reference::reference;
pub use remediation::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use units::*;
pub use watch::*;

pub use crate::api::{Rule, RuleSource, RuleTag};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read the configuration file {path}: {source}")]
    Read { path: PathBuf, source: std::io::Error },
    #[error("the configuration is not valid: {0}")]
    Parse(String),
    #[error("the configuration is not valid: {key}: {problem}")]
    Invalid { key: &'static str, problem: String },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Config {
    /// What Coroner looks after.
    pub watch: Watch,
    /// When a lasting state counts as a failure.
    pub thresholds: Thresholds,
    /// How many reports are kept, how large and for how long.
    pub reports: Reports,
    /// How containers' logs are read.
    pub logs: Logs,
    /// What is masked before anything is stored.
    pub redaction: Redaction,
    /// Where whole logs are kept.
    pub archive: Archive,
    /// Your own log signatures, in the format of the built-in ones.
    pub rules: Vec<Rule>,
    /// What Coroner may do about a failure.
    pub remediation: Remediation,
    /// Who is told of failures. Nothing is sent until there is a receiver.
    pub notifications: Notifications,
    /// Coroner's web page.
    pub ui: Ui,
    /// The labels and number of metric series.
    pub metrics: Metrics,
    /// How replicas agree on the one that writes.
    pub leader_election: LeaderElection,
    /// The operator's own log.
    pub logging: Logging,
}

impl Config {
    /// Reads the file, or gives the defaults when there is none.
    pub fn load(path: Option<&Path>) -> Result<Self, Error> {
        let Some(path) = path else { return Ok(Self::default()) };
        let bytes = std::fs::read(path).map_err(|source| Error::Read { path: path.to_owned(), source })?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Self::parse(&text),
            (_, _, true) => Err(Error::Parse("it is neither UTF-8 nor UTF-16; save it as UTF-8".into())),
        }
    }

    pub fn parse(yaml: &str) -> Result<Self, Error> {
        let tree: Option<serde_json::Value> = serde_saphyr::from_str(yaml.trim_start_matches('\u{feff}'))
            .map_err(|error| Error::Parse(without_urls(error.without_snippet())))?;
        let Some(mut tree) = tree else { return Ok(Self::default()) };
        drop_nulls(&mut tree);
        let config: Self = serde_path_to_error::deserialize(tree).map_err(|error| Error::Parse(without_urls(error)))?;
        config.validate()?;
        Ok(config)
    }

    fn validate(&self) -> Result<(), Error> {
        self.watch.validate()?;
        self.logs.validate()?;
        self.remediation.validate(&self.watch)?;
        self.notifications.validate()?;
        self.ui.validate()?;
        let reports = &self.reports;
        require(
            (8 << 10..=1 << 20).contains(&reports.max_bytes.0),
            "reports.maxBytes",
            "must be between 8Ki and 1Mi, which is what etcd can hold",
        )?;
        require(
            [reports.max_per_owner, reports.max_per_namespace, reports.max_total].iter().all(|cap| *cap > 0),
            "reports",
            "maxPerOwner, maxPerNamespace and maxTotal must be at least 1",
        )?;
        require(
            reports.max_total_bytes.0 >= reports.max_bytes.0,
            "reports.maxTotalBytes",
            "must be at least maxBytes",
        )?;
        require(reports.requests_per_second > 0, "reports.requestsPerSecond", "must be at least 1")?;
        require(
            self.leader_election.lease_duration >= Period::seconds(3),
            "leaderElection.leaseDuration",
            "must be at least 3s",
        )
    }
}

/// A key with nothing after it, as is left when its children are commented out, keeps its default.
fn drop_nulls(value: &mut serde_json::Value) {
    if let Some(object) = value.as_object_mut() {
        object.retain(|_, child| !child.is_null());
        object.values_mut().for_each(drop_nulls);
    }
}

fn require(holds: bool, key: &'static str, problem: impl Into<String>) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid { key, problem: problem.into() }) }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Thresholds {
    /// How long a Pod may be Pending, or Terminating past its grace period.
    pub stuck_after: Period,
    /// The same for a Pod that is visibly waiting its turn: gated, waiting for a scale-up, or pulling its image.
    pub waiting_after: Period,
    /// How long a running Pod may take to become Ready, beyond what its probes allow. By default `stuckAfter`, and less if
    /// a probe gets an answer such as 404.
    pub never_ready_after: Option<Period>,
    /// How long a Pod that was Ready may be unready before it is reported. `stuckAfter` applies if it is shorter.
    pub unready_after: Period,
    /// How long any Job may run. The annotation `coroner.dev/max-run-time` sets this for a Job, a CronJob or a Namespace.
    pub job_stalled_after: Option<Period>,
    /// How long a workload must go on failing before it alerts, unless the failure repeats sooner.
    pub alert_after: Period,
    /// How long a failed step waits for its next attempt, where its workflow engine's verdict cannot be read.
    pub retry_within: Period,
    /// How long a workload must stay Ready to count as recovered.
    pub recovered_after: Period,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            stuck_after: Period::minutes(5),
            waiting_after: Period::minutes(30),
            never_ready_after: None,
            unready_after: Period::seconds(45),
            job_stalled_after: None,
            alert_after: Period::minutes(1),
            retry_within: Period::minutes(6),
            recovered_after: Period::minutes(1),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Reports {
    /// How long a report is kept after its failure was last seen.
    pub retention: Period,
    /// The largest report, serialised.
    pub max_bytes: Bytes,
    /// The most reports for one owner, such as a CronJob.
    pub max_per_owner: usize,
    /// The most reports in one namespace.
    pub max_per_namespace: usize,
    /// The most reports in all.
    pub max_total: usize,
    /// The most that all reports may take up.
    pub max_total_bytes: Bytes,
    /// The longest wait between writes to a report whose failure repeats unchanged.
    pub max_write_interval: Period,
    /// The most requests a second for reading and writing reports. Adding looked-up facts takes up to 10 more.
    pub requests_per_second: u32,
    /// Sets of labels that name a run's owner. The first set that a Pod or Job carries in full is used.
    pub owner_labels: Vec<Vec<String>>,
}

impl Reports {
    /// How stale `lastSeen` may get while a failure goes on: short enough that the report cannot expire meanwhile.
    pub fn refresh_interval(&self) -> jiff::SignedDuration {
        self.max_write_interval.signed().min(self.retention.signed() / 3)
    }
}

impl Default for Reports {
    fn default() -> Self {
        Self {
            retention: Period::minutes(7 * 24 * 60),
            max_bytes: Bytes(64 << 10),
            max_per_owner: 10,
            max_per_namespace: 200,
            max_total: 2000,
            max_total_bytes: Bytes(32 << 20),
            max_write_interval: Period::minutes(15),
            requests_per_second: 100,
            owner_labels: vec![vec!["dag_id".into(), "task_id".into()]],
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Metrics {
    /// Labels of a Pod or Job, such as `team`, to copy onto metrics and so onto alerts.
    pub team_labels: Vec<String>,
    /// The most series that any one metric may have.
    pub max_series: usize,
}

impl Default for Metrics {
    fn default() -> Self {
        Self { team_labels: Vec::new(), max_series: 2000 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct LeaderElection {
    /// The Lease's name, which also tells installations in one namespace apart. The chart sets it for each release.
    pub lease_name: String,
    /// How long a standby waits for a silent leader. The leader stops writing after two thirds of this.
    pub lease_duration: Period,
}

impl Default for LeaderElection {
    fn default() -> Self {
        Self { lease_name: "coroner".into(), lease_duration: Period::seconds(15) }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Logging {
    /// `text` or `json`.
    pub format: LogFormat,
    /// `debug`, `info`, `warn` or `error`.
    pub level: LogLevel,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum LogLevel {
    Debug,
    #[default]
    Info,
    Warn,
    Error,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(yaml: &str) -> String {
        Config::parse(yaml).unwrap_err().to_string()
    }

    #[test]
    fn nothing_is_required() {
        for yaml in ["", "{}", "# only a comment\n", "thresholds:\n  # stuckAfter: 1m\n", "\u{feff}{}\r\n"] {
            assert_eq!(Config::parse(yaml).unwrap().thresholds.stuck_after, Period::minutes(5), "{yaml:?}");
        }
    }

    #[test]
    fn errors_name_the_key() {
        assert!(error("thresholds: {stuckAftr: 1m}").contains("thresholds.stuckAftr: unknown field"));
        assert!(error("thresholds: {stuckAfter: soon}").contains("thresholds.stuckAfter: \"soon\" is not a duration"));
        assert!(error("reports: {maxBytes: 5Mi}").contains("reports.maxBytes: must be between"));
        assert!(error("watch: {namespaces: ['team-*']}").contains("watch.namespaces"));
    }

    #[test]
    fn the_defaults_survive_a_round_trip() {
        let defaults = serde_json::to_string(&Config::default()).unwrap();
        assert_eq!(serde_json::to_string(&Config::parse(&defaults).unwrap()).unwrap(), defaults);
    }
}
