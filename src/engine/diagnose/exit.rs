//! Why a container ended: weighs its log against what Kubernetes did to it, and against its exit code.

use super::{
    context,
    finding::{Candidate, Weight, clip},
    hooks, memory, probes,
    scene::{Scene, event_quote},
    signatures::values,
};
use crate::{
    api::{Cause, Confidence, Symptom},
    text::duration,
};

pub fn candidates(scene: &Scene) -> Vec<Candidate> {
    let mut found = hooks::failed(scene);
    found.extend(memory::oom_killed(scene));
    let probe = probes::killed(scene);
    let probed = probe.as_ref().is_some_and(|probe| probe.weight == Weight::Stopped);
    found.extend(probe);
    if probed {
        found.extend(behind_the_wait(scene));
    } else {
        let hook_failed = found.iter().any(|other| other.finding.cause == Cause::PostStartHookFailed);
        found.extend(own_account(scene, hook_failed));
    }
    found.extend(by_exit_code(scene));
    found
}

/// What kept a program from answering or finishing, when its log ends in the same error.
pub fn behind_the_wait(scene: &Scene) -> Option<Candidate> {
    memory::exhausted_earlier(scene).or_else(|| {
        let mut candidate = context::from_log(scene).filter(|candidate| persists(scene, candidate))?;
        candidate.finding.confidence = Confidence::Medium;
        candidate.weight = Weight::Underlying;
        Some(candidate)
    })
}

/// Whether the program was still failing in this way when its log ended.
fn persists(scene: &Scene, candidate: &Candidate) -> bool {
    match scene.log.fatal() {
        Some(hit) => scene.log.persists(hit),
        // The log was withheld, and only its finding is left.
        None => {
            candidate.weight == Weight::Stated
                && !matches!(candidate.finding.cause, Cause::Killed | Cause::UnhandledException)
        }
    }
}

/// The log's explanation, as far as the exit code bears it out.
fn own_account(scene: &Scene, hook_failed: bool) -> Option<Candidate> {
    let mut candidate = context::from_log(scene)?.citing(scene.ending());
    let cause = candidate.finding.cause.clone();
    let sure = candidate.finding.confidence == Confidence::High;
    match scene.exit_code() {
        // A signal from outside ends a program whatever its log was saying.
        Some(137 | 143) if !matches!(cause, Cause::OutOfMemory | Cause::RuntimeHeapExhausted) => {
            if cause == Cause::Killed || !persists(scene, &candidate) {
                candidate.weight = Weight::Fallback;
            } else if scene.run_seconds().is_none_or(|run| run > 10) {
                (candidate.weight, candidate.stands_alone) = (Weight::Fallback, true);
            }
            candidate = candidate.at_most(Confidence::Medium);
        }
        Some(0) if cause == Cause::Killed => {}
        Some(0) => {
            if candidate.weight == Weight::Hint || candidate.finding.rule == "usage-text" {
                candidate.weight = Weight::Fallback;
            }
            candidate = candidate.at_most(Confidence::Medium);
        }
        Some(132 | 133 | 135 | 136 | 139) if candidate.weight == Weight::Hint => candidate.weight = Weight::Fallback,
        // The main process failed by itself, and took the hook with it.
        Some(_) if hook_failed && sure => {
            candidate = candidate.at_most(Confidence::Medium);
            candidate.weight = Weight::Underlying;
        }
        _ => {}
    }
    Some(candidate)
}

fn by_exit_code(scene: &Scene) -> Option<Candidate> {
    let ended = scene.termination?;
    let (who, after) = (scene.who(), scene.after());
    let found = |rule, cause, confidence, summary: String| {
        let telling = scene.log.telling_lines().into_iter().map(|line| scene.log_quote(line));
        Candidate::new(rule, cause, confidence, Weight::ExitCode, summary).citing(scene.ending()).citing(telling)
    };
    if ended.reason == "ContainerStatusUnknown" || (ended.reason == "Unknown" && ended.exit_code == 255) {
        let summary = format!(
            "{who} was lost, as when its node or runtime restarts; exit code {} is the kubelet's placeholder.",
            ended.exit_code
        );
        let mut lost = found("container-lost", Cause::Killed, Confidence::Low, summary)
            .citing([scene.status_quote(&ended.message)])
            .suggesting("Check whether the node restarted, or its container runtime did, at that time.");
        lost.weight = Weight::Stopped;
        return Some(lost);
    }
    let program =
        scene.container.command.first().map(|program| format!(" by {}", clip(program, 80))).unwrap_or_default();
    let signal = ended.signal.filter(|signal| *signal > 0).unwrap_or(ended.exit_code.saturating_sub(128));
    Some(match (ended.exit_code, signal) {
        (0, _) if scene.occurrence.symptom != Symptom::Exited => return None,
        (0, _) => {
            let brief = scene.run_seconds().is_none_or(|run| run <= 60);
            let quiet = scene.log.last_error().is_none() && scene.container.liveness_probe.is_none();
            let summary = format!("{who} finished with exit code 0{after}, but its Pod expects it to keep running.");
            found("exit-zero", Cause::ExitedImmediately, if brief && quiet { Confidence::High } else { Confidence::Medium }, summary)
                .citing((!scene.container.command.is_empty()).then(|| scene.spec_quote(&format!("command: {}", context::as_list(&scene.container.command)))))
                .suggesting("Give it a command that stays in the foreground, rather than a bare shell or a daemon that forks. If it is meant to finish, run it as a Job or an init container.")
        }
        (126, _) => found(
            "exit-126",
            Cause::CommandNotExecutable,
            Confidence::Medium,
            format!("{who} exited with 126, a shell's code for a command that cannot be executed{program}."),
        )
        .suggesting("Check the command's run bit and its #! line."),
        (127, _) => found(
            "exit-127",
            Cause::CommandNotFound,
            Confidence::Medium,
            format!("{who} exited with 127, a shell's code for a command that was not found{program}."),
        )
        .suggesting("Check the command's spelling, and that the image has it on its PATH."),
        (_, 4..=8 | 11 | 31) => {
            let (name, advice) = match signal {
                4 => ("SIGILL", "The binary may need processor features, such as AVX, that this node lacks."),
                5 => ("SIGTRAP", "The runtime failed a check of its own: look above the end of its log for which."),
                31 => ("SIGSYS", "It made a system call that its seccomp profile forbids."),
                6 => ("SIGABRT", "The program aborted itself: look above the end of its log for a failed assertion."),
                7 => (
                    "SIGBUS",
                    "A mapped file could not be read or grown: check whether /dev/shm is full, and huge pages.",
                ),
                8 => ("SIGFPE", "Get a core dump or a native stack trace, and report it to the program's authors."),
                _ => (
                    "SIGSEGV",
                    "Get a core dump or a native stack trace, and check native libraries against the image's libc.",
                ),
            };
            found("fatal-signal", Cause::NativeCrash, Confidence::Medium, format!("{who} crashed with {name}{after}."))
                .suggesting(advice)
        }
        (_, 1 | 2 | 3 | 9 | 15) => killed(scene, signal, found),
        _ => return None,
    })
}

