//! Starts a watch for each row of the table of kinds, and for reports, a stage at a time.

pub mod namespaces;

use std::sync::Arc;

use futures::future::join_all;
use tokio::{sync::oneshot, task::JoinSet};

use crate::{
    config::Config,
    engine::detect::IGNORED_EVENT_REASONS,
    k8s::{
        list::PAGE_SIZE,
        watch::{Scope, Watches},
    },
    model::{
        Change, Decode, Observation,
        kinds::{self, Kind, LabelSelector, Model, NODE_EVENT_NAMESPACE, NODE_EVENT_SELECTOR, Observe, Stage, Visitor},
    },
};

/// Reports are many times the size of Pods.
const REPORT_PAGE_SIZE: u32 = 100;

/// It is called on the watch's own task, so it must not wait.
pub type Callback<T> = Arc<dyn Fn(T) + Send + Sync>;

/// What to watch, and whom to tell. `R` is what a stored report is decoded as.
pub struct Watcher<R> {
    pub watches: Watches,
    pub config: Arc<Config>,
    pub operator_namespace: String,
    pub on_observation: Callback<Observation>,
    /// Without it, reports are not watched.
    pub on_report: Option<Callback<Change<Arc<R>>>>,
}

impl<R: Decode + Send + Sync + 'static> Watcher<R> {
    /// Returns when they have all synced.
    pub async fn start_all_but_pods(&self, loops: &mut JoinSet<()>) {
        for stage in [Stage::Background, Stage::Events, Stage::Jobs] {
            self.start_stage(stage, loops).await;
        }
    }

    /// Returns when they have all synced.
    pub async fn start_pods(&self, loops: &mut JoinSet<()>) {
        self.start_stage(Stage::Pods, loops).await;
    }

    async fn start_stage(&self, stage: Stage, loops: &mut JoinSet<()>) {
        let mut starter = Starter { watcher: self, stage, loops, syncs: Vec::new() };
        if let Some(on_report) = self.on_report.as_ref().filter(|_| stage == kinds::REPORTS.stage) {
            for scope in report_scopes(&self.config, &self.operator_namespace) {
                let on_report = on_report.clone();
                starter.start(scope, move |change| on_report(change));
            }
        }
        kinds::visit(&mut starter);
        join_all(starter.syncs).await;
    }
}

/// Starts the watches of one stage.
struct Starter<'a, R> {
    watcher: &'a Watcher<R>,
    stage: Stage,
    loops: &'a mut JoinSet<()>,
    syncs: Vec<oneshot::Receiver<()>>,
}

impl<R> Starter<'_, R> {
    fn start<T: Decode + Send + Sync + 'static>(
        &mut self,
        scope: Scope,
        handle: impl Fn(Change<Arc<T>>) + Send + 'static,
    ) {
        let (synced, sync) = oneshot::channel();
        self.loops.spawn(self.watcher.watches.clone().run(scope, synced, handle));
        self.syncs.push(sync);
    }
}

impl<R> Visitor for Starter<'_, R> {
    type Output = ();

    fn visit<T: Model>(&mut self, kind: &'static Kind, observe: Observe<T>) {
        if kind.stage != self.stage {
            return;
        }
        for scope in scopes(kind, &self.watcher.config) {
            let on_observation = self.watcher.on_observation.clone();
            self.start(scope, move |change| on_observation(observe(change)));
        }
    }
}

/// The namespaces to watch, where `None` is all of them.
pub fn namespaces(config: &Config) -> Vec<Option<String>> {
    let mut listed: Vec<Option<String>> = config.watch.namespaces.iter().cloned().map(Some).collect();
    listed.sort();
    listed.dedup();
    if listed.is_empty() { vec![None] } else { listed }
}

fn scopes(kind: &'static Kind, config: &Config) -> Vec<Scope> {
    if *kind == kinds::EVENTS {
        return event_scopes(config);
    }
    let places = match kind.is_namespaced {
        true => namespaces(config),
        false if *kind == kinds::NODES && config.watch.looks_after_nodes() => vec![None],
        false if *kind == kinds::NAMESPACES && config.watch.namespaces.is_empty() => vec![None],
        false => Vec::new(),
    };
    let labels = if kind.label_selector == LabelSelector::Always { config.watch.label_selector.as_str() } else { "" };
    places.into_iter().map(|namespace| Scope { label_selector: labels.into(), ..scope(kind, namespace) }).collect()
}

fn event_scopes(config: &Config) -> Vec<Scope> {
    let telling = IGNORED_EVENT_REASONS.map(|reason| format!("reason!={reason}")).join(",");
    let events = |namespace, field_selector| Scope { field_selector, ..scope(&kinds::EVENTS, namespace) };
    let mut scopes: Vec<_> =
        namespaces(config).into_iter().map(|namespace| events(namespace, telling.clone())).collect();
    if is_needed_only_for_nodes(NODE_EVENT_NAMESPACE, config) {
        scopes.push(events(Some(NODE_EVENT_NAMESPACE.into()), format!("{telling},{NODE_EVENT_SELECTOR}")));
    }
    scopes
}

/// Reports on Nodes are kept in the operator's namespace.
fn report_scopes(config: &Config, operator_namespace: &str) -> Vec<Scope> {
    let mut places = namespaces(config);
    if is_needed_only_for_nodes(operator_namespace, config) {
        places.push(Some(operator_namespace.into()));
    }
    places
        .into_iter()
        .map(|namespace| Scope { page_size: REPORT_PAGE_SIZE, ..scope(&kinds::REPORTS, namespace) })
        .collect()
}

fn is_needed_only_for_nodes(namespace: &str, config: &Config) -> bool {
    let listed = &config.watch.namespaces;
    let is_watched = listed.is_empty() || listed.iter().any(|watched| watched == namespace);
    config.watch.looks_after_nodes() && !is_watched
}

pub fn scope(kind: &'static Kind, namespace: Option<String>) -> Scope {
    Scope { kind, namespace, label_selector: String::new(), field_selector: String::new(), page_size: PAGE_SIZE }
}
