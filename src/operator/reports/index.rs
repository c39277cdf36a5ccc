//! Every stored report, without its evidence.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::Instant,
};

use jiff::Timestamp;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::Notify;

use super::store::Stored;
use crate::{
    api::{Related, Remediation, ReportId, ReportSummary},
    config::Config,
    engine::report::caps::Candidate,
    k8s::backoff::Backoff,
    model::{Change, Slim},
    operator::exporter::ReportMetrics,
};

const MAX_MIRRORS: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub summary: ReportSummary,
    pub version: String,
    pub bytes: usize,
    /// When it was last seen or, failing that, created: what expiry and the caps go by.
    pub age_from: Timestamp,
    pub created: Timestamp,
    /// Whether a failed Pod of its subject was in the cluster when the reconciler last looked.
    pub has_failed_pod: bool,
    /// Whether the spec has changed since the status was written.
    pub facts_changed: bool,
    pub rules_version: String,
    /// After a failed reconcile: when to try again.
    pub retry: Option<(Backoff, Instant)>,
    /// Whether the list in progress, if any, has shown it.
    pub(super) shown: bool,
}

/// What remediation wants a report's status to say.
#[derive(Clone, PartialEq)]
pub struct Mirror {
    pub remediation: Remediation,
    pub related: Vec<Related>,
}

#[derive(Default)]
pub struct Entries {
    pub reports: BTreeMap<ReportId, Entry>,
    /// Each mirror, and whether it has been written.
    pub mirrors: HashMap<ReportId, (Mirror, bool)>,
    /// Whether more workloads are down than the overall caps have room for.
    pub overflows: bool,
}

impl Entries {
    pub fn candidates(&self) -> impl Iterator<Item = Candidate<'_>> {
        self.reports.values().map(|entry| Candidate {
            summary: &entry.summary,
            bytes: entry.bytes,
            created: entry.created,
            has_failed_pod: entry.has_failed_pod,
        })
    }

    pub fn in_namespace<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = (&'a ReportId, &'a Entry)> {
        let start = ReportId { namespace: namespace.into(), name: String::new() };
        self.reports.range(start..).take_while(move |(id, _)| id.namespace == namespace)
    }
}

pub struct Index {
    config: Arc<Config>,
    home: String,
    entries: Mutex<Entries>,
    series: ReportMetrics,
    /// Wakes the reconciler.
    pub changed: Notify,
}

impl Index {
    pub fn new(config: Arc<Config>, home: String, series: ReportMetrics) -> Self {
        Self { config, home, entries: Mutex::default(), series, changed: Notify::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock()
    }

    pub fn contains(&self, id: &ReportId) -> bool {
        self.lock().reports.contains_key(id)
    }

    pub fn observe(&self, change: Change<Arc<Stored>>) {
        let is_within =
            |id: &ReportId, scope: &Option<String>| scope.as_ref().is_none_or(|namespace| *namespace == id.namespace);
        match change {
            Change::Listing(scope) => {
                self.lock()
                    .reports
                    .iter_mut()
                    .filter(|(id, _)| is_within(id, &scope))
                    .for_each(|(_, entry)| entry.shown = false);
            }
            Change::Listed(scope) => {
                let entries = self.lock();
                let gone = entries.reports.iter().filter(|(id, entry)| is_within(id, &scope) && !entry.shown);
                let gone: Vec<ReportId> = gone.map(|(id, _)| id.clone()).collect();
                drop(entries);
                gone.iter().for_each(|id| self.remove(id));
            }
            Change::Applied(stored) => self.record(&stored),
            Change::Deleted(stored) => {
                let id = ReportSummary::from(&stored.report).id();
                // The report may have been created again while this event was on its way.
                if self.lock().reports.get(&id).is_some_and(|known| !is_older(&stored, known)) {
                    self.remove(&id);
                }
            }
        }
    }

    /// Takes a report from the watch or from a reply, whichever comes first.
    pub fn record(&self, stored: &Stored) {
        let (report, meta) = (&stored.report, stored.metadata());
        let summary = ReportSummary::from(report);
        let id = summary.id();
        if !self.looks_after(&summary) || meta.deletion_timestamp.is_some() {
            return self.remove(&id);
        }
        let mut entries = self.lock();
        if let Some(known) = entries.reports.get_mut(&id).filter(|known| is_older(stored, known)) {
            known.shown = true;
            return;
        }
        self.series.upsert(&summary);
        let status = report.status.as_ref();
        let entry = Entry {
            version: meta.resource_version.clone(),
            bytes: stored.bytes,
            created: meta.creation_timestamp.unwrap_or_default(),
            has_failed_pod: entries.reports.get(&id).is_some_and(|known| known.has_failed_pod),
            age_from: summary.last_seen.or(meta.creation_timestamp).unwrap_or_default(),
            facts_changed: summary.cause.is_none()
                || summary.phase.is_none()
                || status.and_then(|status| status.observed_generation) != report.metadata.generation,
            rules_version: status.map(|status| status.rules_version.clone()).unwrap_or_default(),
            retry: entries.reports.get(&id).and_then(|known| known.retry),
            shown: true,
            summary,
        };
        if entry.facts_changed {
            self.changed.notify_one();
        }
        entries.reports.insert(id, entry);
    }

    /// Anyone who may create reports in their own namespace could otherwise raise an alert about a Node.
    fn looks_after(&self, report: &ReportSummary) -> bool {
        match report.class {
            Some(_) if report.subject.kind == "Node" => {
                self.config.watch.looks_after_nodes() && report.namespace == self.home
            }
            _ => self.config.watch.covers(&report.namespace),
        }
    }

    pub fn remove(&self, id: &ReportId) {
        let mut entries = self.lock();
        if entries.reports.remove(id).is_some() {
            entries.mirrors.remove(id);
            self.series.remove(&id.namespace, &id.name);
        }
    }

    /// Keeps the mirror until the report exists. Says whether there was room for it.
    pub fn mirror(&self, id: ReportId, mirror: Mirror) -> bool {
        let Entries { reports, mirrors, .. } = &mut *self.lock();
        let is_full = mirrors.len() >= MAX_MIRRORS;
        if is_full {
            mirrors.retain(|id, (_, is_written)| !*is_written && reports.contains_key(id));
        }
        if mirrors.len() < MAX_MIRRORS && mirrors.get(&id).is_none_or(|(known, _)| *known != mirror) {
            mirrors.insert(id, (mirror, false));
            self.changed.notify_one();
        }
        !is_full
    }
}

/// The API server's resource versions rise. If they were ever not numbers, the latest word would win.
fn is_older(stored: &Stored, known: &Entry) -> bool {
    let number = |version: &str| version.parse::<u128>().ok();
    number(&stored.metadata().resource_version)
        .zip(number(&known.version))
        .is_some_and(|(new, old)| new < old && known.shown)
}
