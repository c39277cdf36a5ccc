use serde_json::{Value, json};

use super::*;
use crate::{
    api::FailureReport,
    engine::{
        diagnose::Catalogue,
        enrich::Saved,
        report::status::set_diagnosis,
        services::tests::{EARLY, deployment, pod, service},
        testing::with,
    },
};

const FAILED: &str = "2026-03-10T09:00:00Z";
const LATER: &str = "2026-03-10T09:00:30Z";

thread_local!(static CATALOGUE: Catalogue = Catalogue::new(&[]).unwrap());

fn client(log: &str) -> FailureReport {
    let occurrence = json!({
        "id": "a", "at": FAILED, "symptom": "Exited", "pod": {"name": "api-5d8f-x"}, "termination": {"exitCode": 1},
        "log": {"text": log},
    });
    let spec =
        json!({"subject": {"kind": "Deployment", "name": "api"}, "lastSeen": FAILED, "occurrences": [occurrence]});
    serde_json::from_value(json!({"metadata": {"namespace": "shop", "name": "api-1"}, "spec": spec})).unwrap()
}

/// What enrichment adds to the summary.
fn enrich(report: &mut FailureReport, objects: &[Value], now: &str) -> String {
    let diagnose = |report: &mut FailureReport| CATALOGUE.with(|catalogue| set_diagnosis(report, catalogue));
    diagnose(report);
    let attempt = |lookups: &Lookups| {
        let mut spec = report.spec.clone();
        run(&Context { report, namespace: "shop", lookups, now: now.parse().unwrap() }, &mut spec).map(|_| spec)
    };
    report.spec = Saved::of(objects).settle(&mut Lookups::default(), attempt).unwrap();
    diagnose(report);
    report.diagnosis().unwrap().summary.split_once(". ").map_or("", |(_, added)| added).into()
}

fn refused(address: &str, objects: &[Value]) -> String {
    enrich(&mut client(&format!("dial tcp {address}: connect: connection refused")), objects, LATER)
}

fn unresolved(host: &str, objects: &[Value]) -> String {
    enrich(&mut client(&format!("dial tcp: lookup {host} on 10.96.0.10:53: no such host")), objects, LATER)
}

fn db() -> Value {
    service("db", json!({"app": "db"}), json!([{"port": 5432, "targetPort": 8080}]))
}

fn since(pod: Value, ready: &str, time: &str) -> Value {
    with(pod, json!({"status": {"conditions": [{"type": "Ready", "status": ready, "lastTransitionTime": time}]}}))
}

fn down(app: &str) -> Value {
    since(pod(app), "False", FAILED)
}

fn within(namespace: &str, object: Value) -> Value {
    with(object, json!({"metadata": {"namespace": namespace}}))
}

fn coredns(pod: Value) -> Value {
    with(within("kube-system", pod), json!({"metadata": {"labels": {"k8s-app": "kube-dns"}}}))
}

const DB_IS_DOWN: &str = "Service db has no Ready endpoint: deployment/db has 0 of 1 Ready.";

#[test]
fn every_form_of_address_leads_to_the_workload() {
    let objects = [db(), down("db")];
    for address in
        ["db", "db.shop", "db.shop.svc", "db.shop.svc.cluster.local.", "db.shop.svc.example.org", "10.96.4.2"]
    {
        assert_eq!(refused(&format!("{address}:5432"), &objects), DB_IS_DOWN, "{address}");
    }
    assert_eq!(refused("10.1.0.7:8080", &objects), "That Pod of deployment/db is not Ready.");
    let headless = [with(db(), json!({"spec": {"clusterIP": "None"}})), down("db")];
    for host in ["db", "db-5d8f-x.db", "db-5d8f-x.db.shop.svc.cluster.local"] {
        assert_eq!(unresolved(host, &headless), DB_IS_DOWN, "{host}");
    }
}

#[test]
fn an_address_outside_the_cluster_or_reused_leads_nowhere() {
    let objects = [db(), down("db")];
    for address in
        ["db.example.com:5432", "db.com:5432", "localhost:5432", "127.0.0.1:5432", "192.0.2.1:5432", "other:1"]
    {
        assert_eq!(refused(address, &objects), "", "{address}");
    }
    let newer = with(down("db"), json!({"metadata": {"creationTimestamp": LATER}}));
    assert_eq!(refused("10.1.0.7:8080", &[newer]), "");
    assert_eq!(refused("10.1.0.7:8080", &[with(down("db"), json!({"spec": {"hostNetwork": true}}))]), "");
    assert_eq!(unresolved("db", &[]), "");
}

