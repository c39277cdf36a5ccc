//! Keeps what is made from the files within a multiple of their size. The costs are estimates, in bytes.

use serde_json::Value;

use crate::query::input::json;

/// What files of any size may take.
const FREE_BYTES: usize = 40 << 20;
/// What each byte of them adds. The text itself takes the rest of ten times its size.
const BYTES_PER_BYTE: usize = 7;
/// A report with its draft, its summary and its page.
const REPORT_BYTES: usize = 32 << 10;
const FREE_REPORTS: usize = 1000;

#[derive(Default)]
pub struct Room {
    earned: usize,
    taken: usize,
}

impl Room {
    /// Takes the size of all the text so far. What is filled in, or made from a description, earns nothing.
    pub fn allow_for(&mut self, bytes: usize) {
        self.earned = bytes.saturating_mul(BYTES_PER_BYTE);
    }

    pub fn left(&self) -> usize {
        FREE_BYTES.saturating_add(self.earned).saturating_sub(self.taken)
    }

    pub fn for_reports(&self) -> usize {
        FREE_REPORTS + self.left() / REPORT_BYTES
    }

    pub fn take_tree(&mut self, text: &str) {
        self.taken += text.len() + json::weight(text) * 100;
    }

    /// Counts an object's text, its model and its place in the tables.
    pub fn take(&mut self, kind: &str, object: &Value, text: &str) {
        /// Each may be a failure.
        const LARGE_ENTRIES: [&str; 3] =
            ["/status/containerStatuses", "/status/initContainerStatuses", "/spec/occurrences"];
        let fixed = match kind {
            "Event" => 300,
            "FailureReport" => REPORT_BYTES / 4,
            _ => 2000,
        };
        let entries: usize =
            LARGE_ENTRIES.iter().filter_map(|list| object.pointer(list)?.as_array()).map(Vec::len).sum();
        self.taken += fixed + text.len() + json::weight(text) * 20 + entries * 1500;
    }
}
