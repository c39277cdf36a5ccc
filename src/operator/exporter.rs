//! The series that describe stored reports, and that the alerts read.
//!
//! They are worked out at each scrape from the reports' summaries, so they are the same on every replica and after a
//! restart, and they go when their reports do. A series that has stopped alerting reads zero rather than vanishing,
//! which lets the rules tell a recovery from a gap in scraping.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use jiff::Timestamp;
use parking_lot::Mutex;
use prometheus::{
    IntGaugeVec,
    core::{Collector, Desc},
    proto::MetricFamily,
};

use crate::{
    api::{Action, Cause, Impact, RemediationState},
    config,
    engine::{
        owners::Series,
        report::{alerting::ALERTING_STATES, summary::ReportSummary},
    },
    metrics::Registry,
    text::{label_name, label_value},
};

/// A gauge takes more memory than its sample, so only this many workloads have gauges at a time.
const WORKLOADS_AT_ONCE: usize = 64;

/// `source` gives the stored reports' summaries.
pub struct Exporter<F> {
    source: F,
    /// The workload label that each exported team label is copied from.
    team_labels: BTreeMap<String, String>,
    max_series: usize,
    families: Families,
    /// Two scrapes at once would share the families.
    scraping: Mutex<()>,
}

struct Families {
    failures: IntGaugeVec,
    active: IntGaugeVec,
    last_failure: IntGaugeVec,
    last_failed_run: IntGaugeVec,
    workload_failing: IntGaugeVec,
    impact: IntGaugeVec,
    node_failing: IntGaugeVec,
    remediations: IntGaugeVec,
    omitted: IntGaugeVec,
}

/// One set of label values.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Labels {
    namespace: String,
    kind: String,
    name: String,
    cause: String,
    teams: Vec<String>,
    is_node: bool,
}

/// Whether it alerts, and then when it began: the earliest of what goes on, so that the label holds, or the latest run.
type RootRank = (bool, i64);

/// What the reports on one [`Labels`] add up to.
#[derive(Default)]
struct Totals {
    failures: i64,
    active: i64,
    last_failure: i64,
    /// Absent unless it is run to completion.
    last_failed_run: Option<i64>,
    /// 2 for an alert on what is down, 1 for one on what is degraded, and 0 for none.
    impact: i64,
    /// The root of what alerts, or else of what failed last, and its rank for that.
    root: Option<(RootRank, String)>,
    /// Whether it is the root of other workloads' failures.
    has_victims: bool,
    /// Empty unless a remediation was ever considered.
    remediations: BTreeMap<RemediationState, i64>,
}

impl<F> Exporter<F> {
    pub fn new(config: &config::Metrics, source: F) -> Self {
        let team_labels: BTreeMap<_, _> = config.team_labels.iter().map(|key| (label_name(key), key.clone())).collect();
        let families = Families::new(team_labels.keys().map(String::as_str));
        Self { source, team_labels, max_series: config.max_series, families, scraping: Mutex::default() }
    }
}

impl<T: AsRef<ReportSummary>, F: Fn() -> Vec<Arc<T>> + Send + Sync> Collector for Exporter<F> {
    fn desc(&self) -> Vec<&Desc> {
        self.families.all().into_iter().flat_map(Collector::desc).collect()
    }

    fn collect(&self) -> Vec<MetricFamily> {
        let Self { source, team_labels, max_series, families, scraping } = self;
        let _scraping = scraping.lock();
        let mut workloads = BTreeMap::<Labels, Totals>::new();
        let entries = source();
        let blamed = blamed(entries.iter().map(|entry| T::as_ref(entry)));
        for entry in &entries {
            let report = T::as_ref(entry);
            // A report that a person asked for has no class.
            let Some(cause) = report.class.and(report.cause.as_ref()) else { continue };
            let totals = workloads.entry(Labels::of(report, cause, team_labels)).or_default();
            totals.add(report, root_label(report, &blamed));
            totals.has_victims |= has_victims(report, &blamed);
            // A cause that has given way reads zero, so that its alert clears at once.
            for (cause, count, last_seen) in &report.former_causes {
                workloads.entry(Labels::of(report, cause, team_labels)).or_default().add_failures(*count, *last_seen);
            }
        }
        let mut ranked: Vec<_> = workloads.into_iter().collect();
        ranked.sort_by_key(|(_, totals)| Reverse((totals.may_alert(), totals.last_failure)));
        families.export(&ranked, *max_series)
    }
}

