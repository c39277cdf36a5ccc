//! Whether a Pod serves, fails, or does neither yet.

use jiff::{SignedDuration, Timestamp};

use crate::model::{Terminated, revision::Replica};

/// A Pod without a readiness probe is Ready between its crashes.
const STEADY_FOR: SignedDuration = SignedDuration::from_mins(6);
/// A container that ran for longer worked, and one that is unready for longer is not just starting.
const A_WHILE: SignedDuration = SignedDuration::from_mins(10);

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Serving,
    /// With the earliest time at which it is seen to fail.
    Failing(Timestamp),
    Unsettled,
}

pub fn of(pod: &Replica, now: Timestamp) -> Standing {
    let status = &pod.status;
    let is_short = |run: &&Terminated| run.run_time().is_none_or(|time| time <= A_WHILE);
    let last_runs = status.container_statuses.iter().filter_map(|it| it.last_state.terminated.as_ref());
    let ends = last_runs.filter(is_short).filter_map(|run| run.finished_at);
    let crashed = ends.filter(|end| now.duration_since(*end) <= STEADY_FOR).min();
    if status.conditions.iter().any(|it| it.kind == "Ready" && it.is_true()) {
        return crashed.map_or(Standing::Serving, Standing::Failing);
    }
    let is_starting = |reason: &str| matches!(reason, "" | "ContainerCreating" | "PodInitializing");
    let is_held_up = status.container_statuses.iter().chain(&status.init_container_statuses).any(|it| {
        it.state.waiting.as_ref().is_some_and(|waiting| !is_starting(&waiting.reason))
            || it.state.terminated.as_ref().filter(is_short).is_some_and(|run| run.exit_code != 0)
    });
    let unready = unready_since(pod);
    let stays_unready = status.phase == "Running" && unready.is_some_and(|since| now.duration_since(since) > A_WHILE);
    if crashed.is_none() && !is_held_up && !stays_unready {
        return Standing::Unsettled;
    }
    Standing::Failing(crashed.into_iter().chain(unready).min().unwrap_or(now))
}

pub fn unready_since(pod: &Replica) -> Option<Timestamp> {
    pod.status.conditions.iter().find(|it| it.kind == "Ready" && !it.is_true())?.last_transition_time
}
