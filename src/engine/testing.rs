//! Builds objects and plays them to a detector. Times are seconds from an arbitrary start.

use std::sync::Arc;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{
    detect::{Failure, Signal},
    diagnose::Catalogue,
    pipeline::Pipeline,
    report::{
        draft::{Draft, Update},
        ledger::MergeContext,
    },
};
use crate::{
    api::{FailureReport, Symptom},
    config::Config,
    model::{Change, Decode, Observation},
};

pub fn at(second: i64) -> Timestamp {
    Timestamp::from_second(1_800_000_000 + second).unwrap()
}

/// `base` with a JSON merge patch applied.
pub fn with(mut base: Value, patch: Value) -> Value {
    let Value::Object(patch) = patch else { return patch };
    for (key, value) in patch {
        base[&key] = with(base[&key].take(), value);
    }
    base
}

pub fn running(since: i64) -> Value {
    json!({"running": {"startedAt": at(since)}})
}

pub fn waiting(reason: &str) -> Value {
    json!({"waiting": {"reason": reason, "message": format!("about {reason}")}})
}

pub fn ended(exit_code: i32, from: i64, to: i64) -> Value {
    let id = format!("containerd://{from}");
    json!({"terminated": {"exitCode": exit_code, "startedAt": at(from), "finishedAt": at(to), "containerID": id}})
}

/// A status for the container `main`.
pub fn status(restarts: u32, state: Value, last_state: Value) -> Value {
    json!({"name": "main", "containerID": "containerd://now", "restartCount": restarts, "state": state, "lastState": last_state})
}

/// A replica of the Deployment `web`.
pub fn replica(name: &str, status: Value) -> Value {
    let owner =
        json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-abc", "uid": "rs", "controller": true});
    let is_ready = !status["state"]["running"].is_null();
    let ready = json!({"type": "Ready", "status": if is_ready { "True" } else { "False" }, "lastTransitionTime": status["state"]["running"]["startedAt"]});
    json!({
        "kind": "Pod",
        "metadata": {
            "name": name, "namespace": "shop", "uid": name, "creationTimestamp": at(0),
            "labels": {"pod-template-hash": "abc"}, "ownerReferences": [owner],
        },
        "spec": {"nodeName": "node-1", "restartPolicy": "Always", "containers": [{"name": "main"}]},
        "status": {"phase": "Running", "startTime": at(0), "conditions": [ready], "containerStatuses": [status]},
    })
}

/// A Pod of the Job `train`.
pub fn attempt(name: &str, phase: &str, state: Value) -> Value {
    let owner = json!({"apiVersion": "batch/v1", "kind": "Job", "name": "train", "uid": "train", "controller": true});
    let patch = json!({"metadata": {"ownerReferences": [owner]}, "spec": {"restartPolicy": "Never"}, "status": {"phase": phase}});
    with(replica(name, status(0, state, json!({}))), patch)
}

pub fn deleting(object: Value, since: i64) -> Value {
    with(object, json!({"metadata": {"deletionTimestamp": at(since + 30), "deletionGracePeriodSeconds": 30}}))
}

/// A run of the CronJob `nightly`, with a verdict if one is given as `(type, reason)`.
pub fn job(name: &str, verdict: Option<(&str, &str)>) -> Value {
    let conditions: Vec<Value> =
        verdict.iter().map(|(kind, reason)| json!({"type": kind, "status": "True", "reason": reason})).collect();
    let owner =
        json!({"apiVersion": "batch/v1", "kind": "CronJob", "name": "nightly", "uid": "cron", "controller": true});
    json!({
        "kind": "Job",
        "metadata": {"name": name, "namespace": "shop", "uid": name, "creationTimestamp": at(0), "ownerReferences": [owner]},
        "status": {"startTime": at(0), "conditions": conditions},
    })
}

pub fn event(kind: &str, name: &str, reason: &str, message: &str, second: i64) -> Value {
    let is_normal = ["Killing", "Pulling", "Pulled", "TriggeredScaleUp", "SuccessfulDelete"].contains(&reason);
    json!({
        "kind": "Event", "metadata": {"name": format!("{name}.{second}")},
        "involvedObject": {"kind": kind, "namespace": "shop", "name": name, "uid": name},
        "type": if is_normal { "Normal" } else { "Warning" }, "reason": reason, "message": message,
        "firstTimestamp": at(second), "lastTimestamp": at(second),
    })
}

