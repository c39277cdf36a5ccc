//! Keeps what each receiver has been told, in one ConfigMap beside the Lease. It holds names and causes, and no URL.

use std::{io::Read, time::Instant};

use flate2::{
    Compression,
    read::{GzDecoder, GzEncoder},
};
use k8s_openapi::{ByteString, api::core::v1::ConfigMap};
use kube::{
    Api, Client,
    api::{ObjectMeta, Patch},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use tracing::warn;

use crate::k8s::{
    backoff::Backoff,
    server::{Deadline, Error, patch_params, post_params},
};

const DEADLINE: Deadline = Deadline(std::time::Duration::from_secs(10));
const MAX_UNPACKED_BYTES: u64 = 16 << 20;

pub struct Records {
    api: Api<ConfigMap>,
    name: String,
    /// Those of the receivers in the configuration.
    keys: Vec<String>,
}

impl Records {
    pub fn new(client: Client, installation: &str, keys: Vec<String>) -> Self {
        Self { api: Api::default_namespaced(client), name: format!("{installation}-notified"), keys }
    }

    /// Also clears away the records of receivers that are no longer configured.
    async fn read<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, Error> {
        let all =
            DEADLINE.call_optional(self.api.get(&self.name)).await?.and_then(|map| map.binary_data).unwrap_or_default();
        let stale: Value =
            all.keys().filter(|key| !self.keys.contains(key)).map(|key| (key.clone(), Value::Null)).collect();
        if stale != json!({}) {
            self.patch(stale).await?;
        }
        let Some(ByteString(packed)) = all.get(key) else { return Ok(None) };
        let mut json = Vec::new();
        GzDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES).read_to_end(&mut json).map_err(|_| Error::Undecodable)?;
        serde_json::from_slice(&json).map_err(|_| Error::Undecodable)
    }

    async fn write(&self, key: &str, record: &impl Serialize) -> Result<(), Error> {
        let (json, mut packed) = (serde_json::to_vec(record).unwrap_or_default(), Vec::new());
        GzEncoder::new(&json[..], Compression::default()).read_to_end(&mut packed).map_err(|_| Error::Undecodable)?;
        let entry = json!({key: ByteString(packed)});
        match self.patch(entry.clone()).await {
            Err(error) if error.is_not_found() => {}
            outcome => return outcome,
        }
        let metadata = ObjectMeta { name: Some(self.name.clone()), ..ObjectMeta::default() };
        match DEADLINE.call(self.api.create(&post_params(), &ConfigMap { metadata, ..ConfigMap::default() })).await {
            Err(error) if !error.is_conflict() => Err(error),
            _ => self.patch(entry).await,
        }
    }

    async fn patch(&self, entries: Value) -> Result<(), Error> {
        let patch = Patch::Merge(json!({"binaryData": entries}));
        DEADLINE.call(self.api.patch(&self.name, &patch_params(), &patch)).await.map(drop)
    }
}

/// One receiver's record.
#[derive(Default)]
pub struct Record<T> {
    pub told: T,
    key: String,
    stored: T,
    /// The term in which it was read. Another leader may have written since an earlier one.
    term: Option<u64>,
    backoff: Backoff,
    /// Set after a failure: when to try again, and whether to go on sending meanwhile.
    failure: Option<(Instant, bool)>,
}

impl<T: Clone + Default + PartialEq + Serialize + DeserializeOwned> Record<T> {
    pub fn new(key: String) -> Self {
        Self { key, ..Self::default() }
    }

    pub fn is_read_in(&self, term: u64) -> bool {
        self.term == Some(term)
    }

    /// Reads the record at the start of a term, and afterwards stores what has changed. Says whether a message may be
    /// sent. Where the ConfigMap is refused for good, repeating messages after a restart is better than sending none.
    pub async fn sync(&mut self, records: &Records, term: u64) -> bool {
        if let Some((_, may_send)) = self.failure.filter(|(retry_at, _)| Instant::now() < *retry_at) {
            return may_send && self.is_read_in(term);
        }
        let outcome = if !self.is_read_in(term) {
            records.read(&self.key).await.map(|stored| self.told = stored.unwrap_or_default())
        } else if self.told != self.stored {
            records.write(&self.key, &self.told).await
        } else {
            return true;
        };
        let Err(error) = outcome else {
            (self.stored, self.term, self.backoff, self.failure) =
                (self.told.clone(), Some(term), Backoff::default(), None);
            return true;
        };
        let may_send = error.is_lasting() || matches!(error, Error::Undecodable);
        self.failure = Some((Instant::now() + self.backoff.fail(), may_send));
        if self.backoff.is_worth_logging() {
            warn!(configmap = records.name, "cannot keep what was notified, so a restart may repeat it: {error}");
        }
        self.term = if may_send { Some(term) } else { self.term };
        may_send
    }
}
