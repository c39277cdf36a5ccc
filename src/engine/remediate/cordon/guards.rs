//! The reasons not to cordon a node that need no probe.

use std::collections::BTreeMap;

use jiff::SignedDuration;

use super::situation::Situation;
use crate::{
    api::RemediationState,
    engine::{
        correlate::nodes::{NodeProfile, NodeView},
        remediate::{
            journal::{NodeEntry, NodePhase},
            notice::{Guard, Notice, switched_off},
        },
    },
};

pub(super) struct Guards<'a> {
    pub situation: &'a Situation<'a>,
    pub entries: &'a BTreeMap<String, NodeEntry>,
    pub node: &'a NodeProfile,
}

impl Guards<'_> {
    /// Every guard that refuses, most lasting first.
    pub fn refusals(&self) -> impl Iterator<Item = Notice> {
        let checks: [fn(&Self) -> Option<Notice>; 12] = [
            |this| switched_off(this.situation.config.remediation.paused, this.node.is_opted_out),
            |this| {
                this.node.is_control_plane.then(|| Notice::blocked(Guard::ControlPlane, "It is a control-plane node."))
            },
            |this| {
                this.node.is_cordoned.then(|| Notice::blocked(Guard::AlreadyCordoned, "Somebody else has cordoned it."))
            },
            |this| claimed(this.node),
            Self::standing_back,
            |this| this.situation.breaker(),
            Self::max_nodes,
            Self::last_node,
            |this| this.half(Guard::HalfOfCluster, "the cluster", |_| true),
            |this| {
                this.half(Guard::HalfOfPool, &format!("pool {}", this.node.pool.as_ref()?), |other| {
                    other.pool == this.node.pool
                })
            },
            |this| {
                this.half(Guard::HalfOfZone, &format!("zone {}", this.node.zone.as_ref()?), |other| {
                    other.zone == this.node.zone
                })
            },
            Self::cool_down,
        ];
        checks.into_iter().filter_map(|check| check(self))
    }

    fn standing_back(&self) -> Option<Notice> {
        self.entries.get(&self.node.name).filter(|entry| entry.phase == NodePhase::Yielded).map(|_| stood_back())
    }

    /// Whether Coroner has cordoned the node, or may just have. A mark counts even if the journal has been lost.
    fn is_held(&self, node: &NodeProfile) -> bool {
        let phase = self.entries.get(&node.name).map(|entry| entry.phase);
        (node.is_cordoned && node.mark.is_some())
            || matches!(phase, Some(NodePhase::Cordoning | NodePhase::Cordoned | NodePhase::Releasing))
    }

    fn others(&self) -> impl Iterator<Item = &NodeView> {
        self.situation.fleet.iter().filter(|other| other.profile.name != self.node.name)
    }

    fn takes_pods(&self, other: &NodeView) -> bool {
        let node = &other.profile;
        node.is_ready && !(node.is_cordoned || node.is_under_pressure || other.looks_bad || self.is_held(node))
    }

    fn max_nodes(&self) -> Option<Notice> {
        let limit = self.situation.config.remediation.cordon.max_nodes.of(self.situation.fleet.len());
        (self.others().filter(|other| self.is_held(&other.profile)).count() >= limit).then(|| {
            Notice::blocked(Guard::MaxNodes, format!("Coroner may keep no more than {limit} cordoned (maxNodes)."))
        })
    }

    fn last_node(&self) -> Option<Notice> {
        let could_stand_in = |other: &NodeView| {
            is_worker(other) && self.takes_pods(other) && (self.node.is_tainted || !other.profile.is_tainted)
        };
        (!self.others().any(could_stand_in))
            .then(|| Notice::blocked(Guard::LastNode, "It is the last node that takes ordinary Pods."))
    }

    fn half(&self, guard: Guard, group: &str, is_member: impl Fn(&NodeProfile) -> bool) -> Option<Notice> {
        let members = || self.others().filter(|other| is_worker(other) && is_member(&other.profile));
        let (left, total) = (members().filter(|other| self.takes_pods(other)).count(), members().count() + 1);
        (left * 2 < total)
            .then(|| Notice::blocked(guard, format!("Less than half of the nodes in {group} would stay schedulable.")))
    }

    fn cool_down(&self) -> Option<Notice> {
        let period = self.situation.cool_down();
        let times = self.entries.iter().filter_map(|(name, entry)| match (*name == self.node.name, entry.phase) {
            (true, NodePhase::Cordoning) => None,
            (true, _) => Some(entry.at),
            (false, _) => Some(entry.cordoned_at),
        });
        let latest = times.max().filter(|latest| self.situation.now.duration_since(*latest) < period)?;
        let until = latest.checked_add(period + SignedDuration::from_secs(1)).ok()?.strftime("%FT%TZ");
        Some(Notice::blocked(Guard::CoolDown, format!("The cool-down lasts until {until}.")))
    }
}

impl Situation<'_> {
    /// Many bad nodes at once have a common cause, which moving their Pods would only spread.
    pub fn breaker(&self) -> Option<Notice> {
        let limit = self.config.remediation.cordon.max_unhealthy.of(self.fleet.len());
        (self.fleet.iter().filter(|node| node.looks_bad).count() > limit).then(|| {
            Notice::blocked(Guard::Breaker, format!("More than {limit} of the nodes look bad at once (maxUnhealthy)."))
        })
    }

    pub fn cool_down(&self) -> SignedDuration {
        let cordon = &self.config.remediation.cordon;
        cordon.cool_down.unwrap_or(cordon.stable_for).signed()
    }
}

pub(super) fn claimed(node: &NodeProfile) -> Option<Notice> {
    let claim = node.claim?.replace('_', " ");
    Some(Notice::blocked(Guard::Claimed, format!("An autoscaler, the cloud or kured has it in hand ({claim}).")))
}

pub(super) fn stood_back() -> Notice {
    let message =
        "Somebody else uncordoned the node or took the cordon over, so Coroner stands back until it works again.";
    Notice { guard: Some(Guard::StandingBack), ..Notice::new(RemediationState::Abandoned, message) }
}

/// Whether the node counts as capacity, whether or not it takes Pods just now.
fn is_worker(node: &NodeView) -> bool {
    !(node.is_in_transit || node.profile.is_control_plane && node.profile.is_tainted)
}
