//! What current Kubernetes does to Pods, and what people with rights in one namespace can do.

use std::fs;

use crate::support::*;

/// A namespace's `admin`, who starts with no right elsewhere.
#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_namespaces_admin_installs_it_as_the_manual_says() {
    let home = Namespace::solo("tenant");
    let applied =
        command("kubectl").args(["apply", "--server-side", "--force-conflicts", "-f", "crds/"]).output().unwrap();
    assert!(applied.status.success() && !String::from_utf8_lossy(&applied.stderr).contains("Warning"), "{applied:?}");
    home.kubectl(&["create", "rolebinding", "tenant", "--clusterrole", "admin", "--user", "tenant"]);
    home.kubectl(&["create", "rolebinding", "guest", "--clusterrole", "view", "--user", "guest"]);
    until("the roles are aggregated", || {
        let may = |request: &[&str]| home.try_kubectl(&[&["auth", "can-i"], request].concat()).is_ok();
        may(&["--as=tenant", "patch", "fr", "--subresource=status"]) && may(&["--as=guest", "list", "fr"])
    });

    let manual = fs::read_to_string(format!("{REPO}/docs/tasks/install.md")).unwrap();
    let example = manual.split("```yaml\n").find(|block| block.contains("[team-a, team-b]")).unwrap();
    let example = example.split("```").next().unwrap().replace("team-a, team-b", &home.name);
    let values = merged(test_values(), serde_saphyr::from_str(&example).unwrap());
    let install = ["install", "coroner", "charts/coroner", "--kube-as-user=tenant", "-n", &home.name, "-f", "-"];
    run(command("helm").args(install), &values.to_string());
    home.create(&job("train", "cat /no/such/file"));
    home.await_cause("train", "MissingFile");
    let log = home.kubectl(&["logs", "deployment/coroner"]);
    assert!(!log.to_lowercase().contains("forbidden"), "{log}");

    let explain = |target| attempt(command(BINARY).args(["--as=guest", "-n", &home.name, "explain", target]), "");
    assert!(explain("job/train").unwrap().contains("MissingFile"));
    let refusal = explain("node/node-1").unwrap_err();
    assert!(refusal.contains("operator's namespace") && !refusal.contains("Name a namespace"), "{refusal}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_job_whose_node_no_longer_exists_is_evicted_and_a_refused_replication_controller_is_reported() {
    let namespace = Namespace::new("lost-node");
    // The controller manager collects a Pod whose Node is not there, as it does once a cloud has removed one.
    namespace.create(&merged(job("etl", "true"), json!({"spec": {"template": {"spec": {"nodeName": "reclaimed"}}}})));
    let mut template = deployment("api", 1, "sleep 600")["spec"]["template"].take();
    template["spec"]["serviceAccountName"] = "absent".into();
    namespace.create(&json!({
        "apiVersion": "v1", "kind": "ReplicationController", "metadata": {"name": "api"}, "spec": {"template": template},
    }));
    namespace.await_cause("api", "AdmissionDenied");
    let report = eventually_within(seconds(240), "the Pod is collected", || {
        namespace.reports_on("etl").into_iter().find(|report| report["status"]["diagnosis"]["cause"] == "Evicted")
    });
    assert_eq!(report["status"]["diagnosis"]["summary"], "The Pod was evicted because node reclaimed was lost.");
    assert_eq!(report["spec"]["outcome"], "Failed");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn the_schedulers_own_words_are_read() {
    let namespace = Namespace::solo("scheduler");
    let _operator = Operator::local(&namespace, json!({"thresholds": {"stuckAfter": "5s"}}), &kubeconfig());
    let volume = unique("only-one");
    let (modes, size) = (["ReadWriteOncePod"], json!({"storage": "1Mi"}));
    let spec = json!({"accessModes": modes, "capacity": size, "hostPath": {"path": "/run"}});
    apply(
        &json!({"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": volume}, "spec": spec})
            .to_string(),
    );
    let spec = json!({"accessModes": modes, "resources": {"requests": size}, "volumeName": volume});
    namespace.create(
        &json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": "data"}, "spec": spec}),
    );
    let with_claim = |name| {
        merged(
            pod(name, "sleep 600"),
            json!({"spec": {"volumes": [{"name": "d", "persistentVolumeClaim": {"claimName": "data"}}]}}),
        )
    };
    namespace.create(&with_claim("holder"));
    namespace.await_object("pods", "holder", |pod| has_condition(pod, "PodScheduled"));
    namespace.create(&with_claim("second"));
    namespace.await_cause("second", "VolumeMountFailed");

    if api_get("/apis/resource.k8s.io/v1").is_some() {
        let claims = json!({"spec": {"resourceClaims": [{"name": "gpu", "resourceClaimName": "absent"}]}});
        namespace.create(&merged(pod("claimer", "true"), claims));
        let summary = namespace.await_cause("claimer", "Unknown")["status"]["diagnosis"]["summary"].to_string();
        assert!(summary.contains("ResourceClaim") && summary.contains("absent"), "{summary}");
    }
    kubectl(&["delete", "persistentvolume", &volume, "--wait=false"]);
}
