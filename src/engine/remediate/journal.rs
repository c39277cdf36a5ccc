//! What Coroner has done and is about to do: its budgets, its cordons, and the Jobs that it is recreating.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::config::Strategy;

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Journal {
    /// By the node's name.
    pub nodes: BTreeMap<String, NodeEntry>,
    /// By `namespace/name`.
    pub jobs: BTreeMap<String, JobEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeEntry {
    pub uid: String,
    pub report: String,
    /// Also the value of the mark on the node.
    pub proposal: String,
    pub phase: NodePhase,
    pub cordoned_at: Timestamp,
    /// When the phase began.
    pub at: Timestamp,
    /// Whether no probe could show that the node has healed.
    pub needs_person: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NodePhase {
    /// The patch may or may not have been made.
    Cordoning,
    Cordoned,
    /// Likewise.
    Releasing,
    Released,
    /// Somebody else uncordoned the node, or made the cordon their own.
    Yielded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct JobEntry {
    /// The resets that have taken place.
    pub attempts: u32,
    /// The reports of the runs that were reset, oldest first.
    pub reports: Vec<String>,
    /// The Job that the phase is about.
    pub uid: String,
    pub phase: JobPhase,
    /// When the phase began.
    pub at: Timestamp,
    pub strategy: Strategy,
    /// The copy to create, until some Job has taken the old one's place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub manifest: Option<Value>,
    /// The `ttlSecondsAfterFinished` that the copy has yet to be given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ttl: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JobPhase {
    /// The deletion may or may not have been made.
    Deleting,
    /// The Job is going or gone, and has no successor yet.
    Deleted,
    /// The Job exists, and nothing is being done to it.
    Following,
    Succeeded,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("it has version {0}, and this release reads only version {VERSION}")]
    Version(u64),
    #[error("it is damaged")]
    Damaged,
}

impl Journal {
    pub fn encode(&self) -> String {
        json!({"version": VERSION, "nodes": self.nodes, "jobs": self.jobs}).to_string()
    }

    /// Refuses what it cannot fully understand, since a forgotten entry is a budget spent twice.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let tree: Value = serde_json::from_slice(bytes).map_err(|_| Error::Damaged)?;
        match tree["version"].as_u64().ok_or(Error::Damaged)? {
            version if version == u64::from(VERSION) => serde_json::from_value(tree).map_err(|_| Error::Damaged),
            version => Err(Error::Version(version)),
        }
    }

    /// Whether it begins a reset that `old` had not begun.
    pub fn takes_on_more_than(&self, old: &Self) -> bool {
        self.jobs.iter().any(|(key, entry)| entry.phase == JobPhase::Deleting && old.jobs.get(key) != Some(entry))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_never_changes() {
        let stored = json!({
            "version": 1,
            "nodes": {"n2": {
                "uid": "u", "report": "r", "proposal": "p", "phase": "Cordoned", "cordonedAt": "2026-03-10T10:00:00Z",
                "at": "2026-03-10T10:00:01Z", "needsPerson": false,
            }},
            "jobs": {"shop/migrate": {
                "attempts": 1, "reports": ["r"], "uid": "u", "phase": "Deleted", "at": "2026-03-10T10:00:00Z",
                "strategy": "Recreate", "manifest": {"kind": "Job"}, "ttl": 60,
            }},
        });
        assert_eq!(Journal::decode(stored.to_string().as_bytes()).unwrap().encode(), stored.to_string());
    }
}
