//! What happened, in order.

use jiff::{SignedDuration, Timestamp};

use super::{page::Block, words};
use crate::{
    api::{Episode, EventRecord, FailureReport, LedgerEntry, Occurrence, Outcome, Resolution, Symptom},
    text::cut_end,
};

const MAX_ENTRIES: usize = 12;
const MAX_EPISODES: usize = 3;
const KEPT_FROM_THE_START: usize = 3;
/// The proof and `-o yaml` have the messages in full.
const LONGEST_MESSAGE: usize = 110;
const LEAD_UP: SignedDuration = SignedDuration::from_mins(5);

/// The section's title, which holds the date when there is only one, and its rows.
pub fn section(report: &FailureReport) -> (String, Block) {
    let mut entries: Vec<_> = entries(report).into_iter().filter_map(|(at, text)| Some((at?, text))).collect();
    entries.sort_by_key(|(at, _)| at.as_second());
    entries.dedup();
    let left_out = entries.len().saturating_sub(MAX_ENTRIES);
    if left_out > 0 {
        entries.drain(KEPT_FROM_THE_START..KEPT_FROM_THE_START + left_out);
    }

    let mut days: Vec<_> = entries.iter().map(|(at, _)| at.strftime("%Y-%m-%d").to_string()).collect();
    days.dedup();
    let (title, format) = match days.as_slice() {
        [day] => (format!("Timeline ({day}, UTC)"), "%H:%M:%S"),
        _ => ("Timeline (UTC)".into(), "%b %d %H:%M:%S"),
    };
    let row = |(at, text): (Timestamp, String)| (at.strftime(format).to_string(), text);
    let mut rows: Vec<_> = entries.into_iter().map(row).collect();
    if left_out > 0 {
        rows.insert(KEPT_FROM_THE_START, (String::new(), format!("[{left_out} more]")));
    }
    (title, Block::rows(rows))
}

/// When the report was open before, the latest first. Their causes are left out, so that none is taken for today's.
pub fn earlier_episodes(report: &FailureReport, now: Timestamp) -> Block {
    let row = |episode: &Episode| {
        let when = format!("{} ago", words::age(Some(episode.last_seen), now));
        let resolved = words::age(Some(episode.resolved_at), now);
        (when, format!("{}, resolved {resolved} ago", words::counted(episode.count as usize, "failure")))
    };
    Block::rows(report.spec.earlier_episodes.iter().rev().take(MAX_EPISODES).map(row).collect())
}

fn entries(report: &FailureReport) -> Vec<(Option<Timestamp>, String)> {
    let spec = &report.spec;
    let mut entries = Vec::new();
    entries.extend(spec.job.iter().map(|job| (job.started_at, "Job started".to_owned())));
    if let Some(node) = &spec.node {
        entries.push((node.since.or(spec.episode_start()), "The node's trouble began".into()));
    } else if spec.occurrences.first().is_some_and(|first| spec.episode_start() < Some(first.at)) {
        entries.push((spec.episode_start(), "First seen".into()));
    }
    if let Some(pod) = spec.occurrences.first().and_then(|first| first.pod.as_ref()).filter(|_| spec.job.is_none()) {
        entries.insert(0, (pod.created_at, format!("{} created", pod.name)));
    }
    let lasting = |occurrence: &&Occurrence| occurrence.termination.is_none();
    let entry = |occurrence: &Occurrence| (Some(occurrence.at), happening(occurrence));
    // Within one second, a state begins before its warnings, and a container ends after them.
    entries.extend(spec.occurrences.iter().filter(lasting).map(entry));
    entries.extend(warnings(report));
    entries.extend(spec.occurrences.iter().filter(|occurrence| !lasting(occurrence)).map(entry));
    entries.extend(not_kept(report));
    entries.extend(spec.job.iter().filter_map(|job| match spec.outcome? {
        Outcome::Failed => Some((job.finished_at, format!("Job failed: {}", job.reason))),
        Outcome::Succeeded => Some((job.finished_at, "Job succeeded".into())),
        Outcome::Retrying => None,
        Outcome::Other(name) => Some((job.finished_at, format!("Job ended: {name}"))),
    }));
    let status = report.status.as_ref();
    for step in status.and_then(|status| status.remediation.as_ref()).iter().flat_map(|plan| &plan.history) {
        let text = if step.message.is_empty() { words::step_state(&step.state) } else { &step.message };
        entries.push((Some(step.at), format!("Remediation: {}", cut_end(text, LONGEST_MESSAGE))));
    }
    entries.extend(words::resolution(report).map(|resolution| {
        let text = match resolution {
            Resolution::Recovered => "Recovered".into(),
            Resolution::Removed => format!("{} found deleted", spec.subject.kind),
            Resolution::Superseded => "Put down to its node's failure".into(),
            Resolution::Other(name) => format!("Resolved: {name}"),
        };
        (status.and_then(|status| status.resolved_at), text)
    }));
    entries
}

