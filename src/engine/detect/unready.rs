//! Reads from a running Pod's status whether it has never been Ready, or has stopped being so.

use jiff::{SignedDuration, Timestamp};

use crate::{
    api::Symptom,
    config::Thresholds,
    model::{ContainerStatus, Pod, is_helper, main_container},
};

pub(super) struct Unreadiness<'a> {
    pub symptom: Symptom,
    pub container: &'a ContainerStatus,
    pub since: Timestamp,
    pub allowance: SignedDuration,
    pub unready: Unready,
}

/// What is known of a wait for readiness, beyond its deadline.
#[derive(Clone, Copy, Default)]
pub(super) struct Unready {
    pub started: Timestamp,
    /// How long its probe takes to notice a failure.
    pub lag: SignedDuration,
    /// The first of a series of short spells that together have lasted too long.
    pub flapping_since: Option<Timestamp>,
    /// When it last had an excuse. It gets `unreadyAfter` from then.
    pub excused_at: Option<Timestamp>,
    pub is_standby: bool,
}

impl Unready {
    pub fn continuing(self, earlier: Option<Self>) -> Self {
        earlier.map_or(self, |earlier| Self { started: self.started, lag: self.lag, ..earlier })
    }
}

pub(super) fn unready_after(thresholds: &Thresholds) -> SignedDuration {
    thresholds.unready_after.min(thresholds.stuck_after).signed()
}

/// When a node stops answering, its Pods' conditions change and their containers stay ready, so none is found here.
pub(super) fn state<'a>(pod: &'a Pod, thresholds: &Thresholds) -> Option<Unreadiness<'a>> {
    let ready = pod.condition("Ready").filter(|ready| !ready.is_true() && !pod.runs_to_completion())?;
    let statuses = pod.containers().map(|(_, status)| status);
    let unready = statuses.filter(|status| !status.ready && status.state.running.is_some());
    let gated = || main_container(pod).filter(|_| ready.reason == "ReadinessGatesNotReady");
    let status = unready.min_by_key(|status| is_helper(&status.name)).or_else(gated)?;
    let started = status.state.running.as_ref()?.started_at?;
    let turned = ready.last_transition_time.filter(|changed| follows_readiness(*changed, started, status));
    let (symptom, allowance) = match turned {
        Some(_) if pod.disruption().is_some() => return None,
        Some(_) => (Symptom::NoLongerReady, unready_after(thresholds)),
        None => (Symptom::NeverReady, time_to_start(pod, status, thresholds)),
    };
    let unready = Unready { started, lag: pod.readiness_lag(&status.name), ..Unready::default() };
    Some(Unreadiness { symptom, container: status, since: turned.unwrap_or(started), allowance, unready })
}

/// The condition is false from before a container's first start, and changes within moments of a restart.
fn follows_readiness(changed: Timestamp, started: Timestamp, status: &ContainerStatus) -> bool {
    changed.duration_since(started).as_secs() > if status.restart_count == 0 { 1 } else { 10 }
}

fn time_to_start(pod: &Pod, status: &ContainerStatus, thresholds: &Thresholds) -> SignedDuration {
    let spec = pod.container_specs().find(|spec| spec.name == status.name);
    let startup = spec.and_then(|spec| spec.startup_probe).map_or(0, |probe| {
        i64::from(probe.initial_delay_seconds) + i64::from(probe.period_seconds) * i64::from(probe.failure_threshold)
    });
    let readiness = spec.and_then(|spec| spec.readiness_probe).map_or(0, |probe| probe.initial_delay_seconds.into());
    let threshold = thresholds.never_ready_after.unwrap_or(thresholds.stuck_after).signed();
    threshold.saturating_add(SignedDuration::from_secs(startup.max(readiness)))
}
