//! Whether what each report is about still fails.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::Pipeline;
use crate::{
    api::{Class, Outcome, Step},
    engine::{
        detect::Census,
        owners::{step_key, workload_key},
        report::{assessment::Assessment, status::WorkloadHealth, summary::ReportSummary},
        state::key::Key,
    },
};

/// A workload has no Pods for a moment while one is replaced.
const ABSENCE: SignedDuration = SignedDuration::from_secs(10);
/// After this long without the failure, Pods that are merely starting no longer put off recovery.
const QUIET: SignedDuration = SignedDuration::from_mins(10);

/// How the subject of one report is doing.
#[derive(Clone, Copy, Debug)]
pub struct SubjectState {
    pub health: WorkloadHealth,
    /// Whether a Pod of it has failed, and is still there to be read.
    pub has_failed_pod: bool,
    /// As if the report stayed open.
    pub assessment: Assessment,
}

/// For workloads that have reports and no Pods: since when, and when that was last asked.
#[derive(Default)]
pub(super) struct Absences(HashMap<Key, (Timestamp, Timestamp)>);

impl Absences {
    fn has_lasted(&mut self, workload: Key, now: Timestamp) -> bool {
        let (since, asked) = self.0.entry(workload).or_insert((now, now));
        *asked = now;
        now.duration_since(*since) >= ABSENCE
    }
}

fn key_of(report: &ReportSummary) -> Key {
    workload_key(&report.namespace, &report.subject, report.class == Some(Class::Run))
}

impl Pipeline {
    /// This looks at every Pod once, so ask about all reports together.
    pub fn sweep(&mut self, reports: &[&ReportSummary], now: Timestamp) -> Vec<SubjectState> {
        let censuses = self.detector.census(reports.iter().map(|report| key_of(report)), now);
        self.absences.0.retain(|workload, (_, asked)| {
            now.duration_since(*asked) < QUIET && censuses.get(workload).is_none_or(|census| census.live() == 0)
        });
        let none = Census::default();
        let censuses: Vec<&Census> =
            reports.iter().map(|report| censuses.get(&key_of(report)).unwrap_or(&none)).collect();
        let assessments = self.assess(reports, &censuses, now);
        let state = |((report, census), assessment): ((&&ReportSummary, &Census), _)| {
            let health = if report.subject.kind == "Node" {
                self.nodes.health(report, now)
            } else if report.class == Some(Class::Service) {
                self.service_health(report)
            } else if report.subject.kind == "CronJob" && report.outcome.is_none() {
                self.cron_job_health(report)
            } else if let Some(step) = report.step.as_deref().filter(|_| report.outcome.is_some()) {
                self.step_health(report, step, census)
            } else if report.outcome.is_some() {
                self.run_health(report, census)
            } else {
                self.workload_health(report, census, now)
            };
            SubjectState { health, has_failed_pod: census.failed + census.failing > 0, assessment }
        };
        reports.iter().zip(censuses).zip(assessments).map(state).collect()
    }

    fn service_health(&self, report: &ReportSummary) -> WorkloadHealth {
        match self.detector.services.has_recovered(&report.namespace, &report.subject.name) {
            Some(true) => WorkloadHealth::Recovered,
            Some(false) => WorkloadHealth::Failing,
            None => WorkloadHealth::Removed,
        }
    }

    fn cron_job_health(&self, report: &ReportSummary) -> WorkloadHealth {
        match self.detector.cron_job_has_recovered(&report.namespace, &report.subject.name, report.first_seen) {
            Some(true) => WorkloadHealth::Recovered,
            Some(false) => WorkloadHealth::Failing,
            None => WorkloadHealth::Removed,
        }
    }

    fn run_health(&self, report: &ReportSummary, census: &Census) -> WorkloadHealth {
        let (exists, is_over, succeeded) =
            match self.detector.job_outcome(report.subject.uid.as_deref().unwrap_or_default()) {
                Some((outcome, exists)) => (exists, outcome != Outcome::Retrying, outcome == Outcome::Succeeded),
                None => {
                    let is_over = census.live() == 0;
                    let exists = census.live() + census.failed + census.succeeded > 0;
                    (exists, is_over, is_over && census.failed == 0 && census.succeeded > 0)
                }
            };
        let last_success = self.detector.successes.latest(report.series_key());
        let later_run_succeeded = last_success.is_some() && last_success >= report.first_seen;
        if succeeded || report.outcome == Some(Outcome::Succeeded) || (later_run_succeeded && (is_over || !exists)) {
            WorkloadHealth::Recovered
        } else if exists {
            WorkloadHealth::Failing
        } else {
            WorkloadHealth::Removed
        }
    }

    /// A run's Pods say little: there are none between two steps, and an engine may delete those that failed.
    fn step_health(&self, report: &ReportSummary, step: &Step, census: &Census) -> WorkloadHealth {
        let job = self.detector.job_outcome(report.subject.uid.as_deref().unwrap_or_default());
        let exists = job.map_or(census.live() + census.failed + census.succeeded > 0, |(_, exists)| exists);
        let last_success = self.detector.successes.latest(step_key(report.series_key(), step));
        let is_repeated_well = last_success.is_some() && last_success >= report.last_seen && census.live() == 0;
        let is_retrying = report.outcome == Some(Outcome::Retrying);
        let has_come_unstuck = report.is_down() && census.live() + census.failed == 0 && census.succeeded > 0;
        if report.outcome == Some(Outcome::Succeeded) || has_come_unstuck {
            WorkloadHealth::Recovered
        } else if is_retrying && !report.is_down() && self.awaits_verdict(report, step) {
            WorkloadHealth::Failing
        } else if is_repeated_well {
            WorkloadHealth::Recovered
        } else if exists {
            WorkloadHealth::Failing
        } else {
            WorkloadHealth::Removed
        }
    }

    fn workload_health(&mut self, report: &ReportSummary, census: &Census, now: Timestamp) -> WorkloadHealth {
        let quiet_for = now.duration_since(report.last_seen.unwrap_or_default());
        let has_settled = quiet_for >= self.config.thresholds.recovered_after.signed()
            && (census.starting == 0 || quiet_for >= QUIET);
        // A bare Pod that was evicted is still there to be looked at, and nothing will replace it.
        let lingers = report.class == Some(Class::Run) && census.failed > 0;
        if census.live() + census.deleting == 0 && !lingers && self.absences.has_lasted(key_of(report), now) {
            WorkloadHealth::Removed
        } else if census.failing == 0 && census.steady > 0 && has_settled {
            WorkloadHealth::Recovered
        } else {
            WorkloadHealth::Failing
        }
    }
}
