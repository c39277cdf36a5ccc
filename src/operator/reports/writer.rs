//! Writes drafts to the API server, while this replica leads.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use tokio::{task::JoinSet, time::sleep};
use tracing::{info, warn};

use super::{
    Reports,
    queue::Batch,
    store::{Error, Stored},
};
use crate::{
    api::{Dropped, FailureReport, Log, ReportId},
    engine::report::{caps, fit, ledger::Knowledge, status},
};

const WRITES_AT_ONCE: usize = 16;
/// While writes are failing, only this many are tried at once, however many wait.
const WRITES_WHILE_FAILING: usize = 2;
const TICK: Duration = Duration::from_millis(100);
/// The reconciler's status write is the usual reason for a conflict.
const CONFLICT_RETRIES: usize = 3;

pub async fn run(reports: Arc<Reports>) {
    let mut writes: JoinSet<bool> = JoinSet::new();
    let (mut tidied_at, mut is_failing) = (Instant::now(), false);
    loop {
        let (now, is_leader) = (Instant::now(), reports.leadership.is_leader());
        if now.duration_since(tidied_at) >= Duration::from_secs(1) {
            reports.queue.tidy(&reports.index.lock(), is_leader, reports.leadership.other_seen_at(), now);
            tidied_at = now;
        }
        let room = if is_failing { WRITES_WHILE_FAILING } else { WRITES_AT_ONCE }.saturating_sub(writes.len());
        if is_leader && room > 0 {
            let due = reports.queue.take_due(&reports.index.lock(), room, now);
            for (id, batch) in due {
                writes.spawn(reports.clone().write(id, batch));
            }
        }
        tokio::select! {
            Some(finished) = writes.join_next() => match finished {
                Ok(server_works) => is_failing = !server_works,
                Err(error) => return warn!("a write ended abnormally: {error}"),
            },
            () = reports.queue.ready.notified() => {}
            () = sleep(TICK) => {}
        }
    }
}

impl Reports {
    /// Says whether the API server seems to work, whatever it made of this report.
    async fn write(self: Arc<Self>, id: ReportId, mut batch: Box<Batch>) -> bool {
        let mut outcome = self.try_write(&id, &mut batch, self.index.contains(&id)).await;
        for _ in 0..CONFLICT_RETRIES {
            if outcome.as_ref().is_err_and(Error::is_conflict) {
                outcome = self.try_write(&id, &mut batch, true).await;
            }
        }
        let age = batch.draft.last_seen.map(|seen| Timestamp::now().duration_since(seen));
        match outcome {
            Ok(stored) => {
                let signatures =
                    |stored: Stored| stored.report.spec.occurrences.into_iter().map(|it| it.signature).collect();
                self.queue.finish(&id, stored.map(signatures), Instant::now());
            }
            Err(error) if error.is_namespace_gone() || age > Some(self.config.reports.retention.signed()) => {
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
            self.index.record(stored);
            return Ok(existing);
        }
        let Some(mut report) = existing.map(|stored| stored.report).or_else(|| self.blank(id, batch)) else {
            return Ok(None);
        };
        let is_new = report.metadata.resource_version.is_none();
        // A namespace that is not watched holds only reports on Nodes, which have no logs.
        let withholds_logs =
            self.config.watch.covers(&id.namespace) && self.policy.withholds_logs(&id.namespace).await?;
        self.archive_logs(id, batch, withholds_logs);

        let before = report.spec.clone();
        let subject = batch.draft.identity.as_ref().map_or(&before.subject, |identity| &identity.subject);
        let has_siblings = self.index.lock().in_namespace(&id.namespace).any(|(other, entry)| {
            other != id
                && (&entry.summary.subject.kind, &entry.summary.subject.name) == (&subject.kind, &subject.name)
                && entry.summary.outcome.is_none()
        });
        batch.draft.merge_into(
            &mut report,
            Knowledge { term: self.leadership.term(), has_siblings },
            &self.home,
            &self.catalogue,
        );
        let max_bytes = self.config.reports.max_bytes.0;
        let max_bytes = if self.index.lock().overflows { max_bytes.min(caps::OVERFLOW_BYTES) } else { max_bytes };
        fit::for_storage(&mut report.spec, withholds_logs, max_bytes, &self.redactor, &self.catalogue);
        if report.spec == before {
            return Ok(None);
        }
        report.spec.ledger.last_write.clone_from(&batch.token);
        // Sets the labels. The status is ignored by this write, and is the reconciler's.
        status::conclude(&mut report, &self.catalogue);

        let written = self.store.put(id, &report).await;
        if let Some(archive) =
            self.archive.as_ref().filter(|_| written.as_ref().map_or_else(Error::is_namespace_gone, |_| true))
        {
            archive.keep_report(&report);
        }
        let stored = written?;
        self.metrics.writes.with_label_values(&[if is_new { "create" } else { "update" }]).inc();
        if let Some(witnessed_at) = batch.witnessed_at.filter(|_| is_new) {
            self.metrics.capture_duration.observe(witnessed_at.elapsed().as_secs_f64());
        }
        self.index.record(&stored);
        Ok(Some(stored))
    }

    /// An empty report, if the batch calls for one.
    fn blank(&self, id: &ReportId, batch: &Batch) -> Option<FailureReport> {
        let summary = batch.draft.summary(id).filter(|_| !batch.draft.is_superseded())?;
        let (now, bytes) = (Timestamp::now(), batch.draft.weight().min(self.config.reports.max_bytes.0));
        // A failure that is found, and not seen to happen, is found in a Pod that is still there.
        let new =
            caps::Candidate { summary: &summary, bytes, created: now, has_failed_pod: batch.witnessed_at.is_none() };
        if !caps::admits(self.index.lock().candidates(), new, &self.config.reports, now) {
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
            match kept.and_then(|occurrence| occurrence.log.as_mut()) {
                Some(log) => log.archive = archive.keep(whole_log, log, &id.namespace, &id.name, &occurrence_id),
                None => drop(archive.keep(whole_log, &Log::default(), &id.namespace, &id.name, &occurrence_id)),
            }
        }
    }
}