#[test]
fn each_state_of_the_other_end_is_told_apart() {
    let postgres = service("postgres", json!({}), json!([]));
    assert_eq!(
        unresolved("postgers", std::slice::from_ref(&postgres)),
        "There is no Service postgers in shop, but there is postgres."
    );
    assert_eq!(
        unresolved("db", &[postgres, within("data", db())]),
        "There is no Service db in shop, but there is db.data."
    );
    assert_eq!(refused("db:8080", &[db(), pod("db")]), "Service db has no such port, only 5432.");
    assert_eq!(
        refused("db:5432", &[db(), pod("api"), deployment("db", 0)]),
        "Service db leads to deployment/db, which is scaled to zero."
    );
    assert_eq!(
        refused("db:5432", &[with(db(), json!({"spec": {"selector": {"app": "DB"}}})), pod("db")]),
        "Service db selects no Pod: it asks for app=DB, and the Pods of deployment/db have app=db."
    );
    assert_eq!(refused("db:5432", &[db(), pod("db")]), "Service db has 1 Ready endpoint, which points to the network.");
}

#[test]
fn only_policies_that_bear_on_the_connection_are_named() {
    let policy = |name: &str, app: &str, direction: &str| {
        let selector = json!({"matchExpressions": [{"key": "app", "operator": "In", "values": [app]}]});
        json!({
            "kind": "NetworkPolicy", "metadata": {"namespace": "shop", "name": name},
            "spec": {"podSelector": selector, "policyTypes": [direction]},
        })
    };
    let policies =
        [("out", "api", "Egress"), ("in", "db", "Ingress"), ("to-api", "api", "Ingress"), ("other", "web", "Egress")];
    let mut objects = vec![db(), pod("db"), pod("api")];
    objects.extend(policies.map(|(name, app, direction)| policy(name, app, direction)));
    assert!(refused("db:5432", &objects).ends_with("the network: see NetworkPolicy shop/in, shop/out."));
}

#[test]
fn another_namespace_gives_only_names_and_health() {
    let wrong = within("data", with(db(), json!({"spec": {"selector": {"app": "DB"}}})));
    let objects = [wrong, within("data", pod("db"))];
    assert_eq!(refused("db.data:5432", &objects), "Service db in data does not fit the Pods of deployment/db.");
    assert_eq!(refused("db.data:1234", &objects), "Service db in data has no such port.");
}

#[test]
fn a_dependency_that_has_come_back_keeps_the_blame_until_the_client_fails_again() {
    let mut report = client("dial tcp db:5432: connect: connection refused");
    enrich(&mut report, &[db(), pod("api"), deployment("db", 0)], LATER);
    let back = [db(), with(since(pod("db"), "True", LATER), json!({"metadata": {"creationTimestamp": LATER}}))];
    assert!(enrich(&mut report, &back, LATER).ends_with("was scaled to zero. That is over, so the next try may work."));
    assert_eq!(refused("db:5432", &back), "");
    report.spec.last_seen = "2026-03-10T09:02:00Z".parse().ok();
    assert!(enrich(&mut report, &back, "2026-03-10T09:02:01Z").contains("points to the network"));
}

#[test]
fn an_outage_does_not_explain_a_failure_long_before_it() {
    let (log, now) = ("dial tcp db:5432: connect: connection refused", "2026-03-10T15:00:00Z");
    assert_eq!(enrich(&mut client(log), &[db(), since(pod("db"), "False", now)], now), "");
    assert_eq!(enrich(&mut client(log), &[db(), since(pod("db"), "False", EARLY)], now), DB_IS_DOWN);
}

#[test]
fn what_breaks_after_a_failure_is_not_its_cause() {
    let (log, now) = ("dial tcp db:5432: connect: connection refused", "2026-03-10T09:05:00Z");
    assert_eq!(enrich(&mut client(log), &[db(), since(pod("db"), "False", now)], now), "");
    let write = json!({"time": LATER, "fieldsV1": {"f:spec": {}}});
    let edited = with(db(), json!({"metadata": {"managedFields": [write]}, "spec": {"selector": {"app": "DB"}}}));
    let mut report = client(log);
    let at_first = enrich(&mut report, &[db(), pod("db")], FAILED);
    assert_eq!(enrich(&mut report, &[edited, pod("db")], LATER), at_first);
    assert_eq!(enrich(&mut report, &[db(), pod("api"), deployment("db", 0)], now), at_first);
    assert_eq!(enrich(&mut report, &[db(), down("db")], LATER), DB_IS_DOWN);
}

