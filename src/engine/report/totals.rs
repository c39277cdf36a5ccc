//! Adds up failures by cause and workload, over all that is stored or within a window.

use std::{cmp::Reverse, collections::BTreeMap};

use jiff::Timestamp;

use super::intervals::{self, Count};
use crate::{
    api::{Class, FailureReport},
    engine::owners::Series,
};

/// The failures of one cause in one workload.
pub struct Total<'a> {
    pub cause: &'a str,
    pub series: Series<'a>,
    pub count: Count,
    pub last_seen: Option<Timestamp>,
    /// The report that has the latest of them.
    pub latest: &'a FailureReport,
    /// Whether that one is in an earlier episode, and so is over whatever its report says now.
    pub is_past: bool,
}

/// The commonest cause comes first, and within it the workload with the most failures.
pub fn totals(reports: &[FailureReport], start: Option<Timestamp>) -> Vec<Total<'_>> {
    let mut groups: BTreeMap<_, Total> = BTreeMap::new();
    let mut by_cause: BTreeMap<&str, u64> = BTreeMap::new();
    for mut episode in reports.iter().flat_map(|report| episodes(report, start)) {
        *by_cause.entry(episode.cause).or_default() += episode.count.failures;
        let key = (episode.cause, &episode.latest.metadata.namespace, episode.series);
        if let Some(other) = groups.remove(&key) {
            let failures = episode.count.failures + other.count.failures;
            let count = Count { failures, is_lower_bound: episode.count.is_lower_bound || other.count.is_lower_bound };
            episode = Total { count, ..if other.last_seen > episode.last_seen { other } else { episode } };
        }
        groups.insert(key, episode);
    }
    let mut totals: Vec<_> = groups.into_values().collect();
    totals.sort_by_key(|total| (Reverse(by_cause.get(total.cause)), total.cause, Reverse(total.count.failures)));
    totals
}

/// Each of the report's earlier episodes that reaches into the window, and the current one.
fn episodes(report: &FailureReport, start: Option<Timestamp>) -> Vec<Total<'_>> {
    let spec = &report.spec;
    let series = Series::of(&spec.subject, spec.owner.as_ref(), spec.class == Some(Class::Run));
    let count = |after, last_seen, first_seen, total: u32| {
        let all = Count { failures: total.into(), is_lower_bound: false };
        let count =
            start.map_or(all, |start| intervals::count_since(spec, start, (after, last_seen), (first_seen, total)));
        Count { is_lower_bound: count.is_lower_bound || spec.count_is_lower_bound, ..count }
    };
    let mut totals = Vec::new();
    let listed: u32 = spec.earlier_episodes.iter().map(|past| past.count).fold(0, u32::saturating_add);
    let oldest = spec.earlier_episodes.first().filter(|_| listed < spec.earlier_count);
    let mut after = oldest.and_then(|past| past.first_seen.checked_sub(jiff::SignedDuration::from_secs(1)).ok());
    let reaches_forgotten_episodes = oldest.is_some_and(|past| start < Some(past.first_seen));
    for past in &spec.earlier_episodes {
        if Some(past.last_seen) >= start {
            let mut count = count(after, past.last_seen, past.first_seen, past.count);
            count.is_lower_bound |= reaches_forgotten_episodes;
            let (cause, last_seen) = (past.cause.as_str(), Some(past.last_seen));
            totals.push(Total { cause, series, count, last_seen, latest: report, is_past: true });
        }
        after = Some(past.last_seen);
    }
    let last_seen = spec.last_seen.or(report.metadata.creation_timestamp.as_ref().map(|time| time.0));
    let until = last_seen.unwrap_or_default();
    let mut count = count(after, until, spec.episode_start().unwrap_or(until), spec.episode_count());
    // A state that lasts is counted when it begins, and a repeat may not have been written yet.
    if count.failures == 0 && spec.episode_count() > 0 {
        count =
            if last_seen >= start { Count { failures: 1, ..count } } else { Count { is_lower_bound: true, ..count } };
    }
    let cause = report.diagnosis().map_or("Undiagnosed", |main| main.cause.as_str());
    totals.push(Total { cause, series, count, last_seen, latest: report, is_past: false });
    totals
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        api::{Cause, Episode, FailureReportSpec},
        engine::testing::at,
    };

    #[test]
    fn a_window_counts_its_own_failures_each_under_the_cause_of_its_episode() {
        let earlier = Episode {
            first_seen: at(0),
            last_seen: at(30),
            resolved_at: at(90),
            count: 4,
            cause: Cause::MissingEnvVar,
            summary: String::new(),
        };
        let mut spec = FailureReportSpec {
            count: 7,
            earlier_count: 4,
            earlier_episodes: vec![earlier],
            episode_since: Some(at(500)),
            last_seen: Some(at(560)),
            ..FailureReportSpec::default()
        };
        [0, 10, 20, 30, 500, 520, 560]
            .into_iter()
            .for_each(|second| intervals::add(&mut spec, 1, at(second), at(second)));
        let reports = [FailureReport { spec, ..FailureReport::default() }];
        let since = |start: Option<i64>| -> Vec<_> {
            totals(&reports, start.map(at)).iter().map(|total| (total.cause, total.count.failures)).collect()
        };
        assert_eq!(since(None), [("MissingEnvVar", 4), ("Undiagnosed", 3)]);
        assert_eq!(since(Some(15)), [("Undiagnosed", 3), ("MissingEnvVar", 2)]);
        assert_eq!(since(Some(510)), [("Undiagnosed", 2)]);
    }
}
