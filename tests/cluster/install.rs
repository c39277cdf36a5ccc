//! Installing, upgrading and removing Coroner, and what it may do once installed.

use std::fs;

use crate::support::*;

const RESTRICTED: &str = "pod-security.kubernetes.io/enforce=restricted";

fn service_account(operator: &Operator) -> String {
    format!("system:serviceaccount:{}:{}", operator.namespace, operator.name())
}

/// Asks the API server, with a request such as `get pods --subresource log`.
fn may(user: &str, namespace: &str, request: &str) -> bool {
    let args = ["auth", "can-i", "--as", user, "-n", namespace].into_iter().chain(request.split(' '));
    let answer = command("kubectl").args(args).output().unwrap();
    match String::from_utf8_lossy(&answer.stdout).trim() {
        "yes" => true,
        "no" => false,
        _ => panic!("no answer to `{request}`: {answer:?}"),
    }
}

fn report_a_failure(namespace: &Namespace, name: &str) -> Value {
    namespace.create(&job(name, "cat /no/such/file"));
    namespace.await_cause(name, "MissingFile")
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn kubectl_shows_selects_and_explains_reports() {
    let namespace = Namespace::new("columns");
    namespace.create(&job("other", "no-such-command"));
    let report = report_a_failure(&namespace, "train");
    namespace.await_cause("other", "CommandNotFound");
    namespace.await_report("train", |report| report["status"]["impact"] == "Down");
    let name = report["metadata"]["name"].as_str().unwrap();
    let node = report["spec"]["occurrences"][0]["node"]["name"].as_str().unwrap();

    let table = namespace.kubectl(&["get", "fr", name, "-o", "wide"]);
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0].join(" "), "NAME KIND SUBJECT CAUSE COUNT PHASE IMPACT LAST SEEN CONTAINER EXIT NODE SUMMARY");
    assert_eq!(rows[1][..7], [name, "Job", "train", "MissingFile", "1", "Active", "Down"], "{table}");
    assert_eq!(rows[1][8..11], ["main", "1", node], "{table}");
    assert!(table.contains("/no/such/file"), "{table}");

    let selects = |flag, selector| namespace.kubectl(&["get", "fr", "-o", "name", flag, selector]);
    let only_this = format!("failurereport.coroner.dev/{name}\n");
    until("the cause is a label", || selects("-l", "coroner.dev/cause=MissingFile") == only_this);
    assert_eq!(selects("-l", "coroner.dev/subject=train"), only_this);
    let on_node = format!("coroner.dev/node={node}");
    assert!(selects("-l", &on_node).contains(name));
    // Field selectors on custom resources came with Kubernetes 1.31.
    if api_get("/version").unwrap()["minor"] != "30" {
        assert_eq!(selects("--field-selector", "status.diagnosis.cause=MissingFile"), only_this);
    }

    let explained = eventually("the schema is served", || try_kubectl(&["explain", "fr.spec.subject"]).ok());
    assert!(explained.contains("What failed"), "{explained}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn the_view_role_reads_reports_in_its_own_namespace_only() {
    let namespace = Namespace::new("view");
    namespace.kubectl(&["create", "rolebinding", "viewer", "--clusterrole", "view", "--user", "viewer"]);
    namespace.kubectl(&["create", "rolebinding", "editor", "--clusterrole", "edit", "--user", "editor"]);
    until("the roles are aggregated", || may("editor", &namespace.name, "create failurereports"));
    until("the roles are aggregated", || may("viewer", &namespace.name, "list failurereports"));
    assert!(!may("viewer", "default", "list failurereports"));
    assert!(!may("viewer", &namespace.name, "delete failurereports"));
    assert!(!may("editor", &namespace.name, "patch failurereports --subresource status"));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn by_default_the_operator_reads_no_secret_and_changes_no_workload() {
    let operator = Operator::shared();
    let user = service_account(operator);
    assert!(may(&user, "default", "get pods --subresource log"));
    for request in ["list persistentvolumeclaims", "list persistentvolumes", "list storageclasses"] {
        assert!(may(&user, "default", request), "{request}");
    }
    for request in ["get secrets", "list secrets", "create pods"] {
        assert!(!may(&user, &operator.namespace, request), "{request}");
    }
    for request in ["get secrets", "list configmaps", "patch pods", "delete jobs", "patch nodes", "patch crd"] {
        assert!(!may(&user, "default", request), "{request}");
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn write_permissions_follow_the_remediation_that_is_switched_on() {
    let (home, jobs) = (Namespace::solo("grants"), Namespace::solo("grants-jobs"));
    let remediation = |mode, strategy, drain| {
        let rules = json!([{"namespace": jobs.name, "name": "*", "strategy": strategy}]);
        let remediation = json!({"cordon": {"mode": mode, "drain": drain}, "jobReset": {"mode": mode, "rules": rules}});
        json!({"replicas": 0, "config": {"watch": {"nodes": true}, "remediation": remediation}})
    };
    let requests = [
        (&home, "patch nodes"),
        (&home, "create pods"),
        (&home, "create secrets"),
        (&jobs, "delete jobs"),
        (&jobs, "create jobs"),
        (&jobs, "create pods --subresource eviction"),
        (&jobs, "create pods"),
        (&jobs, "get secrets"),
        (&home, "delete jobs"),
    ];
    let mut operator = Operator::install(&home, remediation("Suggest", "Recreate", true));
    let user = service_account(&operator);
    let granted = || requests.map(|(namespace, request)| may(&user, &namespace.name, request));
    let only_the_first = |count| std::array::from_fn(|index| index < count);
    assert_eq!(granted(), only_the_first(0));
    operator.upgrade(remediation("Approve", "Delete", false));
    until("a cordon and a delete are allowed, and no more", || granted() == only_the_first(4));
    operator.upgrade(remediation("Automatic", "Recreate", true));
    until("a drain and a create are allowed too, and no more", || granted() == only_the_first(6));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn roles_and_the_restricted_profile_suffice_for_a_list_of_namespaces() {
    let (home, watched) = (Namespace::solo("roles"), Namespace::solo("roles-watched"));
    kubectl(&["label", "namespace", &home.name, RESTRICTED]);
    let watch = json!({"namespaces": [watched.name], "nodes": null});
    let values = json!({"rbac": {"aggregate": false}, "networkPolicy": {"enabled": true}, "config": {"watch": watch}});
    let operator = Operator::install(&home, values);
    let release = format!("app.kubernetes.io/instance={}", operator.name());
    assert_eq!(kubectl(&["get", "clusterroles,clusterrolebindings", "-l", &release, "-o", "name"]), "");

    let report = report_a_failure(&watched, "train");
    assert!(report["spec"].to_string().contains("can't open '/no/such/file'"), "{report}");
    assert!(!operator.log().to_lowercase().contains("forbidden"), "{}", operator.log());
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn the_default_replicas_become_ready_where_there_is_only_one_node_for_them() {
    let defaults = fs::read_to_string(format!("{REPO}/charts/coroner/values.yaml")).unwrap();
    let defaults: Value = serde_saphyr::from_str(&defaults).unwrap();
    let home = Namespace::solo("one-node");
    let operator = Operator::install(&home, json!({"replicas": defaults["replicas"]}));
    let nodes: Vec<_> = operator.pods().into_iter().map(|mut pod| pod["spec"]["nodeName"].take()).collect();
    assert_eq!(nodes, ["node-1", "node-1"]);
}

mod alone {
    use super::*;

    fn remove_crd() {
        kubectl(&["delete", "crd", "failurereports.coroner.dev", "failurerules.coroner.dev", "--ignore-not-found"]);
    }

    fn crd_has_column(name: &str) -> bool {
        let columns = "jsonpath={.spec.versions[0].additionalPrinterColumns[*].name}";
        kubectl(&["get", "crd", "failurereports.coroner.dev", "-o", columns]).contains(name)
    }

    /// Installs an "older" chart, whose CRD differs, and upgrades to the packaged one.
    fn install_upgrade_and_uninstall(helm: &str) {
        let _alone = Alone::begin();
        need_tools(&[helm]);
        let namespace = Namespace::solo(helm);
        let folder = tempfile::tempdir().unwrap();
        let older = folder.path().join("older");
        run(command("cp").args(["-r", "charts/coroner"]).arg(&older), "");
        let crd = fs::read_to_string(older.join("files/crd.yaml")).unwrap();
        fs::write(older.join("files/crd.yaml"), crd.replace("name: Summary", "name: Older")).unwrap();
        run(command(helm).args(["package", "charts/coroner", "--version", "9.9.9", "-d"]).arg(folder.path()), "");
        let newer = folder.path().join("coroner-9.9.9.tgz");

        let values = json!({"crds": {"enabled": true}, "config": {"watch": {"namespaces": [namespace.name]}}});
        let values = merged(test_values(), values).to_string();
        let release = ["-n", &namespace.name, "coroner"];
        let deploy = |verb, chart| run(command(helm).arg(verb).args(release).arg(chart).args(["-f", "-"]), &values);

        remove_crd();
        deploy("install", &older);
        assert!(crd_has_column("Older"));
        let report = report_a_failure(&namespace, "train");
        let survives = || namespace.reports().iter().any(|kept| kept["metadata"]["uid"] == report["metadata"]["uid"]);

        deploy("upgrade", &newer);
        assert!(crd_has_column("Summary") && survives());

        run(command(helm).arg("uninstall").args(release), "");
        assert!(namespace.get("deployments", "coroner").is_none());
        assert!(survives());

        // The CRD that was kept is taken up again.
        deploy("install", &newer);
        run(command(helm).arg("uninstall").args(release), "");
        assert!(survives());
    }

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn helm_3_upgrades_the_crd_and_leaves_reports_behind() {
        install_upgrade_and_uninstall("helm3");
    }

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn helm_4_upgrades_the_crd_and_leaves_reports_behind() {
        install_upgrade_and_uninstall("helm");
    }

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn the_plain_manifests_install_a_working_operator_and_leave_reports_behind() {
        let _alone = Alone::begin();
        let namespace = Namespace::solo("plain");
        let folder = tempfile::tempdir().unwrap();
        run(command("cp").args(["-r", "deploy"]).arg(folder.path()), "");
        // Beside the shared release, whose names are the same, and kept to its own namespace.
        let config =
            json!({"watch": {"namespaces": [namespace.name]}, "leaderElection": {"leaseName": "coroner-plain"}});
        let home = unique("solo-plain-home");
        let overlay = json!({
            "resources": ["deploy"],
            "namespace": home,
            "nameSuffix": "-plain",
            "images": [{"name": "coroner", "newTag": "dev"}],
            "configMapGenerator": [{
                "name": "coroner", "namespace": "coroner", "behavior": "replace",
                "literals": [format!("config.yaml={config}")],
            }],
        });
        fs::write(folder.path().join("kustomization.yaml"), overlay.to_string()).unwrap();
        let path = folder.path().to_str().unwrap();

        remove_crd();
        kubectl(&["apply", "--server-side", "-k", path]);
        let report = report_a_failure(&namespace, "train");
        let nodes = kubectl(&["-n", &home, "get", "pods", "-o", "jsonpath={.items[*].spec.nodeName}"]);
        assert_eq!(nodes.split(' ').count(), 2, "{nodes}");

        let manual = fs::read_to_string(format!("{REPO}/docs/tasks/install.md")).unwrap();
        let uninstall = manual.lines().find_map(|line| line.strip_prefix("kubectl delete -k my-coroner")).unwrap();
        kubectl(&["delete", "-k", path].into_iter().chain(uninstall.split_whitespace()).collect::<Vec<_>>());
        let left = kubectl(&["get", "-k", path, "--ignore-not-found", "-o", "jsonpath={.items[*].kind}"]);
        assert_eq!(left, "Namespace CustomResourceDefinition CustomResourceDefinition");
        assert_eq!(namespace.reports()[0]["metadata"]["uid"], report["metadata"]["uid"]);
        kubectl(&["delete", "--wait=false", "namespace", &home]);
        remove_crd();
    }
}
