//! Pods that are ended from outside: evicted, preempted, rejected, lost with their node, or deleted by their Job.
//!
//! The Job controller deletes a Pod before it writes why, so the Pod's last state is held until the verdict comes.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{ContainerRef, Detector, Failure, PodRef, Signal, by_design, pods::Visit};
use crate::{
    api::{Class, Dropped, EventRecord, Outcome, Symptom},
    engine::state::{
        key::Key,
        pods::{Life, PodRecord},
    },
    model::{ContainerInstance, ContainerStatus, Pod, Terminated, main_container},
};

/// Each holds a whole Pod.
const MAX_TERMINATING: usize = 300;
/// How long a vanished Pod is held for its Job's verdict or a late event.
const HOLD: SignedDuration = SignedDuration::from_secs(45);

pub(super) struct TerminatingPod {
    pub pod: Arc<Pod>,
    pub began: Timestamp,
    pub gone_at: Option<Timestamp>,
    /// The Job whose verdict is awaited.
    pub job: Option<Key>,
    /// The main container, with what its history knew.
    container: Option<ContainerRef>,
    seen_live: bool,
    pre_stop_reported: bool,
}

impl Detector {
    pub(super) fn track_terminating(&mut self, visit: &Visit, previous_life: Option<Life>) {
        let pod = visit.pod;
        let is_newly_lost = pod.ended_with_its_node() && previous_life != Some(Life::Failed);
        let Some(began) = pod.metadata.deletion_started_at().or(is_newly_lost.then_some(visit.now)) else { return };
        if let Some(terminating) = self.terminating.get_mut(&visit.key) {
            terminating.pod = pod.clone();
            let name = terminating.container.as_ref().map(|container| container.name.as_str());
            let status =
                name.and_then(|name| pod.container(name)).map(|(_, status)| status).or_else(|| main_container(pod));
            terminating.container =
                status.map(|status| with_history(status, &visit.record, self.followed.get(&visit.key)));
            return;
        }
        let was_cut_short = match previous_life {
            _ if is_newly_lost => visit.workload.is_job(),
            Some(life) => life == Life::Live,
            None => !pod.is_finished() || main_container(pod).is_some_and(ended_by_signal),
        };
        // Between two attempts there is nothing to stop, and the attempt before has been reported.
        let is_between_attempts =
            main_container(pod).is_some_and(|status| status.state.running.is_none() && status.restart_count > 0);
        let awaits_job = visit.workload.is_job() && (is_newly_lost || !is_between_attempts);
        let has_pre_stop =
            pod.container_specs().any(|spec| spec.lifecycle.is_some_and(|hooks| hooks.pre_stop.is_some()));
        if !was_cut_short || !(awaits_job || has_pre_stop) || !self.make_room_for_terminating(awaits_job) {
            return;
        }
        visit.trace(
            None,
            "held: it is being deleted or was lost, and its Job's verdict or its preStop hook may yet make that a failure",
        );
        let terminating = TerminatingPod {
            pod: pod.clone(),
            began,
            // The Job controller has all that it needs, though the Pod may stay for days.
            gone_at: is_newly_lost.then_some(visit.now),
            job: awaits_job.then(|| Key::of(visit.workload.uid())),
            container: main_container(pod)
                .map(|status| with_history(status, &visit.record, self.followed.get(&visit.key))),
            seen_live: visit.seen_live,
            pre_stop_reported: false,
        };
        self.terminating.insert(visit.key, terminating);
    }

    /// A Pod that is held only for its preStop hook gives way: it can still be read if the hook fails.
    fn make_room_for_terminating(&mut self, awaits_job: bool) -> bool {
        if self.terminating.len() < MAX_TERMINATING {
            return true;
        }
        if !awaits_job {
            return false;
        }
        let least_needed =
            self.terminating.iter().min_by_key(|(_, held)| (held.job.is_some(), held.gone_at.is_none(), held.began));
        if let Some(key) = least_needed.map(|(key, _)| *key)
            && self.terminating.remove(&key).is_some_and(|dropped| dropped.job.is_some())
        {
            self.signals.push(Signal::Dropped(Dropped::DeletedJobPods));
        }
        true
    }

    pub(super) fn forget_terminated(&mut self, now: Timestamp) {
        self.terminating
            .retain(|_, terminating| terminating.gone_at.is_none_or(|gone| now.duration_since(gone) < HOLD));
    }

