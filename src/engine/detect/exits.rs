//! Which ends of containers are failures.

use jiff::{SignedDuration, Timestamp};

use super::{
    Amendment, ContainerRef, Detector, Failure, PodRef, RestartRange, Signal, by_design, events::is_kubelet_eviction,
    pods::Visit,
};
use crate::{
    api::{Class, ContainerRole, EventRecord, Outcome, Symptom},
    engine::state::key::Key,
    model::{ContainerStatus, Pod, Terminated},
};

/// A container that should stay up and exits 0 sooner than this has failed. Later, it is a worker that restarts
/// itself by design.
const SHORTEST_USEFUL_RUN: SignedDuration = SignedDuration::from_secs(60);
/// At start-up, a crash that the container has come back from is still worth a report if it is this recent.
pub const LOOK_BACK: SignedDuration = SignedDuration::from_hours(24);
/// Times in a Pod's status are whole seconds.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_secs(1);

/// One ended instance, as a status shows it.
struct End<'a> {
    role: ContainerRole,
    status: &'a ContainerStatus,
    terminated: &'a Terminated,
    /// The instance's number, from 1.
    ordinal: u32,
    superseded: bool,
}

/// `restartCount` rises when the next instance appears, not when the last one ends, unless the kubelet made the end up.
fn ends(role: ContainerRole, status: &ContainerStatus) -> impl Iterator<Item = End<'_>> {
    let next = status.restart_count.saturating_add(1);
    let superseded = status.state.waiting.is_none();
    let is_made_up =
        status.last_state.terminated.as_ref().is_some_and(|it| it.is_untraced() || it.is_for_restart_of_all());
    let ordinal = if superseded || is_made_up { status.restart_count.max(1) } else { next };
    let last = status.last_state.terminated.iter().map(move |terminated| End {
        role,
        status,
        terminated,
        ordinal,
        superseded,
    });
    let current = status.state.terminated.iter().map(move |terminated| End {
        role,
        status,
        terminated,
        ordinal: next,
        superseded: false,
    });
    last.chain(current)
}

impl Detector {
    pub(super) fn check_exits(&mut self, visit: &mut Visit) {
        let pod = visit.pod;
        for (role, status) in pod.containers() {
            for end in ends(role, status) {
                self.check_end(visit, &end);
            }
            // Restarts from before start-up are not counted, even where the status has forgotten how they ended.
            if !visit.seen_live && status.restart_count > 0 {
                let history = visit.record.history_mut(&status.name);
                history.through = history.through.max(status.restart_count);
            }
            self.keep_hook_message(visit, status);
        }
    }

    fn check_end(&mut self, visit: &mut Visit, end: &End) {
        let terminated = end.terminated;
        let identity = Some(Key::of((&terminated.container_id, terminated.finished_at)));
        let history = visit.record.history(&end.status.name);
        if history.is_some_and(|history| history.ended.contains(&identity)) {
            return;
        }
        let symptom = self.classify(visit, end).inspect_err(|reason| visit.trace(Some(&end.status.name), reason)).ok();
        if symptom.is_none()
            && terminated.exit_code == 0
            && self.may_be_followed(visit.pod)
            && !self.is_ending(visit.pod)
        {
            self.signals.push(Signal::Release(terminated.container_id.clone()));
        }
        if symptom.is_none()
            && end.status.restart_count == 0
            && terminated.exit_code == 0
            && end.role == ContainerRole::Init
        {
            return;
        }
        let history = visit.record.history_mut(&end.status.name);
        let before = end.ordinal - 1;
        let after = if visit.seen_live { history.through.min(before) } else { before };
        history.ended = [identity, history.ended[0]];
        history.through = history.through.max(end.ordinal);
        let earlier_waiting = history.waiting.take().map(|waiting| *waiting);
        let Some(symptom) = symptom else {
            history.waiting = earlier_waiting.map(Box::new);
            return;
        };

        let pod = visit.pod;
        let class = if terminated.reason == "OOMKilled" { Class::Memory } else { Class::Exit };
        let found_gone = || pod.found_gone_at(end.status).filter(|_| terminated.is_untraced() && !visit.seen_live);
        let at = terminated.finished_at.filter(|at| at.as_second() > 0).or_else(found_gone).unwrap_or(visit.now);
        let is_lost = terminated.container_id.is_empty();
        let container = ContainerRef {
            name: end.status.name.clone(),
            terminated: Some(terminated.clone()),
            superseded: end.superseded,
            waiting: end.status.state.waiting.clone().or(earlier_waiting.filter(|_| is_lost)),
        };
        let mut failure = Failure::new(self.workloads.share(&visit.workload), class, symptom, at, visit.seen_live)
            .of_pod(PodRef::held(pod))
            .in_container(Some(container));
        let earlier_failed = pod.runs_to_completion() || end.status.state.running.is_none();
        failure.restarts = RestartRange { after, through: end.ordinal, seen_live: visit.seen_live, earlier_failed };
        let is_final = !end.superseded && pod.gives_up_after(&end.status.name, terminated.exit_code);
        if is_final && pod.runs_to_completion() {
            failure.outcome = Some(Outcome::Failed);
        } else if pod.status.phase == "Succeeded" {
            failure.outcome = failure.outcome.and(Some(Outcome::Succeeded));
        }
        visit.record.is_failing |= !visit.record.is_ready();
        self.emit(failure, visit.now);
    }

