//! The claims of a Pod that cannot start: their Events, their class, the nearest volumes, and who else holds them.

#[cfg(test)]
mod tests;

use super::{Context, Enricher, Facts, Pending};
use crate::{
    api::{
        Cause, ClaimFacts, ClassFacts, EventRecord, FailureReportSpec, Holder, Misfit, Occurrence, PodFacts, Symptom,
        VolumeFacts, quantity,
    },
    engine::report::summary::ReportSummary,
    model::{
        Event,
        claim::{Claim, ClaimUser, PersistentVolume, StorageClass},
        kinds,
        lookup::{CLAIMS, STORAGE_CLASSES, Selection, VOLUMES},
    },
};

const MAX_CLAIMS_READ: usize = 8;
const MAX_CLAIMS: usize = 3;
const MAX_CLASSES: usize = 8;
const MAX_LISTED: usize = 3;

pub const ENRICHER: Enricher = Enricher { applies, run };

fn applies(report: &ReportSummary) -> bool {
    // While a volume is being made for it, a Pod shows nothing at all.
    report.symptom == Some(Symptom::Pending)
        || matches!(report.cause, Some(Cause::VolumeClaimUnbound | Cause::VolumeMountFailed))
}

fn run(context: &Context, spec: &mut FailureReportSpec) -> Result<Facts, Pending> {
    let latest = context.report.spec.occurrences.iter().rev().find_map(|it| Some((it, it.pod.as_ref()?)));
    let Some((failure, pod)) = latest else { return Ok(Facts::Settled) };
    let names: Vec<String> = pod.claims().take(MAX_CLAIMS_READ).collect();
    let answers: Vec<_> =
        names.iter().map(|name| context.lookups.get::<Claim>(&CLAIMS, context.namespace, name)).collect();
    let mut found = Vec::new();
    for answer in answers {
        found.extend(answer?.found().map(|claim| describe(context, failure, pod, &claim)));
    }
    let found = found.into_iter().collect::<Result<Vec<_>, _>>()?;
    spec.claims = found.into_iter().flatten().take(MAX_CLAIMS).collect();
    Ok(if names.is_empty() { Facts::Settled } else { Facts::Changing })
}

/// Gives nothing for a claim that is no obstacle.
fn describe(
    context: &Context,
    failure: &Occurrence,
    pod: &PodFacts,
    claim: &Claim,
) -> Result<Option<ClaimFacts>, Pending> {
    let facts = ClaimFacts {
        name: claim.metadata.name.clone(),
        phase: claim.status.phase.clone(),
        size: claim.spec.resources.requests.storage.clone(),
        access_modes: claim.spec.access_modes.clone(),
        volume_name: claim.spec.volume_name.clone(),
        selected_node: claim.metadata.annotation("volume.kubernetes.io/selected-node").unwrap_or_default().into(),
        storage_class: claim.class().map(String::from),
        ..ClaimFacts::default()
    };
    if facts.phase == "Bound" {
        let held_by = holders(context, failure, pod, claim)?;
        return Ok((!held_by.is_empty()).then_some(ClaimFacts { held_by, ..facts }));
    }
    let (events, classes) = (events(context, claim), classes(context, claim));
    let (events, classes) = (events?, classes?);
    let own_class = classes.iter().flatten().find(|class| Some(&*class.name) == claim.class());
    let is_provisioned = own_class.is_some_and(|class| class.provisioner != ClassFacts::NO_PROVISIONER)
        && claim.spec.volume_name.is_empty();
    let volumes = if is_provisioned { None } else { volumes(context, claim)? };
    Ok(Some(ClaimFacts { events, classes, volumes, ..facts }))
}

fn holders(context: &Context, failure: &Occurrence, pod: &PodFacts, claim: &Claim) -> Result<Vec<Holder>, Pending> {
    let has_mode = |mode: &str| claim.spec.access_modes.iter().any(|own| own == mode);
    let is_for_one_pod = has_mode("ReadWriteOncePod");
    // Many drivers attach nothing, and let such a volume be used from any node.
    let is_attached_elsewhere = failure.events.iter().any(|event| {
        event.message.contains("Multi-Attach") && event.message.contains(&format!("\"{}\"", claim.spec.volume_name))
    });
    if !is_for_one_pod && !is_attached_elsewhere {
        return Ok(Vec::new());
    }
    let own_node = failure.node.as_ref().map_or("", |node| &node.name);
    let pods = context.lookups.list::<ClaimUser>(&kinds::PODS, Selection::within(context.namespace))?;
    let holders = pods.into_iter().flatten().filter(|other| {
        other.uses(&claim.metadata.name)
            && other.metadata.name != pod.name
            && !other.spec.node_name.is_empty()
            && !matches!(&*other.status.phase, "Succeeded" | "Failed")
            && (is_for_one_pod || other.spec.node_name != own_node)
    });
    let holders = holders.map(|it| Holder { pod: it.metadata.name.clone(), node: it.spec.node_name.clone() });
    Ok(holders.take(MAX_LISTED).collect())
}

