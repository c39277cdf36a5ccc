//! Cuts a paste from a terminal or a ticket into what each command printed.

mod command;
mod extent;
mod unwrap;

use self::command::Command;
pub use self::{command::Label, unwrap::unwrapped};
use super::{
    printed::{Layout, Section, events},
    sniff::{self, Form},
};

/// Whatever follows this many parts is one more.
const MAX_PARTS: usize = 200_000;

pub enum Part<'a> {
    Printed(Section<'a>),
    Log {
        label: Label<'a>,
        text: &'a str,
    },
    /// From `kubectl get`, of anything but Events.
    Table,
    /// An error from `kubectl logs`.
    NoLog,
    /// Objects, a log or a person's own words.
    Other {
        lines_above: usize,
        text: &'a str,
        place: Place,
    },
}

/// Where text stands, from the least likely place for a log to the most. The first two never hold one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    AfterAnotherCommand,
    BesideFences,
    AtTheTop,
    FurtherDown,
    InAFence,
}

/// Whether it holds what `kubectl describe` or `kubectl get events` prints.
pub fn is_printed(text: &str) -> bool {
    holds_printed(text) || unwrapped(text).is_some()
}

fn holds_printed(text: &str) -> bool {
    split(text).is_some_and(|parts| parts.iter().any(|part| matches!(part, Part::Printed(_))))
}

/// Gives nothing for text that is all objects or all one log.
pub fn split(text: &str) -> Option<Vec<Part<'_>>> {
    let mut cutter = Cutter { text, ..Cutter::default() };
    let mut offset = 0;
    while let Some(rest) = text.get(offset..).filter(|rest| !rest.is_empty() && cutter.parts.len() < MAX_PARTS) {
        offset += cutter.step(offset, rest);
    }
    cutter.close(text.len(), 0);
    if cutter.has_fences {
        for part in &mut cutter.parts {
            if let Part::Other { place: place @ (Place::AtTheTop | Place::FurtherDown), .. } = part {
                *place = Place::BesideFences;
            }
        }
    }
    let is_loose = |part: &Part| matches!(part, Part::Other { text, .. } if matches!(sniff::form(text), Form::Log));
    let is_paste = match cutter.parts.as_slice() {
        parts if parts.iter().any(|part| matches!(part, Part::Printed(_))) => true,
        parts if parts.iter().all(|part| matches!(part, Part::Other { .. })) => false,
        // A script's log may show the commands that it ran, and what they printed.
        [first @ Part::Other { text, .. }, ..] if is_loose(first) => {
            let is_preamble = text.lines().filter(|line| !line.trim().is_empty()).count() <= sniff::MAX_PREAMBLE_LINES;
            is_preamble && !cutter.parts.iter().all(|part| is_loose(part) || matches!(part, Part::Table | Part::NoLog))
        }
        _ => true,
    };
    is_paste.then_some(cutter.parts)
}

