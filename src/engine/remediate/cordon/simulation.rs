//! The planner against thousands of random histories.
//!
//! Nodes break and heal, the detector accuses healthy ones, people and autoscalers cordon and uncordon, patches
//! conflict, and the operator dies between saving the journal and acting. The checks use only the world's own truth.

use std::{cell::Cell, collections::BTreeMap, sync::Arc};

use jiff::{SignedDuration, Timestamp};
use proptest::{
    prelude::*,
    test_runner::{Config as Cases, RngSeed, TestRunner},
};

use super::{
    plan::{FRESH, Memory, Step, Verdict, plan},
    situation::Situation,
    tests::healthy,
};
use crate::{
    config::{Config, Period, Share},
    engine::{
        correlate::nodes::{NodeProblem, NodeProfile, NodeView},
        remediate::journal::NodeEntry,
    },
};

const HISTORIES: u32 = 3000;
const TICK: SignedDuration = SignedDuration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Happening {
    Nothing,
    Break,
    Heal,
    FalseAlarm,
    PersonCordons,
    PersonUncordons,
    PersonUncordonsAndCordons,
    AutoscalerClaims,
    Replaced,
    PatchConflicts,
    DiesBeforeActing,
    DiesAfterActing,
}

fn history() -> impl Strategy<Value = Vec<(Happening, usize)>> {
    use Happening::*;
    let weighted = [
        (Nothing, 30),
        (Break, 4),
        (Heal, 12),
        (FalseAlarm, 2),
        (PersonCordons, 1),
        (PersonUncordons, 4),
        (PersonUncordonsAndCordons, 1),
        (AutoscalerClaims, 1),
        (Replaced, 1),
        (PatchConflicts, 3),
        (DiesBeforeActing, 2),
        (DiesAfterActing, 2),
    ];
    let happenings: Vec<_> = weighted.into_iter().flat_map(|(happening, weight)| vec![happening; weight]).collect();
    let decode =
        move |number: u16| (happenings[usize::from(number) % happenings.len()], usize::from(number) / happenings.len());
    prop::collection::vec(any::<u16>(), 80).prop_map(move |numbers| numbers.into_iter().map(&decode).collect())
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Holder {
    #[default]
    Nobody,
    Coroner,
    Other,
}

#[derive(Clone, Default)]
struct Truth {
    is_broken: bool,
    last_broken: Timestamp,
    holder: Holder,
    /// A person has undone Coroner's cordon, and the node has been broken ever since.
    is_overruled: bool,
}

struct World {
    config: Config,
    fleet: Vec<NodeView>,
    truth: Vec<Truth>,
    entries: BTreeMap<String, NodeEntry>,
    memory: Memory,
    last_cordon: Timestamp,
    now: Timestamp,
    cordons: u32,
    releases: u32,
}

impl World {
    fn new(size: usize, max_nodes: usize, max_unhealthy: usize, groups: usize) -> Self {
        let mut config =
            Config::parse("remediation: {cordon: {mode: Automatic, drain: true, stableFor: 30s}}").unwrap();
        let cordon = &mut config.remediation.cordon;
        (cordon.max_nodes, cordon.max_unhealthy) = (Share::Count(max_nodes), Share::Percent(max_unhealthy));
        config.thresholds.stuck_after = Period::seconds(30);
        let mut fleet: Vec<_> = (0..size).map(|index| healthy(&index.to_string())).collect();
        for (index, node) in fleet.iter_mut().enumerate() {
            let profile = Arc::make_mut(&mut node.profile);
            (profile.zone, profile.pool) =
                (Some((index % groups).to_string()), Some((index * groups / size).to_string()));
            profile.is_control_plane = index == 0;
        }
        let (truth, now) = (vec![Truth::default(); size], Timestamp::from_second(1_770_000_000).unwrap());
        let (entries, memory, last_cordon) = Default::default();
        Self { config, fleet, truth, entries, memory, last_cordon, now, cordons: 0, releases: 0 }
    }

    fn happen(&mut self, happening: Happening, index: usize) {
        let (node, truth) = (&mut self.fleet[index], &mut self.truth[index]);
        let profile = Arc::make_mut(&mut node.profile);
        match happening {
            Happening::Break | Happening::FalseAlarm => {
                truth.is_broken |= happening == Happening::Break;
                node.problem.get_or_insert(NodeProblem {
                    report: "report".into(),
                    since: self.now,
                    shows_in_probe: true,
                });
            }
            Happening::Heal => (truth.is_broken, truth.is_overruled, node.problem) = (false, false, None),
            Happening::PersonCordons if truth.holder == Holder::Nobody => truth.holder = Holder::Other,
            Happening::PersonUncordons => {
                truth.is_overruled |= truth.holder == Holder::Coroner && truth.is_broken;
                (truth.holder, profile.claim) = (Holder::Nobody, None);
            }
            Happening::PersonUncordonsAndCordons => truth.holder = Holder::Other,
            Happening::AutoscalerClaims => profile.claim = Some("scale_down"),
            Happening::Replaced => {
                (*truth, node.problem, profile.mark, profile.claim) = Default::default();
                profile.uid.push('+');
            }
            _ => {}
        }
    }

    fn tick(&mut self, happening: Happening) {
        self.now += TICK;
        for (node, truth) in self.fleet.iter_mut().zip(&mut self.truth) {
            if truth.is_broken {
                truth.last_broken = self.now;
            } else {
                node.progressed_at = Some(self.now);
            }
            node.looks_bad = node.problem.is_some();
            Arc::make_mut(&mut node.profile).is_cordoned = truth.holder != Holder::Nobody;
        }
        let foreign = self.fleet.iter().zip(&self.truth).filter(|(_, truth)| truth.holder == Holder::Other);
        let retaken: Vec<String> = foreign.map(|(node, _)| node.profile.name.clone()).collect();
        let situation = Situation {
            config: &self.config,
            fleet: &self.fleet,
            retaken: &retaken,
            can_probe: true,
            is_stored: &|_| true,
            now: self.now,
        };
        let plan = plan(&situation, std::mem::take(&mut self.entries), std::mem::take(&mut self.memory));
        (self.entries, self.memory) = (plan.entries, plan.memory);
        for step in plan.steps {
            if !(happening == Happening::DiesBeforeActing
                || happening == Happening::PatchConflicts && step.patches_node())
            {
                self.take(step);
            }
        }
        if matches!(happening, Happening::DiesBeforeActing | Happening::DiesAfterActing) {
            self.memory = Memory::default();
        }
    }

    fn take(&mut self, step: Step) {
        let index: usize = step.node().parse().unwrap();
        let truth = self.truth[index].clone();
        let (holder, mark) = match step {
            Step::Probe { node, .. } => {
                let verdict = if truth.is_broken { Verdict::Failed } else { Verdict::Passed };
                self.memory.of(&node).trial.as_mut().unwrap().result = Some((self.now, verdict));
                return;
            }
            Step::Drain(_) => {
                return assert!(truth.holder == Holder::Coroner, "drained a node that it had not cordoned");
            }
            Step::Cordon(_, mark) => {
                self.check_cordon(index);
                (self.last_cordon, self.cordons) = (self.now, self.cordons + 1);
                (Holder::Coroner, Some(mark))
            }
            Step::Uncordon(node) => {
                assert!(truth.holder == Holder::Coroner && node.claim.is_none(), "undid another's cordon");
                assert!(
                    self.now.duration_since(truth.last_broken) >= SignedDuration::from_secs(30),
                    "released too soon"
                );
                self.releases += 1;
                (Holder::Nobody, None)
            }
            Step::Unmark(_) => (truth.holder, None),
        };
        (self.truth[index].holder, Arc::make_mut(&mut self.fleet[index].profile).mark) = (holder, mark);
    }

    fn check_cordon(&self, index: usize) {
        let (node, truth, settings) = (&self.fleet[index].profile, &self.truth[index], &self.config.remediation.cordon);
        assert!(
            self.now.duration_since(truth.last_broken) <= FRESH && self.fleet[index].problem.is_some(),
            "cordoned a healthy node"
        );
        assert!(truth.holder == Holder::Nobody && node.claim.is_none(), "claimed another's cordon");
        assert!(!truth.is_overruled && !node.is_control_plane, "cordoned a node that it must leave alone");
        assert!(self.now.duration_since(self.last_cordon) >= settings.stable_for.signed(), "ignored the cool-down");
        let count = |holds: fn(&Truth) -> bool| self.truth.iter().filter(|truth| holds(truth)).count();
        assert!(
            count(|truth| truth.holder == Holder::Coroner) < settings.max_nodes.of(self.fleet.len()),
            "exceeded maxNodes"
        );
        assert!(count(|truth| truth.is_broken) <= settings.max_unhealthy.of(self.fleet.len()), "ignored the breaker");
        let groups: [fn(&NodeProfile) -> Option<&String>; 3] =
            [|_| None, |node| node.pool.as_ref(), |node| node.zone.as_ref()];
        for group in groups {
            let members: Vec<_> =
                (0..self.fleet.len()).filter(|other| group(&self.fleet[*other].profile) == group(node)).collect();
            let left = members.iter().filter(|other| **other != index && self.truth[**other].holder == Holder::Nobody);
            assert!(left.count() * 2 >= members.len(), "left less than half schedulable");
        }
    }
}

#[test]
fn no_history_breaks_a_budget_cordons_a_healthy_node_or_undoes_anothers_cordon() {
    let cases = Cases { cases: HISTORIES, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Cases::default() };
    let worlds = (1..13_usize, 0..4_usize, 10..101_usize, 1..4_usize, history());
    let totals = Cell::new((0, 0));
    let outcome = TestRunner::new(cases).run(&worlds, |(size, max_nodes, max_unhealthy, groups, history)| {
        let mut world = World::new(size, max_nodes, max_unhealthy, groups);
        for (happening, index) in history {
            world.happen(happening, index % size);
            world.tick(happening);
        }
        totals.update(|(cordons, releases)| (cordons + world.cordons, releases + world.releases));
        Ok(())
    });
    outcome.unwrap();
    let (cordons, releases) = totals.get();
    println!("{cordons} cordons and {releases} releases in {HISTORIES} histories");
    assert!(cordons > HISTORIES / 2 && releases > HISTORIES / 10, "the histories must exercise the planner");
}
