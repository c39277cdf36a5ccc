//! Gathers the evidence for one failure, at once when its log may be about to vanish.

mod budget;
pub mod log_policy;
pub mod sanitiser;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use k8s_openapi::api::core::v1 as core;
use kube::Client;
use parking_lot::Mutex;
use tokio::sync::OwnedSemaphorePermit;
use tracing::warn;

use self::{
    budget::{Budget, Refusal, Ticket},
    sanitiser::Sanitiser,
};
use crate::{
    api::{Dropped, Log, MissingLog, Occurrence},
    archive::{Archive, WholeLog},
    engine::{
        detect::Failure,
        evidence::{
            self,
            describe::{self, ParsedPod, Surroundings},
        },
    },
    k8s::list,
    logs::{Logs, is_worth_rereading},
    metrics::pipeline::PipelineMetrics,
    model::{ContainerInstance, Pod},
    text::redact::Environment,
};

const WARN_AT_MOST_EVERY: Duration = Duration::from_secs(10);

pub struct Evidence {
    pub occurrence: Occurrence,
    pub whole_log: Option<WholeLog>,
}

/// What it takes to complete an occurrence whose log could not be read yet.
pub struct Reread {
    _place: OwnedSemaphorePermit,
    instance: ContainerInstance,
    occurrence: Occurrence,
}

/// All that a capture may ask about the cluster.
pub trait ClusterState {
    fn surroundings(&self, failure: &Failure, pod: Option<&ParsedPod>) -> Surroundings;
    fn mask_late_events(&self, failure: &Failure, environment: Environment, log: Option<&Log>);
}

pub struct Capturer {
    client: Client,
    logs: Arc<Logs>,
    archive: Option<Arc<Archive>>,
    sanitiser: Arc<Sanitiser>,
    metrics: PipelineMetrics,
    budget: Budget,
    warned_at: Mutex<Option<Instant>>,
}

impl Capturer {
    pub fn new(
        client: Client,
        logs: Arc<Logs>,
        archive: Option<Arc<Archive>>,
        sanitiser: Arc<Sanitiser>,
        metrics: PipelineMetrics,
    ) -> Self {
        Self { client, logs, archive, sanitiser, metrics, budget: Budget::default(), warned_at: Mutex::default() }
    }

    pub fn in_use(&self) -> usize {
        self.budget.in_use()
    }

    /// Decides whether a failure's evidence is gathered.
    pub fn admit(&self, failure: &mut Failure, now: Timestamp) -> Option<Ticket> {
        let missing = match self.budget.admit(failure, now) {
            Ok(ticket) => return Some(ticket),
            Err(Refusal::NotSampled) => {
                failure.trace("counted without evidence: other Pods have just failed alike");
                MissingLog::NotSampled
            }
            Err(Refusal::Full) => {
                failure.trace("counted without evidence: too many captures are waiting");
                self.metrics.count_drop(Dropped::CapturesFull);
                MissingLog::Overloaded
            }
        };
        if failure.container.as_ref().is_some_and(|container| container.terminated.is_some()) {
            self.metrics.count_log(Some(missing));
        }
        None
    }

    /// Unless it is in a race, a capture waits for its turn, and then for `room` to keep what it reads.
    pub async fn capture(
        &self,
        failure: &Failure,
        ticket: Ticket,
        state: &impl ClusterState,
        room: impl Future<Output = ()>,
    ) -> (Evidence, Option<Box<Reread>>) {
        let node = failure.pod.as_ref().map_or("", |pod| &pod.node);
        let mut _turn = None;
        if !ticket.is_immediate {
            _turn = self.budget.await_turn(node).await;
            room.await;
        }
        // Boxed, so that a capture that is still waiting its turn is small.
        Box::pin(self.gather(failure, state)).await
    }

