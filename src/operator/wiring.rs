//! Gives each loop the few things that it needs, and starts them in order.

use std::sync::Arc;

use futures::{FutureExt, future::BoxFuture};
use kube::Client;
use tokio::task::JoinSet;
use tracing::info;

use super::{
    capture::Capturer,
    controllers::{
        enrichment, remediation::controller as remediation, remediation_statuses::RemediationStatuses, reports,
        rules::Rules, services, verdicts,
    },
    endpoints::Health,
    exporter::Exporter,
    ingest::{self, Ingest},
    links::Links,
    namespaces::NamespacePoller,
    notify::{self, Receivers},
    queue::{FlushMode, Queue},
    sanitiser::Sanitiser,
    store::{Store, Stored},
    summaries::Summaries,
    watches::Watcher,
    writer::{self, Writer},
};
use crate::{
    archive::{self, Archive},
    k8s::{events::EventPublisher, lease::Leadership, runs::RunReader, server::ApiServer, watch::Watches},
    logs::Logs,
    metrics::{Registry, pipeline::PipelineMetrics},
};

pub struct Loops {
    pub writer: Arc<Writer>,
    watcher: Watcher<Stored>,
    namespaces: NamespacePoller,
    rules: Rules,
    notifiers: Vec<BoxFuture<'static, ()>>,
    ingest: Arc<Ingest>,
    controllers: [BoxFuture<'static, ()>; 5],
}

impl Loops {
    /// `client` is for log reads, which have deadlines and metrics of their own.
    pub fn new(
        client: Client,
        server: ApiServer,
        leadership: Leadership,
        sanitiser: Arc<Sanitiser>,
        receivers: Option<Receivers>,
        instance: &str,
        registry: &Registry,
    ) -> Result<Self, archive::Error> {
        let Sanitiser { config, redactor, catalogue, .. } = &*sanitiser;
        let operator_namespace = client.default_namespace().to_owned();
        let metrics = PipelineMetrics::new(registry);
        let logs = Logs::new(client, config, redactor.clone(), catalogue.clone(), registry);
        let archive = Archive::new(config, logs.clone(), registry)?;
        let queue = Arc::new(Queue::new(config.clone(), catalogue.clone(), metrics.clone()));
        let summaries = Arc::new(Summaries::new(config.clone(), operator_namespace.clone()));
        let stored = summaries.reader.clone();
        registry.register(Exporter::new(&config.metrics, move || stored.state()));
        registry.register(Links::new(config.clone(), summaries.clone()));

        let outputs = ingest::Outputs {
            capturer: Capturer::new(
                server.client("pod"),
                logs.clone(),
                archive.clone(),
                sanitiser.clone(),
                metrics.clone(),
            ),
            logs: logs.clone(),
            queue: queue.clone(),
            summaries: summaries.clone(),
            leadership: leadership.clone(),
            metrics: metrics.clone(),
        };
        let ingest = Ingest::new(config.clone(), operator_namespace.clone(), outputs);
        let (observer, recorder) = (ingest.clone(), summaries.clone());
        let watcher = Watcher {
            watches: Watches::new(server.clone(), config.watch.timeout.unsigned(), registry),
            config: config.clone(),
            operator_namespace: operator_namespace.clone(),
            on_observation: Arc::new(move |observation| observer.observe(observation)),
            on_report: Some(Arc::new(move |change| recorder.observe(change))),
        };
        let namespaces = NamespacePoller::new(
            &server.client("namespace"),
            config.watch.namespaces.clone(),
            watcher.on_observation.clone(),
        );
        let leader_only = |operation| server.client_with(operation, Arc::new(leadership.clone()));
        let events = EventPublisher::new(leader_only("event"), instance);
        let store = Arc::new(Store::new(leader_only("report"), config.reports.requests_per_second));
        let rules = Rules {
            config: config.clone(),
            client: leader_only("rule"),
            leadership: leadership.clone(),
            catalogue: catalogue.clone(),
            metrics: metrics.clone(),
        };
        let notifiers = receivers.map_or_else(Vec::new, |receivers| {
            let sources = notify::Sources {
                client: leader_only("notification"),
                leadership: leadership.clone(),
                summaries: summaries.clone(),
                sanitiser: sanitiser.clone(),
                metrics: metrics.clone(),
            };
            receivers.loops(sources, registry)
        });
        let writer = Writer { operator_namespace, queue, store, summaries, sanitiser, archive, leadership, metrics };
        let controllers = controllers(&writer, &ingest, server, logs, events, registry);
        Ok(Self { writer: Arc::new(writer), watcher, namespaces, rules, notifiers, ingest, controllers })
    }

    /// Returns only if one of the loops ends.
    pub async fn run(mut self, health: &Arc<Health>, loops: &mut JoinSet<()>) {
        self.namespaces.read_all().await;
        loops.spawn(self.namespaces.run());
        let rules_loaded = self.rules.start(&self.watcher.watches, loops);
        self.watcher.start_all_but_pods(loops).await;
        rules_loaded.await;
        loops.spawn_local(writer::run(self.writer.clone()));
        self.watcher.start_pods(loops).await;

        self.ingest.synced();
        self.writer.queue.set_flush_mode(FlushMode::Normal);
        for controller in self.controllers.into_iter().chain(self.notifiers) {
            loops.spawn_local(controller);
        }
        loops.spawn(self.ingest.tick(health.clone(), self.watcher.watches.clone()));
        health.set_ready();
        info!("watching for failures");
        loops.join_next().await;
    }
}

/// They share the writer's store, and with it the limit on requests.
fn controllers(
    writer: &Writer,
    ingest: &Arc<Ingest>,
    server: ApiServer,
    logs: Arc<Logs>,
    events: EventPublisher,
    registry: &Registry,
) -> [BoxFuture<'static, ()>; 5] {
    let Writer { store, summaries, sanitiser, archive, leadership, metrics, .. } = writer;
    let statuses = Arc::new(RemediationStatuses::new(summaries.clone()));
    let runs = Arc::new(RunReader::new(server.client("run")));
    let sweep = reports::Sweep {
        config: sanitiser.config.clone(),
        catalogue: sanitiser.catalogue.clone(),
        cluster: ingest.snapshots(),
        summaries: summaries.clone(),
        remediations: statuses.clone(),
        metrics: metrics.clone(),
    };
    let context = reports::Context {
        store: store.clone(),
        summaries: summaries.clone(),
        remediations: statuses.clone(),
        sanitiser: sanitiser.clone(),
        requests: reports::Requests {
            client: server.client("request"),
            runs: runs.clone(),
            cluster: ingest.snapshots(),
            logs,
            sanitiser: sanitiser.clone(),
        },
        archive: archive.clone(),
        events: events.clone(),
        metrics: metrics.clone(),
    };
    let sources = remediation::Sources {
        cluster: ingest.snapshots(),
        summaries: summaries.clone(),
        leadership: leadership.clone(),
    };
    let redactor = sanitiser.redactor.clone();
    let outputs = remediation::Outputs { store: store.clone(), statuses, redactor, events, metrics: metrics.clone() };
    [
        enrichment::Enrichment::new(&server, writer).run().boxed(),
        reports::run(sweep, context, leadership.clone()).boxed(),
        services::ServiceChecks::new(&server, writer, ingest.clone()).run().boxed(),
        verdicts::run(runs, ingest.clone(), summaries.clone(), leadership.clone()).boxed(),
        remediation::run(sanitiser.config.clone(), server, Arc::new(sources), outputs, registry.clone()).boxed(),
    ]
}
