//! The words in which every page and table speaks of a report.

use jiff::Timestamp;

pub use crate::text::{counted, shell_word};
use crate::{
    api::{
        Action, FailureReport, Impact, Log, MissingLog, Occurrence, Outcome, Phase, Remediation, RemediationState,
        Resolution, Termination,
    },
    text::duration,
};

/// The subject's kind in a report that `diagnose` makes from a log alone.
pub const BARE_LOG: &str = "Log";

/// A kept occurrence in which a container ran, and its number among those.
pub type Attempt<'a> = (usize, &'a Occurrence, &'a Log);

pub fn attempts(report: &FailureReport) -> impl Iterator<Item = Attempt<'_>> {
    let ran = report.spec.occurrences.iter().filter_map(|occurrence| Some((occurrence, occurrence.log.as_ref()?)));
    ran.zip(1..).map(|((occurrence, log), number)| (number, occurrence, log))
}

pub fn namespace(report: &FailureReport) -> &str {
    report.metadata.namespace.as_deref().unwrap_or_default()
}

/// A Node's report is stored in a namespace, but is not about one.
pub fn subject_namespace(report: &FailureReport) -> Option<&str> {
    Some(namespace(report)).filter(|name| !name.is_empty() && report.spec.subject.kind != "Node")
}

pub fn place(namespace: Option<&str>) -> String {
    namespace.map_or("in any namespace".into(), |name| format!("in namespace {name}"))
}

pub fn cause(report: &FailureReport) -> &str {
    report.diagnosis().map_or("Undiagnosed", |main| main.cause.as_str())
}

pub fn subject(report: &FailureReport) -> String {
    let subject = &report.spec.subject;
    if subject.kind == BARE_LOG { subject.name.clone() } else { subject.kubectl_name() }
}

pub fn last_seen(report: &FailureReport) -> Option<Timestamp> {
    report.spec.last_seen.or(report.metadata.creation_timestamp.as_ref().map(|time| time.0))
}

/// Whether its failure was seen at or after this time. The repeats of one that goes on are written late.
pub fn is_seen_since(report: &FailureReport, start: Timestamp) -> bool {
    let goes_on = report.spec.class.is_some() && state(report) == "Active";
    goes_on || last_seen(report) >= Some(start)
}

/// The nodes that the report is about, the latest first.
pub fn nodes(report: &FailureReport) -> impl Iterator<Item = &str> {
    let own = Some(&report.spec.subject).filter(|subject| subject.kind == "Node").map(|subject| subject.name.as_str());
    own.into_iter()
        .chain(report.spec.occurrences.iter().rev().filter_map(|seen| Some(seen.node.as_ref()?.name.as_str())))
}

pub(super) fn resolution(report: &FailureReport) -> Option<&Resolution> {
    report.status.as_ref().filter(|status| status.phase == Some(Phase::Resolved))?.reason.as_ref()
}

/// A phase from a newer release, of which nothing can be said but its name.
pub(super) fn newer_phase(report: &FailureReport) -> Option<&str> {
    match report.status.as_ref()?.phase.as_ref()? {
        Phase::Active | Phase::Resolved => None,
        Phase::Other(name) => Some(name.as_str()),
    }
}

/// One word for where it stands. A run that failed and was cleaned up has still failed.
pub fn state(report: &FailureReport) -> &str {
    let remediation = report.status.as_ref().and_then(|status| status.remediation.as_ref());
    if remediation.is_some_and(|plan| plan.state == RemediationState::AwaitingApproval) {
        return "NeedsApproval";
    }
    if let Some(phase) = newer_phase(report) {
        return phase;
    }
    match (resolution(report), &report.spec.outcome) {
        (Some(Resolution::Other(name)), _) | (None, Some(Outcome::Other(name))) => name.as_str(),
        (Some(Resolution::Superseded), _) => "Superseded",
        (_, Some(Outcome::Succeeded)) => "Succeeded",
        (Some(Resolution::Recovered), _) => "Recovered",
        (_, Some(Outcome::Failed)) => "Failed",
        (Some(Resolution::Removed), _) => "Removed",
        (None, Some(Outcome::Retrying)) => "Retrying",
        (None, None) => "Active",
    }
}

pub fn impact(report: &FailureReport) -> Option<&str> {
    report.status.as_ref()?.impact.as_ref().map(Impact::as_str)
}

