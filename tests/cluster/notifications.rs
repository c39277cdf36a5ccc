//! Notifications, to webhooks and through real Alertmanager.

use std::fs;

use tempfile::TempDir;

use crate::support::*;

const UI: &str = "https://coroner.example.com";
const RUNBOOK: &str = "https://wiki.example.com/licence";
/// Its log holds a mention, and a token that nothing announces as a secret.
const LOUD: &str =
    "echo \"FATAL licence expired <!chan\"\"nel> for patient-$((4700+11)) q7Zx9KpW2\"\"vRt4Ym8\"; exit 1";

/// With the example's routes and templates, and the receiver standing in for Slack. Stopped when dropped.
struct Alertmanager {
    url: String,
    port: String,
    _folder: TempDir,
}

impl Alertmanager {
    fn start(port: u16, slack: &str) -> Self {
        let example = fs::read_to_string(format!("{REPO}/deploy/monitoring/notifications.yaml")).unwrap();
        let mut config: Value = serde_saphyr::from_str(&example.replace("30s", "2s")).unwrap();
        config["templates"][0] = json!(format!("{REPO}/deploy/monitoring/coroner.tmpl"));
        config["receivers"][0]["slack_configs"][0]["api_url"] = json!(slack);
        config["receivers"][0]["email_configs"] = json!([]);
        let (folder, port) = (TempDir::new().unwrap(), port.to_string());
        let path = folder.path().join("alertmanager.yaml");
        fs::write(&path, config.to_string()).unwrap();
        hack(&["serve", "alertmanager", path.to_str().unwrap(), &port]);
        Self { url: format!("http://{GATEWAY}:{port}"), port, _folder: folder }
    }

    fn alerts(&self) -> Vec<Value> {
        serde_json::from_str(&curl(&[&format!("{}/api/v2/alerts", self.url)]).unwrap()).unwrap()
    }
}

impl Drop for Alertmanager {
    fn drop(&mut self) {
        attempt(command("hack/cluster").args(["stop", &format!("alertmanager-{}", self.port)]), "").ok();
    }
}

/// Such as `Firing api`, for each incident that was posted to the path.
fn heard(receiver: &Receiver, path: &str) -> Vec<String> {
    let say = |it: &Value| format!("{} {}", it["event"].as_str().unwrap(), it["workload"]["name"].as_str().unwrap());
    receiver.incidents(path).iter().map(say).collect()
}

fn await_heard(receiver: &Receiver, path: &str, news: &str) -> Value {
    eventually(&format!("{path} hears: {news}"), || {
        let position = heard(receiver, path).iter().position(|it| it == news)?;
        receiver.incidents(path).into_iter().nth(position)
    })
}

fn succeed(namespace: &Namespace, cron_job: &str) {
    let mend = r#"[{"op": "replace", "path": "/spec/jobTemplate/spec/template/spec/containers/0/command", "value": ["true"]}]"#;
    namespace.kubectl(&["patch", "cronjob", cron_job, "--type=json", "-p", mend]);
    namespace.kubectl(&["create", "job", &format!("{cron_job}-2"), &format!("--from=cronjob/{cron_job}")]);
}

