//! CronJobs.

use serde::Deserialize;

use super::{Decode, Meta};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct CronJob {
    pub metadata: Meta,
}

impl Decode for CronJob {
    fn decode(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}
