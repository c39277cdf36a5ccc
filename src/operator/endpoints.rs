//! `/metrics`, `/healthz` and `/readyz`.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    Router,
    http::{StatusCode, header::CONTENT_TYPE},
    routing::get,
};
use parking_lot::Mutex;
use prometheus::IntGauge;
use tokio::{net::TcpListener, sync::Semaphore, task::spawn_blocking};
use tracing::warn;

use crate::metrics::Registry;

/// The detector ticks every second and waits on nothing outside the process, so this much silence is a deadlock.
const STALLED_AFTER: Duration = Duration::from_secs(60);

pub struct Health {
    ready: IntGauge,
    ticked_at: Mutex<Option<Instant>>,
}

impl Health {
    pub fn new(registry: &Registry) -> Self {
        registry
            .gauges("build_info", "Always 1, labelled with the version.", &["version"])
            .with_label_values(&[env!("CARGO_PKG_VERSION")])
            .set(1);
        #[cfg(target_os = "linux")]
        registry.register(prometheus::process_collector::ProcessCollector::for_self());
        Self { ready: registry.gauge("ready", "1 once the watches have synced."), ticked_at: Mutex::default() }
    }

    pub fn set_ready(&self) {
        self.ready.set(1);
    }

    pub fn tick(&self) {
        *self.ticked_at.lock() = Some(Instant::now());
    }

    /// An outage of the API server does not count: a restart would not help, and would lose the evidence in memory.
    fn liveness(&self) -> (StatusCode, &'static str) {
        let is_stalled = self.ticked_at.lock().is_some_and(|at| at.elapsed() > STALLED_AFTER);
        if is_stalled {
            (StatusCode::SERVICE_UNAVAILABLE, "the detector has stalled\n")
        } else {
            (StatusCode::OK, "ok\n")
        }
    }

    fn readiness(&self) -> (StatusCode, &'static str) {
        if self.ready.get() == 1 {
            (StatusCode::OK, "ok\n")
        } else {
            (StatusCode::SERVICE_UNAVAILABLE, "the watches have not synced; see the log\n")
        }
    }
}

pub async fn serve(listener: TcpListener, registry: Registry, health: Arc<Health>) {
    let turn = Arc::new(Semaphore::new(1));
    let metrics = move || async move {
        let text = scrape(registry, turn).await.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error));
        ([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], text)
    };
    let liveness = health.clone();
    let routes = Router::new()
        .route("/metrics", get(metrics))
        .route("/healthz", get(move || async move { liveness.liveness() }))
        .route("/readyz", get(move || async move { health.readiness() }));
    if let Err(error) = axum::serve(listener, routes).await {
        warn!("the HTTP server stopped: {error}");
    }
}

/// With many reports it takes milliseconds. On a worker it would keep every socket waiting, and a log could be lost.
async fn scrape(registry: Registry, turn: Arc<Semaphore>) -> Result<String, String> {
    let turn = turn.acquire_owned().await;
    let encode = move || {
        let _turn = turn;
        registry.encode().map_err(|error| error.to_string())
    };
    spawn_blocking(encode).await.map_err(|error| error.to_string())?
}