    /// What failure the end is, or else why it is none.
    fn classify(&self, visit: &Visit, end: &End) -> Result<Symptom, &'static str> {
        let (pod, terminated) = (visit.pod.as_ref(), end.terminated);
        if self.was_told_to_stop(visit, end) {
            return Err("passed over: the container was told to stop, and its Pod is judged as a whole");
        }
        if was_stopped_for_restart_of_all(pod, end) {
            return Err("passed over: the Pod asked for all its containers to be restarted");
        }
        let step = visit.workload.step.as_deref();
        if let Some(excuse) = step.and_then(|step| by_design::excuse(step, pod, &end.status.name, terminated)) {
            return Err(excuse);
        }
        if !visit.seen_live && is_history(pod, end, visit.now) {
            return Err("passed over: the container ended before start-up, and that has been made good");
        }
        let events = || self.events.about_pod(&pod.metadata).filter(|event| is_about(event, end));
        let waiting_reason = end.status.state.waiting.as_ref().map_or("", |waiting| &waiting.reason);
        if waiting_reason == "PostStartHookError" || events().any(|event| event.reason == "FailedPostStartHook") {
            return Ok(Symptom::HookFailed);
        }
        if terminated.exit_code != 0 {
            return Ok(Symptom::Exited);
        }
        let should_stay_up = match end.role {
            ContainerRole::Init | ContainerRole::Other(_) => false,
            ContainerRole::Sidecar => true,
            ContainerRole::Regular => !matches!(pod.restart_policy_of(&end.status.name), "Never" | "OnFailure"),
        };
        let was_brief = terminated.run_time().is_some_and(|time| time < SHORTEST_USEFUL_RUN);
        let was_probed = || events().any(|event| event.reason == "Killing" && event.message.contains(" probe"));
        let was_oom_killed = terminated.reason == "OOMKilled";
        if !should_stay_up {
            return Err("passed over: the container finished its work with exit code 0");
        }
        if !(was_brief || was_oom_killed || was_probed()) {
            return Err("passed over: the container exited 0 after more than a minute, as a worker may by design");
        }
        if was_restarted_for_an_edit(events()) {
            return Err("passed over: the kubelet restarted the container because its spec was edited");
        }
        Ok(Symptom::Exited)
    }

    /// Whether the instance ended because its Pod was ending, which is judged for the Pod as a whole.
    fn was_told_to_stop(&self, visit: &Visit, end: &End) -> bool {
        let pod = visit.pod.as_ref();
        let ended_since = |since: Option<Timestamp>| {
            let finished = end.terminated.finished_at.filter(|at| at.as_second() > 0);
            finished.zip(since).is_none_or(|(finished, since)| since.duration_since(finished) <= CLOCK_SLACK)
        };
        let is_last =
            end.status.state.terminated.as_ref() == Some(end.terminated) || end.terminated.container_id.is_empty();
        let events = || self.events.about_pod(&pod.metadata);
        let terminating = self.terminating.get(&visit.key);
        let was_signalled = matches!(end.terminated.exit_code, 0 | 137 | 143) && end.terminated.reason != "OOMKilled";
        // The API server moves a deletion's start forward when the kubelet finishes it, so an end that is first seen
        // after the deletion, and by a signal, is put down to the deletion whatever the times say.
        let deleted = pod.metadata.deletion_timestamp.is_some()
            && (ended_since(terminating.map(|terminating| terminating.began).or(pod.metadata.deletion_started_at()))
                || (is_last && (visit.record.was_deleting || was_signalled)));
        let disrupted = pod.disruption().is_some()
            && ended_since(pod.condition("DisruptionTarget").and_then(|target| target.last_transition_time));
        deleted
            || disrupted
            || (is_last && pod.is_finished() && !pod.status.reason.is_empty())
            || events().any(|event| is_kubelet_eviction(event) && ended_since(event.first_seen))
            || (end.role == ContainerRole::Sidecar && is_last && work_is_over(pod))
            || (matches!(end.terminated.exit_code, 137 | 143)
                && was_restarted_for_an_edit(events().filter(|event| is_about(event, end))))
    }

    /// Only the waiting state that follows a failed postStart hook has the hook's own error, and not for long.
    fn keep_hook_message(&mut self, visit: &Visit, status: &ContainerStatus) {
        let waiting = status.state.waiting.as_ref().filter(|waiting| waiting.reason == "PostStartHookError");
        if let Some((waiting, ended)) = waiting.zip(status.last_state.terminated.as_ref()) {
            let mut waiting = waiting.clone();
            self.environment(visit.pod).mask(&mut waiting.message);
            self.events.mask(&visit.pod.metadata.uid, &mut waiting.message);
            let amendment = Amendment::Waiting { container_id: ended.container_id.clone(), waiting };
            self.signals.push(Signal::Amend(visit.workload.report(Class::Exit, &status.name), amendment));
        }
    }
}

