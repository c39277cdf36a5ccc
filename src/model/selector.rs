//! Labels, and what selects by them.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::nullable;

pub type Labels = BTreeMap<String, String>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LabelSelector {
    #[serde(deserialize_with = "labels")]
    pub match_labels: Labels,
    #[serde(deserialize_with = "nullable")]
    match_expressions: Vec<Requirement>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Requirement {
    key: String,
    operator: String,
    #[serde(deserialize_with = "nullable")]
    values: Vec<String>,
}

impl LabelSelector {
    pub fn matches_everything(&self) -> bool {
        self.match_labels.is_empty() && self.match_expressions.is_empty()
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        let holds = |it: &Requirement| match (it.operator.as_str(), labels.get(&it.key)) {
            ("Exists", value) => value.is_some(),
            ("DoesNotExist", value) => value.is_none(),
            (operator, value) => value.is_some_and(|value| it.values.contains(value)) == (operator == "In"),
        };
        self.match_labels.iter().all(|(key, value)| labels.get(key) == Some(value))
            && self.match_expressions.iter().all(holds)
    }
}

/// A file that was written by hand may have a number for a string, or the other way round.
pub(super) fn text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

pub(super) fn labels<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Labels, D::Error> {
    let labels: BTreeMap<String, Value> = nullable(deserializer)?;
    Ok(labels.into_iter().map(|(key, value)| (key, text(value))).collect())
}
