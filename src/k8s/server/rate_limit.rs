//! A bound on the rate of requests.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

const BURST: Duration = Duration::from_secs(1);
/// The part of the burst that requests which can wait may use.
const PATIENT_BURST: Duration = Duration::from_millis(300);

/// Spaces requests evenly, after a burst of one second's worth.
pub struct RateLimit {
    interval: Duration,
    full_at: Mutex<Instant>,
}

impl RateLimit {
    pub fn per_second(requests: u32) -> Self {
        Self { interval: Duration::from_secs(1) / requests.max(1), full_at: Mutex::new(Instant::now()) }
    }

    pub async fn admit(&self) {
        self.admit_within(BURST).await;
    }

    /// For a request that can wait. It leaves most of the burst to others, so that they pass it.
    pub async fn admit_patiently(&self) {
        self.admit_within(PATIENT_BURST).await;
    }

    async fn admit_within(&self, burst: Duration) {
        if let Some(wait) = self.charge(burst, Instant::now()) {
            tokio::time::sleep(wait).await;
        }
    }

    /// Gives how long the request must wait.
    fn charge(&self, burst: Duration, now: Instant) -> Option<Duration> {
        let mut full_at = self.full_at.lock();
        *full_at = (*full_at).max(now) + self.interval;
        (*full_at - now).checked_sub(burst)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn others_pass_a_line_of_patient_requests_and_all_keep_to_the_rate() {
        let (limit, now) = (RateLimit::per_second(10), Instant::now());
        let waits = |burst, count| -> Vec<_> {
            (0..count).map(|_| limit.charge(burst, now).unwrap_or_default().as_millis()).collect()
        };
        assert_eq!(waits(PATIENT_BURST, 6), [0, 0, 0, 100, 200, 300]);
        assert_eq!(waits(BURST, 6), [0, 0, 0, 0, 100, 200]);
        assert_eq!(waits(PATIENT_BURST, 1), [1000]);
    }
}
