//! Holds uploads until the store has taken them.
//!
//! When it is full it cuts the start off the largest log, and only then drops anything whole. What the store
//! refuses is set aside until it takes something else, which shows that a mistake in its permissions may be mended.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use backon::{BackoffBuilder, ExponentialBuilder};
use bytes::Bytes;
use object_store::{ObjectStoreExt, PutPayload};
use parking_lot::Mutex;
use prometheus::{IntCounterVec, IntGauge};
use tokio::{sync::watch, time::timeout};

use super::{
    packer::{START_CUT, Upload, gzip},
    store::{self, Store},
};
use crate::metrics::{self, Registry};

const AT_ONCE: usize = 4;
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(60);
const PAUSES: ExponentialBuilder = ExponentialBuilder::new()
    .with_min_delay(Duration::from_millis(500))
    .with_max_delay(Duration::from_secs(15))
    .without_max_times();
/// What an entry counts for beyond its content, which bounds their number.
const ENTRY_OVERHEAD: usize = 512;
/// How often in a row an upload may be refused before it is set aside.
const MAX_REFUSALS: u8 = 3;

#[derive(Clone)]
struct Entry {
    key: String,
    /// Tells it from a later version under the same key.
    serial: u64,
    size: usize,
    upload: Upload,
    refusals: u8,
    /// Whether it has been set aside before, and the store has taken another since.
    is_on_last_chance: bool,
}

struct Failure {
    reason: String,
    /// Whether the store answered 401 or 403.
    is_refusal: bool,
}

#[derive(Default)]
struct Queue {
    entries: VecDeque<Entry>,
    serial: u64,
    /// The uploader, while there is work for it.
    uploader: Option<Pending>,
}

pub struct Spool {
    pub store: Store,
    max_bytes: usize,
    queue: Mutex<Queue>,
    /// Its receivers are the work that is not done.
    work: watch::Sender<()>,
    bytes: IntGauge,
    uploads: IntCounterVec,
    pub losses: IntCounterVec,
}

/// Keeps the spool from counting as drained.
pub type Pending = watch::Receiver<()>;

impl Spool {
    pub fn new(store: Store, max_bytes: usize, registry: &Registry) -> Self {
        let uploads = registry.counters("archive_uploads_total", "Uploads that were stored or failed.", &["outcome"]);
        let losses = registry.counters(
            "archive_overflows_total",
            "What was given up: a block from a log's start, a whole object, or an upload that was refused.",
            &["loss"],
        );
        Self {
            store,
            max_bytes,
            queue: Mutex::default(),
            work: watch::Sender::new(()),
            bytes: registry.gauge("archive_spool_bytes", "Bytes that wait for the archive."),
            uploads: metrics::preset(uploads, &["stored", "failed"]),
            losses: metrics::preset(losses, &["block", "object", "refused"]),
        }
    }

    /// Says that an upload is on its way.
    pub fn expect(&self) -> Pending {
        self.work.subscribe()
    }

    pub async fn drained(&self) {
        self.work.closed().await;
    }

    pub fn add(self: &Arc<Self>, key: String, upload: Upload) {
        let mut queue = self.queue.lock();
        queue.serial += 1;
        let size = ENTRY_OVERHEAD + upload.parts.iter().map(Bytes::len).sum::<usize>();
        let entry = Entry { key, serial: queue.serial, size, upload, refusals: 0, is_on_last_chance: false };
        match queue.entries.iter_mut().find(|earlier| earlier.key == entry.key) {
            Some(earlier) => *earlier = entry,
            None => queue.entries.push_back(entry),
        }
        self.fit(&mut queue.entries);
        if queue.uploader.replace(self.expect()).is_none() {
            tokio::spawn(self.clone().upload_all());
        }
    }

