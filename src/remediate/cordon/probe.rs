//! Probe Pods: the smallest thing that a working node must be able to run.

use std::time::{Duration, Instant};

use http::Method;
use jiff::Timestamp;
use kube::api::ListParams;
use serde_json::{Value, json};

use super::plan::{Memory, Verdict};
use crate::{
    api::{keys, naming::label_value},
    config::Probe,
    model::Pod,
    remediate::{Workbench, requests::Error},
};

/// How often to look for probe Pods that an earlier leader, or a lost reply, left behind.
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

pub(super) struct Prober {
    own_pod: Option<String>,
    /// The operator's Pod owns its probes, so that they go when it is uninstalled.
    owner: Option<Value>,
    image: Option<String>,
    running: Vec<Running>,
    swept_at: Option<Instant>,
}

struct Running {
    node: String,
    pod: String,
    /// The healthy node, and its Pod.
    control: Option<(String, String)>,
    started: Instant,
}

impl Prober {
    pub fn new(own_pod: Option<String>) -> Self {
        Self { own_pod, owner: None, image: None, running: Vec::new(), swept_at: None }
    }

    pub fn has_image(&self) -> bool {
        self.image.is_some()
    }

    pub async fn start(
        &mut self,
        node: &str,
        control: Option<&str>,
        memory: &mut Memory,
        bench: &Workbench,
    ) -> Result<(), Error> {
        self.running.retain(|running| running.node != node);
        let launch = async {
            let pod = self.create(node, bench).await?;
            let control = match control {
                Some(control) => Some((control.to_owned(), self.create(control, bench).await?)),
                None => None,
            };
            Ok(Running { node: node.to_owned(), pod, control, started: Instant::now() })
        };
        let launched = launch.await;
        if launched.is_err() {
            (memory.of(node).trial, self.swept_at) = (None, None);
        }
        launched.map(|running| self.running.push(running))
    }

    async fn create(&self, node: &str, bench: &Workbench) -> Result<String, Error> {
        let image = self.image.as_deref().unwrap_or_default();
        let mut pod = manifest(node, image, &installation(bench), &bench.config.remediation.cordon.probe);
        pod["metadata"]["ownerReferences"] = json!(self.owner.iter().collect::<Vec<_>>());
        let created = bench.requests.write(Method::POST, &pods_path(bench), &pod).await?;
        created["metadata"]["name"].as_str().map(str::to_owned).ok_or(Error::Malformed)
    }

    /// Records the results of the probes that have ended, and deletes every probe Pod that is not needed.
    pub async fn tend(&mut self, memory: &mut Memory, bench: &Workbench) {
        if self.running.is_empty() && self.swept_at.is_some_and(|at| at.elapsed() < SWEEP_INTERVAL) {
            return;
        }
        self.swept_at = Some(Instant::now());
        self.learn_own_pod(bench).await;
        if let Err(error) = self.collect(memory, bench).await {
            tracing::warn!(%error, "probe Pods could not be read or deleted");
        }
    }

    async fn learn_own_pod(&mut self, bench: &Workbench) {
        self.image = self.image.take().or_else(|| bench.config.remediation.cordon.probe.image.clone());
        let Some(name) = self.own_pod.as_ref().filter(|_| self.owner.is_none()) else { return };
        let Ok(Some(pod)) = bench.requests.get::<Value>(&format!("{}/{name}", pods_path(bench))).await else { return };
        self.owner = Some(json!({"apiVersion": "v1", "kind": "Pod", "name": name, "uid": pod["metadata"]["uid"]}));
        let containers = pod["spec"]["containers"].as_array().map(Vec::as_slice).unwrap_or_default();
        let own = containers.iter().find(|container| container["name"] == "coroner").or(containers.first());
        self.image = self.image.take().or_else(|| Some(own?["image"].as_str()?.to_owned()));
    }

    async fn collect(&mut self, memory: &mut Memory, bench: &Workbench) -> Result<(), Error> {
        let selector = format!("{}={}", keys::PROBE_LABEL, installation(bench));
        let pods =
            bench.requests.list(&pods_path(bench), ListParams::default().labels(&selector), |pod: Pod| pod).await?;
        let timeout = bench.config.remediation.cordon.probe.timeout.unsigned();
        self.running.retain(|running| {
            let trial = memory.0.get_mut(&running.node).and_then(|memory| memory.trial.as_mut());
            let Some(trial) = trial.filter(|trial| trial.result.is_none()) else { return false };
            let judge = |name: &str| {
                judge(pods.iter().find(|pod| pod.metadata.name == name), running.started.elapsed() >= timeout)
            };
            let control = running.control.as_ref().map(|(node, pod)| (node.as_str(), judge(pod)));
            trial.result = conclude(judge(&running.pod), control).map(|verdict| (Timestamp::now(), verdict));
            trial.result.is_none()
        });
        let is_needed = |name: &String| {
            self.running
                .iter()
                .any(|running| running.pod == *name || running.control.iter().any(|(_, pod)| pod == name))
        };
        for meta in pods.iter().map(|pod| &pod.metadata).filter(|meta| !is_needed(&meta.name)) {
            // A node that starts nothing would never confirm a graceful deletion, and a probe has nothing to lose.
            let options = json!({"gracePeriodSeconds": 0, "preconditions": {"uid": meta.uid}});
            match bench.requests.write(Method::DELETE, &format!("{}/{}", pods_path(bench), meta.name), &options).await {
                Err(error) if !error.is(404) => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }
}

fn pods_path(bench: &Workbench) -> String {
    format!("/api/v1/namespaces/{}/pods", bench.namespace)
}

fn installation(bench: &Workbench) -> String {
    label_value(&bench.config.leader_election.lease_name)
}

/// What one probe Pod shows, once that is known.
fn judge(pod: Option<&Pod>, is_late: bool) -> Option<Verdict> {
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
fn conclude(suspect: Option<Verdict>, control: Option<(&str, Option<Verdict>)>) -> Option<Verdict> {
    match (suspect?, control) {
        (Verdict::Failed, Some((node, control))) => Some(match control? {
            Verdict::Passed => Verdict::Failed,
            _ => Verdict::Inconclusive(format!("it did not run on {node} either")),
        }),
        (verdict, _) => Some(verdict),
    }
}

/// It names its node, so that neither a cordon nor the scheduler stands in its way, and meets the restricted profile.
fn manifest(node: &str, image: &str, installation: &str, probe: &Probe) -> Value {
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
