//! What rules and people need to know about a container.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{is_default, open_enum::open_enum};

/// A container's specification, without the values of its environment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ContainerFacts {
    /// The container's name.
    pub name: String,
    /// Regular, Init or Sidecar.
    #[serde(default)]
    pub role: ContainerRole,
    /// The runtime's ID for the instance that failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    /// How many instances ran before this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub restart_count: u32,
    /// The image as the Pod names it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub image: String,
    /// The image's digest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub image_id: String,
    /// The command, redacted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Vec<String>,
    /// The arguments, redacted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub args: Vec<String>,
    /// The working directory.
    #[serde(default, skip_serializing_if = "is_default")]
    pub working_dir: String,
    /// The names of the environment variables. Values are never stored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub env_names: Vec<String>,
    /// The ConfigMaps and Secrets that add variables, as `configmap/NAME` or `secret/NAME`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub env_from: Vec<String>,
    /// The heap size that the environment or the arguments set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heap: Option<Heap>,
    /// The resource requests.
    #[serde(default, skip_serializing_if = "is_default")]
    pub requests: BTreeMap<String, String>,
    /// The resource limits in force, which during a resize are not yet those of the spec.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limits: BTreeMap<String, String>,
    /// The declared ports.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ports: Vec<i32>,
    /// The volume mounts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mounts: Vec<Mount>,
    /// The liveness probe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub liveness_probe: Option<Probe>,
    /// The readiness probe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub readiness_probe: Option<Probe>,
    /// The start-up probe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub startup_probe: Option<Probe>,
    /// The postStart hook.
    #[serde(default, skip_serializing_if = "is_default")]
    pub post_start: Option<Handler>,
    /// The preStop hook.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pre_stop: Option<Handler>,
    /// The security context in effect.
    #[serde(default, skip_serializing_if = "is_default")]
    pub security: Security,
}

open_enum! {
    /// The part that a container plays: a Sidecar is an init container that keeps running.
    #[derive(Default)]
    pub enum ContainerRole {
        #[default]
        Regular,
        Init,
        Sidecar,
    }
}

/// A language runtime's largest heap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Heap {
    /// `JVM`, `Node.js`, `Go` or `.NET`.
    pub runtime: String,
    /// The size in bytes.
    pub bytes: i64,
    /// The variable that sets it, or `args`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: String,
}

/// A volume mount.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Mount {
    /// Where it is mounted.
    pub path: String,
    /// The volume's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub volume: String,
    /// Whether it is mounted read-only.
    #[serde(default, skip_serializing_if = "is_default")]
    pub read_only: bool,
}

/// What a probe or hook does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Handler {
    /// The command that it runs, redacted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Vec<String>,
    /// What it does instead, such as `HTTP GET :8080/healthz`, `TCP :5432`, `gRPC :9000` or `sleep 5s`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: String,
}

/// A probe, with Kubernetes' defaults filled in.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Probe {
    /// What the probe does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handler: Handler,
    /// The wait before the first probe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial_delay_seconds: i32,
    /// The time between probes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub period_seconds: i32,
    /// How long each may take.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timeout_seconds: i32,
    /// How many must fail in a row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub failure_threshold: i32,
}

/// The container's security context, merged with the Pod's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Security {
    /// The user ID.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run_as_user: Option<i64>,
    /// The group ID.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run_as_group: Option<i64>,
    /// The group that owns mounted volumes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fs_group: Option<i64>,
    /// Whether root is refused.
    #[serde(default, skip_serializing_if = "is_default")]
    pub run_as_non_root: bool,
    /// Whether the root filesystem is read-only.
    #[serde(default, skip_serializing_if = "is_default")]
    pub read_only_root_filesystem: bool,
    /// Whether the container is privileged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub privileged: bool,
    /// The capabilities added.
    #[serde(default, skip_serializing_if = "is_default")]
    pub added_capabilities: Vec<String>,
    /// The capabilities dropped.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped_capabilities: Vec<String>,
}
