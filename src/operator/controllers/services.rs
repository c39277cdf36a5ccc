//! Checks a Service when it has been edited, when a client blames it, and for as long as it has a report.
//!
//! The watch begins at the present, with no list, so a Service that is left alone costs nothing.

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures::{StreamExt, future::join_all};
use jiff::Timestamp;
use kube::{
    Api, Client,
    api::{ListParams, WatchEvent, WatchParams},
};
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};
use tracing::{debug, warn};

use crate::{
    api::{Class, DependencyState, Dropped, Mismatch},
    config::Config,
    engine::{
        detect::Checked,
        enrich::{Answer, Lookups, MAX_ROUNDS, Pending, dependency::mismatch_of},
        report::{links::Lead, summary::ReportSummary},
    },
    k8s::{
        backoff::Backoff,
        lease::Leadership,
        list::{self, Decoded},
        lookups::{Lack, LookupReader},
        server::{self, ApiServer, Deadline, Error},
    },
    metrics::pipeline::PipelineMetrics,
    model::{lookup, service::Service},
    operator::{ingest::Ingest, summaries::Summaries, writer::Writer},
    watches::namespaces,
};

const PAUSE: Duration = Duration::from_secs(1);
/// One `kubectl apply` may change a Service before the workload that is to fit it.
const AFTER_EDIT: Duration = Duration::from_secs(5);
const CHECK_EVERY: Duration = Duration::from_secs(10);
const CHECKS_PER_PASS: usize = 4;
const MAX_SUSPECTS: usize = 1000;
const LOOKUPS_PER_SECOND: u32 = 10;
const LOOKUP_DEADLINE: Deadline = Deadline(Duration::from_secs(10));
const WATCH_SECONDS: u32 = 280;
const WATCH_DEADLINE: Deadline = Deadline(Duration::from_secs(WATCH_SECONDS as u64 + 10));
const REFUSED_PAUSE: Duration = Duration::from_secs(600);

/// A namespace and a name.
type Name = (String, String);

pub struct ServiceChecks {
    client: Client,
    reader: LookupReader,
    config: Arc<Config>,
    ingest: Arc<Ingest>,
    summaries: Arc<Summaries>,
    leadership: Leadership,
    metrics: PipelineMetrics,
    /// When each is next to be checked.
    suspects: Mutex<HashMap<Name, Instant>>,
}

enum Finding {
    Unknown,
    Gone,
    Fits,
    Misconfigured(Arc<Service>, Mismatch),
}

impl ServiceChecks {
    pub fn new(server: &ApiServer, writer: &Writer, ingest: Arc<Ingest>) -> Self {
        Self {
            client: server.client("watch"),
            reader: LookupReader::new(server.client("lookup"), LOOKUP_DEADLINE, LOOKUPS_PER_SECOND, false),
            config: writer.sanitiser.config.clone(),
            ingest,
            summaries: writer.summaries.clone(),
            leadership: writer.leadership.clone(),
            metrics: writer.metrics.clone(),
            suspects: Mutex::default(),
        }
    }

    pub async fn run(self) {
        // A selector says which Pods are Coroner's concern, and nothing of Services.
        let watched = namespaces(&self.config).into_iter().filter(|_| self.config.watch.label_selector.is_empty());
        tokio::join!(join_all(watched.map(|namespace| self.watch(namespace))), self.keep_checking());
    }

    async fn watch(&self, namespace: Option<String>) {
        let api = list::api_of::<Service>(&self.client, &lookup::SERVICES, namespace.as_deref());
        let (mut version, mut backoff, mut has_complained) = (None, Backoff::default(), false);
        loop {
            let Err(error) = self.follow(&api, &mut version).await else {
                backoff = Backoff::default();
                sleep(PAUSE).await;
                continue;
            };
            let is_refused = matches!(error.code(), Some(403 | 404));
            if is_refused && !std::mem::replace(&mut has_complained, true) {
                warn!(
                    namespace,
                    "carrying on without a watch on Services, and so blind to edits that break one: {error}"
                );
            }
            debug!(namespace, "the watch on Services has failed: {error}");
            version = version.filter(|_| error.code().is_none());
            sleep(if is_refused { REFUSED_PAUSE } else { backoff.fail() }).await;
        }
    }

    /// One watch, from `version` or else from the present.
    async fn follow(&self, api: &Api<Decoded<Service>>, version: &mut Option<String>) -> Result<(), Error> {
        if version.is_none() {
            *version = server::call(api.list(&ListParams::default().limit(1))).await?.metadata.resource_version;
        }
        let from = version.clone().ok_or(Error::Undecodable)?;
        let read = async {
            let mut events = api.watch(&WatchParams::default().timeout(WATCH_SECONDS), &from).await?.boxed();
            while let Some(event) = events.next().await {
                let (service, is_edit) = match event? {
                    WatchEvent::Modified(item) => (item.object, true),
                    WatchEvent::Added(item) | WatchEvent::Deleted(item) => (item.object, false),
                    WatchEvent::Bookmark(mark) => {
                        *version = Some(mark.metadata.resource_version);
                        continue;
                    }
                    WatchEvent::Error(status) => return Err(kube::Error::Api(status)),
                };
                let Some(service) = service else { continue };
                *version = Some(service.metadata.resource_version.clone());
                if is_edit && service.has_selector() && !service.has_later_write {
                    self.suspect((service.metadata.namespace.clone(), service.metadata.name.clone()), AFTER_EDIT);
                }
            }
            Ok(())
        };
        WATCH_DEADLINE.call(read).await
    }

