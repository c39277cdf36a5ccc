use super::*;
use crate::model::Risk;

#[test]
fn each_instance_of_a_crash_loop_is_emitted_once_whichever_states_are_seen() {
    let mut scene = Scene::new();
    let states = [
        status(0, ended(1, 0, 1), json!({})),
        status(1, running(2), ended(1, 0, 1)),
        status(1, waiting("CrashLoopBackOff"), ended(1, 2, 3)),
        status(1, waiting("CrashLoopBackOff"), ended(1, 2, 3)),
        // The third instance came and went between two updates, and the fourth has started.
        status(4, running(90), ended(1, 50, 51)),
    ];
    for state in states {
        scene.apply(100, replica("web-1", state));
    }
    let seen = |failure: &Failure| {
        (failure.restarts.after, failure.restarts.through, failure.container.as_ref().unwrap().superseded)
    };
    assert_eq!(scene.failures().iter().map(seen).collect::<Vec<_>>(), [(0, 1, false), (1, 2, false), (2, 4, true)]);
}

#[test]
fn replicas_share_a_report_for_each_class_of_symptom() {
    let mut scene = Scene::new();
    let oom = with(ended(137, 0, 1), json!({"terminated": {"reason": "OOMKilled"}}));
    scene
        .apply(1, crashed("web-1", ended(1, 0, 1)))
        .apply(1, crashed("web-2", ended(2, 0, 1)))
        .apply(1, crashed("web-3", oom));
    let failures = scene.failures();
    assert_eq!(
        (failures[0].workload.subject.kubectl_name().as_str(), failures[2].class),
        ("deployment/web", Class::Memory)
    );
    assert!(failures[0].report == failures[1].report && failures[1].report != failures[2].report);
}

#[test]
fn a_replica_sets_own_controller_is_the_subject() {
    let owner =
        json!({"apiVersion": "example.com/v1", "kind": "Canary", "name": "shop", "uid": "c", "controller": true});
    let replica_set =
        json!({"kind": "ReplicaSet", "metadata": {"name": "web-abc", "uid": "rs", "ownerReferences": [owner]}});
    let failures = Scene::starting(1, [replica_set, crashed("web-1", ended(1, 0, 1))]).failures();
    assert_eq!(failures[0].workload.subject.kubectl_name(), "canary/shop");
}

#[test]
fn a_deleted_pod_may_exit_as_it_likes() {
    for exit_code in [0, 1, 137, 143] {
        let mut scene = Scene::new();
        scene.apply(0, healthy("web-1")).apply(10, deleting(healthy("web-1"), 10));
        // The kubelet's final delete makes it look as if the deletion began after the exit.
        scene.delete(40, deleting(crashed("web-1", ended(exit_code, 0, 12)), 40));
        assert!(scene.signals.is_empty(), "exit {exit_code}");
    }
}

#[test]
fn a_crash_from_before_the_deletion_is_still_reported() {
    let mut scene = Scene::new();
    scene.apply(0, healthy("web-1")).apply(10, deleting(crashed("web-1", ended(1, 0, 5)), 10));
    assert_eq!(scene.symptoms(), [Symptom::Exited]);
}

#[test]
fn exit_zero_fails_only_if_it_is_quick_or_a_probe_caused_it() {
    let mut scene = Scene::new();
    assert_eq!(scene.apply(1, crashed("quick", ended(0, 0, 1))).symptoms(), [Symptom::Exited]);
    assert_eq!(scene.apply(600, crashed("worker", ended(0, 0, 600))).symptoms(), []);
    scene.apply(599, event("Pod", "probed", "Killing", "Container main failed liveness probe, will be restarted", 599));
    assert_eq!(scene.apply(600, crashed("probed", ended(0, 0, 600))).symptoms(), [Symptom::Exited]);
}

#[test]
fn an_old_restart_is_not_dug_up_at_start_up() {
    let pod = || replica("web-1", status(3, running(11), ended(1, 0, 10)));
    assert_eq!(Scene::starting(3600, [pod()]).symptoms(), [Symptom::Exited]);
    assert_eq!(Scene::starting(2 * 86_400, [pod()]).symptoms(), []);
    assert_eq!(Scene::starting(8 * 86_400, [attempt("train-1", "Failed", ended(1, 0, 10))]).symptoms(), []);
}

