//! The reset planner: each guard as the only obstacle, and a reset's life with the operator killed at every step.

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::{
    job::{LiveJob, Namespaces, PodView},
    plan::{Decision, Situation, Step, plan},
};
use crate::{
    api::{Mode, RemediationState as State, keys},
    config::{Config, Exemption, ResetRule, Strategy},
    engine::remediate::{
        journal::{JobEntry, JobPhase},
        notice::{Case, Guard, Notice},
    },
};

const START: Timestamp = Timestamp::constant(1_770_000_000, 0);

/// A failed Job whose dependency is Ready, in a cluster where steps take effect at once.
struct Scene {
    config: Config,
    job: Option<Value>,
    pods: Namespaces,
    entry: Option<JobEntry>,
    is_stored: bool,
    unsettled_at: Option<Timestamp>,
    now: Timestamp,
    deletions: u32,
    creations: u32,
    case: Case,
    notice: Notice,
}

fn job(uid: &str) -> Value {
    let labels = json!({"app": "setup", "controller-uid": uid, "batch.kubernetes.io/job-name": "setup"});
    json!({
        "metadata": {"namespace": "shop", "name": "setup", "uid": uid, "labels": labels, "creationTimestamp": START, "finalizers": ["x"]},
        "spec": {"selector": {"matchLabels": {"controller-uid": uid}}, "template": {"metadata": {"labels": labels}}, "futureField": 1},
    })
}

fn ready(name: &str) -> PodView {
    PodView { name: name.into(), is_current: true, ready_since: Some(Timestamp::UNIX_EPOCH), ..PodView::default() }
}

impl Scene {
    fn new(strategy: Strategy) -> Self {
        let rule = "{namespace: shop, name: 'set*', waitForReadyPodsIn: [shop]}";
        let mut scene = Self {
            config: Config::parse(&format!("remediation: {{jobReset: {{mode: Automatic, rules: [{rule}]}}}}")).unwrap(),
            job: Some(job("first")),
            pods: [("shop".to_owned(), vec![ready("db")])].into(),
            entry: None,
            is_stored: true,
            unsettled_at: None,
            now: START,
            deletions: 0,
            creations: 0,
            case: Case::default(),
            notice: Notice::default(),
        };
        scene.rule().strategy = strategy;
        scene.end("Failed");
        scene
    }

    fn rule(&mut self) -> &mut ResetRule {
        &mut self.config.remediation.job_reset.rules[0]
    }

    fn set(&mut self, path: &str, value: Value) {
        *path.split('.').fold(self.job.as_mut().unwrap(), |parent, key| &mut parent[key]) = value;
    }

    fn pods(&mut self) -> &mut Vec<PodView> {
        self.pods.get_mut("shop").unwrap()
    }

    fn end(&mut self, verdict: &str) -> &mut Self {
        self.set("status.conditions", json!([{"type": verdict, "status": "True", "lastTransitionTime": self.now}]));
        self
    }

    fn after(&mut self, attempts: u32) {
        let (uid, phase, strategy) = ("first".into(), JobPhase::Following, Strategy::Delete);
        self.entry = Some(JobEntry {
            attempts,
            reports: Vec::new(),
            uid,
            phase,
            at: START,
            strategy,
            manifest: None,
            ttl: None,
        });
    }

    fn situation<T>(&self, look: impl FnOnce(&Situation) -> T) -> T {
        let job = self.job.clone().map(|job| LiveJob::new(job).unwrap());
        look(&Situation {
            config: &self.config,
            rule: self.config.remediation.job_reset.rules.first(),
            namespace: "shop",
            name: "setup",
            job: job.as_ref(),
            jobs_seen: &[],
            pods: &self.pods,
            is_stored: self.is_stored,
            unsettled_at: self.unsettled_at,
            now: self.now,
        })
    }

    /// Plans and saves the journal, and gives the step that is still to be taken.
    fn decide(&mut self) -> Option<Step> {
        self.now += SignedDuration::from_secs(1);
        let decision = self.situation(|situation| plan(situation, self.entry.clone()));
        (self.entry, self.unsettled_at) = (decision.entry, decision.unsettled_at);
        (self.case, self.notice) = decision.notice.unwrap_or_default();
        decision.step
    }

