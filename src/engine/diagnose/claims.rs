//! Says why a claim is not bound, or who holds it.

use super::{
    command::Command,
    input::event_origin,
    quote::{clip, quote},
};
use crate::api::{
    Cause, ClaimFacts, ClassFacts, Confidence, EventRecord, Evidence, FailureReportSpec, Finding, Misfit, VolumeFacts,
};

struct Reason {
    /// It follows the claim's name.
    what: String,
    advice: String,
    confidence: Confidence,
    evidence: Option<Evidence>,
}

fn reason(what: String, advice: impl Into<String>) -> Reason {
    Reason { what, advice: advice.into(), confidence: Confidence::High, evidence: None }
}

impl Reason {
    fn citing(self, event: Option<&EventRecord>) -> Self {
        Self {
            evidence: event.map(|event| quote(format!("{} on the claim", event_origin(event)), &event.message)),
            ..self
        }
    }

    fn doubtful(self) -> Self {
        Self { confidence: Confidence::Medium, ..self }
    }
}

pub fn explain(namespace: &str, spec: &FailureReportSpec, main: &mut Finding) {
    if main.cause == Cause::VolumeClaimUnbound && refused_by_quota(namespace, spec, main) {
        return;
    }
    let latest = spec.occurrences.iter().rev().find_map(|occurrence| occurrence.pod.as_ref());
    let is_unexplained = matches!(main.cause, Cause::Unknown | Cause::SchedulerUnavailable);
    let is_in_question = |claim: &&ClaimFacts| {
        latest.is_some_and(|pod| pod.claims().any(|name| name == claim.name))
            && match main.cause {
                // The scheduler has already said more of a claim that is missing or going.
                Cause::VolumeClaimUnbound => !main.summary.contains("not exist") && !main.summary.contains("deleted"),
                Cause::VolumeMountFailed => {
                    (main.rule == "volume-in-use" || is_for_one_pod(claim)) && !claim.held_by.is_empty()
                }
                // The scheduler says nothing while it waits for a volume on the node that it has chosen.
                _ => is_unexplained && claim.phase == "Pending" && !claim.selected_node.is_empty(),
            }
    };
    let reasons = spec.claims.iter().filter(is_in_question).filter_map(|claim| Some((claim, why(claim)?)));
    let Some((claim, reason)) = reasons.rev().max_by_key(|(_, reason)| reason.confidence) else { return };
    if is_unexplained {
        (main.cause, main.rule) = (Cause::VolumeClaimUnbound, "claims".into());
    }
    main.summary = format!("PersistentVolumeClaim {} {}.", claim.name, reason.what.trim_end_matches('.'));
    main.confidence = reason.confidence;
    main.evidence.splice(..0, reason.evidence);
    let describe = Command::new("kubectl").option("-n", namespace).words("describe pvc").value(&claim.name);
    main.suggestions = describe.to(&reason.advice).into_iter().collect();
}

/// An ephemeral volume's claim is made for the Pod, which hears of the refusal.
fn refused_by_quota(namespace: &str, spec: &FailureReportSpec, main: &mut Finding) -> bool {
    let mut events = spec.occurrences.last().into_iter().flat_map(|latest| &latest.events).rev();
    let refusal = events.find(|event| event.reason == "FailedBinding" && event.message.contains("exceeded quota"));
    let Some(event) = refusal.filter(|_| spec.claims.is_empty()) else { return false };
    let detail = event.message.split_once("exceeded quota: ").map_or("", |(_, detail)| detail);
    main.cause = Cause::QuotaExceeded;
    main.summary =
        format!("The Pod's PersistentVolumeClaim cannot be made, as it exceeds the quota {}.", clip(detail, 250));
    main.evidence.insert(0, quote(event_origin(event), &event.message));
    let describe = Command::new("kubectl").option("-n", namespace).words("describe resourcequota");
    main.suggestions =
        describe.to("Ask for less storage, delete unused claims, or raise the quota.").into_iter().collect();
    true
}

fn is_for_one_pod(claim: &ClaimFacts) -> bool {
    claim.access_modes.iter().any(|mode| mode == "ReadWriteOncePod")
}

fn why(claim: &ClaimFacts) -> Option<Reason> {
    if let Some(holder) = claim.held_by.first() {
        let one = if is_for_one_pod(claim) { "Pod" } else { "node" };
        return Some(reason(
            format!("is held by Pod {} on {}, and only one {one} may use it", holder.pod, holder.node),
            "Stop that Pod, or give each Pod a claim of its own. A Deployment with such a claim needs strategy: Recreate.",
        ));
    }
    if claim.phase == "Lost" {
        let what = format!("has lost its volume {}", claim.volume_name);
        return Some(reason(
            what,
            "Create the PersistentVolume again over the same storage, or restore the data to a new claim.",
        ));
    }
    if !claim.volume_name.is_empty() {
        return named_volume(claim);
    }
    // A volume that is free and fits is about to be bound, or is where the Pod cannot go.
    let volumes = claim.volumes.as_deref().unwrap_or_default();
    if volumes.iter().any(|volume| volume.misfits.is_empty()) {
        return None;
    }
    let of_its_class = volumes.iter().find(|volume| !volume.misfits.contains(&Misfit::Class));
    let is_meant_for_it =
        |volume: &&VolumeFacts| claim.storage_class.is_some() || !volume.misfits.contains(&Misfit::Taken);
    match (of_its_class.filter(is_meant_for_it), claim.storage_class.as_deref()) {
        (Some(nearest), _) => Some(no_volume(claim, Some(nearest))),
        (None, None) => no_default(claim),
        (None, Some("")) => Some(no_volume(claim, volumes.first())),
        (None, Some(class)) => by_class(claim, class),
    }
}

