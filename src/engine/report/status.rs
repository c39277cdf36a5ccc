//! Works out a report's status and labels.

use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};

use super::summary::ReportSummary;
use crate::{
    api::{
        Cause, FailureReport, FailureReportSpec, FailureReportStatus, Phase, Related, Relation, Remediation,
        Resolution, keys, naming::label_value,
    },
    engine::diagnose::Catalogue,
};

const MAX_REMEDIATION_STEPS: usize = 10;

/// Whether what a report is about still fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkloadHealth {
    Failing,
    Recovered,
    Removed,
}

/// Diagnoses the report from its evidence, and labels it to match.
pub fn set_diagnosis(report: &mut FailureReport, catalogue: &Catalogue) {
    let diagnosis = catalogue.diagnose(report.metadata.namespace.as_deref().unwrap_or_default(), &report.spec);
    report.metadata.labels.get_or_insert_default().extend(labels(&report.spec, &diagnosis.main.cause));
    let status = report.status.get_or_insert_default();
    status.diagnosis = Some(diagnosis.main);
    status.findings = diagnosis.others;
    status.rules_version = catalogue.version().to_owned();
}

/// Coroner's own. Those of the subject come with the draft.
fn labels(spec: &FailureReportSpec, cause: &Cause) -> BTreeMap<String, String> {
    let latest_node = spec.occurrences.iter().rev().find_map(|occurrence| occurrence.node.as_ref());
    let node = if spec.subject.kind == "Node" { Some(&spec.subject.name) } else { latest_node.map(|node| &node.name) };
    // One selector finds a CronJob's own report with those of its runs.
    let cron_job = (spec.subject.kind == "CronJob").then_some(spec.subject.name.as_str());
    let values = [
        (keys::CAUSE_LABEL, Some(cause.as_str())),
        (keys::SUBJECT_KIND_LABEL, Some(&spec.subject.kind)),
        (keys::SUBJECT_LABEL, Some(&spec.subject.name)),
        (keys::OWNER_LABEL, spec.owner.as_ref().map(|owner| owner.name.as_str()).or(cron_job)),
        (keys::NODE_LABEL, node.map(String::as_str)),
    ];
    values.into_iter().filter_map(|(key, value)| Some((key.to_owned(), label_value(value?)))).collect()
}

/// Why the report should be resolved, if it should. Once resolved it stays so until a new episode begins or, for a
/// run, its facts change, so that a workload's later troubles do not reopen its earlier ones.
pub fn resolution(report: &ReportSummary, facts_changed: bool, health: WorkloadHealth) -> Option<Resolution> {
    let may_reopen = facts_changed && (report.outcome.is_some() || report.resolution == Some(Resolution::Superseded));
    match (report.resolution.filter(|_| !may_reopen), health) {
        _ if report.superseded => Some(Resolution::Superseded),
        (Some(Resolution::Removed), WorkloadHealth::Recovered) if report.outcome.is_some() => {
            Some(Resolution::Recovered)
        }
        (Some(settled), _) => Some(settled),
        (None, WorkloadHealth::Failing) => None,
        (None, WorkloadHealth::Recovered) => Some(Resolution::Recovered),
        (None, WorkloadHealth::Removed) => Some(Resolution::Removed),
    }
}

