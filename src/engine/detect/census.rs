//! How each workload's Pods are doing now.

use std::collections::HashMap;

use jiff::Timestamp;

use super::{Detector, Failure};
use crate::{
    api::{Outcome, Symptom},
    engine::state::{key::Key, pods::Life},
};

/// One workload's Pods, counted.
#[derive(Default)]
pub struct Census {
    pub failing: u32,
    pub steady: u32,
    /// Neither failing nor steady yet.
    pub starting: u32,
    pub deleting: u32,
    pub succeeded: u32,
    pub failed: u32,
    /// Those of the live ones that are Ready at this moment.
    pub ready: u32,
    /// Those in trouble that are ignored, by their own annotation or their controller's.
    pub ignored: u32,
    /// Those in trouble that are not.
    pub heeded: u32,
}

impl Census {
    /// Whether all the trouble is in Pods that are ignored.
    pub fn is_ignored(&self) -> bool {
        self.ignored > 0 && self.heeded == 0
    }

    pub fn live(&self) -> u32 {
        self.failing + self.steady + self.starting
    }
}

impl Detector {
    /// Counts the Pods of each of these workloads, in one pass over all Pods.
    pub fn census(&self, workloads: impl Iterator<Item = Key>, now: Timestamp) -> HashMap<Key, Census> {
        let mut censuses: HashMap<Key, Census> = workloads.map(|key| (key, Census::default())).collect();
        for (pod, record) in &self.pods {
            let Some(census) = censuses.get_mut(&record.workload) else { continue };
            census.ready += u32::from(record.life == Life::Live && record.is_ready());
            let is_shaky = !record.is_steady(now);
            let has_failed = record.is_failing || record.life == Life::Failed || self.is_stuck(pod);
            if self.ignores_record(record) {
                census.ignored += u32::from(has_failed || is_shaky);
            } else {
                census.heeded += u32::from(has_failed || (is_shaky && record.containers.is_some()));
            }
            *match record.life {
                _ if self.is_stuck(pod) => &mut census.failing,
                Life::Succeeded => &mut census.succeeded,
                Life::Failed => &mut census.failed,
                Life::Deleting => &mut census.deleting,
                Life::Live if record.is_failing => &mut census.failing,
                Life::Live if record.is_steady(now) || self.is_standby(pod) => &mut census.steady,
                Life::Live => &mut census.starting,
            } += 1;
        }
        for workload in self.failed_creates.workloads().chain(self.rollouts.stalled()) {
            censuses.entry(workload).and_modify(|census| census.failing += 1);
        }
        censuses
    }

    /// A Job's outcome and whether it still exists, if it is known.
    pub fn job_outcome(&self, uid: &str) -> Option<(Outcome, bool)> {
        self.jobs.get(&Key::of(uid)).map(|job| (job.outcome, job.deleted_at.is_none()))
    }

    /// Whether a crashed Pod is Ready again, though not yet for long enough to count as recovered.
    pub fn is_on_probation(&self, failure: &Failure) -> bool {
        let pod = failure.pod.as_ref().and_then(|pod| self.pods.get(&Key::of(&pod.uid)));
        matches!(failure.symptom, Symptom::Exited | Symptom::HookFailed) && pod.is_some_and(|pod| pod.is_ready())
    }

    /// Whether a failure that was emitted earlier still holds.
    pub fn goes_on(&self, failure: &Failure, now: Timestamp) -> bool {
        let job = || self.jobs.get(&Key::of(failure.workload.uid()));
        match (failure.symptom, failure.pod.as_ref().map(|pod| Key::of(&pod.uid))) {
            (Symptom::Stalled, _) => job().is_some_and(|job| job.should_be_running()),
            (Symptom::ScheduleMissed, _) => self.cron_jobs.is_missing_runs(&failure.workload),
            (Symptom::Misconfigured, _) => {
                self.services.is_misconfigured(&failure.workload.namespace, &failure.workload.subject.name)
            }
            (Symptom::CannotCreatePods, _) => self.failed_creates.holds_for(&failure.workload),
            (Symptom::RolloutStalled, _) => self.rollouts.holds_for(&failure.workload),
            (Symptom::Exited | Symptom::HookFailed, Some(pod)) => {
                self.pods.get(&pod).is_some_and(|pod| pod.life == Life::Live && !pod.is_steady(now))
            }
            (symptom, Some(pod)) => self.waits.get(&pod).is_some_and(|wait| wait.has_shown(symptom)),
            (_, None) => false,
        }
    }
}
