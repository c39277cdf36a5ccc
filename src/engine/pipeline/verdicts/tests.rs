use serde_json::{Value, json};

use super::*;
use crate::{
    api::{FailureReport, Symptom},
    engine::{diagnose::Catalogue, report::status, testing::*},
    model::Decode,
};

const WAIT: i64 = 360;

/// Plays the operator's loops, a second at a time.
struct Operator {
    scene: Scene,
    catalogue: Catalogue,
    reports: Vec<FailureReport>,
    /// What a read of any run gives.
    run: Option<Run>,
    reads: usize,
    now: i64,
    /// The second at which each alert began, and the name in it.
    alerts: Vec<(i64, String)>,
}

impl Operator {
    fn new() -> Self {
        let (scene, catalogue) = (Scene::new(), Catalogue::new(&[]).unwrap());
        Self { scene, catalogue, reports: Vec::new(), run: None, reads: 0, now: 0, alerts: Vec::new() }
    }

    fn says(&mut self, kind: &str, status: Value) -> &mut Self {
        let run = json!({"kind": kind, "metadata": {"uid": "run"}, "status": status});
        self.run = Some(Run::decode(&run.to_string()).unwrap());
        self
    }

    fn workflow_is(&mut self, phase: &str) -> &mut Self {
        self.says("Workflow", json!({"phase": phase, "finishedAt": at(self.now)}))
    }

    /// Runs a Pod from one second to another.
    fn runs(&mut self, pod: Value, exit_code: i32, from: i64, to: i64) -> &mut Self {
        let pod = with(pod, json!({"metadata": {"creationTimestamp": at(from)}}));
        let showing = |phase, state| {
            with(pod.clone(), json!({"status": {"phase": phase, "containerStatuses": [status(0, state, json!({}))]}}))
        };
        self.until(from).scene.apply(from, showing("Running", running(from)));
        let phase = if exit_code == 0 { "Succeeded" } else { "Failed" };
        self.until(to).scene.apply(to, showing(phase, ended(exit_code, from, to)));
        self.until(to + 1)
    }

    fn until(&mut self, second: i64) -> &mut Self {
        while self.now < second {
            self.now += 1;
            self.scene.tick(self.now);
            self.scene.write(self.now, &mut self.reports, &self.catalogue);
            self.settle();
            self.scene.write(self.now, &mut self.reports, &self.catalogue);
            self.reconcile();
        }
        self
    }

    fn summaries(&self) -> Vec<ReportSummary> {
        self.reports.iter().map(ReportSummary::from).collect()
    }

    fn settle(&mut self) {
        let (summaries, now) = (self.summaries(), at(self.now));
        let summaries: Vec<_> = summaries.iter().collect();
        for wanted in self.scene.detector.wanted_runs(&summaries, now) {
            self.reads += 1;
            self.scene.detector.take_run(&wanted, Some(self.run.as_ref()), now);
        }
        self.scene.signals.extend(self.scene.detector.settle(&summaries, now));
    }

    fn reconcile(&mut self) {
        let before = self.summaries();
        let states = self.scene.detector.sweep(&before.iter().collect::<Vec<_>>(), at(self.now));
        for ((report, before), state) in self.reports.iter_mut().zip(before).zip(states) {
            status::set_conditions(report, status::resolution(&before, true, state.health), at(self.now));
        }
        for name in self.firing() {
            if !self.alerts.iter().any(|(_, known)| *known == name) {
                self.alerts.push((self.now, name));
            }
        }
    }

    fn firing(&self) -> Vec<String> {
        let firing = self.summaries().into_iter().filter(|report| report.is_failed_run() && !report.never_alerts);
        firing.map(|report| report.series().name.to_owned()).collect()
    }

    fn outcomes(&self) -> Vec<Outcome> {
        self.reports.iter().filter_map(|report| report.spec.outcome).collect()
    }
}

fn pod(name: &str, metadata: Value) -> Value {
    with(attempt(name, "Pending", json!({})), json!({"metadata": with(json!({"ownerReferences": []}), metadata)}))
}

fn owner(api_version: &str, kind: &str, name: &str, uid: &str) -> Value {
    json!([{"apiVersion": api_version, "kind": kind, "name": name, "uid": uid, "controller": true}])
}

