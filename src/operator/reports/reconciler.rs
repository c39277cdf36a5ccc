//! Brings each stored report up to date: diagnosis, phase, Event, and in the end deletion.
//!
//! What needs work is decided afresh from the index and the detector on every pass, so nothing is queued and nothing
//! can be missed. A report is read whole only to be changed.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use kube::runtime::events::EventType;
use tokio::{task::JoinSet, time::sleep};
use tracing::{info, warn};

use super::{
    Reports,
    index::{Entry, Mirror},
    request,
    store::Error,
};
use crate::{
    api::{Dropped, FailureReport, FailureReportStatus, Phase, ReportId, ReportSummary},
    engine::{
        detect::Standing,
        report::{caps, fit, status},
    },
};

const AT_ONCE: usize = 8;
/// A report that a person asks for may wait on slow kubelets, and must leave room for the rest.
const REQUESTS_AT_ONCE: usize = 2;
/// How much of the work that one pass finds is done before the next.
const PER_PASS: usize = 64;
const PASS_EVERY: Duration = Duration::from_secs(1);
/// A pass looks at every Pod, so a storm of changes must not run them back to back.
const PASS_AT_MOST_EVERY: Duration = Duration::from_millis(50);
const MAX_REMEDIATION_STEPS: usize = 10;

enum Work {
    Delete { version: String, reason: &'static str },
    Refresh,
}

pub async fn run(reports: Arc<Reports>) {
    let mut tasks: JoinSet<ReportId> = JoinSet::new();
    let (mut busy, mut backlog) = (HashSet::new(), Vec::new());
    let (mut planned_at, mut is_plan_wanted) = (Instant::now(), true);
    loop {
        if planned_at.elapsed() >= if is_plan_wanted { PASS_AT_MOST_EVERY } else { PASS_EVERY } {
            backlog = reports.plan(&busy);
            (planned_at, is_plan_wanted) = (Instant::now(), false);
        }
        while tasks.len() < AT_ONCE
            && let Some((id, work)) = backlog.pop()
        {
            is_plan_wanted |= backlog.is_empty();
            busy.insert(id.clone());
            tasks.spawn(reports.clone().perform(id, work));
        }
        tokio::select! {
            Some(finished) = tasks.join_next() => match finished {
                Ok(id) => drop(busy.remove(&id)),
                Err(error) => return warn!("a reconcile ended abnormally: {error}"),
            },
            () = reports.index.changed.notified() => is_plan_wanted = true,
            () = sleep(if is_plan_wanted { PASS_AT_MOST_EVERY } else { PASS_EVERY }) => {}
        }
    }
}

/// The start of `work` that one pass does, in reverse.
fn for_one_pass<'a>(
    work: impl Iterator<Item = (&'a ReportId, Work)>,
    busy: &HashSet<ReportId>,
    is_request: impl Fn(&ReportId) -> bool,
) -> Vec<(ReportId, Work)> {
    let mut requests = busy.iter().filter(|id| is_request(id)).count();
    let admitted = work.filter(|(id, work)| {
        let is_slow = matches!(work, Work::Refresh) && is_request(id);
        requests += usize::from(is_slow);
        !is_slow || requests <= REQUESTS_AT_ONCE
    });
    let mut pass: Vec<_> = admitted.take(PER_PASS).map(|(id, work)| (id.clone(), work)).collect();
    pass.reverse();
    pass
}

impl Reports {
    /// The most pressing work, the most pressing last.
    fn plan(&self, busy: &HashSet<ReportId>) -> Vec<(ReportId, Work)> {
        let (mut entries, now) = (self.index.lock(), Timestamp::now());
        self.metrics.stored.set(entries.reports.len() as i64);
        self.metrics.stored_bytes.set(entries.reports.values().map(|entry| entry.bytes as i64).sum());
        let depth = self.metrics.queue_depth.with_label_values(&["reconcile"]);
        if !self.leadership.is_leader() || entries.reports.is_empty() {
            depth.set(0);
            return Vec::new();
        }
        let is_free =
            |id: &ReportId, entry: &Entry| !busy.contains(id) && entry.retry.is_none_or(|(_, at)| at <= Instant::now());
        let summaries: Vec<&ReportSummary> = entries.reports.values().map(|entry| &entry.summary).collect();
        let standings = self.standings(&summaries, now);
        let has_failed_pods = self.detector.lock().have_failed_pods(&summaries);
        entries.reports.values_mut().zip(has_failed_pods).for_each(|(entry, has)| entry.has_failed_pod = has);
        let excess = caps::excess(entries.candidates(), &self.config.reports, now);
        let doomed: Vec<(ReportId, &str)> =
            excess.deletions.iter().map(|(report, why)| (report.id(), why.into())).collect();
        entries.overflows = excess.overflows;
        let doomed_ids: HashSet<&ReportId> = doomed.iter().map(|(id, _)| id).collect();
        let living = entries
            .reports
            .iter()
            .zip(standings)
            .filter(|((id, entry), _)| !doomed_ids.contains(id) && is_free(id, entry));

        let stale = living.filter(|((id, entry), standing)| {
            entry.facts_changed
                || entry.rules_version != self.catalogue.version()
                || entries.mirrors.get(id).is_some_and(|(_, is_written)| !is_written)
                || (entry.summary.class.is_some()
                    && status::resolution(&entry.summary, false, *standing) != entry.summary.resolution)
        });
        let refreshes = stale.map(|((id, entry), _)| {
            ((if entry.summary.cause.is_none() { 1 } else { 2 }, entry.age_from), id, Work::Refresh)
        });
        let deletions = doomed.iter().filter_map(|(id, reason)| {
            let reason = *reason;
            let entry = entries.reports.get(id).filter(|entry| is_free(id, entry))?;
            Some((
                (if reason == "expired" { 3 } else { 0 }, entry.age_from),
                id,
                Work::Delete { version: entry.version.clone(), reason },
            ))
        });
        let mut work: Vec<_> = refreshes.chain(deletions).collect();
        depth.set(work.len() as i64);
        work.sort_by_key(|((rank, age_from), ..)| (*rank, std::cmp::Reverse(*age_from)));
        let is_request = |id: &ReportId| entries.reports.get(id).is_some_and(|entry| entry.summary.is_unanswered());
        for_one_pass(work.into_iter().map(|(_, id, work)| (id, work)), busy, is_request)
    }

