//! Follows each failure to the one at the bottom: through dependencies and their cycles, to a node or a scheduler.
//!
//! It works from summaries alone, in time linear in their number. `view::incidents` reads what it concludes.

#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use super::{
    assessment::Assessment,
    links::{Lead, Link},
    summary::ReportSummary,
};
use crate::api::{Cause, Class, DependencyState, FailureReport, Impact, NotAlerting, Resolution, Root};

/// So many workloads must lose DNS before DNS Pods are blamed of which some still serve.
const MANY: usize = 3;
/// A victim's back-off lasts up to five minutes, and its report is written late.
const SAME_OUTAGE: SignedDuration = SignedDuration::from_mins(15);
/// Time for an address to be looked up, and for the Pod behind it to be marked as not Ready.
const TIME_TO_LINK: SignedDuration = SignedDuration::from_secs(15);
/// A failure that was seen within this time joins the alerts of its incident.
const FRESH: SignedDuration = SignedDuration::from_mins(1);
const SYSTEM: &str = "kube-system";

impl ReportSummary {
    /// What is at the bottom of its chain, which is its own workload if nothing else is.
    pub fn root(&self) -> Root {
        self.link.as_ref().map_or_else(|| self.as_root(), |link| link.root.clone())
    }

    fn as_root(&self) -> Root {
        let series = self.series();
        let (namespace, report) = (self.namespace.clone(), self.name.clone());
        Root { namespace, kind: series.kind.into(), name: series.name.into(), report }
    }

    /// Whether it says only that Pods are not Ready, which another report on the workload may explain.
    fn is_only_a_symptom(&self) -> bool {
        use Cause::*;
        matches!(
            self.cause,
            Some(NeverReady | NoLongerReady | RolloutStalled | LivenessProbeFailed | StartupProbeFailed)
        )
    }
}

/// One step down a chain.
#[derive(Clone)]
enum Next {
    Report(usize),
    /// Something that has no report.
    End(Root),
}

struct Index<'a> {
    reports: &'a [&'a ReportSummary],
    /// The report that best says why each subject fails, by namespace, kind and name.
    by_subject: HashMap<[&'a str; 3], (usize, &'a ReportSummary)>,
    nodes: HashMap<&'a str, (usize, &'a ReportSummary)>,
    node_reports: HashMap<(&'a str, &'a str), (usize, &'a ReportSummary)>,
    without_dns: HashSet<(&'a str, &'a str)>,
    default_scheduler: Option<usize>,
}

