//! When a page is read, and how its reader runs Coroner.

use jiff::Timestamp;

use super::words;
use crate::{api::FailureReport, text::shell_word};

pub struct Context {
    pub now: Timestamp,
    pub program: &'static str,
    /// The flags that a command needs in order to reach the same cluster.
    pub flags: String,
}

impl Context {
    pub fn command(&self, verb: &str, report: &FailureReport) -> String {
        self.command_on(verb, words::namespace(report), report.metadata.name.as_deref().unwrap_or_default())
    }

    pub(super) fn command_on(&self, verb: &str, namespace: &str, name: &str) -> String {
        format!("{} {verb} -n {} {}{}", self.program, shell_word(namespace), shell_word(name), self.flags)
    }
}
