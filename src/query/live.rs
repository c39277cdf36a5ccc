//! Diagnoses a cluster as it is now. It only reads.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use futures::{FutureExt, StreamExt, future::LocalBoxFuture, stream};
use jiff::Timestamp;
use kube::api::ListParams;

use super::{
    Notes,
    cluster::{Action, Cluster, Error, selecting, warn_of_undecodable},
    diagnose::{self, Findings, Rules},
    enrich,
    progress::Progress,
};
use crate::{
    api::{FailureReport, Log, MissingLog},
    engine::pipeline::one_shot::OneShot,
    k8s::runs::RunReader,
    logs::Logs,
    metrics::Registry,
    model::{
        Change, ContainerInstance, MetaOnly, Observation,
        kinds::{self, Kind, LabelSelector, Model, NODE_EVENT_NAMESPACE, NODE_EVENT_SELECTOR, Observe, Visitor},
        lookup,
        service::Service,
    },
    view,
};

const LOGS_AT_ONCE: usize = 8;

/// `labels` narrows it to some Pods and Jobs. `at` is the time to judge by, if it is not the present.
pub async fn examine(
    cluster: &Cluster,
    rules: &Rules,
    labels: &str,
    at: Option<Timestamp>,
    notes: &dyn Notes,
) -> Result<Findings, Error> {
    let scope = cluster.scope.as_deref();
    let is_whole = scope.is_none() && labels.is_empty();
    let observations = Reader { cluster, notes }.read(labels).await?;
    let rules = &rules.with_those_of(cluster, notes).await;
    // A Service can be judged only beside all the Pods of its namespace.
    let services = if labels.is_empty() { Reader { cluster, notes }.services().await } else { Vec::new() };

    let at = at.unwrap_or_else(Timestamp::now);
    let pod_count =
        view::counted(observations.iter().filter(|seen| matches!(seen, Observation::Pod(_))).count(), "Pod");
    let job_count =
        view::counted(observations.iter().filter(|seen| matches!(seen, Observation::Job(_))).count(), "Job");
    let mut survey = rules.survey(is_whole, at).with_services(services);
    observations.into_iter().for_each(|observation| survey.observe(observation));
    diagnose::warnings(&mut survey).iter().for_each(|warning| notes.note(warning));
    let starting = survey.count_starting(scope);
    read_runs(cluster, &mut survey, notes).await;
    let logs = read_logs(rules, cluster, survey.wanted_logs(), notes).await;
    let gone = || Log::missing(MissingLog::Gone, "");
    let mut reports = survey.reports(|wanted| logs.get(&wanted.container_id).cloned().unwrap_or_else(gone));
    if !is_whole {
        drop_unrelated_nodes(&mut reports);
    }
    enrich::from_cluster(cluster, rules, &mut reports, at, notes).await;
    let looked_at = format!("among {pod_count} and {job_count} {}", view::place(scope));
    Ok(Findings { reports, at, looked_at, errors: Vec::new(), starting })
}

/// For a look at a part of the cluster, which a Node's trouble need not touch.
pub(super) fn drop_unrelated_nodes(reports: &mut Vec<FailureReport>) {
    let explaining: Vec<_> =
        reports.iter().filter_map(|report| Some(report.spec.explained_by.as_ref()?.name.clone())).collect();
    let bears_on_scope = |report: &FailureReport| {
        report.spec.node.as_ref().is_none_or(|node| node.affected_count > 0)
            || report.metadata.name.as_ref().is_some_and(|name| explaining.contains(name))
    };
    reports.retain(bears_on_scope);
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    cluster: &'a Cluster,
    notes: &'a dyn Notes,
}

