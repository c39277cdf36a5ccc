//! Gathers the evidence for one failure, at once when its log may be about to vanish.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use k8s_openapi::api::core::v1 as core;
use kube::Client;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tracing::warn;

use crate::{
    api::{Dropped, Log, MissingLog, Occurrence},
    archive::{Archive, WholeLog},
    engine::{
        detect::{Detector, Failure},
        diagnose::Catalogue,
        evidence::{self, sampler::Sampler},
    },
    k8s::list,
    logs::{Logs, is_worth_rereading},
    metrics::pipeline::PipelineMetrics,
    model::{ContainerInstance, Pod},
    text::redact::Redactor,
};

/// Captures that start at once. Each holds a whole Pod.
const MAX_URGENT: usize = 1000;
/// Captures that wait their turn: what was found at start-up or by a timer, and is in no race.
const MAX_PATIENT: usize = 10_000;
const PATIENT_AT_ONCE: usize = 16;
const PATIENT_ON_A_NODE: usize = 2;
/// Nodes are hashed into this many shares, so that nothing is kept for each.
const NODE_SHARES: usize = 1024;
/// Past this many waiting, a capture lets go of its Pod and reads it again when its turn comes.
const MAX_PATIENT_PODS: usize = 100;
/// Logs that wait for their kubelet to answer again. Each holds its occurrence.
const MAX_REREADS: usize = 500;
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

/// The right to gather one failure's evidence.
pub struct Ticket {
    _place: OwnedSemaphorePermit,
    is_urgent: bool,
}

pub struct Capturer {
    pub client: Client,
    pub detector: Arc<Mutex<Detector>>,
    pub logs: Arc<Logs>,
    pub archive: Option<Arc<Archive>>,
    pub redactor: Arc<Redactor>,
    pub catalogue: Arc<Catalogue>,
    pub metrics: PipelineMetrics,
    pub budget: Budget,
}

pub struct Budget {
    sampler: Mutex<Sampler>,
    urgent: Arc<Semaphore>,
    patient: Arc<Semaphore>,
    rereads: Arc<Semaphore>,
    turns: Semaphore,
    node_turns: Vec<Semaphore>,
    hasher: RandomState,
    warned_at: Mutex<Option<Instant>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            sampler: Mutex::default(),
            urgent: Arc::new(Semaphore::new(MAX_URGENT)),
            patient: Arc::new(Semaphore::new(MAX_PATIENT)),
            rereads: Arc::new(Semaphore::new(MAX_REREADS)),
            turns: Semaphore::new(PATIENT_AT_ONCE),
            node_turns: (0..NODE_SHARES).map(|_| Semaphore::new(PATIENT_ON_A_NODE)).collect(),
            hasher: RandomState::new(),
            warned_at: Mutex::default(),
        }
    }
}

impl Budget {
    /// A node whose kubelet hangs can hold only a few of the turns.
    async fn await_turn(&self, node: &str) -> Option<[SemaphorePermit<'_>; 2]> {
        let share = self.node_turns.get(self.hasher.hash_one(node) as usize % NODE_SHARES)?;
        Some([share.acquire().await.ok()?, self.turns.acquire().await.ok()?])
    }

    pub fn in_use(&self) -> usize {
        MAX_URGENT + MAX_PATIENT - self.urgent.available_permits() - self.patient.available_permits()
    }
}

impl Capturer {
    /// Decides whether a failure's evidence is gathered.
    pub fn admit(&self, failure: &mut Failure, now: Timestamp) -> Option<Ticket> {
        let budget = &self.budget;
        let has_log = failure.container.as_ref().is_some_and(|container| container.terminated.is_some());
        if !budget.sampler.lock().admits(failure, now) {
            has_log.then(|| self.metrics.count_log(Some(MissingLog::NotSampled)));
            return None;
        }
        let is_in_a_race = failure.tally.witnessed && failure.pod.as_ref().is_some_and(|pod| pod.object.is_some());
        if is_in_a_race && let Ok(place) = budget.urgent.clone().try_acquire_owned() {
            return Some(Ticket { _place: place, is_urgent: true });
        }
        let Ok(place) = budget.patient.clone().try_acquire_owned() else {
            self.metrics.count_drop(Dropped::CapturesFull);
            has_log.then(|| self.metrics.count_log(Some(MissingLog::Overloaded)));
            return None;
        };
        if let Some(pod) =
            failure.pod.as_mut().filter(|_| MAX_PATIENT - budget.patient.available_permits() > MAX_PATIENT_PODS)
        {
            pod.object = None;
        }
        Some(Ticket { _place: place, is_urgent: false })
    }

    /// Unless it is urgent, a capture waits for its turn, and then for `room` to keep what it reads.
    pub async fn capture(
        &self,
        failure: &Failure,
        ticket: Ticket,
        room: impl Future<Output = ()>,
    ) -> (Evidence, Option<Box<Reread>>) {
        let node = failure.pod.as_ref().map_or("", |pod| &pod.node);
        let mut _turn = None;
        if !ticket.is_urgent {
            _turn = self.budget.await_turn(node).await;
            room.await;
        }
        // Boxed, so that a capture that is still waiting its turn is small.
        Box::pin(self.gather(failure)).await
    }

    async fn gather(&self, failure: &Failure) -> (Evidence, Option<Box<Reread>>) {
        let pod = match &failure.pod {
            Some(pod) if pod.object.is_none() => {
                self.read_pod(&failure.workload.namespace, &pod.name).await.filter(|read| read.metadata.uid == pod.uid)
            }
            pod => pod.as_ref().and_then(|pod| pod.object.clone()),
        };
        let mut instance = pod.as_deref().and_then(|pod| failure.instance(pod));
        if let Some(instance) = instance.as_mut().filter(|_| self.archive.is_some()) {
            // What the archive has packed cannot be masked afterwards.
            let so_far = self.detector.lock().describe(failure, pod.as_deref());
            instance.secrets.extend(&self.redactor.secrets_in(so_far));
        }
        let whole_log = self.archive.as_ref().zip(instance.as_ref()).map(|(archive, instance)| archive.read(instance));
        let log = match &instance {
            Some(instance) => Some(self.read_log(instance).await),
            None => None,
        };
        // After the read, so that the events that came meanwhile are included.
        let occurrence = self.detector.lock().describe_and_listen(failure, pod.as_deref(), log.as_ref());
        let unread = instance.filter(|_| log.as_ref().is_some_and(is_worth_rereading));
        let reread = unread.and_then(|instance| self.plan_reread(instance, &occurrence));
        let occurrence = evidence::complete(occurrence, log, &self.redactor, &self.catalogue);
        self.metrics.count_capture(occurrence.log.as_ref(), failure.tally.witnessed);
        (Evidence { occurrence, whole_log }, reread)
    }

    fn plan_reread(&self, instance: ContainerInstance, occurrence: &Occurrence) -> Option<Box<Reread>> {
        let Ok(place) = self.budget.rereads.clone().try_acquire_owned() else {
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
        let occurrence = evidence::complete(reread.occurrence, Some(log), &self.redactor, &self.catalogue);
        Some(Evidence { occurrence, whole_log })
    }

    async fn read_log(&self, instance: &ContainerInstance) -> Log {
        let log = self.logs.read(instance).await;
        let needs_attention = matches!(log.missing, Some(MissingLog::KubeletUnreachable | MissingLog::Forbidden));
        let mut warned_at = self.budget.warned_at.lock();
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
