//! The cordon planner: each guard as the only obstacle, and a cordon's life.

use std::{collections::BTreeMap, sync::Arc};

use jiff::{SignedDuration, Timestamp};

use super::{
    guards::Guards,
    plan::{Memory, Step, Verdict, plan},
    situation::Situation,
};
use crate::{
    api::RemediationState as State,
    config::Config,
    engine::{
        correlate::nodes::{NodeProblem, NodeProfile, NodeView},
        remediate::{
            journal::{NodeEntry, NodePhase},
            notice::{Guard, Notice},
        },
    },
};

pub fn healthy(name: &str) -> NodeView {
    let profile = NodeProfile { name: name.into(), uid: name.into(), is_ready: true, ..NodeProfile::default() };
    NodeView { profile: Arc::new(profile), ..NodeView::default() }
}

/// Ten nodes in which steps take effect at once. `n0` is wedged.
struct Scene {
    config: Config,
    fleet: Vec<NodeView>,
    entries: BTreeMap<String, NodeEntry>,
    memory: Memory,
    retaken: Vec<String>,
    can_probe: bool,
    is_stored: bool,
    /// What a probe of `n0` shows.
    verdict: Verdict,
    now: Timestamp,
    steps: Vec<Step>,
    notice: Notice,
}

impl Scene {
    fn new() -> Self {
        let mut scene = Self {
            config: Config::parse("remediation: {cordon: {mode: Automatic}}").unwrap(),
            fleet: (0..10).map(|number| healthy(&format!("n{number}"))).collect(),
            entries: BTreeMap::new(),
            memory: Memory::default(),
            retaken: Vec::new(),
            can_probe: true,
            is_stored: true,
            verdict: Verdict::Failed,
            now: Timestamp::from_second(1_770_000_000).unwrap(),
            steps: Vec::new(),
            notice: Notice::default(),
        };
        scene.wedge();
        scene
    }

    fn cordoned() -> Self {
        let mut scene = Self::new();
        assert!(scene.run(5).is_cordoned());
        scene.steps.clear();
        scene
    }

    fn wedge(&mut self) -> &mut Self {
        self.fleet[0].problem = Some(NodeProblem { report: "report".into(), since: self.now, shows_in_probe: true });
        (self.fleet[0].looks_bad, self.verdict) = (true, Verdict::Failed);
        self
    }

    fn heal(&mut self) -> &mut Self {
        self.fleet[0] =
            NodeView { profile: self.fleet[0].profile.clone(), progressed_at: Some(self.now), ..NodeView::default() };
        self.verdict = Verdict::Passed;
        self
    }

    fn node(&mut self, index: usize) -> &mut NodeProfile {
        Arc::make_mut(&mut self.fleet[index].profile)
    }

    fn each(&mut self, nodes: std::ops::Range<usize>, change: impl Fn(&mut NodeProfile)) {
        nodes.for_each(|index| change(self.node(index)));
    }

    fn is_cordoned(&self) -> bool {
        self.fleet[0].profile.is_cordoned
    }

    fn situation<T>(&self, look: impl FnOnce(&Situation) -> T) -> T {
        let is_stored = self.is_stored;
        let Self { config, fleet, retaken, can_probe, now, .. } = self;
        look(&Situation { config, fleet, retaken, can_probe: *can_probe, is_stored: &|_| is_stored, now: *now })
    }

    fn run(&mut self, seconds: u32) -> &mut Self {
        for _ in 0..seconds {
            self.now += SignedDuration::from_secs(1);
            let plan = self.situation(|situation| plan(situation, self.entries.clone(), self.memory.clone()));
            (self.entries, self.memory) = (plan.entries, plan.memory);
            self.notice = plan.notices.into_iter().find(|(case, _)| case.name == "n0").unwrap_or_default().1;
            for step in plan.steps {
                match &step {
                    Step::Probe { node, .. } => {
                        self.memory.of(node).trial.as_mut().unwrap().result = Some((self.now, self.verdict.clone()));
                    }
                    Step::Cordon(_, mark) => {
                        let node = self.node(0);
                        (node.is_cordoned, node.mark, node.approval) = (true, Some(mark.clone()), None);
                    }
                    Step::Uncordon(_) => (self.node(0).is_cordoned, self.node(0).mark) = (false, None),
                    Step::Unmark(_) => self.node(0).mark = None,
                    Step::Drain(_) => {}
                }
                self.steps.push(step);
            }
        }
        self
    }
}

