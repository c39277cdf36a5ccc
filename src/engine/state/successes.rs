//! The latest success of each workload that runs to completion. It outlives the run, which may be deleted at once.

use std::collections::HashMap;

use jiff::Timestamp;

use super::key::Key;

const MAX_SUCCESSES: usize = 20_000;

/// How many of the latest runs a report sums up.
pub const RECENT_RUNS: usize = 8;

/// For each series of runs, when the latest runs to succeed were created, in seconds and oldest first.
#[derive(Default)]
pub struct Successes(HashMap<Key, Box<[u32]>>);

impl Successes {
    /// Says whether there was room, without forgetting the oldest half.
    pub fn record(&mut self, series: Key, created: Timestamp) -> bool {
        let has_room = self.0.len() < MAX_SUCCESSES;
        if !has_room {
            let mut times: Vec<u32> = self.0.values().map(|times| times.last().copied().unwrap_or_default()).collect();
            let median = *times.select_nth_unstable(MAX_SUCCESSES / 2).1;
            self.0.retain(|_, times| times.last() > Some(&median));
        }
        let known = self.0.entry(series).or_default();
        let mut times: Vec<u32> = known.iter().copied().chain(u32::try_from(created.as_second())).collect();
        times.sort_unstable();
        times.dedup();
        *known = times.split_off(times.len().saturating_sub(RECENT_RUNS)).into();
        has_room
    }

    pub fn recent(&self, series: Key) -> impl Iterator<Item = Timestamp> {
        self.0.get(&series).into_iter().flatten().filter_map(|second| Timestamp::from_second((*second).into()).ok())
    }

    pub fn latest(&self, series: Key) -> Option<Timestamp> {
        self.recent(series).last()
    }
}
