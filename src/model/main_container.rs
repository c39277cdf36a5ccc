//! Which of a Pod's containers does its work.

use super::pod::{ContainerStatus, Pod};
use crate::api::ContainerRole;

/// The container whose log best stands for the Pod: the one that the kubelet blames, an init container that is
/// holding it up, or the application.
pub fn main_container(pod: &Pod) -> Option<&ContainerStatus> {
    let statuses = || pod.containers().map(|(_, status)| status);
    let blamed = statuses().find(|status| pod.status.message.contains(&format!("Container {} ", status.name)));
    let unfinished_init = || {
        let is_unfinished =
            |status: &ContainerStatus| status.state.terminated.as_ref().is_none_or(|ended| ended.exit_code != 0);
        pod.containers()
            .find(|(role, status)| *role == ContainerRole::Init && is_unfinished(status))
            .map(|(_, status)| status)
    };
    let named = |name: &str| pod.container(name).map(|(_, status)| status);
    let default = || named(pod.metadata.annotation("kubectl.kubernetes.io/default-container")?);
    // Statuses are sorted by name; the spec has the author's order.
    let first =
        || named(&pod.spec.containers.iter().find(|spec| !is_helper(&spec.name)).or(pod.spec.containers.first())?.name);
    blamed
        .or_else(unfinished_init)
        .or_else(default)
        .or_else(|| engines_worker(pod))
        .or_else(first)
        .or(pod.status.container_statuses.first())
}

/// The container that a workflow engine runs the work in. Tekton has one for each step, and runs them in order.
fn engines_worker(pod: &Pod) -> Option<&ContainerStatus> {
    const WORKERS: [(&str, &str); 6] = [
        ("workflows.argoproj.io/workflow", "main"),
        ("spark-role", "spark-kubernetes-driver"),
        ("spark-role", "spark-kubernetes-executor"),
        ("dag_id", "base"),
        ("job.runner.gitlab.com/pod", "build"),
        ("actions-ephemeral-runner", "runner"),
    ];
    let named = |name: &str| pod.container(name).map(|(_, status)| status);
    let is_unfinished =
        |step: &&ContainerStatus| step.state.terminated.as_ref().is_none_or(|ended| ended.exit_code != 0);
    let steps = pod.spec.containers.iter().filter(|spec| spec.name.starts_with("step-"));
    let current_step = || steps.filter_map(|spec| named(&spec.name)).find(is_unfinished);
    WORKERS.iter().find_map(|(label, name)| pod.metadata.label(label).and_then(|_| named(name))).or_else(current_step)
}

/// Whether a container's name is that of a proxy or agent that runs until it is told to stop.
pub fn is_helper(name: &str) -> bool {
    const PARTS: [&str; 14] = [
        "proxy",
        "sidecar",
        "envoy",
        "daprd",
        "dataplane",
        "-agent",
        "cloudsql",
        "cloud-sql",
        "fluent",
        "filebeat",
        "promtail",
        "otel",
        "otc-container",
        "exporter",
    ];
    PARTS.iter().any(|part| name.contains(part))
}