/// Sets the phase, the link to a Node's report, and the conditions.
pub fn set_conditions(report: &mut FailureReport, resolution: Option<Resolution>, now: Timestamp) {
    let now = Timestamp::from_second(now.as_second()).unwrap_or(now);
    let generation = report.metadata.generation;
    let previously_resolved_at = report.spec.previously_resolved_at();
    let status = report.status.get_or_insert_default();
    let still_holds = |at: &Timestamp| status.reason == resolution && Some(*at) != previously_resolved_at;
    status.resolved_at = resolution.map(|_| status.resolved_at.filter(still_holds).unwrap_or(now));
    status.phase = Some(if resolution.is_some() { Phase::Resolved } else { Phase::Active });
    status.reason = resolution;
    status.observed_generation = generation;
    status.related.retain(|related| related.relation != Relation::Node);
    status.related.extend(report.spec.explained_by.clone());

    let cause = status.diagnosis.as_ref().map(|finding| finding.cause.clone()).unwrap_or_default();
    let is_known = cause != Cause::Unknown;
    let (reason, message) = match resolution {
        None => ("Active", "The failure still stands."),
        Some(Resolution::Recovered) => ("Recovered", "The workload is healthy again, or a later run succeeded."),
        Some(Resolution::Removed) => ("Removed", "The subject is gone."),
        Some(Resolution::Superseded) => ("Superseded", "A Node's report explains this one."),
        Some(Resolution::Other(ref name)) => (name.as_str(), "A newer release of Coroner resolved it."),
    };
    let diagnosed = if is_known {
        ("CauseFound", "The evidence shows a cause.")
    } else {
        ("CauseUnknown", "The evidence does not tell.")
    };
    let condition = |kind: &str, holds: bool, (reason, message): (&str, &str)| {
        let value = if holds { "True" } else { "False" };
        let unchanged = status.conditions.iter().find(|old| old.type_ == kind && old.status == value);
        Condition {
            type_: kind.into(),
            status: value.into(),
            reason: reason.into(),
            message: message.into(),
            observed_generation: generation,
            last_transition_time: unchanged.map_or(Time(now), |old| old.last_transition_time.clone()),
        }
    };
    status.conditions = vec![
        condition("Diagnosed", is_known, diagnosed),
        condition("Resolved", resolution.is_some(), (reason, message)),
    ];
}

/// What remediation wants a report's status to say.
#[derive(Clone, PartialEq)]
pub struct RemediationStatus {
    pub remediation: Remediation,
    pub related: Vec<Related>,
}

/// The steps from before a restart are only in the report, so new ones are added to them.
pub fn set_remediation(status: &mut FailureReportStatus, new: &RemediationStatus) {
    let mut remediation = new.remediation.clone();
    let mut history = status.remediation.take().map(|old| old.history).unwrap_or_default();
    for step in remediation.history {
        let repeats_last =
            history.last().is_some_and(|last| (last.state, &last.message) == (step.state, &step.message));
        if !repeats_last && !history.contains(&step) && history.first().is_none_or(|first| first.at <= step.at) {
            history.push(step);
        }
    }
    history.drain(..history.len().saturating_sub(MAX_REMEDIATION_STEPS));
    remediation.history = history;
    status.remediation = Some(remediation);
    status.related.retain(|related| !new.related.contains(related));
    status.related.splice(..0, new.related.iter().cloned());
}

/// Whether a change of status is worth an Event: a cause is first named, changes, or returns.
pub fn is_news(before: &FailureReportStatus, after: &FailureReportStatus) -> bool {
    let cause = |status: &FailureReportStatus| status.diagnosis.as_ref().map(|finding| finding.cause.clone());
    let has_reopened = before.phase == Some(Phase::Resolved) && after.phase == Some(Phase::Active);
    has_reopened || cause(before) != cause(after)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::Outcome;

    fn resolved(resolution: Resolution, outcome: Option<Outcome>) -> ReportSummary {
        ReportSummary { resolution: Some(resolution), outcome, ..ReportSummary::default() }
    }

    #[test]
    fn new_facts_reopen_a_run_and_only_a_new_episode_reopens_a_workload() {
        let report = resolved(Resolution::Recovered, None);
        assert_eq!(resolution(&report, false, WorkloadHealth::Failing), Some(Resolution::Recovered));
        assert_eq!(resolution(&report, false, WorkloadHealth::Removed), Some(Resolution::Recovered));
        assert_eq!(resolution(&report, true, WorkloadHealth::Failing), Some(Resolution::Recovered));
        let run = resolved(Resolution::Removed, Some(Outcome::Retrying));
        assert_eq!(resolution(&run, true, WorkloadHealth::Failing), None);
    }

    #[test]
    fn a_removed_run_recovers_when_a_later_one_succeeds() {
        let run = resolved(Resolution::Removed, Some(Outcome::Failed));
        assert_eq!(resolution(&run, false, WorkloadHealth::Recovered), Some(Resolution::Recovered));
        let workload = resolved(Resolution::Removed, None);
        assert_eq!(resolution(&workload, false, WorkloadHealth::Recovered), Some(Resolution::Removed));
    }

    #[test]
    fn settling_again_changes_nothing() {
        let mut report = FailureReport::default();
        set_conditions(&mut report, Some(Resolution::Removed), Timestamp::from_second(10).unwrap());
        let first = report.clone();
        set_conditions(&mut report, Some(Resolution::Removed), Timestamp::from_second(99).unwrap());
        assert_eq!(report, first);
    }
}
