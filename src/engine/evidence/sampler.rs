//! When many Pods fail alike, a few logs stand for all of them.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use crate::{api::naming::short_hash, engine::detect::Failure};

/// Enough for every attempt of a Job with the default back-off limit, or a small distributed run.
const BURST: i32 = 10;
const REFILL: SignedDuration = SignedDuration::from_secs(6);
const MAX_KINDS: usize = 10_000;

/// A token bucket for each kind of failure in each report, held as the time at which it is full again.
#[derive(Default)]
pub struct Sampler {
    full_at: HashMap<String, Timestamp>,
}

impl Sampler {
    /// Whether to gather evidence for this failure. It is counted either way.
    pub fn admits(&mut self, failure: &Failure, now: Timestamp) -> bool {
        if self.full_at.len() >= MAX_KINDS {
            self.full_at.retain(|_, full_at| *full_at > now);
        }
        if self.full_at.len() >= MAX_KINDS {
            self.full_at.clear();
        }
        let container = failure.container.as_ref();
        let ended = container.and_then(|container| container.terminated.as_ref());
        let symptom = format!("{:?} {:?}", failure.symptom, ended.map(|ended| (ended.exit_code, &ended.reason)));
        let container = container.map_or("", |container| &container.name);
        let kind = short_hash(&[&failure.report.namespace, &failure.report.name, container, &symptom]);
        let full_at = self.full_at.entry(kind).or_insert(now);
        let next = (*full_at).max(now).checked_add(REFILL).unwrap_or(now);
        let admits = next.duration_since(now) <= REFILL * BURST;
        if admits {
            *full_at = next;
        }
        admits
    }
}
