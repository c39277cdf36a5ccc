//! A finding's evidence, with the lines of the log around it.

use std::collections::BTreeSet;

use super::{
    page::{Block, Line},
    words,
};
use crate::{
    api::{Evidence, FailureReport, Finding, Log, MissingLog, Occurrence},
    text::cut_end,
};

const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 1;
/// How much of a log is shown when none of it is quoted.
const LAST_LINES: usize = 4;
const MAX_QUOTED_LINES: usize = 12;
/// A longer line, such as a JSON record, is stood in for by the part of it that is quoted.
const LONGEST_LINE: usize = 400;

/// The occurrences that show the finding, the latest first.
pub fn occurrences<'a>(
    report: &'a FailureReport,
    finding: Option<&'a Finding>,
) -> impl Iterator<Item = &'a Occurrence> {
    let all = &report.spec.occurrences;
    let shows =
        move |occurrence: &Occurrence| finding.is_some_and(|finding| finding.occurrences.contains(&occurrence.id));
    let names_none = !all.iter().any(shows);
    all.iter().rev().filter(move |occurrence| names_none || shows(occurrence))
}

pub fn blocks(report: &FailureReport, finding: Option<&Finding>, with_context: bool) -> Vec<Block> {
    let mut evidence = without_repeats(finding.map(|finding| finding.evidence.as_slice()).unwrap_or_default());
    // Exit code 1 says only that something went wrong.
    let is_mute = |item: &Evidence| item.quote.starts_with("reason: Error, exit code 1 ");
    if !evidence.iter().all(is_mute) {
        evidence.retain(|item| !is_mute(item));
    }
    let logs = || occurrences(report, finding).filter_map(|occurrence| Some((occurrence, occurrence.log.as_ref()?)));
    let quote = |group: &[Evidence]| {
        let quoted: Vec<_> =
            group.iter().flat_map(|item| item.quote.lines()).filter(|line| !line.trim().is_empty()).collect();
        let in_log = || logs().find_map(|(occurrence, log)| in_context(occurrence, &log.text, &quoted));
        let bare = || quoted.iter().take(MAX_QUOTED_LINES).map(|&text| Line::proof(text)).collect();
        let lines = (with_context && group.iter().all(is_from_log)).then(in_log).flatten().unwrap_or_else(bare);
        Block::quote(group.first().map_or("", |item| &item.origin), lines)
    };
    let mut blocks: Vec<_> = evidence.chunk_by(|one, next| one.origin == next.origin).map(quote).collect();
    if with_context && !evidence.iter().any(is_from_log) {
        if let Some((occurrence, log)) = logs().find(|(_, log)| !log.text.trim().is_empty()) {
            let all = log.text.trim_end().lines();
            let last = all.clone().enumerate().skip(all.count().saturating_sub(LAST_LINES));
            let lines = last.map(|(row, line)| context(line).at(occurrence, row)).collect();
            blocks.push(Block::quote(format!("how the log of {} ends", words::instance(occurrence)), lines));
        } else if let Some((occurrence, log)) = logs().find(|(_, log)| has_run(log)) {
            blocks.extend(words::why_missing(log).map(|why| Block::text(format!("There is no log: {why}."))));
            if log.missing == Some(MissingLog::NotProvided) {
                let text = || Block::text("Save it beside the objects, and diagnose the folder or both files:");
                blocks.extend(
                    saving_log(report, occurrence).into_iter().flat_map(|command| [text(), Block::command(command)]),
                );
            }
        }
    }
    blocks
}

fn is_from_log(item: &Evidence) -> bool {
    item.origin.starts_with("log") || item.origin.ends_with("log")
}

