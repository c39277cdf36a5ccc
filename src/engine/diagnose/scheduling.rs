//! Names the reason that really keeps a Pod from being scheduled.
//!
//! The scheduler counts each node under the first test that it fails: cordon, taints, selector, ports, resources,
//! volumes, affinity. Nodes that fail early are mostly not meant for the Pod, so the later reasons are the telling ones.

mod reasons;
mod resources;

use self::reasons::{Obstacle, Reason};
use super::{
    candidate::{Candidate, Weight},
    command::Command,
    input::{DiagnosisInput, amount, event_quote},
    quote::{clip, quote},
};
use crate::api::{Cause, Confidence, NodeGroup, Symptom};

pub fn candidate(input: &DiagnosisInput) -> Option<Candidate> {
    if !input.pod.scheduling_gates.is_empty() {
        let gates = input.pod.scheduling_gates.join(", ");
        return Some(
            found(Cause::Unknown, format!("The Pod waits for its scheduling gate {gates} to be lifted."))
                .at_most(Confidence::Low)
                .citing([input.spec_quote(&format!("schedulingGates: {gates}"))])
                .suggesting("Check the controller that owns the gate, such as a queue that waits for quota."),
        );
    }
    if input.occurrence.node.as_ref().is_some_and(|node| !node.name.is_empty()) {
        return None;
    }
    if let Some(unseen) = unseen(input) {
        return Some(unseen);
    }
    // The event is cut at 1 KiB and the condition is not.
    let condition =
        input.pod.conditions.iter().find(|condition| condition.kind == "PodScheduled" && !condition.message.is_empty());
    let stated = condition.map(|condition| (&condition.message, "condition PodScheduled".to_owned()));
    let events = input.events(&["FailedScheduling"]).map(|event| (&event.message, event_quote(event).origin));
    let (message, origin, reasons) = stated
        .into_iter()
        .chain(events)
        .map(|(message, origin)| (message, origin, reasons::parse(message)))
        .find(|(message, _, reasons)| !reasons.is_empty() || message.contains("no nodes available"))?;

    let mut candidate = explain(input, &reasons);
    let shown = message.split(" preemption: ").next().unwrap_or_default();
    candidate.finding.evidence.insert(0, quote(origin, shown.trim_end_matches(',')));
    Some(candidate)
}

/// A scheduler leaves a condition on each Pod that it tries, even one that it cannot place.
fn unseen(input: &DiagnosisInput) -> Option<Candidate> {
    let pod = input.pod;
    let has_waited = pod.phase == "Pending" && pod.created_at.is_some() && input.occurrence.symptom == Symptom::Pending;
    if !has_waited
        || !pod.conditions.is_empty()
        || !input.occurrence.events.is_empty()
        || input.occurrence.waiting.is_some()
    {
        return None;
    }
    let proof = input.status_quote("phase: Pending, with no node, no PodScheduled condition and no event");
    Some(match pod.scheduler.as_str() {
        "" => found(
            Cause::SchedulerUnavailable,
            "No scheduler has looked at the Pod: kube-scheduler is down, or far behind.".into(),
        )
        .citing([proof])
        .running(
            Command::new("kubectl -n kube-system get lease kube-scheduler -o yaml")
                .to("Check that the scheduler is up and renews its Lease."),
        ),
        name => found(
            Cause::SchedulerUnavailable,
            format!("No scheduler has looked at the Pod, which asks for the scheduler {name}."),
        )
        .at_most(Confidence::Medium)
        .citing([proof, input.spec_quote(&format!("schedulerName: {name}"))])
        .suggesting(
            "Check that a scheduler of that name runs and is not holding the Pod in a queue, or remove schedulerName.",
        ),
    })
}

fn found(cause: Cause, summary: String) -> Candidate {
    Candidate::new("scheduling", cause, Confidence::High, Weight::Stated, summary)
}

fn is_control_plane(taint: &str) -> bool {
    [
        "node-role.kubernetes.io/control",
        "node-role.kubernetes.io/master",
        "node-role.kubernetes.io/etcd",
        "CriticalAddonsOnly",
    ]
    .iter()
    .any(|key| taint.starts_with(key))
}