#[test]
fn the_clusters_dns_is_blamed_only_when_it_fails_and_the_name_could_resolve() {
    let (failing, well) = ([db(), down("db"), coredns(down("coredns"))], [db(), down("db"), coredns(pod("coredns"))]);
    for host in ["db", "example.com", "s3.eu-west-1.amazonaws.com"] {
        assert_eq!(
            unresolved(host, &failing),
            "The cluster's DNS, deployment/coredns in kube-system, has 0 of 1 Ready."
        );
    }
    assert_eq!(unresolved("nowhere", &failing), "There is no Service nowhere in shop.");
    assert_eq!(unresolved("example.com", &well), "");
    assert_eq!(unresolved("db", &well), "Service db exists, which points to the Pod's way to DNS.");
}

#[test]
fn dns_that_still_serves_is_blamed_only_for_silence_soon_after_a_pod_turned() {
    let serving = coredns(with(pod("coredns"), json!({"metadata": {"name": "coredns-5d8f-y"}})));
    let turned = |time| [serving.clone(), coredns(since(pod("coredns"), "False", time))];
    let silent =
        |objects: &[Value]| enrich(&mut client("dial tcp: lookup api.example.com: i/o timeout"), objects, LATER);
    assert_eq!(silent(&turned(FAILED)), "The cluster's DNS, deployment/coredns in kube-system, has 1 of 2 Ready.");
    assert_eq!(silent(&turned(EARLY)), "");
    assert_eq!(unresolved("api.example.com", &turned(FAILED)), "");
}

#[test]
fn an_undeclared_port_explains_a_refusal_and_no_timeout() {
    let objects = [service("db", json!({"app": "db"}), json!([{"port": 5432}])), pod("db")];
    let mut report = client("dial tcp db:5432: connect: connection refused");
    assert!(enrich(&mut report, &objects, LATER).starts_with("Service db sends port 5432 to 5432"));
    assert_eq!(report.diagnosis().unwrap().confidence, crate::api::Confidence::Medium);
    assert!(enrich(&mut client("dial tcp db:5432: i/o timeout"), &objects, LATER).ends_with("points to the network."));
}

#[test]
fn a_name_is_not_taken_for_a_service_that_it_does_not_mean() {
    let objects = [db(), pod("db"), within("db", service("pg", json!({}), json!([])))];
    assert_eq!(unresolved("postgres.db", &objects), "There is no Service postgres in db.");
    assert_eq!(refused("db.shop.svc.clusterset.local:5432", &[db(), down("db")]), "");
    for service in [db(), with(db(), json!({"spec": {"clusterIP": "None"}}))] {
        assert_eq!(
            unresolved("db.shop.svc.cluster.locl", &[service, down("db")]),
            "Service db exists, but the name ends in cluster.locl, and most clusters use cluster.local."
        );
    }
}

#[test]
fn one_of_many_namesakes_is_no_hint() {
    let objects = [service("web", json!({}), json!([])), within("acme", db()), within("globex", db())];
    assert_eq!(unresolved("db", &objects), "There is no Service db in shop.");
}

#[test]
fn a_proxy_that_refuses_is_not_the_server_behind_it() {
    let objects = [db(), down("db"), pod("orders")];
    let go = r#"Get "http://orders:8080/x": proxyconnect tcp: dial tcp 10.96.4.2:5432: connect: connection refused"#;
    assert_eq!(enrich(&mut client(go), &objects, LATER), DB_IS_DOWN);
    let mut python = client(
        "requests.exceptions.ProxyError: HTTPSConnectionPool(host='db', port=5432): Max retries exceeded: Connection refused",
    );
    enrich(&mut python, &objects, LATER);
    assert_eq!(python.diagnosis().unwrap().address, "");
}

#[test]
fn a_role_that_no_pod_holds_leads_to_the_one_workload_that_is_down() {
    let master = with(db(), json!({"spec": {"selector": {"role": "master"}}}));
    assert_eq!(refused("db:5432", &[master.clone(), down("db")]), DB_IS_DOWN);
    let other = with(down("backup"), json!({"metadata": {"labels": {"app": "db"}}}));
    assert!(!refused("db:5432", &[master.clone(), down("db"), other]).contains("deployment/"));
    assert!(!refused("db:5432", &[master, pod("db")]).contains("deployment/"));
}