impl Families {
    fn new<'a>(team_labels: impl Iterator<Item = &'a str>) -> Self {
        let labels: Vec<_> = ["namespace", "kind", "workload", "cause"].into_iter().chain(team_labels).collect();
        // Only a maker here: the series are exported through the exporter.
        let unexported = Registry::default();
        let by_workload = |name, help| unexported.gauges(name, help, &labels);
        let with_root =
            |name, help| unexported.gauges(name, help, &[labels.as_slice(), &["root", "has_victims"]].concat());
        Self {
            failures: by_workload("failures", "Occurrences in the stored reports."),
            active: by_workload("active_reports", "Reports that are not resolved."),
            last_failure: by_workload("last_failure_timestamp_seconds", "When a failure was last seen."),
            last_failed_run: with_root(
                "last_failed_run_timestamp_seconds",
                "When a run last failed for good, or 0 if a later run has succeeded.",
            ),
            workload_failing: by_workload("workload_failing", "1 while a failing workload or a stuck run alerts."),
            impact: with_root("workload_impact", "While a workload alerts: 2 if it is down, and 1 if it is degraded."),
            node_failing: unexported.gauges(
                "node_failing",
                "1 while a Node's report is active.",
                &["node", "cause", "root"],
            ),
            remediations: unexported.gauges(
                "remediations",
                "Reports by the state of their remediation, while it matters.",
                &[labels.as_slice(), &["action", "state"]].concat(),
            ),
            omitted: unexported.gauges(
                "omitted_series",
                "Sets of labels left out by metrics.maxSeries. Those that alert are kept first.",
                &[],
            ),
        }
    }

    fn all(&self) -> [&IntGaugeVec; 9] {
        [
            &self.failures,
            &self.active,
            &self.last_failure,
            &self.last_failed_run,
            &self.workload_failing,
            &self.impact,
            &self.node_failing,
            &self.remediations,
            &self.omitted,
        ]
    }

    fn drain(&self) -> Vec<MetricFamily> {
        let collected = self.all().into_iter().flat_map(Collector::collect).collect();
        self.all().into_iter().for_each(IntGaugeVec::reset);
        collected
    }

    /// `ranked` has first what matters most. A family may come in several parts, which the registry joins.
    fn export(&self, ranked: &[(Labels, Totals)], max_series: usize) -> Vec<MetricFamily> {
        let mut collected = Vec::new();
        let mut omitted = ranked.len().saturating_sub(max_series);
        let mut remediation_room = max_series;
        for (index, (workload, totals)) in ranked.iter().take(max_series).enumerate() {
            if index % WORKLOADS_AT_ONCE == 0 {
                collected.append(&mut self.drain());
            }
            let labels = workload.values();
            self.failures.with_label_values(&labels).add(totals.failures);
            self.active.with_label_values(&labels).add(totals.active);
            self.last_failure.with_label_values(&labels).set(totals.last_failure);
            let root = totals.root.as_ref().map_or("", |(_, root)| root);
            let with_root = [labels.as_slice(), &[root, if totals.has_victims { "true" } else { "" }]].concat();
            if let Some(time) = totals.last_failed_run {
                self.last_failed_run.with_label_values(&with_root).set(time);
            }
            if !workload.is_node {
                self.impact.with_label_values(&with_root).set(totals.impact);
            }
            let failing = if workload.is_node {
                let root = format!("{}/{}", workload.namespace, workload.name);
                self.node_failing.with_label_values(&[&workload.name, &workload.cause, &root])
            } else {
                self.workload_failing.with_label_values(&labels)
            };
            failing.set(failing.get().max(totals.impact.min(1)));

            let Some(room) = remediation_room.checked_sub(totals.remediations.len()) else {
                omitted += 1;
                continue;
            };
            remediation_room = room;
            let action = if workload.is_node { Action::Cordon } else { Action::JobReset };
            for (state, count) in &totals.remediations {
                self.remediations
                    .with_label_values(&[labels.as_slice(), &[action.as_str(), state.as_str()]].concat())
                    .add(*count);
            }
        }
        self.omitted.with_label_values::<&str>(&[]).set(omitted.try_into().unwrap_or(i64::MAX));
        collected.append(&mut self.drain());
        collected
    }
}