    fn suspect(&self, name: Name, after: Duration) {
        let mut suspects = self.suspects.lock();
        if !self.config.watch.covers(&name.0) || !self.leadership.is_leader() || suspects.contains_key(&name) {
            return;
        }
        if suspects.len() >= MAX_SUSPECTS {
            return self.metrics.count_drop(Dropped::ServiceChecks);
        }
        suspects.insert(name, Instant::now() + after);
    }

    async fn keep_checking(&self) {
        loop {
            sleep(PAUSE).await;
            self.reader.tidy();
            let entries = self.summaries.reader.state_filter(|entry| entry.summary.is_active());
            let mut blamed: HashMap<Name, Option<u16>> = HashMap::new();
            for (name, port) in entries.iter().filter_map(|entry| service_of(&entry.summary)) {
                let known = blamed.entry(name).or_default();
                *known = port.max(*known);
            }
            drop(entries);
            blamed.keys().for_each(|name| self.suspect(name.clone(), Duration::ZERO));
            for name in self.due() {
                let is_wanting = self.check(&name, blamed.get(&name).copied().flatten()).await;
                self.suspects.lock().remove(&name);
                if is_wanting || blamed.contains_key(&name) {
                    self.suspect(name, CHECK_EVERY);
                }
            }
            let suspects: Vec<Name> = self.suspects.lock().keys().cloned().collect();
            self.ingest.keep_only_services(suspects.iter().map(|(namespace, name)| (&**namespace, &**name)));
        }
    }

    fn due(&self) -> Vec<Name> {
        let (suspects, now) = (self.suspects.lock(), Instant::now());
        let mut due: Vec<_> = suspects.iter().filter(|(_, at)| **at <= now).collect();
        due.sort_by_key(|(_, at)| **at);
        due.into_iter().take(CHECKS_PER_PASS).map(|(name, _)| name.clone()).collect()
    }

    /// Says whether it must be checked again.
    async fn check(&self, (namespace, name): &Name, port: Option<u16>) -> bool {
        let finding = self.look_up(namespace, name, port).await;
        let checked = match &finding {
            Ok(Finding::Unknown) => return false,
            Ok(Finding::Gone) => Checked::Gone,
            Ok(Finding::Fits) => Checked::Fits,
            Ok(Finding::Misconfigured(service, mismatch)) => Checked::Misconfigured(service, mismatch.clone()),
            Err(error) => {
                debug!(namespace, name, "cannot check a Service: {error}");
                return true;
            }
        };
        self.ingest.take_service(namespace, name, checked, Timestamp::now());
        matches!(finding, Ok(Finding::Misconfigured(..)))
    }

    async fn look_up(&self, namespace: &str, name: &str, port: Option<u16>) -> Result<Finding, Error> {
        let mut lookups = Lookups::default();
        let lacks = |lack| match lack {
            Lack::Permission(complaint) => debug!("{complaint}"),
            Lack::Room => self.metrics.count_drop(Dropped::Lookups),
        };
        for _ in 0..MAX_ROUNDS {
            if let Ok(finding) = examine(&lookups, namespace, name, port) {
                return Ok(finding);
            }
            for want in lookups.take_wanted() {
                let outcome = self.reader.read(&want, lacks).await?;
                lookups.insert(want, outcome);
            }
        }
        Ok(Finding::Unknown)
    }
}

fn examine(lookups: &Lookups, namespace: &str, name: &str, port: Option<u16>) -> Result<Finding, Pending> {
    Ok(match lookups.get::<Service>(&lookup::SERVICES, namespace, name)? {
        Answer::Unavailable => Finding::Unknown,
        Answer::Missing => Finding::Gone,
        Answer::Found(service) => match mismatch_of(lookups, &service, port)? {
            None => Finding::Unknown,
            Some(None) => Finding::Fits,
            // Pods need not declare their ports, so only a client's failure shows that they do not listen there.
            Some(Some(mismatch)) if mismatch.is_inferred && port.is_none() => Finding::Fits,
            Some(Some(mismatch)) => Finding::Misconfigured(service, mismatch),
        },
    })
}

/// The Service that a report is about or blames, and the port at which its client failed.
fn service_of(report: &ReportSummary) -> Option<(Name, Option<u16>)> {
    if report.class == Some(Class::Service) {
        return Some(((report.namespace.clone(), report.subject.name.clone()), None));
    }
    let Lead::Dependency { target, state: DependencyState::Misconfigured, is_over: false, port, .. } =
        report.lead.as_deref()?
    else {
        return None;
    };
    Some(((target.namespace.clone(), target.name.clone()), *port))
}
