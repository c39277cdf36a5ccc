//! What is broken, the worst first, with each victim under its root.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use jiff::Timestamp;

use super::spells::{self, Window};
use crate::{
    api::{FailureReport, Impact, Phase, Related, Relation, keys},
    view,
};

const LONGEST_CHAIN: usize = 16;

/// What is empty admits every report.
#[derive(Clone, Default)]
pub struct Filter {
    pub namespace: String,
    /// Any of these, in any finding or episode. Case is ignored.
    pub causes: Vec<String>,
    pub workload: String,
    /// Words that must all be in its names, cause or summary. Case is ignored.
    pub text: String,
    /// It must have failed in this time, and with one of the causes.
    pub window: Option<Window>,
}

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(ascii_case_insensitive)]
pub enum State {
    #[strum(serialize = "active", to_string = "open")]
    Open,
    #[strum(to_string = "resolved")]
    Resolved,
    #[strum(to_string = "all")]
    All,
}

pub struct Incident<'a> {
    pub root: &'a FailureReport,
    pub victims: Vec<&'a FailureReport>,
}

pub struct Board<'a> {
    reports: BTreeMap<(&'a str, &'a str), &'a FailureReport>,
}

impl Filter {
    fn admits(&self, report: &FailureReport) -> bool {
        (self.namespace.is_empty() || self.namespace == view::namespace(report))
            && self.admits_failures_of(report)
            && (self.workload.is_empty() || self.workload == spells::workload(report))
            && self.admits_words_of(report)
    }

    fn admits_failures_of(&self, report: &FailureReport) -> bool {
        let wants = |cause: &str| self.causes.is_empty() || self.causes.iter().any(|it| it.eq_ignore_ascii_case(cause));
        match &self.window {
            Some(window) => spells::of(report).iter().any(|spell| wants(spell.cause) && spell.within(window) > 0),
            None => causes(report).any(wants),
        }
    }

    fn admits_words_of(&self, report: &FailureReport) -> bool {
        if self.text.is_empty() {
            return true;
        }
        let (subject, workload) = (view::subject(report), spells::workload(report));
        let (namespace, name) = id(report);
        let summary = report.diagnosis().map(|main| main.summary.as_str());
        let node = report.metadata.labels.as_ref().and_then(|labels| labels.get(keys::NODE_LABEL));
        let pods = report.spec.ledger.entries.iter().map(|entry| entry.pod.as_str());
        let words = [namespace, name, &subject, &workload, view::state(report)].into_iter().chain(causes(report));
        let words = words.chain(summary).chain(node.map(String::as_str)).chain(pods);
        let words = words.collect::<Vec<_>>().join(" ").to_lowercase();
        self.text.to_lowercase().split_whitespace().all(|wanted| words.contains(wanted))
    }
}

/// The causes of its current findings.
pub fn causes(report: &FailureReport) -> impl Iterator<Item = &str> {
    let others = report.status.iter().flat_map(|status| &status.findings).map(|finding| finding.cause.as_str());
    std::iter::once(view::cause(report)).chain(others)
}

/// The report that explains this one.
pub fn blamed(report: &FailureReport) -> Option<&Related> {
    let related = report.status.iter().flat_map(|status| &status.related).chain(&report.spec.explained_by);
    related
        .filter(|related| matches!(related.relation.as_str(), "Node" | "Dependency"))
        .max_by_key(|it| it.relation == Relation::Node)
}

impl<'a> Board<'a> {
    pub fn new(reports: &'a [Arc<FailureReport>]) -> Self {
        Self { reports: reports.iter().map(|report| (id(report), &**report)).collect() }
    }

