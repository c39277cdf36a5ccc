//! Which of a report's occurrences are kept.

use std::collections::HashSet;

use crate::api::{Occurrence, Symptom};

const MAX_OCCURRENCES: usize = 8;

/// Roughly how much memory it takes.
pub fn weight_of(occurrence: &Occurrence) -> usize {
    4096 + occurrence.log.as_ref().map_or(0, |log| log.text.len())
}

pub fn has_log(occurrence: &Occurrence) -> bool {
    occurrence.log.as_ref().is_some_and(|log| log.missing.is_none() || log.finding.is_some())
}

/// What has ended was best seen the first time. What goes on is best seen now.
pub(super) fn upsert(occurrences: &mut Vec<Occurrence>, new: Occurrence) {
    match occurrences.iter_mut().find(|old| old.id == new.id) {
        None => occurrences.push(new),
        Some(old) => {
            // The log of the moment that a Pod turned unready may since have been rotated away.
            let goes_on = old.termination.is_none()
                && !(old.symptom == Symptom::NoLongerReady && has_log(old))
                && (!new.events.is_empty() || old.events.is_empty())
                && (new.container.is_some() || old.container.is_none());
            if (has_log(&new) && !has_log(old)) || (goes_on && has_log(&new) == has_log(old)) {
                *old = Occurrence { at: old.at, ..new };
            }
        }
    }
}

/// Keeps the first, the latest, and the earliest of each other fingerprint.
pub(super) fn thin(occurrences: &mut Vec<Occurrence>) {
    occurrences.sort_by_key(|occurrence| occurrence.at);
    let Some(latest) = occurrences.pop() else { return };
    // If the latest log was lost, the one before it is the best there is.
    let last_with_log = occurrences.iter().rposition(has_log).filter(|_| !has_log(&latest));
    let mut seen = HashSet::from([latest.fingerprint.clone()]);
    let mut position = 0;
    occurrences.retain(|occurrence| {
        let keep = seen.insert(occurrence.fingerprint.clone()) || position == 0 || Some(position) == last_with_log;
        position += 1;
        keep
    });
    let excess = occurrences.len().saturating_sub(MAX_OCCURRENCES - 1);
    if excess > 0 {
        occurrences.drain(1..=excess);
    }
    occurrences.push(latest);
}

#[cfg(test)]
pub(super) mod tests {
    use jiff::Timestamp;

    use super::*;
    use crate::api::{Log, MissingLog, Termination};

    pub fn occurrence(second: i64, fingerprint: &str, log: Option<&str>) -> Occurrence {
        Occurrence {
            id: second.to_string(),
            at: Timestamp::from_second(second).unwrap(),
            fingerprint: fingerprint.into(),
            termination: Some(Termination::default()),
            log: Some(
                log.map_or(Log::missing(MissingLog::Gone, ""), |text| Log { text: text.into(), ..Log::default() }),
            ),
            ..Occurrence::default()
        }
    }

    fn kept(occurrences: impl IntoIterator<Item = Occurrence>) -> Vec<i64> {
        let mut kept = Vec::new();
        for occurrence in occurrences {
            upsert(&mut kept, occurrence);
            thin(&mut kept);
        }
        kept.iter().map(|occurrence| occurrence.at.as_second()).collect()
    }

    #[test]
    fn keeps_the_first_the_latest_and_one_of_each_other_kind() {
        let attempts = ["a", "a", "b", "b", "a", "a"].into_iter().zip(1..);
        assert_eq!(kept(attempts.map(|(fingerprint, second)| occurrence(second, fingerprint, Some("x")))), [1, 4, 6]);
    }

    #[test]
    fn endless_variety_stays_bounded_and_keeps_both_ends() {
        assert_eq!(
            kept((1..=50).map(|second| occurrence(second, &second.to_string(), Some("x")))),
            [1, 44, 45, 46, 47, 48, 49, 50]
        );
    }

    #[test]
    fn a_lost_log_does_not_push_out_the_last_one_kept() {
        assert_eq!(
            kept([occurrence(1, "a", Some("x")), occurrence(2, "a", Some("y")), occurrence(3, "a", None)]),
            [1, 2, 3]
        );
    }

    #[test]
    fn a_second_capture_fills_in_a_log_but_never_takes_one_away() {
        let mut occurrences = vec![occurrence(1, "a", None)];
        upsert(&mut occurrences, occurrence(1, "a", Some("kept")));
        upsert(&mut occurrences, occurrence(1, "a", None));
        assert_eq!(occurrences, [occurrence(1, "a", Some("kept"))]);
    }
}
