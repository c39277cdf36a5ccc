//! Keeps the Pods that a node let down out of reports of their own.
//!
//! A failure is held only while its node is being judged, and never one whose log could vanish meanwhile. Whatever has
//! passed is remembered for a while, in case the node turns out to be to blame.

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use super::{NodeWatch, ends::Ending, restarts::SETTLE, waiting_pods::WaitReason};
use crate::{
    api::{Class, Dropped, ReportId, Symptom},
    engine::{
        detect::{Amendment, Failure, Signal},
        state::key::Key,
    },
    model::Pod,
};

const MAX_HELD: usize = 2_000;
/// Past this many, a failure found at start-up lets go of its Pod, which its capture reads again.
const MAX_HELD_PODS: usize = 100;
const MAX_REMEMBERED: usize = 5_000;
const FAILURES_PER_REPORT: usize = 16;
const MEMORY: SignedDuration = SignedDuration::from_mins(30);
/// How long after a restart a crash may still be its doing.
const AFTERMATH: SignedDuration = SignedDuration::from_mins(30);

#[derive(Default)]
pub(super) struct Suppression {
    /// Whether so many nodes are down that none is blamed.
    pub is_outage: bool,
    /// Signals in their order, each with the earliest time to let it go.
    held: Vec<(Signal, Timestamp)>,
    held_reports: HashSet<ReportId>,
    /// Lasting failures that a node explains, and when it last did. One that outlasts the explanation is let go.
    withheld: HashMap<Key, (Box<Failure>, Timestamp)>,
    reported: HashMap<ReportId, Reported>,
    /// For Jobs' reports, the node's report that would explain a verdict still to come.
    jobs: HashMap<ReportId, (String, Timestamp)>,
}

/// The recent failures that went into one report.
struct Reported {
    failures: Vec<FailureRef>,
    /// Whether it holds other failures too, and so stays whatever a node did.
    has_others: bool,
    is_job: bool,
    linked: Option<Key>,
    last: Timestamp,
}

/// As much of a failure as is needed to explain it.
#[derive(Clone, Copy, PartialEq)]
struct FailureRef {
    node: Key,
    pod: Key,
    symptom: Symptom,
    at: Timestamp,
    ending: Option<Ending>,
    pod_created: Option<Timestamp>,
    started: Option<Timestamp>,
}

enum Explanation {
    /// The node did it. There is no report when the node is only leaving, or not yet blamed.
    CausedByNode(Option<String>),
    /// It is the workload's own failure, soon after the node restarted.
    Aftermath(String),
}

impl Suppression {
    pub fn withholds(&self, pod: &Key) -> bool {
        self.withheld.contains_key(pod)
    }

    /// A Pod that has started after all may still count as waiting on a node that is not Ready.
    pub fn forget_if_started(&mut self, pod: &Pod) {
        let has_started = pod.status.phase == "Running" && pod.containers().all(|(_, it)| it.state.waiting.is_none());
        if has_started && pod.metadata.deletion_timestamp.is_none() {
            self.withheld.remove(&Key::of(&pod.metadata.uid));
        }
    }
}

impl FailureRef {
    fn of(failure: &Failure) -> Option<Self> {
        let pod = failure.pod.as_ref()?;
        let ended = failure.container.as_ref().and_then(|container| container.terminated.as_ref());
        // The kubelet also loses track of containers that it removes itself.
        let is_deleted = pod.object.as_ref().is_some_and(|pod| pod.metadata.deletion_timestamp.is_some());
        let found_gone_at = Some(failure.at).filter(|_| failure.symptom == Symptom::Exited && !is_deleted);
        Some(Self {
            node: Key::of(&pod.node),
            pod: Key::of(&pod.uid),
            symptom: failure.symptom,
            at: failure.at,
            ending: ended.and_then(|ended| Ending::of(ended, found_gone_at)),
            pod_created: pod.created,
            started: ended.and_then(|ended| ended.started_at),
        })
    }

    fn is_lasting(&self) -> bool {
        matches!(self.symptom, Symptom::Pending | Symptom::CannotStart | Symptom::StuckTerminating)
    }
}

impl NodeWatch {
    /// Sees the detector's signals after each observation and tick, and may hold back, drop, mark or add to them.
    pub fn filter(&mut self, signals: Vec<Signal>, now: Timestamp) -> Vec<Signal> {
        if self.nodes.is_empty() && self.suppression.held.is_empty() {
            return signals;
        }
        for signal in signals {
            let until = match &signal {
                Signal::Failure(failure) => self.hold_until(failure, now),
                _ => None,
            };
            self.route(signal, until, now);
        }
        std::mem::take(&mut self.outbox)
    }

