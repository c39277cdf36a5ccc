//! Reads and writes reports, at a bounded rate.

use std::{collections::BTreeMap, sync::Arc};

use kube::{
    Client, Resource,
    api::{DeleteParams, Patch, PatchParams, PostParams, Preconditions},
    core::Request,
};
use serde_json::{Value, json};
use serde_path_to_error::Segment;

use crate::{
    api::{FailureReport, ReportId},
    k8s::{
        list::{self, Decoded},
        server::{self, FIELD_MANAGER, RateLimit, call, call_optional},
    },
    model::{Decode, Meta, MetaOnly},
};

/// How many malformed values are removed from one report before it is given up on.
const MAX_REPAIRS: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Api(#[from] server::Error),
    #[error("the request could not be built: {0}")]
    Request(#[from] kube::core::request::Error),
    #[error("the report could not be serialised: {0}")]
    Serialise(#[from] serde_json::Error),
}

impl Error {
    /// Whether someone else wrote first, so that reading again is all that is needed.
    pub fn is_conflict(&self) -> bool {
        matches!(self, Self::Api(error) if error.code() == Some(409))
    }

    /// Whether the API server is down or overloaded, rather than refusing this one request.
    pub fn is_outage(&self) -> bool {
        matches!(self, Self::Api(error) if !matches!(error.code(), Some(400..429)))
    }

    /// Whether the namespace is going or gone, so that no retry can ever succeed.
    pub fn is_namespace_gone(&self) -> bool {
        matches!(self, Self::Api(server::Error::Refused { code: 403 | 404, message, .. })
            if message.contains("because it is being terminated") || (message.starts_with("namespaces \"") && message.ends_with("not found")))
    }
}

/// A report as the API server has it.
#[derive(Clone)]
pub struct Stored {
    pub report: FailureReport,
    pub bytes: usize,
    /// Whether malformed values were left out of it.
    pub is_repaired: bool,
    meta: Meta,
}

impl Decode for Stored {
    fn decode(json: &str) -> serde_json::Result<Self> {
        let strict = serde_json::from_str(json);
        let is_repaired = strict.is_err();
        let report = strict.or_else(|_| repair(serde_json::from_str(json)?))?;
        Ok(Self { report, bytes: json.len(), is_repaired, meta: serde_json::from_str::<MetaOnly>(json)?.metadata })
    }

    fn metadata(&self) -> &Meta {
        &self.meta
    }
}

/// Reads a report that was edited by hand, leaving out only the values that make no sense.
fn repair(mut report: Value) -> serde_json::Result<FailureReport> {
    for _ in 0..MAX_REPAIRS {
        let Err(error) = serde_path_to_error::deserialize::<_, FailureReport>(&report) else { break };
        let path: Vec<&Segment> = error.path().iter().collect();
        let Some((last, parents)) = path.split_last() else { break };
        let parent = parents.iter().try_fold(&mut report, |value, segment| match segment {
            Segment::Seq { index } => value.get_mut(index),
            Segment::Map { key } => value.get_mut(key),
            _ => None,
        });
        match (parent, last) {
            (Some(Value::Object(object)), Segment::Map { key }) => object.remove(key),
            (Some(Value::Array(items)), Segment::Seq { index }) if *index < items.len() => Some(items.remove(*index)),
            _ => break,
        };
    }
    serde_json::from_value(report)
}

pub struct Store {
    client: Client,
    limit: RateLimit,
}

impl Store {
    pub fn new(client: Client, requests_per_second: u32) -> Self {
        Self { client, limit: RateLimit::per_second(requests_per_second) }
    }

    pub async fn get(&self, id: &ReportId) -> Result<Option<Stored>, Error> {
        self.limit.admit_patiently().await;
        let api = list::api::<FailureReport, Stored>(&self.client, Some(&id.namespace));
        Ok(list::get(&api, &id.name).await?.map(Arc::unwrap_or_clone))
    }

    /// Creates the report or, if it has a resource version, replaces that version. The status is not written.
    pub async fn put(&self, id: &ReportId, report: &FailureReport) -> Result<Stored, Error> {
        let body = serde_json::to_vec(report)?;
        if report.metadata.resource_version.is_some() {
            return self.write(request(id).replace(&id.name, &post_params(), body)?).await;
        }
        // A new report goes ahead, since its evidence exists only in memory.
        self.limit.admit().await;
        self.send(request(id).create(&post_params(), body)?).await
    }

    pub async fn put_status(&self, id: &ReportId, report: &FailureReport) -> Result<Stored, Error> {
        self.write(request(id).replace_subresource("status", &id.name, &post_params(), serde_json::to_vec(report)?)?)
            .await
    }

    pub async fn put_labels(
        &self,
        id: &ReportId,
        version: Option<&str>,
        labels: &BTreeMap<String, String>,
    ) -> Result<Stored, Error> {
        let patch = Patch::Merge(json!({"metadata": {"resourceVersion": version, "labels": labels}}));
        let params = PatchParams { field_manager: Some(FIELD_MANAGER.into()), ..PatchParams::default() };
        self.write(request(id).patch(&id.name, &params, &patch)?).await
    }

    /// Deletes exactly this version, so that a report whose failure has just returned stays.
    pub async fn delete(&self, id: &ReportId, version: &str) -> Result<(), Error> {
        let preconditions = Preconditions { resource_version: Some(version.into()), uid: None };
        let request = request(id).delete(&id.name, &DeleteParams::default().preconditions(preconditions))?;
        self.limit.admit_patiently().await;
        call_optional(self.client.request_text(request)).await?;
        Ok(())
    }

    async fn write(&self, request: http::Request<Vec<u8>>) -> Result<Stored, Error> {
        self.limit.admit_patiently().await;
        self.send(request).await
    }

    async fn send(&self, request: http::Request<Vec<u8>>) -> Result<Stored, Error> {
        let stored = call(self.client.request::<Decoded<Stored>>(request)).await?;
        Ok(Arc::unwrap_or_clone(stored.object.ok_or(server::Error::Undecodable)?))
    }
}

fn request(id: &ReportId) -> Request {
    Request::new(FailureReport::url_path(&(), Some(&id.namespace)))
}

fn post_params() -> PostParams {
    PostParams { dry_run: false, field_manager: Some(FIELD_MANAGER.into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_edited_report_loses_only_what_is_malformed() {
        let occurrence = |at: &str| json!({"id": "a", "at": at, "symptom": "Exited", "log": {"text": "kept"}});
        let edited = json!({
            "apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport", "metadata": {"name": "r"},
            "spec": {
                "subject": {"kind": "Job", "name": "train"}, "count": 99_999_999_999_u64, "class": "FromTheFuture",
                "occurrences": [occurrence("yesterday"), occurrence("2026-03-10T10:00:00Z")],
            },
        });
        let spec = Stored::decode(&edited.to_string()).unwrap().report.spec;
        assert_eq!((spec.subject.name.as_str(), spec.count, json!(spec.class)), ("train", 0, json!("FromTheFuture")));
        assert_eq!(spec.occurrences.iter().map(|it| it.log.clone().unwrap().text).collect::<Vec<_>>(), ["kept"]);
    }
}
