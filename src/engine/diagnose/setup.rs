//! Pods and containers that never started: reads the kubelet's and the API server's messages against the signatures.

use super::{
    candidate::{Candidate, Weight},
    command::Command,
    input::{DiagnosisInput, event_origin, event_quote},
    log, pulls,
    quote::{clip, quote, quote_around},
    refine::refine,
    values::Values,
};
use crate::{
    api::{Cause, Confidence, EventRecord, Evidence, Symptom, Waiting},
    config::RuleSource,
};

/// An event this much older than the newest of its kind tells of a problem that has passed.
const STALE_SECONDS: i64 = 600;

struct Message {
    source: RuleSource,
    origin: String,
    text: String,
    /// False when later messages have taken its place.
    current: bool,
}

impl Message {
    /// The part around `focus`, after the start if that is cut off.
    fn quotes(&self, focus: usize) -> impl Iterator<Item = Evidence> {
        let around = quote_around(&self.origin, &self.text, focus);
        let start = quote(&self.origin, &clip(self.text.lines().next().unwrap_or_default(), 240));
        around.quote.starts_with('…').then_some(start).into_iter().chain([around])
    }
}

fn waiting_source(reason: &str) -> Option<RuleSource> {
    match reason {
        reason if Waiting::is_about_the_image(reason) => Some(RuleSource::ImagePull),
        "CreateContainerConfigError"
        | "CreateContainerError"
        | "RunContainerError"
        | "StartError"
        | "ContainerCannotRun"
        | "PreCreateHookError"
        | "PreStartHookError" => Some(RuleSource::ContainerStart),
        _ => None,
    }
}

fn event_source(event: &EventRecord) -> Option<RuleSource> {
    let about_image = ["pull image", "pulling image", "ErrImage", "ImagePull", "InvalidImageName", "image tag"];
    match event.reason.as_str() {
        "Failed" | "FailedSync" | "BackOff" if about_image.iter().any(|words| event.message.contains(words)) => {
            Some(RuleSource::ImagePull)
        }
        "InspectFailed" | "ErrImageNeverPull" => Some(RuleSource::ImagePull),
        "Failed" => Some(RuleSource::ContainerStart),
        "FailedMount" | "FailedAttachVolume" | "FailedMapVolume" => Some(RuleSource::Mount),
        "FailedCreatePodSandBox" | "FailedCreatePodContainer" | "NetworkNotReady" | "FailedPrepareDynamicResources" => {
            Some(RuleSource::Sandbox)
        }
        "FailedCreate" | "ReplicaSetCreateError" => Some(RuleSource::Admission),
        _ => None,
    }
}

/// The status first, then the events from the latest back.
fn messages(input: &DiagnosisInput) -> Vec<Message> {
    let mut messages = Vec::new();
    let ended = input.termination.filter(|ended| ended.never_ran()).map(|ended| (&ended.reason, &ended.message));
    let waiting = input.occurrence.waiting.as_ref().map(|waiting| (&waiting.reason, &waiting.message));
    for (reason, message) in waiting.into_iter().chain(ended) {
        if let Some(source) = waiting_source(reason) {
            let origin = input.status_quote("").origin;
            messages.push(Message { source, origin, text: format!("{reason}: {message}"), current: true });
        }
    }
    // The status says which step the kubelet has reached, so events about other steps are history.
    let step = messages.first().map(|message| message.source);
    let name = &input.container.name;
    let got_further = input.occurrence.events.iter().filter(|event| matches!(&*event.reason, "Pulling" | "Pulled"));
    let got_further = got_further.filter_map(|event| event.last_seen).max();
    let is_past = |event: &EventRecord, source| {
        matches!(source, RuleSource::Mount | RuleSource::Sandbox)
            && event.last_seen.is_some()
            && event.last_seen < got_further
    };
    let events = input.occurrence.events.iter().rev().filter_map(|event| Some((event, event_source(event)?)));
    let events: Vec<_> = events
        .filter(|(event, _)| event.container.is_empty() || event.container == *name || step.is_none())
        .filter(|(_, source)| step.is_none_or(|step| step == *source))
        .filter(|(event, source)| !is_past(event, *source))
        .collect();
    let newest = events.iter().filter_map(|(event, _)| event.last_seen).max();
    for (event, source) in events {
        let stale = event
            .last_seen
            .zip(newest)
            .is_some_and(|(seen, newest)| newest.as_second() - seen.as_second() > STALE_SECONDS);
        // The kubelet's limit on events silences the detailed pull error long before the back-off that repeats it.
        let current = !stale || source == RuleSource::ImagePull;
        messages.push(Message { source, origin: event_origin(event), text: event.message.clone(), current });
    }
    messages
}

