//! The few dozen bytes that are kept of each Pod.

use jiff::Timestamp;

use super::{key::Key, relist::Presence};
use crate::api::Waiting;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Life {
    Live,
    Deleting,
    Succeeded,
    Failed,
}

/// All that is kept of a Pod.
pub struct PodRecord {
    pub presence: Presence,
    pub workload: Key,
    /// Its controller, as the table of marks knows it.
    pub controller: Key,
    /// Whether it has the annotation `coroner.dev/ignore` itself.
    pub is_ignored: bool,
    pub node: Key,
    pub cpu: f32,
    pub memory: f32,
    /// From which second the Pod counts as healthy, if it stays Ready.
    pub steady_at: u32,
    /// The second at which it became Ready, if it is.
    pub ready_at: u32,
    /// The same for Pods of one workload that were made from one template.
    pub revision: u32,
    pub life: Life,
    /// Whether its deletion had begun before the latest update.
    pub was_deleting: bool,
    /// Whether it has failed and not been Ready since.
    pub is_failing: bool,
    /// Whether what ended the whole Pod has been emitted.
    pub is_settled: bool,
    pub pre_stop_reported: bool,
    /// Absent unless a container has restarted or failed.
    pub containers: Option<Box<Histories>>,
}

#[derive(Default)]
pub struct Histories(Vec<ContainerHistory>);

/// What has been seen of a container that has restarted, failed or been unable to start.
#[derive(Clone)]
pub struct ContainerHistory {
    name: Key,
    /// The last two instances seen to have ended, which is as many as a status shows.
    pub ended: [Option<Key>; 2],
    pub through: u32,
    /// The most telling reason that it gave for not running. The status soon overwrites it.
    pub waiting: Option<Box<Waiting>>,
}

impl PodRecord {
    pub fn is_ready(&self) -> bool {
        self.steady_at != u32::MAX
    }

    pub fn is_steady(&self, now: Timestamp) -> bool {
        i64::from(self.steady_at) <= now.as_second()
    }

    pub fn history(&self, container: &str) -> Option<&ContainerHistory> {
        let name = Key::of(container);
        self.containers.as_ref()?.0.iter().find(|history| history.name == name)
    }

    pub fn history_mut(&mut self, container: &str) -> &mut ContainerHistory {
        let name = Key::of(container);
        let all = &mut self.containers.get_or_insert_default().0;
        let index = all.iter().position(|history| history.name == name).unwrap_or_else(|| {
            all.reserve_exact(1);
            all.push(ContainerHistory { name, ended: [None; 2], through: 0, waiting: None });
            all.len() - 1
        });
        &mut all[index]
    }
}
