//! Deployments, StatefulSets and DaemonSets, which have much the same fields.

use serde::Deserialize;

use super::{Decode, Meta, Template};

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

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

impl Controller {
    /// How many Pods it is meant to have.
    pub fn wanted(&self) -> u32 {
        self.status.desired_number_scheduled.or(self.spec.replicas).unwrap_or(1)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ControllerSpec {
    pub replicas: Option<u32>,
    pub template: Template,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ControllerStatus {
    /// Only a DaemonSet has it.
    pub desired_number_scheduled: Option<u32>,
}
