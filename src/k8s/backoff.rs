//! Waits that grow with each failure.

use std::time::Duration;

use backon::{BackoffBuilder, ExponentialBuilder};

const FIRST: Duration = Duration::from_millis(250);
const LONGEST: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, Default)]
pub struct Backoff {
    failures: u32,
}

impl Backoff {
    /// Records a failure, and gives the wait before the next try, less up to a quarter so that retries spread out.
    pub fn fail(&mut self) -> Duration {
        let halves =
            ExponentialBuilder::new().with_min_delay(FIRST / 2).with_max_delay(LONGEST / 2).without_max_times();
        let step = self.failures.min(16) as usize;
        let half = |schedule: ExponentialBuilder| schedule.build().nth(step).unwrap_or(LONGEST / 2);
        self.failures = self.failures.saturating_add(1);
        // backon's jitter can double a wait, so only a quarter of the wait is given to it.
        half(halves) + half(halves.with_jitter()) / 2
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
