//! The report's mirror of the remediation journal. Nothing is ever decided from it.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{is_default, open_enum::open_enum};

/// What was proposed, blocked or done. Editing this has no effect.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Remediation {
    /// Cordon or JobReset.
    pub action: Action,
    /// Suggest, Approve or Automatic.
    pub mode: Mode,
    /// Where it stands: Suggested, Waiting, AwaitingApproval, Blocked, InProgress, Succeeded, Failed, Exhausted or
    /// Abandoned.
    pub state: RemediationState,
    /// That, in a sentence.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    /// The guard that blocks it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guard: String,
    /// The value that the `coroner.dev/approve` annotation on the Node or Job must have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub proposal: String,
    /// The command that does it by hand, or approves it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: String,
    /// What must become Ready first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waiting_for: Vec<String>,
    /// How many times it has been done.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attempts: u32,
    /// The latest steps, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub history: Vec<RemediationStep>,
}

open_enum! {
    /// What Coroner can do.
    #[derive(Default)]
    pub enum Action {
        #[default]
        Cordon,
        JobReset,
    }
}

open_enum! {
    /// Suggest changes nothing, Approve waits for an annotation, and Automatic acts.
    #[derive(Default)]
    pub enum Mode {
        #[default]
        Suggest,
        Approve,
        Automatic,
    }
}

open_enum! {
    /// Where a remediation stands.
    #[derive(Default)]
    pub enum RemediationState {
        /// It would be done, if the mode allowed.
        #[default]
        Suggested,
        /// It waits for a probe, a dependency, a back-off or the report.
        Waiting,
        /// It waits for a person's annotation.
        AwaitingApproval,
        /// A guard refuses it. Coroner keeps checking.
        Blocked,
        /// The node is cordoned, or the Job has been deleted and its successor has not finished.
        InProgress,
        /// The node is back in service, or the new Job succeeded.
        Succeeded,
        /// No manager created the Job again, or the new one failed and no rule covers it.
        Failed,
        /// No attempts are left.
        Exhausted,
        /// It is no longer needed, a person took over, or the mode, the rules or the journal changed under it.
        Abandoned,
    }
}

impl RemediationState {
    /// Whether nothing more will happen unless somebody else acts, as in a state from a newer release.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Succeeded | Self::Failed | Self::Exhausted | Self::Abandoned | Self::Other(_))
    }
}

/// A change of state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RemediationStep {
    /// When.
    pub at: Timestamp,
    /// The new state.
    pub state: RemediationState,
    /// What happened.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
}
