//! Which failures have their evidence gathered, and how many at once.

use std::{
    hash::{BuildHasher, RandomState},
    sync::Arc,
};

use jiff::Timestamp;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};

use crate::engine::{detect::Failure, evidence::sampler::Sampler};

/// Captures that start at once. Each holds a whole Pod.
const MAX_IMMEDIATE: usize = 1000;
/// Captures that wait their turn: what was found at start-up or by a timer, and is in no race.
const MAX_DEFERRED: usize = 10_000;
const DEFERRED_AT_ONCE: usize = 16;
const DEFERRED_ON_A_NODE: usize = 2;
/// Nodes are hashed into this many shares, so that nothing is kept for each.
const NODE_SHARES: usize = 1024;
/// Past this many waiting, a capture lets go of its Pod and reads it again when its turn comes.
const MAX_DEFERRED_PODS: usize = 100;
/// Logs that wait for their kubelet to answer again. Each holds its occurrence.
const MAX_REREADS: usize = 500;

/// The right to gather one failure's evidence.
pub struct Ticket {
    _place: OwnedSemaphorePermit,
    pub is_immediate: bool,
}

pub enum Refusal {
    /// Others failed alike, and their evidence stands for it.
    NotSampled,
    Full,
}

pub struct Budget {
    sampler: Mutex<Sampler>,
    immediate: Arc<Semaphore>,
    deferred: Arc<Semaphore>,
    rereads: Arc<Semaphore>,
    turns: Semaphore,
    node_turns: Vec<Semaphore>,
    hasher: RandomState,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            sampler: Mutex::default(),
            immediate: Arc::new(Semaphore::new(MAX_IMMEDIATE)),
            deferred: Arc::new(Semaphore::new(MAX_DEFERRED)),
            rereads: Arc::new(Semaphore::new(MAX_REREADS)),
            turns: Semaphore::new(DEFERRED_AT_ONCE),
            node_turns: (0..NODE_SHARES).map(|_| Semaphore::new(DEFERRED_ON_A_NODE)).collect(),
            hasher: RandomState::new(),
        }
    }
}

impl Budget {
    /// A node whose kubelet hangs can hold only a few of the turns.
    pub async fn await_turn(&self, node: &str) -> Option<[SemaphorePermit<'_>; 2]> {
        let share = self.node_turns.get(self.hasher.hash_one(node) as usize % NODE_SHARES)?;
        Some([share.acquire().await.ok()?, self.turns.acquire().await.ok()?])
    }

    pub fn admit(&self, failure: &mut Failure, now: Timestamp) -> Result<Ticket, Refusal> {
        if !self.sampler.lock().admits(failure, now) {
            return Err(Refusal::NotSampled);
        }
        let is_in_a_race = failure.restarts.seen_live && failure.pod.as_ref().is_some_and(|pod| pod.object.is_some());
        if is_in_a_race && let Ok(place) = self.immediate.clone().try_acquire_owned() {
            return Ok(Ticket { _place: place, is_immediate: true });
        }
        let place = self.deferred.clone().try_acquire_owned().map_err(|_| Refusal::Full)?;
        let is_crowded = MAX_DEFERRED - self.deferred.available_permits() > MAX_DEFERRED_PODS;
        if let Some(pod) = failure.pod.as_mut().filter(|_| is_crowded) {
            pod.object = None;
        }
        Ok(Ticket { _place: place, is_immediate: false })
    }

    pub fn admit_reread(&self) -> Option<OwnedSemaphorePermit> {
        self.rereads.clone().try_acquire_owned().ok()
    }

    pub fn in_use(&self) -> usize {
        MAX_IMMEDIATE + MAX_DEFERRED - self.immediate.available_permits() - self.deferred.available_permits()
    }
}
