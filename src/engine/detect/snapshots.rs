//! What others may know of Jobs and Pods: copies, so that no one else holds the detector.

use std::{cell::LazyCell, collections::HashSet, sync::Arc};

use jiff::Timestamp;

use super::Detector;
use crate::{
    api::{Outcome, Owner, Symptom},
    engine::{owners::Workload, state::key::Key},
    model::Pod,
};

/// A Job, as its watch last showed it.
#[derive(Clone, Debug)]
pub struct JobView {
    pub workload: Arc<Workload>,
    pub outcome: Outcome,
    pub deleted_at: Option<Timestamp>,
    /// Whether the detector itself finds it failed, stuck or without Pods. A report shows nothing: anyone may make one.
    pub is_reported: bool,
}

impl Detector {
    pub fn workload_of(&self, pod: &Pod) -> Workload {
        self.workloads.of_pod(pod, &self.config)
    }

    /// The owner of a Pod's workload, which for a Job only the Job itself shows.
    pub fn owner_of<'a>(&'a self, workload: &'a Workload) -> Option<&'a Owner> {
        self.jobs.get(&Key::of(workload.uid())).map_or(workload.owner.as_ref(), |job| job.workload.owner.as_deref())
    }

    pub fn is_opted_out(&self, pod: &Pod) -> bool {
        self.ignores(&pod.metadata) || self.ignores_pod(&pod.metadata) || self.ignores_workload(&self.workload_of(pod))
    }

    /// The Jobs that `wanted` picks by namespace and name, including those deleted in the last two minutes.
    pub fn jobs_seen(&self, wanted: impl Fn(&str, &str) -> bool, is_excused: impl Fn(&Key) -> bool) -> Vec<JobView> {
        let stuck = LazyCell::new(|| self.stuck_workloads(is_excused));
        let jobs = self.jobs.values().filter(|job| wanted(&job.workload.namespace, &job.workload.name));
        let jobs = jobs.map(|job| (job, job.workload.whole()));
        jobs.map(|(job, workload)| JobView {
            outcome: job.outcome,
            deleted_at: job.deleted_at,
            is_reported: !self.job_is_ignored(workload.uid())
                && (job.outcome == Outcome::Failed
                    || (job.is_idle && job.should_be_running())
                    || stuck.contains(&workload.key())),
            workload: Arc::new(workload),
        })
        .collect()
    }

    /// The namespace of each Pod that has not started, and is not yet taken for stuck.
    pub fn starting_pods(&self) -> impl Iterator<Item = &str> {
        let is_watched = |pod: &Key| self.pods.get(pod).is_some_and(|record| !record.is_ignored);
        let waits = self.waits.iter().filter(move |(pod, wait)| !wait.has_been_emitted() && is_watched(pod));
        waits
            .filter(|(_, wait)| matches!(wait.symptom, Symptom::Pending | Symptom::CannotStart))
            .map(|(_, wait)| wait.workload.namespace.as_str())
    }

    /// The workloads that have a stuck Pod with no excuse.
    fn stuck_workloads(&self, is_excused: impl Fn(&Key) -> bool) -> HashSet<Key> {
        let pods = self.waits.keys().filter(|pod| self.is_stuck(pod) && !is_excused(pod));
        pods.filter_map(|pod| self.pods.get(pod))
            .filter(|record| !record.is_ignored)
            .map(|record| record.workload)
            .collect()
    }
}
