//! Object changes in, failures out.
//!
//! The [`Detector`] updates the cluster's state with each observation, and emits each failure once for as long as it
//! lives; the report's ledger makes that once for good. It keeps a few dozen bytes for a healthy Pod, so whatever a
//! report needs travels with the [`Failure`] or is read again. Show it ReplicaSets, Nodes, Events and Jobs before the
//! first list of Pods. At debug level it logs why it reports, holds or passes over a Pod.

mod attempts;
mod by_design;
mod census;
mod cron_jobs;
mod events;
mod exits;
mod failed_create;
mod ignored;
mod jobs;
mod peers;
mod pods;
mod probe_answers;
mod readiness;
mod risk;
mod rollouts;
mod run_time;
mod schedule;
mod services;
mod signal;
mod snapshots;
mod stuck;
mod terminating;
#[cfg(test)]
mod tests;
mod unfinished;
mod unready;

use std::{collections::HashMap, sync::Arc};

pub use census::Census;
pub use events::IGNORED_EVENT_REASONS;
pub use exits::LOOK_BACK;
use indexmap::IndexMap;
use jiff::Timestamp;
pub use services::Checked;
pub use signal::*;
pub use snapshots::JobView;

use crate::{
    api::{Dropped, Outcome},
    config::Config,
    engine::{
        owners::{Workload, Workloads, step_key},
        state::{
            attempts::Attempts, controllers::Controllers, events::EventStore, key::Key, marks::Marks,
            nodes::Candidates, pods::PodRecord, successes::Successes,
        },
    },
    model::{Change, ContainerInstance, Observation, Pod},
    text::redact::Environment,
};

pub struct Detector {
    config: Arc<Config>,
    /// Its records lie side by side, where up to half of a hash table or a tree is empty.
    pub(super) pods: IndexMap<Key, PodRecord>,
    /// Until the first list of Pods is complete, a Pod's past is unknown.
    pods_listed: bool,
    waits: HashMap<Key, stuck::Wait>,
    terminating: HashMap<Key, terminating::TerminatingPod>,
    /// The instances being followed in each Pod. A status can forget their IDs before it shows that they have ended.
    followed: HashMap<Key, Vec<ContainerInstance>>,
    /// Boxed, since a record is large and up to half of the table is empty.
    jobs: HashMap<Key, Box<jobs::JobRecord>>,
    cron_jobs: cron_jobs::CronJobs,
    namespace_limits: run_time::NamespaceLimits,
    failed_creates: failed_create::FailedCreates,
    readiness: readiness::Readiness,
    rollouts: rollouts::Rollouts,
    pub(super) services: services::Services,
    pub(super) events: EventStore,
    pub(super) workloads: Workloads,
    pub(super) successes: Successes,
    pub(super) attempts: Attempts,
    pub(super) controllers: Controllers,
    pub(super) candidates: Candidates,
    pub(super) marks: Marks,
    /// The signals of the call in progress.
    signals: Vec<Signal>,
}

impl Detector {
    pub fn new(config: Arc<Config>) -> Self {
        Self {
            config,
            pods: IndexMap::new(),
            pods_listed: false,
            waits: HashMap::new(),
            terminating: HashMap::new(),
            followed: HashMap::new(),
            jobs: HashMap::new(),
            cron_jobs: cron_jobs::CronJobs::default(),
            namespace_limits: run_time::NamespaceLimits::default(),
            failed_creates: failed_create::FailedCreates::default(),
            readiness: readiness::Readiness::default(),
            rollouts: rollouts::Rollouts::default(),
            services: services::Services::default(),
            events: EventStore::default(),
            workloads: Workloads::default(),
            successes: Successes::default(),
            attempts: Attempts::default(),
            candidates: Candidates::default(),
            marks: Marks::default(),
            controllers: Controllers::default(),
            signals: Vec::new(),
        }
    }

