//! What gives way when drafts come faster than they can be written.

use std::time::{Duration, Instant};

use crate::{
    api::{Log, MissingLog},
    engine::{diagnose::Catalogue, evidence::tail},
};

/// Past this, nothing is held back to save writes, so that saving them never costs a log.
const HELD_BYTES: usize = 16 << 20;
/// Past this, new logs are cut short.
const CROWDED_BYTES: usize = 20 << 20;
/// Past this, new failures are counted and keep no log.
const FULL_BYTES: usize = 32 << 20;
const CROWDED_LOG_BYTES: usize = 2 << 10;
/// With this many drafts waiting only for the writer, reading more logs would just fill memory.
pub const BACKLOG: usize = 64;
/// A writer that has taken nothing for this long is a standby's, or is stuck, and is not worth waiting for.
pub const WRITER_SILENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Default)]
pub struct Pressure {
    /// The drafts' size when last measured, plus what has been added since.
    pub bytes: usize,
    /// The drafts that the writer last left behind, plus the evidence added since.
    pub backlog: usize,
    pub taken_at: Option<Instant>,
}

impl Pressure {
    pub fn may_hold_back(&self) -> bool {
        self.bytes <= HELD_BYTES
    }

    pub fn is_backed_up(&self, now: Instant) -> bool {
        self.backlog > BACKLOG && self.taken_at.is_some_and(|at| now.saturating_duration_since(at) < WRITER_SILENCE)
    }

    /// Cuts or drops the log if memory is short, and says whether it did.
    pub fn shed(&self, log: &mut Log, catalogue: &Catalogue) -> bool {
        if self.bytes <= CROWDED_BYTES || log.text.is_empty() {
            return false;
        }
        if self.bytes > FULL_BYTES {
            *log = Log::missing(MissingLog::Overloaded, "too many reports were waiting to be written");
        } else {
            tail::shorten(log, CROWDED_LOG_BYTES, catalogue);
            log.text.shrink_to_fit();
        }
        true
    }
}
