//! States that are failures only if they last: Pending, unable to start, never Ready, Terminating, or held open by a
//! sidecar.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{
    ContainerRef, Detector, Failure, PodRef, by_design,
    pods::Visit,
    unready::{self, Unreadiness, Unready},
};
use crate::model::is_helper;
use crate::{
    api::{Class, ContainerRole, EventRecord, Symptom, Waiting},
    config::{Config, Thresholds},
    engine::{
        owners::Workload,
        state::{events::EventStore, key::Key},
    },
    model::{ContainerStatus, Pod, main_container},
};

/// Time for one retry of a pull, or for a Secret that is applied just after its Deployment.
const START_GRACE: SignedDuration = SignedDuration::from_secs(15);

/// When a lasting state is next emitted.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub since: Timestamp,
    pub allowance: SignedDuration,
    pub emitted_at: Option<Timestamp>,
    pub seen_live: bool,
}

impl Deadline {
    pub fn is_due(&self, config: &Config, now: Timestamp) -> bool {
        match self.emitted_at {
            None => now.duration_since(self.since) >= self.allowance,
            Some(emitted) => now.duration_since(emitted) >= config.reports.refresh_interval(),
        }
    }

    pub fn fire(&mut self, workload: Arc<Workload>, class: Class, symptom: Symptom, now: Timestamp) -> Failure {
        let is_repeat = self.emitted_at.replace(now).is_some();
        Failure {
            seen: now,
            is_repeat,
            ..Failure::new(workload, class, symptom, self.since, self.seen_live && !is_repeat)
        }
    }

    pub fn so_far(mut self, workload: Arc<Workload>, class: Class, symptom: Symptom, now: Timestamp) -> Failure {
        self.fire(workload, class, symptom, now)
    }
}

pub(super) fn start_grace(thresholds: &Thresholds) -> SignedDuration {
    START_GRACE.min(thresholds.stuck_after.signed())
}

pub(super) struct Wait {
    pub workload: Arc<Workload>,
    pub pod: PodRef,
    pub container: Option<Box<ContainerRef>>,
    pub symptom: Symptom,
    class: Class,
    pub deadline: Deadline,
    /// Present when it waits to be Ready, which is judged on the tick, beside its peers.
    pub unready: Option<Unready>,
}

impl Wait {
    pub fn has_been_emitted(&self) -> bool {
        self.deadline.emitted_at.is_some()
    }

    pub fn has_shown(&self, symptom: Symptom) -> bool {
        self.symptom == symptom && self.has_been_emitted()
    }

    fn fire_if_due(&mut self, events: &EventStore, config: &Config, now: Timestamp) -> Option<Failure> {
        if self.unready.is_some() || !self.deadline.is_due(config, now) {
            return None;
        }
        let events = || events.about(&self.workload.namespace, "Pod", &self.pod.name, &self.pod.uid);
        let may_wait = now.duration_since(self.deadline.since) < config.thresholds.waiting_after.signed();
        let is_fresh = |seen: Timestamp| now.duration_since(seen) < config.thresholds.stuck_after.signed();
        let has_just_pulled =
            || events().any(|event| event.reason == "Pulled" && event.last_seen.is_some_and(is_fresh));
        let is_moving = || is_waiting_its_turn(events, !self.pod.node.is_empty()) || has_just_pulled();
        if self.symptom == Symptom::Pending && !self.has_been_emitted() && may_wait && is_moving() {
            let (namespace, pod) = (&self.workload.namespace, &self.pod.name);
            tracing::debug!(namespace, pod, "held: it is waiting for a scale-up or an image, for up to waitingAfter");
            return None;
        }
        Some(self.fire(now))
    }

    pub fn fire(&mut self, now: Timestamp) -> Failure {
        let failure = self.so_far(now);
        self.deadline.emitted_at = Some(now);
        failure
    }

    /// The failure that it would be if it fired now.
    pub fn so_far(&self, now: Timestamp) -> Failure {
        let failure = self.deadline.so_far(self.workload.clone(), self.class, self.symptom, now);
        failure.of_pod(self.pod.clone()).in_container(self.container.as_deref().cloned())
    }
}

pub(super) struct State<'a> {
    pub symptom: Symptom,
    pub class: Class,
    pub container: Option<&'a ContainerStatus>,
    pub since: Option<Timestamp>,
    pub allowance: SignedDuration,
    pub unready: Option<Unready>,
}

