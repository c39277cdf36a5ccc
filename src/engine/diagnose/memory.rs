//! Kills by the kernel for memory, and a full heap behind a program that stopped answering.

use super::{
    candidate::{Candidate, Weight},
    from_log,
    input::{DiagnosisInput, run_seconds},
    refine::limits::{TINY_LIMIT, with_limits},
};
use crate::{
    api::{Cause, Confidence, Occurrence, quantity::format_bytes},
    text::duration,
};

/// A program that is killed sooner than this needs more memory to start, and has had no time to leak.
const SHORTEST_LEAK_SECONDS: i64 = 300;

pub fn oom_killed(input: &DiagnosisInput) -> Option<Candidate> {
    let ended = input.termination.filter(|ended| ended.reason == "OOMKilled")?;
    let (who, after) = (input.who(), input.after());
    let found = |summary: String| {
        Candidate::new("oom-killed", Cause::OutOfMemory, Confidence::High, Weight::Overriding, summary)
            .citing(input.ending())
    };
    let Some((limit, bytes)) = input.memory_limit() else {
        let summary = format!(
            "{who} has no memory limit and was killed{after} when its node, or its Pod as a whole, ran out of memory."
        );
        return Some(
            found(summary)
                .citing(input.last_words())
                .suggesting("Set a memory request that covers its real use, so that it is placed on a node with room."),
        );
    };
    let its = if input.has_own_memory_limit() { "its" } else { "its Pod's" };
    let heap = input.container.heap.as_ref().filter(|heap| heap.bytes as f64 > bytes * 0.9);
    let summary = match heap {
        Some(heap) => {
            let size = format_bytes(heap.bytes.unsigned_abs());
            format!(
                "{who} was killed at {its} {limit} memory limit, which leaves no room for a {} heap of {size}.",
                heap.runtime
            )
        }
        None if bytes < TINY_LIMIT => {
            format!("{who} was killed at once: {its} memory limit of {limit} is too small to start in.")
        }
        None if !matches!(ended.exit_code, 137 | 9) => {
            format!("A process in container {} was killed{after} at the {limit} memory limit.", input.container.name)
        }
        None if input.run_seconds().is_some_and(|run| run <= 5) => {
            format!("{who} was killed while starting, at {its} {limit} memory limit.")
        }
        None => format!("{who} was killed{after} at {its} {limit} memory limit."),
    };
    let mut candidate = with_limits(input, found(summary)).citing(input.last_words());
    let in_memory =
        |name: &str| input.pod.volumes.iter().any(|volume| volume.name == name && volume.source == "Memory");
    if let Some(mount) = input.container.mounts.iter().find(|mount| in_memory(&mount.volume)) {
        candidate =
            candidate.suggesting(format!("Files in {} are kept in memory and count towards the limit.", mount.path));
    }
    if let Some(resize) = input.pod.conditions.iter().find(|condition| condition.kind == "PodResizePending") {
        candidate = candidate
            .citing([input.status_quote(&format!("PodResizePending: {}: {}", resize.reason, resize.message))])
            .first_suggesting(format!("The node has not granted the Pod's resize, so {limit} is still the limit. Make room on the node, or replace the Pod with a larger one."));
    }
    Some(match leak(input) {
        Some(advice) => candidate.first_suggesting(advice),
        None => candidate,
    })
}

/// Memory that grows steadily meets the limit after about the same time in every run.
fn leak(input: &DiagnosisInput) -> Option<String> {
    let is_alike = |other: &&Occurrence| {
        other
            .container
            .as_ref()
            .is_some_and(|its| its.name == input.container.name && its.limits == input.container.limits)
    };
    let kills = input.spec?.occurrences.iter().filter(is_alike).filter_map(|other| other.termination.as_ref());
    let runs: Vec<_> = kills.filter(|ended| ended.reason == "OOMKilled").filter_map(run_seconds).collect();
    let (shortest, longest) = (*runs.iter().min()?, *runs.iter().max()?);
    if runs.len() < 2 || shortest < SHORTEST_LEAK_SECONDS || longest - shortest > longest / 4 {
        return None;
    }
    // A Job that does the same work each time meets the same peak at the same point.
    let other_reading = if input.job().is_some() { ", or one step of the work that needs more" } else { "" };
    Some(format!(
        "It was killed after about {} each time, which suggests a leak{other_reading}. Profile its memory: a higher limit only delays a leak's kill.",
        duration(shortest.midpoint(longest))
    ))
}

/// A JVM whose heap is full often lives on, answering nothing, until something else stops it.
pub fn exhausted_earlier(input: &DiagnosisInput) -> Option<Candidate> {
    let mut candidate = from_log::from_hit(input, input.log.mention(&Cause::RuntimeHeapExhausted)?);
    candidate.finding.confidence = Confidence::Medium;
    candidate.weight = Weight::Underlying;
    Some(candidate)
}
