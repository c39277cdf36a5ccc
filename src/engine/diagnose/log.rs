//! Reads a log as an engineer does: from the end, for the error that the program did not survive.
//!
//! A matching line scores for its severity and for how specific its rule is. It loses points for every sign of life
//! after it, and a few for every later error. `docs/diagnosis.md` describes this for users.

mod cues;
mod level;
mod lines;

use std::{cmp::Reverse, collections::HashMap, ops::Range};

use self::{
    cues::Cue,
    level::Level,
    lines::{Kind, Line},
};
use super::signatures::{Match, Signatures};
use crate::{
    api::{Cause, Confidence},
    config::{Rule, RuleSource},
};

/// What one ordinary log entry after an error counts for.
const ENTRY_OF_PROGRESS: u32 = 12;
/// With this much progress after it, an error was survived.
const SURVIVED: u32 = 30;
/// Reading stops this far back.
const HORIZON: u32 = 40 * ENTRY_OF_PROGRESS;
/// A rule's earlier matches add nothing to its last few.
const MAX_HITS_PER_RULE: usize = 4;
/// Rules below this priority know only the kind of trouble.
const SPECIFIC: u8 = 40;
/// Rules below this priority know only that the program crashed.
const VAGUE: u8 = 20;
/// Rules below this priority do not even name the exception.
const NAMES_EXCEPTION: u8 = 10;

/// A line that matched a signature, and what the log did afterwards.
pub struct Hit<'a> {
    pub found: Match<'a>,
    line: usize,
    entry: usize,
    /// The signs of life after it.
    progress: u32,
    /// How many entries after it report trouble.
    later_trouble: u32,
    /// Whether one of those says that the program gave up.
    given_up: bool,
    /// How many lines match the rule, up to [`MAX_HITS_PER_RULE`].
    repeats: usize,
}

impl Hit<'_> {
    fn names_an_exception(&self) -> bool {
        (NAMES_EXCEPTION..VAGUE).contains(&self.found.rule.priority)
    }
}

pub struct Reading<'a> {
    lines: Vec<Line<'a>>,
    /// Latest first.
    hits: Vec<Hit<'a>>,
}

impl<'a> Reading<'a> {
    pub fn new(signatures: &'a Signatures, log: &'a str) -> Self {
        let lines = lines::split(log);
        let help_starts = lines.iter().rposition(|line| line.cues.has(Cue::Usage) && !line.framed);
        let mut hits: Vec<Hit> = Vec::new();
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let (mut progress, mut later_trouble, mut given_up) = (0, 0, false);
        let mut end = lines.len();
        for entry in lines.chunk_by(|a, b| a.entry == b.entry).rev() {
            let (start, earlier_hits) = (end - entry.len(), hits.len());
            end = start;
            for (offset, line) in entry.iter().enumerate().rev() {
                let in_help = help_starts.is_some_and(|help| start + offset > help) && describes_an_option(line);
                if matches!(line.kind, Kind::Frame | Kind::Gap) || in_help {
                    continue;
                }
                let wanted =
                    |rule: &Rule| counts.get(rule.name.as_str()).is_none_or(|count| *count < MAX_HITS_PER_RULE);
                for found in signatures.matches(RuleSource::Log, &line.text, wanted) {
                    *counts.entry(&found.rule.name).or_default() += 1;
                    let (line, entry) = (start + offset, line.entry);
                    hits.push(Hit { found, line, entry, progress, later_trouble, given_up, repeats: 0 });
                }
            }
            let Some(opening) = entry.first() else { continue };
            let matched = hits.len() > earlier_hits;
            if is_trouble(opening) || (matched && opening.level == Level::Plain) {
                later_trouble += 1;
                given_up |= progress == 0 && entry.iter().any(|line| line.cues.has(Cue::GivingUp));
            } else if !matched && (opening.framed || help_starts.is_none_or(|help| start < help)) {
                progress += signs_of_life(opening);
            }
            if progress > HORIZON {
                break;
            }
        }
        for hit in &mut hits {
            hit.repeats = counts.get(hit.found.rule.name.as_str()).copied().unwrap_or(1);
        }
        Self { lines, hits }
    }

