//! What a workload could not reach, and the root of a chain of failures.
//!
//! Here the Services, Pods and reports are real, and each client prints the error that it would meet. In `real` the
//! clients meet it themselves, through CoreDNS and kube-proxy.

mod real;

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

fn reports_in(json: &str) -> Vec<Value> {
    serde_json::from_value(serde_json::from_str::<Value>(json).unwrap()["items"].take()).unwrap()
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

/// A subject, what its summary must say, and its root if it has one.
type Expected<'a> = (&'a str, &'a str, &'a str);

fn is_as(report: &Value, (subject, says, expected_root): &Expected) -> bool {
    report["spec"]["subject"]["name"] == *subject && summary(report).contains(says) && root(report) == *expected_root
}

/// The operator, `diagnose` on the cluster and `diagnose` on saved files must all agree.
#[track_caller]
fn assert_everywhere(namespace: &Namespace, others: &[&Namespace], expected: &[Expected]) -> [Vec<Value>; 2] {
    for one in expected {
        namespace.await_report(one.0, |report| is_as(report, one));
    }
    // A container that restarts while it is being saved or read can be caught with no log.
    let agreed = |paths: &[&str]| {
        let found = reports_in(&coroner(&[&["diagnose", "-n", &namespace.name, "-o", "json"], paths].concat()));
        let Some(unmet) = expected.iter().find(|one| !found.iter().any(|report| is_as(report, one))) else {
            return Some(found);
        };
        let seen: Vec<_> = found.iter().map(|it| (&it["spec"]["subject"]["name"], summary(it), root(it))).collect();
        println!("{unmet:?} is not among {seen:?}");
        None
    };
    let from_files = || agreed(&[save(namespace, others).path().to_str().unwrap()]);
    [eventually("diagnose agrees", || agreed(&[])), eventually("diagnose agrees from files", from_files)]
}

fn save(namespace: &Namespace, others: &[&Namespace]) -> tempfile::TempDir {
    let folder = tempfile::TempDir::new().unwrap();
    for namespace in [namespace].iter().chain(others) {
        let objects = namespace.kubectl(&["get", "pods,jobs,deployments,services,networkpolicies", "-o", "yaml"]);
        std::fs::write(folder.path().join(format!("{namespace}.yaml")), objects).unwrap();
    }
    for pod in namespace.list("pods").iter().map(|pod| pod["metadata"]["name"].as_str().unwrap().to_owned()) {
        let log = api_text(&format!("/api/v1/namespaces/{namespace}/pods/{pod}/log")).unwrap_or_default();
        std::fs::write(folder.path().join(format!("{pod}.log")), log).unwrap();
    }
    folder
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
        ],
    );
    await_ready(&shop, "cache");
    let api_address = shop.get("services", "api").unwrap()["spec"]["clusterIP"].as_str().unwrap().to_owned();
    create_all(
        &shop,
        vec![
            job("by-ip", &refused(&format!("{api_address}:80"))),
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
        &[&data],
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
            ("by-ip", "Service api has no Ready endpoint", "db"),
        ],
    );
    // Only `diagnose` checks the Service that nothing has edited or failed to reach.
    let services = |reports: &[Value]| {
        let on_services = reports.iter().filter(|it| it["status"]["diagnosis"]["cause"] == "ServiceMisconfigured");
        let mut names: Vec<_> = on_services.map(|it| it["spec"]["subject"]["name"].as_str().unwrap()).collect();
        names.sort_unstable();
        names.join(" ")
    };
    assert_eq!(
        [services(&shop.reports()), services(&live), services(&saved)],
        ["cache-v2", "cache-svc cache-v2", "cache-svc cache-v2"]
    );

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
    assert_eq!(services(&shop.reports()), "cache cache-v2");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn pods_that_no_scheduler_has_seen_share_a_root_and_those_that_it_refused_do_not() {
    let namespace = Namespace::solo("scheduler");
    let unseen = |name| in_pods(deployment(name, 1, IDLE), json!({"schedulerName": "absent"}));
    let nowhere = in_pods(deployment("nowhere", 1, IDLE), json!({"nodeSelector": {"pool": "absent"}}));
    create_all(&namespace, vec![unseen("first"), unseen("second"), nowhere]);
    until("the scheduler has refused one of three Pods", || {
        let pods = namespace.list("pods");
        pods.len() == 3 && pods.iter().any(|pod| pod["status"]["conditions"].is_array())
    });
    let later = (jiff::Timestamp::now() + jiff::SignedDuration::from_mins(10)).to_string();
    let found = reports_in(&coroner(&["diagnose", "-n", &namespace.name, "--at", &later, "-o", "json"]));
    let verdict = |it: &Value| format!("{} {}", it["status"]["diagnosis"]["cause"].as_str().unwrap(), root(it));
    let mut verdicts: Vec<_> = found.iter().map(verdict).collect();
    verdicts.sort();
    assert_eq!(verdicts, ["NodeSelectorMismatch ", "SchedulerUnavailable absent", "SchedulerUnavailable absent"]);
}
