//! When a report's failures happened, in a bounded list that is finest for the most recent.

use jiff::Timestamp;

use crate::api::{FailureReportSpec, Interval};

pub const MAX_INTERVALS: usize = 32;

/// Records `count` failures, the last at `at`. The others may have happened at any time from `since`.
pub fn add(spec: &mut FailureReportSpec, count: u32, since: Timestamp, at: Timestamp) {
    let whole = |time: Timestamp| Timestamp::from_second(time.as_second()).unwrap_or(time);
    let (since, at) = (whole(since.min(at)), whole(at));
    if count > 0 {
        insert(&mut spec.ledger.intervals, Interval { from: if count > 1 { since } else { at }, to: at, count });
    }
    shrink(spec, MAX_INTERVALS);
}

fn insert(intervals: &mut Vec<Interval>, new: Interval) {
    match intervals.binary_search_by_key(&(new.to, new.from), |known| (known.to, known.from)) {
        Ok(position) => intervals[position].count = intervals[position].count.saturating_add(new.count),
        Err(position) => intervals.insert(position, new),
    }
}

/// Joins the neighbours that are closest for their age, and those of different episodes last.
pub fn shrink(spec: &mut FailureReportSpec, max_intervals: usize) {
    let intervals = &mut spec.ledger.intervals;
    while intervals.len() > max_intervals.max(1) {
        let newest = intervals.last().map(|last| last.to).unwrap_or_default();
        let cost = |pair: &[Interval]| {
            let (from, to) = (pair[0].from.min(pair[1].from), pair[1].to);
            let spans_episodes = spec.earlier_episodes.iter().any(|past| (pair[0].to..to).contains(&past.last_seen));
            (
                spans_episodes,
                to.duration_since(from).as_secs() * 1000 / (newest.duration_since(to).as_secs().abs() + 60),
            )
        };
        let Some((position, _)) = intervals.windows(2).enumerate().min_by_key(|(_, pair)| cost(pair)) else { return };
        let older = intervals.remove(position);
        let newer = &mut intervals[position];
        newer.from = newer.from.min(older.from);
        newer.count = newer.count.saturating_add(older.count);
    }
}

/// How many failures there were within a window, and whether there may have been more.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Count {
    pub failures: u64,
    pub is_lower_bound: bool,
}

/// The failures since `start`, among the `total` of an episode whose last was seen in `after..=until`.
pub fn count_since(
    spec: &FailureReportSpec,
    start: Timestamp,
    (after, until): (Option<Timestamp>, Timestamp),
    (first_seen, total): (Timestamp, u32),
) -> Count {
    let own = || spec.ledger.intervals.iter().filter(|interval| Some(interval.to) > after && interval.to <= until);
    let dated: u64 = own().map(|interval| u64::from(interval.count)).sum();
    let mut count = Count::default();
    let mut add = |from: Timestamp, to: Timestamp, failures: u64| {
        if from >= start {
            count.failures += failures;
        } else if to >= start && failures > 0 {
            count.failures += 1;
            count.is_lower_bound |= failures > 1;
        }
    };
    own().for_each(|interval| add(interval.from, interval.to, interval.count.into()));
    // A Job's status can tell of failures without their times.
    let before_the_dated =
        own().next().and_then(|first| first.from.checked_sub(jiff::SignedDuration::from_secs(1)).ok());
    add(first_seen, before_the_dated.unwrap_or(until), u64::from(total).saturating_sub(dated));
    count.failures = count.failures.min(total.into());
    count
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::engine::testing::at;

    fn counted(seconds: &[i64], start: i64) -> Count {
        let mut spec = FailureReportSpec::default();
        seconds.iter().for_each(|second| add(&mut spec, 1, at(*second), at(*second)));
        assert!(spec.ledger.intervals.len() <= MAX_INTERVALS);
        let (first, last) = (at(seconds[0]), at(*seconds.last().unwrap()));
        count_since(&spec, at(start), (None, last), (first, seconds.len() as u32))
    }

    #[test]
    fn a_week_of_crashes_is_still_exact_about_the_last_few() {
        let crashes: Vec<i64> = (0..2016).map(|crash| crash * 300).collect();
        assert_eq!(counted(&crashes, 2015 * 300 - 700), Count { failures: 3, is_lower_bound: false });
        let a_day = counted(&crashes, 2015 * 300 - 86_400);
        assert!((190..=289).contains(&a_day.failures), "{a_day:?}");
    }

    #[test]
    fn restarts_from_before_start_up_are_not_taken_for_recent_ones() {
        let mut spec = FailureReportSpec::default();
        add(&mut spec, 14, at(0), at(3000));
        let count = count_since(&spec, at(2900), (None, at(3000)), (at(3000), 14));
        assert_eq!(count, Count { failures: 1, is_lower_bound: true });
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn never_counts_too_many_and_owns_up_to_too_few(mut seconds in prop::collection::vec(0..9000i64, 1..200), start in 0..9000i64) {
            seconds.sort_unstable();
            let truth = seconds.iter().filter(|second| **second >= start).count() as u64;
            let count = counted(&seconds, start);
            prop_assert!(count.failures == truth || (count.failures < truth && count.is_lower_bound));
        }
    }
}
