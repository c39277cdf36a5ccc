use super::{
    readiness::{play, probed},
    *,
};

fn controller(kind: &str, patch: Value) -> Value {
    let metadata = json!({"name": "web", "namespace": "shop", "uid": "web", "generation": 2});
    with(
        json!({"kind": kind, "metadata": metadata, "spec": {"replicas": 2}, "status": {"observedGeneration": 2}}),
        patch,
    )
}

fn exceeded(patch: Value) -> (i64, Value) {
    let condition = json!({"type": "Progressing", "status": "False", "reason": "ProgressDeadlineExceeded", "lastTransitionTime": at(60)});
    let status = json!({"replicas": 3, "updatedReplicas": 1, "readyReplicas": 2, "conditions": [condition]});
    (60, with(controller("Deployment", json!({"status": status})), patch))
}

#[test]
fn a_deployment_past_its_deadline_is_stalled_unless_it_is_paused_changed_or_opted_out() {
    assert_eq!(play([exceeded(json!({}))]), [(60, Symptom::RolloutStalled)]);
    let facts = Scene::starting(60, [exceeded(json!({})).1]).failures()[0].rollout.unwrap();
    assert_eq!((facts.wanted, facts.updated, facts.ready, facts.deadline_exceeded), (2, 1, 2, true));
    let ignore = json!({"metadata": {"annotations": {"coroner.dev/ignore": "true"}}});
    for patch in [
        json!({"spec": {"paused": true}}),
        json!({"spec": {"replicas": 0}}),
        json!({"metadata": {"generation": 3}}),
        json!({"spec": {"template": ignore}}),
        ignore.clone(),
    ] {
        assert_eq!(play([exceeded(patch.clone())]), [], "{patch}");
    }
}

#[test]
fn the_pod_that_holds_a_rollout_up_is_reported_in_its_place() {
    let past = || exceeded(json!({}));
    assert_eq!(play([(0, probed("web-1", false, 0)), past()]), [(60, Symptom::NeverReady)]);
    assert_eq!(play([(0, crashed("web-1", waiting("ErrImagePull"))), past()]), [(15, Symptom::CannotStart)]);
    let crashing = replica("web-1", status(1, waiting("CrashLoopBackOff"), ended(1, 0, 1)));
    assert_eq!(play([(1, crashing), past()]), [(1, Symptom::Exited)]);

    let pulling = with(crashed("web-1", waiting("ContainerCreating")), json!({"status": {"phase": "Pending"}}));
    let reported = play([(0, pulling), (0, event("Pod", "web-1", "Pulling", "", 0)), past()]);
    assert_eq!(reported, [(60, Symptom::RolloutStalled), (1800, Symptom::Pending)]);
}

#[test]
fn a_deployment_with_a_standby_never_finishes_and_is_well() {
    let rolled_out = exceeded(json!({"status": {"replicas": 2, "updatedReplicas": 2, "readyReplicas": 1}}));
    assert_eq!(play([(0, probed("web-1", true, 0)), (0, probed("web-2", false, 0)), rolled_out]), []);
}

#[test]
fn stateful_sets_and_daemon_sets_are_timed_from_their_last_step() {
    let stateful = |updated: u32, strategy: Value| {
        controller("StatefulSet", json!({"spec": {"updateStrategy": strategy}, "status": {"updatedReplicas": updated}}))
    };
    let rolling = |updated| stateful(updated, json!({"type": "RollingUpdate"}));
    assert_eq!(play([(0, rolling(0)), (200, rolling(0))]), [(600, Symptom::RolloutStalled)]);
    assert_eq!(play([(0, rolling(0)), (200, rolling(1))]), [(800, Symptom::RolloutStalled)]);
    assert_eq!(play([(0, rolling(0)), (200, rolling(2))]), []);
    assert_eq!(play([(0, stateful(0, json!({"type": "OnDelete"})))]), []);
    assert_eq!(play([(0, stateful(1, json!({"rollingUpdate": {"partition": 1}})))]), []);

    let daemon = |updated: u32| {
        controller("DaemonSet", json!({"status": {"desiredNumberScheduled": 5, "updatedNumberScheduled": updated}}))
    };
    assert_eq!(play([(0, daemon(4))]), [(600, Symptom::RolloutStalled)]);
    assert_eq!(play([(0, daemon(5))]), []);
}

#[test]
fn a_stateful_sets_pod_has_as_long_to_start_as_its_probe_allows() {
    let patient = json!({
        "metadata": {"ownerReferences": [{"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "web", "controller": true}]},
        "spec": {"containers": [{"name": "main", "startupProbe": {"periodSeconds": 10, "failureThreshold": 120}}]},
    });
    let set = controller("StatefulSet", json!({"status": {"updatedReplicas": 1}}));
    assert_eq!(play([(0, set), (0, with(probed("web-1", false, 0), patient))]), [(1500, Symptom::NeverReady)]);
}
