//! Whether a Service fits the Pods that are plainly meant for it. One that is empty on purpose does.

mod ports;
mod selector;
#[cfg(test)]
pub mod tests;

use std::{collections::HashMap, sync::Arc};

pub use ports::port_mismatch;
pub use selector::{cut_off, earlier_selector, is_near, selector_mismatch, without_moving_labels};

use crate::{
    api::{Mismatch, ServiceField},
    model::{
        Controller, Pod,
        service::{Backend, Service},
    },
};

pub const USUAL_DOMAIN: &str = "cluster.local";

/// What follows `.svc.` in an address, unless that is the usual domain.
pub fn unusual_domain(address: &str) -> Option<String> {
    let host = address.split(':').next()?.to_ascii_lowercase();
    let (_, domain) = host.trim_end_matches('.').split_once(".svc.")?;
    (domain != USUAL_DOMAIN).then(|| domain.into())
}

/// Whether the Service may be as it is meant to be: its Pods listen on a port that they do not declare, or it waits for
/// Pods with a label that is no slip for the one that these have.
pub fn may_be_meant(mismatch: &Mismatch) -> bool {
    if mismatch.field != ServiceField::Selector {
        return mismatch.is_inferred;
    }
    if mismatch.is_cut_off {
        return false;
    }
    let labels = mismatch.service_has.split_once('=').zip(mismatch.pods_have.split_once('='));
    labels.is_none_or(|((key, wanted), (other, value))| key == other && !is_near(wanted, value))
}

/// What one namespace holds.
#[derive(Default)]
struct Neighbours<'a> {
    pods: Vec<&'a Pod>,
    by_label: HashMap<(&'a str, &'a str), Vec<&'a Pod>>,
    controllers: Vec<&'a Controller>,
    services: Vec<&'a Service>,
}

/// Checks every Service against all the Pods and controllers that there are.
pub fn check_all<'a>(
    services: &'a [Arc<Service>],
    pods: &'a [Arc<Pod>],
    controllers: &'a [Controller],
) -> Vec<(&'a Service, Mismatch)> {
    let mut namespaces: HashMap<&str, Neighbours> = HashMap::new();
    for service in services {
        namespaces.entry(&service.metadata.namespace).or_default().services.push(service);
    }
    for controller in controllers {
        namespaces.entry(&controller.metadata.namespace).and_modify(|it| it.controllers.push(controller));
    }
    for pod in pods.iter().filter(|pod| !pod.is_finished() && pod.metadata.deletion_timestamp.is_none()) {
        let Some(neighbours) = namespaces.get_mut(pod.metadata.namespace.as_str()) else { continue };
        neighbours.pods.push(pod);
        for (key, value) in &pod.metadata.labels {
            neighbours.by_label.entry((key, value)).or_default().push(pod);
        }
    }
    let check = |service: &'a Arc<Service>| {
        Some((&**service, namespaces.get(service.metadata.namespace.as_str())?.check(service)?))
    };
    services.iter().filter(|it| it.has_selector() && !it.metadata.is_ignored()).filter_map(check).collect()
}

impl Neighbours<'_> {
    fn check(&self, service: &Service) -> Option<Mismatch> {
        let with = |(key, value): (&String, &String)| {
            self.by_label.get(&(key.as_str(), value.as_str())).cloned().unwrap_or_default()
        };
        let rarest = service
            .spec
            .selector
            .iter()
            .min_by_key(|(key, value)| self.by_label.get(&(key.as_str(), value.as_str())).map_or(0, Vec::len));
        let mut selected = with(rarest?);
        selected.retain(|pod| service.selects(|key| pod.metadata.label(key)));
        let Some(first) = selected.first() else {
            let has_no_pods_yet = self.controllers.iter().any(|it| service.selects(|key| it.spec.template.label(key)));
            let pods = self.pods.iter().map(|pod| &pod.metadata);
            return if has_no_pods_yet { None } else { selector_mismatch(service, pods, &self.services) };
        };
        // One Pod that fits is enough, so the others are seldom parsed.
        let mismatch = |pods: &[&Pod]| {
            let backends: Vec<Backend> = pods.iter().filter_map(|pod| pod.as_backend()).collect();
            port_mismatch(service, &backends.iter().collect::<Vec<_>>(), None)
        };
        mismatch(&[first]).and_then(|_| mismatch(&selected))
    }
}
