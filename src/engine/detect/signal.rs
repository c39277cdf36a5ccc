//! What the detector says.

use std::sync::Arc;

use jiff::Timestamp;

use crate::{
    api::{
        Class, CronJobFacts, Dropped, EventRecord, JobFacts, NodeIncident, Outcome, ReportId, RolloutFacts, Step,
        Subject, Symptom, Waiting, naming::short_hash,
    },
    engine::owners::Workload,
    model::{ContainerInstance, ContainerStatus, Pod, Risk, Terminated},
    text::redact::Environment,
};

pub enum Signal {
    Failure(Box<Failure>),
    /// A Job has failed. This alone makes a report, since its Pods may be gone or may never have existed.
    JobFailed(Box<JobFailure>),
    /// Something to add to a report, if it exists.
    Amend(ReportId, Amendment),
    /// A node is in trouble. The report belongs in the operator's namespace.
    Node(Box<NodeFailure>),
    /// Something to add to the Node report of this name, if it exists.
    AmendNode(String, Amendment),
    /// This log may vanish before it can be read.
    Follow(ContainerInstance, Risk),
    /// The container with this ID ended well, and its log is not needed.
    Release(String),
    /// Read this Pod and pass it to the pipeline's `inspect`.
    Inspect {
        namespace: String,
        pod: String,
    },
    /// Something was left out to stay within a bound.
    Dropped(Dropped),
    /// A node went through something normal, such as a scale-down. The text is a metric label.
    Expected(&'static str),
}

#[derive(Clone)]
pub struct Failure {
    pub report: ReportId,
    pub workload: Arc<Workload>,
    pub class: Class,
    pub symptom: Symptom,
    /// When it happened or began.
    pub at: Timestamp,
    /// When it was last known to hold.
    pub seen: Timestamp,
    pub pod: Option<PodRef>,
    pub container: Option<ContainerRef>,
    pub restarts: RestartRange,
    /// A lasting state that was emitted before. It refreshes a report, and never makes one.
    pub is_repeat: bool,
    pub outcome: Option<Outcome>,
    pub job: Option<JobFacts>,
    pub cron_job: Option<Box<CronJobFacts>>,
    pub mismatch: Option<Box<crate::api::Mismatch>>,
    /// The events of the controller, where there is no Pod to have any.
    pub events: Vec<EventRecord>,
    pub rollout: Option<RolloutFacts>,
    /// The name of the Node report that explains it.
    pub explained_by: Option<String>,
}

#[derive(Clone)]
pub struct PodRef {
    pub name: String,
    pub uid: String,
    pub node: String,
    pub index: Option<u32>,
    pub created: Option<Timestamp>,
    /// Absent when a timer found the failure: Pods are not cached, so it must be read again.
    pub object: Option<Arc<Pod>>,
}

#[derive(Clone, Default)]
pub struct ContainerRef {
    pub name: String,
    /// The instance that ended, if one did.
    pub terminated: Option<Terminated>,
    /// Whether a later instance has started.
    pub superseded: bool,
    pub waiting: Option<Waiting>,
}

/// Which of a container's instances a failure stands for: those after `after`, up to and including `through`.
/// Anything that is not a container's end happens once, and is instance 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RestartRange {
    pub after: u32,
    pub through: u32,
    /// True when it was seen to happen, and false when it was found at start-up and may have been counted before.
    pub seen_live: bool,
    /// Whether the instances before `after`, which nobody may have seen, are very likely failures too.
    pub earlier_failed: bool,
}

impl RestartRange {
    pub fn once(seen_live: bool) -> Self {
        Self { after: 0, through: 1, seen_live, earlier_failed: false }
    }
}

pub struct JobFailure {
    pub report: ReportId,
    pub workload: Arc<Workload>,
    pub job: JobFacts,
    pub at: Timestamp,
}

#[derive(Clone, Debug)]
pub enum Amendment {
    /// An event that came after the failure was captured.
    Event {
        pod_uid: String,
        event: EventRecord,
    },
    /// The reason that the status showed, briefly, after the container had ended.
    Waiting {
        container_id: String,
        waiting: Waiting,
    },
    Succeeded(Option<Box<JobFacts>>),
    /// A workflow engine has given up.
    Failed(Box<Ending>),
    /// The name of the Node report that explains this one.
    ExplainedBy(String),
    /// The name of the Node report that stands in place of this one.
    Superseded(String),
}

/// A run has failed for good.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ending {
    /// When the engine said so, which may be long after the step failed.
    pub at: Option<Timestamp>,
    /// A person stopped it, or its pipeline allows it to fail.
    pub is_excused: bool,
    /// Its steps that succeeded on a retry, and so are not why.
    pub made_good: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct NodeFailure {
    /// The report's name.
    pub report: String,
    pub subject: Subject,
    pub class: Class,
    pub first_seen: Timestamp,
    pub last_seen: Timestamp,
    pub incident: NodeIncident,
}

