//! Decides which of the containers at risk have a stream. It does no I/O.
//!
//! A fifth of the streams, in all and on each node, is kept for dying Pods, and Jobs' Pods that are not dying get at
//! most half. A higher risk takes the stream of a lower one, and at equal risk a namespace takes one from a namespace
//! that has at least two more.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use crate::{config, model::Risk};

/// The most that may wait for a stream.
const QUEUE: usize = 1000;

#[derive(Clone, Debug)]
pub struct Claim {
    pub id: String,
    pub namespace: String,
    pub node: String,
    pub risk: Risk,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Change {
    Granted(String),
    /// It gave way, and waits again.
    Displaced(String),
    /// The queue is full, and it is forgotten.
    Refused(String),
}

pub struct Budget {
    total: usize,
    per_node: usize,
    /// Both are in order of arrival.
    streaming: Vec<Claim>,
    waiting: Vec<Claim>,
}

impl Budget {
    pub fn new(config: &config::Follow) -> Self {
        let (total, per_node) = (config.max_streams, config.max_streams_per_node);
        Self { total, per_node, streaming: Vec::new(), waiting: Vec::new() }
    }

    pub fn add(&mut self, claim: Claim) {
        self.waiting.push(claim);
    }

    pub fn raise(&mut self, id: &str, risk: Risk) {
        if let Some(claim) = self.streaming.iter_mut().chain(&mut self.waiting).find(|claim| claim.id == id) {
            claim.risk = claim.risk.max(risk);
        }
    }

    pub fn remove(&mut self, id: &str) {
        self.streaming.retain(|claim| claim.id != id);
        self.waiting.retain(|claim| claim.id != id);
    }

    pub fn streaming(&self, risk: Risk) -> usize {
        self.streaming.iter().filter(|claim| claim.risk == risk).count()
    }

