//! `at(0)` is on the hour.

use super::*;
use crate::engine::report::{status::WorkloadHealth, summary::ReportSummary};

/// Every five minutes, created just after one of them.
fn nightly(spec: Value) -> Value {
    let metadata =
        json!({"name": "nightly", "namespace": "shop", "uid": "nightly", "generation": 1, "creationTimestamp": at(1)});
    json!({"kind": "CronJob", "metadata": metadata, "spec": with(json!({"schedule": "*/5 * * * *"}), spec)})
}

fn ran_at(cron_job: Value, second: i64) -> Value {
    with(cron_job, json!({"status": {"lastScheduleTime": at(second)}}))
}

fn blocked_since(second: i64) -> Value {
    let cron_job = ran_at(nightly(json!({"concurrencyPolicy": "Forbid"})), second);
    with(cron_job, json!({"status": {"active": [{"uid": "train"}]}}))
}

fn run(name: &str, from: i64, to: Option<i64>) -> Value {
    let verdict = to.map(|to| json!({"type": "Complete", "status": "True", "lastTransitionTime": at(to)}));
    let status = json!({"startTime": at(from), "conditions": Vec::from_iter(verdict)});
    with(job(name, None), json!({"metadata": {"creationTimestamp": at(from)}, "status": status}))
}

fn refusal(second: i64) -> Value {
    event("CronJob", "nightly", "FailedCreate", "exceeded quota", second)
}

/// The first second at which anything is reported, of those in the range.
fn first_report(scene: &mut Scene, mut seconds: std::ops::Range<i64>) -> Option<(i64, Failure)> {
    seconds.find_map(|second| Some((second, scene.tick(second).failures().pop()?)))
}

fn reported_at(scene: &mut Scene, seconds: std::ops::Range<i64>) -> Option<i64> {
    first_report(scene, seconds).map(|(second, _)| second)
}

fn failing() -> (Scene, ReportSummary) {
    let mut scene = Scene::starting(1, [nightly(json!({}))]);
    let (_, failure) = first_report(&mut scene, 2..400).unwrap();
    (scene, ReportSummary { first_seen: Some(failure.at), ..ReportSummary::of_failure(&failure) })
}

fn health(scene: &mut Scene, report: &ReportSummary, second: i64) -> WorkloadHealth {
    scene.detector.sweep(&[report], at(second))[0].health
}

#[test]
fn a_run_that_does_not_start_is_reported_within_a_minute_on_the_cron_job() {
    let mut scene = Scene::starting(1, [nightly(json!({"startingDeadlineSeconds": 0}))]);
    let (second, failure) = first_report(&mut scene, 2..400).unwrap();
    assert_eq!((second, failure.at, failure.symptom, failure.outcome), (345, at(300), Symptom::ScheduleMissed, None));
    assert_eq!(failure.workload.subject.kind, "CronJob");
    assert_eq!(failure.cron_job.unwrap().starting_deadline_seconds, Some(0));
}

#[test]
fn either_the_status_or_the_job_shows_that_a_run_started_but_a_manual_run_does_not() {
    let manual = json!({"metadata": {"annotations": {"cronjob.kubernetes.io/instantiate": "manual"}}});
    for (sign, reported) in [
        (ran_at(nightly(json!({})), 300), 645),
        (run("train", 301, None), 645),
        (with(run("train", 301, None), manual), 345),
    ] {
        let mut scene = Scene::starting(1, [nightly(json!({}))]);
        assert_eq!(reported_at(scene.apply(301, sign), 302..700), Some(reported));
    }
}

#[test]
fn a_refusal_is_reported_with_its_event_unless_a_retry_succeeds() {
    let daily = || nightly(json!({"schedule": "5 8 * * *"}));
    let (second, failure) = first_report(Scene::starting(1, [daily()]).apply(300, refusal(300)), 301..400).unwrap();
    assert_eq!((second, failure.events[0].reason.as_str()), (315, "FailedCreate"));

    let mut scene = Scene::starting(1, [daily()]);
    scene.apply(300, refusal(300)).tick(301).apply(302, ran_at(daily(), 300));
    assert_eq!(reported_at(&mut scene, 303..400), None);
    assert_eq!(Scene::starting(900, [refusal(300), daily()]).symptoms(), [Symptom::ScheduleMissed]);
    assert_eq!(Scene::starting(900, [refusal(320), ran_at(daily(), 300)]).symptoms(), []);

    let mut scene = Scene::starting(400, [refusal(300), with(daily(), json!({"spec": {"suspend": true}}))]);
    assert_eq!(reported_at(scene.apply(500, daily()), 500..600), None);
}

