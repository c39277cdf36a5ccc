//! Diagnoses a cluster as it is now. It only reads.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use futures::{StreamExt, stream};
use jiff::Timestamp;
use kube::api::ListParams;
use serde_json::value::RawValue;

use super::{Arguments, Findings, Rules};
use crate::{
    api::{FailureReport, Log, MissingLog},
    cli::{
        Error,
        connection::{self, Collection, Connection, Flags, selecting},
        output::{self, Progress},
    },
    logs::Logs,
    metrics::Registry,
    model::{Change, ContainerInstance, Event, Job, MetaOnly, Node, Observation, Pod, Slim},
    view,
};

const LOGS_AT_ONCE: usize = 8;

pub(super) async fn examine(rules: &Rules, arguments: &Arguments, flags: &Flags) -> Result<Findings, Error> {
    let cluster = Connection::open(flags).await?;
    let (scope, labels) = (cluster.scope.as_deref(), arguments.selector.as_deref().unwrap_or_default());
    let is_whole = scope.is_none() && labels.is_empty();

    let pods: Vec<Pod> = list(&cluster, Collection::PODS, scope, selecting(labels)).await?;
    let mut jobs: Vec<Job> = if_allowed(list(&cluster, Collection::JOBS, scope, selecting(labels)).await)?;
    let sets: Vec<MetaOnly> = if_allowed(list(&cluster, Collection::REPLICA_SETS, scope, selecting(labels)).await)?;
    let mut events: Vec<Event> = if_allowed(list(&cluster, Collection::EVENTS, scope, selecting("")).await)?;
    let nodes: Vec<Node> = if_allowed(list(&cluster, Collection::NODES, None, selecting("")).await)?;
    if !labels.is_empty() {
        // A Job need not carry its Pods' labels, and an Event carries none.
        let mut chosen: HashSet<_> =
            pods.iter().filter_map(|pod| Some(pod.metadata.controller()?.uid.clone())).collect();
        chosen.extend(
            jobs.iter().map(|job| &job.metadata).chain(sets.iter().map(Slim::metadata)).map(|meta| meta.uid.clone()),
        );
        jobs = list(&cluster, Collection::JOBS, scope, selecting("")).await.unwrap_or(jobs);
        jobs.retain(|job| chosen.contains(&job.metadata.uid));
        events.retain(|Event { involved_object: about, .. }| {
            matches!(&*about.kind, "Pod" | "Node") || chosen.contains(&about.uid)
        });
    }
    if !nodes.is_empty() && scope.is_some_and(|namespace| namespace != "default") {
        let on_nodes = ListParams::default().fields("involvedObject.kind=Node");
        events.extend(list(&cluster, Collection::EVENTS, Some("default"), on_nodes).await.unwrap_or_default());
    }

    let at = arguments.at.unwrap_or_else(Timestamp::now);
    let (pod_count, job_count) = (view::counted(pods.len(), "Pod"), view::counted(jobs.len(), "Job"));
    let mut survey = rules.survey(is_whole, at);
    (sets.into_iter().map(|set| Observation::ReplicaSet(Change::Applied(set))))
        .chain(nodes.into_iter().map(|node| Observation::Node(Change::Applied(node))))
        .chain(events.into_iter().map(|event| Observation::Event(Change::Applied(event))))
        .chain(jobs.into_iter().map(|job| Observation::Job(Change::Applied(job))))
        .chain(pods.into_iter().map(|pod| Observation::Pod(Change::Applied(Arc::new(pod)))))
        .for_each(|observation| survey.observe(observation));
    let logs = read_logs(rules, &cluster, survey.wanted_logs()).await;
    let gone = || Log::missing(MissingLog::Gone, "");
    let mut reports = survey.reports(|wanted| logs.get(&wanted.container_id).cloned().unwrap_or_else(gone));
    if !is_whole {
        let explaining: Vec<_> =
            reports.iter().filter_map(|report| Some(report.spec.explained_by.as_ref()?.name.clone())).collect();
        let bears_on_scope = |report: &FailureReport| {
            report.spec.node.as_ref().is_none_or(|node| node.affected_count > 0)
                || report.metadata.name.as_ref().is_some_and(|name| explaining.contains(name))
        };
        reports.retain(bears_on_scope);
    }
    let looked_at = format!("among {pod_count} and {job_count} {}", view::place(scope));
    Ok(Findings { reports, at, looked_at, errors: Vec::new() })
}

async fn list<T: Slim>(
    cluster: &Connection,
    collection: Collection,
    namespace: Option<&str>,
    parameters: ListParams,
) -> Result<Vec<T>, connection::Error> {
    let (mut objects, mut undecodable) = (Vec::new(), 0);
    let take =
        |json: Box<RawValue>| T::decode(json.get()).map_or_else(|_| undecodable += 1, |object| objects.push(object));
    cluster.each(collection, namespace, parameters, take).await?;
    if undecodable > 0 {
        output::note(format_args!(
            "warning: {undecodable} of the {} cannot be read, and are left out",
            collection.plural
        ));
    }
    Ok(objects)
}

/// Pods alone say much, so a refusal of anything else only costs detail.
fn if_allowed<T>(result: Result<Vec<T>, connection::Error>) -> Result<Vec<T>, connection::Error> {
    match result {
        Err(connection::Error::Forbidden { action, .. }) => {
            output::note(format_args!("warning: you may not {action}, so the diagnosis goes without them"));
            Ok(Vec::new())
        }
        result => result,
    }
}

/// Each instance's log, by its container ID.
async fn read_logs(rules: &Rules, cluster: &Connection, wanted: Vec<ContainerInstance>) -> HashMap<String, Log> {
    let (redactor, catalogue) = (rules.redactor.clone(), rules.catalogue.clone());
    let reader = Logs::new(cluster.client.clone(), &rules.config, redactor, catalogue, &Registry::default());
    let reads =
        stream::iter(&wanted).map(|instance| async { (instance.container_id.clone(), reader.read(instance).await) });
    let mut reads = reads.buffer_unordered(LOGS_AT_ONCE);
    let (mut logs, mut progress) = (HashMap::new(), Progress::new());
    while let Some((id, log)) =
        progress.during(format!("Reading logs ({} of {})", logs.len(), wanted.len()), reads.next()).await
    {
        logs.insert(id, log);
    }
    logs
}
