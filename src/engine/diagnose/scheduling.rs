//! Names the reason that really keeps a Pod from being scheduled.
//!
//! The scheduler counts each node under the first test that it fails: cordon, taints, selector, ports, resources,
//! volumes, affinity. Nodes that fail early are mostly not meant for the Pod, so the later reasons are the telling ones.

mod reasons;
mod resources;
mod taints;

use self::{
    reasons::{Obstacle, Reason},
    taints::{is_control_plane, tainted, taints},
};
use super::{
    candidate::{Candidate, Weight},
    command::Command,
    input::{DiagnosisInput, event_quote},
    quote::{clip, quote},
};
use crate::api::{Cause, Confidence, Suggestion, Symptom};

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
    if let Some(held) = awaits_device_claim(input) {
        return Some(held);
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
    let said: Vec<_> =
        stated.into_iter().chain(events).map(|(message, origin)| (message, origin, reasons::parse(message))).collect();
    let has_no_nodes = |message: &str| message.contains("no nodes available");
    let (message, origin, reasons) =
        said.iter().find(|(message, _, reasons)| !reasons.is_empty() || has_no_nodes(message)).or(said.first())?;

    let mut candidate = if reasons.is_empty() && !has_no_nodes(message) {
        quoted(input, message)
    } else {
        explain(input, reasons, message)
    };
    let shown = message.split(" preemption: ").next().unwrap_or_default();
    candidate.finding.evidence.insert(0, quote(origin, shown.trim_end_matches(',')));
    Some(candidate)
}

/// A scheduler leaves a condition on each Pod that it tries, even one that it cannot place.
fn unseen(input: &DiagnosisInput) -> Option<Candidate> {
    let pod = input.pod;
    let has_waited = pod.phase == "Pending" && pod.created_at.is_some() && input.occurrence.symptom == Symptom::Pending;
    // Schedulers word their reasons alike: Scheduled, FailedScheduling, Unschedulable. Policy engines write events too.
    let was_seen = input.occurrence.events.iter().any(|event| event.reason.to_lowercase().contains("schedul"));
    if !has_waited || !pod.conditions.is_empty() || was_seen || input.occurrence.waiting.is_some() {
        return None;
    }
    let proof =
        input.status_quote("phase: Pending, with no node, no PodScheduled condition and no event from a scheduler");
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

/// Until all of a Pod's ResourceClaims exist, the scheduler keeps it out of its queue and says nothing.
fn awaits_device_claim(input: &DiagnosisInput) -> Option<Candidate> {
    let is_untried = input.pod.conditions.is_empty()
        && input.events(&["FailedScheduling"]).next().is_none()
        && input.occurrence.node.as_ref().is_none_or(|node| node.name.is_empty());
    if !is_untried || input.pod.resource_claims.is_empty() {
        return None;
    }
    let claims = clip(&input.pod.resource_claims.join(", "), 200);
    let summary = format!(
        "The scheduler has not tried the Pod, most likely because a ResourceClaim or its template does not exist: {claims}."
    );
    Some(
        found(Cause::Unknown, summary)
            .at_most(Confidence::Low)
            .citing(input.events(&["FailedResourceClaimCreation"]).take(1).map(event_quote))
            .citing([input.spec_quote(&format!("resourceClaims: {claims}"))])
            .running(device_claims(input)),
    )
}

fn device_claims(input: &DiagnosisInput) -> Option<Suggestion> {
    let advice =
        "Check that the Pod's ResourceClaims, their templates and their DeviceClasses exist, and who holds them.";
    input.kubectl("get resourceclaims,resourceclaimtemplates,deviceclasses").to(advice)
}

/// Repeats what the scheduler says, where that is not understood well enough to name a cause.
fn quoted(input: &DiagnosisInput, words: &str) -> Candidate {
    let summary =
        format!("The Pod cannot be scheduled, and its scheduler says: {}.", clip(words.trim_end_matches('.'), 240));
    let candidate = found(Cause::Unknown, summary).at_most(Confidence::Low);
    if reasons::is_about_a_device_claim(words) {
        candidate.running(device_claims(input))
    } else if reasons::is_about_a_gang(words) {
        let advice = "It starts only together with the rest of its group. The group's events say what holds that back, such as its queue's quota.";
        candidate.running(input.kubectl("describe podgroups").to(advice))
    } else {
        candidate.suggesting("Look those words up in the manual of the scheduler, or of the plug-in that adds them.")
    }
}

fn explain(input: &DiagnosisInput, reasons: &[Reason], message: &str) -> Candidate {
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
            if let Some(candidate) = taints::on_devices(input, reasons, scarcest, message) {
                return candidate;
            }
            let others = late.iter().filter_map(|reason| match &reason.obstacle {
                Obstacle::Resource(name) if name != scarcest => Some(name.as_str()),
                _ => None,
            });
            resources::insufficient(input, &[scarcest.as_str()].into_iter().chain(others).collect::<Vec<_>>(), main.nodes)
        }
        Obstacle::Claim => unbound_claim(input, main),
        Obstacle::Unknown if main.nodes == 0 => quoted(input, &main.text),
        Obstacle::Unknown => quoted(input, &format!("{} {}", main.nodes, main.text)),
        Obstacle::VolumeInUse => found(Cause::VolumeMountFailed, format!("The Pod's volume{} is in use by another Pod, and only one may use it at a time.", claims(input)))
            .suggesting("Stop the Pod that holds it, or give each Pod a claim of its own. A Deployment with a ReadWriteOncePod claim needs one replica and strategy: Recreate.")
            .running(input.kubectl("describe pvc").to("See which Pod holds it, under Used By.")),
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

/// Every node is cordoned, tainted or not selected. The question is which of them the Pod was meant for.
fn excluded_everywhere(input: &DiagnosisInput, reasons: &[Reason]) -> Candidate {
    let has = |obstacle: Obstacle| reasons.iter().any(|reason| reason.obstacle == obstacle);
    if reasons.is_empty() {
        return found(Cause::InsufficientResources, "The cluster has no nodes to schedule the Pod on.".into())
            .at_most(Confidence::Medium)
            .suggesting("Add nodes, or find why they do not register.");
    }
    let groups = &input.occurrence.candidates;
    let wants_control_plane = ["control", "master", "etcd"]
        .iter()
        .any(|role| selector(input).contains(&format!("node-role.kubernetes.io/{role}")));
    let (reserved, selected): (Vec<_>, Vec<_>) =
        groups.iter().filter(|group| !group.selector_mismatch).partition(|group| taints::is_reserved(group));
    let is_aimed_at_them = wants_control_plane || selector(input).contains("hostname") || !has(Obstacle::Selector);
    if selected.is_empty()
        && is_aimed_at_them
        && let Some(group) = reserved.first()
    {
        let taints = &group.untolerated_taints;
        return taints::only_control_plane(
            taints.iter().find(|taint| is_control_plane(taint)).or(taints.first()).map_or("", |taint| taint),
        );
    }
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
        .running(
            Command::new("kubectl get nodes")
                .to("See which workers are cordoned, and uncordon those whose maintenance is over."),
        ),
        None => tainted("", "the nodes that it could use").at_most(Confidence::Medium),
    }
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
