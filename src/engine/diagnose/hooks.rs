//! Lifecycle hooks that failed. Current kubelets say only that one did, so the spec is often the evidence.

use super::{
    candidate::{Candidate, Weight},
    command::{as_list, unsplit},
    from_log,
    input::{DiagnosisInput, event_quote},
    probes::describe,
};
use crate::{
    api::{Cause, Confidence, EventRecord, Handler, Symptom},
    text::pattern::Fixed,
};

static EXIT_CODE: Fixed = Fixed::new(r"exited with (?P<it>\d+)");
static OUTPUT: Fixed = Fixed::new(r#"message: "(?P<it>.+)""#);
static NOT_FOUND: Fixed = Fixed::new(r"no such file or directory|not found");

struct Hook<'a> {
    name: &'static str,
    cause: Cause,
    handler: Option<&'a Handler>,
}

pub fn failed(input: &DiagnosisInput) -> Vec<Candidate> {
    let container = input.container;
    let post_start =
        Hook { name: "postStart", cause: Cause::PostStartHookFailed, handler: container.post_start.as_ref() };
    let pre_stop = Hook { name: "preStop", cause: Cause::PreStopHookFailed, handler: container.pre_stop.as_ref() };
    let mut found: Vec<_> =
        [failure(input, &post_start, &["FailedPostStartHook"]), failure(input, &pre_stop, &["FailedPreStopHook"])]
            .into_iter()
            .flatten()
            .collect();
    if found.is_empty() && input.occurrence.symptom == Symptom::HookFailed {
        let stopping = input.pod.deletion_started_at.is_some() && pre_stop.handler.is_some();
        let hook = if stopping || (post_start.handler.is_none() && pre_stop.handler.is_some()) {
            pre_stop
        } else {
            post_start
        };
        found.push(explain(input, &hook, "").at_most(Confidence::Medium));
    }
    found
}

fn failure(input: &DiagnosisInput, hook: &Hook, reasons: &'static [&'static str]) -> Option<Candidate> {
    let is_post_start = hook.cause == Cause::PostStartHookFailed;
    let waiting = input.occurrence.waiting.as_ref().filter(|waiting| {
        is_post_start && waiting.reason.to_ascii_lowercase().replace(' ', "").contains("poststarthook")
    });
    // Events are rate-limited, so an old one still speaks for an instance that was stopped just as early.
    let stopped_early = is_post_start
        && matches!(input.exit_code(), Some(0 | 137 | 143))
        && input.run_seconds().is_some_and(|run| run - 10 <= input.pod.grace_period_seconds.unwrap_or(30));
    let is_its_own =
        |event: &&EventRecord| hook.handler.is_some() || !event.container.is_empty() || input.container.name.is_empty();
    let event = input
        .events(reasons)
        .filter(is_its_own)
        .find(|event| input.during_run(event) || stopped_early || input.occurrence.symptom == Symptom::HookFailed);
    if waiting.is_none() && event.is_none() {
        return None;
    }
    let details = [
        waiting.map(|waiting| &waiting.message),
        waiting.map(|waiting| &waiting.reason),
        event.map(|event| &event.message),
    ];
    let detail = details.into_iter().flatten().max_by_key(|text| text.len()).map_or("", |text| text);
    let mut candidate = explain(input, hook, detail);
    let stated = event
        .map(event_quote)
        .into_iter()
        .chain(waiting.map(|waiting| input.status_quote(&format!("{}: {}", waiting.reason, waiting.message))));
    candidate.finding.evidence.splice(0..0, stated);
    // A preStop hook runs only once something else has decided to stop the container.
    if !is_post_start && input.pod.deletion_started_at.is_none() && input.occurrence.symptom != Symptom::HookFailed {
        candidate.weight = Weight::Inferred;
    }
    Some(candidate)
}

fn explain(input: &DiagnosisInput, hook: &Hook, detail: &str) -> Candidate {
    let command = hook.handler.map_or(&[][..], |handler| &handler.command);
    let code = EXIT_CODE.group(detail, "it");
    let main_ended = hook.cause == Cause::PostStartHookFailed
        && input.exit_code().is_some_and(|code| !matches!(code, 137 | 143))
        && input.log.stop_signal().is_none();
    let killed = "A hook is killed when the container's main process ends: check that the main command keeps running, and see its exit code and log.";
    let run_bit = "Check that the hook's script has its run bit (chmod +x) and begins with a shebang (#!) line.";
    let (what, advice): (String, String) = match (unsplit(command), code) {
        (Some(split), _) => (
            "cannot run, because its command is one string and the arguments must be separate elements".into(),
            format!("Write the program and its arguments as separate elements: command: {split}."),
        ),
        (_, Some("126")) => (
            "exited with 126: its command cannot be executed, for lack of the run bit or a shebang".into(),
            run_bit.into(),
        ),
        (_, Some("137")) => {
            ("was killed (137), typically because the container's main process had ended".into(), killed.into())
        }
        (_, Some("127")) => (
            "exited with 127: a command that it needs is not in the image".into(),
            "Check the hook's paths, and that the image has the commands that it uses.".into(),
        ),
        (_, Some(code)) => {
            let printed = OUTPUT.group(detail, "it").unwrap_or_default().replace("\\n", "\n").replace("\\\"", "\"");
            let output = from_log::output(input, &printed);
            let says = output.as_ref().map(|output| format!(": {}", output.says.trim_end_matches('.')));
            let known = output.and_then(|output| output.candidate?.finding.suggestions.into_iter().next());
            let by_hand = "Run the hook's command by hand in the container to see why it fails.";
            (format!("exited with {code}{}", says.unwrap_or_default()), known.map_or(by_hand.into(), |step| step.text))
        }
        _ if detail.contains("permission denied") => {
            ("cannot be executed, for lack of the run bit or a shebang".into(), run_bit.into())
        }
        _ if NOT_FOUND.is_match(detail) => (
            "names a command that is not in the image".into(),
            "Check the hook's path, and that the image has that command.".into(),
        ),
        _ if command.is_empty() && hook.handler.is_some() => (
            "failed".into(),
            "Check that the program is listening when the hook calls it: postStart runs at once, and is not retried."
                .into(),
        ),
        _ if main_ended => {
            ("failed, perhaps killed (137) because the container's main process had ended".into(), killed.into())
        }
        _ => (
            "failed".into(),
            format!("The kubelet does not say why, so run the hook by hand in the container. {run_bit}"),
        ),
    };
    let target = hook.handler.map(|handler| format!(" {}", describe(handler))).unwrap_or_default();
    let owner =
        if input.container.name.is_empty() { String::new() } else { format!(" of container {}", input.container.name) };
    let summary = format!("The {} hook{target}{owner} {what}.", hook.name);
    let written = hook.handler.map(|handler| {
        if command.is_empty() { handler.target.clone() } else { format!("command: {}", as_list(command)) }
    });
    let mut candidate =
        Candidate::new("lifecycle-hook", hook.cause.clone(), Confidence::High, Weight::Stopped, summary)
            .citing(written.map(|written| input.spec_quote(&format!("lifecycle.{}: {written}", hook.name))))
            .citing(input.ending())
            .citing(input.last_words())
            .suggesting(&advice);
    for (applies, more) in
        [(code == Some("126") || (code.is_none() && advice == killed), run_bit), (code == Some("137"), killed)]
    {
        if applies && advice != more {
            candidate = candidate.suggesting(more);
        }
    }
    candidate
}
