//! What a Node object says about itself.

use crate::{api::keys, config::Config, model::Node};

const KURED_ANNOTATION: &str = "weave.works/kured-reboot-in-progress";

const ZONE_LABELS: [&str; 2] = ["topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"];
const POOL_LABELS: [&str; 9] = [
    "karpenter.sh/nodepool",
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "cloud.google.com/gke-nodepool",
    "kubernetes.azure.com/agentpool",
    "agentpool",
    "doks.digitalocean.com/node-pool",
    "kops.k8s.io/instancegroup",
    "worker.gardener.cloud/pool",
];

/// What the Node object itself says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NodeProfile {
    pub name: String,
    pub uid: String,
    pub resource_version: String,
    pub is_ready: bool,
    pub is_cordoned: bool,
    pub is_control_plane: bool,
    /// Whether a taint keeps ordinary Pods off it.
    pub is_tainted: bool,
    /// Whether one of its conditions, such as disk pressure, keeps all Pods off it.
    pub is_under_pressure: bool,
    pub is_windows: bool,
    pub is_opted_out: bool,
    /// Whether it asks that its Pods not be disrupted.
    pub resists_drain: bool,
    /// Why an autoscaler, a cloud or kured has a claim on it, if one has.
    pub claim: Option<&'static str>,
    pub zone: Option<String>,
    pub pool: Option<String>,
    /// The value of [`keys::CORDON_ANNOTATION`].
    pub mark: Option<String>,
    pub approval: Option<String>,
}

impl NodeProfile {
    pub fn of(node: &Node, config: &Config) -> Self {
        let meta = &node.metadata;
        let pool_labels = config.remediation.cordon.pool_labels.iter().map(String::as_str);
        Self {
            name: meta.name.clone(),
            uid: meta.uid.clone(),
            resource_version: meta.resource_version.clone(),
            is_ready: node.ready().is_some_and(|ready| ready.is_true()),
            is_cordoned: node.spec.unschedulable,
            is_control_plane: node.is_control_plane(),
            is_tainted: node.spec.taints.iter().any(|taint| taint.effect != "PreferNoSchedule"),
            is_under_pressure: node.spec.taints.iter().any(|taint| taint.key.starts_with("node.kubernetes.io/")),
            is_windows: meta.label("kubernetes.io/os") == Some("windows"),
            is_opted_out: meta.label(keys::NO_REMEDIATION_LABEL) == Some("true"),
            resists_drain: meta.annotation("karpenter.sh/do-not-disrupt") == Some("true"),
            claim: leaving_reason(node).or(meta.annotation(KURED_ANNOTATION).map(|_| "maintenance")),
            zone: ZONE_LABELS.iter().find_map(|key| meta.label(key)).map(str::to_owned),
            pool: pool_labels.chain(POOL_LABELS).find_map(|key| meta.label(key)).map(str::to_owned),
            mark: meta.annotation(keys::CORDON_ANNOTATION).map(str::to_owned),
            approval: meta.annotation(keys::APPROVE_ANNOTATION).map(str::to_owned),
        }
    }
}

/// Why the node is on its way out, as a metric label.
pub(super) fn leaving_reason(node: &Node) -> Option<&'static str> {
    let tainted = node.spec.taints.iter().find_map(|taint| match taint.key.as_str() {
        "ToBeDeletedByClusterAutoscaler" | "karpenter.sh/disrupted" | "karpenter.sh/disruption" => Some("scale_down"),
        "cloud.google.com/impending-node-termination"
        | "aws-node-termination-handler/spot-itn"
        | "aws-node-termination-handler/rebalance-recommendation" => Some("spot_reclaim"),
        "aws-node-termination-handler/asg-lifecycle-termination" => Some("scale_down"),
        "node.cloudprovider.kubernetes.io/shutdown" | "aws-node-termination-handler/scheduled-maintenance" => {
            Some("shutdown")
        }
        _ => None,
    });
    let is_shutting_down = node.ready().is_some_and(|ready| ready.message.contains("node is shutting down"));
    tainted.or(node.metadata.deletion_timestamp.map(|_| "scale_down")).or(is_shutting_down.then_some("shutdown"))
}
