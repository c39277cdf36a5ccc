//! The connection to the API server. Every request through it has a deadline, is counted, and honours `Retry-After`.

use std::{sync::Arc, time::Duration};

use http::{Response, StatusCode, header::RETRY_AFTER};
use kube::{Client, client::Body};
use parking_lot::Mutex;
use prometheus::{IntCounter, IntCounterVec};
use tokio::time::{Instant, sleep_until, timeout};
use tower::BoxError;

use crate::metrics::Registry;

/// Names Coroner in `managedFields`, which is how its own cordon is told from one made since.
pub const FIELD_MANAGER: &str = "coroner";
/// How long the API server has to begin its answer.
const ANSWER_DEADLINE: Duration = Duration::from_secs(20);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// How long a whole request may take, including its wait for a `Retry-After` to pass.
const REQUEST_DEADLINE: Duration = Duration::from_secs(90);

/// A failed request, in words that cannot include the contents of any object.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("the API server answered {code}: {message}")]
    Refused { code: u16, reason: String, message: String },
    #[error("the API server cannot be reached: {0}")]
    Unreachable(String),
    #[error("the API server did not answer in time")]
    TimedOut,
    #[error("the API server's answer could not be decoded")]
    Undecodable,
    #[error("this replica does not lead")]
    NotLeader,
}

impl Error {
    pub fn code(&self) -> Option<u16> {
        if let Self::Refused { code, .. } = self { Some(*code) } else { None }
    }
}

impl From<kube::Error> for Error {
    fn from(error: kube::Error) -> Self {
        match error {
            kube::Error::Api(status) => Self::from(*status),
            kube::Error::SerdeError(_) | kube::Error::FromUtf8(_) => Self::Undecodable,
            kube::Error::Service(error) if error.is::<Self>() => error.downcast().map_or(Self::TimedOut, |own| *own),
            other => {
                let root = std::iter::successors(Some(&other as &dyn std::error::Error), |error| error.source()).last();
                Self::Unreachable(root.map(ToString::to_string).unwrap_or_default())
            }
        }
    }
}

impl From<kube::core::Status> for Error {
    fn from(status: kube::core::Status) -> Self {
        // A validation error quotes the offending value, which may be from a Pod.
        let fields = status.details.iter().flat_map(|details| &details.causes).map(|cause| cause.field.as_str());
        let fields: Vec<&str> = fields.filter(|field| status.code == 422 && !field.is_empty()).take(5).collect();
        let message = if fields.is_empty() {
            status.message.trim().chars().take(400).collect()
        } else {
            format!("invalid {}", fields.join(", "))
        };
        Self::Refused { code: status.code, reason: status.reason, message }
    }
}

/// Gives a whole request, body included, a deadline.
pub async fn call<T>(request: impl Future<Output = kube::Result<T>>) -> Result<T, Error> {
    Ok(timeout(REQUEST_DEADLINE, request).await.map_err(|_| Error::TimedOut)??)
}

/// The same, for something that need not exist.
pub async fn call_optional<T>(request: impl Future<Output = kube::Result<T>>) -> Result<Option<T>, Error> {
    match call(request).await {
        Err(error) if error.code() == Some(404) => Ok(None),
        other => other.map(Some),
    }
}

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
        let lane = Arc::new(Lane {
            server: self.clone(),
            operation,
            requests: self.requests.with_label_values(&[operation]),
            paused_until: Mutex::new(Instant::now()),
            hooks,
        });
        Client::new(tower::service_fn(move |request| lane.clone().send(request)), self.plain.default_namespace())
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

struct Lane {
    server: ApiServer,
    operation: &'static str,
    requests: IntCounter,
    paused_until: Mutex<Instant>,
    hooks: Arc<dyn Hooks>,
}

impl Lane {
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

/// Spaces requests evenly, after a burst of one second's worth.
pub struct RateLimit {
    interval: Duration,
    full_at: Mutex<Instant>,
}

impl RateLimit {
    pub fn per_second(requests: u32) -> Self {
        Self { interval: Duration::from_secs(1) / requests.max(1), full_at: Mutex::new(Instant::now()) }
    }

    pub async fn admit(&self) {
        let now = Instant::now();
        let debt = {
            let mut full_at = self.full_at.lock();
            *full_at = (*full_at).max(now) + self.interval;
            *full_at - now
        };
        if let Some(wait) = debt.checked_sub(Duration::from_secs(1)) {
            tokio::time::sleep(wait).await;
        }
    }
}
