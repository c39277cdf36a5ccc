//! A report without its evidence.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{
    assessment::{Assessment, repeats},
    links::{Lead, Link},
};
use crate::engine::detect::Failure;
use crate::{
    api::{
        Cause, Class, FailureReport, FailureReportStatus, Mode, Occurrence, Outcome, Owner, Phase, RemediationState,
        ReportId, Resolution, Step, Subject, Symptom,
    },
    engine::{
        owners::Series,
        services::{earlier_selector, may_be_meant},
        state::key::Key,
    },
    model::Labels,
};

/// What the operator keeps in memory of each stored report: enough for caps, resolution and metrics.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReportSummary {
    pub namespace: String,
    pub name: String,
    pub subject: Subject,
    pub owner: Option<Owner>,
    pub step: Option<Box<Step>>,
    /// When that step last failed. `last_seen` moves on to its engine's verdict.
    pub step_failed_at: Option<Timestamp>,
    /// The run's other steps that have failed, and when each last did.
    pub other_steps: Vec<(Step, Timestamp)>,
    /// Absent from a report that a person asked for.
    pub class: Option<Class>,
    /// The latest occurrence's symptom, unless the run has stalled, which is dated from its start.
    pub symptom: Option<Symptom>,
    /// In the current episode, as is `first_seen`.
    pub count: u32,
    pub first_seen: Option<Timestamp>,
    pub last_seen: Option<Timestamp>,
    pub outcome: Option<Outcome>,
    /// Absent until the report has been diagnosed.
    pub cause: Option<Cause>,
    pub runbook: Option<Box<str>>,
    /// The causes of other findings and of earlier episodes, each with the failures that went under it and the last.
    pub former_causes: Vec<(Cause, u32, Option<Timestamp>)>,
    /// Whether it holds a log, or what one showed.
    pub has_log: bool,
    pub phase: Option<Phase>,
    /// Absent once a new episode has begun, even while the phase still describes the last.
    pub resolution: Option<Resolution>,
    pub superseded: bool,
    pub never_alerts: bool,
    /// From its own annotation.
    pub muted_until: Option<Timestamp>,
    /// Whether it has happened so often that it is no accident.
    pub repeats: bool,
    pub assessment: Assessment,
    /// Absent where the remediation is only suggested.
    pub remediation: Option<RemediationState>,
    /// Whether Coroner has changed the subject.
    pub has_acted: bool,
    pub team_labels: BTreeMap<String, String>,
    /// Whether its main finding names an address that could not be reached, and whether that has been resolved.
    pub has_address: bool,
    pub has_dependency: bool,
    /// For a Service: whether it may be as it is meant to be.
    pub may_be_meant: bool,
    /// For a Service: its selector before the edit that left it with no Pod.
    pub earlier_selector: Option<Box<Labels>>,
    pub lead: Option<Box<Lead>>,
    pub link: Option<Box<Link>>,
}

impl ReportSummary {
    /// What a report on this failure alone would be, before any diagnosis.
    pub fn of_failure(failure: &Failure) -> Self {
        Self {
            namespace: failure.report.namespace.clone(),
            name: failure.report.name.clone(),
            subject: failure.workload.subject.clone(),
            owner: failure.workload.owner.clone(),
            step: failure.workload.step.clone(),
            class: Some(failure.class),
            symptom: Some(failure.symptom),
            outcome: failure.outcome,
            ..Self::default()
        }
    }

    pub fn id(&self) -> ReportId {
        ReportId { namespace: self.namespace.clone(), name: self.name.clone() }
    }

    /// Whether a person asked for the report, and it has not been filled in yet.
    pub fn is_unanswered(&self) -> bool {
        self.class.is_none() && self.last_seen.is_none()
    }

    pub fn series_key(&self) -> Key {
        Key::of((&self.namespace, self.series()))
    }

    pub fn series(&self) -> Series<'_> {
        Series::of(&self.subject, self.owner.as_ref(), self.class == Some(Class::Run))
    }
}

/// When `latest` last failed, and the same for each other step that has an attempt that ended.
pub(super) fn steps(latest: Option<&Step>, occurrences: &[Occurrence]) -> (Option<Timestamp>, Vec<(Step, Timestamp)>) {
    let (mut failed_at, mut others) = (None, Vec::<(Step, Timestamp)>::new());
    for occurrence in occurrences.iter().rev().filter(|occurrence| occurrence.termination.is_some()) {
        let Some(step) = &occurrence.step else { continue };
        if latest.is_some_and(|latest| latest.is_same_work(step)) {
            failed_at = failed_at.max(Some(occurrence.at));
        } else if !others.iter().any(|(other, _)| other.is_same_work(step)) {
            others.push((step.clone(), occurrence.at));
        }
    }
    (failed_at, others)
}

impl From<&FailureReport> for ReportSummary {
    fn from(report: &FailureReport) -> Self {
        let (spec, status) = (&report.spec, report.status.as_ref());
        let remediation = status.and_then(|status| status.remediation.as_ref());
        let (step_failed_at, other_steps) = steps(spec.step.as_ref(), &spec.occurrences);
        let symptoms = || spec.occurrences.iter().map(|occurrence| occurrence.symptom);
        let is_of_this_episode = |status: &&FailureReportStatus| {
            status.resolved_at.is_none() || status.resolved_at != spec.previously_resolved_at()
        };
        let others = status.iter().flat_map(|status| &status.findings).map(|other| (other.cause.clone(), 0, None));
        let earlier = spec.earlier_episodes.iter().map(|past| (past.cause.clone(), past.count, Some(past.last_seen)));
        Self {
            namespace: report.metadata.namespace.clone().unwrap_or_default(),
            name: report.metadata.name.clone().unwrap_or_default(),
            subject: spec.subject.clone(),
            owner: spec.owner.clone(),
            step: spec.step.clone().map(Box::new),
            step_failed_at,
            other_steps,
            class: spec.class,
            symptom: symptoms().find(|symptom| *symptom == Symptom::Stalled).or(symptoms().next_back()),
            count: spec.episode_count(),
            first_seen: spec.episode_start(),
            last_seen: spec.last_seen,
            outcome: spec.outcome,
            cause: report.diagnosis().map(|finding| finding.cause.clone()),
            runbook: report.diagnosis().and_then(|finding| finding.runbook_link()).map(Into::into),
            phase: status.and_then(|status| status.phase),
            resolution: status.filter(is_of_this_episode).and_then(|status| status.reason),
            former_causes: others.chain(earlier).collect(),
            has_log: spec
                .occurrences
                .iter()
                .filter_map(|it| it.log.as_ref())
                .any(|log| !log.text.is_empty() || log.finding.is_some()),
            remediation: remediation.filter(|step| step.mode != Mode::Suggest).map(|step| step.state),
            has_acted: remediation.is_some_and(|step| step.attempts > 0),
            superseded: spec.superseded,
            never_alerts: spec.never_alerts,
            muted_until: report.muted_until(),
            repeats: repeats(spec),
            assessment: status.map(Assessment::of).unwrap_or_default(),
            team_labels: spec.team_labels.clone(),
            has_address: report.diagnosis().is_some_and(|main| !main.address.is_empty()),
            has_dependency: spec.dependency.is_some(),
            may_be_meant: spec.occurrences.last().and_then(|it| it.mismatch.as_deref()).is_some_and(may_be_meant),
            earlier_selector: spec
                .occurrences
                .last()
                .and_then(|it| earlier_selector(it.mismatch.as_deref()?))
                .map(Box::new),
            lead: Lead::of(report).map(Box::new),
            link: status.and_then(Link::of).map(Box::new),
        }
    }
}
