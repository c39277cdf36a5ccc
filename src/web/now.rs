//! The list of what is broken.

use std::collections::BTreeSet;

use askama::Template;
use axum::response::Response;
use jiff::Timestamp;

use super::{
    frame::{self, Frame},
    links::Query,
    problem::Problem,
    row::{RootName, Row},
    source::Visitor,
};
use crate::{
    query::{
        board::{self, Filter, State},
        presence::Presence,
    },
    view::{self, Incident, Inline},
};

const PAGE_SIZE: usize = 50;
const MAX_VICTIMS: usize = 50;

#[derive(Template)]
#[template(path = "now.html", config = "src/web/askama.toml")]
struct Now<'a> {
    frame: Frame,
    query: &'a Query,
    namespace: &'a str,
    /// The choices, if all namespaces were read.
    namespaces: Option<BTreeSet<&'a str>>,
    causes: BTreeSet<&'a str>,
    /// Filters that the form has no field for, each with the link that removes it.
    chips: Vec<(Inline, String)>,
    tabs: Vec<Tab>,
    warnings: Vec<String>,
    groups: Vec<Group>,
    nothing: Nothing,
    pages: Pages,
}

struct Tab {
    name: &'static str,
    count: usize,
    link: String,
    is_current: bool,
}

struct Group {
    /// The root's report, or a victim that is alone in the list.
    first: Option<Row>,
    /// The root, where its report is not in the list.
    root: Option<RootName>,
    victims: Vec<Row>,
    victim_count: usize,
}

/// What an empty list means.
struct Nothing {
    is_well: bool,
    title: &'static str,
    text: String,
}

struct Pages {
    number: usize,
    count: usize,
    previous: Option<String>,
    next: Option<String>,
}

pub async fn page(visitor: Visitor) -> Result<Response, Problem> {
    let (query, now) = (&visitor.query, visitor.context.now);
    let (filter, state) = (filter(query)?, state(query)?);
    let scoped = visitor.reports(&filter.namespace).await?;
    let namespace = scoped.namespace.as_deref().unwrap_or(&filter.namespace);
    let presence = visitor.presence(namespace).await;

    let reports = &scoped.listing.reports;
    let matching: Vec<_> = reports.iter().map(|report| &**report).filter(|report| filter.admits(report)).collect();
    let in_state = |state: State| matching.iter().copied().filter(move |report| state.admits(report));
    let tab = |(name, own): (&'static str, State)| Tab {
        name,
        count: in_state(own).count(),
        link: query.link("/", &[("state", if own == State::Open { "" } else { own.into() }), ("page", "")]),
        is_current: own == state,
    };
    let incidents = board::incidents(in_state(state), now);
    let pages = Pages::new(query, incidents.len());
    let shown = incidents.iter().skip((pages.number - 1) * PAGE_SIZE).take(PAGE_SIZE);
    let mut warnings = Vec::from_iter(presence.as_ref().and_then(|presence| warning(presence, namespace, now)));
    if scoped.listing.left_out > 0 {
        let noun = if visitor.files().is_some() { "object" } else { "report" };
        warnings.push(format!(
            "This list leaves out {} that it could not read.",
            view::counted(scoped.listing.left_out, noun)
        ));
    }
    let is_narrowed = ["cause", "q", "workload", "from", "to"].iter().any(|name| !query.get(name).is_empty());
    let nothing = if is_narrowed || state == State::Resolved {
        Nothing::unsure("No report matches", "Try fewer filters, or another tab.")
    } else {
        nothing(presence.as_ref(), visitor.files(), namespace, warnings.is_empty())
    };
    let page = Now {
        frame: Frame::new("Now", "Now", &visitor).live(&visitor),
        query,
        namespace,
        namespaces: scoped
            .namespace
            .is_none()
            .then(|| choices(reports.iter().map(|it| view::namespace(it)), namespace)),
        causes: choices(reports.iter().flat_map(|report| board::causes(report)), query.get("cause")),
        chips: chips(query, &filter),
        tabs: [("Open", State::Open), ("Resolved", State::Resolved), ("All", State::All)].map(tab).into(),
        warnings,
        groups: shown.map(|incident| Group::new(incident, now)).collect(),
        nothing,
        pages,
    };
    Ok(frame::respond(&page, scoped.namespace.as_deref().unwrap_or_default()))
}

pub fn choices<'a>(names: impl Iterator<Item = &'a str>, chosen: &'a str) -> BTreeSet<&'a str> {
    names.chain([chosen]).filter(|name| !name.is_empty()).collect()
}

fn filter(query: &Query) -> Result<Filter, Problem> {
    let time = |name: &str| {
        let given = Some(query.get(name)).filter(|text| !text.is_empty()).map(str::parse::<Timestamp>).transpose();
        given.map_err(|_| Problem::bad_parameter(&format!("Write {name} as a time such as 2026-03-10T10:00:00Z.")))
    };
    let (from, to) = (time("from")?, time("to")?);
    let window = from.unwrap_or(Timestamp::MIN).as_second()..to.unwrap_or(Timestamp::MAX).as_second();
    Ok(Filter {
        namespace: query.get("namespace").into(),
        causes: query.get("cause").split_terminator(',').map(str::to_owned).collect(),
        workload: query.get("workload").into(),
        text: query.get("q").into(),
        window: from.or(to).map(|_| window),
    })
}

fn state(query: &Query) -> Result<State, Problem> {
    match query.get("state") {
        "" => Ok(State::Open),
        name => name.parse().map_err(|_| Problem::bad_parameter("The state is open, resolved or all.")),
    }
}