fn killed(
    scene: &Scene,
    signal: i32,
    found: impl Fn(&'static str, Cause, Confidence, String) -> Candidate,
) -> Candidate {
    let (who, after) = (scene.who(), scene.after());
    let restarted =
        scene.events(&["SandboxChanged", "Killing", "TaintManagerEviction"]).find(|event| scene.during_run(event));
    if signal == 9 && scene.pod.deletion_started_at.is_some() {
        let grace = duration(scene.pod.grace_period_seconds.unwrap_or(30));
        let summary = format!(
            "{who} was killed because it had not stopped within its {grace} grace period when the Pod was deleted."
        );
        return found("grace-period", Cause::Killed, Confidence::Medium, summary)
            .citing(restarted.map(event_quote))
            .suggesting("Handle SIGTERM (a shell that runs as PID 1 does not pass it on, so use exec), or raise terminationGracePeriodSeconds.");
    }
    let name = match signal {
        1 => "SIGHUP",
        2 => "SIGINT",
        3 => "SIGQUIT",
        9 => "SIGKILL",
        _ => "SIGTERM",
    };
    let summary = match restarted {
        Some(event) => format!(
            "{who} was stopped with {name}{after} by the kubelet: {}.",
            clip(event.message.trim_end_matches('.'), 140)
        ),
        None => format!("{who} was ended by {name}{after}, and nothing shows who sent it."),
    };
    let candidate = found("signal", Cause::Killed, Confidence::Medium, summary).citing(restarted.map(event_quote));
    candidate.suggesting(if signal == 9 {
        "The runtime did not report a memory kill. The node's kernel log (dmesg) shows whether there was one all the same; otherwise look for an agent or a person that kills processes."
    } else {
        "Look for what stopped it at that time: a node shutdown, a runtime restart, or a supervisor in the container."
    })
}

/// Admits that the evidence does not tell, and shows the best of it.
pub fn unknown(scene: &Scene) -> Candidate {
    let who = scene.who();
    let what = match (scene.termination, &scene.occurrence.waiting) {
        _ if scene.occurrence.symptom == Symptom::Requested => "Nothing has failed".into(),
        (Some(ended), _) => format!("{who} exited with code {}{}", ended.exit_code, scene.after()),
        (None, Some(waiting)) => format!("{who} is waiting in {}", waiting.reason),
        (None, None) if scene.occurrence.symptom == Symptom::Pending => "The Pod is still Pending".into(),
        (None, None) => format!("{who} failed"),
    };
    let missing = scene.occurrence.log.as_ref().and_then(|log| log.missing);
    let summary = match (scene.log.last_error(), scene.log.last_line(), missing) {
        _ if scene.occurrence.symptom == Symptom::Requested => format!("{what}; this report was asked for."),
        (Some(error), ..) => format!("{what}; its last error was: {}", clip(&values::message(error), 200)),
        (_, Some(_), _) => format!("{what}, and its log does not say why."),
        (_, _, Some(reason)) if scene.termination.is_some() => {
            format!("{what}, and its log is not available ({reason:?}).")
        }
        _ if scene.termination.is_some() => format!("{what} without printing anything."),
        _ => format!("{what}, and nothing shows why."),
    };
    let warnings =
        scene.occurrence.events.iter().rev().filter(|event| event.kind == "Warning" && event.reason != "BackOff");
    Candidate::new("", Cause::Unknown, Confidence::Low, Weight::Fallback, summary)
        .citing(scene.log.telling_lines().into_iter().map(|line| scene.log_quote(line)))
        .citing(scene.ending())
        .citing(
            scene
                .occurrence
                .waiting
                .iter()
                .filter(|_| scene.termination.is_none())
                .map(|waiting| scene.status_quote(&waiting.message)),
        )
        .citing(warnings.take(2).map(event_quote))
}