    pub fn get(&self, related: &Related) -> Option<&'a FailureReport> {
        self.reports.get(&(related.namespace.as_str(), related.name.as_str())).copied()
    }

    /// The links that lead from the report to its root. The last may be to a report that is not here.
    pub fn chain<'b>(&'b self, report: &'b FailureReport) -> Vec<&'b Related> {
        let mut chain: Vec<&Related> = Vec::new();
        let mut next = blamed(report);
        while let Some(link) = next.filter(|_| chain.len() < LONGEST_CHAIN) {
            let target = (link.namespace.as_str(), link.name.as_str());
            if target == id(report) || chain.iter().any(|seen| (&*seen.namespace, &*seen.name) == target) {
                break;
            }
            chain.push(link);
            next = self.get(link).and_then(blamed);
        }
        chain
    }

    /// The reports that this one explains, however indirectly.
    pub fn victims(&self, root: &FailureReport) -> Vec<&'a FailureReport> {
        let is_root = |link: &&Related| (&*link.namespace, &*link.name) == id(root);
        self.reports.values().copied().filter(|report| self.chain(report).iter().any(is_root)).collect()
    }

    pub fn matching(&self, filter: &Filter) -> Vec<&'a FailureReport> {
        self.reports.values().copied().filter(|report| filter.admits(report)).collect()
    }

    /// Whether it may still need someone. A run that failed and was cleaned up has still failed.
    pub fn is_open(&self, report: &FailureReport) -> bool {
        match view::state(report) {
            "Failed" | "NeedsApproval" => true,
            "Superseded" => blamed(report).and_then(|link| self.get(link)).is_some_and(is_active),
            "Succeeded" => false,
            _ => is_active(report),
        }
    }

    pub fn is_in(&self, state: State, report: &FailureReport) -> bool {
        state == State::All || self.is_open(report) == (state == State::Open)
    }

    /// A victim stands alone unless its root is among the reports too.
    pub fn incidents(&self, reports: &[&'a FailureReport], now: Timestamp) -> Vec<Incident<'a>> {
        let shown: HashMap<_, _> = reports.iter().map(|&report| (id(report), report)).collect();
        let mut groups: BTreeMap<_, Incident> = BTreeMap::new();
        for &report in reports {
            let root = self.root_among(&shown, report);
            let group = groups.entry(id(root)).or_insert(Incident { root, victims: Vec::new() });
            group.victims.extend(Some(report).filter(|report| id(report) != id(root)));
        }
        let mut incidents: Vec<_> = groups.into_values().collect();
        incidents.iter_mut().for_each(|it| it.victims.sort_by_cached_key(|victim| Reverse(self.weight(victim, now))));
        incidents.sort_by_cached_key(|Incident { root, victims }| {
            let weight = self.weight(root, now);
            let worst = victims.first().map_or(weight, |victim| self.weight(victim, now).max(weight));
            // By when it began, which unlike its last failure does not shuffle a list that is being read.
            let (size, at) =
                if worst.0 { (victims.len(), root.spec.episode_start()) } else { (0, view::last_seen(root)) };
            Reverse((worst, size, at))
        });
        incidents
    }

    fn root_among(
        &self,
        shown: &HashMap<(&str, &str), &'a FailureReport>,
        report: &'a FailureReport,
    ) -> &'a FailureReport {
        let above = self.chain(report).into_iter().map_while(|link| self.get(link));
        // What is over must not hide what is not.
        let above =
            above.take_while(|above| shown.contains_key(&id(above)) && self.is_open(above) == self.is_open(report));
        let path: Vec<_> = std::iter::once(report).chain(above).collect();
        let last = path.last().copied().unwrap_or(report);
        // Every member of a circle must choose the same root.
        let is_blamed =
            |member: &&FailureReport| blamed(last).is_some_and(|link| (&*link.namespace, &*link.name) == id(member));
        path.into_iter().skip_while(|member| !is_blamed(member)).min_by_key(|member| id(member)).unwrap_or(last)
    }

    /// Whether it is open, how bad it is, whether anyone is told of it, and whether it goes on.
    fn weight(&self, report: &FailureReport, now: Timestamp) -> (bool, u8, bool, bool) {
        if !self.is_open(report) {
            return Default::default();
        }
        let impact = match report.status.as_ref().and_then(|status| status.impact) {
            Some(Impact::Down) => 3,
            None if report.spec.subject.kind == "Node" || view::state(report) == "Failed" => 3,
            Some(Impact::Degraded) => 2,
            Some(Impact::None) => 0,
            _ => 1,
        };
        (true, impact, view::silence(report, now).is_none(), view::state(report) != "Failed")
    }
}