fn observation(object: &Value, is_deleted: bool) -> Observation {
    fn change<T: Decode>(object: &Value, is_deleted: bool) -> Change<T> {
        let decoded = T::decode(&object.to_string()).unwrap();
        if is_deleted { Change::Deleted(decoded) } else { Change::Applied(decoded) }
    }
    match object["kind"].as_str().unwrap() {
        "Pod" => Observation::Pod(change(object, is_deleted).map(Arc::new)),
        "Job" => Observation::Job(change(object, is_deleted)),
        "Event" => Observation::Event(change(object, is_deleted)),
        "Node" => Observation::Node(change(object, is_deleted)),
        "Deployment" => Observation::Controller("Deployment", change(object, is_deleted)),
        "StatefulSet" => Observation::Controller("StatefulSet", change(object, is_deleted)),
        "DaemonSet" => Observation::Controller("DaemonSet", change(object, is_deleted)),
        "CronJob" => Observation::CronJob(change(object, is_deleted)),
        "Namespace" => Observation::Namespace(change(object, is_deleted)),
        _ => Observation::ReplicaSet(change(object, is_deleted)),
    }
}

pub struct Scene {
    pub detector: Pipeline,
    pub signals: Vec<Signal>,
}

impl Scene {
    /// A detector that has synced with an empty cluster.
    pub fn new() -> Self {
        Self::starting(0, [])
    }

    /// A detector that starts up and finds these objects.
    pub fn starting<const N: usize>(second: i64, objects: [Value; N]) -> Self {
        let mut scene = Self { detector: Pipeline::new(Arc::new(Config::default()), true), signals: Vec::new() };
        for object in objects {
            scene.apply(second, object);
        }
        let signals = scene.detector.synced(at(second));
        scene.signals.extend(signals);
        scene
    }

    pub fn apply(&mut self, second: i64, object: Value) -> &mut Self {
        self.signals.extend(self.detector.observe(observation(&object, false), at(second)));
        self
    }

    pub fn delete(&mut self, second: i64, object: Value) -> &mut Self {
        self.signals.extend(self.detector.observe(observation(&object, true), at(second)));
        self
    }

    pub fn tick(&mut self, second: i64) -> &mut Self {
        self.signals.extend(self.detector.tick(at(second)));
        self
    }

    /// Merges the signals since this was last called into the reports, as the writer would.
    pub fn write(&mut self, second: i64, reports: &mut Vec<FailureReport>, catalogue: &Catalogue) {
        for signal in std::mem::take(&mut self.signals) {
            let mut draft = Draft::default();
            let id = match signal {
                Signal::Failure(failure) => {
                    draft.add_failure(&failure, None, at(second));
                    draft.add_occurrence(self.detector.describe(&failure, None));
                    failure.report
                }
                Signal::JobFailed(failure) => {
                    let id = failure.report.clone();
                    draft.apply(Update::JobFailed(failure));
                    id
                }
                Signal::Amend(id, amendment) => {
                    draft.apply(Update::Amend(amendment));
                    id
                }
                _ => continue,
            };
            let is_it = |report: &FailureReport| report.metadata.name.as_ref() == Some(&id.name);
            if draft.identity.is_some() && !reports.iter().any(is_it) {
                reports.push(FailureReport::empty(&id));
            }
            if let Some(report) = reports.iter_mut().find(|report| is_it(report)) {
                draft.merge_into(report, MergeContext::default(), "coroner", catalogue);
            }
        }
    }

    /// The failures since this was last called.
    pub fn failures(&mut self) -> Vec<Failure> {
        self.signals
            .drain(..)
            .filter_map(|signal| if let Signal::Failure(failure) = signal { Some(*failure) } else { None })
            .collect()
    }

    pub fn symptoms(&mut self) -> Vec<Symptom> {
        self.failures().iter().map(|failure| failure.symptom).collect()
    }
}
