//! Brings one report up to date: its diagnosis, phase, labels and Event, or its deletion.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use kube::runtime::events::EventType;
use tokio::{sync::watch, time::timeout};
use tracing::{info, warn};

use super::{
    request::{self, Requests},
    sweep::{Verdict, Verdicts},
};
use crate::{
    api::{Dropped, FailureReport, FailureReportStatus, ReportId},
    archive::Archive,
    engine::{
        pipeline::SubjectState,
        report::{
            fit,
            links::Link,
            status::{self, RemediationStatus},
            summary::ReportSummary,
        },
    },
    k8s::events::EventPublisher,
    metrics::pipeline::PipelineMetrics,
    operator::{
        controllers::remediation_statuses::RemediationStatuses,
        sanitiser::Sanitiser,
        store::{Error, Store, Stored},
        summaries::Summaries,
    },
};

/// How long a reconcile waits for a sweep to catch up with the report that it has read.
const SWEEP_DEADLINE: Duration = Duration::from_secs(2);

pub struct Context {
    pub store: Arc<Store>,
    pub summaries: Arc<Summaries>,
    pub remediations: Arc<RemediationStatuses>,
    pub sanitiser: Arc<Sanitiser>,
    pub requests: Requests,
    pub archive: Option<Arc<Archive>>,
    pub events: EventPublisher,
    pub metrics: PipelineMetrics,
}

impl Context {
    pub async fn reconcile(&self, id: &ReportId, verdicts: watch::Receiver<Arc<Verdicts>>) -> Result<(), Error> {
        // There is none on a replica that has stopped leading.
        let Some(Verdict { entry, deletion, .. }) = verdicts.borrow().get(id).cloned() else { return Ok(()) };
        let Some(limit) = deletion else { return self.refresh(id, verdicts).await };
        self.store.delete(id, entry.metadata.resource_version.as_deref().unwrap_or_default()).await?;
        self.metrics.deletions.with_label_values(&[<&str>::from(limit)]).inc();
        self.summaries.remove(id);
        Ok(())
    }

    async fn refresh(&self, id: &ReportId, verdicts: watch::Receiver<Arc<Verdicts>>) -> Result<(), Error> {
        let Some(stored) = self.read(id).await? else { return Ok(()) };
        let state = match stored.report.spec.class {
            // A report that a person asked for is a snapshot.
            None => None,
            Some(_) => match self.state_of(id, &stored, verdicts.clone()).await {
                None => return Ok(()),
                state => state,
            },
        };
        let link = verdicts.borrow().get(id).and_then(|verdict| verdict.link.clone());
        let remediation = self.remediations.get(id);
        let wanted = self.with_status(&stored.report, state, link.as_deref(), remediation.as_ref());
        let status_before = stored.report.status.clone().unwrap_or_default();
        let has_changed = wanted.status != stored.report.status;

        let stored = self.write(id, stored, wanted).await?;
        self.summaries.record(&stored);
        self.remediations.mark_written(id, remediation.as_ref());
        if has_changed {
            if let Some(archive) = &self.archive {
                archive.keep_report(&stored.report);
            }
            self.record_event(id, &status_before, &stored.report).await;
        }
        Ok(())
    }

    /// The whole report, filled in first if a person has only just asked for it.
    async fn read(&self, id: &ReportId) -> Result<Option<Stored>, Error> {
        let Some(mut stored) = self.store.get(id).await? else {
            self.summaries.remove(id);
            return Ok(None);
        };
        if stored.is_repaired {
            warn!(report = %id, "ignoring malformed values in a report, which may have been edited by hand");
            self.metrics.count_drop(Dropped::MalformedValues);
        }
        if ReportSummary::from(&stored.report).is_unanswered() {
            Box::pin(self.requests.answer(id, &mut stored.report)).await?;
            stored = self.store.put(id, &stored.report).await?;
            self.metrics.writes.with_label_values(&["update"]).inc();
        }
        Ok(Some(stored))
    }

    /// A sweep's answer about this generation of the report. An older one could resolve a failure that has returned.
    async fn state_of(
        &self,
        id: &ReportId,
        stored: &Stored,
        mut verdicts: watch::Receiver<Arc<Verdicts>>,
    ) -> Option<SubjectState> {
        let generation = stored.report.metadata.generation;
        if verdicts.borrow().get(id)?.entry.metadata.generation != generation {
            self.summaries.record(stored);
        }
        let has_caught_up =
            |all: &Arc<Verdicts>| all.get(id).is_none_or(|it| it.entry.metadata.generation >= generation);
        let verdicts = timeout(SWEEP_DEADLINE, verdicts.wait_for(has_caught_up)).await.ok()?.ok()?;
        verdicts.get(id).filter(|verdict| verdict.entry.metadata.generation == generation).map(|verdict| verdict.state)
    }

    fn with_status(
        &self,
        stored: &FailureReport,
        state: Option<SubjectState>,
        link: Option<&Link>,
        remediation: Option<&RemediationStatus>,
    ) -> FailureReport {
        let mut report = stored.clone();
        let facts_changed =
            stored.status.as_ref().and_then(|status| status.observed_generation) != stored.metadata.generation;
        let namespace = stored.metadata.namespace.as_deref().unwrap_or_default();
        status::set_diagnosis(&mut report, &self.sanitiser.catalogue.of(namespace));
        let resolution = match state {
            Some(state) => status::resolution(&ReportSummary::from(stored), facts_changed, state.health),
            None => request::resolve(&mut report),
        };
        status::set_conditions(&mut report, resolution, Timestamp::now());
        Link::set_in(link, &mut report);
        let status = report.status.get_or_insert_default();
        if let Some(state) = state {
            state.assessment.given(stored.spec.outcome, resolution).set_in(status);
        }
        if let Some(remediation) = remediation {
            status::set_remediation(status, remediation);
        }
        fit::status(status, self.sanitiser.config.reports.max_bytes.0);
        report
    }

    /// Writes the labels and the status, each only if it differs.
    async fn write(&self, id: &ReportId, mut stored: Stored, mut wanted: FailureReport) -> Result<Stored, Error> {
        if wanted.metadata.labels != stored.report.metadata.labels {
            let labels = wanted.metadata.labels.clone().unwrap_or_default();
            stored = self.store.put_labels(id, wanted.metadata.resource_version.as_deref(), &labels).await?;
            wanted.metadata = stored.report.metadata.clone();
            self.metrics.writes.with_label_values(&["labels"]).inc();
        }
        if wanted.status != stored.report.status {
            stored = self.store.put_status(id, &wanted).await?;
            self.metrics.writes.with_label_values(&["status"]).inc();
        }
        Ok(stored)
    }

    async fn record_event(&self, id: &ReportId, before: &FailureReportStatus, report: &FailureReport) {
        let Some((status, finding)) = report.status.as_ref().zip(report.diagnosis()) else { return };
        if let Some(reason) = status.reason.filter(|_| before.reason != status.reason) {
            info!(report = %id, ?reason, "resolved");
        }
        // A report that a person made names any subject they like.
        if !status::is_news(before, status) || report.spec.class.is_none() {
            return;
        }
        let (subject, cause) = (&report.spec.subject, finding.cause.as_str());
        info!(report = %id, subject = subject.kubectl_name(), cause, "diagnosed");
        let note = format!("{} See: kubectl describe failurereport -n {} {}", finding.summary, id.namespace, id.name);
        self.events.publish(&id.namespace, subject, EventType::Warning, "Diagnose", cause, &note).await;
    }
}
