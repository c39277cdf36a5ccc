//! Compares two Pod templates. The values of their variables never leave this module.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::core::v1::PodSpec;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    api::{Difference, Edit},
    text::redact::{Environment, MASK},
};

/// Under these keys people put anything, so a change is named and no value is shown.
const PRIVATE: [&str; 6] = ["env", "annotations", "httpHeaders", "volumeAttributes", "options", "repository"];
/// Set by controllers, or a second name for another field.
const IGNORED: [&str; 9] = [
    "pod-template-hash",
    "rollouts-pod-template-hash",
    "controller-uid",
    "job-name",
    "batch.kubernetes.io/controller-uid",
    "batch.kubernetes.io/job-name",
    "serviceAccount",
    "creationTimestamp",
    "$patch",
];
/// Their keys are data, and are written in brackets.
const MAPS: [&str; 3] = ["labels", "annotations", "nodeSelector"];
/// The lists whose items are matched up, and by what.
const KEYED: [(&str, &str); 5] = [
    ("containers", "name"),
    ("initContainers", "name"),
    ("env", "name"),
    ("volumes", "name"),
    ("volumeMounts", "mountPath"),
];
/// A shorter value is in every text.
const SHORTEST_TELLING: usize = 3;

pub fn container<'a>(template: &'a Value, name: &str) -> Option<(&'static str, &'a Value)> {
    let find = |list| Some((list, items(&template["spec"][list]).find(|container| container["name"] == name)?));
    ["containers", "initContainers"].into_iter().find_map(find)
}

/// `error` is what the failure said. Values are not redacted yet, apart from the secrets that the templates show.
pub fn differences(old: &Value, new: &Value, error: &str) -> Vec<Difference> {
    let mut environment = Environment::default();
    let specs = [old, new].into_iter().filter_map(|template| PodSpec::deserialize(&template["spec"]).ok());
    specs.for_each(|spec| environment.absorb(Environment::of(&spec)));
    let mut comparer = Comparer { error, environment, found: Vec::new() };
    for part in ["spec", "metadata"] {
        comparer.fields(&Place::default(), &old[part], &new[part]);
    }
    comparer.found
}

#[derive(Default)]
struct Place<'a> {
    path: String,
    key: &'a str,
    is_private: bool,
}

impl Place<'_> {
    fn field<'a>(&self, key: &'a str) -> Place<'a> {
        let path = match &*self.path {
            "" => key.to_owned(),
            path if MAPS.contains(&self.key) => format!("{path}[{key}]"),
            path => format!("{path}.{key}"),
        };
        Place { path, key, is_private: self.is_private || PRIVATE.contains(&key) }
    }
}

struct Comparer<'a> {
    error: &'a str,
    environment: Environment,
    found: Vec<Difference>,
}

