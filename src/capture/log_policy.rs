//! Which namespaces allow their log text to be stored.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use k8s_openapi::api::core::v1::Namespace;
use kube::{Api, Client};
use parking_lot::Mutex;

use crate::{
    api::keys,
    config::{self, matches_any},
    k8s::server::{Error, call_optional},
};

/// How soon a change to a Namespace's annotation takes effect.
const FRESH_FOR: Duration = Duration::from_secs(5);

pub struct LogPolicy {
    namespaces: Api<Namespace>,
    configured: Vec<String>,
    recent: Mutex<HashMap<String, (bool, Instant)>>,
}

impl LogPolicy {
    pub fn new(client: Client, config: &config::Logs) -> Self {
        Self { namespaces: Api::all(client), configured: config.diagnosis_only.clone(), recent: Mutex::default() }
    }

    /// Whether the namespace has chosen diagnosis only. Nothing is stored there until this is known.
    pub async fn withholds_logs(&self, namespace: &str) -> Result<bool, Error> {
        if matches_any(&self.configured, namespace) {
            return Ok(true);
        }
        if let Some((withholds, _)) =
            self.recent.lock().get(namespace).filter(|(_, read_at)| read_at.elapsed() < FRESH_FOR)
        {
            return Ok(*withholds);
        }
        let found = call_optional(self.namespaces.get_metadata(namespace)).await?;
        // What a deleted namespace chose can no longer be known, and the archive would outlive it.
        let withholds = found.is_none_or(|found| {
            let annotations = found.metadata.annotations.unwrap_or_default();
            annotations.get(keys::LOGS_ANNOTATION).is_some_and(|choice| choice == keys::DIAGNOSIS_ONLY)
        });
        let mut recent = self.recent.lock();
        recent.retain(|_, (_, read_at)| read_at.elapsed() < FRESH_FOR);
        recent.insert(namespace.to_owned(), (withholds, Instant::now()));
        Ok(withholds)
    }
}
