//! Starts probe Pods, reads their results, and deletes them.

use std::time::{Duration, Instant};

use jiff::Timestamp;
use k8s_openapi::api::core::v1 as core;
use kube::{
    Api,
    api::{DeleteParams, ListParams, Preconditions},
};
use serde_json::{Value, json};

use super::{
    context::{Context, create},
    limits::{DEADLINE, PAGE_SIZE},
};
use crate::{
    api::{keys, naming::label_value},
    engine::remediate::cordon::{
        plan::Memory,
        probe::{conclude, judge, manifest},
    },
    k8s::{
        list::{self, Decoded},
        paging,
        server::{Error, post_params},
    },
    model::Pod,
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
        context: &Context,
    ) -> Result<(), Error> {
        self.running.retain(|running| running.node != node);
        let launch = async {
            let pod = self.create(node, context).await?;
            let control = match control {
                Some(control) => Some((control.to_owned(), self.create(control, context).await?)),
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

    async fn create(&self, node: &str, context: &Context) -> Result<String, Error> {
        let image = self.image.as_deref().unwrap_or_default();
        let mut pod = manifest(node, image, &installation(context), &context.config.remediation.cordon.probe);
        pod["metadata"]["ownerReferences"] = json!(self.owner.iter().collect::<Vec<_>>());
        let created = create(&context.dynamic_api::<core::Pod>(&context.namespace), &post_params(), pod).await?;
        created.metadata.name.ok_or(Error::Undecodable)
    }

    /// Records the results of the probes that have ended, and deletes every probe Pod that is not needed.
    pub async fn tend(&mut self, memory: &mut Memory, context: &Context) {
        if self.running.is_empty() && self.swept_at.is_some_and(|at| at.elapsed() < SWEEP_INTERVAL) {
            return;
        }
        self.swept_at = Some(Instant::now());
        self.learn_own_pod(context).await;
        if let Err(error) = self.collect(memory, context).await {
            tracing::warn!(%error, "probe Pods could not be read or deleted");
        }
    }

    async fn learn_own_pod(&mut self, context: &Context) {
        self.image = self.image.take().or_else(|| context.config.remediation.cordon.probe.image.clone());
        let Some(name) = self.own_pod.as_ref().filter(|_| self.owner.is_none()) else { return };
        let pods = Api::<core::Pod>::namespaced(context.client.clone(), &context.namespace);
        let Ok(pod) = DEADLINE.call(pods.get(name)).await else { return };
        self.owner = Some(json!({"apiVersion": "v1", "kind": "Pod", "name": name, "uid": pod.metadata.uid}));
        let containers = pod.spec.map(|spec| spec.containers).unwrap_or_default();
        let own = containers.iter().find(|container| container.name == "coroner").or(containers.first());
        self.image = self.image.take().or_else(|| own?.image.clone());
    }

    async fn collect(&mut self, memory: &mut Memory, context: &Context) -> Result<(), Error> {
        let probes = ListParams::default().labels(&format!("{}={}", keys::PROBE_LABEL, installation(context)));
        let api = list::api::<core::Pod, Pod>(&context.client, Some(&context.namespace));
        let pods = paging::collect(&api, probes, PAGE_SIZE, DEADLINE, Decoded::required).await?;
        let timeout = context.config.remediation.cordon.probe.timeout.unsigned();
        self.running.retain(|running| {
            let trial = memory.0.get_mut(&running.node).and_then(|memory| memory.trial.as_mut());
            let Some(trial) = trial.filter(|trial| trial.result.is_none()) else { return false };
            let judge = |name: &str| {
                judge(
                    pods.iter().find(|pod| pod.metadata.name == name).map(|pod| &**pod),
                    running.started.elapsed() >= timeout,
                )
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
            let this_one = Preconditions { uid: Some(meta.uid.clone()), resource_version: None };
            let at_once = DeleteParams::default().grace_period(0).preconditions(this_one);
            DEADLINE.call_optional(api.delete(&meta.name, &at_once)).await?;
        }
        Ok(())
    }
}

fn installation(context: &Context) -> String {
    label_value(&context.config.leader_election.lease_name)
}
