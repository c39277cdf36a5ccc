//! The closing burst of errors, and the line in it that gives the reason. No rule is needed to find either.

use std::ops::Range;

use super::{
    cues::Cue,
    level::{self, Level},
    lines::{Kind, Line},
    message, wrappers,
};

/// What one ordinary log entry after an error counts for.
pub const ENTRY_OF_PROGRESS: u32 = 12;
/// With this much progress after it, an error was survived.
pub const SURVIVED: u32 = 30;
/// The burst is read up to this much text, and this much of each line.
const MAX_BYTES: usize = 4096;
const MAX_MESSAGE_BYTES: usize = 700;
/// What a line counts for beside its text.
const LINE_BYTES: usize = 80;
/// Up to this many lines, repeats are read too, because they show where a run of errors begins.
const FEW_REMARKS: usize = 6;
/// In a longer run of errors, the first is no more likely to be the reason than the last.
const LONGEST_CASCADE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Says what went wrong.
    Complaint,
    /// Says only that something did.
    Wrapper,
    /// Has no level and no word of trouble, or is trouble at a low level. It may still be the reason.
    Aside,
}

/// A line near the end of the log that is not routine.
pub struct Remark {
    pub line: usize,
    pub entry: usize,
    pub message: String,
    pub role: Role,
    /// The signs of life after it.
    pub progress: u32,
    level: Level,
    depth: u8,
}

#[derive(Default)]
pub struct Burst {
    /// Latest first.
    remarks: Vec<Remark>,
    bytes: usize,
    /// The entries read so far, by their letters alone.
    shapes: Vec<u64>,
}

impl Burst {
    /// Takes in the next entry from the end, which is `lines[range]`, and returns what it says.
    pub fn read(&mut self, lines: &[Line], range: Range<usize>, progress: u32) -> &[Remark] {
        let (known, start, entry) = (self.remarks.len(), range.start, lines.get(range).unwrap_or_default());
        let is_fatal = entry.first().is_some_and(|opening| opening.level == Level::Fatal);
        let is_troubled = entry.iter().any(is_trouble);
        // A crash report can fill the room, so the further back, the more an entry must promise.
        let opens_run =
            || start.checked_sub(1).and_then(|at| lines.get(at)).is_none_or(|before| before.level < Level::Plain);
        let is_worth_it = match self.bytes {
            _ if progress >= if is_fatal { 4 * SURVIVED } else { SURVIVED } => false,
            bytes if bytes < MAX_BYTES / 2 => true,
            bytes if bytes < MAX_BYTES && entry.iter().any(|line| line.cues.has(Cue::Trouble)) => true,
            bytes => bytes < 2 * MAX_BYTES && is_troubled && opens_run(),
        };
        if !is_worth_it {
            return &[];
        }
        // A loop prints the same error many times, and reading it once is enough.
        let shape = shape(entry);
        if self.shapes.contains(&shape) && known >= FEW_REMARKS {
            self.bytes += LINE_BYTES / 8;
            return &[];
        }
        self.shapes.push(shape);
        let spoken = || {
            entry
                .iter()
                .enumerate()
                .filter(|(_, line)| line.is_spoken() && (!line.is_property() || line.text.contains(" code: ")))
        };
        // Of a long entry, the start says what failed and the end says why.
        let count = spoken().count();
        let kept: Vec<_> = spoken().enumerate().filter(|(nth, _)| *nth < 8 || nth + 6 >= count).collect();
        for (_, (offset, line)) in kept.into_iter().rev() {
            if line.level < Level::Plain && !line.cues.has(Cue::Trouble) && line.kind == Kind::Opening {
                continue;
            }
            let message = message::shorten(&message::of(line.unstamped), MAX_MESSAGE_BYTES);
            let role = role(line, &message, is_troubled);
            self.bytes += message.len() + LINE_BYTES;
            let Line { entry, level, depth, .. } = *line;
            self.remarks.push(Remark { line: start + offset, entry, message, role, progress, level, depth });
        }
        self.remarks.get(known..).unwrap_or_default()
    }

