//! Failures over a period, by cause and by workload, and against the period before.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use jiff::Timestamp;

use super::spells::{self, Window};
use crate::{api::FailureReport, config::Period, view};

/// A period, as a number of equal steps. The last step is the one that holds the present.
#[derive(Clone, Copy)]
pub struct Steps {
    pub count: i64,
    pub seconds: i64,
}

pub struct Trends<'a> {
    pub window: Window,
    pub steps: Vec<Window>,
    /// The commonest first, each with its failures in each step.
    pub causes: Vec<(&'a str, Vec<u64>)>,
    pub total: Tally,
    /// Those that failed in the period, the worst first.
    pub workloads: Vec<Workload<'a>>,
    /// Each workload's causes that no stored report has from before the period, the latest first.
    pub novelties: Vec<Novelty<'a>>,
    /// The earliest failure that is stored.
    pub reach: Option<i64>,
    /// From when no report is missing for its age.
    pub complete_from: Option<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub now: u64,
    /// In as long a time, one period earlier.
    pub before: u64,
}

pub struct Workload<'a> {
    pub namespace: &'a str,
    pub name: String,
    /// The commonest in the period.
    pub cause: &'a str,
    pub tally: Tally,
}

pub struct Novelty<'a> {
    pub namespace: &'a str,
    pub workload: String,
    pub cause: &'a str,
    pub first: i64,
}

impl<'a> Trends<'a> {
    pub fn of(reports: &[&'a Arc<FailureReport>], steps: Steps, retention: Option<Period>, now: Timestamp) -> Self {
        let end = (now.as_second().div_euclid(steps.seconds) + 1) * steps.seconds;
        let length = steps.count * steps.seconds;
        let window = end - length..end;
        let before = window.start - length..now.as_second() + 1 - length;
        let step = |index| window.start + index * steps.seconds..window.start + (index + 1) * steps.seconds;
        let steps: Vec<_> = (0..steps.count).map(step).collect();

        let mut causes: BTreeMap<&str, Vec<u64>> = BTreeMap::new();
        let mut by_workload: BTreeMap<_, BTreeMap<&str, (Tally, i64)>> = BTreeMap::new();
        for &report in reports {
            let own = by_workload.entry((view::namespace(report), spells::workload(report))).or_default();
            for spell in spells::of(report) {
                let (tally, first) = own.entry(spell.cause).or_insert((Tally::default(), spell.first));
                *first = spell.first.min(*first);
                tally.now += spell.within(&window);
                tally.before += spell.within(&before);
                if spell.within(&window) > 0 {
                    let counts = causes.entry(spell.cause).or_insert_with(|| vec![0; steps.len()]);
                    counts.iter_mut().zip(&steps).for_each(|(count, step)| *count += spell.within(step));
                }
            }
        }
        let mut causes: Vec<_> = causes.into_iter().collect();
        causes.sort_by_key(|(_, counts)| Reverse(counts.iter().sum::<u64>()));

        let every = || by_workload.values().flat_map(BTreeMap::values);
        let (total, reach) = (sum(every().map(|(tally, _)| tally)), every().map(|(_, first)| *first).min());
        let (mut workloads, mut novelties) = (Vec::new(), Vec::new());
        for ((namespace, name), own) in by_workload {
            for (&cause, &(_, first)) in own.iter().filter(|(_, (_, first))| window.contains(first)) {
                novelties.push(Novelty { namespace, workload: name.clone(), cause, first });
            }
            let commonest = own.iter().max_by_key(|(_, (tally, _))| tally.now).filter(|(_, (tally, _))| tally.now > 0);
            let tally = sum(own.values().map(|(tally, _)| tally));
            workloads.extend(commonest.map(|(&cause, _)| Workload { namespace, name, cause, tally }));
        }
        workloads.sort_by_key(|workload| Reverse(workload.tally.now));
        novelties.sort_by_key(|novelty| Reverse(novelty.first));

        // A report expires by its last failure, so one that goes back far does not show that its peers are still there.
        let oldest = reports.iter().filter_map(|report| view::last_seen(report)).min();
        let unexpired = oldest.into_iter().chain(retention.map(|kept| kept.before(now))).min();
        let complete_from = reach.zip(unexpired).map(|(reach, unexpired)| reach.max(unexpired.as_second()));
        Self { window, steps, causes, total, workloads, novelties, reach, complete_from }
    }

    /// Whether the stored reports cover all of the period before. If not, its counts are only lower bounds.
    pub fn knows_the_period_before(&self) -> bool {
        self.complete_from.is_some_and(|from| from <= self.window.start - (self.window.end - self.window.start))
    }
}

fn sum<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Tally {
    tallies.fold(Tally::default(), |sum, one| Tally { now: sum.now + one.now, before: sum.before + one.before })
}

#[cfg(test)]
pub mod tests {
    use serde_json::json;