    fn run(&mut self, seconds: u32) -> &mut Self {
        for _ in 0..seconds {
            match self.decide() {
                Some(Step::Delete { .. }) => (self.job, self.deletions) = (None, self.deletions + 1),
                Some(Step::Create(copy)) => {
                    (self.job, self.creations) = (Some(copy), self.creations + 1);
                    self.set("metadata.uid", json!(format!("copy-{}", self.creations)));
                }
                Some(Step::RestoreTtl { seconds, .. }) => self.set("spec.ttlSecondsAfterFinished", json!(seconds)),
                None => {}
            }
        }
        self
    }
}

/// In each scene that guard refuses, no other does, and the Job stays. A rule that allows the exemption lifts it.
macro_rules! guards {
    ($($test:ident: $guard:ident $(unless $exemption:ident)?, $arrange:expr;)*) => {$(
        #[test]
        fn $test() {
            let mut scene = Scene::new(Strategy::Delete);
            let arrange: fn(&mut Scene) = $arrange;
            arrange(&mut scene);
            assert_eq!((scene.run(30).deletions, scene.notice.guard), (0, Some(Guard::$guard)));
            let mut decision = Decision { entry: scene.entry.clone(), step: None, notice: None, unsettled_at: None };
            let refusals = scene.situation(|at| at.refusals(at.job.unwrap(), at.rule.unwrap(), &mut decision));
            assert_eq!(refusals.len(), 1, "{refusals:?}");
            $(
                scene.rule().allow = vec![Exemption::$exemption];
                assert_eq!(scene.run(1).deletions, 1);
            )?
        }
    )*};
}

guards! {
    paused: Paused, |scene| scene.config.remediation.paused = true;
    opted_out: OptedOut, |scene| scene.set("metadata.labels", json!({keys::NO_REMEDIATION_LABEL: "true"}));
    suspended: Suspended unless Suspended, |scene| scene.set("spec.suspend", json!(true));
    cron_job: CronJob unless CronJob, |scene| scene.set("metadata.ownerReferences", json!([{"kind": "CronJob"}]));
    helm_hook: Hook unless Hook, |scene| scene.set("metadata.annotations", json!({"helm.sh/hook": "post-install"}));
    argo_hook: Hook unless Hook, |scene| scene.set("metadata.annotations", json!({"argocd.argoproj.io/hook": "Sync"}));
    managed_by: ManagedBy unless ManagedBy, |scene| scene.set("spec.managedBy", json!("kueue.x-k8s.io/multikueue"));
    pod_failure_policy: PodFailurePolicy unless PodFailurePolicy, |scene| {
        scene.set("status.conditions", json!([{"type": "Failed", "status": "True", "reason": "PodFailurePolicy"}]));
    };
    partly_completed: PartlyCompleted unless PartlyCompleted, |scene| scene.set("status.succeeded", json!(1));
    max_attempts: MaxAttempts, |scene| {
        scene.after(3);
        scene.now += SignedDuration::from_hours(1);
    };
    back_off: BackOff, |scene| scene.after(1);
    evidence: Evidence, |scene| scene.is_stored = false;
    unready_dependency: Dependencies, |scene| scene.pods()[0].ready_since = None;
    newly_ready_dependency: Dependencies, |scene| scene.pods()[0].ready_since = Some(START);
    empty_namespace: Dependencies, |scene| scene.pods()[0].is_current = false;
}

#[test]
fn only_a_job_that_matches_a_rule_and_has_failed_or_never_started_is_reset() {
    let deletions = |arrange: fn(&mut Scene)| {
        let mut scene = Scene::new(Strategy::Delete);
        scene.set("status", json!({"startTime": START}));
        arrange(&mut scene);
        (scene.run(298).deletions, scene.run(5).deletions)
    };
    assert_eq!(deletions(|_| {}), (0, 1), "stuck");
    assert_eq!(
        deletions(|scene| scene.pods().push(PodView { job: Some("setup".into()), has_run: true, ..ready("own") })),
        (0, 0)
    );
    assert_eq!(deletions(|scene| scene.set("status.failed", json!(1))), (0, 0), "still retrying");
    assert_eq!(deletions(|scene| _ = scene.end("Complete")), (0, 0));
    assert_eq!(deletions(|scene| scene.end("Failed").config.remediation.job_reset.rules.clear()), (0, 0));
}

#[test]
fn the_jobs_own_pods_do_not_count_and_the_others_are_named() {
    let mut scene = Scene::new(Strategy::Delete);
    let unready = |name| PodView { ready_since: None, ..ready(name) };
    scene.pods().extend([PodView { job: Some("setup".into()), ..unready("own") }, unready("web")]);
    assert_eq!(scene.run(100).notice.waiting_for, ["shop/web"]);
    scene.pods().pop();
    assert_eq!((scene.run(60).deletions, scene.run(2).deletions), (0, 1), "deleting the Pod does not skip stableFor");
}

