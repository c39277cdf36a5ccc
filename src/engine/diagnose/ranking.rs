//! Picks each occurrence's best candidate, then ranks the occurrences against each other.

use std::collections::BTreeSet;

use super::{
    advisories,
    candidate::{Candidate, Weight},
    cron, disruption, exit, fallback, hooks,
    input::DiagnosisInput,
    probes,
    quote::{clip, quote},
    readiness, recency, scheduling, services, setup,
    signatures::Signatures,
    stuck,
};
use crate::api::{Cause, Confidence, ContainerRole, FailureReportSpec, Finding, Occurrence, Symptom};

pub struct Diagnosis {
    pub main: Finding,
    pub others: Vec<Finding>,
}

/// Every explanation of one occurrence, best first. There is always one.
pub fn candidates(input: &DiagnosisInput) -> Vec<Candidate> {
    let mut found = Vec::new();
    let waited = |found: &mut Vec<Candidate>, state: Option<Candidate>| {
        found.extend(state);
        found.extend(exit::behind_the_wait(input));
    };
    match input.occurrence.symptom {
        Symptom::Other(_) => {}
        Symptom::Requested => found.extend(readiness::failing_probes(input)),
        Symptom::NoLongerReady => {
            found.push(readiness::no_longer_ready(input));
            found.extend(readiness::behind_the_turn(input).map(|cause| readiness::with_probe(input, cause)));
            found.extend(probes::behind(input));
        }
        Symptom::RolloutStalled => found.push(readiness::rollout_stalled(input)),
        Symptom::NeverReady => {
            waited(&mut found, Some(probes::never_ready(input)));
            found.extend(probes::behind(input));
        }
        Symptom::Stalled => waited(&mut found, Some(stuck::stalled(input))),
        Symptom::StuckTerminating => found.push(stuck::terminating(input)),
        Symptom::SidecarRunning => found.push(stuck::sidecar_running(input)),
        Symptom::ScheduleMissed => found.push(cron::missed(input)),
        Symptom::Misconfigured => found.extend(services::misconfigured(input)),
        Symptom::Stopped => {
            waited(&mut found, disruption::deadline(input));
            // A Pod that never got to run did not need more time.
            if input.run_seconds().is_none() && input.log.last_line().is_none() && input.pod.phase != "Running" {
                let blocked = scheduling::candidate(input).or_else(|| setup::candidate(input));
                found.extend(
                    blocked
                        .map(|blocked| Candidate { weight: Weight::Underlying, ..blocked.at_most(Confidence::Medium) }),
                );
            }
        }
        Symptom::Pending if input.container.role == ContainerRole::Init && !input.container.id.is_empty() => {
            waited(&mut found, Some(stuck::initialising(input)));
        }
        Symptom::Pending | Symptom::CannotStart | Symptom::CannotCreatePods => {
            found.extend(scheduling::candidate(input));
            found.extend(setup::candidate(input));
            // Later events are added to a Pending occurrence, and must not hide why it was Pending.
            if input.occurrence.symptom != Symptom::Pending {
                found.extend(hooks::failed(input));
            }
            if found.is_empty() {
                found.extend(exit::candidates(input));
            }
        }
        Symptom::Exited | Symptom::HookFailed | Symptom::Rejected | Symptom::Evicted | Symptom::Preempted => {
            found.extend(disruption::preempted(input).or_else(|| disruption::evicted(input)));
            found.extend(setup::rejected(input));
            if found.is_empty() {
                match disruption::deadline(input)
                    .filter(|_| input.termination.is_none_or(|ended| ended.reason != "OOMKilled"))
                {
                    Some(deadline) => waited(&mut found, Some(deadline)),
                    None if input.termination.is_some_and(|ended| ended.never_ran()) => {
                        found.extend(setup::candidate(input))
                    }
                    None => found.extend(exit::candidates(input)),
                }
            }
        }
    }
    found.sort_by_key(|candidate| std::cmp::Reverse(candidate.weight));
    if found.first().is_none_or(|best| best.weight == Weight::Fallback) {
        found.insert(0, fallback::unknown(input));
    }
    let mut found: Vec<_> = found.into_iter().map(|candidate| fallback::reproducible(input, candidate)).collect();
    if let Some(best) = found.first_mut() {
        best.finding.advisories.extend(advisories::deprecations(input.occurrence));
        best.finding.advisories.extend(input.log.is_over_allowance.then(|| advisories::COSTLY_RULES.into()));
    }
    found
}

/// How far a finding goes towards explaining the whole report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// Another candidate explains its occurrence better.
    Aside,
    /// The workload got past it.
    Overcome,
    /// It follows from another worker's failure.
    KnockOn,
    Unexplained,
    Doubtful,
    /// The Pod or the rollout outstayed whatever else befell it.
    Lingering,
    /// It befell the run at its end, perhaps because of the other failures.
    Sequel,
    Explains,
}

struct Entry<'a> {
    occurrence: &'a Occurrence,
    candidate: Candidate,
    rank: Rank,
}