impl<'a> Index<'a> {
    fn new(reports: &'a [&'a ReportSummary]) -> Self {
        let (by_subject, nodes, node_reports, without_dns) = Default::default();
        let mut index = Self { reports, by_subject, nodes, node_reports, without_dns, default_scheduler: None };
        let merit = |it: &'a ReportSummary| (it.is_active(), !it.is_only_a_symptom(), it.last_seen, &it.name);
        for (position, &report) in reports.iter().enumerate().filter(|(_, report)| report.class.is_some()) {
            let (subject, entry) = (&report.subject, (position, report));
            let best = if subject.kind == "Node" {
                index.node_reports.insert((&report.namespace, &report.name), entry);
                index.nodes.entry(&subject.name).or_insert(entry)
            } else {
                index.by_subject.entry([&report.namespace, &subject.kind, &subject.name]).or_insert(entry)
            };
            if merit(report) > merit(best.1) {
                *best = entry;
            }
            if let Some(Lead::Dependency { state: DependencyState::DnsFailing, .. }) = report.lead.as_deref()
                && report.is_active()
            {
                index.without_dns.insert((&report.namespace, report.series().name));
            }
        }
        let is_scheduler = |it: &ReportSummary| it.namespace == SYSTEM && it.subject.name.starts_with("kube-scheduler");
        let schedulers = index.by_subject.values().filter(|(_, it)| it.is_active() && is_scheduler(it));
        index.default_scheduler = schedulers.min_by_key(|(_, it)| &it.name).map(|(position, _)| *position);
        index
    }

    fn next(&self, report: &ReportSummary) -> Option<Next> {
        let own = [report.namespace.as_str(), &report.subject.kind, &report.subject.name];
        let lead = report.lead.as_deref().or_else(|| {
            let (_, telling) = self.by_subject.get(&own).filter(|_| report.is_only_a_symptom())?;
            telling.lead.as_deref().filter(|_| telling.is_active())
        });
        match lead? {
            Lead::Node(id) => {
                let (position, node) = self.node_reports.get(&(id.namespace.as_str(), id.name.as_str()))?;
                // A workload that fails on after its node has recovered has a fault of its own.
                (node.is_active() || report.outcome.is_some() || report.superseded).then_some(Next::Report(*position))
            }
            Lead::Scheduler(name) => Some(self.scheduler(name)),
            Lead::Dependency { target, .. } if target.identity() == own => None,
            Lead::Dependency { state: DependencyState::DnsFailing, ready: 1.., .. }
                if self.without_dns.len() < MANY =>
            {
                None
            }
            Lead::Dependency { target, state: DependencyState::ScaledToZero, .. } => Some(Next::End(target.clone())),
            Lead::Dependency { target, is_over, node, .. } => {
                let found = self.behind(report, target, *is_over, node);
                Some(found.map_or_else(|| Next::End(target.clone()), Next::Report))
            }
        }
    }

    fn behind(&self, victim: &ReportSummary, target: &Root, is_over: bool, node: &str) -> Option<usize> {
        let bears_on_it = |(_, it): &&(usize, &ReportSummary)| {
            let apart = victim.last_seen.zip(it.last_seen).map(|(own, its)| own.duration_since(its).abs());
            let has_just_recovered =
                it.resolution == Some(Resolution::Recovered) && apart.is_some_and(|it| it < SAME_OUTAGE);
            let lateness = it.first_seen.zip(victim.last_seen).map(|(began, failed)| began.duration_since(failed));
            (it.is_active() || (is_over && has_just_recovered)) && lateness.is_none_or(|it| it < SAME_OUTAGE)
        };
        let node = self.nodes.get(node).filter(bears_on_it);
        let dead_node = node.filter(|(_, it)| matches!(it.class, Some(Class::NodeNotReady | Class::NodeUnresponsive)));
        let own = self.by_subject.get(&target.identity()).filter(bears_on_it);
        dead_node.or(own).or(node).map(|(position, _)| *position)
    }

    fn scheduler(&self, name: &str) -> Next {
        let own = self.by_subject.get(&[SYSTEM, "Deployment", name]).filter(|(_, it)| it.is_active());
        let found = if name.is_empty() { self.default_scheduler } else { own.map(|(position, _)| *position) };
        let name = if name.is_empty() { "kube-scheduler" } else { name };
        let unseen =
            || Root { namespace: SYSTEM.into(), kind: "Scheduler".into(), name: name.into(), report: "".into() };
        found.map_or_else(|| Next::End(unseen()), Next::Report)
    }

    /// Walks down from `start`, and gives its root to every report on the way. Of a cycle, the first to fail is the root.
    fn descend(&self, start: usize, roots: &mut HashMap<usize, Root>) -> Option<Root> {
        let (mut path, mut seen, mut at) = (Vec::<usize>::new(), HashSet::new(), start);
        let root = loop {
            if let Some(known) = roots.get(&at) {
                break known.clone();
            }
            if !seen.insert(at) {
                let cycle = path.iter().skip_while(|step| **step != at).filter_map(|step| self.reports.get(*step));
                break cycle.min_by_key(|it| (it.first_seen, &it.namespace, &it.name))?.as_root();
            }
            path.push(at);
            let report = self.reports.get(at)?;
            match self.next(report) {
                None => break report.as_root(),
                Some(Next::End(root)) => break root,
                Some(Next::Report(next)) => at = next,
            }
        };
        roots.extend(path.into_iter().map(|step| (step, root.clone())));
        Some(root)
    }
}

