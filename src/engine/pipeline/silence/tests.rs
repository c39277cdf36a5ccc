use serde_json::{Value, json};

use crate::{
    api::{self, NotAlerting, Outcome, Silence, SilencedBy, SilencedBy::*, Symptom},
    engine::{detect::Signal, report::summary::ReportSummary, testing::*},
};

fn ignoring() -> Value {
    json!({"metadata": {"annotations": {"coroner.dev/ignore": "true"}}})
}

fn muting(until: i64) -> Value {
    json!({"metadata": {"annotations": {"coroner.dev/muted-until": at(until)}}})
}

fn object(kind: &str, name: &str) -> Value {
    json!({"kind": kind, "metadata": {"name": name, "namespace": "shop", "uid": name}})
}

fn in_template(patch: Value) -> Value {
    json!({"spec": {"template": patch}})
}

fn replica_set(manager: &str) -> Value {
    let owner = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "uid": "web", "controller": true});
    let fields =
        json!({"manager": manager, "fieldsV1": {"f:metadata": {"f:annotations": {"f:coroner.dev/ignore": {}}}}});
    let metadata = json!({"uid": "rs", "ownerReferences": [owner], "managedFields": [fields]});
    with(object("ReplicaSet", "web-abc"), json!({"metadata": metadata}))
}

fn crashing(name: &str) -> Value {
    replica(name, status(3, waiting("CrashLoopBackOff"), ended(1, 0, 1)))
}

fn failed_job() -> Value {
    job("train", Some(("Failed", "BackoffLimitExceeded")))
}

/// Each object over a crashing replica, the patch that ignores it there, and what a report then says.
fn over_a_replica() -> [(Value, Value, SilencedBy); 5] {
    [
        (crashing("web-1"), ignoring(), Pods),
        (replica_set("kubectl-annotate"), ignoring(), Pods),
        (object("Deployment", "web"), ignoring(), Subject),
        (object("Deployment", "web"), in_template(ignoring()), Subject),
        (object("Namespace", "shop"), ignoring(), Namespace),
    ]
}

fn over_a_run() -> [(Value, Value, SilencedBy); 6] {
    let in_job_template = |patch| json!({"spec": {"jobTemplate": patch}});
    [
        (failed_job(), ignoring(), Subject),
        (failed_job(), in_template(ignoring()), Subject),
        (object("CronJob", "nightly"), ignoring(), Owner),
        (object("CronJob", "nightly"), in_job_template(ignoring()), Owner),
        (object("CronJob", "nightly"), in_job_template(in_template(ignoring())), Owner),
        (object("Namespace", "shop"), ignoring(), Namespace),
    ]
}

fn report_on(scene: &mut Scene, pod: Value) -> ReportSummary {
    ReportSummary::of_failure(&scene.apply(1, pod).failures()[0])
}

fn failed_run(scene: &mut Scene) -> ReportSummary {
    let report = report_on(scene.apply(1, failed_job()), attempt("train-1", "Failed", ended(1, 0, 1)));
    assert_eq!(report.outcome, Some(Outcome::Failed));
    report
}

/// Sweeps, and stores the result in the reports as the operator does.
fn sweep<const N: usize>(scene: &mut Scene, second: i64, reports: [&mut ReportSummary; N]) -> [Option<Silence>; N] {
    let states = scene.tick(second).detector.sweep(&reports.each_ref().map(|report| &**report), at(second));
    let mut assessments = states.into_iter().map(|state| state.assessment);
    reports.map(|report| {
        report.assessment = assessments.next().unwrap();
        report.assessment.silence
    })
}

fn ignored(by: SilencedBy) -> Option<Silence> {
    Some(Silence { by, until: None })
}

fn muted(by: SilencedBy, until: i64) -> Option<Silence> {
    Some(Silence { by, until: Some(at(until)) })
}

fn restate(scene: &mut Scene, second: i64) -> &mut Scene {
    scene.signals.extend(scene.detector.restate("coroner", |_| false, at(second)));
    scene
}

fn has_verdict(scene: &Scene) -> bool {
    scene.signals.iter().any(|signal| matches!(signal, Signal::JobFailed(_)))
}

#[test]
fn an_ignored_replica_gets_no_report_until_the_annotation_is_taken_off() {
    for (object, patch, _) in over_a_replica() {
        let annotated = with(object.clone(), patch);
        let mut scene = Scene::new();
        scene.apply(1, annotated.clone()).apply(1, crashing("web-1")).apply(1, annotated.clone());
        assert_eq!(restate(&mut scene, 10).symptoms(), [], "{annotated}");
        assert_eq!(restate(scene.apply(11, object), 20).symptoms(), [Symptom::Exited], "{annotated}");
        assert_eq!(restate(&mut scene, 30).symptoms(), [], "{annotated}");
    }
}

#[test]
fn an_ignored_run_gets_no_report_until_the_annotation_is_taken_off() {
    for (object, patch, _) in over_a_run() {
        let annotated = with(object.clone(), patch);
        let job = if object["kind"] == "Job" { annotated.clone() } else { failed_job() };
        let mut scene = Scene::new();
        scene.apply(1, annotated.clone()).apply(1, job).apply(1, attempt("train-1", "Failed", ended(1, 0, 1)));
        assert!(!has_verdict(restate(&mut scene, 10)) && scene.symptoms().is_empty(), "{annotated}");
        assert!(has_verdict(restate(scene.apply(11, object), 20)), "{annotated}");
        assert_eq!(scene.symptoms(), [Symptom::Exited], "{annotated}");
    }
}

