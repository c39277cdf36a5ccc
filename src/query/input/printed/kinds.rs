//! Tells a description's kind, which it does not state, and converts those that are not Pods.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    ago,
    events::{Event, latest},
    fields::{self, Field},
    metadata, pod,
    spec::{number_or_name, taint, template},
};

/// The reasons with which the Job controller gives up.
pub const JOB_FAILURES: [&str; 5] =
    ["BackoffLimitExceeded", "DeadlineExceeded", "PodFailurePolicy", "FailedIndexes", "MaxFailedIndexesExceeded"];

/// The first key that a description has decides.
const MARKS: [(&str, &str); 19] = [
    ("API Version", ""),
    ("Schedule", ""),
    ("Claim", ""),
    ("Pods Statuses", "Job"),
    ("StrategyType", "Deployment"),
    ("Update Strategy", "StatefulSet"),
    ("Desired Number of Nodes Scheduled", "DaemonSet"),
    ("Pods Status", "ReplicaSet"),
    ("Pod Template", ""),
    ("Roles", "Node"),
    ("Taints", "Node"),
    ("Session Affinity", "Service"),
    ("TargetPort", "Service"),
    ("StorageClass", "PersistentVolumeClaim"),
    ("Containers", "Pod"),
    ("Init Containers", "Pod"),
    ("Node", "Pod"),
    ("Priority", "Pod"),
    ("Service Account", "Pod"),
];

/// Nothing for a kind that is not read.
pub fn kind_of(description: Field) -> Option<&'static str> {
    let keys: Vec<_> = description.children().map(|field| field.key).collect();
    MARKS.iter().find(|(key, _)| keys.contains(key)).map(|(_, kind)| *kind).filter(|kind| !kind.is_empty())
}

/// The kind whose description these events are the end of.
pub fn kind_by_events(events: &[Event]) -> &'static str {
    let of = |event: &Event| match event.source {
        "job-controller" => Some("Job"),
        "replicaset-controller" => Some("ReplicaSet"),
        "statefulset-controller" => Some("StatefulSet"),
        "daemonset-controller" => Some("DaemonSet"),
        "deployment-controller" => Some("Deployment"),
        "persistentvolume-controller" => Some("PersistentVolumeClaim"),
        _ => event.message.contains(" status is now: ").then_some("Node"),
    };
    events.iter().find_map(of).unwrap_or("Pod")
}

/// The latest moment that it tells of.
pub fn newest_time(described: Field, events: &[Event]) -> Option<Timestamp> {
    let oldest = events.iter().filter_map(|event| event.first_age).max();
    let began = described.time("Start Time").or(described.time("CreationTimestamp"));
    let conditions = described.child("Conditions").rows().filter_map(|row| fields::time(&row.get(2..8)?.join(" ")));
    let times = [
        began,
        began.and_then(|began| super::later(began, oldest)),
        described.time("Completed At"),
        described.child("Lease").time("RenewTime"),
    ];
    times.into_iter().flatten().chain(conditions).max()
}

pub fn object(kind: &str, described: Field, events: &[Event], now: Timestamp) -> Result<Value, String> {
    let (spec, status) = match kind {
        "Pod" => return pod::object(described, events, now),
        "Job" => job(described, events, now),
        "Node" => node(described),
        "Service" => (service(described), json!({})),
        "PersistentVolumeClaim" => claim(described),
        _ => controller(described),
    };
    let mut metadata = metadata(described);
    metadata["creationTimestamp"] = json!(described.time("CreationTimestamp").or(described.time("Start Time")));
    Ok(json!({"metadata": metadata, "spec": spec, "status": status}))
}

pub fn job_failure(event: &Event, now: Timestamp) -> Value {
    json!({"type": "Failed", "status": "True", "reason": event.reason, "message": event.message, "lastTransitionTime": ago(now, event.age)})
}

/// A Job's conditions are not printed.
fn job(job: Field, events: &[Event], now: Timestamp) -> (Value, Value) {
    let (counts, limit) = (job.child("Pods Statuses"), job.number("Backoff Limit"));
    let (active, failed) = (counts.count_of("Active").or(counts.count_of("Running")), counts.count_of("Failed"));
    let is_suspended = job.text("Suspend") == Some("true");
    let is_given_up = active == Some(0) && failed > Some(0) && !is_suspended && job.child("Events").value == "<none>";
    let verdict = match (job.time("Completed At"), latest(events, |event| JOB_FAILURES.contains(&event.reason))) {
        (Some(at), _) => Some(json!({"type": "Complete", "status": "True", "lastTransitionTime": at})),
        (None, Some(event)) => Some(job_failure(event, now)),
        (None, None) if failed > limit.or(Some(6)) => {
            Some(json!({"type": "Failed", "status": "True", "reason": "BackoffLimitExceeded"}))
        }
        (None, None) => is_given_up.then(|| json!({"type": "Failed", "status": "True"})),
    };
    let spec = json!({
        "completions": job.number("Completions"), "backoffLimit": limit, "suspend": is_suspended,
        "activeDeadlineSeconds": job.number("Active Deadline Seconds"), "template": template(job),
    });
    let status = json!({
        "startTime": job.time("Start Time"), "active": active, "failed": failed,
        "succeeded": counts.count_of("Succeeded"), "conditions": Vec::from_iter(verdict),
    });
    (spec, status)
}

