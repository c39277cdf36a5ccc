//! Goes through a log from its end, and notes each line that fits a rule with what the program did afterwards.

use std::collections::HashMap;

use super::{
    burst::{self, Burst, ENTRY_OF_PROGRESS, Remark, Role},
    cues::Cue,
    level::{self, Level},
    lines::Line,
};
use crate::{
    config::{Rule, RuleSource},
    engine::diagnose::{
        cost::Allowance,
        signatures::{Match, Signatures},
    },
};

/// Reading stops this far back, or after this many errors.
const HORIZON: u32 = 40 * ENTRY_OF_PROGRESS;
const MAX_ERRORS: u32 = 64;
/// A rule's earlier matches add nothing to its last few.
const MAX_HITS_PER_RULE: usize = 4;
/// Rules below this priority know only the kind of trouble.
pub const SPECIFIC: u8 = 40;
/// Rules below this priority know only that the program crashed.
pub const VAGUE: u8 = 20;
/// Rules below this priority do not even name the exception.
const NAMES_EXCEPTION: u8 = 10;

/// What a log holds after some entry.
#[derive(Clone, Copy, Default)]
pub struct Sequel {
    /// The signs of life.
    pub progress: u32,
    /// How many entries report trouble of their own.
    pub trouble: u32,
    /// Whether one says that the program gave up.
    pub given_up: bool,
    /// Whether a wrapper says that the program failed, with no reason given since.
    pub wrapped: bool,
}

/// A line that fits a rule.
pub struct Hit<'a> {
    pub found: Match<'a>,
    pub(super) line: usize,
    pub(super) entry: usize,
    pub(super) after: Sequel,
    /// How many lines match the rule, up to [`MAX_HITS_PER_RULE`].
    pub(super) repeats: usize,
    /// True when it took the words of several lines together.
    pub(super) is_pieced: bool,
}

impl Hit<'_> {
    pub(super) fn names_an_exception(&self) -> bool {
        (NAMES_EXCEPTION..VAGUE).contains(&self.found.rule.priority)
    }

    pub(super) fn is_signature(&self) -> bool {
        self.found.pattern.is_some()
    }
}

/// The hits, latest first, and the closing burst.
pub fn scan<'a>(signatures: &'a Signatures, lines: &[Line], allowance: &mut Allowance) -> (Vec<Hit<'a>>, Burst) {
    let help_starts = lines.iter().rposition(|line| line.cues.has(Cue::Usage) && !line.framed);
    let (mut hits, mut burst, mut after) = (Vec::new(), Burst::default(), Sequel::default());
    let mut counts: HashMap<&str, usize> = HashMap::new();
    let has_times = lines.iter().rev().take(40).any(|line| level::is_stamped(&line.text));
    let mut end = lines.len();
    for entry in lines.chunk_by(|a, b| a.entry == b.entry).rev() {
        let Some(opening) = entry.first() else { continue };
        let (start, earlier_hits) = (end - entry.len(), hits.len());
        end = start;
        let hit = |found, line| Hit { found, line, entry: opening.entry, after, repeats: 0, is_pieced: false };
        for (offset, line) in entry.iter().enumerate().rev().filter(|(_, line)| line.is_spoken()) {
            let wanted = |rule: &Rule| counts.get(rule.name.as_str()).is_none_or(|count| *count < MAX_HITS_PER_RULE);
            for found in signatures.matches(RuleSource::Log, &line.text, allowance, &wanted) {
                *counts.entry(&found.rule.name).or_default() += 1;
                hits.push(hit(found, start + offset));
            }
        }
        let matched = hits.len() > earlier_hits;
        let remarks = burst.read(lines, start..start + entry.len(), after.progress);
        for remark in remarks.iter().filter(|remark| is_worth_classifying(remark, opening, after)) {
            let level = if opening.level >= Level::Error { "error " } else { "" };
            // In a short error with no stack trace, the first line is the subject of the others.
            let is_short = entry.len() <= 4 && entry.iter().all(Line::is_spoken);
            let subject = remarks.last().filter(|first| is_short && first.line != remark.line);
            let subject = subject.map_or("", |first| &first.message);
            for found in signatures.meanings(&format!("{level}{subject} {}", remark.message)) {
                hits.push(hit(found, remark.line));
            }
        }

        let has = |role| remarks.iter().any(|remark| remark.role == role);
        if has(Role::Wrapper) && !has(Role::Complaint) {
            after.wrapped |= after.trouble == 0;
        } else if burst::is_trouble(opening) || has(Role::Complaint) || (matched && opening.level == Level::Plain) {
            (after.trouble, after.wrapped) = (after.trouble + 1, false);
        } else if !matched && (opening.framed || help_starts.is_none_or(|help| start < help)) {
            // The reason for a wrapper stands above it, however much winding down comes between.
            after.progress += burst::signs_of_life(opening, has_times).div_ceil(if after.wrapped { 4 } else { 1 });
            if after.progress > HORIZON {
                break;
            }
            continue;
        }
        let gives_up = || entry.iter().any(|line| line.cues.has(Cue::GivingUp) && line.level >= Level::Plain);
        after.given_up |= after.progress == 0 && gives_up();
        if after.trouble > MAX_ERRORS {
            break;
        }
    }
    for hit in &mut hits {
        hit.repeats = counts.get(hit.found.rule.name.as_str()).copied().unwrap_or(1);
    }
    (hits, burst)
}

/// Loose words mean a failure only in a complaint, or in what was said last.
fn is_worth_classifying(remark: &Remark, opening: &Line, after: Sequel) -> bool {
    match remark.role {
        Role::Complaint | Role::Wrapper => true,
        Role::Aside if opening.cues.has(Cue::Harmless) || after.trouble > 0 => false,
        Role::Aside => after.wrapped || (opening.level == Level::Plain && after.progress < ENTRY_OF_PROGRESS),
    }
}
