//! Decides what to do about each node. There is no I/O here, and the time is passed in.

use std::{collections::BTreeMap, sync::Arc};

use jiff::{SignedDuration, Timestamp};

use super::{
    drain::Progress,
    guards::{Guards, claimed, stood_back},
    situation::Situation,
};
use crate::{
    api::{Action, Mode, RemediationState as State, naming::short_hash},
    config::Cordon,
    engine::{
        correlate::nodes::{NodeProblem, NodeProfile, NodeView},
        remediate::{
            journal::{NodeEntry, NodePhase},
            notice::{Case, Guard, Notice, awaiting_evidence, may_act, switched_off},
        },
    },
};

/// How old a probe's result may be when it is acted on.
pub const FRESH: SignedDuration = SignedDuration::from_secs(30);
/// The API server has given up on a request by then, so a patch that has not shown never will.
const IN_FLIGHT: SignedDuration = SignedDuration::from_mins(2);
/// An outcome is repeated for this long, in case the operator ended before it was written.
const LINGER: SignedDuration = SignedDuration::from_mins(10);
const DRAIN_INTERVAL: SignedDuration = SignedDuration::from_secs(10);
const MAX_TRIALS: usize = 4;

/// What is not worth journalling: forgetting it only delays an action.
#[derive(Clone, Default)]
pub struct Memory(pub BTreeMap<String, NodeMemory>);

#[derive(Clone, Default)]
pub struct NodeMemory {
    pub trial: Option<Trial>,
    trials: usize,
    healthy_since: Option<Timestamp>,
    pub drain: Progress,
}

/// A probe of a node and, to confirm a suspicion, of a healthy one beside it.
#[derive(Clone, Debug)]
pub struct Trial {
    pub started_at: Timestamp,
    /// When it ended, and what it showed.
    pub result: Option<(Timestamp, Verdict)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    Failed,
    Inconclusive(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Probe {
        node: String,
        control: Option<String>,
    },
    /// With the mark to set.
    Cordon(Arc<NodeProfile>, String),
    Drain(Arc<NodeProfile>),
    Uncordon(Arc<NodeProfile>),
    Unmark(Arc<NodeProfile>),
}

/// The entries must be saved before any step is taken.
pub struct Plan {
    pub entries: BTreeMap<String, NodeEntry>,
    pub memory: Memory,
    pub steps: Vec<Step>,
    pub notices: Vec<(Case, Notice)>,
}

impl Memory {
    pub fn of(&mut self, node: &str) -> &mut NodeMemory {
        self.0.entry(node.to_owned()).or_default()
    }
}

impl Step {
    pub fn node(&self) -> &str {
        match self {
            Self::Probe { node, .. } => node,
            Self::Cordon(node, _) | Self::Drain(node) | Self::Uncordon(node) | Self::Unmark(node) => &node.name,
        }
    }

    pub fn patches_node(&self) -> bool {
        matches!(self, Self::Cordon(..) | Self::Uncordon(_) | Self::Unmark(_))
    }
}

pub fn plan(situation: &Situation, entries: BTreeMap<String, NodeEntry>, memory: Memory) -> Plan {
    let mut nodes: Vec<&NodeView> = situation
        .fleet
        .iter()
        .filter(|node| node.problem.is_some() || entries.contains_key(&node.profile.name))
        .collect();
    nodes.sort_by_key(|node| (node.problem.as_ref().map(|problem| problem.since), &node.profile.name));
    let plan = Plan { entries, memory, steps: Vec::new(), notices: Vec::new() };
    let mut planner = Planner { situation, settings: &situation.config.remediation.cordon, now: situation.now, plan };
    planner.forget_the_gone(&nodes);
    nodes.iter().for_each(|node| planner.catch_up(node));
    nodes.iter().for_each(|node| planner.attend(node));
    planner.plan
}

struct Planner<'a> {
    situation: &'a Situation<'a>,
    settings: &'a Cordon,
    now: Timestamp,
    plan: Plan,
}

