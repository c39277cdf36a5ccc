//! Every stored report, without its evidence, in a kube-runtime store.
//!
//! The store is fed by the watches and by the replies to Coroner's own writes, whichever comes first. A reflector would
//! swap the whole store at the end of each list, and each watched namespace has a list of its own.

use std::{
    borrow::Cow,
    collections::HashSet,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use jiff::Timestamp;
use kube::{
    Resource,
    api::ObjectMeta,
    core::NamespaceResourceScope,
    runtime::{
        reflector::{ObjectRef, Store, store::Writer},
        watcher::Event,
    },
};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::store::Stored;
use crate::{
    api::{FailureReport, ReportId},
    config::Config,
    engine::report::{caps::Candidate, summary::ReportSummary},
    model::{Change, Decode},
};

#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// Only the name, the namespace, the resource version and the generation.
    pub metadata: ObjectMeta,
    pub summary: ReportSummary,
    pub bytes: usize,
    pub created: Timestamp,
    /// Whether the spec has changed since the status was written.
    pub facts_changed: bool,
    pub rules_version: String,
}

impl Entry {
    fn of(stored: &Stored) -> Self {
        let (report, summary) = (&stored.report, ReportSummary::from(&stored.report));
        let ObjectMeta { name, namespace, resource_version, generation, .. } = &report.metadata;
        let status = report.status.as_ref();
        Self {
            metadata: ObjectMeta {
                name: name.clone(),
                namespace: namespace.clone(),
                resource_version: resource_version.clone(),
                generation: *generation,
                ..ObjectMeta::default()
            },
            bytes: stored.bytes,
            created: stored.metadata().creation_timestamp.unwrap_or_default(),
            facts_changed: summary.cause.is_none()
                || summary.phase.is_none()
                || status.and_then(|status| status.observed_generation) != *generation,
            rules_version: status.map(|status| status.rules_version.clone()).unwrap_or_default(),
            summary,
        }
    }

    /// The API server's resource versions rise. If they were ever not numbers, the latest word would win.
    fn is_newer_than(&self, other: &Self) -> bool {
        let number = |entry: &Self| entry.metadata.resource_version.as_ref()?.parse::<u128>().ok();
        number(self).zip(number(other)).is_some_and(|(own, other)| own > other)
    }
}

impl AsRef<ReportSummary> for Entry {
    fn as_ref(&self) -> &ReportSummary {
        &self.summary
    }
}

impl Resource for Entry {
    type DynamicType = ();
    type Scope = NamespaceResourceScope;

    fn kind(_: &()) -> Cow<'_, str> {
        FailureReport::kind(&())
    }

    fn group(_: &()) -> Cow<'_, str> {
        FailureReport::group(&())
    }

    fn version(_: &()) -> Cow<'_, str> {
        FailureReport::version(&())
    }

    fn plural(_: &()) -> Cow<'_, str> {
        FailureReport::plural(&())
    }

    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

pub fn reference(id: &ReportId) -> ObjectRef<Entry> {
    ObjectRef::new(&id.name).within(&id.namespace)
}

pub struct Summaries {
    config: Arc<Config>,
    operator_namespace: String,
    pub reader: Store<Entry>,
    feed: Mutex<Feed>,
    /// The reports whose subject had a failed Pod in the cluster at the last sweep.
    with_failed_pods: Mutex<HashSet<ReportId>>,
    /// Whether the last sweep found more workloads down than the overall caps have room for.
    overflows: AtomicBool,
    /// Asks for a sweep.
    pub changed: Notify,
}

struct Feed {
    writer: Writer<Entry>,
    /// The reports that a list in progress has yet to show.
    unlisted: HashSet<ReportId>,
}

impl Summaries {
    pub fn new(config: Arc<Config>, operator_namespace: String) -> Self {
        let mut writer = Writer::default();
        // Marks the store as ready. Nothing that reads it is started before the first lists are complete.
        writer.apply_watcher_event(&Event::InitDone);
        Self {
            config,
            operator_namespace,
            reader: writer.as_reader(),
            feed: Mutex::new(Feed { writer, unlisted: HashSet::new() }),
            with_failed_pods: Mutex::default(),
            overflows: AtomicBool::new(false),
            changed: Notify::new(),
        }
    }

