//! The long-running process: its loops, its leadership and its HTTP endpoints.
//!
//! ```text
//! watches ─▶ ingest ─▶ capture ─▶ queue ─▶ writer ─▶ API server ─▶ summaries ─▶ controllers, exporter
//! ```
//!
//! Only `ingest` holds the cluster's state. Every replica runs all that is left of the writer, so a standby has the
//! evidence when it takes over.
//!
//! The runtime's workers watch, capture and renew the Lease. The writer and the controllers run on the main thread,
//! because a worker that is busy with a diagnosis or a sweep keeps every socket waiting, and a log could be lost.

mod controllers;
mod endpoints;
mod exporter;
mod ingest;
mod links;
mod logging;
mod notify;
mod preflight;
mod queue;
pub mod store;
mod summaries;
mod wiring;
mod writer;

use std::{net::SocketAddr, sync::Arc, time::Duration};

use tokio::{
    net::TcpListener,
    sync::Mutex,
    task::{JoinSet, LocalSet},
    time::{sleep, timeout},
};
use tracing::{info, warn};

use self::{endpoints::Health, queue::FlushMode, wiring::Loops, writer::Writer};
use crate::{
    archive,
    capture::{
        self,
        log_policy::LogPolicy,
        sanitiser::{self, Sanitiser},
    },
    config::Config,
    engine::diagnose::{self, Catalogue},
    k8s::{
        lease::Election,
        server::{self, ApiServer},
    },
    metrics::Registry,
    text::redact::{self, Redactor},
    watches::{self, namespaces},
};

/// How long a replica that is told to stop goes on storing what it holds. The Pod's grace period is 30 s.
const FLUSH_DEADLINE: Duration = Duration::from_secs(20);
const RESIGN_DEADLINE: Duration = Duration::from_secs(3);
/// One worker keeps up with the largest cluster; the second keeps a flood of logs from delaying it. More would only
/// add to the allocator's memory.
const WORKERS: usize = 2;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the configuration is not valid: {0}")]
    Rules(#[from] diagnose::Error),
    #[error("the configuration is not valid: {0}")]
    Redaction(#[from] redact::Error),
    #[error("the archive cannot be used: {0}")]
    Archive(#[from] archive::Error),
    #[error("notifications cannot be sent: {0}")]
    Notifications(#[from] notify::Error),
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
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(WORKERS).enable_all().build()?;
    let outcome = LocalSet::new().block_on(&runtime, operate(Arc::new(config), listen));
    runtime.shutdown_timeout(Duration::from_secs(1));
    outcome
}

async fn operate(config: Arc<Config>, listen: SocketAddr) -> Result<(), Error> {
    let catalogue = Arc::new(Catalogue::new(&config.rules)?).into();
    let redactor = Arc::new(Redactor::new(&config.redaction)?);
    let receivers = notify::Receivers::new(&config.notifications)?;
    let mut stop = std::pin::pin!(stop_signal()?);
    let registry = Registry::default();
    let health = Arc::new(Health::new(&registry));
    let mut loops = JoinSet::new();
    let listener = TcpListener::bind(listen).await.map_err(|source| Error::Listen { address: listen, source })?;
    let listen = listener.local_addr()?;
    loops.spawn(endpoints::serve(listener, registry.clone(), health.clone()));

    let client = tokio::select! {
        client = preflight::connect(&config) => client?,
        () = &mut stop => return Ok(()),
    };
    let operator_namespace = client.default_namespace().to_owned();
    let instance =
        std::env::var("POD_NAME").or_else(|_| std::env::var("HOSTNAME")).unwrap_or_else(|_| "coroner".into());
    info!(version = env!("CARGO_PKG_VERSION"), namespace = operator_namespace, %listen, "starting");

    loops.spawn(server::keep_open(client.clone()));
    let server = ApiServer::new(client.clone(), &registry);
    let election = Election::new(server.client("lease"), &operator_namespace, &config, &instance, &registry);
    let policy = LogPolicy::new(server.client("namespace"), &config.logs);
    let sanitiser = Arc::new(Sanitiser { config, redactor, catalogue, policy });
    let parts = Loops::new(client, server, election.leadership(), sanitiser, receivers, &instance, &registry)?;
    let writer = parts.writer.clone();

    let election = Arc::new(Mutex::new(election));
    let mut candidate = election.clone().lock_owned().await;
    loops.spawn(async move { candidate.run().await });
    let outcome = tokio::select! {
        () = parts.run(&health, &mut loops) => Err(Error::LoopEnded),
        () = &mut stop => {
            flush(&writer).await;
            Ok(())
        }
    };
    loops.shutdown().await;
    if let Ok(Err(error)) = timeout(RESIGN_DEADLINE, election.lock().await.resign()).await {
        warn!("cannot free the Lease, so a standby must wait it out: {error}");
    }
    info!("stopped");
    outcome
}

async fn flush(writer: &Writer) {
    info!("stopping");
    writer.queue.set_flush_mode(FlushMode::Flush);
    let stored = async {
        // A standby leaves what it holds to the leader, unless there is none and it is about to lead itself.
        let silence = writer.sanitiser.config.leader_election.lease_duration.unsigned() / 3;
        let another_leads = || writer.leadership.other_seen_at().is_some_and(|seen| seen.elapsed() < silence);
        while !writer.queue.is_empty() && (writer.leadership.is_leader() || !another_leads()) {
            sleep(Duration::from_millis(50)).await;
        }
        if let Some(archive) = &writer.archive {
            archive.drained().await;
        }
    };
    if timeout(FLUSH_DEADLINE, stored).await.is_err() {
        warn!("stopping with evidence that is not stored yet");
    }
}

fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut terminate, mut interrupt) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
    };
    #[cfg(windows)]
    let (mut terminate, mut interrupt) = (tokio::signal::windows::ctrl_close()?, tokio::signal::windows::ctrl_c()?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}
