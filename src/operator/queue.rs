//! The drafts that wait to be written. A standby fills it just as the leader does, and so holds the evidence when it
//! takes over.

mod order;
mod packed;
mod pending;
mod pressure;
mod standby;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use parking_lot::Mutex;
pub use pending::{Batch, FlushMode};
use tokio::{sync::Notify, time::sleep};

use self::{
    order::{Place, Turn},
    packed::Packed,
    pending::Pending,
    pressure::Pressure,
};
use super::{capture::Evidence, summaries::Summaries};
use crate::{
    api::{Dropped, ReportId, naming::short_hash},
    config::Config,
    engine::{
        detect::Failure,
        report::{
            draft::Update,
            occurrences::has_log,
            pace::{Pace, UpdatePriority},
        },
    },
    k8s::backoff::Backoff,
    logs::SharedCatalogue,
    metrics::pipeline::PipelineMetrics,
};

const MAX_DRAFTS: usize = 5000;
const MAX_WHOLE_LOGS: usize = 16;
/// Updates wait their turn under the limit on requests, so they must leave the writer room for new reports.
const UPDATES_AT_ONCE: usize = 10;

#[derive(Default)]
struct State {
    pending: HashMap<ReportId, Pending>,
    paces: HashMap<ReportId, Pace>,
    flush_mode: FlushMode,
    pressure: Pressure,
    batches: u64,
    turn: Turn,
}

pub struct Queue {
    config: Arc<Config>,
    catalogue: SharedCatalogue,
    metrics: PipelineMetrics,
    state: Mutex<State>,
    /// Wakes the writer.
    pub ready: Notify,
}

impl Queue {
    pub fn new(config: Arc<Config>, catalogue: impl Into<SharedCatalogue>, metrics: PipelineMetrics) -> Self {
        Self { config, catalogue: catalogue.into(), metrics, state: Mutex::default(), ready: Notify::new() }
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
                if failure.is_repeat || failure.restarts.after > 0 {
                    UpdatePriority::Repeat
                } else {
                    UpdatePriority::Spread
                },
                now,
            );
            pending.captures += u32::from(awaits_evidence);
            pending.seen_live_at = pending.seen_live_at.or(failure.restarts.seen_live.then_some(now));
        })
    }

    pub fn add_evidence(&self, id: &ReportId, Evidence { mut occurrence, whole_log }: Evidence) {
        let pressure = self.state.lock().pressure;
        if occurrence.log.as_mut().is_some_and(|log| pressure.shed(log, &self.catalogue.of(&id.namespace))) {
            self.metrics.count_drop(Dropped::LogText);
        }
        let is_like_a_stored_one = {
            let mut state = self.state.lock();
            state.pressure.bytes += occurrence.log.as_ref().map_or(0, |log| log.text.len());
            state.pressure.backlog += 1;
            state.paces.get(id).is_some_and(|pace| pace.fingerprints.contains(&occurrence.fingerprint))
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
            pending.touch(UpdatePriority::Repeat, now);
        });
        self.ready.notify_one();
    }

    /// Hands in an occurrence a second time, with the log that could not be read the first.
    pub fn add_late_log(&self, id: &ReportId, evidence: Evidence) {
        let has_room = self.change(id, |pending, now| {
            pending.captures += 1;
            pending.touch(UpdatePriority::News, now);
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

    /// Whether more reports are due to be written than are being written.
    pub fn has_backlog(&self) -> bool {
        self.state.lock().pressure.backlog > 0
    }

    fn is_backed_up(&self, now: Instant) -> bool {
        self.state.lock().pressure.is_backed_up(now)
    }

    pub fn update(&self, id: &ReportId, update: Update, stored: &Summaries) {
        // In this order: a report is among the summaries before its draft leaves the queue.
        if matches!(update, Update::Amend(_)) && !self.contains(id) && !stored.contains(id) {
            return;
        }
        let priority = if matches!(update, Update::Node(_)) { UpdatePriority::Spread } else { UpdatePriority::News };
        self.change(id, |pending, now| {
            pending.draft.apply(update);
            pending.touch(priority, now);
        });
    }

    pub fn set_flush_mode(&self, flush_mode: FlushMode) {
        let mut state = self.state.lock();
        state.flush_mode = flush_mode;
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

    /// Up to `limit` batches to write, in their [order].
    pub fn take_due(&self, stored: &Summaries, limit: usize, now: Instant) -> Vec<(ReportId, Box<Batch>)> {
        let State { pending, paces, flush_mode, pressure, batches, turn } = &mut *self.state.lock();
        let must_flush = *flush_mode == FlushMode::Normal && !pressure.may_hold_back();
        let mode = if must_flush { FlushMode::Flush } else { *flush_mode };
        let mut due = Vec::new();
        for (id, pending) in pending.iter().filter(|(_, pending)| !pending.is_writing) {
            let entry = stored.get(id);
            let is_due = match &pending.retry {
                Some((_, at)) => *at <= now,
                None => pending.is_due(entry.as_ref().map(|entry| &entry.summary), paces.get(id), mode, now),
            };
            if is_due {
                due.push(Place::of(id, pending, entry.is_some()));
            }
        }
        // Retries do not count, or one namespace that refuses reports would hold up the captures in all.
        let first_tries = due.iter().filter(|place| !place.is_retry).count();
        (pressure.backlog, pressure.taken_at) = (first_tries.saturating_sub(limit), Some(now));

        let updating = pending.iter().filter(|(id, pending)| pending.is_writing && stored.contains(id)).count();
        let due = order::first(due, limit, UPDATES_AT_ONCE.saturating_sub(updating), *turn);
        if !due.is_empty() {
            *turn = turn.next();
        }
        let take = |id: ReportId| {
            *batches += 1;
            let batch =
                pending.get_mut(&id)?.take_batch(|| short_hash(&[&Timestamp::now().to_string(), &batches.to_string()]));
            Some((id, batch))
        };
        due.into_iter().filter_map(take).collect()
    }

    /// Ends a batch. `fingerprints` are those of the stored occurrences, if anything was written.
    pub fn finish(&self, id: &ReportId, fingerprints: Option<Vec<String>>, now: Instant) {
        let mut state = self.state.lock();
        if let Some(fingerprints) = fingerprints {
            let pace = Pace::after_write(state.paces.get(id), fingerprints, self.longest_gap(), now);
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
    pub fn tidy(&self, stored: &Summaries, is_leader: bool, other_led_at: Option<Instant>, now: Instant) {
        let State { pending, paces, pressure, .. } = &mut *self.state.lock();
        paces.retain(|id, pace| stored.contains(id) && !pace.has_lapsed(self.longest_gap(), now));
        if let Some(other_led_at) = other_led_at.filter(|_| !is_leader) {
            pending.retain(|id, pending| {
                let entry = stored.get(id);
                !standby::is_left_to_the_leader(
                    &self.config,
                    pending,
                    entry.as_ref().map(|it| &it.summary),
                    other_led_at,
                )
            });
        }
        pressure.bytes = pending.values().map(Pending::weight).sum();
        let failing_since = pending.values().filter_map(|pending| pending.failing_since).min().filter(|_| is_leader);
        self.metrics.oldest_unwritten.set(failing_since.map_or(0, |since| now.duration_since(since).as_secs() as i64));
        self.metrics.queue_depth.with_label_values(&["reports"]).set(pending.len() as i64);
    }
}
