//! Writes drafts to the API server, while this replica leads. It makes objects from evidence that exists only in
//! memory, so it is no reconciler.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use tokio::{task::JoinSet, time::sleep};
use tracing::{Instrument, debug, debug_span, info, warn};

use super::{
    queue::{Batch, Queue},
    sanitiser::Sanitiser,
    store::{Error, Store, Stored},
    summaries::{Entry, Summaries},
};
use crate::{
    api::{Dropped, FailureReport, Log, ReportId, Subject},
    archive::Archive,
    engine::report::{caps, ledger::MergeContext, status},
    k8s::lease::Leadership,
    metrics::pipeline::PipelineMetrics,
};

const WRITES_AT_ONCE: usize = 16;
/// While writes are failing, only this many are tried at once, however many wait.
const WRITES_WHILE_FAILING: usize = 2;
const TICK: Duration = Duration::from_millis(100);
/// The controller's status write is the usual reason for a conflict.
const CONFLICT_RETRIES: usize = 3;

pub struct Writer {
    pub operator_namespace: String,
    pub queue: Arc<Queue>,
    pub store: Arc<Store>,
    pub summaries: Arc<Summaries>,
    pub sanitiser: Arc<Sanitiser>,
    pub archive: Option<Arc<Archive>>,
    pub leadership: Leadership,
    pub metrics: PipelineMetrics,
}

pub async fn run(writer: Arc<Writer>) {
    let mut writes: JoinSet<bool> = JoinSet::new();
    let (mut tidied_at, mut is_failing) = (Instant::now(), false);
    loop {
        let (now, is_leader) = (Instant::now(), writer.leadership.is_leader());
        if now.duration_since(tidied_at) >= Duration::from_secs(1) {
            writer.queue.tidy(&writer.summaries, is_leader, writer.leadership.other_seen_at(), now);
            tidied_at = now;
        }
        let room = if is_failing { WRITES_WHILE_FAILING } else { WRITES_AT_ONCE }.saturating_sub(writes.len());
        if is_leader && room > 0 {
            let due = writer.queue.take_due(&writer.summaries, room, now);
            for (id, batch) in due {
                writes.spawn_local({
                    let span = debug_span!("write", report = %id);
                    writer.clone().write(id, batch).instrument(span)
                });
            }
        }
        tokio::select! {
            Some(finished) = writes.join_next() => match finished {
                Ok(server_works) => is_failing = !server_works,
                Err(error) => return warn!("a write ended abnormally: {error}"),
            },
            () = writer.queue.ready.notified() => {}
            () = sleep(TICK) => {}
        }
    }
}

impl Writer {
    /// Says whether the API server seems to work, whatever it made of this report.
    async fn write(self: Arc<Self>, id: ReportId, mut batch: Box<Batch>) -> bool {
        let mut outcome = self.try_write(&id, &mut batch, self.summaries.contains(&id)).await;
        for _ in 0..CONFLICT_RETRIES {
            if outcome.as_ref().is_err_and(Error::is_conflict) {
                outcome = self.try_write(&id, &mut batch, true).await;
            }
        }
        let age = batch.draft.last_seen.map(|seen| Timestamp::now().duration_since(seen));
        match outcome {
            Ok(stored) => {
                // Collecting by value would keep the occurrences' whole allocation.
                let fingerprints =
                    |stored: Stored| stored.report.spec.occurrences.iter().map(|it| it.fingerprint.clone()).collect();
                self.queue.finish(&id, stored.map(fingerprints), Instant::now());
            }
            Err(error) if error.is_namespace_gone() || age > Some(self.sanitiser.config.reports.retention.signed()) => {
                info!(report = %id, "giving up on a report: {error}");
                self.metrics.count_drop(if error.is_namespace_gone() {
                    Dropped::NamespaceGone
                } else {
                    Dropped::Unwritable
                });
                self.queue.finish(&id, None, Instant::now());
            }
            Err(error) => {
                let wait = batch.backoff.fail();
                if batch.backoff.is_worth_logging() {
                    warn!(report = %id, "cannot store a report, and will keep trying: {error}");
                }
                let server_works = !error.is_outage();
                if !server_works {
                    // Keeps its place among the few, so that an outage is probed slowly.
                    sleep(TICK * 2).await;
                }
                self.queue.retry(&id, batch, wait, Instant::now());
                return server_works;
            }
        }
        true
    }

