use super::*;
use crate::{
    api::{Cause, Finding, Log},
    engine::diagnose::Catalogue,
};

const UNAVAILABLE: &str = "HTTP probe failed with statuscode: 503";
const NOT_FOUND: &str = "HTTP probe failed with statuscode: 404";
const REFUSED: &str = "dial tcp 10.0.0.7:8080: connect: connection refused";

/// A replica that started at 0, and whose condition last changed at `since`.
pub(super) fn probed(name: &str, is_ready: bool, since: i64) -> Value {
    let probe = json!({"httpGet": {"path": "/ready", "port": 8080}, "periodSeconds": 10, "failureThreshold": 3});
    let ready =
        json!({"type": "Ready", "status": if is_ready { "True" } else { "False" }, "lastTransitionTime": at(since)});
    let pod = replica(name, with(status(0, running(0), json!({})), json!({"ready": is_ready})));
    with(
        pod,
        json!({"spec": {"containers": [{"name": "main", "readinessProbe": probe}]}, "status": {"conditions": [ready]}}),
    )
}

fn failing(pod: &str, probe: &str, answer: &str, (first, last): (i64, i64)) -> Value {
    let series = json!({"involvedObject": {"fieldPath": "spec.containers{main}"}, "lastTimestamp": at(last), "count": (last - first) / 10 + 1});
    with(event("Pod", pod, "Unhealthy", &format!("{probe} probe failed: {answer}"), first), series)
}

/// Applies each object at its second, and gives the seconds at which something is first reported.
pub(super) fn play<const N: usize>(script: [(i64, Value); N]) -> Vec<(i64, Symptom)> {
    let (mut scene, mut reported) = (Scene::new(), Vec::new());
    for second in 0..2500 {
        script.iter().filter(|(due, _)| *due == second).for_each(|(_, object)| _ = scene.apply(second, object.clone()));
        reported.extend(scene.tick(second).failures().iter().filter(|it| !it.is_repeat).map(|it| (second, it.symptom)));
    }
    reported
}

fn turned() -> (i64, Value) {
    (100, probed("web-1", false, 100))
}

#[test]
fn a_pod_that_turns_unready_is_reported_unless_it_is_a_blip() {
    assert_eq!(play([turned()]), [(145, Symptom::NoLongerReady)]);
    assert_eq!(play([(4, probed("web-1", false, 4))]), [(49, Symptom::NoLongerReady)]);
    assert_eq!(play([turned(), (140, probed("web-1", true, 140))]), []);
    assert_eq!(Scene::starting(1000, [turned().1]).symptoms(), [Symptom::NoLongerReady]);
}

#[test]
fn blips_add_up_unless_the_pod_recovers_between_them() {
    let spells = |gap: i64| {
        let change = |step: i64| 100 + step / 2 * (40 + gap) + step % 2 * 40;
        play([0, 1, 2, 3, 4, 5].map(|step| (change(step), probed("web-1", step % 2 == 1, change(step)))))
    };
    assert_eq!(spells(10), [(210, Symptom::NoLongerReady)]);
    assert_eq!(spells(70), []);
}

#[test]
fn a_shutdown_a_crash_and_a_nodes_fault_are_not_reported_as_unready() {
    let stopping = deleting(turned().1, 100);
    assert_eq!(play([(100, stopping)]), [(430, Symptom::StuckTerminating)]);
    let evicted = event("Pod", "web-1", "Killing", "Stopping container main", 90);
    assert!(play([turned(), (90, evicted)]).iter().all(|(second, _)| *second > 390));
    let crashing = replica("web-1", status(1, waiting("CrashLoopBackOff"), ended(1, 0, 100)));
    assert_eq!(play([turned(), (110, crashing)]), [(110, Symptom::Exited)]);

    let marked = with(probed("web-1", true, 0), json!({"status": {"conditions": turned().1["status"]["conditions"]}}));
    assert_eq!(play([(100, marked)]), []);
    let node = |ready| json!({"kind": "Node", "metadata": {"name": "node-1"}, "status": {"conditions": [{"type": "Ready", "status": ready}]}});
    assert_eq!(play([turned(), (120, node("False"))]), []);
    assert_eq!(play([turned(), (120, node("False")), (501, node("True"))]), [(545, Symptom::NoLongerReady)]);
}

#[test]
fn a_standby_is_spared_for_as_long_as_its_peer_serves() {
    let (leader, standby) = (|| (5, probed("web-1", true, 5)), || (0, probed("web-2", false, 0)));
    let answers = |answer| (290, failing("web-2", "Readiness", answer, (280, 290)));
    assert_eq!(play([leader(), standby(), answers(UNAVAILABLE)]), []);
    assert_eq!(play([leader(), standby(), answers("context deadline exceeded")]), [(300, Symptom::NeverReady)]);

    let resigns = || (1001, probed("web-1", false, 1001));
    assert_eq!(play([leader(), standby(), resigns(), (1015, probed("web-2", true, 1015))]), []);
    assert_eq!(play([leader(), standby(), resigns()]), [(1045, Symptom::NeverReady), (1046, Symptom::NoLongerReady)]);
}