fn is_fence(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```") || line.starts_with("{code") || line.starts_with("{noformat") || line.trim_end() == "~~~"
}

#[derive(Default)]
struct Cutter<'a> {
    text: &'a str,
    parts: Vec<Part<'a>>,
    /// Where the text that is not in a part yet begins, and how many lines are above it.
    start: usize,
    lines_above: usize,
    /// Whether that text is YAML or JSON, once that has been asked.
    is_objects: Option<bool>,
    /// The command whose output is next.
    command: Option<Command<'a>>,
    is_command_fenced: bool,
    /// That of the last command that had a particular one.
    prompt: &'a str,
    is_fenced: bool,
    has_fences: bool,
}

impl<'a> Cutter<'a> {
    /// Looks at the first line of `rest`, and says how many bytes it has dealt with.
    fn step(&mut self, offset: usize, rest: &'a str) -> usize {
        let line = rest.split_inclusive('\n').next().unwrap_or(rest);
        let is_indented = line.starts_with([' ', '\t']);
        let is_in_log = self.command.as_ref().is_some_and(|command| command.label.is_some());
        if is_fence(line) && !(is_indented && self.is_in_objects(offset)) {
            self.close(offset, line.len());
            (self.is_fenced, self.has_fences) = (!self.is_fenced, true);
        } else if let Some(command) = self.command_in(line).filter(|_| !(is_in_log && line.starts_with('+')))
            && !(command.label.is_some() && is_a_comment_in_yaml(rest))
            && !(is_indented && self.is_in_objects(offset))
        {
            self.close(offset, line.len());
            self.prompt = if command.prompt.is_empty() { self.prompt } else { command.prompt };
            (self.command, self.is_command_fenced) = (Some(command), self.is_fenced);
        } else if let Some(layout) = layout(line, rest).filter(|_| !(is_indented && self.is_in_objects(offset))) {
            let length = extent::of(layout, rest).max(line.len());
            self.close(offset, 0);
            let namespace = self.command.take().map_or("", |command| command.namespace);
            let (text, line) = (rest.get(..length).unwrap_or(rest), self.lines_above + 1);
            self.parts.push(Part::Printed(Section { layout, namespace, text, line }));
            self.skip_to(offset + length);
            return length;
        } else if is_table_header(line) {
            let length = extent::of_table(rest).max(line.len());
            self.close(offset, length);
            self.parts.push(Part::Table);
            self.command = None;
            return length;
        }
        line.len()
    }

    fn command_in(&self, line: &'a str) -> Option<Command<'a>> {
        Command::parse(line)
            .or_else(|| (!self.prompt.is_empty() && line.starts_with(self.prompt)).then(Command::default))
    }

    /// A string in YAML may hold anything, indented.
    fn is_in_objects(&mut self, offset: usize) -> bool {
        let open = self.text.get(self.start..offset).unwrap_or_default();
        *self.is_objects.get_or_insert_with(|| sniff::start_of_objects(open).is_some() && sniff::mentions_objects(open))
    }

    fn skip_to(&mut self, offset: usize) {
        self.lines_above += self.text.get(self.start..offset).unwrap_or_default().matches('\n').count();
        (self.start, self.is_objects) = (offset, None);
    }

    /// Makes a part of the text before `offset`, and passes over `skipped` bytes after it.
    fn close(&mut self, offset: usize, skipped: usize) {
        let text = without_last_prompt(self.text.get(self.start..offset).unwrap_or_default());
        let lines_above = self.lines_above;
        self.skip_to(offset + skipped);
        if text.trim().is_empty() {
            return;
        }
        // The output of a command in a fence is in that fence or the next.
        let is_awaited = self.is_command_fenced && !self.is_fenced;
        let place = match self.command.take_if(|_| !is_awaited) {
            Some(Command { label: Some(label), .. }) => {
                return self
                    .parts
                    .push(label.with_output(text).map_or(Part::NoLog, |(label, text)| Part::Log { label, text }));
            }
            Some(_) => Place::AfterAnotherCommand,
            None if self.is_fenced => Place::InAFence,
            None if self.parts.is_empty() => Place::AtTheTop,
            None => Place::FurtherDown,
        };
        self.parts.push(Part::Other { lines_above, text, place });
    }
}

/// `#` is also root's prompt.
fn is_a_comment_in_yaml(rest: &str) -> bool {
    let is_comment = |line: &str| line.trim_start().starts_with('#');
    let is_yaml = |line: &str| {
        ["apiVersion:", "kind:", "metadata:", "spec:", "status:", "- ", "---", "  "]
            .iter()
            .any(|start| line.starts_with(start))
    };
    is_comment(rest)
        && rest.lines().take(30).find(|line| !is_comment(line) && !line.trim().is_empty()).is_some_and(is_yaml)
}

fn without_last_prompt(text: &str) -> &str {
    let (above, last) = text.trim_end().rsplit_once('\n').unwrap_or(("", text.trim_end()));
    let is_prompt = last.ends_with(['$', '#', '%', '>', '❯']) && sniff::is_terminal_noise(last);
    if is_prompt { above } else { text }
}

/// What begins at this line, which is the first of `rest`.
fn layout(line: &str, rest: &str) -> Option<Layout> {
    if extent::starts_a_description(rest) || extent::starts_a_headless_pod(rest) {
        Some(Layout::Description)
    } else if events::is_table_header(line) || events::table_row(line).is_some() {
        Some(Layout::EventTable)
    } else if events::is_described_header(line) || (line.trim() == "Events:" && next_is_of_events(rest)) {
        Some(Layout::DescribedEvents)
    } else {
        events::described_row(line).map(|_| Layout::DescribedEvents)
    }
}

fn next_is_of_events(rest: &str) -> bool {
    let next = rest.lines().skip(1).take(3).find(|line| !line.trim().is_empty());
    next.is_some_and(|line| events::is_described_header(line) || events::described_row(line).is_some())
}

fn is_table_header(line: &str) -> bool {
    ["NAME", "NAMESPACE"]
        .iter()
        .any(|first| line.trim_start().strip_prefix(first).is_some_and(|rest| rest.starts_with([' ', '\t'])))
        && line.split_whitespace().any(|column| column == "AGE")
}

/// Whether something else begins at the first line of `rest`.
fn is_boundary(rest: &str) -> bool {
    let line = rest.lines().next().unwrap_or_default();
    is_fence(line)
        || Command::parse(line).is_some()
        || is_table_header(line)
        || events::is_table_header(line)
        || extent::starts_a_description(rest)
}
