//! Object changes in, failures out. There is no I/O here, and the time is always passed in.
//!
//! The [`Detector`] emits each failure once for as long as it lives; the report's ledger makes that once for good.
//! It keeps a few dozen bytes for a healthy Pod, so whatever a report needs travels with the [`Failure`] or is read
//! again. Show it ReplicaSets, Nodes, Events and Jobs before the first list of Pods.

mod departures;
mod describe;
mod events;
mod exits;
mod jobs;
mod key;
mod lasting;
pub mod nodes;
mod ongoing;
mod placement;
mod pods;
mod refusals;
mod risk;
mod signal;
mod standing;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod workload;

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

pub use events::IGNORED_EVENT_REASONS;
use jiff::Timestamp;
pub use signal::*;
pub use standing::Standing;
pub use workload::Workload;

use self::key::Key;
use crate::{
    api::Dropped,
    config::Config,
    model::{Change, ContainerInstance, Observation},
};

pub struct Detector {
    config: Arc<Config>,
    /// Whether every Pod in the cluster is observed, so that nodes' free room can be worked out.
    sees_all_pods: bool,
    /// A tree grows by a node at a time, where a hash table of this size would double.
    pods: BTreeMap<Key, pods::PodRecord>,
    /// Until the first list of Pods is complete, a Pod's past is unknown.
    pods_listed: bool,
    waits: HashMap<Key, lasting::Wait>,
    departures: HashMap<Key, departures::Departure>,
    /// The instances being followed in each Pod. A status can forget their IDs before it shows that they have ended.
    followed: HashMap<Key, Vec<ContainerInstance>>,
    jobs: HashMap<Key, jobs::JobRecord>,
    refusals: refusals::Refusals,
    events: events::EventStore,
    workloads: workload::Workloads,
    history: standing::History,
    ongoing: ongoing::Ongoing,
    candidates: placement::Candidates,
    nodes: nodes::NodeWatch,
    /// The signals of the call in progress.
    signals: Vec<Signal>,
}

impl Detector {
    pub fn new(config: Arc<Config>, sees_all_pods: bool) -> Self {
        Self {
            nodes: nodes::NodeWatch::new(config.clone()),
            config,
            sees_all_pods,
            pods: BTreeMap::new(),
            pods_listed: false,
            waits: HashMap::new(),
            departures: HashMap::new(),
            followed: HashMap::new(),
            jobs: HashMap::new(),
            refusals: refusals::Refusals::default(),
            events: events::EventStore::default(),
            workloads: workload::Workloads::default(),
            history: standing::History::default(),
            ongoing: ongoing::Ongoing::default(),
            candidates: placement::Candidates::default(),
            signals: Vec::new(),
        }
    }

    pub fn observe(&mut self, observation: Observation, now: Timestamp) -> Vec<Signal> {
        if let Observation::Event(Change::Applied(event)) = &observation
            && (event.is_coroners() || !event.is_credible())
        {
            return Vec::new();
        }
        self.nodes.observe(&observation, now);
        match observation {
            Observation::Pod(change) => self.observe_pod(change, now),
            Observation::Job(change) => self.observe_job(change, now),
            Observation::Event(Change::Applied(event)) => self.observe_event(&event, now),
            Observation::Event(_) => {}
            Observation::Node(change) => self.candidates.observe(change),
            Observation::ReplicaSet(change) => {
                self.note_replica_set(&change);
                self.workloads.observe_replica_set(change);
            }
        }
        self.take_signals(now)
    }

    /// Says that every first list is complete: whatever appears from now on is seen from its beginning.
    pub fn synced(&mut self, now: Timestamp) -> Vec<Signal> {
        self.pods_listed = true;
        self.tick(now)
    }

    /// Finds what has now lasted too long. Call it about once a second, after [`Self::synced`].
    pub fn tick(&mut self, now: Timestamp) -> Vec<Signal> {
        self.tick_waits(now);
        self.tick_jobs(now);
        self.tick_refusals(now);
        self.forget_departures(now);
        self.events.forget_listeners(now);
        self.workloads.forget_unused();
        let mut signals = self.take_signals(now);
        let mut released = self.nodes.tick(now);
        self.ongoing.note(&mut released);
        signals.extend(released);
        signals
    }

    fn take_signals(&mut self, now: Timestamp) -> Vec<Signal> {
        let mut signals = self.nodes.filter(std::mem::take(&mut self.signals), now);
        self.ongoing.note(&mut signals);
        signals
    }

    /// Emits a failure, unless it is opted out or its report would already have expired.
    fn emit(&mut self, mut failure: Failure, now: Timestamp) {
        failure.at = failure.at.min(now);
        failure.seen = failure.seen.min(now);
        if now.duration_since(failure.seen) >= self.config.reports.retention.signed() {
            return;
        }
        if failure.workload.is_job() && !self.attach_job(&mut failure) {
            return;
        }
        if let Some(pod) = &failure.pod {
            let environment = pod.object.as_ref().map(|object| self.environment(object));
            let is_listening = self.events.listen(&pod.uid, &failure.report, now)
                && environment.is_none_or(|environment| self.events.mask_with(&pod.uid, environment));
            if !is_listening {
                self.signals.push(Signal::Dropped(Dropped::LateEvents));
            }
        }
        self.signals.push(Signal::Failure(Box::new(failure)));
    }
}