    /// Emits what ended the whole Pod, once its containers have stopped and their last words are in the log.
    pub(super) fn check_pod_end(&mut self, visit: &mut Visit) {
        let pod = visit.pod;
        let was_preempted = || {
            pod.is_preempted()
                || (pod.metadata.deletion_timestamp.is_some()
                    && self.events.about_pod(&pod.metadata).any(|event| event.reason == "Preempted"))
        };
        if visit.record.is_settled || !(pod.is_finished() || visit.is_gone) {
            return;
        }
        let (symptom, class) = match pod.status.reason.as_str() {
            // A Job has its own say on whether this was its end.
            _ if pod.ended_with_its_node() && visit.workload.can_finish && !visit.workload.is_job() => {
                (Symptom::Evicted, Class::Disruption)
            }
            "Evicted" => (Symptom::Evicted, Class::Disruption),
            "Preempting" => (Symptom::Preempted, Class::Disruption),
            "DeadlineExceeded" => (Symptom::Stopped, Class::Exit),
            "Terminated" | "Shutdown" | "NodeShutdown" | "NodeLost" => {
                return visit.trace(None, "passed over: a node that shuts down or is lost is no fault of the workload");
            }
            "" if was_preempted() => (Symptom::Preempted, Class::Disruption),
            "" => return,
            _ if pod.status.phase == "Failed" => (Symptom::Rejected, Class::Placement),
            _ => return,
        };
        visit.record.is_settled = true;
        if let Some(terminating) = self.terminating.get_mut(&visit.key) {
            terminating.job = None;
        }
        let container =
            main_container(pod).map(|status| with_history(status, &visit.record, self.followed.get(&visit.key)));
        let at = ended_at(pod, container.as_ref()).filter(|_| !visit.seen_live).unwrap_or(visit.now);
        let mut failure = Failure::new(self.workloads.share(&visit.workload), class, symptom, at, visit.seen_live)
            .of_pod(PodRef::held(pod))
            .in_container(container);
        failure.outcome = failure.outcome.and(Some(Outcome::Failed));
        self.emit(failure, visit.now);
    }

    pub(super) fn check_terminating_of(&mut self, job: Key, now: Timestamp) {
        let held: Vec<Key> =
            self.terminating.iter().filter(|(_, held)| held.job == Some(job)).map(|(key, _)| *key).collect();
        for key in held {
            self.check_terminating(key, now);
        }
    }

    /// Emits a deleted Pod of a Job once it has stopped and the Job has failed because of it, or it because of the Job.
    pub(super) fn check_terminating(&mut self, key: Key, now: Timestamp) {
        let Some(terminating) = self.terminating.get_mut(&key) else { return };
        let Some(job) = terminating.job.and_then(|job| self.jobs.get(&job)) else { return };
        let pod = terminating.pod.clone();
        // A silent node never says that its containers have stopped.
        let is_stranded =
            pod.disruption().is_some() && (self.candidates.is_down(&pod.spec.node_name) || is_marked_unready(&pod));
        let has_stopped = terminating.gone_at.is_some()
            || is_stranded
            || pod.is_finished()
            || terminating.container.as_ref().is_some_and(|container| container.terminated.is_some());
        let Some(reason) = job.failure_reason().filter(|_| has_stopped) else { return };
        terminating.job = None;
        let symptom = match reason {
            "DeadlineExceeded" | "Replaced" if !pod.ended_with_its_node() => Symptom::Stopped,
            "DeadlineExceeded" | "Replaced" => return,
            _ if is_stranded || pod.ended_with_its_node() => Symptom::Evicted,
            _ if job.has_failed_pod => {
                let (namespace, pod) = (&pod.metadata.namespace, &pod.metadata.name);
                return tracing::debug!(
                    namespace,
                    pod,
                    "passed over: others failed first, and it was only cleared away"
                );
            }
            _ if pod.disruption().is_some() => Symptom::Evicted,
            _ => Symptom::Exited,
        };
        let container = terminating.container.clone();
        let finished = container.as_ref().and_then(|container| container.terminated.as_ref()?.finished_at);
        let disrupted = pod.condition("DisruptionTarget").and_then(|target| target.last_transition_time);
        let at = finished.or(disrupted).unwrap_or(now);
        let failure = Failure::new(job.workload.shared(), Class::Run, symptom, at, terminating.seen_live)
            .of_pod(PodRef::held(&pod))
            .in_container(container);
        self.emit(failure, now);
    }