/// The failures that were counted, but whose evidence was not kept.
fn not_kept(report: &FailureReport) -> impl Iterator<Item = (Option<Timestamp>, String)> {
    let is_kept = |entry: &LedgerEntry| {
        let is_same =
            |kept: &Occurrence| kept.at >= entry.at && kept.pod.as_ref().is_some_and(|pod| pod.name == entry.pod);
        entry.pod.is_empty()
            || Some(entry.at) < report.spec.episode_since
            || report.spec.occurrences.iter().any(is_same)
    };
    report.spec.ledger.entries.iter().filter(move |entry| !is_kept(entry)).map(|entry| match entry.through {
        ..=1 => (Some(entry.at), format!("{} failed too", entry.pod)),
        run => (Some(entry.at), format!("{} failed again, on run {run}", entry.pod)),
    })
}

/// The first of each kind of warning, leaving out those that only repeat another entry.
fn warnings(report: &FailureReport) -> Vec<(Option<Timestamp>, String)> {
    let spec = &report.spec;
    let of_subject = spec.job.iter().map(|job| &job.events).chain(spec.node.iter().map(|node| &node.events));
    let all = of_subject.chain(spec.occurrences.iter().map(|occurrence| &occurrence.events)).flatten();
    let is_verdict = |event: &EventRecord| spec.job.as_ref().is_some_and(|job| job.reason == event.reason);
    // A node's events reach back to its first boot.
    let began =
        spec.node.as_ref().and_then(|node| node.since?.checked_sub(LEAD_UP).ok().max(spec.previously_resolved_at()));
    let is_notable = |event: &&EventRecord| match event.reason.as_str() {
        _ if is_verdict(event) || event.last_seen < began => false,
        "BackOff" | "CgroupV1" | "InvalidDiskCapacity" => false,
        "Killing" => event.message.contains("probe"),
        "NodeNotReady" | "NodeReady" | "Starting" => true,
        _ => event.kind == "Warning",
    };
    let mut events: Vec<_> = all.filter(is_notable).collect();
    events.sort_by_key(|event| (&event.reason, event.first_seen));
    events.dedup_by_key(|event| &event.reason);
    let entry = |event: &EventRecord| {
        let times = if event.count > 1 { format!(" (x{})", event.count) } else { String::new() };
        // A warning can go on repeating from one episode into the next.
        let is_older = event.first_seen < spec.previously_resolved_at();
        (
            if is_older { event.last_seen } else { event.first_seen },
            format!("{}{times}: {}", event.reason, cut_end(&event.message, LONGEST_MESSAGE)),
        )
    };
    events.into_iter().map(entry).collect()
}

fn happening(occurrence: &Occurrence) -> String {
    let pod = occurrence.pod.as_ref().map_or("A Pod", |pod| &pod.name);
    let waiting = occurrence.waiting.as_ref().map(|waiting| format!(": {}", waiting.reason)).unwrap_or_default();
    let exit = occurrence.termination.as_ref().map(words::exit);
    match (occurrence.symptom, exit) {
        (Symptom::Exited, Some(exit)) => format!("{pod} exited {exit}"),
        (Symptom::Exited, None) => format!("{pod} ended"),
        (Symptom::CannotStart, _) => format!("{pod} could not start{waiting}"),
        (Symptom::HookFailed, Some(exit)) => format!("{pod}: a hook failed; exited {exit}"),
        (Symptom::HookFailed, None) => format!("{pod}: a hook failed"),
        (Symptom::Pending, _) => format!("{pod} began to wait{waiting}"),
        (Symptom::Rejected, _) => format!("{pod} was refused by its node"),
        (Symptom::Evicted, _) => format!("{pod} was evicted"),
        (Symptom::Preempted, _) => format!("{pod} was preempted"),
        (Symptom::Stopped, _) => format!("{pod} was stopped for taking too long"),
        (Symptom::CannotCreatePods, _) => "Pods could not be created".into(),
        (Symptom::NeverReady, _) => format!("{pod} ran but did not become Ready"),
        (Symptom::StuckTerminating, _) => format!("{pod} did not finish terminating"),
        (Symptom::SidecarRunning, _) => format!("{pod} finished, but a sidecar runs on"),
        (Symptom::Stalled, _) => format!("{pod} ran past its expected time"),
        (Symptom::NoLongerReady, _) => format!("{pod} stopped being Ready"),
        (Symptom::RolloutStalled, _) => "The rollout stopped making progress".into(),
        (Symptom::ScheduleMissed, _) => "A scheduled run did not start".into(),
        (Symptom::Misconfigured, _) => "The Service was found not to fit its Pods".into(),
        (Symptom::Requested, _) => format!("{pod} recorded on request"),
        (Symptom::Other(name), _) => format!("{pod}: {name}"),
    }
}
