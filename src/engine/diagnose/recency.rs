//! Which of a long-running workload's failures describe it as it is now.

use crate::api::{FailureReportSpec, Occurrence, PodFacts, Symptom};

/// Whether another revision has been rolled out, and has failed, since this occurrence's.
pub fn is_of_earlier_revision(spec: &FailureReportSpec, occurrence: &Occurrence) -> bool {
    let pods = || spec.occurrences.iter().filter_map(|it| it.pod.as_ref()).filter(|pod| !pod.revision.is_empty());
    // A ReplicaSet that is already gone has no number to give, and is not the newest.
    let newest = pods().max_by_key(|pod| (pod.revision_number, pod.created_at));
    let is_earlier = |(own, newest): (&PodFacts, &PodFacts)| own.revision != newest.revision;
    spec.outcome.is_none() && occurrence.pod.as_ref().zip(newest).is_some_and(is_earlier)
}

/// Whether this is the latest time that the workload gave up by itself, with a log to show for it. A fault that was
/// mended in a ConfigMap or a dependency leaves no new revision, so only this shows that it is past.
pub fn is_latest_own_account(spec: &FailureReportSpec, occurrence: &Occurrence) -> bool {
    let is_own_account = |it: &&Occurrence| {
        it.symptom == Symptom::Exited
            && it.termination.as_ref().is_some_and(|ended| (1..128).contains(&ended.exit_code))
            && it.log.as_ref().is_some_and(|log| !log.text.trim().is_empty() || log.finding.is_some())
    };
    let mut current = spec.occurrences.iter().filter(|it| !is_of_earlier_revision(spec, it));
    spec.outcome.is_none() && current.rfind(is_own_account).is_some_and(|latest| latest.id == occurrence.id)
}
