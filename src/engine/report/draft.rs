//! The changes to one report that are not stored yet, and how they merge into it.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{
    ending, episodes, intervals,
    ledger::{self, CountEntry, MergeContext},
    occurrences::{has_log, thin, upsert, weight_of},
    summary::{self, ReportSummary},
};
use crate::{
    api::{
        Class, FailureReport, FailureReportSpec, JobFacts, NodeIncident, Occurrence, Outcome, Owner, Related, Relation,
        ReportId, Step, Subject, Symptom,
    },
    engine::{
        detect::{Amendment, Ending, Failure, JobFailure, NodeFailure},
        diagnose::Catalogue,
        evidence,
        owners::Workload,
    },
    model::AppLabels,
};

const MAX_COUNT_ENTRIES: usize = 20_000;
const MAX_AMENDMENTS: usize = 32;
const MAX_EVENTS: usize = 16;

/// What a new report starts from.
#[derive(Clone, Debug)]
pub struct Identity {
    pub subject: Subject,
    pub owner: Option<Owner>,
    step: Option<Box<Step>>,
    pub class: Class,
    never_alerts: bool,
    team_labels: BTreeMap<String, String>,
    app_labels: AppLabels,
}

impl Identity {
    fn of(workload: &Workload, class: Class) -> Self {
        let Workload { subject, owner, step, never_alerts, team_labels, app_labels, .. } = workload.clone();
        Self { subject, owner, step, class, never_alerts, team_labels, app_labels }
    }
}

/// A change to a report that comes with no evidence to gather.
pub enum Update {
    JobFailed(Box<JobFailure>),
    Node(Box<NodeFailure>),
    /// Adds to a report, and never makes one.
    Amend(Amendment),
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// Absent when the draft only adds to a report, and must not create one.
    pub identity: Option<Identity>,
    pub count_entries: Vec<CountEntry>,
    pub occurrences: Vec<Occurrence>,
    pub outcome: Option<Outcome>,
    pub last_seen: Option<Timestamp>,
    first_seen: Option<Timestamp>,
    job: Option<Box<JobFacts>>,
    node: Option<Box<NodeIncident>>,
    ending: Option<Box<Ending>>,
    amendments: Vec<Amendment>,
    /// Whether the latest failure of the subject's own was or was not put down to a node, and which.
    explained_by: Option<Option<String>>,
    overflowed: bool,
}

impl Draft {
    /// Counts a failure. Its evidence, if any is gathered, comes later.
    pub fn add_failure(&mut self, failure: &Failure, term: Option<u64>, now: Timestamp) {
        let is_latest = Some(failure.seen) >= self.last_seen;
        if failure.workload.step.is_some() {
            self.outcome = ending::before_attempt(self.outcome, self.last_seen, failure.seen);
        }
        self.widen(failure.at, failure.seen);
        self.outcome = self.outcome.max(failure.outcome);
        self.set_job(failure.job.clone());
        if failure.is_repeat {
            return;
        }
        // A list gives a run's steps in any order, and the report names the one that failed last.
        if is_latest || self.identity.is_none() || failure.workload.step.is_none() {
            self.identity = Some(Identity::of(&failure.workload, failure.class));
        }
        if failure.restarts.seen_live || failure.explained_by.is_some() {
            self.explained_by = Some(failure.explained_by.clone());
            self.amendments.retain(|amendment| !matches!(amendment, Amendment::Superseded(_)));
        }
        if self.count_entries.len() < MAX_COUNT_ENTRIES {
            self.count_entries.push(CountEntry::of(failure, term, now));
        } else {
            self.overflowed = true;
        }
    }

    pub fn add_occurrence(&mut self, occurrence: Occurrence) {
        upsert(&mut self.occurrences, occurrence);
        thin(&mut self.occurrences);
    }

    /// For a report that has its first of this kind already, and so would keep only the latest.
    pub fn forget_forerunners_of(&mut self, latest: &Occurrence) {
        if has_log(latest) {
            self.occurrences.retain(|old| old.fingerprint != latest.fingerprint || old.at >= latest.at);
            self.occurrences.shrink_to_fit();
        }
    }

