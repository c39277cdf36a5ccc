//! Watches that outlast anything the API server does: they time out, back off, and say when they are down.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use futures::StreamExt;
use kube::{
    client::Body,
    runtime::watcher::{self, Event, watcher},
};
use parking_lot::Mutex;
use prometheus::{IntCounterVec, IntGaugeVec};
use tokio::{
    sync::oneshot,
    time::{Instant, sleep, timeout},
};
use tracing::{Instrument, info, info_span, warn};

use super::{
    backoff::Backoff,
    list::{self, Decoded},
    server::{ApiServer, Error, Hooks},
};
use crate::{
    metrics::Registry,
    model::{Change, Decode, kinds::Kind},
};

/// How long one page of a list may take.
const PAGE_DEADLINE: Duration = Duration::from_secs(45);
/// A watch that has gone this long without an error starts its back-off afresh.
const STABLE_AFTER: Duration = Duration::from_secs(45);

/// How often an optional kind that is refused or absent is asked for again.
const UNAVAILABLE_PAUSE: Duration = Duration::from_secs(60);
/// The server ends a watch on time, so one that lasts this much longer was cut off.
const OVERDUE: Duration = Duration::from_secs(4);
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
    pub async fn run<T>(self, scope: Scope, synced: oneshot::Sender<()>, handle: impl FnMut(Change<Arc<T>>))
    where
        T: Decode + Send + Sync + 'static,
    {
        let span = info_span!("watch", resource = scope.kind.plural, namespace = scope.namespace.as_deref());
        self.follow(scope, synced, handle).instrument(span).await;
    }

    async fn follow<T>(self, scope: Scope, synced: oneshot::Sender<()>, mut handle: impl FnMut(Change<Arc<T>>))
    where
        T: Decode + Send + Sync + 'static,
    {
        let health = Arc::new(Health::new(self.clone(), &scope));
        let client = self.server.client_with("watch", health.clone());
        let config = watcher::Config {
            label_selector: Some(scope.label_selector.clone()).filter(|selector| !selector.is_empty()),
            field_selector: Some(scope.field_selector.clone()).filter(|selector| !selector.is_empty()),
            timeout: Some(self.timeout.as_secs() as u32),
            page_size: Some(scope.page_size),
            ..watcher::Config::default()
        };
        let start =
            || watcher(list::api_of::<T>(&client, scope.kind, scope.namespace.as_deref()), config.clone()).boxed();
        let received = self.events.with_label_values(&[scope.kind.plural]);
        let decoded = |item: Decoded<T>| {
            received.inc();
            if item.object.is_none() {
                self.note_undecodable(scope.kind.plural, &item);
            }
            item.object
        };

        let (mut stream, mut synced, mut is_listing) = (start(), Some(synced), true);
        let mut announce_sync = || synced.take().map(|synced| synced.send(()));
        let mut has_said_unavailable = false;
        let (mut backoff, mut calm_from) = (Backoff::default(), Instant::now());
        loop {
            // The watcher gives up on a silent watch by itself, but would wait for a list for ever.
            let next = if is_listing {
                timeout(PAGE_DEADLINE, stream.next()).await.ok().flatten()
            } else {
                stream.next().await
            };
            let error = match next {
                Some(Ok(event)) => {
                    is_listing = matches!(event, Event::Init | Event::InitApply(_));
                    match event {
                        Event::Init => handle(Change::Listing(scope.namespace.clone())),
                        Event::InitApply(item) | Event::Apply(item) => {
                            decoded(item).into_iter().for_each(|it| handle(Change::Applied(it)))
                        }
                        Event::Delete(item) => decoded(item).into_iter().for_each(|it| handle(Change::Deleted(it))),
                        Event::InitDone => {
                            handle(Change::Listed(scope.namespace.clone()));
                            announce_sync();
                        }
                    }
                    // Nothing above waits while a page or a backlog lasts, and captures must not queue behind it.
                    tokio::task::consume_budget().await;
                    continue;
                }
                Some(Err(error)) => describe(error),
                None => {
                    stream = start();
                    Error::TimedOut
                }
            };
            if scope.kind.is_optional && matches!(error.code(), Some(403 | 404)) {
                if !std::mem::replace(&mut has_said_unavailable, true) {
                    warn!(
                        watch = health.name,
                        "carrying on without this watch, and so blind to what only it shows: {error}"
                    );
                }
                // What was known of them can no longer be kept true.
                handle(Change::Listing(scope.namespace.clone()));
                handle(Change::Listed(scope.namespace.clone()));
                health.succeeded();
                announce_sync();
                sleep(UNAVAILABLE_PAUSE).await;
                (stream, is_listing) = (start(), true);
                continue;
            }
            if calm_from.elapsed() > STABLE_AFTER {
                backoff = Backoff::default();
            }
            let wait = backoff.fail();
            match error.code() {
                Some(410) => info!(watch = health.name, "the watch fell too far behind; listing again"),
                _ => health.set_down(&error, backoff.is_worth_logging()),
            }
            if error.code() == Some(403) && scope.namespace.is_some() {
                announce_sync();
            }
            calm_from = Instant::now() + wait;
            sleep(wait).await;
        }
    }

    fn note_undecodable<T>(&self, resource: &'static str, item: &Decoded<T>) {
        let count = self.undecodable.with_label_values(&[resource]);
        count.inc();
        if count.get() <= 10 || count.get().is_power_of_two() {
            warn!(resource, object = ?item, "passing over an object that cannot be decoded");
        }
    }
}

fn describe(error: watcher::Error) -> Error {
    match error {
        watcher::Error::InitialListFailed(error)
        | watcher::Error::WatchStartFailed(error)
        | watcher::Error::WatchFailed(error) => error.into(),
        watcher::Error::WatchError(status) => (*status).into(),
        watcher::Error::NoResourceVersion => Error::Undecodable,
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
    /// The watcher reopens a watch that ends or falls silent, at once and without a word.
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

    fn succeeded(&self) {
        if self.is_down.swap(false, Ordering::Relaxed) {
            self.count_failing(-1);
            info!(watch = self.name, "the watch works again");
        }
    }
}
