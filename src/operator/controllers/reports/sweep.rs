//! One look at all Pods that publishes every report's health, and says which reports need work.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use jiff::Timestamp;

use super::dispatch::Task;
use crate::{
    api::ReportId,
    config::Config,
    engine::{
        pipeline::SubjectState,
        report::{
            caps::{self, Limit},
            links::Link,
            roots, status,
        },
    },
    logs::SharedCatalogue,
    metrics::pipeline::PipelineMetrics,
    operator::{
        controllers::remediation_statuses::RemediationStatuses,
        ingest::Snapshots,
        summaries::{Entry, Summaries},
    },
};

/// What a sweep found for one report.
#[derive(Clone)]
pub struct Verdict {
    /// The report as it was then.
    pub entry: Arc<Entry>,
    pub state: SubjectState,
    pub link: Option<Box<Link>>,
    pub deletion: Option<Limit>,
}

pub type Verdicts = HashMap<ReportId, Verdict>;

pub struct Sweep {
    pub config: Arc<Config>,
    pub catalogue: SharedCatalogue,
    pub cluster: Snapshots,
    pub summaries: Arc<Summaries>,
    pub remediations: Arc<RemediationStatuses>,
    pub metrics: PipelineMetrics,
}

impl Sweep {
    /// A replica that does not lead only counts what is stored.
    pub fn run(&self, is_leader: bool, now: Timestamp) -> Verdicts {
        let entries = self.summaries.reader.state();
        self.metrics.stored.set(entries.len() as i64);
        self.metrics.stored_bytes.set(entries.iter().map(|entry| entry.bytes as i64).sum());
        self.remediations.forget_deleted();
        if !is_leader || entries.is_empty() {
            self.summaries.set_overflows(false);
            return Verdicts::new();
        }
        let summaries: Vec<_> = entries.iter().map(|entry| &entry.summary).collect();
        let mut states = self.cluster.sweep(&summaries, now);
        let links = roots::links(&summaries);
        roots::alert_together(&summaries, &links, states.iter_mut().map(|state| &mut state.assessment), now);
        let with_failed_pods = summaries.iter().zip(&states).filter(|(_, state)| state.has_failed_pod);
        self.summaries.set_with_failed_pods(with_failed_pods.map(|(summary, _)| summary.id()).collect());
        let excess = caps::excess(self.summaries.candidates(&entries), &self.config.reports, now);
        self.summaries.set_overflows(excess.overflows);

        let mut verdicts = Verdicts::with_capacity(entries.len());
        for ((entry, state), link) in entries.iter().zip(states).zip(links) {
            verdicts.insert(entry.summary.id(), Verdict { entry: entry.clone(), state, link, deletion: None });
        }
        for (summary, limit) in excess.deletions {
            verdicts.entry(summary.id()).and_modify(|verdict| verdict.deletion = Some(limit));
        }
        verdicts
    }

    /// What the verdicts call for, the most pressing and then the newest first.
    pub fn work<'a>(&self, verdicts: &'a Verdicts) -> Vec<(&'a ReportId, Task)> {
        let mut work: Vec<_> =
            verdicts.iter().filter_map(|(id, verdict)| Some((id, verdict, self.task(id, verdict)?))).collect();
        work.sort_by_key(|(_, verdict, task)| (*task, Reverse(verdict.entry.summary.last_seen)));
        work.into_iter().map(|(id, _, task)| (id, task)).collect()
    }

    fn task(&self, id: &ReportId, Verdict { entry, state, link, deletion }: &Verdict) -> Option<Task> {
        let summary = &entry.summary;
        match deletion {
            Some(Limit::Expired) => return Some(Task::DeleteExpired),
            Some(_) => return Some(Task::DeleteForCap),
            None if summary.is_unanswered() => return Some(Task::Answer),
            None if summary.cause.is_none() => return Some(Task::Diagnose),
            None => {}
        }
        let is_stale = entry.facts_changed
            || entry.rules_version != self.catalogue.of(&id.namespace).version()
            || *link != summary.link
            || self.remediations.is_unwritten(id)
            || (summary.class.is_some() && status::resolution(summary, false, state.health) != summary.resolution)
            || state.assessment.given(summary.outcome, summary.resolution) != summary.assessment;
        is_stale.then_some(Task::Refresh)
    }
}