impl Reader<'_> {
    /// Every watched kind, in the order in which they are observed.
    async fn read(self, labels: &str) -> Result<Vec<Observation>, Error> {
        let mut observations = self.list_every_kind(labels).await?;
        if !labels.is_empty() {
            self.narrow_to_selection(&mut observations).await;
        }
        let has_nodes = observations.iter().any(|seen| matches!(seen, Observation::Node(_)));
        if has_nodes && self.cluster.scope.as_ref().is_some_and(|namespace| namespace != NODE_EVENT_NAMESPACE) {
            let on_nodes = ListParams::default().fields(NODE_EVENT_SELECTOR);
            match self.list(&kinds::EVENTS, Some(NODE_EVENT_NAMESPACE), on_nodes).await {
                Ok(events) => observations.extend(events),
                Err(_) => self.notes.note(&format!(
                    "warning: the Nodes' Events, in namespace {NODE_EVENT_NAMESPACE}, cannot be listed, \
                     so the diagnosis goes without them"
                )),
            }
        }
        Ok(observations)
    }

    async fn list_every_kind(self, labels: &str) -> Result<Vec<Observation>, Error> {
        // Pods are read first, and then their owners, so that what is read later is at least as new as they are.
        let mut in_reading_order: Vec<_> = kinds::watched().into_iter().enumerate().rev().collect();
        // CronJobs are read last, so that a run that starts meanwhile is not taken for one that was missed.
        in_reading_order
            .sort_by_key(|(_, kind)| (**kind == kinds::CRON_JOBS, kind.label_selector == LabelSelector::Never));
        let mut lists = BTreeMap::new();
        for (position, kind) in in_reading_order {
            if let Some(name) = self.cluster.scope.as_deref().filter(|_| *kind == kinds::NAMESPACES) {
                lists.insert(position, Vec::from_iter(self.namespace(name).await));
                continue;
            }
            let namespace = self.cluster.scope.as_deref().filter(|_| kind.is_namespaced);
            let labels = if kind.label_selector == LabelSelector::Never { "" } else { labels };
            match self.list(kind, namespace, selecting(labels)).await {
                // Few may list them, and they only ever silence a report.
                Err(Error::Forbidden { .. }) if *kind == kinds::NAMESPACES => {}
                // Pods alone say much, so a refusal of anything else only costs detail.
                Err(Error::Forbidden { action, .. }) if *kind != kinds::PODS => {
                    self.notes.note(&format!("warning: you may not {action}, so the diagnosis goes without them"));
                }
                listed => {
                    lists.insert(position, listed?);
                }
            }
        }
        Ok(lists.into_values().flatten().collect())
    }

    async fn services(self) -> Vec<Arc<Service>> {
        let (mut services, Self { cluster, notes }) = (Vec::new(), self);
        let take = |service| services.push(service);
        match cluster.for_each(&lookup::SERVICES, cluster.scope.as_deref(), selecting(""), notes, take).await {
            Ok(undecodable) => warn_of_undecodable(undecodable, &lookup::SERVICES, notes),
            Err(_) => {
                notes.note("warning: the Services cannot be listed, so they are not checked");
                services.clear();
            }
        }
        services
    }

    /// Whoever may work in a namespace may usually get it, though not list it.
    async fn namespace(self, name: &str) -> Option<Observation> {
        let action = Action::new("get", &kinds::NAMESPACES, None);
        let api = self.cluster.api::<MetaOnly>(&action).ok()?;
        let found = self.cluster.call(&action, api.get(name)).await.ok()?.object?;
        Some(Observation::Namespace(Change::Applied(Arc::unwrap_or_clone(found))))
    }

    /// A Job need not carry its Pods' labels, and an Event carries none.
    async fn narrow_to_selection(self, observations: &mut Vec<Observation>) {
        let chosen: HashSet<String> = observations.iter().filter_map(selected_owner).cloned().collect();
        if let Ok(all_jobs) = self.list(&kinds::JOBS, self.cluster.scope.as_deref(), selecting("")).await {
            observations.retain(|seen| !matches!(seen, Observation::Job(_)));
            observations.extend(all_jobs);
        }
        observations.retain(|seen| match seen {
            Observation::Job(Change::Applied(job)) => chosen.contains(&job.metadata.uid),
            Observation::Event(Change::Applied(event)) => {
                let about = &event.involved_object;
                matches!(&*about.kind, "Pod" | "Node") || chosen.contains(&about.uid)
            }
            _ => true,
        });
    }

    async fn list(
        self,
        kind: &Kind,
        namespace: Option<&str>,
        parameters: ListParams,
    ) -> Result<Vec<Observation>, Error> {
        let mut lister = Lister { reader: self, kind, namespace, parameters };
        let Some(listing) = kinds::visit(&mut lister).into_iter().flatten().next() else { return Ok(Vec::new()) };
        listing.await
    }
}

