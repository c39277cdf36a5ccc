//! Reads a log again for as long as its kubelet is away.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

use tokio::{
    sync::Semaphore,
    time::{sleep, timeout},
};

use super::Logs;
use crate::{
    api::{Log, MissingLog},
    k8s::backoff::Backoff,
    model::ContainerInstance,
};

/// A kubelet that has just started denies having a container until it has synced the Pod.
const MAX_DENIALS: usize = 8;
/// Nodes are hashed into this many lanes, each with one read at a time.
const LANES: usize = 64;

pub struct Rereads {
    pub longest_wait: Duration,
    pub spacing: Duration,
    turns: Vec<Semaphore>,
    hasher: RandomState,
}

impl Default for Rereads {
    fn default() -> Self {
        Self {
            longest_wait: Duration::from_hours(1),
            spacing: Duration::from_secs(2),
            turns: (0..LANES).map(|_| Semaphore::new(1)).collect(),
            hasher: RandomState::new(),
        }
    }
}

/// Whether the log is missing for a reason that says nothing of its container.
pub fn is_worth_rereading(log: &Log) -> bool {
    matches!(log.missing, Some(MissingLog::KubeletUnreachable | MissingLog::Overloaded))
}

impl Logs {
    /// The log, once it can be read. `None` if the container goes first, or the wait is too long.
    pub async fn reread(&self, instance: &ContainerInstance) -> Option<Log> {
        timeout(self.rereads.longest_wait, self.read_until_settled(instance)).await.ok()?
    }

    async fn read_until_settled(&self, instance: &ContainerInstance) -> Option<Log> {
        let lane = self.rereads.turns.get(self.rereads.hasher.hash_one(&instance.node) as usize % LANES)?;
        let (mut backoff, mut denials) = (Backoff::default(), 0);
        while denials < MAX_DENIALS {
            let turn = lane.acquire().await.ok()?;
            let log = Box::pin(self.read(instance)).await;
            if log.missing.is_none() {
                return Some(log);
            }
            if is_worth_rereading(&log) {
                // The turn is held for a part of the pause, so that many logs that wait do not hammer one node.
                sleep(self.rereads.spacing).await;
                drop(turn);
                sleep(backoff.fail()).await;
            } else {
                drop(turn);
                denials += 1;
                sleep(self.rereads.spacing).await;
            }
        }
        None
    }
}
