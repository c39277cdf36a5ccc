//! How bad each report's failure is, and whether it has earned an alert.
//!
//! A long-running workload alerts once its failure has gone on for `alertAfter` or has repeated, and only while it has
//! an impact. Impact is a label of the alert, so under an alert it changes only when the change has lasted.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use super::{Pipeline, silence::ReportsMutes};
use crate::{
    api::{Class, Impact, NotAlerting, Outcome, Phase, Replicas, Runs, Silence, Symptom},
    engine::{
        detect::Census,
        owners::Series,
        report::{assessment::Assessment, roots::harmless_services, summary::ReportSummary},
        state::{key::Key, successes::RECENT_RUNS},
    },
};

/// Each change is a write, so a reading that raises or ends no alert must hold this long first.
const SETTLE: SignedDuration = SignedDuration::from_secs(15);

/// Whether the Pods that failed into a report are still failing.
#[derive(Clone, Copy, PartialEq)]
enum Course {
    GoesOn {
        since: Timestamp,
    },
    /// They are Ready again, and may yet crash again.
    OnProbation,
    Over,
}

#[derive(Clone, Copy)]
struct Reading {
    impact: Impact,
    replicas: Option<Replicas>,
    impact_since: Timestamp,
    since: Timestamp,
}

/// The last sweep's reading of each long-running workload's open report.
#[derive(Default)]
pub(super) struct Readings(HashMap<Key, Reading>);

impl Pipeline {
    /// `censuses` are those of the reports' subjects, in the same order.
    pub(super) fn assess(
        &mut self,
        reports: &[&ReportSummary],
        censuses: &[&Census],
        now: Timestamp,
    ) -> Vec<Assessment> {
        let courses: Vec<Course> = reports.iter().map(|report| self.course(report, now)).collect();
        let going_on = reports.iter().zip(&courses).filter(|(_, course)| matches!(course, Course::GoesOn { .. }));
        let still_failing: HashSet<_> = going_on.map(|(report, _)| (&report.namespace, report.series())).collect();
        let failed_runs = failed_runs(reports);
        let harmless = harmless_services(reports);
        let mutes = ReportsMutes::of(reports);
        let earlier = std::mem::take(&mut self.readings.0);

        let mut assessments = Vec::with_capacity(reports.len());
        for ((report, census), course) in reports.iter().zip(censuses).zip(courses) {
            let assessment = if report.class.is_none() || report.subject.kind == "Node" {
                Assessment::default()
            } else if report.outcome.is_some() {
                self.assess_run(report, &failed_runs, now)
            } else if report.resolution.is_some() {
                Assessment { impact: Some(Impact::None), ..Assessment::default() }
            } else if report.may_be_meant
                && harmless.contains(&(report.namespace.as_str(), report.subject.name.as_str()))
            {
                Assessment {
                    impact: Some(Impact::None),
                    not_alerting: Some(NotAlerting::Brief),
                    ..Assessment::default()
                }
            } else if report.class == Some(Class::Service) {
                let is_brief = report.first_seen.is_some_and(|since| !self.has_lasted(since, now));
                let is_alerting = report.phase == Some(Phase::Active) && report.assessment.not_alerting.is_none();
                let not_alerting = (is_brief && !is_alerting).then_some(NotAlerting::Brief);
                Assessment { impact: Some(Impact::Down), not_alerting, ..Assessment::default() }
            } else {
                let reading = self.read(report, census, course, &earlier, now);
                let has_given_way =
                    course == Course::Over && still_failing.contains(&(&report.namespace, report.series()));
                let is_due = !has_given_way && self.is_due(report, census, course, reading.impact, now);
                self.assess_workload(report, reading, is_due, has_given_way, now)
            };
            let silence = report.class.and_then(|_| self.silence(report, census, &mutes, now));
            let by_design = (report.class.is_some() && report.never_alerts).then_some(NotAlerting::ByDesign);
            let not_alerting = silence.map(Silence::reason).or(by_design).or(assessment.not_alerting);
            assessments.push(Assessment { not_alerting, silence, ..assessment });
        }
        assessments
    }

    fn course(&self, report: &ReportSummary, now: Timestamp) -> Course {
        let mut course = Course::Over;
        for failure in self.ongoing.of(report).iter().filter(|failure| self.detector.goes_on(failure, now)) {
            // A crash is dated by its latest instance, and a state that lasts by its start.
            let is_crash = matches!(failure.symptom, Symptom::Exited | Symptom::HookFailed);
            let since = report.first_seen.filter(|_| is_crash).unwrap_or(failure.at);
            course = match course {
                Course::Over | Course::OnProbation if self.detector.is_on_probation(failure) => Course::OnProbation,
                Course::GoesOn { since: earlier } => Course::GoesOn { since: since.min(earlier) },
                _ => Course::GoesOn { since },
            };
        }
        course
    }

