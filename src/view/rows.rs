//! The rows of the tables: reports, their totals, and one report's attempts.

use jiff::Timestamp;
use serde::Serialize;

use super::{plain::Inline, silence::silence, words};
use crate::api::{FailureReport, Root};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReportRow {
    /// The report's own name.
    pub name: Inline,
    /// Where the report is stored.
    pub namespace: Inline,
    pub subject: Inline,
    /// Absent for a Node.
    pub subject_namespace: Option<Inline>,
    pub node: Option<Inline>,
    pub cause: Inline,
    pub summary: Inline,
    pub count: Inline,
    pub is_repeated: bool,
    pub age: Inline,
    pub state: Inline,
    pub impact: Option<Inline>,
    /// How many replicas or runs are affected.
    pub extent: Option<Inline>,
    /// That it is ignored, or until when it is muted.
    pub silence: Option<Inline>,
    pub is_over: bool,
}

impl ReportRow {
    pub fn new(report: &FailureReport, now: Timestamp) -> Self {
        Self {
            name: Inline::new(report.metadata.name.as_deref().unwrap_or_default()),
            namespace: Inline::new(words::namespace(report)),
            subject: Inline::new(words::subject(report)),
            subject_namespace: words::subject_namespace(report).map(Inline::new),
            node: words::nodes(report).next().map(Inline::new),
            cause: Inline::new(words::cause(report)),
            summary: report.diagnosis().map(|main| Inline::new(&main.summary)).unwrap_or_default(),
            count: Inline::new(words::count(report)),
            is_repeated: report.spec.episode_count() > 1,
            age: Inline::new(words::age(words::last_seen(report), now)),
            state: Inline::new(words::state(report)),
            impact: words::impact(report).map(Inline::new),
            silence: silence(report, now).map(Inline::new),
            extent: words::extent(report).map(Inline::new),
            is_over: words::is_over(report),
        }
    }

    /// Each root, and then its victims. A root that has no report among these gets a row all the same.
    pub fn nested(reports: &[FailureReport], now: Timestamp) -> Vec<Self> {
        let mut rows = Vec::new();
        for incident in super::incidents(reports) {
            let unreported = incident.root.filter(|_| !incident.victims.iter().all(|victim| words::is_over(victim)));
            let head = incident.report.map(|report| Self::new(report, now)).or(unreported.map(Self::of_root));
            let branch = if head.is_some() { "└─" } else { "" };
            let victims = incident.victims.iter().map(|victim| Self::new(victim, now));
            rows.extend(head);
            rows.extend(victims.map(|row| Self { subject: Inline::new(format!("{branch}{}", row.subject)), ..row }));
        }
        rows
    }

    fn of_root(root: &Root) -> Self {
        let dash = || Inline::new("-");
        let why = if root.report.is_empty() { "It has no report" } else { "Its report is not in this list" };
        Self {
            name: if root.report.is_empty() { dash() } else { Inline::new(&root.report) },
            namespace: Inline::new(&root.namespace),
            subject: Inline::new(format!("{}/{}", root.kind.to_lowercase(), root.name)),
            subject_namespace: (root.kind != "Node").then(|| Inline::new(&root.namespace)),
            summary: Inline::new(format!("{why}: {} is the root of what follows.", super::root_in_words(root))),
            cause: dash(),
            count: dash(),
            age: dash(),
            state: Inline::new("Root"),
            ..Self::default()
        }
    }

    pub fn all(reports: &[FailureReport], now: Timestamp) -> Vec<Self> {
        reports.iter().map(|report| Self::new(report, now)).collect()
    }
}

/// The failures of one cause in one workload.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SummaryRow {
    pub cause: Inline,
    /// Absent for a Node.
    pub namespace: Option<Inline>,
    pub workload: Inline,
    pub count: Inline,
    pub age: Inline,
    pub state: Inline,
    pub is_over: bool,
}

/// A kept occurrence in which a container ran.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AttemptRow {
    pub number: usize,
    pub age: Inline,
    pub pod: Inline,
    pub container: Inline,
    pub exit_code: Option<i32>,
    /// How much of its log is kept.
    pub log: Inline,
}

impl AttemptRow {
    pub fn all(report: &FailureReport, now: Timestamp) -> Vec<Self> {
        words::attempts(report).map(|attempt| Self::new(attempt, now)).collect()
    }

    fn new((number, occurrence, log): words::Attempt, now: Timestamp) -> Self {
        let kept = match log.missing {
            Some(why) if log.text.is_empty() => format!("none ({})", why.as_str()),
            _ => words::counted(log.text.lines().count(), "line"),
        };
        let archived = if log.archive.is_some() { ", archived" } else { "" };
        Self {
            number,
            age: Inline::new(words::age(Some(occurrence.at), now)),
            pod: occurrence.pod.as_ref().map(|pod| Inline::new(&pod.name)).unwrap_or_default(),
            container: occurrence.container.as_ref().map(|container| Inline::new(&container.name)).unwrap_or_default(),
            exit_code: occurrence.termination.as_ref().map(|ended| ended.exit_code),
            log: Inline::new(kept + archived),
        }
    }
}