    fn fit(&self, entries: &mut VecDeque<Entry>) {
        let mut total: usize = entries.iter().map(|entry| entry.size).sum();
        while total > self.max_bytes {
            let divisible = entries.iter_mut().filter(|entry| entry.upload.parts.len() > 1);
            let (loss, freed) = match divisible.max_by_key(|entry| entry.size) {
                Some(largest) => {
                    let freed = largest.upload.parts.pop_front().map_or(0, |part| part.len());
                    (largest.size, largest.upload.is_cut) = (largest.size - freed, true);
                    ("block", freed)
                }
                None => ("object", entries.pop_front().map_or(total, |oldest| oldest.size)),
            };
            self.losses.with_label_values(&[loss]).inc();
            total -= freed;
        }
        self.bytes.set(total as i64);
    }

    async fn upload_all(self: Arc<Self>) {
        let mut pauses = PAUSES.build();
        while let Some(batch) = self.next_batch() {
            let stored = futures::future::join_all(batch.into_iter().map(|entry| self.upload(entry))).await;
            if stored.contains(&true) {
                pauses = PAUSES.build();
            } else if let Some(pause) = pauses.next() {
                tokio::time::sleep(pause).await;
            }
        }
    }

    fn next_batch(&self) -> Option<Vec<Entry>> {
        let mut queue = self.queue.lock();
        let due = queue.entries.iter().filter(|entry| entry.refusals < MAX_REFUSALS);
        let batch: Vec<_> = due.take(AT_ONCE).cloned().collect();
        if batch.is_empty() {
            queue.uploader = None;
            return None;
        }
        Some(batch)
    }

    async fn put(&self, key: &str, content: PutPayload) -> Result<(), Failure> {
        use object_store::Error::{PermissionDenied, Unauthenticated};
        let (error, is_refusal) = match timeout(UPLOAD_TIMEOUT, self.store.objects.put(&self.store.path(key), content))
            .await
        {
            Ok(Ok(_)) => return Ok(()),
            Ok(Err(error)) => (error.to_string(), matches!(error, PermissionDenied { .. } | Unauthenticated { .. })),
            Err(elapsed) => (elapsed.to_string(), false),
        };
        // The error quotes the request's URL, in which some stores put their signature.
        let words = error.split(' ').map(|word| word.split('?').next().unwrap_or(word));
        Err(Failure { reason: words.collect::<Vec<_>>().join(" "), is_refusal })
    }

    async fn upload(&self, Entry { key, serial, upload, .. }: Entry) -> bool {
        let content: PutPayload = upload.is_cut.then(|| gzip(START_CUT)).into_iter().chain(upload.parts).collect();
        let mut outcome = self.put(&key, content.clone()).await;
        // Google Cloud Storage takes the right to delete to replace an object.
        if outcome.as_ref().is_err_and(|failure| failure.is_refusal)
            && let Some(beside) = store::later_version(&key, jiff::Timestamp::now())
        {
            outcome = self.put(&beside, content).await;
        }
        self.uploads.with_label_values(&[if outcome.is_ok() { "stored" } else { "failed" }]).inc();
        let mut queue = self.queue.lock();
        let entry =
            queue.entries.iter().position(|entry| entry.serial == serial).and_then(|at| queue.entries.remove(at));
        match (&outcome, entry) {
            (Ok(()), _) => {
                for entry in queue.entries.iter_mut().filter(|entry| entry.refusals == MAX_REFUSALS) {
                    (entry.refusals, entry.is_on_last_chance) = (0, true);
                }
            }
            // At the back, an object that the store will never take holds up no other.
            (Err(failure), Some(entry)) => queue.entries.extend(self.after(failure, entry)),
            (Err(_), None) => {}
        }
        self.fit(&mut queue.entries);
        outcome.is_ok()
    }

    /// The entry, unless it is given up.
    fn after(&self, Failure { reason: error, is_refusal }: &Failure, mut entry: Entry) -> Option<Entry> {
        entry.refusals = if *is_refusal { entry.refusals + 1 } else { 0 };
        let key = &entry.key;
        if entry.refusals < MAX_REFUSALS {
            tracing::warn!(key, error, "cannot upload to the archive; will try again");
        } else if entry.is_on_last_chance {
            tracing::warn!(key, error, "the archive takes other objects and refuses this one, so it is given up");
            self.losses.with_label_values(&["refused"]).inc();
            return None;
        } else {
            tracing::warn!(key, error, "the archive refuses this object; it waits until another is accepted");
        }
        Some(entry)
    }
}
