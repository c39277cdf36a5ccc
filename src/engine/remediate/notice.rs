//! What a planner says about a Node or a Job, and the guards that it can name.

use crate::api::{Action, Mode, RemediationState, keys};

/// A reason not to act. The names are shown in reports, Events and metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Paused,
    OptedOut,
    Evidence,
    Journal,
    ApiRefused,

    ControlPlane,
    AlreadyCordoned,
    Claimed,
    StandingBack,
    Breaker,
    MaxNodes,
    LastNode,
    HalfOfCluster,
    HalfOfPool,
    HalfOfZone,
    CoolDown,
    ProbeUnavailable,
    NoHealthyNode,
    ProbeInconclusive,
    ProbePassed,
    NotExercised,

    Suspended,
    CronJob,
    Hook,
    ManagedBy,
    PodFailurePolicy,
    PartlyCompleted,
    MaxAttempts,
    BackOff,
    Dependencies,
}

/// Where a remediation stands. The message must not change unless the situation does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notice {
    pub state: RemediationState,
    pub guard: Option<Guard>,
    pub message: String,
    pub proposal: String,
    pub command: String,
    pub waiting_for: Vec<String>,
    pub attempts: u32,
}

/// The Node or Job that a notice is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    pub action: Action,
    /// Where its reports are.
    pub namespace: String,
    pub name: String,
    pub uid: String,
    /// The names of the reports that show the notice, oldest first. A Job has one for each run.
    pub reports: Vec<String>,
}

impl Notice {
    pub fn new(state: RemediationState, message: impl Into<String>) -> Self {
        Self { state, message: message.into(), ..Self::default() }
    }

    pub fn blocked(guard: Guard, message: impl Into<String>) -> Self {
        Self { guard: Some(guard), ..Self::new(RemediationState::Blocked, message) }
    }

    /// For a guard that time alone is expected to lift.
    pub fn waiting(guard: Guard, message: impl Into<String>) -> Self {
        Self { guard: Some(guard), ..Self::new(RemediationState::Waiting, message) }
    }

    /// `target` is what kubectl needs to find the object, such as `node worker-2`.
    pub fn awaiting_approval(message: impl Into<String>, target: &str, proposal: &str) -> Self {
        Self {
            proposal: proposal.to_owned(),
            command: format!("kubectl annotate --overwrite {target} {}={proposal}", keys::APPROVE_ANNOTATION),
            ..Self::new(RemediationState::AwaitingApproval, message)
        }
    }

    pub fn is_final(&self) -> bool {
        self.state.is_final()
    }

    pub fn with_command(self, command: String) -> Self {
        Self { command, ..self }
    }
}

/// The guards that hold for every action, including those that undo one.
pub fn switched_off(paused: bool, is_opted_out: bool) -> Option<Notice> {
    if paused {
        Some(Notice::blocked(Guard::Paused, "Remediation is paused."))
    } else {
        is_opted_out
            .then(|| Notice::blocked(Guard::OptedOut, format!("It has the label {}.", keys::NO_REMEDIATION_LABEL)))
    }
}

pub fn awaiting_evidence() -> Notice {
    Notice::waiting(Guard::Evidence, "Nothing is done until the report is stored.")
}

pub fn may_act(mode: Mode) -> bool {
    mode != Mode::Suggest
}