pub fn candidate(input: &DiagnosisInput) -> Option<Candidate> {
    let mut messages = messages(input);
    let mut certainty = Confidence::High;
    for message in messages.iter_mut().filter(|message| message.source == RuleSource::ImagePull) {
        if let Some((attempt, how_sure)) = pulls::telling_attempt(input.signatures, &message.text) {
            (message.text, certainty) = (attempt.to_owned(), certainty.min(how_sure));
        }
    }
    let matched: Vec<_> = messages
        .iter()
        .filter_map(|message| Some((message, input.signatures.best(message.source, &message.text)?)))
        .collect();
    let (message, found) = matched
        .iter()
        .rev()
        .max_by_key(|(message, found)| (message.current && found.rule.priority >= 20, found.rule.priority))?;
    let text = &message.text;
    let values = Values {
        found,
        line: text,
        message: log::message::of(text),
        nearby: Vec::new(),
        frames: Vec::new(),
        image: &input.container.image,
        withheld: false,
    };
    let agreeing = matched.iter().filter(|(other, its)| {
        its.rule.cause == found.rule.cause
            && (its.rule.name != found.rule.name
                || other.origin.starts_with("status") != message.origin.starts_with("status"))
    });
    let quotes = [(*message, found)].into_iter().chain(agreeing.take(1).map(|(other, its)| (*other, its)));
    let weight = if found.rule.cause == Cause::Unknown { Weight::Hint } else { Weight::Stated };
    let candidate = Candidate::of(values.finding(), weight)
        .at_most(certainty)
        .citing(quotes.flat_map(|(message, found)| message.quotes(found.span.end)));
    Some(next_steps(input, &values, refine(input, &values, candidate)))
}

fn next_steps(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let image = input.container.image.as_str();
    let look_up = |describe| {
        input.kubectl(describe).value(&values.get("name")?).to("See whether it exists, and which keys it has.")
    };
    match candidate.finding.cause {
        Cause::MissingConfigMap => candidate.running(look_up("describe configmap")),
        Cause::MissingSecret => candidate.running(look_up("describe secret")),
        Cause::QuotaExceeded => candidate
            .running(input.kubectl("describe resourcequota").to("See what the quota allows and what is in use.")),
        Cause::ImageNotFound => {
            candidate.running(Command::new("docker manifest inspect").value(image).to("Ask the registry for it."))
        }
        Cause::ImagePullDenied if !candidate.finding.rule.starts_with("image-policy") => pull_secrets(input, candidate),
        Cause::InvalidImageName if candidate.finding.rule == "image-short-name" && !image.is_empty() => {
            let library = if image.contains('/') { "" } else { "library/" };
            candidate.first_suggesting(format!("If the image is Docker Hub's, write docker.io/{library}{image}."))
        }
        _ => candidate,
    }
}

fn pull_secrets(input: &DiagnosisInput, candidate: Candidate) -> Candidate {
    if let Some(event) = input.events(&["FailedToRetrieveImagePullSecret"]).next() {
        return candidate
            .citing([event_quote(event)])
            .suggesting("A pull Secret that the Pod names does not exist in its namespace: create it there.");
    }
    match input.pod.image_pull_secrets.as_slice() {
        [] => candidate.citing([input.spec_quote("no imagePullSecrets")]),
        names => candidate.citing([input.spec_quote(&format!("imagePullSecrets: {}", names.join(", ")))]),
    }
}

