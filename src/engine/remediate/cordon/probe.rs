//! Probe Pods: the smallest thing that a working node must be able to run, and what its fate shows.

use serde_json::{Value, json};

use super::plan::Verdict;
use crate::{api::keys, config::Probe, model::Pod};

/// What one probe Pod shows, once that is known.
pub fn judge(pod: Option<&Pod>, is_late: bool) -> Option<Verdict> {
    let Some(pod) = pod else { return Some(Verdict::Inconclusive("somebody deleted its Pod".into())) };
    let container = pod.container("probe").map(|(_, status)| &status.state);
    let waiting = container.and_then(|state| state.waiting.as_ref());
    let lacks_image =
        waiting.filter(|waiting| waiting.reason.contains("Image") && !waiting.message.contains("no space left"));
    match container.and_then(|state| state.terminated.as_ref()) {
        _ if pod.status.reason.starts_with("OutOf") => Some(Verdict::Inconclusive("the node is full".into())),
        Some(ended) if ended.exit_code == 0 => Some(Verdict::Passed),
        Some(_) => Some(Verdict::Failed),
        None if pod.is_finished() => Some(Verdict::Failed),
        None if !is_late => None,
        None if lacks_image.is_some() => Some(Verdict::Inconclusive("its image could not be pulled".into())),
        None => Some(Verdict::Failed),
    }
}

/// A failure counts only if the same probe ran on the healthy node.
pub fn conclude(suspect: Option<Verdict>, control: Option<(&str, Option<Verdict>)>) -> Option<Verdict> {
    match (suspect?, control) {
        (Verdict::Failed, Some((node, control))) => Some(match control? {
            Verdict::Passed => Verdict::Failed,
            _ => Verdict::Inconclusive(format!("it did not run on {node} either")),
        }),
        (verdict, _) => Some(verdict),
    }
}

/// It names its node, so that neither a cordon nor the scheduler stands in its way, and meets the restricted profile.
pub fn manifest(node: &str, image: &str, installation: &str, probe: &Probe) -> Value {
    json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "generateName": "coroner-probe-",
            "labels": {
                keys::PROBE_LABEL: installation,
                "sidecar.istio.io/inject": "false",
                "istio.io/dataplane-mode": "none",
                "kuma.io/sidecar-injection": "disabled",
                "admission.datadoghq.com/enabled": "false",
            },
            "annotations": {
                "sidecar.istio.io/inject": "false",
                "linkerd.io/inject": "disabled",
                "consul.hashicorp.com/connect-inject": "false",
                "vault.hashicorp.com/agent-inject": "false",
                "sidecar.opentelemetry.io/inject": "false",
                "appmesh.k8s.aws/sidecarInjectorWebhook": "disabled",
                "dynatrace.com/inject": "false",
                "cluster-autoscaler.kubernetes.io/safe-to-evict": "true",
            },
        },
        "spec": {
            "nodeName": node,
            "restartPolicy": "Never",
            "terminationGracePeriodSeconds": 0,
            "automountServiceAccountToken": false,
            "enableServiceLinks": false,
            "tolerations": [{"operator": "Exists"}],
            "imagePullSecrets": probe.image_pull_secrets.iter().map(|name| json!({"name": name})).collect::<Vec<_>>(),
            "securityContext": {
                "runAsNonRoot": true,
                "runAsUser": Some(probe.run_as_user).filter(|user| *user != 0),
                "seccompProfile": {"type": "RuntimeDefault"},
            },
            "containers": [{
                "name": "probe",
                "image": image,
                "imagePullPolicy": "IfNotPresent",
                "command": probe.command,
                // With no requests it fits on a full node, and with limits it passes a quota.
                "resources": {"requests": {"cpu": "0", "memory": "0"}, "limits": {"cpu": "500m", "memory": "128Mi"}},
                "securityContext": {"allowPrivilegeEscalation": false, "readOnlyRootFilesystem": true, "capabilities": {"drop": ["ALL"]}},
            }],
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_node_is_answerable_for_fails_a_probe() {
        let late =
            |status: Value| judge(Some(&serde_json::from_value(json!({"status": status})).unwrap()), true).unwrap();
        let state = |state: Value| late(json!({"containerStatuses": [{"name": "probe", "state": state}]}));
        assert_eq!(judge(Some(&Pod::default()), false), None);
        assert_eq!(late(json!({"phase": "Pending"})), Verdict::Failed);
        assert_eq!(state(json!({"waiting": {"reason": "ContainerCreating"}})), Verdict::Failed);
        assert_eq!(state(json!({"terminated": {"exitCode": 0}})), Verdict::Passed);
        assert!(matches!(state(json!({"waiting": {"reason": "ImagePullBackOff"}})), Verdict::Inconclusive(_)));
        assert!(matches!(late(json!({"phase": "Failed", "reason": "OutOfpods"})), Verdict::Inconclusive(_)));
    }

    #[test]
    fn a_probe_that_fails_everywhere_confirms_nothing() {
        let beside = |control| conclude(Some(Verdict::Failed), Some(("n1", control)));
        assert_eq!((beside(None), beside(Some(Verdict::Passed))), (None, Some(Verdict::Failed)));
        assert!(matches!(beside(Some(Verdict::Failed)), Some(Verdict::Inconclusive(_))));
    }
}
