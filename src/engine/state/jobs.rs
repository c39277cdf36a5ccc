//! What is kept of each Job, which is little for one that has not failed.

use jiff::{SignedDuration, Timestamp};

use crate::{
    api::{EventRecord, JobFacts},
    model::Job,
};

/// [`JobFacts`] in half the room.
pub struct KeptFacts {
    started_at: Option<Timestamp>,
    pub finished_at: Option<Timestamp>,
    backoff_limit: Option<i32>,
    active_deadline_seconds: Option<i64>,
    pub max_run_seconds: Option<i64>,
    pub blocks_later_runs: bool,
    pub longest_earlier_run_seconds: Option<i64>,
    completions: Option<i32>,
    failed: u32,
    succeeded: u32,
    /// Absent where all are empty.
    texts: Option<Box<Texts>>,
}

#[derive(Clone, Default, PartialEq)]
struct Texts {
    reason: String,
    message: String,
    failed_indexes: String,
    managed_by: String,
}

impl KeptFacts {
    pub fn of(job: &Job, limit: Option<SignedDuration>) -> Self {
        let failure = job.failure().cloned().unwrap_or_default();
        let managed_by = job.spec.managed_by.clone().filter(|it| it != "kubernetes.io/job-controller");
        let texts = Texts {
            reason: failure.reason,
            message: failure.message,
            failed_indexes: job.status.failed_indexes.clone().unwrap_or_default(),
            managed_by: managed_by.unwrap_or_default(),
        };
        Self {
            started_at: job.status.start_time,
            finished_at: failure.last_transition_time.or(job.success().and_then(|it| it.last_transition_time)),
            backoff_limit: job.spec.backoff_limit,
            active_deadline_seconds: job.spec.active_deadline_seconds,
            max_run_seconds: limit.map(|limit| limit.as_secs()),
            blocks_later_runs: false,
            longest_earlier_run_seconds: None,
            completions: job.spec.completions,
            failed: job.status.failed,
            succeeded: job.status.succeeded,
            texts: (texts != Texts::default()).then(|| Box::new(texts)),
        }
    }

    pub fn deadline(&self) -> Option<Timestamp> {
        self.started_at?.checked_add(SignedDuration::from_secs(self.active_deadline_seconds?)).ok()
    }

    pub fn backoff_limit(&self) -> Option<i32> {
        self.backoff_limit
    }

    pub fn reason(&self) -> &str {
        self.texts.as_ref().map_or("", |texts| &texts.reason)
    }

    pub fn set_failure(&mut self, reason: &str, message: &str) {
        let texts = self.texts.get_or_insert_default();
        (texts.reason, texts.message) = (reason.into(), message.into());
    }

    pub fn with(&self, events: Vec<EventRecord>) -> JobFacts {
        let Texts { reason, message, failed_indexes, managed_by } = self.texts.as_deref().cloned().unwrap_or_default();
        JobFacts {
            reason,
            message,
            started_at: self.started_at,
            finished_at: self.finished_at,
            backoff_limit: self.backoff_limit,
            active_deadline_seconds: self.active_deadline_seconds,
            max_run_seconds: self.max_run_seconds,
            blocks_later_runs: self.blocks_later_runs,
            longest_earlier_run_seconds: self.longest_earlier_run_seconds,
            completions: self.completions,
            failed: self.failed,
            succeeded: self.succeeded,
            failed_indexes,
            managed_by,
            events,
        }
    }
}