    /// A preStop hook that fails as its Pod is deleted shows only in an event.
    pub(super) fn check_pre_stop(&mut self, pod: &Arc<Pod>, now: Timestamp) {
        let key = Key::of(&pod.metadata.uid);
        let began =
            self.terminating.get(&key).map(|terminating| terminating.began).or(pod.metadata.deletion_started_at());
        let Some(began) = began else { return };
        let since_deletion = |seen: Timestamp| began.duration_since(seen).as_secs() <= 1;
        let is_failed_hook = |event: &&EventRecord| {
            event.reason == "FailedPreStopHook"
                && event.last_seen.is_none_or(since_deletion)
                && !by_design::has_drain_hook(pod, &event.container)
        };
        let Some(event) = self.events.about_pod(&pod.metadata).find(is_failed_hook) else {
            return;
        };
        let at = event.last_seen.unwrap_or(now);
        let status = pod.container(&event.container).map(|(_, status)| status).or_else(|| main_container(pod));
        let flags = [
            self.pods.get_mut(&key).map(|record| &mut record.pre_stop_reported),
            self.terminating.get_mut(&key).map(|terminating| &mut terminating.pre_stop_reported),
        ];
        if flags.into_iter().flatten().fold(false, |any, flag| any | std::mem::replace(flag, true)) {
            return;
        }
        let workload = self.workloads.share(&self.workloads.of_pod(pod, &self.config));
        let failure = Failure::new(workload, Class::SetUp, Symptom::HookFailed, at, self.pods_listed)
            .of_pod(PodRef::held(pod))
            .in_container(status.map(ContainerRef::current));
        self.emit(failure, now);
    }
}

/// The node controller turns only `Ready` off when a node goes silent. A kubelet would turn both.
fn is_marked_unready(pod: &Pod) -> bool {
    let holds = |kind| pod.condition(kind).map(|condition| condition.is_true());
    pod.disruption() == Some("DeletionByTaintManager")
        && (holds("Ready"), holds("ContainersReady")) == (Some(false), Some(true))
}

fn ended_by_signal(status: &ContainerStatus) -> bool {
    status
        .state
        .terminated
        .as_ref()
        .is_some_and(|ended| matches!(ended.exit_code, 137 | 143) && ended.reason != "OOMKilled")
}

/// Restores what `ContainerStatusUnknown` overwrites: why the container was waiting, and which instance it was.
fn with_history(
    status: &ContainerStatus,
    record: &PodRecord,
    followed: Option<&Vec<ContainerInstance>>,
) -> ContainerRef {
    let mut container = ContainerRef::current(status);
    let followed = followed.into_iter().flatten().find(|instance| instance.container == status.name);
    // A container that was removed as it was killed shows as waiting, with the lost instance as its last state.
    let is_the_followed = |ended: &&Terminated| {
        followed.is_some_and(|instance| ["", &instance.container_id].contains(&ended.container_id.as_str()))
    };
    if let Some(ended) = status.last_state.terminated.as_ref().filter(is_the_followed)
        && container.waiting.take().is_some()
    {
        container.terminated = Some(ended.clone());
    }
    let remembered = record.history(&status.name).and_then(|history| history.waiting.as_deref());
    container.waiting = remembered.cloned().or(container.waiting);
    if let Some(ended) = container.terminated.as_mut().filter(|ended| ended.container_id.is_empty()) {
        ended.container_id.clone_from(followed.map_or(&status.container_id, |instance| &instance.container_id));
        ended.started_at = followed.and_then(|instance| instance.started_at);
    }
    container
}

fn ended_at(pod: &Pod, container: Option<&ContainerRef>) -> Option<Timestamp> {
    let finished = container.and_then(|container| container.terminated.as_ref()?.finished_at);
    let last_change = || pod.status.conditions.iter().filter_map(|condition| condition.last_transition_time).max();
    finished
        .filter(|at| at.as_second() > 0)
        .or_else(last_change)
        .or(pod.status.start_time)
        .or(pod.metadata.creation_timestamp)
}
