//! The ConfigMaps and Secrets that were written shortly before a failure, going by their metadata alone.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::{Comparison, earliest_onset};
use crate::{
    api::{ChangeFacts, Difference, Occurrence},
    engine::{
        diagnose::bearing,
        enrich::{Answer, Context, Pending},
    },
    model::{
        lookup::{CONFIG_MAPS, SECRETS},
        writes::{Written, WrittenMeta},
    },
};

const MAX_OBJECTS: usize = 16;
const CONFIG_MAP: &str = "configMap";
const SECRET: &str = "secret";
/// Objects that are applied together are not made in one instant.
const TOGETHER: SignedDuration = SignedDuration::from_secs(30);

#[derive(Default)]
pub struct Writes {
    pub differences: Vec<Difference>,
    pub has_unchecked: bool,
}

pub fn written(context: &Context, comparison: &Comparison, failure: Option<&Occurrence>) -> Result<Writes, Pending> {
    let Some(failure) = failure else { return Ok(Writes::default()) };
    let mut used = BTreeSet::new();
    match &comparison.new {
        Some(template) => add_references(&template["spec"], "", &mut used),
        None => used.extend(references_in(failure)),
    }
    let look_up = |&(kind, name): &(&str, &str)| {
        context.lookups.get::<Written>(if kind == SECRET { &SECRETS } else { &CONFIG_MAPS }, context.namespace, name)
    };
    let answers: Vec<_> = used.iter().take(MAX_OBJECTS).map(look_up).collect();
    let mut writes = Writes {
        has_unchecked: used.iter().skip(MAX_OBJECTS).any(|(kind, _)| *kind == CONFIG_MAP),
        ..Writes::default()
    };
    for ((kind, name), answer) in used.iter().zip(answers) {
        let object = match answer? {
            Answer::Found(object) if !object.metadata.writes.is_empty() => object,
            Answer::Missing if !context.lookups.is_from_files => continue,
            _ => {
                writes.has_unchecked |= *kind == CONFIG_MAP;
                continue;
            }
        };
        let last =
            last_change(&object.metadata, comparison).filter(|(at, _)| may_bear(context, comparison, failure, *at));
        writes.differences.extend(last.map(|(at, manager)| Difference {
            field: format!("{kind}[{name}]"),
            at: Some(at),
            manager: manager.into(),
            ..Difference::default()
        }));
    }
    Ok(writes)
}

fn may_bear(context: &Context, comparison: &Comparison, failure: &Occurrence, written: Timestamp) -> bool {
    if written > failure.at || comparison.born_at.is_some_and(|born| written < born) {
        return false;
    }
    let onset = earliest_onset(failure);
    let is_just_before = |at: Timestamp| onset.duration_since(at).as_secs() <= ChangeFacts::RECENT_SECONDS;
    if is_just_before(written) || !comparison.facts.last_good_run.is_empty() {
        return true;
    }
    // Most programs read their settings once, so an edit lies in wait until the next start.
    let Some(pod) = &failure.pod else { return false };
    let is_new = pod.created_at.is_some_and(|created| created >= written && is_just_before(created));
    let of_the_pod = context
        .report
        .spec
        .occurrences
        .iter()
        .filter(|it| it.id != failure.id && it.pod.as_ref().is_some_and(|it| it.name == pod.name));
    let is_restarted = of_the_pod
        .filter_map(|it| it.termination.as_ref())
        .any(|run| run.started_at.is_some_and(|start| start < written) && run.finished_at.is_some_and(is_just_before));
    let newest_witness = comparison.witnesses.iter().filter_map(|pod| pod.metadata.creation_timestamp).max();
    (is_new || is_restarted)
        && newest_witness.is_some_and(|started| started <= written)
        && context.report.diagnosis().is_some_and(|main| bearing::may_come_of_configuration(&main.cause))
}

/// Being made is a change only where the workload was there before, and so had another of the same name.
fn last_change<'a>(object: &'a WrittenMeta, comparison: &Comparison) -> Option<(Timestamp, &'a str)> {
    let writes = object.writes.iter().filter(|write| write.owns_data());
    let (at, manager) = writes.filter_map(|write| Some((write.time?, write.manager.as_str()))).max()?;
    let deployed = comparison.facts.at.or(comparison.born_at);
    let is_replacement = deployed.is_some_and(|deployed| at.duration_since(deployed) > TOGETHER);
    (Some(at) > object.creation_timestamp || is_replacement).then_some((at, manager))
}

/// Kubernetes names every such reference alike, in variables, volumes and projections.
fn add_references<'a>(value: &'a Value, key: &str, found: &mut BTreeSet<(&'static str, &'a str)>) {
    let kind = match key {
        "configMap" | "configMapRef" | "configMapKeyRef" => Some(CONFIG_MAP),
        "secret" | "secretRef" | "secretKeyRef" | "imagePullSecrets" => Some(SECRET),
        _ => None,
    };
    found.extend(kind.zip(value["name"].as_str().or(value["secretName"].as_str())));
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| add_references(field, key, found)),
        Value::Array(items) => items.iter().for_each(|item| add_references(item, key, found)),
        _ => {}
    }
}

/// For a Pod whose template is not to be had.
fn references_in(failure: &Occurrence) -> impl Iterator<Item = (&'static str, &str)> {
    let volumes = failure.pod.iter().flat_map(|pod| &pod.volumes).map(|it| (it.kind.as_str(), it.source.as_str()));
    let imports = failure.container.iter().flat_map(|it| &it.env_from).filter_map(|source| source.split_once('/'));
    volumes.chain(imports).filter_map(|(kind, name)| {
        Some(([CONFIG_MAP, SECRET].into_iter().find(|known| known.eq_ignore_ascii_case(kind))?, name))
    })
}
