//! Paints, wraps and fits a view's pages and rows for a terminal.

mod lists;
mod table;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};

pub use lists::{Columns, list_row};
use textwrap::{Options, WordSplitter, core::display_width};

use crate::{
    text::cut_end,
    view::{Block, Inline, Line, Page, Verbatim},
};

/// Prose is hard to read in longer lines.
const WIDEST_PROSE: usize = 110;
const NARROWEST: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Plain,
    Strong,
    Faint,
    Bad,
    Good,
    Proof,
    Command,
}

#[derive(Clone, Copy)]
pub struct Screen {
    /// Absent for a pipe or a file, where lines stay whole so that they can be searched.
    width: Option<usize>,
    has_colour: bool,
}

/// The text as one plain line, with its line end.
pub fn line(text: &str) -> String {
    format!("{}\n", Inline::new(text))
}

impl Screen {
    pub fn for_stdout() -> Self {
        Self::new(terminal_size::terminal_size_of(io::stdout()), io::stdout().is_terminal())
    }

    pub fn for_stderr() -> Self {
        Self::new(terminal_size::terminal_size_of(io::stderr()), io::stderr().is_terminal())
    }

    fn new(size: Option<(terminal_size::Width, terminal_size::Height)>, is_terminal: bool) -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let width = size.map(|(width, _)| usize::from(width.0)).or_else(|| variable("COLUMNS")?.parse().ok());
        let is_dumb = variable("TERM").is_some_and(|term| term == "dumb");
        Self {
            width: width.map(|width| width.max(NARROWEST)),
            has_colour: is_terminal && variable("NO_COLOR").is_none() && !is_dumb,
        }
    }

    fn paint(self, style: Style, text: &str) -> String {
        let code = match style {
            _ if !self.has_colour || text.is_empty() => return text.to_owned(),
            Style::Plain => return text.to_owned(),
            Style::Strong => "1",
            Style::Faint => "2",
            Style::Bad => "1;31",
            Style::Good => "1;32",
            Style::Proof => "1;33",
            Style::Command => "36",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }

    /// Plain text, wrapped after `first` and then after `rest`, which may be painted. Paths and URLs stay whole.
    fn wrap(self, first: &str, rest: &str, style: Style, text: &str) -> String {
        let room = self.width.map(|width| width.min(WIDEST_PROSE).saturating_sub(display_width(rest)).max(20));
        let lines = match room {
            Some(room) => {
                textwrap::wrap(text, Options::new(room).break_words(false).word_splitter(WordSplitter::NoHyphenation))
            }
            None => vec![text.into()],
        };
        let indents = std::iter::once(first).chain(std::iter::repeat(rest));
        indents
            .zip(lines)
            .map(|(indent, line)| format!("{indent}{}", self.paint(style, &line)).trim_end().to_owned() + "\n")
            .collect()
    }

    /// What stands between two pages.
    pub fn divider(self) -> String {
        format!("\n{}\n\n", self.paint(Style::Faint, &"─".repeat(self.width.unwrap_or(80).min(WIDEST_PROSE))))
    }

    /// The page, and its headline again if the first has scrolled off the terminal.
    pub fn page_in_view(self, page: &Page) -> String {
        let text = self.page(page);
        let height = terminal_size::terminal_size_of(io::stdout()).map_or(usize::MAX, |(_, height)| height.0.into());
        if text.lines().count() < height { text } else { text + "\n" + &self.headline(page) }
    }

    fn headline(self, page: &Page) -> String {
        let cause = self.paint(if page.is_over { Style::Good } else { Style::Bad }, &page.cause);
        let subject = self.paint(Style::Strong, &page.subject);
        let fits = self.width.is_none_or(|width| display_width(&cause) + display_width(&subject) + 2 <= width);
        let mut text = String::new();
        if !page.notice.is_empty() {
            text += &(self.wrap("", "", Style::Proof, &page.notice) + "\n");
        }
        text += &format!("{cause}{}{subject}\n", if fits { "  " } else { "\n" });
        if !page.summary.is_empty() {
            text += &self.wrap("", "", Style::Plain, &page.summary);
        }
        text
    }

    pub fn page(self, page: &Page) -> String {
        let mut text = self.headline(page) + &self.wrap("", "", Style::Faint, &page.status_line);
        for section in &page.sections {
            text += &format!("\n{}\n", self.paint(Style::Strong, &section.title));
            let is_step = |block: &Block| matches!(block, Block::Step { .. });
            let runs = section.blocks.chunk_by(|one, next| is_step(one) == is_step(next));
            text += &runs
                .map(|run| run.iter().map(|block| self.block(block)).collect())
                .collect::<Vec<String>>()
                .join("\n");
        }
        text
    }

    fn block(self, block: &Block) -> String {
        match block {
            Block::Text(text) => self.wrap("  ", "  ", Style::Plain, text),
            Block::Command(command) => self.command("    ", command),
            Block::Step { number, text, command } => {
                let indent = " ".repeat(number.to_string().len() + 4);
                self.wrap(&format!("  {number}. "), &indent, Style::Plain, text) + &self.command(&indent, command)
            }
            Block::Quote { origin, lines } => {
                let heading = self.wrap("  ", "  ", Style::Faint, origin);
                heading + &lines.iter().map(|line| self.quoted(line)).collect::<String>()
            }
            Block::Leads(leads) => {
                let widest = leads.iter().map(|(label, _)| label.len()).max().unwrap_or_default();
                let label = |label| format!("  {}  ", self.paint(Style::Faint, &format!("{label:widest$}")));
                leads.iter().map(|(text, command)| self.command(&label(text), command)).collect()
            }
            Block::Rows(rows) => {
                let widest = rows.iter().map(|(label, _)| display_width(label)).max().unwrap_or_default();
                let row = |(label, value): &(Inline, Inline)| {
                    let label = format!("  {}  ", self.paint(Style::Faint, &format!("{label:widest$}")));
                    self.wrap(&label, &" ".repeat(widest + 4), Style::Plain, value)
                };
                rows.iter().map(row).collect()
            }
        }
    }

    /// Neither wrapped nor indented after its first line, so that it can be copied.
    fn command(self, indent: &str, command: &Verbatim) -> String {
        if command.is_empty() {
            String::new()
        } else {
            format!("{indent}{}\n", self.paint(Style::Command, command.trim()))
        }
    }

    /// Proof is shown whole, and the lines around it are cut to fit.
    fn quoted(self, line: &Line) -> String {
        let text = line.text.replace(['\t', '\n'], "  ");
        let margin = self.paint(Style::Faint, "  │ ");
        if line.is_proof {
            return self.wrap(&self.paint(Style::Proof, "  > "), "    ", Style::Proof, text.trim_end());
        }
        let room = self.width.map_or(usize::MAX, |width| width - 4);
        format!("{margin}{}", cut_end(&text, room)).trim_end().to_owned() + "\n"
    }
}
