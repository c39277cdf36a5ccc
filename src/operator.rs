//! Wires the loops, leadership and the HTTP endpoints together.

mod capture;
mod dispatch;
mod endpoints;
mod exporter;
mod log_policy;
mod logging;
mod preflight;
mod remediation;
pub mod reports;
mod watches;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::{
    signal::unix::{SignalKind, signal},
    task::JoinSet,
    time::{sleep, timeout},
};
use tracing::{info, warn};

use self::{
    capture::Capturer,
    dispatch::Dispatcher,
    endpoints::Health,
    exporter::ReportMetrics,
    log_policy::LogPolicy,
    reports::{
        Reports,
        index::Index,
        queue::{Hurry, Queue},
        store::Store,
    },
};
use crate::{
    archive::{self, Archive},
    config::Config,
    engine::{
        detect::Detector,
        diagnose::{self, Catalogue},
    },
    k8s::{events::EventPublisher, lease::Election, server::ApiServer, watch::Watches},
    logs::Logs,
    metrics::{Registry, pipeline::PipelineMetrics},
    text::redact::{self, Redactor},
};

/// How long a replica that is told to stop goes on storing what it holds. The Pod's grace period is 30 s.
const FLUSH_DEADLINE: Duration = Duration::from_secs(20);
const RESIGN_DEADLINE: Duration = Duration::from_secs(3);
/// One thread keeps up with the largest cluster; the second keeps a flood of logs from delaying it. More would only
/// add to the allocator's memory.
const THREADS: usize = 2;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the configuration is not valid: {0}")]
    Rules(#[from] diagnose::Error),
    #[error("the configuration is not valid: {0}")]
    Redaction(#[from] redact::Error),
    #[error("the archive cannot be used: {0}")]
    Archive(#[from] archive::Error),
    #[error("cannot listen on {address}: {source}. Choose another address with --listen.")]
    Listen { address: SocketAddr, source: std::io::Error },
    #[error(transparent)]
    Preflight(#[from] preflight::Error),
    #[error("cannot start: {0}")]
    Start(#[from] std::io::Error),
    #[error("one of the operator's loops ended, which is a bug; the lines above may say why")]
    LoopEnded,
}

/// Runs the operator until it is told to stop.
pub fn run(config: Config, listen: SocketAddr) -> Result<(), Error> {
    logging::start(&config.logging);
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(THREADS).enable_all().build()?;
    let outcome = runtime.block_on(operate(Arc::new(config), listen));
    runtime.shutdown_timeout(Duration::from_secs(1));
    outcome
}

async fn operate(config: Arc<Config>, listen: SocketAddr) -> Result<(), Error> {
    let catalogue = Arc::new(Catalogue::new(&config.rules)?);
    let redactor = Arc::new(Redactor::new(&config.redaction)?);
    let mut stop = std::pin::pin!(stop_signal()?);
    let registry = Registry::default();
    let health = Arc::new(Health::new(&registry));
    let mut loops = JoinSet::new();
    loops.spawn(
        endpoints::bind(listen, registry.clone(), health.clone())
            .await
            .map_err(|source| Error::Listen { address: listen, source })?,
    );

    let client = tokio::select! {
        client = preflight::connect(&config) => client?,
        () = &mut stop => return Ok(()),
    };
    let home = client.default_namespace().to_owned();
    let instance =
        std::env::var("POD_NAME").or_else(|_| std::env::var("HOSTNAME")).unwrap_or_else(|_| "coroner".into());
    info!(version = env!("CARGO_PKG_VERSION"), namespace = home, %listen, "starting");

    let server = ApiServer::new(client.clone(), &registry);
    let mut election = Election::new(server.client("lease"), &home, &config.leader_election, &instance, &registry);
    let leadership = election.leadership();
    let leader_only = |operation| server.client_with(operation, Arc::new(leadership.clone()));
    let metrics = PipelineMetrics::new(&registry);
    let logs = Logs::new(client, &config, redactor.clone(), catalogue.clone(), &registry);
    let sees_all_pods = config.watch.namespaces.is_empty() && config.watch.label_selector.is_empty();
    let reports = Arc::new(Reports {
        store: Store::new(leader_only("report"), config.reports.requests_per_second),
        index: Index::new(config.clone(), home.clone(), ReportMetrics::new(&config.metrics, &registry)),
        queue: Queue::new(config.clone(), catalogue.clone(), metrics.clone()),
        detector: Arc::new(Mutex::new(Detector::new(config.clone(), sees_all_pods))),
        archive: Archive::new(&config, logs.clone(), &registry)?,
        policy: LogPolicy::new(server.client("namespace"), &config.logs),
        events: EventPublisher::new(leader_only("event"), &instance),
        config: config.clone(),
        server: server.clone(),
        home,
        leadership,
        redactor,
        catalogue,
        logs,
        metrics,
    });
    let watches = Watches::new(server, config.watch.timeout.unsigned(), &registry);

    let work = async {
        tokio::select! {
            () = work(&reports, watches, &registry, &health, &mut loops) => Err(Error::LoopEnded),
            () = &mut stop => {
                flush(&reports).await;
                Ok(())
            }
        }
    };
    let outcome = tokio::select! {
        outcome = work => outcome,
        () = election.run() => Err(Error::LoopEnded),
    };
    loops.shutdown().await;
    if let Ok(Err(error)) = timeout(RESIGN_DEADLINE, election.resign()).await {
        warn!("cannot free the Lease, so a standby must wait it out: {error}");
    }
    info!("stopped");
    outcome
}

/// Starts the loops in order, and returns only if one of them ends.
async fn work(
    reports: &Arc<Reports>,
    watches: Watches,
    registry: &Registry,
    health: &Arc<Health>,
    loops: &mut JoinSet<()>,
) {
    let capturer = Capturer {
        client: reports.server.client("pod"),
        detector: reports.detector.clone(),
        logs: reports.logs.clone(),
        archive: reports.archive.clone(),
        redactor: reports.redactor.clone(),
        catalogue: reports.catalogue.clone(),
        metrics: reports.metrics.clone(),
        budget: Default::default(),
    };
    let dispatcher = Arc::new(Dispatcher::new(reports.clone(), capturer));
    let (observer, indexed) = (dispatcher.clone(), reports.clone());
    let watcher = watches::Watcher {
        watches,
        config: reports.config.clone(),
        operator_namespace: reports.home.clone(),
        on_observation: Arc::new(move |observation| observer.observe(observation)),
        on_report: Arc::new(move |change| indexed.index.observe(change)),
    };
    watcher.start_all_but_pods(loops).await;
    loops.spawn(reports::writer::run(reports.clone()));
    watcher.start_pods(loops).await;

    dispatcher.ask(|detector| detector.synced(Timestamp::now()));
    reports.queue.set_hurry(Hurry::Normal);
    loops.spawn(reports::reconciler::run(reports.clone()));
    loops.spawn(remediation::run(remediation::Context { reports: reports.clone(), registry: registry.clone() }));
    loops.spawn(dispatcher.tick(health.clone()));
    health.set_ready();
    info!("watching for failures");
    loops.join_next().await;
}

async fn flush(reports: &Reports) {
    info!("stopping");
    reports.queue.set_hurry(Hurry::Flush);
    let stored = async {
        // A standby leaves what it holds to the leader, unless there is none and it is about to lead itself.
        let silence = reports.config.leader_election.lease_duration.unsigned() / 3;
        let another_leads = || reports.leadership.other_seen_at().is_some_and(|seen| seen.elapsed() < silence);
        while !reports.queue.is_empty() && (reports.leadership.is_leader() || !another_leads()) {
            sleep(Duration::from_millis(50)).await;
        }
        if let Some(archive) = &reports.archive {
            archive.drained().await;
        }
    };
    if timeout(FLUSH_DEADLINE, stored).await.is_err() {
        warn!("stopping with evidence that is not stored yet");
    }
}

fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}
