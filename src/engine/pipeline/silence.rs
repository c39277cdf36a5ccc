//! Whether people have asked not to be alerted.
//!
//! Annotations on live objects decide. What has none to decide it, a run that is gone or a workload of a kind that is
//! not watched, is muted through its reports, and keeps the silence that its status records.

#[cfg(test)]
mod tests;

use std::collections::HashMap;

use jiff::Timestamp;

use super::Pipeline;
use crate::{
    api::{Silence, SilencedBy, Symptom},
    engine::{
        detect::Census,
        report::summary::ReportSummary,
        state::{key::Key, marks::Mark},
    },
};

/// What the reports on one workload say of its mute.
#[derive(Clone, Copy, Default)]
struct ReportsMute {
    /// A time that has passed is a person's word that the mute is over.
    annotated: Option<Timestamp>,
    /// From their statuses, which carry the mute on when the caps have deleted the annotated reports.
    recorded: Option<Timestamp>,
}

/// The workloads that are muted through their reports.
pub(super) struct ReportsMutes(HashMap<Key, ReportsMute>);

impl ReportsMutes {
    pub fn of(reports: &[&ReportSummary]) -> Self {
        let mut mutes: HashMap<Key, ReportsMute> = HashMap::new();
        for report in reports.iter().filter(|report| report.class.is_some()) {
            let recorded = report.assessment.silence.filter(|it| it.by == SilencedBy::Reports).and_then(|it| it.until);
            if report.muted_until.or(recorded).is_some() {
                let mute = mutes.entry(report.series_key()).or_default();
                mute.annotated = mute.annotated.max(report.muted_until);
                mute.recorded = mute.recorded.max(recorded);
            }
        }
        Self(mutes)
    }
}

impl Pipeline {
    /// The silence that lasts longest, if any holds. `census` is that of the report's subject.
    pub(super) fn silence(
        &self,
        report: &ReportSummary,
        census: &Census,
        mutes: &ReportsMutes,
        now: Timestamp,
    ) -> Option<Silence> {
        let through_reports = mutes.0.get(&report.series_key()).copied().unwrap_or_default();
        // A mute on something that is gone can be changed only through the reports.
        let is_overruled = |silence: &Silence| silence.until.is_some() && through_reports.annotated.is_some();
        let of_mark = |(by, mark): (SilencedBy, &Mark)| {
            let silence = Silence { by, until: if mark.is_ignored { None } else { Some(mark.muted_until?) } };
            (mark.deleted_at.is_none() || !is_overruled(&silence)).then_some(silence)
        };
        let has_pods = report.symptom != Some(Symptom::CannotCreatePods);
        let of_pods = (has_pods && census.is_ignored()).then_some(Silence { by: SilencedBy::Pods, until: None });
        let of_reports = (through_reports.annotated.or(through_reports.recorded))
            .map(|until| Silence { by: SilencedBy::Reports, until: Some(until) });
        let outlived = report.assessment.silence.filter(|it| self.is_gone(it.by, report, census) && !is_overruled(it));
        // Of those that last equally long the last is taken, and it is the one that was most likely meant.
        (outlived.into_iter().chain(of_pods).chain(self.marks_over(report).filter_map(of_mark)).chain(of_reports))
            .filter(|silence| silence.holds(now))
            .max_by_key(|silence| silence.until.unwrap_or(Timestamp::MAX))
    }

    fn marks_over(&self, report: &ReportSummary) -> impl Iterator<Item = (SilencedBy, &Mark)> {
        let (marks, subject) = (&self.detector.marks, &report.subject);
        // A Node's report is kept in the operator's namespace, which has no say over the Node.
        let namespace = if subject.kind == "Node" { "" } else { &report.namespace };
        let owner = report.owner.as_ref().and_then(|owner| marks.get(namespace, &owner.kind, &owner.name));
        let all = [
            (SilencedBy::Subject, marks.get(namespace, &subject.kind, &subject.name)),
            (SilencedBy::Owner, owner),
            (SilencedBy::Namespace, marks.get("", "Namespace", namespace)),
        ];
        all.into_iter().filter_map(|(by, mark)| Some((by, mark?)))
    }

    /// Whether what silenced a run has been deleted. A failed run would otherwise alert as it is cleaned up.
    fn is_gone(&self, by: SilencedBy, report: &ReportSummary, census: &Census) -> bool {
        let job = || self.detector.job_outcome(report.subject.uid.as_deref().unwrap_or_default());
        let owner =
            || report.owner.as_ref().and_then(|it| self.detector.marks.get(&report.namespace, &it.kind, &it.name));
        match by {
            _ if report.outcome.is_none() => false,
            SilencedBy::Subject => job().is_none_or(|(_, exists)| !exists),
            SilencedBy::Owner => owner().is_none_or(|mark| mark.deleted_at.is_some()),
            SilencedBy::Pods => census.ignored + census.heeded == 0,
            _ => false,
        }
    }
}
