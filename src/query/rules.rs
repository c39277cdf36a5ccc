//! Adds FailureRules, from files or from a cluster, to the rules of a one-off diagnosis.

use std::{collections::BTreeMap, sync::Arc};

use kube::api::ListParams;

use super::{
    Notes,
    cluster::{Cluster, Error, warn_of_undecodable},
    diagnose::Rules,
};
use crate::{
    engine::diagnose::namespace_rules::{NamespaceRules, Refusal},
    model::{FailureRule, kinds},
    text::plain,
};

/// Stands for the namespace of a log on its own.
const NO_NAMESPACE: &str = "";

/// A FailureRule that is not used, and why.
#[derive(Debug, thiserror::Error)]
#[error("FailureRule {}: {}", plain(.name), plain(&.refusal.to_string()))]
pub struct Refused {
    name: String,
    refusal: Refusal,
}

impl Rules {
    /// With FailureRules that a person wants to try. One that names no namespace holds in all, and all hold for a log
    /// on its own.
    pub fn trying(&self, objects: Vec<FailureRule>) -> (Self, Vec<Refused>) {
        let mut tried = self.tried.clone();
        tried.extend(objects);
        self.compiled(tried, &[])
    }

    /// With the cluster's FailureRules too, where they may be read.
    pub async fn with_those_of(&self, cluster: &Cluster, notes: &dyn Notes) -> Self {
        let mut stored = Vec::new();
        let take = |object| stored.push(Arc::unwrap_or_clone(object));
        match cluster.for_each(&kinds::RULES, cluster.scope.as_deref(), ListParams::default(), notes, take).await {
            Ok(undecodable) => warn_of_undecodable(undecodable, &kinds::RULES, notes),
            // Without Coroner, there is no such resource, and nobody has been given the right to list it.
            Err(Error::Forbidden { .. }) => {}
            Err(Error::Failed { source, .. }) if !source.is_not_found() => {
                notes.note(&format!("warning: the diagnosis goes without FailureRules: {source}"));
            }
            // Whatever is read next says that the cluster cannot be used.
            Err(_) => {}
        }
        let (rules, refused) = self.compiled(self.tried.clone(), &stored);
        refused.iter().for_each(|refused| notes.note(&format!("warning: passing over {refused}")));
        rules
    }

    fn compiled(&self, tried: Vec<FailureRule>, stored: &[FailureRule]) -> (Self, Vec<Refused>) {
        let mut namespaces: BTreeMap<&str, BTreeMap<&str, &FailureRule>> = BTreeMap::new();
        for object in stored.iter().chain(&tried).filter(|object| object.metadata.namespace != NO_NAMESPACE) {
            namespaces.entry(&object.metadata.namespace).or_default().insert(&object.metadata.name, object);
        }
        let everywhere: BTreeMap<_, _> = (tried.iter())
            .filter(|object| object.metadata.namespace == NO_NAMESPACE)
            .map(|object| (object.metadata.name.as_str(), object))
            .collect();

        let mut refused = BTreeMap::new();
        let mut compile = |objects: &mut dyn Iterator<Item = &FailureRule>, is_told: bool| {
            let mut own = NamespaceRules::default();
            for object in objects {
                let name = format!("{}/{}", object.metadata.namespace, object.metadata.name);
                refused.extend(own.add(&object.spec).err().filter(|_| is_told).map(|refusal| (name, refusal)));
            }
            self.central.extended(&own).ok().flatten()
        };
        let elsewhere = compile(&mut everywhere.values().copied(), true);
        let mut catalogue = elsewhere.unwrap_or_else(|| self.central.with_namespace(NO_NAMESPACE, None));
        for (namespace, mut objects) in namespaces {
            objects.extend(&everywhere);
            catalogue = catalogue.with_namespace(namespace, compile(&mut objects.into_values(), true));
        }
        // Two namespaces may well have the same rule.
        catalogue = catalogue.with_namespace(NO_NAMESPACE, compile(&mut tried.iter(), false));

        let refused = refused.into_iter();
        let refused = refused.map(|(name, refusal)| Refused { name: name.trim_start_matches('/').into(), refusal });
        (Self { catalogue: Arc::new(catalogue), tried: tried.clone(), ..self.clone() }, refused.collect())
    }
}