    pub fn apply(&mut self, update: Update) {
        match update {
            Update::JobFailed(failure) => self.add_job_failure(*failure),
            Update::Node(failure) => self.add_node_failure(*failure),
            Update::Amend(amendment) => self.add_amendment(amendment),
        }
    }

    fn add_job_failure(&mut self, failure: JobFailure) {
        self.identity.get_or_insert_with(|| Identity::of(&failure.workload, Class::Run));
        self.widen(failure.at, failure.at);
        self.outcome = self.outcome.max(Some(failure.workload.outcome_of_failure()));
        self.set_job(Some(failure.job));
    }

    fn add_node_failure(&mut self, trouble: NodeFailure) {
        let NodeFailure { subject, class, first_seen, last_seen, incident, .. } = trouble;
        self.identity = Some(Identity {
            subject,
            owner: None,
            step: None,
            class,
            never_alerts: false,
            team_labels: BTreeMap::new(),
            app_labels: AppLabels::default(),
        });
        self.widen(first_seen, last_seen);
        self.node = Some(Box::new(incident));
    }

    fn add_amendment(&mut self, amendment: Amendment) {
        if let Amendment::Succeeded(job) = amendment {
            self.outcome = Some(Outcome::Succeeded);
            self.set_job(job.map(|job| *job));
        } else if let Amendment::Failed(ending) = amendment {
            self.outcome = Some(Outcome::Failed);
            self.ending = Some(ending);
        } else if self.amendments.len() < MAX_AMENDMENTS
            || !matches!(amendment, Amendment::Event { .. } | Amendment::Waiting { .. })
        {
            self.amendments.truncate(MAX_AMENDMENTS);
            self.amendments.push(amendment);
        }
    }

    /// What a report made from this draft alone would be, as far as the caps need to know.
    pub fn summary(&self, id: &ReportId) -> Option<ReportSummary> {
        let Identity { subject, owner, step, class, .. } = self.identity.clone()?;
        let (step_failed_at, other_steps) = summary::steps(step.as_deref(), &self.occurrences);
        Some(ReportSummary {
            namespace: id.namespace.clone(),
            name: id.name.clone(),
            subject,
            owner,
            step,
            step_failed_at,
            other_steps,
            class: Some(class),
            symptom: self.occurrences.last().map(|occurrence| occurrence.symptom),
            first_seen: self.first_seen,
            last_seen: self.last_seen,
            outcome: self.outcome,
            has_log: self.occurrences.iter().any(has_log),
            ..ReportSummary::default()
        })
    }

    pub fn is_about_a_node(&self) -> bool {
        self.node.is_some()
    }

    pub fn is_superseded(&self) -> bool {
        self.amendments.iter().any(|amendment| matches!(amendment, Amendment::Superseded(_)))
    }

    fn widen(&mut self, first: Timestamp, last: Timestamp) {
        let whole = |time: Timestamp| Timestamp::from_second(time.as_second()).ok();
        self.first_seen = self.first_seen.into_iter().chain(whole(first)).min();
        self.last_seen = self.last_seen.max(whole(last));
    }

    fn set_job(&mut self, job: Option<JobFacts>) {
        self.job = later_job(self.job.take().map(|job| *job), job).map(Box::new);
    }

    /// Roughly how much memory it takes.
    pub fn weight(&self) -> usize {
        1024 + self.occurrences.iter().map(weight_of).sum::<usize>() + self.count_entries.len() * 192
    }

    /// `operator_namespace` is the namespace of the reports on Nodes.
    pub fn merge_into(
        &self,
        report: &mut FailureReport,
        context: MergeContext,
        operator_namespace: &str,
        catalogue: &Catalogue,
    ) {
        let failed_at = self.count_entries.iter().map(|counted| counted.seen_at).max().max(self.last_seen);
        let is_new_episode = episodes::end_if_returned(report, failed_at);
        if let Some(identity) = &self.identity {
            identity.app_labels.put_on(report);
        }
        let spec = &mut report.spec;
        self.merge_facts(spec);
        self.merge_count(spec, context, is_new_episode, operator_namespace);
        for occurrence in &self.occurrences {
            upsert(&mut spec.occurrences, occurrence.clone());
        }
        episodes::keep_only_current_evidence(spec);
        for amendment in &self.amendments {
            amend(spec, amendment, operator_namespace, catalogue);
        }
        thin(&mut spec.occurrences);
        if let Some(ending) = &self.ending {
            ending.apply(spec);
        }
    }