fn events(context: &Context, claim: &Claim) -> Result<Vec<EventRecord>, Pending> {
    let about_claims = Selection::within(context.namespace).field("involvedObject.kind", CLAIMS.name);
    let all = context
        .lookups
        .list::<Event>(&kinds::EVENTS, about_claims.field("involvedObject.name", &claim.metadata.name))?;
    // A claim is often deleted and made again under its old name.
    let own = all
        .iter()
        .flatten()
        .filter(|it| it.involved_object.uid.is_empty() || it.involved_object.uid == claim.metadata.uid);
    let mut records: Vec<_> = own.map(|event| event.record()).collect();
    records.sort_by_key(|record| std::cmp::Reverse(record.last_seen));
    let mut kept: Vec<EventRecord> = Vec::new();
    for record in records {
        if kept.len() <= MAX_LISTED && kept.iter().all(|later| later.reason != record.reason) {
            // They recur every few seconds, and a count would have the report written each time.
            kept.push(EventRecord { count: 0, last_seen: None, ..record });
        }
    }
    kept.sort_by(|one, other| (one.first_seen, &one.reason).cmp(&(other.first_seen, &other.reason)));
    Ok(kept)
}

fn classes(context: &Context, claim: &Claim) -> Result<Option<Vec<ClassFacts>>, Pending> {
    let Some(mut all) = context.lookups.list::<StorageClass>(&STORAGE_CLASSES, Selection::everywhere())? else {
        return Ok(None);
    };
    all.sort_by_key(|class| (Some(&*class.metadata.name) != claim.class(), !class.is_default()));
    let facts = all.iter().take(MAX_CLASSES).map(|class| ClassFacts {
        name: class.metadata.name.clone(),
        provisioner: class.provisioner.clone(),
        default: class.is_default(),
    });
    Ok(Some(facts.collect()))
}

/// The volume that the claim names, or else those of its class and those that miss only by their class.
fn volumes(context: &Context, claim: &Claim) -> Result<Option<Vec<VolumeFacts>>, Pending> {
    let name = Some(claim.spec.volume_name.clone()).filter(|name| !name.is_empty());
    let is_named = name.is_some();
    let selection = Selection { name, ..Selection::everywhere() };
    let Some(all) = context.lookups.list::<PersistentVolume>(&VOLUMES, selection)? else { return Ok(None) };
    let mut near: Vec<_> = all.iter().map(|volume| compare(context.namespace, claim, volume)).collect();
    near.retain(|it| is_named || !it.misfits.contains(&Misfit::Class) || it.misfits.len() == 1);
    near.sort_by_key(|it| (it.misfits.contains(&Misfit::Class), it.misfits.contains(&Misfit::Taken), it.misfits.len()));
    near.truncate(MAX_LISTED);
    Ok(Some(near))
}

/// The tests of Kubernetes' own `FindMatchingVolume`, apart from where the volume can be reached from.
fn compare(namespace: &str, claim: &Claim, volume: &PersistentVolume) -> VolumeFacts {
    let (wanted, offered) = (&claim.spec, &volume.spec);
    let is_released = matches!(&*volume.status.phase, "Released" | "Failed");
    let is_anothers =
        offered.claim_ref.as_ref().is_some_and(|to| (&*to.namespace, &*to.name) != (namespace, &*claim.metadata.name));
    let is_block = |mode: &Option<String>| mode.as_deref() == Some("Block");
    let tests = [
        (Misfit::Released, is_released),
        (Misfit::Taken, is_anothers && !is_released),
        (Misfit::Class, offered.storage_class_name != claim.class().unwrap_or_default()),
        (
            Misfit::Size,
            quantity::parse(&offered.capacity.storage) < quantity::parse(&wanted.resources.requests.storage),
        ),
        (Misfit::AccessMode, !wanted.access_modes.iter().all(|mode| offered.access_modes.contains(mode))),
        (Misfit::VolumeMode, is_block(&offered.volume_mode) != is_block(&wanted.volume_mode)),
        (Misfit::Selector, wanted.selector.as_ref().is_some_and(|it| !it.matches(&volume.metadata.labels))),
    ];
    VolumeFacts {
        name: volume.metadata.name.clone(),
        size: offered.capacity.storage.clone(),
        access_modes: offered.access_modes.clone(),
        storage_class: offered.storage_class_name.clone(),
        misfits: tests.into_iter().filter_map(|(misfit, fails)| fails.then_some(misfit)).collect(),
    }
}