    /// A repeat may be held back for minutes, and its report must not seem quiet meanwhile.
    fn standings(&self, reports: &[&ReportSummary], now: Timestamp) -> Vec<Standing> {
        let freshen = |&report: &&ReportSummary| {
            let last_seen = self.queue.last_seen(&report.id()).filter(|seen| Some(*seen) > report.last_seen)?;
            Some(ReportSummary { last_seen: Some(last_seen), ..report.clone() })
        };
        let fresher: Vec<Option<ReportSummary>> = reports.iter().map(freshen).collect();
        let current: Vec<_> =
            fresher.iter().zip(reports).map(|(fresh, stored)| fresh.as_ref().unwrap_or(stored)).collect();
        self.detector.lock().standings(&current, now)
    }

    async fn perform(self: Arc<Self>, id: ReportId, work: Work) -> ReportId {
        let outcome = match work {
            Work::Refresh => self.refresh(&id).await,
            Work::Delete { version, reason } => self.store.delete(&id, &version).await.map(|()| {
                self.metrics.deletions.with_label_values(&[reason]).inc();
                self.index.remove(&id);
            }),
        };
        let server_works = !outcome.as_ref().is_err_and(Error::is_outage);
        if let Some(entry) = self.index.lock().reports.get_mut(&id) {
            let mut backoff = entry.retry.map(|(backoff, _)| backoff).unwrap_or_default();
            entry.retry = outcome.err().map(|error| {
                let wait = backoff.fail();
                if backoff.is_worth_logging() && !error.is_conflict() {
                    warn!(report = %id, "cannot bring a report up to date, and will keep trying: {error}");
                }
                (backoff, Instant::now() + wait)
            });
        }
        if !server_works {
            // Keeps its place among the few, so that an outage is probed slowly.
            sleep(PASS_EVERY).await;
        }
        id
    }

    async fn refresh(&self, id: &ReportId) -> Result<(), Error> {
        let Some(mut stored) = self.store.get(id).await? else {
            self.index.remove(id);
            return Ok(());
        };
        if stored.is_repaired {
            warn!(report = %id, "ignoring malformed values in a report, which may have been edited by hand");
            self.metrics.count_drop(Dropped::MalformedValues);
        }
        if ReportSummary::from(&stored.report).is_unanswered() {
            Box::pin(self.answer(id, &mut stored.report)).await?;
            stored = self.store.put(id, &stored.report).await?;
            self.metrics.writes.with_label_values(&["update"]).inc();
        }
        let mirror = self.index.lock().mirrors.get(id).map(|(mirror, _)| mirror.clone());
        let mut wanted = self.with_status(&stored.report, mirror.as_ref());
        let status_before = stored.report.status.clone().unwrap_or_default();

        if wanted.metadata.labels != stored.report.metadata.labels {
            let labels = wanted.metadata.labels.clone().unwrap_or_default();
            stored = self.store.put_labels(id, wanted.metadata.resource_version.as_deref(), &labels).await?;
            wanted.metadata = stored.report.metadata.clone();
            self.metrics.writes.with_label_values(&["labels"]).inc();
        }
        let has_changed = wanted.status != stored.report.status;
        if has_changed {
            stored = self.store.put_status(id, &wanted).await?;
            self.metrics.writes.with_label_values(&["status"]).inc();
        }
        self.index.record(&stored);
        if let Some((current, is_written)) = self.index.lock().mirrors.get_mut(id) {
            *is_written = Some(&*current) == mirror.as_ref();
        }
        if has_changed {
            self.archive.iter().for_each(|archive| archive.keep_report(&stored.report));
            self.announce(id, &status_before, &stored.report).await;
        }
        Ok(())
    }

