//! What a planner says about a Node or a Job, and the guards that it can name.

use crate::api::{Action, Mode, RemediationState, keys};

/// A reason not to act. The names are shown in reports, Events and metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// `remediation.paused` is set.
    Paused,
    /// The object has the label `coroner.dev/no-remediation=true`.
    OptedOut,
    /// The report is not stored yet.
    Evidence,
    /// The journal cannot be read or saved, is full, or is from a newer release.
    Journal,
    /// The API server refuses a step, as for a missing permission.
    ApiRefused,

    /// The node belongs to the control plane.
    ControlPlane,
    /// Somebody else has cordoned the node.
    AlreadyCordoned,
    /// An autoscaler, the cloud or kured has marked the node. This also stops an uncordon.
    Claimed,
    /// Somebody undid or took over Coroner's cordon, and the node has not since worked for `stableFor` plus
    /// `stuckAfter`.
    StandingBack,
    /// More than `maxUnhealthy` nodes look bad. This also stops a drain, but not an uncordon.
    Breaker,
    /// Coroner already holds `maxNodes` cordons.
    MaxNodes,
    /// No other node would take ordinary Pods.
    LastNode,
    /// Less than half of the cluster would be Ready, healthy and schedulable.
    HalfOfCluster,
    /// The same holds for the node's pool, so a pool's only node is never cordoned.
    HalfOfPool,
    /// The same holds for the node's zone.
    HalfOfZone,
    /// Another node was cordoned, or this one released, within `coolDown`.
    CoolDown,
    /// There is no probe image, or the node runs Windows.
    ProbeUnavailable,
    /// There is no healthy node to compare this one with.
    NoHealthyNode,
    /// The probe failed on the healthy node too, its image could not be pulled, or the node is full.
    ProbeInconclusive,
    /// The probe ran on the suspect node.
    ProbePassed,
    /// The node's fault is in mounts or devices, which the probe does not use. If the probe runs, the cordon needs
    /// approval even in `Automatic`. Either way, a person must uncordon.
    NotExercised,

    /// The Job is suspended. A rule's `allow` lifts this guard, or any of the next five.
    Suspended,
    /// The Job belongs to a CronJob.
    CronJob,
    /// The Job is a Helm or Argo CD hook.
    Hook,
    /// The Job is run by a controller other than Kubernetes' own.
    ManagedBy,
    /// The Job was failed by its own Pod failure policy.
    PodFailurePolicy,
    /// One of the Job's Pods has succeeded.
    PartlyCompleted,
    /// A Job of this name has been reset `maxAttempts` times. The count ends when one succeeds, or when there is none
    /// and the last was seen to start a week ago.
    MaxAttempts,
    /// The last attempt failed within `backOff`.
    BackOff,
    /// A Pod in `waitForReadyPodsIn` has not been Ready for `stableFor`, or one of those namespaces has no Pods.
    /// Finished and terminating Pods, and the Job's own, do not count. `waitingFor` names the rest.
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