    async fn gather(&self, failure: &Failure, state: &impl ClusterState) -> (Evidence, Option<Box<Reread>>) {
        let pod = match &failure.pod {
            Some(pod) if pod.object.is_none() => {
                self.read_pod(&failure.workload.namespace, &pod.name).await.filter(|read| read.metadata.uid == pod.uid)
            }
            pod => pod.as_ref().and_then(|pod| pod.object.clone()),
        };
        // Parsed for each use, so that a capture that waits on its kubelet does not hold the whole spec.
        let parse = || pod.as_deref().map(|pod| ParsedPod::new(pod, &self.sanitiser.config));
        let describe = |pod: Option<&ParsedPod>| describe::occurrence(failure, pod, state.surroundings(failure, pod));
        let mut instance = pod.as_deref().and_then(|pod| failure.instance(pod));
        if let Some(instance) = instance.as_mut().filter(|_| self.archive.is_some()) {
            // What the archive has packed cannot be masked afterwards.
            let so_far = describe(parse().as_ref());
            instance.secrets.extend(&self.sanitiser.redactor.secrets_in(so_far));
        }
        let whole_log = self.archive.as_ref().zip(instance.as_ref()).map(|(archive, instance)| archive.read(instance));
        let log = match &instance {
            Some(instance) => Some(self.read_log(instance).await),
            None => None,
        };
        // After the read, so that the events that came meanwhile are included.
        let parsed = parse();
        state.mask_late_events(failure, parsed.as_ref().map(ParsedPod::environment).unwrap_or_default(), log.as_ref());
        let occurrence = describe(parsed.as_ref());
        let unread = instance.filter(|_| log.as_ref().is_some_and(is_worth_rereading));
        let reread = unread.and_then(|instance| self.plan_reread(instance, &occurrence));
        let catalogue = self.sanitiser.catalogue.of(&failure.workload.namespace);
        let occurrence = evidence::complete(occurrence, log, &self.sanitiser.redactor, &catalogue);
        self.metrics.count_capture(occurrence.log.as_ref(), failure.restarts.seen_live);
        (Evidence { occurrence, whole_log }, reread)
    }

    fn plan_reread(&self, instance: ContainerInstance, occurrence: &Occurrence) -> Option<Box<Reread>> {
        let Some(place) = self.budget.admit_reread() else {
            self.metrics.count_drop(Dropped::LogRereads);
            return None;
        };
        Some(Box::new(Reread { _place: place, instance, occurrence: occurrence.clone() }))
    }

    /// The same occurrence with its log, once the kubelet gives that.
    pub async fn reread(&self, reread: Box<Reread>) -> Option<Evidence> {
        let Some(log) = Box::pin(self.logs.reread(&reread.instance)).await else {
            self.metrics.count_drop(Dropped::LogRereads);
            return None;
        };
        let whole_log = self.archive.as_ref().map(|archive| archive.read(&reread.instance));
        let catalogue = self.sanitiser.catalogue.of(&reread.instance.namespace);
        let occurrence = evidence::complete(reread.occurrence, Some(log), &self.sanitiser.redactor, &catalogue);
        Some(Evidence { occurrence, whole_log })
    }

    async fn read_log(&self, instance: &ContainerInstance) -> Log {
        let log = self.logs.read(instance).await;
        let needs_attention = matches!(log.missing, Some(MissingLog::KubeletUnreachable | MissingLog::Forbidden));
        let mut warned_at = self.warned_at.lock();
        if needs_attention && warned_at.is_none_or(|at| at.elapsed() > WARN_AT_MOST_EVERY) {
            *warned_at = Some(Instant::now());
            let ContainerInstance { namespace, pod, node, .. } = instance;
            warn!(namespace, pod, node, "cannot read a log: {}", log.detail);
        }
        log
    }

    /// A failure is counted with the other API errors.
    pub async fn read_pod(&self, namespace: &str, name: &str) -> Option<Arc<Pod>> {
        list::get(&list::api::<core::Pod, Pod>(&self.client, Some(namespace)), name).await.ok()?
    }
}
