//! A Pod from its description. What is not printed is worked out where the rest shows it, and otherwise left out.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    ago,
    events::{Event, age, latest},
    fields::Field,
    later, metadata, spec,
};

/// How long the API server keeps an Event, by default.
const EVENT_SECONDS: i64 = 3600;

fn containers<'a>(pod: Field<'a>) -> impl Iterator<Item = Field<'a>> {
    pod.child("Init Containers").children().chain(pod.child("Containers").children())
}

/// A state's fields after its message, whose lines may be indented in any way.
fn times(state: Field) -> Field {
    let above = state.body.rfind("Exit Code:").and_then(|end| state.body.get(..end)).unwrap_or_default();
    Field::holding(state.body.get(above.trim_end_matches([' ', '\t']).len()..).unwrap_or_default())
}

fn started(container: Field) -> Option<Timestamp> {
    times(container.child("State")).time("Started").or_else(|| times(container.child("Last State")).time("Started"))
}

fn restarts(container: Field) -> i64 {
    container.number("Restart Count").unwrap_or(0)
}

/// When a description was printed.
pub enum Clock {
    /// An event has an age, and its moment is also printed as a time.
    Known(Timestamp),
    AtLeast(Option<Timestamp>),
}

pub fn clock(pod: Field, events: &[Event]) -> Clock {
    let start = pod.time("Start Time");
    let states =
        containers(pod).flat_map(|container| [container.child("State"), container.child("Last State")].map(times));
    let newest = states.flat_map(|state| [state.time("Started"), state.time("Finished")]).max().flatten().max(start);
    // The kubelet drops events when there are many, so the last of a series need not be about the last start.
    let by_last_start = latest(events, |event| event.reason == "Started").and_then(|event| {
        let container = containers(pod).find(|container| Some(container.key) == event.named_container())?;
        let is_complete = event.count.map_or(1, i64::from) > restarts(container);
        later(started(container).filter(|_| is_complete)?, event.age)
    });
    let by_scheduling = || later(start?, latest(events, |event| event.reason == "Scheduled")?.age);
    if let Some(known) = by_last_start.or_else(by_scheduling) {
        return Clock::Known(newest.map_or(known, |newest| newest.max(known)));
    }
    let oldest = events.iter().filter(|event| event.source == "kubelet").filter_map(|event| event.first_age).max();
    // If later events are there and those of its only start are not, they have expired.
    let has_expired = oldest.is_some()
        && events.iter().all(|event| event.reason == "Unhealthy")
        && containers(pod).all(|it| restarts(it) == 0);
    let passed = if has_expired { oldest.max(Some(EVENT_SECONDS)) } else { oldest };
    Clock::AtLeast(newest.max(start.and_then(|start| later(start, passed))))
}

/// Whether a container has a status whose state was left out of the paste.
pub fn lacks_a_state(pod: Field) -> bool {
    let is_running = pod.text("Status") == Some("Running");
    let has_status = |container: Field| {
        container.find("Container ID").is_some() || (is_running && container.find("Image").is_some())
    };
    containers(pod).any(|container| has_status(container) && container.find("State").is_none())
}

/// For a description whose `Status` was not pasted.
fn likely_phase(pod: Field) -> &'static str {
    let regular = || pod.child("Containers").children();
    let has_ended = |container: Field| container.child("State").value == "Terminated" && restarts(container) == 0;
    let has_failed = |container: Field| times(container.child("State")).number("Exit Code") != Some(0);
    match () {
        () if regular().all(|container| started(container).is_none()) => "Pending",
        () if !regular().all(has_ended) => "Running",
        () if regular().any(has_failed) => "Failed",
        () => "Succeeded",
    }
}

