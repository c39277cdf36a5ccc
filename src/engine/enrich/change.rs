//! What changed between what last worked and what fails.
//!
//! ```text
//! revisions, or runs ─▶ a Comparison ─▶ template, digests, configuration ─▶ differences, the telling ones first
//! ```

mod configuration;
mod keys;
mod manager;
mod revisions;
mod runs;
mod standing;
mod template;
#[cfg(test)]
mod tests;

use std::{cmp::Reverse, sync::Arc};

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{Context, Enricher, Facts, Pending};
use crate::{
    api::{ChangeFacts, Difference, FailureReportSpec, Occurrence, Symptom},
    engine::{diagnose::bearing, report::summary::ReportSummary},
    model::revision::Replica,
};

const MAX_DIFFERENCES: usize = 12;
/// The kubelet's longest wait before it restarts a container.
const LONGEST_BACK_OFF_SECONDS: i64 = 300;

pub const ENRICHER: Enricher = Enricher { applies, run };

/// What fails, beside what worked.
#[derive(Default)]
struct Comparison {
    /// All but the differences.
    facts: ChangeFacts,
    old: Option<Value>,
    new: Option<Value>,
    /// Pods that work, or that ran to a good end.
    witnesses: Vec<Arc<Replica>>,
    /// When the workload was first deployed, if that is known.
    born_at: Option<Timestamp>,
}

fn applies(report: &ReportSummary) -> bool {
    // What has neither revisions nor earlier runs has only its ConfigMaps to look at.
    let may_be_misconfigured = report.cause.as_ref().is_some_and(bearing::may_come_of_configuration);
    revisions::has_revisions(&report.subject)
        || report.owner.as_ref().is_some_and(|owner| owner.kind == "CronJob")
        || (may_be_misconfigured && report.step.is_none())
}

fn run(context: &Context, spec: &mut FailureReportSpec) -> Result<Facts, Pending> {
    let failure = telling_occurrence(context);
    let comparison = match &spec.owner {
        Some(owner) if owner.kind == "CronJob" && spec.subject.kind == "Job" => runs::compare(context, &owner.name)?,
        _ if revisions::has_revisions(&spec.subject) => revisions::compare(context, failure)?,
        _ => None,
    };
    let earlier = spec.change.as_deref();
    let is_compared = |facts: &ChangeFacts| facts.to_revision.is_some() || !facts.last_good_run.is_empty();
    // What was compared once stays, though the old revision or run is gone, or cannot be read.
    if comparison.is_none() && earlier.is_some_and(is_compared) {
        return Ok(Facts::Settled);
    }
    let comparison = comparison.unwrap_or_default();
    let earlier = earlier.filter(|earlier| earlier.to_revision == comparison.facts.to_revision);
    if let Some(later) = comparison.facts.replaced_by_revision {
        // A rollback renumbers the old revision, so it cannot be found again.
        let facts = earlier.cloned().unwrap_or(comparison.facts);
        spec.change = Some(Box::new(ChangeFacts { replaced_by_revision: Some(later), ..facts }));
        return Ok(Facts::Settled);
    }

    let written = configuration::written(context, &comparison, failure)?;
    let mut differences = match (&comparison.old, &comparison.new) {
        (Some(old), Some(new)) => template::differences(old, new, &error_text(context)),
        _ => Vec::new(),
    };
    differences.extend(failure.and_then(|failure| moved_tag(&comparison, failure)));
    differences.extend(failure.and_then(|failure| keys::removed(context.namespace, &comparison, failure)));
    // The Pod that had the old image may be gone, and a later edit hides the one before it.
    let lasting =
        earlier.iter().flat_map(|it| &it.differences).filter(|it| it.is_of_an_object() || it.is_a_moved_tag());
    for difference in lasting.cloned().chain(written.differences) {
        if differences.iter().all(|known| known.field != difference.field) {
            differences.push(difference);
        }
    }
    let cause = context.report.diagnosis().map(|main| main.cause.clone()).unwrap_or_default();
    let container = failure.and_then(|it| it.container.as_ref()).map_or("", |container| &container.name);
    differences.sort_by_cached_key(|it| (Reverse(bearing::of(it, &cause, container)), it.field.clone()));

    let more_differences = differences.len().saturating_sub(MAX_DIFFERENCES).try_into().unwrap_or(u32::MAX);
    differences.truncate(MAX_DIFFERENCES);
    let facts =
        ChangeFacts { differences, more_differences, config_maps_unchecked: written.has_unchecked, ..comparison.facts };
    let lasts = if facts.from_revision.is_some() { Facts::Changing } else { Facts::Settled };
    spec.change = (is_compared(&facts) || !facts.differences.is_empty()).then(|| Box::new(facts));
    Ok(lasts)
}

