//! Reads a log as an engineer does: from the end, for the error that the program did not survive.
//!
//! [`burst`] finds the decisive line with no rule. A line that fits a rule then scores for its severity and for how
//! specific the rule is, and loses points for every sign of life after it. See `docs/internals/diagnosis.md`.

mod burst;
mod cues;
mod frames;
mod level;
mod lines;
pub mod message;
mod scan;
mod wrappers;

use std::{cmp::Reverse, ops::Range};

pub use self::scan::Hit;
use self::{
    burst::{Burst, ENTRY_OF_PROGRESS, Remark, Role, SURVIVED},
    cues::Cue,
    level::Level,
    lines::{Kind, Line},
    scan::{SPECIFIC, Sequel, VAGUE},
};
use super::{
    cost::Allowance,
    signatures::{Match, Signatures},
};
use crate::{
    api::{Cause, Confidence},
    config::{Rule, RuleTag},
};

/// The most lines that a finding quotes, beside one stack frame.
const MAX_QUOTED: usize = 4;
/// Built-in rules are below this priority, and cast no doubt on a rule above it.
const USERS: u8 = 80;

/// For each entry that reports an error: its first line, and the log up to its last.
pub fn up_to_each_error(log: &str) -> Vec<(&str, &str)> {
    let lines = lines::split(log);
    let entries = lines.chunk_by(|a, b| a.entry == b.entry).filter(|entry| entry.iter().any(burst::is_trouble));
    entries.filter_map(|entry| Some((entry.first()?.printed, log.get(..entry.last()?.range.end)?))).collect()
}

pub struct Reading<'a> {
    lines: Vec<Line<'a>>,
    /// Latest first.
    hits: Vec<Hit<'a>>,
    burst: Burst,
    /// The position in `hits` of the one that best explains why the program ended.
    fatal: Option<usize>,
    /// Whether the namespace's own rules were too costly to run on every line.
    pub is_over_allowance: bool,
}

impl<'a> Reading<'a> {
    pub fn new(signatures: &'a Signatures, log: &'a str) -> Self {
        let lines = lines::split(log);
        let mut allowance = Allowance::default();
        let (hits, burst) = scan::scan(signatures, &lines, &mut allowance);
        let mut reading = Self { lines, hits, burst, fatal: None, is_over_allowance: allowance.ran_out };
        reading.fatal = reading.best();
        if reading.fatal().is_none_or(|hit| hit.found.rule.priority < VAGUE) {
            reading.hits.extend(reading.pieced_together(signatures));
            reading.fatal = reading.best();
        }
        reading
    }

    /// For a predicate whose subject is on another line of the burst, in a path, or in the nearest stack frames.
    fn pieced_together(&self, signatures: &'a Signatures) -> Option<Hit<'a>> {
        let decisive = self.decisive()?;
        let crashed = self.fatal().filter(|hit| hit.names_an_exception()).map(|hit| hit.entry);
        let near = self.burst.cascade().into_iter().take(6).chain(self.burst.lead_in());
        let near = near.filter(|remark| crashed.is_none_or(|entry| entry == remark.entry));
        let said = near.map(|remark| remark.message.as_str()).collect::<Vec<_>>().join(" ");
        let places = format!("{} {}", decisive.message, frames::places(&self.lines, decisive.line));
        let text = format!("{said} {}", places.replace(['/', '.'], " "));
        // A stack trace tells whether settings or stored data were being read, and its other words mean nothing.
        let is_about_input = |rule: &Rule| {
            matches!(rule.cause, Cause::InvalidConfig | Cause::StoredDataUnusable)
                && !rule.tags.contains(&RuleTag::AnySetting)
        };
        let is_fit = |found: &Match| crashed.is_none() || is_about_input(found.rule);
        let found = signatures.meanings(&text).filter(is_fit).max_by_key(|found| found.rule.priority)?;
        let after = Sequel { progress: decisive.progress, wrapped: true, ..Sequel::default() };
        Some(Hit { found, line: decisive.line, entry: decisive.entry, after, repeats: 1, is_pieced: true })
    }

    fn line(&self, hit: &Hit) -> Option<&Line<'a>> {
        self.lines.get(hit.line)
    }

    fn decisive(&self) -> Option<&Remark> {
        self.burst.decisive(&self.lines)
    }

    /// The line as it was matched.
    pub fn text(&self, hit: &Hit) -> &str {
        self.line(hit).map_or("", |line| &line.text)
    }

    /// What the hit's line says or, if that is a wrapper, what it wraps.
    pub fn message(&self, hit: &Hit) -> String {
        let wrapped = self.decisive().filter(|_| self.only_wraps(hit));
        let is_property = self.line(hit).is_some_and(Line::is_property);
        let its_error = self.decisive().filter(|it| is_property && it.entry == hit.entry);
        self.message_at(wrapped.or(its_error).map_or(hit.line, |remark| remark.line))
    }