pub fn object(pod: Field, events: &[Event], now: Timestamp) -> Result<Value, String> {
    let names_a_container = |container: Field| container.find("Image").is_some();
    if !pod.child("Containers").children().any(names_a_container) {
        return Err("its description is cut short, or has lost its indentation".into());
    }
    if let Some(container) =
        containers(pod).find(|container| container.find("State").is_some() && status(*container).is_none())
    {
        return Err(format!("the state of its container {} is cut short or garbled", container.key));
    }
    if lacks_a_state(pod) && containers(pod).all(|container| container.find("State").is_none()) {
        return Err("its description is cut short before the state of its containers".into());
    }
    let assigned = || latest(events, |event| event.reason == "Scheduled")?.word_after(" to ");
    let node = if pod.find("Node").is_some() { pod.text("Node") } else { assigned() };
    let (node, node_address) = node.map_or(("", ""), |node| node.split_once('/').unwrap_or((node, "")));
    let stated = pod.text("Status").unwrap_or_else(|| likely_phase(pod));
    let has_started = containers(pod).any(|container| started(container).is_some());
    let (mut metadata, mut spec) = (metadata(pod), spec::pod_spec(pod));
    metadata["creationTimestamp"] = json!(created(pod, events, now));
    let phase = match stated.strip_prefix("Terminating") {
        Some(lasts) => {
            let lasted = age(lasts.trim_start_matches(" (lasts ").trim_end_matches(')')).unwrap_or(0);
            metadata["deletionTimestamp"] = json!(ago(now, Some(lasted)));
            metadata["deletionGracePeriodSeconds"] = pod.number("Termination Grace Period").into();
            spec["terminationGracePeriodSeconds"] = pod.number("Termination Grace Period").into();
            if has_started { "Running" } else { "Pending" }
        }
        None => stated,
    };
    spec["nodeName"] = node.into();
    spec["restartPolicy"] = restart_policy(pod, phase).into();
    spec["hostNetwork"] = (pod.text("IP") == Some(node_address)).then_some(true).into();
    let first_start = pod.child("Containers").children().filter_map(started).min();
    for (place, container) in pod.child("Init Containers").children().enumerate() {
        if let Some(own) = spec["initContainers"].get_mut(place).filter(|_| is_sidecar(container, first_start)) {
            own["restartPolicy"] = "Always".into();
        }
    }
    let statuses = |key| pod.child(key).children().filter_map(status).collect::<Value>();
    let conditions = pod.child("Conditions").rows().take(32).filter_map(|row| condition(pod, &row, events, now));
    let status = json!({
        "phase": phase, "reason": pod.text("Reason"), "message": pod.text("Message"),
        "startTime": pod.time("Start Time"), "podIP": pod.text("IP"),
        "conditions": conditions.collect::<Value>(),
        "initContainerStatuses": statuses("Init Containers"), "containerStatuses": statuses("Containers"),
    });
    Ok(json!({"metadata": metadata, "spec": spec, "status": status}))
}

fn created(pod: Field, events: &[Event], now: Timestamp) -> Option<Timestamp> {
    let oldest = events.iter().filter_map(|event| event.first_age).max();
    // Only a Pod whose events have expired has none.
    let expired = (pod.child("Events").value == "<none>").then_some(EVENT_SECONDS);
    pod.time("Start Time").or_else(|| ago(now, oldest.or(expired)))
}

fn restart_policy(pod: Field, phase: &str) -> &'static str {
    let has_restarted = pod
        .child("Containers")
        .children()
        .any(|container| restarts(container) > 0 || container.find("Last State").is_some());
    match pod.text("Controlled By").and_then(|owner| owner.split('/').next()) {
        Some("ReplicaSet" | "StatefulSet" | "DaemonSet" | "ReplicationController" | "Node") => "Always",
        Some("Job") if has_restarted => "OnFailure",
        Some("Job" | "Workflow" | "TaskRun") => "Never",
        _ if phase == "Succeeded" && has_restarted => "OnFailure",
        _ if matches!(phase, "Succeeded" | "Failed") && !has_restarted => "Never",
        _ => "Always",
    }
}

/// Any other init container has ended well before the first of the regular ones starts.
fn is_sidecar(container: Field, first_start: Option<Timestamp>) -> bool {
    let state = container.child("State");
    let has_ended_in_time = times(state).number("Exit Code") == Some(0) && times(state).time("Finished") <= first_start;
    let is_serving = state.value == "Running" && container.text("Ready") == Some("True");
    is_serving || (first_start.is_some() && !has_ended_in_time && state.text("Reason") != Some("PodInitializing"))
}

fn status(container: Field) -> Option<Value> {
    let last = match container.find("Last State") {
        Some(last) => state(last)?,
        None => json!({}),
    };
    Some(json!({
        "name": container.key, "containerID": container.text("Container ID"), "imageID": container.text("Image ID"),
        "ready": container.text("Ready") == Some("True"), "restartCount": restarts(container),
        "state": state(container.find("State")?)?, "lastState": last,
    }))
}

