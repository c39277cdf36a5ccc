//! Closes a remediation that a report shows as under way, but that nothing is carrying out.
//!
//! An earlier operator can leave one behind: its journal was deleted, or the mode or the rules have changed since.

use jiff::Timestamp;

use crate::api::{Action, Remediation, RemediationState, RemediationStep};

/// What the report should say instead. `is_cordoned` is whether its node still carries Coroner's cordon.
pub fn abandon(left: Remediation, is_cordoned: bool, now: Timestamp) -> Remediation {
    let message = match (left.action, left.attempts) {
        (Action::Cordon, _) if is_cordoned => {
            "Coroner stopped looking after this cordon, and left it for a person to undo."
        }
        (_, 0) => "It is no longer called for.",
        (Action::Cordon, _) => "Coroner's cordon on the node is gone.",
        (Action::Other(_), _) => "A newer release of Coroner began this, and this one cannot follow it.",
        (Action::JobReset, _) => {
            "Coroner stopped following this reset before its outcome was known. Check that the Job ran again."
        }
    };
    let state = RemediationState::Abandoned;
    Remediation {
        action: left.action,
        mode: left.mode,
        state,
        message: message.into(),
        command: if is_cordoned { left.command } else { String::new() },
        attempts: left.attempts,
        history: vec![RemediationStep { at: now, state, message: message.into() }],
        ..Remediation::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_the_command_only_while_there_is_a_cordon_to_undo() {
        let command = "kubectl uncordon worker-2".to_owned();
        let left = Remediation { state: RemediationState::InProgress, attempts: 1, command, ..Remediation::default() };
        for is_cordoned in [true, false] {
            let closed = abandon(left.clone(), is_cordoned, Timestamp::UNIX_EPOCH);
            assert_eq!((closed.state, closed.attempts), (RemediationState::Abandoned, 1));
            assert_eq!(closed.command == left.command, is_cordoned);
        }
    }
}