    pub fn observe(&mut self, observation: Observation, now: Timestamp) -> Vec<Signal> {
        self.marks.observe(&observation, now);
        match observation {
            Observation::Pod(change) => self.observe_pod(change, now),
            Observation::Job(change) => self.observe_job(change, now),
            Observation::Event(Change::Applied(event)) => self.observe_event(&event, now),
            Observation::Run(_) => {}
            Observation::Event(_) => {}
            Observation::Node(change) => self.candidates.observe(change),
            Observation::Controller(kind, change) => {
                self.controllers.observe(kind, &change);
                self.observe_rollout(kind, &change, now);
            }
            Observation::CronJob(change) => self.observe_cron_job(change, now),
            Observation::Namespace(change) => self.namespace_limits.observe(&change),
            Observation::ReplicaSet(change) => {
                self.note_replica_set(&change);
                self.workloads.observe_replica_set(change);
            }
        }
        self.take_signals()
    }

    /// Says that every first list is complete: whatever appears from now on is seen from its beginning.
    pub fn synced(&mut self) {
        self.pods_listed = true;
    }

    /// Finds what has now lasted too long. Call it about once a second, after [`Self::synced`].
    pub fn tick(&mut self, now: Timestamp) -> Vec<Signal> {
        self.hasten_overdue_rollouts(now);
        self.tick_waits(now);
        self.tick_readiness(now);
        self.tick_cron_jobs(now);
        self.tick_jobs(now);
        self.tick_failed_creates(now);
        self.tick_rollouts(now);
        self.forget_terminated(now);
        self.events.forget_listeners(now);
        self.workloads.forget_unused();
        self.marks.forget_deleted(now);
        self.take_signals()
    }

    /// Emits failures a second time.
    pub fn restate<'a>(&mut self, failures: impl Iterator<Item = &'a Failure>, now: Timestamp) -> Vec<Signal> {
        for failure in failures {
            let has_ended = failure.container.as_ref().is_some_and(|container| container.terminated.is_some());
            self.emit(Failure { seen: if has_ended { failure.seen } else { now }, ..failure.clone() }, now);
        }
        self.take_signals()
    }

    /// Has the events that still come about a failed Pod masked with these secrets too.
    pub fn mask_late_events(&mut self, pod_uid: &str, environment: Environment) {
        if !self.events.mask_with(pod_uid, environment) {
            self.signals.push(Signal::Dropped(Dropped::LateEvents));
        }
    }

    fn take_signals(&mut self) -> Vec<Signal> {
        std::mem::take(&mut self.signals)
    }

    fn record_success(&mut self, run: &Workload, created: Timestamp) {
        let series = run.series_key();
        for key in [series].into_iter().chain(run.step.as_deref().map(|step| step_key(series, step))) {
            if !self.successes.record(key, created) {
                self.signals.push(Signal::Dropped(Dropped::OldSuccesses));
            }
        }
    }

    fn environment(&self, pod: &Pod) -> Environment {
        let spec = self.config.redaction.enabled.then(|| pod.full_spec()).flatten();
        spec.map(|spec| Environment::of(&spec)).unwrap_or_default()
    }

    fn add_controllers_labels(&self, workload: &mut Arc<Workload>) {
        let controller = self.controllers.get(&workload.namespace, &workload.subject.kind, &workload.subject.name);
        let labels = controller.map(|controller| controller.app_labels.or(&workload.app_labels));
        if let Some(labels) = labels.filter(|labels| *labels != workload.app_labels) {
            Arc::make_mut(workload).app_labels = labels;
        }
    }

    /// Emits a failure, unless it is opted out or its report would already have expired.
    fn emit(&mut self, mut failure: Failure, now: Timestamp) {
        failure.at = failure.at.min(now);
        failure.seen = failure.seen.min(now);
        if now.duration_since(failure.seen) >= self.config.reports.retention.signed() {
            return failure.trace("passed over: it is older than reports.retention");
        }
        if failure.workload.is_job() && !self.attach_job(&mut failure) {
            return failure.trace("passed over: its Job is opted out, or had succeeded before start-up");
        }
        self.add_controllers_labels(&mut failure.workload);
        if failure.outcome == Some(Outcome::Failed) {
            failure.outcome = Some(failure.workload.outcome_of_failure());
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
