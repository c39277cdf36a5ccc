//! What a workload could not reach, and the root of a chain of failures.
//!
//! Here the Services, Pods and reports are real, and each client prints the error that it would meet. In `real` the
//! clients meet it themselves, through CoreDNS and kube-proxy.

mod real;
mod services;

use crate::support::*;

const IDLE: &str = "trap 'exit 0' TERM; sleep 900 & wait";

fn service(name: &str, app: &str, port: u16, target: u16) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Service", "metadata": {"name": name},
        "spec": {"selector": {"app": app}, "ports": [{"port": port, "targetPort": target}]},
    })
}

fn in_pods(workload: Value, spec: Value) -> Value {
    merged(workload, json!({"spec": {"template": {"spec": spec}}}))
}

/// It declares the port 8080. One that is not `is_well` is never Ready.
fn server(name: &str, replicas: u32, script: &str, is_well: bool) -> Value {
    let probe = (!is_well).then(|| json!({"tcpSocket": {"port": 8080}}));
    let main = merged(container("main", script), json!({"ports": [{"containerPort": 8080}], "readinessProbe": probe}));
    in_pods(deployment(name, replicas, ""), json!({"containers": [main]}))
}

fn refused(address: &str) -> String {
    format!("echo 'dial tcp {address}: connect: connection refused'; exit 1")
}

fn unresolved(host: &str) -> String {
    format!("echo 'dial tcp: lookup {host} on 10.96.0.10:53: no such host'; exit 1")
}

fn create_all(namespace: &Namespace, objects: Vec<Value>) {
    namespace.apply(&json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string());
}

fn await_ready(namespace: &Namespace, name: &str) {
    namespace.await_object("deployments", name, |it| it["status"]["readyReplicas"] == it["spec"]["replicas"]);
}

fn coroner(words: &[&str]) -> String {
    run(command(BINARY).args(words), "")
}

fn root(report: &Value) -> &str {
    report["status"]["root"]["name"].as_str().unwrap_or_default()
}

fn summary(report: &Value) -> &str {
    report["status"]["diagnosis"]["summary"].as_str().unwrap_or_default()
}

fn has_link(report: &Value, to: &Value) -> bool {
    let (namespace, name) = (&to["metadata"]["namespace"], &to["metadata"]["name"]);
    let link = json!({"relation": "Dependency", "namespace": namespace, "name": name});
    report["status"]["related"].as_array().is_some_and(|related| related.contains(&link))
}