impl Labels {
    fn of(report: &ReportSummary, cause: &Cause, team_labels: &BTreeMap<String, String>) -> Self {
        let Series { kind, name, .. } = report.series();
        let name = if kind == "Pod" { "" } else { name };
        let team = |key| report.team_labels.get(key).map(|value| label_value(value)).unwrap_or_default();
        Self {
            namespace: report.namespace.clone(),
            kind: label_value(kind),
            name: label_value(name),
            cause: label_value(cause.as_str()),
            teams: team_labels.values().map(team).collect(),
            is_node: report.subject.kind == "Node",
        }
    }

    fn values(&self) -> Vec<&str> {
        let fixed = [&self.namespace, &self.kind, &self.name, &self.cause];
        fixed.into_iter().chain(&self.teams).map(String::as_str).collect()
    }
}

impl Totals {
    fn add(&mut self, report: &ReportSummary, root: String) {
        self.add_failures(report.count, report.last_seen);
        let began = report.first_seen.map_or(0, |time| time.as_second());
        let rank = if report.alerts() { (true, -began) } else { (report.is_failed_run(), began) };
        self.root = self.root.take().max(Some((rank, root)));
        self.active += i64::from(report.is_active());
        if report.alerts() {
            self.impact = self.impact.max(if report.assessment.impact == Some(Impact::Down) { 2 } else { 1 });
        }
        if report.outcome.is_some() {
            let failed_at = report
                .last_seen
                .filter(|_| report.is_failed_run() && report.assessment.not_alerting.is_none())
                .map_or(0, |time| time.as_second());
            self.last_failed_run = self.last_failed_run.max(Some(failed_at));
        }
        for state in ALERTING_STATES.into_iter().filter(|_| report.remediation.is_some()) {
            self.remediations.entry(state).or_default();
        }
        if let Some(state) = report.open_remediation().filter(|_| report.assessment.silence.is_none()) {
            *self.remediations.entry(state).or_default() += 1;
        }
    }

    fn add_failures(&mut self, count: u32, last_seen: Option<Timestamp>) {
        self.failures += i64::from(count);
        self.last_failure = self.last_failure.max(last_seen.map_or(0, |time| time.as_second()));
    }

    fn may_alert(&self) -> bool {
        self.impact > 0 || self.last_failed_run > Some(0)
    }
}

/// Each root, and until when it had a victim.
type Blamed<'a> = HashMap<[&'a str; 3], Option<Timestamp>>;

fn blamed<'a>(reports: impl Iterator<Item = &'a ReportSummary>) -> Blamed<'a> {
    let mut blamed = Blamed::new();
    for report in reports {
        let Some(link) = &report.link else { continue };
        let until = blamed.entry(link.root.identity()).or_default();
        *until = (*until).max(if report.is_active() { Some(Timestamp::MAX) } else { report.last_seen });
    }
    blamed
}

/// A victim that recovers first still counts, so that the root's alert keeps its labels. One of an earlier outage does not.
fn has_victims(report: &ReportSummary, blamed: &Blamed) -> bool {
    let Series { kind, name, .. } = report.series();
    let until = blamed.get(&[report.namespace.as_str(), kind, name]);
    (report.is_active() || report.is_failed_run()) && until.is_some_and(|until| *until >= report.first_seen)
}

/// Bare Pods' names are endless, so one is given only where it is the root of others.
fn root_label(report: &ReportSummary, blamed: &Blamed) -> String {
    let root = report.root();
    let name = if root.kind == "Pod" && !blamed.contains_key(&root.identity()) { "" } else { &root.name };
    format!("{}/{}", label_value(&root.namespace), label_value(name))
}

#[cfg(test)]
mod tests;
