//! A FailureRule as it was written.

use serde::Deserialize;
use serde_json::Value;

use super::{Decode, Meta, nullable};
use crate::api::FailureRuleStatus;

/// The spec is left as JSON, so that one that makes no sense can still be told why.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct FailureRule {
    pub metadata: Meta,
    pub spec: Value,
    #[serde(deserialize_with = "nullable")]
    pub status: FailureRuleStatus,
}

impl Decode for FailureRule {
    fn decode(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}
