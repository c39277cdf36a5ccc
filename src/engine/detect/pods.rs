//! The table of Pods, and the order in which a changed Pod is examined.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{Amendment, Detector, Signal, by_design, ignored::controller_key};
use crate::{
    api::{Class, keys},
    engine::{
        owners::{Workload, revision_hash},
        state::{
            key::Key,
            pods::{Life, PodRecord},
            relist::{Presence, Relist},
        },
    },
    model::{Change, ContainerSpec, Meta, Pod, Requests},
};

/// However slowly a container crashes, this long without a crash is recovery.
const LONGEST_PROBATION: SignedDuration = SignedDuration::from_mins(30);

/// A Pod under examination.
pub(super) struct Visit<'a> {
    pub key: Key,
    pub pod: &'a Arc<Pod>,
    pub workload: Workload,
    pub record: PodRecord,
    /// Whether its earlier states were seen too.
    pub seen_live: bool,
    pub is_gone: bool,
    pub now: Timestamp,
}

impl Visit<'_> {
    /// Logs a decision about the Pod, at debug level.
    pub fn trace(&self, container: Option<&str>, decision: &str) {
        tracing::debug!(namespace = self.pod.metadata.namespace, pod = self.pod.metadata.name, container, "{decision}");
    }
}

impl Detector {
    pub(super) fn observe_pod(&mut self, change: Change<Arc<Pod>>, now: Timestamp) {
        match change {
            Change::Listing(scope) => {
                Relist::begin(self.pods.values_mut().map(|record| &mut record.presence), scope.as_deref());
            }
            Change::Listed(scope) => {
                let all = self.pods.iter().map(|(key, record)| (key, &record.presence));
                for key in Relist::finish(all, scope.as_deref()) {
                    self.forget_pod(key, now);
                }
            }
            Change::Applied(pod) => self.visit(&pod, false, now),
            Change::Deleted(pod) => {
                self.visit(&pod, true, now);
                self.forget_pod(Key::of(&pod.metadata.uid), now);
            }
        }
    }

    /// Takes a Pod that was read in answer to [`Signal::Inspect`]. It may be ahead of the watch, so only its events
    /// are acted on.
    pub fn inspect(&mut self, pod: &Arc<Pod>, now: Timestamp) -> Vec<Signal> {
        self.act_on_events(pod, now);
        self.take_signals()
    }

    pub(super) fn act_on_events(&mut self, pod: &Arc<Pod>, now: Timestamp) {
        if self.ignores(&pod.metadata) {
            return;
        }
        if self.pods.contains_key(&Key::of(&pod.metadata.uid)) {
            self.follow_if_at_risk(pod);
        }
        self.check_pre_stop(pod, now);
    }

    pub(super) fn ignores(&self, object: &Meta) -> bool {
        self.reason_to_ignore(object).is_some()
    }

