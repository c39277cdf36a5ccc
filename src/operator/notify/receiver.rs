//! Posts to one receiver, and keeps away from it for a while after a failure. Its URL reaches no log and no metric.

use std::time::{Duration, Instant};

use http::{HeaderValue, StatusCode, header};
use jiff::Timestamp;
use prometheus::{IntCounter, IntCounterVec, IntGauge, IntGaugeVec};
use serde_json::Value;
use tracing::{info, warn};
use url::Url;

use crate::{k8s::backoff::Backoff, metrics::Registry};

const DEADLINE: Duration = Duration::from_secs(10);
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(3600);
/// A message that is refused for what it holds would otherwise keep every later one waiting.
const MAX_REFUSALS: u32 = 5;

pub struct Instruments {
    requests: IntCounterVec,
    up: IntGaugeVec,
    waiting: IntGaugeVec,
}

impl Instruments {
    pub fn new(registry: &Registry) -> Self {
        Self {
            requests: registry.counters(
                "notifications_total",
                "Requests that were sent or failed.",
                &["receiver", "outcome"],
            ),
            up: registry.gauges("receiver_up", "0 while requests to the receiver fail.", &["receiver"]),
            waiting: registry.gauges("notifications_waiting", "Incidents or alerts yet to be sent.", &["receiver"]),
        }
    }
}

/// A redirect would take messages to a URL that is not in the configuration.
pub fn client(needs_roots: bool) -> reqwest::Result<reqwest::Client> {
    let builder = reqwest::Client::builder()
        .redirect(reqwest::redirect::Policy::none())
        .timeout(DEADLINE)
        .user_agent(concat!("coroner/", env!("CARGO_PKG_VERSION")));
    if needs_roots { builder } else { builder.tls_certs_only([]) }.build()
}

#[derive(Debug, PartialEq)]
pub enum Delivery {
    Accepted,
    /// To be tried again.
    Failed,
    GivenUp,
}

pub struct Receiver {
    pub name: String,
    pub waiting: IntGauge,
    url: Url,
    http: reqwest::Client,
    backoff: Backoff,
    not_before: Option<Instant>,
    refusals: u32,
    sent: IntCounter,
    failed: IntCounter,
    up: IntGauge,
}

impl Receiver {
    pub fn new(name: String, url: Url, http: reqwest::Client, instruments: &Instruments) -> Self {
        let [sent, failed] =
            ["sent", "failed"].map(|outcome| instruments.requests.with_label_values(&[&name, outcome]));
        let [up, waiting] = [&instruments.up, &instruments.waiting].map(|gauges| gauges.with_label_values(&[&name]));
        up.set(1);
        Self { name, waiting, url, http, backoff: Backoff::default(), not_before: None, refusals: 0, sent, failed, up }
    }

    pub fn is_ready(&self) -> bool {
        self.not_before.is_none_or(|time| Instant::now() >= time)
    }

    pub async fn post(&mut self, body: &Value) -> Delivery {
        let request = self.http.post(self.url.clone()).header(header::CONTENT_TYPE, "application/json");
        let (problem, status, asked) = match request.body(body.to_string()).send().await {
            Ok(reply) if reply.status().is_success() => return self.succeed(),
            Ok(reply) => {
                let asked = reply.headers().get(header::RETRY_AFTER).and_then(|it| retry_after(it, Timestamp::now()));
                (format!("it answered {}", reply.status()), Some(reply.status()), asked)
            }
            Err(error) => (self.describe(error), None, None),
        };
        self.failed.inc();
        self.up.set(0);
        self.not_before = Some(Instant::now() + self.backoff.fail().max(asked.unwrap_or_default()));
        let is_refused = matches!(
            status,
            Some(StatusCode::BAD_REQUEST | StatusCode::PAYLOAD_TOO_LARGE | StatusCode::UNPROCESSABLE_ENTITY)
        );
        self.refusals = if is_refused { self.refusals + 1 } else { 0 };
        if self.refusals >= MAX_REFUSALS {
            self.refusals = 0;
            warn!(receiver = self.name, "giving up on a notification that is refused: {problem}");
            return Delivery::GivenUp;
        }
        if self.backoff.is_worth_logging() {
            warn!(receiver = self.name, "cannot notify, and will keep trying: {problem}");
        }
        Delivery::Failed
    }

    fn succeed(&mut self) -> Delivery {
        if self.not_before.take().is_some() {
            info!(receiver = self.name, "the receiver works again");
        }
        (self.backoff, self.refusals) = (Backoff::default(), 0);
        self.sent.inc();
        self.up.set(1);
        Delivery::Accepted
    }

    fn describe(&self, error: reqwest::Error) -> String {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |error| error.source());
        let cause = causes.last().map(ToString::to_string).unwrap_or_default();
        // An error about a certificate names the host.
        self.url.host_str().map_or(cause.clone(), |host| cause.replace(host, "(its host)"))
    }
}

/// The header holds seconds or a date.
fn retry_after(value: &HeaderValue, now: Timestamp) -> Option<Duration> {
    let text = value.to_str().ok()?.trim();
    let until = || now.duration_until(jiff::fmt::rfc2822::parse(text).ok()?.timestamp()).try_into().ok();
    Some(text.parse().map(Duration::from_secs).ok().or_else(until)?.min(LONGEST_RETRY_AFTER))
}

#[cfg(test)]
mod tests {
    use axum::{Router, extract::Path, routing::post};

    use super::*;

    /// A receiver on loopback that answers with the status in its URL.
    async fn answering(status: u16) -> Receiver {
        #[allow(deprecated, reason = "ring is the only provider that is built")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let answer = async |Path(status): Path<u16>| {
            let asked = if status == 429 { "120" } else { "" };
            (StatusCode::from_u16(status).unwrap(), [("retry-after", asked), ("location", "/200")])
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/{status}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().route("/{status}", post(answer))).into_future());
        Receiver::new(
            "test".into(),
            url.parse().unwrap(),
            client(false).unwrap(),
            &Instruments::new(&Registry::default()),
        )
    }

    #[tokio::test]
    async fn it_waits_as_long_as_it_is_asked_to() {
        let (mut receiver, before) = (answering(429).await, Instant::now());
        assert_eq!(receiver.post(&Value::Null).await, Delivery::Failed);
        assert!(receiver.not_before >= Some(before + Duration::from_secs(120)) && !receiver.is_ready());
        assert_eq!((receiver.up.get(), receiver.failed.get()), (0, 1));
        let at = |text| retry_after(&HeaderValue::from_static(text), Timestamp::UNIX_EPOCH).map(|wait| wait.as_secs());
        assert_eq!([at("Thu, 01 Jan 1970 00:01:30 GMT"), at("99999999999"), at("soon")], [Some(90), Some(3600), None]);
    }

    #[tokio::test]
    async fn it_follows_no_redirect_and_gives_up_only_on_a_message_that_is_refused() {
        for (status, last) in
            [(204, Delivery::Accepted), (307, Delivery::Failed), (404, Delivery::Failed), (400, Delivery::GivenUp)]
        {
            let mut receiver = answering(status).await;
            for _ in 1..MAX_REFUSALS {
                assert_ne!(receiver.post(&Value::Null).await, Delivery::GivenUp);
            }
            assert_eq!(receiver.post(&Value::Null).await, last, "{status}");
        }
    }
}
