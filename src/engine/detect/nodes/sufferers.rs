//! The Pods that are waiting on their node. A healthy Pod is here only while it starts or stops.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::{faults::Fault, record::MESSAGE_BYTES};
use crate::{
    api::{AffectedPod, keys, naming::run_name_stem},
    config::Config,
    engine::detect::key::{Key, Presence},
    model::{Event, Pod},
    text::{end_of_chain, shorten},
};

const MAX_SUFFERERS: usize = 20_000;
const MAX_CLUES: usize = 5_000;
/// The kubelet repeats an event at least every five minutes while the failure lasts.
const CLUE_LIFE: SignedDuration = SignedDuration::from_mins(15);
/// An event can overtake the change to the Pod that caused it.
const HEAD_START: SignedDuration = SignedDuration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ailment {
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
pub(super) struct Identity {
    namespace: Box<str>,
    name: Box<str>,
    workload: Box<str>,
    /// The same for Pods that are likely to share their mistakes.
    pub family: Key,
}

pub(super) struct Sufferer {
    presence: Presence,
    pub node: Key,
    pub who: Identity,
    pub ailment: Ailment,
    pub since: Timestamp,
    /// Whether the kubelet is known to have said nothing about stopping it.
    pub is_ignored: bool,
    is_finished: bool,
    fault: Option<Box<Clue>>,
}

pub(super) struct Clue {
    pub fault: Fault,
    pub text: String,
    at: Timestamp,
}

#[derive(Default)]
pub(super) struct Sufferers {
    pods: HashMap<Key, Sufferer>,
    /// The latest event that shows a fault, by the Pod's UID.
    clues: HashMap<Key, Clue>,
    /// The Pods that a kubelet has just begun to stop.
    stopping: HashMap<Key, Timestamp>,
}

impl Sufferers {
    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Sufferer)> {
        self.pods.iter()
    }

    pub fn get(&self, pod: &Key) -> Option<&Sufferer> {
        self.pods.get(pod)
    }

    /// What shows that the node may be what holds this Pod up.
    pub fn clue(&self, pod: &Key) -> Option<&Clue> {
        let sufferer = self.pods.get(pod)?;
        sufferer.fault.as_deref().or_else(|| self.clues.get(pod).filter(|_| sufferer.ailment == Ailment::Preparing))
    }

    /// Says whether there was room for it.
    pub fn observe_pod(
        &mut self,
        pod: &Pod,
        is_gone: bool,
        node_is_ready: bool,
        config: &Config,
        now: Timestamp,
    ) -> bool {
        let key = Key::of(&pod.metadata.uid);
        let previous = self.pods.remove(&key);
        let Some((ailment, since)) = ailment(pod, node_is_ready).filter(|_| !is_gone) else { return true };
        if self.pods.len() >= MAX_SUFFERERS {
            return false;
        }
        // Events expire, so their absence means something only for a deletion that was seen to begin.
        let just_began = pod.metadata.deletion_started_at().is_some_and(|began| now.duration_since(began) < HEAD_START);
        let is_running = pod.containers().any(|(_, status)| status.state.running.is_some());
        let is_ignored = match &previous {
            Some(old) if old.ailment == Ailment::Terminating => old.is_ignored,
            _ => just_began && is_running && !self.stopping.contains_key(&key),
        };
        let fault =
            Fault::of_status(pod).map(|(fault, reason, message)| Box::new(Clue::new(fault, reason, message, now)));
        let sufferer = Sufferer {
            presence: Presence::new(&pod.metadata.namespace),
            node: Key::of(&pod.spec.node_name),
            who: previous.map_or_else(|| Identity::of(pod, config), |old| old.who),
            ailment,
            since: since.unwrap_or(now),
            is_ignored,
            is_finished: pod.is_finished(),
            fault: fault.filter(|_| ailment == Ailment::Faulted),
        };
        self.pods.insert(key, sufferer);
        true
    }

    /// Says whether there was room for it.
    pub fn observe_event(&mut self, event: &Event, now: Timestamp) -> bool {
        let pod = Key::of(&event.involved_object.uid);
        if event.reason == "Killing" {
            if let Some(sufferer) = self.pods.get_mut(&pod) {
                sufferer.is_ignored = false;
            }
            if self.stopping.len() >= MAX_SUFFERERS {
                return false;
            }
            self.stopping.insert(pod, now);
        } else if let Some(fault) = Fault::of_event(&event.reason, &event.message) {
            let at = event.record().last_seen.unwrap_or(now);
            match self.clues.get(&pod) {
                None if self.clues.len() >= MAX_CLUES => return false,
                Some(known) if known.at > at => {}
                _ => drop(self.clues.insert(pod, Clue::new(fault, &event.reason, &event.message, at))),
            }
        }
        true
    }

    pub fn forget_clues(&mut self, now: Timestamp) {
        self.clues.retain(|_, clue| now.duration_since(clue.at) < CLUE_LIFE);
        // A Pod that has failed for good would otherwise accuse its node for ever.
        self.pods.retain(|_, pod| !pod.is_finished || now.duration_since(pod.since) < CLUE_LIFE);
        self.stopping.retain(|_, at| now.duration_since(*at) < HEAD_START);
    }

    /// A kubelet that is back can update its Pods before its Node, and then nothing more is heard of them.
    pub fn forget_stranded(&mut self, node: Key, is_needed: impl Fn(&Key) -> bool) {
        self.pods.retain(|key, pod| pod.node != node || pod.ailment != Ailment::Stranded || is_needed(key));
    }

    pub fn doubt(&mut self, scope: Option<&str>) {
        Presence::doubt(self.pods.values_mut().map(|sufferer| &mut sufferer.presence), scope);
    }

    pub fn forget_vanished(&mut self, scope: Option<&str>) {
        Presence::remove_vanished(&mut self.pods, scope, |sufferer| &sufferer.presence);
    }
}

