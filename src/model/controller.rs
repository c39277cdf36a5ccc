//! Deployments, StatefulSets and DaemonSets, which have much the same fields.

use serde::Deserialize;

use super::{Condition, Decode, Meta, Template, nullable};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Controller {
    pub metadata: Meta,
    pub spec: ControllerSpec,
    pub status: ControllerStatus,
}

impl Decode for Controller {
    fn decode(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    fn decode_first(text: &str) -> serde_json::Result<(Self, usize)> {
        super::first(text)
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

impl Controller {
    /// How many Pods it is meant to have.
    pub fn wanted(&self) -> u32 {
        self.status.desired_number_scheduled.or(self.spec.replicas).unwrap_or(1)
    }

    /// The condition in which a Deployment says that its rollout has taken too long.
    pub fn exceeded_deadline(&self) -> Option<&Condition> {
        self.status.conditions.iter().find(|it| it.kind == "Progressing" && it.reason == "ProgressDeadlineExceeded")
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ControllerSpec {
    pub replicas: Option<u32>,
    pub paused: bool,
    pub min_ready_seconds: u32,
    #[serde(deserialize_with = "nullable")]
    pub update_strategy: UpdateStrategy,
    pub template: Template,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ControllerStatus {
    /// Only a DaemonSet has it.
    pub desired_number_scheduled: Option<u32>,
    pub observed_generation: i64,
    /// The last of a StatefulSet's revisions to have been rolled out in full.
    pub current_revision: String,
    #[serde(alias = "currentNumberScheduled")]
    pub replicas: u32,
    #[serde(alias = "updatedNumberScheduled")]
    pub updated_replicas: u32,
    #[serde(alias = "numberReady")]
    pub ready_replicas: u32,
    #[serde(deserialize_with = "nullable")]
    pub conditions: Vec<Condition>,
}

/// A StatefulSet's or a DaemonSet's.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct UpdateStrategy {
    #[serde(rename = "type")]
    pub kind: String,
    pub rolling_update: Option<RollingUpdate>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct RollingUpdate {
    /// How many of a StatefulSet's Pods stay on the old revision.
    pub partition: u32,
}