fn explain(input: &DiagnosisInput, reasons: &[Reason]) -> Candidate {
    let is_late =
        |reason: &&Reason| !matches!(reason.obstacle, Obstacle::Cordoned | Obstacle::Taint(_) | Obstacle::Selector);
    let late: Vec<_> = reasons.iter().filter(is_late).collect();
    // A claim holds the Pod back everywhere. Otherwise go by the most nodes, and of equals by what is easiest to mend.
    let rank = |reason: &&&Reason| {
        (reason.obstacle == Obstacle::Claim, reason.nodes, matches!(reason.obstacle, Obstacle::Resource(_)))
    };
    let Some(main) = late.iter().rev().max_by(|a, b| rank(a).cmp(&rank(b))) else {
        return excluded_everywhere(input, reasons);
    };
    let same_kind = |other: &&Reason| std::mem::discriminant(&other.obstacle) == std::mem::discriminant(&main.obstacle);
    let certainty = if late.iter().all(same_kind) { Confidence::High } else { Confidence::Medium };
    let candidate = match &main.obstacle {
        Obstacle::Resource(scarcest) => {
            if let Some(taint) = taint_on_devices(input, reasons, scarcest) {
                return tainted(&taint, &format!("the nodes that offer {scarcest}")).at_most(Confidence::Medium);
            }
            let others = late.iter().filter_map(|reason| match &reason.obstacle {
                Obstacle::Resource(name) if name != scarcest => Some(name.as_str()),
                _ => None,
            });
            resources::insufficient(input, &[scarcest.as_str()].into_iter().chain(others).collect::<Vec<_>>(), main.nodes)
        }
        Obstacle::Claim => unbound_claim(input, main),
        Obstacle::HostPort => found(Cause::PortInUse, "The Pod cannot be scheduled: a host port that it asks for is taken on every node that it may use.".into())
            .at_most(Confidence::Medium)
            .suggesting("Drop hostPort or hostNetwork, or run at most one such Pod for each node, with maxSurge: 0 for rollouts."),
        Obstacle::VolumeZone => found(Cause::AffinityConflict, format!("The Pod's volume{} is tied to a zone or node where the Pod cannot run.", claims(input)))
            .at_most(Confidence::Medium)
            .suggesting("Make room in the volume's zone. For new volumes, use a StorageClass with volumeBindingMode: WaitForFirstConsumer."),
        _ => found(Cause::AffinityConflict, format!("The Pod's own placement rules exclude every node that it could use: {} {}.", main.nodes, main.text))
            .suggesting("Add nodes or zones, run fewer replicas, or make the rule a preference (preferredDuringScheduling, or whenUnsatisfiable: ScheduleAnyway). A rollout needs one place more than there are replicas, unless maxSurge is 0."),
    };
    candidate.at_most(certainty)
}

/// The taint that keeps the Pod off the only nodes that have the device that it wants.
fn taint_on_devices(input: &DiagnosisInput, reasons: &[Reason], resource: &str) -> Option<String> {
    let (_, device) = resource.split_once('/')?;
    let offers = |group: &&NodeGroup| amount(&group.allocatable, resource).is_some_and(|(_, count)| count > 0.0);
    let offering: Vec<_> =
        input.occurrence.candidates.iter().filter(offers).filter(|group| !group.selector_mismatch).collect();
    if offering.is_empty() {
        return taints(reasons).find(|taint| taint.contains(device)).map(str::to_owned);
    }
    let all_tainted = offering.iter().all(|group| !group.untolerated_taints.is_empty());
    offering.first()?.untolerated_taints.first().filter(|_| all_tainted).cloned()
}

fn taints(reasons: &[Reason]) -> impl Iterator<Item = &str> {
    reasons.iter().filter_map(|reason| match &reason.obstacle {
        Obstacle::Taint(taint) => Some(taint.as_str()),
        _ => None,
    })
}

