//! Alerts, from a failure through real Prometheus and Alertmanager to a webhook.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    os::unix::net::{UnixListener, UnixStream},
    sync::mpsc::{Receiver, channel},
};

use jiff::Timestamp;
use tempfile::TempDir;

use crate::support::*;

const TARGETS: &str = "targets.json";

/// Prometheus and Alertmanager, with the chart's rules and the example's routes, and a webhook that they notify.
struct Monitoring {
    folder: TempDir,
    incoming: Receiver<(Timestamp, Value)>,
    /// Each alert of each notification so far, with the time that it arrived.
    received: Vec<(Timestamp, Value)>,
}

impl Monitoring {
    fn start(operator: &Operator, watched: &Namespace) -> Self {
        let folder = TempDir::new().unwrap();
        let write = |name: &str, text: String| {
            let path = folder.path().join(name);
            fs::write(&path, text).unwrap();
            path.to_str().unwrap().to_owned()
        };

        let socket = folder.path().join("webhook");
        let listener = UnixListener::bind(&socket).unwrap();
        let (sender, incoming) = channel();
        std::thread::spawn(move || {
            let mut bodies = listener.incoming().map(|stream| read_notification(&stream.unwrap()));
            bodies.try_for_each(|body| sender.send((Timestamp::now(), body)))
        });
        let listen = "TCP-LISTEN:9099,bind=127.0.0.1,fork,reuseaddr";
        hack(&["start", "webhook", "socat", listen, &format!("UNIX:{}", socket.display())]);

        // Only the wait between one group's notifications is shortened.
        let routes = fs::read_to_string(format!("{REPO}/deploy/monitoring/alertmanager.yaml")).unwrap();
        let routes = write("alertmanager.yaml", routes.replace("group_interval: 5m", "group_interval: 2s"));
        hack(&["serve", "alertmanager", &routes]);

        let inhibition = fs::read_to_string(format!("{REPO}/deploy/monitoring/inhibition.yaml")).unwrap();
        let rules = [
            write("rules.yaml", chart_rules(operator).to_string()),
            write("inhibition.yaml", inhibition),
            write("stock.yaml", stock_rules(watched).to_string()),
        ];
        hack(&["serve", "prometheus", &write("prometheus.yaml", prometheus_config(&rules).to_string())]);
        let monitoring = Self { folder, incoming, received: Vec::new() };
        monitoring.discover(operator);
        monitoring
    }

    /// Debian's Prometheus has no Kubernetes discovery, so this lists the targets that the ServiceMonitor would give.
    fn discover(&self, operator: &Operator) {
        let target = |pod: &Value| {
            let labels =
                json!({"job": operator.name(), "namespace": operator.namespace, "pod": pod["metadata"]["name"]});
            json!({"targets": [format!("{}:8080", pod["status"]["podIP"].as_str().unwrap())], "labels": labels})
        };
        let targets: Value = operator.pods().iter().map(target).collect();
        fs::write(self.folder.path().join(TARGETS), targets.to_string()).unwrap();
        until("Prometheus scrapes the new replicas", || {
            let scraped = |pod: &Value| !query(&format!("coroner_ready{{pod={}}}", pod["metadata"]["name"])).is_empty();
            operator.pods().iter().all(scraped)
        });
    }

    fn received(&mut self, workload: &str, status: &str) -> Vec<(Timestamp, Value)> {
        for (time, mut body) in self.incoming.try_iter() {
            let alerts: Vec<Value> = serde_json::from_value(body["alerts"].take()).unwrap();
            self.received.extend(alerts.into_iter().map(|alert| (time, alert)));
        }
        let wanted = |alert: &Value| alert["labels"]["workload"] == workload && alert["status"] == status;
        self.received.iter().filter(|(_, alert)| wanted(alert)).cloned().collect()
    }

    fn await_alert(&mut self, workload: &str, status: &str) -> (Timestamp, Value) {
        let what = format!("the webhook hears that the alert on {workload} is {status}");
        eventually(&what, || self.received(workload, status).into_iter().next())
    }
}

impl Drop for Monitoring {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("--- alerts received\n{:#?}", self.received);
        }
        for service in ["prometheus", "alertmanager", "webhook"] {
            attempt(command("hack/cluster").args(["stop", service]), "").ok();
        }
    }
}

fn read_notification(mut stream: &UnixStream) -> Value {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).unwrap();
    let body = serde_json::from_reader(reader.take(length)).unwrap();
    stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").unwrap();
    body
}

