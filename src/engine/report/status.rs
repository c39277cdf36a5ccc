//! Works out a report's status and labels.

use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};

use crate::{
    api::{Cause, FailureReport, FailureReportSpec, Phase, ReportSummary, Resolution, keys, naming::label_value},
    engine::{detect::Standing, diagnose::Catalogue},
};

/// Diagnoses the report from its evidence, and labels it to match.
pub fn conclude(report: &mut FailureReport, catalogue: &Catalogue) {
    let diagnosis = catalogue.diagnose(report.metadata.namespace.as_deref().unwrap_or_default(), &report.spec);
    report.metadata.labels.get_or_insert_default().extend(labels(&report.spec, &diagnosis.main.cause));
    let status = report.status.get_or_insert_default();
    status.diagnosis = Some(diagnosis.main);
    status.findings = diagnosis.others;
    status.rules_version = catalogue.version().to_owned();
}

/// Nothing is copied from the workload, so no deployment tool takes a report for one of its own objects.
fn labels(spec: &FailureReportSpec, cause: &Cause) -> BTreeMap<String, String> {
    let latest_node = spec.occurrences.iter().rev().find_map(|occurrence| occurrence.node.as_ref());
    let node = if spec.subject.kind == "Node" { Some(&spec.subject.name) } else { latest_node.map(|node| &node.name) };
    let values = [
        (keys::CAUSE_LABEL, Some(cause.as_str())),
        (keys::SUBJECT_KIND_LABEL, Some(&spec.subject.kind)),
        (keys::SUBJECT_LABEL, Some(&spec.subject.name)),
        (keys::OWNER_LABEL, spec.owner.as_ref().map(|owner| owner.name.as_str())),
        (keys::NODE_LABEL, node.map(String::as_str)),
    ];
    values.into_iter().filter_map(|(key, value)| Some((key.to_owned(), label_value(value?)))).collect()
}

/// Why the report should be resolved, if it should. Once resolved it stays so until a new episode begins or, for a
/// run, its facts change, so that a workload's later troubles do not reopen its earlier ones.
pub fn resolution(report: &ReportSummary, facts_changed: bool, standing: Standing) -> Option<Resolution> {
    let may_reopen = facts_changed && (report.outcome.is_some() || report.resolution == Some(Resolution::Superseded));
    match (report.resolution.filter(|_| !may_reopen), standing) {
        _ if report.superseded => Some(Resolution::Superseded),
        (Some(Resolution::Removed), Standing::Recovered) if report.outcome.is_some() => Some(Resolution::Recovered),
        (Some(settled), _) => Some(settled),
        (None, Standing::Failing) => None,
        (None, Standing::Recovered) => Some(Resolution::Recovered),
        (None, Standing::Removed) => Some(Resolution::Removed),
    }
}

/// Sets the phase, the link to a Node's report, and the conditions.
pub fn settle(report: &mut FailureReport, resolution: Option<Resolution>, now: Timestamp) {
    let now = Timestamp::from_second(now.as_second()).unwrap_or(now);
    let generation = report.metadata.generation;
    let previously_resolved_at = report.spec.previously_resolved_at();
    let status = report.status.get_or_insert_default();
    let still_holds = |at: &Timestamp| status.reason == resolution && Some(*at) != previously_resolved_at;
    status.resolved_at = resolution.map(|_| status.resolved_at.filter(still_holds).unwrap_or(now));
    status.phase = Some(if resolution.is_some() { Phase::Resolved } else { Phase::Active });
    status.reason = resolution;
    status.observed_generation = generation;
    status.related.retain(|related| related.relation != crate::api::Relation::Node);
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
        assert_eq!(resolution(&report, false, Standing::Failing), Some(Resolution::Recovered));
        assert_eq!(resolution(&report, false, Standing::Removed), Some(Resolution::Recovered));
        assert_eq!(resolution(&report, true, Standing::Failing), Some(Resolution::Recovered));
        let run = resolved(Resolution::Removed, Some(Outcome::Retrying));
        assert_eq!(resolution(&run, true, Standing::Failing), None);
    }

    #[test]
    fn a_removed_run_recovers_when_a_later_one_succeeds() {
        let run = resolved(Resolution::Removed, Some(Outcome::Failed));
        assert_eq!(resolution(&run, false, Standing::Recovered), Some(Resolution::Recovered));
        let workload = resolved(Resolution::Removed, None);
        assert_eq!(resolution(&workload, false, Standing::Recovered), Some(Resolution::Removed));
    }

    #[test]
    fn settling_again_changes_nothing() {
        let mut report = FailureReport::default();
        settle(&mut report, Some(Resolution::Removed), Timestamp::from_second(10).unwrap());
        let first = report.clone();
        settle(&mut report, Some(Resolution::Removed), Timestamp::from_second(99).unwrap());
        assert_eq!(report, first);
    }
}
