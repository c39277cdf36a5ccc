//! The part of a status that says how bad a failure is, and whether it alerts.

use jiff::SignedDuration;

use crate::api::{
    Class, FailureReportSpec, FailureReportStatus, Impact, NotAlerting, Outcome, Replicas, Resolution, Runs, Silence,
};

/// Once is an accident, and a single retry that fails too is bad luck.
const REPEATS: u32 = 3;
/// Failures further apart than this have nothing to do with each other.
const RECENT: SignedDuration = SignedDuration::from_hours(1);
/// Replicas that are evicted or preempted together are one event.
const TOGETHER: SignedDuration = SignedDuration::from_mins(1);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Assessment {
    pub impact: Option<Impact>,
    pub replicas: Option<Replicas>,
    pub runs: Option<Runs>,
    pub not_alerting: Option<NotAlerting>,
    pub silence: Option<Silence>,
}

impl Assessment {
    pub fn of(status: &FailureReportStatus) -> Self {
        let &FailureReportStatus { impact, replicas, runs, not_alerting, silence, .. } = status;
        Self { impact, replicas, runs, not_alerting, silence }
    }

    /// What is over has no impact. A run that was merely removed still failed. A silence stays, since a remediation may
    /// still alert, and a later report may need to take a mute from this one.
    pub fn given(self, outcome: Option<Outcome>, resolution: Option<Resolution>) -> Self {
        match resolution {
            None => self,
            Some(Resolution::Removed) if outcome == Some(Outcome::Failed) => self,
            Some(_) => Self {
                impact: self.impact.map(|_| Impact::None),
                runs: self.runs,
                replicas: None,
                not_alerting: self.silence.map(Silence::reason),
                silence: self.silence,
            },
        }
    }

    pub fn set_in(self, status: &mut FailureReportStatus) {
        Self {
            impact: status.impact,
            replicas: status.replicas,
            runs: status.runs,
            not_alerting: status.not_alerting,
            silence: status.silence,
        } = self;
    }
}

/// Whether one container keeps failing, Pods keep being disrupted, or the report keeps being reopened.
pub fn repeats(spec: &FailureReportSpec) -> bool {
    let Some((began, last)) = spec.episode_start().zip(spec.last_seen) else { return false };
    let mut current = spec.ledger.entries.iter().filter(|entry| entry.at >= began);
    let keeps_crashing = current.any(|entry| entry.through >= REPEATS);
    let keeps_being_disrupted = spec.class == Some(Class::Disruption) && last.duration_since(began) >= TOGETHER;
    let recent_episodes = spec.earlier_episodes.iter().filter(|past| last.duration_since(past.last_seen) < RECENT);
    let keeps_returning = matches!(spec.class, Some(Class::Exit | Class::Memory | Class::Run))
        && recent_episodes.count() + 1 >= REPEATS as usize;
    (spec.episode_count() >= REPEATS && (keeps_crashing || keeps_being_disrupted)) || keeps_returning
}