#[test]
fn an_eviction_is_one_failure_that_remembers_why_the_container_was_waiting() {
    let mut scene = Scene::new();
    let lost = json!({"terminated": {"exitCode": 137, "reason": "ContainerStatusUnknown"}});
    let evicted = with(crashed("web-1", lost), json!({"status": {"phase": "Failed", "reason": "Evicted"}}));
    scene.apply(0, crashed("web-1", waiting("ErrImagePull"))).apply(1, crashed("web-1", waiting("ImagePullBackOff")));
    let failures = scene.apply(2, evicted.clone()).delete(3, evicted).failures();
    assert_eq!(failures.iter().map(|failure| failure.symptom).collect::<Vec<_>>(), [Symptom::Evicted]);
    assert_eq!(failures[0].container.clone().unwrap().waiting.unwrap().reason, "ErrImagePull");
}

#[test]
fn an_event_that_comes_a_moment_late_is_added() {
    let mut scene = Scene::new();
    let report = scene.apply(1, crashed("web-1", ended(137, 0, 1))).failures().remove(0).report;
    scene.apply(2, event("Pod", "web-1", "BackOff", "Back-off restarting", 2));
    scene.apply(2, event("Pod", "web-1", "FailedPostStartHook", "PostStartHook failed", 1));
    scene.tick(60).apply(60, event("Pod", "web-1", "Unhealthy", "much later", 60));
    assert!(
        matches!(&scene.signals[..], [Signal::Amend(id, Amendment::Event { event, .. })] if *id == report && event.reason == "FailedPostStartHook")
    );
}

#[test]
fn what_comes_late_is_masked_with_the_secrets_of_the_pod_and_its_log() {
    let env =
        json!({"spec": {"containers": [{"name": "main", "env": [{"name": "DB_PASSWORD", "value": "swordfish"}]}]}});
    let mut scene = Scene::new();
    let failure = scene.apply(1, with(crashed("web-1", ended(137, 0, 1)), env)).failures().remove(0);
    scene.apply(2, event("Pod", "web-1", "Unhealthy", "got swordfish", 1));
    let mut log = crate::api::Log::default();
    log.secrets.insert("marmalade");
    scene.detector.mask_late_events(&failure, Default::default(), Some(&log));
    scene.apply(3, event("Pod", "web-1", "Unhealthy", "got swordfish and marmalade", 3));
    let late = scene.signals.iter().filter_map(|signal| match signal {
        Signal::Amend(_, Amendment::Event { event, .. }) => Some(event.message.as_str()),
        _ => None,
    });
    assert_eq!(late.collect::<Vec<_>>(), ["got [REDACTED]", "got [REDACTED] and [REDACTED]"]);
}

#[test]
fn only_logs_at_risk_are_followed() {
    let risks = |pod: Value| follows(Scene::new().apply(1, pod));
    let of_job = || attempt("train-1", "Running", running(0));
    let wish = |pod, wish| with(pod, json!({"metadata": {"annotations": {"coroner.dev/follow": wish}}}));
    let preempted = json!({"status": {"conditions": [{"type": "DisruptionTarget", "status": "True", "reason": "PreemptionByScheduler"}]}});
    for safe in [healthy("web-1"), deleting(healthy("web-1"), 1), of_job(), wish(deleting(of_job(), 1), "false")] {
        assert_eq!(risks(safe), []);
    }
    assert_eq!(risks(deleting(of_job(), 1)), [Risk::Dying]);
    assert_eq!(risks(with(healthy("web-1"), preempted)), [Risk::Dying]);
    assert_eq!(risks(wish(healthy("web-1"), "true")), [Risk::Annotated]);
    assert_eq!(risks(with(of_job(), json!({"metadata": {"ownerReferences": []}}))), [Risk::Unowned]);
}

#[test]
fn a_job_is_followed_if_it_removes_its_pod_as_that_fails() {
    let risks = |job_has: Value, policy: &str| {
        let pod = with(attempt("train-1", "Running", running(0)), json!({"spec": {"restartPolicy": policy}}));
        follows(Scene::new().apply(0, with(job("train", None), job_has)).apply(1, pod))
    };
    let hook = |key: &str, policy: &str| json!({"metadata": {"annotations": {key: policy}}});
    for (job_has, policy, is_followed) in [
        (json!({"spec": {"ttlSecondsAfterFinished": 0}}), "Never", true),
        (json!({"spec": {"ttlSecondsAfterFinished": 600}}), "Never", false),
        (json!({"spec": {"backoffLimit": 1}}), "OnFailure", true),
        (json!({"spec": {"backoffLimit": 6}}), "OnFailure", false),
        (json!({"spec": {"backoffLimit": 0}}), "Never", false),
        (hook("helm.sh/hook-delete-policy", "before-hook-creation,hook-failed"), "Never", true),
        (hook("helm.sh/hook-delete-policy", "hook-succeeded"), "Never", false),
        (hook("argocd.argoproj.io/hook-delete-policy", "HookFailed"), "Never", true),
    ] {
        assert_eq!(risks(job_has.clone(), policy) == [Risk::Job], is_followed, "{job_has} {policy}");
    }
}