impl Clue {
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
fn ailment(pod: &Pod, node_is_ready: bool) -> Option<(Ailment, Option<Timestamp>)> {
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
        Some((Ailment::Unacknowledged, bound()))
    } else if meta.deletion_timestamp.is_some() {
        Some((Ailment::Terminating, meta.deletion_timestamp))
    } else if is_true("Ready") && node_is_ready {
        None
    } else if Fault::of_status(pod).is_some() {
        Some((Ailment::Faulted, bound()))
    } else if is_pending
        && !is_true("PodReadyToStartContainers")
        && statuses().all(|status| status.container_id.is_empty())
    {
        Some((Ailment::Preparing, bound()))
    } else {
        (!node_is_ready && !pod.is_finished()).then(|| (Ailment::Stranded, changed("Ready")))
    }
}

impl Identity {
    pub fn of(pod: &Pod, config: &Config) -> Self {
        let meta = &pod.metadata;
        let stem = |name: &'_ str| name.rsplit_once('-').map_or(name, |(stem, _)| stem).to_owned();
        let (kind, name) = match meta.controller().filter(|owner| owner.kind != "Node") {
            Some(owner) if meta.label("pod-template-hash").is_some() => ("Deployment", stem(&owner.name)),
            Some(owner) => (owner.kind.as_str(), owner.name.clone()),
            None => ("Pod", meta.name.clone()),
        };
        let run_label = || config.reports.owner_labels.iter().find_map(|keys| meta.label(keys.first()?));
        // Shards such as `etl-1` and `etl-2` are not runs of one thing, and yet share their mistakes.
        let numbered = name.rsplit_once('-').filter(|(_, suffix)| suffix.contains(|c: char| c.is_ascii_digit()));
        let series = run_name_stem(&name).or(numbered.map(|(stem, _)| stem));
        let family = match kind {
            _ if let Some(label) = run_label() => label.to_owned(),
            "Pod" if !meta.generate_name.is_empty() => meta.generate_name.clone(),
            "Job" | "Workflow" | "ReplicaSet" | "Pod" if let Some(series) = series => series.to_owned(),
            _ => name.clone(),
        };
        Self {
            namespace: meta.namespace.as_str().into(),
            name: meta.name.as_str().into(),
            workload: format!("{kind}/{name}").into(),
            family: Key::of((&meta.namespace, family)),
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
pub(super) fn families<'a>(pods: impl IntoIterator<Item = &'a Identity>) -> usize {
    pods.into_iter().map(|who| who.family).collect::<std::collections::HashSet<_>>().len()
}
