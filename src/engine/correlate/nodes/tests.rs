//! Nodes, through the whole detector. Times are seconds from an arbitrary zero.

mod health;
mod restarts;

use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{
    api::Class,
    config::Config,
    engine::{
        detect::{Amendment, NodeFailure, Signal},
        pipeline::Pipeline,
        report::{status::WorkloadHealth, summary::ReportSummary},
    },
    model::{Change, Decode, Observation},
};

const LONG_AGO: i64 = -200_000;

fn at(second: i64) -> Timestamp {
    Timestamp::from_second(1_770_000_000 + second).unwrap()
}

/// A detector, and all that it has said.
struct Cluster {
    detector: Pipeline,
    now: i64,
    nodes: BTreeMap<String, NodeFailure>,
    /// Each failure's subject, and whether it is linked to a node's report.
    failures: Vec<(String, bool)>,
    amendments: Vec<(String, Amendment)>,
    expected: Vec<&'static str>,
}

impl Cluster {
    /// A detector that starts at time zero and finds these objects.
    fn found(objects: impl IntoIterator<Item = Value>) -> Self {
        let mut cluster = Self {
            detector: Pipeline::new(Arc::new(Config::default()), true),
            now: 0,
            nodes: BTreeMap::new(),
            failures: Vec::new(),
            amendments: Vec::new(),
            expected: Vec::new(),
        };
        cluster.apply(objects);
        let signals = cluster.detector.synced(at(0));
        cluster.hear(signals);
        cluster
    }

    fn of(nodes: usize) -> Self {
        Self::found((1..=nodes).map(|number| node(&format!("n{number}"))))
    }

    fn apply(&mut self, objects: impl IntoIterator<Item = Value>) -> &mut Self {
        fn applied<T: Decode>(object: &Value) -> Change<T> {
            Change::Applied(T::decode(&object.to_string()).unwrap())
        }
        for object in objects {
            let observation = match object["kind"].as_str().unwrap() {
                "Node" => Observation::Node(applied(&object)),
                "Event" => Observation::Event(applied(&object)),
                "Job" => Observation::Job(applied(&object)),
                _ => Observation::Pod(applied(&object).map(Arc::new)),
            };
            let signals = self.detector.observe(observation, at(self.now));
            self.hear(signals);
        }
        self
    }

    fn until(&mut self, second: i64) -> &mut Self {
        while self.now < second {
            self.now += 1;
            let signals = self.detector.tick(at(self.now));
            self.hear(signals);
        }
        self
    }

    fn hear(&mut self, signals: Vec<Signal>) {
        for signal in signals {
            match signal {
                Signal::Node(trouble) => {
                    self.nodes.insert(trouble.report.clone(), *trouble);
                }
                Signal::AmendNode(report, amendment) => self.amendments.push((report, amendment)),
                Signal::Failure(failure) if !failure.is_repeat => {
                    self.failures.push((failure.workload.subject.name.clone(), failure.explained_by.is_some()));
                }
                Signal::Amend(report, amendment) => self.amendments.push((report.name, amendment)),
                Signal::Expected(label) => self.expected.push(label),
                _ => {}
            }
        }
    }

    /// Each node report's subject, class and number of victims.
    fn blamed(&self) -> Vec<(&str, Class, u32)> {
        self.nodes.values().map(|node| (node.subject.name.as_str(), node.class, node.incident.affected_count)).collect()
    }

    fn failed(&self) -> Vec<(&str, bool)> {
        let mut failed: Vec<_> = self.failures.iter().map(|(name, linked)| (name.as_str(), *linked)).collect();
        failed.sort_unstable();
        failed.dedup();
        failed
    }

    fn superseded(&self) -> usize {
        self.amendments.iter().filter(|(_, amendment)| matches!(amendment, Amendment::Superseded(_))).count()
    }

    fn health(&mut self) -> WorkloadHealth {
        let trouble = self.nodes.values().next().unwrap();
        let summary = ReportSummary {
            name: trouble.report.clone(),
            subject: trouble.subject.clone(),
            class: Some(trouble.class),
            first_seen: Some(trouble.first_seen),
            last_seen: Some(trouble.last_seen),
            ..ReportSummary::default()
        };
        self.detector.sweep(&[&summary], at(self.now))[0].health
    }
}

fn with(mut object: Value, path: &str, value: Value) -> Value {
    *path.split('.').fold(&mut object, |parent, key| &mut parent[key]) = value;
    object
}

fn node(name: &str) -> Value {
    let metadata = json!({"name": name, "uid": name, "creationTimestamp": at(LONG_AGO * 2)});
    ready(
        json!({"kind": "Node", "metadata": metadata, "status": {"nodeInfo": {"bootID": "boot-1"}}}),
        "True",
        LONG_AGO,
        "",
    )
}

/// As AWS's node termination handler sets it.
fn aws_taint(why: &str) -> Value {
    json!([{"key": format!("aws-node-termination-handler/{why}"), "value": "event-1", "effect": "NoSchedule"}])
}

fn ready(node: Value, status: &str, since: i64, message: &str) -> Value {
    let condition = json!({"type": "Ready", "status": status, "lastTransitionTime": at(since), "message": message});
    with(node, "status.conditions", json!([condition]))
}

/// A Pod that is bound and no more. Its StatefulSet has its name, up to any dot.
fn bound(name: &str, node: &str, since: i64) -> Value {
    let owner = name.split('.').next().unwrap();
    let owner =
        json!({"apiVersion": "apps/v1", "kind": "StatefulSet", "name": owner, "uid": owner, "controller": true});
    json!({
        "kind": "Pod",
        "metadata": {"namespace": "shop", "name": name, "uid": name, "creationTimestamp": at(since), "ownerReferences": [owner]},
        "spec": {"nodeName": node, "restartPolicy": "Always", "containers": [{"name": "app"}]},
        "status": {"phase": "Pending", "conditions": [{"type": "PodScheduled", "status": "True", "lastTransitionTime": at(since)}]},
    })
}

fn waiting(name: &str, node: &str, since: i64, reason: &str, message: &str) -> Value {
    let pod = with(bound(name, node, since), "status.startTime", json!(at(since)));
    with(
        pod,
        "status.containerStatuses",
        json!([{"name": "app", "state": {"waiting": {"reason": reason, "message": message}}}]),
    )
}

fn running(name: &str, node: &str, since: i64) -> Value {
    let status =
        json!({"name": "app", "containerID": name, "ready": true, "state": {"running": {"startedAt": at(since)}}});
    let ready = json!({"type": "Ready", "status": "True", "lastTransitionTime": at(since)});
    let status =
        json!({"phase": "Running", "startTime": at(since), "conditions": [ready], "containerStatuses": [status]});
    with(bound(name, node, since), "status", status)
}

fn in_job(pod: Value, job: &str) -> Value {
    let owner = json!({"apiVersion": "batch/v1", "kind": "Job", "name": job, "uid": job, "controller": true});
    with(with(pod, "metadata.ownerReferences", json!([owner])), "spec.restartPolicy", json!("OnFailure"))
}

fn event(kind: &str, name: &str, reason: &str, message: &str, second: i64) -> Value {
    json!({
        "kind": "Event", "type": "Warning", "reason": reason, "message": message, "lastTimestamp": at(second), "firstTimestamp": at(second),
        "metadata": {"name": format!("{name}.{reason}")},
        "involvedObject": {"kind": kind, "namespace": if kind == "Pod" { "shop" } else { "" }, "name": name, "uid": name},
    })
}
