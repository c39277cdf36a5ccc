//! CronJobs.

use jiff::Timestamp;
use serde::{Deserialize, de::IgnoredAny};

use super::{Decode, Job, Meta, nullable};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct CronJob {
    pub metadata: Meta,
    pub spec: CronJobSpec,
    pub status: CronJobStatus,
    /// When its spec was last written, if `managedFields` show that.
    #[serde(skip)]
    pub spec_written_at: Option<Timestamp>,
    #[serde(skip)]
    pub status_written_at: Option<Timestamp>,
}

impl Decode for CronJob {
    fn decode(json: &str) -> serde_json::Result<Self> {
        let writes = serde_json::from_str::<Written>(json).unwrap_or_default().metadata.managed_fields;
        let latest = |wrote: fn(&Fields) -> bool| {
            writes.iter().filter(|write| wrote(&write.fields_v1)).filter_map(|write| write.time).max()
        };
        Ok(Self {
            spec_written_at: latest(|fields| fields.spec.is_some()),
            status_written_at: latest(|fields| fields.status.is_some()),
            ..serde_json::from_str(json)?
        })
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

impl CronJob {
    pub fn has_ignored_template(&self) -> bool {
        let job = &self.spec.job_template;
        job.metadata.is_ignored() || job.spec.template.is_ignored()
    }

    pub fn forbids_overlap(&self) -> bool {
        self.spec.concurrency_policy == "Forbid"
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CronJobSpec {
    pub schedule: String,
    pub time_zone: Option<String>,
    pub starting_deadline_seconds: Option<i64>,
    pub concurrency_policy: String,
    pub suspend: Option<bool>,
    pub job_template: Box<Job>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CronJobStatus {
    #[serde(deserialize_with = "nullable")]
    pub active: Vec<ActiveJob>,
    pub last_schedule_time: Option<Timestamp>,
    pub last_successful_time: Option<Timestamp>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ActiveJob {
    pub uid: String,
}

#[derive(Default, Deserialize)]
struct Written {
    metadata: Writes,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Writes {
    managed_fields: Vec<Write>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Write {
    time: Option<Timestamp>,
    fields_v1: Fields,
}

#[derive(Default, Deserialize)]
struct Fields {
    #[serde(rename = "f:spec")]
    spec: Option<IgnoredAny>,
    #[serde(rename = "f:status")]
    status: Option<IgnoredAny>,
}
