//! The report and its facts.

#![allow(clippy::duplicated_attributes, reason = "printer columns repeat their types")]

use std::collections::BTreeMap;

use jiff::Timestamp;
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ChangeFacts, ClaimFacts, Episode, EventRecord, FailureReportStatus, Finding, Interval, NodeIncident, Occurrence,
    Owner, Related, ReportId, Step, Subject, is_default, open_enum::open_enum,
};

/// What happened. Coroner writes this; to ask for a report, create one with only `subject`.
#[derive(Clone, Debug, Default, PartialEq, CustomResource, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "coroner.dev",
    version = "v1alpha1",
    kind = "FailureReport",
    doc = "A FailureReport keeps the evidence of one incident, and its diagnosis, after the Pod is gone.",
    namespaced,
    shortname = "fr",
    status = "FailureReportStatus",
    derive = "PartialEq",
    derive = "Default",
    annotation("argocd.argoproj.io/sync-options", "Prune=false,Delete=false"),
    annotation("kustomize.toolkit.fluxcd.io/prune", "disabled"),
    selectable = ".status.diagnosis.cause",
    selectable = ".status.phase",
    selectable = ".spec.subject.kind",
    selectable = ".spec.subject.name",
    printcolumn(name = "Kind", type_ = "string", json_path = ".spec.subject.kind"),
    printcolumn(name = "Subject", type_ = "string", json_path = ".spec.subject.name"),
    printcolumn(name = "Cause", type_ = "string", json_path = ".status.diagnosis.cause"),
    printcolumn(name = "Count", type_ = "integer", json_path = ".spec.count"),
    printcolumn(name = "Phase", type_ = "string", json_path = ".status.phase"),
    printcolumn(name = "Impact", type_ = "string", json_path = ".status.impact"),
    printcolumn(name = "Last Seen", type_ = "date", json_path = ".spec.lastSeen"),
    printcolumn(
        name = "Container",
        type_ = "string",
        json_path = ".spec.occurrences[-1:].container.name",
        priority = 1
    ),
    printcolumn(
        name = "Exit",
        type_ = "integer",
        json_path = ".spec.occurrences[-1:].termination.exitCode",
        priority = 1
    ),
    printcolumn(name = "Node", type_ = "string", json_path = ".spec.occurrences[-1:].node.name", priority = 1),
    printcolumn(name = "Summary", type_ = "string", json_path = ".status.diagnosis.summary")
)]
#[serde(rename_all = "camelCase")]
pub struct FailureReportSpec {
    /// What failed: the Job, Node or bare Pod, or else the Pod's top controller.
    pub subject: Subject,
    /// What a run belongs to. Caps, alerts and "a later run succeeded" go by it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<Owner>,
    /// The pipeline and the step that failed last, when a workflow engine runs it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step: Option<Step>,
    /// The class of symptom that the report gathers: Run (everything about one Job or Pod), Exit, Memory, Image, SetUp,
    /// Placement, Disruption, Stuck, Service, NodeUnresponsive, NodeNotReady, NodeRestarted or NodeFault. Absent from a
    /// report that a person asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<Class>,
    /// How many times it happened in all episodes, each occurrence counted once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: u32,
    /// True when it may have happened more often than `count` says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count_is_lower_bound: bool,
    /// When it first happened.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_seen: Option<Timestamp>,
    /// When it last happened, or was last seen to persist.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_seen: Option<Timestamp>,
    /// When the current episode began, if the report has been reopened. The evidence and the status concern only it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub episode_since: Option<Timestamp>,
    /// How much of `count` belongs to earlier episodes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier_count: u32,
    /// The last 10 episodes before the current one, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier_episodes: Vec<Episode>,
    /// How the run stands: Retrying, Failed or Succeeded. Absent for long-running workloads.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    /// The Job's settings and verdict, when the subject is a Job.
    #[serde(default, skip_serializing_if = "is_default")]
    pub job: Option<JobFacts>,
    /// What was seen on the node, when the subject is a Node.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node: Option<NodeIncident>,
    /// The evidence, oldest first: the first occurrence, the latest, and one for each distinct symptom, cause or
    /// revision, up to 8.
    #[serde(default, skip_serializing_if = "is_default")]
    pub occurrences: Vec<Occurrence>,
    /// What changed since it last worked. It is added a moment after the report is made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub change: Option<Box<ChangeFacts>>,
    /// The Pod's claims that are not bound, or that another Pod holds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub claims: Vec<ClaimFacts>,
    /// The workload's values for the labels that the configuration allows on metrics.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team_labels: BTreeMap<String, String>,
    /// The Node report that explains this failure, if there is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub explained_by: Option<Related>,
    /// True when that Node report stands in place of this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub superseded: bool,
    /// What lies behind the address that it could not reach.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dependency: Option<Box<super::Dependency>>,
    /// True when failing is part of its work, as for a CI runner or an interactive Pod.
    #[serde(default, skip_serializing_if = "is_default")]
    pub never_alerts: bool,
    /// Coroner's record of what `count` includes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ledger: Ledger,
}

