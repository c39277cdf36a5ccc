//! A report, as one line of a list.

use jiff::Timestamp;

use super::links;
use crate::{
    api::{FailureReport, Root},
    query::board,
    view::{self, Inline, ReportRow},
};

pub struct Row {
    pub words: ReportRow,
    pub link: String,
    /// Its impact while it is open, and else how it ended.
    pub badge: Inline,
    /// The class that gives the badge its colour.
    pub tone: &'static str,
    /// What else there is to say of how it stands.
    pub remarks: Vec<Inline>,
    /// When it was last seen, in full.
    pub seen: Option<String>,
}

impl Row {
    pub fn new(report: &FailureReport, now: Timestamp) -> Self {
        let words = ReportRow::new(report, now);
        let state = match view::state(report) {
            "NeedsApproval" => "Needs approval",
            state => state,
        };
        let is_open = board::is_open(report);
        let (badge, tone) = match view::impact(report) {
            _ if !is_open => (state, if words.is_over { "good" } else { "quiet" }),
            _ if state == "Failed" => (state, "bad"),
            Some("Down") => ("Down", "bad"),
            Some("Degraded") => ("Degraded", "warn"),
            Some("None") => ("No impact", "quiet"),
            None if report.spec.subject.kind == "Node" => ("Node", "bad"),
            None if report.spec.subject.kind == view::BARE_LOG => ("Log", "quiet"),
            other => (other.unwrap_or(state), "warn"),
        };
        let state = Some(state).filter(|state| ![badge, "Active"].contains(state)).map(Inline::new);
        let extent = words.extent.clone().filter(|_| is_open);
        Self {
            link: links::report(view::namespace(report), report.metadata.name.as_deref().unwrap_or_default()),
            badge: Inline::new(badge),
            tone,
            remarks: state.into_iter().chain(extent).chain(words.silence.clone()).collect(),
            seen: view::last_seen(report).map(view::moment),
            words,
        }
    }
}

/// A root by name alone. It may have no report, and the visitor may have no rights where its report is.
pub struct RootName {
    pub name: Inline,
    pub link: Option<String>,
}

impl RootName {
    pub fn new(root: &Root) -> Self {
        let link = Some(&root.report).filter(|name| !name.is_empty()).map(|name| links::report(&root.namespace, name));
        Self { name: Inline::new(view::root_in_words(root)), link }
    }
}
