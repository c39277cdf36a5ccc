//! One report.

use std::time::Duration;

use askama::Template;
use axum::response::Response;
use jiff::Timestamp;

use super::{
    frame::{self, Frame},
    links,
    problem::Problem,
    row::{RootName, Row},
    source::{ReportName, Visitor},
};
use crate::{
    api::{Difference, FailureReport},
    query::{board, spells},
    view::{self, Block, Change, Detail, Inline, Line, Page, Section, Verbatim},
};

/// A link in a notification must not wait for every other report to be listed. The next refresh has them.
const WAIT_FOR_OTHERS: Duration = Duration::from_secs(2);
const MAX_VICTIMS: usize = 200;
/// The sections that stand beside the story, by how their titles begin.
const ASIDE: [&str; 3] = ["Details", "Earlier episodes", "More"];

#[derive(Template)]
#[template(path = "incident.html", config = "src/web/askama.toml")]
struct Incident<'a> {
    frame: Frame,
    row: Row,
    page: &'a Page,
    sections: Vec<&'a Section>,
    aside: Vec<&'a Section>,
    diff: Option<Diff>,
    /// From what it depends on down to just above the root.
    chain: Vec<Row>,
    root: Option<RootName>,
    root_report: Option<Row>,
    victims: Vec<Row>,
    victim_count: usize,
    log: Option<String>,
    /// To the other reports on the same workload.
    history: String,
    markdown: String,
}

/// Stands in for the page's section on what changed.
struct Diff {
    headline: Inline,
    hunks: Vec<Hunk>,
    notes: Vec<Inline>,
}

/// The values are absent where they are not stored, as a variable's are not.
struct Hunk {
    field: Inline,
    outcome: Inline,
    from: Option<Value>,
    to: Option<Value>,
}

/// What comes before the words that differ, those words, and what comes after.
type Value = [Verbatim; 3];

pub async fn page(visitor: Visitor, ReportName(namespace, name): ReportName) -> Result<Response, Problem> {
    let report = visitor.report(&namespace, &name).await?;
    let others = tokio::time::timeout(WAIT_FOR_OTHERS, visitor.reports(&namespace));
    let (notice, others) = tokio::join!(visitor.notice(&report), others);
    let others = others.ok().and_then(Result::ok).map(|scoped| scoped.listing.reports).unwrap_or_default();
    let (others, now): (Vec<_>, _) = (others.iter().map(|other| &**other).collect(), visitor.context.now);
    let (root, mut victims) = (view::root_of(&report), view::victims(&report, others.iter().copied()));
    victims.sort_by_key(|victim| !board::is_open(victim));

    let detail = if visitor.files().is_some() { Detail::Unstored } else { Detail::Stored { others: &[] } };
    let new_page = || Page::new(&report, detail, &visitor.context).with_notice(notice.clone());
    let page = new_page();
    let (aside, sections) = page.sections.iter().partition(|it| ASIDE.iter().any(|title| it.title.starts_with(title)));
    let row = Row::new(&report, now);
    let incident = Incident {
        frame: Frame::new(format!("{}: {}", page.cause, page.subject), "", &visitor).live(&visitor),
        page: &page,
        sections,
        aside,
        diff: Diff::of(&report, now),
        chain: board::chain(&report, &others).into_iter().map(|link| Row::new(link, now)).collect(),
        root: root.map(RootName::new),
        root_report: root.and_then(|it| board::find(&others, &it.namespace, &it.report)).map(|it| Row::new(it, now)),
        victims: victims.iter().take(MAX_VICTIMS).map(|victim| Row::new(victim, now)).collect(),
        victim_count: victims.len(),
        log: has_log(&report).then(|| format!("{}/log", row.link)),
        history: history(&report),
        markdown: view::markdown(&new_page().with_victims(&victims)),
        row,
    };
    Ok(frame::respond(&incident, &namespace))
}

fn has_log(report: &FailureReport) -> bool {
    view::attempts(report).any(|(_, _, log)| !log.text.is_empty() || log.archive.is_some())
}

fn history(report: &FailureReport) -> String {
    links::to("/", &[("namespace", view::namespace(report)), ("workload", &spells::workload(report)), ("state", "all")])
}

impl Diff {
    fn of(report: &FailureReport, now: Timestamp) -> Option<Self> {
        let Change { headline, differences, notes } = Change::of(report, now)?;
        let hunk = |((field, outcome), it): ((Inline, Inline), &Difference)| {
            let outcome = match it.in_error {
                _ if it.from.is_empty() && it.to.is_empty() => outcome,
                true => Inline::new("the error names it"),
                false => Inline::default(),
            };
            Hunk { field, outcome, from: set_against(&it.from, &it.to), to: set_against(&it.to, &it.from) }
        };
        let hunks = differences.into_iter().zip(&report.spec.change.as_ref()?.differences).map(hunk).collect();
        Some(Self { headline, hunks, notes })
    }
}

fn set_against(value: &str, other: &str) -> Option<Value> {
    let ends_a_word = |c: char| !c.is_alphanumeric();
    let own: Vec<_> = value.split_inclusive(ends_a_word).collect();
    let others: Vec<_> = other.split_inclusive(ends_a_word).collect();
    let before = own.iter().zip(&others).take_while(|(one, other)| one == other).count();
    let (start, rest) = own.split_at(before);
    let after = rest.iter().rev().zip(others.iter().skip(before).rev()).take_while(|(one, other)| one == other).count();
    let (middle, end) = rest.split_at(rest.len() - after);
    (!value.is_empty()).then(|| [start, middle, end].map(|words| Verbatim::new(words.concat())))
}

impl Incident<'_> {
    /// To the line in its log, with its number.
    fn line_link(&self, line: &Line) -> Option<(usize, String)> {
        line.place.as_ref().map(|place| (place.line, links::log(&self.row.link, &place.attempt, Some(place.line))))
    }

    /// To the first line of the proof among these, or else the last of them.
    fn quote_link(&self, lines: &[Line]) -> Option<String> {
        Some(self.line_link(lines.iter().find(|line| line.is_proof).or(lines.last())?)?.1)
    }

    /// The class that styles a section, such as `timeline`.
    fn class(&self, section: &Section) -> String {
        section.title.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default().to_lowercase()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_that_differ_are_set_apart() {
        let marked =
            |value, other| set_against(value, other).map(|[start, middle, end]| format!("{start}<{middle}>{end}"));
        assert_eq!(marked("app:2.9.1", "app:2.8.1").unwrap(), "app:2.<9.>1");
        assert_eq!(marked("/étc/a/a/b", "/étc/a/b").unwrap(), "/étc/a/<a/>b");
        assert_eq!(marked("/étc/a/b", "/étc/a/a/b").unwrap(), "/étc/a/<>b");
        assert_eq!((marked("32Mi", "").unwrap(), marked("", "32Mi")), ("<32Mi>".into(), None));
    }
}
