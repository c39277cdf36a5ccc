//! Watches that outlast anything the API server does: they time out, back off, and say when they are down.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use kube::{
    Resource,
    api::{ListParams, WatchParams},
    client::Body,
};
use parking_lot::Mutex;
use prometheus::{IntCounter, IntCounterVec, IntGaugeVec};
use tokio::{
    sync::oneshot,
    time::{Instant, sleep},
};
use tracing::{Instrument, info, info_span, warn};

use super::{
    backoff::Backoff,
    list::{self, Decoded},
    server::{ApiServer, Deadline, Error, Hooks},
    stream::{Collection, Fate},
};
use crate::{
    metrics::Registry,
    model::{Change, Decode, kinds::Kind},
};

/// How long one page of a list may take.
const PAGE_DEADLINE: Deadline = Deadline(Duration::from_secs(45));
/// A watch that has gone this long without an error starts its back-off afresh.
const STABLE_AFTER: Duration = Duration::from_secs(45);

/// How often an optional kind that is refused or absent is asked for again.
const UNAVAILABLE_PAUSE: Duration = Duration::from_secs(60);
/// The server ends a watch on time, so one that lasts this much longer was cut off.
const OVERDUE: Duration = Duration::from_secs(4);
/// A watch that says nothing for this much longer than it should last is given up.
const SILENT: Duration = Duration::from_secs(5);
/// A watch that ends sooner than this is not reopened at once.
const SHORTEST_WATCH: Duration = Duration::from_millis(1800);

pub struct Scope {
    pub kind: &'static Kind,
    pub namespace: Option<String>,
    pub label_selector: String,
    pub field_selector: String,
    pub page_size: u32,
}

#[derive(Clone)]
pub struct Watches {
    server: ApiServer,
    timeout: Duration,
    events: IntCounterVec,
    undecodable: IntCounterVec,
    up: IntGaugeVec,
    /// For each resource, how many of its watches are failing.
    failing: Arc<Mutex<HashMap<&'static str, u32>>>,
}

impl Watches {
    pub fn new(server: ApiServer, timeout: Duration, registry: &Registry) -> Self {
        Self {
            server,
            timeout,
            events: registry.counters("watch_events_total", "Objects received from lists and watches.", &["resource"]),
            undecodable: registry.counters(
                "undecodable_objects_total",
                "Objects passed over because they could not be decoded.",
                &["resource"],
            ),
            up: registry.gauges("watch_up", "0 while any watch of the resource is failing.", &["resource"]),
            failing: Arc::default(),
        }
    }

    pub fn is_failing(&self, kind: &Kind) -> bool {
        self.failing.lock().get(kind.plural).is_some_and(|count| *count > 0)
    }

    /// Watches for ever. `synced` is sent when the first list is complete, or when one of
    /// several namespaces refuses it, since that must not hold up the others.
    pub async fn run<T>(self, scope: Scope, synced: oneshot::Sender<()>, handle: impl FnMut(Change<Arc<T>>) + Send)
    where
        T: Decode + Send + Sync + 'static,
    {
        let resource = scope.kind.plural;
        let span = info_span!("watch", resource, namespace = scope.namespace.as_deref());
        let health = Arc::new(Health::new(self.clone(), &scope));
        let client = self.server.client_with("watch", health.clone());
        let collection = Collection::of(&list::api_of::<T>(&client, scope.kind, scope.namespace.as_deref()));
        let mut sink = Typed {
            handle: Box::new(handle),
            resource,
            namespace: scope.namespace.clone(),
            received: self.events.with_label_values(&[resource]),
            undecodable: self.undecodable.clone(),
        };
        let watch = Watch { scope, collection, timeout: self.timeout, version: None, synced: Some(synced) };
        watch.follow(&health, &mut sink).instrument(span).await;
    }
}

/// Hides the model, so that the loop is compiled once for all kinds.
trait Sink: Send {
    fn begin_list(&mut self);
    fn end_list(&mut self);
    /// Gives the length and the version of the object that the text begins with.
    fn take(&mut self, text: &str, fate: Fate) -> serde_json::Result<(usize, Option<String>)>;
}

struct Typed<'a, T> {
    handle: Box<dyn FnMut(Change<Arc<T>>) + Send + 'a>,
    resource: &'static str,
    namespace: Option<String>,
    received: IntCounter,
    undecodable: IntCounterVec,
}

impl<T: Decode> Sink for Typed<'_, T> {
    fn begin_list(&mut self) {
        (self.handle)(Change::Listing(self.namespace.clone()));
    }

    fn end_list(&mut self) {
        (self.handle)(Change::Listed(self.namespace.clone()));
    }

    fn take(&mut self, text: &str, fate: Fate) -> serde_json::Result<(usize, Option<String>)> {
        let (mut item, length) = Decoded::<T>::first(text)?;
        self.received.inc();
        match (item.object.take(), fate) {
            (Some(object), Fate::Applied) => (self.handle)(Change::Applied(object)),
            (Some(object), Fate::Deleted) => (self.handle)(Change::Deleted(object)),
            (None, _) => {
                let count = self.undecodable.with_label_values(&[self.resource]);
                count.inc();
                if count.get() <= 10 || count.get().is_power_of_two() {
                    warn!(resource = self.resource, object = ?item, "passing over an object that cannot be decoded");
                }
            }
        }
        Ok((length, item.meta_mut().resource_version.take()))
    }
}

struct Watch {
    scope: Scope,
    collection: Collection,
    timeout: Duration,
    /// Where to resume from. Without it, everything is listed again.
    version: Option<String>,
    synced: Option<oneshot::Sender<()>>,
}

