use serde_json::{Value, json};

use super::*;
use crate::{engine::testing::with, model::Decode};

pub const EARLY: &str = "2026-03-10T08:00:00Z";

/// A Ready Pod of the Deployment `app` in `shop`, which declares the port `http`, 8080.
pub fn pod(app: &str) -> Value {
    let owner = json!({"kind": "ReplicaSet", "name": format!("{app}-5d8f"), "controller": true});
    json!({
        "kind": "Pod",
        "metadata": {
            "namespace": "shop", "name": format!("{app}-5d8f-x"), "creationTimestamp": EARLY,
            "labels": {"app": app, "pod-template-hash": "5d8f"}, "ownerReferences": [owner],
        },
        "spec": {"nodeName": "node-2", "containers": [{"name": "main", "ports": [{"name": "http", "containerPort": 8080}]}]},
        "status": {"podIP": "10.1.0.7", "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": EARLY}]},
    })
}

pub fn service(name: &str, selector: Value, ports: Value) -> Value {
    json!({
        "kind": "Service", "metadata": {"namespace": "shop", "name": name, "creationTimestamp": EARLY},
        "spec": {"clusterIP": "10.96.4.2", "selector": selector, "ports": ports},
    })
}

pub fn deployment(app: &str, replicas: u32) -> Value {
    json!({
        "kind": "Deployment", "metadata": {"namespace": "shop", "name": app},
        "spec": {"replicas": replicas, "template": {"metadata": {"labels": {"app": app}}}},
    })
}

fn check(objects: &[Value]) -> String {
    fn all<T: Decode>(objects: &[Value], kind: &str) -> Vec<T> {
        objects.iter().filter(|it| it["kind"] == kind).map(|it| T::decode(&it.to_string()).unwrap()).collect()
    }
    let services: Vec<_> = all::<Service>(objects, "Service").into_iter().map(Arc::new).collect();
    let pods: Vec<_> = all::<Pod>(objects, "Pod").into_iter().map(Arc::new).collect();
    let controllers = all(objects, "Deployment");
    let line = |(_, it): (_, Mismatch)| {
        format!("{:?} {} / {} of {}", it.field, it.service_has, it.pods_have, it.workload.name)
    };
    check_all(&services, &pods, &controllers).into_iter().map(line).collect::<Vec<_>>().join("; ")
}

fn selecting(name: &str, selector: Value) -> Value {
    service(name, selector, json!([{"port": 80, "targetPort": 8080}]))
}

fn labelled(app: &str, labels: Value) -> Value {
    with(pod(app), json!({"metadata": {"labels": labels}}))
}

#[test]
fn a_selector_that_just_misses_names_the_label_and_the_workload() {
    for (name, selector, expected) in [
        ("checkout", json!({"app": "chekout"}), "Selector app=chekout / app=checkout of checkout"),
        ("pay", json!({"app": "Checkout"}), "Selector app=Checkout / app=checkout of checkout"),
        ("checkout", json!({"app": "checkout-v2"}), "Selector app=checkout-v2 / app=checkout of checkout"),
        ("pay", json!({"k8s-app": "checkout"}), "Selector k8s-app=checkout / app=checkout of checkout"),
        ("checkout-svc", json!({"app": "checkout", "tier": "web"}), "Selector tier=web /  of checkout"),
    ] {
        assert_eq!(check(&[selecting(name, selector), pod("other"), pod("checkout")]), expected);
    }
}

#[test]
fn a_service_that_is_empty_on_purpose_stays_quiet() {
    let ignored = json!({"metadata": {"annotations": {"coroner.dev/ignore": "true"}}});
    let per_pod = "statefulset.kubernetes.io/pod-name";
    for objects in [
        vec![selecting("web", json!({"app": "web"})), pod("webs"), deployment("web", 0)],
        vec![
            selecting("web-canary", json!({"app": "web", "track": "canary"})),
            labelled("web", json!({"track": "stable"})),
        ],
        vec![selecting("web-canary", json!({"app": "web-canary"})), pod("web")],
        vec![selecting("web-v2", json!({"app": "web", "version": "v2"})), labelled("web", json!({"version": "v1"}))],
        vec![selecting("db", json!({"app": "db", "role": "primary"})), labelled("db", json!({"role": "replica"}))],
        vec![selecting("db-2", json!({per_pod: "db-2"})), labelled("db", json!({per_pod: "db-1"}))],
        vec![selecting("second", json!({"app": "shard-2"})), pod("shard-1")],
        vec![selecting("second", json!({"app": "zone-b"})), pod("zone-a")],
        vec![selecting("cart", json!({"app": "cart"})), pod("card")],
        vec![selecting("web", json!({"app": "maintenance"})), pod("web")],
        vec![selecting("web", json!({})), pod("web")],
        vec![selecting("web", json!({"app": "web"}))],
        vec![with(selecting("web", json!({"app": "wbe"})), ignored), pod("web")],
    ] {
        assert_eq!(check(&objects), "", "{}", objects[0]);
    }
}

