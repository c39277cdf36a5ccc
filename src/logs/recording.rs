//! What a followed stream has delivered, whose it is, and whether it is all.

use jiff::{SignedDuration, Timestamp};

use crate::{
    engine::evidence::tail::Ring,
    k8s::logs::{
        Received,
        identity::{Answer, LogTarget, Verdict},
    },
    model::ContainerInstance,
};

/// How far the node's clock may be ahead of this one.
const SKEW: SignedDuration = SignedDuration::from_secs(1);

/// What one response has delivered.
#[derive(Clone)]
pub struct Recording {
    pub received: Received<Ring>,
    /// How the instance stood when the response was opened.
    pub target: Option<LogTarget>,
    pub complete: bool,
    /// The latest end without an error, of this response or an earlier one.
    clean_end: Option<CleanEnd>,
}

#[derive(Clone, Copy)]
struct CleanEnd {
    last_line: Timestamp,
    at: Timestamp,
}

impl Recording {
    pub fn new(ring: Ring, target: Option<LogTarget>, earlier: Option<&Self>) -> Self {
        let clean_end = earlier.and_then(|earlier| earlier.clean_end);
        Self { received: Received::new(ring), target, complete: false, clean_end }
    }

    pub fn end_cleanly(&mut self, now: Timestamp) {
        self.complete = true;
        self.clean_end = self.received.span().map(|(_, last_line)| CleanEnd { last_line, at: now });
    }

    /// Whether a response ended because the instance had. A Pod's status can go on saying that it runs until its log
    /// has been removed, so that opening the stream again proves nothing.
    pub fn outlasted(&self, instance: &ContainerInstance, is_dying: bool) -> bool {
        let (Some(end), Some((_, last))) = (self.clean_end, self.received.span()) else { return false };
        // The kubelet may remove a container that it has killed without ever saying when it ended.
        let ended_first = instance.finished_at.map_or(is_dying, |finished| finished.duration_since(end.at) <= SKEW);
        last == end.last_line && ended_first
    }

    pub fn belongs_to(&self, instance: &ContainerInstance) -> bool {
        let answer = Answer { previous: false, span: self.received.span() };
        let by_target = || self.target.map(|target| answer.by_target(instance, target));
        let is_error = answer.span.is_none() && self.received.remark().is_some();
        !is_error && answer.by_time(instance).or_else(by_target).is_some_and(|verdict| verdict != Verdict::Other)
    }
}
