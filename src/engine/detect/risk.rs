//! Which logs may vanish before they can be read, and so are followed.

use super::{Detector, Signal, events::is_kubelet_eviction, signal::running_instance};
use crate::{
    api::{ContainerRole, keys},
    engine::state::key::Key,
    model::{Pod, Risk},
};

impl Detector {
    pub(super) fn follow_if_at_risk(&mut self, pod: &Pod) {
        let Some(risk) = self.risk(pod) else { return };
        let worth_following =
            pod.containers().filter(|(role, _)| risk == Risk::Annotated || *role != ContainerRole::Sidecar);
        for instance in worth_following.filter_map(|(_, status)| running_instance(pod, status)) {
            let followed = self.followed.entry(Key::of(&pod.metadata.uid)).or_default();
            followed.retain(|earlier| earlier.container != instance.container);
            followed.push(instance.clone());
            self.signals.push(Signal::Follow(instance, risk));
        }
    }

    pub(super) fn may_be_followed(&self, pod: &Pod) -> bool {
        self.risk(pod).is_some()
    }

    /// Whether the Pod is being deleted, evicted or otherwise ended from outside.
    pub(super) fn is_ending(&self, pod: &Pod) -> bool {
        pod.metadata.deletion_timestamp.is_some() || pod.disruption().is_some() || self.is_being_evicted(pod)
    }

    fn is_being_evicted(&self, pod: &Pod) -> bool {
        self.events.about_pod(&pod.metadata).any(is_kubelet_eviction)
    }

    fn risk(&self, pod: &Pod) -> Option<Risk> {
        let wish = pod.metadata.annotation(keys::FOLLOW_ANNOTATION);
        if wish == Some("false") {
            return None;
        }
        let job =
            pod.metadata.controller().filter(|owner| owner.kind == "Job" && owner.api_version.starts_with("batch/"));
        if job.is_some_and(|job| self.job_is_ignored(&job.uid)) {
            return None;
        }
        // A drained replica is no failure, and its log would never be stored.
        let is_disrupted = pod.is_preempted() || pod.disruption() == Some("TerminationByKubelet");
        if is_disrupted || self.is_being_evicted(pod) || (job.is_some() && self.is_ending(pod)) {
            Some(Risk::Dying)
        } else if wish == Some("true") {
            Some(Risk::Annotated)
        } else if let Some(job) = job {
            self.jobs.get(&Key::of(&job.uid)).filter(|job| job.removes_promptly(pod)).map(|_| Risk::Job)
        } else {
            pod.runs_to_completion().then_some(Risk::Unowned)
        }
    }
}