fn id(report: &FailureReport) -> (&str, &str) {
    (view::namespace(report), report.metadata.name.as_deref().unwrap_or_default())
}

fn is_active(report: &FailureReport) -> bool {
    report.status.as_ref().and_then(|status| status.phase) != Some(Phase::Resolved)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json, to_value};

    use super::*;
    use crate::query::trends::tests::{failing, hour};

    fn report(name: &str, began: i64, changes: Value) -> Arc<FailureReport> {
        let mut report = failing(name, "OutOfMemory", &[began]);
        let mut status = to_value(&report.status).unwrap();
        status.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        report.status = from_value(status).unwrap();
        Arc::new(report)
    }

    fn victim(name: &str, of: &str) -> Arc<FailureReport> {
        report(
            name,
            9,
            json!({"impact": "Down", "related": [{"relation": "Dependency", "namespace": "shop", "name": of}]}),
        )
    }

    fn shown(reports: &[Arc<FailureReport>], filter: Filter) -> Vec<String> {
        let board = Board::new(reports);
        let names = |incident: Incident| {
            let all = std::iter::once(incident.root).chain(incident.victims);
            all.map(|report| id(report).1).collect::<Vec<_>>().join(" ")
        };
        board.incidents(&board.matching(&filter), hour(10)).into_iter().map(names).collect()
    }

    #[test]
    fn the_worst_comes_first_and_a_root_is_as_bad_as_its_victims() {
        let reports = [
            report("over", 9, json!({"phase": "Resolved", "reason": "Recovered", "impact": "Down"})),
            report("harmless", 9, json!({"impact": "None"})),
            report("limping", 8, json!({"impact": "Degraded"})),
            report("muted", 9, json!({"impact": "Down", "silence": {"by": "Subject"}})),
            report("down", 7, json!({"impact": "Down"})),
            report("db", 1, json!({"impact": "Degraded"})),
            victim("api", "db"),
            victim("web", "api"),
        ];
        assert_eq!(shown(&reports, Filter::default()), ["db api web", "down", "muted", "limping", "harmless", "over"]);
        assert_eq!(Board::new(&reports).victims(&reports[5]).len(), 2);
    }

    #[test]
    fn no_victim_is_lost_to_a_circle_a_filter_or_a_root_that_is_gone_or_over() {
        let circle = [victim("b", "c"), victim("c", "b"), victim("a", "c"), victim("self", "self")];
        assert_eq!(shown(&circle, Filter::default()), ["b a c", "self"]);
        assert_eq!(shown(&circle, Filter { workload: "deployment/a".into(), ..Filter::default() }), ["a"]);
        let over = report("db", 1, json!({"phase": "Resolved", "reason": "Recovered"}));
        assert_eq!(shown(&[over, victim("api", "db"), victim("web", "gone")], Filter::default()), ["api", "web", "db"]);
    }

    #[test]
    fn filters_narrow_by_every_word_and_by_the_time_of_a_cause() {
        let reports = [failing("api", "OutOfMemory", &[1, 5]), failing("web", "MissingFile", &[3])].map(Arc::new);
        let text = |text: &str| shown(&reports, Filter { text: text.into(), ..Filter::default() });
        assert_eq!((text("SHOP memory"), text("web memory").len()), (vec!["api".into()], 0));
        let during = |cause: &str, from, to| {
            let window = Some(hour(from).as_second()..hour(to).as_second());
            shown(&reports, Filter { causes: vec![cause.into()], window, ..Filter::default() }).len()
        };
        assert_eq!([during("outofmemory", 1, 2), during("OutOfMemory", 2, 5), during("MissingFile", 2, 5)], [1, 0, 1]);
    }
}
