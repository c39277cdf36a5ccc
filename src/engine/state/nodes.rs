//! What the scheduler weighs of each node, and how the nodes stand to a Pod that cannot be scheduled.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use k8s_openapi::api::core::v1::{NodeSelectorRequirement, NodeSelectorTerm, PodSpec, Toleration};

use super::{
    key::Key,
    pods::{Life, PodRecord},
    relist::{Presence, Relist},
};
use crate::{
    api::{NodeGroup, quantity},
    model::{Change, Node, Taint},
};

const MAX_GROUPS: usize = 12;

/// What the scheduler weighs of a node.
struct Candidate {
    presence: Presence,
    name: Box<str>,
    labels: Box<[(Arc<str>, Arc<str>)]>,
    allocatable: Box<[(Arc<str>, f64)]>,
    taints: Box<[Taint]>,
    is_down: bool,
    unschedulable: bool,
    control_plane: bool,
}

#[derive(Default)]
pub struct Candidates {
    nodes: HashMap<Key, Candidate>,
    /// Nodes share nearly all of their labels.
    strings: HashSet<Arc<str>>,
}

impl Candidates {
    pub fn observe(&mut self, change: Change<Node>) {
        match change {
            Change::Listing(_) => Relist::begin(self.nodes.values_mut().map(|node| &mut node.presence), None),
            Change::Listed(_) => Relist::finish_and_remove(&mut self.nodes, None, |node| &node.presence),
            Change::Applied(node) => {
                let record = Candidate {
                    presence: Presence::new(""),
                    name: node.metadata.name.as_str().into(),
                    labels: node
                        .metadata
                        .labels
                        .iter()
                        .map(|(key, value)| (self.share(key), self.share(value)))
                        .collect(),
                    allocatable: node
                        .status
                        .allocatable
                        .iter()
                        .map(|(name, amount)| (self.share(name), amount.0))
                        .collect(),
                    is_down: node.status.conditions.iter().any(|it| it.kind == "Ready" && !it.is_true()),
                    unschedulable: node.spec.unschedulable,
                    control_plane: node.is_control_plane(),
                    taints: node.spec.taints.into(),
                };
                self.nodes.insert(Key::of(&node.metadata.name), record);
            }
            Change::Deleted(node) => {
                self.nodes.remove(&Key::of(&node.metadata.name));
            }
        }
    }

    /// Whether the node is known not to be Ready.
    pub fn is_down(&self, node: &str) -> bool {
        self.nodes.get(&Key::of(node)).is_some_and(|node| node.is_down)
    }

    fn share(&mut self, text: &str) -> Arc<str> {
        if let Some(shared) = self.strings.get(text) {
            return shared.clone();
        }
        if self.strings.len() == self.strings.capacity() {
            self.strings.retain(|shared| Arc::strong_count(shared) > 1);
            self.strings.reserve(self.strings.len());
        }
        let shared: Arc<str> = text.into();
        self.strings.insert(shared.clone());
        shared
    }
}

impl Candidate {
    fn label(&self, key: &str) -> Option<&str> {
        self.labels.iter().find(|(own, _)| **own == *key).map(|(_, value)| &**value)
    }

    fn allocatable(&self, resource: &str) -> f64 {
        self.allocatable.iter().find(|(name, _)| **name == *resource).map_or(0.0, |(_, amount)| *amount)
    }

    fn is_selected_by(&self, pod: &PodSpec) -> bool {
        let terms = required_terms(pod);
        let satisfies = |term: &NodeSelectorTerm| {
            term.match_expressions.iter().flatten().all(|requirement| holds(requirement, self.label(&requirement.key)))
                && term.match_fields.iter().flatten().all(|requirement| holds(requirement, Some(&self.name)))
        };
        pod.node_selector.iter().flatten().all(|(key, value)| self.label(key) == Some(value))
            && (terms.is_empty() || terms.iter().any(satisfies))
    }

    fn untolerated_taints(&self, pod: &PodSpec) -> Vec<String> {
        let blocks = |taint: &&Taint| {
            taint.effect != "PreferNoSchedule"
                && !pod.tolerations.iter().flatten().any(|toleration| tolerates(toleration, taint))
        };
        let describe = |Taint { key, value, effect }: &Taint| {
            if value.is_empty() { format!("{key}:{effect}") } else { format!("{key}={value}:{effect}") }
        };
        self.taints.iter().filter(blocks).map(describe).collect()
    }
}

