//! Finds the node that is to blame for what its Pods suffer.
//!
//! [`NodeWatch`] sees every observation, keeps only the Pods that are waiting on a kubelet or that ended suspiciously,
//! and judges each node once a second. It then stands between the detector and the reports, so that a node's victims
//! appear in the node's report and not in their own.

mod faults;
mod record;
mod restarts;
mod sufferers;
#[cfg(test)]
mod tests;
mod verdicts;
mod victims;
mod view;

use std::{collections::HashMap, sync::Arc};

use jiff::{SignedDuration, Timestamp};
pub use view::{JobSighting, NodeProfile, NodeView, Trouble};

use self::record::NodeRecord;
use super::{
    Signal, Standing,
    key::{Key, Presence},
};
use crate::{
    api::{Class, Dropped, NodeFacts, ReportSummary},
    config::Config,
    model::{Change, Event, Node, Observation, Pod},
};

/// A node that was unresponsive and has been given nothing to do since counts as recovered after this long.
const UNTESTED_RECOVERY: SignedDuration = SignedDuration::from_hours(1);

pub(super) struct NodeWatch {
    config: Arc<Config>,
    /// Whether the first lists are complete.
    synced: bool,
    nodes: HashMap<Key, NodeRecord>,
    sufferers: sufferers::Sufferers,
    victims: victims::Victims,
    /// Signals that wait for the next call that can return them.
    outbox: Vec<Signal>,
}

impl NodeWatch {
    pub fn new(config: Arc<Config>) -> Self {
        Self {
            config,
            synced: false,
            nodes: HashMap::new(),
            sufferers: sufferers::Sufferers::default(),
            victims: victims::Victims::default(),
            outbox: Vec::new(),
        }
    }

    /// Sees every observation, before the detector does.
    pub fn observe(&mut self, observation: &Observation, now: Timestamp) {
        match observation {
            Observation::Node(change) => self.observe_node(change, now),
            _ if self.nodes.is_empty() => {}
            Observation::Event(Change::Applied(event)) => self.observe_event(event, now),
            Observation::Pod(Change::Applied(pod)) => self.observe_pod(pod, false, now),
            Observation::Pod(Change::Deleted(pod)) => self.observe_pod(pod, true, now),
            Observation::Pod(Change::Listing(scope)) => {
                self.sufferers.doubt(scope.as_deref());
                if self.synced && scope.is_none() {
                    self.nodes.values_mut().for_each(|node| node.oldest_running = None);
                }
            }
            Observation::Pod(Change::Listed(scope)) => self.sufferers.forget_vanished(scope.as_deref()),
            _ => {}
        }
    }

    /// Called about once a second, the first time when all first lists are complete.
    pub fn tick(&mut self, now: Timestamp) -> Vec<Signal> {
        self.sufferers.forget_clues(now);
        let restarted = self.judge_restarts(now);
        if self.judge_nodes(now) || restarted {
            self.supersede_reported();
        }
        self.synced = true;
        self.release_held(now);
        std::mem::take(&mut self.outbox)
    }

    pub fn facts(&self, name: &str) -> NodeFacts {
        let known = self.nodes.get(&Key::of(name));
        known.map_or_else(|| NodeFacts { name: name.into(), ..NodeFacts::default() }, |node| node.facts.clone())
    }

    pub fn standing(&self, report: &ReportSummary, now: Timestamp) -> Standing {
        let is_subject = |node: &&NodeRecord| report.subject.uid.as_ref().is_none_or(|uid| *uid == node.profile.uid);
        let Some(node) = self.nodes.get(&Key::of(&report.subject.name)).filter(is_subject) else {
            return if self.config.watch.looks_after_nodes() { Standing::Removed } else { Standing::Failing };
        };
        let thresholds = &self.config.thresholds;
        let since = |time: Option<Timestamp>| now.duration_since(time.unwrap_or_default());
        let is_this_boot = report.class.is_some_and(|class| node.report_name(class) == report.name);
        let is_over = match report.class {
            // A restart is over at once, and stays in view long enough to be noticed.
            Some(Class::NodeRestarted) => since(report.last_seen) >= thresholds.stuck_after.signed(),
            _ if !is_this_boot => true,
            Some(class) if node.incident(class).is_some() => false,
            // Force-deleting the stuck Pods cures nothing: the kubelet must be seen to work.
            Some(Class::NodeUnresponsive) => {
                node.progressed_at > report.first_seen || since(report.last_seen) >= UNTESTED_RECOVERY
            }
            _ => true,
        };
        let has_settled = since(node.cleared_at.max(node.ready_since)) >= thresholds.recovered_after.signed();
        if is_over && node.profile.is_ready && has_settled { Standing::Recovered } else { Standing::Failing }
    }

    fn observe_node(&mut self, change: &Change<Node>, now: Timestamp) {
        match change {
            Change::Listing(_) => Presence::doubt(self.nodes.values_mut().map(|node| &mut node.presence), None),
            Change::Listed(_) => Presence::remove_vanished(&mut self.nodes, None, |node| &node.presence),
            Change::Applied(node) => {
                let key = Key::of(&node.metadata.name);
                let previous = self.nodes.remove(&key).filter(|old| old.profile.uid == node.metadata.uid);
                let was_down = previous.as_ref().is_some_and(|old| !old.profile.is_ready);
                let mut record = previous.unwrap_or_default();
                record.update(node, &self.config, self.synced, now);
                if was_down && record.profile.is_ready {
                    self.sufferers.forget_stranded(key, |pod| self.victims.withholds(pod));
                }
                self.nodes.insert(key, record);
            }
            Change::Deleted(node) => drop(self.nodes.remove(&Key::of(&node.metadata.name))),
        }
    }

    fn observe_event(&mut self, event: &Event, now: Timestamp) {
        let object = &event.involved_object;
        match object.kind.as_str() {
            "Pod" if !self.sufferers.observe_event(event, now) => self.outbox.push(Signal::Dropped(Dropped::NodeClues)),
            "Node" => {
                if let Some(node) = self.nodes.get_mut(&Key::of(&object.name)) {
                    node.observe_event(event.record(), now);
                }
            }
            _ => {}
        }
    }

    fn observe_pod(&mut self, pod: &Pod, is_gone: bool, now: Timestamp) {
        let Some(node) = self.nodes.get_mut(&Key::of(&pod.spec.node_name)) else { return };
        node.note_progress(pod, now);
        if !sufferers::counts(pod, &self.config) {
            return;
        }
        node.note_ends(pod, &self.config, now);
        self.victims.forget_if_started(pod);
        if !self.sufferers.observe_pod(pod, is_gone, node.profile.is_ready, &self.config, now) {
            self.outbox.push(Signal::Dropped(Dropped::WaitingPods));
        }
    }
}
