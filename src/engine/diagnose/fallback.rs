//! What to say and to suggest when no rule explains a failure, and when repeating it outside the cluster would help.

use std::collections::BTreeSet;

use super::{
    candidate::{Candidate, Weight},
    command::Command,
    input::{DiagnosisInput, event_quote},
    log::message,
};
use crate::api::{Cause, Confidence, Suggestion, Symptom};

/// A failure that takes longer than this to come depends on traffic or data.
const PROMPT_SECONDS: i64 = 60;

/// Admits that the evidence does not tell, and shows the best of it.
pub fn unknown(input: &DiagnosisInput) -> Candidate {
    let who = input.who();
    let what = match (input.termination, &input.occurrence.waiting) {
        _ if input.occurrence.symptom == Symptom::Requested => "Nothing has failed".into(),
        (Some(ended), _) => format!("{who} exited with code {}{}", ended.exit_code, input.after()),
        (None, Some(waiting)) => format!("{who} is waiting in {}", waiting.reason),
        (None, None) if input.occurrence.symptom == Symptom::Pending => "The Pod is still Pending".into(),
        (None, None) => format!("{who} failed"),
    };
    let missing = input.occurrence.log.as_ref().and_then(|log| log.missing);
    let summary = match (input.log.complaint(), input.log.last_line(), missing) {
        _ if input.occurrence.symptom == Symptom::Requested => format!("{what}; this report was asked for."),
        (Some(error), ..) => format!("{what}; its log says: {}", message::shorten(&error, 240)),
        (_, Some(last), _) => format!("{what}; its log ends with: {}", message::shorten(&message::of(last), 240)),
        (_, _, Some(reason)) if input.termination.is_some() => {
            format!("{what}, and its log is not available ({reason:?}).")
        }
        _ if input.termination.is_some() => format!("{what} without printing anything."),
        _ => format!("{what}, and nothing shows why."),
    };
    let warnings =
        input.occurrence.events.iter().rev().filter(|event| event.kind == "Warning" && event.reason != "BackOff");
    Candidate::new("", Cause::Unknown, Confidence::Low, Weight::Fallback, summary)
        .citing(input.occurrence.cron_job.as_deref().into_iter().flat_map(super::cron::settings))
        .citing(input.proof(None))
        .citing(input.ending())
        .citing(
            input
                .occurrence
                .waiting
                .iter()
                .filter(|_| input.termination.is_none())
                .map(|waiting| input.status_quote(&waiting.message)),
        )
        .citing(warnings.take(2).map(event_quote))
        .running(by_circumstance(input))
}

/// Where to look next, by what sets this failure apart.
fn by_circumstance(input: &DiagnosisInput) -> Vec<Suggestion> {
    let advice = |text: String| Suggestion { text, command: String::new() };
    if input.occurrence.symptom == Symptom::Requested {
        return Vec::new();
    }
    if input.termination.is_none_or(|ended| ended.never_ran()) && input.log.last_line().is_none() {
        let describe = input.kubectl("describe pod").value(&input.pod.name);
        return Vec::from_iter(
            describe.to("The program has not run, so the reason is in the Pod's events or in the kubelet's log."),
        );
    }
    let on_node = only_node(input).and_then(|node| {
        let text = format!("Every Pod that failed ran on node {node}: see whether the workload runs elsewhere, and what sets that node apart.");
        Command::new("kubectl describe node").value(node).to(&text)
    });
    let on_volume = input.lasting_mounts().next().map(|mount| {
        advice(format!(
            "Volume {} at {} keeps what earlier runs left. Check its owner, free space and contents, and copy it first if you change any.",
            mount.volume, mount.path
        ))
    });
    on_node.into_iter().chain(on_volume).collect()
}

/// The node, if several Pods failed and all on the same one.
fn only_node<'a>(input: &DiagnosisInput<'a>) -> Option<&'a str> {
    let node = &input.occurrence.node.as_ref()?.name;
    let occurrences = &input.spec?.occurrences;
    let pods: BTreeSet<_> = occurrences.iter().filter_map(|other| Some(&other.pod.as_ref()?.name)).collect();
    let all_there = occurrences.iter().all(|other| other.node.as_ref().is_some_and(|its| its.name == *node));
    (pods.len() > 1 && all_there).then_some(node)
}

/// Offers to repeat the command where the image and the command alone can show the same failure.
pub fn reproducible(input: &DiagnosisInput, candidate: Candidate) -> Candidate {
    use Cause::*;
    let container = input.container;
    let words = || container.command.iter().chain(&container.args);
    let is_incomplete = words().any(|word| {
        word.contains("[REDACTED") || container.env_names.iter().any(|name| word.contains(&format!("$({name})")))
    });
    let names_mount = |text: &String| input.own_mounts().any(|mount| text.contains(&mount.path));
    let uses_volume = words().any(names_mount) || candidate.finding.evidence.iter().any(|it| names_mount(&it.quote));
    let is_bare =
        input.own_mounts().next().is_none() && container.env_names.is_empty() && container.env_from.is_empty();
    let could_repeat = match candidate.finding.cause {
        CommandNotFound | CommandNotExecutable | InvalidArguments | MissingModule | MissingFile | PermissionDenied
        | ReadOnlyFilesystem => !uses_volume,
        InvalidConfig | MissingEnvVar | ExitedImmediately | UnhandledException | NativeCrash | Unknown | Custom(_) => {
            is_bare
        }
        _ => false,
    };
    let is_prompt = input.termination.is_some() && input.run_seconds().is_none_or(|run| run <= PROMPT_SECONDS);
    // A start error that no rule knows is the node's runtime's.
    let is_runtimes = candidate.finding.cause == Unknown && input.termination.is_some_and(|ended| ended.never_ran());
    if could_repeat && is_prompt && !is_incomplete && !is_runtimes {
        candidate.running(docker_run(input))
    } else {
        candidate
    }
}

/// The `docker run` line that repeats the container's command.
fn docker_run(input: &DiagnosisInput) -> Option<Suggestion> {
    let container = input.container;
    let user = container.security.run_as_user.map(|user| user.to_string()).unwrap_or_default();
    let run =
        if container.security.read_only_root_filesystem { "docker run --rm --read-only" } else { "docker run --rm" };
    Command::new(run)
        .option("--user", &user)
        .option("--workdir", &container.working_dir)
        .option("--entrypoint", container.command.first().map_or("", |program| program))
        .image(&container.image, container.command.iter().skip(1).chain(&container.args))
        .to("Repeat the command outside the cluster, adding the variables and volumes that it needs.")
}
