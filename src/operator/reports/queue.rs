//! The drafts that wait to be written. A standby fills it just as the leader does, and so holds the evidence when it
//! takes over.

mod packed;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::{sync::Notify, time::sleep};

use self::packed::Packed;
use super::index::{Entries, Entry};
use crate::{
    api::{Dropped, Log, MissingLog, ReportId, naming::short_hash},
    archive::WholeLog,
    config::Config,
    engine::{
        detect::{Amendment, Failure, JobFailure, NodeTrouble},
        diagnose::Catalogue,
        evidence::tail,
        report::{
            draft::{Draft, has_log},
            pace::{Novelty, Pace},
        },
    },
    k8s::backoff::Backoff,
    metrics::pipeline::PipelineMetrics,
    operator::capture::Evidence,
};

const MAX_DRAFTS: usize = 5000;
/// Past this, nothing is held back to save writes, so that saving them never costs a log.
const HELD_BYTES: usize = 16 << 20;
/// Past this, new logs are cut short.
const CROWDED_BYTES: usize = 20 << 20;
/// Past this, new failures are counted and keep no log.
const FULL_BYTES: usize = 32 << 20;
const CROWDED_LOG_BYTES: usize = 2 << 10;
const MAX_WHOLE_LOGS: usize = 16;
/// With this many drafts waiting only for the writer, reading more logs would just fill memory.
const BACKLOG: usize = 64;
/// A writer that has taken nothing for this long is a standby's, or is stuck, and is not worth waiting for.
const WRITER_SILENCE: Duration = Duration::from_secs(2);

/// A draft on its way to the API server. If that fails it is tried again as it is, apart from newer changes.
pub struct Batch {
    pub draft: Draft,
    /// Stored with the report, to recognise a write whose reply was lost.
    pub token: String,
    /// The whole logs to archive, by occurrence.
    pub whole_logs: Vec<(String, WholeLog)>,
    /// When the first failure in it was witnessed.
    pub witnessed_at: Option<Instant>,
    pub backoff: Backoff,
}

struct Pending {
    draft: Draft,
    /// The draft's latest occurrence, if it is like a stored one and so may be held back.
    repeat: Option<Packed>,
    whole_logs: Vec<(String, WholeLog)>,
    /// Absent while the draft is empty.
    novelty: Option<Novelty>,
    witnessed_at: Option<Instant>,
    changed_at: Instant,
    captures: u32,
    is_writing: bool,
    /// A batch whose write failed, and when to try it again.
    retry: Option<(Box<Batch>, Instant)>,
    failing_since: Option<Instant>,
}

impl Pending {
    fn new(now: Instant) -> Self {
        Self {
            draft: Draft::default(),
            repeat: None,
            whole_logs: Vec::new(),
            novelty: None,
            witnessed_at: None,
            changed_at: now,
            captures: 0,
            is_writing: false,
            retry: None,
            failing_since: None,
        }
    }

    fn touch(&mut self, novelty: Novelty, now: Instant) {
        self.novelty = self.novelty.max(Some(novelty));
        self.changed_at = now;
    }

    fn unpack(&mut self) {
        if let Some(occurrence) = self.repeat.take().and_then(Packed::unpack) {
            self.draft.add_occurrence(occurrence);
        }
    }

    fn is_idle(&self) -> bool {
        self.novelty.is_none() && self.captures == 0 && !self.is_writing && self.retry.is_none()
    }

    fn weight(&self) -> usize {
        let retried = self.retry.as_ref().map_or(0, |(batch, _)| batch.draft.weight());
        self.draft.weight() + self.repeat.as_ref().map_or(0, |repeat| repeat.weight) + retried
    }