impl Comparer<'_> {
    fn fields(&mut self, place: &Place, old: &Value, new: &Value) {
        let keys: BTreeSet<&String> =
            [old, new].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys()).collect();
        let command_differs = old["command"] != new["command"];
        for key in keys.into_iter().filter(|key| !IGNORED.contains(&key.as_str()) && old[*key] != new[*key]) {
            let below = place.field(key);
            match key.as_str() {
                _ if MAPS.contains(&place.key) => self.add(&below, &old[key], &new[key]),
                "args" if command_differs => {}
                "command" | "args" => self.add_command(&below, old, new),
                _ => self.value(&below, &old[key], &new[key]),
            }
        }
    }

    fn value(&mut self, place: &Place, old: &Value, new: &Value) {
        let is_a_whole_probe = place.key.ends_with("Probe") && (old.is_null() || new.is_null());
        match KEYED.iter().find(|(list, _)| *list == place.key) {
            Some((_, key)) => self.keyed_items(place, key, old, new),
            None if (old.is_object() || new.is_object()) && !is_a_whole_probe => self.fields(place, old, new),
            None => self.add(place, old, new),
        }
    }

    fn keyed_items(&mut self, list: &Place, key: &str, old: &Value, new: &Value) {
        let mut pairs: BTreeMap<&str, [&Value; 2]> = BTreeMap::new();
        for (side, list) in [old, new].into_iter().enumerate() {
            for item in items(list) {
                pairs.entry(item[key].as_str().unwrap_or_default()).or_insert([&Value::Null; 2])[side] = item;
            }
        }
        for (name, [old, new]) in pairs.into_iter().filter(|(_, [old, new])| old != new) {
            let place = Place { path: format!("{}[{name}]", list.path), key: "", is_private: list.is_private };
            match list.key {
                "env" => self.add_variable(place, name, old, new),
                _ if !old.is_null() && !new.is_null() => self.fields(&place, old, new),
                "containers" | "initContainers" => self.add(&place, &old["image"], &new["image"]),
                _ => self.add(&place, old, new),
            }
        }
    }

    fn add(&mut self, place: &Place, old: &Value, new: &Value) {
        let [from, to] =
            [old, new].map(|value| if place.is_private { String::new() } else { self.masked(summary(value)) });
        let is_named = |value: &Value| value.as_str().is_some_and(|text| quotes(self.error, text));
        let path_named = [old, new].into_iter().any(|mount| is_named(&mount["mountPath"]));
        let in_error = !place.is_private && (is_named(new) || path_named);
        self.found.push(Difference { from, to, in_error, ..bare(place, old, new) });
    }

    /// Where a value comes from is shown, and never what it is.
    fn add_variable(&mut self, place: Place, name: &str, old: &Value, new: &Value) {
        let [from, to] = [old, new].map(|variable| summary(&variable["valueFrom"]));
        let in_error = mentions(self.error, name) || new["value"].as_str().is_some_and(|it| quotes(self.error, it));
        self.found.push(Difference { from, to, in_error, ..bare(&place, old, new) });
    }

    /// The whole command line is given, since what marks an argument as secret may be in the command.
    fn add_command(&mut self, place: &Place, old: &Value, new: &Value) {
        let [before, after] = [old, new].map(|owner| {
            let words = items(&owner["command"]).chain(items(&owner["args"])).filter_map(Value::as_str);
            words.map(|word| self.masked(word.to_owned())).collect::<Vec<_>>()
        });
        let is_named = |word: &String| word.split('=').any(|part| mentions(self.error, part));
        let in_error = after.iter().filter(|word| !before.contains(word)).any(is_named);
        let shown = |words: Vec<String>| if words.is_empty() { String::new() } else { Value::from(words).to_string() };
        let (from, to) = if place.is_private { Default::default() } else { (shown(before), shown(after)) };
        self.found.push(Difference { field: place.path.clone(), from, to, in_error, ..Difference::default() });
    }

    fn masked(&mut self, mut text: String) -> String {
        self.environment.mask(&mut text);
        text
    }
}

fn bare(place: &Place, old: &Value, new: &Value) -> Difference {
    let edit = match (old, new) {
        (Value::Null, _) => Edit::Added,
        (_, Value::Null) => Edit::Removed,
        _ => Edit::Changed,
    };
    Difference { field: place.path.clone(), edit, ..Difference::default() }
}