/// The numbers, from 1, of the lines of this log that the main finding quotes, in the order that it quotes them.
pub fn decisive_lines(report: &FailureReport, log: &Log) -> Vec<usize> {
    let lines: Vec<_> = log.text.lines().collect();
    let evidence = report.diagnosis().into_iter().flat_map(|main| &main.evidence).filter(|item| is_from_log(item));
    let quoted = evidence.flat_map(|item| item.quote.lines()).take(MAX_QUOTED_LINES);
    quoted.filter_map(|quote| Some(row_of(&lines, quote)? + 1)).collect()
}

fn row_of(lines: &[&str], quote: &str) -> Option<usize> {
    // A quotation may have been shortened at either end, or in the middle.
    let part = quote.split('…').max_by_key(|part| part.len())?.trim_matches([' ', '[', ']']);
    lines.iter().rposition(|line| line.contains(part)).filter(|_| !part.is_empty())
}

fn saving_log(report: &FailureReport, occurrence: &Occurrence) -> Option<String> {
    let (pod, container) = (occurrence.pod.as_ref()?, occurrence.container.as_ref()?);
    let was_restarted = occurrence.termination.is_some() && pod.restart_policy != "Never";
    let (flag, extension) = if was_restarted { (" --previous", "previous.log") } else { ("", "log") };
    let file = format!("{}_{}.{extension}", pod.name, container.name);
    if [words::namespace(report), &pod.name, &container.name].iter().any(|name| name.starts_with('-')) {
        return None;
    }
    let [namespace, pod, container, file] =
        [words::namespace(report), &pod.name, &container.name, &file].map(words::shell_word);
    Some(format!("kubectl logs -n {namespace} {pod} -c {container}{flag} > {file}"))
}

fn has_run(log: &Log) -> bool {
    log.missing != Some(MissingLog::NeverStarted)
}

/// The kubelet puts the same long message in a status and in an event, after different prefixes.
fn without_repeats(evidence: &[Evidence]) -> Vec<Evidence> {
    let message = |item: &Evidence| {
        item.quote.split_once(": ").map(|(_, message)| message.to_owned()).filter(|message| message.len() > 60)
    };
    let mut kept: Vec<Evidence> = Vec::new();
    for item in evidence {
        if !message(item).is_some_and(|message| kept.iter().any(|earlier| earlier.quote.contains(&message))) {
            kept.push(item.clone());
        }
    }
    kept
}

fn context(line: &str) -> Line {
    Line::context(&cut_end(line, LONGEST_LINE))
}

/// The quoted lines among their neighbours, if the log holds them all.
fn in_context(occurrence: &Occurrence, log: &str, quoted: &[&str]) -> Option<Vec<Line>> {
    let lines: Vec<_> = log.trim_end().lines().collect();
    let neighbour = |row: usize| Some(context(lines.get(row)?).at(occurrence, row));
    let found = quoted.iter().take(MAX_QUOTED_LINES).map(|quote| row_of(&lines, quote)).collect::<Option<Vec<_>>>()?;
    let (first, last) = (*found.iter().min()?, *found.iter().max()?);
    let mut shown: BTreeSet<_> = (first.saturating_sub(LINES_BEFORE)..first).chain(found.iter().copied()).collect();
    shown.extend((last + 1..=last + LINES_AFTER).filter(|row| *row < lines.len()));

    let (mut excerpt, mut previous) = (Vec::new(), None);
    for row in shown {
        match previous.replace(row).map(|previous| row - previous - 1) {
            Some(skipped @ 1..=2) => excerpt.extend((row - skipped..row).filter_map(neighbour)),
            Some(skipped @ 3..) => excerpt.push(context(&format!("[{skipped} lines]"))),
            _ => {}
        }
        let line = *lines.get(row)?;
        excerpt.push(match found.iter().zip(quoted).find(|(own, _)| **own == row) {
            Some((_, &quote)) => Line::proof(if line.len() > LONGEST_LINE { quote } else { line }).at(occurrence, row),
            None => neighbour(row)?,
        });
    }
    let is_blank = |line: &Line| line.text.trim().is_empty();
    excerpt.retain(|line| !is_blank(line));
    Some(excerpt)
}