/// Each report's link, in the same order. A resolved report keeps the one that it has.
pub fn links(reports: &[&ReportSummary]) -> Vec<Option<Box<Link>>> {
    let index = reports.iter().any(|report| report.lead.is_some() && report.is_active()).then(|| Index::new(reports));
    let mut roots = HashMap::new();
    let link = |(position, report): (usize, &&ReportSummary)| {
        if report.resolution.is_some() || report.class.is_none() {
            return report.link.clone();
        }
        let index = index.as_ref()?;
        let next = index.next(report)?;
        let root = index.descend(position, &mut roots).filter(|root| root.identity() != report.as_root().identity())?;
        let dependency = match next {
            Next::Report(next) if !matches!(report.lead.as_deref(), Some(Lead::Node(_))) => reports.get(next),
            _ => None,
        };
        Some(Box::new(Link { root, dependency: dependency.map(|it| it.id()) }))
    };
    reports.iter().enumerate().map(link).collect()
}

/// The Services that may be as they are meant to be, and that no failing client blames, by namespace and name.
pub fn harmless_services<'a>(reports: &[&'a ReportSummary]) -> HashSet<(&'a str, &'a str)> {
    let in_doubt = reports.iter().filter(|report| report.may_be_meant);
    let mut harmless: HashSet<_> = in_doubt.map(|it| (it.namespace.as_str(), it.subject.name.as_str())).collect();
    for report in reports.iter().filter(|report| report.is_active()) {
        if let Some(Lead::Dependency { target, state: DependencyState::Misconfigured, is_over: false, .. }) =
            report.lead.as_deref()
        {
            harmless.remove(&(target.namespace.as_str(), target.name.as_str()));
        }
    }
    harmless
}

/// Links reports that are in no cluster to each other.
pub fn link_all(reports: &mut [FailureReport]) {
    let summaries: Vec<_> = reports.iter().map(ReportSummary::from).collect();
    let summaries: Vec<_> = summaries.iter().collect();
    let harmless = harmless_services(&summaries);
    for ((report, summary), link) in reports.iter_mut().zip(&summaries).zip(links(&summaries)) {
        Link::set_in(link.as_deref(), report);
        // It was assessed before its clients' addresses were resolved.
        if summary.may_be_meant
            && summary.is_active()
            && !harmless.contains(&(summary.namespace.as_str(), summary.subject.name.as_str()))
        {
            Assessment { impact: Some(Impact::Down), ..summary.assessment }
                .set_in(report.status.get_or_insert_default());
        }
    }
}

/// Has the alerts of one incident begin together, and with their root known, so that they make one notification.
pub fn alert_together<'a>(
    reports: &[&ReportSummary],
    links: &[Option<Box<Link>>],
    assessments: impl Iterator<Item = &'a mut Assessment>,
    now: Timestamp,
) {
    let is_within = |time: Option<Timestamp>, span| time.is_some_and(|time| now.duration_since(time) < span);
    let shared: HashSet<_> = links.iter().flatten().map(|link| link.root.identity()).collect();
    let (mut alerting, mut waiting) = (HashSet::new(), Vec::new());
    for ((report, link), assessment) in reports.iter().zip(links).zip(assessments) {
        if report.resolution.is_some() || report.class.is_none() {
            continue;
        }
        let may_yet_be_linked = link.is_none() && report.has_address && is_within(report.first_seen, TIME_TO_LINK);
        if may_yet_be_linked && assessment.not_alerting.is_none() {
            assessment.not_alerting = Some(NotAlerting::Brief);
            continue;
        }
        let own = [report.namespace.as_str(), report.series().kind, report.series().name];
        let root = link.as_ref().map_or(own, |link| link.root.identity());
        match assessment.not_alerting {
            _ if !shared.contains(&root) || assessment.impact == Some(Impact::None) => {}
            None if report.is_down() || is_within(report.last_seen, FRESH) => drop(alerting.insert(root)),
            Some(NotAlerting::Brief) if is_within(report.last_seen, FRESH) => waiting.push((root, assessment)),
            _ => {}
        }
    }
    for (_, assessment) in waiting.into_iter().filter(|(root, _)| alerting.contains(root)) {
        assessment.not_alerting = None;
    }
}