open_enum! {
    /// The class of symptom: Run gathers everything about one Job or Pod; the Node classes are for Nodes.
    pub enum Class {
        /// Anything that befalls one Job or other run.
        Run,
        /// A container ended.
        Exit,
        /// The kernel killed a container for its memory use.
        Memory,
        /// An image cannot be pulled.
        Image,
        /// A container's configuration, volumes, sandbox or hooks failed.
        SetUp,
        /// A Pod cannot be created, scheduled or admitted.
        Placement,
        /// A Pod was evicted or preempted.
        Disruption,
        /// A Pod never became Ready, or does not finish terminating.
        Stuck,
        /// A Ready node starts or stops nothing.
        NodeUnresponsive,
        /// A node is not Ready.
        NodeNotReady,
        /// A node, or its runtime, restarted.
        NodeRestarted,
        /// Unrelated workloads fail on one node.
        NodeFault,
        /// A Service does not fit its Pods.
        Service,
    }
}

open_enum! {
    /// How a run stands.
    pub enum Outcome {
        Retrying,
        Failed,
        Succeeded,
    }
}

/// A Job's settings and verdict.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct JobFacts {
    /// Why the Job failed, such as `BackoffLimitExceeded`, or `Replaced` when its CronJob killed it for the next run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
    /// The Job controller's words for that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    /// When the Job started.
    #[serde(default, skip_serializing_if = "is_default")]
    pub started_at: Option<Timestamp>,
    /// When the Job failed or succeeded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finished_at: Option<Timestamp>,
    /// How many retries the Job allows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub backoff_limit: Option<i32>,
    /// How long the Job may run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub active_deadline_seconds: Option<i64>,
    /// The run time after which Coroner calls the Job stalled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_run_seconds: Option<i64>,
    /// True when that limit applies because its CronJob can start no run until it ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blocks_later_runs: bool,
    /// For such a Job: how long the longest of the CronJob's recent successful runs took.
    #[serde(default, skip_serializing_if = "is_default")]
    pub longest_earlier_run_seconds: Option<i64>,
    /// How many Pods must succeed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub completions: Option<i32>,
    /// How many Pods have failed, by the Job's own count.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failed: u32,
    /// How many Pods have succeeded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub succeeded: u32,
    /// The indexes of an Indexed Job that have failed for good.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failed_indexes: String,
    /// The controller that runs the Job, if that is not Kubernetes' own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub managed_by: String,
    /// The Job's own events.
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<EventRecord>,
}

/// What has been counted, so that a restart or a repeated write counts nothing twice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Ledger {
    /// The occurrences counted. `count` is higher where only the Job's status tells of a failure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub total: u32,
    /// The latest things counted, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entries: Vec<LedgerEntry>,
    /// Entries up to this time have been dropped to keep the ledger small.
    #[serde(default, skip_serializing_if = "is_default")]
    pub horizon: Option<Timestamp>,
    /// When the counted failures happened, oldest first. The older they are, the wider their intervals.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intervals: Vec<Interval>,
    /// Identifies the last update, in case its reply was lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_write: String,
}

/// The occurrences counted for one container or Pod.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LedgerEntry {
    /// A hash of the Pod's UID, the container and the kind of failure.
    pub key: String,
    /// The Pod's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pod: String,
    /// The last container instance counted, starting from 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub through: u32,
    /// When that happened.
    pub at: Timestamp,
    /// The Pod's completion index in an Indexed Job.
    #[serde(default, skip_serializing_if = "is_default")]
    pub index: Option<u32>,
}

impl FailureReportSpec {
    /// When the current episode began.
    pub fn episode_start(&self) -> Option<Timestamp> {
        self.episode_since.or(self.first_seen)
    }

    /// How many times it has happened in the current episode.
    pub fn episode_count(&self) -> u32 {
        self.count.saturating_sub(self.earlier_count)
    }

    /// When the episode before the current one was resolved.
    pub fn previously_resolved_at(&self) -> Option<Timestamp> {
        self.earlier_episodes.last().map(|episode| episode.resolved_at)
    }
}

impl FailureReport {
    /// Unlike `new`, this leaves off the annotations, which are meant for the CRD.
    pub(crate) fn empty(id: &ReportId) -> Self {
        let mut report = Self::default();
        (report.metadata.namespace, report.metadata.name) = (Some(id.namespace.clone()), Some(id.name.clone()));
        report
    }

    /// The main finding, once the report has been diagnosed.
    pub fn diagnosis(&self) -> Option<&Finding> {
        self.status.as_ref()?.diagnosis.as_ref()
    }
}
