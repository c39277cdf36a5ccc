//! Which difference comes first, and which way back fits.

use super::*;

fn edit(namespace: &Namespace, name: &str, main: Value, rest: Value) {
    let spec = merged(rest, json!({"containers": [merged(json!({"name": "main"}), main)]}));
    namespace.kubectl(&["patch", "deploy", name, "-p", &json!({"spec": {"template": {"spec": spec}}}).to_string()]);
}

/// Argo CD and Flux do not run here. Each workload has the marks and the field manager that they would leave.
#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_a_change_from_git_is_reverted_there_and_one_made_by_hand_is_not() {
    let namespace = Namespace::new("changes-git");
    let instance = json!({"labels": {"app.kubernetes.io/instance": "store"}});
    let tracking = json!({"annotations": {"argocd.argoproj.io/tracking-id": "store:apps/Deployment:shop/argo"}});
    let flux = json!({"labels": {"kustomize.toolkit.fluxcd.io/name": "apps"}});
    let workloads = [
        ("argo", "argocd-controller", &tracking),
        ("argo-2", "argocd-controller", &instance),
        ("flux", "kustomize-controller", &flux),
        ("labelled", "kubectl", &instance),
        ("by-hand", "kustomize-controller", &flux),
    ];
    let sync = |&(name, manager, metadata): &(&str, &str, &Value), value| {
        let workload = merged(server(name, literal(value)), json!({"metadata": metadata}));
        let apply = ["-n", &namespace.name, "apply", "--server-side", "--field-manager", manager, "-f", "-"];
        run(command("kubectl").args(apply), &workload.to_string());
    };
    workloads.iter().for_each(|workload| sync(workload, "thirty"));
    await_rollout(&namespace, &["deploy"]);
    await_next_second(&namespace.get("deployments", "by-hand").unwrap());

    workloads[..4].iter().for_each(|workload| sync(workload, "bad"));
    namespace.kubectl(&["set", "env", "deploy/by-hand", "TIMEOUT=bad"]);
    let expected = [
        ("argo", VARIABLE, "revert the commit in Git, or Argo CD (store) will"),
        ("argo-2", VARIABLE, "revert the commit in Git, or Argo CD (store) will"),
        ("flux", VARIABLE, "revert the commit in Git, or Flux (apps) will"),
        ("labelled", VARIABLE, "rollout undo deployment/labelled"),
        ("by-hand", VARIABLE, "rollout undo deployment/by-hand"),
    ];
    assert_everywhere(&namespace, "configmaps", expected);
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_what_bears_on_the_cause_comes_first_and_nothing_goes_back_over_data() {
    let namespace = Namespace::new("changes-first");
    let running = |script: &str| json!({"command": ["sh", "-c", format!("{script}; {SERVE}")]});
    let limit = |amount| json!({"resources": {"limits": {"memory": amount}}});
    let well = merged(literal("thirty"), limit("256Mi"));
    let hungry = running("dd if=/dev/zero of=/dev/null bs=64M count=1 2>/dev/null || exit");
    namespace.create(&server("killed", merged(well.clone(), hungry)));
    namespace.create(&server("frugal", well.clone()));
    namespace.create(&server("schema", well.clone()));
    for (name, first_step) in [("migrated", "migrate"), ("prepared", "prepare")] {
        let template = json!({"spec": {"initContainers": [container(first_step, "true")]}});
        let spec = json!({"strategy": {"type": "Recreate"}, "template": template});
        namespace.create(&merged(server(name, well.clone()), json!({"spec": spec})));
    }
    namespace.kubectl(&["create", "serviceaccount", "other"]);
    await_rollout(&namespace, &["deploy"]);

    edit(&namespace, "killed", merged(limit("24Mi"), json!({"env": [{"name": "A", "value": "1"}]})), json!({}));
    let all_else = json!({
        "args": ["now"], "readinessProbe": {"periodSeconds": 3}, "securityContext": {"runAsUser": 1000},
        "volumeMounts": [{"name": "cache", "mountPath": "/cache"}],
    });
    let all_else = merged(merged(all_else, running("true")), limit("128Mi"));
    let of_the_pod = json!({"serviceAccountName": "other", "volumes": [{"name": "cache", "emptyDir": {}}]});
    edit(&namespace, "frugal", merged(literal("bad"), all_else), of_the_pod);
    let renamed = json!({"image": format!("docker.io/library/{BUSYBOX}")});
    let dirty = running("echo 'error: Dirty database version 42. Fix and force version.'; exit 1");
    edit(&namespace, "schema", merged(renamed.clone(), dirty), json!({}));
    for name in ["migrated", "prepared"] {
        edit(&namespace, name, merged(renamed.clone(), literal("bad")), json!({}));
    }
    let expected = [
        ("killed", "containers[main].resources.limits.memory", "rollout undo deployment/killed"),
        ("frugal", VARIABLE, "rollout undo deployment/frugal"),
        ("schema", "containers[main].image", "Do not roll back"),
        ("migrated", VARIABLE, "Do not roll back"),
        ("prepared", VARIABLE, "rollout undo deployment/prepared"),
    ];
    let [killed, frugal, schema, migrated, _] = assert_everywhere(&namespace, "configmaps", expected);
    let lowered = &killed["spec"]["change"]["differences"][0];
    assert_eq!([&lowered["from"], &lowered["to"]], ["256Mi", "24Mi"]);
    assert!(!steps(&schema).contains("Go back") && !steps(&migrated).contains("Go back"));
    let listed = frugal["spec"]["change"]["differences"].to_string();
    for field in [".command", "now", "limits.memory", "periodSeconds", "[/cache]", "runAsUser", "serviceAccountName"] {
        assert!(listed.contains(field), "{field}: {listed}");
    }
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_a_removed_key_is_named_and_one_that_was_never_there_is_not() {
    let namespace = Namespace::solo("changes-keys");
    let _operator = Operator::local(&namespace, impatient(), &kubeconfig());
    let keys = ["--from-literal=kept=thirty", "--from-literal=variable=thirty", "--from-literal=file=1"];
    namespace.kubectl(&[&["create", "configmap", "settings"], &keys[..]].concat());
    let from =
        |key| json!({"env": [{"name": "TIMEOUT", "valueFrom": {"configMapKeyRef": {"name": "settings", "key": key}}}]});
    namespace.create(&server("variable", from("variable")));
    namespace.create(&server("typo", from("kept")));
    let volume =
        json!({"name": "settings", "configMap": {"name": "settings", "items": [{"key": "file", "path": "a"}]}});
    let mounts = json!({"volumeMounts": [{"name": "settings", "mountPath": "/settings"}]});
    let volumes = json!({"spec": {"template": {"spec": {"volumes": [volume]}}}});
    namespace.create(&merged(server("file", merged(from("kept"), mounts)), volumes));
    await_rollout(&namespace, &["deploy"]);
    await_next_second(&namespace.get("configmaps", "settings").unwrap());

    namespace.kubectl(&["patch", "configmap/settings", "-p", r#"{"data": {"variable": null, "file": null}}"#]);
    namespace.kubectl(&["rollout", "restart", "deploy/variable", "deploy/file"]);
    edit(&namespace, "typo", from("kpet"), json!({}));
    let expected = [
        ("variable", "configMap[settings].data[variable]", "Undo the change to ConfigMap settings,"),
        ("file", "configMap[settings].data[file]", "Undo the change to ConfigMap settings,"),
        ("typo", VARIABLE, "rollout undo deployment/typo"),
    ];
    let [.., typo] = assert_everywhere(&namespace, "configmaps", expected);
    assert_eq!(typo["spec"]["change"]["differences"].as_array().unwrap().len(), 1, "{typo}");
    let page = run(command(BINARY).args(["explain", "-n", &namespace.name, "deploy/variable"]), "");
    assert!(page.contains("variable of ConfigMap settings removed"), "{page}");
}