pub fn required_terms(pod: &PodSpec) -> &[NodeSelectorTerm] {
    let affinity = pod.affinity.as_ref().and_then(|affinity| affinity.node_affinity.as_ref());
    let required = affinity.and_then(|affinity| affinity.required_during_scheduling_ignored_during_execution.as_ref());
    required.map_or(&[], |selector| &selector.node_selector_terms)
}

fn holds(requirement: &NodeSelectorRequirement, value: Option<&str>) -> bool {
    let values = requirement.values.as_deref().unwrap_or_default();
    let is_listed = value.is_some_and(|value| values.iter().any(|listed| listed == value));
    let numbers = || Some((value?.parse::<i64>().ok()?, values.first()?.parse::<i64>().ok()?));
    match requirement.operator.as_str() {
        "In" => is_listed,
        "NotIn" => !is_listed,
        "Exists" => value.is_some(),
        "DoesNotExist" => value.is_none(),
        "Gt" => numbers().is_some_and(|(own, bound)| own > bound),
        "Lt" => numbers().is_some_and(|(own, bound)| own < bound),
        _ => false,
    }
}

fn tolerates(toleration: &Toleration, taint: &Taint) -> bool {
    let is_unset_or =
        |field: &Option<String>, wanted: &str| field.as_deref().is_none_or(|own| own.is_empty() || own == wanted);
    is_unset_or(&toleration.effect, &taint.effect)
        && is_unset_or(&toleration.key, &taint.key)
        && (toleration.operator.as_deref() == Some("Exists")
            || toleration.value.as_deref().unwrap_or_default() == taint.value)
}

impl Candidates {
    /// The nodes, grouped by what keeps the Pod off them, those that it could use first.
    pub fn groups<'a>(
        &self,
        pod: &PodSpec,
        requests: &BTreeMap<String, f64>,
        pods: impl Iterator<Item = &'a PodRecord>,
        sees_all_pods: bool,
    ) -> Vec<NodeGroup> {
        let mut used: HashMap<Key, [f64; 2]> = HashMap::new();
        for record in pods.filter(|record| matches!(record.life, Life::Live | Life::Deleting)) {
            let [cpu, memory] = used.entry(record.node).or_default();
            *cpu += f64::from(record.cpu);
            *memory += f64::from(record.memory);
        }
        let free = |node: &Candidate| {
            let [cpu, memory] = used.get(&Key::of(&*node.name)).copied().unwrap_or_default();
            [
                ("cpu", (node.allocatable("cpu") - cpu).max(0.0)),
                ("memory", (node.allocatable("memory") - memory).max(0.0)),
            ]
        };
        // The share of the Pod's request that fits, in whichever resource is scarcest.
        let room = |node: &Candidate| {
            let shares = free(node)
                .into_iter()
                .filter_map(|(resource, free)| Some(free / requests.get(resource).filter(|asked| **asked > 0.0)?));
            shares.fold(f64::MAX, f64::min)
        };
        let mut groups: BTreeMap<_, Vec<&Candidate>> = BTreeMap::new();
        for node in self.nodes.values() {
            let obstacles =
                (!node.is_selected_by(pod), node.untolerated_taints(pod), node.unschedulable, node.control_plane);
            groups.entry(obstacles).or_default().push(node);
        }
        let describe =
            |((selector_mismatch, untolerated_taints, unschedulable, control_plane), nodes): (_, Vec<&Candidate>)| {
                let by_room =
                    |a: &&&Candidate, b: &&&Candidate| room(a).total_cmp(&room(b)).then_with(|| b.name.cmp(&a.name));
                let roomiest = nodes.iter().max_by(by_room)?;
                let largest = |resource: &str| nodes.iter().map(|node| node.allocatable(resource)).fold(0.0, f64::max);
                let entry = |resource: &str, amount| (resource.to_owned(), quantity::format(resource, amount));
                let known_free = free(roomiest).into_iter().filter(|_| sees_all_pods);
                Some(NodeGroup {
                    count: nodes.len() as u32,
                    example: roomiest.name.to_string(),
                    control_plane,
                    unschedulable,
                    untolerated_taints,
                    selector_mismatch,
                    allocatable: requests.keys().map(|resource| entry(resource, largest(resource))).collect(),
                    free: known_free.map(|(resource, amount)| entry(resource, amount)).collect(),
                })
            };
        groups.into_iter().take(MAX_GROUPS).filter_map(describe).collect()
    }
}