    fn merge_facts(&self, spec: &mut FailureReportSpec) {
        if let Some(Identity { subject, owner, step, class, never_alerts, team_labels, .. }) = self.identity.clone() {
            // A workload that is created again numbers its revisions from the start.
            if subject.uid.as_ref().zip(spec.subject.uid.as_ref()).is_some_and(|(new, old)| new != old) {
                spec.occurrences.iter_mut().filter_map(|it| it.pod.as_mut()).for_each(|pod| pod.revision_number = None);
            }
            spec.subject = Subject { uid: subject.uid.or(spec.subject.uid.take()), ..subject };
            // At start-up, a step that failed earlier is found again.
            if step.is_none() || spec.step.is_none() || self.last_seen >= spec.last_seen {
                spec.owner = owner.or(spec.owner.take());
                spec.step = step.map(|step| *step).or(spec.step.take());
            }
            if let Some(failed_at) = self.last_seen.filter(|_| spec.step.is_some()) {
                spec.outcome = ending::before_attempt(spec.outcome, spec.last_seen, failed_at);
            }
            spec.class = Some(class);
            spec.never_alerts |= never_alerts;
            spec.team_labels.extend(team_labels);
        }
        spec.first_seen = spec.first_seen.into_iter().chain(self.first_seen).min();
        spec.last_seen = spec.last_seen.max(self.last_seen);
        spec.outcome = spec.outcome.max(self.outcome);
        spec.job = later_job(spec.job.take(), self.job.as_deref().cloned());
        spec.node = self.node.as_deref().cloned().or(spec.node.take());
        if !spec.earlier_episodes.is_empty() {
            let current = self.count_entries.iter().filter(|counted| episodes::is_current(spec, counted.seen_at));
            let began = current.map(|counted| counted.entry.at).chain(spec.episode_since).min();
            spec.episode_since = began.or(self.first_seen);
        }
    }

    fn merge_count(
        &self,
        spec: &mut FailureReportSpec,
        context: MergeContext,
        is_new_episode: bool,
        operator_namespace: &str,
    ) {
        let counted_before = spec.ledger.total;
        ledger::count(spec, &self.count_entries, context);
        // The ledger has nothing for a node, and a Pod that is stuck in the same way again is in it already.
        if is_new_episode && spec.ledger.total <= spec.earlier_count {
            spec.ledger.total = spec.earlier_count.saturating_add(1);
            let at = spec.last_seen.unwrap_or_default();
            intervals::add(spec, 1, at, at);
        }
        spec.count_is_lower_bound |= self.overflowed;
        let uncaptured = spec.job.as_ref().filter(|_| spec.ledger.total == 0).map_or(0, |job| job.failed);
        spec.count = spec.ledger.total.max(uncaptured).max(1);
        // Attempts that were deleted before start-up are known only to their Job.
        let was_found = !self.count_entries.is_empty() && self.count_entries.iter().all(|it| !it.restarts.seen_live);
        spec.count_is_lower_bound |= was_found && spec.job.as_ref().is_some_and(|job| job.failed > spec.count);
        if let Some(node) =
            self.explained_by.as_ref().filter(|node| node.is_some() || spec.ledger.total > counted_before)
        {
            // A run keeps its link: the node's part in it does not end with the next attempt.
            let kept = spec.explained_by.take().filter(|_| spec.class == Some(Class::Run));
            spec.explained_by = node.as_ref().map(|name| node_link(operator_namespace, name)).or(kept);
            spec.superseded = false;
        }
    }
}

fn node_link(operator_namespace: &str, name: &str) -> Related {
    Related { relation: Relation::Node, namespace: operator_namespace.into(), name: name.into() }
}

