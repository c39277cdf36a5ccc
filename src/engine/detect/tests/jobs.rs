use super::*;

fn running_job() -> Scene {
    let mut scene = Scene::new();
    scene.apply(0, job("train", None)).apply(0, attempt("train-1", "Running", running(0)));
    scene
}

fn stop_pod(scene: &mut Scene, second: i64) {
    scene.apply(second, deleting(attempt("train-1", "Running", running(0)), second));
    scene.delete(second + 1, deleting(attempt("train-1", "Failed", ended(143, 0, second + 1)), second));
}

fn verdicts(scene: &Scene) -> Vec<&str> {
    scene
        .signals
        .iter()
        .filter_map(
            |signal| if let Signal::JobFailed(failed) = signal { Some(failed.job.reason.as_str()) } else { None },
        )
        .collect()
}

#[test]
fn a_pod_killed_by_the_deadline_is_reported_whether_it_or_the_verdict_comes_first() {
    let overdue = || job("train", Some(("FailureTarget", "DeadlineExceeded")));
    let mut verdict_first = running_job();
    stop_pod(verdict_first.apply(10, overdue()), 10);
    let mut pod_first = running_job();
    stop_pod(&mut pod_first, 10);
    pod_first.tick(12).apply(13, overdue());

    for mut scene in [verdict_first, pod_first] {
        scene.apply(14, job("train", Some(("Failed", "DeadlineExceeded"))));
        assert_eq!(verdicts(&scene), ["DeadlineExceeded"]);
        let [failure] = &scene.failures()[..] else { panic!("expected one failure") };
        assert_eq!((failure.symptom, failure.outcome), (Symptom::Stopped, Some(Outcome::Failed)));
        assert_eq!(failure.workload.owner.as_ref().unwrap().name, "nightly");
    }
}

#[test]
fn a_pod_cleared_away_after_another_failed_is_not_counted() {
    let mut scene = running_job();
    scene.apply(5, attempt("train-2", "Failed", ended(1, 1, 5)));
    stop_pod(&mut scene, 6);
    assert_eq!(scene.apply(8, job("train", Some(("Failed", "BackoffLimitExceeded")))).symptoms(), [Symptom::Exited]);
}

#[test]
fn a_deleted_or_suspended_job_has_not_failed() {
    let mut deleted = running_job();
    stop_pod(deleted.delete(10, job("train", None)), 10);
    let mut suspended = running_job();
    stop_pod(suspended.apply(10, with(job("train", None), json!({"spec": {"suspend": true}}))), 10);
    for mut scene in [deleted, suspended] {
        assert!(verdicts(scene.tick(1000)).is_empty());
        assert_eq!(scene.symptoms(), []);
    }
}

#[test]
fn either_sign_shows_that_a_cron_job_replaced_a_run() {
    let next = |scheduled| {
        with(
            job("next", None),
            json!({"metadata": {"annotations": {"batch.kubernetes.io/cronjob-scheduled-timestamp": at(scheduled)}}}),
        )
    };
    let deletion = event("CronJob", "nightly", "SuccessfulDelete", "Deleted job train", 600);
    // The last is a run that was missed while a person's deletion of the first was awaited.
    for (sign, is_replaced) in [(next(600), true), (deletion, true), (next(300), false)] {
        let mut scene = running_job();
        stop_pod(scene.delete(600, job("train", None)).apply(600, sign), 600);
        assert_eq!(verdicts(&scene), if is_replaced { vec!["Replaced"] } else { vec![] });
        assert_eq!(scene.symptoms().len(), usize::from(is_replaced));
    }
}

#[test]
fn a_job_that_succeeded_in_the_end_is_not_dug_up_at_start_up() {
    let found = [job("train", Some(("Complete", ""))), attempt("train-1", "Failed", ended(1, 0, 5))];
    assert_eq!(Scene::starting(60, found).symptoms(), []);
}

#[test]
fn a_refusal_is_reported_unless_a_pod_follows() {
    let refused = || event("Job", "train", "FailedCreate", "exceeded quota", 1);
    let mut scene = Scene::new();
    assert_eq!(scene.apply(0, job("train", None)).apply(1, refused()).tick(5).symptoms(), []);
    assert_eq!(scene.tick(20).tick(21).symptoms(), [Symptom::CannotCreatePods]);

    let mut scene = Scene::new();
    scene.apply(0, job("train", None)).apply(1, refused()).apply(2, attempt("train-1", "Running", running(2)));
    assert_eq!(scene.tick(60).symptoms(), []);
}

#[test]
fn a_job_is_stalled_after_its_own_run_time() {
    let mut scene = Scene::new();
    scene.apply(0, with(job("train", None), json!({"metadata": {"annotations": {"coroner.dev/max-run-time": "1m"}}})));
    assert_eq!(scene.apply(1, attempt("train-1", "Running", running(1))).tick(59).symptoms(), []);
    let [failure] = &scene.tick(60).failures()[..] else { panic!("expected one failure") };
    assert_eq!((failure.symptom, failure.pod.as_ref().unwrap().name.as_str()), (Symptom::Stalled, "train-1"));
}

#[test]
fn a_deployments_refusal_lapses_when_a_pod_is_made_or_it_is_resized_or_opted_out() {
    let refused = with(
        event("ReplicaSet", "web-abc", "FailedCreate", "exceeded quota", 0),
        json!({"involvedObject": {"uid": "rs"}}),
    );
    let replica_set = |generation, ignore| json!({"kind": "ReplicaSet", "metadata": {"name": "web-abc", "uid": "rs", "generation": generation, "annotations": {"coroner.dev/ignore": ignore}}});
    let reports = |objects: &[Value]| {
        let mut scene = Scene::new();
        objects.iter().for_each(|object| drop(scene.apply(0, object.clone()).failures()));
        scene.tick(20).symptoms().len()
    };
    assert_eq!(reports(&[refused.clone(), replica_set(1, "no"), replica_set(1, "no")]), 1);
    assert_eq!(reports(&[refused.clone(), replica_set(1, "no"), replica_set(2, "no")]), 0);
    assert_eq!(reports(&[replica_set(1, "true"), refused.clone()]), 0);
    assert_eq!(reports(&[healthy("web-1"), refused]), 0);
}
