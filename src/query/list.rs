//! Which reports a list shows, and their totals.

use jiff::Timestamp;

use crate::{
    api::{Cause, FailureReport, Phase},
    config::Period,
    engine::{
        owners::Series,
        report::totals::{Total, totals},
    },
    view::{self, Inline, SummaryRow},
};

/// The default admits every report.
#[derive(Default)]
pub struct Filter<'a> {
    /// A report needs one of these, in any of its findings. Case is ignored.
    pub causes: &'a [String],
    pub node: Option<&'a str>,
    pub since: Option<Period>,
    pub only_active: bool,
    /// Whether the cause of an earlier episode counts too, as it must for a summary.
    pub with_earlier_episodes: bool,
}

impl Filter<'_> {
    pub fn admits(&self, report: &FailureReport, now: Timestamp) -> bool {
        let start = self.start(now);
        let is_resolved = report.status.as_ref().and_then(|status| status.phase) == Some(Phase::Resolved);
        self.admits_cause_of(report, start)
            && self.node.is_none_or(|node| view::nodes(report).any(|own| own == node))
            && start.is_none_or(|start| view::is_seen_since(report, start))
            && !(self.only_active && is_resolved)
    }

    /// A row for each cause in each workload. The filter applies to earlier episodes too.
    pub fn summary(&self, reports: &[FailureReport], now: Timestamp) -> Vec<SummaryRow> {
        let totals = totals(reports, self.start(now));
        totals.iter().filter(|total| self.admits_total(total)).map(|total| summary_row(total, now)).collect()
    }

    fn start(&self, now: Timestamp) -> Option<Timestamp> {
        self.since.map(|since| since.before(now))
    }

    fn wants(&self, cause: &str) -> bool {
        self.causes.is_empty() || self.causes.iter().any(|wanted| wanted.eq_ignore_ascii_case(cause))
    }

    fn admits_cause_of(&self, report: &FailureReport, start: Option<Timestamp>) -> bool {
        let is_wanted = |cause: &Cause| self.wants(cause.as_str());
        let mut findings = report.status.iter().flat_map(|status| status.diagnosis.iter().chain(&status.findings));
        let mut earlier = report.spec.earlier_episodes.iter().filter(|past| Some(past.last_seen) >= start);
        self.causes.is_empty()
            || findings.any(|finding| is_wanted(&finding.cause))
            || (self.with_earlier_episodes && earlier.any(|past| is_wanted(&past.cause)))
    }

    fn admits_total(&self, total: &Total) -> bool {
        if total.is_past {
            return self.wants(total.cause) && !self.only_active;
        }
        let mut others = total.latest.status.iter().flat_map(|status| &status.findings);
        self.wants(total.cause) || others.any(|other| self.wants(other.cause.as_str()))
    }
}

/// What a table calls the workload, or all the runs of the same work.
pub(super) fn workload(Series { kind, name, .. }: Series) -> String {
    match kind {
        "NamePrefix" => format!("{name}-*"),
        "Labels" | "Step" | view::BARE_LOG => name.to_owned(),
        kind => format!("{}/{name}", kind.to_lowercase()),
    }
}

fn summary_row(total: &Total, now: Timestamp) -> SummaryRow {
    let bound = if total.count.is_lower_bound { "+" } else { "" };
    SummaryRow {
        cause: Inline::new(total.cause),
        namespace: view::subject_namespace(total.latest).map(Inline::new),
        workload: Inline::new(workload(total.series)),
        count: Inline::new(format!("{}{bound}", total.count.failures)),
        age: Inline::new(view::age(total.last_seen, now)),
        state: Inline::new(if total.is_past { "Recovered" } else { view::state(total.latest) }),
        is_over: total.is_past || view::is_over(total.latest),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::tests::incident;

    #[test]
    fn filters_go_by_any_finding_any_node_and_the_last_sighting() {
        let report = incident("hook-and-small-cluster");
        let later = report.spec.last_seen.unwrap() + jiff::SignedDuration::from_mins(10);
        let admits = |filter: Filter| filter.admits(&report, later);
        for (cause, expected) in
            [("insufficientresources", true), ("PostStartHookFailed", true), ("OutOfMemory", false)]
        {
            assert_eq!(admits(Filter { causes: &[cause.into()], ..Filter::default() }), expected, "{cause}");
        }
        let node = view::nodes(&report).next().unwrap().to_owned();
        assert!(admits(Filter { node: Some(&node), ..Filter::default() }));
        assert!(!admits(Filter { node: Some("elsewhere"), ..Filter::default() }));
        assert!(admits(Filter { since: Some(Period::minutes(15)), ..Filter::default() }));
        assert!(!admits(Filter { since: Some(Period::minutes(5)), ..Filter::default() }));
    }
}
