//! Runs `coroner diagnose` on the workflow engines' Pods in `tests/engines/`.

#![cfg(test)]

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};

/// A minute after the Tekton step failed.
const SOON: &str = "2026-03-10T09:51:00Z";
/// Past every threshold.
const LATER: &str = "2026-03-10T12:00:00Z";

fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/engines").join(name)
}

fn reports(at: &str, paths: &[&Path]) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_coroner"));
    let output = command.args(["diagnose", "--at", at, "-o", "json"]).args(paths).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_value(serde_json::from_slice::<Value>(&output.stdout).unwrap()["items"].take()).unwrap()
}

fn only_report(name: &str) -> Value {
    let expected: Value = serde_json::from_slice(&fs::read(case(name).join("expected.json")).unwrap()).unwrap();
    let [report]: [Value; 1] = reports(LATER, &[&case(name)]).try_into().unwrap();
    let diagnosis = &report["status"]["diagnosis"];
    assert_eq!(diagnosis["cause"], expected["cause"], "{diagnosis:#}");
    assert!(diagnosis["evidence"].to_string().contains(expected["evidence"].as_str().unwrap()), "{diagnosis:#}");
    report
}

#[test]
fn what_engines_do_on_purpose_is_not_reported() {
    for name in ["argo-sidecar-stopped", "kueue-queued-pod"] {
        assert_eq!(reports(LATER, &[&case(name)]), [Value::Null; 0], "{name}");
    }
    assert_eq!(reports("2026-03-10T10:00:00Z", &[&case("knative-drain-hook")]), [Value::Null; 0]);
}

#[test]
fn only_the_tekton_step_that_failed_is_counted() {
    let spec = &only_report("tekton-skipped-steps")["spec"];
    assert_eq!(spec["count"], 1);
    assert_eq!(spec["occurrences"][0]["container"]["name"], "step-test");
    assert_eq!(spec["owner"], json!({"kind": "Step", "name": "ci.build"}));
    assert_eq!(spec["outcome"], "Failed");
}

#[test]
fn an_executor_that_spark_replaced_ends_as_its_driver_did() {
    let report = only_report("spark-operator-executor-retried");
    assert_eq!(report["spec"]["outcome"], "Succeeded");
    assert_eq!(report["status"]["reason"], "Recovered");
}

#[test]
fn a_saved_run_gives_the_verdict() {
    let (pods, folder) = (case("tekton-skipped-steps"), tempfile::tempdir().unwrap());
    assert_eq!(reports(SOON, &[&pods])[0]["spec"]["outcome"], "Retrying");
    for (at, status, outcome) in
        [(SOON, "False", "Failed"), (SOON, "True", "Succeeded"), (LATER, "Unknown", "Retrying")]
    {
        let run = json!({
            "apiVersion": "tekton.dev/v1", "kind": "TaskRun",
            "metadata": {"name": "ci-run-x7k2p-build", "namespace": "shop", "uid": "3aae573d-d4d0-36b1-066d-0acda0e4ddab"},
            "status": {"conditions": [{"type": "Succeeded", "status": status}]},
        });
        let file = folder.path().join("run.json");
        fs::write(&file, run.to_string()).unwrap();
        assert_eq!(reports(at, &[&pods, &file])[0]["spec"]["outcome"], outcome);
    }
}