fn controller(controller: Field) -> (Value, Value) {
    let replicas = controller.child("Replicas");
    let condition = |row: Vec<&str>| json!({"type": row.first(), "status": row.get(1), "reason": row.get(2)});
    let is_plain = |selector: &Field| !selector.value.contains([' ', '!']);
    let selector =
        controller.find("Selector").filter(is_plain).map(|selector| json!({"matchLabels": selector.labels()}));
    let current = replicas.count_of("total").or(replicas.count_of("current"));
    let current = current.or(controller.number("Current Number of Nodes Scheduled"));
    // A StatefulSet does not say, and is not taken to be in mid-rollout for that.
    let updated = replicas.count_of("updated").or(controller.number("Number of Nodes Scheduled with Up-to-date Pods"));
    let ready = replicas.count_of("available").or(controller.number("Number of Nodes Scheduled with Available Pods"));
    let spec = json!({
        "replicas": replicas.count_of("desired"), "minReadySeconds": controller.number("MinReadySeconds"),
        "selector": selector, "template": template(controller),
    });
    let status = json!({
        "replicas": current, "updatedReplicas": updated.or(current), "readyReplicas": ready,
        "desiredNumberScheduled": controller.number("Desired Number of Nodes Scheduled"),
        "conditions": controller.child("Conditions").rows().map(condition).collect::<Value>(),
    });
    (spec, status)
}

fn node(node: Field) -> (Value, Value) {
    // The type and status, two times of six words each, the reason and the message.
    let condition = |row: Vec<&str>| {
        let since = fields::time(&row.get(8..14)?.join(" "));
        let message = row.get(15..).map(|words| words.join(" "));
        Some(
            json!({"type": row.first(), "status": row.get(1), "lastTransitionTime": since, "reason": row.get(14), "message": message}),
        )
    };
    let address = |address: Field| json!({"type": address.key, "address": address.value});
    let system = node.child("System Info");
    let spec = json!({
        "unschedulable": node.text("Unschedulable") == Some("true"),
        "taints": node.child("Taints").entries().map(taint).collect::<Value>(),
    });
    let status = json!({
        "conditions": node.child("Conditions").rows().filter_map(condition).collect::<Value>(),
        "addresses": node.child("Addresses").children().map(address).collect::<Value>(),
        "capacity": node.child("Capacity").mapping(), "allocatable": node.child("Allocatable").mapping(),
        "nodeInfo": {
            "architecture": system.text("Architecture"), "bootID": system.text("Boot ID"),
            "kubeletVersion": system.text("Kubelet Version"), "containerRuntimeVersion": system.text("Container Runtime Version"),
        },
    });
    (spec, status)
}

fn service(service: Field) -> Value {
    let mut ports: Vec<Value> = Vec::new();
    for field in service.children() {
        let (name, port) = field.value.rsplit_once([' ', '\t']).unwrap_or(("", field.value));
        match (field.key, port.split_once('/'), ports.last_mut()) {
            ("Port", Some((number, protocol)), _) => {
                let name = Some(name.trim()).filter(|name| !matches!(*name, "" | "<unset>"));
                ports.push(json!({"name": name, "port": number_or_name(number), "protocol": protocol}));
            }
            ("TargetPort", Some((target, _)), Some(port)) => port["targetPort"] = number_or_name(target),
            _ => {}
        }
    }
    let addresses = service.text("IPs").map(|addresses| addresses.split(',').collect::<Value>());
    json!({
        "type": service.text("Type"), "selector": service.child("Selector").labels(), "ports": ports,
        "clusterIP": service.text("IP"), "clusterIPs": addresses, "externalName": service.text("External Name"),
    })
}

/// The addresses of the first few of a Service's ready endpoints.
pub fn endpoints(service: Field<'_>) -> impl Iterator<Item = &str> {
    let lists = service.children().filter(|field| field.key == "Endpoints").flat_map(|field| field.value.split(','));
    lists.filter_map(|endpoint| Some(endpoint.rsplit_once(':')?.0.trim_matches(['[', ']'])))
}

fn claim(claim: Field) -> (Value, Value) {
    let mode = |short| match short {
        "RWO" => "ReadWriteOnce",
        "ROX" => "ReadOnlyMany",
        "RWX" => "ReadWriteMany",
        "RWOP" => "ReadWriteOncePod",
        other => other,
    };
    let modes = claim.text("Access Modes").map(|modes| modes.split(',').map(mode).collect::<Value>());
    let spec = json!({
        "storageClassName": claim.text("StorageClass"), "volumeName": claim.text("Volume"),
        "volumeMode": claim.text("VolumeMode"), "accessModes": modes,
    });
    let phase = match claim.text("Status") {
        Some(status) if status.starts_with("Terminating") => {
            Some(if claim.text("Volume").is_some() { "Bound" } else { "Pending" })
        }
        phase => phase,
    };
    (spec, json!({"phase": phase, "capacity": claim.text("Capacity").map(|size| json!({"storage": size}))}))
}