    fn read(
        &mut self,
        report: &ReportSummary,
        census: &Census,
        course: Course,
        earlier: &HashMap<Key, Reading>,
        now: Timestamp,
    ) -> Reading {
        let subject = &report.subject;
        let controller = self.detector.controllers.get(&report.namespace, &subject.kind, &subject.name);
        let wanted = controller.map(|it| it.wanted).or((census.live() > 0).then(|| census.live()));
        let replicas =
            wanted.filter(|_| subject.kind != "CronJob").map(|wanted| Replicas { ready: census.ready, wanted });
        let is_failing = matches!(course, Course::GoesOn { .. }) || census.failing > 0 || report.repeats;
        let impact = match wanted {
            Some(0) => Impact::None,
            _ if census.ready == 0 => Impact::Down,
            Some(wanted) if census.ready < wanted || is_failing => Impact::Degraded,
            _ => Impact::None,
        };
        let key = Key::of((&report.namespace, &report.name));
        let same_impact = earlier.get(&key).filter(|last| last.impact == impact);
        let reading = Reading {
            impact,
            replicas,
            impact_since: same_impact.map_or(now, |last| last.impact_since),
            since: same_impact.filter(|last| last.replicas == replicas).map_or(now, |last| last.since),
        };
        self.readings.0.insert(key, reading);
        reading
    }

    /// Whether an alert that is not firing yet should.
    fn is_due(&self, report: &ReportSummary, census: &Census, course: Course, impact: Impact, now: Timestamp) -> bool {
        let since = match course {
            Course::GoesOn { since } => Some(since),
            Course::OnProbation => None,
            // Only a few Pods are remembered for each report, and one that was evicted may never be replaced.
            Course::Over => {
                let leaves_no_pod = matches!(report.class, Some(Class::Disruption | Class::Run));
                let may_be_this = census.failing > 0 && report.symptom != Some(Symptom::HookFailed);
                report.first_seen.filter(|_| may_be_this || (leaves_no_pod && impact == Impact::Down))
            }
        };
        impact != Impact::None && (report.repeats || since.is_some_and(|since| self.has_lasted(since, now)))
    }

    fn has_lasted(&self, since: Timestamp, now: Timestamp) -> bool {
        now.duration_since(since) >= self.config.thresholds.alert_after.signed()
    }

    fn assess_workload(
        &self,
        report: &ReportSummary,
        reading: Reading,
        is_due: bool,
        has_given_way: bool,
        now: Timestamp,
    ) -> Assessment {
        let stored = report.assessment;
        let is_open = report.phase == Some(Phase::Active);
        let was_alerting = is_open && stored.not_alerting.is_none();
        let has_settled = now.duration_since(reading.since) >= SETTLE;
        let takes_reading = match stored.impact.filter(|_| is_open) {
            None => true,
            Some(impact) if was_alerting && impact != reading.impact => self.has_lasted(reading.impact_since, now),
            Some(_) => has_settled || (is_due && stored.not_alerting == Some(NotAlerting::Brief)),
        };
        let (impact, replicas) =
            if takes_reading { (Some(reading.impact), reading.replicas) } else { (stored.impact, stored.replicas) };
        let alerts = (is_due || was_alerting) && !has_given_way && impact != Some(Impact::None);
        Assessment {
            impact,
            replicas,
            runs: None,
            silence: None,
            not_alerting: (!alerts).then_some(NotAlerting::Brief),
        }
    }

    fn assess_run(&self, report: &ReportSummary, failed_runs: &FailedRuns, now: Timestamp) -> Assessment {
        if report.outcome == Some(Outcome::Failed) {
            let runs = report.assessment.runs.or_else(|| Some(self.recent_runs(report, failed_runs)));
            return Assessment { impact: Some(Impact::Down), runs, ..Assessment::default() };
        }
        if !report.is_down() {
            return Assessment { impact: Some(Impact::None), ..Assessment::default() };
        }
        let is_brief = report.first_seen.is_some_and(|since| !self.has_lasted(since, now));
        let not_alerting = is_brief.then_some(NotAlerting::Brief);
        Assessment { impact: Some(Impact::Degraded), not_alerting, ..Assessment::default() }
    }

    /// The runs up to and including this one.
    fn recent_runs(&self, report: &ReportSummary, failed_runs: &FailedRuns) -> Runs {
        let failures = failed_runs.get(&(&report.namespace, report.series())).into_iter().flatten();
        let successes = self.detector.successes.recent(report.series_key());
        let mut runs: Vec<_> = failures.map(|at| (*at, true)).chain(successes.map(|at| (Some(at), false))).collect();
        runs.retain(|(at, _)| *at <= report.first_seen);
        runs.sort_unstable();
        let recent = || runs.iter().rev().take(RECENT_RUNS);
        Runs { failed: recent().filter(|(_, failed)| *failed).count() as u32, total: recent().count() as u32 }
    }
}

/// When each failed run of a workload first failed.
type FailedRuns<'a> = HashMap<(&'a String, Series<'a>), Vec<Option<Timestamp>>>;

fn failed_runs<'a>(reports: &[&'a ReportSummary]) -> FailedRuns<'a> {
    let failed = || reports.iter().filter(|report| report.outcome == Some(Outcome::Failed) && report.class.is_some());
    let mut runs = FailedRuns::new();
    // Each report is summed up once, so most sweeps need none of this.
    if failed().any(|report| report.assessment.runs.is_none()) {
        failed()
            .for_each(|report| runs.entry((&report.namespace, report.series())).or_default().push(report.first_seen));
    }
    runs
}
