//! Fills in what the API server would have, and mends what people and converters mistype.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{api::naming::short_hash, engine::state::key::Key};

/// Each container that has failed costs a pass over its whole Pod, so only with a bound is time linear.
pub const MAX_CONTAINERS: usize = 100;

/// Gives a hand-written or trimmed object the references and IDs that detection goes by.
pub fn completed(kind: &str, mut object: Value, uids: &HashMap<Key, String>) -> Value {
    let namespace = text(&object["metadata"]["namespace"]).to_owned();
    let link = |reference: &mut Value| {
        let kind = text(&reference["kind"]);
        let identity =
            [kind, if kind == "Node" { "" } else { &namespace }, text(&reference["name"])].map(str::to_owned);
        fill(
            reference,
            "",
            "uid",
            uids.get(&Key::of(identity.each_ref().map(String::as_str)))
                .cloned()
                .unwrap_or_else(|| made_up_uid(&identity)),
        );
        identity
    };
    if let Some([owner]) = elements(&mut object, "/metadata/ownerReferences").get_mut(..) {
        fill(owner, "", "controller", true);
    }
    for owner in elements(&mut object, "/metadata/ownerReferences") {
        let [kind, ..] = link(owner);
        fill(owner, "", "apiVersion", if kind.ends_with("Job") { "batch/v1" } else { "apps/v1" });
    }
    for key in ["involvedObject", "regarding"] {
        if let Some(reference) = object.get_mut(key) {
            let [_, namespace, _] = link(reference);
            fill(reference, "", "namespace", namespace);
        }
    }
    if kind == "Pod" {
        fill(&mut object, "", "spec", json!({}));
        fill(&mut object, "/spec", "restartPolicy", "Always");
        fill(&mut object, "/spec", "containers", json!([]));
        let uid = text(&object["metadata"]["uid"]).to_owned();
        for list in ["/status/initContainerStatuses", "/status/containerStatuses"] {
            elements(&mut object, list).iter_mut().for_each(|status| identify_instances(status, &uid));
        }
    }
    object
}

/// A waiting container keeps the ID of the instance that last ran.
fn identify_instances(status: &mut Value, pod_uid: &str) {
    let id = |instance| format!("unknown://{}", short_hash(&[pod_uid, text(&status["name"]), instance]));
    let stated = |value: &Value| value["containerID"].as_str().filter(|id| !id.is_empty()).map(str::to_owned);
    let is_waiting = status["state"]["waiting"].is_object();
    let own = stated(status).or_else(|| stated(&status["state"]["terminated"]));
    let last = stated(&status["lastState"]["terminated"]).or(own.clone().filter(|_| is_waiting));
    let last = last.unwrap_or_else(|| id("last"));
    let own = own.unwrap_or_else(|| if is_waiting { last.clone() } else { id("current") });
    if !is_waiting || status["lastState"]["terminated"].is_object() {
        fill(status, "", "containerID", own.clone());
    }
    for (pointer, id) in [("/state/terminated", own), ("/lastState/terminated", last)] {
        // The kubelet itself gives no ID to a container that it has lost.
        if status.pointer(pointer).is_some_and(|ended| ended["reason"] != "ContainerStatusUnknown") {
            fill(status, pointer, "containerID", id);
        }
    }
}

/// Keeps the containers that look worst, and says whether any were dropped.
pub fn drop_excess_containers(pod: &mut Value) -> bool {
    const STATUSES: [&str; 2] = ["/status/initContainerStatuses", "/status/containerStatuses"];
    let statuses = STATUSES.iter().filter_map(|list| pod.pointer(list)?.as_array()).flatten();
    let has_failed = |state: &Value| state["terminated"]["exitCode"].as_i64().is_some_and(|code| code != 0);
    let wellness = |status: &Value| {
        let is_blocked = status["state"]["waiting"]["reason"]
            .as_str()
            .is_some_and(|reason| !matches!(reason, "PodInitializing" | "ContainerCreating"));
        (!has_failed(&status["state"]), !is_blocked, !has_failed(&status["lastState"]), status["ready"] == true)
    };
    let mut ranked: Vec<_> = statuses.enumerate().map(|(place, status)| (wellness(status), place)).collect();
    if ranked.len() <= MAX_CONTAINERS {
        return false;
    }
    ranked.sort_unstable();
    let kept: HashSet<_> = ranked.iter().take(MAX_CONTAINERS).map(|(_, place)| *place).collect();
    let (mut places, mut names) = (0.., HashSet::new());
    for list in STATUSES {
        let Some(Value::Array(statuses)) = pod.pointer_mut(list) else { continue };
        statuses.retain(|_| places.next().is_some_and(|place| kept.contains(&place)));
        names.extend(statuses.iter().map(|status| text(&status["name"]).to_owned()));
    }
    for list in ["/spec/initContainers", "/spec/containers"] {
        let Some(Value::Array(containers)) = pod.pointer_mut(list) else { continue };
        // Another container's variables may hold a secret that these print.
        containers.retain(|container| names.contains(text(&container["name"])) || container["env"].is_array());
    }
    true
}

