//! Neither a cap nor a deletion silences what is still failing, or takes the only copy of a log first.

use super::*;

fn without_its_secret(name: &str) -> Value {
    let main = merged(container("main", "exec sleep 600"), json!({"envFrom": [{"secretRef": {"name": "absent"}}]}));
    with_pod_spec(deployment(name, 1, ""), json!({"containers": [main]}))
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_deleted_report_comes_back_while_its_workload_is_down() {
    let namespace = Namespace::solo("deleted");
    let _operator = Operator::local(&namespace, json!({}), &kubeconfig());
    namespace.create(&without_its_secret("api"));
    namespace.create(&deployment("web", 1, "exec cat /etc/web.conf"));
    namespace.create(&job("over", "exit 1"));
    let before = ["api", "web"].map(|subject| namespace.await_diagnosis(subject));
    namespace.await_report("over", |report| report["spec"]["outcome"] == "Failed");

    namespace.kubectl(&["delete", "failurereports", "--all"]);
    for old in before {
        let subject = old["spec"]["subject"]["name"].as_str().unwrap();
        let cause = &old["status"]["diagnosis"]["cause"];
        let is_back =
            |report: &Value| report["status"]["diagnosis"]["cause"] == *cause && report["status"]["phase"] == "Active";
        let new = eventually_within(seconds(60), "the report is back", || {
            namespace.reports_on(subject).into_iter().find(is_back)
        });
        assert_ne!(new["metadata"]["uid"], old["metadata"]["uid"]);
    }
    assert!(namespace.reports_on("over").is_empty(), "a run that is over stays deleted");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn failed_jobs_push_out_neither_a_workload_that_is_down_nor_the_only_copy_of_a_log() {
    let namespace = Namespace::solo("flood");
    let _operator = Operator::local(&namespace, json!({"reports": {"maxPerNamespace": 4}}), &kubeconfig());
    namespace.create(&without_its_secret("api"));
    namespace
        .create(&merged(job("brief", "echo the only copy; exit 1"), json!({"spec": {"ttlSecondsAfterFinished": 0}})));
    let kept = [await_resolution(&namespace, "brief", "Removed"), namespace.await_diagnosis("api")];

    for subject in ["one", "two", "three", "four"] {
        namespace.create(&job(subject, "echo still there; exit 1"));
        namespace.await_report(subject, |report| report["spec"]["outcome"] == "Failed");
    }
    until("the oldest Jobs make room", || namespace.reports().len() == 4);
    assert_eq!(reported(&namespace), ["api", "brief", "four", "three"]);
    for report in kept {
        assert_eq!(
            namespace.get("failurereports", name(&report)).unwrap()["metadata"]["uid"],
            report["metadata"]["uid"]
        );
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn more_crashing_containers_than_the_cap_allows_do_not_make_reports_come_and_go() {
    let namespace = Namespace::solo("flap");
    let operator = Operator::local(&namespace, json!({"reports": {"maxPerOwner": 2}}), &kubeconfig());
    let containers: Vec<_> = ["a", "b", "c", "d"].map(|name| container(name, "exit 1")).into();
    namespace.create(&with_pod_spec(deployment("many", 1, ""), json!({"containers": containers})));
    let has_restarted = |times: u64| {
        let statuses = |pod: &Value| pod["status"]["containerStatuses"].as_array().cloned().unwrap_or_default();
        let counts: Vec<_> =
            namespace.list("pods").iter().flat_map(statuses).map(|it| it["restartCount"].as_u64()).collect();
        counts.len() == 4 && counts.iter().all(|count| *count >= Some(times))
    };
    until("every container has crashed three times", || has_restarted(2) && namespace.reports().len() == 2);
    let creations = operator.metrics().sum("coroner_report_writes_total", &[("kind", "create")]);
    assert!(creations <= 4.0, "{creations} reports were created");
    assert!(namespace.reports().iter().all(|report| report["status"]["phase"] == "Active"));
}