/// A value on one line, without its private parts or any command.
fn summary(value: &Value) -> String {
    let field = |(key, field): (&String, &Value)| match field {
        _ if PRIVATE.contains(&key.as_str()) || key == "command" => key.clone(),
        Value::Object(_) => format!("{key}: {{{}}}", summary(field)),
        _ => format!("{key}: {}", summary(field)),
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Object(fields) => fields.iter().map(field).collect::<Vec<_>>().join(", "),
        Value::Array(items) => format!("[{}]", items.iter().map(summary).collect::<Vec<_>>().join("; ")),
        _ => value.to_string(),
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn mentions(text: &str, word: &str) -> bool {
    let is_a_number = word.chars().all(|c| c.is_ascii_digit());
    let sides = |start: usize| text.get(..start).zip(text.get(start + word.len()..));
    word.len() >= SHORTEST_TELLING
        && places(text, word).filter_map(sides).any(|(before, after)| {
            let is_in_a_number =
                goes_on(word.chars().next(), before.chars().rev()) || goes_on(word.chars().next_back(), after.chars());
            !is_in_a_number && (!is_a_number || is_quoted_or_a_port(before, after))
        })
}

/// Whether a digit at a word's edge is part of a longer address, version or date.
fn goes_on(edge: Option<char>, mut beyond: impl Iterator<Item = char>) -> bool {
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    is_digit(edge) && matches!(beyond.next(), Some('.' | '-')) && is_digit(beyond.next())
}

/// Any other number may be a status, a count or a line of a source file.
fn is_quoted_or_a_port(before: &str, after: &str) -> bool {
    let sources = [".go:", ".rs:", ".py:", ".rb:", ".js:", ".ts:", ".java:", ".kt:", ".php:", ".c:", ".cc:", ".cpp:"];
    ['"', '\'', '`'].into_iter().any(|quote| before.ends_with(quote) && after.starts_with(quote))
        || (before.ends_with(':') && !before.ends_with("\":") && !sources.iter().any(|it| before.ends_with(it)))
}

/// A short plain word, such as `true` or `error`, is there by chance.
fn quotes(text: &str, value: &str) -> bool {
    (value.len() >= 8 || !value.chars().all(char::is_alphabetic)) && mentions(text, value)
}

/// Where the word stands by itself.
fn places<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let joins = |c: Option<char>| c.is_some_and(|c| c.is_alphanumeric() || c == '_');
    text.match_indices(word).map(|(start, _)| start).filter(move |&start| {
        !joins(text.get(..start).and_then(|before| before.chars().next_back()))
            && !joins(text.get(start + word.len()..).and_then(|after| after.chars().next()))
    })
}

/// A change-cause is often the very command that set a variable.
pub fn without_values(cause: &str, old: &Value, new: &Value) -> String {
    let mut cause = before_any_value(cause, new);
    let [before, after] = [old, new].map(variables);
    let mut values: Vec<_> = before.union(&after).filter(|(_, value)| !value.is_empty()).collect();
    values.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
    for variable @ (_, value) in values {
        if value.len() >= 8 || before.contains(variable) != after.contains(variable) {
            for start in places(&cause, value).collect::<Vec<_>>().into_iter().rev() {
                cause.replace_range(start..start + value.len(), MASK);
            }
        }
    }
    cause
}

/// A recorded command has lost its quotes, so nothing shows where a value ends.
fn before_any_value(cause: &str, template: &Value) -> String {
    let end_of = |verb: &str| Some(cause.find(verb)? + verb.len());
    let has_data = |end: &usize| cause.get(*end..).is_some_and(|rest| rest.contains(['=', ':', '{']));
    let end = [" set env", " patch"].into_iter().filter_map(end_of).filter(has_data).min();
    let cause = end.and_then(|end| cause.get(..end)).unwrap_or(cause);
    let is_an_image = |value: &str| {
        ["containers", "initContainers"]
            .iter()
            .flat_map(|list| items(&template["spec"][list]))
            .any(|it| it["image"] == value)
    };
    let mut kept = String::new();
    for word in cause.split_inclusive(char::is_whitespace) {
        match word.trim_end().split_once('=') {
            Some((name, value)) if name != "--record" && !is_an_image(value) => return format!("{kept}{name}={MASK}"),
            _ => kept += word,
        }
    }
    kept
}

fn variables(template: &Value) -> BTreeSet<(&str, &str)> {
    let containers = items(&template["spec"]["containers"]).chain(items(&template["spec"]["initContainers"]));
    let all = containers.flat_map(|container| items(&container["env"]));
    all.filter_map(|variable| variable["name"].as_str().zip(variable["value"].as_str())).collect()
}