    /// With the lines that it introduces, as after "the following errors:".
    fn message_at(&self, at: usize) -> String {
        let mut text = String::new();
        for line in self.lines.iter().skip(at).take(3).take_while(|line| line.is_spoken()) {
            let is_item = line.text.trim_start().starts_with(['*', '-']) && line.kind == Kind::Detail;
            if !text.is_empty() && !text.ends_with(':') && !is_item {
                break;
            }
            text = format!("{text} {}", message::of(line.unstamped));
        }
        text.trim_start().to_owned()
    }

    /// Whether the hit is on a wrapper, and knows no cause.
    fn only_wraps(&self, hit: &Hit) -> bool {
        hit.found.rule.priority < SPECIFIC && self.burst.at(hit.line).is_some_and(|remark| remark.role == Role::Wrapper)
    }

    /// The other lines of the hit's error that are not frames, nearest first.
    pub fn nearby(&self, hit: &Hit) -> Vec<&str> {
        let cascade = if hit.is_signature() { Vec::new() } else { self.burst.cascade() };
        let belongs = |at: usize, line: &Line| line.entry == hit.entry || cascade.iter().any(|other| other.line == at);
        let reach = hit.line.saturating_sub(200)..hit.line + 200;
        let mut found: Vec<_> = (reach.filter_map(|at| Some((at, self.lines.get(at)?))))
            .filter(|(at, line)| *at != hit.line && line.is_spoken() && belongs(*at, line))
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
        self.hits.iter().rfind(|hit| hit.found.rule.cause == Cause::Killed && hit.after.progress < SURVIVED)
    }