    pub(super) fn release_held(&mut self, now: Timestamp) {
        self.suppression.held_reports.clear();
        for (signal, until) in std::mem::take(&mut self.suppression.held) {
            let is_open = |failure| FailureRef::of(failure).is_some_and(|failed| self.explain(&failed).is_none());
            let waits = matches!(&signal, Signal::Failure(failure) if now < until && is_open(failure));
            self.route(signal, waits.then_some(until), now);
        }
        let patience = self.config.thresholds.stuck_after.signed();
        for (pod, (failure, explained_at)) in std::mem::take(&mut self.suppression.withheld) {
            let Some(failed) = FailureRef::of(&failure).filter(|_| self.waiting_pods.get(&pod).is_some()) else {
                continue;
            };
            if matches!(self.explain(&failed), Some(Explanation::CausedByNode(_))) {
                self.suppression.withheld.insert(pod, (failure, now));
            } else if now.duration_since(explained_at) < patience {
                self.suppression.withheld.insert(pod, (failure, explained_at));
            } else {
                self.pass(Box::new(Failure { seen: now, ..*failure }), Some(failed), now);
            }
        }
        self.suppression.reported.retain(|_, reported| now.duration_since(reported.last) < MEMORY);
        self.suppression.jobs.retain(|_, (_, at)| now.duration_since(*at) < MEMORY);
    }

    /// Amends the reports that were written before their node was found out.
    pub(super) fn supersede_reported(&mut self) {
        let mut reported = std::mem::take(&mut self.suppression.reported);
        reported.retain(|id, entry| {
            let explanations: Vec<_> = entry.failures.iter().map(|failed| self.explain(failed)).collect();
            let is_caused_by_node =
                |explanation: &Option<_>| matches!(explanation, Some(Explanation::CausedByNode(Some(_))));
            let Some(Some(Explanation::CausedByNode(Some(report)) | Explanation::Aftermath(report))) =
                explanations.first()
            else {
                return true;
            };
            let is_superseded = !entry.is_job && !entry.has_others && explanations.iter().all(is_caused_by_node);
            if is_superseded {
                self.outbox.push(Signal::Amend(id.clone(), Amendment::Superseded(report.clone())));
            } else if entry.linked.replace(Key::of(report)) != Some(Key::of(report)) {
                self.outbox.push(Signal::Amend(id.clone(), Amendment::ExplainedBy(report.clone())));
            }
            !is_superseded
        });
        self.suppression.reported = reported;
    }

    fn hold_until(&self, failure: &Failure, now: Timestamp) -> Option<Timestamp> {
        let failed = FailureRef::of(failure).filter(|failed| self.nodes.contains_key(&failed.node))?;
        if failed.ending.is_some_and(|ending| ending.is_lost) && self.synced && self.explain(&failed).is_none() {
            return now.checked_add(SETTLE * 2).ok();
        }
        let is_from_before = !self.synced && !failure.restarts.seen_live;
        (is_from_before || (failed.is_lasting() && self.waiting_pods.get(&failed.pod).is_some())).then_some(now)
    }

    fn route(&mut self, signal: Signal, until: Option<Timestamp>, now: Timestamp) {
        let suppression = &mut self.suppression;
        let has_room = suppression.held.len() < MAX_HELD;
        match (signal, until) {
            (Signal::Failure(mut failure), Some(until)) if has_room => {
                failure.trace("held: its node is being checked");
                if !self.synced && suppression.held.len() >= MAX_HELD_PODS {
                    failure.pod.iter_mut().for_each(|pod| pod.object = None);
                }
                suppression.held_reports.insert(failure.report.clone());
                suppression.held.push((Signal::Failure(failure), until));
            }
            (Signal::Failure(failure), _) => self.decide(failure, now),
            (Signal::Amend(report, amendment), _) if has_room && suppression.held_reports.contains(&report) => {
                suppression.held.push((Signal::Amend(report, amendment), now));
            }
            (Signal::JobFailed(verdict), _) => {
                let link = suppression.jobs.remove(&verdict.report);
                let link = link.map(|(node, _)| Signal::Amend(verdict.report.clone(), Amendment::ExplainedBy(node)));
                self.outbox.push(Signal::JobFailed(verdict));
                self.outbox.extend(link);
            }
            (signal, _) => self.outbox.push(signal),
        }
    }