/// Such as `0 of 2 Ready`, or `failed 4 of the last 8 runs`.
pub fn extent(report: &FailureReport) -> Option<String> {
    let status = report.status.as_ref()?;
    let replicas = status.replicas.map(|it| {
        // Old replicas may serve beside a broken rollout, and a crash loop is Ready between its crashes.
        let seems_whole = it.ready >= it.wanted && status.impact == Some(Impact::Degraded);
        format!("{} of {} Ready{}", it.ready, it.wanted, if seems_whole { " but still failing" } else { "" })
    });
    let runs = status.runs.filter(|runs| runs.total > 1);
    replicas.or(runs.map(|it| format!("failed {} of the last {} runs", it.failed, it.total)))
}

/// Whether there is nothing left to do.
pub fn is_over(report: &FailureReport) -> bool {
    matches!(state(report), "Succeeded" | "Recovered")
}

pub(super) fn count(report: &FailureReport) -> String {
    format!("{}{}", report.spec.episode_count(), if report.spec.count_is_lower_bound { "+" } else { "" })
}

/// As kubectl writes an age: the older, the coarser.
pub fn age(at: Option<Timestamp>, now: Timestamp) -> String {
    let Some(at) = at else { return "-".into() };
    match now.duration_since(at).as_secs() {
        seconds @ (..600 | 7200..28_800) => duration(seconds),
        seconds @ ..7200 => format!("{}m", seconds / 60),
        seconds @ ..172_800 => format!("{}h", seconds / 3600),
        seconds => format!("{}d", seconds / 86_400),
    }
}

/// `pod/container`, as far as it is known.
pub fn instance(occurrence: &Occurrence) -> String {
    let pod = occurrence.pod.as_ref().map(|pod| pod.name.as_str());
    let names: Vec<_> =
        pod.into_iter().chain(occurrence.container.as_ref().map(|container| container.name.as_str())).collect();
    if names.is_empty() { "the container".into() } else { names.join("/") }
}

/// Such as `137 (OOMKilled) after 12s`.
pub(super) fn exit(ended: &Termination) -> String {
    let signal = match ended.exit_code {
        132 => "SIGILL",
        134 => "SIGABRT",
        135 => "SIGBUS",
        137 => "SIGKILL",
        139 => "SIGSEGV",
        143 => "SIGTERM",
        _ => "",
    };
    let reason = if matches!(ended.reason.as_str(), "" | "Error" | "Completed") { signal } else { &ended.reason };
    let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
    // A container that never started is said to have started in 1970.
    let run_time = match ended.started_at.filter(|at| at.as_second() > 0).zip(ended.finished_at) {
        Some((start, end)) if end.duration_since(start).as_secs() < 1 => " within 1s".into(),
        Some((start, end)) => format!(" after {}", duration(end.duration_since(start).as_secs())),
        None => String::new(),
    };
    format!("{}{reason}{run_time}", ended.exit_code)
}

pub fn why_missing(log: &Log) -> Option<&str> {
    Some(match log.missing.as_ref()? {
        MissingLog::Gone => "it was removed before it could be read",
        MissingLog::NeverStarted => "the container never ran",
        MissingLog::Replaced => "a newer container took its place before it could be read",
        MissingLog::KubeletUnreachable => "the node's kubelet did not hand it over",
        MissingLog::Forbidden => "reading logs (pods/log) was not permitted",
        MissingLog::Overloaded => "too many logs were being read at the time",
        MissingLog::NotSampled => "other Pods failed alike, and their logs stand for it",
        MissingLog::Withheld => "this namespace is set to store no log text",
        MissingLog::Trimmed => "it was dropped to keep the report within its size limit",
        MissingLog::NotProvided => "it is not among the files",
        MissingLog::Other(name) => name.as_str(),
    })
}

pub fn remediation_state(plan: &Remediation) -> String {
    let action = match &plan.action {
        Action::Cordon => "Cordon",
        Action::JobReset => "Job reset",
        Action::Other(name) => name.as_str(),
    };
    let guard = if plan.guard.is_empty() { String::new() } else { format!(" ({})", plan.guard) };
    format!("{action}: {}{guard}", step_state(&plan.state))
}

pub(super) fn step_state(state: &RemediationState) -> &str {
    match state {
        RemediationState::Suggested => "suggested only",
        RemediationState::Waiting => "waiting",
        RemediationState::AwaitingApproval => "waiting for approval",
        RemediationState::Blocked => "blocked",
        RemediationState::InProgress => "in progress",
        RemediationState::Succeeded => "succeeded",
        RemediationState::Failed => "did not help",
        RemediationState::Exhausted => "no attempts left",
        RemediationState::Abandoned => "abandoned",
        RemediationState::Other(name) => name.as_str(),
    }
}
