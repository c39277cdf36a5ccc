use super::*;

fn unscheduled(reason: &str) -> Value {
    let conditions = json!([{"type": "PodScheduled", "status": "False", "reason": reason}]);
    with(
        healthy("web-1"),
        json!({"spec": {"nodeName": ""}, "status": {"phase": "Pending", "conditions": conditions, "containerStatuses": []}}),
    )
}

/// The first second at which something is emitted, and what.
fn first_failure<const N: usize>(objects: [Value; N]) -> Option<(i64, Symptom)> {
    let mut scene = Scene::new();
    for object in objects {
        scene.apply(0, object);
    }
    (0..4000).step_by(5).find_map(|second| Some((second, *scene.tick(second).symptoms().first()?)))
}

#[test]
fn a_pod_that_is_waiting_its_turn_gets_longer() {
    let creating = || with(crashed("web-1", waiting("ContainerCreating")), json!({"status": {"phase": "Pending"}}));
    let about = |reason, second| event("Pod", "web-1", reason, "", second);
    let (soon, late) = (Some((300, Symptom::Pending)), Some((1800, Symptom::Pending)));
    assert_eq!(first_failure([unscheduled("Unschedulable")]), soon);
    assert_eq!(first_failure([unscheduled("SchedulingGated")]), late);
    assert_eq!(first_failure([unscheduled("Unschedulable"), about("TriggeredScaleUp", 0)]), late);
    assert_eq!(
        first_failure([unscheduled("Unschedulable"), about("TriggeredScaleUp", 0), about("FailedScaleUp", 1)]),
        soon
    );
    assert_eq!(first_failure([creating(), about("Pulling", 0)]), late);
    assert_eq!(first_failure([creating(), about("Pulling", 0), about("Pulled", 500)]), Some((800, Symptom::Pending)));
}

#[test]
fn a_pull_gets_time_for_one_retry_and_a_bad_name_gets_none() {
    assert_eq!(first_failure([crashed("web-1", waiting("ErrImagePull"))]), Some((15, Symptom::CannotStart)));
    assert_eq!(first_failure([crashed("web-1", waiting("InvalidImageName"))]), Some((0, Symptom::CannotStart)));
    assert_eq!(first_failure([crashed("web-1", waiting("ErrImagePull")), healthy("web-1")]), None);
}

#[test]
fn never_ready_allows_for_the_start_up_probe_and_is_not_said_of_a_pod_that_has_been_ready() {
    let unready_since = |second| {
        with(
            healthy("web-1"),
            json!({"status": {"conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": at(second)}]}}),
        )
    };
    let patient = json!({"spec": {"containers": [{"name": "main", "startupProbe": {"periodSeconds": 10, "failureThreshold": 60}}]}});
    assert_eq!(first_failure([unready_since(0)]), Some((300, Symptom::NeverReady)));
    assert_eq!(first_failure([with(unready_since(0), patient)]), Some((900, Symptom::NeverReady)));
    assert_eq!(first_failure([unready_since(120)]), Some((165, Symptom::NoLongerReady)));
}

#[test]
fn terminating_counts_from_the_end_of_the_grace_period() {
    assert_eq!(first_failure([deleting(healthy("web-1"), 0)]), Some((330, Symptom::StuckTerminating)));
}

#[test]
fn a_proxy_holds_a_finished_job_open_but_a_second_worker_does_not() {
    let beside = |name| {
        let statuses =
            [status(0, ended(0, 0, 0), json!({})), with(status(0, running(0), json!({})), json!({"name": name}))];
        with(attempt("train-1", "Running", running(0)), json!({"status": {"containerStatuses": statuses}}))
    };
    assert_eq!(first_failure([beside("istio-proxy")]), Some((300, Symptom::SidecarRunning)));
    assert_eq!(first_failure([beside("uploader")]), None);
}

#[test]
fn a_state_that_goes_on_is_refreshed_without_being_counted_again() {
    let mut scene = Scene::new();
    scene
        .apply(0, unscheduled("Unschedulable"))
        .tick(300)
        .apply(400, unscheduled("Unschedulable"))
        .tick(1199)
        .tick(1200);
    let seen: Vec<_> = scene.failures().iter().map(|failure| (failure.at, failure.seen, failure.is_repeat)).collect();
    assert_eq!(seen, [(at(0), at(300), false), (at(0), at(1200), true)]);
}

#[test]
fn nodes_are_grouped_by_what_keeps_the_pod_off_them() {
    let node = |name, taints| json!({"kind": "Node", "metadata": {"name": name}, "spec": {"taints": taints}, "status": {"allocatable": {"cpu": "1"}}});
    let asking = |pod, cpu| {
        with(pod, json!({"spec": {"containers": [{"name": "main", "resources": {"requests": {"cpu": cpu}}}]}}))
    };
    let control_plane = json!([{"key": "node-role.kubernetes.io/control-plane", "effect": "NoSchedule"}]);
    let objects = [
        node("node-0", control_plane),
        node("node-1", json!([])),
        asking(healthy("system"), "350m"),
        asking(unscheduled("Unschedulable"), "1"),
    ];
    let mut scene = Scene::starting(300, objects);
    let failure = scene.failures().remove(0);
    let groups = scene.detector.describe(&failure, failure.pod.as_ref().unwrap().object.as_deref()).candidates;
    let brief: Vec<_> = groups
        .iter()
        .map(|group| {
            (group.example.as_str(), group.control_plane, group.untolerated_taints.len(), group.free["cpu"].as_str())
        })
        .collect();
    assert_eq!(brief, [("node-1", false, 0, "650m"), ("node-0", true, 1, "1")]);
}

#[test]
fn the_clock_starts_again_when_a_gate_lifts_or_an_init_container_finishes() {
    let mut scene = Scene::new();
    scene.apply(0, unscheduled("SchedulingGated")).apply(1000, unscheduled("Unschedulable"));
    assert_eq!(scene.apply(1100, unscheduled("Unschedulable")).tick(1299).symptoms(), []);
    assert_eq!(scene.tick(1300).symptoms(), [Symptom::Pending]);

    let init = with(status(0, ended(0, 0, 480), json!({})), json!({"name": "init"}));
    let between = with(
        crashed("web-1", waiting("PodInitializing")),
        json!({"status": {"phase": "Pending", "initContainerStatuses": [init]}}),
    );
    assert_eq!(Scene::starting(481, [between]).symptoms(), []);
}
