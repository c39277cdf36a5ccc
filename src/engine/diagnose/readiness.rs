//! A Pod that has stopped being Ready, and a rollout that has stopped.

use std::collections::HashSet;

use super::{
    candidate::{Candidate, Weight},
    exit,
    input::{DiagnosisInput, event_quote},
    log, probes,
    quote::{clip, quote},
};
use crate::{
    api::{Cause, Confidence, Log, PodCondition, RolloutFacts},
    text::shape,
};

/// How many of the first errors after the turn are tried as its cause.
const MAX_ERRORS: usize = 8;

fn unready<'a>(input: &DiagnosisInput<'a>) -> Option<&'a PodCondition> {
    input.pod.conditions.iter().find(|condition| condition.kind == "Ready")
}

pub fn no_longer_ready(input: &DiagnosisInput) -> Candidate {
    let (probe, failing) = (input.container.readiness_probe.as_ref(), probes::failures(input, "readiness"));
    let found = |confidence, summary: String| {
        Candidate::new("no-longer-ready", Cause::NoLongerReady, confidence, Weight::Stopped, summary)
            .citing(failing.map(event_quote))
            .citing(unready(input).map(|condition| input.status_quote(&condition.message)))
    };
    if let Some(gate) = unready(input).filter(|condition| condition.reason == "ReadinessGatesNotReady") {
        let summary = format!("The Pod was Ready, until a readiness gate closed: {}.", clip(&gate.message, 200));
        return found(Confidence::High, summary)
            .suggesting("Check the controller that sets that condition, such as a load balancer's.");
    }
    let message = failing.map_or("", |event| &event.message);
    let summary = format!("{} was Ready and has stopped being so: {}.", input.who(), probe_says(input, "readiness"));
    let candidate = found(if failing.is_some() { Confidence::High } else { Confidence::Medium }, summary)
        .citing(probe.map(|probe| input.spec_quote(&probes::settings("readiness", probe))))
        .citing(input.last_words());
    // The probe has passed before, so its own settings are not the first suspect.
    candidate.suggesting(match () {
        () if message.contains("refused") => "The program runs but has stopped listening: see what ended its server.",
        () if probes::TIMEOUT.is_match(message) => {
            "The program hangs or is overloaded: check its CPU use, its threads and the calls that its health check makes."
        }
        () => "The program itself reports that it is not ready: see what its health check depends on.",
    })
}

fn probe_says(input: &DiagnosisInput, kind: &str) -> String {
    let container = input.container;
    let probe = if kind == "startup" { &container.startup_probe } else { &container.readiness_probe }.as_ref();
    let target = probe.map(|probe| format!(" ({})", probes::describe(&probe.handler))).unwrap_or_default();
    let message = probes::failures(input, kind).map_or("", |event| &event.message);
    format!("its {kind} probe{target} {}", probes::outcome(input, message, probe))
}

/// The error that came with the turn. One that the program also printed while it was Ready explains nothing.
pub fn behind_the_turn(input: &DiagnosisInput) -> Option<Candidate> {
    let text = input.occurrence.log.as_ref().map_or("", |log| &log.text);
    let Some((before, after)) = text.split_once(Log::TURN) else { return exit::behind_the_wait(input) };
    let routine: HashSet<String> = before.lines().map(shape).collect();
    let at_turn = after.split_once(Log::AFTER_TURN).map_or(after, |(at_turn, _)| at_turn);
    // A service goes on logging requests after its error, so the log is read as if it had ended there.
    let errors = log::up_to_each_error(at_turn).into_iter().filter(|(error, _)| !routine.contains(&shape(error)));
    let mut passages = errors.map(|(_, passage)| passage).take(MAX_ERRORS).chain([after]);
    passages.find_map(|passage| {
        let input = input.reading(passage);
        let is_routine = input.log.proof(input.log.fatal()).first().is_some_and(|(it, _)| routine.contains(&shape(it)));
        exit::behind_the_wait(&input).filter(|_| !is_routine)
    })
}

/// The log's explanation, together with what the probe got.
pub fn with_probe(input: &DiagnosisInput, candidate: Candidate) -> Candidate {
    candidate.citing(probes::failures(input, "readiness").map(event_quote))
}

/// For a report that a person asked for: probes that fail, though not for long enough to be reported otherwise.
pub fn failing_probes(input: &DiagnosisInput) -> Option<Candidate> {
    let is_running = input.pod.phase == "Running" && input.pod.deletion_started_at.is_none();
    let failing = input.occurrence.events.iter().rev().find(|event| event.reason == "Unhealthy");
    let summary = match unready(input).filter(|_| is_running) {
        Some(_) => {
            let kind = ["readiness", "startup"].into_iter().find(|kind| probes::failures(input, kind).is_some());
            let why = kind.map(|kind| format!(": {}", probe_says(input, kind))).unwrap_or_default();
            format!("The Pod is not Ready{why}. It may still be starting, or be a standby.")
        }
        None => {
            let last = failing?.last_seen.map(|at| format!(", last at {at}")).unwrap_or_default();
            let state = if is_running { "is Ready now" } else { "is not running" };
            format!("The Pod {state}, and a probe of it has failed{last}.")
        }
    };
    let candidate = Candidate::new("", Cause::Unknown, Confidence::Low, Weight::Inferred, summary);
    Some(candidate.citing(failing.map(event_quote)).citing(unready(input).map(|it| input.status_quote(&it.message))))
}

pub fn rollout_stalled(input: &DiagnosisInput) -> Candidate {
    let RolloutFacts { wanted, replicas, updated, ready, deadline_exceeded, unobserved } =
        input.occurrence.rollout.unwrap_or_default();
    let (kind, name) = input.spec.map_or(("workload", ""), |spec| (&spec.subject.kind, &spec.subject.name));
    let what = if deadline_exceeded { "has passed its deadline" } else { "has stopped" };
    let summary = match unobserved {
        true => format!("The rollout has not begun: no controller has acted on the latest change to the {kind}."),
        false => format!("The rollout {what} with {updated} of {wanted} Pods updated, and no Pod shows why."),
    };
    let reason = if deadline_exceeded { "ProgressDeadlineExceeded; " } else { "" };
    let counts = format!("{reason}wanted: {wanted}, existing: {replicas}, updated: {updated}, Ready: {ready}");
    let object = format!("{}/{name}", kind.to_lowercase());
    let candidate =
        Candidate::new("rollout-stalled", Cause::RolloutStalled, Confidence::High, Weight::Stopped, summary)
            .citing([quote(format!("status of the {kind}"), &counts)]);
    if unobserved {
        return candidate.suggesting("Check that kube-controller-manager is running, and what its log says.");
    }
    let advice = "See what it waits for: a slow image or node, or a Pod that is never Ready by design and uses up maxUnavailable.";
    // Whether going back is safe, and how, is for `way_back` to say.
    let give_up = "To give it up, look for a revision that worked, and go back to it with the tool that deploys it.";
    candidate
        .running(input.kubectl("describe").value(&object).to(advice))
        .running(input.kubectl("rollout history").value(&object).to(give_up))
}
