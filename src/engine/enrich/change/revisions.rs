//! Finds the revision that fails, and the last one known to have worked.

use std::{cmp::Reverse, sync::Arc};

use jiff::{SignedDuration, Timestamp};

use super::{
    Comparison, earliest_onset, manager, seen_onset,
    standing::{self, Standing},
    template,
};
use crate::{
    api::{ChangeFacts, Occurrence, Previous, Subject, keys, naming::label_value},
    engine::enrich::{Context, Pending},
    model::{
        OwnerReference,
        kinds::{self, Kind},
        lookup::{CONTROLLER_REVISIONS, Selection},
        revision::{Managed, PastReport, Replica, Templated},
    },
};

/// A revision that failed this soon after its rollout never worked.
const AT_ONCE: SignedDuration = SignedDuration::from_mins(10);
/// The Pods of a larger workload are not listed, and its controller's counts are believed.
const MAX_PODS: u32 = 200;

struct Revision {
    number: i64,
    /// What its Pods' label may say.
    hashes: Vec<String>,
    object: Arc<Templated>,
    /// When it was last rolled out.
    at: Option<Timestamp>,
    serving: Vec<Arc<Replica>>,
    ready: u32,
    /// Its Pods that are meant to run and do not serve.
    others: Vec<Arc<Replica>>,
    /// When the first of those that fail is seen to.
    failing_since: Option<Timestamp>,
}

/// The workload's own kind if it can be read, and the kind of its revisions.
fn kinds_of(subject: &Subject) -> Option<(Option<&'static Kind>, &'static Kind)> {
    let group = subject.api_version.split('/').next().unwrap_or_default();
    match (group, subject.kind.as_str()) {
        ("apps" | "", "Deployment") => Some((Some(&kinds::DEPLOYMENTS), &kinds::REPLICA_SETS)),
        ("apps" | "", "StatefulSet") => Some((Some(&kinds::STATEFUL_SETS), &CONTROLLER_REVISIONS)),
        ("apps" | "", "DaemonSet") => Some((Some(&kinds::DAEMON_SETS), &CONTROLLER_REVISIONS)),
        ("argoproj.io", "Rollout") => Some((None, &kinds::REPLICA_SETS)),
        _ => None,
    }
}

pub fn has_revisions(subject: &Subject) -> bool {
    kinds_of(subject).is_some()
}

pub fn compare(context: &Context, failure: Option<&Occurrence>) -> Result<Option<Comparison>, Pending> {
    let (spec, Some(failure)) = (&context.report.spec, failure) else { return Ok(None) };
    let Some((own_kind, revision_kind)) = kinds_of(&spec.subject) else { return Ok(None) };
    let workload = match own_kind {
        Some(kind) => context.lookups.get::<Managed>(kind, context.namespace, &spec.subject.name)?.found(),
        None => None,
    };
    // Where the workload cannot be read, the failing Pod's ReplicaSet has its selector.
    let stand_in = match &failure.pod {
        Some(pod) if workload.is_none() && *revision_kind == kinds::REPLICA_SETS => {
            let name = format!("{}-{}", spec.subject.name, pod.revision);
            context.lookups.get::<Managed>(revision_kind, context.namespace, &name)?.found()
        }
        _ => None,
    };
    let selecting = workload.as_deref().or(stand_in.as_deref());
    if selecting.is_none() && !context.lookups.is_from_files {
        return Ok(None);
    }
    let revisions = read(context, workload.as_deref(), selecting, revision_kind)?;
    let position = match failure.pod.as_ref().filter(|pod| !pod.revision.is_empty()) {
        Some(pod) => revisions.iter().position(|it| it.hashes.contains(&pod.revision)),
        None => Some(0),
    };
    let Some((later, [failing, older @ ..])) = position.and_then(|at| revisions.split_at_checked(at)) else {
        return Ok(None);
    };
    let earlier = spec.change.as_deref().filter(|earlier| earlier.to_revision == Some(failing.number));
    let at = earlier.and_then(|earlier| earlier.at).or(failing.at);
    let since_rollout = |onset: Timestamp| at.map(|at| onset.duration_since(at).as_secs().max(0));
    let is_the_pod = |it: &&Arc<Replica>| failure.pod.as_ref().is_some_and(|pod| pod.name == it.metadata.name);
    let unready = failing.others.iter().find(is_the_pod).and_then(|pod| standing::unready_since(pod));
    let first_seen = spec.episode_start().filter(|start| Some(*start) >= at);
    let onset = unready.into_iter().chain(first_seen).fold(seen_onset(failure), Timestamp::min);
    let failed_after_seconds = earlier.and_then(|earlier| earlier.failed_after_seconds).or(since_rollout(onset));
    let is_recent = [failed_after_seconds, since_rollout(earliest_onset(failure))]
        .iter()
        .any(|seconds| seconds.is_none_or(|seconds| seconds <= ChangeFacts::RECENT_SECONDS));
    let previous = match older.iter().find(|revision| revision.ready > 0) {
        _ if !later.is_empty() => None,
        Some(serving) => Some((serving, Previous::Serving)),
        None if is_recent => {
            let completed = workload.as_ref().map_or("", |workload| &workload.status.current_revision);
            last_that_worked(context, failing, older, completed, earlier)?
        }
        None => None,
    };

    let (old, new) = (previous.and_then(|(old, _)| old.object.template()), failing.object.template());
    let cause_of =
        |revision: &Revision| revision.object.metadata.annotation("kubernetes.io/change-cause").map(String::from);
    // The annotation stays on a workload, and so is copied to revisions that it does not describe.
    let change_cause = cause_of(failing).filter(|cause| older.first().and_then(cause_of).as_ref() != Some(cause));
    let change_cause = match (change_cause, &old, &new) {
        (Some(cause), Some(old), Some(new)) => template::without_values(&cause, old, new),
        _ => String::new(),
    };
    let facts = ChangeFacts {
        at,
        failed_after_seconds,
        from_revision: previous.map(|(old, _)| old.number),
        to_revision: Some(failing.number),
        replaced_by_revision: later.first().map(|newest| newest.number),
        previous: previous.map(|(_, state)| state),
        still_serving: previous.map_or(0, |(old, _)| old.ready),
        change_cause,
        managed_by: workload.as_deref().and_then(manager::of),
        ..ChangeFacts::default()
    };
    let witnesses = previous.map_or(&failing.serving, |(old, _)| &old.serving).clone();
    let born_at = revisions.last().filter(|first| first.number == 1).and_then(|first| first.at);
    Ok(Some(Comparison { facts, old, new, witnesses, born_at }))
}

