//! Chooses what to store of a window: its end, and the decisive lines before that.

use std::ops::Range;

use super::REMNANT_BYTES;

const GAP_START: &str = "[coroner: ";
/// Room for the longest gap marker.
const GAP_BYTES: usize = 48;
/// The most that is kept on either side of a decisive line.
const LEAD_BYTES: usize = 256;
const SEQUEL_BYTES: usize = 768;
const CUT: &str = "…";

/// At most `max_bytes` of the text. The end always has at least half of them.
pub fn excerpt(text: &str, max_bytes: usize, decisive: &[Range<usize>]) -> String {
    let passages = passages(text, max_bytes / 2, decisive);
    let mut start = text.len().saturating_sub(max_bytes);
    // Making room for a passage moves the start, which may leave another one outside.
    loop {
        let earlier = passages.iter().filter(|passage| passage.start < start);
        let room = max_bytes.saturating_sub(earlier.map(|passage| passage.len() + GAP_BYTES).sum());
        let next = start_of_last(text, room);
        if next <= start {
            break;
        }
        start = next;
    }
    let mut kept = String::with_capacity(max_bytes.min(text.len()));
    let mut end = None;
    for passage in passages.into_iter().filter(|passage| passage.start < start).chain(Some(start..text.len())) {
        let from = end.unwrap_or(0).max(passage.start);
        if let Some(gap) = end.and_then(|end| text.get(end..from)).filter(|gap| !gap.is_empty()) {
            kept.push_str(&gap_marker(gap));
        }
        if from > 0 && line_start(text, from) != from && max_bytes >= CUT.len() {
            kept.push_str(CUT);
        }
        kept.push_str(text.get(from..passage.end).unwrap_or_default());
        end = Some(passage.end);
    }
    kept
}

/// Where the last `bytes` of the text begin: on a whole line if one is near, or else with room for the cut's mark.
fn start_of_last(text: &str, bytes: usize) -> usize {
    let Some(start) = text.len().checked_sub(bytes).filter(|start| *start > 0) else { return 0 };
    let next = line_end(text, start - 1);
    let is_near = next - start <= REMNANT_BYTES.min(bytes / 2);
    if is_near { next } else { text.ceil_char_boundary(start + CUT.len()) }
}

/// Whole decisive lines, the latest first, and then as much around them as fits. They come back in order and apart.
fn passages(text: &str, mut room: usize, decisive: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    for range in decisive.iter().rev().filter(|range| !range.is_empty() && range.end <= text.len()) {
        let line = line_start(text, range.start)..line_end(text, range.end - 1);
        if let Some(left) = room.checked_sub(line.len() + GAP_BYTES) {
            room = left;
            lines.push(line);
        }
    }
    let share = room / lines.len().max(1);
    for line in &mut lines {
        let lead = line.start.saturating_sub(LEAD_BYTES.min(share / 4));
        let sequel = line.end + SEQUEL_BYTES.min(share - share / 4);
        let start = lead.checked_sub(1).map_or(0, |before| line_end(text, before));
        *line = start..line_start(text, sequel.min(text.len())).max(line.end);
    }
    lines.sort_unstable_by_key(|line| line.start);
    lines.dedup_by(|next, kept| (next.start <= kept.end).then(|| kept.end = kept.end.max(next.end)).is_some());
    lines
}

fn line_start(text: &str, at: usize) -> usize {
    text.as_bytes().get(..at).and_then(|before| memchr::memrchr(b'\n', before)).map_or(0, |newline| newline + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    let newline = text.as_bytes().get(at..).and_then(|after| memchr::memchr(b'\n', after));
    newline.map_or(text.len(), |newline| at + newline + 1)
}

/// The line that stands for the omitted ones. It counts those that an earlier marker among them stood for.
fn gap_marker(omitted: &str) -> String {
    let stands_for = |line: &str| line.strip_prefix(GAP_START)?.split_once(" line")?.0.parse::<u32>().ok();
    let lines = omitted.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    match lines.fold(0_u32, |count, line| count.saturating_add(stands_for(line).unwrap_or(1))) {
        0 => String::new(),
        1 => format!("{GAP_START}1 line omitted]\n"),
        count => format!("{GAP_START}{count} lines omitted]\n"),
    }
}
