//! An Event, as a report keeps it.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// A Kubernetes Event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventRecord {
    /// `Normal` or `Warning`.
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub kind: String,
    /// The event's reason, such as `FailedMount`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reason: String,
    /// The event's message, redacted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: String,
    /// The container that it is about, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub container: String,
    /// How many times it was recorded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: u32,
    /// When it was first recorded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_seen: Option<Timestamp>,
    /// When it was last recorded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_seen: Option<Timestamp>,
}
