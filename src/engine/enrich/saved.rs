//! Answers lookups from objects in memory, as the API server would: for saved files, and for tests.

use std::collections::HashMap;

use serde_json::Value;

use super::{Lookups, MAX_ROUNDS, Pending};
use crate::model::lookup::{Outcome, Selection, Want};

/// Objects by kind, and then by namespace.
#[derive(Default)]
pub struct Saved<'a>(HashMap<&'a str, HashMap<&'a str, Vec<&'a Value>>>);

impl<'a> Saved<'a> {
    /// Takes each object with the name of its kind.
    pub fn new(objects: impl IntoIterator<Item = (&'a str, &'a Value)>) -> Self {
        let mut saved = Self::default();
        for (kind, object) in objects {
            let namespace = object["metadata"]["namespace"].as_str().unwrap_or_default();
            saved.0.entry(kind).or_default().entry(namespace).or_default().push(object);
        }
        saved
    }

    /// For objects that each state their kind.
    #[cfg(test)]
    pub fn of(objects: &'a [Value]) -> Self {
        Self::new(objects.iter().map(|object| (object["kind"].as_str().unwrap_or_default(), object)))
    }

    /// Runs `attempt` until it has all that it asks for.
    pub fn settle<T>(
        &self,
        lookups: &mut Lookups,
        mut attempt: impl FnMut(&Lookups) -> Result<T, Pending>,
    ) -> Result<T, Pending> {
        for _ in 0..MAX_ROUNDS {
            if let Ok(settled) = attempt(lookups) {
                return Ok(settled);
            }
            for want in lookups.take_wanted() {
                let outcome = self.answer(&want);
                lookups.insert(want, outcome);
            }
        }
        attempt(lookups)
    }

    /// A kind of which nothing was saved from the namespace may just have been left out.
    fn answer(&self, want: &Want) -> Outcome {
        let Some(namespaces) = self.0.get(want.kind.name) else { return Outcome::Unavailable };
        let within: Vec<_> = match &want.selection.namespace {
            Some(namespace) => namespaces.get(namespace.as_str()).into_iter().collect(),
            None => namespaces.values().collect(),
        };
        if within.is_empty() {
            return Outcome::Unavailable;
        }
        let mut selected: Vec<_> = within.into_iter().flatten().filter(|it| selects(&want.selection, it)).collect();
        selected.sort_by_key(|it| (it["metadata"]["namespace"].as_str(), it["metadata"]["name"].as_str()));
        let decoded: Option<_> = selected.into_iter().map(|object| want.decode(&object.to_string())).collect();
        decoded.map_or(Outcome::Unavailable, Outcome::Objects)
    }
}

fn selects(selection: &Selection, object: &Value) -> bool {
    let metadata = &object["metadata"];
    if let Some(name) = &selection.name {
        return metadata["name"] == **name;
    }
    // `events.k8s.io` has another name for the same field.
    let step = |value: &'_ Value, key: &str| {
        if key == "involvedObject" && value[key].is_null() { "regarding".to_owned() } else { key.to_owned() }
    };
    let field = |path: &str| path.split('.').fold(object, |value, key| &value[step(value, key)]);
    selection.labels.iter().all(|(key, value)| metadata["labels"][key] == **value)
        && selection.fields.iter().all(|(path, value)| *field(path) == **value)
}
