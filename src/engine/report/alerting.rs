//! Which reports call for an alert.

use super::summary::ReportSummary;
use crate::api::{Outcome, Phase, RemediationState, Resolution, Symptom};

/// The states in which a remediation waits for a person.
pub const ALERTING_STATES: [RemediationState; 4] = [
    RemediationState::AwaitingApproval,
    RemediationState::Blocked,
    RemediationState::Failed,
    RemediationState::Exhausted,
];

impl ReportSummary {
    pub fn is_active(&self) -> bool {
        self.phase != Some(Phase::Resolved)
    }

    /// Whether a run has failed for good, and nothing has made that good. One that was merely removed still failed.
    pub fn is_failed_run(&self) -> bool {
        self.outcome == Some(Outcome::Failed) && (self.is_active() || self.resolution == Some(Resolution::Removed))
    }

    /// Whether an alert on a failing workload or node, or on a stuck run, fires now.
    pub fn alerts(&self) -> bool {
        self.is_active() && self.is_down() && self.assessment.not_alerting.is_none()
    }

    /// A deleted Job or a cordoned node resolves its report, and may still wait for a person.
    pub fn open_remediation(&self) -> Option<RemediationState> {
        let is_left_undone = |state| match state {
            RemediationState::Blocked => true,
            RemediationState::Failed => self.resolution == Some(Resolution::Removed),
            _ => false,
        };
        self.remediation.filter(|state| self.is_active() || (self.has_acted && is_left_undone(*state)))
    }

    /// Whether it is about a workload or node that has not recovered, or a run that is stuck.
    pub fn is_down(&self) -> bool {
        let is_stuck = matches!(
            self.symptom,
            Some(
                Symptom::CannotStart
                    | Symptom::Pending
                    | Symptom::CannotCreatePods
                    | Symptom::NeverReady
                    | Symptom::StuckTerminating
                    | Symptom::SidecarRunning
                    | Symptom::Stalled
            )
        );
        // A run that is being retried may yet succeed, so it needs no one unless it is stuck.
        let needs_help = self.outcome.is_none() || (self.outcome == Some(Outcome::Retrying) && is_stuck);
        needs_help && self.class.is_some() && self.resolution.is_none()
    }
}
