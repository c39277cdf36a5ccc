//! Caps the rate at which all streams together read. Dying Pods' streams go first.

use std::time::Duration;

use tokio::time::Instant;

/// How much reading may be done ahead of time.
const BURST: Duration = Duration::from_secs(1);

pub struct Pace {
    bytes_per_second: usize,
    /// When everything read so far is paid for, and when the dying streams' part of it is.
    all_paid_at: Instant,
    dying_paid_at: Instant,
}

impl Pace {
    pub fn new(bytes_per_second: usize, now: Instant) -> Self {
        Self { bytes_per_second: bytes_per_second.max(1), all_paid_at: now, dying_paid_at: now }
    }

    /// Counts bytes that were read, and says how long their stream must pause.
    pub fn charge(&mut self, bytes: usize, is_dying: bool, now: Instant) -> Duration {
        let cost = Duration::from_secs_f64(bytes as f64 / self.bytes_per_second as f64);
        self.all_paid_at = self.all_paid_at.max(now) + cost;
        if is_dying {
            self.dying_paid_at = self.dying_paid_at.max(now) + cost;
        }
        let paid_at = if is_dying { self.dying_paid_at } else { self.all_paid_at };
        paid_at.saturating_duration_since(now + BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn others_wait_for_dying_streams_but_not_the_reverse() {
        let now = Instant::now();
        let mut pace = Pace::new(1000, now);
        let mut pause = |bytes, is_dying| pace.charge(bytes, is_dying, now).as_millis();
        assert_eq!([pause(1000, false), pause(2000, false)], [0, 2000]);
        assert_eq!([pause(1000, true), pause(500, true)], [0, 500]);
        assert_eq!(pause(500, false), 4000);
    }
}