    fn with_status(&self, stored: &FailureReport, mirror: Option<&Mirror>) -> FailureReport {
        let (mut report, now) = (stored.clone(), Timestamp::now());
        let summary = ReportSummary::from(stored);
        let facts_changed =
            stored.status.as_ref().and_then(|status| status.observed_generation) != stored.metadata.generation;
        status::conclude(&mut report, &self.catalogue);
        let resolution = if summary.class.is_some() {
            let standing = self.standings(&[&summary], now).pop();
            standing.and_then(|standing| status::resolution(&summary, facts_changed, standing))
        } else {
            request::conclude(&mut report)
        };
        status::settle(&mut report, resolution, now);
        let status = report.status.get_or_insert_default();
        if let Some(mirror) = mirror {
            reflect(status, mirror);
        }
        fit::status(status, self.config.reports.max_bytes.0);
        report
    }

    /// Says so on the subject when a cause is first named, changes, or returns.
    async fn announce(&self, id: &ReportId, before: &FailureReportStatus, report: &FailureReport) {
        let Some((status, finding)) = report.status.as_ref().zip(report.diagnosis()) else { return };
        let has_reopened = before.phase == Some(Phase::Resolved) && status.phase == Some(Phase::Active);
        let is_news = has_reopened || before.diagnosis.as_ref().map(|old| &old.cause) != Some(&finding.cause);
        let subject = &report.spec.subject;
        if before.reason != status.reason
            && let Some(reason) = status.reason
        {
            info!(report = %id, ?reason, "resolved");
        }
        // A report that a person made names any subject they like.
        if is_news && report.spec.class.is_some() {
            info!(report = %id, subject = subject.kubectl_name(), cause = finding.cause.as_str(), "diagnosed");
            let note =
                format!("{} See: kubectl describe failurereport -n {} {}", finding.summary, id.namespace, id.name);
            self.events
                .publish(&id.namespace, subject, EventType::Warning, "Diagnose", finding.cause.as_str(), &note)
                .await;
        }
    }
}

/// The steps from before a restart are only in the report, so new ones are added to them.
fn reflect(status: &mut FailureReportStatus, mirror: &Mirror) {
    let mut remediation = mirror.remediation.clone();
    let mut history = status.remediation.take().map(|old| old.history).unwrap_or_default();
    for step in remediation.history {
        let repeats_last =
            history.last().is_some_and(|last| (last.state, &last.message) == (step.state, &step.message));
        if !repeats_last && !history.contains(&step) && history.first().is_none_or(|first| first.at <= step.at) {
            history.push(step);
        }
    }
    history.drain(..history.len().saturating_sub(MAX_REMEDIATION_STEPS));
    remediation.history = history;
    status.remediation = Some(remediation);
    status.related.retain(|related| !mirror.related.contains(related));
    status.related.splice(..0, mirror.related.iter().cloned());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_requested_reports_leaves_room_for_other_work() {
        let id = |name: &str| ReportId { namespace: "shop".into(), name: name.into() };
        let requests: Vec<_> = (0..PER_PASS * 2).map(|number| id(&format!("request-{number}"))).collect();
        let (crash, expired) = (id("crash"), id("request-expired"));
        let work = requests.iter().chain([&crash]).map(|id| (id, Work::Refresh));
        let work = work.chain([(&expired, Work::Delete { version: String::new(), reason: "expired" })]);
        let pass = for_one_pass(work, &[id("request-under-way")].into(), |id| id.name.starts_with("request"));
        let names: Vec<_> = pass.iter().rev().map(|(id, _)| id.name.as_str()).collect();
        assert_eq!(names, ["request-0", "crash", "request-expired"]);
    }
}