pub fn longest_list(value: &Value) -> usize {
    match value {
        Value::Object(fields) => fields.values().map(longest_list).max().unwrap_or(0),
        Value::Array(items) => items.iter().map(longest_list).fold(items.len(), usize::max),
        _ => 0,
    }
}

pub fn made_up_uid([kind, namespace, name]: &[String; 3]) -> String {
    format!("unknown-{}", short_hash(&[kind, namespace, name]))
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn elements<'a>(object: &'a mut Value, pointer: &str) -> &'a mut [Value] {
    object.pointer_mut(pointer).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// Sets a field that is absent or empty, if the object that should hold it exists.
pub fn fill(object: &mut Value, pointer: &str, key: &str, value: impl Into<Value>) {
    let Some(fields) = object.pointer_mut(pointer).and_then(Value::as_object_mut) else { return };
    if fields.get(key).is_none_or(|present| present == "") {
        fields.insert(key.to_owned(), value.into());
    }
}

/// Drops nulls, as Go does, and mends the scalars that people and converters mistype, such as an unquoted `True`.
pub fn tidy(value: &mut Value, key: &str) {
    const TEXT: [&str; 10] =
        ["name", "namespace", "uid", "resourceVersion", "status", "value", "values", "command", "args", "sizeLimit"];
    const TEXT_MAPS: [&str; 6] = ["labels", "annotations", "nodeSelector", "matchLabels", "requests", "limits"];
    const NUMBERS: [&str; 6] = ["count", "exitCode", "restartCount", "containerPort", "failed", "backoffLimit"];
    const NUMBER_ENDS: [&str; 5] = ["Seconds", "Threshold", "eplicas", "eneration", "priority"];
    match value {
        Value::Object(fields) => {
            fields.retain(|name, field| !field.is_null() && name != "managedFields");
            let holds_text = TEXT_MAPS.contains(&key);
            fields.iter_mut().for_each(|(name, field)| tidy(field, if holds_text { "value" } else { name }));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| tidy(item, key)),
        Value::Bool(holds) if key == "status" => *value = if *holds { "True" } else { "False" }.into(),
        Value::Bool(_) | Value::Number(_) if TEXT.contains(&key) => *value = value.to_string().into(),
        Value::String(text) if NUMBERS.contains(&key) || NUMBER_ENDS.iter().any(|end| key.ends_with(end)) => {
            restore_whole_number(&text.clone(), value)
        }
        Value::Number(number) if number.is_f64() => restore_whole_number(&number.to_string(), value),
        _ => {}
    }
}

fn restore_whole_number(text: &str, value: &mut Value) {
    if let Ok(number) = text.trim_end_matches(".0").parse::<i64>() {
        *value = number.into();
    }
}

pub fn newest_time(value: &Value) -> Option<Timestamp> {
    let in_field = |(key, field): (&String, &Value)| match (key.as_str(), field) {
        // A deletion timestamp is the end of the grace period, which may not have come.
        ("annotations" | "labels" | "deletionTimestamp", _) => None,
        (key, Value::String(time)) if ["Time", "Timestamp", "At", "Seen"].iter().any(|end| key.ends_with(end)) => {
            time.parse().ok()
        }
        _ => newest_time(field),
    };
    match value {
        Value::Object(fields) => fields.iter().filter_map(in_field).max(),
        Value::Array(items) => items.iter().filter_map(newest_time).max(),
        _ => None,
    }
}
