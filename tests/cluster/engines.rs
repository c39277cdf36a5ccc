//! Workflow engines. Argo is imitated with its CRD's name and its Pods' marks; Airflow is real.

use std::{fs, path::PathBuf};

use tempfile::TempDir;

use crate::support::*;

/// The steps that `CoronerRunFailed` would name.
fn alerting(operator: &Operator) -> Vec<String> {
    let metrics = operator.metrics();
    let failed = metrics.0.lines().filter(|line| line.starts_with("coroner_last_failed_run_timestamp_seconds{"));
    let workload = |line: &str| Some(line.split_once("workload=\"")?.1.split_once('"')?.0.to_owned());
    failed.filter(|line| !line.ends_with(" 0")).filter_map(workload).collect()
}

fn install_workflows() {
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let crd = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "workflows.argoproj.io"},
        "spec": {
            "group": "argoproj.io", "scope": "Namespaced", "names": {"kind": "Workflow", "plural": "workflows"},
            "versions": [{"name": "v1alpha1", "served": true, "storage": true, "schema": schema}],
        },
    });
    apply(&crd.to_string());
    until("Workflows are served", || try_kubectl(&["get", "workflows", "--all-namespaces"]).is_ok());
}

fn workflow(namespace: &Namespace, name: &str) -> Value {
    let kind = json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Workflow"});
    namespace.create(&merged(kind, json!({"metadata": {"name": name}, "status": {"phase": "Running"}})))
}

fn end_workflow(namespace: &Namespace, name: &str, phase: &str) {
    let patch = json!({"status": {"phase": phase}}).to_string();
    namespace.kubectl(&["patch", "workflow", name, "--type=merge", "--patch", &patch]);
}

fn pod_of(run: &Value, name: &str, script: &str) -> Value {
    let Value::Object(metadata) = &run["metadata"] else { panic!("{run}") };
    let owner = json!({
        "apiVersion": run["apiVersion"], "kind": run["kind"], "name": metadata["name"], "uid": metadata["uid"],
        "controller": true,
    });
    merged(pod(name, script), json!({"metadata": {"ownerReferences": [owner]}}))
}

fn argo_attempt(workflow: &Value, number: u32, script: &str) -> Value {
    let name = workflow["metadata"]["name"].as_str().unwrap();
    let annotations = json!({"workflows.argoproj.io/node-name": format!("{name}[0].load({number})")});
    let marks = json!({"labels": {"workflows.argoproj.io/workflow": name}, "annotations": annotations});
    merged(pod_of(workflow, &format!("{name}-load-{number}"), script), json!({"metadata": marks}))
}

