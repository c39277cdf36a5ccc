//! What remediation may know of nodes and Jobs.

use std::{cell::LazyCell, collections::HashSet, sync::Arc};

use jiff::Timestamp;

use super::record::leaving_reason;
use crate::{
    api::{Class, Outcome, keys},
    config::Config,
    engine::detect::{Detector, Workload, key::Key},
    model::Node,
};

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

#[derive(Clone, Debug, Default)]
pub struct NodeView {
    pub profile: Arc<NodeProfile>,
    /// The incident that a cordon would help with.
    pub trouble: Option<Trouble>,
    /// Whether it is not Ready or its Pods are overdue, even if it is not blamed for that.
    pub looks_bad: bool,
    /// Whether it is joining, leaving or shutting down.
    pub is_in_transit: bool,
    /// When its kubelet last did anything to a Pod.
    pub progressed_at: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    /// The name of its report.
    pub report: String,
    pub since: Timestamp,
    /// Whether a Pod that does nothing would run into it.
    pub shows_in_probe: bool,
}

/// A Job, as its watch last showed it.
#[derive(Clone, Debug)]
pub struct JobSighting {
    pub workload: Arc<Workload>,
    pub outcome: Outcome,
    pub deleted_at: Option<Timestamp>,
    /// Whether the detector itself finds it failed, stuck or without Pods. A report shows nothing: anyone may make one.
    pub is_reported: bool,
}

impl Detector {
    /// Every node, in no order.
    pub fn fleet(&self) -> Vec<NodeView> {
        let views = self.nodes.nodes.values().map(|node| {
            let incidents = [Class::NodeFault, Class::NodeUnresponsive].map(|class| node.incident(class));
            NodeView {
                profile: node.profile.clone(),
                trouble: incidents.into_iter().flatten().next().map(|incident| Trouble {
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

    /// The Jobs that `wanted` picks, including those deleted in the last two minutes.
    pub fn sightings(&self, wanted: impl Fn(&Workload) -> bool) -> Vec<JobSighting> {
        let stuck = LazyCell::new(|| self.stuck_workloads());
        let jobs = self.jobs.values().filter(|job| wanted(&job.workload));
        jobs.map(|job| JobSighting {
            workload: job.workload.clone(),
            outcome: job.outcome,
            deleted_at: job.deleted_at,
            is_reported: !self.job_is_ignored(job.workload.uid())
                && (job.outcome == Outcome::Failed
                    || (job.is_idle && job.should_be_running())
                    || stuck.contains(&job.workload.key())),
        })
        .collect()
    }

    /// The workloads whose Pods are stuck through no fault of a node.
    fn stuck_workloads(&self) -> HashSet<Key> {
        let pods = self.waits.keys().filter(|pod| self.is_stuck(pod) && !self.nodes.victims.withholds(pod));
        pods.filter_map(|pod| self.pods.get(pod)).map(|record| record.workload).collect()
    }
}
