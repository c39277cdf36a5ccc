//! Decides whether an engine's failed attempt was its last. It works from reports, so a restart loses no wait.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use super::Pipeline;
use crate::{
    api::{Outcome, Step, Subject},
    engine::{
        detect::{Amendment, Ending, Signal},
        owners::Judge,
        report::summary::ReportSummary,
        state::{attempts::work_key, key::Key},
    },
    model::{Run, Verdict},
};

const READ_EVERY: SignedDuration = SignedDuration::from_secs(10);
/// For a run that could not be read.
const RETRY_EVERY: SignedDuration = SignedDuration::from_secs(30);

/// An engine's run whose status is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WantedRun {
    pub namespace: String,
    pub run: Subject,
}

#[derive(Clone, Copy)]
struct Reading {
    at: Timestamp,
    /// Absent if the run is gone, or may not be read.
    verdict: Option<Verdict>,
    ended_at: Option<Timestamp>,
}

/// What was last read of each run that a report waits for, by namespace and UID.
#[derive(Default)]
pub(super) struct Verdicts(HashMap<Key, Reading>);

fn run_key(namespace: &str, run: &Subject) -> Key {
    Key::of((namespace, run.uid.as_deref().unwrap_or_default()))
}

/// The step of a report that has no verdict yet.
fn open_step(report: &ReportSummary) -> Option<&Step> {
    report.step.as_deref().filter(|_| report.class.is_some() && report.outcome == Some(Outcome::Retrying))
}

/// The latest failure of each of the report's steps.
fn failed_steps(report: &ReportSummary) -> impl Iterator<Item = (&Step, Option<Timestamp>)> {
    let latest = report.step.iter().map(|step| (&**step, report.last_seen));
    latest.chain(report.other_steps.iter().map(|(step, at)| (step, Some(*at))))
}

/// What all reports share in one round.
struct Round {
    under_way: HashSet<Key>,
    /// When each piece of work last failed, in any report.
    last_failures: HashMap<Key, Option<Timestamp>>,
    now: Timestamp,
}

impl Pipeline {
    /// The runs to read now, the longest unread first. Readings that none of these reports waits for are forgotten.
    pub fn wanted_runs(&mut self, reports: &[&ReportSummary], now: Timestamp) -> Vec<WantedRun> {
        let awaited: HashMap<Key, (&String, &Step)> = (reports.iter())
            .filter_map(|report| Some((&report.namespace, open_step(report)?)))
            .filter(|(_, step)| Judge::of(step) == Judge::Run)
            .map(|(namespace, step)| (run_key(namespace, &step.run), (namespace, step)))
            .collect();
        self.verdicts.0.retain(|key, _| awaited.contains_key(key));
        let is_stale = |reading: &Reading| {
            now.duration_since(reading.at) >= if reading.verdict.is_some() { READ_EVERY } else { RETRY_EVERY }
        };
        let mut due: Vec<_> = awaited.iter().filter(|(key, _)| self.verdicts.0.get(key).is_none_or(is_stale)).collect();
        due.sort_by_key(|(key, _)| self.verdicts.0.get(key).map(|reading| reading.at));
        let wanted =
            |(namespace, step): (&String, &Step)| WantedRun { namespace: namespace.clone(), run: step.run.clone() };
        due.into_iter().map(|(_, awaited)| wanted(*awaited)).collect()
    }

    /// Takes the answer to a read that began at `at`, which may be that there is no such run, or another of its name.
    /// With no answer at all, a run that was going on is taken to go on.
    pub fn take_run(&mut self, wanted: &WantedRun, answer: Option<Option<&Run>>, at: Timestamp) {
        let key = run_key(&wanted.namespace, &wanted.run);
        let found = answer.flatten().filter(|run| Some(&run.metadata.uid) == wanted.run.uid.as_ref());
        let last = self.verdicts.0.get(&key).and_then(|reading| reading.verdict);
        let presumed = last.filter(|last| answer.is_none() && *last == Verdict::Running);
        let verdict = found.map(|run| run.verdict).or(presumed);
        self.verdicts.0.insert(key, Reading { at, verdict, ended_at: found.and_then(|run| run.ended_at) });
    }

    /// Takes a run from a saved file.
    pub(super) fn observe_run(&mut self, run: &Run, at: Timestamp) {
        let reading = Reading { at, verdict: Some(run.verdict), ended_at: run.ended_at };
        self.verdicts.0.insert(Key::of((run.metadata.namespace.as_str(), run.metadata.uid.as_str())), reading);
    }

    /// Whether the run has not been read yet, or has been found to exist.
    pub(super) fn awaits_verdict(&self, report: &ReportSummary, step: &Step) -> bool {
        let reading = self.verdicts.0.get(&run_key(&report.namespace, &step.run));
        Judge::of(step) == Judge::Run && reading.is_none_or(|reading| reading.verdict.is_some())
    }

