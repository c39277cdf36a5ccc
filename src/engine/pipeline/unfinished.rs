//! What has not yet lasted long enough to be a failure, less what is ignored.

use std::sync::Arc;

use jiff::Timestamp;

use super::Pipeline;
use crate::{engine::detect::Signal, model::Pod};

impl Pipeline {
    pub fn unfinished_pod(&mut self, pod: &Arc<Pod>, now: Timestamp) -> Vec<Signal> {
        let signals = self.detector.unfinished_pod(pod, now);
        self.withhold_ignored(signals)
    }

    pub fn refused_controllers(&mut self, now: Timestamp) -> Vec<Signal> {
        let signals = self.detector.refused_so_far(now);
        self.withhold_ignored(signals)
    }

    pub fn follow_unfinished(&mut self, pod: &Pod) -> Vec<Signal> {
        let signals = self.detector.follow_unfinished(pod);
        self.withhold_ignored(signals)
    }
}
