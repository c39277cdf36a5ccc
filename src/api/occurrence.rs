//! One failure and the evidence gathered for it.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    ContainerFacts, CronJobFacts, EventRecord, Log, NodeFacts, NodeGroup, PodFacts, RolloutFacts, Step, is_default,
    open_enum::open_enum,
};

/// One failure and its evidence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Occurrence {
    /// Names this occurrence within the report.
    pub id: String,
    /// When it happened; for a lasting state, when it began.
    pub at: Timestamp,
    /// What Kubernetes showed: Exited, CannotStart, HookFailed, Pending, Rejected, Evicted, Preempted, Stopped,
    /// CannotCreatePods, NeverReady, NoLongerReady, RolloutStalled, StuckTerminating, SidecarRunning, Stalled,
    /// ScheduleMissed, Misconfigured or Requested.
    pub symptom: Symptom,
    /// Occurrences with the same signature failed alike, so only the first and the latest of them are kept.
    #[serde(rename = "signature", default, skip_serializing_if = "is_default")]
    pub fingerprint: String,
    /// The Pod. Absent when none could be created.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pod: Option<PodFacts>,
    /// The attempt, when a workflow engine runs it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub step: Option<Step>,
    /// The container that failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub container: Option<ContainerFacts>,
    /// How that container instance ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub termination: Option<Termination>,
    /// Why the container was not running, including a reason that the status has since overwritten.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waiting: Option<Waiting>,
    /// The node that the Pod was on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node: Option<NodeFacts>,
    /// For a Pod that cannot be scheduled: the cluster's nodes, grouped by how they stand to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub candidates: Vec<NodeGroup>,
    /// For a rollout that has stalled: how far it had come.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rollout: Option<RolloutFacts>,
    /// For a report on a CronJob: when it is meant to run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cron_job: Option<Box<CronJobFacts>>,
    /// For a report on a Service: where it and its Pods differ.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mismatch: Option<Box<super::Mismatch>>,
    /// The events that bear on it, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<EventRecord>,
    /// The end of the container's log, or why it is missing. Absent when no container ran.
    #[serde(default, skip_serializing_if = "is_default")]
    pub log: Option<Log>,
}

open_enum! {
    /// What Kubernetes showed, before any diagnosis.
    #[derive(Default)]
    pub enum Symptom {
        /// A container ended when it should not have, or with an error.
        #[default]
        Exited,
        /// A container cannot be created or started.
        CannotStart,
        /// A lifecycle hook failed.
        HookFailed,
        /// The Pod has been Pending for too long.
        Pending,
        /// The kubelet refused the Pod.
        Rejected,
        /// The kubelet evicted the Pod.
        Evicted,
        /// The Pod gave way to one of higher priority.
        Preempted,
        /// The Pod was stopped for taking too long: by a deadline, or by its CronJob's next run.
        Stopped,
        /// The controller's Pods are refused by the API server.
        CannotCreatePods,
        /// The Pod runs but has never been Ready.
        NeverReady,
        /// The Pod is still there long after its grace period.
        StuckTerminating,
        /// A Job's main container has finished, and a sidecar keeps the Pod running.
        SidecarRunning,
        /// A Job has run for longer than it is expected to.
        Stalled,
        /// Nothing has failed; a person asked for the report.
        Requested,
        /// The Pod was Ready, and has stopped being so.
        NoLongerReady,
        /// A rollout makes no progress.
        RolloutStalled,
        /// A CronJob's runs do not start.
        ScheduleMissed,
        /// A Service does not fit the Pods meant for it.
        Misconfigured,
    }
}

/// How a container instance ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Termination {
    /// The exit code. Above 128 it usually means 128 plus a signal.
    #[serde(default)]
    pub exit_code: i32,
    /// The signal, where the runtime reports one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub signal: Option<i32>,
    /// The runtime's reason, such as `Error` or `OOMKilled`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
    /// The termination message, redacted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    /// When the instance started.
    #[serde(default, skip_serializing_if = "is_default")]
    pub started_at: Option<Timestamp>,
    /// When the instance ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finished_at: Option<Timestamp>,
}

/// Why a container is not running.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Waiting {
    /// The kubelet's reason, such as `ImagePullBackOff`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
    /// The kubelet's message, redacted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
}

impl Waiting {
    /// Whether a waiting reason means that the image cannot be had.
    pub(crate) fn is_about_the_image(reason: &str) -> bool {
        matches!(
            reason,
            "ErrImagePull"
                | "ImagePullBackOff"
                | "InvalidImageName"
                | "ErrImageNeverPull"
                | "ImageInspectError"
                | "RegistryUnavailable"
                | "SignatureValidationFailed"
        )
    }
}

impl Termination {
    /// Whether the runtime failed before the container's own program began.
    pub(crate) fn never_ran(&self) -> bool {
        matches!(self.reason.as_str(), "StartError" | "ContainerCannotRun")
    }
}
