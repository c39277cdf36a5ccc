use serde_json::{Value, json};

use crate::{
    api::{FailureReport, Impact, NotAlerting, Replicas, Runs},
    engine::{
        diagnose::Catalogue,
        report::{status, summary::ReportSummary},
        testing::*,
    },
};

/// A cluster, and the reports that an operator would keep on it.
struct Operator {
    scene: Scene,
    catalogue: Catalogue,
    reports: Vec<FailureReport>,
    now: i64,
    /// The second and the impact of each alert that has begun to fire.
    alerts: Vec<(i64, Impact)>,
}

impl Operator {
    fn watching(replicas: u32) -> Self {
        let mut scene = Scene::new();
        scene.apply(0, json!({"kind": "Deployment", "metadata": {"name": "web", "namespace": "shop"}, "spec": {"replicas": replicas}}));
        (0..replicas).for_each(|number| _ = scene.apply(0, ready(&format!("web-{number}"), 0, 0)));
        Self { scene, catalogue: Catalogue::new(&[]).unwrap(), reports: Vec::new(), now: 0, alerts: Vec::new() }
    }

    fn at(&mut self, second: i64, object: Value) -> &mut Self {
        self.until(second - 1).scene.apply(second, object);
        self.until(second)
    }

    fn until(&mut self, second: i64) -> &mut Self {
        while self.now < second {
            self.now += 1;
            self.scene.tick(self.now);
            self.scene.write(self.now, &mut self.reports, &self.catalogue);
            self.reconcile();
        }
        self
    }

    fn reconcile(&mut self) {
        let before: Vec<_> = self.reports.iter().map(ReportSummary::from).collect();
        let states = self.scene.detector.sweep(&before.iter().collect::<Vec<_>>(), at(self.now));
        for ((report, before), state) in self.reports.iter_mut().zip(before).zip(states) {
            let resolution = status::resolution(&before, false, state.health);
            status::set_conditions(report, resolution, at(self.now));
            state.assessment.given(before.outcome, resolution).set_in(report.status.as_mut().unwrap());
            let label = |it: &ReportSummary| it.assessment.impact.filter(|_| it.alerts());
            let new = label(&ReportSummary::from(&*report)).filter(|impact| Some(*impact) != label(&before));
            self.alerts.extend(new.map(|impact| (self.now, impact)));
        }
    }

    fn firing(&self) -> Vec<bool> {
        self.reports.iter().map(|report| ReportSummary::from(report).alerts()).collect()
    }
}

fn ready(name: &str, restarts: u32, since: i64) -> Value {
    replica(name, status(restarts, running(since), json!({})))
}

fn crashed(name: &str, restarts: u32, second: i64) -> Value {
    replica(name, status(restarts, ended(1, second - 1, second), json!({})))
}

#[test]
fn one_restart_is_kept_and_does_not_alert() {
    for replicas in [1, 3] {
        let mut operator = Operator::watching(replicas);
        operator.at(100, crashed("web-0", 0, 100)).at(110, ready("web-0", 1, 110));
        assert_eq!(operator.reports[0].status.as_ref().unwrap().not_alerting, Some(NotAlerting::Brief));
        assert_eq!(operator.until(400).alerts, []);
        assert_eq!(operator.reports[0].status.as_ref().unwrap().impact, Some(Impact::None));
    }
}

#[test]
fn a_failure_that_goes_on_alerts_after_a_minute_with_its_impact() {
    for (wanted, impact) in [(1, Impact::Down), (3, Impact::Degraded)] {
        let mut operator = Operator::watching(wanted);
        assert_eq!(operator.at(100, crashed("web-0", 0, 100)).until(400).alerts, [(160, impact)]);
        assert_eq!(operator.reports[0].status.as_ref().unwrap().replicas, Some(Replicas { ready: wanted - 1, wanted }));
    }
}

#[test]
fn a_crash_loop_is_one_alert_from_its_third_crash_though_its_pod_is_ready_now_and_then() {
    let mut operator = Operator::watching(1);
    for (restarts, second) in [100, 110, 130, 170, 250, 410].into_iter().enumerate() {
        operator.at(second - 3, ready("web-0", restarts as u32, second - 3));
        operator.at(second, crashed("web-0", restarts as u32, second));
    }
    assert_eq!(operator.alerts, [(130, Impact::Down)]);
}

#[test]
fn a_rollout_that_is_stuck_while_old_replicas_serve_is_degraded_until_they_fail_too() {
    let mut operator = Operator::watching(2);
    operator.at(100, replica("web-new", status(0, waiting("ImagePullBackOff"), json!({})))).until(200);
    assert_eq!(operator.alerts, [(160, Impact::Degraded)]);
    for name in ["web-0", "web-1"] {
        operator.scene.delete(200, deleting(ready(name, 0, 0), 200));
    }
    assert_eq!(operator.until(300).alerts[1..], [(261, Impact::Down)]);
}

#[test]
fn a_fault_that_has_given_way_to_another_stops_alerting() {
    let mut operator = Operator::watching(1);
    assert_eq!(operator.at(100, crashed("web-0", 0, 100)).until(200).firing(), [true]);
    operator.scene.delete(200, deleting(crashed("web-0", 0, 100), 200));
    operator.at(201, replica("web-new", status(0, waiting("ImagePullBackOff"), json!({}))));
    assert_eq!(operator.until(300).firing(), [false, true]);
}

#[test]
fn a_stumble_that_keeps_coming_back_alerts() {
    let mut operator = Operator::watching(3);
    for (pod, second) in [("web-0", 100), ("web-1", 400), ("web-2", 700)] {
        operator.at(second, crashed(pod, 0, second)).at(second + 5, ready(pod, 1, second + 5));
    }
    assert_eq!(operator.alerts, [(700, Impact::Degraded)]);
}

#[test]
fn an_interactive_pod_that_is_left_with_ctrl_c_never_alerts() {
    let spec = json!({"restartPolicy": "Never", "containers": [{"name": "main", "stdin": true, "tty": true}]});
    let pod = replica("debug", status(0, ended(130, 0, 5), json!({})));
    let pod = with(pod, json!({"metadata": {"ownerReferences": []}, "spec": spec, "status": {"phase": "Failed"}}));
    let mut operator = Operator::watching(0);
    assert_eq!(operator.at(5, pod).reports[0].status.as_ref().unwrap().not_alerting, Some(NotAlerting::ByDesign));
}

#[test]
fn a_failed_run_is_down_and_says_how_the_last_eight_went() {
    let mut operator = Operator::watching(0);
    for run in 1..=10 {
        let verdict = if run % 3 == 1 { ("Failed", "BackoffLimitExceeded") } else { ("Complete", "") };
        let created = json!({"metadata": {"creationTimestamp": at(run * 10)}});
        operator.at(run * 10, with(job(&format!("nightly-{run}"), Some(verdict)), created));
    }
    let status = operator.reports.last().unwrap().status.as_ref().unwrap();
    assert_eq!((status.impact, status.runs), (Some(Impact::Down), Some(Runs { failed: 3, total: 8 })));
    assert_eq!(operator.reports[0].status.as_ref().unwrap().impact, Some(Impact::None), "a later run made it good");
}