/// The workload's revisions, newest first.
fn read(
    context: &Context,
    workload: Option<&Managed>,
    selecting: Option<&Managed>,
    kind: &'static Kind,
) -> Result<Vec<Revision>, Pending> {
    let mut selection = Selection::within(context.namespace);
    if let Some(selecting) = selecting {
        selection = selection.labels(&selecting.spec.selector.match_labels);
        selection.labels.retain(|key, _| !key.ends_with("pod-template-hash"));
    }
    let objects = context.lookups.list::<Templated>(kind, selection.clone());
    let large = selecting.map(|it| &it.status).filter(|status| status.replicas > MAX_PODS);
    let pods = if large.is_some() { Ok(None) } else { context.lookups.list::<Replica>(&kinds::PODS, selection) };
    let (mut objects, pods) = (objects?.unwrap_or_default(), pods?.unwrap_or_default());
    let subject = &context.report.spec.subject;
    let is_the_workload = |owner: &OwnerReference| {
        (&owner.kind, &owner.name) == (&subject.kind, &subject.name)
            && workload.is_none_or(|workload| workload.metadata.meta.uid == owner.uid)
    };
    objects.retain(|object| object.metadata.owner_references.iter().any(is_the_workload));

    let mut revisions: Vec<_> = objects.into_iter().filter_map(numbered).collect();
    revisions.sort_by_key(|revision| Reverse(revision.number));
    let mut newest_below = None;
    for revision in revisions.iter_mut().rev() {
        let is_own = |pod: &&Arc<Replica>| {
            let is_its_owner = |it: &OwnerReference| is_the_workload(it) || it.name == revision.object.metadata.name;
            pod.metadata.labels.hash().is_some_and(|hash| revision.hashes.contains(&label_value(hash)))
                && pod.metadata.owner_references.iter().any(is_its_owner)
        };
        let own: Vec<_> = pods.iter().filter(is_own).collect();
        let created = revision.object.metadata.creation_timestamp;
        // A rollback gives an old object a new number, so only its Pods tell when that was.
        let is_reused = created < newest_below;
        revision.at =
            if is_reused { own.iter().filter_map(|pod| pod.metadata.creation_timestamp).min() } else { created };
        newest_below = newest_below.max(created);

        let is_meant_to_run = |pod: &&&Arc<Replica>| {
            pod.metadata.deletion_timestamp.is_none() && !matches!(&*pod.status.phase, "Succeeded" | "Failed")
        };
        let (serving, others): (Vec<_>, Vec<_>) = own
            .iter()
            .filter(is_meant_to_run)
            .map(|&pod| pod.clone())
            .partition(|pod| standing::of(pod, context.now) == Standing::Serving);
        let failing_since = |pod: &Arc<Replica>| match standing::of(pod, context.now) {
            Standing::Failing(since) => Some(since),
            _ => None,
        };
        revision.failing_since = others.iter().filter_map(failing_since).min();
        let seen = serving.len().try_into().unwrap_or(u32::MAX);
        revision.ready = if own.is_empty() { revision.object.status.ready_replicas } else { seen };
        (revision.serving, revision.others) = (serving, others);
    }
    // A ControllerRevision has no status, so the workload's own must stand in.
    if let Some((status, old)) = large.zip(revisions.get_mut(1)).filter(|_| *kind == CONTROLLER_REVISIONS) {
        old.ready = status.replicas.saturating_sub(status.updated_replicas).min(status.ready_replicas);
    }
    Ok(revisions)
}