#[test]
fn what_recovered_or_went_while_it_was_ignored_is_not_brought_back() {
    let mut scene = Scene::new();
    scene.apply(0, with(object("Namespace", "shop"), ignoring())).apply(1, crashing("web-1")).apply(1, failed_job());
    scene.apply(10, replica("web-1", status(4, running(10), ended(1, 0, 1)))).delete(10, failed_job());
    assert!(!has_verdict(restate(scene.apply(100, object("Namespace", "shop")), 100)));
    assert_eq!(scene.symptoms(), []);
}

#[test]
fn a_report_that_exists_is_silent_while_the_annotation_is_there() {
    let replicas = over_a_replica().map(|case| (case, false));
    for ((object, patch, by), is_run) in replicas.into_iter().chain(over_a_run().map(|case| (case, true))) {
        let mut scene = Scene::new();
        let mut report = if is_run { failed_run(&mut scene) } else { report_on(&mut scene, crashing("web-1")) };
        assert_eq!(sweep(scene.apply(2, with(object.clone(), patch)), 3, [&mut report]), [ignored(by)], "{object}");
        assert_eq!(report.assessment.not_alerting, Some(NotAlerting::Ignored));
        assert_eq!(sweep(scene.apply(4, object.clone()), 5, [&mut report]), [None], "{object}");
    }
}

#[test]
fn the_copy_that_a_deployment_leaves_on_its_replica_set_counts_for_nothing() {
    let mut scene = Scene::new();
    scene.apply(0, with(replica_set("kube-controller-manager"), ignoring()));
    assert_eq!(scene.apply(1, crashing("web-1")).symptoms(), [Symptom::Exited]);
}

#[test]
fn one_ignored_pod_does_not_silence_its_failing_peer() {
    let mut scene = Scene::new();
    let mut report = report_on(&mut scene, crashing("web-1"));
    scene.apply(2, with(crashing("web-2"), ignoring())).apply(2, replica("web-3", status(0, running(0), json!({}))));
    assert_eq!(sweep(&mut scene, 3, [&mut report]), [None]);
    assert_eq!(sweep(scene.apply(4, with(crashing("web-1"), ignoring())), 5, [&mut report]), [ignored(Pods)]);
}

#[test]
fn a_run_stays_silent_when_what_silenced_it_is_deleted() {
    for (object, by) in [(failed_job(), Subject), (object("CronJob", "nightly"), Owner)] {
        let mut scene = Scene::new();
        let mut report = failed_run(&mut scene);
        scene.apply(2, with(object.clone(), ignoring())).delete(2, with(object, ignoring()));
        assert_eq!(sweep(&mut scene, 3, [&mut report]), [ignored(by)]);
        assert_eq!(sweep(&mut scene, 1000, [&mut report]), [ignored(by)]);
        assert_eq!(sweep(&mut Scene::starting(2000, []), 2000, [&mut report]), [ignored(by)]);
    }
}

#[test]
fn a_mute_leaves_reports_being_made_and_ends_by_itself() {
    for (object, by) in [(object("Deployment", "web"), Subject), (object("Namespace", "shop"), Namespace)] {
        let mut scene = Scene::starting(0, [with(object, muting(100))]);
        let mut report = report_on(&mut scene, crashing("web-1"));
        assert_eq!(sweep(&mut scene, 99, [&mut report]), [muted(by, 100)]);
        assert_eq!(report.assessment.not_alerting, Some(NotAlerting::Muted));
        assert_eq!(sweep(&mut scene, 100, [&mut report]), [None]);
    }
}

#[test]
fn a_value_that_is_no_time_mutes_nothing() {
    let forever = json!({"metadata": {"annotations": {"coroner.dev/muted-until": "forever"}}});
    let mut scene = Scene::starting(0, [with(object("Deployment", "web"), forever)]);
    let mut report = report_on(&mut scene, crashing("web-1"));
    assert_eq!(sweep(&mut scene, 2, [&mut report]), [None]);
}

#[test]
fn a_node_is_silenced_only_by_a_mute_of_its_own() {
    let mut scene = Scene::new();
    let subject = api::Subject { kind: "Node".into(), name: "node-1".into(), ..Default::default() };
    let mut report = ReportSummary { subject, ..report_on(&mut scene, crashing("web-1")) };
    scene.apply(2, with(object("Namespace", "shop"), ignoring())).apply(2, with(object("Node", "node-1"), ignoring()));
    assert_eq!(sweep(&mut scene, 3, [&mut report]), [None]);
    scene.apply(4, with(object("Node", "node-1"), muting(100)));
    assert_eq!(sweep(&mut scene, 5, [&mut report]), [muted(Subject, 100)]);
}

#[test]
fn a_mute_on_a_report_passes_to_later_runs_and_outlives_the_report() {
    let mut scene = Scene::new();
    let run = failed_run(&mut scene);
    let mut first = ReportSummary { muted_until: Some(at(100)), ..run.clone() };
    let mut other = ReportSummary { owner: None, ..run.clone() };
    let (mut second, mut third) = (run.clone(), run);
    let mute = muted(Reports, 100);
    assert_eq!(sweep(&mut scene, 2, [&mut first, &mut second, &mut other]), [mute, mute, None]);
    assert_eq!(sweep(&mut scene, 3, [&mut second, &mut third]), [mute, mute]);
    second.muted_until = Some(at(4));
    assert_eq!(sweep(&mut scene, 4, [&mut second, &mut third]), [None, None]);
}

#[test]
fn a_job_that_was_muted_and_is_gone_is_unmuted_through_its_report() {
    let mut scene = Scene::new();
    let mut report = failed_run(&mut scene);
    scene.delete(2, with(failed_job(), muting(1000)));
    assert_eq!(sweep(&mut scene, 3, [&mut report]), [muted(Subject, 1000)]);
    report.muted_until = Some(at(4));
    assert_eq!(sweep(&mut scene, 4, [&mut report]), [None]);
}