impl Failure {
    /// A failure that happens once, to no Pod in particular.
    pub(super) fn new(workload: Arc<Workload>, class: Class, symptom: Symptom, at: Timestamp, seen_live: bool) -> Self {
        Self {
            report: workload.report(class, ""),
            class: workload.report_class(class),
            outcome: workload.can_finish.then_some(Outcome::Retrying),
            workload,
            symptom,
            at,
            seen: at,
            pod: None,
            container: None,
            restarts: RestartRange::once(seen_live),
            is_repeat: false,
            job: None,
            cron_job: None,
            mismatch: None,
            events: Vec::new(),
            rollout: None,
            explained_by: None,
        }
    }

    /// Stands for a Pod that a person asked about, in which nothing has failed.
    pub fn requested(workload: Workload, pod: &Arc<Pod>, now: Timestamp) -> Self {
        Self::new(Arc::new(workload), Class::Run, Symptom::Requested, now, true)
            .of_pod(PodRef::held(pod))
            .in_container(crate::model::main_container(pod).map(ContainerRef::current))
    }

    pub(super) fn of_pod(self, pod: PodRef) -> Self {
        Self { pod: Some(pod), ..self }
    }

    /// Names the container. A long-running workload has a report for each container, unless the whole Pod is hit.
    pub(super) fn in_container(mut self, container: Option<ContainerRef>) -> Self {
        let is_own_fault = matches!(self.symptom, Symptom::Exited | Symptom::HookFailed | Symptom::CannotStart);
        if let Some(container) = container.as_ref().filter(|_| is_own_fault) {
            self.report = self.workload.report(self.class, &container.name);
        }
        self.container = container;
        self
    }

    /// Identifies, in the report's ledger, the thing whose occurrences are counted. The keys are stored.
    pub fn ledger_key(&self) -> String {
        let container = self.container.as_ref();
        let pod = self.pod.as_ref().map_or("", |pod| &pod.uid);
        let has_ended = container.is_some_and(|container| container.terminated.is_some());
        match (self.symptom, container) {
            // A late event can turn one of these symptoms into the other.
            (Symptom::Exited | Symptom::HookFailed, Some(container)) if has_ended => {
                short_hash(&[pod, &container.name, "Exited"])
            }
            (symptom, _) => short_hash(&[pod, "", symptom.as_str()]),
        }
    }

    /// Logs a decision about it, at debug level.
    pub fn trace(&self, decision: &str) {
        tracing::debug!(
            namespace = self.report.namespace,
            pod = self.pod.as_ref().map(|pod| pod.name.as_str()),
            container = self.container.as_ref().map(|container| container.name.as_str()),
            symptom = ?self.symptom,
            report = self.report.name,
            "{decision}"
        );
    }

    pub fn occurrence_id(&self) -> String {
        format!("{}-{}", self.ledger_key(), self.restarts.through)
    }

    /// The container instance whose log bears on the failure, if one ever ran.
    pub fn instance(&self, pod: &Pod) -> Option<ContainerInstance> {
        let container = self.container.as_ref()?;
        let instance = match &container.terminated {
            Some(ended) => ContainerInstance {
                container_id: ended.container_id.clone(),
                superseded: container.superseded,
                is_restart: (pod.container(&container.name))
                    .is_some_and(|(_, it)| it.restart_count > u32::from(it.container_id != ended.container_id)),
                started_at: ended.started_at,
                finished_at: ended.finished_at,
                ..unstarted_instance(pod, &container.name)
            },
            None => running_instance(pod, pod.container(&container.name)?.1)?,
        };
        let secrets = pod.full_spec().map(|spec| Environment::of(&spec).secrets).unwrap_or_default();
        let turning = self.at.checked_sub(pod.readiness_lag(&container.name)).ok();
        let turning = turning.filter(|_| self.symptom == Symptom::NoLongerReady);
        Some(ContainerInstance { secrets, turning, ..instance }).filter(|instance| !instance.container_id.is_empty())
    }
}

impl PodRef {
    pub(super) fn held(pod: &Arc<Pod>) -> Self {
        Self { object: Some(pod.clone()), ..Self::named(pod) }
    }

    pub(super) fn named(pod: &Pod) -> Self {
        Self {
            name: pod.metadata.name.clone(),
            uid: pod.metadata.uid.clone(),
            node: pod.spec.node_name.clone(),
            index: pod.completion_index(),
            created: pod.metadata.creation_timestamp,
            object: None,
        }
    }
}

impl ContainerRef {
    /// A container in the state that its status shows.
    pub(super) fn current(status: &ContainerStatus) -> Self {
        Self {
            name: status.name.clone(),
            terminated: status.state.terminated.clone(),
            superseded: false,
            waiting: status.state.waiting.clone(),
        }
    }
}

pub(super) fn running_instance(pod: &Pod, status: &ContainerStatus) -> Option<ContainerInstance> {
    Some(ContainerInstance {
        container_id: status.container_id.clone(),
        started_at: status.state.running.as_ref()?.started_at,
        ..unstarted_instance(pod, &status.name)
    })
}

fn unstarted_instance(pod: &Pod, container: &str) -> ContainerInstance {
    ContainerInstance {
        namespace: pod.metadata.namespace.clone(),
        pod: pod.metadata.name.clone(),
        pod_uid: pod.metadata.uid.clone(),
        node: pod.spec.node_name.clone(),
        container: container.to_owned(),
        is_only_run: pod.container(container).is_some_and(|(_, it)| !pod.restarts(container) && it.restart_count == 0),
        ..ContainerInstance::default()
    }
}
