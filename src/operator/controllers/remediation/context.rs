//! What both runners work with.

use std::sync::Arc;

use kube::{
    Api, Client, Resource,
    api::{ApiResource, DynamicObject, PostParams},
};
use serde_json::Value;

use super::{journal::Store, limits::DEADLINE};
use crate::{
    api::ReportId,
    config::Config,
    engine::{
        correlate::nodes::NodeView,
        detect::JobView,
        remediate::notice::{Guard, Notice},
    },
    k8s::server::Error,
};

/// What remediation needs of the operator.
pub trait Host: Send + Sync {
    fn is_stored(&self, report: &ReportId) -> bool;
    fn nodes(&self) -> Vec<NodeView>;
    /// `wanted` is given a namespace and a name.
    fn jobs(&self, wanted: &dyn Fn(&str, &str) -> bool) -> Vec<JobView>;
}

pub struct Context {
    pub config: Arc<Config>,
    /// The operator's own namespace.
    pub namespace: String,
    pub host: Arc<dyn Host>,
    /// Its hook refuses every write unless this replica leads.
    pub client: Client,
    pub journal: Store,
}

impl Context {
    /// Kubernetes' resource `K`, with every field kept, even those that are newer than Coroner.
    pub fn dynamic_api<K: Resource<DynamicType = ()>>(&self, namespace: &str) -> Api<DynamicObject> {
        Api::namespaced_with(self.client.clone(), namespace, &ApiResource::erase::<K>(&()))
    }
}

pub async fn create(api: &Api<DynamicObject>, params: &PostParams, manifest: Value) -> Result<DynamicObject, Error> {
    let object = serde_json::from_value(manifest).map_err(|_| Error::Undecodable)?;
    DEADLINE.call(api.create(params, &object)).await
}

/// The notice to give, unless the next pass may well succeed.
pub fn refusal(error: Error) -> Option<Notice> {
    error.is_lasting().then(|| Notice::blocked(Guard::ApiRefused, format!("A request was refused: {error}")))
}
