//! The drafts of a watch, with what was failing before it began kept apart.
//!
//! A workload can be in both: when a deploy is meant to mend a crash and crashes too, its new Pods are news.

use std::collections::{BTreeMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use crate::{
    api::{ChangeFacts, Occurrence, ReportId, Symptom},
    engine::{
        detect::{Amendment, Failure},
        owners::Workload,
        report::{
            draft::{Draft, Update},
            summary::ReportSummary,
        },
        state::key::Key,
    },
};

/// For each era.
const MAX_DRAFTS: usize = 1000;
const MAX_OLD_PODS: usize = 5000;
/// An Event that changes the cause, such as a liveness probe's, comes a moment after the exit.
const SETTLE: SignedDuration = SignedDuration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Era {
    Before,
    During,
}

/// The weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It was deleted while it was still waiting or running.
    Withdrawn,
    /// It was still waiting or running at the end.
    Unfinished,
    /// The operator would report it.
    Failed,
}

pub struct Entry {
    pub draft: Draft,
    pub standing: Standing,
    /// What has been said of it so far.
    pub told: Vec<String>,
    /// A rollback renumbers the revision that it was compared with, so this cannot be found a second time.
    pub change: Option<Box<ChangeFacts>>,
    captures: u32,
    changed_at: Option<Timestamp>,
}

#[derive(Default)]
pub struct Drafts {
    before: BTreeMap<ReportId, Entry>,
    during: BTreeMap<ReportId, Entry>,
    /// The Pods, Jobs and CronJobs that were failing already, and the report of each.
    old: BTreeMap<Key, ReportId>,
    pub began_at: Option<Timestamp>,
    pub is_synced: bool,
    /// How many failures found no room.
    pub dropped: usize,
}

/// A CronJob's next run and a Job's next attempt are new Pods, but the same trouble.
fn run_key(workload: &Workload) -> Option<Key> {
    let is_scheduled = workload.owner.as_ref().is_some_and(|owner| owner.kind == "CronJob");
    workload.is_run.then(|| if is_scheduled { workload.series_key() } else { workload.key() })
}

fn source_key(failure: &Failure) -> Option<Key> {
    run_key(&failure.workload).or_else(|| Some(Key::of(&failure.pod.as_ref()?.uid)))
}

impl Drafts {
    pub fn of(&mut self, era: Era) -> &mut BTreeMap<ReportId, Entry> {
        match era {
            Era::Before => &mut self.before,
            Era::During => &mut self.during,
        }
    }

    fn era(&self, source: Option<Key>, at: Timestamp, seen_live: bool) -> Era {
        // Until the first lists are complete, nothing is seen to happen.
        let is_new = if self.is_synced { seen_live } else { self.began_at.is_some_and(|began| at >= began) };
        if is_new && !source.is_some_and(|source| self.old.contains_key(&source)) { Era::During } else { Era::Before }
    }

    fn entry(&mut self, era: Era, id: &ReportId, standing: Standing) -> Option<&mut Entry> {
        if self.of(era).len() >= MAX_DRAFTS && !self.of(era).contains_key(id) {
            self.dropped += 1;
            return None;
        }
        let new = || Entry {
            draft: Draft::default(),
            standing,
            told: Vec::new(),
            change: None,
            captures: 0,
            changed_at: None,
        };
        let entry = self.of(era).entry(id.clone()).or_insert_with(new);
        // A failure says more than a wait does.
        if entry.standing == Standing::Failed && standing != Standing::Failed {
            return None;
        }
        entry.standing = entry.standing.max(standing);
        Some(entry)
    }

    fn remember_as_old(&mut self, source: Option<Key>, id: &ReportId) {
        if let Some(source) = source.filter(|_| self.old.len() < MAX_OLD_PODS) {
            self.old.insert(source, id.clone());
        }
    }

    /// Counts a failure, and says where, unless it is of no use.
    pub fn add_failure(&mut self, failure: &Failure, standing: Standing, now: Timestamp) -> Option<Era> {
        let source = source_key(failure);
        let goes_on = failure.is_repeat && self.during.contains_key(&failure.report);
        let is_new_pod = |began: Timestamp| {
            failure.pod.as_ref().is_none_or(|pod| pod.created.is_none_or(|at| at.as_second() >= began.as_second()))
        };
        // Nothing happens to a Pod that merely runs on, so only its age tells.
        let is_old_run = failure.symptom == Symptom::Stalled && !self.began_at.is_some_and(is_new_pod);
        let era = self.era(source, failure.at, (failure.restarts.seen_live && !is_old_run) || goes_on);
        self.entry(era, &failure.report, standing)?.draft.add_failure(failure, None, now);
        if era == Era::Before && standing == Standing::Failed {
            self.remember_as_old(source, &failure.report);
        }
        Some(era)
    }

    /// Says that [`Self::add_evidence`] will follow.
    pub fn expect_evidence(&mut self, era: Era, id: &ReportId) {
        self.of(era).entry(id.clone()).and_modify(|entry| entry.captures += 1);
    }

    pub fn add_evidence(&mut self, era: Era, id: &ReportId, occurrence: Occurrence, now: Timestamp) {
        let Some(entry) = self.of(era).get_mut(id) else { return };
        entry.captures = entry.captures.saturating_sub(1);
        if !entry.draft.occurrences.iter().any(|known| known.fingerprint == occurrence.fingerprint) {
            entry.changed_at.get_or_insert(now);
        }
        entry.draft.add_occurrence(occurrence);
    }