pub fn diagnose(signatures: &Signatures, namespace: &str, spec: &FailureReportSpec) -> Diagnosis {
    let from_job = job_only(spec);
    let mut entries = Vec::new();
    for occurrence in spec.occurrences.iter().chain(&from_job) {
        let input = DiagnosisInput::new(signatures, namespace, Some(spec), occurrence);
        for (position, candidate) in candidates(&input).into_iter().enumerate() {
            let rank = if position == 0 { rank(&input, spec, &candidate) } else { Rank::Aside };
            if position == 0 || candidate.stands_alone {
                entries.push(Entry { occurrence, candidate, rank });
            }
        }
    }
    let together = runs_together(spec);
    mark_knock_ons(&mut entries, together);
    // Of workers that run together the first to fail matters; of attempts that follow each other, the last.
    entries.sort_by_key(|entry| {
        let at = entry.occurrence.at.as_second();
        let is_outdated = recency::is_of_earlier_revision(spec, entry.occurrence);
        (is_outdated, std::cmp::Reverse(entry.rank), if together { at } else { -at })
    });

    let mut failed_as: Vec<Cause> = Vec::new();
    let mut findings: Vec<Finding> = Vec::new();
    let mut advisories = Vec::new();
    for Entry { occurrence, candidate: Candidate { mut finding, .. }, rank } in entries {
        advisories.append(&mut finding.advisories);
        // A slow start says nothing once something else has been found.
        if finding.cause == Cause::Unknown && occurrence.symptom == Symptom::Pending && !findings.is_empty() {
            continue;
        }
        let ended_an_attempt = matches!(rank, Rank::Unexplained | Rank::Doubtful | Rank::Explains);
        if ended_an_attempt && !occurrence.id.is_empty() && !failed_as.contains(&finding.cause) {
            failed_as.push(finding.cause.clone());
        }
        if rank == Rank::KnockOn && !findings.is_empty() {
            finding.summary = format!("After another had failed: {}", finding.summary);
        }
        if recency::is_of_earlier_revision(spec, occurrence) {
            if findings.iter().any(|known| known.cause == finding.cause) {
                continue;
            }
            finding.summary = format!("In an earlier revision: {}", finding.summary);
        }
        let id = Some(occurrence.id.clone()).filter(|id| !id.is_empty());
        match findings.iter_mut().find(|known| known.cause == finding.cause) {
            Some(known) => known.occurrences.extend(id.filter(|id| !known.occurrences.contains(id))),
            None => findings.push(Finding { occurrences: id.into_iter().collect(), ..finding }),
        }
    }
    let mut findings = findings.into_iter();
    let mut main = findings.next().unwrap_or_else(|| no_evidence(spec));
    if spec.job.is_some() && failed_as.len() > 1 {
        let causes: Vec<_> = failed_as.iter().map(Cause::as_str).collect();
        main.advisories.push(format!("The attempts failed in different ways: {}.", causes.join(", ")));
    }
    if let Some(indexes) = failed_indexes(spec) {
        main.summary = format!("{} ({indexes}).", main.summary.trim_end_matches('.'));
    }
    for advisory in advisories {
        if !main.advisories.contains(&advisory) {
            main.advisories.push(advisory);
        }
    }
    Diagnosis { main, others: findings.collect() }
}

/// Stands in for what only the Job's own status and events tell.
fn job_only(spec: &FailureReportSpec) -> Option<Occurrence> {
    let job = spec.job.as_ref()?;
    let shows = |symptom| spec.occurrences.iter().any(|occurrence| occurrence.symptom == symptom);
    let refused =
        job.events.iter().any(|event| event.reason == "FailedCreate") && job.failed == 0 && spec.occurrences.is_empty();
    let symptom = match job.reason.as_str() {
        _ if refused => Symptom::CannotCreatePods,
        "DeadlineExceeded" | "Replaced" if !shows(Symptom::Stopped) => Symptom::Stopped,
        _ => return None,
    };
    let events = if symptom == Symptom::Stopped { Vec::new() } else { job.events.clone() };
    Some(Occurrence { symptom, events, ..Occurrence::default() })
}

