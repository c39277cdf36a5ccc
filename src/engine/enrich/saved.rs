//! Answers lookups from objects in memory, as the API server would: for saved files, and for tests.

use std::{
    borrow::Cow,
    cell::{OnceCell, RefCell},
    collections::{BTreeMap, HashMap},
};

use serde_json::Value;

use super::{Lookups, MAX_ROUNDS, Pending};
use crate::model::lookup::{Outcome, Selection, Want};

/// Objects by kind, and then by namespace.
#[derive(Default)]
pub struct Saved<'a>(HashMap<&'a str, HashMap<&'a str, Vec<Object<'a>>>>);

/// It stays text, which is a fraction of the size of a tree. What it is selected by is read from it once.
struct Object<'a> {
    namespace: &'a str,
    name: &'a str,
    json: Cow<'a, str>,
    labels: OnceCell<BTreeMap<String, String>>,
    fields: RefCell<Vec<(&'static str, Option<String>)>>,
}

impl<'a> Saved<'a> {
    /// Takes each object's JSON with its kind, namespace and name.
    pub fn new(objects: impl IntoIterator<Item = ([&'a str; 3], Cow<'a, str>)>) -> Self {
        let mut saved = Self::default();
        for ([kind, namespace, name], json) in objects {
            let object = Object { namespace, name, json, labels: OnceCell::new(), fields: RefCell::default() };
            saved.0.entry(kind).or_default().entry(namespace).or_default().push(object);
        }
        saved
    }

    /// For objects that each state their kind.
    #[cfg(test)]
    pub fn of(objects: &'a [Value]) -> Self {
        let identity = |it: &'a Value| [&it["kind"], &it["metadata"]["namespace"], &it["metadata"]["name"]];
        Self::new(
            objects
                .iter()
                .map(|it| (identity(it).map(|part| part.as_str().unwrap_or_default()), it.to_string().into())),
        )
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
        let mut selected: Vec<_> =
            within.into_iter().flatten().filter(|it| it.is_selected_by(&want.selection)).collect();
        selected.sort_by_key(|it| (it.namespace, it.name));
        let decoded: Option<_> = selected.into_iter().map(|object| want.decode(&object.json)).collect();
        decoded.map_or(Outcome::Unavailable, Outcome::Objects)
    }
}

impl Object<'_> {
    fn is_selected_by(&self, selection: &Selection) -> bool {
        if let Some(name) = &selection.name {
            return self.name == name;
        }
        let labels = || serde_json::from_value(self.tree()["metadata"]["labels"].clone()).unwrap_or_default();
        selection.labels.iter().all(|(key, value)| self.labels.get_or_init(labels).get(key) == Some(value))
            && selection.fields.iter().all(|(path, value)| self.has(path, value))
    }

    fn has(&self, path: &'static str, value: &str) -> bool {
        let mut fields = self.fields.borrow_mut();
        if !fields.iter().any(|(known, _)| *known == path) {
            // `events.k8s.io` has another name for the same field.
            let step =
                |value: &Value, key| if key == "involvedObject" && value[key].is_null() { "regarding" } else { key };
            let tree = self.tree();
            let field = path.split('.').fold(&tree, |value, key| &value[step(value, key)]);
            fields.push((path, field.as_str().map(str::to_owned)));
        }
        fields.iter().any(|(known, own)| *known == path && own.as_deref() == Some(value))
    }

    fn tree(&self) -> Value {
        serde_json::from_str(&self.json).unwrap_or_default()
    }
}
