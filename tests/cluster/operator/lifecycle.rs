//! What becomes of a report: restarts, resolution, reopening, caps, new rules and expiry.

use super::*;

#[test]
#[ignore = "needs the test cluster: run make test"]
fn failures_from_before_start_up_are_reported_once_and_a_restart_doubles_nothing() {
    let namespace = Namespace::solo("restart");
    namespace.create(&job("earlier", "echo earlier; exit 1"));
    // Each replica crashes exactly once, and then stays up.
    let once = merged(
        container("main", "mkdir /state/ran && exit 1; exec sleep 600"),
        json!({"volumeMounts": [{"name": "state", "mountPath": "/state"}]}),
    );
    let spec = json!({"containers": [once], "volumes": [{"name": "state", "emptyDir": {}}]});
    namespace.await_object("jobs", "earlier", |job| has_condition(job, "Failed"));

    let mut operator = Operator::install(&namespace, json!({}));
    namespace.create(&with_pod_spec(deployment("replicas", 4, ""), spec));
    assert_eq!(log_text(latest(&namespace.await_cause("earlier", "Unknown"))).trim(), "earlier");
    namespace.await_report("replicas", |report| report["spec"]["count"] == 4);
    await_resolution(&namespace, "replicas", "Recovered");
    let facts = || -> Vec<(Value, Value, Value)> {
        let reports = ["earlier", "replicas"].into_iter().flat_map(|subject| namespace.reports_on(subject));
        reports
            .map(|report| {
                (report["metadata"]["uid"].clone(), report["spec"]["count"].clone(), report["status"]["phase"].clone())
            })
            .collect()
    };
    let before = facts();

    operator.restart();
    await_all_reported(&namespace);
    assert_eq!(facts(), before);
    assert_eq!(before.iter().map(|(_, count, _)| count).collect::<Vec<_>>(), [1, 4]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_report_is_resolved_on_recovery_and_reopened_when_the_failure_returns() {
    let namespace = Namespace::new("reopen");
    let run_script = |script: &str| {
        let patch = with_pod_spec(json!({}), json!({"containers": [container("main", script)]}));
        namespace.kubectl(&["patch", "deployment", "web", "-p", &patch.to_string()]);
    };
    namespace.create(&deployment("web", 1, "exec cat /etc/web.conf"));
    let first = namespace.await_cause("web", "MissingFile");
    assert_eq!(first["status"]["phase"], "Active");

    run_script("exec sleep 600");
    let resolved = await_resolution(&namespace, "web", "Recovered");
    assert!(has_condition(&resolved, "Resolved"));

    run_script("exec cat /etc/other.conf");
    let reopened = namespace.await_report("web", |report| report["status"]["phase"] == "Active");
    assert_eq!(reopened["metadata"]["uid"], first["metadata"]["uid"]);
    assert!(reopened["spec"]["count"].as_u64() > resolved["spec"]["count"].as_u64());

    namespace.kubectl(&["delete", "deployment", "web"]);
    await_resolution(&namespace, "web", "Removed");
    assert_eq!(namespace.reports().len(), 1);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_run_recovers_by_a_retry_or_by_a_later_run_of_its_owner() {
    let namespace = Namespace::new("later-run");
    let state = json!({"volumeMounts": [{"name": "state", "mountPath": "/state"}]});
    let flaky = merged(container("main", "! mkdir /state/ran"), state);
    let spec =
        json!({"restartPolicy": "OnFailure", "containers": [flaky], "volumes": [{"name": "state", "emptyDir": {}}]});
    namespace.create(&merged(with_pod_spec(job("flaky", ""), spec), json!({"spec": {"backoffLimit": 5}})));
    let run_of = |prefix: &str, script| {
        namespace.create(&merged(job("", script), json!({"metadata": {"name": null, "generateName": prefix}})))
    };
    let (failed, unrelated) = (run_of("nightly-", "exit 1"), run_of("weekly-", "exit 1"));

    let report = namespace.await_report(name(&failed), |report| report["spec"]["outcome"] == "Failed");
    assert_eq!(report["spec"]["owner"], json!({"kind": "NamePrefix", "name": "nightly"}));
    namespace.kubectl(&["delete", "job", name(&failed)]);
    await_resolution(&namespace, name(&failed), "Removed");
    run_of("nightly-", "true");
    assert_eq!(await_resolution(&namespace, name(&failed), "Recovered")["spec"]["outcome"], "Failed");
    namespace.await_report(name(&unrelated), |report| report["status"]["phase"] == "Active");
    namespace.await_report("flaky", |report| {
        report["spec"]["outcome"] == "Succeeded" && report["status"]["reason"] == "Recovered"
    });
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn an_expired_report_does_not_come_back_while_its_pod_lingers() {
    let namespace = Namespace::solo("expiry");
    let mut operator = Operator::install(&namespace, json!({"config": {"reports": {"retention": "20s"}}}));
    namespace.create(&job("old", "exit 1"));
    namespace
        .create(&merged(pod("stuck", ""), json!({"spec": {"containers": [{"name": "main", "image": "Not A Name"}]}})));
    namespace.await_diagnosis("old");
    let stuck = namespace.await_diagnosis("stuck");
    until("the report expires", || namespace.reports_on("old").is_empty());
    assert!(operator.metrics().sum("coroner_reports_deleted_total", &[("reason", "expired")]) >= 1.0);
    assert_eq!(
        namespace.reports_on("stuck")[0]["metadata"]["uid"],
        stuck["metadata"]["uid"],
        "a failure that goes on does not expire"
    );

    operator.restart();
    await_all_reported(&namespace);
    assert_eq!(namespace.select("pods", "job-name=old").len(), 1);
    assert_eq!(reported(&namespace), ["stuck"]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn reports_stay_within_their_caps_and_are_diagnosed_again_by_new_rules() {
    let namespace = Namespace::solo("caps");
    let limits = json!({"reports": {"maxPerOwner": 2, "maxBytes": "16Ki"}, "leaderElection": {"leaseDuration": "6s"}});
    let mut operator = Operator::local(&namespace, limits.clone(), &kubeconfig());
    let script = "yes 'a \"quoted\" line of ordinary output' 2>/dev/null | head -n 1000; echo the flux capacitor is flat; exit 1";
    let mut runs = Vec::new();
    for _ in 0..3 {
        let run =
            namespace.create(&merged(job("", script), json!({"metadata": {"name": null, "generateName": "nightly-"}})));
        namespace.await_report(name(&run), |report| report["spec"]["outcome"] == "Failed");
        runs.push(name(&run).to_owned());
    }
    until("the oldest goes", || namespace.reports_on(&runs[0]).is_empty());
    assert_eq!(namespace.reports().len(), 2);
    let report = namespace.await_cause(&runs[2], "Unknown");
    assert!(report.to_string().len() <= 16 << 10, "{} bytes", report.to_string().len());
    assert_eq!(log_text(latest(&report)).lines().last(), Some("the flux capacitor is flat"));

    operator.signal("TERM");
    assert!(operator.await_exit().success());
    let rule = json!({"name": "flat-capacitor", "cause": "FlatCapacitor", "match": ["capacitor is flat"], "summary": "The capacitor is flat."});
    let _operator = Operator::local(&namespace, merged(limits, json!({"rules": [rule]})), &kubeconfig());
    let report = namespace.await_cause(&runs[2], "FlatCapacitor");
    assert_eq!(report["metadata"]["labels"]["coroner.dev/cause"], "FlatCapacitor");
    await_all_reported(&namespace);
    assert!(namespace.reports_on(&runs[0]).is_empty(), "a report that made room stays gone");
}
