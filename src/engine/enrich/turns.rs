//! Whose turn it is to be enriched: each report at once, and then ever less often while anything may have changed.

use std::{cmp::Reverse, collections::HashMap};

use jiff::{SignedDuration, Timestamp};

use super::Facts;
use crate::{
    api::{Impact, Phase},
    engine::{report::summary::ReportSummary, state::key::Key},
};

const FIRST_GAP: SignedDuration = SignedDuration::from_secs(5);
const LONGEST_GAP: SignedDuration = SignedDuration::from_secs(60);
/// Each report that is looked after lengthens every gap by this, so that a storm's repeats stay under two a second.
const GAP_PER_REPORT: SignedDuration = SignedDuration::from_millis(500);

struct Turn {
    /// Of the episode and the cause. When either is new, the report starts afresh.
    about: Key,
    at: Timestamp,
    gap: SignedDuration,
    /// The generation for which nothing more is to be found.
    settled: Option<i64>,
}

/// A few bytes for each Active report.
#[derive(Default)]
pub struct Turns(HashMap<Key, Turn>);

fn key(report: &ReportSummary) -> Key {
    Key::of((&report.namespace, &report.name))
}

fn about(report: &ReportSummary) -> Key {
    Key::of((report.first_seen, report.cause.as_ref().map(|cause| cause.as_str())))
}

impl Turns {
    /// Takes every report that an enricher applies to, with its generation, and forgets all others. First turns come
    /// first, and among them what is down and then what is newest.
    pub fn due<'a>(
        &mut self,
        reports: impl Iterator<Item = (&'a ReportSummary, Option<i64>)>,
        now: Timestamp,
    ) -> Vec<&'a ReportSummary> {
        let active: Vec<_> = reports.filter(|(report, _)| report.phase == Some(Phase::Active)).collect();
        let shortest_gap = GAP_PER_REPORT.saturating_mul(active.len().try_into().unwrap_or(i32::MAX));
        let (mut known, mut due) = (std::mem::take(&mut self.0), Vec::new());
        for (report, generation) in active {
            let Some(turn) = known.remove(&key(report)).filter(|turn| turn.about == about(report)) else {
                due.push((None, report));
                continue;
            };
            let is_settled = turn.settled.is_some() && turn.settled >= generation;
            // A clock that is set back must not hold a turn up.
            if !is_settled && now.duration_since(turn.at).abs() >= turn.gap.max(shortest_gap) {
                due.push((Some(turn.at), report));
            }
            self.0.insert(key(report), turn);
        }
        due.sort_by_key(|(last, report)| {
            (*last, report.assessment.impact != Some(Impact::Down), Reverse(report.last_seen))
        });
        due.into_iter().map(|(_, report)| report).collect()
    }

    /// `generation` is the one that the turn left. A turn that failed counts as [`Facts::Changing`].
    pub fn taken(&mut self, report: &ReportSummary, facts: Facts, generation: Option<i64>, now: Timestamp) {
        let gap = self.0.get(&key(report)).map_or(FIRST_GAP, |last| (last.gap * 3 / 2).min(LONGEST_GAP));
        let settled = generation.filter(|_| facts == Facts::Settled);
        self.0.insert(key(report), Turn { about: about(report), at: now, gap, settled });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{api::Cause, engine::testing::at};

    fn report(name: usize) -> ReportSummary {
        ReportSummary { name: name.to_string(), phase: Some(Phase::Active), ..ReportSummary::default() }
    }

    /// The seconds at which turns are taken.
    fn turns(reports: &[ReportSummary], facts: Facts, generation: impl Fn(i64) -> i64, seconds: i64) -> Vec<i64> {
        let (mut turns, mut taken) = (Turns::default(), Vec::new());
        for second in 0..seconds {
            let generation = Some(generation(second));
            for report in turns.due(reports.iter().map(|report| (report, generation)), at(second)) {
                turns.taken(report, facts, generation, at(second));
                taken.push(second);
            }
        }
        taken
    }

    #[test]
    fn what_is_settled_waits_for_the_report_to_change_and_the_rest_comes_ever_less_often() {
        assert_eq!(turns(&[report(0)], Facts::Settled, |second| second / 100, 200), [0, 100]);
        assert_eq!(turns(&[report(0)], Facts::Changing, |_| 1, 250), [0, 5, 13, 25, 42, 68, 106, 163, 223]);
    }

    #[test]
    fn a_storm_repeats_no_more_than_twice_a_second() {
        let reports: Vec<_> = (0..400).map(report).collect();
        assert_eq!(turns(&reports, Facts::Changing, |second| second, 401).len(), 400 + 2 * 400);
    }

    #[test]
    fn a_new_cause_has_its_turn_at_once_and_a_resolved_report_is_forgotten() {
        let (mut turns, first) = (Turns::default(), report(0));
        turns.taken(&first, Facts::Settled, Some(1), at(0));
        let changed = ReportSummary { cause: Some(Cause::OutOfMemory), ..report(0) };
        assert_eq!(turns.due([(&changed, Some(1))].into_iter(), at(1)).len(), 1);
        turns.taken(&changed, Facts::Changing, Some(1), at(1));
        let resolved = ReportSummary { phase: Some(Phase::Resolved), ..changed };
        assert!(turns.due([(&resolved, Some(2))].into_iter(), at(99)).is_empty() && turns.0.is_empty());
    }
}
