//! Reads what a container printed as its Pod turned unready, which the end of a busy log no longer holds.

use jiff::Timestamp;
use tokio::time::{Instant, timeout, timeout_at};

use super::Logs;
use crate::{
    api::Log,
    config::{self, Bytes},
    engine::evidence::{tail::Ring, turning},
    k8s::logs::{self as endpoint, Received, identity::LogTarget},
    model::ContainerInstance,
};

/// Each such read holds up to [`MAX_BYTES`], and a few copies of that while it is masked.
pub(super) const AT_ONCE: usize = 2;
const MAX_BYTES: usize = 1 << 20;

impl Logs {
    /// Leaves the log as it is if the read fails.
    pub(super) async fn add_turning(&self, log: &mut Log, instance: &ContainerInstance, from: Timestamp) {
        let read = async { Some((self.turnings.acquire().await.ok()?, self.read_from(instance, from).await?)) };
        let Ok(Some((_turn, (ring, reaches_end)))) = timeout(self.config.read_timeout.unsigned(), read).await else {
            return tracing::debug!(instance.namespace, instance.pod, "the log of its turning could not be read");
        };
        let (since, _) = ring.window(&self.redactor, &mut log.secrets);
        // A line that the limit cut may end in half of a secret.
        let since = if reaches_end { &since } else { since.rsplit_once('\n').map_or("", |(whole, _)| whole) };
        // What either part shows to be secret is secret in the other.
        log.text = self.redactor.part(&log.text, 0..log.text.len(), &mut log.secrets);
        turning::join(log, since, reaches_end, self.config.tail_bytes.0, &self.catalogue.of(&instance.namespace));
    }

    /// The output from that time on, and whether it reaches the end of the log.
    async fn read_from(&self, instance: &ContainerInstance, from: Timestamp) -> Option<(Ring, bool)> {
        let ring = Ring::new(&config::Logs { search_bytes: Bytes(MAX_BYTES), ..self.config.clone() });
        let mut body = endpoint::open_since(&self.client, instance, from, MAX_BYTES).await.ok()?;
        // The first lines matter most, so those of a slow response are kept.
        let deadline = Instant::now() + self.config.read_timeout.unsigned() / 3;
        let (mut received, mut total, mut reaches_end) = (Received::new(ring), 0, false);
        while total < MAX_BYTES && !reaches_end {
            let Ok(length) = timeout_at(deadline, body.next(|chunk| received.push(chunk))).await else { break };
            let length = length.ok()?;
            (total, reaches_end) = (total + length, length == 0);
            if Instant::now() >= deadline {
                break;
            }
        }
        self.bytes_read.with_label_values(&["read"]).inc_by(total as u64);
        // The limit may fall inside a timestamp, which then looks like a remark of the kubelet's.
        let has_failed = reaches_end && received.remark().is_some();
        let is_same_run = matches!(endpoint::target(&self.client, instance).await, Ok(LogTarget::Current { .. }));
        (is_same_run && !has_failed).then(|| (received.into_sink(usize::MAX), reaches_end))
    }
}
