//! How long an update waits. Each one stores a whole new copy of the report in etcd, so the less it says, and the
//! more have gone before it, the longer it is held.

use std::time::{Duration, Instant};

/// How much an update says, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum UpdatePriority {
    /// The same Pods failed in the same way again.
    #[default]
    Repeat,
    /// More Pods failed in that way.
    Spread,
    /// Something that could change the diagnosis, the outcome or the phase.
    News,
}

#[derive(Clone, Debug)]
pub struct Pace {
    written_at: Instant,
    /// Doubles with each write.
    gap: Duration,
    /// The fingerprints of the stored occurrences.
    pub fingerprints: Vec<String>,
}

impl Pace {
    pub fn after_write(previous: Option<&Self>, fingerprints: Vec<String>, longest: Duration, now: Instant) -> Self {
        let gap = previous.map_or(Duration::from_secs(1), |previous| previous.gap * 2);
        Self { written_at: now, gap: gap.min(longest), fingerprints }
    }

    pub fn allows(&self, priority: UpdatePriority, now: Instant) -> bool {
        let wait = match priority {
            UpdatePriority::Repeat => self.gap,
            UpdatePriority::Spread => self.gap.min(Duration::from_secs(10)).max(self.gap / 15),
            UpdatePriority::News => (self.gap / 4).min(Duration::from_secs(2)).max(self.gap / 60),
        };
        now.duration_since(self.written_at) >= wait
    }

    /// Whether the report has been quiet for so long that its next failure starts afresh.
    pub fn has_lapsed(&self, longest: Duration, now: Instant) -> bool {
        now.duration_since(self.written_at) > longest * 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which a report is written, if it has something to say every second.
    fn writes(priority: UpdatePriority, seconds: u64) -> Vec<u64> {
        let (start, longest) = (Instant::now(), Duration::from_secs(900));
        let mut pace: Option<Pace> = None;
        let is_written = |second: &u64| {
            let now = start + Duration::from_secs(*second);
            let allowed = pace.as_ref().is_none_or(|pace| pace.allows(priority, now));
            if allowed {
                pace = Some(Pace::after_write(pace.as_ref(), Vec::new(), longest, now));
            }
            allowed
        };
        (0..seconds).filter(is_written).collect()
    }

    #[test]
    fn an_unchanged_crash_loop_backs_off_to_one_write_in_fifteen_minutes() {
        assert_eq!(writes(UpdatePriority::Repeat, 3600), [0, 1, 3, 7, 15, 31, 63, 127, 255, 511, 1023, 1923, 2823]);
    }

    #[test]
    fn a_spreading_failure_stays_current_with_few_writes() {
        assert_eq!(writes(UpdatePriority::Spread, 60), [0, 1, 3, 7, 15, 25, 35, 45, 55]);
    }

    #[test]
    fn endless_news_is_slowed_too() {
        let writes = writes(UpdatePriority::News, 600);
        assert_eq!(writes[..4], [0, 1, 2, 3]);
        assert!(writes.len() < 50);
    }
}