fn state(state: Field) -> Option<Value> {
    let times = times(state);
    let above = state.body.strip_suffix(times.body).filter(|above| !above.is_empty()).unwrap_or(state.body);
    let (above, message) = above.split_once("Message:").map_or((above, None), |(above, it)| (above, Some(it.trim())));
    let reason = Field::holding(above).text("Reason");
    match state.value {
        "Waiting" => Some(json!({"waiting": {"reason": reason.unwrap_or_default(), "message": message}})),
        "Running" => Some(json!({"running": {"startedAt": times.time("Started")}})),
        "Terminated" => Some(json!({"terminated": {
            "reason": reason, "message": message, "exitCode": times.number("Exit Code")?, "signal": times.number("Signal"),
            "startedAt": times.time("Started"), "finishedAt": times.time("Finished"),
        }})),
        _ => None,
    }
}

/// Only a condition's type and status are printed.
fn condition(pod: Field, row: &[&str], events: &[Event], now: Timestamp) -> Option<Value> {
    let [kind, status, ..] = *row else { return None };
    let mut condition = json!({"type": kind, "status": status});
    let last = |reason: &str| latest(events, |event| event.reason == reason);
    let (reason, since) = match (kind, status) {
        ("PodScheduled", "True") => ("", pod.time("Start Time")),
        ("PodScheduled", _) if last("FailedScheduling").is_some() => ("Unschedulable", None),
        ("Ready", "True") => ("", containers(pod).filter_map(started).max()),
        ("Ready", _) => {
            let closed: Vec<_> =
                pod.child("Readiness Gates").rows().filter(|gate| gate.get(1) != Some(&"True")).collect();
            let are_ready = pod.child("Containers").children().all(|container| container.text("Ready") == Some("True"));
            match closed.first().and_then(|gate| gate.first()).filter(|_| are_ready) {
                Some(gate) => {
                    condition["message"] = format!("{gate} is not True").into();
                    ("ReadinessGatesNotReady", None)
                }
                None => ("", turned_unready(pod, events, now)),
            }
        }
        ("DisruptionTarget", "True") => {
            let causes = [
                ("Preempted", "PreemptionByScheduler"),
                ("TaintManagerEviction", "DeletionByTaintManager"),
                ("Evicted", "TerminationByKubelet"),
            ];
            let known = causes.into_iter().find_map(|(event, reason)| Some((reason, ago(now, last(event)?.first_age))));
            known.unwrap_or_default()
        }
        _ => ("", None),
    };
    (condition["reason"], condition["lastTransitionTime"]) = (reason.into(), json!(since));
    Some(condition)
}

/// When its readiness probe began to fail, if that was well after it was first tried.
fn turned_unready(pod: Field, events: &[Event], now: Timestamp) -> Option<Timestamp> {
    /// An age of over ten minutes is in whole ones.
    const ROUNDING_SECONDS: i64 = 120;
    let container = pod.child("Containers").children().find(|container| container.text("Ready") == Some("False"))?;
    let setting = |name| {
        let (_, rest) = container.text("Readiness")?.rsplit_once(name)?;
        rest.split('s').next()?.parse::<u16>().ok().map(i64::from)
    };
    let is_held_back =
        container.find("Startup").is_some() && events.iter().any(|event| event.says("Unhealthy", "Startup"));
    let first_tried =
        later(started(container)?, Some(setting(" delay=")? + 2 * setting(" period=")? + ROUNDING_SECONDS))?;
    let failing = events.iter().filter(|event| event.says("Unhealthy", "Readiness") && event.count.is_some());
    ago(now, failing.filter_map(|event| event.first_age).max()).filter(|began| *began > first_tried && !is_held_back)
}

/// The container that an event is about. Older kubectls do not print it.
pub fn container_of<'a>(spec: &'a Value, event: &'a Event) -> Option<&'a str> {
    let all =
        || ["initContainers", "containers"].into_iter().filter_map(|list| spec[list].as_array()).flatten().take(100);
    let name = |container: &'a Value| container["name"].as_str();
    let probe = format!("{}Probe", event.message.split(' ').next().unwrap_or_default().to_lowercase());
    let image = event.word_after("image ");
    let mut fitting = all().filter(|container| match event.reason {
        "Unhealthy" => container[&probe].is_object(),
        _ => image.is_some() && container["image"].as_str() == image,
    });
    let only = fitting.next().filter(|_| fitting.next().is_none());
    event.named_container().filter(|named| all().any(|it| name(it) == Some(named))).or_else(|| name(only?))
}