fn argo(node: &str) -> Value {
    let owners = owner("argoproj.io/v1alpha1", "Workflow", "etl-x7k2p", "run");
    let annotations = json!({"workflows.argoproj.io/node-name": format!("etl-x7k2p.{node}")});
    pod(node, json!({"ownerReferences": owners, "annotations": annotations}))
}

fn airflow(run: &str, index: u32, attempt: u32) -> Value {
    let (index, attempt) = (index.to_string(), attempt.to_string());
    let labels =
        json!({"dag_id": "sales", "task_id": "load", "run_id": run, "map_index": index, "try_number": attempt});
    pod(&format!("load-{run}-{index}-{attempt}"), json!({"labels": labels}))
}

#[test]
fn a_retry_that_succeeds_never_alerts_however_late_it_comes() {
    let mut operator = Operator::new();
    operator.workflow_is("Running").runs(argo("load(0)"), 1, 1, 10).runs(argo("load(1)"), 0, 900, 910);
    assert_eq!(operator.outcomes(), [Outcome::Retrying]);
    assert!(operator.summaries()[0].is_active());
    operator.workflow_is("Succeeded").until(930);
    assert_eq!((operator.outcomes(), &operator.alerts[..]), (vec![Outcome::Succeeded], &[][..]));
    let reads = operator.reads;
    assert!(reads <= 93, "{reads}");
    assert_eq!(operator.until(1000).reads, reads);
}

#[test]
fn a_verdict_of_failure_alerts_from_its_own_time_and_names_the_step() {
    let mut operator = Operator::new();
    operator.workflow_is("Running").runs(argo("load(0)"), 1, 1, 10).until(500).workflow_is("Failed").until(520);
    assert_eq!(operator.alerts, [(501, "etl.load".into())]);
    assert_eq!(operator.reports[0].spec.last_seen, Some(at(500)));
    assert_eq!(operator.runs(argo("clean"), 0, 530, 540).firing(), ["etl.load"]);
    assert_eq!(operator.runs(argo("load(1)"), 0, 550, 560).firing(), [""; 0]);
}

#[test]
fn a_step_whose_retry_succeeded_is_not_blamed_for_another() {
    for (before, after) in [("Running", "Failed"), ("Failed", "Failed")] {
        let mut operator = Operator::new();
        operator.workflow_is(before).runs(argo("load"), 1, 1, 10);
        operator.runs(argo("clean(0)"), 2, 20, 30).runs(argo("clean(1)"), 0, 40, 50).workflow_is(after).until(70);
        assert_eq!(operator.firing(), ["etl.load"]);
        assert_eq!(operator.reports[0].spec.occurrences.len(), 1);
    }
}

#[test]
fn with_no_verdict_a_step_waits_for_its_successor_and_the_next_step_can_still_fail() {
    let mut operator = Operator::new();
    operator.runs(argo("load(0)"), 1, 1, 10).runs(argo("load(1)"), 0, 300, 900);
    assert_eq!(operator.outcomes(), [Outcome::Succeeded]);
    operator.runs(argo("publish"), 1, 910, 920).until(1400);
    assert_eq!(operator.alerts, [(920 + WAIT, "etl.publish".into())]);
}

#[test]
fn a_run_that_was_allowed_to_fail_does_not_alert() {
    let mut operator = Operator::new();
    let ignored = json!({"conditions": [{"type": "Succeeded", "status": "False", "reason": "FailureIgnored"}]});
    let lint = pod("lint-pod", json!({"ownerReferences": owner("tekton.dev/v1", "TaskRun", "lint", "run")}));
    operator.says("TaskRun", ignored).runs(lint, 1, 1, 10).until(30);
    assert_eq!((operator.outcomes(), operator.alerts), (vec![Outcome::Failed], vec![]));
}

#[test]
fn an_airflow_task_alerts_once_and_only_after_its_last_try() {
    for (exit_code, outcomes, alerts) in [
        (0, vec![Outcome::Succeeded], vec![]),
        (1, vec![Outcome::Retrying, Outcome::Failed], vec![(800 + WAIT, "sales.load".to_owned())]),
    ] {
        let mut operator = Operator::new();
        operator.runs(airflow("mon", 3, 1), 1, 1, 10).runs(airflow("mon", 3, 2), exit_code, 315, 800).until(1300);
        assert_eq!((operator.outcomes(), operator.alerts), (outcomes, alerts));
    }
}