    pub fn is_waiting(&self, id: &str) -> bool {
        self.waiting.iter().any(|claim| claim.id == id)
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Hands out what is free, and says what changed.
    pub fn settle(&mut self) -> Vec<Change> {
        let mut changes = Vec::new();
        while let Some((chosen, displaced)) = self.next_grant() {
            let chosen = self.waiting.remove(chosen);
            if let Some(displaced) = displaced.map(|index| self.streaming.remove(index)) {
                changes.push(Change::Displaced(displaced.id.clone()));
                self.waiting.push(displaced);
            }
            changes.push(Change::Granted(chosen.id.clone()));
            self.streaming.push(chosen);
        }
        while self.waiting.len() > QUEUE {
            let Some(refused) = least_deserving(self.waiting.iter().enumerate(), &shares(&self.waiting)) else { break };
            changes.push(Change::Refused(self.waiting.remove(refused).id));
        }
        changes
    }

    /// The waiting claim that goes next, and the streaming one that must make room for it.
    fn next_grant(&self) -> Option<(usize, Option<usize>)> {
        let shares = shares(&self.streaming);
        let share = |claim: &Claim| shares.get(claim.namespace.as_str()).copied().unwrap_or(0);
        let mut queue: Vec<_> = self.waiting.iter().enumerate().collect();
        queue.sort_by_cached_key(|(_, claim)| (Reverse(claim.risk), share(claim)));
        let mut tried = HashSet::new();
        queue.retain(|(_, claim)| tried.insert((claim.risk as u8, &claim.namespace, &claim.node)));
        queue.into_iter().find_map(|(index, claim)| {
            let on_node = |other: &Claim| other.node == claim.node;
            let node_has_room =
                has_room(self.streaming.iter().filter(|other| on_node(other)), self.per_node, claim.risk);
            if node_has_room && has_room(self.streaming.iter(), self.total, claim.risk) {
                return Some((index, None));
            }
            let yields = |other: &Claim| {
                let is_outranked =
                    other.risk < claim.risk || (other.risk == claim.risk && share(other) > share(claim) + 1);
                is_outranked && (node_has_room || on_node(other))
            };
            let candidates = self.streaming.iter().enumerate().filter(|(_, other)| yields(other));
            Some((index, Some(least_deserving(candidates, &shares)?)))
        })
    }
}

fn has_room<'a>(streaming: impl Iterator<Item = &'a Claim> + Clone, limit: usize, risk: Risk) -> bool {
    // The streams that a risk and all below it may have together.
    let shares = [(Risk::Job, limit - limit / 2), (Risk::Annotated, limit - limit / 5), (Risk::Dying, limit)];
    let held_up_to = |highest| streaming.clone().filter(|claim| claim.risk <= highest).count();
    shares.into_iter().all(|(highest, share)| risk > highest || held_up_to(highest) < share)
}

fn shares(claims: &[Claim]) -> HashMap<&str, usize> {
    let mut shares = HashMap::new();
    for claim in claims {
        *shares.entry(claim.namespace.as_str()).or_default() += 1;
    }
    shares
}

/// The latest of the lowest risk in the namespace with the most.
fn least_deserving<'a>(
    claims: impl Iterator<Item = (usize, &'a Claim)>,
    shares: &HashMap<&str, usize>,
) -> Option<usize> {
    claims.max_by_key(|(_, claim)| (Reverse(claim.risk), shares.get(claim.namespace.as_str()))).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::{Change::*, *};

    fn budget(max_streams: usize, max_streams_per_node: usize) -> Budget {
        Budget::new(&config::Follow { max_streams, max_streams_per_node, ..Default::default() })
    }

    fn claim(budget: &mut Budget, id: impl ToString, namespace: &str, node: &str, risk: Risk) -> Vec<Change> {
        budget.add(Claim { id: id.to_string(), namespace: namespace.into(), node: node.into(), risk });
        budget.settle()
    }

    #[test]
    fn keeps_room_for_dying_pods_and_then_makes_more() {
        let mut budget = budget(100, 10);
        (0..12).for_each(|id| drop(claim(&mut budget, id, "a", "n", Risk::Unowned)));
        assert_eq!((budget.streaming(Risk::Unowned), budget.waiting()), (8, 4));
        assert_eq!(claim(&mut budget, "x", "a", "n", Risk::Dying), [Granted("x".into())]);
        budget.raise("11", Risk::Dying);
        assert_eq!(budget.settle(), [Granted("11".into())]);
        assert_eq!(claim(&mut budget, "y", "a", "n", Risk::Dying), [Displaced("7".into()), Granted("y".into())]);
        assert_eq!(claim(&mut budget, "z", "a", "other", Risk::Unowned), [Granted("z".into())]);
        budget.remove("x");
        assert_eq!(budget.settle(), [Granted("8".into())]);
    }

    #[test]
    fn jobs_get_half_and_give_way_to_any_other_risk() {
        let mut budget = budget(100, 10);
        (0..9).for_each(|id| drop(claim(&mut budget, id, "a", "n", Risk::Job)));
        assert_eq!(budget.streaming(Risk::Job), 5);
        (9..17).for_each(|id| drop(claim(&mut budget, id, "a", "n", Risk::Unowned)));
        assert_eq!((budget.streaming(Risk::Job), budget.streaming(Risk::Unowned)), (0, 8));
    }

    #[test]
    fn a_busy_namespace_shares_with_a_latecomer_and_is_refused_first() {
        let mut budget = budget(10, 100);
        (0..QUEUE + 8).for_each(|id| {
            budget.add(Claim { id: id.to_string(), namespace: "busy".into(), node: "n".into(), risk: Risk::Unowned })
        });
        budget.settle();
        let changes: Vec<_> =
            (0..6).flat_map(|id| claim(&mut budget, format!("q{id}"), "quiet", "n", Risk::Unowned)).collect();
        assert_eq!(shares(&budget.streaming), HashMap::from([("busy", 4), ("quiet", 4)]));
        assert_eq!(changes.iter().filter(|change| matches!(change, Refused(id) if !id.starts_with('q'))).count(), 6);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

        #[test]
        fn never_exceeds_a_limit(steps in prop::collection::vec(("[abc]", "[mno]", 0..5_usize, 0..60_usize), 0..60), total in 0..16_usize) {
            let mut budget = budget(total, 5);
            for (id, (namespace, node, step, other)) in steps.into_iter().enumerate() {
                match [Risk::Job, Risk::Unowned, Risk::Annotated, Risk::Dying].get(step) {
                    Some(risk) => drop(claim(&mut budget, id, &namespace, &node, *risk)),
                    None => budget.remove(&other.to_string()),
                }
                budget.settle();
                prop_assert!(budget.streaming.len() <= total);
                prop_assert!(budget.streaming(Risk::Job) <= total - total / 2);
                prop_assert!(budget.streaming.len() - budget.streaming(Risk::Dying) <= total - total / 5);
                prop_assert!(budget.streaming.iter().filter(|claim| claim.node == node).count() <= 5);
            }
        }
    }
}