#[test]
fn suggest_takes_no_step_and_approve_needs_this_jobs_proposal() {
    let mut scene = Scene::new(Strategy::Recreate);
    scene.config.remediation.job_reset.mode = Mode::Suggest;
    assert_eq!((scene.run(5).notice.state, scene.deletions, &scene.entry), (State::Suggested, 0, &None));
    scene.config.remediation.job_reset.mode = Mode::Approve;
    let approval = json!({keys::APPROVE_ANNOTATION: scene.run(5).notice.proposal});
    scene.set("metadata.annotations", approval.clone());
    scene.run(5).end("Failed").set("metadata.annotations", approval);
    assert_eq!((scene.run(500).deletions, scene.notice.state), (1, State::AwaitingApproval));
}

#[test]
fn attempts_back_off_and_run_out() {
    let mut scene = Scene::new(Strategy::Recreate);
    assert_eq!((scene.run(5).end("Failed").run(59).deletions, scene.run(5).deletions), (1, 2));
    assert_eq!((scene.end("Failed").run(119).deletions, scene.run(5).deletions), (2, 3));
    assert_eq!((scene.end("Failed").run(1000).deletions, scene.notice.state), (3, State::Exhausted));
    assert_eq!((scene.notice.attempts, scene.case.reports.len()), (3, 4));
}

#[test]
fn a_manager_that_is_late_is_reported_and_then_followed() {
    let mut scene = Scene::new(Strategy::Delete);
    assert_eq!((scene.run(700).notice.state, scene.run(30).notice.state), (State::InProgress, State::Failed));
    scene.job = Some(job("second"));
    scene.set("metadata.creationTimestamp", json!(scene.now));
    assert_eq!(
        (scene.run(1).notice.state, scene.end("Complete").run(1).notice.state),
        (State::InProgress, State::Succeeded)
    );
    assert_eq!((scene.run(600).creations, &scene.entry), (0, &None));
}

#[test]
fn a_manager_that_gets_there_first_is_left_to_it() {
    let mut scene = Scene::new(Strategy::Recreate);
    scene.run(1).job = Some(job("managers"));
    assert_eq!((scene.run(5).creations, scene.entry.unwrap().manifest), (0, None));
}

#[test]
fn a_saved_job_outlasts_any_pause() {
    let mut scene = Scene::new(Strategy::Recreate);
    scene.run(1).config.remediation.paused = true;
    scene.run(1).now += SignedDuration::from_hours(1000);
    assert_eq!(scene.run(5).creations, 0);
    scene.config.remediation.paused = false;
    assert_eq!(scene.run(5).creations, 1);
}

#[test]
fn the_copy_is_clean_and_keeps_what_coroner_does_not_know() {
    let mut scene = Scene::new(Strategy::Recreate);
    let copy = scene.run(1).entry.take().unwrap().manifest.unwrap();
    let labels = json!({"app": "setup"});
    assert_eq!(copy["spec"], json!({"template": {"metadata": {"labels": labels}}, "futureField": 1}));
    let annotations = json!({keys::COPY_ANNOTATION: "first"});
    assert_eq!(
        copy["metadata"],
        json!({"namespace": "shop", "name": "setup", "labels": labels, "annotations": annotations, "ownerReferences": null})
    );

    let mut manual = job("first");
    manual["spec"]["manualSelector"] = json!(true);
    assert_eq!(LiveJob::new(manual.clone()).unwrap().copy()["spec"], manual["spec"]);
}

#[test]
fn dying_at_any_step_loses_no_job_and_runs_none_twice() {
    for (passes, dies_before_acting) in (0..5).flat_map(|passes| [(passes, false), (passes, true)]) {
        let mut scene = Scene::new(Strategy::Recreate);
        scene.set("spec.ttlSecondsAfterFinished", json!(600));
        scene.run(passes);
        if dies_before_acting {
            scene.decide();
        }
        // While the operator is away, a copy finishes, and goes if it has a time to live.
        if scene.creations > 0 {
            scene.end("Complete").job.take_if(|job| !job["spec"]["ttlSecondsAfterFinished"].is_null());
        }
        scene.now += SignedDuration::from_hours(1);
        scene.run(10);
        assert_eq!((scene.deletions, scene.creations, scene.notice.attempts), (1, 1, 1), "after {passes} passes");
        assert!(scene.job.is_none_or(|job| job["spec"]["ttlSecondsAfterFinished"] == 600));
    }
}