    fn is_due(&self, stored: Option<&Entry>, pace: Option<&Pace>, state: Hurry, now: Instant) -> bool {
        let Some(novelty) = self.novelty else { return false };
        // Evidence and count go in one write. At start-up, a Job's Pods are listed after the Job.
        let has_evidence = !self.draft.occurrences.is_empty() || self.repeat.is_some();
        if !has_evidence && (self.captures > 0 || state == Hurry::Starting) {
            return false;
        }
        let Some((stored, pace)) = stored.zip(pace).filter(|_| state != Hurry::Flush) else { return true };
        let is_news = stored.summary.resolution.is_some()
            || self.draft.outcome > stored.summary.outcome
            || self.draft.occurrences.iter().any(|occurrence| !pace.signatures.contains(&occurrence.signature));
        pace.allows(if is_news { Novelty::News } else { novelty }, now)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Hurry {
    /// The first lists are not complete.
    #[default]
    Starting,
    Normal,
    /// Write everything now.
    Flush,
}

#[derive(Default)]
struct State {
    pending: HashMap<ReportId, Pending>,
    paces: HashMap<ReportId, Pace>,
    hurry: Hurry,
    /// The drafts' size when last measured, plus what has been added since.
    bytes: usize,
    batches: u64,
    /// The drafts that the writer last left behind, plus the evidence added since.
    backlog: usize,
    taken_at: Option<Instant>,
}

pub struct Queue {
    config: Arc<Config>,
    catalogue: Arc<Catalogue>,
    metrics: PipelineMetrics,
    state: Mutex<State>,
    /// Wakes the writer.
    pub ready: Notify,
}

impl Queue {
    pub fn new(config: Arc<Config>, catalogue: Arc<Catalogue>, metrics: PipelineMetrics) -> Self {
        Self { config, catalogue, metrics, state: Mutex::default(), ready: Notify::new() }
    }

    /// Changes a report's draft, and says whether there was room for it.
    fn change(&self, id: &ReportId, change: impl FnOnce(&mut Pending, Instant)) -> bool {
        let (mut state, now) = (self.state.lock(), Instant::now());
        if let Some(pending) = state.pending.get_mut(id) {
            change(pending, now);
        } else if state.pending.len() < MAX_DRAFTS {
            change(state.pending.entry(id.clone()).or_insert_with(|| Pending::new(now)), now);
        } else {
            self.metrics.count_drop(Dropped::QueueFull);
            return false;
        }
        true
    }

    /// Counts a failure. If `awaits_evidence` and this returns true, [`Self::add_evidence`] must follow.
    pub fn add_failure(&self, failure: &Failure, awaits_evidence: bool, term: Option<u64>, at: Timestamp) -> bool {
        self.change(&failure.report, |pending, now| {
            pending.draft.add_failure(failure, term, at);
            pending.touch(
                if failure.is_repeat || failure.tally.after > 0 { Novelty::Repeat } else { Novelty::Spread },
                now,
            );
            pending.captures += u32::from(awaits_evidence);
            pending.witnessed_at = pending.witnessed_at.or(failure.tally.witnessed.then_some(now));
        })
    }

    pub fn add_evidence(&self, id: &ReportId, Evidence { mut occurrence, whole_log }: Evidence) {
        let bytes = self.state.lock().bytes;
        if let Some(log) = occurrence.log.as_mut().filter(|log| bytes > CROWDED_BYTES && !log.text.is_empty()) {
            self.metrics.count_drop(Dropped::LogText);
            if bytes > FULL_BYTES {
                *log = Log::missing(MissingLog::Overloaded, "too many reports were waiting to be written");
            } else {
                tail::shorten(log, CROWDED_LOG_BYTES, &self.catalogue);
                log.text.shrink_to_fit();
            }
        }
        let is_like_a_stored_one = {
            let mut state = self.state.lock();
            state.bytes += occurrence.log.as_ref().map_or(0, |log| log.text.len());
            state.backlog += 1;
            state.paces.get(id).is_some_and(|pace| pace.signatures.contains(&occurrence.signature))
        };
        let packed = (is_like_a_stored_one && has_log(&occurrence)).then(|| Packed::of(&occurrence)).flatten();
        self.change(id, |pending, now| {
            pending.unpack();
            if is_like_a_stored_one {
                pending.draft.forget_forerunners_of(&occurrence);
            }
            pending.captures = pending.captures.saturating_sub(1);
            if whole_log.is_some() && pending.whole_logs.len() >= MAX_WHOLE_LOGS {
                pending.whole_logs.remove(1);
                self.metrics.count_drop(Dropped::WholeLogs);
            }
            pending.whole_logs.extend(whole_log.map(|log| (occurrence.id.clone(), log)));
            match packed {
                Some(packed) => pending.repeat = Some(packed),
                None => pending.draft.add_occurrence(occurrence),
            }
            pending.touch(Novelty::Repeat, now);
        });
        self.ready.notify_one();
    }

    /// Hands in an occurrence a second time, with the log that could not be read the first.
    pub fn add_late_log(&self, id: &ReportId, evidence: Evidence) {
        let has_room = self.change(id, |pending, now| {
            pending.captures += 1;
            pending.touch(Novelty::News, now);
        });
        if has_room {
            self.add_evidence(id, evidence);
        }
    }

    /// Holds back a capture that is in no race, since logs can be read much faster than reports may be written.
    pub async fn await_room(&self) {
        while self.is_backed_up(Instant::now()) {
            sleep(Duration::from_millis(50)).await;
        }
    }

    fn is_backed_up(&self, now: Instant) -> bool {
        let state = self.state.lock();
        state.backlog > BACKLOG && state.taken_at.is_some_and(|at| now.saturating_duration_since(at) < WRITER_SILENCE)
    }

    pub fn add_job_failure(&self, failure: JobFailure) {
        self.change(&failure.report.clone(), |pending, now| {
            pending.draft.add_job_failure(failure);
            pending.touch(Novelty::News, now);
        });
    }

    pub fn add_node_trouble(&self, id: &ReportId, trouble: NodeTrouble) {
        self.change(id, |pending, now| {
            pending.draft.add_node_trouble(trouble);
            pending.touch(Novelty::Spread, now);
        });
    }

    pub fn amend(&self, id: &ReportId, amendment: Amendment, is_stored: impl FnOnce() -> bool) {
        // In this order: a report is in the index before its draft leaves the queue.
        let is_pending = self.state.lock().pending.contains_key(id);
        if is_pending || is_stored() {
            self.change(id, |pending, now| {
                pending.draft.add_amendment(amendment);
                pending.touch(Novelty::News, now);
            });
        }
    }

    pub fn set_hurry(&self, hurry: Hurry) {
        let mut state = self.state.lock();
        state.hurry = hurry;
        for (batch, at) in state.pending.values_mut().filter_map(|pending| pending.retry.as_mut()) {
            (batch.backoff, *at) = (Backoff::default(), Instant::now());
        }
        self.ready.notify_one();
    }

    /// When the report's failure was last seen, going by what is not written yet.
    pub fn last_seen(&self, id: &ReportId) -> Option<Timestamp> {
        self.state.lock().pending.get(id)?.draft.last_seen
    }

    pub fn contains(&self, id: &ReportId) -> bool {
        self.state.lock().pending.contains_key(id)
    }

    pub fn is_empty(&self) -> bool {
        self.state.lock().pending.is_empty()
    }

    /// Up to `limit` batches to write: failures just witnessed before the rest, new reports before updates, and
    /// each namespace's first before any namespace's second.
    pub fn take_due(&self, stored: &Entries, limit: usize, now: Instant) -> Vec<(ReportId, Box<Batch>)> {
        let State { pending, paces, hurry, bytes, batches, backlog, taken_at } = &mut *self.state.lock();
        let hurry = if *bytes > HELD_BYTES && *hurry == Hurry::Normal { Hurry::Flush } else { *hurry };
        let mut due: Vec<_> = (pending.iter())
            .filter(|(id, pending)| match &pending.retry {
                _ if pending.is_writing => false,
                Some((_, at)) => *at <= now,
                None => pending.is_due(stored.reports.get(id), paces.get(id), hurry, now),
            })
            .map(|(id, pending)| {
                let class = (pending.retry.is_some(), stored.reports.contains_key(id), pending.witnessed_at.is_none());
                (class, 0, pending.witnessed_at, std::cmp::Reverse(pending.draft.last_seen), id)
            })
            .collect();
        // Retries do not count, or one namespace that refuses reports would hold up the captures in all.
        let first_tries = due.iter().filter(|((is_retry, ..), ..)| !is_retry).count();
        (*backlog, *taken_at) = (first_tries.saturating_sub(limit), Some(now));
        due.sort_unstable();
        let mut per_namespace: HashMap<&str, usize> = HashMap::new();
        for (_, rank, .., id) in &mut due {
            *rank = *per_namespace.entry(&id.namespace).and_modify(|count| *count += 1).or_default();
        }
        due.sort_unstable();
        let due: Vec<ReportId> = due.into_iter().take(limit).map(|(.., id)| id.clone()).collect();

        let take = |id: ReportId| {
            let pending = pending.get_mut(&id)?;
            pending.is_writing = true;
            let batch = pending.retry.take().map(|(batch, _)| batch).unwrap_or_else(|| {
                *batches += 1;
                pending.novelty = None;
                pending.unpack();
                Box::new(Batch {
                    draft: std::mem::take(&mut pending.draft),
                    token: short_hash(&[&Timestamp::now().to_string(), &batches.to_string()]),
                    whole_logs: std::mem::take(&mut pending.whole_logs),
                    witnessed_at: pending.witnessed_at.take(),
                    backoff: Backoff::default(),
                })
            });
            Some((id, batch))
        };
        due.into_iter().filter_map(take).collect()
    }

    /// Ends a batch. `signatures` are those of the stored occurrences, if anything was written.
    pub fn finish(&self, id: &ReportId, signatures: Option<Vec<String>>, now: Instant) {
        let mut state = self.state.lock();
        if let Some(signatures) = signatures {
            let pace = Pace::after_write(state.paces.get(id), signatures, self.longest_gap(), now);
            state.paces.insert(id.clone(), pace);
        }
        let Some(pending) = state.pending.get_mut(id) else { return };
        (pending.is_writing, pending.failing_since) = (false, None);
        if pending.is_idle() {
            state.pending.remove(id);
        }
    }

    pub fn retry(&self, id: &ReportId, batch: Box<Batch>, wait: Duration, now: Instant) {
        if let Some(pending) = self.state.lock().pending.get_mut(id) {
            pending.is_writing = false;
            pending.failing_since.get_or_insert(now);
            pending.retry = Some((batch, now + wait));
        }
    }

    fn longest_gap(&self) -> Duration {
        self.config.reports.refresh_interval().unsigned_abs()
    }

    /// Forgets what is no longer needed and publishes the gauges. `other_led_at` is when another replica was last
    /// known to lead, if this one does not.
    pub fn tidy(&self, stored: &Entries, is_leader: bool, other_led_at: Option<Instant>, now: Instant) {
        let State { pending, paces, bytes, .. } = &mut *self.state.lock();
        paces.retain(|id, pace| stored.reports.contains_key(id) && !pace.has_lapsed(self.longest_gap(), now));
        if let Some(other_led_at) = other_led_at.filter(|_| !is_leader) {
            pending.retain(|id, pending| !self.is_left_to_the_leader(pending, stored.reports.get(id), other_led_at));
        }
        *bytes = pending.values().map(Pending::weight).sum();
        let failing_since = pending.values().filter_map(|pending| pending.failing_since).min().filter(|_| is_leader);
        self.metrics.oldest_unwritten.set(failing_since.map_or(0, |since| now.duration_since(since).as_secs() as i64));
        self.metrics.queue_depth.with_label_values(&["reports"]).set(pending.len() as i64);
    }

    /// A standby lets go of a draft once the leader has had time to store it and seems to have, or has had so long
    /// that it must have chosen not to.
    fn is_left_to_the_leader(&self, pending: &mut Pending, stored: Option<&Entry>, other_led_at: Instant) -> bool {
        let margin = self.config.leader_election.lease_duration.unsigned() * 2;
        let patience = self.longest_gap() + margin;
        let drafts = || std::iter::once(&pending.draft).chain(pending.retry.as_ref().map(|(batch, _)| &batch.draft));
        let is_stored = stored.is_some_and(|Entry { summary, .. }| {
            drafts().all(|draft| summary.last_seen >= draft.last_seen && summary.outcome >= draft.outcome)
        });
        let waited = other_led_at.saturating_duration_since(pending.changed_at);
        if let Some(latest) = pending.draft.sightings.last().map(|sighting| sighting.noticed_at) {
            pending
                .draft
                .sightings
                .retain(|sighting| latest.duration_since(sighting.noticed_at).unsigned_abs() < patience);
        }
        // A storm's count is written up to a minute after its latest failure was.
        let needed = if pending.draft.sightings.len() > 1 { margin + Duration::from_secs(60) } else { margin };
        pending.captures == 0 && !pending.is_writing && waited > if is_stored { needed } else { patience }
    }
}
