//! How the other Pods of a workload are doing, which tells a standby from a failure and a stalled rollout from both.

use std::collections::HashMap;

use jiff::Timestamp;

use super::Detector;
use crate::engine::state::{key::Key, pods::Life};

#[derive(Default)]
pub(super) struct Peers {
    pub live: u32,
    pub ready: u32,
    /// The revision of a Ready Pod, and the second at which it became Ready.
    pub server: Option<(u32, u32)>,
    pub standing_by: u32,
    /// Whether one has a report of its own.
    pub is_reported: bool,
    /// Whether one is starting or stopping, and will be reported if that takes too long.
    pub is_awaited: bool,
}

impl Detector {
    /// One pass over all Pods, unless there are no workloads to ask about.
    pub(super) fn peers(&self, workloads: impl Iterator<Item = Key>, now: Timestamp) -> HashMap<Key, Peers> {
        let mut all: HashMap<Key, Peers> = workloads.map(|key| (key, Peers::default())).collect();
        if all.is_empty() {
            return all;
        }
        for (pod, record) in &self.pods {
            let Some(peers) = all.get_mut(&record.workload) else { continue };
            let is_standby = self.is_standby(pod);
            peers.standing_by += u32::from(is_standby);
            peers.is_awaited |= self.waits.contains_key(pod) && !is_standby;
            peers.is_reported |= self.is_stuck(pod);
            if record.life != Life::Live {
                continue;
            }
            peers.live += 1;
            peers.is_reported |= record.is_failing;
            if record.is_ready() {
                peers.ready += 1;
                peers.server = Some((record.revision, record.ready_at));
                // A crash loop is Ready between its crashes.
                peers.is_reported |= record.containers.is_some() && !record.is_steady(now);
            }
        }
        all
    }
}
