//! Reads and follows containers' logs, within a budget.
//!
//! A read at once wins most races with garbage collection. Following wins the rest, and is kept for the containers
//! that are at risk.

mod budget;
mod catalogue;
mod follow;
mod gate;
mod pace;
pub(super) mod reader;
mod recording;
mod reread;
#[cfg(test)]
pub(super) mod tests;
mod turning;

use std::{sync::Arc, time::Duration};

pub use self::{catalogue::SharedCatalogue, reread::is_worth_rereading};
use self::{
    follow::Follower,
    reader::{Fetched, Limits, Reader},
};
use crate::{
    api::{Log, LogSource},
    config::{self, Config},
    engine::evidence::tail::Ring,
    metrics::{self, Registry},
    model::{ContainerInstance, Risk},
    text::redact::Redactor,
};

/// The shortest average line, with which the lines asked for still fill the search window.
const SHORT_LINE_BYTES: usize = 48;
/// How long a read may still take once a stream has delivered the log to its end.
const PATIENCE: Duration = Duration::from_secs(1);
/// How long a followed container has to stop, and its stream to drain, after its log can no longer be read.
const DRAIN: Duration = Duration::from_secs(5);
pub(super) const ENDS_EARLY: &str = "[coroner: the log may continue; the rest could not be read]\n";

pub struct Logs {
    pub(super) client: kube::Client,
    pub(super) redactor: Arc<Redactor>,
    pub(super) bytes_read: prometheus::IntCounterVec,
    config: config::Logs,
    catalogue: SharedCatalogue,
    reader: Reader,
    follower: Arc<Follower>,
    rereads: reread::Rereads,
    turnings: tokio::sync::Semaphore,
}

impl Logs {
    pub fn new(
        client: kube::Client,
        config: &Config,
        redactor: Arc<Redactor>,
        catalogue: impl Into<SharedCatalogue>,
        registry: &Registry,
    ) -> Arc<Self> {
        let config = config.logs.clone();
        let bytes_read = registry.counters("log_read_bytes_total", "Bytes of logs received.", &["method"]);
        let bytes_read = metrics::preset(bytes_read, &["read", "follow", "archive"]);
        let tail_lines = (config.search_bytes.0 / SHORT_LINE_BYTES).max(100);
        let limits = Limits { tail_lines, timeout: config.read_timeout.unsigned(), per_node: 16, total: 64 };
        let reader = Reader::new(client.clone(), limits, bytes_read.with_label_values(&["read"]));
        let followed = bytes_read.with_label_values(&["follow"]);
        let follower = Arc::new(Follower::new(client.clone(), &config, tail_lines, followed, registry));
        Arc::new(Self {
            client,
            redactor,
            bytes_read,
            config,
            catalogue: catalogue.into(),
            reader,
            follower,
            rereads: Default::default(),
            turnings: tokio::sync::Semaphore::new(turning::AT_ONCE),
        })
    }

    /// Starts following a running instance, or raises the priority of one already followed. Returns at once.
    pub fn follow(self: &Arc<Self>, instance: ContainerInstance, risk: Risk) {
        if self.config.follow.enabled {
            self.follower.follow(instance, risk);
        }
    }

    /// Forgets a followed instance that ended well, by its container ID.
    pub fn release(&self, container_id: &str) {
        self.follower.release(container_id);
    }

    /// The end of the instance's log, or why it is missing.
    pub async fn read(&self, instance: &ContainerInstance) -> Log {
        match self.fetch(instance).await {
            Ok((fetched, source)) => {
                let mut ring = fetched.sink;
                if !fetched.complete {
                    ring.push_line(ENDS_EARLY);
                }
                let catalogue = self.catalogue.of(&instance.namespace);
                let mut log = ring.into_log(&self.config, &self.redactor, &instance.secrets, &catalogue);
                if let Some(from) = instance.turning {
                    Box::pin(self.add_turning(&mut log, instance, from)).await;
                }
                Log { source: Some(source), may_be_next_run: fetched.may_be_next_run, ..log }
            }
            Err(missing) => Log::missing(missing.reason, self.redactor.text(&missing.detail)),
        }
    }

    async fn fetch(&self, instance: &ContainerInstance) -> Result<(Fetched<Ring>, LogSource), reader::Missing> {
        let read = Box::pin(self.reader.fetch(instance, || Ring::new(&self.config)));
        let Some(stream) = self.follower.stream(instance) else { return Ok((read.await?, LogSource::Read)) };
        let delivered = async {
            stream.ended().await;
            tokio::time::sleep(PATIENCE).await;
            stream.output(instance).filter(|followed| followed.complete && followed.reaches_the_exit(instance))
        };
        let read = tokio::select! {
            read = read => read,
            Some(followed) = delivered => return Ok((followed, LogSource::Followed)),
        };
        if instance.finished_at.is_none() && stream.is_dying() {
            // An evicted Pod can be marked as failed while its container is still handling SIGTERM.
            stream.drain(DRAIN).await;
        } else if !read.as_ref().is_ok_and(|read| read.complete && read.span.is_some()) {
            let has_nothing_to_wait_for = read.is_ok() && instance.finished_at.is_none();
            stream.drain(if has_nothing_to_wait_for { Duration::ZERO } else { DRAIN }).await;
        }
        match (read, stream.output(instance)) {
            (Ok(read), Some(followed)) if followed.has_more_than(&read) => Ok((followed, LogSource::Followed)),
            (Err(_), Some(followed)) if followed.complete || followed.span.is_some() => {
                Ok((followed, LogSource::Followed))
            }
            (read, _) => Ok((read?, LogSource::Read)),
        }
    }

    /// All that is held of a followed instance's log, masked, and whether more was printed.
    pub(super) fn followed_window(&self, instance: &ContainerInstance) -> Option<(String, bool)> {
        let followed = self.follower.stream(instance)?.output(instance)?;
        followed
            .complete
            .then(|| followed.sink.window(&self.redactor, &mut self.redactor.starting_from(&instance.secrets)))
    }
}