    /// The line that best explains why the program ended.
    pub fn fatal(&self) -> Option<&Hit<'a>> {
        self.hits.get(self.fatal?)
    }

    fn best(&self) -> Option<usize> {
        let stop = self.stop_signal().map(|stop| stop.entry);
        let last_words = self.last_words().map(|remark| remark.entry);
        let counts = |hit: &Hit| match hit.found.rule.cause {
            // A program that has said why it stops may then signal itself.
            Cause::Killed => last_words.is_none_or(|entry| hit.entry <= entry),
            Cause::NativeCrash if hit.found.rule.priority < VAGUE => last_words.is_none_or(|entry| hit.entry <= entry),
            // What a program prints while it handles SIGTERM is not why it stopped.
            _ => stop.is_none_or(|stop| hit.entry < stop),
        };
        let ranked = self.hits.iter().enumerate().filter(|(_, hit)| counts(hit)).filter_map(|(position, hit)| {
            let (Match { rule, order, .. }, line) = (&hit.found, self.line(hit)?);
            let manner = (line.depth, !line.is_annotation(), Reverse(*order), hit.line);
            Some(((self.score(hit)?, rule.priority, manner), position, rule))
        });
        let ranked: Vec<_> = ranked.collect();
        let (_, best, its) = ranked.iter().max_by_key(|(rank, ..)| *rank)?;
        // A line that knows the cause says more than one that guesses the same.
        let surer = ranked
            .iter()
            .filter(|(.., rule)| its.priority < SPECIFIC && rule.priority >= SPECIFIC && rule.cause == its.cause);
        Some(surer.max_by_key(|(rank, ..)| *rank).map_or(*best, |(_, position, _)| *position))
    }

    /// A reason that the program's logger marked as fatal.
    fn last_words(&self) -> Option<&Remark> {
        let is_logged = |line: &Line| line.level == Level::Fatal && !level::is_runtimes(&line.text);
        self.decisive().filter(|it| it.role == Role::Complaint && self.lines.get(it.line).is_some_and(is_logged))
    }

    /// Whether the program said why it stops, which tells more than the signal that it then died of.
    pub fn has_last_words(&self) -> bool {
        self.last_words().is_some()
    }

    /// The latest match for a cause, even one that the program outlived.
    pub fn mention(&self, cause: &Cause) -> Option<&Hit<'a>> {
        self.hits.iter().find(|hit| hit.found.rule.cause == *cause && hit.found.rule.priority >= SPECIFIC)
    }

    fn crashed_after(&self, hit: &Hit) -> bool {
        self.hits.iter().any(|other| other.entry > hit.entry && other.names_an_exception())
    }

    fn score(&self, hit: &Hit) -> Option<i64> {
        let (line, after) = (self.line(hit)?, hit.after);
        let priority = if hit.is_pieced { hit.found.rule.priority.min(VAGUE) } else { hit.found.rule.priority };
        let specificity = match priority {
            SPECIFIC.. => 50 + i64::from(priority - SPECIFIC) / 3,
            VAGUE.. if self.only_wraps(hit) => 24 + i64::from(priority - VAGUE) / 4,
            VAGUE.. => 30 + i64::from(priority - VAGUE) / 2,
            _ => 20 + i64::from(priority) / 5,
        };
        let progress = if line.level == Level::Fatal { after.progress / 2 } else { after.progress };
        let shrugged_off = line.cues.has(Cue::Harmless) && line.level != Level::Fatal;
        let went_on = after.progress + after.trouble > 0 || after.wrapped;
        if progress >= SURVIVED || (shrugged_off && (went_on || line.level < Level::Plain)) {
            return None;
        }
        let is_loose = !hit.is_signature() && priority < SPECIFIC;
        let moved_on = if (progress >= ENTRY_OF_PROGRESS || is_loose) && self.crashed_after(hit) { 25 } else { 0 };
        let since = i64::from(progress + moved_on + 2 * after.trouble.min(3));
        let retried = hit.repeats > 1 || line.cues.has(Cue::Retry);
        match line.level {
            Level::Fatal => Some(24 + specificity - since),
            Level::Error | Level::Plain => Some(20 + specificity - since),
            _ if hit.found.rule.cause == Cause::Killed => Some(20 + specificity - since),
            _ if progress >= ENTRY_OF_PROGRESS => None,
            // Warnings and notes count only when nothing better follows them, or what follows is the program giving up.
            _ if after.wrapped || (after.given_up && (retried || after.trouble <= 1)) => Some(10 + specificity - since),
            _ if retried || after.trouble == 0 => Some(specificity / 2),
            // The reason is often logged at a low level, just above the error that it leads to.
            _ if after.trouble == 1 && priority >= SPECIFIC && line.cues.has(Cue::Trouble) => Some(specificity / 3),
            _ => None,
        }
    }

    /// How sure it is that this line, rather than another, is why the program ended.
    pub fn certainty(&self, hit: &Hit) -> Confidence {
        let (Some(line), Some(score), false) = (self.line(hit), self.score(hit), hit.is_pieced) else {
            return Confidence::Low;
        };
        let (cause, after) = (&hit.found.rule.cause, hit.after);
        let agrees = |entry| self.hits.iter().any(|same| same.entry == entry && same.found.rule.cause == *cause);
        let rivals = |other: &Hit| {
            let its = other.found.rule;
            let is_later = other.entry > hit.entry && (other.names_an_exception() || its.cause == Cause::NativeCrash);
            let close = its.priority >= SPECIFIC && self.score(other).is_some_and(|its| its + 8 >= score);
            let reads_otherwise = other.line == hit.line && !other.is_signature() && its.priority >= SPECIFIC;
            let is_users = hit.found.rule.priority >= USERS;
            ((is_later || close) && !agrees(other.entry))
                || (reads_otherwise && its.cause != *cause && !is_users && close)
        };
        let later_reason = self.last_words().is_some_and(|last| last.entry > hit.entry && !agrees(last.entry));
        match line.level {
            _ if after.progress >= 2 * ENTRY_OF_PROGRESS && line.level != Level::Fatal => Confidence::Low,
            Level::Info | Level::Warning if !after.given_up && !after.wrapped && hit.repeats == 1 => Confidence::Low,
            Level::Info | Level::Warning => Confidence::Medium,
            _ if !hit.is_signature() || later_reason || after.progress >= ENTRY_OF_PROGRESS => Confidence::Medium,
            _ if self.hits.iter().any(rivals) => Confidence::Medium,
            _ => Confidence::High,
        }
    }

    /// Whether the program was still failing in this way when its log ended, as one that waits for something does.
    pub fn persists(&self, hit: &Hit) -> bool {
        let (rule, progress) = (hit.found.rule, hit.after.progress);
        let grave = self.line(hit).is_some_and(|line| line.level >= Level::Plain && !hit.is_pieced);
        rule.priority >= VAGUE
            && rule.cause != Cause::Killed
            && progress < ENTRY_OF_PROGRESS
            && (hit.repeats > 1 || (grave && progress == 0 && rule.priority >= SPECIFIC))
    }

    /// The lines to quote, most telling first: the hit's, the decisive one, and those that complete or lead to them.
    fn quoted(&self, hit: Option<&Hit>) -> Vec<usize> {
        let decisive = self.decisive().map(|remark| remark.line);
        let own = hit.filter(|hit| !self.only_wraps(hit)).map(|hit| hit.line);
        let Some(first) = own.or(decisive) else {
            let is_error = |at: &usize| {
                self.lines.get(*at).is_some_and(|line| line.kind == Kind::Opening && burst::is_trouble(line))
            };
            return self.last_spoken().take(40).filter(is_error).take(2).chain(self.last_spoken().take(2)).collect();
        };
        let is_telling = |at: &usize| self.burst.at(*at).is_some_and(|remark| remark.role != Role::Wrapper);
        let completes = |at: usize| {
            let is_introduced = self.lines.get(at)?.text.trim_end().ends_with(':');
            Some(at + 1)
                .filter(is_telling)
                .filter(|next| is_introduced || self.lines.get(*next).is_some_and(|it| it.kind == Kind::Detail))
        };
        let same_cause = self.hits.iter().filter(|other| {
            hit.is_some_and(|hit| {
                let (its, own) = (other.found.rule, hit.found.rule);
                its.cause == own.cause && (its.name != own.name || other.entry == hit.entry)
            }) && self.score(other).is_some()
        });
        let cascade = self.burst.cascade();
        let openings = cascade.chunk_by(|a, b| a.entry == b.entry).filter_map(|entry| entry.last());
        // A line that names the cause needs no introduction.
        let is_plain_answer = hit.is_some_and(|hit| hit.is_signature() && hit.found.rule.priority >= SPECIFIC);
        let lead_in = self.burst.lead_in().filter(|it| !is_plain_answer || self.has_cue(it.line, Cue::Trouble));
        let others = (decisive.into_iter())
            .chain(cascade.chunk_by(|a, b| a.entry == b.entry).last().and_then(|entry| entry.last()).map(|it| it.line))
            .chain([Some(first), decisive].into_iter().flatten().filter_map(completes))
            .chain(same_cause.map(|other| other.line).filter(is_telling).take(1))
            .chain(cascade.first().map(|last| last.line))
            .chain(openings.rev().map(|remark| remark.line))
            .chain(hit.filter(|hit| hit.found.rule.priority >= VAGUE).map(|hit| hit.line))
            .chain(lead_in.map(|remark| remark.line))
            .chain(self.last_spoken().take(if hit.is_none() { 1 } else { 0 }));

        let mut chosen = vec![first];
        let said =
            |at: &usize| self.burst.at(*at).map(|it| it.message.as_str()).or(self.lines.get(*at).map(|it| it.printed));
        for at in others {
            if chosen.len() < MAX_QUOTED && !chosen.iter().any(|known| said(known) == said(&at)) {
                chosen.push(at);
            }
        }
        if let Some(frame) = frames::deepest_own(&self.lines, first) {
            chosen.insert(chosen.len().min(2), frame);
        }
        chosen
    }

    fn has_cue(&self, at: usize, cue: Cue) -> bool {
        self.lines.get(at).is_some_and(|line| line.cues.has(cue))
    }

    /// The lines that prove a hit or, with none, that tell most. Each has the byte to keep in view if it is long.
    pub fn proof(&self, hit: Option<&Hit>) -> Vec<(&'a str, usize)> {
        let focused = |at: usize| {
            let line = self.lines.get(at)?;
            let matched = hit.filter(|hit| hit.line == at && hit.is_signature()).map(|hit| &hit.found.span);
            let matched = matched.map(|span| line.printed.len() - line.unstamped.len() + span.start.midpoint(span.end));
            let last_link = || line.printed.find(self.burst.at(at)?.message.rsplit(": ").next()?.split('"').next()?);
            Some((line.printed, matched.or_else(last_link).unwrap_or(0)))
        };
        self.quoted(hit).into_iter().filter_map(focused).collect()
    }

    pub fn shows_usage(&self) -> bool {
        self.hits.iter().any(|hit| hit.found.rule.tags.contains(&RuleTag::UsageText) && hit.after.progress < SURVIVED)
    }

    /// Whether the hit's stack trace passes through the user's own code.
    pub fn has_own_frame(&self, hit: &Hit) -> bool {
        frames::deepest_own(&self.lines, hit.line).is_some()
    }

    fn last_spoken(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().enumerate().rev().filter(|(_, line)| line.is_spoken()).map(|(at, _)| at)
    }

    pub fn last_line(&self) -> Option<&'a str> {
        Some(self.lines.get(self.last_spoken().next()?)?.printed)
    }

    /// What the decisive line says, if the log ends in an error.
    pub fn complaint(&self) -> Option<String> {
        Some(self.message_at(self.decisive()?.line))
    }

    pub fn decisive_lines(&self) -> Vec<Range<usize>> {
        let has_error = self.fatal.is_some() || self.decisive().is_some();
        let mut chosen = if has_error { self.quoted(self.fatal()) } else { Vec::new() };
        chosen.sort_unstable();
        chosen.dedup();
        chosen.into_iter().filter_map(|at| Some(self.lines.get(at)?.range.clone())).collect()
    }
}
