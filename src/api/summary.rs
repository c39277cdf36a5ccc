//! A report without its evidence.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{
    Cause, Class, FailureReport, Mode, Outcome, Owner, Phase, RemediationState, ReportId, Resolution, Subject, Symptom,
};

/// What the operator keeps in memory of each stored report: enough for caps, resolution and metrics.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReportSummary {
    pub namespace: String,
    pub name: String,
    pub subject: Subject,
    pub owner: Option<Owner>,
    /// Absent from a report that a person asked for.
    pub class: Option<Class>,
    /// The latest occurrence's symptom, unless the run has stalled, which is dated from its start.
    pub symptom: Option<Symptom>,
    pub count: u32,
    pub first_seen: Option<Timestamp>,
    pub last_seen: Option<Timestamp>,
    pub outcome: Option<Outcome>,
    /// Absent until the report has been diagnosed.
    pub cause: Option<Cause>,
    pub phase: Option<Phase>,
    pub resolution: Option<Resolution>,
    pub superseded: bool,
    /// Absent where the remediation is only suggested.
    pub remediation: Option<RemediationState>,
    /// Whether Coroner has changed the subject.
    pub has_acted: bool,
    pub team_labels: BTreeMap<String, String>,
}

impl ReportSummary {
    pub fn id(&self) -> ReportId {
        ReportId { namespace: self.namespace.clone(), name: self.name.clone() }
    }

    /// Whether a person asked for the report, and it has not been filled in yet.
    pub fn is_unanswered(&self) -> bool {
        self.class.is_none() && self.last_seen.is_none()
    }

    /// The kind and name that the subject's runs share: the owner's, or else its own.
    pub fn series(&self) -> (&str, &str) {
        self.owner.as_ref().map_or((&self.subject.kind, &self.subject.name), |owner| (&owner.kind, &owner.name))
    }
}

impl From<&FailureReport> for ReportSummary {
    fn from(report: &FailureReport) -> Self {
        let (spec, status) = (&report.spec, report.status.as_ref());
        let remediation = status.and_then(|status| status.remediation.as_ref());
        let symptoms = || spec.occurrences.iter().map(|occurrence| occurrence.symptom);
        Self {
            namespace: report.metadata.namespace.clone().unwrap_or_default(),
            name: report.metadata.name.clone().unwrap_or_default(),
            subject: spec.subject.clone(),
            owner: spec.owner.clone(),
            class: spec.class,
            symptom: symptoms().find(|symptom| *symptom == Symptom::Stalled).or(symptoms().next_back()),
            count: spec.count,
            first_seen: spec.first_seen,
            last_seen: spec.last_seen,
            outcome: spec.outcome,
            cause: report.diagnosis().map(|finding| finding.cause.clone()),
            phase: status.and_then(|status| status.phase),
            resolution: status.and_then(|status| status.reason),
            remediation: remediation.filter(|step| step.mode != Mode::Suggest).map(|step| step.state),
            has_acted: remediation.is_some_and(|step| step.attempts > 0),
            superseded: spec.superseded,
            team_labels: spec.team_labels.clone(),
        }
    }
}
