//! What remediation may know of nodes.

use std::sync::Arc;

use jiff::Timestamp;

use super::{NodeWatch, profile::NodeProfile};
use crate::api::Class;

#[derive(Clone, Debug, Default)]
pub struct NodeView {
    pub profile: Arc<NodeProfile>,
    /// The incident that a cordon would help with.
    pub problem: Option<NodeProblem>,
    /// Whether it is not Ready or its Pods are overdue, even if it is not blamed for that.
    pub looks_bad: bool,
    /// Whether it is joining, leaving or shutting down.
    pub is_in_transit: bool,
    /// When its kubelet last did anything to a Pod.
    pub progressed_at: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeProblem {
    /// The name of its report.
    pub report: String,
    pub since: Timestamp,
    /// Whether a Pod that does nothing would run into it.
    pub shows_in_probe: bool,
}

impl NodeWatch {
    /// Every node, in no order.
    pub fn fleet(&self) -> Vec<NodeView> {
        let views = self.nodes.values().map(|node| {
            let incidents = [Class::NodeFault, Class::NodeUnresponsive].map(|class| node.incident(class));
            NodeView {
                profile: node.profile.clone(),
                problem: incidents.into_iter().flatten().next().map(|incident| NodeProblem {
                    report: node.report_name(incident.class),
                    since: incident.since,
                    shows_in_probe: incident.fault.is_none_or(|fault| fault.shows_in_probe()),
                }),
                looks_bad: node.expected.is_none() && (!node.profile.is_ready || node.has_overdue_pods),
                is_in_transit: node.expected.is_some(),
                progressed_at: node.progressed_at,
            }
        });
        views.collect()
    }
}