impl Planner<'_> {
    /// The entry of a node that was deleted stays, as released, until the cool-down that it began is over.
    fn forget_the_gone(&mut self, nodes: &[&NodeView]) {
        let (now, cool_down) = (self.now, self.situation.cool_down());
        self.plan.memory.0.retain(|name, _| nodes.iter().any(|node| node.profile.name == *name));
        self.plan.entries.retain(|name, entry| {
            let exists = nodes.iter().any(|node| node.profile.name == *name && node.profile.uid == entry.uid);
            entry.phase = if exists { entry.phase } else { NodePhase::Released };
            exists || now.duration_since(entry.cordoned_at) < cool_down
        });
    }

    /// Brings a node's entry into line with the node itself.
    fn catch_up(&mut self, node: &NodeView) {
        let profile = &node.profile;
        let Some(entry) = self.plan.entries.get_mut(&profile.name).filter(|entry| entry.uid == profile.uid) else {
            return;
        };
        let memory = self.plan.memory.of(&profile.name);
        entry.needs_person |= node.problem.as_ref().is_some_and(|problem| !problem.shows_in_probe);
        let is_marked = profile.mark.as_ref() == Some(&entry.proposal);
        let is_ours = is_marked && profile.is_cordoned && !self.situation.retaken.contains(&profile.name);
        let phase = match entry.phase {
            NodePhase::Cordoning if is_ours => NodePhase::Cordoned,
            NodePhase::Releasing if !is_marked => NodePhase::Released,
            NodePhase::Cordoning if is_marked => NodePhase::Yielded,
            NodePhase::Cordoned | NodePhase::Releasing if !is_ours => NodePhase::Yielded,
            phase => phase,
        };
        if phase != entry.phase {
            (entry.phase, entry.at, *memory) = (phase, self.now, NodeMemory::default());
        }
        let age = self.now.duration_since(entry.at);
        let is_over = match phase {
            NodePhase::Cordoning => age >= IN_FLIGHT,
            NodePhase::Released => age >= LINGER.max(self.situation.cool_down()),
            NodePhase::Yielded => {
                let works = is_well(node) && !profile.is_cordoned && node.progressed_at > Some(entry.at);
                memory.healthy_since = memory.healthy_since.or(Some(self.now)).filter(|_| works);
                let probation =
                    self.settings.stable_for.signed() + self.situation.config.thresholds.stuck_after.signed();
                let probation = probation.max(self.situation.cool_down());
                !is_marked && memory.healthy_since.is_some_and(|since| self.now.duration_since(since) >= probation)
            }
            NodePhase::Cordoned | NodePhase::Releasing => false,
        };
        if is_over {
            self.plan.entries.remove(&profile.name);
        } else if phase == NodePhase::Yielded && is_marked && !self.situation.config.remediation.paused {
            self.plan.steps.push(Step::Unmark(profile.clone()));
        }
    }

    fn attend(&mut self, node: &NodeView) {
        let profile = &node.profile;
        let entry = self.plan.entries.get(&profile.name).filter(|entry| entry.uid == profile.uid).cloned();
        let (report, notice) = match (&entry, &node.problem) {
            (Some(entry), _) if matches!(entry.phase, NodePhase::Cordoned | NodePhase::Releasing) => {
                (&entry.report, self.hold(node, entry))
            }
            (_, Some(problem)) => (&problem.report, self.consider(node, problem)),
            (Some(entry), None) if entry.phase == NodePhase::Yielded => (&entry.report, stood_back()),
            (Some(entry), None) if entry.phase == NodePhase::Released => {
                (&entry.report, Notice::new(State::Succeeded, "The node is healthy again, and has been uncordoned."))
            }
            _ => return,
        };
        let attempts = u32::from(entry.as_ref().is_some_and(|entry| entry.phase != NodePhase::Cordoning));
        self.plan.notices.push((case(&profile.name, &profile.uid, report), Notice { attempts, ..notice }));
    }

    /// Works towards cordoning a troubled node.
    fn consider(&mut self, node: &NodeView, problem: &NodeProblem) -> Notice {
        let (profile, name) = (&node.profile, &node.profile.name);
        if let Some(refusal) =
            (Guards { situation: self.situation, entries: &self.plan.entries, node: profile }).refusals().next()
        {
            return refusal;
        }
        let (deed, command) = match self.settings.drain {
            true => ("cordon and drain", format!("kubectl drain {name} --ignore-daemonsets")),
            false => ("cordon", format!("kubectl cordon {name}")),
        };
        if !may_act(self.settings.mode) {
            let caution = if self.settings.drain { " kubectl's drain spares fewer Pods than Coroner's." } else { "" };
            return Notice::new(State::Suggested, format!("Coroner would probe {name}, then {deed} it.{caution}"))
                .with_command(command);
        }
        if !(self.situation.is_stored)(&problem.report) {
            return awaiting_evidence();
        }
        let proposal = short_hash(&["Cordon", &profile.uid, &problem.report, &problem.since.to_string(), deed]);
        let is_approved = profile.approval.as_ref() == Some(&proposal);
        let ask = |message: String| Notice::awaiting_approval(message, &format!("node {name}"), &proposal);
        let trial = self.plan.memory.of(name).trial.clone().filter(|trial| trial.started_at >= problem.since);
        let Some(trial) = trial else { return self.confirm(node) };
        let Some((ended_at, verdict)) = trial.result else { return probing(name) };
        let age = self.now.duration_since(ended_at);
        let refusal = match verdict {
            Verdict::Failed if self.settings.mode == Mode::Approve && !is_approved => {
                return ask(format!(
                    "A probe failed on {name} and ran on a healthy node. Approve, and Coroner will {deed} it."
                ));
            }
            Verdict::Passed if !problem.shows_in_probe && !is_approved => {
                let message = format!(
                    "A probe runs on {name}, but uses no volume or device. Approve, and Coroner will {deed} it."
                );
                return Notice { guard: Some(Guard::NotExercised), ..ask(message) };
            }
            Verdict::Passed if problem.shows_in_probe => {
                Notice::blocked(Guard::ProbePassed, "A probe ran on the node.")
            }
            Verdict::Inconclusive(why) => {
                Notice::blocked(Guard::ProbeInconclusive, format!("The probe proved nothing: {why}."))
            }
            _ if age > FRESH => return self.confirm(node),
            _ => {
                let (uid, report, needs_person) =
                    (profile.uid.clone(), problem.report.clone(), !problem.shows_in_probe);
                let entry = NodeEntry {
                    uid,
                    report,
                    proposal: proposal.clone(),
                    phase: NodePhase::Cordoning,
                    cordoned_at: self.now,
                    at: self.now,
                    needs_person,
                };
                self.plan.entries.insert(name.clone(), entry);
                self.plan.steps.push(Step::Cordon(profile.clone(), proposal));
                return Notice::new(State::Waiting, format!("The fault is confirmed, and {name} is being cordoned."));
            }
        };
        if age >= self.settings.stable_for.max(self.settings.probe.timeout).signed() {
            self.confirm(node)
        } else {
            refusal
        }
    }

    /// Probes the suspect and a healthy node, a different one each time.
    fn confirm(&mut self, node: &NodeView) -> Notice {
        let name = &node.profile.name;
        if let Some(refusal) = self.cannot_probe(&node.profile) {
            return refusal;
        }
        let is_fit = |other: &&NodeView| {
            let profile = &other.profile;
            is_well(other)
                && !(profile.is_cordoned || profile.is_windows || profile.is_opted_out || other.is_in_transit)
        };
        let mut controls: Vec<&NodeProfile> =
            self.situation.fleet.iter().filter(is_fit).map(|other| &*other.profile).collect();
        controls.sort_by_key(|other| {
            (other.is_control_plane, other.pool != node.profile.pool, other.is_tainted, &other.name)
        });
        let Some(control) = controls.iter().cycle().nth(self.plan.memory.of(name).trials) else {
            return Notice::blocked(Guard::NoHealthyNode, "There is no healthy node to compare it with.");
        };
        self.probe(name, Some(control.name.clone()));
        probing(name)
    }

    fn cannot_probe(&self, node: &NodeProfile) -> Option<Notice> {
        let why = match (self.situation.can_probe, node.is_windows) {
            (false, _) => "Coroner has no image for the probe: set remediation.cordon.probe.image.",
            (true, true) => "The probe cannot run on a Windows node.",
            (true, false) => return None,
        };
        Some(Notice::blocked(Guard::ProbeUnavailable, why))
    }

    fn probe(&mut self, node: &str, control: Option<String>) {
        let trials = self.plan.memory.0.values().filter_map(|memory| memory.trial.as_ref());
        if trials.filter(|trial| trial.result.is_none()).count() < MAX_TRIALS {
            let memory = self.plan.memory.of(node);
            (memory.trial, memory.trials) = (Some(Trial { started_at: self.now, result: None }), memory.trials + 1);
            self.plan.steps.push(Step::Probe { node: node.to_owned(), control });
        }
    }

    /// Looks after a node that Coroner has cordoned.
    fn hold(&mut self, node: &NodeView, entry: &NodeEntry) -> Notice {
        let (profile, name) = (&node.profile, &node.profile.name);
        let by_hand = format!("kubectl uncordon {name}");
        let memory = self.plan.memory.of(name);
        if !is_well(node) {
            (memory.trial, memory.healthy_since) = (None, None);
        }
        if let Some(refusal) =
            switched_off(self.situation.config.remediation.paused, profile.is_opted_out).or_else(|| claimed(profile))
        {
            (memory.trial, memory.healthy_since) = (None, None);
            return refusal.with_command(by_hand);
        }
        let result = memory.trial.as_ref().and_then(|trial| trial.result.as_ref());
        let is_unwell =
            !is_well(node) || entry.needs_person || result.is_some_and(|(_, verdict)| *verdict == Verdict::Failed);
        let drain = &mut memory.drain;
        let is_due = drain.tried_at.is_none_or(|at| self.now.duration_since(at) >= DRAIN_INTERVAL);
        if self.settings.drain && is_unwell && is_due && !profile.resists_drain && self.situation.breaker().is_none() {
            drain.tried_at = Some(self.now);
            self.plan.steps.push(Step::Drain(profile.clone()));
        }
        let (done, waiting_for) = (format!("Coroner has cordoned {name}{}.", drain.summary()), drain.refused.clone());
        let notice = if entry.needs_person {
            let message =
                format!("{done} A probe cannot show that this fault is mended, so a person must uncordon it.");
            Notice::blocked(Guard::NotExercised, message)
        } else if let Some(refusal) = self.cannot_probe(profile) {
            refusal
        } else {
            if is_well(node) {
                self.work_towards_release(profile);
            }
            let next = format!("It is uncordoned once probes have shown it healthy for {}.", self.settings.stable_for);
            Notice::new(State::InProgress, format!("{done} {next}"))
        };
        Notice { waiting_for, ..notice.with_command(by_hand) }
    }

    /// One probe starts the healthy period, and another ends it.
    fn work_towards_release(&mut self, node: &Arc<NodeProfile>) {
        let memory = self.plan.memory.of(&node.name);
        let Some(trial) = &memory.trial else { return self.probe(&node.name, None) };
        let Some((ended_at, verdict)) = &trial.result else { return };
        let age = self.now.duration_since(*ended_at);
        if *verdict != Verdict::Passed {
            memory.healthy_since = None;
            if age >= self.settings.probe.timeout.signed() {
                self.probe(&node.name, None);
            }
            return;
        }
        let since = *memory.healthy_since.get_or_insert(*ended_at);
        let stable_for = self.settings.stable_for.signed();
        if trial.started_at.duration_since(since) >= stable_for && age <= FRESH {
            self.plan.entries.entry(node.name.clone()).and_modify(|entry| entry.phase = NodePhase::Releasing);
            self.plan.steps.push(Step::Uncordon(node.clone()));
        } else if self.now.duration_since(since) >= stable_for {
            self.probe(&node.name, None);
        }
    }
}

fn is_well(node: &NodeView) -> bool {
    node.profile.is_ready && node.problem.is_none() && !node.looks_bad
}

fn probing(name: &str) -> Notice {
    Notice::new(State::Waiting, format!("Probing {name} and a healthy node, to confirm the fault."))
}

/// The runner fills in the namespace.
pub fn case(name: &str, uid: &str, report: &str) -> Case {
    Case {
        action: Action::Cordon,
        namespace: String::new(),
        name: name.into(),
        uid: uid.into(),
        reports: vec![report.into()],
    }
}
