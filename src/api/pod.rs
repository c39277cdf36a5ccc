//! What rules and people need to know about a Pod.

use std::collections::BTreeMap;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ContainerRole, is_default};

/// A Pod as it was when it failed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PodFacts {
    /// The Pod's name.
    pub name: String,
    /// The Pod's UID.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uid: String,
    /// The hash of the template that its controller made it from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub revision: String,
    /// That revision's number, where the controller gives one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub revision_number: Option<i64>,
    /// The Pod's phase.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: String,
    /// The Pod's own reason, such as `Evicted`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
    /// The Pod's own message, redacted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    /// When the Pod was created.
    #[serde(default, skip_serializing_if = "is_default")]
    pub created_at: Option<Timestamp>,
    /// When its deletion was asked for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deletion_started_at: Option<Timestamp>,
    /// The finalizers that hold a deleted Pod.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finalizers: Vec<String>,
    /// The conditions that show a problem.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Vec<PodCondition>,
    /// The Pod's index in an Indexed Job.
    #[serde(default, skip_serializing_if = "is_default")]
    pub completion_index: Option<u32>,
    /// `Always`, `OnFailure` or `Never`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restart_policy: String,
    /// How long containers have between SIGTERM and SIGKILL.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grace_period_seconds: Option<i64>,
    /// How long the Pod may run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub active_deadline_seconds: Option<i64>,
    /// The Pod's service account.
    #[serde(default, skip_serializing_if = "is_default")]
    pub service_account: String,
    /// True when Services add no environment variables.
    #[serde(default, skip_serializing_if = "is_default")]
    pub service_links_disabled: bool,
    /// True when the Pod uses the node's network.
    #[serde(default, skip_serializing_if = "is_default")]
    pub host_network: bool,
    /// The scheduler that the Pod asks for, unless it is the default one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scheduler: String,
    /// The Pod's priority class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority_class: String,
    /// The names of the Pod's image pull Secrets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub image_pull_secrets: Vec<String>,
    /// The gates that keep the Pod from being scheduled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scheduling_gates: Vec<String>,
    /// The Pod's claims on devices: each ResourceClaim, or the template that one is made from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resource_claims: Vec<String>,
    /// The node labels that the Pod asks for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node_selector: BTreeMap<String, String>,
    /// The Pod's required node affinity, one alternative each, in selector syntax.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node_affinity: Vec<String>,
    /// What the whole Pod asks of a node.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requests: BTreeMap<String, String>,
    /// The limits that the Pod sets for all its containers together.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limits: BTreeMap<String, String>,
    /// The Pod's volumes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub volumes: Vec<Volume>,
    /// The Pod's other containers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_containers: Vec<OtherContainer>,
}

impl PodFacts {
    /// The names of its PersistentVolumeClaims, with those that are made for its ephemeral volumes.
    pub(crate) fn claims(&self) -> impl Iterator<Item = String> {
        self.volumes.iter().filter_map(|volume| match volume.kind.as_str() {
            "persistentVolumeClaim" => Some(volume.source.clone()),
            "ephemeral" => Some(format!("{}-{}", self.name, volume.name)),
            _ => None,
        })
    }
}

/// A Pod condition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PodCondition {
    /// The condition, such as `PodScheduled`.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub kind: String,
    /// `True`, `False` or `Unknown`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub status: String,
    /// The reason for that status.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
    /// The message, redacted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    /// When the status last changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_transition_time: Option<Timestamp>,
}

/// A volume of the Pod.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Volume {
    /// The volume's name in the Pod.
    pub name: String,
    /// The type of volume, such as `emptyDir`, `configMap` or `persistentVolumeClaim`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: String,
    /// The ConfigMap, Secret, claim or path behind it; for an emptyDir, its medium.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: String,
    /// An emptyDir's size limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub size_limit: String,
}

/// Another container of the same Pod.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct OtherContainer {
    /// The container's name.
    pub name: String,
    /// Regular, Init or Sidecar.
    #[serde(default)]
    pub role: ContainerRole,
    /// The container's image.
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: String,
    /// `Waiting`, `Running` or `Terminated`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: String,
    /// Whether it was ready.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ready: bool,
    /// When its current instance started.
    #[serde(default, skip_serializing_if = "is_default")]
    pub started_at: Option<Timestamp>,
    /// When it ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finished_at: Option<Timestamp>,
    /// Its exit code, if it had ended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exit_code: Option<i32>,
}