fn has_outcome(outcome: &str) -> impl Fn(&Value) -> bool {
    move |report| report["spec"]["outcome"] == outcome
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn an_argo_step_is_retrying_until_its_workflow_ends() {
    let namespace = Namespace::solo("argo");
    install_workflows();
    // Were the Workflows not read, so short a wait would fail both steps.
    let mut operator = Operator::local(&namespace, json!({"thresholds": {"retryWithin": "1s"}}), &kubeconfig());
    let (flaky, broken) = (workflow(&namespace, "flaky-x7k2p"), workflow(&namespace, "broken-x7k2p"));
    for workflow in [&flaky, &broken] {
        namespace.create(&argo_attempt(workflow, 0, "cat /data/sales.csv"));
    }
    namespace.await_report("flaky-x7k2p", has_outcome("Retrying"));
    namespace.await_report("broken-x7k2p", has_outcome("Retrying"));
    throughout(seconds(5), "nothing alerts", || alerting(&operator).is_empty());

    operator.kill();
    end_workflow(&namespace, "flaky-x7k2p", "Succeeded");
    end_workflow(&namespace, "broken-x7k2p", "Failed");
    operator.restart();
    let recovered = namespace.await_report("flaky-x7k2p", has_outcome("Succeeded"));
    assert_eq!(recovered["status"]["reason"], "Recovered");
    let failed = namespace.await_report("broken-x7k2p", has_outcome("Failed"));
    assert_eq!(failed["status"]["diagnosis"]["cause"], "MissingFile");
    until("only the broken step alerts", || alerting(&operator) == ["broken.load"]);

    let found = run(command(BINARY).args(["diagnose", "-n", &namespace.name, "-o", "json"]), "");
    let found: Value = serde_json::from_str(&found).unwrap();
    let outcomes: Vec<_> = found["items"].as_array().unwrap().iter().map(|it| &it["spec"]["outcome"]).collect();
    assert_eq!(outcomes, ["Failed", "Succeeded"]);
}

/// A kubeconfig for a user who may do anything in the namespace but read workflow engines' runs.
fn without_engines(namespace: &Namespace, folder: &TempDir) -> PathBuf {
    let groups = ["", "apps", "batch", "events.k8s.io", "coordination.k8s.io", "coroner.dev"];
    namespace.create(&json!({
        "apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "limited"},
        "rules": [{"apiGroups": groups, "resources": ["*"], "verbs": ["*"]}],
    }));
    namespace.kubectl(&["create", "rolebinding", "limited", "--role=limited", "--user", &namespace.name]);
    let mut config: Value =
        serde_json::from_str(&kubectl(&["config", "view", "--flatten", "--minify", "-o", "json"])).unwrap();
    config["users"][0]["user"]["as"] = json!(namespace.name);
    let path = folder.path().join("kubeconfig");
    fs::write(&path, config.to_string()).unwrap();
    path
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_verdict_that_cannot_be_read_is_said_once_and_the_step_still_alerts() {
    let (forbidden, absent) = (Namespace::solo("no-permission"), Namespace::solo("no-crd"));
    let (config, folder) = (json!({"thresholds": {"retryWithin": "3s"}}), TempDir::new().unwrap());
    let trials = [
        (&forbidden, without_engines(&forbidden, &folder), "as permission to get them is missing"),
        (&absent, kubeconfig(), "as the cluster does not serve them"),
    ];
    let operators = trials.map(|(namespace, kubeconfig, complaint)| {
        for name in ["build", "test"] {
            let run =
                json!({"apiVersion": "tekton.dev/v1", "kind": "TaskRun", "metadata": {"name": name, "uid": name}});
            namespace.create(&pod_of(&run, &format!("{name}-pod"), "exit 1"));
        }
        (Operator::local(namespace, config.clone(), &kubeconfig), complaint)
    });
    for (operator, complaint) in &operators {
        until("both steps alert", || alerting(operator).len() == 2);
        assert_eq!(operator.log().matches(&format!("cannot read taskruns.tekton.dev, {complaint}")).count(), 1);
    }
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_airflow_alerts_on_the_task_that_fails_for_good_and_not_on_a_retry() {
    let (namespace, home) = (Namespace::solo("airflow"), TempDir::new().unwrap());
    let airflow = |args: &[&str]| attempt(command("hack/airflow").arg(home.path()).args(args), "");
    airflow(&["db", "migrate"]).unwrap();
    // Airflow runs one task at a time here, so a retry waits for the other index's Pod.
    let operator = Operator::local(&namespace, json!({"thresholds": {"retryWithin": "90s"}}), &kubeconfig());
    let configuration = json!({"namespace": namespace.name}).to_string();
    let output = std::thread::scope(|scope| {
        let dag = scope.spawn(|| airflow(&["dags", "test", "sales", "--conf", &configuration]));
        eventually_within(seconds(900), "the DAG ends", || {
            assert_eq!(alerting(&operator), [""; 0]);
            dag.is_finished().then_some(())
        });
        dag.join().unwrap().unwrap_or_else(|failure| failure)
    });
    print_section("Airflow's output", &output);

    until("the task that failed for good alerts", || alerting(&operator) == ["sales.load"]);
    let attempt = |report: &Value| {
        let (step, outcome) = (&report["spec"]["step"], &report["spec"]["outcome"]);
        json!([step["name"], step["item"], step["attempt"], outcome]).to_string()
    };
    let mut attempts: Vec<_> = namespace.reports().iter().map(attempt).collect();
    attempts.sort();
    assert_eq!(
        attempts,
        [r#"["flaky",null,1,"Succeeded"]"#, r#"["load","0",1,"Retrying"]"#, r#"["load","0",2,"Failed"]"#]
    );
    let failed = namespace.reports().into_iter().find(has_outcome("Failed")).unwrap();
    assert_eq!(failed["status"]["diagnosis"]["cause"], "MissingFile");
    assert_eq!(failed["spec"]["owner"], json!({"kind": "Labels", "name": "sales.load"}));
}