#[test]
fn a_broken_replica_is_no_standby() {
    let (serving, unready) = (|name| (5, probed(name, true, 5)), || probed("web-2", false, 0));
    let never = [(300, Symptom::NeverReady)];
    assert_eq!(play([serving("web-1"), serving("web-3"), (0, unready())]), never);
    let newer =
        with(unready(), json!({"metadata": {"labels": {"controller-revision-hash": "new", "pod-template-hash": "c"}}}));
    assert_eq!(play([serving("web-1"), (0, newer)]), never);
    assert_eq!(play([serving("web-2"), turned()]), [(145, Symptom::NoLongerReady)]);
}

#[test]
fn a_steady_wrong_answer_is_reported_early_and_a_slow_start_is_not() {
    let new = || (0, probed("web-1", false, 0));
    let got = |probe, answer, first, last| (last, failing("web-1", probe, answer, (first, last)));
    let at_second = |second| [(second, Symptom::NeverReady)];
    assert_eq!(play([new(), got("Readiness", NOT_FOUND, 10, 60)]), at_second(85));
    assert_eq!(play([new(), got("Readiness", REFUSED, 0, 90), got("Readiness", NOT_FOUND, 100, 150)]), at_second(175));
    assert_eq!(play([new(), got("Startup", NOT_FOUND, 10, 60)]), at_second(190));
    assert_eq!(play([new(), got("Readiness", UNAVAILABLE, 10, 60)]), at_second(300));
    assert_eq!(
        play([new(), got("Readiness", NOT_FOUND, 10, 40), got("Readiness", UNAVAILABLE, 50, 60)]),
        at_second(300)
    );
}

/// The diagnosis of a Pod that was slow to start and turned unready at 1000, with this log around the turn.
fn diagnosis(before: &str, after: &str) -> Finding {
    let events =
        [failing("web-1", "Readiness", REFUSED, (0, 200)), failing("web-1", "Readiness", UNAVAILABLE, (980, 1040))];
    let mut scene = Scene::starting(1045, events);
    let pod = probed("web-1", false, 1000);
    let failure = scene.apply(1045, pod.clone()).tick(1045).failures().remove(0);
    let pod = <Pod as crate::model::Decode>::decode(&pod.to_string()).unwrap();
    assert_eq!(failure.instance(&pod).unwrap().turning, Some(at(965)));
    let mut occurrence = scene.detector.describe(&failure, Some(&pod));
    occurrence.log = Some(Log { text: [before, Log::TURN, after].concat(), ..Log::default() });
    Catalogue::new(&[]).unwrap().diagnose_occurrence(&occurrence)
}

#[test]
fn the_cause_is_the_error_that_came_with_the_turn_or_else_the_probes_answer() {
    let error =
        |id: u32| format!("2026-03-10T10:00:{id}Z ERROR dial tcp 10.0.0.{id}:5432: connect: connection refused\n");
    let requests = "2026-03-10T10:00:30Z INFO GET /orders served\n".repeat(100);
    let found = diagnosis("listening\n", &format!("{}{requests}", error(11)));
    assert_eq!(found.cause, Cause::DependencyUnreachable);
    assert!(found.evidence.iter().any(|it| it.quote.contains("503")), "{found:?}");
    for (before, after) in [("listening\n", requests.as_str()), (&error(11), ""), (&error(11), &error(12))] {
        let found = diagnosis(before, after);
        assert_eq!(found.cause, Cause::NoLongerReady, "{before}{after}");
        assert!(found.summary.contains("got HTTP status 503"), "{}", found.summary);
    }
}

#[test]
fn a_requested_report_does_not_call_failing_probes_nothing() {
    for is_ready in [false, true] {
        let object = probed("web-1", is_ready, 0);
        let scene = Scene::starting(30, [failing("web-1", "Readiness", UNAVAILABLE, (0, 20)), object.clone()]);
        let pod = Arc::new(<Pod as crate::model::Decode>::decode(&object.to_string()).unwrap());
        let failure = Failure::requested(Workloads::default().of_pod(&pod, &Config::default()), &pod, at(30));
        let found = Catalogue::new(&[]).unwrap().diagnose_occurrence(&scene.detector.describe(&failure, Some(&pod)));
        assert!(found.summary.contains("probe") && found.evidence[0].quote.contains("503"), "{found:?}");
    }
}
