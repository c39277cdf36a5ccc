//! Pods.

mod scan;
mod served;

use jiff::Timestamp;
use k8s_openapi::{api::core::v1 as core, apimachinery::pkg::util::intstr::IntOrString};
use serde::Deserialize;

use super::{Condition, Decode, Meta, Quantity, nullable};
use crate::api::{ContainerRole, Secrets};

/// A Pod. It has no `Debug`, so that its contents cannot reach the operator's log.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Pod {
    pub metadata: Meta,
    pub spec: PodSpec,
    pub status: PodStatus,
    /// The object's JSON from its spec onwards, parsed again only if the Pod fails.
    #[serde(skip)]
    json: Box<str>,
}

impl Decode for Pod {
    fn decode(json: &str) -> serde_json::Result<Self> {
        Ok(Self::decode_first(json)?.0)
    }

    fn decode_first(text: &str) -> serde_json::Result<(Self, usize)> {
        let ((slim, spec_at), length) = match served::read(text) {
            Some(read) => read,
            None => super::first_with(scan::Scan(text), text)?,
        };
        let json = spec_at.and_then(|start| text.get(start..length)).map(|rest| ["{", rest].concat());
        Ok((Self { json: json.unwrap_or_default().into(), ..slim }, length))
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

impl Pod {
    /// The whole spec, or none if it is malformed.
    pub fn full_spec(&self) -> Option<core::PodSpec> {
        #[derive(Deserialize)]
        struct WithSpec {
            spec: core::PodSpec,
        }
        serde_json::from_str::<WithSpec>(&self.json).ok().map(|pod| pod.spec)
    }

    /// The Pod as a Service sees it, or none if it is malformed.
    pub fn as_backend(&self) -> Option<super::service::Backend> {
        Some(super::service::Backend { metadata: self.metadata.clone(), ..serde_json::from_str(&self.json).ok()? })
    }

    /// What the kubelet has given a container, which lags behind the spec during a resize.
    pub fn resources_in_force(&self, container: &str) -> Option<core::ResourceRequirements> {
        #[derive(Deserialize)]
        struct WithStatus {
            status: Status,
        }
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Status {
            init_container_statuses: Option<Vec<Given>>,
            container_statuses: Option<Vec<Given>>,
        }
        #[derive(Deserialize)]
        struct Given {
            name: String,
            resources: Option<core::ResourceRequirements>,
        }
        let WithStatus { status } = serde_json::from_str(&self.json).ok()?;
        let mut all = status.init_container_statuses.into_iter().chain(status.container_statuses).flatten();
        all.find(|given| given.name == container)?.resources
    }

    pub fn condition(&self, kind: &str) -> Option<&Condition> {
        self.status.conditions.iter().find(|condition| condition.kind == kind)
    }

    /// Why the Pod is being disrupted, such as `PreemptionByScheduler`.
    pub fn disruption(&self) -> Option<&str> {
        self.condition("DisruptionTarget").filter(|target| target.is_true()).map(|target| target.reason.as_str())
    }

    /// Kubernetes 1.25 and 1.26 spell the reason `PreemptionByKubeScheduler`.
    pub fn is_preempted(&self) -> bool {
        self.disruption().is_some_and(|reason| reason.starts_with("PreemptionBy"))
    }

    /// Whether it failed because its node shut down or disappeared.
    pub fn ended_with_its_node(&self) -> bool {
        let is_nodes = match self.status.reason.as_str() {
            "" => self.disruption() == Some("DeletionByPodGC"),
            reason => matches!(reason, "Terminated" | "Shutdown" | "NodeShutdown" | "NodeLost"),
        };
        is_nodes && self.status.phase == "Failed"
    }

    /// About when the kubelet found a container gone, for which it records no time.
    pub fn found_gone_at(&self, status: &ContainerStatus) -> Option<Timestamp> {
        let next_start = status.state.running.as_ref().and_then(|running| running.started_at);
        next_start.or_else(|| self.status.conditions.iter().filter_map(|it| it.last_transition_time).max())
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.status.phase.as_str(), "Succeeded" | "Failed")
    }

    pub fn runs_to_completion(&self) -> bool {
        matches!(self.spec.restart_policy.as_str(), "Never" | "OnFailure")
    }

    /// Every container's status, init containers first.
    pub fn containers(&self) -> impl Iterator<Item = (ContainerRole, &ContainerStatus)> {
        let init = self.status.init_container_statuses.iter().map(|status| {
            let is_sidecar = self.spec.init_containers.iter().any(|spec| spec.name == status.name && spec.is_sidecar());
            (if is_sidecar { ContainerRole::Sidecar } else { ContainerRole::Init }, status)
        });
        init.chain(self.status.container_statuses.iter().map(|status| (ContainerRole::Regular, status)))
    }

    pub fn container(&self, name: &str) -> Option<(ContainerRole, &ContainerStatus)> {
        self.containers().find(|(_, status)| status.name == name)
    }

    /// The container's own restart policy, or else the Pod's.
    pub fn restart_policy_of(&self, container: &str) -> &str {
        let own = self.container_specs().find(|spec| spec.name == container);
        own.and_then(|spec| spec.restart_policy.as_deref()).unwrap_or(&self.spec.restart_policy)
    }

    /// Whether the container can run more than once.
    pub fn restarts(&self, container: &str) -> bool {
        let restarts_it = |spec: &ContainerSpec| {
            spec.restart_policy_rules.iter().any(|rule| spec.name == container || rule.action == "RestartAllContainers")
        };
        self.restart_policy_of(container) != "Never" || self.container_specs().any(restarts_it)
    }

    pub fn has_restart_rule_for(&self, container: &str, exit_code: i32) -> bool {
        let own = self.container_specs().filter(|spec| spec.name == container);
        own.flat_map(|spec| &spec.restart_policy_rules).any(|rule| rule.exit_codes.contain(exit_code))
    }

    /// Whether the container stays ended after it fails with this code.
    pub fn gives_up_after(&self, container: &str, exit_code: i32) -> bool {
        self.restart_policy_of(container) == "Never" && !self.has_restart_rule_for(container, exit_code)
    }

    pub fn container_specs(&self) -> impl Iterator<Item = &ContainerSpec> {
        self.spec.init_containers.iter().chain(&self.spec.containers)
    }

    /// How long a container's readiness probe may take to turn a failure into the Pod's condition.
    pub fn readiness_lag(&self, container: &str) -> jiff::SignedDuration {
        const STATUS_UPDATE_SECONDS: i64 = 5;
        let probe = self.container_specs().find(|spec| spec.name == container).and_then(|spec| spec.readiness_probe);
        let probing = probe.map_or(0, |probe| i64::from(probe.period_seconds) * i64::from(probe.failure_threshold));
        jiff::SignedDuration::from_secs(probing.clamp(0, 3600) + STATUS_UPDATE_SECONDS)
    }

    /// The Pod's index in an Indexed Job.
    pub fn completion_index(&self) -> Option<u32> {
        self.metadata.annotation("batch.kubernetes.io/job-completion-index")?.parse().ok()
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodSpec {
    pub node_name: String,
    pub restart_policy: String,
    #[serde(deserialize_with = "nullable")]
    pub containers: Vec<ContainerSpec>,
    #[serde(deserialize_with = "nullable")]
    pub init_containers: Vec<ContainerSpec>,
    #[serde(deserialize_with = "nullable")]
    pub scheduling_gates: Vec<SchedulingGate>,
    #[serde(deserialize_with = "nullable")]
    pub resources: Resources,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct SchedulingGate {
    pub name: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContainerSpec {
    pub name: String,
    pub restart_policy: Option<String>,
    #[serde(deserialize_with = "nullable")]
    pub restart_policy_rules: Vec<RestartRule>,
    #[serde(deserialize_with = "nullable")]
    pub resources: Resources,
    pub startup_probe: Option<ProbeTiming>,
    pub readiness_probe: Option<ProbeTiming>,
    pub lifecycle: Option<Lifecycle>,
    pub stdin: bool,
    pub tty: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RestartRule {
    action: String,
    #[serde(deserialize_with = "nullable")]
    exit_codes: ExitCodes,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct ExitCodes {
    operator: String,
    #[serde(deserialize_with = "nullable")]
    /// Saved files have every `values` read as text, as a selector needs.
    values: Vec<IntOrString>,
}

impl ExitCodes {
    fn contain(&self, code: i32) -> bool {
        let spellings = [IntOrString::Int(code), IntOrString::String(code.to_string())];
        self.values.iter().any(|value| spellings.contains(value)) != (self.operator == "NotIn")
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ProbeTiming {
    pub initial_delay_seconds: i32,
    pub period_seconds: i32,
    pub failure_threshold: i32,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Lifecycle {
    pub pre_stop: Option<serde::de::IgnoredAny>,
}

impl ContainerSpec {
    /// For an init container: whether it keeps running beside the others.
    pub fn is_sidecar(&self) -> bool {
        self.restart_policy.as_deref() == Some("Always")
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Resources {
    #[serde(deserialize_with = "nullable")]
    pub requests: Requests,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Requests {
    pub cpu: Quantity,
    pub memory: Quantity,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodStatus {
    pub phase: String,
    pub reason: String,
    pub message: String,
    /// Set when a kubelet first acknowledges the Pod.
    pub start_time: Option<Timestamp>,
    #[serde(deserialize_with = "nullable")]
    pub conditions: Vec<Condition>,
    #[serde(deserialize_with = "nullable")]
    pub init_container_statuses: Vec<ContainerStatus>,
    #[serde(deserialize_with = "nullable")]
    pub container_statuses: Vec<ContainerStatus>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContainerStatus {
    pub name: String,
    #[serde(rename = "containerID")]
    pub container_id: String,
    #[serde(rename = "imageID")]
    pub image_id: String,
    pub ready: bool,
    pub restart_count: u32,
    #[serde(deserialize_with = "nullable")]
    pub state: ContainerState,
    #[serde(deserialize_with = "nullable")]
    pub last_state: ContainerState,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ContainerState {
    pub waiting: Option<crate::api::Waiting>,
    pub running: Option<Running>,
    pub terminated: Option<Terminated>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Running {
    pub started_at: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Terminated {
    #[serde(rename = "containerID")]
    pub container_id: String,
    pub exit_code: i32,
    pub signal: Option<i32>,
    pub reason: String,
    pub message: String,
    pub started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
}

impl Terminated {
    /// Whether the kubelet made this end up, for a container that the runtime does not know.
    pub fn is_untraced(&self) -> bool {
        self.reason == "ContainerStatusUnknown"
    }

    /// Whether it stands for a container that was removed for a restart of the whole Pod in place.
    pub fn is_for_restart_of_all(&self) -> bool {
        self.reason == "RestartingAllContainers"
    }

    pub fn run_time(&self) -> Option<jiff::SignedDuration> {
        // A container that never started has the epoch as its start.
        let started = self.started_at.filter(|started| started.as_second() > 0)?;
        Some(self.finished_at?.duration_since(started))
    }
}

/// One run of one container: what a log belongs to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ContainerInstance {
    pub namespace: String,
    pub pod: String,
    pub pod_uid: String,
    pub node: String,
    pub container: String,
    /// The runtime's ID, such as `containerd://…`.
    pub container_id: String,
    /// Whether the status showed it under `lastState` while a later instance was running or had ended.
    pub superseded: bool,
    /// Whether the container is never restarted, so that no other instance's log can be mistaken for this one's.
    pub is_only_run: bool,
    /// Whether it is known not to be the container's first run.
    pub is_restart: bool,
    pub started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    /// For a Pod that has turned unready: from when its log may show why.
    pub turning: Option<Timestamp>,
    /// Values to mask in its log. Empty for one that is only being followed.
    pub secrets: Secrets,
}

/// Why a running container's log may vanish before it can be read, least urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Risk {
    /// Its Job removes it as soon as it fails, or is about to reach its deadline.
    Job,
    /// It runs to completion under a controller that may delete it at once.
    Unowned,
    /// Its Pod asks to be followed.
    Annotated,
    /// Its Pod is being deleted, evicted or preempted.
    Dying,
}
