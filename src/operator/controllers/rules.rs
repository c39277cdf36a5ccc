//! Keeps each namespace's FailureRules in the catalogue, and says in their status whether they compiled.
//!
//! The watch gives only metadata, and marks a namespace as changed. Its FailureRules are then listed afresh, so nothing
//! is held but the rules that are in use. Every replica compiles them, and the leader writes the status.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::Arc,
    time::{Duration, Instant},
};

use futures::{FutureExt, future::join_all};
use jiff::Timestamp;
use kube::{
    Client,
    api::{ListParams, Patch},
};
use parking_lot::Mutex;
use serde_json::json;
use tokio::{
    sync::{Notify, oneshot},
    task::{JoinSet, spawn_blocking},
    time::{sleep, timeout},
};
use tracing::{info, warn};

use crate::{
    api::Dropped,
    config::Config,
    engine::diagnose::{
        Catalogue,
        namespace_rules::{self, Admission, NamespaceRules, Refusal},
    },
    k8s::{
        backoff::Backoff,
        lease::Leadership,
        list,
        server::{Deadline, Error, patch_params},
        watch::{Scope, Watches},
    },
    logs::SharedCatalogue,
    metrics::pipeline::PipelineMetrics,
    model::{Change, FailureRule, MetaOnly, kinds},
    watches,
};

/// One object can be over a megabyte.
const PAGE_SIZE: u32 = 4;
const MAX_OBJECTS: usize = 60;
/// For the rules of all namespaces together.
const MAX_MEMORY: usize = 8 << 20;
/// The start-up waits this long for the rules, so that no report is diagnosed without them and then again.
const PATIENCE: Duration = Duration::from_secs(15);
const DEADLINE: Deadline = Deadline(Duration::from_secs(15));
const TICK: Duration = Duration::from_secs(1);
/// After the start-up, compiling pauses for this many times as long as it takes.
const PAUSE_FACTOR: u32 = 10;

pub struct Rules {
    pub config: Arc<Config>,
    /// It writes only while this replica leads.
    pub client: Client,
    pub leadership: Leadership,
    pub catalogue: SharedCatalogue,
    pub metrics: PipelineMetrics,
}

/// The namespaces to read again, each once, in the order in which they changed.
#[derive(Default)]
struct Changed {
    namespaces: Mutex<VecDeque<String>>,
    wake: Notify,
}

impl Changed {
    fn add(&self, namespace: &str) {
        let mut namespaces = self.namespaces.lock();
        if !namespaces.iter().any(|waiting| waiting == namespace) {
            namespaces.push_back(namespace.to_owned());
            self.wake.notify_one();
        }
    }

    fn take(&self) -> Option<String> {
        self.namespaces.lock().pop_front()
    }
}

/// What is left to do for some namespaces.
#[derive(Default)]
struct Unfinished {
    failing: HashMap<String, (Backoff, Instant)>,
    /// Their statuses are stale, and another replica leads.
    unwritten: HashSet<String>,
}

impl Rules {
    /// Gives what completes once the rules that exist are in use.
    pub fn start(self, watches: &Watches, loops: &mut JoinSet<()>) -> impl Future<Output = ()> + use<> {
        let changed = Arc::new(Changed::default());
        let mut syncs = Vec::new();
        for namespace in watches::namespaces(&self.config) {
            let (synced, sync) = oneshot::channel();
            let scope = Scope { page_size: 25, ..watches::scope(&kinds::RULES, namespace) };
            let (changed, config, catalogue) = (changed.clone(), self.config.clone(), self.catalogue.clone());
            loops.spawn(watches.clone().run(scope, synced, move |change: Change<Arc<MetaOnly>>| {
                match change {
                    Change::Applied(rule) | Change::Deleted(rule) if config.watch.covers(&rule.metadata.namespace) => {
                        changed.add(&rule.metadata.namespace);
                    }
                    // A list does not show what was deleted before it.
                    Change::Listed(scope) => (catalogue.whole().namespaces())
                        .filter(|known| scope.as_deref().is_none_or(|listed| listed == *known))
                        .for_each(|known| changed.add(known)),
                    _ => {}
                }
            }));
            syncs.push(sync);
        }
        let (loaded, load) = oneshot::channel();
        loops.spawn(async move {
            join_all(syncs).await;
            self.run(&changed, loaded).await;
        });
        timeout(PATIENCE, load).map(drop)
    }

    async fn run(&self, changed: &Changed, loaded: oneshot::Sender<()>) {
        let (mut loaded, mut unfinished) = (Some(loaded), Unfinished::default());
        loop {
            if self.leadership.is_leader() {
                unfinished.unwritten.drain().for_each(|namespace| changed.add(&namespace));
            }
            let due = unfinished.failing.iter().filter(|(_, (_, retry_at))| *retry_at <= Instant::now());
            due.for_each(|(namespace, _)| changed.add(namespace));
            let Some(namespace) = changed.take() else {
                loaded.take().map(|loaded| loaded.send(()));
                let _ = timeout(TICK, changed.wake.notified()).await;
                continue;
            };
            let mut compiling = Duration::ZERO;
            let outcome = Box::pin(self.reconcile(&namespace, &mut compiling)).await;
            unfinished.note(namespace, outcome);
            if loaded.is_none() {
                sleep((compiling * PAUSE_FACTOR).min(TICK * 5)).await;
            }
        }
    }