fn check_ports(ports: Value, container: Value) -> String {
    let container = with(pod("web")["spec"]["containers"][0].clone(), container);
    check(&[
        service("web", json!({"app": "web"}), ports),
        with(pod("web"), json!({"spec": {"containers": [container]}})),
    ])
}

#[test]
fn a_port_or_a_protocol_that_the_pods_lack_is_named() {
    for (port, expected) in [
        (json!({"port": 80}), "TargetPort 80 / 8080 (http) of web"),
        (json!({"port": 80, "targetPort": "web"}), "TargetPort web / 8080 (http) of web"),
        (json!({"port": 80, "targetPort": 8080, "protocol": "UDP"}), "Protocol UDP / TCP of web"),
    ] {
        assert_eq!(check_ports(json!([port]), json!({})), expected);
    }
}

#[test]
fn a_port_that_may_work_without_being_declared_is_not() {
    let http = json!({"port": 80, "targetPort": "http"});
    for (ports, container) in [
        (json!([http]), json!({})),
        (json!([{"port": 9000}]), json!({"ports": []})),
        (json!([{"port": 9000}]), json!({"ports": [{"name": "metrics", "containerPort": 9090}]})),
        (json!([{"port": 9000}]), json!({"args": ["--listen=:9000"]})),
        (json!([{"port": 9000}]), json!({"readinessProbe": {"tcpSocket": {"port": 9000}}})),
        (json!([http, {"port": 9000}]), json!({})),
        (json!([http, {"name": "metrics", "port": 9090, "targetPort": "metrics"}]), json!({})),
        (json!([http, {"port": 80, "targetPort": 8080, "protocol": "UDP"}]), json!({})),
        (json!([{"port": 8125, "protocol": "UDP"}]), json!({"ports": [{"containerPort": 8125}]})),
    ] {
        assert_eq!(check_ports(ports.clone(), container), "", "{ports}");
    }
}

#[test]
fn only_a_slip_or_a_missing_name_is_surely_a_fault() {
    let pod = labelled("web", json!({"version": "blue"}));
    let pods = [Arc::new(Pod::decode(&pod.to_string()).unwrap())];
    for (selector, target, expected) in [
        (json!({"app": "wbe"}), json!(8080), false),
        (json!({"k8s-app": "web"}), json!(8080), false),
        (json!({"app": "web"}), json!("htp"), false),
        (json!({"app": "web"}), json!(9000), true),
        (json!({"app": "web", "version": "green"}), json!(8080), true),
        (json!({"app": "web", "component": "sentinel"}), json!(8080), true),
    ] {
        let service = service("web", selector, json!([{"port": 80, "targetPort": target}]));
        let services = [Arc::new(Service::decode(&service.to_string()).unwrap())];
        assert_eq!(may_be_meant(&check_all(&services, &pods, &[])[0].1), expected, "{service}");
    }
}

#[test]
fn an_edit_cuts_off_the_pods_that_it_had_unless_it_parks_the_service_or_moves_a_role() {
    let pod = Pod::decode(&labelled("web", json!({"role": "replica"})).to_string()).unwrap();
    let had = json!({"app": "web", "role": "replica"});
    for (earlier, selector, is_cut_off) in [
        (had.clone(), json!({"app": "storefront", "role": "replica"}), true),
        (had.clone(), json!({"name": "shop", "tier": "front"}), true),
        (had.clone(), json!({"app": "web", "role": "primary"}), false),
        (had, json!({"app": "maintenance"}), false),
        (json!({"app": "web-canary"}), json!({"app": "web-next"}), false),
        (json!({}), json!({"app": "storefront"}), false),
    ] {
        let service = Service::decode(&selecting("front", selector.clone()).to_string()).unwrap();
        let earlier = serde_json::from_value(earlier).unwrap();
        let found = cut_off(&service, &earlier, [&pod.metadata].into_iter());
        assert!(!found.as_ref().is_some_and(may_be_meant));
        assert_eq!(found.as_ref().and_then(earlier_selector), is_cut_off.then_some(earlier), "{selector}");
    }
}
