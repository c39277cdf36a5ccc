//! Lifecycle hooks that failed. Current kubelets say only that one did, so the spec is often the evidence.

use super::{
    context::{as_list, unsplit},
    finding::{Candidate, Weight, clip},
    probes::describe,
    scene::{Scene, event_quote},
    signatures::Fixed,
};
use crate::api::{Cause, Confidence, EventRecord, Handler, Symptom};

static EXIT_CODE: Fixed = Fixed::new(r"exited with (?P<it>\d+)");
static OUTPUT: Fixed = Fixed::new(r#"message: "(?P<it>.+)""#);
static NOT_FOUND: Fixed = Fixed::new(r"no such file or directory|not found");

struct Hook<'a> {
    name: &'static str,
    cause: Cause,
    handler: Option<&'a Handler>,
}

pub fn failed(scene: &Scene) -> Vec<Candidate> {
    let container = scene.container;
    let post_start =
        Hook { name: "postStart", cause: Cause::PostStartHookFailed, handler: container.post_start.as_ref() };
    let pre_stop = Hook { name: "preStop", cause: Cause::PreStopHookFailed, handler: container.pre_stop.as_ref() };
    let mut found: Vec<_> =
        [failure(scene, &post_start, &["FailedPostStartHook"]), failure(scene, &pre_stop, &["FailedPreStopHook"])]
            .into_iter()
            .flatten()
            .collect();
    if found.is_empty() && scene.occurrence.symptom == Symptom::HookFailed {
        let stopping = scene.pod.deletion_started_at.is_some() && pre_stop.handler.is_some();
        let hook = if stopping || (post_start.handler.is_none() && pre_stop.handler.is_some()) {
            pre_stop
        } else {
            post_start
        };
        found.push(explain(scene, &hook, "").at_most(Confidence::Medium));
    }
    found
}

fn failure(scene: &Scene, hook: &Hook, reasons: &'static [&'static str]) -> Option<Candidate> {
    let is_post_start = hook.cause == Cause::PostStartHookFailed;
    let waiting = scene.occurrence.waiting.as_ref().filter(|waiting| {
        is_post_start && waiting.reason.to_ascii_lowercase().replace(' ', "").contains("poststarthook")
    });
    // Events are rate-limited, so an old one still speaks for an instance that was stopped just as early.
    let stopped_early = is_post_start
        && matches!(scene.exit_code(), Some(0 | 137 | 143))
        && scene.run_seconds().is_some_and(|run| run - 10 <= scene.pod.grace_period_seconds.unwrap_or(30));
    let is_its_own =
        |event: &&EventRecord| hook.handler.is_some() || !event.container.is_empty() || scene.container.name.is_empty();
    let event = scene
        .events(reasons)
        .filter(is_its_own)
        .find(|event| scene.during_run(event) || stopped_early || scene.occurrence.symptom == Symptom::HookFailed);
    if waiting.is_none() && event.is_none() {
        return None;
    }
    let details = [
        waiting.map(|waiting| &waiting.message),
        waiting.map(|waiting| &waiting.reason),
        event.map(|event| &event.message),
    ];
    let detail = details.into_iter().flatten().max_by_key(|text| text.len()).map_or("", |text| text);
    let mut candidate = explain(scene, hook, detail);
    let stated = event
        .map(event_quote)
        .into_iter()
        .chain(waiting.map(|waiting| scene.status_quote(&format!("{}: {}", waiting.reason, waiting.message))));
    candidate.finding.evidence.splice(0..0, stated);
    // A preStop hook runs only once something else has decided to stop the container.
    if !is_post_start && scene.pod.deletion_started_at.is_none() && scene.occurrence.symptom != Symptom::HookFailed {
        candidate.weight = Weight::Inferred;
    }
    Some(candidate)
}

fn explain(scene: &Scene, hook: &Hook, detail: &str) -> Candidate {
    let command = hook.handler.map_or(&[][..], |handler| &handler.command);
    let code = EXIT_CODE.group(detail, "it");
    let main_ended = hook.cause == Cause::PostStartHookFailed
        && scene.exit_code().is_some_and(|code| !matches!(code, 137 | 143))
        && scene.log.stop_signal().is_none();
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
            let output =
                OUTPUT.group(detail, "it").map(|output| format!(": {}", clip(output.trim_end_matches("\\n"), 140)));
            (
                format!("exited with {code}{}", output.unwrap_or_default()),
                "Run the hook's command by hand in the container to see why it fails.".into(),
            )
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
        if scene.container.name.is_empty() { String::new() } else { format!(" of container {}", scene.container.name) };
    let summary = format!("The {} hook{target}{owner} {what}.", hook.name);
    let written = hook.handler.map(|handler| {
        if command.is_empty() { handler.target.clone() } else { format!("command: {}", as_list(command)) }
    });
    let mut candidate =
        Candidate::new("lifecycle-hook", hook.cause.clone(), Confidence::High, Weight::Stopped, summary)
            .citing(written.map(|written| scene.spec_quote(&format!("lifecycle.{}: {written}", hook.name))))
            .citing(scene.ending())
            .citing(scene.last_words())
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
