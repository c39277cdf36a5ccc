//! `coroner.dev/ignore` and `coroner mute`, as far as the series that the alerts read.

use crate::support::*;

const IGNORE: &str = "coroner.dev/ignore=true";
const HEED: &str = "coroner.dev/ignore-";

fn start(namespace: &Namespace) -> Operator {
    Operator::local(namespace, json!({"thresholds": {"alertAfter": "1s", "stuckAfter": "2s"}}), &kubeconfig())
}

/// It fails for good at once, and costs the nodes nothing.
fn unschedulable(name: &str) -> Value {
    merged(deployment(name, 1, "true"), json!({"spec": {"template": {"spec": {"nodeSelector": {"pool": "none"}}}}}))
}

fn coroner(namespace: &Namespace, words: &str) -> Result<String, String> {
    attempt(command(BINARY).args(["-n", &namespace.name]).args(words.split(' ')), "")
}

fn alerts(operator: &Operator, workload: &str) -> bool {
    let is_read =
        |line: &str| line.starts_with("coroner_workload_impact") || line.starts_with("coroner_last_failed_run");
    let label = format!("workload=\"{workload}\"");
    operator.metrics().0.lines().any(|line| is_read(line) && line.contains(&label) && !line.ends_with(" 0"))
}

#[track_caller]
fn await_alert(operator: &Operator, workload: &str) {
    until(&format!("{workload} alerts"), || alerts(operator, workload));
}

#[track_caller]
fn await_silence(namespace: &Namespace, operator: &Operator, workload: &str, reason: &str, by: &str) -> Value {
    let is_silent =
        |report: &Value| report["status"]["notAlerting"] == reason && report["status"]["silence"]["by"] == by;
    let report = namespace.await_report(workload, is_silent);
    until(&format!("{workload} does not alert"), || !alerts(operator, workload));
    report
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn ignoring_an_owner_stops_reports_and_alerts_until_it_is_undone() {
    let namespace = Namespace::solo("ignore");
    let operator = start(&namespace);
    let ignored = json!({"metadata": {"annotations": {"coroner.dev/ignore": "true"}}});
    namespace.create(&merged(unschedulable("hidden"), ignored.clone()));
    namespace.create(&merged(merged(cron_job("nightly", "exit 1"), ignored), json!({"spec": {"suspend": true}})));
    namespace.kubectl(&["create", "job", "nightly-1", "--from=cronjob/nightly"]);
    namespace.await_object("jobs", "nightly-1", |job| has_condition(job, "Failed"));
    namespace.create(&unschedulable("web"));
    await_alert(&operator, "web");
    assert_eq!(namespace.reports().len(), 1);

    let replica_set = namespace.kubectl(&["get", "replicasets", "-l", "app=web", "-o", "name"]);
    for (object, by) in [(replica_set.trim(), "Pods"), ("deployment/web", "Subject")] {
        namespace.kubectl(&["annotate", object, IGNORE]);
        await_silence(&namespace, &operator, "web", "Ignored", by);
        namespace.kubectl(&["annotate", object, HEED]);
        await_alert(&operator, "web");
    }

    namespace.kubectl(&["annotate", "deployment/hidden", "cronjob/nightly", HEED]);
    let left = namespace.select("replicasets", "app=hidden").remove(0);
    assert_eq!(left["metadata"]["annotations"]["coroner.dev/ignore"], "true", "Kubernetes leaves its copy");
    await_alert(&operator, "hidden");
    await_alert(&operator, "nightly");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_namespace_is_ignored_and_muted_where_namespaces_are_not_listed() {
    let namespace = Namespace::solo("ignore-all");
    let operator = start(&namespace);
    namespace.create(&unschedulable("web"));
    await_alert(&operator, "web");
    kubectl(&["annotate", "namespace", &namespace.name, IGNORE]);
    await_silence(&namespace, &operator, "web", "Ignored", "Namespace");
    assert!(coroner(&namespace, "diagnose --check").is_ok());

    coroner(&namespace, &format!("mute ns/{namespace} --for 1h")).unwrap();
    kubectl(&["annotate", "namespace", &namespace.name, HEED]);
    await_silence(&namespace, &operator, "web", "Muted", "Namespace");
    coroner(&namespace, &format!("unmute namespace/{namespace}")).unwrap();
    await_alert(&operator, "web");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_mute_takes_permission_is_shown_and_ends_by_itself() {
    let namespace = Namespace::solo("mute");
    let operator = start(&namespace);
    namespace.create(&unschedulable("web"));
    await_alert(&operator, "web");
    let refusal = coroner(&namespace, "mute deploy/web --for 2d --as nobody").unwrap_err();
    assert!(refusal.contains("you do not have permission to patch deployments"), "{refusal}");
    assert!(coroner(&namespace, "mute deploy/absent --for 2d").unwrap_err().contains("no report on deployment/absent"));

    assert!(coroner(&namespace, "mute deploy/web --for 2d").unwrap().starts_with("Muted deployment/web in solo-"));
    let report = await_silence(&namespace, &operator, "web", "Muted", "Subject");
    let until = report["status"]["silence"]["until"].as_str().unwrap()[..16].replace('T', " ");
    for words in ["list", "explain deploy/web"] {
        let screen = coroner(&namespace, words).unwrap();
        assert!(screen.contains(&format!("muted until {until} UTC")), "{screen}");
    }
    coroner(&namespace, "mute deploy/web --for 3s").unwrap();
    await_alert(&operator, "web");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_job_that_is_gone_is_muted_with_its_later_runs_across_a_restart() {
    let namespace = Namespace::solo("mute-gone");
    let mut operator = start(&namespace);
    let run = |name| merged(job(name, "exit 1"), json!({"spec": {"ttlSecondsAfterFinished": 0}}));
    namespace.create(&run("backup-1700000000"));
    await_alert(&operator, "backup");
    until("the Job is gone", || namespace.get("jobs", "backup-1700000000").is_none());

    coroner(&namespace, "mute job/backup-1700000000 --for 1d").unwrap();
    until("the mute takes effect", || !alerts(&operator, "backup"));
    operator.signal("TERM");
    operator.await_exit();
    operator.restart();
    namespace.create(&run("backup-1700000500"));
    let later = namespace.await_report("backup-1700000500", |report| report["spec"]["outcome"] == "Failed");
    assert_eq!(later["status"]["notAlerting"], "Muted");
    assert!(!alerts(&operator, "backup"));

    coroner(&namespace, "unmute job/backup-1700000500").unwrap();
    await_alert(&operator, "backup");
}
