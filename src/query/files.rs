//! Diagnoses saved objects, reports and logs.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use super::{
    Notes,
    diagnose::{Findings, Rules},
    input::{Error, Input, SavedLog},
};
use crate::{
    api::{
        Cause, Class, FailureReport, FailureReportSpec, Log, LogSource, MissingLog, Occurrence, Subject, Symptom,
        naming::report_name,
    },
    engine::{evidence::tail, pipeline::one_shot::sort_most_pressing_first, report::status::set_diagnosis},
    model::ContainerInstance,
    view,
};

pub fn examine(
    rules: &Rules,
    input: Input,
    at: Option<Timestamp>,
    namespace: Option<&str>,
    notes: &dyn Notes,
) -> Result<Findings, Error> {
    let Input { objects, logs, .. } = input;
    let time = at.or(objects.newest_time()).unwrap_or_default();
    let survey_at = |time, observations: Vec<_>| {
        // Files seldom hold every Pod of a node, and too few would make it look emptier than it is.
        let mut survey = rules.survey(objects.is_whole_cluster(), time).with_services(objects.services());
        observations.into_iter().for_each(|observation| survey.observe(observation));
        survey
    };
    let decoded = objects.decode();
    let mut survey = survey_at(time, decoded.observations);
    let wanted = survey.wanted_logs();
    let (assigned, left_over) = logs.assign(&wanted)?;
    let instances: HashMap<_, _> = wanted.iter().map(|it| (&it.container_id, it)).collect();
    let read = assigned.iter().map(|(id, log)| Ok((id.as_str(), read_log(rules, log, instances.get(id).copied())?)));
    let read = read.collect::<Result<HashMap<_, _>, Error>>()?;
    let not_provided = || Log::missing(MissingLog::NotProvided, "");
    let mut reports =
        survey.reports(|wanted| read.get(wanted.container_id.as_str()).cloned().unwrap_or_else(not_provided));

    // A Pod that has waited for hours may hold no time later than its first second.
    if at.is_none() {
        let later = time.checked_add(rules.config.thresholds.stuck_after.signed() * 2).unwrap_or(time);
        let mut blocked = survey_at(later, objects.decode().observations).reports(|_| not_provided());
        let id = |report: &FailureReport| (report.metadata.namespace.clone(), report.metadata.name.clone());
        let shown: HashSet<_> = reports.iter().filter(|report| is_active(report)).map(id).collect();
        blocked.retain(|report| report.spec.node.is_none() && is_blocked(report) && !shown.contains(&id(report)));
        if blocked.iter().any(|report| namespace.is_none_or(|wanted| wanted == view::namespace(report))) {
            notes
                .note("The files do not show how long this has lasted, so it is taken to persist. --at sets the time.");
        }
        let replaced: HashSet<_> = blocked.iter().map(id).collect();
        reports.retain(|report| !replaced.contains(&id(report)));
        reports.extend(blocked);
    }
    super::enrich::from_saved(&objects.for_lookups(), rules, &mut reports, time);
    reports.extend(decoded.reports.into_iter().map(|report| diagnose_again(rules, report)));
    sort_most_pressing_first(&mut reports);
    let is_in_scope = |report: &FailureReport| namespace.is_none_or(|wanted| wanted == view::namespace(report));
    reports.retain(|report| report.spec.node.is_some() || is_in_scope(report));
    for log in left_over.iter().filter(|log| log.is_named || !objects.has_workloads()) {
        let report = of_bare_log(rules, log, time)?;
        if log.is_named || report.diagnosis().is_some_and(|main| main.cause != Cause::Unknown) {
            reports.push(report);
        }
    }
    if reports.is_empty() && !objects.has_workloads() && objects.count("Event") + objects.count("Node") > 0 {
        notes.note("warning: the files hold no Pod or Job. Save them too: kubectl get pods,jobs,events,nodes -o yaml");
    }
    let [pods, jobs, nodes] = ["Pod", "Job", "Node"].map(|kind| view::counted(objects.count(kind), kind));
    let when = if time == Timestamp::default() { String::new() } else { format!(", as of {time:.0}") };
    let looked_at = format!("in {pods}, {jobs} and {nodes}{when}");
    Ok(Findings { reports, at: time, looked_at, errors: decoded.errors })
}

/// Whether the evidence names an obstacle, as opposed to a Pod that may only be slow.
fn is_blocked(report: &FailureReport) -> bool {
    let is_only_slow = |cause: &Cause| {
        matches!(
            cause,
            Cause::Unknown
                | Cause::NeverReady
                | Cause::StuckTerminating
                | Cause::JobStalled
                | Cause::RolloutStalled
                | Cause::SchedulerUnavailable
        )
    };
    // Nothing shows that a run which was not due yet will be missed.
    let is_only_due = |it: &Occurrence| it.symptom == Symptom::ScheduleMissed && it.events.is_empty();
    is_active(report)
        && !report.spec.occurrences.iter().any(is_only_due)
        && report.diagnosis().is_some_and(|main| !is_only_slow(&main.cause))
}

fn is_active(report: &FailureReport) -> bool {
    report.status.as_ref().is_none_or(|status| status.reason.is_none())
}

fn read_log(rules: &Rules, saved: &SavedLog, instance: Option<&ContainerInstance>) -> Result<Log, Error> {
    let secrets = instance.map(|it| it.secrets.clone()).unwrap_or_default();
    let catalogue = rules.catalogue.of(instance.map_or("", |it| &it.namespace));
    let log = tail::from_reader(saved.text()?.as_bytes(), &rules.config.logs, &rules.redactor, &secrets, catalogue)
        .map_err(|error| saved.unreadable(error))?;
    Ok(Log { source: log.source.or(Some(LogSource::File)).filter(|_| log.missing.is_none()), ..log })
}

/// The report may have been written by hand, or under other redaction patterns.
fn diagnose_again(rules: &Rules, mut report: FailureReport) -> FailureReport {
    if let Some(annotations) = &mut report.metadata.annotations {
        annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
    }
    rules.redactor.clean_spec(&mut report.spec);
    for log in report.spec.occurrences.iter_mut().filter_map(|occurrence| occurrence.log.as_mut()) {
        log.text = rules.redactor.text(&log.text);
    }
    for episode in &mut report.spec.earlier_episodes {
        episode.summary = rules.redactor.text(&episode.summary);
    }
    let catalogue = rules.catalogue.of(view::namespace(&report));
    set_diagnosis(&mut report, catalogue);
    report
}

fn of_bare_log(rules: &Rules, saved: &SavedLog, at: Timestamp) -> Result<FailureReport, Error> {
    let occurrence =
        Occurrence { id: "log".into(), at, log: Some(read_log(rules, saved, None)?), ..Occurrence::default() };
    let spec = FailureReportSpec {
        subject: Subject { kind: view::BARE_LOG.into(), name: saved.origin.clone(), ..Subject::default() },
        class: Some(Class::Exit),
        count: 1,
        occurrences: vec![occurrence],
        ..FailureReportSpec::default()
    };
    let mut report = FailureReport { spec, ..FailureReport::default() };
    report.metadata.name = Some(report_name(view::BARE_LOG, &saved.stem, &saved.origin));
    set_diagnosis(&mut report, rules.catalogue.of(""));
    Ok(report)
}
