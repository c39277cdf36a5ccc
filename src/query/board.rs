//! What is broken, the worst first, with each victim under its root.

use std::cmp::Reverse;

use jiff::Timestamp;

use super::spells::{self, Window};
use crate::{
    api::{FailureReport, Impact, Phase, Relation, keys},
    view::{self, Incident},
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

impl State {
    pub fn admits(self, report: &FailureReport) -> bool {
        self == Self::All || is_open(report) == (self == Self::Open)
    }
}

impl Filter {
    pub fn admits(&self, report: &FailureReport) -> bool {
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

/// Whether it may still need someone. A run that failed and was cleaned up has still failed.
pub fn is_open(report: &FailureReport) -> bool {
    match view::state(report) {
        "Failed" | "NeedsApproval" => true,
        "Succeeded" => false,
        _ => report.status.as_ref().and_then(|status| status.phase) != Some(Phase::Resolved),
    }
}

/// Every report once. What is over is grouped apart, so that it hides nothing that is not.
pub fn incidents<'a>(reports: impl Iterator<Item = &'a FailureReport>, now: Timestamp) -> Vec<Incident<'a>> {
    let (mut open, mut over): (Vec<_>, Vec<_>) = reports.partition(|report| is_open(report));
    // By when it began, which unlike its last failure does not shuffle a list that is being read.
    open.sort_by_cached_key(|report| Reverse((weight(report, now), report.spec.episode_start())));
    over.sort_by_key(|report| Reverse(view::last_seen(report)));
    let mut incidents = view::incidents(open);
    incidents.sort_by_cached_key(|incident| {
        let worst = incident.report.iter().chain(incident.victims.first()).map(|report| weight(report, now)).max();
        Reverse((worst, incident.victims.len()))
    });
    incidents.extend(view::incidents(over));
    incidents
}

/// How bad it is, whether anyone is told of it, and whether it goes on.
fn weight(report: &FailureReport, now: Timestamp) -> (u8, bool, bool) {
    let has_failed = view::state(report) == "Failed";
    let impact = match report.status.as_ref().and_then(|status| status.impact) {
        Some(Impact::Down) => 3,
        None if report.spec.subject.kind == "Node" || has_failed => 3,
        Some(Impact::Degraded) => 2,
        Some(Impact::None) => 0,
        _ => 1,
    };
    (impact, view::silence(report, now).is_none(), !has_failed)
}

/// The reports between this one and its root, as far as they are among `others`.
pub fn chain<'a>(report: &FailureReport, others: &[&'a FailureReport]) -> Vec<&'a FailureReport> {
    let Some(root) = view::root_of(report) else { return Vec::new() };
    let dependency = |report: &FailureReport| {
        let link = report.status.as_ref()?.related.iter().find(|link| link.relation == Relation::Dependency)?;
        find(others, &link.namespace, &link.name)
    };
    let mut seen = vec![id(report), (&root.namespace, &root.report)];
    let mut chain = Vec::new();
    for next in std::iter::successors(dependency(report), |last| dependency(last)).take(LONGEST_CHAIN) {
        if seen.contains(&id(next)) {
            break;
        }
        seen.push(id(next));
        chain.push(next);
    }
    chain
}

pub fn find<'a>(reports: &[&'a FailureReport], namespace: &str, name: &str) -> Option<&'a FailureReport> {
    reports.iter().copied().find(|report| id(report) == (namespace, name))
}

fn id(report: &FailureReport) -> (&str, &str) {
    (view::namespace(report), report.metadata.name.as_deref().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json, to_value};

    use super::*;
    use crate::query::trends::tests::{failing, hour};

    fn report(name: &str, began: i64, changes: Value) -> FailureReport {
        let mut report = failing(name, "OutOfMemory", &[began]);
        let mut status = to_value(&report.status).unwrap();
        status.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        report.status = from_value(status).unwrap();
        report
    }

    fn victim(name: &str, of: &str) -> FailureReport {
        let root = json!({"namespace": "shop", "kind": "Deployment", "name": "db", "report": "db"});
        let related = json!([{"relation": "Dependency", "namespace": "shop", "name": of}]);
        report(name, 9, json!({"impact": "Down", "root": root, "related": related}))
    }

    fn shown(reports: &[FailureReport], filter: Filter) -> Vec<String> {
        let names = |incident: Incident| {
            let all = incident.report.into_iter().chain(incident.victims);
            all.map(|report| id(report).1).collect::<Vec<_>>().join(" ")
        };
        incidents(reports.iter().filter(|report| filter.admits(report)), hour(10)).into_iter().map(names).collect()
    }

    #[test]
    fn the_worst_comes_first_and_a_root_is_as_bad_as_its_victims() {
        let reports = [
            report("over", 9, json!({"phase": "Resolved", "reason": "Recovered", "impact": "Down"})),
            report("harmless", 9, json!({"impact": "None"})),
            report("limping", 8, json!({"impact": "Degraded"})),
            report("muted", 9, json!({"impact": "Down", "silence": {"by": "Subject"}})),
            report("down", 10, json!({"impact": "Down"})),
            report("db", 1, json!({"impact": "Degraded"})),
            victim("api", "db"),
            victim("web", "api"),
        ];
        assert_eq!(shown(&reports, Filter::default()), ["db api web", "down", "muted", "limping", "harmless", "over"]);
    }

    #[test]
    fn a_root_that_is_over_hides_no_victim_that_is_not() {
        let over = report("db", 1, json!({"phase": "Resolved", "reason": "Recovered"}));
        assert_eq!(shown(&[over, victim("api", "db")], Filter::default()), ["api", "db"]);
    }

    #[test]
    fn a_chain_ends_before_the_root_and_at_a_circle() {
        let reports =
            [victim("web", "api"), victim("api", "db"), report("db", 1, json!({})), victim("a", "b"), victim("b", "a")];
        let between = |start: usize| -> Vec<_> {
            chain(&reports[start], &reports.each_ref()).into_iter().map(|report| id(report).1).collect()
        };
        assert_eq!([0, 1, 2, 3].map(between), [vec!["api"], vec![], vec![], vec!["b"]]);
    }

    #[test]
    fn filters_narrow_by_every_word_and_by_the_time_of_a_cause() {
        let reports = [failing("api", "OutOfMemory", &[1, 5]), failing("web", "MissingFile", &[3])];
        let text = |text: &str| shown(&reports, Filter { text: text.into(), ..Filter::default() });
        assert_eq!((text("SHOP memory"), text("web memory").len()), (vec!["api".into()], 0));
        let during = |cause: &str, from, to| {
            let window = Some(hour(from).as_second()..hour(to).as_second());
            shown(&reports, Filter { causes: vec![cause.into()], window, ..Filter::default() }).len()
        };
        assert_eq!([during("outofmemory", 1, 2), during("OutOfMemory", 2, 5), during("MissingFile", 2, 5)], [1, 0, 1]);
    }
}
