//! What is still failing, so that it can be said again when its report has been deleted.

use std::collections::HashMap;

use jiff::Timestamp;

use super::Pipeline;
use crate::{
    api::{Dropped, Symptom},
    engine::{
        detect::{Failure, RestartRange, Signal},
        report::summary::ReportSummary,
        state::key::Key,
    },
};

const MAX_ONGOING: usize = 5000;
/// A report is brought back by any one of its Pods, and holds only a few Pods' evidence.
const PODS_PER_REPORT: usize = 4;

/// For each report, the latest failure of a few of its Pods, or of its controller.
#[derive(Default)]
pub(super) struct Ongoing(HashMap<Key, Vec<Failure>>);

impl Ongoing {
    /// Takes note of the failures among these signals that may go on, and adds a signal if there was no room.
    pub fn note(&mut self, signals: &mut Vec<Signal>) {
        let mut is_full = false;
        for signal in signals.iter() {
            if let Signal::Failure(failure) = signal
                && may_go_on(failure)
            {
                is_full |= !self.remember(failure);
            }
        }
        signals.extend(is_full.then_some(Signal::Dropped(Dropped::OngoingFailures)));
    }

    pub fn of(&self, report: &ReportSummary) -> &[Failure] {
        self.0.get(&Key::of((&report.namespace, &report.name))).map_or(&[], Vec::as_slice)
    }

    fn remember(&mut self, failure: &Failure) -> bool {
        let report = Key::of((&failure.report.namespace, &failure.report.name));
        if self.0.len() >= MAX_ONGOING && !self.0.contains_key(&report) {
            return false;
        }
        let known = self.0.entry(report).or_default();
        known.retain(|other| pod_key(other) != pod_key(failure));
        known.drain(..known.len().saturating_sub(PODS_PER_REPORT - 1));
        let mut failure = Failure { job: None, is_repeat: false, ..failure.clone() };
        failure.restarts = RestartRange { seen_live: false, ..failure.restarts };
        failure.pod.iter_mut().for_each(|pod| pod.object = None);
        known.reserve_exact(1);
        known.push(failure);
        true
    }
}

fn may_go_on(failure: &Failure) -> bool {
    ReportSummary::of_failure(failure).is_down()
        && !matches!(failure.symptom, Symptom::Evicted | Symptom::Preempted | Symptom::Rejected)
}

fn pod_key(failure: &Failure) -> Option<Key> {
    failure.pod.as_ref().map(|pod| Key::of(&pod.uid))
}

impl Pipeline {
    /// Says again each failure that goes on and whose report `is_missing`, or that has stopped being ignored. Call it
    /// every few seconds.
    pub fn restate(
        &mut self,
        operator_namespace: &str,
        is_missing: impl Fn(&ReportSummary) -> bool,
        now: Timestamp,
    ) -> Vec<Signal> {
        self.ongoing.0.retain(|_, failures| {
            failures.retain(|failure| self.detector.goes_on(failure, now));
            !failures.is_empty()
        });
        self.nodes.restate(operator_namespace, &is_missing);
        let has_no_report =
            |failures: &&Vec<Failure>| failures.last().is_some_and(|it| is_missing(&ReportSummary::of_failure(it)));
        let mut signals = self.detector.restate(self.ongoing.0.values().filter(has_no_report).flatten(), now);
        signals.extend(self.release_withheld(now));
        self.correlate(signals, now)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::engine::testing::*;

    fn restated(scene: &mut Scene, second: i64, is_missing: bool) -> Vec<Symptom> {
        scene.signals = scene.detector.restate("coroner", |_| is_missing, at(second));
        let failures = scene.failures();
        assert!(failures.iter().all(|failure| !failure.is_repeat && !failure.restarts.seen_live));
        failures.iter().map(|failure| failure.symptom).collect()
    }

    fn crashing() -> Value {
        replica("web-1", status(3, waiting("CrashLoopBackOff"), ended(1, 0, 1)))
    }

    #[test]
    fn what_still_fails_is_said_again_only_while_its_report_is_missing() {
        let no_secret = replica("web-1", status(0, waiting("CreateContainerConfigError"), json!({})));
        let refused = event("StatefulSet", "db", "FailedCreate", "exceeded quota", 1);
        for (object, symptom) in
            [(crashing(), Symptom::Exited), (no_secret, Symptom::CannotStart), (refused, Symptom::CannotCreatePods)]
        {
            let mut scene = Scene::new();
            assert_eq!(scene.apply(1, object).tick(30).symptoms(), [symptom]);
            assert_eq!(restated(&mut scene, 40, false), []);
            assert_eq!(restated(&mut scene, 50, true), [symptom]);
            assert_eq!(restated(&mut scene, 60, true), [symptom]);
        }
    }

    #[test]
    fn what_is_over_is_not() {
        let mut scene = Scene::new();
        scene.apply(1, crashing()).apply(10, replica("web-1", status(4, running(10), ended(1, 0, 1))));
        scene.apply(1, attempt("train-1", "Failed", ended(1, 0, 1)));
        assert_eq!(restated(&mut scene, 100, true), []);
        assert_eq!(restated(scene.apply(101, crashing()).delete(102, crashing()), 103, true), []);
    }
}