    /// Gives an outcome to each of these reports whose engine has decided, or whose wait is over.
    pub fn settle(&self, reports: &[&ReportSummary], now: Timestamp) -> Vec<Signal> {
        let of_steps: Vec<_> =
            reports.iter().filter(|report| report.step.is_some() && report.class.is_some()).collect();
        if of_steps.is_empty() {
            return Vec::new();
        }
        let mut round = Round { under_way: self.detector.attempts.under_way(), last_failures: HashMap::new(), now };
        for report in &of_steps {
            for (step, at) in failed_steps(report) {
                let last = round.last_failures.entry(work_key(&report.namespace, step)).or_default();
                *last = at.max(*last);
            }
        }
        let settle = |report: &&ReportSummary| {
            let (amendment, why) = self.decide(report, &round)?;
            tracing::debug!(namespace = report.namespace, report = report.name, "{why}");
            Some(Signal::Amend(report.id(), amendment))
        };
        of_steps.into_iter().filter_map(settle).collect()
    }

    fn decide(&self, report: &ReportSummary, round: &Round) -> Option<(Amendment, &'static str)> {
        let Some(step) = open_step(report) else { return self.correct_blame(report) };
        let failed = |at: Option<Timestamp>, is_excused| {
            let ending = Ending { at: at.map(|at| at.min(round.now)), is_excused, made_good: self.made_good(report) };
            Amendment::Failed(Box::new(ending))
        };
        match Judge::of(step) {
            Judge::Nobody => None,
            Judge::Driver => (self.detector.pod_has_succeeded(step.run.uid.as_deref()?))
                .then_some((Amendment::Succeeded(None), "succeeded: the driver did")),
            Judge::Successor => self.decide_by_successors(report, round),
            Judge::Run => {
                let reading = self.verdicts.0.get(&run_key(&report.namespace, &step.run))?;
                match reading.verdict {
                    None => self.decide_by_successors(report, round),
                    // The same object can be run again, so an end that was read before this failure is another's.
                    Some(_) if Some(reading.at) < report.last_seen => None,
                    Some(Verdict::Running) => None,
                    Some(Verdict::Succeeded) => Some((Amendment::Succeeded(None), "succeeded: its engine says so")),
                    Some(Verdict::Failed) => Some((failed(reading.ended_at, false), "failed: its engine says so")),
                    Some(Verdict::Excused) => Some((failed(reading.ended_at, true), "failed: stopped, or allowed to")),
                }
            }
        }
    }

    fn decide_by_successors(&self, report: &ReportSummary, round: &Round) -> Option<(Amendment, &'static str)> {
        let job = self.detector.job_outcome(report.subject.uid.as_deref().unwrap_or_default());
        // What is stuck alerts as it is, and a Job that still runs has not failed.
        if report.is_down() || job == Some((Outcome::Retrying, true)) {
            return None;
        }
        let work = |step| work_key(&report.namespace, step);
        let is_under_way = |step| round.under_way.contains(&work(step));
        if failed_steps(report).all(|(step, at)| self.is_made_good(report, step, at) && !is_under_way(step)) {
            return Some((Amendment::Succeeded(None), "succeeded: a retry did"));
        }
        let is_given_up = |(step, at): (_, Option<Timestamp>)| {
            // Where each attempt has a report, only the last one's says that the step failed.
            let is_last = round.last_failures.get(&work(step)).is_none_or(|last| *last <= at);
            let quiet_since = at.max(self.detector.attempts.last_failure(work(step))).unwrap_or_default();
            let has_waited = round.now.duration_since(quiet_since) >= self.config.thresholds.retry_within.signed();
            is_last && has_waited && !is_under_way(step) && !self.is_made_good(report, step, at)
        };
        failed_steps(report).any(is_given_up).then(|| {
            let ending = Ending { made_good: self.made_good(report), ..Ending::default() };
            (Amendment::Failed(Box::new(ending)), "failed: no retry began within thresholds.retryWithin")
        })
    }

    /// A step that stumbles after another has failed the run must not take its place.
    fn correct_blame(&self, report: &ReportSummary) -> Option<(Amendment, &'static str)> {
        let is_misplaced = report.outcome == Some(Outcome::Failed)
            && self.is_made_good(report, report.step.as_deref()?, report.step_failed_at)
            && report.other_steps.iter().any(|(step, at)| !self.is_made_good(report, step, Some(*at)));
        let ending = || Box::new(Ending { made_good: self.made_good(report), ..Ending::default() });
        is_misplaced.then(|| (Amendment::Failed(ending()), "failed: because of an earlier step"))
    }

    fn is_made_good(&self, report: &ReportSummary, step: &Step, failed_at: Option<Timestamp>) -> bool {
        let success = self.detector.attempts.last_success(work_key(&report.namespace, step));
        success.is_some() && success >= failed_at
    }

    fn made_good(&self, report: &ReportSummary) -> Vec<Step> {
        let latest = report.step.iter().map(|step| (&**step, report.step_failed_at));
        let steps = latest.chain(report.other_steps.iter().map(|(step, at)| (step, Some(*at))));
        steps.filter(|(step, at)| self.is_made_good(report, step, *at)).map(|(step, _)| step.clone()).collect()
    }
}
