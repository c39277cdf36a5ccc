//! Says what is taking the time, but only when work is slow.

use std::{
    cell::{Cell, RefCell},
    time::{Duration, Instant},
};

use super::Notes;

const QUIET_FOR: Duration = Duration::from_millis(700);
/// A file of this size takes about that long to parse.
const SLOW_BYTES: u64 = 8 << 20;
const STEPS_PER_UPDATE: usize = 50;

/// Its message is withdrawn when it is dropped.
pub struct Progress<'a> {
    notes: &'a dyn Notes,
    started: Instant,
    message: RefCell<String>,
    is_shown: Cell<bool>,
}

impl<'a> Progress<'a> {
    pub fn new(notes: &'a dyn Notes, message: String) -> Self {
        Self { notes, started: Instant::now(), message: RefCell::new(message), is_shown: Cell::new(false) }
    }

    pub fn update(&self, message: String) {
        self.message.replace(message);
        if self.started.elapsed() >= QUIET_FOR {
            self.show();
        }
    }

    /// For work that does not yield, in many steps: `step` is the next one's number, and `bytes` its size.
    pub fn count(&self, step: usize, bytes: u64, message: impl FnOnce() -> String) {
        if bytes >= SLOW_BYTES {
            self.message.replace(message());
            self.show();
        } else if step.is_multiple_of(STEPS_PER_UPDATE) {
            self.update(message());
        }
    }

    /// Shows the latest message once the work has proved slow.
    pub async fn during<T>(&self, work: impl Future<Output = T>) -> T {
        let mut work = std::pin::pin!(work);
        if let Ok(done) = tokio::time::timeout(QUIET_FOR, &mut work).await {
            return done;
        }
        self.show();
        work.await
    }

    fn show(&self) {
        self.is_shown.set(true);
        self.notes.progress(&self.message.borrow());
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if self.is_shown.get() {
            self.notes.progress("");
        }
    }
}