    /// Gives the report, if it was written.
    async fn try_write(&self, id: &ReportId, batch: &mut Batch, may_exist: bool) -> Result<Option<Stored>, Error> {
        let existing = if may_exist { self.store.get(id).await? } else { None };
        if let Some(stored) = existing.as_ref().filter(|stored| stored.report.spec.ledger.last_write == batch.token) {
            self.summaries.record(stored);
            return Ok(existing);
        }
        let Some(mut report) = existing.map(|stored| stored.report).or_else(|| self.blank(id, batch)) else {
            return Ok(None);
        };
        let is_new = report.metadata.resource_version.is_none();
        let withholds_logs = self.sanitiser.withholds_logs(&id.namespace).await?;
        self.archive_logs(id, batch, withholds_logs);

        let before = report.spec.clone();
        let subject = batch.draft.identity.as_ref().map_or(&before.subject, |identity| &identity.subject);
        let context = MergeContext { term: self.leadership.term(), has_siblings: self.has_siblings(id, subject) };
        batch.draft.merge_into(
            &mut report,
            context,
            &self.operator_namespace,
            &self.sanitiser.catalogue.of(&id.namespace),
        );
        let max_bytes = self.sanitiser.config.reports.max_bytes.0;
        let max_bytes = if self.summaries.overflows() { max_bytes.min(caps::OVERFLOW_BYTES) } else { max_bytes };
        self.sanitiser.prepare(&id.namespace, &mut report.spec, withholds_logs, max_bytes);
        if report.spec == before {
            return Ok(None);
        }
        report.spec.ledger.last_write.clone_from(&batch.token);
        // Sets the labels. The status is ignored by this write, and is the controller's.
        status::set_diagnosis(&mut report, &self.sanitiser.catalogue.of(&id.namespace));

        let written = self.store.put(id, &report).await;
        if let Some(archive) =
            self.archive.as_ref().filter(|_| written.as_ref().map_or_else(Error::is_namespace_gone, |_| true))
        {
            archive.keep_report(&report);
        }
        let stored = written?;
        self.metrics.writes.with_label_values(&[if is_new { "create" } else { "update" }]).inc();
        if let Some(seen_live_at) = batch.seen_live_at.filter(|_| is_new) {
            self.metrics.capture_duration.observe(seen_live_at.elapsed().as_secs_f64());
        }
        self.summaries.record(&stored);
        Ok(Some(stored))
    }

    /// Whether a long-running workload has other reports than this one.
    fn has_siblings(&self, id: &ReportId, subject: &Subject) -> bool {
        let sibling = self.summaries.reader.find(|Entry { summary: other, .. }| {
            (&other.subject.name, &other.subject.kind, &other.namespace)
                == (&subject.name, &subject.kind, &id.namespace)
                && other.name != id.name
                && other.outcome.is_none()
        });
        sibling.is_some()
    }

    /// An empty report, if the batch calls for one.
    fn blank(&self, id: &ReportId, batch: &Batch) -> Option<FailureReport> {
        let summary = batch.draft.summary(id).filter(|_| !batch.draft.is_superseded())?;
        let (now, bytes) = (Timestamp::now(), batch.draft.weight().min(self.sanitiser.config.reports.max_bytes.0));
        // A failure that is found, and not seen to happen, is found in a Pod that is still there.
        let new =
            caps::Candidate { summary: &summary, bytes, created: now, has_failed_pod: batch.seen_live_at.is_none() };
        let stored = self.summaries.reader.state();
        if !caps::admits(self.summaries.candidates(&stored), new, &self.sanitiser.config.reports, now) {
            debug!("passed over: a cap is full of reports that matter more");
            self.metrics.count_drop(Dropped::OlderThanAllUnderACap);
            return None;
        }
        Some(FailureReport::empty(id))
    }

    fn archive_logs(&self, id: &ReportId, batch: &mut Batch, withholds_logs: bool) {
        let whole_logs = std::mem::take(&mut batch.whole_logs);
        let Some(archive) = self.archive.as_ref().filter(|_| !withholds_logs) else { return };
        for (occurrence_id, whole_log) in whole_logs {
            let kept = batch.draft.occurrences.iter_mut().find(|occurrence| occurrence.id == occurrence_id);
            let mut unkept = Log::default();
            let log = kept.and_then(|occurrence| occurrence.log.as_mut()).unwrap_or(&mut unkept);
            log.archive = archive.keep(whole_log, log, &id.namespace, &id.name, &occurrence_id);
        }
    }
}