impl Detector {
    pub(super) fn check_stuck(&mut self, visit: &mut Visit) {
        let pod = visit.pod;
        remember_waiting_reasons(visit);
        let previous = self.waits.remove(&visit.key);
        self.note_spell(visit, previous.as_ref());
        let Some(state) = stuck_state(visit, &self.config.thresholds).filter(|_| !visit.is_gone) else { return };
        let same = previous.filter(|wait| (wait.symptom, wait.class) == (state.symptom, state.class));
        // Nothing in the status dates the start of a waiting reason.
        let is_undated = state.symptom == Symptom::CannotStart && visit.seen_live;
        let since =
            state.since.filter(|_| !is_undated).or(same.as_ref().map(|wait| wait.deadline.since)).unwrap_or(visit.now);
        // A gate that is lifted leaves no time in the status, and the wait behind it is not held against the scheduler.
        let restarted =
            same.as_ref().filter(|wait| wait.symptom == Symptom::Pending).map(|Wait { deadline, .. }| {
                if deadline.allowance > state.allowance && deadline.emitted_at.is_none() {
                    visit.now
                } else {
                    deadline.since
                }
            });
        let unready = state.unready.map(|unready| unready.continuing(same.as_ref().and_then(|wait| wait.unready)));
        let deadline = Deadline {
            since: restarted.map_or(since, |restarted| restarted.max(since)),
            allowance: state.allowance,
            emitted_at: same.as_ref().and_then(|wait| wait.deadline.emitted_at),
            seen_live: same.map_or(visit.seen_live, |wait| wait.deadline.seen_live),
        };
        let container = state.container.map(|status| {
            let remembered = visit.record.history(&status.name).and_then(|history| history.waiting.as_deref());
            let waiting =
                remembered.filter(|_| state.symptom == Symptom::CannotStart).or(status.state.waiting.as_ref());
            Box::new(ContainerRef { waiting: waiting.cloned(), ..ContainerRef::current(status) })
        });
        let mut wait = Wait {
            workload: self.workloads.share(&visit.workload),
            pod: PodRef::named(pod),
            container,
            symptom: state.symptom,
            class: state.class,
            deadline,
            unready,
        };
        if let Some(failure) = wait.fire_if_due(&self.events, &self.config, visit.now) {
            self.emit(failure.of_pod(PodRef::held(pod)), visit.now);
        } else if !wait.has_been_emitted() {
            let (namespace, pod, allowed) = (&pod.metadata.namespace, &pod.metadata.name, wait.deadline.allowance);
            tracing::debug!(namespace, pod, symptom = ?wait.symptom, "held: it is reported if this lasts {allowed:#}");
        }
        self.waits.insert(visit.key, wait);
    }

    pub(super) fn tick_waits(&mut self, now: Timestamp) {
        let due: Vec<Failure> =
            self.waits.values_mut().filter_map(|wait| wait.fire_if_due(&self.events, &self.config, now)).collect();
        for failure in due {
            self.emit(failure, now);
        }
    }

    pub(super) fn is_stuck(&self, pod: &Key) -> bool {
        self.waits.get(pod).is_some_and(Wait::has_been_emitted)
    }
}

fn stuck_state<'a>(visit: &Visit<'a>, thresholds: &Thresholds) -> Option<State<'a>> {
    let pod: &'a Pod = visit.pod;
    let stuck_after = thresholds.stuck_after.signed();
    if let Some(deadline) = pod.metadata.deletion_timestamp {
        let container = pod.containers().map(|(_, status)| status).find(|status| status.state.running.is_some());
        let (symptom, class) = (Symptom::StuckTerminating, Class::Stuck);
        return Some(State { symptom, class, container, since: Some(deadline), allowance: stuck_after, unready: None });
    }
    if pod.is_finished() {
        return None;
    }
    if let Some((status, class)) = pod.containers().find_map(|(_, status)| Some((status, start_failure(status)?))) {
        let is_final = matches!(waiting_reason(status), "InvalidImageName" | "ErrImageNeverPull");
        let allowance = if is_final { SignedDuration::ZERO } else { start_grace(thresholds) };
        let since = pod.status.start_time.or(pod.metadata.creation_timestamp);
        return Some(State {
            symptom: Symptom::CannotStart,
            class,
            container: Some(status),
            since,
            allowance,
            unready: None,
        });
    }
    if let Some((sidecar, since)) = lingering_sidecar(pod) {
        let (symptom, class) = (Symptom::SidecarRunning, Class::Stuck);
        return Some(State { symptom, class, container: Some(sidecar), since, allowance: stuck_after, unready: None });
    }
    // A crash loop is its own report, and explains why the Pod is Pending or not Ready.
    let is_crashing =
        pod.containers().any(|(_, status)| status.last_state.terminated.is_some() && status.state.running.is_none());
    match pod.status.phase.as_str() {
        _ if is_crashing => None,
        "Running" => not_ready(pod, thresholds),
        "Pending" | "" if !visit.record.is_failing => Some(pending(pod, thresholds)),
        _ => None,
    }
}

