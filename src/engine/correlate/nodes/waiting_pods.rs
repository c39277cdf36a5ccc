//! The Pods that are waiting on their node. A healthy Pod is here only while it starts or stops.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::faults::{Fault, MESSAGE_BYTES};
use crate::{
    api::{AffectedPod, keys},
    config::Config,
    engine::{
        owners::Workload,
        state::{
            key::Key,
            relist::{Presence, Relist},
        },
    },
    model::{Event, Pod},
    text::{end_of_chain, shorten},
};

const MAX_WAITING_PODS: usize = 20_000;
const MAX_FAULT_EVENTS: usize = 5_000;
/// The kubelet repeats an event at least every five minutes while the failure lasts.
const FAULT_EVENT_LIFE: SignedDuration = SignedDuration::from_mins(15);
/// An event can overtake the change to the Pod that caused it.
const HEAD_START: SignedDuration = SignedDuration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WaitReason {
    /// Bound, and no kubelet has taken it on.
    Unacknowledged,
    /// Taken on, and waiting for its volumes or its sandbox.
    Preparing,
    /// Deleted, and the kubelet has not finished with it.
    Terminating,
    /// Its status shows a fault.
    Faulted,
    /// Its node is not Ready.
    Stranded,
}

/// A Pod, as a node's report names it.
#[derive(Clone)]
pub(super) struct PodIdentity {
    namespace: Box<str>,
    name: Box<str>,
    workload: Box<str>,
    /// The same for Pods that are likely to share their mistakes.
    pub family: Key,
}

pub(super) struct WaitingPod {
    presence: Presence,
    pub node: Key,
    pub identity: PodIdentity,
    pub wait_reason: WaitReason,
    pub since: Timestamp,
    /// Whether the kubelet is known to have said nothing about stopping it.
    pub is_ignored: bool,
    is_finished: bool,
    fault: Option<Box<FaultReport>>,
}

pub(super) struct FaultReport {
    pub fault: Fault,
    pub text: String,
    at: Timestamp,
}

#[derive(Default)]
pub(super) struct WaitingPods {
    pods: HashMap<Key, WaitingPod>,
    /// The latest event that shows a fault, by the Pod's UID.
    fault_events: HashMap<Key, FaultReport>,
    /// The Pods that a kubelet has just begun to stop.
    stopping: HashMap<Key, Timestamp>,
}

impl WaitingPods {
    pub fn iter(&self) -> impl Iterator<Item = (&Key, &WaitingPod)> {
        self.pods.iter()
    }

    pub fn get(&self, pod: &Key) -> Option<&WaitingPod> {
        self.pods.get(pod)
    }

    /// What shows that the node may be what holds this Pod up.
    pub fn fault_report(&self, pod: &Key) -> Option<&FaultReport> {
        let waiting_pod = self.pods.get(pod)?;
        waiting_pod
            .fault
            .as_deref()
            .or_else(|| self.fault_events.get(pod).filter(|_| waiting_pod.wait_reason == WaitReason::Preparing))
    }

    /// Says whether there was room for it.
    pub fn observe_pod(
        &mut self,
        pod: &Pod,
        is_gone: bool,
        node_is_ready: bool,
        identity: impl Fn() -> PodIdentity,
        now: Timestamp,
    ) -> bool {
        let key = Key::of(&pod.metadata.uid);
        let previous = self.pods.remove(&key);
        let Some((wait_reason, since)) = wait_reason(pod, node_is_ready).filter(|_| !is_gone) else { return true };
        if self.pods.len() >= MAX_WAITING_PODS {
            return false;
        }
        // Events expire, so their absence means something only for a deletion that was seen to begin.
        let just_began = pod.metadata.deletion_started_at().is_some_and(|began| now.duration_since(began) < HEAD_START);
        let is_running = pod.containers().any(|(_, status)| status.state.running.is_some());
        let is_ignored = match &previous {
            Some(old) if old.wait_reason == WaitReason::Terminating => old.is_ignored,
            _ => just_began && is_running && !self.stopping.contains_key(&key),
        };
        let fault = Fault::of_status(pod)
            .map(|(fault, reason, message)| Box::new(FaultReport::new(fault, reason, message, now)));
        let waiting_pod = WaitingPod {
            presence: Presence::new(&pod.metadata.namespace),
            node: Key::of(&pod.spec.node_name),
            identity: previous.map_or_else(identity, |old| old.identity),
            wait_reason,
            since: since.unwrap_or(now),
            is_ignored,
            is_finished: pod.is_finished(),
            fault: fault.filter(|_| wait_reason == WaitReason::Faulted),
        };
        self.pods.insert(key, waiting_pod);
        true
    }