fn entry(name: &str, phase: NodePhase, at: Timestamp) -> (String, NodeEntry) {
    let (uid, report, proposal) = (name.into(), "old".into(), "old".into());
    (name.into(), NodeEntry { uid, report, proposal, phase, cordoned_at: at, at, needs_person: false })
}

/// In each scene that guard refuses, no other does, and the node is left as it is.
macro_rules! guards {
    ($($test:ident: $guard:ident, $arrange:expr;)*) => {$(
        #[test]
        fn $test() {
            let mut scene = Scene::new();
            let arrange: fn(&mut Scene) = $arrange;
            arrange(&mut scene);
            scene.run(60);
            assert_eq!(scene.notice.guard, Some(Guard::$guard), "{}", scene.notice.message);
            assert!(!scene.steps.iter().any(Step::patches_node));
            let (entries, node) = (&scene.entries, &scene.fleet[0].profile);
            let refusals: Vec<_> = scene.situation(|situation| Guards { situation, entries, node }.refusals().collect());
            assert!(refusals.iter().all(|refusal| refusal.guard == Some(Guard::$guard)), "{refusals:?}");
            assert!(refusals.is_empty() || scene.steps.is_empty(), "a node that may not be cordoned is not probed");
        }
    )*};
}

guards! {
    paused: Paused, |scene| scene.config.remediation.paused = true;
    opted_out: OptedOut, |scene| scene.node(0).is_opted_out = true;
    control_plane: ControlPlane, |scene| scene.node(0).is_control_plane = true;
    already_cordoned: AlreadyCordoned, |scene| scene.node(0).is_cordoned = true;
    claimed: Claimed, |scene| scene.node(0).claim = Some("maintenance");
    standing_back: StandingBack, |scene| scene.entries.extend([entry("n0", NodePhase::Yielded, Timestamp::UNIX_EPOCH)]);
    breaker: Breaker, |scene| (1..3).for_each(|index| scene.fleet[index].looks_bad = true);
    max_nodes: MaxNodes, |scene| scene.each(1..2, |node| (node.is_cordoned, node.mark) = (true, Some("old".into())));
    last_node: LastNode, |scene| scene.each(1..10, |node| node.is_tainted = true);
    half_of_cluster: HalfOfCluster, |scene| scene.each(1..6, |node| node.is_cordoned = true);
    half_under_pressure: HalfOfCluster, |scene| scene.each(1..6, |node| node.is_under_pressure = true);
    half_of_pool: HalfOfPool, |scene| scene.node(0).pool = Some("gpu".into());
    half_of_zone: HalfOfZone, |scene| {
        scene.each(0..3, |node| node.zone = Some("a".into()));
        scene.node(1).is_cordoned = true;
    };
    cool_down_after_another_node: CoolDown, |scene| scene.entries.extend([entry("deleted", NodePhase::Cordoned, scene.now)]);
    cool_down_after_a_release: CoolDown, |scene| scene.entries.extend([entry("n0", NodePhase::Released, scene.now)]);
    evidence: Evidence, |scene| scene.is_stored = false;
    no_probe_image: ProbeUnavailable, |scene| scene.can_probe = false;
    no_healthy_node: NoHealthyNode, |scene| scene.each(1..10, |node| node.is_windows = true);
    probe_inconclusive: ProbeInconclusive, |scene| scene.verdict = Verdict::Inconclusive("no image".into());
    probe_passed: ProbePassed, |scene| scene.verdict = Verdict::Passed;
    not_exercised: NotExercised, |scene| {
        scene.verdict = Verdict::Passed;
        scene.fleet[0].problem.as_mut().unwrap().shows_in_probe = false;
    };
}

