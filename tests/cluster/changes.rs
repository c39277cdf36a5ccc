//! What changed before a failure, and the way back.

mod way_back;

use std::fs;

use crate::support::*;

const VARIABLE: &str = "containers[main].env[TIMEOUT]";
const SERVE: &str = r#"[ "$TIMEOUT" = thirty ] || { echo "error: invalid value for TIMEOUT"; exit 1; }
    touch /tmp/ready; trap exit TERM; sleep 3600 & wait"#;

/// Its Pods are Ready only if `TIMEOUT` is right.
fn server(name: &str, settings: Value) -> Value {
    let probe = json!({"exec": {"command": ["cat", "/tmp/ready"]}, "periodSeconds": 2, "timeoutSeconds": 30});
    let main = merged(merged(container("main", SERVE), json!({"readinessProbe": probe})), settings);
    merged(deployment(name, 1, ""), json!({"spec": {"template": {"spec": {"containers": [main]}}}}))
}

fn literal(value: &str) -> Value {
    json!({"env": [{"name": "TIMEOUT", "value": value}]})
}

fn await_rollout(namespace: &Namespace, workloads: &[&str]) {
    for workload in workloads {
        namespace.kubectl(&["rollout", "status", "--timeout=180s", workload]);
    }
}

/// Writes are dated to the second.
fn await_next_second(object: &Value) {
    let created: jiff::Timestamp = object["metadata"]["creationTimestamp"].as_str().unwrap().parse().unwrap();
    until("a second has passed", || jiff::Timestamp::now().as_second() > created.as_second());
}

fn first_field(report: &Value) -> &Value {
    &report["spec"]["change"]["differences"][0]["field"]
}

#[track_caller]
fn await_change(namespace: &Namespace, subject: &str, field: &str) -> Value {
    namespace.await_report(subject, |report| first_field(report) == field)
}

fn steps(report: &Value) -> String {
    report["status"]["diagnosis"]["suggestions"].to_string()
}

fn impatient() -> Value {
    json!({"thresholds": {"stuckAfter": "10s"}})
}

/// A subject, its first difference, and words of its first step. With none, no step may go back.
type Expected<'a> = (&'a str, &'a str, &'a str);

fn is_as(report: &Value, (subject, field, step): &Expected) -> bool {
    let first_step = report["status"]["diagnosis"]["suggestions"][0].to_string();
    let goes_back = |words| steps(report).contains(words);
    let is_a_way_back = step.contains("rollout undo") || step.contains("rollback");
    report["spec"]["subject"]["name"] == *subject
        && first_field(report).as_str().unwrap_or_default() == *field
        && report["spec"]["change"].is_object()
        && first_step.contains(step)
        && (is_a_way_back || !goes_back("rollout undo"))
        && !(step.is_empty() && goes_back("Go back"))
}

