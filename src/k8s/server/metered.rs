//! The operator's clients. Each request is counted, honours `Retry-After`, and passes its client's hooks.

use std::{sync::Arc, time::Duration};

use http::{Response, StatusCode, header::RETRY_AFTER};
use kube::{Client, client::Body};
use parking_lot::Mutex;
use prometheus::{IntCounter, IntCounterVec};
use tokio::time::{Instant, sleep_until, timeout};
use tower::BoxError;

use super::error::Error;
use crate::metrics::Registry;

/// How long the API server has to begin its answer.
const ANSWER_DEADLINE: Duration = Duration::from_secs(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct ApiServer {
    plain: Client,
    requests: IntCounterVec,
    errors: IntCounterVec,
}

impl ApiServer {
    /// `plain` should not retry by itself, or its failures go uncounted.
    pub fn new(plain: Client, registry: &Registry) -> Self {
        Self {
            plain,
            requests: registry.counters(
                "api_requests_total",
                "Requests to the API server, apart from log reads.",
                &["operation"],
            ),
            errors: registry.counters(
                "api_errors_total",
                "Requests to the API server that failed.",
                &["operation", "kind"],
            ),
        }
    }

    /// A client for one kind of work. When the server asks it to wait, all of that work waits, and no other.
    pub fn client(&self, operation: &'static str) -> Client {
        self.client_with(operation, Arc::new(()))
    }

    /// The same, with hooks around each request.
    pub fn client_with(&self, operation: &'static str, hooks: Arc<dyn Hooks>) -> Client {
        let service = Arc::new(MeteredService {
            server: self.clone(),
            operation,
            requests: self.requests.with_label_values(&[operation]),
            paused_until: Mutex::new(Instant::now()),
            hooks,
        });
        Client::new(tower::service_fn(move |request| service.clone().send(request)), self.plain.default_namespace())
    }

    pub fn count_error(&self, operation: &str, kind: &str) {
        self.errors.with_label_values(&[operation, kind]).inc();
    }
}

pub trait Hooks: Send + Sync {
    /// How long to hold a request back.
    fn delay(&self, _request: &http::Request<Body>) -> Duration {
        Duration::ZERO
    }

    /// The last word before a request is sent, after any wait.
    fn check(&self, _request: &http::Request<Body>) -> Result<(), Error> {
        Ok(())
    }

    fn succeeded(&self) {}
}

impl Hooks for () {}

struct MeteredService {
    server: ApiServer,
    operation: &'static str,
    requests: IntCounter,
    paused_until: Mutex<Instant>,
    hooks: Arc<dyn Hooks>,
}

impl MeteredService {
    async fn send(self: Arc<Self>, request: http::Request<Body>) -> Result<Response<Body>, BoxError> {
        let delay = self.hooks.delay(&request);
        let paused_until = (*self.paused_until.lock()).max(Instant::now() + delay);
        if paused_until > Instant::now() {
            sleep_until(paused_until).await;
        }
        self.hooks.check(&request)?;
        self.requests.inc();
        let is_create = request.method() == http::Method::POST;
        let (kind, outcome) = match timeout(ANSWER_DEADLINE, self.server.plain.send(request)).await {
            Err(_) => (Some("timeout"), Err(Error::TimedOut.into())),
            Ok(Err(error)) => (Some("unreachable"), Err(error.into())),
            Ok(Ok(response)) => {
                self.note(&response);
                (error_kind(response.status(), is_create), Ok(response))
            }
        };
        if let Some(kind) = kind {
            self.server.count_error(self.operation, kind);
        }
        outcome
    }

    fn note(&self, response: &Response<Body>) {
        if response.status().is_success() {
            self.hooks.succeeded();
        } else if let Some(seconds) =
            response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok())
        {
            *self.paused_until.lock() = Instant::now() + Duration::from_secs(seconds).min(LONGEST_PAUSE);
        }
    }
}

/// Conflicts, and objects that have gone, are part of normal work.
fn error_kind(status: StatusCode, is_create: bool) -> Option<&'static str> {
    match status.as_u16() {
        404 if is_create => Some("not_found"),
        ..400 | 404 | 409 => None,
        401 | 403 => Some("forbidden"),
        410 => Some("expired"),
        429 => Some("throttled"),
        400..500 => Some("rejected"),
        _ => Some("server"),
    }
}
