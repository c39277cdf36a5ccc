//! Lasting trouble: a node that is not Ready, starts nothing, or fails what other nodes run.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
};

use jiff::{SignedDuration, Timestamp};

use super::{
    NodeWatch,
    faults::Fault,
    record::{Incident, NodeRecord},
    waiting_pods::{WaitReason, WaitingPod, families},
};
use crate::{
    api::{AffectedPod, Class, NodeComparison, NodeIncident},
    engine::{
        detect::{NodeFailure, Signal},
        report::summary::ReportSummary,
        state::key::Key,
    },
};

const MAX_LISTED: usize = 50;
/// Each comparison visits every node, so more suspects than this share one.
const MAX_COMPARISONS: usize = 20;
/// Long enough for a kubelet to restart, and short of the five minutes after which its Pods are evicted.
const NOT_READY_AFTER: SignedDuration = SignedDuration::from_mins(2);
/// A working kubelet takes a Pod on well within this.
const PROMPT: SignedDuration = SignedDuration::from_secs(30);
/// A changing list of Pods is written no more often than this.
const UPDATE_INTERVAL: SignedDuration = SignedDuration::from_secs(5);

type KeyedPod<'a> = (&'a Key, &'a WaitingPod);

struct Suspect<'a> {
    node: Key,
    class: Class,
    fault: Option<Fault>,
    since: Timestamp,
    pods: Vec<KeyedPod<'a>>,
    comparison: NodeComparison,
}

/// One look at the whole cluster.
struct Assessment<'a> {
    watch: &'a NodeWatch,
    by_node: HashMap<Key, Vec<KeyedPod<'a>>>,
    stuck_after: SignedDuration,
    now: Timestamp,
    suspects: Vec<Suspect<'a>>,
    overdue: HashSet<Key>,
    is_outage: bool,
}

impl NodeWatch {
    /// Brings every node's incidents up to date, and says whether any was emitted.
    pub(super) fn check_nodes(&mut self, now: Timestamp) -> bool {
        for node in self.nodes.values_mut() {
            let transit = node.transit(now);
            if std::mem::replace(&mut node.expected, transit).is_none() {
                self.outbox.extend(transit.map(Signal::Expected));
            }
        }
        let assessment = Assessment::take(self, now);
        let mut found: HashMap<Key, Vec<Incident>> = HashMap::new();
        let mut signals = Vec::new();
        for suspect in &assessment.suspects {
            found.entry(suspect.node).or_default().extend(self.incident(suspect, now, &mut signals));
        }
        let Assessment { overdue, is_outage, .. } = assessment;
        for (key, node) in &mut self.nodes {
            let incidents = found.remove(key).unwrap_or_default();
            if incidents.len() < node.incidents.len() {
                node.cleared_at = Some(now);
            }
            (node.incidents, node.has_overdue_pods) = (incidents, overdue.contains(key));
        }
        if is_outage && !self.suppression.is_outage {
            self.outbox.push(Signal::Expected("cluster_outage"));
        }
        self.suppression.is_outage = is_outage;
        let emitted = !signals.is_empty();
        self.outbox.append(&mut signals);
        emitted
    }

    /// Has the next tick emit each incident whose report `is_missing`.
    pub fn restate(&mut self, operator_namespace: &str, is_missing: impl Fn(&ReportSummary) -> bool) {
        for node in self.nodes.values_mut() {
            let mut incidents = std::mem::take(&mut node.incidents);
            for incident in &mut incidents {
                let NodeFailure { report, subject, class, .. } =
                    node.trouble(incident.class, incident.since, incident.since);
                let (namespace, class) = (operator_namespace.to_owned(), Some(class));
                if is_missing(&ReportSummary { namespace, name: report, subject, class, ..ReportSummary::default() }) {
                    incident.emitted = None;
                }
            }
            node.incidents = incidents;
        }
    }

    fn incident(&self, suspect: &Suspect, now: Timestamp, signals: &mut Vec<Signal>) -> Option<Incident> {
        let node = self.nodes.get(&suspect.node)?;
        let known = node.incident(suspect.class);
        let since = known.map_or(suspect.since, |known| known.since);
        let keys: HashSet<Key> = suspect.pods.iter().map(|(key, _)| **key).collect();
        let pods = keys.iter().fold(0, |sum, key| sum ^ BuildHasherDefault::<DefaultHasher>::new().hash_one(key));
        let content = Key::of((pods, &node.boot_id, &node.ready.status, &node.ready.reason, node.events.len()));
        let mut emitted = known.and_then(|known| known.emitted);
        let refresh = self.config.reports.refresh_interval();
        let interval = |old| if old == content { refresh } else { UPDATE_INTERVAL.min(refresh) };
        if emitted.is_none_or(|(at, old)| now.duration_since(at) >= interval(old)) {
            let mut trouble = node.trouble(suspect.class, since, now);
            list_affected(&mut trouble.incident, suspect.pods.iter().map(|keyed| self.affected(keyed)).collect());
            trouble.incident.comparison = Some(suspect.comparison.clone());
            signals.push(Signal::Node(Box::new(trouble)));
            emitted = Some((now, content));
        }
        Some(Incident { class: suspect.class, fault: suspect.fault, since, pods: keys, emitted })
    }

