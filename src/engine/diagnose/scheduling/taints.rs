//! Which taint keeps a Pod off the nodes that it was meant for. The control plane's are never there to be tolerated.

use super::{
    found,
    reasons::{Obstacle, Reason},
};
use crate::{
    api::{Cause, Confidence, NodeGroup, Suggestion},
    engine::diagnose::{
        candidate::Candidate,
        command::Command,
        input::{DiagnosisInput, amount},
    },
};

pub fn is_control_plane(taint: &str) -> bool {
    [
        "node-role.kubernetes.io/control",
        "node-role.kubernetes.io/master",
        "node-role.kubernetes.io/etcd",
        "CriticalAddonsOnly",
        "components.gke.io/gke-managed-components",
    ]
    .iter()
    .any(|key| taint.starts_with(key))
}

/// Whether these are the control plane's nodes, and closed to the Pod on purpose rather than for being unfit.
pub fn is_reserved(group: &NodeGroup) -> bool {
    let closes = |taint: &String| is_control_plane(taint) || (group.control_plane && !is_set_when_unfit(taint));
    group.untolerated_taints.iter().any(closes) || (group.control_plane && group.unschedulable)
}

fn is_set_when_unfit(taint: &str) -> bool {
    const PREFIXES: [&str; 8] = [
        "node.kubernetes.io/",
        "node.cloudprovider.",
        "karpenter.sh/disrupt",
        "karpenter.sh/unregistered",
        "ToBeDeletedByClusterAutoscaler",
        "aws-node-termination-handler/",
        "cloud.google.com/impending-node-termination",
        "node.cluster.x-k8s.io/uninitialized",
    ];
    let key = taint.split(['=', ':']).next().unwrap_or_default();
    // Cilium, Istio and several storage drivers hold Pods back in this way until their agent runs.
    key.ends_with("not-ready") || PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

/// Each is empty where the scheduler does not name it.
pub fn taints(reasons: &[Reason]) -> impl Iterator<Item = &str> {
    reasons.iter().filter_map(|reason| match &reason.obstacle {
        Obstacle::Taint(taint) => Some(taint.as_str()),
        _ => None,
    })
}

/// A taint that keeps the Pod off the only nodes that have the device that it wants.
pub fn on_devices(input: &DiagnosisInput, reasons: &[Reason], resource: &str, message: &str) -> Option<Candidate> {
    let (_, device) = resource.split_once('/')?;
    let groups = &input.occurrence.candidates;
    let offers = |group: &&NodeGroup| amount(&group.allocatable, resource).is_some_and(|(_, count)| count > 0.0);
    let offering: Vec<_> = groups.iter().filter(offers).filter(|group| !group.selector_mismatch).collect();
    let taint = match offering.iter().min_by_key(|group| is_reserved(group)) {
        Some(_) if offering.iter().any(|group| group.untolerated_taints.is_empty()) => return None,
        Some(group) if is_reserved(group) => return Some(only_control_plane("")),
        Some(group) => group.untolerated_taints.first()?,
        None if groups.is_empty() && taints(reasons).any(str::is_empty) => return unnamed(resource, message),
        None => taints(reasons).find(|taint| taint.contains(device))?,
    };
    Some(tainted(taint, &format!("the nodes that offer {resource}")).at_most(Confidence::Medium))
}

/// Without the nodes to look at. Preemption is tried only on nodes that have the device, so those would be merely busy.
fn unnamed(resource: &str, message: &str) -> Option<Candidate> {
    let preemption = message.split_once(" preemption: ").map_or("", |(_, rest)| rest);
    if preemption.contains("No preemption victims") || preemption.contains("Insufficient") {
        return None;
    }
    let summary = format!(
        "No node that the Pod may use offers {resource}; the nodes that do most likely have a taint that it does not tolerate."
    );
    let advice = format!(
        "Tolerate the taint of the worker nodes that offer {resource}. If none does, check the device plugin, or add such nodes."
    );
    Some(found(Cause::UntoleratedTaint, summary).at_most(Confidence::Medium).suggesting(advice).running(listing()))
}

pub fn tainted(taint: &str, nodes: &str) -> Candidate {
    if is_control_plane(taint) {
        return only_control_plane(taint);
    }
    let named = if taint.is_empty() { "a taint".into() } else { format!("the taint {taint}") };
    let key = taint.split(['=', ':']).next().unwrap_or_default();
    let advice = match key {
        "" => "If the taint marks a pool of workers where the Pod belongs, tolerate it; otherwise add worker nodes without it.".into(),
        _ if is_set_when_unfit(key) => {
            "That taint is set while a node is unfit or leaving: mend the node rather than tolerate it, or add another.".into()
        }
        _ => format!(
            "If the Pod belongs there, add tolerations: [{{key: \"{key}\", operator: Exists}}]; otherwise add nodes without the taint."
        ),
    };
    found(Cause::UntoleratedTaint, format!("The Pod does not tolerate {named} on {nodes}."))
        .suggesting(advice)
        .running(listing())
}

pub fn only_control_plane(taint: &str) -> Candidate {
    let sign = if taint.is_empty() { String::new() } else { format!(" ({taint})") };
    let summary =
        format!("The only nodes that the Pod could use run the cluster's own components, and are closed to it{sign}.");
    found(Cause::UntoleratedTaint, summary)
        .suggesting("Add worker nodes or find why they are missing, and make sure that the Pod's selector allows them.")
        .running(Command::new("kubectl get nodes").to("See which workers there are."))
}

fn listing() -> Option<Suggestion> {
    Command::new("kubectl get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints[*].key")
        .to("List the nodes' taints.")
}
