//! CronJobs.

use serde::Deserialize;

use super::{Decode, Job, Meta};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct CronJob {
    pub metadata: Meta,
    pub spec: CronJobSpec,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CronJobSpec {
    pub job_template: Job,
}

impl CronJob {
    pub fn has_ignored_template(&self) -> bool {
        let job = &self.spec.job_template;
        job.metadata.is_ignored() || job.spec.template.is_ignored()
    }
}

impl Decode for CronJob {
    fn decode(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}
