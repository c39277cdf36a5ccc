//! Which part of the cluster Coroner looks after.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

use super::{Error, Period, require};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Watch {
    /// The namespaces to watch, by exact name. Empty means all. With a list, Roles suffice.
    pub namespaces: Vec<String>,
    /// Namespaces to pass over. `*` and `?` are wildcards.
    pub exclude_namespaces: Vec<String>,
    /// A label selector that Pods and Jobs must match, such as `tier!=sandbox`.
    pub label_selector: String,
    /// Whether to look after Nodes. By default, only when all namespaces are watched.
    pub nodes: Option<bool>,
    /// Whether to say when a failing Pod's Secrets were last written. The chart then grants `get` on Secrets.
    pub secret_metadata: bool,
    /// How long a watch lasts before it is renewed, and so how soon one that hangs is noticed.
    pub timeout: Period,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            namespaces: Vec::new(),
            exclude_namespaces: Vec::new(),
            label_selector: String::new(),
            nodes: None,
            secret_metadata: false,
            timeout: Period::minutes(1),
        }
    }
}

impl Watch {
    pub fn covers(&self, namespace: &str) -> bool {
        (self.namespaces.is_empty() || self.namespaces.iter().any(|name| name == namespace))
            && !matches_any(&self.exclude_namespaces, namespace)
    }

    pub fn looks_after_nodes(&self) -> bool {
        self.nodes.unwrap_or(self.namespaces.is_empty())
    }

    pub(super) fn validate(&self) -> Result<(), Error> {
        for name in &self.namespaces {
            require(
                is_exact_name(name),
                "watch.namespaces",
                format!("{name:?} is not a namespace's name; wildcards are not allowed here"),
            )?;
        }
        let allowed = Period::seconds(2)..=Period::seconds(290);
        require(allowed.contains(&self.timeout), "watch.timeout", "must be between 2s and 290s")
    }
}

pub(super) fn is_exact_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'))
}

/// Whether `name` matches any of the patterns, in which `*` and `?` are wildcards.
pub fn matches_any(patterns: &[String], name: &str) -> bool {
    patterns.iter().any(|pattern| WildMatch::new(pattern).matches(name))
}