fn event<'a>(claim: &'a ClaimFacts, reason: &str) -> Option<&'a EventRecord> {
    claim.events.iter().rfind(|event| event.reason == reason)
}

fn named_volume(claim: &ClaimFacts) -> Option<Reason> {
    let name = &claim.volume_name;
    match claim.volumes.as_deref()? {
        [] => Some(reason(
            format!("names the volume {name}, which does not exist"),
            "Create the PersistentVolume, or correct volumeName.",
        )),
        [volume, ..] if volume.misfits.is_empty() => None,
        [volume, ..] => {
            Some(reason(format!("names the volume {name}, which {}", misfits(claim, volume)), mend(volume)))
        }
    }
}

fn no_default(claim: &ClaimFacts) -> Option<Reason> {
    let said = event(claim, "FailedBinding").filter(|event| event.message.contains("no storage class is set"));
    let has_none = claim.classes.as_ref().map_or(said.is_some(), |all| all.iter().all(|class| !class.default));
    let advice = format!("Set storageClassName in a new claim{}, or make a StorageClass the default.", choices(claim));
    has_none.then(|| reason("names no StorageClass, and the cluster has no default".into(), advice).citing(said))
}

fn by_class(claim: &ClaimFacts, name: &str) -> Option<Reason> {
    let failed = event(claim, "ProvisioningFailed");
    let says_missing =
        |event: &&EventRecord| event.message.contains(&format!("storageclass.storage.k8s.io \"{name}\" not found"));
    let class = claim.classes.as_ref().map(|all| all.iter().find(|class| class.name == name));
    if class.map_or(failed.filter(says_missing).is_some(), |class| class.is_none()) {
        let advice = format!("Create that StorageClass, or make the claim again with another{}.", choices(claim));
        let what = format!("asks for the StorageClass {name}, which does not exist");
        return Some(reason(what, advice).citing(failed.filter(says_missing)));
    }
    let class = class.flatten();
    if class.is_some_and(|class| class.provisioner == ClassFacts::NO_PROVISIONER) {
        return Some(no_volume(claim, claim.volumes.iter().flatten().next()));
    }
    if let Some(failed) = failed.filter(|event| !says_missing(event)) {
        let error = failed.message.rsplit("desc = ").next().unwrap_or_default();
        let is_quota = error.to_lowercase().contains("quota");
        let (what, advice) = match is_quota {
            true => {
                ("exceeds a quota of the storage behind it", "Raise that quota, or delete volumes that are unused.")
            }
            false => ("could not be provisioned", "Mend what the provisioner objects to. It keeps trying."),
        };
        return Some(reason(format!("{what}: {}", clip(error, 250)), advice).citing(Some(failed)));
    }
    let asked = event(claim, "ExternalProvisioning")?;
    let provisioner = class.map(|class| format!(" {}", class.provisioner)).unwrap_or_default();
    let (what, advice) = match event(claim, "Provisioning") {
        Some(_) => ("is still making its volume", "See the provisioner's log for what takes the time."),
        None => ("has not answered", "Check that the provisioner, or its CSI driver, is installed and running."),
    };
    Some(reason(format!("waits for the provisioner{provisioner}, which {what}"), advice).citing(Some(asked)).doubtful())
}

fn no_volume(claim: &ClaimFacts, nearest: Option<&VolumeFacts>) -> Reason {
    let class = claim.storage_class.as_deref().filter(|class| !class.is_empty());
    let class = class.map_or("with no class".into(), |class| format!("of class {class}"));
    let wanted = format!("finds no free volume {class} that has {} and {}", claim.size, claim.access_modes.join(", "));
    match nearest {
        Some(volume) => reason(format!("{wanted}: {} {}", volume.name, misfits(claim, volume)), mend(volume)),
        None if claim.volumes.is_some() => {
            reason(wanted, "Create such a PersistentVolume, since nothing provisions one.")
        }
        None => reason(wanted, "Compare it with the PersistentVolumes, since nothing provisions one.").doubtful(),
    }
}

fn misfits(claim: &ClaimFacts, volume: &VolumeFacts) -> String {
    let words = |misfit: &Misfit| match misfit {
        Misfit::Taken => "belongs to another claim".into(),
        Misfit::Released => "is Released, and still reserved for a deleted claim".into(),
        Misfit::Class if volume.storage_class.is_empty() => "has no class".into(),
        Misfit::Class => format!("is of class {}", volume.storage_class),
        Misfit::Size => format!("has only {} of {}", volume.size, claim.size),
        Misfit::AccessMode => format!("offers only {}", volume.access_modes.join(", ")),
        Misfit::VolumeMode => "has another volumeMode".into(),
        Misfit::Selector => "does not match the claim's selector".into(),
        Misfit::Other(name) => format!("does not fit ({name})"),
    };
    volume.misfits.iter().map(words).collect::<Vec<String>>().join(" and ")
}

fn mend(volume: &VolumeFacts) -> &'static str {
    match volume.misfits.as_slice() {
        [Misfit::Released] => {
            "If this claim should have the data that is on that volume, remove the volume's spec.claimRef."
        }
        _ => "Create a PersistentVolume that fits, or make the claim again to fit one.",
    }
}

fn choices(claim: &ClaimFacts) -> String {
    let names: Vec<&str> = claim.classes.iter().flatten().map(|class| class.name.as_str()).collect();
    if names.is_empty() { String::new() } else { format!(" (the cluster has {})", names.join(", ")) }
}
