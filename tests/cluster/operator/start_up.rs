//! What the operator says when it cannot start, and how it logs and stops.

use std::net::TcpListener;

use tempfile::NamedTempFile;

use super::*;

/// The administrator's kubeconfig with one setting changed.
fn edited_kubeconfig(edit: impl FnOnce(&mut Value)) -> NamedTempFile {
    let mut config: Value =
        serde_json::from_str(&kubectl(&["config", "view", "--raw", "--flatten", "-o", "json"])).unwrap();
    edit(&mut config);
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, config.to_string()).unwrap();
    file
}

#[track_caller]
fn refusal(namespace: &Namespace, config: Value, kubeconfig: &std::path::Path) -> String {
    let mut operator = Operator::spawn(namespace, config, kubeconfig);
    assert!(!operator.await_exit().success());
    let log = operator.log();
    assert_eq!(log.lines().count(), 1, "{log}");
    log
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn each_obstacle_gives_one_message_that_says_what_to_do() {
    let namespace = Namespace::solo("obstacles");
    let said = refusal(&namespace, json!({"thresholds": {"stuckAftr": "1m"}}), &kubeconfig());
    assert!(said.contains("thresholds.stuckAftr") && said.contains("stuckAfter"), "{said}");

    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let unreachable =
        edited_kubeconfig(|config| config["clusters"][0]["cluster"]["server"] = json!(format!("https://{closed}")));
    let said = refusal(&namespace, json!({}), unreachable.path());
    assert!(said.contains(&closed.to_string()) && said.contains("Check the address"), "{said}");

    let nobody = edited_kubeconfig(|config| config["users"][0]["user"]["as"] = json!("nobody"));
    let said = refusal(&namespace, json!({}), nobody.path());
    assert!(
        said.contains(&format!("get, list, watch pods in namespace {}", namespace.name)) && said.contains("RBAC"),
        "{said}"
    );
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_missing_permission_to_watch_owners_is_said_once_and_stops_nothing() {
    let namespace = Namespace::solo("ownerless");
    let resources = "--resource=pods,pods/log,events,events.events.k8s.io,namespaces,jobs,replicasets,leases,\
                     failurereports,failurereports/status";
    namespace.kubectl(&["create", "role", "limited", "--verb=*", resources]);
    namespace.kubectl(&["create", "rolebinding", "limited", "--role=limited", "--user", &namespace.name]);
    let limited = edited_kubeconfig(|config| config["users"][0]["user"]["as"] = json!(namespace.name));
    let operator = Operator::local(&namespace, json!({}), limited.path());

    namespace.create(&deployment("web", 1, "cat /no/such/file"));
    let report = namespace.await_report("web", |report| report["status"]["impact"] == "Down");
    assert_eq!(report["spec"]["subject"]["kind"], "Deployment");
    let log = operator.log();
    for resource in ["deployments", "statefulsets", "daemonsets", "cronjobs", "failurerules"] {
        let said = log.lines().filter(|line| line.contains("carrying on without") && line.contains(resource));
        assert_eq!(said.count(), 1, "{resource} in {log}");
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn it_serves_its_endpoints_logs_json_and_stops_cleanly() {
    let namespace = Namespace::solo("endpoints");
    let mut operator = Operator::local(&namespace, json!({"logging": {"format": "json"}}), &kubeconfig());
    assert_eq!((operator.http("/healthz"), operator.http("/readyz")), (Ok("ok\n".into()), Ok("ok\n".into())));
    until("it leads", || operator.metrics().sum("coroner_leader", &[]) == 1.0);

    operator.signal("TERM");
    assert!(operator.await_exit().success());
    let lines: Vec<Value> = operator.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.last().unwrap()["message"], "stopped");
    assert!(namespace.get("leases", "coroner").unwrap()["spec"]["holderIdentity"].is_null());
}

mod alone {
    use super::*;

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn a_missing_crd_says_how_to_install_it() {
        let _alone = Alone::begin();
        let namespace = Namespace::solo("no-crd");
        kubectl(&["delete", "crd", "failurereports.coroner.dev"]);
        let said = refusal(&namespace, json!({}), &kubeconfig());
        assert!(said.contains("kubectl apply --server-side -f crds/"), "{said}");
    }
}