    /// Says whether there was room for it.
    pub fn observe_event(&mut self, event: &Event, now: Timestamp) -> bool {
        let pod = Key::of(&event.involved_object.uid);
        if event.reason == "Killing" {
            if let Some(waiting_pod) = self.pods.get_mut(&pod) {
                waiting_pod.is_ignored = false;
            }
            if self.stopping.len() >= MAX_WAITING_PODS {
                return false;
            }
            self.stopping.insert(pod, now);
        } else if let Some(fault) = Fault::of_event(&event.reason, &event.message) {
            let at = event.record().last_seen.unwrap_or(now);
            match self.fault_events.get(&pod) {
                None if self.fault_events.len() >= MAX_FAULT_EVENTS => return false,
                Some(known) if known.at > at => {}
                _ => {
                    self.fault_events.insert(pod, FaultReport::new(fault, &event.reason, &event.message, at));
                }
            }
        }
        true
    }

    pub fn forget_old_events(&mut self, now: Timestamp) {
        self.fault_events.retain(|_, fault_report| now.duration_since(fault_report.at) < FAULT_EVENT_LIFE);
        // A Pod that has failed for good would otherwise accuse its node for ever.
        self.pods.retain(|_, pod| !pod.is_finished || now.duration_since(pod.since) < FAULT_EVENT_LIFE);
        self.stopping.retain(|_, at| now.duration_since(*at) < HEAD_START);
    }

    /// A kubelet that is back can update its Pods before its Node, and then nothing more is heard of them.
    pub fn forget_stranded(&mut self, node: Key, is_needed: impl Fn(&Key) -> bool) {
        self.pods.retain(|key, pod| pod.node != node || pod.wait_reason != WaitReason::Stranded || is_needed(key));
    }

    pub fn begin_relist(&mut self, scope: Option<&str>) {
        Relist::begin(self.pods.values_mut().map(|waiting_pod| &mut waiting_pod.presence), scope);
    }

    pub fn finish_relist(&mut self, scope: Option<&str>) {
        Relist::finish_and_remove(&mut self.pods, scope, |waiting_pod| &waiting_pod.presence);
    }
}

impl FaultReport {
    fn new(fault: Fault, reason: &str, message: &str, at: Timestamp) -> Self {
        // The cause comes last in the kubelet's chains of errors.
        let mut text = format!("{reason}: {}", end_of_chain(message, 200).unwrap_or(message));
        shorten(&mut text, MESSAGE_BYTES);
        Self { fault, text, at }
    }
}

/// Whether the Pod may be held against its node.
pub(super) fn counts(pod: &Pod, config: &Config) -> bool {
    let meta = &pod.metadata;
    meta.label(keys::PROBE_LABEL).is_none()
        && meta.annotation(keys::IGNORE_ANNOTATION) != Some("true")
        && config.watch.covers(&meta.namespace)
}

/// What the Pod waits for, and since when.
fn wait_reason(pod: &Pod, node_is_ready: bool) -> Option<(WaitReason, Option<Timestamp>)> {
    let (meta, status) = (&pod.metadata, &pod.status);
    let changed = |kind| pod.condition(kind).and_then(|condition| condition.last_transition_time);
    let is_true = |kind| pod.condition(kind).is_some_and(|condition| condition.is_true());
    let bound = || changed("PodScheduled").or(meta.creation_timestamp);
    let statuses = || status.init_container_statuses.iter().chain(&status.container_statuses);
    let is_pending = matches!(status.phase.as_str(), "Pending" | "");
    // The kubelet's last act is to cut the grace period to zero. What keeps the Pod after that is a finalizer.
    let awaits_kubelet = !pod.is_finished() && meta.deletion_grace_period_seconds != Some(0);
    if meta.deletion_timestamp.is_some() && !awaits_kubelet {
        None
    } else if is_pending && status.start_time.is_none() && statuses().next().is_none() {
        Some((WaitReason::Unacknowledged, bound()))
    } else if meta.deletion_timestamp.is_some() {
        Some((WaitReason::Terminating, meta.deletion_timestamp))
    } else if is_true("Ready") && node_is_ready {
        None
    } else if Fault::of_status(pod).is_some() {
        Some((WaitReason::Faulted, bound()))
    } else if is_pending
        && !is_true("PodReadyToStartContainers")
        && statuses().all(|status| status.container_id.is_empty())
    {
        Some((WaitReason::Preparing, bound()))
    } else {
        (!node_is_ready && !pod.is_finished()).then(|| (WaitReason::Stranded, changed("Ready")))
    }
}

impl PodIdentity {
    pub fn of(pod: &Pod, workload: &Workload, config: &Config) -> Self {
        Self {
            namespace: pod.metadata.namespace.as_str().into(),
            name: pod.metadata.name.as_str().into(),
            workload: format!("{}/{}", workload.subject.kind, workload.subject.name).into(),
            family: workload.family_key(&pod.metadata, config),
        }
    }

    pub fn affected(&self, state: &str, at: Timestamp) -> AffectedPod {
        AffectedPod {
            namespace: self.namespace.to_string(),
            name: self.name.to_string(),
            workload: self.workload.to_string(),
            state: state.to_owned(),
            at: Some(at),
            ..AffectedPod::default()
        }
    }
}

/// How many unrelated workloads these Pods belong to.
pub(super) fn families<'a>(pods: impl IntoIterator<Item = &'a PodIdentity>) -> usize {
    pods.into_iter().map(|identity| identity.family).collect::<std::collections::HashSet<_>>().len()
}
