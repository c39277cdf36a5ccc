//! Keeps a report within its size limit, giving up the least useful things first.

use serde::Serialize;

use super::{intervals, ledger};
use crate::{
    api::{FailureReportSpec, FailureReportStatus, Log, MissingLog, Occurrence},
    engine::{
        diagnose::Catalogue,
        evidence::{self, tail},
    },
    text::redact::Redactor,
};

/// Name, labels and the API server's record of field managers.
const METADATA_BYTES: usize = 3 << 10;
const STATUS_BYTES: usize = 9 << 10;
/// Logs are cut to this before anything else is given up.
const USEFUL_LOG_BYTES: usize = 2 << 10;

/// JSON escapes make text longer, so only the serialised size counts.
pub fn size(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

fn status_budget(max_bytes: usize) -> usize {
    STATUS_BYTES.min(max_bytes / 4)
}

/// The last step before a spec is stored or shown: everything is redacted, and it fits.
pub fn for_storage(
    report: &mut FailureReportSpec,
    withholds_logs: bool,
    max_bytes: usize,
    redactor: &Redactor,
    catalogue: &Catalogue,
) {
    redactor.clean_spec(report);
    for episode in &mut report.earlier_episodes {
        episode.summary = if withholds_logs { String::new() } else { redactor.text(&episode.summary) };
    }
    if withholds_logs {
        evidence::withhold_logs(report, catalogue);
    }
    spec(report, max_bytes, catalogue);
}

fn spec(spec: &mut FailureReportSpec, max_bytes: usize, catalogue: &Catalogue) {
    let budget = max_bytes.saturating_sub(METADATA_BYTES + status_budget(max_bytes));
    let steps: [&dyn Fn(&mut FailureReportSpec) -> bool; 9] = [
        &|spec| shorten_longest_log(spec, USEFUL_LOG_BYTES, catalogue),
        &|spec| spec.node.as_mut().is_some_and(|node| halve(&mut node.affected, 5) | halve(&mut node.events, 2)),
        &|spec| spec.occurrences.iter_mut().fold(false, |any, occurrence| any | shed_detail(occurrence, 4)),
        &|spec| spec.occurrences.len() > 2 && !spec.occurrences.drain(1..2).as_slice().is_empty(),
        &|spec| {
            let entries = spec.ledger.entries.len();
            ledger::shrink(spec, (entries / 2).max(4));
            let spans = spec.ledger.intervals.len();
            intervals::shrink(spec, (spans / 2).max(2));
            // The last is what tells this episode from the one before.
            let episodes = spec.earlier_episodes.len();
            spec.earlier_episodes.drain(..episodes / 2);
            entries > 4 || spans > 2 || episodes > 1
        },
        &|spec| spec.occurrences.iter_mut().fold(false, |any, occurrence| any | shed_detail(occurrence, 0)),
        &|spec| spec.change.take().is_some() || spec.claims.pop().is_some(),
        &|spec| {
            spec.job.as_mut().is_some_and(|job| halve(&mut job.events, 0)) || shorten_longest_log(spec, 0, catalogue)
        },
        &|spec| {
            spec.node.take().is_some()
                || (!spec.occurrences.is_empty() && !spec.occurrences.drain(..1).as_slice().is_empty())
        },
    ];
    for step in steps {
        while size(spec) > budget && step(spec) {}
    }
}

/// Cuts a quarter off the longest log, and says whether there was one above `floor`.
fn shorten_longest_log(spec: &mut FailureReportSpec, floor: usize, catalogue: &Catalogue) -> bool {
    // Of equally long logs the older is cut, so that the latest attempt keeps the most.
    let logs = spec.occurrences.iter_mut().rev().filter_map(|occurrence| occurrence.log.as_mut());
    let Some(log) = logs.max_by_key(|log| log.text.len()).filter(|log| log.text.len() > floor) else { return false };
    let before = log.text.len();
    tail::shorten(log, (before / 4 * 3).max(floor), catalogue);
    if log.text.is_empty() || log.text.len() >= before {
        *log = Log { archive: log.archive.take(), ..Log::missing(MissingLog::Trimmed, "") };
    }
    true
}

/// Halves each of the occurrence's lists down to `floor` entries, and says whether that removed anything.
fn shed_detail(occurrence: &mut Occurrence, floor: usize) -> bool {
    occurrence.events.reverse();
    let mut shed = halve(&mut occurrence.events, floor) | halve(&mut occurrence.candidates, floor);
    occurrence.events.reverse();
    if let Some(pod) = &mut occurrence.pod {
        shed |= halve(&mut pod.volumes, floor)
            | halve(&mut pod.other_containers, floor)
            | halve(&mut pod.node_affinity, floor);
    }
    if let Some(container) = &mut occurrence.container {
        shed |= halve(&mut container.env_names, floor) | halve(&mut container.mounts, floor);
        shed |= halve(&mut container.args, floor * 4) | halve(&mut container.command, floor * 4);
    }
    shed
}

fn halve<T>(items: &mut Vec<T>, floor: usize) -> bool {
    let before = items.len();
    items.truncate((before / 2).max(floor));
    items.len() < before
}

pub fn status(status: &mut FailureReportStatus, max_bytes: usize) {
    let shed = |status: &mut FailureReportStatus| {
        let mut others = status.findings.iter_mut().rev();
        others.any(|finding| {
            finding.evidence.len() > 1 && halve(&mut finding.evidence, 1) | halve(&mut finding.suggestions, 1)
        }) || status.remediation.as_mut().is_some_and(|remediation| {
            remediation.history.len() > 3 && !remediation.history.drain(..1).as_slice().is_empty()
        }) || status.findings.pop().is_some()
            || status.diagnosis.as_mut().is_some_and(|main| {
                main.advisories.pop().is_some() || main.suggestions.pop().is_some() || main.evidence.pop().is_some()
            })
    };
    while size(status) > status_budget(max_bytes) && shed(status) {}
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::api::{ContainerFacts, EventRecord, LedgerEntry};

    fn occurrence(log_lines: usize, events: usize, args: usize) -> Occurrence {
        let text: String =
            (0..log_lines).map(|line| format!("\"quoted\"\tline {line} é\n")).chain(["the end\n".into()]).collect();
        Occurrence {
            log: Some(Log { text, ..Log::default() }),
            events: vec![EventRecord { message: "m".repeat(900), ..EventRecord::default() }; events],
            container: Some(ContainerFacts { args: vec!["a".repeat(500); args], ..ContainerFacts::default() }),
            ..Occurrence::default()
        }
    }

    #[test]
    fn a_report_that_fits_is_left_alone() {
        let original =
            FailureReportSpec { occurrences: vec![occurrence(500, 3, 3); 2], ..FailureReportSpec::default() };
        let mut fitted = original.clone();
        spec(&mut fitted, 64 << 10, &Catalogue::new(&[]).unwrap());
        assert_eq!(fitted, original);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), cases: 24, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_report_fits_and_keeps_the_end_of_its_latest_log(
            shapes in prop::collection::vec((0..700usize, 0..16usize, 0..40usize), 1..8),
            entries in 0..100usize,
            max_bytes in (8usize << 10)..(64 << 10),
        ) {
            let occurrences = shapes.into_iter().map(|(lines, events, args)| occurrence(lines, events, args)).collect();
            let mut report = FailureReportSpec { occurrences, ..FailureReportSpec::default() };
            report.ledger.entries = vec![LedgerEntry { pod: "p".repeat(63), ..LedgerEntry::default() }; entries];
            spec(&mut report, max_bytes, &Catalogue::new(&[]).unwrap());
            prop_assert!(size(&report) + METADATA_BYTES + status_budget(max_bytes) <= max_bytes);
            prop_assert!(report.occurrences.last().unwrap().log.as_ref().unwrap().text.ends_with("the end\n"));
        }
    }
}
