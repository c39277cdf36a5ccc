//! A rollout, as its controller's status showed it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// How far a rollout had come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RolloutFacts {
    /// How many Pods the workload is meant to have.
    pub wanted: u32,
    /// How many it had, of any revision.
    pub replicas: u32,
    /// How many of those were of the new revision.
    pub updated: u32,
    /// How many were Ready, of any revision.
    pub ready: u32,
    /// True when a Deployment's condition said ProgressDeadlineExceeded.
    #[serde(skip_serializing_if = "is_default")]
    pub deadline_exceeded: bool,
    /// True when its controller had not yet seen the latest change.
    #[serde(skip_serializing_if = "is_default")]
    pub unobserved: bool,
}
