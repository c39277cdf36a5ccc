//! Keeps whole logs, with their reports, in an object store.
//!
//! Nothing here is awaited on the way to a report: a log is read by a request of its own, its address is known before
//! it is uploaded, and uploads wait in a bounded spool for as long as the store is down.

mod packer;
pub mod profile;
mod spool;
mod store;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, io::Read, sync::Arc, time::Duration};

use futures::StreamExt;
use object_store::ObjectStoreExt;
use tokio::sync::watch;

use self::{
    packer::{Allowance, Packed, Packer},
    spool::Spool,
    store::Store,
};
use crate::{
    api::{ArchiveLink, FailureReport, Log},
    config::Config,
    logs::{
        Logs,
        reader::{Limits, Reader},
    },
    metrics::Registry,
    model::ContainerInstance,
};

/// The shortest average line, with which the lines asked for still fill the size limit.
const SHORT_LINE_BYTES: usize = 16;
const READ_TIMEOUT: Duration = Duration::from_secs(20);
/// The most that [`fetch`] downloads, and the most that it decompresses.
const FETCH_BYTES: usize = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the archive's URL is not valid: {0}")]
    Url(String),
    #[error("the archive's option {0:?} is not one that this kind of store has")]
    Option(String),
    #[error("cannot use the archive: {0}")]
    Store(#[from] object_store::Error),
    #[error("cannot use the AWS profile {0:?}: {1}")]
    Profile(String, String),
    #[error("the archived log is not valid gzip: {0}")]
    Decompress(std::io::Error),
    #[error("the archived log is larger than {} MiB; download it with the store's own tools", FETCH_BYTES >> 20)]
    TooLarge,
}

pub struct Archive {
    logs: Arc<Logs>,
    reader: Reader,
    allowance: Arc<Allowance>,
    max_log_bytes: usize,
    spool: Arc<Spool>,
}

/// A whole log that is being read, and is uploaded only if it is kept.
pub struct WholeLog {
    instance: ContainerInstance,
    /// The read stops when this is dropped, and drops its end if it fails.
    packed: watch::Receiver<Option<Packed>>,
}

impl Archive {
    /// `None` when no archive is configured.
    pub fn new(config: &Config, logs: Arc<Logs>, registry: &Registry) -> Result<Option<Arc<Self>>, Error> {
        let config = &config.archive;
        let Some(url) = config.url.as_deref().filter(|url| !url.is_empty()) else { return Ok(None) };
        let tail_lines = (config.max_log_bytes.0 / SHORT_LINE_BYTES).max(100);
        let limits = Limits { tail_lines, timeout: READ_TIMEOUT, per_node: 4, total: 8 };
        let spool = Arc::new(Spool::new(Store::open(url, &config.options)?, config.spool_bytes.0, registry));
        Ok(Some(Arc::new(Self {
            reader: Reader::new(logs.client.clone(), limits, logs.bytes_read.with_label_values(&["archive"])),
            allowance: Allowance::new(config.spool_bytes.0 / 2, spool.losses.with_label_values(&["block"])),
            spool,
            max_log_bytes: config.max_log_bytes.0,
            logs,
        })))
    }

    /// Starts reading the instance's whole log in the background.
    pub fn read(self: &Arc<Self>, instance: &ContainerInstance) -> WholeLog {
        let (sender, packed) = watch::channel(None);
        let whole = WholeLog { instance: instance.clone(), packed };
        let (archive, instance) = (self.clone(), instance.clone());
        tokio::spawn(async move {
            let packer = || {
                Packer::new(
                    archive.logs.redactor.clone(),
                    &instance.secrets,
                    archive.max_log_bytes,
                    archive.allowance.clone(),
                )
            };
            tokio::select! {
                fetched = archive.reader.fetch(&instance, packer) => {
                    sender.send_replace(fetched.ok().map(|fetched| fetched.sink.finish(fetched.complete)));
                }
                () = sender.closed() => {}
            }
        });
        whole
    }

    /// Queues the log for upload and says where it will be. `tail` stands in if the whole could not be read.
    pub fn keep(
        self: &Arc<Self>,
        mut whole: WholeLog,
        tail: &Log,
        namespace: &str,
        report: &str,
        occurrence: &str,
    ) -> Option<ArchiveLink> {
        if tail.missing.is_some() && whole.packed.borrow().is_none() {
            return None; // A link might lead nowhere.
        }
        let key = store::key([namespace, report, &format!("{occurrence}.log.gz")]);
        let truncated = whole.packed.borrow().as_ref().is_some_and(Packed::is_cut);
        let link = ArchiveLink { url: self.spool.store.url(&key), truncated };
        let (text, truncated) =
            self.logs.followed_window(&whole.instance).unwrap_or((tail.text.clone(), tail.truncated));
        let stand_in = Packed::of_text(&text, truncated, self.max_log_bytes);
        let (spool, pending) = (self.spool.clone(), self.spool.expect());
        // A stream may hold more than the file does after a rotation.
        let least = text.len().min(self.max_log_bytes / 2);
        let is_fuller = move |packed: &Packed| packed.text_bytes() >= least;
        tokio::spawn(async move {
            let packed = whole.packed.wait_for(Option::is_some).await.ok().and_then(|packed| packed.clone());
            spool.add(key, packed.filter(is_fuller).unwrap_or(stand_in).into_upload());
            drop(pending);
        });
        Some(link)
    }

    /// Queues the report for upload beside its logs, in place of any earlier version.
    pub fn keep_report(self: &Arc<Self>, report: &FailureReport) {
        let mut report = report.clone();
        report.metadata.managed_fields = None;
        let [namespace, name] = [&report.metadata.namespace, &report.metadata.name].map(|part| part.as_deref());
        let key = store::key([namespace.unwrap_or_default(), name.unwrap_or_default(), store::REPORT]);
        match serde_json::to_vec(&report) {
            Ok(json) => self.spool.add(key, packer::Upload::whole(json.into())),
            Err(error) => tracing::warn!(key, %error, "cannot encode a report for the archive"),
        }
    }

    /// Returns when nothing is left to upload.
    pub async fn drained(&self) {
        self.spool.drained().await;
    }
}

/// Reads an archived log back by its URL, decompressed. `options` are the store's, as in `archive.options`.
pub async fn fetch(url: &str, options: &BTreeMap<String, String>) -> Result<Vec<u8>, Error> {
    let store = Store::open(url, options)?;
    let mut chunks = store.objects.get(&store.prefix).await?.into_stream();
    let mut compressed = Vec::new();
    while let Some(chunk) = chunks.next().await {
        compressed.extend_from_slice(&chunk?);
        if compressed.len() > FETCH_BYTES {
            return Err(Error::TooLarge);
        }
    }
    let mut log = Vec::new();
    let mut decoder = flate2::read::MultiGzDecoder::new(compressed.as_slice()).take(FETCH_BYTES as u64 + 1);
    decoder.read_to_end(&mut log).map_err(Error::Decompress)?;
    if log.len() > FETCH_BYTES { Err(Error::TooLarge) } else { Ok(log) }
}
