//! Picks each occurrence's best candidate, then ranks the occurrences against each other.

use std::collections::BTreeSet;

use super::{
    Diagnosis, advisories, disruption, exit,
    finding::{Candidate, Weight, clip, quote},
    hooks, probes, recency,
    scene::Scene,
    scheduling, setup,
    signatures::Signatures,
    stuck,
};
use crate::api::{Cause, Confidence, ContainerRole, FailureReportSpec, Finding, Occurrence, Symptom};

/// Every explanation of one occurrence, best first. There is always one.
pub fn candidates(scene: &Scene) -> Vec<Candidate> {
    let mut found = Vec::new();
    let waited = |found: &mut Vec<Candidate>, state: Option<Candidate>| {
        found.extend(state);
        found.extend(exit::behind_the_wait(scene));
    };
    match scene.occurrence.symptom {
        Symptom::Requested | Symptom::Other(_) => {}
        Symptom::NeverReady => waited(&mut found, Some(probes::never_ready(scene))),
        Symptom::Stalled => waited(&mut found, Some(stuck::stalled(scene))),
        Symptom::StuckTerminating => found.push(stuck::terminating(scene)),
        Symptom::SidecarRunning => found.push(stuck::sidecar_running(scene)),
        Symptom::Stopped => {
            waited(&mut found, disruption::deadline(scene));
            // A Pod that never got to run did not need more time.
            if scene.run_seconds().is_none() && scene.log.last_line().is_none() && scene.pod.phase != "Running" {
                let blocked = scheduling::candidate(scene).or_else(|| setup::candidate(scene));
                found.extend(
                    blocked
                        .map(|blocked| Candidate { weight: Weight::Underlying, ..blocked.at_most(Confidence::Medium) }),
                );
            }
        }
        Symptom::Pending if scene.container.role == ContainerRole::Init && !scene.container.id.is_empty() => {
            waited(&mut found, Some(stuck::initialising(scene)));
        }
        Symptom::Pending | Symptom::CannotStart | Symptom::CannotCreatePods => {
            found.extend(scheduling::candidate(scene));
            found.extend(setup::candidate(scene));
            // Later events are added to a Pending occurrence, and must not hide why it was Pending.
            if scene.occurrence.symptom != Symptom::Pending {
                found.extend(hooks::failed(scene));
            }
            if found.is_empty() {
                found.extend(exit::candidates(scene));
            }
        }
        Symptom::Exited | Symptom::HookFailed | Symptom::Rejected | Symptom::Evicted | Symptom::Preempted => {
            found.extend(disruption::preempted(scene).or_else(|| disruption::evicted(scene)));
            found.extend(setup::rejected(scene));
            if found.is_empty() {
                match disruption::deadline(scene)
                    .filter(|_| scene.termination.is_none_or(|ended| ended.reason != "OOMKilled"))
                {
                    Some(deadline) => waited(&mut found, Some(deadline)),
                    None if scene.termination.is_some_and(|ended| ended.never_ran()) => {
                        found.extend(setup::candidate(scene))
                    }
                    None => found.extend(exit::candidates(scene)),
                }
            }
        }
    }
    found.sort_by_key(|candidate| std::cmp::Reverse(candidate.weight));
    if found.first().is_none_or(|best| best.weight == Weight::Fallback) {
        found.insert(0, exit::unknown(scene));
    }
    let mut found: Vec<_> = found.into_iter().map(|candidate| reproducible(scene, candidate)).collect();
    if let Some(best) = found.first_mut() {
        best.finding.advisories.extend(advisories::deprecations(scene.occurrence));
    }
    found
}

/// Offers to repeat the command where the image and the command alone may be at fault.
fn reproducible(scene: &Scene, candidate: Candidate) -> Candidate {
    use Cause::*;
    let local = matches!(
        candidate.finding.cause,
        CommandNotFound
            | CommandNotExecutable
            | InvalidArguments
            | InvalidConfig
            | MissingFile
            | MissingEnvVar
            | MissingModule
            | ExitedImmediately
            | PermissionDenied
            | ReadOnlyFilesystem
            | UnhandledException
            | NativeCrash
            | Unknown
            | Custom(_)
    );
    if local && scene.termination.is_some() { candidate.running(scene.docker_run()) } else { candidate }
}

/// How far a finding goes towards explaining the whole report.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    /// Another candidate explains its occurrence better.
    Aside,
    /// The workload got past it.
    Overcome,
    /// It follows from another worker's failure.
    KnockOn,
    Unexplained,
    Doubtful,
    /// The Pod outstayed whatever else befell it.
    Lingering,
    /// It befell the run at its end, perhaps because of the other failures.
    Sequel,
    Explains,
}

struct Entry<'a> {
    occurrence: &'a Occurrence,
    candidate: Candidate,
    standing: Standing,
}

