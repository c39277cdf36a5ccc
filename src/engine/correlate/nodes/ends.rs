//! The ends of containers that a node's restart might explain.

use jiff::{SignedDuration, Timestamp};

use super::waiting_pods::PodIdentity;
use crate::{api::AffectedPod, engine::state::key::Key, model::Terminated};

/// Ends this close together have one cause. systemd gives services 90 seconds to stop.
pub(super) const TOGETHER: SignedDuration = SignedDuration::from_secs(90);
/// How long a node may take from stopping its containers to reporting again, and its Pods to be updated.
pub(super) const WINDOW: SignedDuration = SignedDuration::from_mins(15);
/// A container that fails on its own is unlikely to have run this long just as others end.
const ESTABLISHED: SignedDuration = SignedDuration::from_mins(2);

/// A container's end that a restart might explain.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ending {
    pub started: Option<Timestamp>,
    pub at: Timestamp,
    /// The runtime came back and found it gone.
    pub is_lost: bool,
    pub by_signal: bool,
}

impl Ending {
    /// CRI-O forgets its containers at boot, so their ends have no time but `found_gone_at`.
    pub fn of(ended: &Terminated, found_gone_at: Option<Timestamp>) -> Option<Self> {
        let found_gone_at = found_gone_at.filter(|_| ended.is_untraced());
        let is_lost =
            found_gone_at.is_some() || ended.reason == "Unknown" || (ended.exit_code == 255 && ended.reason.is_empty());
        let by_signal = matches!(ended.exit_code, 137 | 143 | 255);
        let is_established = ended.run_time().is_some_and(|time| time >= ESTABLISHED);
        let at = ended.finished_at.filter(|at| at.as_second() > 0).or(found_gone_at)?;
        (ended.reason != "OOMKilled" && (is_lost || by_signal || is_established)).then_some(Self {
            started: ended.started_at,
            at,
            is_lost,
            by_signal,
        })
    }
}

pub(super) struct End {
    pub container: Key,
    pub ending: Ending,
    pub noted_at: Timestamp,
    pub identity: PodIdentity,
    pub name: Box<str>,
    pub reason: Box<str>,
    pub exit_code: i32,
}

pub(super) struct Restart {
    /// Absent when the restart was planned.
    pub report: Option<String>,
    /// When the node came back, as near as is known.
    pub at: Timestamp,
    /// When containers that were stopped on the way down began to end.
    pub stopped_at: Option<Timestamp>,
    pub boot_id: String,
    pub noticed_at: Timestamp,
    pub listed: usize,
}

impl Restart {
    pub fn took_down(&self, ending: &Ending) -> bool {
        let with_the_rest = |from| (SignedDuration::ZERO..=TOGETHER).contains(&ending.at.duration_since(from));
        let was_lost_then = ending.is_lost && ending.at.duration_since(self.at).abs() <= WINDOW;
        was_lost_then || (self.stopped_at.is_some_and(with_the_rest) && ending.started < self.stopped_at)
    }
}

impl End {
    pub fn has_lasted(&self) -> bool {
        self.ending.started.is_some_and(|started| self.ending.at.duration_since(started) >= ESTABLISHED)
    }

    pub fn affected(&self) -> AffectedPod {
        let state = format!("Terminated: {}", if self.reason.is_empty() { "Unknown" } else { &self.reason });
        AffectedPod {
            container: self.name.to_string(),
            exit_code: Some(self.exit_code),
            ..self.identity.affected(&state, self.ending.at)
        }
    }
}
