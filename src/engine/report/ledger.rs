//! Counts each occurrence once, across restarts, failovers and repeated writes. When in doubt it counts too few, and
//! says so.

use jiff::Timestamp;

use super::{episodes, intervals};
use crate::{
    api::{FailureReportSpec, LedgerEntry},
    engine::detect::{Failure, RestartRange},
};

const MAX_ENTRIES: usize = 100;

/// A failure, reduced to what counting needs.
#[derive(Clone, Debug)]
pub struct CountEntry {
    pub entry: LedgerEntry,
    pub restarts: RestartRange,
    pub noticed_at: Timestamp,
    /// Places it in an episode. What was seen live goes by Coroner's own clock, since a node's may be wrong.
    pub seen_at: Timestamp,
    /// No instance that it stands for ended before this.
    pub earliest: Timestamp,
    /// The term as leader in which it was noticed, if any.
    pub term: Option<u64>,
}

impl CountEntry {
    pub fn of(failure: &Failure, term: Option<u64>, now: Timestamp) -> Self {
        let pod = failure.pod.as_ref();
        let entry = LedgerEntry {
            key: failure.ledger_key(),
            pod: pod.map(|pod| pod.name.clone()).unwrap_or_default(),
            through: failure.restarts.through,
            at: failure.at,
            index: pod.and_then(|pod| pod.index),
        };
        Self {
            entry,
            restarts: failure.restarts,
            noticed_at: now,
            seen_at: if failure.restarts.seen_live { now } else { failure.seen },
            earliest: pod.and_then(|pod| pod.created).unwrap_or(failure.at),
            term,
        }
    }
}

/// What the writer knows that the report does not.
#[derive(Clone, Copy, Debug, Default)]
pub struct MergeContext {
    /// The writer's term as leader. Nobody else can have counted what it saw live in this term.
    pub term: Option<u64>,
    /// Whether the subject has other reports, in which its containers' unseen instances may have been counted.
    pub has_siblings: bool,
}

pub fn count(spec: &mut FailureReportSpec, count_entries: &[CountEntry], context: MergeContext) {
    for CountEntry { entry, restarts, term, seen_at, earliest, .. } in count_entries {
        let ledger = &mut spec.ledger;
        let position = ledger.entries.iter().position(|known| known.key == entry.key);
        let counted = position.and_then(|position| ledger.entries.get(position)).map(|known| known.through);
        if counted >= Some(restarts.through) {
            continue;
        }
        let is_first_hand = restarts.seen_live && term.is_some() && *term == context.term;
        if counted.is_none() && Some(entry.at) <= ledger.horizon && !is_first_hand {
            spec.count_is_lower_bound = true;
            continue;
        }
        let known_floor = counted.or(ledger.horizon.is_none().then_some(0));
        let may_claim_gap = !restarts.seen_live && restarts.earlier_failed && !context.has_siblings;
        let after = known_floor.filter(|_| may_claim_gap).unwrap_or(restarts.after.max(counted.unwrap_or(0)));
        spec.count_is_lower_bound |= !restarts.seen_live && after > counted.unwrap_or(0);
        let added = restarts.through.saturating_sub(after);
        ledger.total = ledger.total.saturating_add(added);
        let last_counted_at = position.map(|position| ledger.entries.remove(position).at);
        ledger.entries.push(entry.clone());
        if !episodes::is_current(spec, *seen_at) {
            episodes::add_to_previous(spec, added, entry.at);
        }
        intervals::add(spec, added, last_counted_at.unwrap_or(*earliest), entry.at);
    }
    shrink(spec, MAX_ENTRIES);
}