    fn reason_to_ignore(&self, object: &Meta) -> Option<&'static str> {
        if object.label(keys::PROBE_LABEL).is_some() {
            Some("passed over: it is one of Coroner's own probes")
        } else if !self.config.watch.covers(&object.namespace) {
            Some("passed over: its namespace is not watched")
        } else {
            None
        }
    }

    fn visit(&mut self, pod: &Arc<Pod>, is_gone: bool, now: Timestamp) {
        let key = Key::of(&pod.metadata.uid);
        let workload = self.workloads.of_pod(pod, &self.config);
        let previous = self.pods.swap_remove(&key);
        let previous_life = previous.as_ref().map(|record| record.life);
        let record = self.refresh(previous, pod, &workload);
        let seen_live = self.pods_listed || previous_life.is_some();
        let mut visit = Visit { key, pod, workload, record, seen_live, is_gone, now };

        if previous_life.is_none() {
            self.pod_was_created(&visit);
        }
        if let Some(reason) = self.reason_to_ignore(&pod.metadata) {
            visit.trace(None, reason);
            self.waits.remove(&key);
            self.pods.insert(key, visit.record);
            return;
        }
        self.follow_if_at_risk(pod);
        self.track_terminating(&visit, previous_life);
        self.check_exits(&mut visit);
        self.check_pod_end(&mut visit);
        self.check_stuck(&mut visit);
        self.note_running_pod(&visit);
        self.note_attempt(&visit);
        if visit.record.life == Life::Succeeded && previous_life != Some(Life::Succeeded) {
            self.pod_succeeded(&visit);
        }
        self.pods.insert(key, visit.record);
        if pod.metadata.deletion_timestamp.is_some() {
            self.check_pre_stop(pod, now);
        }
        self.check_terminating(key, now);
    }

    fn refresh(&self, previous: Option<PodRecord>, pod: &Pod, workload: &Workload) -> PodRecord {
        let life = match pod.status.phase.as_str() {
            "Succeeded" => Life::Succeeded,
            "Failed" if workload.step.as_ref().is_some_and(|step| by_design::has_done_its_work(step, pod)) => {
                Life::Succeeded
            }
            "Failed" => Life::Failed,
            _ if pod.metadata.deletion_timestamp.is_some() => Life::Deleting,
            _ => Life::Live,
        };
        let steady_at = self.steady_at(pod);
        let ready_at = pod.condition("Ready").and_then(|ready| ready.last_transition_time);
        let was_deleting = previous.as_ref().is_some_and(|old| old.was_deleting || old.life == Life::Deleting);
        let (is_failing, is_settled, pre_stop_reported, containers) = previous
            .map(|old| (old.is_failing && steady_at.is_none(), old.is_settled, old.pre_stop_reported, old.containers))
            .unwrap_or_default();
        PodRecord {
            presence: Presence::new(&pod.metadata.namespace),
            workload: workload.key(),
            controller: controller_key(&pod.metadata),
            is_ignored: pod.metadata.is_ignored(),
            node: Key::of(&pod.spec.node_name),
            cpu: requested(pod, |requests| requests.cpu.0),
            memory: requested(pod, |requests| requests.memory.0),
            steady_at: steady_at.map_or(u32::MAX, |second| second.clamp(0, i64::from(u32::MAX - 1)) as u32),
            ready_at: ready_at.and_then(|at| at.as_second().try_into().ok()).unwrap_or_default(),
            revision: Key::of(revision_hash(&pod.metadata)).short(),
            life,
            was_deleting,
            is_failing,
            is_settled,
            pre_stop_reported,
            containers,
        }
    }

    /// A container that keeps crashing must outlast its last run twice over, or a slow crash loop would flap.
    fn steady_at(&self, pod: &Pod) -> Option<i64> {
        let ready = pod.condition("Ready").filter(|ready| ready.is_true())?;
        let last_run = pod
            .containers()
            .filter(|(_, status)| status.restart_count > 1)
            .filter_map(|(_, status)| status.last_state.terminated.as_ref()?.run_time())
            .max()
            .unwrap_or_default();
        let probation =
            last_run.saturating_mul(2).min(LONGEST_PROBATION).max(self.config.thresholds.recovered_after.signed());
        Some(ready.last_transition_time.unwrap_or_default().as_second() + probation.as_secs())
    }

    fn pod_succeeded(&mut self, visit: &Visit) {
        let Visit { pod, workload, .. } = visit;
        let is_own_run = workload.subject.kind == "Pod" && workload.uid() == pod.metadata.uid;
        // A Pod that was stopped early also ends as Succeeded, if it exits 0 on SIGTERM.
        if workload.is_job() || !workload.can_finish || visit.record.is_settled {
            return;
        }
        if is_own_run || workload.owner.is_some() {
            self.record_success(workload, pod.metadata.creation_timestamp.unwrap_or(visit.now));
        }
        if is_own_run {
            self.signals.push(Signal::Amend(workload.report(Class::Run, ""), Amendment::Succeeded(None)));
        }
    }

    fn forget_pod(&mut self, key: Key, now: Timestamp) {
        self.waits.remove(&key);
        if let Some(terminating) = self.terminating.get_mut(&key) {
            terminating.gone_at.get_or_insert(now);
        }
        self.check_terminating(key, now);
        self.pods.swap_remove(&key);
        self.followed.remove(&key);
        self.attempts.forget(key);
    }
}

/// What the scheduler sets aside for the Pod: its running containers together, or its largest init container.
fn requested(pod: &Pod, amount: impl Fn(&Requests) -> f64) -> f32 {
    let for_the_whole_pod = amount(&pod.spec.resources.requests);
    if for_the_whole_pod > 0.0 {
        return for_the_whole_pod as f32;
    }
    let of = |container: &ContainerSpec| amount(&container.resources.requests);
    let sidecars = pod.spec.init_containers.iter().filter(|container| container.is_sidecar());
    let running: f64 = pod.spec.containers.iter().chain(sidecars).map(of).sum();
    pod.spec.init_containers.iter().map(of).fold(running, f64::max) as f32
}