/// The UID of the owner that a selected object is, or has.
fn selected_owner(observation: &Observation) -> Option<&String> {
    match observation {
        Observation::Pod(Change::Applied(pod)) => Some(&pod.metadata.controller()?.uid),
        Observation::Job(Change::Applied(job)) => Some(&job.metadata.uid),
        Observation::CronJob(Change::Applied(cron_job)) => Some(&cron_job.metadata.uid),
        Observation::ReplicaSet(Change::Applied(set)) => Some(&set.metadata.uid),
        _ => None,
    }
}

/// Lists one kind with its own model, and gives nothing for the other kinds.
struct Lister<'a> {
    reader: Reader<'a>,
    kind: &'a Kind,
    namespace: Option<&'a str>,
    parameters: ListParams,
}

impl<'a> Visitor for Lister<'a> {
    type Output = Option<LocalBoxFuture<'a, Result<Vec<Observation>, Error>>>;

    fn visit<T: Model>(&mut self, kind: &'static Kind, observe: Observe<T>) -> Self::Output {
        if kind != self.kind {
            return None;
        }
        let (Reader { cluster, notes }, namespace, parameters) = (self.reader, self.namespace, self.parameters.clone());
        let listing = async move {
            let mut observations = Vec::new();
            let take = |object: Arc<T>| observations.push(observe(Change::Applied(object)));
            warn_of_undecodable(cluster.for_each(kind, namespace, parameters, notes, take).await?, kind, notes);
            Ok(observations)
        };
        Some(listing.boxed_local())
    }
}

/// Asks workflow engines how the runs with a failed attempt have ended.
async fn read_runs(cluster: &Cluster, survey: &mut OneShot, notes: &dyn Notes) {
    let (reader, wanted) = (RunReader::new(cluster.client.clone()), survey.wanted_runs());
    let complain = |complaint: &str| notes.note(&format!("warning: {complaint}"));
    let reads = stream::iter(&wanted).map(|wanted| reader.read(&wanted.namespace, &wanted.run, complain));
    let mut reads = reads.buffer_unordered(LOGS_AT_ONCE);
    while let Some(read) = reads.next().await {
        match read {
            Ok(run) => run.iter().for_each(|run| survey.take_run(run)),
            Err(error) => complain(&format!("cannot read how a workflow engine's run has ended: {error}")),
        }
    }
}

/// Each instance's log, by its container ID.
async fn read_logs(
    rules: &Rules,
    cluster: &Cluster,
    wanted: Vec<ContainerInstance>,
    notes: &dyn Notes,
) -> HashMap<String, Log> {
    let (redactor, catalogue) = (rules.redactor.clone(), rules.catalogue.clone());
    let reader = Logs::new(cluster.client.clone(), &rules.config, redactor, catalogue, &Registry::default());
    let reads =
        stream::iter(&wanted).map(|instance| async { (instance.container_id.clone(), reader.read(instance).await) });
    let reading = |done: usize| format!("Reading logs ({done} of {})", wanted.len());
    let progress = Progress::new(notes, reading(0));
    let counted = reads.buffer_unordered(LOGS_AT_ONCE).enumerate().map(|(earlier, read)| {
        progress.update(reading(earlier + 1));
        read
    });
    progress.during(counted.collect()).await
}
