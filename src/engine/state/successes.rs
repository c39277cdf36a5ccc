//! The latest success of each workload that runs to completion. It outlives the run, which may be deleted at once.

use std::collections::HashMap;

use jiff::Timestamp;

use super::key::Key;

const MAX_SUCCESSES: usize = 20_000;

/// For each series of runs, when the latest run to succeed was created.
#[derive(Default)]
pub struct Successes(HashMap<Key, Timestamp>);

impl Successes {
    /// Says whether there was room, without forgetting the oldest half.
    pub fn record(&mut self, series: Key, created: Timestamp) -> bool {
        let has_room = self.0.len() < MAX_SUCCESSES;
        if !has_room {
            let mut times: Vec<Timestamp> = self.0.values().copied().collect();
            let median = *times.select_nth_unstable(MAX_SUCCESSES / 2).1;
            self.0.retain(|_, created| *created > median);
        }
        let latest = self.0.entry(series).or_insert(created);
        *latest = created.max(*latest);
        has_room
    }

    pub fn latest(&self, series: Key) -> Option<Timestamp> {
        self.0.get(&series).copied()
    }
}
