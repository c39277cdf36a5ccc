//! Keeps the failures of what is ignored out of reports, and lets through those that still stand once it is not.

use std::collections::HashMap;

use jiff::Timestamp;

use super::Pipeline;
use crate::{
    api::{Dropped, Outcome, ReportId},
    engine::{
        detect::{Detector, Failure, JobFailure, RestartRange, Signal},
        state::{key::Key, pods::Life},
    },
};

const MAX_REPORTS: usize = 5000;
/// A report is made by any one of its Pods.
const PODS_PER_REPORT: usize = 4;

#[derive(Default)]
pub(super) struct Withheld(HashMap<Key, Unreported>);

/// What would have gone into one report.
#[derive(Default)]
struct Unreported {
    failures: Vec<Failure>,
    verdict: Option<Box<JobFailure>>,
}

impl Withheld {
    fn place(&mut self, report: &ReportId) -> Option<&mut Unreported> {
        let key = Key::of(report);
        (self.0.len() < MAX_REPORTS || self.0.contains_key(&key)).then(|| self.0.entry(key).or_default())
    }
}

impl Unreported {
    fn add(&mut self, mut failure: Failure) {
        (failure.job, failure.is_repeat) = (None, false);
        failure.restarts = RestartRange { seen_live: false, ..failure.restarts };
        failure.pod.iter_mut().for_each(|pod| pod.object = None);
        self.failures.retain(|other| pod_key(other) != pod_key(&failure));
        self.failures.drain(..self.failures.len().saturating_sub(PODS_PER_REPORT - 1));
        self.failures.reserve_exact(1);
        self.failures.push(failure);
    }
}

fn pod_key(failure: &Failure) -> Option<Key> {
    failure.pod.as_ref().map(|pod| Key::of(&pod.uid))
}

/// Whether it goes on, or ended a run's Pod that is still there to be read.
fn stands(failure: &Failure, detector: &Detector, now: Timestamp) -> bool {
    let pod = pod_key(failure).and_then(|key| detector.pods.get(&key));
    (failure.workload.is_run && pod.is_some_and(|pod| pod.life == Life::Failed)) || detector.goes_on(failure, now)
}

impl Pipeline {
    /// The signals without those about what is ignored.
    pub(super) fn withhold_ignored(&mut self, signals: Vec<Signal>) -> Vec<Signal> {
        let Self { detector, withheld, .. } = self;
        let pass = |signal| {
            let had_room = match signal {
                Signal::Failure(failure) if detector.ignores_failure(&failure) => {
                    failure.trace("passed over: it, an owner or its namespace has the annotation coroner.dev/ignore");
                    withheld.place(&failure.report).map(|place| place.add(*failure)).is_some()
                }
                Signal::JobFailed(verdict) if detector.ignores_workload(&verdict.workload) => {
                    tracing::debug!(report = %verdict.report, "passed over: its Job is covered by coroner.dev/ignore");
                    withheld.place(&verdict.report).map(|place| place.verdict = Some(verdict)).is_some()
                }
                Signal::Follow(instance, _)
                    if detector.marks.ignores_namespace(&instance.namespace)
                        || detector.ignores_pod_with_uid(&instance.pod_uid) =>
                {
                    true
                }
                other => return Some(other),
            };
            (!had_room).then_some(Signal::Dropped(Dropped::OngoingFailures))
        };
        signals.into_iter().filter_map(pass).collect()
    }

    /// Says what was withheld, still stands and is no longer ignored.
    pub(super) fn release_withheld(&mut self, now: Timestamp) -> Vec<Signal> {
        let Self { detector, withheld, .. } = self;
        let (mut failures, mut verdicts) = (Vec::new(), Vec::new());
        withheld.0.retain(|_, unreported| {
            unreported.failures.retain(|failure| stands(failure, detector, now));
            failures.extend(unreported.failures.extract_if(.., |failure| !detector.ignores_failure(failure)));
            unreported.verdict.take_if(|it| detector.job_outcome(it.workload.uid()) != Some((Outcome::Failed, true)));
            verdicts.extend(unreported.verdict.take_if(|verdict| !detector.ignores_workload(&verdict.workload)));
            !unreported.failures.is_empty() || unreported.verdict.is_some()
        });
        let mut signals = detector.restate(failures.iter(), now);
        signals.extend(verdicts.into_iter().map(Signal::JobFailed));
        signals
    }
}