fn fail(namespace: &Namespace, name: &str, script: &str) {
    namespace.create(&merged(cron_job(name, script), json!({"spec": {"suspend": true}})));
    namespace.kubectl(&["create", "job", &format!("{name}-1"), &format!("--from=cronjob/{name}")]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn the_answer_reaches_each_receiver_once_while_another_is_dead() {
    let (shop, clinic) = (Namespace::solo("notify"), Namespace::solo("notify-clinic"));
    let receiver = Receiver::in_cluster(9199);
    let url = |path: &str| format!("{}{path}", receiver.url);
    let alertmanager = Alertmanager::start(9193, &url("/through-alertmanager"));
    let rule = json!({
        "name": "licence", "cause": "LicenceExpired", "match": ["licence expired"], "runbook": RUNBOOK,
        "summary": "The licence has expired.", "suggestions": ["Renew it."],
    });
    let webhooks = json!([
        {"url": url("/dead/s3cret")},
        {"urlFrom": {"env": "HOOK"}},
        {"url": url("/slack"), "format": "Slack", "namespaces": [shop.name]},
    ]);
    let config = json!({
        "watch": {"namespaces": [shop.name, clinic.name]}, "rules": [rule], "ui": {"url": UI},
        "logs": {"diagnosisOnly": [clinic.name]}, "logging": {"level": "debug"},
        "notifications": {"alertmanager": {"urls": [alertmanager.url]}, "webhooks": webhooks, "labels": {"cluster": "test"}},
    });
    let operator =
        Operator::install(&shop, json!({"config": config, "env": [{"name": "HOOK", "value": url("/json")}]}));

    let muted = json!({"metadata": {"annotations": {"coroner.dev/muted-until": "2999-01-01T00:00:00Z"}}});
    shop.create(&merged(job("muted", "exit 1"), muted));
    shop.await_report("muted", |report| report["status"]["notAlerting"] == "Muted");
    fail(&shop, "nightly", LOUD);
    clinic.create(&job("private", LOUD));

    let incident = await_heard(&receiver, "/json", "Firing nightly");
    let report = shop.await_cause("nightly-1", "LicenceExpired");
    let link = format!("{UI}/reports/{shop}/{}", report["metadata"]["name"].as_str().unwrap());
    let expected = json!({
        "title": format!("cronjob/nightly in {shop} failed: LicenceExpired"), "cause": "LicenceExpired", "impact": "Down",
        "summary": "The licence has expired.", "line": "FATAL licence expired <!channel> for patient-4711 [REDACTED]",
        "nextStep": "Renew it.", "runbook": RUNBOOK, "link": link,
    });
    assert_eq!(merged(incident.clone(), expected), incident);
    let private = await_heard(&receiver, "/json", "Firing private");
    assert!(private["cause"] == "LicenceExpired" && !private.to_string().contains("4711"), "{private}");

    let about = |path: &str, words: &str| {
        let holds = |message: &String| message.contains(words);
        eventually(&format!("{path} hears of {words}"), || {
            receiver.received(path).iter().map(Value::to_string).find(holds)
        })
    };
    for path in ["/slack", "/through-alertmanager"] {
        let message = about(path, "[test] cronjob/nightly");
        let holds_all = ["patient-4711", "Renew it.", RUNBOOK, &link].iter().all(|part| message.contains(part));
        assert!(holds_all && !message.contains("<!channel") && !message.contains("q7Zx9"), "{message}");
    }
    assert!(!about("/through-alertmanager", "job/private").contains("4711"));
    let alerts = alertmanager.alerts();
    let expected = json!({
        "alertname": "CoronerRunFailed", "severity": "warning", "cause": "LicenceExpired", "cluster": "test",
        "impact": "Down", "namespace": shop.name, "kind": "CronJob", "workload": "nightly", "root": format!("{shop}/nightly"),
    });
    assert!(alerts.len() == 2 && alerts.iter().any(|alert| alert["labels"] == expected), "{alerts:?}");
    let metrics = operator.metrics();
    assert_eq!(
        metrics.sum("coroner_alert_info", &[("workload", "nightly"), ("link", &link), ("runbook", RUNBOOK)]),
        1.0
    );
    let up = |name| metrics.values("coroner_receiver_up", &[("receiver", name)]);
    assert_eq!([up("webhook-0"), up("webhook-1"), up("alertmanager-0")], [[0.0], [1.0], [1.0]]);

    succeed(&shop, "nightly");
    assert_eq!(await_heard(&receiver, "/json", "Resolved nightly")["reason"], "Recovered");
    about("/through-alertmanager", "Over: cronjob/nightly");
    about("/slack", "Over: cronjob/nightly");
    assert_eq!((heard(&receiver, "/json").len(), receiver.received("/slack").len()), (3, 2));
    let (log, record) =
        (operator.log(), shop.kubectl(&["get", "configmap", &format!("{}-notified", operator.name()), "-oyaml"]));
    assert!(log.contains("cannot notify") && !log.contains("cannot keep"), "{log}");
    assert!([log, metrics.0, record].iter().all(|text| !text.contains("s3cret") && !text.contains(":9199")));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_failover_and_a_restart_lose_no_message_and_repeat_only_the_one_under_way() {
    let (namespace, receiver) = (Namespace::solo("notify-failover"), Receiver::local());
    let webhooks = json!([{"url": receiver.url}]);
    let config = json!({"notifications": {"webhooks": webhooks}, "leaderElection": {"leaseDuration": "9s"}});
    let mut leader = Operator::local(&namespace, config.clone(), &kubeconfig());
    fail(&namespace, "first", "exit 1");
    await_heard(&receiver, "/", "Firing first");

    receiver.set_stalled(true);
    fail(&namespace, "second", "exit 1");
    await_heard(&receiver, "/", "Firing second");
    leader.kill();
    let before = heard(&receiver, "/").len();
    receiver.set_stalled(false);
    let mut successor = Operator::local(&namespace, config, &kubeconfig());
    until("the successor sends it again", || heard(&receiver, "/").len() > before);
    until("it has been recorded", || {
        let metrics = successor.metrics();
        metrics.sum("coroner_notifications_total", &[("outcome", "sent")]) == 1.0
            && metrics.sum("coroner_notifications_waiting", &[]) == 0.0
    });

    // One incident ends, and another begins, while no operator runs.
    successor.signal("TERM");
    successor.await_exit();
    succeed(&namespace, "first");
    fail(&namespace, "third", "exit 1");
    namespace.await_object("jobs", "first-2", |job| has_condition(job, "Complete"));
    successor.restart();
    await_heard(&receiver, "/", "Resolved first");
    await_heard(&receiver, "/", "Firing third");
    let mut since = heard(&receiver, "/").split_off(before);
    since.sort();
    assert_eq!(since, ["Firing second", "Firing third", "Resolved first"]);
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_an_outage_is_one_message_on_its_root_and_what_changed() {
    let (namespace, receiver) = (Namespace::solo("notify-outage"), Receiver::in_cluster(9189));
    let alertmanager = Alertmanager::start(9183, &format!("{}/through-alertmanager", receiver.url));
    let notifications = json!({"webhooks": [{"url": receiver.url}], "alertmanager": {"urls": [alertmanager.url]}});
    let _operator = Operator::install(&namespace, json!({"config": {"notifications": notifications}}));
    let db = |script: &str| {
        let probe = json!({"exec": {"command": ["test", "-e", "/tmp/up"]}, "periodSeconds": 2});
        let main = merged(container("main", script), json!({"readinessProbe": probe}));
        let spec = json!({"strategy": {"type": "Recreate"}, "template": {"spec": {"containers": [main]}}});
        merged(deployment("db", 1, ""), json!({"spec": spec})).to_string()
    };
    namespace.apply(&db("touch /tmp/up; sleep 900"));
    namespace.kubectl(&["expose", "deployment", "db", "--port=5432"]);
    namespace.await_object("deployments", "db", |it| it["status"]["readyReplicas"] == 1);

    namespace.apply(&db("cat /data/PG_VERSION"));
    namespace.await_cause("db", "MissingFile");
    let refused = "echo 'dial tcp db:5432: connect: connection refused'; exit 1";
    namespace.create(&deployment("api", 1, refused));
    namespace.create(&job("migrate", refused));
    let incident = await_heard(&receiver, "/", "Firing db");
    assert!(incident["change"].as_str().unwrap().contains("revision 1 → 2"), "{incident}");
    until("Alertmanager has all three, with one root", || {
        let alerts = alertmanager.alerts();
        alerts.len() == 3 && alerts.iter().all(|alert| alert["labels"]["root"] == format!("{namespace}/db"))
    });
    let first = eventually("Alertmanager notifies", || receiver.received("/through-alertmanager").into_iter().next());
    println!("{incident:#}\n{first:#}");
    assert!(first["attachments"][0]["title"].as_str().unwrap().starts_with("deployment/db"), "{first}");

    namespace.apply(&db("touch /tmp/up; sleep 900"));
    namespace.kubectl(&["delete", "deployment", "api"]);
    let over = await_heard(&receiver, "/", "Resolved db");
    let victims: Vec<_> = over["victims"].as_array().unwrap().iter().map(|victim| &victim["name"]).collect();
    assert_eq!(victims, ["api", "migrate"]);
    assert_eq!(heard(&receiver, "/"), ["Firing db", "Resolved db"]);
}
