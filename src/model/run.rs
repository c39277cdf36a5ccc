//! The objects in which workflow engines record how a run ended.

use std::{collections::HashMap, sync::LazyLock};

use jiff::Timestamp;
use regex::Regex;
use serde::Deserialize;

use super::{Condition, Decode, Meta, nullable};

/// A kind of run. The chart grants `get` on each.
pub struct RunKind {
    pub group: &'static str,
    pub name: &'static str,
    pub plural: &'static str,
}

pub const RUN_KINDS: [RunKind; 10] = [
    RunKind { group: "argoproj.io", name: "Workflow", plural: "workflows" },
    RunKind { group: "tekton.dev", name: "TaskRun", plural: "taskruns" },
    RunKind { group: "sparkoperator.k8s.io", name: "SparkApplication", plural: "sparkapplications" },
    RunKind { group: "jobset.x-k8s.io", name: "JobSet", plural: "jobsets" },
    RunKind { group: "kubeflow.org", name: "JAXJob", plural: "jaxjobs" },
    RunKind { group: "kubeflow.org", name: "MPIJob", plural: "mpijobs" },
    RunKind { group: "kubeflow.org", name: "PaddleJob", plural: "paddlejobs" },
    RunKind { group: "kubeflow.org", name: "PyTorchJob", plural: "pytorchjobs" },
    RunKind { group: "kubeflow.org", name: "TFJob", plural: "tfjobs" },
    RunKind { group: "kubeflow.org", name: "XGBoostJob", plural: "xgboostjobs" },
];