fn chart_rules(operator: &Operator) -> Value {
    let values = "--set=prometheusRule.enabled=true,config.metrics.teamLabels={team}";
    let args = ["template", operator.name(), "charts/coroner", values, "--show-only=templates/prometheusrule.yaml"];
    serde_saphyr::from_str::<Value>(&run(command("helm").args(args), "")).unwrap()["spec"].take()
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
fn inhibited() -> Vec<Value> {
    let reply = curl(&[&format!("http://{GATEWAY}:9093/api/v2/alerts?active=false")]).unwrap();
    let alerts: Vec<Value> = serde_json::from_str(&reply).unwrap();
    alerts.iter().map(|alert| alert["labels"].get("job_name").unwrap_or(&alert["labels"]["pod"]).clone()).collect()
}

fn prometheus_config(rules: &[String]) -> Value {
    json!({
        "global": {"scrape_interval": "15s", "external_labels": {"cluster": "test"}},
        "rule_files": rules,
        "alerting": {"alertmanagers": [{"static_configs": [{"targets": [format!("{GATEWAY}:9093")]}]}]},
        "scrape_configs": [{"job_name": "pods", "honor_labels": true, "file_sd_configs": [{"files": [TARGETS]}]}],
    })
}

/// The series that a query gives. Prometheus refusing it fails the test.
fn query(expression: &str) -> Vec<Value> {
    let url = format!("http://{GATEWAY}:9090/api/v1/query");
    let reply = curl(&[&url, "--data-urlencode", &format!("query={expression}")]).unwrap();
    serde_json::from_value(serde_json::from_str::<Value>(&reply).unwrap()["data"]["result"].take()).unwrap()
}

/// Checks that every query runs, and that those of the first row, on failures, find data.
fn check_dashboard() {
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
            let found = query(target["expr"].as_str().unwrap());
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
    let mut monitoring = Monitoring::start(&operator, &namespace);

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

    let (arrived, alert) = monitoring.await_alert("train", "firing");
    let expected = json!({
        "alertname": "CoronerRunFailed", "severity": "warning", "cause": "MissingFile", "cluster": "test",
        "impact": "Down",
        "namespace": namespace.name, "kind": "Job", "workload": "train", "label_team": "search",
    });
    assert_eq!(alert["labels"], expected);
    assert_eq!(alert["annotations"]["command"], format!("kubectl coroner -n {namespace} explain job/train"));
    let report = namespace.await_cause("train", "MissingFile");
    let delay = arrived.duration_since(report["spec"]["firstSeen"].as_str().unwrap().parse().unwrap());
    println!("the alert arrived {delay:#} after the failure");
    assert!(delay.as_secs() < 60, "the alert took {delay:#}");
    assert!(namespace.get("jobs", "train").is_none());

    assert_eq!(monitoring.await_alert("nightly", "firing").1["labels"]["kind"], "CronJob");
    check_dashboard();
    run(command("promtool").args(["check", "metrics"]), &operator.metrics().0);

    let mend = r#"[{"op": "replace", "path": "/spec/jobTemplate/spec/template/spec/containers/0/command", "value": ["true"]}]"#;
    namespace.kubectl(&["patch", "cronjob", "nightly", "--type=json", "-p", mend]);
    namespace.kubectl(&["create", "job", "nightly-2", "--from=cronjob/nightly"]);
    monitoring.await_alert("nightly", "resolved");

    operator.restart();
    monitoring.discover(&operator);
    until("only the new replicas export the failure", || query("coroner_failures{workload='train'} == 1").len() == 2);
    assert_eq!(eventually("a stock alert is inhibited", || Some(inhibited()).filter(|all| !all.is_empty())), ["train"]);
    let firing = query("ALERTS{alertstate='firing', alertname!~'Kube.+|CoronerCovers.+'}");
    assert_eq!(firing.iter().map(|alert| &alert["metric"]["workload"]).collect::<Vec<_>>(), ["train"]);
    assert!(monitoring.received("train", "resolved").is_empty());
    assert!(monitoring.received("train", "firing").iter().all(|(_, again)| again["startsAt"] == alert["startsAt"]));
    namespace.await_report("flaky", |report| report["spec"]["outcome"] == "Succeeded");
    assert!(monitoring.received("flaky", "firing").is_empty());
    assert!(monitoring.received.iter().all(|(_, alert)| alert["labels"]["alertname"] != "CoronerCoversJob"));
}
