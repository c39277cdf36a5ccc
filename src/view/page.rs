//! The parts of a page, apart from how any front shows them.

use serde::Serialize;

use super::plain::{Inline, Verbatim};
use crate::api::Occurrence;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    /// What must be read before the rest.
    pub notice: Inline,
    pub cause: Inline,
    pub subject: Inline,
    pub summary: Inline,
    /// How sure, how often, how lately, and whether it is over.
    pub status_line: Inline,
    pub is_over: bool,
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
pub struct Section {
    pub title: Inline,
    pub blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Block {
    Text(Inline),
    Command(Verbatim),
    /// Commands, each after a label.
    Leads(Vec<(Inline, Verbatim)>),
    Step {
        number: usize,
        text: Inline,
        command: Verbatim,
    },
    Quote {
        origin: Inline,
        lines: Vec<Line>,
    },
    /// Values, each after a label.
    Rows(Vec<(Inline, Inline)>),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Line {
    pub text: Verbatim,
    pub is_proof: bool,
    /// Where it is in a kept log, for a front that can lead there.
    #[serde(skip)]
    pub place: Option<Place>,
}

#[derive(Clone)]
pub struct Place {
    /// The occurrence's ID.
    pub attempt: String,
    /// From 1.
    pub line: usize,
}

impl Page {
    pub fn with_notice(self, notice: Option<String>) -> Self {
        Self { notice: notice.map(Inline::new).unwrap_or_default(), ..self }
    }

    /// Adds a section, unless it would be empty.
    pub(super) fn add(&mut self, title: &str, mut blocks: Vec<Block>) {
        blocks.retain(|block| !block.is_empty_list());
        if !blocks.is_empty() {
            self.sections.push(Section { title: Inline::new(title), blocks });
        }
    }
}

impl Block {
    pub(super) fn text(text: impl AsRef<str>) -> Self {
        Self::Text(Inline::new(text))
    }

    pub(super) fn command(command: impl AsRef<str>) -> Self {
        Self::Command(Verbatim::new(command))
    }

    pub(super) fn leads(leads: Vec<(&str, String)>) -> Self {
        Self::Leads(leads.into_iter().map(|(label, command)| (Inline::new(label), Verbatim::new(command))).collect())
    }

    pub(super) fn quote(origin: impl AsRef<str>, lines: Vec<Line>) -> Self {
        Self::Quote { origin: Inline::new(origin), lines }
    }

    pub(super) fn rows(rows: Vec<(String, String)>) -> Self {
        Self::Rows(rows.into_iter().map(|(label, value)| (Inline::new(label), Inline::new(value))).collect())
    }

    fn is_empty_list(&self) -> bool {
        match self {
            Self::Leads(leads) => leads.is_empty(),
            Self::Rows(rows) => rows.is_empty(),
            _ => false,
        }
    }
}

impl Line {
    pub(super) fn proof(text: &str) -> Self {
        Self { text: Verbatim::new(text), is_proof: true, place: None }
    }

    pub(super) fn context(text: &str) -> Self {
        Self { text: Verbatim::new(text), is_proof: false, place: None }
    }

    pub(super) fn at(self, occurrence: &Occurrence, row: usize) -> Self {
        Self { place: Some(Place { attempt: occurrence.id.clone(), line: row + 1 }), ..self }
    }
}
