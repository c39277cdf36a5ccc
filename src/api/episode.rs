//! A report's past: the episodes that are over, and when its failures happened.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cause, is_default};

/// A spell of failure that was resolved before the report was reopened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Episode {
    /// When it began.
    pub first_seen: Timestamp,
    /// When its last failure was seen.
    pub last_seen: Timestamp,
    /// When it was resolved.
    pub resolved_at: Timestamp,
    /// How many times it happened.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: u32,
    /// The cause that it was given.
    #[serde(default)]
    pub cause: Cause,
    /// The summary that it was given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summary: String,
}

/// Failures that happened within one span of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Interval {
    /// None was earlier than this.
    pub from: Timestamp,
    /// When the last happened.
    pub to: Timestamp,
    /// How many there were.
    pub count: u32,
}
