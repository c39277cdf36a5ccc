//! What was in the files and is not in the diagnosis.

use std::collections::BTreeMap;

use super::{Error, Problem};
use crate::text::{counted, cut_end};

const MAX_LISTED: usize = 50;
const MAX_KINDS: usize = 12;

#[derive(Default)]
pub struct Omissions {
    errors: Vec<Error>,
    error_count: usize,
    warnings: Vec<String>,
    warning_count: usize,
    kinds: BTreeMap<String, usize>,
    passed_over: usize,
    first_unopened: Option<Error>,
}

impl Omissions {
    /// For what was meant to be read and could not be. It fails the command.
    pub fn error(&mut self, error: Error) {
        self.error_count += 1;
        if self.errors.len() < MAX_LISTED {
            self.errors.push(error);
        }
    }

    pub fn warn(&mut self, warning: impl ToString) {
        self.warning_count += 1;
        if self.warnings.len() < MAX_LISTED {
            self.warnings.push(warning.to_string());
        }
    }

    pub fn leave_unreported(&mut self, failures: usize) {
        if failures > 0 {
            // It is listed however many other errors there are.
            self.errors.push(Problem::TooManyFailures(failures).at("the files"));
            self.error_count += 1;
        }
    }

    /// For an archive that is among the files, or in another.
    pub fn leave_unopened(&mut self, origin: &str) {
        self.warn(format!("{origin} is not opened; unpack it, and name what it holds"));
        self.first_unopened.get_or_insert_with(|| Problem::Unopened.at(origin));
    }

    /// The likeliest reason why nothing was found.
    pub fn into_reason(mut self) -> Option<Error> {
        let unopened = self.first_unopened.take();
        self.errors.into_iter().next().or(unopened)
    }

    /// For an object of a kind that explains no failure.
    pub fn pass_over(&mut self, kind: &str) {
        self.passed_over += 1;
        let kind = cut_end(kind, 60).to_string();
        if self.kinds.len() < MAX_KINDS || self.kinds.contains_key(&kind) {
            *self.kinds.entry(kind).or_default() += 1;
        }
    }

    pub fn error_count(&self) -> usize {
        self.error_count
    }

    /// Whole sentences, for everything but the errors.
    pub fn notes(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.warnings.iter().map(|warning| format!("warning: {warning}")).collect();
        if self.warning_count > self.warnings.len() {
            notes.push(format!("warning: and {} more", self.warning_count - self.warnings.len()));
        }
        if self.passed_over > 0 {
            let kinds = self.kinds.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            let more = if self.kinds.values().sum::<usize>() < self.passed_over { " and others" } else { "" };
            let count = counted(self.passed_over, "object");
            notes.push(format!("Passed over {count} that Coroner does not read: {kinds}{more}."));
        }
        notes
    }

    pub fn into_errors(mut self) -> Vec<Error> {
        let unlisted = self.error_count - self.errors.len();
        self.errors.extend((unlisted > 0).then(|| Problem::More(unlisted).at("the files")));
        self.errors
    }
}
