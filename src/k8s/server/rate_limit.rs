//! A bound on the rate of requests.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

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
        let now = Instant::now();
        let debt = {
            let mut full_at = self.full_at.lock();
            *full_at = (*full_at).max(now) + self.interval;
            *full_at - now
        };
        if let Some(wait) = debt.checked_sub(Duration::from_secs(1)) {
            tokio::time::sleep(wait).await;
        }
    }
}
