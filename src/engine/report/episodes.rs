//! A failure that returns after its report was resolved starts a new episode, and the last becomes a line of history.

use jiff::{SignedDuration, Timestamp};

use crate::api::{Episode, FailureReport, FailureReportSpec, Phase};

const MAX_EARLIER: usize = 10;
const SUMMARY_BYTES: usize = 200;
/// A failure can be seen while the status that resolves its report is on its way.
const OVERLAP: SignedDuration = SignedDuration::from_secs(2);

/// Ends the report's episode if it is resolved, and has failed again at `failed_at`. Says whether it did.
pub fn end_if_returned(report: &mut FailureReport, failed_at: Option<Timestamp>) -> bool {
    let (spec, Some(status)) = (&mut report.spec, &report.status) else { return false };
    let Some(resolved_at) = status.resolved_at.filter(|_| status.phase == Some(Phase::Resolved)) else { return false };
    // A run happens once, so whatever befalls it is one episode.
    let is_long_running = spec.class.is_some() && spec.outcome.is_none();
    let has_ended_already = spec.previously_resolved_at() == Some(resolved_at);
    let has_returned = failed_at.is_some_and(|at| follows(at, resolved_at) && Some(at) > spec.last_seen);
    if !is_long_running || has_ended_already || !has_returned {
        return false;
    }
    let diagnosis = status.diagnosis.clone().unwrap_or_default();
    let mut summary = diagnosis.summary;
    crate::text::shorten(&mut summary, SUMMARY_BYTES);
    spec.earlier_episodes.push(Episode {
        first_seen: spec.episode_start().unwrap_or(resolved_at),
        last_seen: spec.last_seen.unwrap_or(resolved_at),
        resolved_at,
        count: spec.episode_count(),
        cause: diagnosis.cause,
        summary,
    });
    spec.earlier_episodes.drain(..spec.earlier_episodes.len().saturating_sub(MAX_EARLIER));
    spec.earlier_count = spec.count;
    spec.episode_since = None;
    spec.occurrences.clear();
    (spec.change, spec.claims) = (None, Vec::new());
    spec.explained_by = None;
    spec.superseded = false;
    spec.dependency = None;
    true
}

/// Whether a failure that was seen at this time belongs to the current episode.
pub fn is_current(spec: &FailureReportSpec, seen_at: Timestamp) -> bool {
    spec.previously_resolved_at().is_none_or(|resolved_at| follows(seen_at, resolved_at))
}

fn follows(seen_at: Timestamp, resolved_at: Timestamp) -> bool {
    resolved_at.duration_since(seen_at) <= OVERLAP
}

/// Counts failures of the last episode that were held back until after it had ended.
pub fn add_to_previous(spec: &mut FailureReportSpec, count: u32, at: Timestamp) {
    if let Some(previous) = spec.earlier_episodes.last_mut() {
        previous.count = previous.count.saturating_add(count);
        previous.last_seen = previous.last_seen.max(at);
        spec.earlier_count = spec.earlier_count.saturating_add(count);
    }
}

