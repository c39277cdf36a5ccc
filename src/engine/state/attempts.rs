//! The attempts at workflow engines' steps that are under way, and how retries ended.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use super::{key::Key, successes::Successes};
use crate::api::Step;

/// The same for every attempt at one thing in one run.
pub fn work_key(namespace: &str, step: &Step) -> Key {
    Key::of((namespace, step.engine, &step.pipeline, &step.name, &step.item, &step.run))
}

#[derive(Default)]
pub struct Attempts {
    /// The work of each Pod that has not ended.
    live: HashMap<Key, Key>,
    ended: Successes,
    succeeded: Successes,
}

impl Attempts {
    pub fn begin(&mut self, pod: Key, work: Key) {
        self.live.insert(pod, work);
    }

    pub fn forget(&mut self, pod: Key) {
        self.live.remove(&pod);
    }

    /// Says whether there was room, without forgetting older ones.
    pub fn end(&mut self, work: Key, at: Timestamp, succeeded: bool) -> bool {
        if succeeded { self.succeeded.record(work, at) } else { self.ended.record(work, at) }
    }

    pub fn under_way(&self) -> HashSet<Key> {
        self.live.values().copied().collect()
    }

    /// When a retry last ended without success.
    pub fn last_failure(&self, work: Key) -> Option<Timestamp> {
        self.ended.latest(work)
    }

    pub fn last_success(&self, work: Key) -> Option<Timestamp> {
        self.succeeded.latest(work)
    }
}
