//! Waits that grow with each failure.

use std::{
    hash::{BuildHasher, RandomState},
    time::Duration,
};

const FIRST: Duration = Duration::from_millis(250);
const LONGEST: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, Default)]
pub struct Backoff {
    failures: u32,
}

impl Backoff {
    /// Records a failure, and gives the wait before the next try, less up to a quarter so that retries spread out.
    pub fn fail(&mut self) -> Duration {
        let full = FIRST.saturating_mul(1 << self.failures.min(16)).min(LONGEST);
        self.failures = self.failures.saturating_add(1);
        full - full * (RandomState::new().hash_one(()) % 250) as u32 / 1000
    }

    /// Whether the latest failure should be logged: the first, and then ever more rarely.
    pub fn is_worth_logging(&self) -> bool {
        self.failures == 1 || (self.failures >= 8 && self.failures.is_power_of_two())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grows_to_a_limit() {
        let mut backoff = Backoff::default();
        let waits: Vec<Duration> = (0..100).map(|_| backoff.fail()).collect();
        assert!(waits[0] <= FIRST && waits[..6].is_sorted());
        assert!(waits[6..].iter().all(|wait| (LONGEST * 3 / 4..=LONGEST).contains(wait)));
    }
}
