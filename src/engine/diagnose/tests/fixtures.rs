//! Reads the fixtures: an occurrence's fields, some shorthands for them, and what the diagnosis must be.

use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{
    api::{Cause, Confidence, FailureReportSpec},
    config::RuleSource,
    engine::diagnose::signatures,
};

#[derive(Clone, Deserialize)]
pub struct Fixture {
    #[serde(skip)]
    pub name: String,
    pub cause: Cause,
    /// The rule that must win.
    pub rule: Option<String>,
    /// The cause that this is a near miss for.
    pub not: Option<Cause>,
    pub confidence: Option<Confidence>,
    /// Causes among the other findings.
    #[serde(default)]
    pub also: Vec<Cause>,
    /// Text that the main finding must have, and must not.
    #[serde(default)]
    pub says: Vec<String>,
    #[serde(default)]
    pub omits: Vec<String>,
    #[serde(default)]
    spec: Map<String, Value>,
    #[serde(default)]
    then: Vec<Map<String, Value>>,
    #[serde(flatten)]
    first: Map<String, Value>,
}

pub fn all() -> Vec<Fixture> {
    static ALL: LazyLock<Vec<Fixture>> = LazyLock::new(read_all);
    ALL.clone()
}

fn read_all() -> Vec<Fixture> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/diagnose/tests/fixtures");
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: std::path::PathBuf| {
        let file = path.file_name().unwrap().to_string_lossy().into_owned();
        let parsed: Result<Vec<Fixture>, _> = serde_saphyr::from_str(&std::fs::read_to_string(path).unwrap());
        let fixtures = parsed.unwrap_or_else(|error| panic!("{file}: {error}")).into_iter().enumerate();
        fixtures.map(move |(position, fixture)| Fixture { name: format!("{file}[{position}]"), ..fixture })
    };
    paths.into_iter().flat_map(read).chain(examples()).collect()
}

/// Each example beside a built-in rule, as the text that the rule reads.
fn examples() -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for rule in signatures::built_in().unwrap() {
        let field = match rule.source {
            RuleSource::Log => "log",
            RuleSource::ImagePull => "pull",
            RuleSource::ContainerStart => "start",
            RuleSource::Mount => "mount",
            RuleSource::Sandbox => "sandbox",
            RuleSource::Admission => "refused",
        };
        for (position, example) in rule.examples.iter().enumerate() {
            let fixture = serde_json::from_value(json!({"cause": rule.cause, "rule": rule.name, field: example}));
            fixtures.push(Fixture { name: format!("{}.examples[{position}]", rule.name), ..fixture.unwrap() });
        }
    }
    fixtures
}

impl Fixture {
    pub fn spec(&self) -> FailureReportSpec {
        let occurrences: Vec<_> = [&self.first].into_iter().chain(&self.then).enumerate().map(occurrence).collect();
        let mut spec = json!({"subject": {"kind": "Job", "name": "work"}, "occurrences": occurrences});
        overlay(&mut spec, self.spec.clone().into());
        serde_json::from_value(spec).unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }
}

/// By default, container `app` ran for 50 seconds and exited with 1.
fn occurrence((minute, fields): (usize, &Map<String, Value>)) -> Value {
    let (started, ended) = (format!("2026-03-10T09:0{minute}:00Z"), format!("2026-03-10T09:0{minute}:50Z"));
    let mut occurrence = json!({
        "id": format!("o{minute}"), "at": ended, "symptom": "Exited",
        "pod": {"name": "p"}, "container": {"name": "app", "image": "app:1"},
    });
    for (key, value) in fields {
        let event = |symptom, reason| json!({"symptom": symptom, "events": [{"reason": reason, "message": value}]});
        let waiting = |reason| json!({"symptom": "CannotStart", "waiting": {"reason": reason, "message": value}});
        let expanded = match key.as_str() {
            "log" => json!({"log": {"text": value}}),
            "exit" => json!({"termination": {"exitCode": value}}),
            "pull" => waiting("ErrImagePull"),
            "start" => waiting("CreateContainerConfigError"),
            "mount" => event("Pending", "FailedMount"),
            "sandbox" => event("Pending", "FailedCreatePodSandBox"),
            "unschedulable" => event("Pending", "FailedScheduling"),
            "refused" => event("CannotCreatePods", "FailedCreate"),
            _ => json!({key: value}),
        };
        overlay(&mut occurrence, expanded);
    }
    if occurrence["symptom"] == "Exited" || occurrence["termination"].is_object() {
        let mut termination = json!({"exitCode": 1, "reason": "Error", "startedAt": started, "finishedAt": ended});
        overlay(&mut termination, Some(occurrence["termination"].take()).filter(Value::is_object).unwrap_or(json!({})));
        occurrence["termination"] = termination;
    }
    occurrence
}

fn overlay(base: &mut Value, changes: Value) {
    match changes {
        Value::Object(fields) if base.is_object() => {
            fields.into_iter().for_each(|(key, value)| overlay(&mut base[key], value));
        }
        other => *base = other,
    }
}
