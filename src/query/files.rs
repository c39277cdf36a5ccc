//! Diagnoses saved objects, reports and logs.

mod assumed;
mod claims;
mod partial;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::Timestamp;

use super::{
    Notes,
    diagnose::{self, Findings, Rules},
    input::{Error, Input, Omissions, SavedLog},
    progress::Progress,
};
use crate::{
    api::{
        Cause, Class, FailureReport, FailureReportSpec, Log, LogSource, MissingLog, Occurrence, ReportId, Subject,
        Symptom, naming::report_name,
    },
    engine::{evidence::tail, pipeline::one_shot::sort_most_pressing_first, report::status::set_diagnosis},
    model::ContainerInstance,
    view,
};

pub fn examine(
    rules: &Rules,
    mut input: Input,
    at: Option<Timestamp>,
    namespace: Option<&str>,
    notes: &dyn Notes,
) -> Result<Findings, Error> {
    let converted = input.convert_printed(at);
    let Input { objects, mut logs, mut omissions, .. } = input;
    let time = at.or(objects.newest_time().max(converted.at)).unwrap_or_default();
    let progress = Progress::new(notes, String::new());
    let survey_at = |time, omissions: &mut Omissions| {
        // Files seldom hold every Pod of a node, and too few would make it look emptier than it is.
        let mut survey = rules.survey(objects.is_whole_cluster(), time).with_services(objects.services());
        let mut count = 0;
        let saved_reports = objects.decode(omissions, &mut |observation| {
            count += 1;
            progress.count(count, 0, || format!("Examining objects ({count} so far)"));
            survey.observe(observation);
        });
        (survey, saved_reports)
    };
    let (mut survey, saved_reports) = survey_at(time, &mut omissions);
    let most_reports = objects.room_for_reports();
    let mut unreported = survey.keep_newest(most_reports, namespace);
    let mut remarks = diagnose::warnings(&mut survey);
    let starting = survey.count_starting(namespace);
    let wanted = survey.wanted_logs();
    logs.check_guesses(|text| is_a_log(rules, text));
    let (assigned, mut left_over) = logs.assign(&wanted, &objects, &mut omissions);
    let instances: HashMap<_, _> = wanted.iter().map(|it| (&it.container_id, it)).collect();
    let guessed = wanted.iter().find(|it| assigned.get(&it.container_id).is_some_and(SavedLog::is_pasted));
    let (ids, assigned): (Vec<_>, Vec<_>) = assigned.into_iter().unzip();
    let mut read = HashMap::new();
    SavedLog::read_each(&assigned, &mut omissions, &mut |place, text| {
        progress.count(read.len(), 0, || format!("Reading logs ({} of {})", read.len(), ids.len()));
        read.extend(ids.get(place).map(|id| (id.as_str(), read_log(rules, text, instances.get(id).copied()))));
    });
    let not_provided = || Log::missing(MissingLog::NotProvided, "");
    let mut reports =
        survey.reports(|wanted| read.get(wanted.container_id.as_str()).cloned().unwrap_or_else(not_provided));

    // A Pod that has waited for hours may hold no time later than its first second.
    if at.is_none() {
        let later = time.checked_add(rules.config.thresholds.stuck_after.signed() * 2).unwrap_or(time);
        let id = |report: &FailureReport| ReportId {
            namespace: report.metadata.namespace.clone().unwrap_or_default(),
            name: report.metadata.name.clone().unwrap_or_default(),
        };
        let shown: HashSet<_> = reports.iter().filter(|report| is_active(report)).map(id).collect();
        let (mut survey, _) = survey_at(later, &mut Omissions::default());
        // This counts again what was left out before.
        unreported = unreported.max(survey.keep_newest(most_reports, namespace));
        survey.pass_over(|report| shown.contains(report));
        let mut blocked = survey.reports(|_| not_provided());
        blocked.retain(|report| report.spec.node.is_none() && is_blocked(report) && !shown.contains(&id(report)));
        if blocked.iter().any(|report| namespace.is_none_or(|wanted| wanted == view::namespace(report))) {
            remarks.push(
                "The files do not show how long this has lasted, so it is taken to persist. --at sets the time.".into(),
            );
        }
        let replaced: HashSet<_> = blocked.iter().map(id).collect();
        reports.retain(|report| !replaced.contains(&id(report)));
        reports.extend(blocked);
    }
    super::enrich::from_saved(&objects.for_lookups(), rules, &mut reports, time);
    reports.iter_mut().for_each(|report| partial::mark(report, &converted));
    if let Some(instance) = guessed {
        reports.iter_mut().filter(|report| assumed::is_about(report, instance)).for_each(assumed::mark);
    }
    // A secret that any of the Pods shows may be in a log that is not known to be its own.
    let mut anyone = ContainerInstance::default();
    wanted.iter().for_each(|instance| anyone.secrets.extend(&instance.secrets));
    let (places, of_jobs): (Vec<_>, Vec<_>) = take_logs_of_jobs(&reports, &mut left_over).into_iter().unzip();
    SavedLog::read_each(&of_jobs, &mut omissions, &mut |index, text| {
        let Some(report) = places.get(index).and_then(|place| reports.get_mut(*place)) else { return };
        let at = report.spec.last_seen.unwrap_or(time);
        report.spec.occurrences.push(with_only_a_log(read_log(rules, text, Some(&anyone)), at));
        set_diagnosis(report, rules.catalogue.of(view::namespace(report)));
    });
    reports.extend(saved_reports.into_iter().map(|report| diagnose_again(rules, report)));
    reports.iter_mut().for_each(|report| partial::allow_for(report, rules.catalogue.of(view::namespace(report))));
    reports.iter_mut().for_each(|report| assumed::allow_for(report, rules.catalogue.of(view::namespace(report))));
    sort_most_pressing_first(&mut reports);
    let is_in_scope = |report: &FailureReport| namespace.is_none_or(|wanted| wanted == view::namespace(report));
    reports.retain(|report| report.spec.node.is_some() || is_in_scope(report));
    let has_workloads = objects.has_workloads();
    left_over.retain(|log| log.is_named || log.is_pasted() || !has_workloads);
    SavedLog::read_each(&left_over, &mut omissions, &mut |place, text| {
        progress.count(place, 0, || format!("Reading logs ({place} of {})", left_over.len()));
        let Some(saved) = left_over.get(place) else { return };
        let mut report = of_bare_log(rules, saved, read_log(rules, text, Some(&anyone)), time);
        if saved.is_pasted() {
            assumed::mark(&mut report);
            assumed::allow_for(&mut report, rules.catalogue.of(""));
        }
        if saved.is_named || report.diagnosis().is_some_and(|main| main.cause != Cause::Unknown) {
            if reports.len() < most_reports || saved.is_named { reports.push(report) } else { unreported += 1 }
        }
    });
    omissions.leave_unreported(unreported);
    claims::unreported(&objects, &reports, namespace, &rules.redactor).into_iter().for_each(|it| omissions.warn(it));
    drop(progress);
    if reports.is_empty() && !has_workloads && objects.count("Event") + objects.count("Node") > 0 {
        remarks.push(
            "warning: the files hold no Pod or Job. Save them too: kubectl get pods,jobs,events,nodes -o yaml".into(),
        );
    }
    omissions.notes().into_iter().chain(remarks).for_each(|remark: String| notes.note(&remark));
    let [pods, jobs, nodes] = ["Pod", "Job", "Node"].map(|kind| view::counted(objects.count(kind), kind));
    let logs =
        if left_over.is_empty() { String::new() } else { format!("{}, ", view::counted(left_over.len(), "log")) };
    let when = if time == Timestamp::default() { String::new() } else { format!(", as of {time:.0}") };
    let caveat = if omissions.error_count() == 0 { "" } else { ", but not everything could be read" };
    let looked_at = format!("in {logs}{pods}, {jobs} and {nodes}{when}{caveat}");
    Ok(Findings { reports, at: time, looked_at, errors: omissions.into_errors(), starting })
}