impl Watch {
    async fn follow(mut self, health: &Health, sink: &mut dyn Sink) {
        let mut has_said_unavailable = false;
        let (mut backoff, mut calm_from) = (Backoff::default(), Instant::now());
        loop {
            let Err(error) = self.advance(sink).await else { continue };
            if self.scope.kind.is_optional && matches!(error.code(), Some(403 | 404)) {
                if !std::mem::replace(&mut has_said_unavailable, true) {
                    warn!(
                        watch = health.name,
                        "carrying on without this watch, and so blind to what only it shows: {error}"
                    );
                }
                // What was known of them can no longer be kept true.
                sink.begin_list();
                sink.end_list();
                health.set_up();
                self.announce_sync();
                self.version = None;
                sleep(UNAVAILABLE_PAUSE).await;
                continue;
            }
            if error.code() == Some(410) || matches!(error, Error::Undecodable) {
                self.version = None;
            }
            if calm_from.elapsed() > STABLE_AFTER {
                backoff = Backoff::default();
            }
            let wait = backoff.fail();
            match error.code() {
                Some(410) => info!(watch = health.name, "the watch fell too far behind; listing again"),
                _ => health.set_down(&error, backoff.is_worth_logging()),
            }
            if error.code() == Some(403) && self.scope.namespace.is_some() {
                self.announce_sync();
            }
            calm_from = Instant::now() + wait;
            sleep(wait).await;
        }
    }

    /// Makes one list, or follows one watch to its end.
    async fn advance(&mut self, sink: &mut dyn Sink) -> Result<(), Error> {
        let selector = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
        let (label_selector, field_selector) =
            (selector(&self.scope.label_selector), selector(&self.scope.field_selector));
        if let Some(version) = &mut self.version {
            let timeout = Some(self.timeout.as_secs() as u32);
            let params = WatchParams { label_selector, field_selector, timeout, ..WatchParams::default() };
            let mut take = |text: &str, fate| Ok(sink.take(text, fate)?.1);
            return self.collection.watch(&params, version, self.timeout + SILENT, &mut take).await;
        }
        sink.begin_list();
        let params = ListParams { label_selector, field_selector, ..ListParams::default() }.limit(self.scope.page_size);
        let mut take = |text: &str| Ok(sink.take(text, Fate::Applied)?.0);
        let version = self.collection.list(params, PAGE_DEADLINE, &mut take).await?;
        if version.is_empty() {
            return Err(Error::Undecodable);
        }
        self.version = Some(version);
        sink.end_list();
        self.announce_sync();
        Ok(())
    }

    fn announce_sync(&mut self) {
        self.synced.take().map(|synced| synced.send(()));
    }
}

/// Whether one watch works. A quiet watch yields nothing, so it is the server's answer that shows it is back.
struct Health {
    watches: Watches,
    resource: &'static str,
    name: String,
    is_down: AtomicBool,
    /// When the current watch was opened, unless it has already failed.
    opened_at: Mutex<Option<Instant>>,
}

impl Health {
    fn new(watches: Watches, scope: &Scope) -> Self {
        let name = scope
            .namespace
            .as_ref()
            .map_or(scope.kind.plural.to_owned(), |namespace| format!("{} in {namespace}", scope.kind.plural));
        let health = Self {
            watches,
            resource: scope.kind.plural,
            name,
            is_down: AtomicBool::new(false),
            opened_at: Mutex::default(),
        };
        health.count_failing(0);
        health
    }

    fn count_failing(&self, change: i32) {
        let mut failing = self.watches.failing.lock();
        let count = failing.entry(self.resource).or_default();
        *count = count.saturating_add_signed(change);
        self.watches.up.with_label_values(&[self.resource]).set((*count == 0).into());
    }

    fn set_up(&self) {
        if self.is_down.swap(false, Ordering::Relaxed) {
            self.count_failing(-1);
            info!(watch = self.name, "the watch works again");
        }
    }

    fn set_down(&self, error: &Error, is_worth_logging: bool) {
        *self.opened_at.lock() = None;
        let is_new = !self.is_down.swap(true, Ordering::Relaxed);
        self.count_failing(is_new.into());
        let advice = match error.code() {
            Some(401 | 403) => "; grant Coroner list and watch on it",
            Some(404) => "; is the FailureReport CRD installed?",
            _ => "",
        };
        if is_new || is_worth_logging {
            warn!(watch = self.name, "the watch is failing and will be retried: {error}{advice}");
        }
    }
}

impl Hooks for Health {
    /// A watch that ends or falls silent is reopened at once, and without a word.
    fn delay(&self, request: &http::Request<Body>) -> Duration {
        let is_watch = request.uri().query().is_some_and(|query| query.contains("watch=true"));
        let previous = std::mem::replace(&mut *self.opened_at.lock(), is_watch.then(Instant::now));
        let Some(lasted) = previous.filter(|_| is_watch).map(|opened| opened.elapsed()) else { return Duration::ZERO };
        if lasted > self.watches.timeout + OVERDUE {
            self.watches.server.count_error("watch", "stalled");
            warn!(watch = self.name, "the watch went silent and was opened again");
        }
        if lasted < SHORTEST_WATCH { SHORTEST_WATCH / 2 } else { Duration::ZERO }
    }

    /// A list that is answered may still hang, and one that does not is followed by a watch.
    fn succeeded(&self) {
        if self.opened_at.lock().is_some() {
            self.set_up();
        }
    }
}