/// Drops the oldest entries, and remembers up to when.
pub fn shrink(spec: &mut FailureReportSpec, max_entries: usize) {
    let ledger = &mut spec.ledger;
    ledger.entries.sort_by_key(|entry| entry.at);
    let excess = ledger.entries.len().saturating_sub(max_entries);
    ledger.horizon = ledger.entries.drain(..excess).map(|entry| entry.at).max().max(ledger.horizon);
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const LEADER: MergeContext = MergeContext { term: Some(1), has_siblings: false };

    fn seen_live(pod: u32, through: u32) -> CountEntry {
        let at = Timestamp::from_second(i64::from(through) * 10_000 + i64::from(pod)).unwrap();
        let entry = LedgerEntry { key: pod.to_string(), through, at, ..LedgerEntry::default() };
        let restarts = RestartRange { after: through - 1, through, seen_live: true, earlier_failed: true };
        CountEntry { entry, restarts, noticed_at: at, seen_at: at, earliest: at, term: Some(1) }
    }

    fn found(pod: u32, through: u32) -> CountEntry {
        let counted = seen_live(pod, through);
        CountEntry { restarts: RestartRange { seen_live: false, ..counted.restarts }, ..counted }
    }

    fn total(batches: &[(&[CountEntry], MergeContext)]) -> (u32, bool) {
        let mut spec = FailureReportSpec::default();
        for (count_entries, context) in batches {
            count(&mut spec, count_entries, *context);
            assert!(spec.ledger.entries.len() <= MAX_ENTRIES);
        }
        (spec.ledger.total, spec.count_is_lower_bound)
    }

    #[test]
    fn a_restart_counts_only_what_is_new() {
        let before = [seen_live(1, 1), seen_live(1, 2), seen_live(2, 1)];
        assert_eq!(total(&[(&before, LEADER), (&[found(1, 2), found(2, 1)], LEADER)]), (3, false));
        assert_eq!(total(&[(&before, LEADER), (&[found(1, 5), found(2, 1)], LEADER)]), (6, false));
    }

    #[test]
    fn unseen_instances_are_not_claimed_when_another_report_may_have_them() {
        assert_eq!(total(&[(&[found(1, 14)], LEADER)]), (14, false));
        assert_eq!(total(&[(&[found(1, 14)], MergeContext { has_siblings: true, ..LEADER })]), (1, true));
    }

    #[test]
    fn more_replicas_than_the_ledger_holds_are_exact_until_a_restart() {
        let round = |through| (0..2000).map(|pod| seen_live(pod, through)).collect::<Vec<_>>();
        let again: Vec<_> = (0..2000).map(|pod| found(pod, 2)).collect();
        assert_eq!(total(&[(&round(1), LEADER), (&round(2), LEADER)]), (4000, false));
        assert_eq!(total(&[(&round(1), LEADER), (&round(2), LEADER), (&again, LEADER)]), (4000, true));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

        /// Crashes, with restarts that find every Pod's latest crash again and failovers that replay what was held.
        #[test]
        fn never_counts_too_many_and_owns_up_to_too_few(pods in 1..300u32, steps in prop::collection::vec((0..300u32, 0..40u8), 1..400)) {
            let mut spec = FailureReportSpec::default();
            let (mut crashes, mut history, mut term) = (vec![0; pods as usize], Vec::<CountEntry>::new(), 1);
            for (clock, (pod, action)) in steps.into_iter().enumerate() {
                let pod = pod % pods;
                crashes[pod as usize] += 1;
                let mut counted = CountEntry { term: Some(term), ..seen_live(pod, crashes[pod as usize]) };
                counted.entry.at = Timestamp::from_second(clock as i64 / 3).unwrap();
                history.push(counted.clone());
                let is_latest = |old: &&CountEntry| old.restarts.through == crashes[old.entry.key.parse::<usize>().unwrap()];
                let batch = match action {
                    0 => history.iter().filter(is_latest).map(|old| CountEntry { restarts: RestartRange { seen_live: false, ..old.restarts }, ..old.clone() }).collect(),
                    1 => history.clone(),
                    _ => vec![counted],
                };
                term += u64::from(action < 2);
                count(&mut spec, &batch, MergeContext { term: Some(term), has_siblings: false });
                let truth = history.len() as u32;
                prop_assert!(spec.ledger.total == truth || (spec.ledger.total < truth && spec.count_is_lower_bound));
            }
        }
    }
}