#[test]
fn only_the_same_map_index_recovers_an_airflow_task() {
    let mut operator = Operator::new();
    operator.runs(airflow("mon", 3, 1), 1, 1, 10).runs(airflow("mon", 4, 1), 0, 20, 30).until(400);
    assert_eq!(operator.runs(airflow("tue", 4, 1), 0, 410, 420).firing(), ["sales.load"]);
    assert_eq!(operator.runs(airflow("tue", 3, 1), 0, 430, 440).firing(), [""; 0]);
}

#[test]
fn a_spark_executor_leaves_the_verdict_to_its_driver() {
    for (exit_code, outcome, firing) in [(0, Outcome::Succeeded, &[][..]), (1, Outcome::Failed, &["agg.driver"])] {
        let owners = owner("v1", "Pod", "agg-driver", "agg-driver");
        let executor = pod("agg-exec-1", json!({"labels": {"spark-role": "executor"}, "ownerReferences": owners}));
        let driver = pod("agg-driver", json!({"labels": {"spark-role": "driver"}}));
        let mut operator = Operator::new();
        assert_eq!(operator.runs(executor, 137, 1, 10).until(500).outcomes(), [Outcome::Retrying]);
        assert_eq!(operator.runs(driver, exit_code, 500, 510).outcomes(), [outcome]);
        assert_eq!(operator.firing(), firing);
    }
}

#[test]
fn a_failed_job_waits_for_its_job_set() {
    let owners = owner("jobset.x-k8s.io/v1alpha2", "JobSet", "llm", "run");
    let failed = with(
        job("llm-node-0", Some(("Failed", "BackoffLimitExceeded"))),
        json!({"metadata": {"ownerReferences": owners}}),
    );
    for (condition, outcome) in [("Completed", Outcome::Succeeded), ("Failed", Outcome::Failed)] {
        let mut operator = Operator::new();
        operator.says("JobSet", json!({})).scene.apply(0, failed.clone());
        assert_eq!(operator.until(500).outcomes(), [Outcome::Retrying]);
        operator.says("JobSet", json!({"conditions": [{"type": condition, "status": "True"}]})).until(520);
        assert_eq!(operator.outcomes(), [outcome]);
    }
}

#[test]
fn a_ci_job_is_reported_and_never_alerts() {
    let mut operator = Operator::new();
    operator.runs(pod("runner-0", json!({"annotations": {"job.runner.gitlab.com/id": "7"}})), 137, 1, 10);
    assert_eq!((operator.outcomes(), operator.alerts), (vec![Outcome::Failed], vec![]));
}

#[test]
fn a_pod_in_kueues_queue_is_timed_from_its_admission() {
    let unscheduled = |reason, gates| {
        let status = json!({"containerStatuses": [], "conditions": [{"type": "PodScheduled", "status": "False", "reason": reason}]});
        with(pod("train", json!({})), json!({"spec": {"nodeName": "", "schedulingGates": gates}, "status": status}))
    };
    let mut scene = Scene::new();
    scene.apply(0, unscheduled("SchedulingGated", json!([{"name": "kueue.x-k8s.io/admission"}]))).tick(80_000);
    assert_eq!(scene.apply(80_000, unscheduled("Unschedulable", json!([]))).tick(80_030).symptoms(), []);
    assert_eq!(scene.tick(80_300).symptoms(), [Symptom::Pending]);
}

#[test]
fn an_argo_sidecar_that_is_killed_before_the_work_ends_is_a_failure() {
    let sidecar = with(status(0, ended(137, 0, 5), json!({})), json!({"name": "postgres"}));
    for (main, expected) in [(running(0), vec![Symptom::Exited]), (ended(0, 0, 4), vec![])] {
        let statuses = json!({"phase": "Running", "containerStatuses": [status(0, main, json!({})), sidecar]});
        assert_eq!(Scene::new().apply(5, with(argo("test"), json!({"status": statuses}))).symptoms(), expected);
    }
}
