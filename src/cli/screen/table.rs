//! Columns that fit the screen.

use textwrap::core::display_width;

use super::{Screen, Style};
use crate::{
    query::target::SHORT_NAMES,
    text::{cut_end, fitting},
    view::Inline,
};

const GAP: usize = 2;
/// With less room than this beside the columns, a row's remark goes on a line of its own.
const ROOM_FOR_REMARK: usize = 50;

pub struct Column {
    pub title: &'static str,
    /// The width to keep free for rows that are not known yet.
    pub at_least: usize,
    /// How far it may be narrowed to fit the screen, if at all.
    pub narrowest: Option<usize>,
    /// Whether it gives way before any name is cut. Such columns come last.
    pub is_foldable: bool,
}

pub struct Row {
    pub(super) cells: Vec<(Style, Inline)>,
    /// A sentence after the cells.
    pub(super) remark: Inline,
    /// What the foldable cells say, in words, to go before the remark when there is no room for them.
    pub(super) folded: Inline,
}

pub struct Table {
    screen: Screen,
    columns: Vec<(Column, usize)>,
    remark_title: &'static str,
    is_folded: bool,
}

impl Table {
    pub(super) fn new(screen: Screen, columns: Vec<Column>, remark_title: &'static str, rows: &[Row]) -> Self {
        let measure = |(position, column): (usize, Column)| {
            let cells = rows.iter().filter_map(|row| row.cells.get(position)).map(|(_, text)| display_width(text));
            let width = cells.chain([column.title.len(), column.at_least]).max().unwrap_or_default();
            (column, width.min(300))
        };
        let columns = columns.into_iter().enumerate().map(measure).collect();
        let mut table = Self { screen, columns, remark_title, is_folded: false };
        let overflows = |table: &Self| screen.width.is_some_and(|width| table.width() > width + GAP);
        table.is_folded = overflows(&table);
        table.columns.retain(|(column, _)| !(table.is_folded && column.is_foldable));
        while overflows(&table) {
            let slack = |(column, width): &(Column, usize)| width.saturating_sub(column.narrowest.unwrap_or(*width));
            match table.columns.iter_mut().filter(|column| slack(column) > 0).max_by_key(|column| slack(column)) {
                Some((_, width)) => *width -= 1,
                None => break,
            }
        }
        table
    }

    fn width(&self) -> usize {
        self.columns.iter().map(|(_, width)| width + GAP).sum()
    }

    /// The room for a remark beside the columns, if there is enough.
    fn room(&self) -> Option<usize> {
        Some(self.screen.width.unwrap_or(usize::MAX).saturating_sub(self.width()))
            .filter(|room| *room >= ROOM_FOR_REMARK)
    }

    pub fn header(&self) -> String {
        let mut titles: String =
            self.columns.iter().map(|(column, width)| format!("{:1$}", column.title, width + GAP)).collect();
        titles += self.room().map_or("", |_| self.remark_title);
        self.screen.paint(Style::Strong, titles.trim_end()) + "\n"
    }

    pub fn row(&self, row: &Row) -> String {
        let cell = |((style, text), (column, width)): (&(Style, Inline), &(Column, usize))| {
            let may_cut = self.screen.width.is_some() && column.narrowest.is_some();
            let text = if may_cut { shorten(text, *width) } else { text.to_string() };
            self.screen.paint(*style, &text) + &" ".repeat(width.saturating_sub(display_width(&text)) + GAP)
        };
        let cells: String = row.cells.iter().zip(&self.columns).map(cell).collect();
        let remark = format!("{} {}", if self.is_folded { &*row.folded } else { "" }, row.remark);
        let remark = remark.trim();
        match self.room() {
            _ if remark.is_empty() => format!("{}\n", cells.trim_end()),
            Some(room) => format!("{cells}{}\n", cut_end(remark, room)),
            None => {
                let indent = " ".repeat(self.columns.first().map_or(0, |(_, width)| width + GAP).min(8));
                // Two lines, less what wrapping at words wastes.
                let room = self.screen.width.unwrap_or_default().saturating_sub(indent.len());
                let remark = self.screen.wrap(&indent, &indent, Style::Faint, &cut_end(remark, room * 7 / 4));
                format!("{}\n{remark}", cells.trim_end())
            }
        }
    }

    pub(super) fn all(&self, rows: &[Row], with_header: bool) -> String {
        let header = if with_header { self.header() } else { String::new() };
        header + &rows.iter().map(|row| self.row(row)).collect::<String>()
    }
}

/// Uses kubectl's short name for a kind, and then cuts the middle, since generated names differ at the end.
fn shorten(text: &str, width: usize) -> String {
    let abbreviated = SHORT_NAMES
        .iter()
        .find_map(|(short, long)| Some(format!("{short}/{}", text.strip_prefix(long)?.strip_prefix('/')?)));
    let text = abbreviated.as_deref().filter(|_| display_width(text) > width).unwrap_or(text);
    if display_width(text) <= width {
        return text.to_owned();
    }
    let end = fitting(text.chars().rev(), width / 3);
    fitting(text.chars(), width.saturating_sub(width / 3 + 1))
        .into_iter()
        .chain(['…'])
        .chain(end.into_iter().rev())
        .collect()
}