    fn affected(&self, (key, waiting_pod): &KeyedPod) -> AffectedPod {
        let state = match waiting_pod.wait_reason {
            _ if let Some(fault_report) = self.waiting_pods.fault_report(key) => &fault_report.text,
            WaitReason::Unacknowledged => "Pending: the kubelet has not acknowledged it",
            WaitReason::Terminating => "Terminating: the kubelet has not stopped it",
            WaitReason::Preparing | WaitReason::Faulted => "Pending: its containers have not been created",
            WaitReason::Stranded => "Not Ready with its node",
        };
        waiting_pod.identity.affected(state, waiting_pod.since)
    }
}

pub(super) fn list_affected(incident: &mut NodeIncident, mut pods: Vec<AffectedPod>) {
    pods.sort_by(|a, b| (a.at, &a.namespace, &a.name, &a.container).cmp(&(b.at, &b.namespace, &b.name, &b.container)));
    incident.affected_count = pods.len() as u32;
    pods.truncate(MAX_LISTED);
    incident.affected = pods;
}

impl<'a> Assessment<'a> {
    fn take(watch: &'a NodeWatch, now: Timestamp) -> Self {
        let mut by_node: HashMap<Key, Vec<KeyedPod>> = HashMap::new();
        for keyed in watch.waiting_pods.iter() {
            by_node.entry(keyed.1.node).or_default().push(keyed);
        }
        let stuck_after = watch.config.thresholds.stuck_after.signed();
        let (suspects, overdue) = (Vec::new(), HashSet::new());
        let mut assessment = Self { watch, by_node, stuck_after, now, suspects, overdue, is_outage: false };
        assessment.find_not_ready();
        assessment.find_unresponsive();
        Fault::ALL.into_iter().for_each(|fault| assessment.find_fault(fault));
        assessment
    }

