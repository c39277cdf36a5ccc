//! What probes and hooks print is log text, which the kubelet copies into its messages.

use crate::api::Occurrence;

const WITHHELD: &str = "(output withheld)";
/// How the kubelet begins a message about a probe.
const PROBES: [&str; 3] = ["Liveness probe", "Readiness probe", "Startup probe"];
const PROBE_RESULTS: [&str; 3] = ["failed", "errored", "warning"];
/// All that the kubelet says of a hook, when it leaves the output out.
const BARE: [&str; 4] = ["FailedPostStartHook", "PostStartHook failed", "PreStopHook failed", "PostStartHookError"];
/// Phrases that a number follows, which is kept.
const CODES: [&str; 2] = ["statuscode: ", "exited with "];
/// The phrases that diagnosis looks for, and what stands for each.
const PHRASES: [(&str, &str); 12] = [
    ("connection refused", "connection refused"),
    ("refused", "refused"),
    ("deadline exceeded", "timeout"),
    ("timed out", "timeout"),
    ("timeout", "timeout"),
    ("executable file not found", "executable file not found"),
    ("no such file or directory", "no such file or directory"),
    ("not found", "command not found"),
    ("permission denied", "permission denied"),
    ("http response to https client", "HTTP response to HTTPS client"),
    ("malformed http response", "malformed HTTP response"),
    ("tls: ", "tls: error"),
];

/// Leaves of each such message only fixed words that say what kind of failure it was.
pub fn probe_and_hook_output(occurrence: &mut Occurrence) {
    for event in &mut occurrence.events {
        withhold(&mut event.message, tells_of_output(&event.reason));
    }
    if let Some(waiting) = &mut occurrence.waiting {
        withhold_status(&mut waiting.reason, &mut waiting.message);
    }
    if let Some(pod) = &mut occurrence.pod {
        withhold_status(&mut pod.reason, &mut pod.message);
        pod.conditions.iter_mut().for_each(|it| withhold_status(&mut it.reason, &mut it.message));
    }
}

fn withhold_status(reason: &mut String, message: &mut String) {
    let is_output = tells_of_output(reason) || is_about_a_hook(message);
    // Old kubelets put the hook's error in the place of the reason.
    if is_output && reason.contains(' ') {
        *message = format!("{reason} {message}");
        *reason = "PostStartHookError".into();
    }
    withhold(message, is_output);
}

fn tells_of_output(reason: &str) -> bool {
    matches!(reason, "Unhealthy" | "ProbeWarning") || is_about_a_hook(reason)
}

fn is_about_a_hook(text: &str) -> bool {
    ["PostStartHook", "PostStart Hook", "PreStopHook", "lifecycle hook"].iter().any(|words| text.contains(words))
}

fn withhold(message: &mut String, is_output: bool) {
    let openings = PROBES.iter().flat_map(|probe| PROBE_RESULTS.map(|result| format!("{probe} {result}")));
    let probe = openings.into_iter().find(|opening| message.contains(opening));
    if message.is_empty() || BARE.contains(&message.as_str()) {
        return;
    }
    if !(is_output || probe.is_some() || is_about_a_hook(message)) {
        return;
    }
    let mut kept: Vec<String> = CODES.iter().filter_map(|phrase| code(message, phrase)).collect();
    let lower = message.to_ascii_lowercase();
    for (_, shown) in PHRASES.iter().filter(|(phrase, _)| lower.contains(phrase)) {
        let is_repeat = |known: &String| known.contains(shown.trim_start_matches("command "));
        if !kept.iter().any(is_repeat) {
            kept.push((*shown).to_owned());
        }
    }
    let said = probe.into_iter().chain(Some(kept.join(", ")).filter(|kept| !kept.is_empty()));
    *message = format!("{} {WITHHELD}", said.collect::<Vec<_>>().join(": ")).trim_start().to_owned();
}

fn code(message: &str, phrase: &str) -> Option<String> {
    let digits = message.split_once(phrase)?.1.split(|character: char| !character.is_ascii_digit()).next()?;
    (1..=3).contains(&digits.len()).then(|| format!("{phrase}{digits}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{EventRecord, PodCondition, PodFacts, Waiting};

    #[test]
    fn only_the_kind_of_failure_is_left_of_what_a_probe_or_hook_printed() {
        for (reason, message, expected) in [
            ("Unhealthy", "Readiness probe failed: patient 4711", "Readiness probe failed (output withheld)"),
            (
                "Unhealthy",
                "Liveness probe failed: HTTP probe failed with statuscode: 503",
                "Liveness probe failed: statuscode: 503 (output withheld)",
            ),
            (
                "Unhealthy",
                "Startup probe errored: patient: connect: Connection refused",
                "Startup probe errored: connection refused (output withheld)",
            ),
            ("ProbeWarning", "patient 4711", "(output withheld)"),
            (
                "PostStartHookError",
                "Exec lifecycle hook ([sh]) failed - error: command 'sh' exited with 3: , message: \"patient 4711\"",
                "exited with 3 (output withheld)",
            ),
            ("FailedPreStopHook", "PreStopHook failed", "PreStopHook failed"),
            ("FailedMount", "secret \"db\" not found", "secret \"db\" not found"),
        ] {
            let build = |message: &str| {
                let (reason, message) = (reason.to_owned(), message.to_owned());
                let event = EventRecord { reason: reason.clone(), message: message.clone(), ..Default::default() };
                let condition = PodCondition { reason: reason.clone(), message: message.clone(), ..Default::default() };
                Occurrence {
                    events: vec![event],
                    pod: Some(PodFacts { conditions: vec![condition], ..Default::default() }),
                    waiting: Some(Waiting { reason, message }),
                    ..Default::default()
                }
            };
            let mut occurrence = build(message);
            for _ in 0..2 {
                probe_and_hook_output(&mut occurrence);
                assert_eq!(occurrence, build(expected));
            }
        }
    }
}
