//! A Pod or a Job of which there are only events, in the state that the latest of them shows.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    ago, controlled_by,
    events::{Event, latest},
    kinds::{JOB_FAILURES, job_failure},
};

/// No event says how a container ended. This stands in while the failure is detected, and is then removed.
pub const UNKNOWN_EXIT_CODE: i32 = -1;
/// Twice the kubelet's longest back-off: a failure that is not repeated within it is over.
const QUIET_SECONDS: i64 = 600;

pub fn job([_, namespace, name]: [&str; 3], events: &[Event], now: Timestamp) -> Option<Value> {
    let failure = latest(events, |event| JOB_FAILURES.contains(&event.reason));
    let last = latest(events, |event| matches!(event.reason, "FailedCreate" | "SuccessfulCreate" | "Completed"));
    if failure.is_none() && last?.reason != "FailedCreate" {
        return None;
    }
    let conditions = Vec::from_iter(failure.map(|event| job_failure(event, now)));
    Some(json!({"metadata": {"name": name, "namespace": namespace}, "status": {"conditions": conditions}}))
}

/// Nothing for a Pod that is well or was deleted. `owner` is the kind and name of its controller.
pub fn pod(
    [_, namespace, name]: [&str; 3],
    owner: Option<(&str, &str)>,
    events: &[Event],
    now: Timestamp,
) -> Option<Value> {
    let last = |reason: &str| latest(events, |event| event.reason == reason);
    let (mut status, failure) = ended(events).or_else(|| {
        let is_deleted = events.iter().any(|event| event.says("Killing", "Stopping container"));
        if is_deleted { None } else { troubled(events, now) }
    })?;
    let container = failure.named_container().or_else(|| last("Started")?.named_container()).unwrap_or_default();
    if let Some(own) = status.pointer_mut("/containerStatuses/0") {
        own["name"] = container.into();
    }
    let began = ago(now, events.iter().filter_map(|event| event.first_age).max());
    status["startTime"] = json!(began.filter(|_| failure.reason != "FailedScheduling"));
    let mut metadata = json!({"name": name, "namespace": namespace, "creationTimestamp": began});
    if let Some((kind, owner)) = owner {
        metadata["ownerReferences"] = controlled_by(kind, owner);
        let hash = owner.rsplit_once('-').filter(|_| kind == "ReplicaSet");
        metadata["labels"] = json!({"pod-template-hash": hash.map(|(_, hash)| hash)});
    }
    let is_about_image =
        ["image \"", "image name \"", "image tag \""].iter().any(|words| failure.message.contains(words));
    let image = failure.message.split('"').nth(1).filter(|_| is_about_image);
    let spec = json!({
        "nodeName": last("Scheduled").and_then(|event| event.word_after(" to ")),
        "restartPolicy": if owner.is_some_and(|(kind, _)| kind == "Job") { "OnFailure" } else { "Always" },
        "containers": [{"name": container, "image": image}],
    });
    Some(json!({"metadata": metadata, "spec": spec, "status": status}))
}

fn ended<'e, 'a>(events: &'e [Event<'a>]) -> Option<(Value, &'e Event<'a>)> {
    let event = latest(events, |event| {
        event.reason == "Preempted" || (event.is_warning && matches!(event.reason, "Evicted" | "DeadlineExceeded"))
    })?;
    let reason = if event.reason == "Preempted" { "Preempting" } else { event.reason };
    Some((json!({"phase": "Failed", "reason": reason, "message": event.message}), event))
}

fn troubled<'e, 'a>(events: &'e [Event<'a>], now: Timestamp) -> Option<(Value, &'e Event<'a>)> {
    let last = |reasons: &[&str]| latest(events, |event| reasons.contains(&event.reason));
    let stands = |failure: &&Event, steps: &[&str]| last(steps).is_none_or(|step| step.age > failure.age);
    let is_recent = |event: &&Event| event.age <= Some(QUIET_SECONDS);
    let scheduled = json!({"type": "PodScheduled", "status": "True"});
    let waiting = |reason: &str| json!({"phase": "Pending", "conditions": [scheduled], "containerStatuses": [{"state": {"waiting": {"reason": reason}}}]});

    let is_pull = |event: &Event| {
        event.says("Failed", "pull image") || event.says("Failed", "ErrImage") || event.says("BackOff", "pulling image")
    };
    if let Some(event) = latest(events, is_pull).filter(|event| stands(event, &["Started"])) {
        let detailed = latest(events, |event| is_pull(event) && event.message.contains("image \""));
        return Some((waiting("ImagePullBackOff"), detailed.unwrap_or(event)));
    }
    if let Some(event) =
        last(&["InspectFailed", "ErrImageNeverPull", "Failed"]).filter(|event| stands(event, &["Started"]))
    {
        let about_image = last(&["InspectFailed", "ErrImageNeverPull"]);
        let reason = match about_image.map(|event| event.reason) {
            Some("InspectFailed") => "InvalidImageName",
            Some(reason) => reason,
            None => "CreateContainerError",
        };
        return Some((waiting(reason), about_image.unwrap_or(event)));
    }
    let is_end = |event: &Event| {
        event.says("BackOff", "restarting") || event.says("Killing", " probe") || event.reason == "FailedPostStartHook"
    };
    if let Some(event) = latest(events, is_end).filter(|event| is_recent(event) || stands(event, &["Started"])) {
        let mut status = waiting("CrashLoopBackOff");
        let end = json!({"exitCode": UNKNOWN_EXIT_CODE, "finishedAt": ago(now, event.age)});
        (status["phase"], status["containerStatuses"][0]["lastState"]) = ("Running".into(), json!({"terminated": end}));
        return Some((status, event));
    }
    let set_up =
        last(&["FailedMount", "FailedAttachVolume", "FailedMapVolume", "FailedCreatePodSandBox", "NetworkNotReady"]);
    if let Some(event) = set_up.filter(|_| last(&["Pulling", "Pulled", "Started"]).is_none()) {
        return Some((waiting("ContainerCreating"), event));
    }
    if let Some(event) = last(&["FailedScheduling"]).filter(|_| last(&["Scheduled", "Pulled", "Started"]).is_none()) {
        let condition = json!({"type": "PodScheduled", "status": "False", "reason": "Unschedulable"});
        return Some((json!({"phase": "Pending", "conditions": [condition]}), event));
    }
    // A probe that failed a few times while the program started is no failure.
    let unready = latest(events, |event| event.says("Unhealthy", "Readiness")).filter(is_recent)?;
    let start = last(&["Started"]).filter(|start| unready.age.map(|age| age * 2) < start.age)?;
    let running = json!({"state": {"running": {"startedAt": ago(now, start.age)}}});
    let conditions = json!([scheduled, {"type": "Ready", "status": "False"}]);
    Some((json!({"phase": "Running", "conditions": conditions, "containerStatuses": [running]}), unready))
}
