//! One report's changes, gathered until they are worth a write.

use std::time::Instant;

use super::packed::Packed;
use crate::{
    archive::WholeLog,
    engine::report::{
        draft::Draft,
        pace::{Pace, UpdatePriority},
        summary::ReportSummary,
    },
    k8s::backoff::Backoff,
};

/// A draft on its way to the API server. If that fails it is tried again as it is, apart from newer changes.
pub struct Batch {
    pub draft: Draft,
    /// Stored with the report, to recognise a write whose reply was lost.
    pub token: String,
    /// The whole logs to archive, by occurrence.
    pub whole_logs: Vec<(String, WholeLog)>,
    /// When the first failure in it was seen live.
    pub seen_live_at: Option<Instant>,
    pub backoff: Backoff,
}

pub struct Pending {
    pub draft: Draft,
    /// The draft's latest occurrence, if it is like a stored one and so may be held back.
    pub repeat: Option<Packed>,
    pub whole_logs: Vec<(String, WholeLog)>,
    /// Absent while the draft is empty.
    pub priority: Option<UpdatePriority>,
    pub seen_live_at: Option<Instant>,
    pub changed_at: Instant,
    pub captures: u32,
    pub is_writing: bool,
    /// A batch whose write failed, and when to try it again.
    pub retry: Option<(Box<Batch>, Instant)>,
    pub failing_since: Option<Instant>,
}

impl Pending {
    pub fn new(now: Instant) -> Self {
        Self {
            draft: Draft::default(),
            repeat: None,
            whole_logs: Vec::new(),
            priority: None,
            seen_live_at: None,
            changed_at: now,
            captures: 0,
            is_writing: false,
            retry: None,
            failing_since: None,
        }
    }

    pub fn touch(&mut self, priority: UpdatePriority, now: Instant) {
        self.priority = self.priority.max(Some(priority));
        self.changed_at = now;
    }

    pub fn unpack(&mut self) {
        if let Some(occurrence) = self.repeat.take().and_then(Packed::unpack) {
            self.draft.add_occurrence(occurrence);
        }
    }

    /// Takes the batch that failed, or else all that has gathered.
    pub fn take_batch(&mut self, new_token: impl FnOnce() -> String) -> Box<Batch> {
        self.is_writing = true;
        if let Some((batch, _)) = self.retry.take() {
            return batch;
        }
        self.priority = None;
        self.unpack();
        Box::new(Batch {
            draft: std::mem::take(&mut self.draft),
            token: new_token(),
            whole_logs: std::mem::take(&mut self.whole_logs),
            seen_live_at: self.seen_live_at.take(),
            backoff: Backoff::default(),
        })
    }

    pub fn is_idle(&self) -> bool {
        self.priority.is_none() && self.captures == 0 && !self.is_writing && self.retry.is_none()
    }

    pub fn weight(&self) -> usize {
        let retried = self.retry.as_ref().map_or(0, |(batch, _)| batch.draft.weight());
        self.draft.weight() + self.repeat.as_ref().map_or(0, |repeat| repeat.weight) + retried
    }

    pub fn is_due(&self, stored: Option<&ReportSummary>, pace: Option<&Pace>, mode: FlushMode, now: Instant) -> bool {
        let Some(priority) = self.priority else { return false };
        // Evidence and count go in one write. At start-up, a Job's Pods are listed after the Job.
        let has_evidence = !self.draft.occurrences.is_empty() || self.repeat.is_some();
        if !has_evidence && (self.captures > 0 || mode == FlushMode::Starting) {
            return false;
        }
        let Some((stored, pace)) = stored.zip(pace).filter(|_| mode != FlushMode::Flush) else { return true };
        let is_news = stored.resolution.is_some()
            || self.draft.outcome > stored.outcome
            || self.draft.occurrences.iter().any(|occurrence| !pace.fingerprints.contains(&occurrence.fingerprint));
        pace.allows(if is_news { UpdatePriority::News } else { priority }, now)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum FlushMode {
    /// The first lists are not complete.
    #[default]
    Starting,
    Normal,
    /// Write everything now.
    Flush,
}
