//! A team's own rules, on the shared operator.

use crate::support::*;

const FAILS: &str = "cat /etc/licence";

fn rule(name: &str, pattern: &str) -> String {
    let rule = json!({
        "name": name, "cause": "LicenceMissing", "match": [pattern], "summary": "The licence is not mounted.",
        "runbook": "https://wiki.example.com/licence",
    });
    let kind = json!({"apiVersion": "coroner.dev/v1alpha1", "kind": "FailureRule"});
    merged(kind, json!({"metadata": {"name": name}, "spec": {"rules": [rule]}})).to_string()
}

fn await_ready(namespace: &Namespace, name: &str) -> Value {
    let is_current = |rule: &Value| rule["status"]["observedGeneration"] == rule["metadata"]["generation"];
    namespace.await_object("failurerules", name, is_current)["status"]["conditions"][0].take()
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn an_editors_rule_diagnoses_its_own_namespace_again_and_no_other() {
    let (own, other) = (Namespace::new("rules"), Namespace::new("rules-other"));
    own.kubectl(&["create", "rolebinding", "editor", "--clusterrole=edit", "--user=editor"]);
    own.kubectl(&["create", "rolebinding", "viewer", "--clusterrole=view", "--user=viewer"]);
    let apply_as = |user: &str, manifest: &str| {
        attempt(command("kubectl").args(["-n", &own.name, "--as", user, "apply", "-f", "-"]), manifest)
    };
    own.create(&job("solve", FAILS));
    other.create(&job("solve", FAILS));
    own.await_cause("solve", "MissingFile");
    let untouched = other.await_cause("solve", "MissingFile");

    eventually("an editor may write a rule", || apply_as("editor", &rule("broken", "(licence")).ok());
    apply_as("editor", &rule("licence", "/etc/licence")).unwrap();
    assert!(apply_as("viewer", &rule("viewers", "licence")).unwrap_err().contains("orbidden"));
    let broken = await_ready(&own, "broken");
    assert_eq!((&broken["status"], &broken["reason"]), (&json!("False"), &json!("Invalid")));
    assert!(broken["message"].as_str().unwrap().starts_with("spec.rules[0] (broken): match[0]"), "{broken}");
    assert_eq!(await_ready(&own, "licence")["status"], "True");
    let report = own.await_cause("solve", "LicenceMissing");
    assert_eq!(report["status"]["diagnosis"]["runbook"], "https://wiki.example.com/licence");
    assert!(own.kubectl(&["get", "failurerules", "--as=viewer"]).contains("1 rule in use"));
    let live = run(command(BINARY).args(["diagnose", "-n", &own.name, "--as=viewer"]), "");
    assert!(live.starts_with("LicenceMissing"), "{live}");

    own.kubectl(&["delete", "failurerule", "licence", "--as=editor"]);
    own.await_cause("solve", "MissingFile");
    assert_eq!(
        other.await_cause("solve", "MissingFile")["status"]["rulesVersion"],
        untouched["status"]["rulesVersion"]
    );

    // What a log showed is all that such a namespace stores, so its rules must be used at the capture.
    kubectl(&["annotate", "namespace", &own.name, "coroner.dev/logs=diagnosis-only"]);
    apply_as("editor", &rule("broken", "/etc/licence")).unwrap();
    assert_eq!(await_ready(&own, "broken")["status"], "True");
    own.create(&job("withheld", &format!("sleep 5; {FAILS}")));
    let report = own.await_cause("withheld", "LicenceMissing");
    assert_eq!(report["spec"]["occurrences"][0]["log"]["missing"], "Withheld");
}
