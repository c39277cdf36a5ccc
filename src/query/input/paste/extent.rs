//! Finds where a description or a table ends, which nothing marks.

use super::is_boundary;
use crate::query::input::printed::{
    Layout, events,
    fields::{TOP_LEVEL, indent, key_of, margin, message_length},
};

/// The most lines in a row that can be part of a message, and not of what follows the output.
const MAX_STRAY_LINES: usize = 60;

/// Each line with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)))
}

fn from(text: &str, offset: usize) -> &str {
    text.get(offset..).unwrap_or_default()
}

pub fn starts_a_description(text: &str) -> bool {
    if !text.trim_start_matches([' ', '\t']).starts_with("Name:") {
        return false;
    }
    let mut lines = text.lines().take(6).filter(|line| !line.trim().is_empty());
    let (Some(first), Some(second), Some(third)) = (lines.next(), lines.next(), lines.next()) else { return false };
    let is_field = |line| key_of(line).is_some_and(|key| TOP_LEVEL.contains(&key));
    first.split_whitespace().count() == 2
        && is_field(second)
        && (is_field(third) || indent(third) > indent(second) || third.trim_start().starts_with("Resource "))
}

/// Whether it is a Pod's description from somewhere below its name, with its containers still to come.
pub fn starts_a_headless_pod(text: &str) -> bool {
    let key = |(_, line)| key_of(line).unwrap_or_default();
    if !lines(text).next().is_some_and(|first| TOP_LEVEL.contains(&key(first))) {
        return false;
    }
    let own = lines(text).take(MAX_STRAY_LINES).take_while(|(offset, _)| !is_boundary(from(text, *offset)));
    let mut below = own.map(key).skip_while(|key| !matches!(*key, "Containers" | "Init Containers"));
    below.nth(2) == Some("Container ID")
}

pub fn of(layout: Layout, text: &str) -> usize {
    match layout {
        Layout::Description => of_description(text),
        Layout::DescribedEvents => of_described_events(text),
        Layout::EventTable => of_events(text, events::table_row, |_| false),
    }
}

/// A table's rows begin with a name, and end at a blank line.
pub fn of_table(text: &str) -> usize {
    let is_row = |line: &str| {
        let is_name =
            |word: &str| word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-./:".contains(c));
        let mut words = line.split_whitespace();
        words.next().is_some_and(is_name) && words.any(|word| events::age(word).is_some())
    };
    lines(text).skip(1).find(|(_, line)| !is_row(line)).map_or(text.len(), |(offset, _)| offset)
}

fn of_description(text: &str) -> usize {
    let margin = margin(text);
    let (mut end, mut strays, mut resume_at) = (0, 0, 0);
    for (offset, line) in lines(text) {
        if offset < resume_at || line.trim().is_empty() {
            continue;
        }
        let (rest, is_top_level) = (from(text, offset), indent(line) <= margin);
        if offset > 0 && is_top_level && (is_boundary(rest) || strays > MAX_STRAY_LINES) {
            break;
        }
        match key_of(line) {
            Some("Events") if is_top_level && line.contains("<none>") => return offset + line.len(),
            Some("Events") if is_top_level => return offset + of_described_events(rest),
            Some(key) if is_top_level && TOP_LEVEL.contains(&key) => (end, strays) = (offset + line.len(), 0),
            _ if is_top_level => strays += 1,
            _ if strays == 0 => end = offset + line.len(),
            _ => {}
        }
        resume_at = offset + message_length(rest);
    }
    end
}

fn of_described_events(text: &str) -> usize {
    of_events(text, events::described_row, |line| {
        events::is_described_header(line) || line.trim_start().starts_with("----  ")
    })
}

/// A message may go on over further lines, with nothing to tell the last one's from a log that follows it.
fn of_events(text: &str, row: fn(&str) -> Option<events::Event<'_>>, is_heading: fn(&str) -> bool) -> usize {
    let (mut end, mut strays, mut goes_on) = (0, 0, false);
    for (offset, line) in lines(text) {
        if let Some(event) = row(line) {
            (end, strays, goes_on) = (offset + line.len(), 0, event.may_go_on());
        } else if offset == 0 || is_heading(line) {
            end = offset + line.len();
        } else if strays > MAX_STRAY_LINES || line.trim() == "Events:" || is_boundary(from(text, offset)) {
            break;
        } else {
            strays += 1;
            goes_on &= !line.trim().is_empty();
            end = if goes_on { offset + line.len() } else { end };
        }
    }
    end
}
