//! Which Pods may be moved off a cordoned node: only those that lose nothing by it.

use jiff::Timestamp;
use k8s_openapi::api::core::v1::{Pod, Volume};

use crate::{api::keys, config::Config};

#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub tried_at: Option<Timestamp>,
    pub evicted: usize,
    pub spared: usize,
    /// The Pods whose eviction was refused, with the reason.
    pub refused: Vec<String>,
}

impl Progress {
    pub fn summary(&self) -> String {
        match (self.evicted, self.spared) {
            (0, 0) => String::new(),
            (evicted, spared) => format!(" (Pods evicted: {evicted}; left in place: {spared})"),
        }
    }
}

/// The Pods to evict, and how many others are left in place.
pub fn movable<'a>(pods: &'a [Pod], config: &Config) -> (Vec<&'a Pod>, usize) {
    let staying =
        pods.iter().filter(|pod| pod.metadata.deletion_timestamp.is_none() && label(pod, keys::PROBE_LABEL).is_none());
    let (spared, movable): (Vec<&Pod>, Vec<&Pod>) = staying.partition(|pod| reason_to_spare(pod, config).is_some());
    (movable, spared.len())
}

#[derive(Debug, PartialEq)]
enum Spared {
    Unwatched,
    OptedOut,
    Unowned,
    Static,
    DaemonSet,
    DoNotDisrupt,
    Job,
    LocalData,
}

fn reason_to_spare(pod: &Pod, config: &Config) -> Option<Spared> {
    let settings = &config.remediation.cordon;
    let annotation = |key: &str| pod.metadata.annotations.as_ref()?.get(key).map(String::as_str);
    let controller = pod
        .metadata
        .owner_references
        .iter()
        .flatten()
        .find(|owner| owner.controller == Some(true))
        .map(|owner| owner.kind.as_str());
    let spec = pod.spec.as_ref();
    let runs_to_completion =
        spec.and_then(|spec| spec.restart_policy.as_deref()).is_some_and(|policy| policy != "Always");
    let is_local = |volume: &Volume| volume.empty_dir.is_some() || volume.host_path.is_some();
    let has_local_data =
        spec.and_then(|spec| spec.volumes.as_ref()).is_some_and(|volumes| volumes.iter().any(is_local));
    let resists = annotation("cluster-autoscaler.kubernetes.io/safe-to-evict") == Some("false")
        || ["karpenter.sh/do-not-disrupt", "karpenter.sh/do-not-evict"]
            .iter()
            .any(|key| annotation(key).is_some_and(|value| value != "false"));
    let reasons = [
        (Spared::Unwatched, !config.watch.covers(pod.metadata.namespace.as_deref().unwrap_or_default())),
        (Spared::OptedOut, label(pod, keys::NO_REMEDIATION_LABEL) == Some("true")),
        (Spared::Static, controller == Some("Node") || annotation("kubernetes.io/config.mirror").is_some()),
        (Spared::Unowned, controller.is_none()),
        (Spared::DaemonSet, controller == Some("DaemonSet")),
        (Spared::DoNotDisrupt, resists),
        (Spared::Job, runs_to_completion && !settings.drain_jobs),
        (Spared::LocalData, has_local_data && !settings.drain_local_data),
    ];
    reasons.into_iter().find_map(|(reason, holds)| holds.then_some(reason))
}

fn label<'a>(pod: &'a Pod, key: &str) -> Option<&'a str> {
    pod.metadata.labels.as_ref()?.get(key).map(String::as_str)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn each_reason_alone_spares_a_pod() {
        let spared = |config: &str, path: &str, value: Value| {
            let owner =
                json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web", "uid": "u", "controller": true});
            let mut pod = json!({
                "metadata": {"namespace": "shop", "labels": {}, "annotations": {}, "ownerReferences": [owner]},
                "spec": {"containers": [], "restartPolicy": "Always", "volumes": []},
            });
            *pod.pointer_mut(path).unwrap() = value;
            reason_to_spare(&serde_json::from_value(pod).unwrap(), &Config::parse(config).unwrap())
        };
        let (kind, annotations) = ("/metadata/ownerReferences/0/kind", "/metadata/annotations");
        let lenient = "remediation: {cordon: {drainJobs: true, drainLocalData: true}}";
        assert_eq!(spared("", kind, json!("StatefulSet")), None);
        assert_eq!(spared("watch: {excludeNamespaces: [shop]}", kind, json!("StatefulSet")), Some(Spared::Unwatched));
        for (reason, path, value) in [
            (Spared::OptedOut, "/metadata/labels", json!({keys::NO_REMEDIATION_LABEL: "true"})),
            (Spared::Unowned, "/metadata/ownerReferences", json!([])),
            (Spared::Static, kind, json!("Node")),
            (Spared::DaemonSet, kind, json!("DaemonSet")),
            (Spared::DoNotDisrupt, annotations, json!({"karpenter.sh/do-not-disrupt": "true"})),
            (Spared::DoNotDisrupt, annotations, json!({"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"})),
            (Spared::Job, "/spec/restartPolicy", json!("Never")),
            (Spared::LocalData, "/spec/volumes", json!([{"name": "scratch", "emptyDir": {}}])),
        ] {
            assert_eq!(
                spared(lenient, path, value.clone()).is_none(),
                matches!(reason, Spared::Job | Spared::LocalData)
            );
            assert_eq!(spared("", path, value), Some(reason));
        }
    }
}
