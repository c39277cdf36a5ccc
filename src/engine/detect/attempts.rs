//! Keeps track of engines' attempts, so that one that has failed can wait for its successor.

use jiff::Timestamp;

use super::{Detector, Signal, pods::Visit};
use crate::{
    api::Dropped,
    engine::state::{attempts::work_key, key::Key, pods::Life},
};

impl Detector {
    pub(super) fn note_attempt(&mut self, visit: &Visit) {
        let job = || self.jobs.get(&Key::of(visit.workload.uid()))?.workload.step.as_deref();
        let Some(step) = visit.workload.step.as_deref().or_else(job) else { return };
        let work = work_key(&visit.workload.namespace, step);
        if visit.record.life == Life::Live {
            return self.attempts.begin(visit.key, work);
        }
        self.attempts.forget(visit.key);
        // A first attempt follows no other, and most steps have only that one.
        if step.attempt == Some(1) {
            return;
        }
        let ends = visit.pod.containers().filter_map(|(_, status)| status.state.terminated.as_ref()?.finished_at);
        let at: Timestamp = ends.max().unwrap_or(visit.now).min(visit.now);
        // A Pod that is stopped early also ends as Succeeded, if it exits 0 on SIGTERM.
        let succeeded = visit.record.life == Life::Succeeded && !visit.record.is_settled && !visit.record.was_deleting;
        if !self.attempts.end(work, at, succeeded) {
            self.signals.push(Signal::Dropped(Dropped::OldAttempts));
        }
    }

    pub fn pod_has_succeeded(&self, uid: &str) -> bool {
        self.pods.get(&Key::of(uid)).is_some_and(|pod| pod.life == Life::Succeeded)
    }
}
