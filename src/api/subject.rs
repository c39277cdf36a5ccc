//! What a report is about.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// An object in the report's namespace, or a Node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Subject {
    /// The object's API version, such as `batch/v1`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub api_version: String,
    /// The object's kind, such as `Job`.
    pub kind: String,
    /// The object's name.
    pub name: String,
    /// The object's UID, where known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uid: Option<String>,
}

/// What a series of runs has in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Owner {
    /// `CronJob` or another controller's kind, `NamePrefix` for a generated name, `Labels` for configured labels, or
    /// `Step` for a workflow engine's step.
    pub kind: String,
    /// The controller's name, the prefix, or else the labels' values, or the pipeline and the step, joined with dots.
    pub name: String,
}

impl Subject {
    /// The form that kubectl takes, such as `job/train`.
    pub fn kubectl_name(&self) -> String {
        format!("{}/{}", self.kind.to_lowercase(), self.name)
    }
}
