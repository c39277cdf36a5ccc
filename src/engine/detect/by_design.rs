//! What engines do to their Pods on purpose, and only looks like a failure.

use serde::Deserialize;

use crate::{
    api::{Engine, Step},
    model::{ContainerStatus, Pod, Terminated},
};

const ARGO_CONTAINERS: [&str; 4] = ["main", "init", "wait", "supervisor"];

/// Why this end of a container is no failure, if its engine brought it about.
pub(super) fn excuse(step: &Step, pod: &Pod, container: &str, ended: &Terminated) -> Option<&'static str> {
    if is_stopped_sidecar(step, pod, container, ended) {
        return Some("passed over: the engine stopped this sidecar after the work had ended");
    }
    (step.engine == Engine::Tekton && was_skipped_by_tekton(ended))
        .then_some("passed over: Tekton skipped or cancelled this step")
}

/// Whether a Pod is `Failed` only because its engine stopped its sidecars.
pub(super) fn has_done_its_work(step: &Step, pod: &Pod) -> bool {
    let is_fine = |status: &ContainerStatus| {
        let ended = status.state.terminated.as_ref();
        ended.is_some_and(|ended| ended.exit_code == 0 || is_stopped_sidecar(step, pod, &status.name, ended))
    };
    let statuses = &pod.status.container_statuses;
    matches!(step.engine, Engine::Argo | Engine::Tekton)
        && pod.status.reason.is_empty()
        && !statuses.is_empty()
        && statuses.iter().all(is_fine)
}

fn is_stopped_sidecar(step: &Step, pod: &Pod, container: &str, ended: &Terminated) -> bool {
    let (is_sidecar, does_the_work): (bool, fn(&str) -> bool) = match step.engine {
        Engine::Argo => (!ARGO_CONTAINERS.contains(&container), |name| name == "main"),
        Engine::Tekton => (container.starts_with("sidecar-"), |name| name.starts_with("step-")),
        _ => return false,
    };
    let ended_first = |status: &ContainerStatus| {
        status.state.terminated.as_ref().is_some_and(|work| work.finished_at <= ended.finished_at)
    };
    let mut workers = pod.status.container_statuses.iter().filter(|status| does_the_work(&status.name)).peekable();
    let was_signalled = matches!(ended.exit_code, 137 | 143) && ended.reason != "OOMKilled";
    is_sidecar && was_signalled && workers.peek().is_some() && workers.all(ended_first)
}

/// Tekton's entrypoint exits 1 in each step after one that failed, and says so in the termination message.
fn was_skipped_by_tekton(ended: &Terminated) -> bool {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Entry {
        key: String,
        value: String,
    }
    let entries: Vec<Entry> = serde_json::from_str(&ended.message).unwrap_or_default();
    entries.iter().any(|entry| entry.key == "Reason" && matches!(entry.value.as_str(), "Skipped" | "Cancelled"))
}

/// Whether the Pod waits for its turn in one of Kueue's queues, as a suspended Job does.
pub(super) fn is_queued(pod: &Pod) -> bool {
    pod.spec.scheduling_gates.iter().any(|gate| gate.name == "kueue.x-k8s.io/admission")
}

/// Knative gives each container a preStop hook that asks its proxy, and that fails if the proxy has exited first.
pub(super) fn has_drain_hook(pod: &Pod, container: &str) -> bool {
    let path = || {
        let container = pod.full_spec()?.containers.into_iter().find(|spec| spec.name == container)?;
        container.lifecycle?.pre_stop?.http_get?.path
    };
    pod.metadata.labels.keys().any(|key| key.starts_with("serving.knative.dev/"))
        && path().is_some_and(|path| path == "/wait-for-drain")
}