/// Takes out a log for each failed Job that shows no Pod, and gives it with the place of the Job's report.
fn take_logs_of_jobs(reports: &[FailureReport], logs: &mut Vec<SavedLog>) -> Vec<(usize, SavedLog)> {
    let mut jobs: HashMap<&str, Vec<(usize, &str)>> = HashMap::new();
    for (place, report) in reports.iter().enumerate() {
        if report.spec.subject.kind == "Job" && report.spec.occurrences.is_empty() {
            jobs.entry(&report.spec.subject.name).or_default().push((place, view::namespace(report)));
        }
    }
    let mut taken = BTreeMap::new();
    logs.retain(|log| {
        let namesakes = log.controller().and_then(|name| jobs.get(name)).into_iter().flatten();
        let mut places = namesakes.filter(|(_, namespace)| log.may_be_in(namespace));
        match (places.next(), places.next()) {
            (Some((place, _)), None) if !taken.contains_key(place) => {
                taken.insert(*place, log.clone());
                false
            }
            _ => true,
        }
    });
    taken.into_iter().collect()
}

/// Whether what is left of a paste is more than a greeting or a question.
fn is_a_log(rules: &Rules, text: &str) -> bool {
    const LONGEST_REMARK: usize = 3;
    let occurrence = || Occurrence { log: Some(read_log(rules, text, None)), ..Occurrence::default() };
    text.lines().filter(|line| !line.trim().is_empty()).nth(LONGEST_REMARK).is_some()
        || rules.catalogue.of("").diagnose_occurrence(&occurrence()).cause != Cause::Unknown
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

fn read_log(rules: &Rules, text: &str, instance: Option<&ContainerInstance>) -> Log {
    let secrets = instance.map(|it| it.secrets.clone()).unwrap_or_default();
    let catalogue = rules.catalogue.of(instance.map_or("", |it| &it.namespace));
    let log = tail::from_reader(text.as_bytes(), &rules.config.logs, &rules.redactor, &secrets, catalogue);
    // Reading from memory cannot fail.
    let log = log.unwrap_or_default();
    Log { source: log.source.or(Some(LogSource::File)).filter(|_| log.missing.is_none()), ..log }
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

fn with_only_a_log(log: Log, at: Timestamp) -> Occurrence {
    Occurrence { id: "log".into(), at, log: Some(log), ..Occurrence::default() }
}

fn of_bare_log(rules: &Rules, saved: &SavedLog, log: Log, at: Timestamp) -> FailureReport {
    let spec = FailureReportSpec {
        subject: Subject { kind: view::BARE_LOG.into(), name: saved.origin.clone(), ..Subject::default() },
        class: Some(Class::Exit),
        count: 1,
        occurrences: vec![with_only_a_log(log, at)],
        ..FailureReportSpec::default()
    };
    let mut report = FailureReport { spec, ..FailureReport::default() };
    report.metadata.name = Some(report_name(view::BARE_LOG, &saved.stem, &saved.origin));
    set_diagnosis(&mut report, rules.catalogue.of(""));
    report
}