    pub fn get(&self, id: &ReportId) -> Option<Arc<Entry>> {
        self.reader.get(&reference(id))
    }

    pub fn contains(&self, id: &ReportId) -> bool {
        self.get(id).is_some()
    }

    /// These entries, as the caps see them.
    pub fn candidates<'a>(&self, entries: &'a [Arc<Entry>]) -> Vec<Candidate<'a>> {
        let with_failed_pods = self.with_failed_pods.lock();
        let candidate = |entry: &'a Arc<Entry>| Candidate {
            summary: &entry.summary,
            bytes: entry.bytes,
            created: entry.created,
            has_failed_pod: with_failed_pods.contains(&entry.summary.id()),
        };
        entries.iter().map(candidate).collect()
    }

    pub fn set_with_failed_pods(&self, reports: HashSet<ReportId>) {
        *self.with_failed_pods.lock() = reports;
    }

    pub fn overflows(&self) -> bool {
        self.overflows.load(Ordering::Relaxed)
    }

    pub fn set_overflows(&self, overflows: bool) {
        self.overflows.store(overflows, Ordering::Relaxed);
    }

    pub fn observe(&self, change: Change<Arc<Stored>>) {
        let is_within = |namespace: &str, scope: &Option<String>| scope.as_ref().is_none_or(|own| own == namespace);
        match change {
            Change::Listing(scope) => {
                let within = self.reader.state_filter(|entry| is_within(&entry.summary.namespace, &scope));
                self.feed.lock().unlisted.extend(within.iter().map(|entry| entry.summary.id()));
            }
            Change::Listed(scope) => {
                let mut feed = self.feed.lock();
                let gone: Vec<_> = feed.unlisted.extract_if(|id| is_within(&id.namespace, &scope)).collect();
                gone.iter().for_each(|id| self.remove_from(&mut feed, id));
            }
            Change::Applied(stored) => self.record(&stored),
            Change::Deleted(stored) => {
                let (deleted, mut feed) = (Entry::of(&stored), self.feed.lock());
                // The report may have been created again while this event was on its way.
                if !self.knows_better(&feed, &deleted) {
                    self.remove_from(&mut feed, &deleted.summary.id());
                }
            }
        }
    }

    pub fn record(&self, stored: &Stored) {
        let entry = Entry::of(stored);
        if !self.looks_after(&entry.summary) || stored.metadata().deletion_timestamp.is_some() {
            return self.remove(&entry.summary.id());
        }
        self.insert(entry);
    }

    pub fn insert(&self, entry: Entry) {
        let mut feed = self.feed.lock();
        if self.knows_better(&feed, &entry) {
            return;
        }
        feed.unlisted.remove(&entry.summary.id());
        let facts_changed = entry.facts_changed;
        feed.writer.apply_watcher_event(&Event::Apply(entry));
        if facts_changed {
            self.changed.notify_one();
        }
    }

    /// A list is believed even if it is older, since etcd may have been restored from a backup.
    fn knows_better(&self, feed: &Feed, entry: &Entry) -> bool {
        let id = entry.summary.id();
        !feed.unlisted.contains(&id) && self.get(&id).is_some_and(|known| known.is_newer_than(entry))
    }

    /// Anyone who may create reports in their own namespace could otherwise raise an alert about a Node.
    fn looks_after(&self, report: &ReportSummary) -> bool {
        if report.class.is_some() && report.subject.kind == "Node" {
            return self.config.watch.looks_after_nodes() && report.namespace == self.operator_namespace;
        }
        self.config.watch.covers(&report.namespace)
    }

    pub fn remove(&self, id: &ReportId) {
        self.remove_from(&mut self.feed.lock(), id);
    }

    fn remove_from(&self, feed: &mut Feed, id: &ReportId) {
        if let Some(entry) = self.get(id) {
            feed.writer.apply_watcher_event(&Event::Delete(Arc::unwrap_or_clone(entry)));
        }
    }
}
