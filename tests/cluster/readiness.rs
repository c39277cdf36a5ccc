//! Services that turn unready, standbys, and rollouts that stop.

use serde_json::{Value, json};

use crate::support::*;

/// Serves /ready for as long as that file exists, and otherwise answers 404.
const SERVE: &str = "mkdir /tmp/www; httpd -p 8080 -h /tmp/www";

fn operator(namespace: &Namespace, thresholds: Value) -> Operator {
    Operator::local(namespace, json!({"thresholds": thresholds}), &kubeconfig())
}

fn probed(name: &str, replicas: u32, script: &str, handler: Value) -> Value {
    let probe = merged(handler, json!({"periodSeconds": 2, "failureThreshold": 1, "timeoutSeconds": 10}));
    let container = merged(container("main", script), json!({"readinessProbe": probe}));
    merged(deployment(name, replicas, ""), json!({"spec": {"template": {"spec": {"containers": [container]}}}}))
}

fn over_http() -> Value {
    json!({"httpGet": {"path": "/ready", "port": 8080}})
}

fn as_kind(kind: &str, deployment: Value, spec: Value) -> Value {
    merged(merged(deployment, json!({"kind": kind})), json!({"spec": spec}))
}

fn await_ready(namespace: &Namespace, resource: &str, name: &str, count: u32) {
    namespace.await_object(resource, name, |it| it["status"]["readyReplicas"] == count);
}

