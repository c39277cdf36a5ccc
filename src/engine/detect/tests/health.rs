use super::*;
use crate::{
    engine::report::{status::WorkloadHealth, summary::ReportSummary},
    model::Change,
};

fn summary(scene: &mut Scene) -> ReportSummary {
    let Failure { workload, class, outcome, at, .. } = scene.failures().remove(0);
    ReportSummary {
        namespace: workload.namespace.clone(),
        subject: workload.subject.clone(),
        owner: workload.owner.clone(),
        class: Some(class),
        outcome,
        first_seen: Some(at),
        last_seen: Some(at),
        ..ReportSummary::default()
    }
}

fn health(scene: &mut Scene, report: &ReportSummary, second: i64) -> WorkloadHealth {
    scene.detector.sweep(&[report], at(second))[0].health
}

#[test]
fn a_workload_recovers_when_no_replica_fails_and_one_has_stayed_ready() {
    let mut scene = Scene::new();
    let report = summary(scene.apply(0, healthy("web-1")).apply(100, crashed("web-2", ended(1, 0, 100))));
    assert_eq!(health(&mut scene, &report, 5000), WorkloadHealth::Failing);
    scene.apply(200, replica("web-2", status(1, running(200), ended(1, 0, 100))));
    assert_eq!(
        [259, 260].map(|second| health(&mut scene, &report, second)),
        [WorkloadHealth::Failing, WorkloadHealth::Recovered]
    );
}

#[test]
fn a_slow_crash_loop_does_not_flap() {
    let mut scene = Scene::new();
    let report = summary(scene.apply(201, replica("web-1", status(5, running(201), ended(1, 0, 200)))));
    assert_eq!(
        [400, 601].map(|second| health(&mut scene, &report, second)),
        [WorkloadHealth::Failing, WorkloadHealth::Recovered]
    );
}

#[test]
fn a_workload_whose_pods_vanished_during_a_relist_is_removed_after_a_moment() {
    let mut scene = Scene::new();
    let report = summary(scene.apply(1, crashed("web-1", ended(1, 0, 1))));
    for scope in ["elsewhere", "shop"] {
        assert_eq!([2, 20].map(|second| health(&mut scene, &report, second)), [WorkloadHealth::Failing; 2]);
        scene.detector.observe(Observation::Pod(Change::Listing(Some(scope.into()))), at(20));
        scene.detector.observe(Observation::Pod(Change::Listed(Some(scope.into()))), at(20));
    }
    assert_eq!(
        [21, 31].map(|second| health(&mut scene, &report, second)),
        [WorkloadHealth::Failing, WorkloadHealth::Removed]
    );
}

#[test]
fn only_a_run_that_began_after_the_failure_makes_it_good() {
    let mut scene = Scene::new();
    let failed = || job("train", Some(("Failed", "BackoffLimitExceeded")));
    let success = |name, created| {
        with(job(name, Some(("Complete", ""))), json!({"metadata": {"creationTimestamp": at(created)}}))
    };
    let report = summary(
        scene.apply(0, job("train", None)).apply(50, attempt("train-1", "Failed", ended(1, 0, 50))).apply(51, failed()),
    );
    assert_eq!(health(scene.apply(60, success("parallel", 10)), &report, 60), WorkloadHealth::Failing);
    assert_eq!(health(scene.delete(70, failed()), &report, 70), WorkloadHealth::Removed);
    assert_eq!(
        health(scene.apply(90, success("later", 80)).delete(91, success("later", 80)).tick(900), &report, 900),
        WorkloadHealth::Recovered
    );
}

#[test]
fn only_the_same_work_makes_a_run_good() {
    let run = |name, verdict, created| {
        let owner = json!({"kind": "Postgres", "name": "pg", "uid": "pg", "controller": true});
        let metadata = json!({"creationTimestamp": at(created), "ownerReferences": [owner]});
        with(job(name, Some((verdict, ""))), json!({"metadata": metadata}))
    };
    let mut scene = Scene::new();
    scene.apply(10, run("pg-backup-1700000000", "Failed", 0));
    let Some(Signal::JobFailed(failed)) = scene.signals.pop() else { panic!("expected a verdict") };
    let report = ReportSummary {
        namespace: "shop".into(),
        subject: failed.workload.subject.clone(),
        owner: failed.workload.owner.clone(),
        class: Some(Class::Run),
        outcome: Some(Outcome::Failed),
        first_seen: Some(failed.at),
        ..ReportSummary::default()
    };
    scene.apply(30, run("pg-vacuum-1700000200", "Complete", 20));
    assert_eq!(health(&mut scene, &report, 30), WorkloadHealth::Failing);
    scene.apply(50, run("pg-backup-1700000500", "Complete", 40));
    assert_eq!(health(&mut scene, &report, 50), WorkloadHealth::Recovered);
}