/// The operator's reports, once it, `diagnose` on the cluster and `diagnose` on saved files all agree.
#[track_caller]
fn assert_everywhere<const N: usize>(namespace: &Namespace, kinds: &str, expected: [Expected; N]) -> [Value; N] {
    let stored = expected.map(|one| namespace.await_report(one.0, |report| is_as(report, &one)));
    let config = Some(impatient());
    namespace.diagnosed_both_ways(&OneOff { kinds, config, ..OneOff::default() }, |reports| {
        let unmet = expected.iter().find(|one| !reports.iter().any(|report| is_as(report, one)));
        unmet.map(|one| format!("{one:?}"))
    });
    stored
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_variable_an_image_and_a_config_map_are_each_named_with_the_way_back() {
    let namespace = Namespace::new("changes");
    let config_map = |name| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": {"TIMEOUT": "thirty"}});
    let from = |name| json!({"envFrom": [{"configMapRef": {"name": name}}]});
    namespace.create(&config_map("untouched"));
    let settings = namespace.create(&config_map("settings"));
    namespace.create(&server("api", merged(literal("thirty"), from("untouched"))));
    namespace.create(&server("web", from("settings")));
    namespace.create(&server("cart", merged(literal("thirty"), json!({"imagePullPolicy": "Never"}))));
    namespace.create(&server("new", literal("never-right")));
    await_rollout(&namespace, &["deploy/api", "deploy/web", "deploy/cart"]);
    await_next_second(&settings);

    namespace.kubectl(&["label", "configmap/untouched", "team=shop"]);
    let patch = json!({"spec": {"template": {"spec": {"containers": [merged(json!({"name": "main"}), literal("half-a-minute"))]}}}});
    namespace.kubectl(&["patch", "deploy/api", "-p", &patch.to_string(), "--record"]);
    namespace.kubectl(&["set", "image", "deploy/cart", "main=busybox:absent"]);
    namespace.kubectl(&["patch", "configmap/settings", "-p", r#"{"data": {"TIMEOUT": "half-a-minute"}}"#]);
    namespace.kubectl(&["rollout", "restart", "deploy/web"]);
    let expected = [
        ("api", VARIABLE, "rollout undo deployment/api --to-revision=1"),
        ("cart", "containers[main].image", "rollout undo deployment/cart --to-revision=1"),
        ("web", "configMap[settings]", "Undo the change to ConfigMap settings"),
        ("new", "", ""),
    ];
    let [api, cart, web, new] = assert_everywhere(&namespace, "configmaps", expected);
    let change = &api["spec"]["change"];
    assert_eq!([&change["fromRevision"], &change["toRevision"], &change["stillServing"]], [1, 2, 1]);
    assert_eq!(change["differences"].as_array().unwrap().len(), 1, "a new label is no change: {change}");
    assert!(change["changeCause"].as_str().unwrap().ends_with(" patch"), "{change}");
    assert_eq!(cart["spec"]["change"]["differences"][0]["to"], "busybox:absent");
    assert_eq!(web["spec"]["change"]["differences"][0]["manager"], "kubectl-patch");
    assert_eq!(new["spec"]["change"]["toRevision"], 1);
    assert!(!json!(namespace.reports()).to_string().contains("half-a-minute"));

    let explain = |name: &str| run(command(BINARY).args(["explain", "-n", &namespace.name, name]), "");
    let (page, undo) =
        (explain("deploy/api"), format!("kubectl -n {namespace} rollout undo deployment/api --to-revision=1"));
    for words in ["revision 1 → 2: TIMEOUT changed", "1 replica of revision 1 still serves", &undo] {
        assert!(page.contains(words), "{page}");
    }
    assert!(explain("deploy/new").contains("Nothing has been rolled out since it was first deployed"));
    assert!(explain("deploy/web").contains("ConfigMap settings changed"));
    println!("{page}");
    run(command("sh").args(["-c", &undo]), "");
    await_rollout(&namespace, &["deploy/api"]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_other_workloads_are_compared_and_what_failed_before_is_not_gone_back_to() {
    let namespace = Namespace::new("changes-kinds");
    let on_one_node =
        json!({"replicas": null, "template": {"spec": {"nodeSelector": {"kubernetes.io/hostname": "node-1"}}}});
    namespace.create(&merged(
        server("db", literal("thirty")),
        json!({"kind": "StatefulSet", "spec": {"serviceName": "db"}}),
    ));
    namespace.create(&merged(server("agent", literal("thirty")), json!({"kind": "DaemonSet", "spec": on_one_node})));
    namespace.create(&merged(server("twice", literal("thirty")), json!({"spec": {"strategy": {"type": "Recreate"}}})));
    namespace.create(&server("never", literal("wrong")));
    namespace.create(&merged(cron_job("sync", "[ -z \"$TIMEOUT\" ]"), json!({"spec": {"suspend": true}})));
    namespace.kubectl(&["create", "job", "good", "--from=cronjob/sync"]);
    await_rollout(&namespace, &["statefulset/db", "daemonset/agent", "deploy/twice"]);
    namespace.await_object("jobs", "good", |job| has_condition(job, "Complete"));
    namespace.await_diagnosis("never");

    let all = ["statefulset/db", "daemonset/agent", "deploy/twice", "deploy/never", "cronjob/sync"];
    namespace.kubectl(&[&["set", "env"], &all[..], &["TIMEOUT=bad"]].concat());
    namespace.kubectl(&["create", "job", "bad", "--from=cronjob/sync"]);
    let expected = [
        ("db", VARIABLE, "rollout undo statefulset/db --to-revision=1"),
        ("agent", VARIABLE, "rollout undo daemonset/agent --to-revision=1"),
        ("twice", VARIABLE, "rollout undo deployment/twice --to-revision=1"),
        ("never", VARIABLE, ""),
        ("bad", VARIABLE, "Go back to the settings of run good"),
    ];
    let [.., never, run] =
        assert_everywhere(&namespace, "statefulsets,daemonsets,controllerrevisions,cronjobs,jobs", expected);
    assert_eq!(never["spec"]["change"]["previous"], "Failing");
    assert_eq!(run["spec"]["change"]["lastGoodRun"], "good");
    assert_eq!(run["spec"]["change"]["differences"].as_array().unwrap().len(), 1, "{run}");

    namespace.kubectl(&["set", "env", "deploy/twice", "TIMEOUT=worse"]);
    let twice = namespace.await_report("twice", |report| report["spec"]["change"]["toRevision"] == 3);
    assert!(steps(&twice).contains("--to-revision=1"), "{twice}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_helm_release_is_rolled_back_and_a_moved_tag_is_seen() {
    let namespace = Namespace::new("changes-helm");
    let chart = tempfile::tempdir().unwrap();
    fs::create_dir(chart.path().join("templates")).unwrap();
    fs::write(chart.path().join("Chart.yaml"), "{apiVersion: v2, name: store, version: 1.0.0}").unwrap();
    fs::write(chart.path().join("templates/api.yaml"), server("api", literal("{{ .Values.timeout }}")).to_string())
        .unwrap();
    let release = |value| {
        run(
            command("helm")
                .args(["upgrade", "--install", "store", "-n", &namespace.name, "--set", value])
                .arg(chart.path()),
            "",
        );
    };
    let (tag, files) = (format!("docker.io/library/{}:1", unique("moved")), cluster_dir().join("busybox"));
    let push = |entrypoint| hack(&["image", &tag, files.to_str().unwrap(), entrypoint]);
    release("timeout=thirty");
    push(r#"["sleep", "3600"]"#);
    let containers = json!({"containers": [{"name": "main", "image": tag}]});
    namespace.create(&merged(deployment("moved", 1, ""), json!({"spec": {"template": {"spec": containers}}})));
    await_rollout(&namespace, &["deploy/api", "deploy/moved"]);

    release("timeout=bad");
    push(r#"["cat", "/missing"]"#);
    namespace.kubectl(&["scale", "deploy/moved", "--replicas=2"]);
    let rollback = format!("helm -n {namespace} rollback store");
    let expected = [("api", VARIABLE, &*rollback), ("moved", "containers[main].imageID", "by its digest")];
    assert_everywhere(&namespace, "configmaps", expected);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_missing_permission_is_said_once_and_secrets_are_looked_at_only_when_asked() {
    let namespace = Namespace::solo("changes-rights");
    let mut operator = Operator::install(&namespace, json!({"rbac": {"lookups": false}}));
    namespace.kubectl(&["create", "configmap", "settings", "--from-literal=A=1"]);
    namespace.kubectl(&["create", "secret", "generic", "keys", "--from-literal=B=1"]);
    await_next_second(&namespace.get("secrets", "keys").unwrap());
    namespace.kubectl(&["patch", "configmap/settings", "-p", r#"{"data": {"A": "2"}}"#]);
    namespace.kubectl(&["patch", "secret/keys", "-p", r#"{"stringData": {"B": "2"}}"#]);
    let imports = json!({"envFrom": [{"configMapRef": {"name": "settings"}}, {"secretRef": {"name": "keys"}}]});
    let main = merged(container("main", "cat /missing"), imports);
    for name in ["one", "two"] {
        namespace.create(&merged(pod(name, ""), json!({"spec": {"containers": [main]}})));
        namespace.await_cause(name, "MissingFile");
    }
    let requests = |operation| operator.metrics().sum("coroner_api_requests_total", &[("operation", operation)]);
    until("both have had their turn", || requests("enrich") >= 2.0 && operator.log().contains("get configmaps"));
    assert!(namespace.reports().iter().all(|report| report["spec"]["change"].is_null()));
    let log = operator.log();
    assert!(log.matches("get configmaps").count() == 1 && !log.contains("secrets"), "{log}");

    let fields = |report: &Value| report["spec"]["change"]["differences"].as_array().map_or(0, Vec::len);
    operator.upgrade(json!({"rbac": {"lookups": true}, "podAnnotations": {"test/restart": "1"}}));
    assert_eq!(fields(&await_change(&namespace, "one", "configMap[settings]")), 1);
    operator.upgrade(json!({"config": {"watch": {"secretMetadata": true}}}));
    let report = namespace.await_report("one", |report| fields(report) == 2);
    assert_eq!(report["spec"]["change"]["differences"][1]["field"], "secret[keys]");
    for (kinds, is_granted, count) in [("configmaps", false, 1), ("configmaps,secrets", true, 2)] {
        let config = Some(json!({"watch": {"secretMetadata": is_granted}}));
        namespace.diagnosed_both_ways(&OneOff { kinds, config, ..OneOff::default() }, |reports| {
            (reports.iter().map(fields).collect::<Vec<_>>() != [count; 2]).then(|| format!("{count} differences"))
        });
    }
}
