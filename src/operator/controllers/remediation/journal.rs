//! Reads and saves the journal.
//!
//! It is one Secret in the operator's namespace, since a Job's manifest can hold credentials. Every step is saved
//! before it is taken, against the Secret's resource version, so two leaders cannot both spend one budget.

use std::time::{Duration, Instant};

use k8s_openapi::api::core::v1::Secret;
use kube::{Api, Client, api::ObjectMeta};

use super::limits::DEADLINE;
use crate::{
    engine::remediate::{
        journal::{self, Journal},
        notice::{Guard, Notice},
    },
    k8s::server::{self, post_params},
};

const KEY: &str = "journal.json";
/// A Secret holds 1 MiB. The rest is room for entries to move on once the journal takes no new ones.
const MAX_BYTES: usize = 900 << 10;
const REREAD: Duration = Duration::from_secs(30);
const RETRY: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Request(#[from] server::Error),
    #[error(transparent)]
    Content(#[from] journal::Error),
    #[error("it is full")]
    Full,
    #[error("it has not been read")]
    Unread,
}

pub struct Store {
    namespace: String,
    name: String,
    /// The journal, with the Secret's metadata if it exists.
    state: Result<(Journal, Option<ObjectMeta>), Error>,
    read_at: Option<Instant>,
}

impl Store {
    pub fn new(namespace: &str, installation: &str) -> Self {
        let name = format!("{installation}-journal");
        Self { namespace: namespace.into(), name, state: Err(Error::Unread), read_at: None }
    }

    pub async fn refresh(&mut self, client: &Client) {
        let interval = if self.state.is_ok() { REREAD } else { RETRY };
        if self.read_at.is_some_and(|at| at.elapsed() < interval) {
            return;
        }
        self.read_at = Some(Instant::now());
        let was_readable = matches!(self.state, Ok(_) | Err(Error::Unread));
        self.state = self.fetch(client).await;
        if was_readable && let Err(error) = &self.state {
            tracing::warn!(secret = self.name, %error, "remediation has stopped: its journal cannot be read");
        }
    }

    async fn fetch(&self, client: &Client) -> Result<(Journal, Option<ObjectMeta>), Error> {
        let Some(secret) = DEADLINE.call_optional(self.secrets(client).get(&self.name)).await? else {
            return Ok((Journal::default(), None));
        };
        let bytes = secret.data.as_ref().and_then(|data| data.get(KEY));
        let journal = bytes.map(|bytes| Journal::decode(&bytes.0)).transpose()?;
        Ok((journal.unwrap_or_default(), Some(secret.metadata)))
    }

    /// The journal, or else the notice to give if the reason is more than a passing one.
    #[allow(clippy::result_large_err, reason = "it is called a few times a second")]
    pub fn read(&self) -> Result<&Journal, Option<Notice>> {
        self.state.as_ref().map(|(journal, _)| journal).map_err(|error| self.refusal(error))
    }

    /// Saves it even if it is unchanged, which proves that nobody else has changed it.
    pub async fn save(&mut self, journal: Journal, client: &Client) -> Result<(), Option<Notice>> {
        let (old, metadata) = self.state.as_ref().map_err(|error| self.refusal(error))?;
        let text = journal.encode();
        if text.len() > MAX_BYTES && journal.takes_on_more_than(old) {
            return Err(self.refusal(&Error::Full));
        }
        match self.write(text, metadata.clone(), client).await {
            Ok(saved) => {
                self.state = Ok((journal, Some(saved.metadata)));
                Ok(())
            }
            Err(error) => {
                tracing::warn!(secret = self.name, %error, "the journal was not saved, so the step was not taken");
                (self.state, self.read_at) = (Err(Error::Unread), None);
                Err(self.refusal(&error.into()))
            }
        }
    }

    /// Replaces the version of the Secret that `stored` describes, or creates the Secret if there is none.
    async fn write(&self, text: String, stored: Option<ObjectMeta>, client: &Client) -> Result<Secret, server::Error> {
        let (secrets, params) = (self.secrets(client), post_params());
        let secret =
            |metadata| Secret { metadata, string_data: Some([(KEY.into(), text)].into()), ..Secret::default() };
        if let Some(metadata) = stored {
            return DEADLINE.call(secrets.replace(&self.name, &params, &secret(metadata))).await;
        }
        let labels = [("app.kubernetes.io/name".into(), "coroner".into())].into();
        let metadata = ObjectMeta { name: Some(self.name.clone()), labels: Some(labels), ..ObjectMeta::default() };
        DEADLINE.call(secrets.create(&params, &secret(metadata))).await
    }

    fn secrets(&self, client: &Client) -> Api<Secret> {
        Api::namespaced(client.clone(), &self.namespace)
    }

    fn refusal(&self, error: &Error) -> Option<Notice> {
        let is_passing =
            matches!(error, Error::Unread) || matches!(error, Error::Request(error) if !error.is_lasting());
        (!is_passing).then(|| {
            Notice::blocked(Guard::Journal, format!("The journal, Secret {}, cannot be used: {error}", self.name))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_that_is_newer_or_damaged_blocks_everything() {
        for text in [r#"{"version": 2}"#, "{}", "[", r#"{"version": 1, "nodes": {"n2": {}}}"#] {
            let mut store = Store::new("coroner", "coroner");
            store.state = Journal::decode(text.as_bytes()).map(|journal| (journal, None)).map_err(Error::from);
            assert_eq!(store.read().unwrap_err().unwrap().guard, Some(Guard::Journal), "{text}");
        }
    }
}
