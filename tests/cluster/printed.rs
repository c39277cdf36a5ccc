//! What real kubectl prints for people gives the causes that its YAML gives.

use std::collections::BTreeMap;

use crate::support::*;

/// Each subject's cause and confidence.
fn diagnose(text: &str) -> BTreeMap<String, [String; 2]> {
    let list: Value = serde_json::from_str(&run(command(BINARY).args(["diagnose", "-", "-o", "json"]), text)).unwrap();
    let word = |value: &Value| value.as_str().unwrap().to_owned();
    let row = |report: &Value| {
        let main = &report["status"]["diagnosis"];
        (word(&report["spec"]["subject"]["name"]), [word(&main["cause"]), word(&main["confidence"])])
    };
    list["items"].as_array().unwrap().iter().map(row).collect()
}

fn has_causes(found: &BTreeMap<String, [String; 2]>, expected: &[(&str, &str)]) -> bool {
    found.len() == expected.len()
        && expected.iter().all(|(name, cause)| found.get(*name).is_some_and(|[own, _]| own == cause))
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn descriptions_and_tables_give_the_causes_that_yaml_gives() {
    let namespace = Namespace::solo("printed");
    let with = |name: &str, script: &str, patch: Value| {
        merged(pod(name, ""), json!({"spec": {"containers": [merged(container("main", script), patch)]}}))
    };
    let objects = [
        job("loader", "echo reading; cat /data/input.csv"),
        with("not-root", "touch /etc/mine", json!({"securityContext": {"runAsUser": 1000}})),
        with("no-secret", "true", json!({"envFrom": [{"secretRef": {"name": "database"}}]})),
        with("too-large", "true", json!({"resources": {"requests": {"cpu": "500"}}})),
        merged(
            deployment("refused", 1, "true"),
            json!({"spec": {"template": {"spec": {"serviceAccountName": "absent"}}}}),
        ),
        json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "db"}, "spec": {"ports": [{"port": 5432}]}}),
    ];
    namespace.apply(&json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string());
    namespace.await_object("jobs", "loader", |job| has_condition(job, "Failed"));
    namespace.await_object("pods", "not-root", |pod| pod["status"]["phase"] == "Failed");
    until("each has its event", || {
        let events = namespace.list("events");
        let reasons = ["BackoffLimitExceeded", "Failed", "FailedScheduling", "FailedCreate"];
        reasons.iter().all(|reason| events.iter().any(|event| event["reason"] == *reason))
    });
    namespace.await_object("pods", "no-secret", |pod| pod.to_string().contains("CreateContainerConfigError"));

    let typed = |words: &str| {
        format!("$ kubectl -n {} {words}\n{}", namespace.name, namespace.kubectl(&words.split(' ').collect::<Vec<_>>()))
    };
    let logs = typed("logs not-root") + &typed("logs --prefix -l job-name=loader");
    let kinds = "pods,jobs,replicasets,deployments,services";
    let from_yaml = diagnose(&(typed(&format!("get {kinds},events -o yaml")) + &logs));
    let causes = [
        ("no-secret", "MissingSecret"),
        ("too-large", "InsufficientResources"),
        ("refused", "AdmissionDenied"),
        ("loader", "MissingFile"),
        ("not-root", "PermissionDenied"),
    ];
    assert!(has_causes(&from_yaml, &causes), "{from_yaml:?}");

    let mut lowered = from_yaml.clone();
    lowered.insert("not-root".into(), ["PermissionDenied".into(), "Medium".into()]);
    let described = typed("get pods") + &typed(&format!("describe {kinds}")) + &logs;
    assert_eq!(diagnose(&described), lowered, "{described}");

    for words in ["get events", "get events -o wide", "events"] {
        let table = typed(words);
        let mut found = diagnose(&table);
        // No event says why a program exited.
        assert_eq!(found.remove("loader").unwrap()[0], "Unknown");
        assert!(has_causes(&found, &causes[..3]) && found["no-secret"][1] == "Medium", "{found:?}\n{table}");
    }
}
