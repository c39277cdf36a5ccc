//! Splits a log into lines, and gathers them into entries: a message with its stack trace and its chain of causes.

use std::{borrow::Cow, ops::Range};

use super::{
    cues::{Cue, Cues},
    level::{self, Level},
};

/// No signature needs more of one line than this.
const MAX_LINE_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The first line of an entry.
    Opening,
    /// More of the same entry.
    Detail,
    /// A stack frame or quoted source code. Its words are not the program's.
    Frame,
    /// The body of a help text, or the name of a test that passed. Both mention errors that did not happen.
    Help,
    /// Coroner's mark for lines that it left out.
    Gap,
}

pub struct Line<'a> {
    /// Where it is in the log, without its line break.
    pub range: Range<usize>,
    pub printed: &'a str,
    /// Without what `kubectl logs --timestamps --prefix` adds.
    pub unstamped: &'a str,
    /// With JSON and logfmt escapes undone.
    pub text: Cow<'a, str>,
    pub kind: Kind,
    /// The entry's level.
    pub level: Level,
    /// Whether a logger framed it with a time or level.
    pub framed: bool,
    pub cues: Cues,
    /// Counts entries from the start of the log.
    pub entry: usize,
    /// How many causes deep it lies in its entry's chain of exceptions.
    pub depth: u8,
}

impl Line<'_> {
    /// Whether these are the program's own words about this run.
    pub fn is_spoken(&self) -> bool {
        matches!(self.kind, Kind::Opening | Kind::Detail)
    }

    /// A field of an error object, as Node.js prints it.
    pub fn is_property(&self) -> bool {
        let field = self.text.strip_prefix("  ").and_then(|rest| rest.trim_start().split_once(": "));
        field.is_some_and(|(key, value)| {
            !key.contains(' ') && (value.ends_with([',', '{', '[', '\'']) || value == "undefined")
        })
    }

    /// Whether it only adds to the line above it.
    pub fn is_annotation(&self) -> bool {
        self.kind == Kind::Detail && (self.is_property() || annotates(&self.text))
    }
}

#[derive(Default)]
struct Splitter {
    /// Below "Usage:", until a logger speaks again.
    in_help: bool,
    /// In a Python traceback, until the line that names the exception.
    in_traceback: bool,
    /// The column of the last `File "…", line N`; what is indented further is source code.
    source_column: Option<usize>,
    /// Python has announced another exception of the same chain.
    chained: bool,
    /// In a dump of goroutines or native threads.
    in_dump: bool,
}

pub fn split(log: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut splitter = Splitter::default();
    let mut start = 0;
    let is_added = |line: &str| line.is_empty() || line.starts_with("[coroner: ") || after_stamp(line).is_some();
    let has_stamps = log.lines().all(is_added);
    for whole in log.split('\n') {
        let printed = whole.trim_end();
        let range = start..start + whole.len();
        start = range.end + 1;
        let unstamped = if has_stamps { after_stamp(printed).unwrap_or(printed) } else { printed };
        if unstamped.is_empty() {
            continue;
        }
        let text = unescape(unstamped.get(..unstamped.floor_char_boundary(MAX_LINE_BYTES)).unwrap_or_default());
        let own_level = level::of(without_rank(&text));
        let framed = own_level != Level::Plain || level::is_stamped(&text);
        let kind = splitter.kind(&text, framed, lines.last());
        if is_caret(&text)
            && let Some(source) = lines.last_mut().filter(|source| is_source(source))
        {
            source.kind = Kind::Frame;
        }
        let (level, entry, depth) = match (lines.last(), kind) {
            (Some(last), Kind::Detail | Kind::Frame | Kind::Help) => {
                (last.level, last.entry, last.depth.saturating_add(names_a_cause(&text).into()))
            }
            (last, _) => {
                let level = if splitter.in_traceback { own_level.max(Level::Error) } else { own_level };
                (level, last.map_or(0, |last| last.entry + 1), 0)
            }
        };
        let cues = if matches!(kind, Kind::Frame | Kind::Help) { Cues::default() } else { Cues::of(&text) };
        splitter.in_help = (splitter.in_help && (kind == Kind::Help || !framed)) || (cues.has(Cue::Usage) && !framed);
        lines.push(Line { range, printed, unstamped, text, kind, level, framed, cues, entry, depth });
    }
    deepen_python_causes(&mut lines);
    label_exceptions(&mut lines);
    lines
}

