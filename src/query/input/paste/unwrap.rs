//! Takes off what e-mail, chat and CI put around the lines of kubectl's output.

use std::sync::LazyLock;

use regex::Regex;

use super::holds_printed;
use crate::query::input::{printed::events, sniff::pattern};

const TICKS: &str = "```";

/// Nothing if the text is better read as it is.
pub fn unwrapped(text: &str) -> Option<String> {
    if !["Name:", "Containers:", "Events:", "LAST SEEN"].iter().any(|mark| text.contains(mark)) {
        return None;
    }
    let bare = without_prefixes(text);
    with_fences_apart(bare.as_deref().unwrap_or(text)).or(bare).filter(|text| holds_printed(text))
}

/// Quotation marks and a CI log's times, if kubectl's output is among the lines that have them.
fn without_prefixes(text: &str) -> Option<String> {
    static PREFIX: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(?:(?:> ?)+|(?:[^\t]*\t[^\t]*\t)?\[?[0-9-]{10}T[0-9:]{8}(?:\.[0-9]+)?(?:Z|[+-][0-9:]{5})\]? ?)")
    });
    fn after_prefix(line: &str) -> Option<&str> {
        line.get(PREFIX.find(line)?.end()..)
    }
    let is_printed = |line: &str| {
        matches!(line.trim(), "Containers:" | "Events:" | "Conditions:")
            || line.starts_with("Annotations:  ")
            || events::is_table_header(line)
    };
    let is_wrapped = text.lines().filter_map(after_prefix).any(is_printed);
    is_wrapped.then(|| text.split_inclusive('\n').map(|line| after_prefix(line).unwrap_or(line)).collect())
}

/// Slack's fences share a line with the first and the last of what they hold.
fn with_fences_apart(text: &str) -> Option<String> {
    if !text.contains(TICKS) {
        return None;
    }
    let (mut apart, mut is_open) = (String::new(), false);
    for line in text.split_inclusive('\n') {
        let tag = line.trim().strip_prefix(TICKS).map(|rest| rest.trim_start_matches('`').trim_start());
        let is_alone = tag.is_some_and(|tag| tag.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'));
        // A string in YAML may hold anything, indented.
        let may_be_fence = !line.starts_with([' ', '\t']) || (is_open && line.trim_end().ends_with(TICKS));
        if is_alone || !may_be_fence || !line.contains(TICKS) {
            is_open ^= is_alone;
            apart.push_str(line);
            continue;
        }
        for (place, piece) in line.trim_end().split(TICKS).enumerate() {
            if place > 0 {
                is_open = !is_open;
                apart.extend([TICKS, "\n"]);
            }
            if !piece.is_empty() {
                apart.extend([piece, "\n"]);
            }
        }
    }
    (apart != text).then_some(apart)
}