#[test]
fn a_zone_that_the_controller_does_not_know_is_reported_until_it_is_corrected() {
    let complaint = || event("CronJob", "nightly", "UnknownTimeZone", r#"invalid timeZone: "Mars/Olympus""#, 2);
    for (zone, reports) in [("Mars/Olympus", 1), ("Etc/UTC", 0)] {
        assert_eq!(Scene::starting(60, [nightly(json!({"timeZone": zone})), complaint()]).symptoms().len(), reports);
    }
}

#[test]
fn what_is_suspended_deleted_or_never_due_is_no_failure() {
    for cron_job in [
        nightly(json!({"suspend": true})),
        nightly(json!({"schedule": "0 0 31 2 *"})),
        with(nightly(json!({})), json!({"metadata": {"deletionTimestamp": at(2)}})),
    ] {
        assert_eq!(Scene::starting(100_000, [cron_job]).symptoms(), []);
    }
}

#[test]
fn runs_from_before_an_edit_or_a_resumption_are_not_missed() {
    for before in [json!({"suspend": true}), json!({"schedule": "@yearly"})] {
        let mut scene = Scene::starting(1, [nightly(before)]);
        assert_eq!(reported_at(scene.apply(1000, nightly(json!({}))), 1000..1300), Some(1245));
    }
    let written = |field: &str, second| json!({"time": at(second), "fieldsV1": {field: {}}});
    for (writes, reported) in [
        (json!([written("f:spec", 1000)]), 1245),
        (json!([written("f:spec", 10), written("f:metadata", 1000)]), 1100),
        (Value::Null, 1245),
    ] {
        let edited = with(nightly(json!({})), json!({"metadata": {"generation": 2, "managedFields": writes}}));
        assert_eq!(reported_at(Scene::new().apply(1100, edited), 1100..1300), Some(reported));
    }
}

#[test]
fn a_run_skipped_under_forbid_is_not_missed_even_once_its_blocker_ends() {
    let mut scene = Scene::starting(301, [blocked_since(300)]);
    assert_eq!(reported_at(&mut scene, 302..1000), None);
    let free = || with(blocked_since(300), json!({"status": {"active": []}}));
    assert_eq!(reported_at(scene.apply(1000, free()), 1000..1300), Some(1245));
    assert_eq!(Scene::starting(1100, [free(), run("train", 300, Some(1000))]).symptoms(), []);
}

#[test]
fn nothing_is_missed_while_the_watch_may_be_behind() {
    let mut scene = Scene::starting(1, [nightly(json!({}))]);
    scene.detector.doubt_schedules(at(340));
    assert_eq!(reported_at(&mut scene, 340..400), Some(385));
}

#[test]
fn the_report_stands_until_a_run_starts_or_the_cron_job_is_suspended_or_deleted() {
    let (mut scene, report) = failing();
    assert_eq!([400, 5000].map(|second| health(scene.tick(second), &report, second)), [WorkloadHealth::Failing; 2]);
    let edited = nightly(json!({"schedule": "@yearly"}));
    assert_eq!(health(&mut Scene::starting(5000, [edited]), &report, 5000), WorkloadHealth::Failing);

    for mended in [ran_at(nightly(json!({})), 300), nightly(json!({"suspend": true}))] {
        assert_eq!(health(failing().0.apply(400, mended), &report, 400), WorkloadHealth::Recovered);
    }
    assert_eq!(health(scene.delete(5001, nightly(json!({}))), &report, 5001), WorkloadHealth::Removed);
}

#[test]
fn a_run_is_stalled_once_it_blocks_another_and_has_taken_far_longer_than_earlier_ones() {
    for (earlier_took, stalled_at) in [(5, 1200), (200, 1500)] {
        let found = [blocked_since(900), run("earlier", 600, Some(600 + earlier_took)), run("train", 900, None)];
        let (second, failure) = first_report(&mut Scene::starting(901, found), 902..2000).unwrap();
        assert_eq!((second, failure.symptom, &*failure.workload.subject.name), (stalled_at, Symptom::Stalled, "train"));
        assert_eq!(failure.job.unwrap().longest_earlier_run_seconds, Some(earlier_took));
    }
    let mut first_run = Scene::starting(901, [blocked_since(900), run("train", 900, None)]);
    assert_eq!(reported_at(&mut first_run, 87_290..87_310), Some(900 + 24 * 3600));

    let overlapping = with(blocked_since(900), json!({"spec": {"concurrencyPolicy": "Allow", "schedule": "@yearly"}}));
    let found = [overlapping, run("earlier", 600, Some(605)), run("train", 900, None)];
    assert_eq!(Scene::starting(100_000, found).symptoms(), []);
}

#[test]
fn the_nearest_max_run_time_applies_even_if_it_is_added_while_the_job_runs() {
    let limit = |time| json!({"metadata": {"annotations": {"coroner.dev/max-run-time": time}}});
    let namespace = || with(json!({"kind": "Namespace", "metadata": {"name": "shop"}}), limit("40s"));
    let on_cron_job = |time| with(blocked_since(900), limit(time));
    let on_template = with(on_cron_job("50s"), json!({"spec": {"jobTemplate": limit("60s")}}));
    for (annotated, allowed) in [
        (vec![namespace()], 40),
        (vec![namespace(), on_cron_job("50s")], 50),
        (vec![on_template.clone()], 60),
        (vec![on_template, with(run("train", 900, None), limit("70s"))], 70),
        (vec![on_cron_job("50s"), with(attempt("train-1", "Running", running(900)), limit("80s"))], 80),
        (vec![on_cron_job("20m")], 1200),
    ] {
        let found = [blocked_since(900), run("earlier", 600, Some(605)), run("train", 900, None)];
        let mut scene = Scene::starting(901, found);
        for object in annotated {
            scene.apply(910, object);
        }
        let (second, failure) = first_report(&mut scene, 910..2200).unwrap();
        assert_eq!((second - 900, failure.job.unwrap().max_run_seconds), (allowed, Some(allowed)));
    }
}
