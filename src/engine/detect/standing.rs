//! Whether what a report is about still fails.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::{Detector, Signal, Workload, key::Key, pods::Life, workload::workload_key};
use crate::api::{Class, Dropped, Outcome, ReportSummary};

/// A workload has no Pods for a moment while one is replaced.
const ABSENCE: SignedDuration = SignedDuration::from_secs(10);
/// After this long without the failure, Pods that are merely starting no longer put off recovery.
const QUIET: SignedDuration = SignedDuration::from_mins(10);
const MAX_SUCCESSES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Failing,
    Recovered,
    Removed,
}

/// What must be remembered of things that are gone.
#[derive(Default)]
pub(super) struct History {
    /// For each series of runs, when the latest run to succeed was created.
    successes: HashMap<Key, Timestamp>,
    /// For workloads that have reports and no Pods: since when, and when that was last asked.
    absences: HashMap<Key, (Timestamp, Timestamp)>,
}

impl History {
    pub fn record_success(&mut self, run: &Workload, created: Timestamp, signals: &mut Vec<Signal>) {
        if self.successes.len() >= MAX_SUCCESSES {
            let mut times: Vec<Timestamp> = self.successes.values().copied().collect();
            let median = *times.select_nth_unstable(MAX_SUCCESSES / 2).1;
            self.successes.retain(|_, created| *created > median);
            signals.push(Signal::Dropped(Dropped::OldSuccesses));
        }
        let latest = self.successes.entry(run.series_key()).or_insert(created);
        *latest = created.max(*latest);
    }

    fn has_been_absent(&mut self, workload: Key, now: Timestamp) -> bool {
        let (since, asked) = self.absences.entry(workload).or_insert((now, now));
        *asked = now;
        now.duration_since(*since) >= ABSENCE
    }
}

#[derive(Default)]
struct Census {
    failing: u32,
    steady: u32,
    /// Neither failing nor steady yet.
    starting: u32,
    deleting: u32,
    succeeded: u32,
    failed: u32,
}

impl Census {
    fn live(&self) -> u32 {
        self.failing + self.steady + self.starting
    }
}

impl Detector {
    /// Each report's standing. This looks at every Pod once, so ask about many reports together.
    pub fn standings(&mut self, reports: &[&ReportSummary], now: Timestamp) -> Vec<Standing> {
        let key =
            |report: &ReportSummary| workload_key(&report.namespace, &report.subject, report.class == Some(Class::Run));
        let mut censuses: HashMap<Key, Census> =
            reports.iter().map(|report| (key(report), Census::default())).collect();
        for (pod, record) in &self.pods {
            let Some(census) = censuses.get_mut(&record.workload) else { continue };
            *match record.life {
                _ if self.is_stuck(pod) => &mut census.failing,
                Life::Succeeded => &mut census.succeeded,
                Life::Failed => &mut census.failed,
                Life::Deleting => &mut census.deleting,
                Life::Live if record.is_failing => &mut census.failing,
                Life::Live if record.steady_at <= now.as_second() => &mut census.steady,
                Life::Live => &mut census.starting,
            } += 1;
        }
        for workload in self.refusals.workloads() {
            censuses.entry(workload).and_modify(|census| census.failing += 1);
        }
        self.history.absences.retain(|workload, (_, asked)| {
            now.duration_since(*asked) < QUIET && censuses.get(workload).is_none_or(|census| census.live() == 0)
        });
        let none = Census::default();
        let standing = |report: &&ReportSummary| match censuses.get(&key(report)).unwrap_or(&none) {
            _ if report.subject.kind == "Node" => self.nodes.standing(report, now),
            census if report.outcome.is_some() => self.run_standing(report, census),
            census => self.workload_standing(report, key(report), census, now),
        };
        reports.iter().map(standing).collect()
    }

    /// For each report, whether a Pod of its subject has failed and is still there.
    pub fn have_failed_pods(&self, reports: &[&ReportSummary]) -> Vec<bool> {
        let failed =
            self.pods.values().filter(|pod| pod.life == Life::Failed || (pod.life == Life::Live && pod.is_failing));
        let workloads: std::collections::HashSet<Key> = failed.map(|pod| pod.workload).collect();
        let key = |report: &&ReportSummary| {
            workload_key(&report.namespace, &report.subject, report.class == Some(Class::Run))
        };
        reports.iter().map(|report| workloads.contains(&key(report))).collect()
    }

    fn run_standing(&self, report: &ReportSummary, census: &Census) -> Standing {
        let job = self.jobs.get(&Key::of(report.subject.uid.as_deref().unwrap_or_default()));
        let (exists, is_over, succeeded) = match job {
            Some(job) => {
                (job.deleted_at.is_none(), job.outcome != Outcome::Retrying, job.outcome == Outcome::Succeeded)
            }
            None => {
                let is_over = census.live() == 0;
                (
                    census.live() + census.failed + census.succeeded > 0,
                    is_over,
                    is_over && census.failed == 0 && census.succeeded > 0,
                )
            }
        };
        let last_success = self.history.successes.get(&Key::of((&report.namespace, report.series())));
        let later_run_succeeded = last_success.is_some_and(|created| Some(*created) >= report.first_seen);
        if succeeded || report.outcome == Some(Outcome::Succeeded) || (later_run_succeeded && (is_over || !exists)) {
            Standing::Recovered
        } else if exists {
            Standing::Failing
        } else {
            Standing::Removed
        }
    }

    fn workload_standing(&mut self, report: &ReportSummary, key: Key, census: &Census, now: Timestamp) -> Standing {
        let quiet_for = now.duration_since(report.last_seen.unwrap_or_default());
        let has_settled = quiet_for >= self.config.thresholds.recovered_after.signed()
            && (census.starting == 0 || quiet_for >= QUIET);
        // A bare Pod that was evicted is still there to be looked at, and nothing will replace it.
        let lingers = report.class == Some(Class::Run) && census.failed > 0;
        if census.live() + census.deleting == 0 && !lingers && self.history.has_been_absent(key, now) {
            Standing::Removed
        } else if census.failing == 0 && census.steady > 0 && has_settled {
            Standing::Recovered
        } else {
            Standing::Failing
        }
    }
}
