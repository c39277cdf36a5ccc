//! When a report's failures happened, and under which cause. A chart and the list behind its bars both count these.

use std::ops::Range;

use jiff::Timestamp;

use crate::{
    api::{Class, FailureReport},
    engine::owners::Series,
    view,
};

/// Seconds since 1970.
pub type Window = Range<i64>;

/// Failures of one cause. Only the times of the first and the last are known, so the rest are spread evenly.
#[derive(Clone, Copy)]
pub struct Spell<'a> {
    pub cause: &'a str,
    pub first: i64,
    pub last: i64,
    pub count: u64,
}

impl Spell<'_> {
    pub fn within(&self, window: &Window) -> u64 {
        self.before(window.end).saturating_sub(self.before(window.start))
    }

    fn before(&self, time: i64) -> u64 {
        if time > self.last {
            return self.count;
        }
        if time <= self.first {
            return 0;
        }
        let passed = u128::from(time.abs_diff(self.first)) * u128::from(self.count.saturating_sub(1));
        u64::try_from(passed.div_ceil(self.last.abs_diff(self.first).into())).unwrap_or(self.count)
    }
}

pub fn of(report: &FailureReport) -> Vec<Spell<'_>> {
    let spec = &report.spec;
    let earlier = spec.earlier_episodes.iter().map(|it| (it.cause.as_str(), it.first_seen, it.last_seen, it.count));
    let current = view::last_seen(report).map(|last_seen| {
        (view::cause(report), spec.episode_start().unwrap_or(last_seen), last_seen, spec.episode_count())
    });
    let mut spells = Vec::new();
    // The causes of episodes older than the listed ones are forgotten, so their failures are left out.
    let mut after = spec.earlier_episodes.first().map(|oldest| oldest.first_seen.as_second() - 1);
    for (cause, first_seen, last_seen, total) in earlier.chain(current) {
        let mut left = u64::from(total);
        let mut add = |first: Timestamp, last: Timestamp, count: u64| {
            let count = count.min(left);
            left -= count;
            let (first, last) = (first.min(last).as_second(), last.as_second());
            spells.extend((count > 0).then_some(Spell { cause, first, last, count }));
            left
        };
        let own = spec.ledger.intervals.iter().filter(|it| Some(it.to.as_second()) > after && it.to <= last_seen);
        let undated = own.clone().fold(u64::from(total), |_, it| add(it.from, it.to, it.count.into()));
        // A Job's status can tell of failures without their times, and a state that lasts is counted when it begins.
        let until = if undated == 1 { first_seen } else { own.map(|it| it.from).next().unwrap_or(last_seen) };
        add(first_seen, until, undated);
        after = Some(last_seen.as_second());
    }
    spells
}

/// What its workload, or all the runs of the same work, is called.
pub fn workload(report: &FailureReport) -> String {
    let spec = &report.spec;
    super::list::workload(Series::of(&spec.subject, spec.owner.as_ref(), spec.class == Some(Class::Run)))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{
        api::{Cause, Episode, FailureReportSpec},
        engine::{report::intervals, testing::at},
    };

    #[test]
    fn each_failure_goes_under_the_cause_of_its_episode() {
        let earlier = Episode {
            first_seen: at(0),
            last_seen: at(30),
            count: 4,
            cause: Cause::MissingEnvVar,
            ..Episode::default()
        };
        let mut spec = FailureReportSpec {
            count: 7,
            earlier_count: 4,
            earlier_episodes: vec![earlier],
            episode_since: Some(at(500)),
            last_seen: Some(at(560)),
            ..FailureReportSpec::default()
        };
        // One of the current episode's three has no time.
        [0, 10, 20, 30, 520, 560].into_iter().for_each(|second| intervals::add(&mut spec, 1, at(second), at(second)));
        let report = FailureReport { spec, ..FailureReport::default() };
        let count = |cause: &str, from, to| -> u64 {
            let window = at(from).as_second()..at(to).as_second();
            of(&report).iter().filter(|spell| spell.cause == cause).map(|spell| spell.within(&window)).sum()
        };
        assert_eq!([count("MissingEnvVar", 0, 999), count("MissingEnvVar", 15, 999)], [4, 2]);
        assert_eq!(
            [count("Undiagnosed", 0, 999), count("Undiagnosed", 0, 500), count("Undiagnosed", 510, 999)],
            [3, 0, 2]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn adjoining_windows_count_each_failure_once(first in 0..500i64, length in 0..500i64, count in 1..900u64, step in 1..99usize) {
            let spell = Spell { cause: "", first, last: first + length, count };
            let windows = (0..1100).step_by(step).map(|start| start..start + step as i64);
            prop_assert_eq!(windows.map(|window| spell.within(&window)).sum::<u64>(), count);
            prop_assert!(spell.within(&(spell.last..spell.last + 1)) > 0);
        }
    }
}
