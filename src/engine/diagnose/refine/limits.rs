//! Findings about memory, checked against the container's limit and its heap size.

use crate::{
    api::{Cause, Confidence, Evidence, quantity::format_bytes},
    engine::diagnose::{
        candidate::{Candidate, Weight},
        input::DiagnosisInput,
        values::Values,
    },
    text::pattern::Fixed,
};

const MIB: f64 = 1_048_576.0;
/// Little more than the container runtime needs for itself.
pub const TINY_LIMIT: f64 = 16.0 * MIB;
/// A runtime needs about a quarter of the container's memory beside its heap.
const HEAP_SHARE: f64 = 0.75;

static HELPER_DIED: Fixed = Fixed::new(
    r"init-p|final child's pid|signal: killed|container that has stopped|container init caused|did not terminate|procReady not received|container process is already dead|cannot allocate memory|read from the init process|sync socket",
);
static SHARED_MEMORY: Fixed = Fixed::new(r"SemLock|shared_memory|shm_open|_share_(?:fd|filename)|/dev/shm");

/// A runtime whose helper process is killed for memory reports only that the helper went away.
pub fn too_small_for_runtime(input: &DiagnosisInput, message: &str, candidate: Candidate) -> Candidate {
    match input.memory_limit().filter(|(_, bytes)| *bytes <= 2.0 * TINY_LIMIT && HELPER_DIED.is_match(message)) {
        Some((limit, _)) => {
            let summary = format!(
                "The runtime dies while starting the container, most likely because the memory limit of {limit} is too small."
            );
            let mut candidate = with_limits(input, candidate.restated(Cause::OutOfMemory, summary));
            (candidate.finding.confidence, candidate.weight) = (Confidence::Medium, Weight::Stated);
            candidate
        }
        None => candidate,
    }
}

pub fn shared_memory(values: &Values, candidate: Candidate) -> Candidate {
    if !values.pass_through(&SHARED_MEMORY) {
        return candidate;
    }
    let summary = "Shared memory in /dev/shm ran out, though the error speaks of a disk.";
    candidate
        .restated(Cause::SharedMemoryExhausted, summary.into())
        .at_most(Confidence::Medium)
        .suggesting("Mount an emptyDir with medium: Memory at /dev/shm.")
}

/// Adds the limit and the heap size to a finding about memory, and what to set them to.
pub fn with_limits(input: &DiagnosisInput, candidate: Candidate) -> Candidate {
    let heap = input.container.heap.as_ref();
    let heap_quote: Option<Evidence> = heap.map(|heap| {
        input.spec_quote(&format!(
            "{} sets a {} heap of {}",
            heap.source,
            heap.runtime,
            format_bytes(heap.bytes.unsigned_abs())
        ))
    });
    let Some((limit, bytes)) = input.memory_limit() else { return candidate.citing(heap_quote) };
    let (field, which) = if input.has_own_memory_limit() {
        ("limits.memory", "the memory limit")
    } else {
        ("spec.resources.limits.memory", "the Pod's spec.resources.limits.memory, which its containers share")
    };
    let candidate = candidate.citing([input.spec_quote(&format!("{field}: {limit}"))]).citing(heap_quote);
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
                "Raise {which}, say to {doubled}. If use grows until it meets any limit, look for a leak."
            ))
        }
    }
}