/// The names of the Services that are reported.
fn misconfigured(reports: &[Value]) -> String {
    let on_services = reports.iter().filter(|it| it["status"]["diagnosis"]["cause"] == "ServiceMisconfigured");
    let mut names: Vec<_> = on_services.map(|it| it["spec"]["subject"]["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    names.join(" ")
}

/// A subject, what its summary must say, and its root if it has one.
type Expected<'a> = (&'a str, &'a str, &'a str);

fn is_as(report: &Value, (subject, says, expected_root): &Expected) -> bool {
    report["spec"]["subject"]["name"] == *subject && summary(report).contains(says) && root(report) == *expected_root
}

const KINDS: &str = "jobs,statefulsets,services,networkpolicies";

/// The operator, `diagnose` on the cluster and `diagnose` on saved files must all agree.
#[track_caller]
fn assert_everywhere(namespace: &Namespace, others: &[&str], expected: &[Expected]) -> [Vec<Value>; 2] {
    for one in expected {
        namespace.await_report(one.0, |report| is_as(report, one));
    }
    assert_diagnosed(namespace, &OneOff { kinds: KINDS, others, ..OneOff::default() }, expected)
}

#[track_caller]
fn assert_diagnosed(namespace: &Namespace, how: &OneOff, expected: &[Expected]) -> [Vec<Value>; 2] {
    namespace.diagnosed_both_ways(how, |reports| {
        expected.iter().find(|one| !reports.iter().any(|report| is_as(report, one))).map(|one| format!("{one:?}"))
    })
}

/// Whether `hen` and `egg` each wait for the other, and just one is the root of both.
fn is_one_cycle(reports: &[Value]) -> bool {
    let root_of = |name: &str| {
        let is_it = |it: &&Value| {
            it["spec"]["subject"]["name"] == name && it["spec"]["dependency"]["state"] == "NoReadyEndpoints"
        };
        reports.iter().find(is_it).map(root)
    };
    matches!(root_of("hen").zip(root_of("egg")), Some(("", "hen") | ("egg", "")))
}

#[track_caller]
fn assert_one_cycle_everywhere(namespace: &Namespace) {
    until("one of the cycle is the other's victim", || is_one_cycle(&namespace.reports()));
    let how = OneOff { kinds: KINDS, ..OneOff::default() };
    namespace.diagnosed_both_ways(&how, |reports| (!is_one_cycle(reports)).then(|| "a cycle with one root".into()));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn an_address_is_followed_to_its_root_and_a_look_alike_is_not() {
    let (shop, data) = (Namespace::new("shop"), Namespace::new("data"));
    let policy = |name: &str, app: &str| {
        json!({
            "apiVersion": "networking.k8s.io/v1", "kind": "NetworkPolicy", "metadata": {"name": name},
            "spec": {"podSelector": {"matchLabels": {"app": app}}},
        })
    };
    let ports = |port| json!({"spec": {"ports": [merged(json!({"port": 80, "targetPort": 8080}), port)]}});
    // A namesake is named only if the cluster has no other.
    let unique = format!("only-{data}");
    create_all(
        &data,
        vec![
            server("db", 1, "cat /etc/db/private.conf", false),
            service("db", "db", 5432, 8080),
            service(&unique, "db", 5432, 8080),
        ],
    );
    create_all(
        &shop,
        vec![
            server("cache", 1, IDLE, true),
            service("cache", "cache", 6379, 8080),
            policy("guard-cache", "cache"),
            policy("guard-other", "other"),
            server("search", 0, IDLE, true),
            service("search", "search", 80, 8080),
            server("api", 1, &refused(&format!("db.{data}:5432")), false),
            service("api", "api", 80, 8080),
            service("cache-svc", "cahce", 80, 8080),
            service("cache-canary", "cache-canary", 80, 8080),
            service("cache-v2", "cache", 80, 9999),
            merged(service("cache-udp", "cache", 80, 8080), ports(json!({"name": "http", "protocol": "UDP"}))),
            merged(service("cache-named", "cache", 80, 8080), ports(json!({"targetPort": "web"}))),
            merged(service("cache-metrics", "cache", 80, 8080), ports(json!({"targetPort": "metrics"}))),
        ],
    );
    await_ready(&shop, "cache");
    let db_address = eventually("the database has an address", || {
        data.list("pods").pop()?["status"]["podIP"].as_str().map(String::from)
    });
    let api_address = shop.get("services", "api").unwrap()["spec"]["clusterIP"].as_str().unwrap().to_owned();
    create_all(
        &shop,
        vec![
            job("by-ip", &refused(&format!("{api_address}:80"))),
            job("by-pod", &refused(&format!("{db_address}:8080"))),
            job("no-pod", &refused("10.255.255.1:8080")),
            job("typo", &unresolved("serach")),
            job("wrong-namespace", &unresolved(&unique)),
            job("wrong-port", &refused("cache:8080")),
            job("scaled", &refused(&format!("search.{shop}.svc.cluster.local:80"))),
            job("blocked", &refused("cache:6379")),
            job("outside", &refused("db.example.com:5432")),
            job("misled", &refused("cache-v2:80")),
        ],
    );

    let elsewhere = format!("{unique}.{data}");
    let [live, saved] = assert_everywhere(
        &shop,
        &[&data.name],
        &[
            ("api", "has no Ready endpoint: deployment/db has 0 of 1 Ready", "db"),
            ("typo", "but there is search.", ""),
            ("wrong-namespace", &elsewhere, ""),
            ("wrong-port", "Service cache has no such port, only 6379.", ""),
            ("scaled", "deployment/search, which is scaled to zero", "search"),
            ("blocked", "points to the network: see NetworkPolicy", ""),
            ("outside", "db.example.com:5432.", ""),
            ("misled", "sends port 80 to 9999", "cache-v2"),
            ("cache-v2", "declare only 8080", ""),
            ("by-pod", "That Pod of deployment/db in", "db"),
            ("no-pod", "10.255.255.1:8080.", ""),
            ("by-ip", "Service api has no Ready endpoint", "db"),
        ],
    );
    // Only `diagnose` checks the Service that nothing has edited or failed to reach.
    let all = "cache-named cache-svc cache-udp cache-v2";
    assert_eq!([misconfigured(&shop.reports()), misconfigured(&live), misconfigured(&saved)], ["cache-v2", all, all]);

    let db = data.await_cause("db", "MissingFile");
    let api = shop.await_report("api", |report| has_link(report, &db));
    assert!(has_link(&shop.await_diagnosis("by-ip"), &api));
    assert!(api["status"]["phase"] == "Active" && !api.to_string().contains("private.conf"));
    assert!(summary(&shop.await_diagnosis("blocked")).ends_with("/guard-cache."));
    assert!(shop.await_diagnosis("outside")["spec"]["dependency"].is_null());
    let explained = coroner(&["explain", "-n", &data.name, "deploy/db"]);
    assert!(explained.contains(&format!("job/by-ip in {shop}")) && !explained.contains("job/scaled"), "{explained}");
    let listed = coroner(&["list", "-n", &shop.name]);
    let below = |root: &str| listed.lines().skip_while(|line| !line.contains(root)).nth(1).unwrap_or_default();
    assert!(below(" deployment/search  ").contains("└─job/scaled") && listed.contains(" job/outside"), "{listed}");

    let select = |app: &str| {
        let patch = json!({"spec": {"selector": {"app": app}}}).to_string();
        shop.kubectl(&["patch", "service", "cache", "-p", &patch]);
    };
    shop.kubectl(&["patch", "service", "cache-canary", "-p", r#"{"spec": {"selector": {"app": "cache-next"}}}"#]);
    select("cach");
    let edited = shop.await_cause("cache", "ServiceMisconfigured");
    assert_eq!(
        summary(&edited),
        "Service cache selects no Pod: it asks for app=cach, and the Pods of deployment/cache have app=cache."
    );
    select("cache");
    shop.await_report("cache", |report| report["status"]["reason"] == "Recovered");
    assert_eq!(misconfigured(&shop.reports()), "cache cache-v2");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn pods_that_no_scheduler_has_seen_share_a_root_and_those_that_it_refused_do_not() {
    let namespace = Namespace::solo("scheduler");
    let unseen = |name| in_pods(deployment(name, 1, IDLE), json!({"schedulerName": "absent"}));
    let nowhere = in_pods(deployment("nowhere", 1, IDLE), json!({"nodeSelector": {"pool": "absent"}}));
    let gated = in_pods(deployment("gated", 1, IDLE), json!({"schedulingGates": [{"name": "example.com/wait"}]}));
    create_all(&namespace, vec![unseen("first"), unseen("second"), nowhere, gated]);
    until("the scheduler has refused one of four Pods", || {
        let pods = namespace.list("pods");
        pods.len() == 4 && pods.iter().any(|pod| pod["status"]["conditions"][0]["reason"] == "Unschedulable")
    });
    let later = (jiff::Timestamp::now() + jiff::SignedDuration::from_mins(10)).to_string();
    let how = OneOff { kinds: KINDS, args: &["--at", &later], ..OneOff::default() };
    let expected = [("first", "", "absent"), ("second", "", "absent"), ("nowhere", "pool=absent", "")];
    for reports in assert_diagnosed(&namespace, &how, &expected) {
        assert_eq!(reports.iter().filter(|it| it["status"]["diagnosis"]["cause"] == "SchedulerUnavailable").count(), 2);
    }
}
