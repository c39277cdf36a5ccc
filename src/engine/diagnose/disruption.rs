//! Pods that Kubernetes stopped for reasons of its own: eviction, preemption and deadlines.

use super::{
    candidate::{Candidate, Weight},
    input::{DiagnosisInput, event_quote},
    quote::quote,
};
use crate::{
    api::{Cause, Confidence, Evidence, PodCondition, Symptom},
    text::duration,
    text::pattern::Fixed,
};

static LOW_ON: Fixed = Fixed::new(r"low on resource: \[?(?P<it>[\w-]+)|had condition: \[?(?P<condition>\w+)");
static USAGE: Fixed = Fixed::new(
    r"Container (?P<name>\S+) was using (?P<used>\w+), (?:request is|which exceeds its request of) (?P<request>\w+)",
);
static OWN_LIMIT: Fixed =
    Fixed::new(r#"(?:storage limit|total limit of containers|exceeds the limit) "?(?P<it>[\d.]+\w*)"#);
static EMPTY_DIR: Fixed = Fixed::new(r#"EmptyDir volume "(?P<it>[^"]+)""#);

const LOST_NODE: &str = "On spot or preemptible nodes this is routine: let the workload retry, or run it on regular nodes. For a Job, a podFailurePolicy that ignores DisruptionTarget keeps this from using up retries.";

fn disruption_target<'a>(input: &DiagnosisInput<'a>) -> Option<&'a PodCondition> {
    input.pod.conditions.iter().find(|condition| condition.kind == "DisruptionTarget" && condition.status != "False")
}

/// What the Pod's status says, and then its events of these reasons.
fn statements(input: &DiagnosisInput, reasons: &'static [&'static str]) -> Vec<Evidence> {
    let own = Some((&input.pod.reason, &input.pod.message)).filter(|(reason, _)| !reason.is_empty());
    let condition = disruption_target(input).map(|condition| (&condition.reason, &condition.message));
    let stated =
        own.into_iter().chain(condition).map(|(reason, message)| input.status_quote(&format!("{reason}: {message}")));
    stated.chain(input.events(reasons).take(1).map(event_quote)).collect()
}

fn on_node(input: &DiagnosisInput) -> String {
    input.occurrence.node.as_ref().map_or("its node".into(), |node| format!("node {}", node.name))
}

/// Whether the container had failed by itself before the Pod was disrupted.
fn ended_earlier(input: &DiagnosisInput) -> bool {
    let disrupted = disruption_target(input).and_then(|condition| condition.last_transition_time);
    let ended = input.termination.and_then(|ended| ended.finished_at);
    input.occurrence.symptom == Symptom::Exited
        && ended.zip(disrupted).is_some_and(|(ended, disrupted)| ended.as_second() + 5 < disrupted.as_second())
}

pub fn preempted(input: &DiagnosisInput) -> Option<Candidate> {
    let marked = disruption_target(input).is_some_and(|condition| {
        condition.reason.starts_with("PreemptionBy") || condition.message.contains("preempted")
    });
    let stated = marked || input.pod.reason == "Preempting" || input.occurrence.symptom == Symptom::Preempted;
    if !(stated || input.events(&["Preempted", "Preempting"]).any(|event| input.during_run(event)))
        || ended_earlier(input)
    {
        return None;
    }
    let class = match input.pod.priority_class.as_str() {
        "" => "no priorityClassName".into(),
        class => format!("priorityClassName: {class}"),
    };
    let summary = format!("The Pod was removed from {} to make room for one of higher priority.", on_node(input));
    Some(
        Candidate::new("preempted", Cause::Preempted, Confidence::High, Weight::Overriding, summary)
            .citing(statements(input, &["Preempted", "Preempting"]))
            .citing([input.spec_quote(&class)])
            .suggesting("Give it a higher priority class or add capacity. For a Job, a podFailurePolicy that ignores DisruptionTarget keeps this from using up retries."),
    )
}