pub fn diagnose(signatures: &Signatures, namespace: &str, spec: &FailureReportSpec) -> Diagnosis {
    let from_job = job_only(spec);
    let mut entries = Vec::new();
    for occurrence in spec.occurrences.iter().chain(&from_job) {
        let scene = Scene::new(signatures, namespace, Some(spec), occurrence);
        for (position, candidate) in candidates(&scene).into_iter().enumerate() {
            let standing = if position == 0 { standing(&scene, spec, &candidate) } else { Standing::Aside };
            if position == 0 || candidate.stands_alone {
                entries.push(Entry { occurrence, candidate, standing });
            }
        }
    }
    let together = runs_together(spec);
    mark_knock_ons(&mut entries, together);
    // Of workers that run together the first to fail matters; of attempts that follow each other, the last.
    entries.sort_by_key(|entry| {
        let at = entry.occurrence.at.as_second();
        let is_outdated = recency::is_of_earlier_revision(spec, entry.occurrence);
        (is_outdated, std::cmp::Reverse(entry.standing), if together { at } else { -at })
    });

    let mut failed_as: Vec<Cause> = Vec::new();
    let mut findings: Vec<Finding> = Vec::new();
    let mut advisories = Vec::new();
    for Entry { occurrence, candidate: Candidate { mut finding, .. }, standing } in entries {
        advisories.append(&mut finding.advisories);
        // A slow start says nothing once something else has been found.
        if finding.cause == Cause::Unknown && occurrence.symptom == Symptom::Pending && !findings.is_empty() {
            continue;
        }
        let ended_an_attempt = matches!(standing, Standing::Unexplained | Standing::Doubtful | Standing::Explains);
        if ended_an_attempt && !occurrence.id.is_empty() && !failed_as.contains(&finding.cause) {
            failed_as.push(finding.cause.clone());
        }
        if standing == Standing::KnockOn && !findings.is_empty() {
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

fn standing(scene: &Scene, spec: &FailureReportSpec, candidate: &Candidate) -> Standing {
    let occurrence = scene.occurrence;
    let before_start =
        matches!(occurrence.symptom, Symptom::Pending | Symptom::CannotStart | Symptom::CannotCreatePods);
    let ran_later = |other: &Occurrence| {
        let ran = other.symptom == Symptom::HookFailed
            || other.termination.as_ref().is_some_and(|ended| !ended.never_ran() && ended.started_at.is_some());
        let same_container = occurrence.symptom != Symptom::CannotStart
            || other.container.as_ref().is_some_and(|its| its.name == scene.container.name);
        other.at > occurrence.at && ran && same_container
    };
    let deadline = scene.job().and_then(|job| job.active_deadline_seconds);
    let took_most_of_it = scene.run_seconds().zip(deadline).is_some_and(|(run, deadline)| run > deadline / 2);
    match candidate.finding.cause {
        _ if before_start && spec.occurrences.iter().any(ran_later) => Standing::Overcome,
        _ if candidate.knock_on => Standing::KnockOn,
        _ if recency::is_latest_own_account(spec, occurrence) => Standing::Explains,
        Cause::Unknown => Standing::Unexplained,
        Cause::Killed => Standing::Doubtful,
        _ if candidate.finding.confidence == Confidence::Low => Standing::Doubtful,
        Cause::DeadlineExceeded | Cause::JobStalled if !took_most_of_it => Standing::Sequel,
        Cause::StuckTerminating => Standing::Lingering,
        Cause::SidecarBlocksCompletion | Cause::PreStopHookFailed => Standing::Sequel,
        _ => Standing::Explains,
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
    let deaths = entries.iter().filter(|entry| entry.standing > Standing::KnockOn && !is_connection(entry));
    let deaths: Vec<_> = deaths.map(|entry| (place(entry.occurrence), entry.occurrence.at, entry.standing)).collect();
    for entry in entries.iter_mut().filter(|entry| entry.standing > Standing::KnockOn && is_connection(entry)) {
        let own = place(entry.occurrence);
        let follows = deaths.iter().any(|(other, at, standing)| {
            *other != own
                && *at <= entry.occurrence.at
                && (together || (other.0 == own.0 && *standing == Standing::Explains))
        });
        if follows {
            entry.standing = Standing::KnockOn;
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
    let summary =
        format!("The Job ended in {}, but its Pods were gone before their evidence could be kept.", job.reason);
    Candidate::new("", Cause::Unknown, Confidence::Low, Weight::Fallback, summary)
        .citing([quote("status of the Job", &format!("{}: {}", job.reason, job.message))])
        .suggesting(
            "Run it again while Coroner is watching, or with restartPolicy: Never, which leaves failed Pods in place.",
        )
        .finding
}
