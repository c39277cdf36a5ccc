//! Allows for what kubectl does not print, which the rules would otherwise take to be absent.

use crate::{
    api::{Cause, Confidence, FailureReport, Finding, Occurrence, Suggestion, keys::READ_FROM_ANNOTATION},
    engine::{diagnose::Catalogue, report::status::set_diagnosis},
    query::input::{Basis, Converted, UNKNOWN_EXIT_CODE},
    view,
};

/// The mark stays with a report that is saved and diagnosed again.
pub fn mark(report: &mut FailureReport, converted: &Converted) {
    let (namespace, subject) = (view::namespace(report), &report.spec.subject);
    let pods = report.spec.occurrences.iter().filter_map(|occurrence| occurrence.pod.as_ref());
    let bases: Vec<_> = pods.map(|pod| converted.basis("Pod", namespace, &pod.name)).collect();
    let basis = bases.into_iter().max().unwrap_or_else(|| converted.basis(&subject.kind, namespace, &subject.name));
    let word = match basis {
        Some(Basis::Description) => "describe",
        Some(Basis::Events) => "events",
        None => return,
    };
    report.metadata.annotations.get_or_insert_default().insert(READ_FROM_ANNOTATION.into(), word.into());
}

pub fn allow_for(report: &mut FailureReport, catalogue: &Catalogue) {
    let annotations = report.metadata.annotations.as_ref();
    let basis = match annotations.and_then(|all| all.get(READ_FROM_ANNOTATION)).map(String::as_str) {
        Some("describe") => Basis::Description,
        Some("events") => Basis::Events,
        _ => return,
    };
    // Templates that are printed alike may differ in what is not printed.
    if report.spec.change.take_if(|change| change.differences.is_empty()).is_some() {
        set_diagnosis(report, catalogue);
    }
    if basis == Basis::Events {
        forget_stand_ins(report, catalogue);
    }
    if report.diagnosis().is_some_and(|main| main.cause == Cause::Unknown) {
        ask_for_the_log(report, basis);
    }
    let Some(status) = &mut report.status else { return };
    if basis == Basis::Events && status.replicas.take().is_some() {
        // The replicas that are well have no events.
        status.impact = None;
    }
    status.diagnosis.iter_mut().chain(&mut status.findings).for_each(|finding| qualify(finding, basis));
}

fn forget_stand_ins(report: &mut FailureReport, catalogue: &Catalogue) {
    for occurrence in &mut report.spec.occurrences {
        occurrence.termination.take_if(|ended| ended.exit_code == UNKNOWN_EXIT_CODE);
    }
    // These rest on events, though their rules ask for a container that has ended.
    let is_stated = |cause: &Cause| matches!(cause, Cause::LivenessProbeFailed | Cause::StartupProbeFailed);
    if report.diagnosis().is_some_and(|main| is_stated(&main.cause)) {
        report.status.iter_mut().for_each(|status| status.findings.clear());
    } else {
        set_diagnosis(report, catalogue);
    }
}

/// The rules would say that a Job's Pods are gone, or that a container with no exit code has never run.
fn ask_for_the_log(report: &mut FailureReport, basis: Basis) {
    let (namespace, subject) = (view::shell_word(view::namespace(report)).to_string(), &report.spec.subject);
    let is_looping = |it: &&Occurrence| it.waiting.as_ref().is_some_and(|waiting| waiting.reason == "CrashLoopBackOff");
    let looping = report.spec.occurrences.iter().filter(is_looping).find_map(|it| it.pod.as_ref());
    let Some(main) = report.status.as_mut().and_then(|status| status.diagnosis.as_mut()) else { return };
    let target = match looping.filter(|_| basis == Basis::Events) {
        Some(pod) => format!("{} --previous", view::shell_word(&pod.name)),
        None if subject.kind == "Job" && report.spec.occurrences.is_empty() => {
            main.summary = "The Job has failed, and the text shows none of its Pods.".into();
            format!("job/{}", view::shell_word(&subject.name))
        }
        None => return,
    };
    let command = format!("kubectl -n {namespace} logs {target}");
    main.suggestions = vec![Suggestion { text: "The reason is in the log: read it, or paste it too.".into(), command }];
}

fn qualify(finding: &mut Finding, basis: Basis) {
    let is_unprinted = |origin: &str, quote: &str| match basis {
        Basis::Description => quote == "no imagePullSecrets",
        Basis::Events => origin.starts_with("status") || origin.starts_with("spec"),
    };
    finding.evidence.retain(|evidence| !is_unprinted(&evidence.origin, &evidence.quote));
    // The words of a command are not told from the lines of one, and its user is not printed.
    finding.suggestions.retain(|suggestion| !suggestion.command.starts_with("docker run"));
    let (at_most, caveat) = match (basis, unprinted(&finding.cause)) {
        (Basis::Events, _) => {
            let is_lasting_state = matches!(finding.cause, Cause::NeverReady | Cause::NoLongerReady);
            let at_most = if is_lasting_state { Confidence::Low } else { Confidence::Medium };
            (at_most, "This rests on events, which show neither the Pod's spec nor whether it is still failing.".into())
        }
        (Basis::Description, Some((at_most, what))) => {
            (at_most, format!("This rests on `kubectl describe`, which does not show {what}."))
        }
        (Basis::Description, None) => return,
    };
    finding.confidence = finding.confidence.min(at_most);
    finding.advisories.push(caveat);
    let text = "For a surer answer, run `coroner diagnose` on the cluster, or on the objects' YAML and logs.".into();
    finding.suggestions.push(Suggestion { text, command: String::new() });
}

/// What a description lacks that bears on a cause, and how sure one can be without it.
fn unprinted(cause: &Cause) -> Option<(Confidence, &'static str)> {
    use Cause::*;
    let what = match cause {
        StuckTerminating => return Some((Confidence::Low, "finalizers, which may be what holds the Pod")),
        PermissionDenied | ReadOnlyFilesystem | SecurityContextConflict => "the securityContext",
        ImagePullDenied => "imagePullSecrets",
        NodeSelectorMismatch | AffinityConflict | UntoleratedTaint => "the Pod's affinity",
        PostStartHookFailed | PreStopHookFailed => "lifecycle hooks",
        NeverReady | NoLongerReady => "whether the Pod was ever Ready",
        LivenessProbeFailed | StartupProbeFailed | Killed => "the exact times of events",
        ExitedImmediately | SidecarBlocksCompletion => "the restartPolicy",
        VolumeClaimUnbound => "what a pending claim asks for",
        ServiceMisconfigured => "the Pods that were not described",
        RolloutStalled | JobStalled => "when its conditions changed",
        _ => return None,
    };
    Some((Confidence::Medium, what))
}