fn chips(query: &Query, filter: &Filter) -> Vec<(Inline, String)> {
    let chip = |text: String, name| (Inline::new(text), query.link("/", &[(name, ""), ("page", "")]));
    let time = |name: &'static str, words: &str| {
        Some(chip(format!("{words} {}", view::moment(query.get(name).parse().ok()?)), name))
    };
    let workload = Some(&filter.workload).filter(|name| !name.is_empty()).map(|name| chip(name.clone(), "workload"));
    [workload, time("from", "from"), time("to", "until")].into_iter().flatten().collect()
}

/// Why the reports may not be the whole story.
pub fn warning(presence: &Presence, namespace: &str, now: Timestamp) -> Option<String> {
    let advice = "Look at its Pods and their log.";
    match presence {
        Presence::Stopped { last_seen: None } => {
            Some(format!("There is no sign that Coroner is running, so new failures may go unrecorded. {advice}"))
        }
        Presence::Stopped { last_seen } => {
            let age = view::age(*last_seen, now);
            Some(format!("Coroner is not running, so new failures go unrecorded. It was last seen {age} ago. {advice}"))
        }
        Presence::Elsewhere => Some(format!(
            "Coroner does not watch namespace {namespace}, so its failures are not being recorded. See \
             watch.namespaces and watch.excludeNamespaces in the configuration."
        )),
        Presence::NoSuchNamespace => Some(format!("The cluster has no namespace {namespace}. Check its spelling.")),
        Presence::Running { lapsed: Some(lease), .. } => Some(format!(
            "The Coroner that held Lease {lease} is not running, so failures in its namespaces go unrecorded. {advice} \
             If it was uninstalled, delete that Lease."
        )),
        Presence::Running { .. } | Presence::Unknown => None,
    }
}

fn nothing(presence: Option<&Presence>, files: Option<&str>, namespace: &str, is_whole: bool) -> Nothing {
    const TITLE: &str = "No open reports";
    match presence {
        None => Nothing::unsure(TITLE, &format!("No failures were found {}.", files.unwrap_or_default())),
        Some(Presence::Running { namespaces, excluded, selectors, .. }) if is_whole => {
            let place = match (namespace, namespaces.join(", "), excluded.join(", ")) {
                ("", named, _) if !named.is_empty() => named,
                ("", _, excluded) if !excluded.is_empty() => format!("all namespaces but {excluded}"),
                ("", ..) => "all namespaces".into(),
                _ => format!("namespace {namespace}"),
            };
            let text = format!("Coroner is running, and has no open report in {place}.");
            if !selectors.is_empty() {
                let selectors = selectors.join(" or ");
                return Nothing::unsure(
                    TITLE,
                    &format!("{text} It passes over Pods and Jobs that do not match {selectors}."),
                );
            }
            Nothing { is_well: true, title: "All is well", text }
        }
        Some(Presence::Unknown) => Nothing::unsure(
            TITLE,
            "That may not mean that all is well: Coroner's Lease cannot be read, so this page cannot tell whether it \
             is running.",
        ),
        Some(_) => Nothing::unsure(TITLE, "That does not mean that all is well."),
    }
}

impl Nothing {
    fn unsure(title: &'static str, text: &str) -> Self {
        Self { is_well: false, title, text: text.into() }
    }
}

impl Group {
    fn new(incident: &Incident, now: Timestamp) -> Self {
        let (first, victims) = match (incident.report, incident.victims.as_slice()) {
            (None, [only]) => (Some(*only), &[][..]),
            both => both,
        };
        Self {
            first: first.map(|report| Row::new(report, now)),
            root: incident.root.filter(|_| incident.report.is_none()).map(RootName::new),
            victims: victims.iter().take(MAX_VICTIMS).map(|victim| Row::new(victim, now)).collect(),
            victim_count: victims.len(),
        }
    }
}

impl Pages {
    fn new(query: &Query, incidents: usize) -> Self {
        let count = incidents.div_ceil(PAGE_SIZE).max(1);
        let number = query.get("page").parse().unwrap_or(1).clamp(1, count);
        let link = |to: usize| (1..=count).contains(&to).then(|| query.link("/", &[("page", &to.to_string())]));
        Self { number, count, previous: link(number - 1), next: link(number + 1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_is_well_only_while_coroner_runs_and_every_report_was_read() {
        let running_with = |selectors, lapsed| Presence::Running {
            namespaces: Vec::new(),
            excluded: vec!["ci-*".into()],
            selectors,
            retention: None,
            lapsed,
        };
        let narrowed = nothing(Some(&running_with(vec!["tier=web".into()], None)), None, "", true);
        assert!(!narrowed.is_well && narrowed.text.ends_with("do not match tier=web."), "{}", narrowed.text);
        let lapsed = warning(&running_with(Vec::new(), Some("ops/coroner".into())), "", Timestamp::MAX);
        assert!(lapsed.unwrap().contains("Lease ops/coroner is not running"));
        let running = running_with(Vec::new(), None);
        let well = nothing(Some(&running), None, "", true);
        assert!(well.is_well && well.text.ends_with("in all namespaces but ci-*."), "{}", well.text);
        assert!(!nothing(Some(&running), None, "", false).is_well);
        for presence in [
            None,
            Some(Presence::NoSuchNamespace),
            Some(Presence::Unknown),
            Some(Presence::Elsewhere),
            Some(Presence::Stopped { last_seen: None }),
        ] {
            assert!(!nothing(presence.as_ref(), None, "", true).is_well, "{presence:?}");
        }
    }
}
