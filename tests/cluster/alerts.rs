//! Alerts, from a failure through real Prometheus and Alertmanager to a webhook.

use std::fs;

use crate::support::*;

fn received(monitoring: &Monitoring, workload: &str, status: &str) -> Vec<Notified> {
    monitoring.received(|alert| alert["labels"]["workload"] == workload && alert["status"] == status)
}

fn await_alert(monitoring: &Monitoring, workload: &str, status: &str) -> Notified {
    let what = format!("the webhook hears that the alert on {workload} is {status}");
    eventually(&what, || received(monitoring, workload, status).into_iter().next())
}

/// Stands in for the stock alerts, on a Job that Coroner reports and on a Job and a Pod that it does not.
fn stock_rules(namespace: &Namespace) -> Value {
    let stock = [
        ("KubeJobFailed", "job_name", "train"),
        ("KubeJobFailed", "job_name", "unreported"),
        ("KubePodCrashLooping", "pod", "unreported"),
    ];
    let rules = stock.map(|(alert, label, name)| {
        json!({"alert": alert, "expr": "vector(1)", "labels": {"namespace": namespace.name, label: name}})
    });
    json!({"groups": [{"name": "stock", "interval": "5s", "rules": rules}]})
}

/// The Job or Pod of each alert that Alertmanager inhibits.
fn inhibited(monitoring: &Monitoring) -> Vec<Value> {
    let subject = |alert: &Value| alert["labels"].get("job_name").unwrap_or(&alert["labels"]["pod"]).clone();
    monitoring.inhibited().iter().map(subject).collect()
}

/// Checks that every query runs, and that those of the first row, on failures, find data.
fn check_dashboard(monitoring: &Monitoring) {
    let text = fs::read_to_string(format!("{REPO}/deploy/monitoring/dashboard.json")).unwrap();
    let variables = [("$job", ".+"), ("$namespace", ".*"), ("$__rate_interval", "5m"), ("$__range_s", "3600")];
    let text = variables.iter().fold(text, |text, (name, value)| text.replace(name, value));
    let dashboard: Value = serde_json::from_str(&text).unwrap();
    let mut row = "";
    for panel in dashboard["panels"].as_array().unwrap() {
        if panel["type"] == "row" {
            row = panel["title"].as_str().unwrap();
        }
        for target in panel["targets"].as_array().into_iter().flatten() {
            let found = monitoring.query(target["expr"].as_str().unwrap());
            assert!(row != "Failures" || !found.is_empty(), "no data for {}", panel["title"]);
        }
    }
    assert_ne!(row, "", "the dashboard has no rows");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_failure_reaches_the_webhook_with_its_cause_and_a_good_run_resolves_it() {
    need_tools(&["promtool"]);
    let (home, namespace) = (Namespace::solo("alerts-home"), Namespace::solo("alerts"));
    let config = json!({"watch": {"namespaces": [namespace.name]}, "metrics": {"teamLabels": ["team"]}});
    let mut operator = Operator::install(&home, json!({"replicas": 2, "config": config}));
    // Word that an alert has cleared waits for its group's interval.
    let sooner = |routes: String| routes.replace("group_interval: 2m", "group_interval: 20s");
    let monitoring = Monitoring::start_with(&operator, 9090, &[stock_rules(&namespace)], sooner);
    monitoring.discover(&operator);

    let vanishing = json!({
        "metadata": {"labels": {"team": "search"}},
        "spec": {"ttlSecondsAfterFinished": 0, "template": {"metadata": {"labels": {"team": "search"}}}},
    });
    namespace.create(&merged(job("train", "cat /data/train.csv"), vanishing));
    namespace.create(&merged(cron_job("nightly", "cat /etc/licence"), json!({"spec": {"suspend": true}})));
    namespace.kubectl(&["create", "job", "nightly-1", "--from=cronjob/nightly"]);
    // The volume outlives the container, so only the first attempt fails.
    let mut flaky = job("flaky", "[ -e /state/tried ] || { touch /state/tried; exit 1; }");
    let spec = &mut flaky["spec"]["template"]["spec"];
    spec["containers"][0]["volumeMounts"] = json!([{"name": "state", "mountPath": "/state"}]);
    let retried = json!({"restartPolicy": "OnFailure", "volumes": [{"name": "state", "emptyDir": {}}]});
    namespace.create(&merged(flaky, json!({"spec": {"backoffLimit": 3, "template": {"spec": retried}}})));

    let Notified { arrived, alert, .. } = await_alert(&monitoring, "train", "firing");
    let expected = json!({
        "alertname": "CoronerRunFailed", "severity": "warning", "cause": "MissingFile", "cluster": "test",
        "impact": "Down", "root": format!("{namespace}/train"),
        "namespace": namespace.name, "kind": "Job", "workload": "train", "label_team": "search",
    });
    assert_eq!(alert["labels"], expected);
    assert_eq!(alert["annotations"]["command"], format!("kubectl coroner -n {namespace} explain job/train"));
    let report = namespace.await_cause("train", "MissingFile");
    let delay = arrived.duration_since(report["spec"]["firstSeen"].as_str().unwrap().parse().unwrap());
    println!("the alert arrived {delay:#} after the failure");
    assert!(delay.as_secs() < 60, "the alert took {delay:#}");
    assert!(namespace.get("jobs", "train").is_none());

    assert_eq!(await_alert(&monitoring, "nightly", "firing").alert["labels"]["kind"], "CronJob");
    check_dashboard(&monitoring);
    run(command("promtool").args(["check", "metrics"]), &operator.metrics().0);

    let mend = r#"[{"op": "replace", "path": "/spec/jobTemplate/spec/template/spec/containers/0/command", "value": ["true"]}]"#;
    namespace.kubectl(&["patch", "cronjob", "nightly", "--type=json", "-p", mend]);
    namespace.kubectl(&["create", "job", "nightly-2", "--from=cronjob/nightly"]);
    await_alert(&monitoring, "nightly", "resolved");

    operator.restart();
    monitoring.discover(&operator);
    until("only the new replicas export the failure", || {
        monitoring.query("coroner_failures{workload='train'} == 1").len() == 2
    });
    assert_eq!(
        eventually("a stock alert is inhibited", || Some(inhibited(&monitoring)).filter(|all| !all.is_empty())),
        ["train"]
    );
    let firing = monitoring.query("ALERTS{alertstate='firing', alertname!~'Kube.+|CoronerCovers.+'}");
    assert_eq!(firing.iter().map(|alert| &alert["metric"]["workload"]).collect::<Vec<_>>(), ["train"]);
    assert!(received(&monitoring, "train", "resolved").is_empty());
    assert!(received(&monitoring, "train", "firing").iter().all(|again| again.alert["startsAt"] == alert["startsAt"]));
    namespace.await_report("flaky", |report| report["spec"]["outcome"] == "Succeeded");
    assert!(received(&monitoring, "flaky", "firing").is_empty());
    assert!(monitoring.received(|alert| alert["labels"]["alertname"] == "CoronerCoversJob").is_empty());
}
