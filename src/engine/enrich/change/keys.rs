//! A key that has been removed from a ConfigMap. No metadata records that, but a Pod that started with it shows it.

use std::{collections::BTreeSet, iter};

use serde_json::Value;

use super::Comparison;
use crate::api::{Difference, Edit, Occurrence, Previous};

/// A key without which the kubelet starts no Pod.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Required<'a> {
    config_map: &'a str,
    key: &'a str,
    is_a_file: bool,
}

pub fn removed(namespace: &str, comparison: &Comparison, failure: &Occurrence) -> Option<Difference> {
    let has_worked = matches!(comparison.facts.previous, Some(Previous::Serving | Previous::Succeeded));
    if !has_worked && comparison.witnesses.is_empty() {
        return None;
    }
    let new = comparison.new.as_ref()?;
    let messages = failure.waiting.iter().map(|it| &it.message).chain(failure.events.iter().map(|it| &it.message));
    let is_missed = |Required { config_map, key, is_a_file }: &Required| {
        let complaint = match is_a_file {
            true => format!("configmap references non-existent config key: {key}"),
            false => format!("couldn't find key {key} in ConfigMap {namespace}/{config_map}"),
        };
        messages.clone().any(|message| message.ends_with(&complaint))
    };
    // Of a file, the kubelet does not say whose key it is.
    let mut missed = required(new).into_iter().filter(is_missed);
    let (missed, None) = (missed.next()?, missed.next()) else { return None };
    required(comparison.old.as_ref().unwrap_or(new)).contains(&missed).then(|| Difference {
        field: format!("configMap[{}].data[{}]", missed.config_map, missed.key),
        edit: Edit::Removed,
        in_error: true,
        ..Difference::default()
    })
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn required<'a>(template: &'a Value) -> BTreeSet<Required<'a>> {
    let spec = &template["spec"];
    let of_containers =
        |list| items(&spec["containers"]).chain(items(&spec["initContainers"])).flat_map(move |it| items(&it[list]));
    let need = |source: &'a Value, item: &'a Value, is_a_file| {
        let required = Required { config_map: source["name"].as_str()?, key: item["key"].as_str()?, is_a_file };
        (source["optional"] != true).then_some(required)
    };
    let variables = of_containers("env").map(|it| &it["valueFrom"]["configMapKeyRef"]);
    let is_mounted = |volume: &&Value| of_containers("volumeMounts").any(|mount| mount["name"] == volume["name"]);
    let volumes = items(&spec["volumes"]).filter(is_mounted);
    let sources = volumes.flat_map(|it| iter::once(it).chain(items(&it["projected"]["sources"])));
    let files = sources
        .map(|it| &it["configMap"])
        .flat_map(|source| items(&source["items"]).filter_map(move |item| need(source, item, true)));
    variables.filter_map(|source| need(source, source, false)).chain(files).collect()
}
