//! Which watches run. Pods are listed last, so that their Jobs, events and reports are known when they are judged.

use std::sync::Arc;

use futures::future::join_all;
use k8s_openapi::api::{apps::v1 as apps, batch::v1 as batch, core::v1 as core};
use kube::Resource;
use tokio::{sync::oneshot, task::JoinSet};

use super::dispatch::Dispatcher;
use crate::{
    api::FailureReport,
    config::Config,
    engine::detect::IGNORED_EVENT_REASONS,
    k8s::{
        list::PAGE_SIZE,
        watch::{Scope, Watches},
    },
    model::{Change, Observation, Slim},
};

/// Reports are many times the size of Pods.
const REPORT_PAGE_SIZE: u32 = 25;
/// Where Events about Nodes are kept.
const NODE_EVENT_NAMESPACE: &str = "default";

/// The namespaces to watch, where `None` is all of them.
pub fn namespaces(config: &Config) -> Vec<Option<String>> {
    let mut listed: Vec<Option<String>> = config.watch.namespaces.iter().cloned().map(Some).collect();
    listed.sort();
    listed.dedup();
    if listed.is_empty() { vec![None] } else { listed }
}

fn scope(resource: &'static str, namespace: &Option<String>) -> Scope {
    Scope {
        resource,
        namespace: namespace.clone(),
        label_selector: String::new(),
        field_selector: String::new(),
        page_size: PAGE_SIZE,
    }
}

struct Starter<'a> {
    watches: &'a Watches,
    dispatcher: &'a Arc<Dispatcher>,
    loops: &'a mut JoinSet<()>,
    syncs: Vec<oneshot::Receiver<()>>,
}

impl Starter<'_> {
    fn start<K, T>(&mut self, scope: Scope, handle: fn(&Arc<Dispatcher>, Change<Arc<T>>))
    where
        K: Resource<DynamicType = ()> + 'static,
        T: Slim + Send + Sync + 'static,
    {
        let (synced, sync) = oneshot::channel();
        let dispatcher = self.dispatcher.clone();
        self.loops.spawn(self.watches.clone().run::<K, T>(scope, synced, move |change| handle(&dispatcher, change)));
        self.syncs.push(sync);
    }

    fn start_events(&mut self, namespace: &Option<String>, selector: Option<&str>) {
        let terms =
            IGNORED_EVENT_REASONS.iter().map(|reason| format!("reason!={reason}")).chain(selector.map(Into::into));
        let scope = Scope { field_selector: terms.collect::<Vec<_>>().join(","), ..scope("events", namespace) };
        self.start::<core::Event, _>(scope, |to, change| {
            to.observe(Observation::Event(change.map(Arc::unwrap_or_clone)))
        });
    }

    fn start_reports(&mut self, namespace: &Option<String>) {
        let scope = Scope { page_size: REPORT_PAGE_SIZE, ..scope("failurereports", namespace) };
        self.start::<FailureReport, _>(scope, |to, change| to.reports.index.observe(change));
    }
}

/// Returns when they have all synced.
pub async fn start_all_but_pods(watches: &Watches, dispatcher: &Arc<Dispatcher>, loops: &mut JoinSet<()>) {
    let reports = &dispatcher.reports;
    let (watch, namespaces) = (&reports.config.watch, namespaces(&reports.config));
    let mut starter = Starter { watches, dispatcher, loops, syncs: Vec::new() };
    for namespace in &namespaces {
        starter.start_reports(namespace);
        starter.start::<apps::ReplicaSet, _>(scope("replicasets", namespace), |to, change| {
            to.observe(Observation::ReplicaSet(change.map(Arc::unwrap_or_clone)));
        });
    }
    let is_watched =
        |name: &str| namespaces.iter().any(|namespace| namespace.as_deref().is_none_or(|watched| watched == name));
    if watch.looks_after_nodes() {
        starter.start::<core::Node, _>(scope("nodes", &None), |to, change| {
            to.observe(Observation::Node(change.map(Arc::unwrap_or_clone)))
        });
        if !is_watched(&reports.home) {
            starter.start_reports(&Some(reports.home.clone()));
        }
    }
    join_all(starter.syncs.drain(..)).await;

    namespaces.iter().for_each(|namespace| starter.start_events(namespace, None));
    if watch.looks_after_nodes() && !is_watched(NODE_EVENT_NAMESPACE) {
        starter.start_events(&Some(NODE_EVENT_NAMESPACE.into()), Some("involvedObject.kind=Node"));
    }
    join_all(starter.syncs.drain(..)).await;

    for namespace in &namespaces {
        let scope = Scope { label_selector: watch.label_selector.clone(), ..scope("jobs", namespace) };
        starter
            .start::<batch::Job, _>(scope, |to, change| to.observe(Observation::Job(change.map(Arc::unwrap_or_clone))));
    }
    join_all(starter.syncs).await;
}

/// Returns when they have all synced.
pub async fn start_pods(watches: &Watches, dispatcher: &Arc<Dispatcher>, loops: &mut JoinSet<()>) {
    let config = &dispatcher.reports.config;
    let mut starter = Starter { watches, dispatcher, loops, syncs: Vec::new() };
    for namespace in &namespaces(config) {
        let scope = Scope { label_selector: config.watch.label_selector.clone(), ..scope("pods", namespace) };
        starter.start::<core::Pod, _>(scope, |to, change| to.observe(Observation::Pod(change)));
    }
    join_all(starter.syncs).await;
}