/// Every node is cordoned, tainted or not selected. The question is which of them the Pod was meant for.
fn excluded_everywhere(input: &DiagnosisInput, reasons: &[Reason]) -> Candidate {
    let has = |obstacle: Obstacle| reasons.iter().any(|reason| reason.obstacle == obstacle);
    if reasons.is_empty() {
        return found(Cause::InsufficientResources, "The cluster has no nodes to schedule the Pod on.".into())
            .at_most(Confidence::Medium)
            .suggesting("Add nodes, or find why they do not register.");
    }
    let groups = &input.occurrence.candidates;
    let selected: Vec<_> = groups.iter().filter(|group| !group.selector_mismatch).collect();
    let mut barring: Vec<&str> =
        selected.iter().flat_map(|group| &group.untolerated_taints).map(String::as_str).collect();
    let mut certainty = Confidence::High;
    if has(Obstacle::Selector) {
        let counted: u64 = reasons.iter().map(|reason| u64::from(reason.nodes)).sum();
        let all_known = groups.iter().map(|group| u64::from(group.count)).sum::<u64>() >= counted;
        let selector = selector(input);
        let is_barred = !barring.is_empty() || selected.iter().any(|group| group.unschedulable);
        if !is_barred {
            // Without the nodes to look at, a taint that shares a word with the selector marks the intended pool.
            let wants_control_plane = selector.contains("node-role.kubernetes.io/");
            let suspects: Vec<_> =
                taints(reasons).filter(|taint| wants_control_plane || !is_control_plane(taint)).collect();
            let shares_word = |taint: &&str| {
                taint.split(['=', '/']).any(|word| {
                    word.len() > 2 && word != "true" && !word.ends_with("kubernetes.io") && selector.contains(word)
                })
            };
            let intended =
                suspects.iter().copied().find(|taint| shares_word(taint) || taint.starts_with("node.kubernetes.io/"));
            certainty =
                if all_known || (suspects.is_empty() && !has(Obstacle::Cordoned) && !selector.contains("hostname")) {
                    Confidence::High
                } else {
                    Confidence::Medium
                };
            match intended.filter(|_| !all_known) {
                Some(taint) => barring.push(taint),
                None => return unselected(input, &selector).at_most(certainty),
            }
        }
    }
    barring.extend(taints(reasons).filter(|taint| !taint.is_empty() && !has(Obstacle::Selector)));
    let taint = barring.iter().find(|taint| !is_control_plane(taint) && !taint.contains("/unschedulable"));
    match taint.or(barring.first().filter(|_| !has(Obstacle::Cordoned))) {
        Some(taint) => tainted(taint, "the nodes that it could use").at_most(certainty),
        None if has(Obstacle::Cordoned) => found(
            Cause::UntoleratedTaint,
            "The Pod cannot be scheduled: the nodes that it could use are cordoned or not ready.".into(),
        )
        .at_most(Confidence::Medium)
        .running(Command::new("kubectl get nodes").to("See which, and uncordon them once their maintenance is over.")),
        None => tainted("", "the nodes that it could use"),
    }
}

fn tainted(taint: &str, nodes: &str) -> Candidate {
    let named = if taint.is_empty() { "a taint".into() } else { format!("the taint {taint}") };
    let key = taint.split(['=', ':']).next().unwrap_or_default();
    let advice = match key {
        "" => "Add a toleration for the taint, or add nodes without it.".into(),
        _ if key.starts_with("node.kubernetes.io/") || key.starts_with("node.cloudprovider.") => {
            "Kubernetes sets that taint while a node is unfit: mend the node rather than tolerate it.".into()
        }
        _ => format!(
            "If the Pod belongs there, add tolerations: [{{key: \"{key}\", operator: Exists}}]; otherwise add nodes without the taint."
        ),
    };
    found(Cause::UntoleratedTaint, format!("The Pod does not tolerate {named} on {nodes}.")).suggesting(advice).running(
        Command::new("kubectl get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints[*].key")
            .to("List the nodes' taints."),
    )
}

fn selector(input: &DiagnosisInput) -> String {
    let labels = input.pod.node_selector.iter().map(|(key, value)| format!("{key}={value}"));
    let affinity = Some(input.pod.node_affinity.join(" or ")).filter(|terms| !terms.is_empty());
    labels.chain(affinity).collect::<Vec<_>>().join(",")
}

fn unselected(input: &DiagnosisInput, selector: &str) -> Candidate {
    let summary = format!("No available node matches the Pod's node selector or affinity {}", clip(selector, 200));
    found(Cause::NodeSelectorMismatch, format!("{}.", summary.trim_end()))
        .citing([input.spec_quote(selector)])
        .suggesting("Correct the selector, or label the nodes that it is meant for.")
        .running(Command::new("kubectl get nodes --show-labels").to("Compare it with the nodes' labels."))
}

/// The Pod's claims, each after a space.
fn claims(input: &DiagnosisInput) -> String {
    let claims = input.pod.volumes.iter().filter(|volume| volume.kind == "persistentVolumeClaim");
    claims.map(|volume| format!(" {}", volume.source)).collect::<Vec<_>>().join(",")
}

fn unbound_claim(input: &DiagnosisInput, reason: &Reason) -> Candidate {
    let (summary, advice) = match reason.text.split('"').nth(1) {
        Some(claim) if reason.text.contains("not found") => (
            format!("The Pod's PersistentVolumeClaim {claim} does not exist."),
            "Create the claim in this namespace, or correct claimName.",
        ),
        Some(claim) if reason.text.contains("being deleted") => (
            format!("The Pod's PersistentVolumeClaim {claim} is being deleted."),
            "Let the deletion finish, then create the claim again.",
        ),
        _ => (
            format!("The Pod's PersistentVolumeClaim{} is not bound to a volume that it can use.", claims(input)),
            "Check that the claim's StorageClass exists and its provisioner runs, or that a PersistentVolume of the right size, class and access mode is free.",
        ),
    };
    found(Cause::VolumeClaimUnbound, summary)
        .suggesting(advice)
        .running(input.kubectl("describe pvc").to("The claim's own events say why."))
}
