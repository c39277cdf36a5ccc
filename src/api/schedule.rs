//! What a report on a CronJob holds of it.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// When a CronJob is meant to run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CronJobFacts {
    /// Its schedule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub schedule: String,
    /// Its time zone. Without one it runs in the controller manager's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub time_zone: String,
    /// How late a run may still start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub starting_deadline_seconds: Option<i64>,
    /// When the last run that started was due.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_schedule_time: Option<Timestamp>,
    /// Whether it is suspended.
    #[serde(default, skip_serializing_if = "is_default")]
    pub suspended: bool,
}
