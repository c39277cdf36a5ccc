//! What a failing probe's events say about the program behind it.

use jiff::Timestamp;

use crate::api::EventRecord;

/// Answers that no amount of waiting changes.
const WRONG: [&str; 10] = [
    "statuscode: 400",
    "statuscode: 401",
    "statuscode: 403",
    "statuscode: 404",
    "statuscode: 405",
    "statuscode: 410",
    "http response to https client",
    "malformed http response",
    "executable file not found",
    "does not implement the grpc health protocol",
];
const BROKEN: [&str; 8] = [
    "statuscode: 500",
    "statuscode: 502",
    "statuscode: 504",
    "timeout",
    "timed out",
    "deadline exceeded",
    "no route to host",
    "connection reset",
];
const STANDBY: [&str; 6] = ["standby", "standing by", "not the leader", "not leader", "follower", "passive"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Answer {
    /// The probe asks for something that the program does not offer.
    Wrong,
    /// The program hangs, or fails in answering.
    Broken,
    /// The probe's command says that another Pod has the lead.
    Standby,
    /// Such as 503 or a refused connection, which a program that is starting or standing by gives too.
    NotNow,
}

pub(super) struct ProbeFailure {
    pub answer: Answer,
    pub is_start_up: bool,
    /// Since when no other answer has come.
    pub steady_since: Timestamp,
    pub count: u32,
}

/// The latest failure of the container's readiness or start-up probe, among those seen from `since` on.
pub(super) fn latest<'a>(
    events: impl Iterator<Item = &'a EventRecord>,
    container: &str,
    since: Timestamp,
) -> Option<ProbeFailure> {
    let is_start_up = |event: &EventRecord| event.message.contains("Startup probe ");
    let failures: Vec<_> = events
        .filter(|event| event.reason == "Unhealthy" && event.container == container && event.last_seen >= Some(since))
        .filter(|event| is_start_up(event) || event.message.contains("Readiness probe "))
        .collect();
    let last = failures.iter().max_by_key(|event| event.last_seen)?;
    let answer = classify(&last.message);
    let others = failures.iter().filter(|event| classify(&event.message) != answer);
    let changes = others.filter_map(|event| event.last_seen).chain(last.first_seen);
    Some(ProbeFailure {
        answer,
        is_start_up: is_start_up(last),
        steady_since: changes.fold(since, Timestamp::max),
        count: last.count,
    })
}

fn classify(message: &str) -> Answer {
    let message = message.to_ascii_lowercase();
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| message.contains(phrase));
    match () {
        () if has(&WRONG) => Answer::Wrong,
        () if has(&BROKEN) => Answer::Broken,
        // The kubelet quotes the URL of a request that fails, and its path may hold any word.
        () if has(&STANDBY) && !message.contains("://") => Answer::Standby,
        () => Answer::NotNow,
    }
}
