//! Joins the end of a log to what was printed as its Pod turned unready.

use std::collections::HashMap;

use super::tail;
use crate::{api::Log, engine::diagnose::Catalogue, text::shape};

/// How often a line is kept before its like are left out.
const REPEATS: u8 = 2;
const LINE_BYTES: usize = 1024;
const OMITTED: &str = "[coroner: repeated lines omitted]\n";

/// `since` is the log from just before the turn, which `reaches_end` unless there was too much of it.
pub fn join(log: &mut Log, since: &str, reaches_end: bool, max_bytes: usize, catalogue: &Catalogue) {
    let Some(room) = max_bytes.checked_sub(Log::TURN.len() + Log::AFTER_TURN.len() + 1) else { return };
    if reaches_end && since.len() <= room {
        let before = without_overlap(&log.text, since);
        let kept = last_lines(before, room - since.len());
        log.truncated |= kept.len() < before.len();
        let line_break = if kept.is_empty() || kept.ends_with('\n') { "" } else { "\n" };
        log.text = [kept, line_break, Log::TURN, since].concat();
        return;
    }
    let novel = first_of_each_kind(since, room / 2);
    tail::shorten(log, room - novel.len(), catalogue);
    log.text = [Log::TURN, &novel, Log::AFTER_TURN, &log.text].concat();
    log.truncated = true;
}

/// The part of `tail` that was printed before `since`, which was read a moment later and may go further.
fn without_overlap<'a>(tail: &'a str, since: &str) -> &'a str {
    let line_starts = [0].into_iter().chain(tail.match_indices('\n').map(|(newline, _)| newline + 1));
    let mut splits = line_starts.filter_map(|start| tail.split_at_checked(start));
    splits.find(|(_, end)| since.starts_with(end)).map_or(tail, |(before, _)| before)
}

fn last_lines(text: &str, max_bytes: usize) -> &str {
    let Some(excess) = text.len().checked_sub(max_bytes).filter(|excess| *excess > 0) else { return text };
    let end = text.get(text.floor_char_boundary(excess - 1)..).unwrap_or_default();
    end.split_once('\n').map_or("", |(_, whole_lines)| whole_lines)
}

/// Leaves out the chatter of a busy service, so that the one line that differs has room.
fn first_of_each_kind(text: &str, max_bytes: usize) -> String {
    let (mut kept, mut seen) = (String::new(), HashMap::new());
    for line in text.lines() {
        let line = line.get(..line.floor_char_boundary(LINE_BYTES)).unwrap_or_default();
        if kept.len() + (line.len() + 1).max(OMITTED.len()) > max_bytes {
            break;
        }
        let count: &mut u8 = seen.entry(shape(line)).or_default();
        if *count < REPEATS {
            *count += 1;
            kept.extend([line, "\n"]);
        } else if !kept.ends_with(OMITTED) {
            kept.push_str(OMITTED);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(tail: &str, since: &str, max_bytes: usize) -> String {
        let mut log = Log { text: tail.into(), ..Log::default() };
        join(&mut log, since, true, max_bytes, &Catalogue::new(&[]).unwrap());
        log.text
    }

    #[test]
    fn a_short_log_is_marked_where_the_pod_turned() {
        let marked = |before, after| [before, Log::TURN, after].concat();
        assert_eq!(joined("up\nbroke\n", "broke\n", 4096), marked("up\n", "broke\n"));
        assert_eq!(joined("up\nbroke\n", "broke\nstill\n", 4096), marked("up\n", "broke\nstill\n"));
        assert_eq!(joined("up", "", 4096), marked("up\n", ""));
    }

    #[test]
    fn the_line_that_differs_outlives_any_amount_of_chatter() {
        let requests = |count| (0..count).map(|n| format!("GET /orders/{n} 503 é\n")).collect::<String>();
        let since = format!("{}entering maintenance mode\n{}", requests(5000), requests(5000));
        let text = joined(&requests(500), &since, 4096);
        assert!(text.contains("entering maintenance mode\n") && text.ends_with("GET /orders/499 503 é\n"), "{text}");
        for max_bytes in (200..2000).step_by(37) {
            assert!(joined(&requests(50), &since, max_bytes).len() <= max_bytes);
            assert!(joined(&requests(50), "broke\n", max_bytes).len() <= max_bytes);
        }
    }
}
