//! Checks a Service when it has been edited, when a client blames it, and for as long as it has a report.
//!
//! The watch begins at the present, with no list, so a Service that is left alone costs nothing.

use std::{collections::HashMap, sync::Arc, time::Duration};

use futures::future::join_all;
use jiff::Timestamp;
use kube::{
    Api, Client, Resource,
    api::{ListParams, VersionMatch, WatchParams},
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
        services::earlier_selector,
    },
    k8s::{
        backoff::Backoff,
        lease::Leadership,
        list::{self, Decoded},
        lookups::{Lack, LookupReader},
        server::{self, ApiServer, Deadline, Error},
        stream::{Collection, Fate},
    },
    metrics::pipeline::PipelineMetrics,
    model::{Labels, lookup, service::Service},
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
/// Each watch begins at a recent version, well within the five minutes for which the API server keeps one.
const WATCH_SECONDS: u32 = 120;
const WATCH_SILENCE: Duration = Duration::from_secs(WATCH_SECONDS as u64 + 10);
const REFUSED_PAUSE: Duration = Duration::from_secs(600);

/// A namespace and a name.
type Name = (String, String);

pub struct ServiceChecks {
    client: Client,
    lookup_client: Client,
    reader: LookupReader,
    config: Arc<Config>,
    ingest: Arc<Ingest>,
    summaries: Arc<Summaries>,
    leadership: Leadership,
    metrics: PipelineMetrics,
    suspects: Mutex<HashMap<Name, Suspect>>,
}

struct Suspect {
    /// When it is next to be checked.
    due: Instant,
    /// A version of the Services from before an edit that has not been checked yet.
    before_edit: Option<String>,
    /// Its selector before it went wrong.
    earlier: Option<Labels>,
}