/// Whether an end that is found at start-up has been made good, or cannot be dated.
fn is_history(pod: &Pod, end: &End, now: Timestamp) -> bool {
    let has_moved_on = end.superseded && end.status.state.terminated.as_ref().is_none_or(|next| next.exit_code == 0);
    let is_old = end.terminated.finished_at.is_none_or(|at| now.duration_since(at) > LOOK_BACK);
    pod.status.phase == "Succeeded" || (has_moved_on && is_old)
}

/// The container whose own exit set off the restart is not among those that were stopped for it.
fn was_stopped_for_restart_of_all(pod: &Pod, End { status, terminated, .. }: &End) -> bool {
    let is_under_way = pod.condition("AllContainersRestarting").is_some_and(|condition| condition.is_true());
    let was_signalled = matches!(terminated.exit_code, 0 | 137 | 143) && terminated.reason != "OOMKilled";
    terminated.is_for_restart_of_all()
        || (is_under_way && was_signalled && !pod.has_restart_rule_for(&status.name, terminated.exit_code))
}

/// Whether the event was about this container while the instance ran.
fn is_about(event: &EventRecord, end: &End) -> bool {
    let during_run = event
        .last_seen
        .zip(end.terminated.started_at)
        .is_none_or(|(seen, started)| started.duration_since(seen) <= CLOCK_SLACK);
    during_run && (event.container.is_empty() || event.container == end.status.name)
}

/// The kubelet restarts a container whose image or resources are edited in place.
fn was_restarted_for_an_edit<'a>(mut events: impl Iterator<Item = &'a EventRecord>) -> bool {
    events.any(|event| {
        event.reason == "Killing"
            && ["definition changed", "resize requires restart"].iter().any(|text| event.message.contains(text))
    })
}

/// Whether the containers that sidecars serve have ended for good, after which the kubelet stops the sidecars.
fn work_is_over(pod: &Pod) -> bool {
    let exit_code = |status: &ContainerStatus| status.state.terminated.as_ref().map(|ended| ended.exit_code);
    let has_ended =
        |status: &ContainerStatus| exit_code(status).is_some_and(|code| !pod.has_restart_rule_for(&status.name, code));
    let init_failed = pod.containers().any(|(role, status)| {
        role == ContainerRole::Init
            && exit_code(status).is_some_and(|code| code != 0 && pod.gives_up_after(&status.name, code))
    });
    pod.is_finished()
        || init_failed
        || (pod.runs_to_completion() && pod.status.container_statuses.iter().all(has_ended))
}
