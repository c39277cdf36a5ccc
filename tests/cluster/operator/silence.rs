//! Ordinary life makes no report, even where containers exit 137 or 143.

use super::*;

/// As process 1, `sleep` ignores SIGTERM and is killed: 137.
const STUBBORN: &str = "exec sleep 600";
const POLITE: &str = "trap 'exit 143' TERM; sleep 600 & wait";

#[test]
#[ignore = "needs the test cluster: run make test"]
fn healthy_churn_makes_no_report() {
    let namespace = Namespace::new("churn");
    let sidecar = |name, script| merged(container(name, script), json!({"restartPolicy": "Always"}));
    let both = json!({"containers": [container("main", STUBBORN), container("polite", POLITE)]});
    namespace.create(&with_pod_spec(deployment("web", 2, ""), both));
    namespace.create(&with_pod_spec(
        job("meshed", "sleep 1"),
        json!({"initContainers": [sidecar("a", STUBBORN), sidecar("b", POLITE)]}),
    ));
    for name in ["suspended", "deleted"] {
        namespace.create(&job(name, POLITE));
    }
    namespace.create(&pod("bare", STUBBORN));
    let running = |selector: &str| {
        namespace.select("pods", selector).into_iter().filter(|pod| has_condition(pod, "Ready")).count()
    };
    until("all are running", || {
        running("app=web") == 2 && running("job-name=suspended") == 1 && running("job-name=deleted") == 1
    });
    namespace.await_object("pods", "bare", |pod| has_condition(pod, "Ready"));

    namespace.kubectl(&["patch", "job", "suspended", "-p", r#"{"spec": {"suspend": true}}"#]);
    namespace.kubectl(&["delete", "job/deleted", "pod/bare", "--wait=false"]);
    namespace.kubectl(&["rollout", "restart", "deployment/web"]);
    namespace.kubectl(&["rollout", "status", "deployment/web"]);
    // What a drain does.
    let victim = namespace
        .select("pods", "app=web")
        .into_iter()
        .find(|pod| pod["metadata"]["deletionTimestamp"].is_null())
        .unwrap();
    let eviction = json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name(&victim)}});
    let path = format!("/api/v1/namespaces/{}/pods/{}/eviction", namespace.name, name(&victim));
    run(command("kubectl").args(["create", "--raw", &path, "-f", "-"]), &eviction.to_string());
    namespace.kubectl(&["scale", "deployment/web", "--replicas=0"]);
    namespace.await_object("jobs", "meshed", |job| has_condition(job, "Complete"));
    until("only the finished Pod is left", || namespace.list("pods").len() == 1);

    await_all_reported(&namespace);
    assert_eq!(reported(&namespace), [""; 0]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn filters_and_the_opt_out_annotation_are_honoured() {
    let (namespace, excluded) = (Namespace::solo("filters"), Namespace::solo("filters-excluded"));
    let watch = json!({"namespaces": [namespace.name, excluded.name], "excludeNamespaces": ["*-excluded-*"], "labelSelector": "tier!=sandbox"});
    let _operator = Operator::local(&namespace, json!({"watch": watch}), &kubeconfig());
    let ignored = json!({"metadata": {"annotations": {"coroner.dev/ignore": "true"}}});
    namespace.create(&merged(pod("ignored-pod", "exit 1"), ignored.clone()));
    namespace.create(&merged(job("ignored-job", "exit 1"), ignored));
    namespace.create(&merged(pod("sandboxed", "exit 1"), json!({"metadata": {"labels": {"tier": "sandbox"}}})));
    excluded.create(&job("elsewhere", "exit 1"));

    for name in ["ignored-pod", "sandboxed"] {
        namespace.await_object("pods", name, |pod| pod["status"]["phase"] == "Failed");
    }
    namespace.await_object("jobs", "ignored-job", |job| has_condition(job, "Failed"));
    excluded.await_object("jobs", "elsewhere", |job| has_condition(job, "Failed"));
    await_all_reported(&namespace);
    assert_eq!([reported(&namespace), reported(&excluded)].concat(), [""; 0]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_gated_pod_is_given_longer_than_one_that_does_not_fit() {
    let namespace = Namespace::solo("pending");
    let _operator = Operator::local(&namespace, json!({"thresholds": {"stuckAfter": "5s"}}), &kubeconfig());
    namespace
        .create(&merged(pod("gated", "true"), json!({"spec": {"schedulingGates": [{"name": "example.com/queue"}]}})));
    let greedy = merged(container("main", "true"), json!({"resources": {"requests": {"cpu": "900"}}}));
    namespace.create(&merged(pod("too-large", ""), json!({"spec": {"containers": [greedy]}})));
    assert_eq!(latest(&namespace.await_diagnosis("too-large"))["symptom"], "Pending");
    assert!(namespace.reports_on("gated").is_empty());
}