    pub fn at(&self, line: usize) -> Option<&Remark> {
        self.remarks.iter().find(|remark| remark.line == line)
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Remark> {
        self.remarks.iter().filter(move |remark| remark.role == role)
    }

    /// The last complaints that have hardly a sign of life between them, latest first.
    pub fn cascade(&self) -> Vec<&Remark> {
        let last = self.with_role(Role::Complaint).next().map_or(0, |last| last.progress);
        self.with_role(Role::Complaint).take_while(|remark| remark.progress < last + 2 * ENTRY_OF_PROGRESS).collect()
    }

    /// The line that gives the reason: the first of the gravest complaints, at the root of its chain of causes.
    pub fn decisive(&self, lines: &[Line]) -> Option<&Remark> {
        let cascade = self.cascade();
        let entries: Vec<_> = cascade.chunk_by(|a, b| a.entry == b.entry).collect();
        let is_fatal = |entry: &&&[&Remark]| entry.iter().any(|remark| remark.level == Level::Fatal);
        let has_trace = |entry: &&&[&Remark]| entry.iter().any(|remark| is_beside_frame(lines, remark));
        let has_level = |entry: &&&[&Remark]| entry.iter().any(|remark| remark.level == Level::Error);
        let first = entries.iter().rfind(has_level).or(entries.last()).filter(|_| entries.len() <= LONGEST_CASCADE);
        let entry =
            entries.iter().rfind(is_fatal).or_else(|| entries.iter().find(has_trace)).or(first).or(entries.first());
        let root = entry.and_then(|entry| {
            let is_worded = |remark: &Remark| {
                lines.get(remark.line).is_some_and(|line| line.kind == Kind::Opening || line.cues.has(Cue::Trouble))
            };
            entry.iter().copied().max_by_key(|remark| (remark.depth, is_beside_frame(lines, remark), is_worded(remark)))
        });
        root.or_else(|| self.lead_in())
            .or_else(|| self.with_role(Role::Wrapper).max_by_key(|it| wrappers::substance(&it.message)))
    }

    /// What was said just before the first complaint or, if there is none, before the first wrapper.
    pub fn lead_in(&self) -> Option<&Remark> {
        let first = self.cascade().pop().or_else(|| self.with_role(Role::Wrapper).last())?;
        let is_just_before = |aside: &&Remark| aside.entry < first.entry && aside.progress < first.progress + SURVIVED;
        let nearest = self.with_role(Role::Aside).find(is_just_before)?;
        self.with_role(Role::Aside).filter(|aside| aside.entry == nearest.entry).last()
    }
}

/// A hash of the letters that an entry says.
fn shape(entry: &[Line]) -> u64 {
    let letters = entry.iter().filter(|line| line.is_spoken()).flat_map(|line| line.text.bytes());
    letters.filter(u8::is_ascii_alphabetic).fold(0, |hash, letter| hash.wrapping_mul(1_000_003) ^ u64::from(letter))
}

fn role(line: &Line, message: &str, in_troubled_entry: bool) -> Role {
    let has = |cue| line.cues.has(cue);
    // A reason may end by pointing elsewhere, so only a short line is a wrapper for its phrase.
    let points_elsewhere =
        has(Cue::Wrapper) || (has(Cue::Pointer) && !(has(Cue::Trouble) && wrappers::substance(message) > 7));
    let reports_trouble = in_troubled_entry || has(Cue::Trouble);
    if points_elsewhere || (has(Cue::Usage) && !has(Cue::Trouble)) || (reports_trouble && wrappers::is_empty(message)) {
        return Role::Wrapper;
    }
    let is_shrugged_off = has(Cue::Harmless) && line.level != Level::Fatal;
    let is_advice = has(Cue::Advice) && !has(Cue::Trouble) && line.level == Level::Plain;
    if in_troubled_entry && !is_shrugged_off && !is_advice { Role::Complaint } else { Role::Aside }
}

pub fn is_trouble(line: &Line) -> bool {
    line.is_spoken() && (line.level >= Level::Error || (line.level == Level::Plain && line.cues.has(Cue::Trouble)))
}

fn is_beside_frame(lines: &[Line], remark: &Remark) -> bool {
    let neighbours = [remark.line.checked_sub(1), Some(remark.line + 1)];
    let mut neighbours = neighbours.into_iter().filter_map(|at| lines.get(at?));
    neighbours.any(|line| line.kind == Kind::Frame && line.entry == remark.entry)
}

/// How strongly an entry shows that the program was still at work.
pub fn signs_of_life(line: &Line, log_has_times: bool) -> u32 {
    // Among lines with times, one without is not the logger's, whatever level it has.
    let framed = line.framed && (!log_has_times || level::is_stamped(&line.text));
    let has = |cue| line.cues.has(cue);
    match line.kind {
        Kind::Gap | Kind::Help => return 0,
        Kind::Frame => return 1,
        Kind::Opening | Kind::Detail => {}
    }
    if has(Cue::Closing) || has(Cue::Retry) || has(Cue::Trouble) || !line.text.contains(char::is_alphabetic) {
        0
    } else if !framed && has(Cue::Advice) {
        1
    } else if has(Cue::Success) {
        if framed { 20 } else { ENTRY_OF_PROGRESS }
    } else if framed && line.level != Level::Warning {
        ENTRY_OF_PROGRESS
    } else {
        3
    }
}