/// Leaves out evidence of earlier episodes. It can come late, and a Pod that lived through both has the events of both.
pub fn keep_only_current_evidence(spec: &mut FailureReportSpec) {
    let Some(resolved_at) = spec.previously_resolved_at() else { return };
    let since = spec.episode_since;
    spec.occurrences.retain(|occurrence| Some(occurrence.at) >= since);
    for occurrence in &mut spec.occurrences {
        let began = occurrence.termination.as_ref().and_then(|ended| ended.started_at).unwrap_or(occurrence.at);
        occurrence.events.retain(|event| event.last_seen.is_none_or(|seen| seen >= began.min(resolved_at)));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{
        api::{Cause, Log, Resolution},
        engine::{
            diagnose::Catalogue,
            evidence,
            report::{
                draft::Draft,
                ledger::MergeContext,
                status::{self, WorkloadHealth},
                summary::ReportSummary,
            },
            testing::{Scene, at, ended, replica, status as container_status, with},
        },
    };

    const NO_VARIABLE: &str = "KeyError: 'DB_URL'\nerror: environment variable DB_URL is not set\n";
    const UNHEARD_OF: &str = "the flux capacitor is flat\n";

    /// A report on one Deployment, merged and diagnosed as the operator does it.
    struct Story {
        report: FailureReport,
        catalogue: Catalogue,
    }

    impl Story {
        fn new() -> Self {
            Self { report: FailureReport::default(), catalogue: Catalogue::new(&[]).unwrap() }
        }

        /// The crash of a Pod that was made from `revision` at the second `created`.
        fn crash(&self, draft: &mut Draft, (revision, created): (&str, i64), second: i64, log: &str) {
            let owner = json!({"kind": "StatefulSet", "name": "ledger", "controller": true});
            let labels = json!({"pod-template-hash": null, "controller-revision-hash": revision});
            let mut pod = with(
                replica(&format!("{revision}-{second}"), container_status(0, ended(1, second - 1, second), json!({}))),
                json!({"metadata": {"ownerReferences": [owner], "creationTimestamp": at(created), "labels": labels}}),
            );
            pod["metadata"]["labels"].as_object_mut().unwrap().remove("pod-template-hash");
            let mut scene = Scene::new();
            let failure = scene.apply(second, pod).failures().remove(0);
            let mut occurrence = scene.detector.describe(&failure, failure.pod.as_ref().unwrap().object.as_deref());
            occurrence.log = Some(Log { text: log.into(), ..Log::default() });
            occurrence.fingerprint = evidence::fingerprint(&occurrence, &self.catalogue);
            draft.add_failure(&failure, None, at(second));
            draft.add_occurrence(occurrence);
        }

        fn write(&mut self, draft: &Draft) {
            draft.merge_into(&mut self.report, MergeContext::default(), "home", &self.catalogue);
        }

        fn fail(&mut self, revision: (&str, i64), second: i64, log: &str) -> &mut Self {
            let mut draft = Draft::default();
            self.crash(&mut draft, revision, second, log);
            self.write(&draft);
            self
        }

        fn reconcile(&mut self, health: WorkloadHealth, second: i64) -> &mut Self {
            let resolution = status::resolution(&ReportSummary::from(&self.report), true, health);
            status::set_diagnosis(&mut self.report, &self.catalogue);
            status::set_conditions(&mut self.report, resolution, at(second));
            self
        }

        fn fixed_long_ago() -> Self {
            let mut story = Self::new();
            story
                .fail(("a", 0), 10, NO_VARIABLE)
                .fail(("a", 0), 20, NO_VARIABLE)
                .reconcile(WorkloadHealth::Recovered, 100);
            assert_eq!(story.verdict(), (Cause::MissingEnvVar, Some(Resolution::Recovered)));
            story
        }

        fn verdict(&self) -> (Cause, Option<Resolution>) {
            (self.report.diagnosis().unwrap().cause.clone(), self.report.status.as_ref().unwrap().reason)
        }
    }

    #[test]
    fn a_reopened_report_is_about_its_new_episode_alone_even_if_that_is_not_understood() {
        let mut story = Story::fixed_long_ago();
        // Two writes, before the status has caught up with the first.
        story
            .fail(("b", 500), 510, UNHEARD_OF)
            .fail(("b", 500), 511, UNHEARD_OF)
            .reconcile(WorkloadHealth::Failing, 512);
        assert_eq!(story.verdict(), (Cause::Unknown, None));
        let (spec, status) = (&story.report.spec, story.report.status.as_ref().unwrap());
        assert!(!json!([spec.occurrences, status]).to_string().contains("DB_URL"));
        assert_eq!((spec.count, spec.episode_count()), (4, 2));
        assert_eq!((spec.first_seen, spec.episode_start()), (Some(at(10)), Some(at(510))));
        let [earlier] = spec.earlier_episodes.as_slice() else { panic!("{:?}", spec.earlier_episodes) };
        assert_eq!((&earlier.cause, earlier.count), (&Cause::MissingEnvVar, 2));
        assert_eq!([earlier.first_seen, earlier.last_seen, earlier.resolved_at], [at(10), at(20), at(100)]);
    }

    #[test]
    fn a_repeat_that_was_held_back_reopens_nothing_even_if_the_workload_fails_in_another_way() {
        let mut story = Story::fixed_long_ago();
        story.fail(("a", 0), 30, NO_VARIABLE).reconcile(WorkloadHealth::Failing, 110);
        assert_eq!(story.verdict(), (Cause::MissingEnvVar, Some(Resolution::Recovered)));
        assert_eq!((story.report.spec.count, story.report.spec.earlier_episodes.len()), (3, 0));
    }

    #[test]
    fn a_repeat_that_is_written_with_the_new_failure_goes_to_the_episode_that_it_was_in() {
        let (mut story, mut draft) = (Story::fixed_long_ago(), Draft::default());
        story.crash(&mut draft, ("a", 0), 30, NO_VARIABLE);
        story.crash(&mut draft, ("a", 0), 105, UNHEARD_OF);
        story.write(&draft);
        assert_eq!(story.reconcile(WorkloadHealth::Failing, 106).verdict(), (Cause::Unknown, None));
        let spec = &story.report.spec;
        assert_eq!((spec.earlier_episodes[0].count, spec.episode_count(), spec.occurrences.len()), (3, 1, 1));
    }

    #[test]
    fn history_is_bounded_and_the_count_is_not() {
        let mut story = Story::new();
        for second in (1..=50).map(|round| round * 100) {
            story.fail(("a", 0), second, UNHEARD_OF).reconcile(WorkloadHealth::Recovered, second + 60);
        }
        let spec = &story.report.spec;
        assert_eq!((spec.earlier_episodes.len(), spec.count, spec.episode_count()), (MAX_EARLIER, 50, 1));
        assert_eq!(story.report.status.as_ref().unwrap().resolved_at, Some(at(5060)));
    }

    #[test]
    fn the_newest_revision_leads_though_an_older_one_failed_later_and_more_plainly() {
        let mut story = Story::new();
        story.fail(("a", 0), 10, NO_VARIABLE).fail(("b", 15), 20, UNHEARD_OF).fail(("a", 0), 30, NO_VARIABLE);
        assert_eq!(story.reconcile(WorkloadHealth::Failing, 31).verdict(), (Cause::Unknown, None));
        let other = &story.report.status.as_ref().unwrap().findings[0];
        assert!(other.summary.starts_with("In an earlier revision: "), "{}", other.summary);
    }

    #[test]
    fn a_container_that_now_dies_for_another_reason_is_not_blamed_for_the_first() {
        let mut story = Story::new();
        story.fail(("a", 0), 10, NO_VARIABLE).fail(("a", 0), 20, UNHEARD_OF);
        assert_eq!(story.reconcile(WorkloadHealth::Failing, 21).verdict(), (Cause::Unknown, None));
    }
}
