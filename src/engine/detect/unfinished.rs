//! What is still waiting or running, for a person who has stopped waiting for it. No threshold applies, and nothing is
//! marked as emitted.

use std::sync::Arc;

use jiff::Timestamp;

use super::{ContainerRef, Detector, Failure, PodRef, Signal, signal::running_instance};
use crate::{
    api::{Class, ContainerRole, Symptom, keys},
    engine::state::{key::Key, pods::Life},
    model::{ContainerStatus, Pod, Risk, main_container},
};

impl Detector {
    /// `pod` is as it was last observed. One that has failed has a report already, and gives nothing.
    pub fn unfinished_pod(&mut self, pod: &Arc<Pod>, now: Timestamp) -> Vec<Signal> {
        let key = Key::of(&pod.metadata.uid);
        let is_open = self.pods.get(&key).is_some_and(|record| record.life == Life::Live && !record.is_failing);
        let failure = match self.waits.get(&key) {
            _ if !is_open || self.ignores(&pod.metadata) || self.is_standby(&key) => None,
            Some(wait) => (!wait.has_been_emitted()).then(|| wait.so_far(now)),
            None => self.still_running(pod, now),
        };
        if let Some(failure) = failure {
            self.emit(failure.of_pod(PodRef::held(pod)), now);
        }
        let mut signals = self.take_signals();
        // A limit that the Job has not reached is not why it is reported.
        for signal in &mut signals {
            if let Signal::Failure(failure) = signal {
                failure.job.iter_mut().for_each(|job| job.max_run_seconds = None);
            }
        }
        signals
    }

    /// Nobody waits for a CronJob's run or an engine's step that happens to be under way.
    fn still_running(&self, pod: &Pod, now: Timestamp) -> Option<Failure> {
        let workload = self.workload_of(pod);
        let is_scheduled = self.owner_of(&workload).is_some_and(|owner| owner.kind == "CronJob");
        if !pod.runs_to_completion() || is_scheduled || workload.step.is_some() {
            return None;
        }
        let is_running = |status: &&ContainerStatus| status.state.running.is_some();
        let status =
            main_container(pod).filter(is_running).or_else(|| pod.status.container_statuses.iter().find(is_running))?;
        let since = status.state.running.as_ref()?.started_at?;
        let failure = Failure::new(Arc::new(workload), Class::Run, Symptom::Stalled, since, true);
        Some(Failure { seen: now, ..failure }.in_container(Some(ContainerRef::current(status))))
    }

    /// Follows a Pod whose log will be wanted if it is deleted before it is Ready or done.
    pub fn follow_unfinished(&self, pod: &Pod) -> Vec<Signal> {
        if pod.metadata.annotation(keys::FOLLOW_ANNOTATION) == Some("false") || self.ignores(&pod.metadata) {
            return Vec::new();
        }
        let own = pod.containers().filter(|(role, _)| *role != ContainerRole::Sidecar);
        own.filter_map(|(_, status)| Some(Signal::Follow(running_instance(pod, status)?, Risk::Unowned))).collect()
    }
}