fn rank(input: &DiagnosisInput, spec: &FailureReportSpec, candidate: &Candidate) -> Rank {
    let occurrence = input.occurrence;
    let before_start =
        matches!(occurrence.symptom, Symptom::Pending | Symptom::CannotStart | Symptom::CannotCreatePods);
    let ran_later = |other: &Occurrence| {
        let ran = other.symptom == Symptom::HookFailed
            || other.termination.as_ref().is_some_and(|ended| !ended.never_ran() && ended.started_at.is_some());
        let same_container = occurrence.symptom != Symptom::CannotStart
            || other.container.as_ref().is_some_and(|its| its.name == input.container.name);
        other.at > occurrence.at && ran && same_container
    };
    let deadline = input.job().and_then(|job| job.active_deadline_seconds);
    let took_most_of_it = input.run_seconds().zip(deadline).is_some_and(|(run, deadline)| run > deadline / 2);
    match candidate.finding.cause {
        _ if before_start && spec.occurrences.iter().any(ran_later) => Rank::Overcome,
        _ if candidate.knock_on => Rank::KnockOn,
        _ if recency::is_latest_own_account(spec, occurrence) => Rank::Explains,
        Cause::Unknown => Rank::Unexplained,
        Cause::Killed => Rank::Doubtful,
        _ if candidate.finding.confidence == Confidence::Low => Rank::Doubtful,
        Cause::DeadlineExceeded | Cause::JobStalled if !took_most_of_it => Rank::Sequel,
        Cause::StuckTerminating | Cause::RolloutStalled => Rank::Lingering,
        Cause::SidecarBlocksCompletion | Cause::PreStopHookFailed => Rank::Sequel,
        _ => Rank::Explains,
    }
}

/// Whether the Pods are workers of one run, rather than attempts or replicas.
fn runs_together(spec: &FailureReportSpec) -> bool {
    let kind = spec.subject.kind.as_str();
    let indexes: BTreeSet<_> =
        spec.occurrences.iter().filter_map(|occurrence| occurrence.pod.as_ref()?.completion_index).collect();
    indexes.len() > 1
        || (kind.ends_with("Job") && !matches!(kind, "Job" | "CronJob"))
        || matches!(kind, "JobSet" | "LeaderWorkerSet")
}

/// A lost connection that follows the death of a fellow worker, or of a container in the same Pod, is its effect.
fn mark_knock_ons(entries: &mut [Entry], together: bool) {
    let is_connection = |entry: &Entry| {
        matches!(
            entry.candidate.finding.cause,
            Cause::DependencyUnreachable | Cause::DnsFailure | Cause::SidecarNotReady
        )
    };
    let place = |occurrence: &Occurrence| {
        (
            occurrence.pod.as_ref().map(|pod| pod.name.clone()),
            occurrence.container.as_ref().map(|container| container.name.clone()),
        )
    };
    let deaths = entries.iter().filter(|entry| entry.rank > Rank::KnockOn && !is_connection(entry));
    let deaths: Vec<_> = deaths.map(|entry| (place(entry.occurrence), entry.occurrence.at, entry.rank)).collect();
    for entry in entries.iter_mut().filter(|entry| entry.rank > Rank::KnockOn && is_connection(entry)) {
        let own = place(entry.occurrence);
        let follows = deaths.iter().any(|(other, at, rank)| {
            *other != own && *at <= entry.occurrence.at && (together || (other.0 == own.0 && *rank == Rank::Explains))
        });
        if follows {
            entry.rank = Rank::KnockOn;
        }
    }
}

fn failed_indexes(spec: &FailureReportSpec) -> Option<String> {
    let counted = spec.ledger.entries.iter().filter_map(|entry| entry.index);
    let kept = spec.occurrences.iter().filter_map(|occurrence| occurrence.pod.as_ref()?.completion_index);
    let indexes: Vec<u32> = counted.chain(kept).collect::<BTreeSet<_>>().into_iter().collect();
    let runs = indexes.chunk_by(|a, b| a.checked_add(1) == Some(*b)).map(|run| match run {
        [first, .., last] if run.len() > 2 => format!("{first}-{last}"),
        _ => run.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
    });
    let final_list = spec.job.as_ref().map(|job| job.failed_indexes.clone()).filter(|list| !list.is_empty());
    let list = final_list.unwrap_or_else(|| runs.collect::<Vec<_>>().join(","));
    let noun = if list.contains([',', '-']) { "indexes" } else { "index" };
    (!list.is_empty()).then(|| format!("failed {noun}: {}", clip(&list, 60)))
}

fn no_evidence(spec: &FailureReportSpec) -> Finding {
    let Some(job) = spec.job.as_ref().filter(|job| !job.reason.is_empty()) else {
        return Finding { summary: "No failure has been recorded.".into(), ..Finding::default() };
    };
    let verdict = quote("status of the Job", &format!("{}: {}", job.reason, job.message));
    if !job.managed_by.is_empty() {
        let manager = clip(&job.managed_by, 100);
        let summary =
            format!("The Job ended in {}. It is run by {manager}, and has no Pods in this cluster.", job.reason);
        return Candidate::new("", Cause::Unknown, Confidence::Low, Weight::Fallback, summary)
            .citing([verdict, quote("spec of the Job", &format!("managedBy: {manager}"))])
            .suggesting("Look where its Pods ran. With MultiKueue, the Job's Workload names the worker cluster.")
            .finding;
    }
    let summary =
        format!("The Job ended in {}, but its Pods were gone before their evidence could be kept.", job.reason);
    Candidate::new("", Cause::Unknown, Confidence::Low, Weight::Fallback, summary)
        .citing([verdict])
        .suggesting(
            "Run it again while Coroner is watching, or with restartPolicy: Never, which leaves failed Pods in place.",
        )
        .finding
}
