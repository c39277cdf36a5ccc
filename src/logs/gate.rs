//! Limits how many logs are read at once, so that a kubelet that hangs holds up only its own node's.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit},
    time::{Instant, timeout, timeout_at},
};

use crate::api::MissingLog;

/// The most reads that run or wait. One node has at most `QUEUE_PER_NODE` of them.
const QUEUE: usize = 4096;
const QUEUE_PER_NODE: usize = 256;
/// How long a read may keep its share of the total without an answer. After that it costs only a connection.
const SILENCE: Duration = Duration::from_millis(250);

pub struct Gate {
    queue: Semaphore,
    total: Semaphore,
    per_node: usize,
    nodes: Mutex<HashMap<String, Weak<Node>>>,
}

struct Node {
    turns: Arc<Semaphore>,
    answered_at: Mutex<Option<Instant>>,
}

/// Leave to read from one node.
pub struct Turn<'a> {
    gate: &'a Gate,
    node: Arc<Node>,
    share: Option<SemaphorePermit<'a>>,
    _permits: (SemaphorePermit<'a>, OwnedSemaphorePermit),
}

impl Gate {
    pub fn new(per_node: usize, total: usize) -> Self {
        Self { queue: Semaphore::new(QUEUE), total: Semaphore::new(total), per_node, nodes: Mutex::default() }
    }

    pub async fn enter(&self, node: &str, patience: Duration) -> Result<Turn<'_>, MissingLog> {
        let arrived = Instant::now();
        let node = self.node(node);
        let place = self.queue.try_acquire().ok().filter(|_| Arc::strong_count(&node) <= QUEUE_PER_NODE);
        let place = place.ok_or(MissingLog::Overloaded)?;
        let Ok(Ok(turn)) = timeout_at(arrived + patience, node.turns.clone().acquire_owned()).await else {
            let is_answering = node.answered_at.lock().is_some_and(|answered| answered > arrived);
            return Err(if is_answering { MissingLog::Overloaded } else { MissingLog::KubeletUnreachable });
        };
        let Ok(Ok(share)) = timeout_at(arrived + patience, self.total.acquire()).await else {
            return Err(MissingLog::Overloaded);
        };
        Ok(Turn { gate: self, node, share: Some(share), _permits: (place, turn) })
    }

    fn node(&self, name: &str) -> Arc<Node> {
        let mut nodes = self.nodes.lock();
        nodes.get(name).and_then(Weak::upgrade).unwrap_or_else(|| {
            nodes.retain(|_, node| node.strong_count() > 0);
            let node = Arc::new(Node { turns: Arc::new(Semaphore::new(self.per_node)), answered_at: Mutex::default() });
            nodes.insert(name.to_owned(), Arc::downgrade(&node));
            node
        })
    }
}

impl Turn<'_> {
    /// Waits for a node's first answer, lending this read's share of the total to others if that takes long.
    pub async fn first_answer<T>(&mut self, answer: impl Future<Output = T>) -> T {
        let mut answer = std::pin::pin!(answer);
        let answer = match timeout(SILENCE, &mut answer).await {
            Ok(answer) => answer,
            Err(_) => {
                self.share = None;
                answer.await
            }
        };
        *self.node.answered_at.lock() = Some(Instant::now());
        if self.share.is_none() {
            self.share = self.gate.total.acquire().await.ok();
        }
        answer
    }
}