/// The first occurrence that shows the diagnosis, in the newest revision that does.
fn telling_occurrence<'a>(context: &Context<'a>) -> Option<&'a Occurrence> {
    let (report, all) = (context.report, &context.report.spec.occurrences);
    let shows_it = |it: &&Occurrence| report.diagnosis().is_some_and(|main| main.occurrences.contains(&it.id));
    let revision = |it: &'a Occurrence| it.pod.as_ref().map(|pod| &pod.revision);
    let leading = report.diagnosis().and_then(|main| main.occurrences.first());
    let leading = all.iter().find(|it| Some(&it.id) == leading).or(all.last())?;
    all.iter().filter(shows_it).find(|it| revision(it) == revision(leading)).or(Some(leading))
}

/// The earliest that the failure can have begun. A crash loop that is found late shows only its last crash.
/// Restarts may be far apart, so this widens what is listed and is no ground for going back.
fn earliest_onset(failure: &Occurrence) -> Timestamp {
    let restarts = failure.container.as_ref().map_or(0, |container| i64::from(container.restart_count));
    let run = failure.termination.as_ref().and_then(|ended| Some(ended.finished_at?.duration_since(ended.started_at?)));
    // Only short runs make a loop. A long one shows that it worked.
    let run_seconds = run.map_or(0, |run| run.as_secs().max(0));
    let loop_seconds = if run_seconds > 2 * LONGEST_BACK_OFF_SECONDS {
        0
    } else {
        restarts * (LONGEST_BACK_OFF_SECONDS + run_seconds)
    };
    let onset = failure.at.checked_sub(SignedDuration::from_secs(loop_seconds)).unwrap_or(failure.at);
    let created = failure.pod.as_ref().and_then(|pod| pod.created_at);
    created.map_or(onset, |created| onset.max(created)).min(seen_onset(failure))
}

/// By when the failure is known to have begun.
fn seen_onset(failure: &Occurrence) -> Timestamp {
    // A Pod that was never Ready, or never ran, has failed since it was made.
    let has_run = failure.termination.is_some() || failure.symptom == Symptom::NoLongerReady;
    let created = failure.pod.as_ref().and_then(|pod| pod.created_at).filter(|_| !has_run);
    created.map_or(failure.at, |created| created.min(failure.at))
}

fn error_text(context: &Context) -> String {
    let Some(main) = context.report.diagnosis() else { return String::new() };
    // The summary, and what is quoted from the spec, name whatever is in the spec.
    let origins = ["log", "termination message", "event", "status"];
    let said = main.evidence.iter().filter(|it| origins.iter().any(|origin| it.origin.starts_with(origin)));
    said.map(|it| it.quote.as_str()).collect::<Vec<_>>().join("\n")
}

/// The same name for another image than any Pod that works has.
fn moved_tag(comparison: &Comparison, failure: &Occurrence) -> Option<Difference> {
    let container = failure.container.as_ref()?;
    let (list, _) = template::container(comparison.new.as_ref()?, &container.name)?;
    let image = |template| template::container(template, &container.name).map(|(_, container)| &container["image"]);
    if comparison.old.as_ref().is_some_and(|old| image(old) != comparison.new.as_ref().and_then(image)) {
        return None;
    }
    let statuses = comparison
        .witnesses
        .iter()
        .flat_map(|pod| pod.status.container_statuses.iter().chain(&pod.status.init_container_statuses));
    let good: Vec<&str> = statuses.filter(|it| it.name == container.name).map(|it| it.image_id.as_str()).collect();
    let digest = |id: &str| id.split_once("sha256:").map(|(start, digest)| (start.ends_with('@'), digest.to_owned()));
    let (from_a_registry, own) = digest(&container.image_id)?;
    // A registry's digest and a runtime's own ID differ for one image.
    let differs = |id: &&str| digest(id).is_some_and(|(kind, other)| kind == from_a_registry && other != own);
    let named = |id: &str| id.rsplit("://").next().unwrap_or(id).to_owned();
    good.iter().min().filter(|_| good.iter().all(differs)).map(|old| Difference {
        field: format!("{list}[{}].imageID", container.name),
        from: named(old),
        to: named(&container.image_id),
        ..Difference::default()
    })
}
