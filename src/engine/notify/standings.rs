//! How each workload stands, by the policy of the Prometheus rules.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    api::{Cause, Class, Impact, NotAlerting, Resolution},
    config::Period,
    engine::report::{links::Lead, summary::ReportSummary},
    text::label_value,
};

/// A long-running workload, the runs of one piece of work, or a node, as `NAMESPACE/KIND/NAME`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Workload(String);

impl Workload {
    pub fn new(namespace: &str, kind: &str, name: &str) -> Self {
        Self([namespace, kind, name].map(label_value).join("/"))
    }

    fn of(report: &ReportSummary) -> Self {
        Self::new(&report.namespace, report.series().kind, report.series().name)
    }

    /// The namespace, the kind and the name.
    pub fn parts(&self) -> [&str; 3] {
        let mut parts = self.0.splitn(3, '/');
        std::array::from_fn(|_| parts.next().unwrap_or_default())
    }

    pub fn namespace(&self) -> &str {
        let [namespace, ..] = self.parts();
        namespace
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum AlertName {
    RunFailed,
    WorkloadFailing,
    NodeFailing,
    NodeRestarted,
}

impl AlertName {
    pub fn in_full(self) -> String {
        format!("Coroner{self:?}")
    }
}

/// What one report says of its workload.
#[derive(Clone, Debug, PartialEq)]
pub struct Failing {
    pub name: AlertName,
    pub workload: Workload,
    pub report: String,
    pub cause: String,
    pub runbook: Option<Box<str>>,
    pub impact: Option<Impact>,
    /// What is at the bottom of its chain, which may be itself.
    pub root: Workload,
    pub since: Option<Timestamp>,
    pub team_labels: BTreeMap<String, String>,
    /// Says little more than that Pods are not Ready.
    is_vague: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
pub enum Ending {
    Recovered,
    /// The workload does all that it should, though its report is still open.
    NoImpact,
    Removed,
    /// A Node's report stands in its place.
    Superseded,
    ReportDeleted,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Alerting(Failing),
    Silenced,
    /// It fails, and has not earned an alert yet.
    Brief(Failing),
    /// A run failed too long ago to alert, and none has succeeded since.
    Lapsed,
    Over(Ending),
}

/// A workload with no report has no standing.
#[derive(Debug, Default, PartialEq)]
pub struct Standings {
    pub workloads: BTreeMap<Workload, Standing>,
    /// Every report that alerts. A workload may have several.
    pub alerting: Vec<Failing>,
    /// The roots that alert and have had a victim since they began to fail.
    pub with_victims: BTreeSet<Workload>,
    /// Each workload whose report has given way to a Node's that is still open, and that Node.
    pub superseded_by: BTreeMap<Workload, Workload>,
}

impl Standings {
    /// A failed run alerts for `window`.
    pub fn of<'a>(reports: impl Iterator<Item = &'a ReportSummary>, window: Period, now: Timestamp) -> Self {
        // A report that a person asked for has no class.
        let mut reports: Vec<_> = reports.filter(|report| report.class.is_some() && report.cause.is_some()).collect();
        reports.sort_by_key(|report| (report.first_seen, &report.namespace, &report.name));
        let blamed_until = blamed_until(&reports);
        let mut standings = Self { superseded_by: superseded_by(&reports), ..Self::default() };
        for report in reports {
            let standing = Standing::of(report, window, now);
            if let Standing::Alerting(failing) = &standing {
                standings.alerting.push(failing.clone());
                if blamed_until.get(&failing.workload).is_some_and(|until| *until >= failing.since) {
                    standings.with_victims.insert(failing.workload.clone());
                }
            }
            let workload = Workload::of(report);
            if standings.workloads.get(&workload).is_none_or(|earlier| earlier.weight() <= standing.weight()) {
                standings.workloads.insert(workload, standing);
            }
        }
        standings
    }

    /// The report that speaks for each workload that alerts.
    pub fn foremost(&self) -> impl Iterator<Item = &Failing> {
        self.workloads.values().filter_map(|standing| match standing {
            Standing::Alerting(failing) => Some(failing),
            _ => None,
        })
    }
}

/// Each root, and until when it had a victim. One that recovers first still counts, so that the root keeps its labels.
fn blamed_until(reports: &[&ReportSummary]) -> BTreeMap<Workload, Option<Timestamp>> {
    let mut blamed = BTreeMap::<_, Option<Timestamp>>::new();
    for report in reports {
        let Some(root) = report.link.as_ref().map(|link| &link.root) else { continue };
        let until = blamed.entry(Workload::new(&root.namespace, &root.kind, &root.name)).or_default();
        *until = (*until).max(if report.is_active() { Some(Timestamp::MAX) } else { report.last_seen });
    }
    blamed
}

fn superseded_by(reports: &[&ReportSummary]) -> BTreeMap<Workload, Workload> {
    let nodes = reports.iter().filter(|report| report.subject.kind == "Node" && report.is_active());
    let nodes: BTreeMap<_, _> = nodes.map(|node| ((&node.namespace, &node.name), node)).collect();
    let superseded = reports.iter().filter(|report| report.resolution == Some(Resolution::Superseded));
    let with_node = superseded.filter_map(|report| match report.lead.as_deref()? {
        Lead::Node(id) => Some((Workload::of(report), Workload::of(nodes.get(&(&id.namespace, &id.name))?))),
        _ => None,
    });
    with_node.collect()
}

impl Standing {
    fn of(report: &ReportSummary, window: Period, now: Timestamp) -> Self {
        let is_node = report.subject.kind == "Node";
        let name = match report.cause {
            Some(Cause::NodeRestarted) if is_node => AlertName::NodeRestarted,
            _ if is_node => AlertName::NodeFailing,
            _ if report.is_failed_run() => AlertName::RunFailed,
            _ => AlertName::WorkloadFailing,
        };
        let failing = || Failing::of(report, name);
        match report.assessment.not_alerting {
            _ if report.alerts() => Self::Alerting(failing()),
            Some(reason) if reason != NotAlerting::Brief => Self::Silenced,
            _ if report.is_failed_run() && report.last_seen <= Some(window.before(now)) => Self::Lapsed,
            None if report.is_failed_run() => Self::Alerting(failing()),
            _ => match report.resolution {
                Some(Resolution::Removed) if !report.is_failed_run() => Self::Over(Ending::Removed),
                Some(Resolution::Superseded) => Self::Over(Ending::Superseded),
                _ if report.is_failed_run() => Self::Brief(failing()),
                None if report.is_active() && report.assessment.impact == Some(Impact::None) => {
                    Self::Over(Ending::NoImpact)
                }
                None => Self::Brief(failing()),
                Some(_) => Self::Over(Ending::Recovered),
            },
        }
    }

    /// Of a workload's reports the weightiest speaks for it, and of equals the one that began last.
    fn weight(&self) -> (u8, Option<Impact>, bool) {
        match self {
            Self::Alerting(failing) => (4, failing.impact, !failing.is_vague),
            Self::Silenced => (3, None, false),
            Self::Brief(failing) => (2, failing.impact, !failing.is_vague),
            Self::Lapsed => (1, None, false),
            Self::Over(_) => (0, None, false),
        }
    }
}

impl Failing {
    fn of(report: &ReportSummary, name: AlertName) -> Self {
        let is_down = name == AlertName::RunFailed || report.assessment.impact == Some(Impact::Down);
        let is_node = matches!(name, AlertName::NodeFailing | AlertName::NodeRestarted);
        let root = report.root();
        Self {
            name,
            workload: Workload::of(report),
            report: report.name.clone(),
            cause: label_value(report.cause.as_ref().map_or("", Cause::as_str)),
            runbook: report.runbook.clone(),
            impact: (!is_node).then_some(if is_down { Impact::Down } else { Impact::Degraded }),
            root: Workload::new(&root.namespace, &root.kind, &root.name),
            since: report.first_seen,
            team_labels: report.team_labels.clone(),
            is_vague: report.class == Some(Class::Stuck),
        }
    }
}