/// A Pod that the kubelet refused after it had been scheduled.
pub fn rejected(input: &DiagnosisInput) -> Option<Candidate> {
    let pod = input.pod;
    let node = input.occurrence.node.as_ref().map_or("its node".into(), |node| format!("node {}", node.name));
    let (cause, what, advice) = match pod.reason.as_str() {
        reason if reason.starts_with("OutOf") => (
            Cause::InsufficientResources,
            format!("it has too little {} left", reason.trim_start_matches("OutOf").replace("pods", "room for Pods")),
            "Lower the request or free the node. A Pod that sets nodeName bypasses the scheduler, which would have waited for room.",
        ),
        "VolumeAttachmentLimitExceeded" => (
            Cause::InsufficientResources,
            "it can attach no more volumes".into(),
            "Spread Pods with volumes over more nodes, or use a node type that allows more attachments. A Pod that a controller replaces is scheduled afresh.",
        ),
        "PodFeatureUnsupported" | "PodLevelResourcesNotSupported" | "InitContainerRestartPolicyForbidden" => (
            Cause::NodeSelectorMismatch,
            "it lacks a feature that the Pod uses".into(),
            "Select nodes whose kubelet and runtime have the feature that the message names, or do without it.",
        ),
        "UnexpectedAdmissionError" => (
            Cause::InsufficientResources,
            "a device that it asks for could not be allocated".into(),
            "Check the device plugin on that node; this is common just after the node restarts.",
        ),
        "TopologyAffinityError" | "SMTAlignmentError" => (
            Cause::InsufficientResources,
            "its CPUs and devices cannot be aligned as the node's policy demands".into(),
            "Ask for fewer CPUs or devices, or relax the kubelet's topology policy.",
        ),
        "NodeAffinity" | "MatchNodeSelector" | "PodOSNotSupported" | "PodOSSelectorNodeLabelDoesNotMatch" => (
            Cause::NodeSelectorMismatch,
            "its labels do not match the Pod's selector".into(),
            "Compare the Pod's nodeSelector and affinity with the node's labels, which may be late after a restart.",
        ),
        "NodePorts" | "PodFitsHostPorts" => (
            Cause::PortInUse,
            "a host port that the Pod asks for is taken".into(),
            "Drop the hostPort, or keep such Pods on separate nodes.",
        ),
        "TaintToleration" => (
            Cause::UntoleratedTaint,
            "it has a taint that the Pod does not tolerate".into(),
            "Leave out nodeName, so that the scheduler chooses a node that the Pod may use.",
        ),
        "SysctlForbidden" | "AppArmor" | "SupplementalGroupsPolicyNotSupported" => (
            Cause::SecurityContextConflict,
            "it does not allow the Pod's security settings".into(),
            "Remove the setting, or enable it on the node's kubelet.",
        ),
        "NodeShutdown" | "Evicted" | "" => return None,
        other if input.occurrence.symptom == Symptom::Rejected => {
            (Cause::Unknown, format!("of {other}"), "See the kubelet's message for what it objects to.")
        }
        _ => return None,
    };
    let confidence = match cause {
        _ if pod.reason.starts_with("OutOf") || pod.reason == "VolumeAttachmentLimitExceeded" => Confidence::High,
        Cause::NodeSelectorMismatch => Confidence::High,
        Cause::Unknown => Confidence::Low,
        _ => Confidence::Medium,
    };
    let summary = format!("The kubelet on {node} refused the Pod because {what}.");
    Some(
        Candidate::new("kubelet-admission", cause, confidence, Weight::Overriding, summary)
            .citing([input.status_quote(&format!("{}: {}", pod.reason, pod.message))])
            .suggesting(advice),
    )
}
