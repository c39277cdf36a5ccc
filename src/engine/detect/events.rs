//! Which events bear on a failure, and which call for action.

use jiff::Timestamp;

use super::{Amendment, Detector, Signal};
use crate::{
    api::{Dropped, EventRecord},
    engine::state::key::Key,
    model::Event,
    text::shorten,
};

/// The commonest events that say nothing about a failure. The watch leaves them out.
pub const IGNORED_EVENT_REASONS: [&str; 8] = [
    "Scheduled",
    "Created",
    "Started",
    "SuccessfulCreate",
    "Completed",
    "SawCompletedJob",
    "ScalingReplicaSet",
    "LeaderElection",
];

const MESSAGE_BYTES: usize = 2048;

/// Whether the kubelet, and not a drain, is evicting the Pod.
pub(super) fn is_kubelet_eviction(event: &EventRecord) -> bool {
    event.reason == "Evicted" && event.kind == "Warning"
}

fn matters(event: &Event) -> bool {
    const NORMAL_REASONS: [&str; 12] = [
        "Killing",
        "Pulling",
        "Pulled",
        "BackOff",
        "Preempted",
        "Evicted",
        "SandboxChanged",
        "TriggeredScaleUp",
        "NotTriggerScaleUp",
        "Nominated",
        "TaintManagerEviction",
        "Suspended",
    ];
    matches!(event.involved_object.kind.as_str(), "Pod" | "Job" | "CronJob")
        && (event.kind == "Warning" || NORMAL_REASONS.contains(&event.reason.as_str()))
}

/// Whether an event could change a diagnosis, and so is worth another write.
fn is_telling(event: &EventRecord) -> bool {
    match event.reason.as_str() {
        "Killing" => !event.message.starts_with("Stopping container"),
        "Preempted" => true,
        "BackOff" => false,
        _ => event.kind == "Warning",
    }
}

impl Detector {
    pub(super) fn observe_event(&mut self, event: &Event, now: Timestamp) {
        let object = &event.involved_object;
        if !self.config.watch.covers(&object.namespace) {
            return;
        }
        let mut record = event.record();
        shorten(&mut record.message, MESSAGE_BYTES);
        match (object.kind.as_str(), event.reason.as_str()) {
            (_, "FailedCreate") => self.observe_failed_create(object, &record, now),
            ("CronJob", "SuccessfulDelete") => self.observe_cron_deletion(object, &record, now),
            _ => {}
        }
        if !matters(event) {
            return;
        }
        let is_new = self.events.insert(event, record.clone());
        if object.kind == "CronJob" {
            self.cron_jobs.note_event(object);
        }
        if self.events.rotate() {
            self.signals.push(Signal::Dropped(Dropped::OldEvents));
        }
        if !is_new || object.kind != "Pod" || !self.pods_listed {
            return;
        }
        let key = Key::of(&object.uid);
        if is_kubelet_eviction(&record) || record.reason == "FailedPreStopHook" {
            match self.terminating.get(&key).map(|terminating| terminating.pod.clone()) {
                Some(pod) => self.act_on_events(&pod, now),
                None if self.pods.contains_key(&key) => {
                    self.signals
                        .push(Signal::Inspect { namespace: object.namespace.clone(), pod: object.name.clone() });
                }
                None => {}
            }
        }
        let is_wanted = is_telling(&record) && self.events.mask(&object.uid, &mut record.message);
        if let Some(report) = self.events.listener(&object.uid).filter(|_| is_wanted) {
            let amendment = Amendment::Event { pod_uid: object.uid.clone(), event: record };
            self.signals.push(Signal::Amend(report.clone(), amendment));
        }
    }
}
