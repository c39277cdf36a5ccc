//! Controllers whose Pods the API server refuses. Only an event shows this: there is no Pod, and no condition.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use jiff::{SignedDuration, Timestamp};

use super::{
    Detector, Failure, Signal,
    pods::Visit,
    stuck::{Deadline, start_grace},
};
use crate::{
    api::{Class, Dropped, EventRecord, Symptom},
    engine::{owners::Workload, state::key::Key},
    model::{Change, InvolvedObject, MetaOnly},
};

const MAX_FAILED_CREATES: usize = 5000;
/// Controllers retry at least every 1,000 s, and the spam filter can hold an event back for five minutes more.
const LAPSE: SignedDuration = SignedDuration::from_mins(25);
/// How far the watch on Events may lag behind the one on Pods.
const REORDERING: SignedDuration = SignedDuration::from_secs(10);

struct FailedCreate {
    /// Absent for a Job, whose own record describes it.
    workload: Option<Arc<Workload>>,
    event: EventRecord,
    deadline: Deadline,
    /// The ReplicaSet's generation when it was first seen after the refusal.
    generation: Option<i64>,
}

#[derive(Default)]
pub(super) struct FailedCreates {
    by_controller: HashMap<Key, FailedCreate>,
    /// When controllers last made a Pod. A retry that succeeds can be seen before the event about its failure.
    recent_pods: HashMap<Key, Timestamp>,
    /// ReplicaSets that are opted out themselves. Their refusals have no Pod to lead to them.
    ignored: HashSet<Key>,
}

impl FailedCreates {
    pub fn holds_for(&self, workload: &Workload) -> bool {
        self.by_controller.contains_key(&Key::of(workload.uid())) || self.workloads().any(|key| key == workload.key())
    }

    pub fn workloads(&self) -> impl Iterator<Item = Key> {
        self.by_controller.values().filter_map(|failed_create| Some(failed_create.workload.as_ref()?.key()))
    }
}

impl Detector {
    pub(super) fn observe_failed_create(&mut self, controller: &InvolvedObject, event: &EventRecord, now: Timestamp) {
        let makes_pods = matches!(
            controller.kind.as_str(),
            "Job" | "ReplicaSet" | "ReplicationController" | "StatefulSet" | "DaemonSet"
        );
        if !makes_pods || event.message.contains("because it is being terminated") {
            return;
        }
        let key = Key::of(&controller.uid);
        let has_since_succeeded =
            self.failed_creates.recent_pods.get(&key).is_some_and(|made| Some(*made) >= event.last_seen);
        // Events have no labels, and only a Job is watched in a way that shows whether it is selected.
        let may_be_unselected = controller.kind != "Job" && !self.config.watch.label_selector.is_empty();
        let is_stale = !self.pods_listed && self.workloads.is_known_to_be_gone(controller);
        if has_since_succeeded || may_be_unselected || is_stale || self.failed_creates.ignored.contains(&key) {
            return;
        }
        if let Some(failed_create) = self.failed_creates.by_controller.get_mut(&key) {
            if event.last_seen >= failed_create.event.last_seen {
                failed_create.event = event.clone();
            }
            if !self.pods_listed {
                failed_create.deadline.since = failed_create.deadline.since.min(event.first_seen.unwrap_or(now));
            }
        } else if self.failed_creates.by_controller.len() >= MAX_FAILED_CREATES {
            self.signals.push(Signal::Dropped(Dropped::Refusals));
        } else {
            let deadline = Deadline {
                since: event.first_seen.filter(|_| !self.pods_listed).unwrap_or(now),
                allowance: start_grace(&self.config.thresholds),
                emitted_at: None,
                seen_live: self.pods_listed,
            };
            let workload = (controller.kind != "Job").then(|| Arc::new(self.workloads.of_controller(controller)));
            self.failed_creates
                .by_controller
                .insert(key, FailedCreate { workload, event: event.clone(), deadline, generation: None });
        }
    }

    pub(super) fn pod_was_created(&mut self, visit: &Visit) {
        let Some(key) = visit.pod.metadata.controller().map(|controller| Key::of(&controller.uid)) else { return };
        let created = visit.pod.metadata.creation_timestamp;
        if visit.seen_live && self.failed_creates.recent_pods.len() < MAX_FAILED_CREATES {
            self.failed_creates.recent_pods.extend(created.map(|created| (key, created)));
        }
        if self
            .failed_creates
            .by_controller
            .get(&key)
            .is_some_and(|failed_create| visit.seen_live || created >= failed_create.event.last_seen)
        {
            self.failed_creates.by_controller.remove(&key);
        }
    }

    /// A ReplicaSet that is resized or deleted wants something else now. If that is refused too, an event will say so.
    pub(super) fn note_replica_set(&mut self, change: &Change<MetaOnly>) {
        let (Change::Applied(MetaOnly { metadata }) | Change::Deleted(MetaOnly { metadata })) = change else { return };
        let (key, is_gone) = (Key::of(&metadata.uid), matches!(change, Change::Deleted(_)));
        let is_ignored = metadata.is_ignored() || self.ignores(metadata);
        if is_ignored && !is_gone {
            self.failed_creates.ignored.insert(key);
        } else {
            self.failed_creates.ignored.remove(&key);
        }
        let failed_create = self.failed_creates.by_controller.get_mut(&key);
        let is_resized =
            failed_create.is_some_and(|it| *it.generation.get_or_insert(metadata.generation) != metadata.generation);
        if is_gone || is_resized || is_ignored {
            self.failed_creates.by_controller.remove(&key);
        }
    }

    /// The refusals that have not yet lasted long enough to be emitted.
    pub fn refused_so_far(&mut self, now: Timestamp) -> Vec<Signal> {
        let so_far = |(key, refusal): (&Key, &FailedCreate)| {
            let job = self.jobs.get(key).filter(|job| job.is_idle && job.should_be_running());
            let workload = refusal.workload.clone().or_else(|| Some(job?.workload.shared()))?;
            let failure = refusal.deadline.so_far(workload, Class::Placement, Symptom::CannotCreatePods, now);
            (!failure.is_repeat).then(|| Failure { events: vec![refusal.event.clone()], ..failure })
        };
        for failure in self.failed_creates.by_controller.iter().filter_map(so_far).collect::<Vec<_>>() {
            self.emit(failure, now);
        }
        self.take_signals()
    }

    pub(super) fn tick_failed_creates(&mut self, now: Timestamp) {
        self.failed_creates.recent_pods.retain(|_, made| now.duration_since(*made) < REORDERING);
        let mut due = Vec::new();
        self.failed_creates.by_controller.retain(|key, failed_create| {
            let is_recent = failed_create.event.last_seen.is_none_or(|seen| now.duration_since(seen) < LAPSE);
            let job = self.jobs.get(key);
            let still_holds = job.map_or(is_recent, |job| job.should_be_running());
            // A Job with Pods at work is only queueing for its quota.
            let of_job = || Some(job.filter(|job| job.is_idle)?.workload.shared());
            if still_holds
                && failed_create.deadline.is_due(&self.config, now)
                && let Some(workload) = failed_create.workload.clone().or_else(of_job)
            {
                let failure = failed_create.deadline.fire(workload, Class::Placement, Symptom::CannotCreatePods, now);
                due.push(Failure { events: vec![failed_create.event.clone()], ..failure });
            }
            still_holds
        });
        for failure in due {
            self.emit(failure, now);
        }
    }
}