    pub fn update(&mut self, id: &ReportId, update: Update, now: Timestamp) {
        let (source, at) = match &update {
            Update::JobFailed(failure) => (run_key(&failure.workload), failure.at),
            Update::Node(failure) => (Some(Key::of(id)), failure.first_seen),
            Update::Amend(amendment) => return self.amend(id, amendment, now),
        };
        let era = self.era(source, at, true);
        let Some(entry) = self.entry(era, id, Standing::Failed) else { return };
        entry.draft.apply(update);
        entry.changed_at.get_or_insert(now);
        if era == Era::Before {
            self.remember_as_old(source, id);
        }
    }

    fn amend(&mut self, id: &ReportId, amendment: &Amendment, now: Timestamp) {
        for entry in [self.before.get_mut(id), self.during.get_mut(id)].into_iter().flatten() {
            entry.draft.apply(Update::Amend(amendment.clone()));
            entry.changed_at.get_or_insert(now);
        }
    }

    pub fn is_capturing(&self) -> bool {
        self.before.values().chain(self.during.values()).any(|entry| entry.captures > 0)
    }

    /// The new failures that may have something new to say.
    pub fn take_changed(&mut self, now: Timestamp) -> HashSet<ReportId> {
        let is_due = |entry: &Entry| {
            let has_evidence = entry.captures == 0 || !entry.draft.occurrences.is_empty();
            let has_settled = entry.changed_at.is_some_and(|at| now.duration_since(at) >= SETTLE);
            entry.standing == Standing::Failed && has_evidence && has_settled
        };
        let due = self.during.iter_mut().filter(|(_, entry)| is_due(entry));
        due.map(|(id, entry)| {
            entry.changed_at = None;
            id.clone()
        })
        .collect()
    }

    pub fn summaries(&mut self, era: Era) -> Vec<ReportSummary> {
        self.of(era).iter().filter_map(|(id, entry)| entry.draft.summary(id)).collect()
    }

    /// If it fails again, that is news. One that has yet to be told stays.
    pub fn forget(&mut self, era: Era, over: &HashSet<ReportId>) {
        self.of(era).retain(|id, entry| !over.contains(id) || (era == Era::During && entry.told.is_empty()));
        if era == Era::Before {
            self.old.retain(|_, id| !over.contains(id));
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::engine::testing::{Scene, at, attempt, ended, job, replica, status, waiting, with};

    fn crashed(name: &str, restarts: u32, second: i64) -> Value {
        replica(name, status(restarts, waiting("CrashLoopBackOff"), ended(1, second - 1, second)))
    }

    fn eras(drafts: &mut Drafts, scene: &mut Scene) -> Vec<Era> {
        scene.failures().iter().filter_map(|failure| drafts.add_failure(failure, Standing::Failed, at(99))).collect()
    }

    fn begun(scene: &mut Scene) -> Drafts {
        let mut drafts = Drafts::default();
        assert_eq!(eras(&mut drafts, scene), [Era::Before]);
        (drafts.is_synced, drafts.began_at) = (true, Some(at(10)));
        drafts
    }

    #[test]
    fn an_old_pod_that_crashes_on_stays_apart_from_a_new_one_of_the_same_workload() {
        let mut scene = Scene::starting(10, [crashed("old", 1, 5)]);
        let mut drafts = begun(&mut scene);
        scene.apply(20, crashed("old", 2, 20)).apply(21, crashed("new", 1, 21));
        assert_eq!(eras(&mut drafts, &mut scene), [Era::Before, Era::During]);
        assert!(drafts.before.keys().eq(drafts.during.keys()));
    }

    #[test]
    fn a_pod_that_had_recovered_is_news_when_it_crashes() {
        let mut scene = Scene::starting(10, [crashed("old", 1, 5)]);
        let mut drafts = begun(&mut scene);
        let over = drafts.before.keys().cloned().collect();
        drafts.forget(Era::Before, &over);
        assert_eq!(eras(&mut drafts, scene.apply(20, crashed("old", 2, 20))), [Era::During]);
    }

    #[test]
    fn the_next_run_of_a_failing_cron_job_is_no_news() {
        let mut scene = Scene::starting(10, [job("train", None), attempt("train-1", "Failed", ended(1, 0, 1))]);
        let mut drafts = begun(&mut scene);
        let owner = json!({"apiVersion": "batch/v1", "kind": "Job", "name": "next", "uid": "next", "controller": true});
        let pod =
            with(attempt("next-1", "Failed", ended(1, 60, 61)), json!({"metadata": {"ownerReferences": [owner]}}));
        assert_eq!(eras(&mut drafts, scene.apply(60, job("next", None)).apply(61, pod)), [Era::Before]);
    }

    #[test]
    fn only_a_failure_with_its_evidence_is_told_and_a_wait_adds_nothing_to_it() {
        let failure = Scene::new().apply(20, crashed("new", 1, 20)).failures().remove(0);
        let mut drafts = Drafts { is_synced: true, ..Drafts::default() };
        drafts.add_failure(&failure, Standing::Withdrawn, at(20));
        drafts.add_evidence(Era::During, &failure.report, Occurrence::default(), at(20));
        assert!(drafts.take_changed(at(30)).is_empty());
        drafts.add_failure(&failure, Standing::Failed, at(30));
        assert_eq!(drafts.take_changed(at(30)).len(), 1);
        assert!(drafts.take_changed(at(31)).is_empty());
        assert_eq!(drafts.add_failure(&failure, Standing::Unfinished, at(32)), None);
    }
}