impl Splitter {
    fn kind(&mut self, text: &str, framed: bool, last: Option<&Line>) -> Kind {
        if text.starts_with("[coroner: ") {
            *self = Self::default();
            return Kind::Gap;
        }
        if let Some(kind) = self.python(text) {
            return kind;
        }
        let text = without_rank(text);
        let body = text.trim_start();
        if self.in_help && (body.starts_with('-') || (body.len() < text.len() && !framed)) {
            return Kind::Help;
        }
        if is_passed_test(body) {
            return Kind::Help;
        }
        if body.starts_with("goroutine ") && body.ends_with(':') || body == "runtime stack:" {
            self.in_dump = true;
            return Kind::Frame;
        }
        self.in_dump &= !framed
            && (text.starts_with(['\t', ' '])
                || text.ends_with(')')
                || text.contains("0x")
                || text.starts_with("created by "));
        if self.in_dump || is_frame(text, body) {
            return Kind::Frame;
        }
        let Some(last) = last.filter(|last| last.kind != Kind::Gap) else { return Kind::Opening };
        let indented = text.starts_with([' ', '\t']) && !level::is_stamped(body);
        let introduced = last.text.ends_with(':') && !framed && last.level >= Level::Plain;
        let logged_exception = !framed && last.framed && last.level != Level::Info && is_qualified_exception(body);
        // Such as "Require stack:" below an error, and the list that it heads.
        let appended = !framed
            && last.level >= Level::Error
            && (body.starts_with("- ") || (body.ends_with(':') && body.len() < 24));
        let closes = matches!(body, "}" | "]" | "}]" | ")");
        if indented
            || introduced
            || closes
            || annotates(text)
            || appended
            || logged_exception
            || names_a_cause(body)
            || body.starts_with("[signal ")
        {
            Kind::Detail
        } else {
            Kind::Opening
        }
    }

    /// Goes by columns, because launchers put a prefix before every line of a traceback.
    fn python(&mut self, text: &str) -> Option<Kind> {
        if text.ends_with("(most recent call last):") {
            self.in_traceback = true;
            return Some(if std::mem::take(&mut self.chained) { Kind::Detail } else { Kind::Opening });
        }
        if text.ends_with("the following exception:") || text.ends_with("another exception occurred:") {
            self.chained = true;
            return Some(Kind::Frame);
        }
        if text.contains("\", line ")
            && let Some(column) = text.find("  File \"")
        {
            self.source_column = Some(column + 2);
            return Some(Kind::Frame);
        }
        let is_source = |column: usize| {
            text.as_bytes().get(column).is_some_and(|byte| *byte == b' ')
                && text.as_bytes().get(column + 1) == Some(&b' ')
        };
        if self.source_column.is_some_and(is_source) {
            return Some(Kind::Frame);
        }
        self.source_column = None;
        std::mem::take(&mut self.in_traceback).then_some(Kind::Detail)
    }
}

/// Python prints a cause before its effect.
fn deepen_python_causes(lines: &mut [Line]) {
    for entry in lines.chunk_by_mut(|a, b| a.entry == b.entry) {
        let mut depth = 0u8;
        for line in entry.iter_mut().rev() {
            depth = depth.saturating_add(line.text.ends_with("direct cause of the following exception:").into());
            line.depth = line.depth.saturating_add(depth);
        }
    }
}

/// Some exceptions are known only by their place next to a stack trace. This says so in words that a rule can match.
fn label_exceptions(lines: &mut [Line]) {
    for at in 0..lines.len() {
        let frame = |at: Option<usize>| lines.get(at?).filter(|line| line.kind == Kind::Frame);
        let ends_traceback = frame(at.checked_sub(1)).is_some()
            && (1..=3).any(|back| frame(at.checked_sub(back)).is_some_and(|line| line.text.starts_with("  File \"")));
        let heads_trace = frame(Some(at + 1)).is_some_and(|next| next.text.trim_start().starts_with("at "));
        let Some(line) = lines.get_mut(at).filter(|line| line.is_spoken()) else {
            continue;
        };
        let name = line.text.split([':', ' ']).next().unwrap_or_default();
        let is_named = name != "Error" && (name.ends_with("Error") || name.ends_with("Exception"));
        if !is_named
            && ((ends_traceback && line.kind == Kind::Detail) || (heads_trace && name == "Error"))
            && !name.is_empty()
            && !line.text.ends_with(':')
        {
            line.text = format!("Uncaught {}", line.text).into();
        }
    }
}

