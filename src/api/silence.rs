//! Who has asked not to be alerted, and for how long.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FailureReport, NotAlerting, is_default, keys, open_enum::open_enum};

/// An annotation that stops a report's alerts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Silence {
    /// What has the annotation: Namespace, Owner, Subject, Pods or Reports.
    pub by: SilencedBy,
    /// When the mute ends. Absent for `coroner.dev/ignore`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub until: Option<Timestamp>,
}

open_enum! {
    /// What has the annotation that stops a report's alerts.
    pub enum SilencedBy {
        /// The subject's namespace.
        Namespace,
        /// The subject's owner, such as a CronJob.
        Owner,
        /// The subject, or its template.
        Subject,
        /// The Pods that fail, or their ReplicaSet.
        Pods,
        /// The reports on the same workload.
        Reports,
    }
}

impl Silence {
    /// What `status.notAlerting` says of it.
    pub fn reason(self) -> NotAlerting {
        if self.until.is_some() { NotAlerting::Muted } else { NotAlerting::Ignored }
    }

    /// Whether it has not expired.
    pub fn holds(self, now: Timestamp) -> bool {
        self.until.is_none_or(|until| now < until)
    }
}

impl FailureReport {
    /// The time in the report's own annotation `coroner.dev/muted-until`, which may have passed.
    pub fn muted_until(&self) -> Option<Timestamp> {
        self.metadata.annotations.as_ref()?.get(keys::MUTED_UNTIL_ANNOTATION)?.parse().ok()
    }
}