impl Suspect {
    fn after(wait: Duration) -> Self {
        Self { due: Instant::now() + wait, before_edit: None, earlier: None }
    }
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
            lookup_client: server.client("lookup"),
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
        let version = version.as_mut().ok_or(Error::Undecodable)?;
        let mut before = version.clone();
        let mut take = |text: &str, fate| {
            let (item, _) = Decoded::<Service>::first(text)?;
            let reached = item.meta().resource_version.clone();
            if let Some(service) =
                item.object.filter(|it| fate == Fate::Applied && it.is_just_edited && it.has_selector())
            {
                let name = (service.metadata.namespace.clone(), service.metadata.name.clone());
                self.suspect(name, Suspect { before_edit: Some(before.clone()), ..Suspect::after(AFTER_EDIT) });
            }
            reached.iter().for_each(|reached| before.clone_from(reached));
            Ok(reached)
        };
        let params = WatchParams::default().timeout(WATCH_SECONDS);
        Collection::of(api).watch(&params, version, WATCH_SILENCE, &mut take).await
    }

    fn suspect(&self, name: Name, new: Suspect) {
        let mut suspects = self.suspects.lock();
        if !self.config.watch.covers(&name.0) || !self.leadership.is_leader() {
            return;
        }
        if suspects.len() >= MAX_SUSPECTS && !suspects.contains_key(&name) {
            return self.metrics.count_drop(Dropped::ServiceChecks);
        }
        let known = suspects.entry(name).or_insert(Suspect { due: new.due, before_edit: None, earlier: None });
        known.before_edit = known.before_edit.take().or(new.before_edit);
        known.earlier = known.earlier.take().or(new.earlier);
    }

    async fn keep_checking(&self) {
        loop {
            sleep(PAUSE).await;
            self.reader.tidy();
            let mut blamed: HashMap<Name, Option<u16>> = HashMap::new();
            for entry in self.summaries.reader.state_filter(|entry| entry.summary.is_active()) {
                let Some((name, port)) = service_of(&entry.summary) else { continue };
                let earlier = entry.summary.earlier_selector.as_deref().cloned();
                self.suspect(name.clone(), Suspect { earlier, ..Suspect::after(Duration::ZERO) });
                let known = blamed.entry(name).or_default();
                *known = port.max(*known);
            }
            for name in self.due() {
                let Some(suspect) = self.suspects.lock().remove(&name) else { continue };
                let mut earlier: Vec<_> = self.selector_at(&name, suspect.before_edit).await.into_iter().collect();
                earlier.extend(suspect.earlier);
                let is_wanting = self.check(&name, blamed.get(&name).copied().flatten(), &mut earlier).await;
                if is_wanting || blamed.contains_key(&name) {
                    let earlier = earlier.pop().filter(|_| is_wanting);
                    self.suspect(name, Suspect { earlier, ..Suspect::after(CHECK_EVERY) });
                }
            }
            let suspects: Vec<Name> = self.suspects.lock().keys().cloned().collect();
            self.ingest.keep_only_services(suspects.iter().map(|(namespace, name)| (&**namespace, &**name)));
        }
    }

    /// The API server keeps old versions for some minutes, which saves keeping every Service's selector.
    async fn selector_at(&self, (namespace, name): &Name, version: Option<String>) -> Option<Labels> {
        let params = ListParams::default().fields(&format!("metadata.name={name}")).at(&version?);
        let api = list::api_of::<Service>(&self.lookup_client, &lookup::SERVICES, Some(namespace));
        let listed = LOOKUP_DEADLINE.call(api.list(&params.matching(VersionMatch::Exact))).await;
        let listed = listed.inspect_err(|error| debug!(namespace, name, "cannot read a Service as it was: {error}"));
        Some(listed.ok()?.items.pop()?.object?.spec.selector.clone())
    }

    fn due(&self) -> Vec<Name> {
        let (suspects, now) = (self.suspects.lock(), Instant::now());
        let mut due: Vec<_> = suspects.iter().filter(|(_, it)| it.due <= now).collect();
        due.sort_by_key(|(_, it)| it.due);
        due.into_iter().take(CHECKS_PER_PASS).map(|(name, _)| name.clone()).collect()
    }

    /// Says whether it must be checked again. The last of `earlier` is then the selector to remember.
    async fn check(&self, (namespace, name): &Name, port: Option<u16>, earlier: &mut Vec<Labels>) -> bool {
        let finding = self.look_up(namespace, name, port, earlier).await;
        let checked = match &finding {
            Ok(Finding::Unknown) => return false,
            Ok(Finding::Gone) => Checked::Gone,
            Ok(Finding::Fits) => Checked::Fits,
            Ok(Finding::Misconfigured(service, mismatch)) => {
                earlier.extend(earlier_selector(mismatch));
                Checked::Misconfigured(service, mismatch.clone())
            }
            Err(error) => {
                debug!(namespace, name, "cannot check a Service: {error}");
                return true;
            }
        };
        self.ingest.take_service(namespace, name, checked, Timestamp::now());
        matches!(finding, Ok(Finding::Misconfigured(..)))
    }

    async fn look_up(
        &self,
        namespace: &str,
        name: &str,
        port: Option<u16>,
        earlier: &[Labels],
    ) -> Result<Finding, Error> {
        let mut lookups = Lookups::default();
        let lacks = |lack| match lack {
            Lack::Permission(complaint) => debug!("{complaint}"),
            Lack::Room => self.metrics.count_drop(Dropped::Lookups),
        };
        for _ in 0..MAX_ROUNDS {
            if let Ok(finding) = examine(&lookups, namespace, name, port, earlier) {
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

fn examine(
    lookups: &Lookups,
    namespace: &str,
    name: &str,
    port: Option<u16>,
    earlier: &[Labels],
) -> Result<Finding, Pending> {
    Ok(match lookups.get::<Service>(&lookup::SERVICES, namespace, name)? {
        Answer::Unavailable => Finding::Unknown,
        Answer::Missing => Finding::Gone,
        Answer::Found(service) => match mismatch_of(lookups, &service, port, earlier)? {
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