    fn line(&self, hit: &Hit) -> Option<&Line<'a>> {
        self.lines.get(hit.line)
    }

    /// The line as it was matched and as it was printed.
    pub fn text(&self, hit: &Hit) -> (&str, &'a str) {
        self.line(hit).map_or(("", ""), |line| (&line.text, line.printed))
    }

    /// The other lines of the hit's entry that are not frames, nearest first.
    pub fn nearby(&self, hit: &Hit) -> Vec<&str> {
        let reach = hit.line.saturating_sub(200)..hit.line + 200;
        let mut found: Vec<_> = (reach.filter_map(|at| Some((at, self.lines.get(at)?))))
            .filter(|(at, line)| *at != hit.line && line.entry == hit.entry && line.kind != Kind::Frame)
            .collect();
        found.sort_by_key(|(at, _)| at.abs_diff(hit.line));
        found.into_iter().take(8).map(|(_, line)| &*line.text).collect()
    }

    /// The stack frames next to the hit, which tell what library it came from.
    pub fn frames(&self, hit: &Hit) -> Vec<&'a str> {
        let reach = self.lines.iter().skip(hit.line.saturating_sub(60)).take(120);
        reach.filter(|line| line.entry == hit.entry && line.kind == Kind::Frame).map(|line| line.printed).collect()
    }

    /// The line that shows the program being told to stop, if it then did.
    pub fn stop_signal(&self) -> Option<&Hit<'a>> {
        self.hits.iter().rfind(|hit| hit.found.rule.cause == Cause::Killed && hit.progress < SURVIVED)
    }

    /// The line that best explains why the program ended.
    pub fn fatal(&self) -> Option<&Hit<'a>> {
        let stop = self.stop_signal().map(|stop| stop.entry);
        // What a program prints while it handles SIGTERM is not why it stopped.
        let before_stop =
            |hit: &&Hit| stop.is_none_or(|stop| hit.entry < stop) || hit.found.rule.cause == Cause::Killed;
        let ranked = self.hits.iter().filter(before_stop).filter_map(|hit| {
            let Match { rule, order, .. } = hit.found;
            Some(((self.score(hit)?, rule.priority, self.line(hit)?.depth, Reverse(order), hit.line), hit))
        });
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, hit)| hit)
    }

    /// The latest match for a cause, even one that the program outlived.
    pub fn mention(&self, cause: &Cause) -> Option<&Hit<'a>> {
        self.hits.iter().find(|hit| hit.found.rule.cause == *cause && hit.found.rule.priority >= SPECIFIC)
    }

    fn score(&self, hit: &Hit) -> Option<i64> {
        let line = self.line(hit)?;
        let priority = hit.found.rule.priority;
        let specificity = match priority {
            SPECIFIC.. => 50 + i64::from(priority - SPECIFIC) / 3,
            VAGUE.. => 30 + i64::from(priority - VAGUE) / 4,
            _ => 20 + i64::from(priority) / 5,
        };
        let progress = if line.level == Level::Fatal { hit.progress / 2 } else { hit.progress };
        let shrugged_off = line.cues.has(Cue::Harmless) && line.level != Level::Fatal;
        if progress >= SURVIVED || (shrugged_off && (hit.progress + hit.later_trouble > 0 || line.level < Level::Plain))
        {
            return None;
        }
        let crashed_later = || self.hits.iter().any(|other| other.entry > hit.entry && other.names_an_exception());
        let moved_on = if progress >= ENTRY_OF_PROGRESS && crashed_later() { 25 } else { 0 };
        let since = i64::from(progress + moved_on + 3 * hit.later_trouble.min(4));
        let retried = hit.repeats > 1 || line.cues.has(Cue::Retry);
        match line.level {
            Level::Fatal => Some(24 + specificity - since),
            Level::Error | Level::Plain => Some(20 + specificity - since),
            _ if hit.found.rule.cause == Cause::Killed => Some(20 + specificity - since),
            _ if progress >= ENTRY_OF_PROGRESS => None,
            // Warnings and notes count only when nothing better follows them, or what follows is the last retry.
            _ if hit.given_up && (retried || hit.later_trouble == 1) => Some(10 + specificity - since),
            _ if retried || hit.later_trouble == 0 => Some(specificity / 2),
            Level::Warning if hit.later_trouble == 1 && priority >= SPECIFIC => Some(specificity / 3),
            _ => None,
        }
    }

    /// How sure it is that this line, rather than another, is why the program ended.
    pub fn certainty(&self, hit: &Hit) -> Confidence {
        let (Some(line), Some(score)) = (self.line(hit), self.score(hit)) else { return Confidence::Low };
        let rule = hit.found.rule;
        let rivals = |other: &Hit| {
            let crashed_later = other.entry > hit.entry && other.names_an_exception();
            let close = other.found.rule.priority >= SPECIFIC && self.score(other).is_some_and(|its| its + 8 >= score);
            let agrees = |same: &Hit| same.entry == other.entry && same.found.rule.cause == rule.cause;
            (crashed_later || close) && !self.hits.iter().any(agrees)
        };
        match line.level {
            _ if hit.progress >= 2 * ENTRY_OF_PROGRESS && line.level != Level::Fatal => Confidence::Low,
            Level::Info | Level::Warning if !hit.given_up && hit.repeats == 1 => Confidence::Low,
            Level::Info | Level::Warning => Confidence::Medium,
            _ if hit.progress >= ENTRY_OF_PROGRESS || self.hits.iter().any(rivals) => Confidence::Medium,
            _ => Confidence::High,
        }
    }

    /// Whether the program was still failing in this way when its log ended, as one that waits for something does.
    pub fn persists(&self, hit: &Hit) -> bool {
        let grave = self.line(hit).is_some_and(|line| line.level >= Level::Plain);
        hit.found.rule.priority >= VAGUE
            && hit.found.rule.cause != Cause::Killed
            && hit.progress < ENTRY_OF_PROGRESS
            && (hit.repeats > 1 || (grave && hit.progress == 0 && hit.found.rule.priority >= SPECIFIC))
    }

    /// The lines that back a hit up: others for the same cause, the rest of its sentence, and the last error.
    fn supporting(&self, hit: &Hit) -> Vec<usize> {
        let agrees = |other: &&Hit| other.found.rule.cause == hit.found.rule.cause && self.score(other).is_some();
        let same_cause = self
            .hits
            .iter()
            .filter(agrees)
            .filter(|other| other.found.rule.name != hit.found.rule.name || other.entry == hit.entry);
        let continues = |at: &usize| self.lines.get(*at).is_some_and(|next| next.kind == Kind::Detail);
        let others = same_cause.map(|other| other.line).take(2).chain(Some(hit.line + 1).filter(continues));
        let mut chosen = vec![hit.line];
        for at in others.chain(self.last_errors().take(1).filter(|at| *at > hit.line)) {
            let text = |at: &usize| self.lines.get(*at).map(|line| line.printed.trim());
            if chosen.len() < 3 && !chosen.iter().any(|known| text(known) == text(&at)) {
                chosen.push(at);
            }
        }
        chosen.split_off(1)
    }

    pub fn support(&self, hit: &Hit) -> Vec<&'a str> {
        self.printed(self.supporting(hit))
    }

    fn last_errors(&self) -> impl Iterator<Item = usize> {
        let spoken = self.lines.iter().enumerate().rev().filter(|(_, line)| line.kind != Kind::Frame).take(40);
        spoken
            .filter(|(_, line)| is_trouble(line) && (line.kind == Kind::Opening || line.cues.has(Cue::Trouble)))
            .map(|(at, _)| at)
    }

    fn telling(&self) -> Vec<usize> {
        let mut chosen: Vec<_> = self.last_errors().take(2).chain(self.last_spoken().take(2)).collect();
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }

    fn last_spoken(&self) -> impl Iterator<Item = usize> {
        let spoken = self.lines.iter().enumerate().rev();
        spoken.filter(|(_, line)| matches!(line.kind, Kind::Opening | Kind::Detail)).map(|(at, _)| at)
    }

    /// For a log that no rule explains: its last errors and its last lines.
    pub fn telling_lines(&self) -> Vec<&'a str> {
        self.printed(self.telling())
    }

    pub fn last_line(&self) -> Option<&'a str> {
        self.printed(self.last_spoken().take(1)).pop()
    }

    /// The last error, if the log says little after it.
    pub fn last_error(&self) -> Option<&'a str> {
        let near_end = self.last_spoken().take(4).last()?;
        self.printed(self.last_errors().take(1).filter(|at| *at >= near_end)).pop()
    }

    fn printed(&self, lines: impl IntoIterator<Item = usize>) -> Vec<&'a str> {
        lines.into_iter().filter_map(|at| Some(self.lines.get(at)?.printed)).collect()
    }

    pub fn decisive_lines(&self) -> Vec<Range<usize>> {
        let mut chosen = match self.fatal() {
            Some(hit) => [vec![hit.line], self.supporting(hit)].concat(),
            None => self.last_errors().take(2).collect(),
        };
        chosen.sort_unstable();
        chosen.into_iter().filter_map(|at| Some(self.lines.get(at)?.range.clone())).collect()
    }
}

fn is_trouble(line: &Line) -> bool {
    line.kind != Kind::Gap
        && (line.level >= Level::Error || (line.level == Level::Plain && line.cues.has(Cue::Trouble)))
}

/// Help text mentions errors that did not happen.
fn describes_an_option(line: &Line) -> bool {
    line.text.starts_with([' ', '\t']) && !line.framed && line.level <= Level::Plain
}

/// How strongly an entry shows that the program was still at work.
fn signs_of_life(line: &Line) -> u32 {
    let has = |cue| line.cues.has(cue);
    match line.kind {
        Kind::Gap => return 0,
        Kind::Frame => return 1,
        Kind::Opening | Kind::Detail => {}
    }
    if has(Cue::Closing) || has(Cue::Retry) || has(Cue::Trouble) || !line.text.contains(char::is_alphabetic) {
        0
    } else if !line.framed && has(Cue::Advice) {
        1
    } else if has(Cue::Success) {
        if line.framed { 20 } else { ENTRY_OF_PROGRESS }
    } else if line.framed && line.level != Level::Warning {
        ENTRY_OF_PROGRESS
    } else {
        4
    }
}