    use super::*;
    use crate::engine::report::intervals;

    const HOUR: i64 = 3600;
    const DAY: Steps = Steps { count: 24, seconds: HOUR };

    pub fn hour(hour: i64) -> Timestamp {
        Timestamp::from_second(1_800_000_000 / 86_400 * 86_400 + hour * HOUR).unwrap()
    }

    /// An active report on a Deployment in `shop`, which failed once at each of the hours.
    pub fn failing(name: &str, cause: &str, hours: &[i64]) -> FailureReport {
        let mut report: FailureReport = serde_json::from_value(json!({
            "metadata": {"namespace": "shop", "name": name},
            "spec": {
                "subject": {"kind": "Deployment", "name": name}, "class": "Exit", "count": hours.len(),
                "firstSeen": hour(hours[0]), "lastSeen": hour(hours[hours.len() - 1]),
            },
            "status": {"phase": "Active", "diagnosis": {"cause": cause, "confidence": "High"}},
        }))
        .unwrap();
        hours.iter().for_each(|at| intervals::add(&mut report.spec, 1, hour(*at), hour(*at)));
        report
    }

    #[test]
    fn a_day_is_set_against_the_one_before() {
        let reports = [
            failing("api", "OutOfMemory", &[30, 50, 60, 61]),
            failing("web", "MissingFile", &[70]),
            failing("old", "MissingFile", &[1, 40]),
        ]
        .map(Arc::new);
        let trends = Trends::of(&reports.each_ref(), DAY, "7d".parse().ok(), hour(71));
        assert_eq!(trends.window, hour(48).as_second()..hour(72).as_second());
        assert_eq!(trends.total, Tally { now: 4, before: 2 });
        let (cause, counts) = &trends.causes[0];
        assert_eq!((*cause, counts[2], counts[12], counts[13], counts[14]), ("OutOfMemory", 1, 1, 1, 0));
        let worst: Vec<_> = trends.workloads.iter().map(|it| (&*it.name, it.tally.now, it.tally.before)).collect();
        assert_eq!(worst, [("deployment/api", 3, 1), ("deployment/web", 1, 0)]);
        assert_eq!(trends.novelties.iter().map(|it| &it.workload).collect::<Vec<_>>(), ["deployment/web"]);
        assert_eq!(trends.reach, Some(hour(1).as_second()));
    }

    #[test]
    fn the_period_before_is_unknown_where_reports_may_have_expired() {
        let knows = |hours: &[i64], retention: &str| {
            let report = Arc::new(failing("api", "OutOfMemory", hours));
            Trends::of(&[&report], DAY, retention.parse().ok(), hour(71)).knows_the_period_before()
        };
        assert!(knows(&[1, 70], "7d") && knows(&[1, 20], ""));
        assert!(!knows(&[1, 70], "1d") && !knows(&[1, 70], "") && !knows(&[40, 70], "7d"));
    }
}