    fn decide(&mut self, mut failure: Box<Failure>, now: Timestamp) {
        let failed = FailureRef::of(&failure);
        let is_job = failure.workload.is_job();
        match failed.and_then(|failed| Some((failed, self.explain(&failed)?))) {
            Some((failed, Explanation::CausedByNode(report))) if failed.is_lasting() => {
                failure.trace("held: its node is at fault, and it is reported only if it outlasts that");
                if let Some(report) = report.filter(|_| is_job && self.suppression.jobs.len() < MAX_REMEMBERED) {
                    self.outbox.push(Signal::Amend(failure.report.clone(), Amendment::ExplainedBy(report.clone())));
                    self.suppression.jobs.insert(failure.report.clone(), (report, now));
                }
                if !failure.is_repeat && self.suppression.withheld.len() < MAX_REMEMBERED {
                    failure.pod.iter_mut().for_each(|pod| pod.object = None);
                    self.suppression.withheld.insert(failed.pod, (failure, now));
                } else if !failure.is_repeat {
                    self.outbox.push(Signal::Dropped(Dropped::NodeVictims));
                }
                return;
            }
            Some((_, Explanation::CausedByNode(_))) if !is_job => {
                return failure.trace("passed over: its node took it down");
            }
            Some((_, Explanation::CausedByNode(report))) => failure.explained_by = report,
            // A workload that was failing before the restart owes it nothing.
            Some((_, Explanation::Aftermath(report))) => {
                let first = self.suppression.reported.get(&failure.report).and_then(|entry| entry.failures.first());
                failure.explained_by = Some(report).filter(|_| first.is_none_or(|first| self.explain(first).is_some()));
            }
            None if is_job => {
                failure.explained_by = self.suppression.jobs.get(&failure.report).map(|(node, _)| node.clone())
            }
            None => {}
        }
        self.pass(failure, failed, now);
    }

    fn pass(&mut self, mut failure: Box<Failure>, failed: Option<FailureRef>, now: Timestamp) {
        let suppression = &mut self.suppression;
        if failed.is_some_and(|failed| suppression.withheld.remove(&failed.pod).is_some()) {
            failure.is_repeat = false;
        }
        if suppression.reported.len() < MAX_REMEMBERED || suppression.reported.contains_key(&failure.report) {
            let (is_job, linked) = (failure.workload.is_job(), failure.explained_by.as_ref().map(Key::of));
            let new = || Reported { failures: Vec::new(), has_others: false, is_job, linked, last: now };
            let entry = suppression.reported.entry(failure.report.clone()).or_insert_with(new);
            entry.last = now;
            match failed {
                Some(failed) if entry.failures.contains(&failed) => {}
                Some(failed) if entry.failures.len() < FAILURES_PER_REPORT => {
                    entry.failures.reserve_exact(1);
                    entry.failures.push(failed);
                }
                _ => entry.has_others = true,
            }
        }
        self.outbox.push(Signal::Failure(failure));
    }

    fn explain(&self, failed: &FailureRef) -> Option<Explanation> {
        let node = self.nodes.get(&failed.node)?;
        let restart = node.restart.as_deref();
        if let Some(restart) = restart.filter(|restart| failed.ending.is_some_and(|ending| restart.took_down(&ending)))
        {
            return Some(Explanation::CausedByNode(restart.report.clone()));
        }
        if let Some(waiting_pod) = self.waiting_pods.get(&failed.pod) {
            // A Pod that was failing before its node stopped answering is not excused by that.
            let is_stall = match waiting_pod.wait_reason {
                WaitReason::Unacknowledged => true,
                WaitReason::Terminating => failed.symptom == Symptom::StuckTerminating,
                WaitReason::Preparing => failed.symptom == Symptom::Pending && !node.profile.is_ready,
                WaitReason::Faulted | WaitReason::Stranded => false,
            };
            let mut incidents = node.incidents.iter().filter(|incident| incident.pods.contains(&failed.pod));
            if let Some(incident) = incidents.find(|incident| is_stall || incident.class == Class::NodeFault) {
                return Some(Explanation::CausedByNode(Some(node.report_name(incident.class))));
            }
            let is_away = node.expected.is_some() || (!node.profile.is_ready && !node.ready.status.is_empty());
            if is_stall && is_away && !self.suppression.is_outage {
                return Some(Explanation::CausedByNode(None));
            }
        }
        let restart = restart.filter(|restart| {
            let is_soon = failed.at >= restart.at && failed.at.duration_since(restart.at) <= AFTERMATH;
            is_soon && failed.started.is_some() && failed.pod_created.is_some_and(|created| created < restart.at)
        });
        restart?.report.clone().map(Explanation::Aftermath)
    }
}