#[test]
fn with_no_obstacle_a_node_is_probed_cordoned_and_released_after_stable_for() {
    let mut scene = Scene::new();
    scene.run(1000);
    assert!(matches!(&scene.steps[..], [Step::Probe { control: Some(_), .. }, Step::Cordon(..)]));
    assert!(scene.heal().run(300).is_cordoned());
    assert!(!scene.run(5).is_cordoned());
    assert_eq!(scene.notice.state, State::Succeeded);
    assert!(scene.run(600).entries.is_empty() && scene.memory.0.len() <= 1);
}

#[test]
fn suggest_takes_no_step() {
    let mut scene = Scene::new();
    scene.config = Config::default();
    scene.run(60);
    assert_eq!((scene.notice.state, scene.notice.command.as_str()), (State::Suggested, "kubectl cordon n0"));
    assert!(scene.steps.is_empty() && scene.entries.is_empty());
}

#[test]
fn an_approval_is_good_for_its_own_proposal_and_a_fresh_probe() {
    let mut scene = Scene::new();
    scene.config.remediation.cordon.mode = crate::api::Mode::Approve;
    scene.node(0).approval = Some("true".into());
    assert_eq!(scene.run(600).notice.state, State::AwaitingApproval);
    let proposal = scene.notice.proposal.clone();
    scene.node(0).approval = Some(proposal.clone());
    assert!(matches!(&scene.run(5).steps[..], [Step::Probe { .. }, Step::Probe { .. }, Step::Cordon(..)]));

    scene.heal().run(1000).wedge().node(0).approval = Some(proposal);
    assert!(!scene.run(60).is_cordoned() && scene.notice.state == State::AwaitingApproval);
}

#[test]
fn a_relapse_or_a_failed_probe_starts_the_healthy_period_again() {
    let mut scene = Scene::cordoned();
    assert!(scene.heal().run(290).wedge().run(1).heal().run(290).is_cordoned());
    scene.verdict = Verdict::Failed;
    assert!(scene.run(100).heal().run(290).is_cordoned());
    assert!(!scene.run(60).is_cordoned());
}

#[test]
fn the_breaker_stops_a_drain_but_not_a_release() {
    let mut scene = Scene::cordoned();
    scene.config.remediation.cordon.drain = true;
    assert!(matches!(&scene.run(1).steps[..], [Step::Drain(_)]));
    (1..6).for_each(|index| scene.fleet[index].looks_bad = true);
    assert_eq!(scene.run(60).steps.len(), 1);
    assert!(!scene.heal().run(310).is_cordoned());
}

#[test]
fn a_healed_node_stays_cordoned_while_it_is_not_coroners_to_release() {
    let obstacles: [fn(&mut Scene); 6] = [
        |scene| scene.config.remediation.paused = true,
        |scene| scene.node(0).is_opted_out = true,
        |scene| scene.node(0).claim = Some("scale_down"),
        |scene| scene.node(0).mark = None,
        |scene| scene.retaken.push("n0".into()),
        |scene| scene.entries.values_mut().for_each(|entry| entry.needs_person = true),
    ];
    for (index, obstacle) in obstacles.into_iter().enumerate() {
        let mut scene = Scene::cordoned();
        obstacle(&mut scene);
        assert!(scene.heal().run(1000).is_cordoned() && scene.notice.guard.is_some(), "obstacle {index}");
    }
}

#[test]
fn a_fault_in_mounts_that_shows_after_the_cordon_also_waits_for_a_person() {
    let mut scene = Scene::cordoned();
    scene.fleet[0].problem.as_mut().unwrap().shows_in_probe = false;
    assert!(scene.run(1).heal().run(1000).is_cordoned());
}

#[test]
fn after_a_person_uncordons_coroner_stands_back_until_the_node_has_worked() {
    let mut scene = Scene::cordoned();
    scene.node(0).is_cordoned = false;
    assert!(matches!(&scene.run(5000).steps[..], [Step::Unmark(_)]));
    assert!(!scene.heal().run(300).wedge().run(1000).is_cordoned());
    assert!(scene.heal().run(610).wedge().run(5).is_cordoned());
}