/// A verdict is never taken back, and events outlive their hour in the API.
fn later_job(old: Option<JobFacts>, new: Option<JobFacts>) -> Option<JobFacts> {
    match (old, new) {
        (Some(old), Some(new)) if old.finished_at.is_some() && new.finished_at.is_none() => Some(old),
        (Some(old), Some(new)) if new.events.is_empty() => Some(JobFacts { events: old.events, ..new }),
        (old, new) => new.or(old),
    }
}

fn amend(spec: &mut FailureReportSpec, amendment: &Amendment, operator_namespace: &str, catalogue: &Catalogue) {
    let latest =
        |spec: &FailureReportSpec, is_it: &dyn Fn(&Occurrence) -> bool| spec.occurrences.iter().rposition(is_it);
    let position = match amendment {
        Amendment::Event { pod_uid, .. } => latest(spec, &|it| it.pod.as_ref().is_some_and(|pod| pod.uid == *pod_uid)),
        Amendment::Waiting { container_id, .. } => {
            latest(spec, &|it| it.container.as_ref().is_some_and(|container| container.id == *container_id))
        }
        Amendment::ExplainedBy(name) | Amendment::Superseded(name) => {
            spec.explained_by = Some(node_link(operator_namespace, name));
            spec.superseded |= matches!(amendment, Amendment::Superseded(_));
            None
        }
        Amendment::Succeeded(_) | Amendment::Failed(_) => None,
    };
    let Some(occurrence) = position.and_then(|position| spec.occurrences.get_mut(position)) else { return };
    match amendment {
        Amendment::Event { event, .. } => {
            let is_known = occurrence.events.iter().any(|known| {
                (&known.reason, &known.container, known.first_seen)
                    == (&event.reason, &event.container, event.first_seen)
                    && crate::text::redact::is_masked_form(&known.message, &event.message)
            });
            if is_known {
                return;
            }
            occurrence.events.drain(..occurrence.events.len().saturating_sub(MAX_EVENTS - 1));
            occurrence.events.push(event.clone());
        }
        Amendment::Waiting { waiting, .. } => {
            occurrence.waiting = Some(waiting.clone());
            occurrence.symptom = Symptom::HookFailed;
        }
        _ => {}
    }
    occurrence.fingerprint = evidence::fingerprint(occurrence, catalogue);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{
        detect::RestartRange,
        report::occurrences::tests::occurrence,
        testing::{Scene, at, attempt, ended},
    };

    #[test]
    fn a_hooks_message_is_added_to_the_instance_that_it_ended() {
        let container = Some(crate::api::ContainerFacts { id: "ours".into(), ..Default::default() });
        let occurrences = vec![Occurrence { container, ..occurrence(1, "a", None) }, occurrence(2, "b", None)];
        let mut spec = FailureReportSpec { occurrences, ..FailureReportSpec::default() };
        let waiting = crate::api::Waiting { reason: "PostStartHookError".into(), message: "no such file".into() };
        let amendment = Amendment::Waiting { container_id: "ours".into(), waiting: waiting.clone() };
        amend(&mut spec, &amendment, "home", &Catalogue::new(&[]).unwrap());
        let amended: Vec<_> = spec.occurrences.into_iter().map(|it| (it.symptom, it.waiting)).collect();
        assert_eq!(amended, [(Symptom::HookFailed, Some(waiting)), (Symptom::default(), None)]);
    }

    #[test]
    fn attempts_that_were_deleted_before_start_up_make_the_count_a_lower_bound() {
        for (seen_live, failed, is_lower_bound) in [(false, 3, true), (false, 1, false), (true, 3, false)] {
            let last = Scene::new().apply(1, attempt("train-c", "Failed", ended(1, 0, 1))).failures().remove(0);
            let job = Some(JobFacts { failed, ..JobFacts::default() });
            let (mut draft, mut report) = (Draft::default(), FailureReport::default());
            draft.add_failure(
                &Failure { restarts: RestartRange { seen_live, ..last.restarts }, job, ..last },
                None,
                at(1),
            );
            draft.merge_into(&mut report, MergeContext::default(), "home", &Catalogue::new(&[]).unwrap());
            let spec = report.spec;
            assert_eq!((spec.count, spec.count_is_lower_bound), (1, is_lower_bound), "{seen_live} {failed}");
        }
    }
}
