//! Controllers whose Pods the API server refuses. Only an event shows this: there is no Pod, and no condition.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use jiff::{SignedDuration, Timestamp};

use super::{
    Detector, Failure, Signal, Workload,
    key::Key,
    lasting::{Clock, start_grace},
    pods::Visit,
};
use crate::{
    api::{Class, Dropped, EventRecord, Symptom},
    model::{Change, InvolvedObject, MetaOnly},
};

const MAX_REFUSALS: usize = 5000;
/// Controllers retry at least every 1,000 s, and the spam filter can hold an event back for five minutes more.
const LAPSE: SignedDuration = SignedDuration::from_mins(25);
/// How far the watch on Events may lag behind the one on Pods.
const REORDERING: SignedDuration = SignedDuration::from_secs(10);

struct Refusal {
    /// Absent for a Job, whose own record describes it.
    workload: Option<Arc<Workload>>,
    event: EventRecord,
    clock: Clock,
    /// The ReplicaSet's generation when it was first seen after the refusal.
    generation: Option<i64>,
}

#[derive(Default)]
pub(super) struct Refusals {
    by_controller: HashMap<Key, Refusal>,
    /// When controllers last made a Pod. A retry that succeeds can be seen before the event about its failure.
    recent_pods: HashMap<Key, Timestamp>,
    /// ReplicaSets that are opted out, which they are if their Deployment is.
    ignored: HashSet<Key>,
}

impl Refusals {
    pub fn holds_for(&self, workload: &Workload) -> bool {
        self.by_controller.contains_key(&Key::of(workload.uid())) || self.workloads().any(|key| key == workload.key())
    }

    pub fn workloads(&self) -> impl Iterator<Item = Key> {
        self.by_controller.values().filter_map(|refusal| Some(refusal.workload.as_ref()?.key()))
    }
}

impl Detector {
    pub(super) fn observe_refusal(&mut self, controller: &InvolvedObject, event: &EventRecord, now: Timestamp) {
        let makes_pods = matches!(controller.kind.as_str(), "Job" | "ReplicaSet" | "StatefulSet" | "DaemonSet");
        if !makes_pods || event.message.contains("because it is being terminated") {
            return;
        }
        let key = Key::of(&controller.uid);
        let has_since_succeeded =
            self.refusals.recent_pods.get(&key).is_some_and(|made| Some(*made) >= event.last_seen);
        // Events have no labels, and only a Job is watched in a way that shows whether it is selected.
        let may_be_unselected = controller.kind != "Job" && !self.config.watch.label_selector.is_empty();
        let is_stale = !self.pods_listed && self.workloads.is_known_to_be_gone(controller);
        if has_since_succeeded || may_be_unselected || is_stale || self.refusals.ignored.contains(&key) {
            return;
        }
        if let Some(refusal) = self.refusals.by_controller.get_mut(&key) {
            if event.last_seen >= refusal.event.last_seen {
                refusal.event = event.clone();
            }
            if !self.pods_listed {
                refusal.clock.since = refusal.clock.since.min(event.first_seen.unwrap_or(now));
            }
        } else if self.refusals.by_controller.len() >= MAX_REFUSALS {
            self.signals.push(Signal::Dropped(Dropped::Refusals));
        } else {
            let clock = Clock {
                since: event.first_seen.filter(|_| !self.pods_listed).unwrap_or(now),
                allowance: start_grace(&self.config.thresholds),
                emitted_at: None,
                witnessed: self.pods_listed,
            };
            let workload = (controller.kind != "Job").then(|| Arc::new(self.workloads.of_controller(controller)));
            self.refusals
                .by_controller
                .insert(key, Refusal { workload, event: event.clone(), clock, generation: None });
        }
    }

    pub(super) fn pod_was_created(&mut self, visit: &Visit) {
        let Some(key) = visit.pod.metadata.controller().map(|controller| Key::of(&controller.uid)) else { return };
        let created = visit.pod.metadata.creation_timestamp;
        if visit.witnessed && self.refusals.recent_pods.len() < MAX_REFUSALS {
            self.refusals.recent_pods.extend(created.map(|created| (key, created)));
        }
        if self
            .refusals
            .by_controller
            .get(&key)
            .is_some_and(|refusal| visit.witnessed || created >= refusal.event.last_seen)
        {
            self.refusals.by_controller.remove(&key);
        }
    }

    /// A ReplicaSet that is resized or deleted wants something else now. If that is refused too, an event will say so.
    pub(super) fn note_replica_set(&mut self, change: &Change<MetaOnly>) {
        let (Change::Applied(MetaOnly { metadata }) | Change::Deleted(MetaOnly { metadata })) = change else { return };
        let (key, is_gone) = (Key::of(&metadata.uid), matches!(change, Change::Deleted(_)));
        if self.ignores(metadata) && !is_gone {
            self.refusals.ignored.insert(key);
        } else {
            self.refusals.ignored.remove(&key);
        }
        let refusal = self.refusals.by_controller.get_mut(&key);
        let is_resized =
            refusal.is_some_and(|it| *it.generation.get_or_insert(metadata.generation) != metadata.generation);
        if is_gone || is_resized {
            self.refusals.by_controller.remove(&key);
        }
    }

    pub(super) fn tick_refusals(&mut self, now: Timestamp) {
        self.refusals.recent_pods.retain(|_, made| now.duration_since(*made) < REORDERING);
        let mut due = Vec::new();
        self.refusals.by_controller.retain(|key, refusal| {
            let is_recent = refusal.event.last_seen.is_none_or(|seen| now.duration_since(seen) < LAPSE);
            let job = self.jobs.get(key);
            let still_holds = job.map_or(is_recent, |job| job.should_be_running());
            // A Job with Pods at work is only queueing for its quota.
            let workload = refusal.workload.as_ref().or(job.filter(|job| job.is_idle).map(|job| &job.workload));
            if let Some(workload) = workload.filter(|_| still_holds && refusal.clock.is_due(&self.config, now)) {
                let failure = refusal.clock.strike(workload.clone(), Class::Placement, Symptom::CannotCreatePods, now);
                due.push(Failure { events: vec![refusal.event.clone()], ..failure });
            }
            still_holds
        });
        for failure in due {
            self.emit(failure, now);
        }
    }
}
