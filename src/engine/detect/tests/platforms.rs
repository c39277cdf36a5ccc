use super::*;

fn disrupted(pod: Value, reason: &str, others: &[(&str, &str)]) -> Value {
    let target = json!({"type": "DisruptionTarget", "status": "True", "reason": reason, "lastTransitionTime": at(10)});
    let others = others.iter().map(|(kind, status)| json!({"type": kind, "status": status}));
    with(pod, json!({"status": {"conditions": others.chain([target]).collect::<Vec<_>>()}}))
}

fn shut_down(pod: Value) -> Value {
    with(disrupted(pod, "TerminationByKubelet", &[]), json!({"status": {"phase": "Failed", "reason": "Terminated"}}))
}

/// Shut down, collected after its Node was deleted, and stranded on a silent node.
fn losses() -> [Value; 3] {
    let silent = [("Ready", "False"), ("ContainersReady", "True")];
    [
        shut_down(attempt("train-1", "Failed", ended(143, 0, 10))),
        disrupted(attempt("train-1", "Failed", running(0)), "DeletionByPodGC", &[]),
        deleting(disrupted(attempt("train-1", "Running", running(0)), "DeletionByTaintManager", &silent), 10),
    ]
}

#[test]
fn a_pod_that_went_with_its_node_is_reported_once_and_only_if_its_job_fails() {
    let failed = || job("train", Some(("Failed", "BackoffLimitExceeded")));
    for lost in losses() {
        let mut scene = Scene::new();
        scene.apply(0, job("train", None)).apply(0, attempt("train-1", "Running", running(0)));
        assert_eq!(scene.apply(10, lost.clone()).tick(11).symptoms(), []);
        assert_eq!(scene.apply(12, failed()).symptoms(), [Symptom::Evicted], "{lost}");
        assert_eq!(scene.tick(70).delete(80, deleting(lost.clone(), 10)).symptoms(), []);

        assert_eq!(Scene::starting(20, [failed(), lost]).symptoms(), [Symptom::Evicted]);
    }
}

#[test]
fn a_shutdown_fails_a_bare_run_but_not_a_replica() {
    let stopped = shut_down(crashed("web-1", ended(143, 0, 10)));
    let bare = with(stopped.clone(), json!({"metadata": {"ownerReferences": []}, "spec": {"restartPolicy": "Never"}}));
    assert_eq!(Scene::new().apply(10, stopped).symptoms(), []);
    assert_eq!(Scene::new().apply(10, bare).symptoms(), [Symptom::Evicted]);
}

#[test]
fn a_containers_own_policy_and_rules_decide_whether_its_run_has_failed() {
    let rule = |operator| json!([{"action": "Restart", "exitCodes": {"operator": operator, "values": [42]}}]);
    for (policy, rules, code, outcome) in [
        ("Never", rule("In"), 42, Outcome::Retrying),
        ("Never", rule("In"), 1, Outcome::Failed),
        ("Never", rule("NotIn"), 1, Outcome::Retrying),
        ("OnFailure", json!([]), 1, Outcome::Retrying),
    ] {
        let containers = json!([{"name": "main", "restartPolicy": policy, "restartPolicyRules": rules}]);
        let bare =
            json!({"metadata": {"ownerReferences": []}, "spec": {"restartPolicy": "Never", "containers": containers}});
        let failures = Scene::new().apply(10, with(crashed("train", ended(code, 0, 10)), bare)).failures();
        assert_eq!(failures[0].outcome, Some(outcome), "{containers} {code}");
    }
}

#[test]
fn a_container_that_is_meant_to_finish_may_do_so_in_a_pod_that_is_not() {
    let once = json!({"spec": {"containers": [{"name": "main", "restartPolicy": "OnFailure"}]}});
    assert_eq!(Scene::new().apply(5, with(crashed("web-1", ended(0, 0, 5)), once)).symptoms(), []);
}

#[test]
fn containers_that_are_stopped_for_a_restart_of_all_have_not_failed() {
    let restarting = json!({"status": {"conditions": [{"type": "AllContainersRestarting", "status": "True"}]}});
    let symptoms =
        |code| Scene::new().apply(5, with(crashed("web-1", ended(code, 0, 5)), restarting.clone())).symptoms();
    assert_eq!(symptoms(137), []);
    assert_eq!(symptoms(42), [Symptom::Exited]);
}