    /// The nodes that ought to be working.
    fn in_service(&self) -> impl Iterator<Item = (&'a Key, &'a NodeRecord)> + use<'a> {
        self.watch.nodes.iter().filter(|(_, node)| node.expected.is_none())
    }

    /// For each Ready node in service, those of its waiting Pods that `wanted` picks, if there are any.
    fn pick(&self, wanted: impl Fn(&KeyedPod) -> bool) -> Vec<(Key, &'a NodeRecord, Vec<KeyedPod<'a>>)> {
        let picked = self.by_node.iter().filter_map(|(key, by_node)| {
            let node = self.watch.nodes.get(key).filter(|node| node.profile.is_ready && node.expected.is_none())?;
            let pods: Vec<KeyedPod> = by_node.iter().copied().filter(&wanted).collect();
            (!pods.is_empty()).then_some((*key, node, pods))
        });
        picked.collect()
    }

    /// A node that has just come back gets its time afresh.
    fn has_waited(&self, node: &NodeRecord, pod: &WaitingPod, allowance: SignedDuration) -> bool {
        let since = Some(pod.since).max(node.ready_since).max(node.booted_at).unwrap_or(pod.since);
        self.now.duration_since(since) >= allowance
    }

    /// Compares one of the `troubled` nodes with the rest.
    fn compare(&self, troubled: &HashSet<Key>, since: Timestamp) -> NodeComparison {
        let mut comparison = NodeComparison { other_nodes: self.watch.nodes.len() as u32 - 1, ..Default::default() };
        for (_, node) in self.in_service().filter(|(key, node)| node.profile.is_ready && !troubled.contains(key)) {
            comparison.working += 1;
            comparison.pods_started +=
                node.starts.iter().filter(|at| i64::from(**at) >= since.as_second()).count() as u32;
        }
        comparison
    }

    fn find_not_ready(&mut self) {
        let down: HashSet<Key> =
            self.in_service().filter(|(_, node)| !node.profile.is_ready).map(|(key, _)| *key).collect();
        if down.is_empty() {
            return;
        }
        let total = self.in_service().count();
        self.is_outage = (down.len() >= 2 && down.len() == total) || (down.len() >= 3 && down.len() * 2 > total);
        let mut comparison = None;
        // A Node with no Ready condition at all says nothing either way.
        for (key, node) in self.in_service().filter(|(key, node)| down.contains(key) && !node.ready.status.is_empty()) {
            let since = node.down_since.unwrap_or(self.now);
            let is_due = self.now.duration_since(node.booted_at.unwrap_or(since).max(since))
                >= NOT_READY_AFTER.min(self.stuck_after);
            if is_due && (!self.is_outage || node.incident(Class::NodeNotReady).is_some()) {
                let comparison = NodeComparison::clone(comparison.get_or_insert_with(|| self.compare(&down, since)));
                let pods = self.by_node.get(key).cloned().unwrap_or_default();
                self.suspects.push(Suspect {
                    node: *key,
                    class: Class::NodeNotReady,
                    fault: None,
                    since,
                    pods,
                    comparison,
                });
            }
        }
    }

    fn find_unresponsive(&mut self) {
        let waiting =
            self.pick(|(_, pod)| matches!(pod.wait_reason, WaitReason::Unacknowledged | WaitReason::Terminating));
        let prompt = PROMPT.min(self.stuck_after / 2);
        let slow = waiting.iter().filter(|(_, node, pods)| self.silent_since(node, pods, prompt).is_some());
        let slow: HashSet<Key> = slow.map(|(key, ..)| *key).collect();
        let is_idle_worker =
            |(key, node): (&Key, &NodeRecord)| node.profile.is_ready && !node.profile.is_tainted && !slow.contains(key);
        let are_few = slow.len() <= 1 || (slow.len() == 2 && self.in_service().any(is_idle_worker));
        let mut baseline = None;
        for (key, node, pods) in waiting {
            let Some(since) = self.silent_since(node, &pods, self.stuck_after) else { continue };
            self.overdue.insert(key);
            let comparison = match &baseline {
                Some(known) if slow.len() > MAX_COMPARISONS => NodeComparison::clone(known),
                _ => baseline.insert(self.compare(&slow, since)).clone(),
            };
            // Idle nodes prove nothing, so with many suspects some other node must be seen to start a Pod.
            let others_work = comparison.working > 0 && (are_few || comparison.pods_started > 0);
            let stands_alone = comparison.other_nodes == 0 && families(pods.iter().map(|(_, pod)| &pod.identity)) >= 2;
            if others_work || stands_alone || node.incident(Class::NodeUnresponsive).is_some() {
                let pods = pods.into_iter().filter(|(_, pod)| self.has_waited(node, pod, prompt)).collect();
                self.suspects.push(Suspect {
                    node: key,
                    class: Class::NodeUnresponsive,
                    fault: None,
                    since,
                    pods,
                    comparison,
                });
            }
        }
    }

    /// Since when the kubelet has left these Pods alone, if for longer than `allowance`. One workload's Pods count
    /// only if the kubelet has done nothing else since: a hung process or a Pod that it chokes on is not the node.
    fn silent_since(&self, node: &NodeRecord, pods: &[KeyedPod], allowance: SignedDuration) -> Option<Timestamp> {
        let overdue = || pods.iter().map(|(_, pod)| *pod).filter(|pod| self.has_waited(node, pod, allowance));
        let is_proof = |pod: &WaitingPod| match pod.wait_reason {
            WaitReason::Unacknowledged => node.acknowledged_at <= Some(pod.since),
            _ => pod.is_ignored && node.progressed_at <= Some(pod.since),
        };
        let is_shared = || {
            families(overdue().map(|pod| &pod.identity)) >= 2
                && overdue()
                    .any(|pod| pod.wait_reason == WaitReason::Unacknowledged || node.progressed_at <= Some(pod.since))
        };
        let is_widespread = || families(overdue().map(|pod| &pod.identity)) >= 3;
        overdue().map(|pod| pod.since).min().filter(|_| overdue().any(is_proof) || is_shared() || is_widespread())
    }

    /// No node is blamed for a fault that is common on other nodes too, since the cause then lies elsewhere.
    fn find_fault(&mut self, fault: Fault) {
        let waiting_pods = &self.watch.waiting_pods;
        let faulty = self
            .pick(|(key, _)| waiting_pods.fault_report(key).is_some_and(|fault_report| fault_report.fault == fault));
        let troubled: HashSet<Key> = faulty.iter().map(|(key, ..)| *key).collect();
        let mut homes: HashMap<Key, HashSet<Key>> = HashMap::new();
        for (key, _, pods) in &faulty {
            for (_, pod) in pods {
                homes.entry(pod.identity.family).or_default().insert(*key);
            }
        }
        for (key, node, pods) in faulty {
            let all = pods.iter().map(|(_, pod)| *pod);
            let late: Vec<&WaitingPod> = all.filter(|pod| self.has_waited(node, pod, self.stuck_after)).collect();
            let overdue = || late.iter();
            if families(overdue().map(|pod| &pod.identity)) < fault.quorum() {
                continue;
            }
            self.overdue.insert(key);
            let only_here =
                overdue().filter(|pod| homes.get(&pod.identity.family).is_some_and(|nodes| nodes.len() == 1));
            let elsewhere = troubled.len() - 1;
            let is_local = families(only_here.map(|pod| &pod.identity)) >= fault.quorum()
                && elsewhere <= 1 + self.watch.nodes.len() / 50;
            let is_known = node.incident(Class::NodeFault).is_some_and(|known| known.fault == Some(fault));
            let is_suspected =
                self.suspects.iter().any(|suspect| (suspect.node, suspect.class) == (key, Class::NodeFault));
            let Some(since) = overdue().map(|pod| pod.since).min().filter(|_| (is_local || is_known) && !is_suspected)
            else {
                continue;
            };
            let comparison = self.compare(&troubled, since);
            let others_work =
                comparison.working as usize > elsewhere && (elsewhere == 0 || comparison.pods_started > 0);
            if is_known || others_work {
                self.suspects.push(Suspect {
                    node: key,
                    class: Class::NodeFault,
                    fault: Some(fault),
                    since,
                    pods,
                    comparison,
                });
            }
        }
    }
}
