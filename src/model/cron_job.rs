//! CronJobs.

use jiff::Timestamp;
use serde::Deserialize;

use super::{
    Decode, Job, Meta, nullable,
    writes::{Write, Written, latest},
};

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
        let writes = serde_json::from_str::<Written>(json).unwrap_or_default().metadata.writes;
        Ok(Self {
            spec_written_at: latest(&writes, Write::owns_spec),
            status_written_at: latest(&writes, Write::owns_status),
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
