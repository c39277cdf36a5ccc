//! Remediation's only way to the API server. Every write first checks that this replica still leads.

use std::{sync::Arc, time::Duration};

use http::{Method, Request};
use kube::api::ListParams;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    Host,
    notice::{Guard, Notice},
};
use crate::k8s::{
    paging::Pages,
    server::{self, FIELD_MANAGER},
};

const DEADLINE: Duration = Duration::from_secs(10);
const PAGE: u32 = 250;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this replica no longer leads")]
    NotLeader,
    #[error(transparent)]
    Server(#[from] server::Error),
    #[error("the reply could not be read")]
    Malformed,
}

impl Error {
    pub fn is(&self, wanted: u16) -> bool {
        matches!(self, Self::Server(error) if error.code() == Some(wanted))
    }

    /// Whether it takes a person to put this right, and not just another try.
    pub fn is_lasting(&self) -> bool {
        [400, 401, 403, 413, 422].into_iter().any(|code| self.is(code))
    }

    /// The notice to give, unless the next pass may well succeed.
    pub fn refusal(self) -> Option<Notice> {
        self.is_lasting().then(|| Notice::blocked(Guard::ApiRefused, format!("A request was refused: {self}")))
    }
}

pub struct Requests {
    client: kube::Client,
    host: Arc<dyn Host>,
}

impl Requests {
    pub fn new(client: kube::Client, host: Arc<dyn Host>) -> Self {
        Self { client, host }
    }

    /// The object, or none if it does not exist.
    pub async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>, Error> {
        match self.send(Method::GET, path, Vec::new()).await {
            Err(error) if error.is(404) => Ok(None),
            reply => reply.map(Some),
        }
    }

    /// Reads a list in pages, keeping only what `keep` makes of each item.
    pub async fn list<T: DeserializeOwned, U>(
        &self,
        path: &str,
        selection: ListParams,
        keep: impl Fn(T) -> U,
    ) -> Result<Vec<U>, Error> {
        let (mut kept, mut pages) = (Vec::new(), Pages::new(selection, PAGE));
        while let Some(params) = pages.wanted() {
            let request = kube::core::Request::new(path).list(params);
            let request = request.map_err(|error| server::Error::from(kube::Error::BuildRequest(error)))?;
            let page = self.send(Method::GET, &request.uri().to_string(), Vec::new()).await?;
            kept.extend(pages.turn(page).into_iter().map(&keep));
        }
        Ok(kept)
    }

    /// A PATCH is a merge patch.
    pub async fn write(&self, method: Method, path: &str, body: &Value) -> Result<Value, Error> {
        let separator = if path.contains('?') { '&' } else { '?' };
        let (path, body) = (format!("{path}{separator}fieldManager={FIELD_MANAGER}"), body.to_string().into_bytes());
        if !self.host.is_leader() {
            return Err(Error::NotLeader);
        }
        self.send(method, &path, body).await
    }

    async fn send<T: DeserializeOwned>(&self, method: Method, path: &str, body: Vec<u8>) -> Result<T, Error> {
        let content_type = if method == Method::PATCH { "application/merge-patch+json" } else { "application/json" };
        let request = Request::builder().method(method).uri(path).header("content-type", content_type).body(body);
        let request = request.map_err(|error| server::Error::Unreachable(error.to_string()))?;
        match tokio::time::timeout(DEADLINE, self.client.request_text(request)).await {
            // The decoder's own error would quote the object.
            Ok(Ok(text)) => serde_json::from_str(&text).map_err(|_| Error::Malformed),
            Ok(Err(error)) => Err(Error::Server(error.into())),
            Err(_) => Err(server::Error::TimedOut.into()),
        }
    }
}