#[test]
fn each_job_that_nears_its_deadline_has_its_pod_read_once_and_few_at_a_time() {
    let mut scene = Scene::new();
    for name in (0..20).map(|number| format!("train{number}")) {
        let owner = json!({"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": name, "controller": true});
        let timed = json!({"spec": {"activeDeadlineSeconds": 100}, "status": {"startTime": at(0)}});
        let pod = with(
            attempt(&format!("{name}-1"), "Running", running(0)),
            json!({"metadata": {"ownerReferences": [owner]}}),
        );
        scene.apply(0, with(job(&name, None), timed)).apply(1, pod);
    }
    let reads = [69, 70, 71, 72].map(|second| {
        scene.signals.clear();
        scene.tick(second).signals.iter().filter(|signal| matches!(signal, Signal::Inspect { .. })).count()
    });
    assert_eq!(reads, [0, 16, 4, 0]);
}

#[test]
fn an_evicted_container_that_the_status_has_lost_is_known_by_its_stream() {
    let mut scene = Scene::new();
    scene.apply(5, event("Pod", "web-1", "Evicted", "too large", 5)).apply(5, healthy("web-1"));
    let lost = json!({"terminated": {"exitCode": 137, "reason": "ContainerStatusUnknown"}});
    let forgotten = with(status(1, waiting("ContainerCreating"), lost), json!({"containerID": ""}));
    let evicted = with(replica("web-1", forgotten), json!({"status": {"phase": "Failed", "reason": "Evicted"}}));
    let [failure] = &scene.apply(9, evicted).failures()[..] else { panic!("expected one failure") };
    let instance = failure.instance(failure.pod.as_ref().unwrap().object.as_ref().unwrap()).unwrap();
    assert_eq!((instance.container_id.as_str(), instance.started_at), ("containerd://now", Some(at(0))));
}

#[test]
fn restarts_from_before_start_up_are_not_counted_with_the_next_crash() {
    let mut scene = Scene::starting(1, [replica("web-1", status(50, running(0), json!({})))]);
    let restarts = scene.apply(10, replica("web-1", status(50, ended(1, 0, 9), json!({})))).failures()[0].restarts;
    assert_eq!((restarts.after, restarts.through), (50, 51));
}

#[test]
fn an_oom_kill_is_not_put_down_to_a_later_deletion() {
    let oom = with(ended(137, 0, 5), json!({"terminated": {"reason": "OOMKilled"}}));
    assert_eq!(Scene::starting(25, [deleting(crashed("web-1", oom), 20)]).symptoms(), [Symptom::Exited]);
}

#[test]
fn a_post_start_hooks_brief_message_is_sent_after_the_failure() {
    let mut scene = Scene::new();
    scene.apply(2, crashed("web-1", ended(137, 0, 1))).failures();
    scene.apply(2, replica("web-1", status(0, waiting("PostStartHookError"), ended(137, 0, 1))));
    let [Signal::Amend(_, crate::engine::detect::Amendment::Waiting { container_id, waiting })] = &scene.signals[..]
    else {
        panic!("the message was not sent");
    };
    assert_eq!((container_id.as_str(), waiting.message.as_str()), ("containerd://0", "about PostStartHookError"));
}

#[test]
fn an_event_is_believed_only_about_its_own_namespace() {
    for (namespace, is_believed) in [("shop", true), ("tenant", false)] {
        let hook = event("Pod", "web-1", "FailedPostStartHook", "it failed", 1);
        let mut scene = Scene::new();
        scene.apply(1, with(hook, json!({"metadata": {"namespace": namespace}})));
        let symptoms = scene.apply(2, crashed("web-1", ended(137, 0, 1))).symptoms();
        assert_eq!(symptoms == [Symptom::HookFailed], is_believed, "{namespace}");
    }
}