    async fn reconcile(&self, namespace: &str, compiling: &mut Duration) -> Result<(), Error> {
        let (rules, mut admissions) = self.read(namespace, compiling).await?;
        if let Err(refusal) = self.put_in_use(namespace, &rules) {
            warn!(namespace, "the namespace's FailureRules are not used: {refusal}");
            self.metrics.count_drop(Dropped::FailureRules);
            admissions.iter_mut().filter(|(_, it)| it.is_ok()).for_each(|(_, it)| *it = Err(refusal.clone()));
        }
        let api = list::api_of::<FailureRule>(&self.client, &kinds::RULES, Some(namespace));
        for (object, admission) in &admissions {
            let status = namespace_rules::status(object, admission, Timestamp::now());
            if status != object.status {
                let patch =
                    json!({"metadata": {"resourceVersion": object.metadata.resource_version}, "status": status});
                match DEADLINE
                    .call(api.patch_status(&object.metadata.name, &patch_params(), &Patch::Merge(patch)))
                    .await
                {
                    // The watch tells of either.
                    Err(error) if error.is_conflict() || error.is_not_found() => {}
                    outcome => outcome.map(drop)?,
                }
            }
        }
        Ok(())
    }

    /// The namespace's rules, and each FailureRule without its spec, in the order of their names.
    async fn read(
        &self,
        namespace: &str,
        compiling: &mut Duration,
    ) -> Result<(NamespaceRules, Vec<(FailureRule, Admission)>), Error> {
        let api = list::api_of::<FailureRule>(&self.client, &kinds::RULES, Some(namespace));
        let (mut gathered, mut params) = (Default::default(), ListParams::default().limit(PAGE_SIZE));
        for _ in 0..MAX_OBJECTS / PAGE_SIZE as usize {
            let page = match DEADLINE.call(api.list(&params)).await {
                // The watch says so, once.
                Err(error) if matches!(error.code(), Some(403 | 404)) => return Ok(Default::default()),
                page => page?,
            };
            let objects: Vec<_> = page.items.into_iter().filter_map(|item| item.object).collect();
            let began = Instant::now();
            gathered = spawn_blocking(move || admit(gathered, objects)).await.map_err(|_| Error::Undecodable)?;
            *compiling += began.elapsed();
            match page.metadata.continue_.filter(|token| !token.is_empty()) {
                Some(token) => params = params.continue_token(&token),
                None => return Ok(gathered),
            }
        }
        self.metrics.count_drop(Dropped::FailureRules);
        Ok(gathered)
    }

    fn put_in_use(&self, namespace: &str, rules: &NamespaceRules) -> Result<(), Refusal> {
        let before = self.catalogue.whole();
        let without = before.with_namespace(namespace, None);
        let own = before.extended(rules).map_err(|error| Refusal::Invalid(error.to_string())).and_then(|own| {
            let fits = own.as_ref().is_none_or(|own| without.namespaces_memory() + own.memory() <= MAX_MEMORY);
            let full = || Refusal::OverLimit("the operator has no room left for any namespace's rules".into());
            fits.then_some(own).ok_or_else(full)
        });
        let version = own.as_ref().ok().and_then(Option::as_ref).map_or(before.version(), Catalogue::version);
        if version != before.of(namespace).version() {
            info!(namespace, "the namespace's own rules have changed");
        }
        let outcome = own.as_ref().map(drop).map_err(Refusal::clone);
        self.catalogue.replace(without.with_namespace(namespace, own.ok().flatten()));
        outcome
    }
}

type Gathered = (NamespaceRules, Vec<(FailureRule, Admission)>);

fn admit((mut rules, mut admissions): Gathered, objects: Vec<Arc<FailureRule>>) -> Gathered {
    for object in objects {
        let mut object = Arc::unwrap_or_clone(object);
        let admission = rules.add(&object.spec.take());
        object.metadata.annotations.clear();
        admissions.push((object, admission));
    }
    (rules, admissions)
}

impl Unfinished {
    fn note(&mut self, namespace: String, outcome: Result<(), Error>) {
        let mut backoff = self.failing.remove(&namespace).map(|(backoff, _)| backoff).unwrap_or_default();
        match outcome {
            Ok(()) => {}
            Err(Error::NotLeader) => drop(self.unwritten.insert(namespace)),
            Err(error) => {
                let retry_at = Instant::now() + backoff.fail();
                if backoff.is_worth_logging() {
                    warn!(namespace, "cannot bring the namespace's FailureRules up to date: {error}");
                }
                self.failing.insert(namespace, (backoff, retry_at));
            }
        }
    }
}
