//! How a report says that it is ignored or muted.

use jiff::Timestamp;

use crate::api::{FailureReport, Silence, SilencedBy};

/// Such as "muted until 2027-01-15 08:00 UTC", unless that time has passed.
pub fn silence(report: &FailureReport, now: Timestamp) -> Option<String> {
    report.status.as_ref()?.silence.filter(|silence| silence.holds(now)).map(silence_in_words)
}

pub fn silence_in_words(Silence { by, until }: Silence) -> String {
    let source = match by {
        SilencedBy::Namespace => " with its namespace",
        SilencedBy::Owner => " with its owner",
        SilencedBy::Pods => " with its Pods",
        _ => "",
    };
    match until {
        Some(until) => format!("muted{source} until {}", moment(until)),
        None => format!("ignored{source} by coroner.dev/ignore"),
    }
}

pub fn moment(time: Timestamp) -> String {
    time.strftime("%Y-%m-%d %H:%M UTC").to_string()
}