impl RunKind {
    pub fn find(api_version: &str, kind: &str) -> Option<&'static Self> {
        let (group, _) = api_version.split_once('/')?;
        RUN_KINDS.iter().find(|known| known.group == group && known.name == kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Running,
    Succeeded,
    Failed,
    /// It failed because a person stopped it, or its pipeline allows it to fail.
    Excused,
}

/// A run of any of [`RUN_KINDS`].
#[derive(Clone, Debug)]
pub struct Run {
    pub metadata: Meta,
    pub verdict: Verdict,
    pub ended_at: Option<Timestamp>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    kind: String,
    metadata: Meta,
    #[serde(deserialize_with = "nullable")]
    spec: Spec,
    #[serde(deserialize_with = "nullable")]
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    shutdown: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    #[serde(deserialize_with = "nullable")]
    conditions: Vec<Condition>,
    phase: String,
    finished_at: Option<Timestamp>,
    #[serde(deserialize_with = "nullable")]
    nodes: HashMap<String, ArgoNode>,
    #[serde(deserialize_with = "nullable")]
    application_state: SparkState,
    termination_time: Option<Timestamp>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ArgoNode {
    name: String,
    #[serde(rename = "type")]
    kind: String,
    phase: String,
    finished_at: Option<Timestamp>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SparkState {
    state: String,
}

type Reading = (Verdict, Option<Timestamp>);

impl Decode for Run {
    fn decode(json: &str) -> serde_json::Result<Self> {
        let object: Object = serde_json::from_str(json)?;
        let (verdict, ended_at) = match object.kind.as_str() {
            "Workflow" => of_workflow(&object, json),
            "SparkApplication" => of_spark_application(&object.status),
            _ => of_conditions(&object.status.conditions),
        };
        Ok(Self { metadata: object.metadata, verdict, ended_at })
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

fn of_workflow(Object { spec, status, .. }: &Object, json: &str) -> Reading {
    let is_stopped = !spec.shutdown.is_empty();
    match status.phase.as_str() {
        "Succeeded" => (Verdict::Succeeded, status.finished_at),
        "Failed" | "Error" if is_stopped => (Verdict::Excused, status.finished_at),
        "Failed" | "Error" => (Verdict::Failed, status.finished_at),
        // A Workflow stays Running until its other branches end, which may take hours.
        _ => match status.nodes.values().filter(|node| node.has_failed_for_good()).map(|it| it.finished_at).max() {
            Some(at) if !is_stopped && !may_tolerate_a_failure(json) => (Verdict::Failed, at),
            _ => (Verdict::Running, None),
        },
    }
}

impl ArgoNode {
    /// An attempt's name ends in its number, as in `build(0)`, and so do the names of all that is inside it.
    fn has_failed_for_good(&self) -> bool {
        let is_attempt = |rest: &str| rest.split_once(')').is_some_and(|(inner, _)| inner.parse::<u32>().is_ok());
        matches!(self.kind.as_str(), "Pod" | "Retry")
            && matches!(self.phase.as_str(), "Failed" | "Error")
            && !self.name.split('(').skip(1).any(is_attempt)
            && !self.name.contains(".hooks.")
            && !self.name.contains(".onExit")
    }
}

/// Templates are in the spec or copied into the status, at any depth. When in doubt, the phase is waited for.
fn may_tolerate_a_failure(json: &str) -> bool {
    const PATTERN: &str = r#""continueOn"|"depends"\s*:\s*"[^"]*(\|\||!|Failed|Errored|AnySucceeded)"#;
    static TOLERANCE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(PATTERN).ok());
    TOLERANCE.as_ref().is_none_or(|tolerance| tolerance.is_match(json))
}

/// `FAILING` and `SUBMISSION_FAILED` come before the operator decides whether to try again.
fn of_spark_application(status: &Status) -> Reading {
    match status.application_state.state.as_str() {
        "COMPLETED" => (Verdict::Succeeded, status.termination_time),
        "FAILED" => (Verdict::Failed, status.termination_time),
        _ => (Verdict::Running, None),
    }
}

/// Tekton has one condition, which is Unknown during a retry. Kubeflow and JobSet have one for each end.
fn of_conditions(conditions: &[Condition]) -> Reading {
    let reading = |condition: &Condition| {
        let verdict = match (condition.kind.as_str(), condition.status.as_str(), condition.reason.as_str()) {
            ("Succeeded" | "Completed", "True", _) => Verdict::Succeeded,
            ("Succeeded", "False", "TaskRunCancelled" | "FailureIgnored") => Verdict::Excused,
            ("Succeeded", "False", _) | ("Failed", "True", _) => Verdict::Failed,
            _ => return None,
        };
        Some((verdict, condition.last_transition_time))
    };
    conditions.iter().find_map(reading).unwrap_or((Verdict::Running, None))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::{Verdict::*, *};

    fn verdict(kind: &str, spec: Value, status: Value) -> Verdict {
        Run::decode(&json!({"kind": kind, "spec": spec, "status": status}).to_string()).unwrap().verdict
    }

    #[test]
    fn each_engine_says_it_in_its_own_way() {
        let condition =
            |kind, status, reason| json!({"conditions": [{"type": kind, "status": status, "reason": reason}]});
        let spark = |state| json!({"applicationState": {"state": state}, "terminationTime": null});
        for (kind, status, expected) in [
            ("Workflow", json!(null), Running),
            ("Workflow", json!({"phase": "Succeeded"}), Succeeded),
            ("Workflow", json!({"phase": "Error", "conditions": [{"type": "Completed", "status": "True"}]}), Failed),
            ("TaskRun", condition("Succeeded", "Unknown", "ToBeRetried"), Running),
            ("TaskRun", condition("Succeeded", "True", "Succeeded"), Succeeded),
            ("TaskRun", condition("Succeeded", "False", "Failed"), Failed),
            ("TaskRun", condition("Succeeded", "False", "FailureIgnored"), Excused),
            ("SparkApplication", spark("FAILING"), Running),
            ("SparkApplication", spark("FAILED"), Failed),
            ("SparkApplication", spark("COMPLETED"), Succeeded),
            ("PyTorchJob", condition("Restarting", "True", ""), Running),
            ("PyTorchJob", condition("Failed", "True", ""), Failed),
            ("JobSet", condition("Completed", "True", ""), Succeeded),
        ] {
            assert_eq!(verdict(kind, json!({}), status.clone()), expected, "{kind} {status}");
        }
        assert_eq!(verdict("Workflow", json!({"shutdown": "Stop"}), json!({"phase": "Failed"})), Excused);
    }

    #[test]
    fn a_running_workflow_has_failed_once_nothing_can_make_a_step_good() {
        let task = |task| json!({"templates": [{"dag": {"tasks": [task]}}]});
        for (node, kind, spec, expected) in [
            ("etl.load", "Pod", task(json!({"depends": "extract.Succeeded && clean"})), Failed),
            ("etl.load(2:eu)", "Retry", json!({}), Failed),
            ("etl.load(0)", "Pod", json!({}), Running),
            ("etl(0).load", "Retry", json!({}), Running),
            ("etl.hooks.running", "Pod", json!({}), Running),
            ("etl.load", "Pod", task(json!({"continueOn": {"failed": true}})), Running),
            ("etl.load", "Pod", task(json!({"depends": "load.Failed"})), Running),
            ("etl.load", "Pod", json!({"shutdown": "Stop"}), Running),
        ] {
            let status = json!({"phase": "Running", "nodes": {"1": {"name": node, "type": kind, "phase": "Failed"}}});
            assert_eq!(verdict("Workflow", spec.clone(), status), expected, "{node} {spec}");
        }
    }
}