fn check(namespace: &Namespace) -> (Option<i32>, String) {
    let mut diagnose = command(env!("CARGO_BIN_EXE_coroner"));
    let output = diagnose.args(["diagnose", "--check", "-n", &namespace.name]).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

fn request(namespace: &Namespace, kind: &str, name: &str) -> Value {
    let report = json!({"apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport", "metadata": {"name": "asked"}});
    namespace.create(&merged(report, json!({"spec": {"subject": {"kind": kind, "name": name}}})));
    namespace.await_object("failurereports", "asked", is_diagnosed)["status"]["diagnosis"].clone()
}

/// A service that does `then` when it is told to turn unready, which is once it has been Ready for a moment.
fn turning(name: &str, then: &str) -> Value {
    let wait = "until [ -e /tmp/turn ]; do sleep 1; done; sleep 3";
    let script = format!("{SERVE}; echo listening; touch /tmp/www/ready; {wait}; rm /tmp/www/ready; {then}; sleep 900");
    probed(name, 1, &script, over_http())
}

fn turn(namespace: &Namespace, name: &str) {
    await_ready(namespace, "deployments", name, 1);
    namespace.kubectl(&["exec", &format!("deployment/{name}"), "--", "touch", "/tmp/turn"]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_service_that_turns_unready_is_reported_with_the_log_of_that_moment() {
    let namespace = Namespace::solo("turns");
    let _operator = operator(&namespace, json!({"unreadyAfter": "8s", "recoveredAfter": "2s"}));
    let error = "ERROR dial tcp 10.0.0.9:5432: connect: connection refused";
    // More than a read of the log's end would reach back through.
    namespace.create(&turning("busy", &format!("echo {error}; seq 20000 | sed 's/.*/INFO request & served/'")));
    namespace.create(&turning("quiet", "true"));
    ["busy", "quiet"].into_iter().for_each(|name| turn(&namespace, name));

    let busy = namespace.await_cause("busy", "DependencyUnreachable");
    assert_eq!(busy["spec"]["occurrences"][0]["symptom"], "NoLongerReady");
    let log = busy["spec"]["occurrences"][0]["log"]["text"].as_str().unwrap();
    assert!(log.contains(error) && log.lines().last().unwrap().ends_with(" served"), "{log}");
    let quiet = namespace.await_cause("quiet", "NoLongerReady");
    assert!(quiet["status"]["diagnosis"]["summary"].as_str().unwrap().contains("HTTP status 404"), "{quiet}");
    assert_eq!(request(&namespace, "Deployment", "quiet")["cause"], "NoLongerReady");

    namespace.kubectl(&["exec", "deployment/busy", "--", "touch", "/tmp/www/ready"]);
    namespace.await_report("busy", |report| report["status"]["reason"] == "Recovered");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_standby_is_not_reported_until_it_blocks_a_rollout() {
    let namespace = Namespace::solo("standby");
    let leads = json!({"exec": {"command": ["sh", "-c", "[ $(hostname) = vault-0 ]"]}});
    let set = probed("vault", 2, "sleep 900", leads);
    namespace.create(&as_kind("StatefulSet", set, json!({"podManagementPolicy": "Parallel"})));
    await_ready(&namespace, "statefulsets", "vault", 1);
    namespace.await_object("pods", "vault-1", |pod| pod["status"]["phase"] == "Running");
    let _operator = operator(&namespace, json!({"stuckAfter": "3s"}));
    throughout(seconds(8), "nothing is reported", || namespace.reports().is_empty());

    // The new standby is never Ready, so the leader is never replaced.
    namespace.kubectl(&["set", "env", "statefulset/vault", "VERSION=2"]);
    let is_about_the_rollout = |cause: &Value| *cause == "RolloutStalled" || *cause == "NeverReady";
    namespace.await_report("vault", |report| is_about_the_rollout(&report["status"]["diagnosis"]["cause"]));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_deployment_past_its_deadline_has_one_report() {
    let namespace = Namespace::solo("deadline");
    let _operator = operator(&namespace, json!({}));
    namespace.create(&probed("web", 1, "sleep 900", over_http()));
    until("the probe has failed", || namespace.list("events").iter().any(|event| event["reason"] == "Unhealthy"));
    until("the Pod runs", || namespace.list("pods").iter().any(|pod| pod["status"]["phase"] == "Running"));
    namespace.kubectl(&["patch", "deployment/web", "-p", r#"{"spec": {"progressDeadlineSeconds": 5}}"#]);
    let report = namespace.await_cause("web", "NeverReady");
    assert_eq!(namespace.reports().len(), 1, "{report}");
    let (code, said) = check(&namespace);
    assert!(code == Some(1) && said.contains("NeverReady"), "{said}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_rollout_that_no_pod_explains_is_stalled_and_one_that_is_held_on_purpose_is_not() {
    let namespace = Namespace::solo("stalled");
    // The old Pod's grace period outlasts the deadline, and no new one is made until it is gone.
    // Kubernetes does not time that wait after a complete rollout, which `minReadySeconds` keeps this from being.
    let spec = json!({"minReadySeconds": 500, "strategy": {"type": "Recreate"}, "template": {"spec": {"terminationGracePeriodSeconds": 150}}});
    namespace.create(&merged(deployment("web", 1, "sleep 900"), json!({"spec": spec})));
    let held = [("on-delete", json!({"type": "OnDelete"})), ("canary", json!({"rollingUpdate": {"partition": 1}}))];
    for (name, strategy) in held {
        namespace.create(&as_kind(
            "StatefulSet",
            deployment(name, 1, "sleep 900"),
            json!({"updateStrategy": strategy}),
        ));
        await_ready(&namespace, "statefulsets", name, 1);
    }
    await_ready(&namespace, "deployments", "web", 1);
    let _operator = operator(&namespace, json!({"stuckAfter": "3s"}));
    namespace.kubectl(&["set", "env", "deployment/web", "statefulset/on-delete", "statefulset/canary", "VERSION=2"]);
    let hurried = json!({"spec": {"minReadySeconds": 0, "progressDeadlineSeconds": 10}});
    namespace.kubectl(&["patch", "deployment/web", "-p", &hurried.to_string()]);

    let report = namespace.await_cause("web", "RolloutStalled");
    assert_eq!(report["spec"]["occurrences"][0]["rollout"]["deadlineExceeded"], true);
    assert_eq!(namespace.reports().len(), 1);
    let (code, said) = check(&namespace);
    assert!(code == Some(1) && said.contains("RolloutStalled"), "{said}");
    assert_eq!(request(&namespace, "Deployment", "web")["cause"], "RolloutStalled");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_by_default_an_unready_service_and_a_steady_404_are_reported_within_two_minutes() {
    let namespace = Namespace::solo("defaults");
    let _operator = operator(&namespace, json!({}));
    let wrong_path = |name| probed(name, 1, &format!("{SERVE}; sleep 900"), over_http());
    namespace.create(&wrong_path("web"));
    namespace.create(&as_kind("StatefulSet", wrong_path("db"), json!({})));
    namespace.create(&as_kind("DaemonSet", wrong_path("agent"), json!({"replicas": null})));
    namespace.create(&probed("slow", 1, "sleep 900", over_http()));
    namespace.create(&turning("quiet", "true"));
    turn(&namespace, "quiet");

    namespace.await_cause("quiet", "NoLongerReady");
    assert_eq!(check(&namespace).0, Some(1));
    for name in ["web", "db", "agent"] {
        let report = namespace.await_cause(name, "NeverReady");
        assert!(report["status"]["diagnosis"]["summary"].as_str().unwrap().contains("404"), "{report}");
    }
    assert!(namespace.reports_on("slow").is_empty());
}
