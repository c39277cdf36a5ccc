//! Why a container ended: weighs its log against what Kubernetes did to it, and against its exit code.

use super::{
    candidate::{Candidate, Weight},
    command::as_list,
    exit_codes, from_log, hooks,
    input::{DiagnosisInput, event_quote},
    log::message,
    memory, probes,
    quote::clip,
};
use crate::{
    api::{Cause, Confidence, Symptom},
    config::RuleTag,
    text::duration,
};

pub fn candidates(input: &DiagnosisInput) -> Vec<Candidate> {
    let mut found = hooks::failed(input);
    found.extend(memory::oom_killed(input));
    let probe = probes::killed(input);
    let probed = probe.as_ref().is_some_and(|probe| probe.weight == Weight::Stopped);
    found.extend(probe);
    if probed {
        found.extend(behind_the_wait(input).or_else(|| probes::behind(input)));
    } else {
        let hook_failed = found.iter().any(|other| other.finding.cause == Cause::PostStartHookFailed);
        found.extend(own_account(input, hook_failed));
    }
    found.extend(by_exit_code(input));
    found
}

/// What kept a program from answering or finishing, when its log ends in the same error.
pub fn behind_the_wait(input: &DiagnosisInput) -> Option<Candidate> {
    memory::exhausted_earlier(input).or_else(|| {
        let mut candidate = from_log::candidate(input).filter(|candidate| persists(input, candidate))?;
        candidate.finding.confidence = Confidence::Medium;
        candidate.weight = Weight::Underlying;
        Some(candidate)
    })
}

/// Whether the program was still failing in this way when its log ended.
fn persists(input: &DiagnosisInput, candidate: &Candidate) -> bool {
    match input.log.fatal() {
        Some(hit) => input.log.persists(hit),
        // The log was withheld, and only its finding is left.
        None => {
            candidate.weight == Weight::Stated
                && !matches!(candidate.finding.cause, Cause::Killed | Cause::UnhandledException)
        }
    }
}

/// The log's explanation, as far as the exit code bears it out.
fn own_account(input: &DiagnosisInput, hook_failed: bool) -> Option<Candidate> {
    let mut candidate = from_log::candidate(input)?.citing(input.ending());
    let cause = candidate.finding.cause.clone();
    let sure = candidate.finding.confidence == Confidence::High;
    match input.exit_code() {
        // A signal from outside ends a program whatever its log was saying.
        Some(137 | 143) if !matches!(cause, Cause::OutOfMemory | Cause::RuntimeHeapExhausted) => {
            if cause == Cause::Killed || !persists(input, &candidate) {
                candidate.weight = Weight::Fallback;
            } else if input.run_seconds().is_none_or(|run| run > 10) {
                (candidate.weight, candidate.stands_alone) = (Weight::Fallback, true);
            }
            candidate = candidate.at_most(Confidence::Medium);
        }
        Some(0) if cause == Cause::Killed => {}
        Some(0) => {
            if candidate.weight == Weight::Hint || input.signatures.has_tag(&candidate.finding.rule, RuleTag::UsageText)
            {
                candidate.weight = Weight::Fallback;
            }
            candidate = candidate.at_most(Confidence::Medium);
        }
        Some(132 | 133 | 135 | 136 | 139) if candidate.weight == Weight::Hint => candidate.weight = Weight::Fallback,
        // A guess from loose words yields to an exit code that has a meaning.
        Some(code)
            if candidate.finding.confidence == Confidence::Low
                && (matches!(code, 126 | 127) || exit_codes::meaning(code).is_some()) =>
        {
            candidate.weight = Weight::Fallback;
        }
        // The main process failed by itself, and took the hook with it.
        Some(_) if hook_failed && sure => {
            candidate = candidate.at_most(Confidence::Medium);
            candidate.weight = Weight::Underlying;
        }
        _ => {}
    }
    Some(candidate)
}

fn by_exit_code(input: &DiagnosisInput) -> Option<Candidate> {
    let ended = input.termination?;
    let (who, after) = (input.who(), input.after());
    let found = |rule, cause, confidence, summary: String| {
        Candidate::new(rule, cause, confidence, Weight::ExitCode, summary)
            .citing(input.ending())
            .citing(input.proof(None))
    };
    if ended.reason == "ContainerStatusUnknown" || (ended.reason == "Unknown" && ended.exit_code == 255) {
        let summary = format!(
            "{who} was lost, as when its node or runtime restarts; exit code {} is the kubelet's placeholder.",
            ended.exit_code
        );
        let mut lost = found("container-lost", Cause::Killed, Confidence::Low, summary)
            .citing([input.status_quote(&ended.message)])
            .suggesting("Check whether the node restarted, or its container runtime did, at that time.");
        lost.weight = Weight::Stopped;
        return Some(lost);
    }
    let program =
        input.container.command.first().map(|program| format!(" by {}", clip(program, 80))).unwrap_or_default();
    let signal = ended.signal.filter(|signal| *signal > 0).unwrap_or(ended.exit_code.saturating_sub(128));
    Some(match (ended.exit_code, signal) {
        (0, _) if input.occurrence.symptom != Symptom::Exited => return None,
        (0, _) => {
            let brief = input.run_seconds().is_none_or(|run| run <= 60);
            let quiet = input.log.complaint().is_none() && input.container.liveness_probe.is_none();
            let summary = format!("{who} finished with exit code 0{after}, but its Pod expects it to keep running.");
            found("exit-zero", Cause::ExitedImmediately, if brief && quiet { Confidence::High } else { Confidence::Medium }, summary)
                .citing((!input.container.command.is_empty()).then(|| input.spec_quote(&format!("command: {}", as_list(&input.container.command)))))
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
        // The program aborted itself after saying why.
        (_, 5 | 6) if input.log.has_last_words() => return None,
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
        (_, 1 | 2 | 3 | 9 | 15) => killed(input, signal, found),
        (code, _) => {
            let known = exit_codes::meaning(code)?;
            let said = input.log.complaint().map(|error| format!("; its log says: {}", message::shorten(&error, 200)));
            let summary = format!("{who} exited with {}{}", known.description, said.unwrap_or(".".into()));
            found("exit-code", known.cause, known.confidence, summary).suggesting(known.advice)
        }
    })
}

fn killed(
    input: &DiagnosisInput,
    signal: i32,
    found: impl Fn(&'static str, Cause, Confidence, String) -> Candidate,
) -> Candidate {
    let (who, after) = (input.who(), input.after());
    let restarted =
        input.events(&["SandboxChanged", "Killing", "TaintManagerEviction"]).find(|event| input.during_run(event));
    if signal == 9 && input.pod.deletion_started_at.is_some() {
        let grace = duration(input.pod.grace_period_seconds.unwrap_or(30));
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
