//! Finds the node that is to blame for its Pods' failures.
//!
//! [`NodeWatch`] sees every observation, keeps only the Pods that are waiting on a kubelet or that ended suspiciously,
//! and checks each node once a second. It then filters the detector's signals, so that the Pods that a node let down
//! appear in the node's report and not in their own.

mod ends;
mod faults;
mod health;
mod profile;
mod record;
mod restarts;
mod suppression;
#[cfg(test)]
mod tests;
mod view;
mod waiting_pods;

use std::sync::Arc;

use indexmap::IndexMap;
use jiff::{SignedDuration, Timestamp};
pub use profile::NodeProfile;
pub use view::{NodeProblem, NodeView};

use self::record::NodeRecord;
use crate::{
    api::{Class, Dropped, NodeFacts},
    config::Config,
    engine::{
        detect::Signal,
        owners::Workloads,
        report::{status::WorkloadHealth, summary::ReportSummary},
        state::{key::Key, relist::Relist},
    },
    model::{Change, Event, Node, Observation, Pod},
};

/// A node that was unresponsive and has been given nothing to do since counts as recovered after this long.
const UNTESTED_RECOVERY: SignedDuration = SignedDuration::from_hours(1);

pub struct NodeWatch {
    config: Arc<Config>,
    /// Whether the first lists are complete.
    synced: bool,
    nodes: IndexMap<Key, NodeRecord>,
    waiting_pods: waiting_pods::WaitingPods,
    suppression: suppression::Suppression,
    /// Signals that wait for the next call that can return them.
    outbox: Vec<Signal>,
}

impl NodeWatch {
    pub fn new(config: Arc<Config>) -> Self {
        Self {
            config,
            synced: false,
            nodes: IndexMap::new(),
            waiting_pods: waiting_pods::WaitingPods::default(),
            suppression: suppression::Suppression::default(),
            outbox: Vec::new(),
        }
    }

    /// Sees every observation, before the detector does.
    pub fn observe(&mut self, observation: &Observation, workloads: &Workloads, now: Timestamp) {
        match observation {
            Observation::Node(change) => self.observe_node(change, now),
            _ if self.nodes.is_empty() => {}
            Observation::Event(Change::Applied(event)) => self.observe_event(event, now),
            Observation::Pod(Change::Applied(pod)) => self.observe_pod(pod, false, workloads, now),
            Observation::Pod(Change::Deleted(pod)) => self.observe_pod(pod, true, workloads, now),
            Observation::Pod(Change::Listing(scope)) => {
                self.waiting_pods.begin_relist(scope.as_deref());
                if self.synced && scope.is_none() {
                    self.nodes.values_mut().for_each(|node| node.oldest_running = None);
                }
            }
            Observation::Pod(Change::Listed(scope)) => self.waiting_pods.finish_relist(scope.as_deref()),
            _ => {}
        }
    }

    /// Called about once a second, the first time when all first lists are complete.
    pub fn tick(&mut self, now: Timestamp) -> Vec<Signal> {
        self.waiting_pods.forget_old_events(now);
        let restarted = self.check_restarts(now);
        if self.check_nodes(now) || restarted {
            self.supersede_reported();
        }
        self.synced = true;
        self.release_held(now);
        std::mem::take(&mut self.outbox)
    }

    /// Whether the Pod's failure is being kept out of a report of its own.
    pub fn withholds(&self, pod: &Key) -> bool {
        self.suppression.withholds(pod)
    }

    pub fn facts(&self, name: &str) -> NodeFacts {
        let known = self.nodes.get(&Key::of(name));
        known.map_or_else(|| NodeFacts { name: name.into(), ..NodeFacts::default() }, |node| node.facts.clone())
    }

    pub fn health(&self, report: &ReportSummary, now: Timestamp) -> WorkloadHealth {
        let is_subject = |node: &&NodeRecord| report.subject.uid.as_ref().is_none_or(|uid| *uid == node.profile.uid);
        let Some(node) = self.nodes.get(&Key::of(&report.subject.name)).filter(is_subject) else {
            return if self.config.watch.looks_after_nodes() {
                WorkloadHealth::Removed
            } else {
                WorkloadHealth::Failing
            };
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
        if is_over && node.profile.is_ready && has_settled {
            WorkloadHealth::Recovered
        } else {
            WorkloadHealth::Failing
        }
    }

    fn observe_node(&mut self, change: &Change<Node>, now: Timestamp) {
        match change {
            Change::Listing(_) => Relist::begin(self.nodes.values_mut().map(|node| &mut node.presence), None),
            Change::Listed(_) => {
                for key in Relist::finish(self.nodes.iter().map(|(key, node)| (key, &node.presence)), None) {
                    self.nodes.swap_remove(&key);
                }
            }
            Change::Applied(node) => {
                let key = Key::of(&node.metadata.name);
                let previous = self.nodes.swap_remove(&key).filter(|old| old.profile.uid == node.metadata.uid);
                let was_down = previous.as_ref().is_some_and(|old| !old.profile.is_ready);
                let mut record = previous.unwrap_or_default();
                record.update(node, &self.config, self.synced, now);
                if was_down && record.profile.is_ready {
                    self.waiting_pods.forget_stranded(key, |pod| self.suppression.withholds(pod));
                }
                self.nodes.insert(key, record);
            }
            Change::Deleted(node) => {
                self.nodes.swap_remove(&Key::of(&node.metadata.name));
            }
        }
    }

    fn observe_event(&mut self, event: &Event, now: Timestamp) {
        let object = &event.involved_object;
        match object.kind.as_str() {
            "Pod" if !self.waiting_pods.observe_event(event, now) => {
                self.outbox.push(Signal::Dropped(Dropped::NodeClues))
            }
            "Node" => {
                if let Some(node) = self.nodes.get_mut(&Key::of(&object.name)) {
                    node.observe_event(event.record(), now);
                }
            }
            _ => {}
        }
    }

    fn observe_pod(&mut self, pod: &Pod, is_gone: bool, workloads: &Workloads, now: Timestamp) {
        let Some(node) = self.nodes.get_mut(&Key::of(&pod.spec.node_name)) else { return };
        node.note_progress(pod, now);
        if !waiting_pods::counts(pod, &self.config) {
            return;
        }
        let identity = || waiting_pods::PodIdentity::of(pod, &workloads.of_pod(pod, &self.config), &self.config);
        node.note_ends(pod, identity, now);
        self.suppression.forget_if_started(pod);
        if !self.waiting_pods.observe_pod(pod, is_gone, node.profile.is_ready, identity, now) {
            self.outbox.push(Signal::Dropped(Dropped::WaitingPods));
        }
    }
}
