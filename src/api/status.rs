//! A report's conclusions.

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cause, Impact, NotAlerting, Remediation, Replicas, Runs, Silence, is_default, open_enum::open_enum};

/// What Coroner concludes from the evidence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FailureReportStatus {
    /// The main finding.
    #[serde(default, skip_serializing_if = "is_default")]
    pub diagnosis: Option<Finding>,
    /// Up to four other findings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub findings: Vec<Finding>,
    /// Active or Resolved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: Option<Phase>,
    /// Why it is resolved: Recovered, Removed or Superseded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: Option<Resolution>,
    /// When it was resolved.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resolved_at: Option<Timestamp>,
    /// How bad it is: Down, Degraded or None. Absent for a Node, and from a report that a person asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub impact: Option<Impact>,
    /// For a long-running workload that is failing: how many of its Pods are Ready.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replicas: Option<Replicas>,
    /// For a run that failed: how the latest runs of the same work went.
    #[serde(default, skip_serializing_if = "is_default")]
    pub runs: Option<Runs>,
    /// Why it raises no alert, though it could: Brief, Ignored, Muted or ByDesign.
    #[serde(default, skip_serializing_if = "is_default")]
    pub not_alerting: Option<NotAlerting>,
    /// What ignores or mutes it, and until when.
    #[serde(default, skip_serializing_if = "is_default")]
    pub silence: Option<Silence>,
    /// Reports that bear on this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub related: Vec<Related>,
    /// What is at the bottom of the chain of failures, unless that is this report's own subject.
    #[serde(default, skip_serializing_if = "is_default")]
    pub root: Option<super::Root>,
    /// What was proposed, blocked or done.
    #[serde(default, skip_serializing_if = "is_default")]
    pub remediation: Option<Remediation>,
    /// The conditions `Diagnosed` and `Resolved`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Vec<Condition>,
    /// The generation of `spec` that this status describes. The status is written after the spec, so a script that
    /// reads both should wait until this equals `metadata.generation`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub observed_generation: Option<i64>,
    /// Identifies the rules that made the diagnosis. A report is diagnosed again when they change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules_version: String,
}

/// A cause, with its proof.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The most specific thing that the evidence shows, such as `OutOfMemory` or `MissingFile`.
    pub cause: Cause,
    /// High, Medium or Low.
    pub confidence: Confidence,
    /// One sentence naming the path, host, image or limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summary: String,
    /// The host, and the port if it is known, that could not be resolved or reached.
    #[serde(default, skip_serializing_if = "is_default")]
    pub address: String,
    /// The proof, quoted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub evidence: Vec<Evidence>,
    /// What to do next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suggestions: Vec<Suggestion>,
    /// Things worth knowing that are not the cause, such as deprecations.
    #[serde(default, skip_serializing_if = "is_default")]
    pub advisories: Vec<String>,
    /// A link from the user's own rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub runbook: String,
    /// The rule that made the finding.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rule: String,
    /// The IDs of the occurrences that show it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub occurrences: Vec<String>,
}

impl Finding {
    /// The runbook, if it is a link to the web. A report can be written by hand.
    pub(crate) fn runbook_link(&self) -> Option<String> {
        url::Url::parse(&self.runbook).ok().filter(|url| matches!(url.scheme(), "http" | "https")).map(Into::into)
    }
}

open_enum! {
    /// How sure a finding is.
    #[derive(Default)]
    pub enum Confidence {
        /// It is the best guess from a warning, an earlier error or loose words, or the cause is `Unknown`.
        #[default]
        Low,
        /// It is inferred from times, the exit code or the spec; or the wording has other meanings; or another error
        /// competes.
        Medium,
        /// Kubernetes states it, or the line is plainly the fatal one, has one meaning, and names the path, host or
        /// variable.
        High,
    }
}

/// A quotation and where it is from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Evidence {
    /// Where it is from, such as `log of web-0/app` or `event FailedMount`.
    pub origin: String,
    /// The text.
    pub quote: String,
}

/// A next step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Suggestion {
    /// What to do.
    pub text: String,
    /// A command for it, quoted for a POSIX shell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: String,
}

open_enum! {
    /// Whether the failure still stands.
    pub enum Phase {
        Active,
        Resolved,
    }
}

open_enum! {
    /// Why a report is resolved.
    pub enum Resolution {
        /// The workload is healthy again, or a later run succeeded.
        Recovered,
        /// The subject is gone. It still failed.
        Removed,
        /// A Node's report explains it.
        Superseded,
    }
}

/// Another report.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Related {
    /// Node: it explains this one. PreviousRun: the run before a reset. Dependency: what could not be reached.
    pub relation: Relation,
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
}

open_enum! {
    /// How another report bears on this one.
    #[derive(Default)]
    pub enum Relation {
        #[default]
        Node,
        PreviousRun,
        Dependency,
    }
}