pub fn evicted(input: &DiagnosisInput) -> Option<Candidate> {
    let condition = disruption_target(input);
    let event = input.events(&["Evicted"]).next();
    let shut_down = matches!(input.pod.reason.as_str(), "Terminated" | "NodeShutdown" | "Shutdown");
    let stated = input.pod.reason == "Evicted" || input.occurrence.symptom == Symptom::Evicted;
    let in_the_act = matches!(input.occurrence.symptom, Symptom::Exited | Symptom::Rejected)
        && (shut_down || condition.is_some() || event.is_some_and(|event| input.during_run(event)));
    if !(stated || in_the_act) || ended_earlier(input) {
        return None;
    }
    let messages =
        [Some(&input.pod.message), event.map(|event| &event.message), condition.map(|condition| &condition.message)];
    let message = messages.into_iter().flatten().find(|message| !message.is_empty()).map_or("", |message| message);
    let node = on_node(input);
    let mut confidence = Confidence::High;
    let (why, advice) = if let Some(limit) = OWN_LIMIT.group(message, "it") {
        match EMPTY_DIR.group(message, "it") {
            Some(volume) => (
                format!("its emptyDir volume {volume} grew past its {limit} limit"),
                "Raise the volume's sizeLimit, or write less to it.",
            ),
            None => (
                format!("it used more than its {limit} limit of ephemeral storage"),
                "Raise limits.ephemeral-storage, or write logs and scratch files to a volume.",
            ),
        }
    } else if let Some(resource) = LOW_ON.group(message, "it") {
        let usage = match ["name", "used", "request"].map(|group| USAGE.group(message, group)) {
            [Some(name), Some(used), Some(request)] => {
                format!(", and container {name} was using {used} against a request of {request}")
            }
            _ => String::new(),
        };
        (
            format!("{node} ran low on {resource}{usage}"),
            "Request what the Pod really uses: those furthest above their requests are evicted first. Then see what else fills the node.",
        )
    } else if let Some(pressure) = LOW_ON.group(message, "condition") {
        (format!("{node} is under {pressure}"), "Free that resource on the node, or keep the Pod off it.")
    } else if shut_down || message.contains("node shutdown") {
        (format!("{node} was shutting down"), LOST_NODE)
    } else if input.pod.reason == "NodeLost" || condition.is_some_and(|condition| condition.reason == "DeletionByPodGC")
    {
        (format!("{node} was lost"), LOST_NODE)
    } else {
        let why = match condition.map_or("", |condition| &condition.reason) {
            "EvictionByEvictionAPI" => format!("something, such as a drain of {node}, asked for that"),
            "DeletionByTaintManager" => format!("{node} got a NoExecute taint, as a node does when it stops answering"),
            _ => format!("the kubelet on {node} had to reclaim resources"),
        };
        confidence = if stated { Confidence::High } else { Confidence::Medium };
        (
            why,
            "See what happened to the node. For a Job, a podFailurePolicy that ignores DisruptionTarget keeps this from using up retries.",
        )
    };
    let summary = format!("The Pod was evicted because {why}.");
    Some(
        Candidate::new("evicted", Cause::Evicted, confidence, Weight::Overriding, summary)
            .citing(statements(input, &["Evicted"]))
            .citing(input.last_words().filter(|_| advice == LOST_NODE))
            .suggesting(advice),
    )
}

pub fn deadline(input: &DiagnosisInput) -> Option<Candidate> {
    let job = input.job().filter(|job| matches!(job.reason.as_str(), "DeadlineExceeded" | "Replaced"));
    let own = input.pod.reason == "DeadlineExceeded";
    // An attempt that ended before the deadline ended for a reason of its own.
    let cut_short = input.pod.deletion_started_at.is_some() || matches!(input.exit_code(), None | Some(137 | 143));
    if !(input.occurrence.symptom == Symptom::Stopped
        || (cut_short && (own || job.is_some()) && input.occurrence.symptom == Symptom::Exited))
    {
        return None;
    }
    let of = |seconds: Option<i64>| {
        seconds
            .map(|seconds| format!(" of {} (activeDeadlineSeconds: {seconds})", duration(seconds)))
            .unwrap_or_default()
    };
    let raise = "Raise activeDeadlineSeconds if the work needs longer; the end of the log shows how far it got.";
    let (summary, advice) = match job {
        Some(job) if job.reason == "Replaced" => (
            "The Job was still running when its CronJob's next run was due, and concurrencyPolicy: Replace stopped it."
                .into(),
            "Run it less often, make it faster, or set concurrencyPolicy: Forbid.",
        ),
        _ if own => (format!("The Pod was stopped at its deadline{}.", of(input.pod.active_deadline_seconds)), raise),
        _ => (
            format!(
                "The Job was stopped at its deadline{}.",
                of(input.job().and_then(|job| job.active_deadline_seconds))
            ),
            raise,
        ),
    };
    Some(
        Candidate::new("deadline", Cause::DeadlineExceeded, Confidence::High, Weight::Stopped, summary)
            .citing(job.map(|job| quote("status of the Job", &format!("{}: {}", job.reason, job.message))))
            .citing(statements(input, &["DeadlineExceeded"]))
            .citing(input.last_words())
            .suggesting(advice),
    )
}