fn numbered(object: Arc<Templated>) -> Option<Revision> {
    let meta = &object.metadata;
    let annotated = ["deployment.kubernetes.io/revision", "rollout.argoproj.io/revision"];
    let number = object.revision.or_else(|| annotated.iter().find_map(|key| meta.annotation(key)?.parse().ok()))?;
    // A StatefulSet's Pods carry the revision's whole name, and all others its end.
    let hashes = [&*meta.name, meta.name.rsplit('-').next()?].map(label_value).into();
    Some(Revision {
        number,
        hashes,
        object,
        at: None,
        serving: Vec::new(),
        ready: 0,
        others: Vec::new(),
        failing_since: None,
    })
}

/// For a workload of which no older revision serves. Kubernetes keeps no record of how a revision did, but reports do.
fn last_that_worked<'a>(
    context: &Context,
    failing: &Revision,
    older: &'a [Revision],
    completed: &str,
    earlier: Option<&ChangeFacts>,
) -> Result<Option<(&'a Revision, Previous)>, Pending> {
    let had_worked = |it: &&ChangeFacts| matches!(it.previous, Some(Previous::Serving | Previous::Retired));
    let was_serving = earlier.filter(had_worked).and_then(|it| it.from_revision);
    let is_proven = |it: &&Revision| Some(it.number) == was_serving || it.object.metadata.name == completed;
    if older.is_empty() {
        return Ok(None);
    }
    let (failures, has_record) = failures_on_record(context)?;
    // A revision that was rolled out in full would have left no older Pods.
    let oldest_failing = older.iter().rfind(|it| it.failing_since.is_some()).map(|it| it.number);
    let mut newest_failed = None;
    let proven = older.iter().find(is_proven).map(|revision| revision.number);
    let mut replaced_at = failing.at;
    for revision in older {
        // What it did while it was being replaced, or had got over by then, is not held against it.
        let counts = |it: &&Failed| {
            revision.hashes.contains(&it.hash)
                && replaced_at.is_some_and(|end| it.at < end && it.resolved_at.is_none_or(|resolved| resolved > end))
        };
        let may_have_worked = proven.is_none_or(|number| number == revision.number)
            && oldest_failing.is_none_or(|number| number > revision.number);
        match failures.iter().filter(counts).map(|failed| failed.at).chain(revision.failing_since).min() {
            None if may_have_worked => {
                let is_retired = has_record && revision.others.is_empty();
                return Ok(Some((revision, if is_retired { Previous::Retired } else { Previous::Unknown })));
            }
            // It worked and then stopped, so whatever stopped it is no part of a revision.
            Some(failed) if revision.at.is_none_or(|at| failed.duration_since(at) > AT_ONCE) => {
                return Ok(Some((revision, Previous::Failing)));
            }
            Some(_) => newest_failed = newest_failed.or(Some(revision)),
            None => {}
        }
        replaced_at = revision.at;
    }
    Ok(newest_failed.map(|revision| (revision, Previous::Failing)))
}

struct Failed {
    hash: String,
    at: Timestamp,
    resolved_at: Option<Timestamp>,
}

/// Also says whether other reports than this one could be read.
fn failures_on_record(context: &Context) -> Result<(Vec<Failed>, bool), Pending> {
    let spec = &context.report.spec;
    let selection = Selection::within(context.namespace)
        .label(keys::SUBJECT_KIND_LABEL, &label_value(&spec.subject.kind))
        .label(keys::SUBJECT_LABEL, &label_value(&spec.subject.name));
    let reports = context.lookups.list::<PastReport>(&kinds::REPORTS, selection)?;
    let is_own_fault = |report: &&Arc<PastReport>| !matches!(&*report.spec.class, "" | "Disruption");
    let stored = reports.iter().flatten().filter(is_own_fault).flat_map(|report| {
        let resolved_at = report.status.resolved_at;
        report.spec.occurrences.iter().map(move |it| Failed { hash: it.pod.revision.clone(), at: it.at, resolved_at })
    });
    let own = |it: &Occurrence| Some(Failed { hash: it.pod.as_ref()?.revision.clone(), at: it.at, resolved_at: None });
    Ok((stored.chain(spec.occurrences.iter().filter_map(own)).collect(), reports.is_some()))
}