fn pending<'a>(pod: &'a Pod, thresholds: &Thresholds) -> State<'a> {
    let scheduled = pod.condition("PodScheduled");
    let is_gated = scheduled.is_some_and(|condition| condition.reason == "SchedulingGated");
    let working_init =
        pod.containers().find(|(role, status)| *role == ContainerRole::Init && status.state.running.is_some());
    let waits_by_design = is_gated || working_init.is_some();
    // The clock starts again at each step forward, so that a long wait for a node is not held against the kubelet.
    let steps = pod
        .status
        .conditions
        .iter()
        .filter(|step| step.is_true() && matches!(step.kind.as_str(), "PodScheduled" | "Initialized"));
    let inits =
        pod.status.init_container_statuses.iter().filter_map(|status| status.state.terminated.as_ref()?.finished_at);
    let last_step = steps.filter_map(|step| step.last_transition_time).chain(inits).max();
    State {
        symptom: Symptom::Pending,
        class: if pod.spec.node_name.is_empty() { Class::Placement } else { Class::SetUp },
        container: working_init.map(|(_, status)| status).or_else(|| main_container(pod)),
        since: last_step.or(pod.metadata.creation_timestamp),
        allowance: if by_design::is_queued(pod) {
            SignedDuration::MAX
        } else if waits_by_design {
            thresholds.waiting_after.max(thresholds.stuck_after).signed()
        } else {
            thresholds.stuck_after.signed()
        },
        unready: None,
    }
}

fn not_ready<'a>(pod: &'a Pod, thresholds: &Thresholds) -> Option<State<'a>> {
    let Unreadiness { symptom, container, since, allowance, unready } = unready::state(pod, thresholds)?;
    let (container, since, unready) = (Some(container), Some(since), Some(unready));
    Some(State { symptom, class: Class::Stuck, container, since, allowance, unready })
}

/// A helper that still runs, and since when, after the containers that do a run's work have ended.
fn lingering_sidecar(pod: &Pod) -> Option<(&ContainerStatus, Option<Timestamp>)> {
    if !pod.runs_to_completion() {
        return None;
    }
    let (helpers, workers): (Vec<_>, Vec<_>) =
        pod.status.container_statuses.iter().partition(|status| is_helper(&status.name));
    let finished = workers.iter().map(|status| status.state.terminated.as_ref().map(|ended| ended.finished_at));
    let last = finished.collect::<Option<Vec<_>>>()?.into_iter().max()?;
    Some((helpers.into_iter().find(|status| status.state.running.is_some())?, last))
}

fn waiting_reason(status: &ContainerStatus) -> &str {
    status.state.waiting.as_ref().map_or("", |waiting| &waiting.reason)
}

fn start_failure(status: &ContainerStatus) -> Option<Class> {
    match waiting_reason(status) {
        reason if Waiting::is_about_the_image(reason) => Some(Class::Image),
        "CreateContainerConfigError" | "CreateContainerError" | "PreCreateHookError" | "PreStartHookError" => {
            Some(Class::SetUp)
        }
        // With an instance that ended, that end is the failure.
        "RunContainerError" | "PostStartHookError" if status.last_state.terminated.is_none() => Some(Class::SetUp),
        _ => None,
    }
}

/// Keeps each container's reason for not starting. `ImagePullBackOff` says less than the error before it.
fn remember_waiting_reasons(visit: &mut Visit) {
    for (_, status) in visit.pod.containers() {
        let known = visit.record.history(&status.name).is_some_and(|history| history.waiting.is_some());
        if start_failure(status).is_some() && !(known && waiting_reason(status) == "ImagePullBackOff") {
            visit.record.history_mut(&status.name).waiting = status.state.waiting.clone().map(Box::<Waiting>::new);
        } else if known && status.state.running.is_some() {
            visit.record.history_mut(&status.name).waiting = None;
        }
    }
}

/// Whether the latest word is that a node is on its way, or that an image is being pulled.
fn is_waiting_its_turn<'a, I: Iterator<Item = &'a EventRecord>>(events: impl Fn() -> I, is_scheduled: bool) -> bool {
    let latest = |reasons: &[&str], container: &str| {
        let matching =
            events().filter(|event| reasons.contains(&event.reason.as_str()) && event.container == container);
        matching.map(|event| event.last_seen).max()
    };
    let is_pulling = |event: &EventRecord| {
        event.reason == "Pulling" && Some(event.last_seen) > latest(&["Pulled", "Failed"], &event.container)
    };
    let awaits_node =
        latest(&["TriggeredScaleUp", "Nominated"], "") > latest(&["NotTriggerScaleUp", "FailedScaleUp"], "");
    if is_scheduled { events().any(is_pulling) } else { awaits_node }
}