/// The rest of a line that begins with the kubelet's time, which has nanoseconds.
fn after_stamp(line: &str) -> Option<&str> {
    let line = line.strip_prefix("[pod/").and_then(|rest| rest.split_once("] ")).map_or(line, |(_, rest)| rest);
    let (stamp, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_stamp = matches!(stamp.as_bytes().get(10..20), Some([b'T', _, _, b':', _, _, b':', _, _, b'.']));
    (is_stamp && (26..=35).contains(&stamp.len()) && level::is_stamped(stamp)).then_some(rest)
}

fn is_passed_test(body: &str) -> bool {
    body.strip_prefix("ok ").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        || ["✓ ", "✔ ", "--- PASS", "PASS ", "PASS: "].iter().any(|start| body.starts_with(start))
        || body.ends_with(" ... ok")
        || body.contains(" PASSED")
}

/// PostgreSQL's lines below an error.
fn annotates(text: &str) -> bool {
    text.contains(":  ")
        && ["DETAIL:  ", "HINT:  ", "CONTEXT:  ", "STATEMENT:  "].iter().any(|label| text.contains(label))
}

/// Whether a line above a caret is the source code that it points into.
fn is_source(line: &Line) -> bool {
    !line.framed
        && (!line.cues.has(Cue::Trouble) || line.text.ends_with([';', '{', ')']) || line.text.starts_with("throw "))
}

/// A numbered line of source code, such as `> 12 | x = 1` or `│ ❱ 12 │ x = 1`.
fn is_listing(body: &str) -> bool {
    let numbered = body.trim_start_matches(['>', '│', '❱', '➜', '→', ' ']);
    let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < numbered.len()
        && (rest.trim_start().starts_with(['|', '│', '▕']) || (body.starts_with('│') && rest.starts_with(' ')))
}

fn unescape(line: &str) -> Cow<'_, str> {
    if !line.contains('\\') || !line.contains('"') {
        return line.into();
    }
    line.replace("\\\\\\\"", "\"").replace("\\\"", "\"").replace("\\n", " ").replace("\\t", " ").into()
}

/// Drops PyTorch's `[rank0]: `.
fn without_rank(text: &str) -> &str {
    let rest = text.strip_prefix("[rank").and_then(|rest| rest.split_once("]:"));
    rest.map_or(text, |(_, rest)| rest.strip_prefix(' ').unwrap_or(rest))
}

fn is_caret(text: &str) -> bool {
    text.ends_with('^') && text.trim_start_matches([' ', '\t', '^', '~']).is_empty()
}

fn is_frame(text: &str, body: &str) -> bool {
    let indented = body.len() < text.len();
    let numbered = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
    (indented && ["at ", "from /", "... ", "[bt] ", "--- End of", "raise ", "throw "].iter().any(|start| body.starts_with(start)))
        || body.strip_prefix('#').or_else(|| body.strip_prefix("frame #")).is_some_and(numbered)
        // A shell's trace of its own commands.
        || (text.starts_with('+') && text.trim_start_matches('+').starts_with(' '))
        // Ruby's frames, unlike its error line, end with the method's name.
        || (body.ends_with('\'') && body.contains(":in ") && !body.contains("': "))
        || (body.contains(": 0x") && indented)
        || body.starts_with("--- End of")
        || is_listing(body)
        || is_caret(text)
}

fn names_a_cause(text: &str) -> bool {
    let body = text.trim_start();
    ["Caused by", "caused by", "---> ", "[cause]", "cause: "].iter().any(|start| body.starts_with(start))
}

/// Such as `java.net.ConnectException: refused`, which loggers print below their own line.
fn is_qualified_exception(body: &str) -> bool {
    let name = body.split([':', ' ']).next().unwrap_or_default();
    name.contains('.') && (name.ends_with("Exception") || name.ends_with("Error"))
}
