//! Kills by the kernel for memory, and what the limits say about them.

use super::{
    context,
    finding::{Candidate, Weight},
    scene::Scene,
    signatures::Fixed,
};
use crate::api::{Cause, Confidence, Evidence, quantity::format_bytes};

const MIB: f64 = 1_048_576.0;
/// Little more than the container runtime needs for itself.
const TINY_LIMIT: f64 = 16.0 * MIB;
/// A runtime needs about a quarter of the container's memory beside its heap.
const HEAP_SHARE: f64 = 0.75;

static HELPER_DIED: Fixed = Fixed::new(
    r"init-p|final child's pid|signal: killed|container that has stopped|container init caused|did not terminate|procReady not received|container process is already dead|cannot allocate memory",
);

pub fn oom_killed(scene: &Scene) -> Option<Candidate> {
    let ended = scene.termination.filter(|ended| ended.reason == "OOMKilled")?;
    let (who, after) = (scene.who(), scene.after());
    let found = |summary: String| {
        Candidate::new("oom-killed", Cause::OutOfMemory, Confidence::High, Weight::Overriding, summary)
            .citing(scene.ending())
    };
    let Some((limit, bytes)) = scene.memory_limit() else {
        let summary = format!(
            "{who} has no memory limit and was killed{after} when its node, or its Pod as a whole, ran out of memory."
        );
        return Some(
            found(summary)
                .citing(scene.last_words())
                .suggesting("Set a memory request that covers its real use, so that it is placed on a node with room."),
        );
    };
    let heap = scene.container.heap.as_ref().filter(|heap| heap.bytes as f64 > bytes * 0.9);
    let summary = match heap {
        Some(heap) => {
            let size = format_bytes(heap.bytes.unsigned_abs());
            format!(
                "{who} was killed at its {limit} memory limit, which leaves no room for a {} heap of {size}.",
                heap.runtime
            )
        }
        None if bytes < TINY_LIMIT => {
            format!("{who} was killed at once: its memory limit of {limit} is too small to start in.")
        }
        None if !matches!(ended.exit_code, 137 | 9) => {
            format!("A process in container {} was killed{after} at the {limit} memory limit.", scene.container.name)
        }
        None if scene.run_seconds().is_some_and(|run| run <= 5) => {
            format!("{who} was killed while starting, at its {limit} memory limit.")
        }
        None => format!("{who} was killed{after} at its {limit} memory limit."),
    };
    let mut candidate = with_limits(scene, found(summary)).citing(scene.last_words());
    let in_memory =
        |name: &str| scene.pod.volumes.iter().any(|volume| volume.name == name && volume.source == "Memory");
    if let Some(mount) = scene.container.mounts.iter().find(|mount| in_memory(&mount.volume)) {
        candidate =
            candidate.suggesting(format!("Files in {} are kept in memory and count towards the limit.", mount.path));
    }
    Some(candidate)
}

/// A runtime whose helper process is killed for memory reports only that the helper went away.
pub fn too_small_for_runtime(scene: &Scene, message: &str, candidate: Candidate) -> Candidate {
    match scene.memory_limit().filter(|(_, bytes)| *bytes <= 2.0 * TINY_LIMIT && HELPER_DIED.is_match(message)) {
        Some((limit, _)) => {
            let summary = format!(
                "The runtime dies while starting the container, most likely because the memory limit of {limit} is too small."
            );
            let mut candidate = with_limits(scene, candidate.restated(Cause::OutOfMemory, summary));
            (candidate.finding.confidence, candidate.weight) = (Confidence::Medium, Weight::Stated);
            candidate
        }
        None => candidate,
    }
}

/// A JVM whose heap is full often lives on, answering nothing, until something else stops it.
pub fn exhausted_earlier(scene: &Scene) -> Option<Candidate> {
    let mut candidate = context::from_hit(scene, scene.log.mention(&Cause::RuntimeHeapExhausted)?);
    candidate.finding.confidence = Confidence::Medium;
    candidate.weight = Weight::Underlying;
    Some(candidate)
}

/// Adds the limit and the heap size to a finding about memory, and what to set them to.
pub fn with_limits(scene: &Scene, candidate: Candidate) -> Candidate {
    let heap = scene.container.heap.as_ref();
    let heap_quote: Option<Evidence> = heap.map(|heap| {
        scene.spec_quote(&format!(
            "{} sets a {} heap of {}",
            heap.source,
            heap.runtime,
            format_bytes(heap.bytes.unsigned_abs())
        ))
    });
    let Some((limit, bytes)) = scene.memory_limit() else { return candidate.citing(heap_quote) };
    let candidate = candidate.citing([scene.spec_quote(&format!("limits.memory: {limit}"))]).citing(heap_quote);
    let fitting_heap = format_bytes((bytes * HEAP_SHARE) as u64);
    let heap_bytes = heap.map(|heap| heap.bytes as f64);
    if candidate.finding.cause == Cause::RuntimeHeapExhausted {
        return match heap_bytes {
            Some(heap) if heap >= bytes * HEAP_SHARE => {
                candidate.suggesting(format!("The heap already takes most of the {limit} limit, so raise both."))
            }
            _ => candidate.suggesting(format!("The {limit} limit has room for a heap of about {fitting_heap}.")),
        };
    }
    match heap_bytes.filter(|heap| *heap > bytes * 0.9) {
        Some(heap) => {
            let needed = format_bytes((heap / HEAP_SHARE) as u64);
            candidate.suggesting(format!(
                "Lower the heap to about {fitting_heap}, or raise the memory limit to at least {needed}."
            ))
        }
        None if limit.ends_with('m') => candidate
            .suggesting(format!("{limit} means thousandths of a byte: write {}Mi.", limit.trim_end_matches('m'))),
        None => {
            let doubled = format_bytes((bytes * 2.0).max(64.0 * MIB) as u64);
            candidate.suggesting(format!(
                "Raise the memory limit, say to {doubled}. If use grows until it meets any limit, look for a leak."
            ))
        }
    }
}
