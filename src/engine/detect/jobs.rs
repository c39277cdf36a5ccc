//! Jobs' verdicts: failed, succeeded, replaced by their CronJob, or running for too long.

use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};

use super::{
    Amendment, ContainerRef, Detector, Failure, JobFailure, PodRef, Signal, cron_jobs,
    pods::Visit,
    run_time::{self, Limit},
    stuck::Deadline,
};
use crate::{
    api::{Class, EventRecord, JobFacts, Outcome, Symptom},
    config::Period,
    engine::{
        owners::{JobWorkload, Workload},
        state::{
            events::oldest_first,
            jobs::KeptFacts,
            key::Key,
            pods::Life,
            relist::{Presence, Relist},
        },
    },
    model::{Change, ContainerStatus, InvolvedObject, Job, Pod, main_container},
};

/// A deleted Job is remembered while its Pods stop, and while its CronJob shows whether it was replaced.
const HOLD: SignedDuration = SignedDuration::from_mins(2);
/// A CronJob that replaces a run deletes it, and creates the next, at the scheduled time.
const REPLACEMENT_WINDOW: SignedDuration = SignedDuration::from_secs(10);
/// How long before its deadline a Job's Pod is followed.
const NEAR_DEADLINE: SignedDuration = SignedDuration::from_secs(30);
/// The operator reads only so many Pods at once, and an eviction must find room.
const READS_PER_TICK: usize = 16;

pub(super) struct JobRecord {
    presence: Presence,
    pub workload: JobWorkload,
    facts: KeptFacts,
    pub outcome: Outcome,
    pub deleted_at: Option<Timestamp>,
    is_ignored: bool,
    pub is_idle: bool,
    is_suspended: bool,
    pub has_failed_pod: bool,
    is_deleted_on_failure: bool,
    is_near_deadline: bool,
    stall: Option<Box<Stall>>,
}

/// What limits a running Job's time, and the Pod whose log would show what it is doing.
struct Stall {
    deadline: Deadline,
    own_limit: Option<SignedDuration>,
    pod_limit: Option<SignedDuration>,
    cron_job: Option<Key>,
    pod: Option<(PodRef, Option<KeptContainer>)>,
}

/// A container that runs needs only its name.
#[derive(Clone)]
enum KeptContainer {
    Running(String),
    Other(Box<ContainerRef>),
}

impl KeptContainer {
    fn of(status: &ContainerStatus) -> Self {
        match (&status.state.terminated, &status.state.waiting) {
            (None, None) => Self::Running(status.name.clone()),
            _ => Self::Other(Box::new(ContainerRef::current(status))),
        }
    }

    fn into_ref(self) -> ContainerRef {
        match self {
            Self::Running(name) => ContainerRef { name, ..ContainerRef::default() },
            Self::Other(container) => *container,
        }
    }
}

impl JobRecord {
    pub fn failure_reason(&self) -> Option<&str> {
        (self.outcome == Outcome::Failed).then_some(self.facts.reason())
    }

    pub fn should_be_running(&self) -> bool {
        self.outcome == Outcome::Retrying && self.deleted_at.is_none() && !self.is_suspended
    }

    /// Whether this Pod of it may be removed within moments of its end.
    pub fn removes_promptly(&self, pod: &Pod) -> bool {
        // The restart that reaches the limit has the Pod deleted, and only the first restart is immediate.
        let is_last_try =
            pod.spec.restart_policy == "OnFailure" && self.facts.backoff_limit().is_some_and(|it| it <= 1);
        self.is_deleted_on_failure || self.is_near_deadline || is_last_try
    }

    /// Pods are not cached, so one that already runs as the deadline comes near must be read to be followed. If `reads`
    /// is full, that waits for a later tick.
    fn approach_deadline(&mut self, reads: &mut Vec<Signal>, now: Timestamp) {
        let is_near = self.facts.deadline().is_some_and(|deadline| deadline.duration_since(now) <= NEAR_DEADLINE);
        if let Some((pod, Some(KeptContainer::Running(_)))) = self.stall.as_ref().and_then(|stall| stall.pod.as_ref())
            && is_near
            && !self.is_near_deadline
        {
            if reads.len() >= READS_PER_TICK {
                return;
            }
            reads.push(Signal::Inspect { namespace: self.workload.namespace.to_string(), pod: pod.name.clone() });
        }
        self.is_near_deadline = is_near;
    }
}

impl Detector {
    pub(super) fn observe_job(&mut self, change: Change<Job>, now: Timestamp) {
        match change {
            Change::Listing(scope) => {
                Relist::begin(self.jobs.values_mut().map(|record| &mut record.presence), scope.as_deref());
            }
            Change::Listed(scope) => {
                Relist::finish_and_remove(&mut self.jobs, scope.as_deref(), |record| &record.presence)
            }
            Change::Applied(job) => self.apply_job(&job, job.metadata.deletion_timestamp.is_some(), now),
            Change::Deleted(job) => self.apply_job(&job, true, now),
        }
    }

    fn apply_job(&mut self, job: &Job, is_deleted: bool, now: Timestamp) {
        if !self.config.watch.covers(&job.metadata.namespace) {
            return;
        }
        let key = Key::of(&job.metadata.uid);
        self.cron_jobs.note_job(job);
        let previous = self.jobs.remove(&key).map(|record| *record);
        let previous_outcome = previous.as_ref().map(|record| record.outcome);
        let record = self.refresh_job(previous, job, is_deleted, now);
        let (workload, outcome) = (record.workload.whole(), record.outcome);
        self.jobs.insert(key, Box::new(record));

        if previous_outcome.is_none() {
            self.check_replacement_by(job, &workload, now);
        }
        match outcome {
            _ if previous_outcome == Some(outcome) => {}
            Outcome::Failed => self.job_failed(key, now),
            Outcome::Succeeded => {
                let created = job.metadata.creation_timestamp.unwrap_or(now);
                self.record_success(&workload, created);
                let facts = self.job_facts(key).map(Box::new);
                self.signals.push(Signal::Amend(workload.report(Class::Run, ""), Amendment::Succeeded(facts)));
            }
            Outcome::Retrying | Outcome::Other(_) => {}
        }
    }

    fn refresh_job(&self, previous: Option<JobRecord>, job: &Job, is_deleted: bool, now: Timestamp) -> JobRecord {
        let own_limit = run_time::annotated(&job.metadata);
        let limit = own_limit.or(self.config.thresholds.job_stalled_after.map(Period::signed));
        let mut record = JobRecord {
            presence: Presence::new(&job.metadata.namespace),
            workload: JobWorkload::of(&job.metadata, &self.config),
            facts: KeptFacts::of(job, limit),
            outcome: match (job.failure(), job.success()) {
                (Some(_), _) => Outcome::Failed,
                (None, Some(_)) => Outcome::Succeeded,
                (None, None) => Outcome::Retrying,
            },
            deleted_at: is_deleted.then_some(now),
            is_ignored: self.ignores(&job.metadata),
            is_idle: job.status.active == 0,
            is_suspended: job.spec.suspend == Some(true),
            has_failed_pod: false,
            is_deleted_on_failure: job.is_deleted_on_failure(),
            is_near_deadline: false,
            stall: None,
        };
        let seen_live = self.pods_listed;
        let mut stall = job.status.start_time.map(|since| {
            let deadline = Deadline { since, allowance: SignedDuration::MAX, emitted_at: None, seen_live };
            Box::new(Stall { deadline, own_limit, pod_limit: None, cron_job: cron_jobs::key_of_owner(job), pod: None })
        });
        if let Some(previous) = previous {
            record.deleted_at = previous.deleted_at.or(record.deleted_at);
            record.has_failed_pod = previous.has_failed_pod;
            record.is_near_deadline = previous.is_near_deadline;
            if previous.facts.max_run_seconds.is_some() {
                record.facts.max_run_seconds = previous.facts.max_run_seconds;
                record.facts.blocks_later_runs = previous.facts.blocks_later_runs;
                record.facts.longest_earlier_run_seconds = previous.facts.longest_earlier_run_seconds;
            }
            if previous.failure_reason() == Some("Replaced") {
                (record.outcome, record.facts) = (Outcome::Failed, previous.facts);
            }
            if let Some((stall, old)) = stall.as_mut().zip(previous.stall) {
                (stall.deadline.emitted_at, stall.deadline.seen_live, stall.pod) =
                    (old.deadline.emitted_at, old.deadline.seen_live, old.pod);
                stall.pod_limit = old.pod_limit;
            }
        }
        record.stall = stall.filter(|_| record.should_be_running());
        record
    }

    fn job_failed(&mut self, key: Key, now: Timestamp) {
        let Some((record, job)) = self.jobs.get(&key).zip(self.job_facts(key)) else { return };
        let at = job.finished_at.unwrap_or(now).min(now);
        if record.is_ignored || now.duration_since(at) >= self.config.reports.retention.signed() {
            return;
        }
        let workload = record.workload.shared();
        let report = workload.report(Class::Run, "");
        self.signals.push(Signal::JobFailed(Box::new(JobFailure { report, workload, job, at })));
        self.check_terminating_of(key, now);
    }

    fn job_facts(&self, key: Key) -> Option<JobFacts> {
        let JobRecord { workload, facts, .. } = &**self.jobs.get(&key)?;
        let events = self.events.about(&workload.namespace, "Job", &workload.name, &workload.uid);
        Some(facts.with(oldest_first(events)))
    }

    /// Adds what the Job knows to its Pod's failure, and says whether the failure is to be reported.
    pub(super) fn attach_job(&mut self, failure: &mut Failure) -> bool {
        let key = Key::of(failure.workload.uid());
        failure.job = self.job_facts(key);
        let Some(record) = self.jobs.get_mut(&key) else {
            // The Job decides the outcome. If it is gone for good, its Pod's failure is the last word.
            failure.outcome = failure.outcome.filter(|_| !self.pods_listed).or(Some(Outcome::Retrying));
            return true;
        };
        let mut workload = record.workload.whole();
        workload.team_labels.extend(failure.workload.team_labels.clone());
        workload.app_labels = workload.app_labels.or(&failure.workload.app_labels);
        workload.owner = workload.owner.or_else(|| failure.workload.owner.clone());
        failure.workload = Arc::new(workload);
        failure.outcome = Some(record.outcome);
        record.has_failed_pod |= matches!(
            failure.symptom,
            Symptom::Exited
                | Symptom::HookFailed
                | Symptom::Evicted
                | Symptom::Preempted
                | Symptom::Rejected
                | Symptom::Stopped
        );
        !record.is_ignored && (failure.restarts.seen_live || record.outcome != Outcome::Succeeded)
    }

    pub(super) fn job_is_ignored(&self, uid: &str) -> bool {
        self.jobs
            .get(&Key::of(uid))
            .is_some_and(|record| record.is_ignored || self.ignores_workload(&record.workload.whole()))
    }

    /// A replaced Job gets no condition. One sign is the next run, created as it is deleted at the scheduled time.
    fn check_replacement_by(&mut self, next: &Job, workload: &Workload, now: Timestamp) {
        let scheduled = next.metadata.annotation("batch.kubernetes.io/cronjob-scheduled-timestamp");
        let scheduled = scheduled.and_then(|text| text.parse::<Timestamp>().ok());
        if self.pods_listed && scheduled.is_some_and(|time| now.duration_since(time).abs() <= REPLACEMENT_WINDOW) {
            self.mark_replaced(|old| old.namespace == workload.namespace && old.owner == workload.owner, now);
        }
    }

    /// The other sign is the CronJob's event, which a spam filter may drop.
    pub(super) fn observe_cron_deletion(&mut self, cron_job: &InvolvedObject, event: &EventRecord, now: Timestamp) {
        if let Some(name) = event.message.rsplit_once("Deleted job ").map(|(_, name)| name).filter(|_| self.pods_listed)
        {
            self.mark_replaced(|old| old.namespace == cron_job.namespace && old.subject.name == name, now);
        }
    }

    fn mark_replaced(&mut self, matches: impl Fn(&Workload) -> bool, now: Timestamp) {
        let just_killed = |record: &JobRecord| {
            record.outcome == Outcome::Retrying
                && record.deleted_at.is_some_and(|deleted| now.duration_since(deleted) <= REPLACEMENT_WINDOW)
        };
        let Some((&key, record)) =
            self.jobs.iter_mut().find(|(_, record)| just_killed(record) && matches(&record.workload.whole()))
        else {
            return;
        };
        record.outcome = Outcome::Failed;
        record.facts.set_failure("Replaced", "The CronJob deleted this unfinished Job to start its next run");
        record.facts.finished_at = record.deleted_at;
        self.job_failed(key, now);
    }

    pub(super) fn note_running_pod(&mut self, visit: &Visit) {
        if !visit.workload.is_job() || visit.record.life != Life::Live {
            return;
        }
        if let Some(stall) = self.jobs.get_mut(&Key::of(visit.workload.uid())).and_then(|record| record.stall.as_mut())
        {
            stall.pod_limit = run_time::annotated(&visit.pod.metadata);
            stall.pod = Some((PodRef::named(visit.pod), main_container(visit.pod).map(KeptContainer::of)));
        }
    }

    /// The nearest annotation has the last word. It is looked up afresh, so that one added to an owner applies at once.
    fn run_time_limit(&self, job: Key, stall: &Stall, namespace: &str, now: Timestamp) -> Option<Limit> {
        let cron_job = stall.cron_job.and_then(|key| self.cron_jobs.get(key));
        let inherited = || cron_job.and_then(|it| it.max_run_time).or_else(|| self.namespace_limits.get(namespace));
        if let Some(time) = stall.pod_limit.or(stall.own_limit).or_else(inherited) {
            return Some(Limit::stated(time));
        }
        let configured = self.config.thresholds.job_stalled_after.map(|time| Limit::stated(time.signed()));
        let learnt = cron_job.filter(|it| it.is_blocked_by(job, now)).map(|it| Limit::for_blocking(it.longest_run));
        configured.into_iter().chain(learnt).min_by_key(|limit| limit.time)
    }

    fn apply_run_time_limits(&mut self, now: Timestamp) {
        let reached = |key: &Key, record: &JobRecord| {
            let stall = record.stall.as_ref().filter(|stall| stall.deadline.emitted_at.is_none())?;
            let limit = self.run_time_limit(*key, stall, &record.workload.namespace, now)?;
            (now.duration_since(stall.deadline.since) >= limit.time).then_some((*key, limit))
        };
        for (key, limit) in self.jobs.iter().filter_map(|(key, record)| reached(key, record)).collect::<Vec<_>>() {
            let Some(JobRecord { stall: Some(stall), facts, .. }) = self.jobs.get_mut(&key).map(Box::as_mut) else {
                continue;
            };
            stall.deadline.allowance = limit.time;
            facts.max_run_seconds = Some(limit.time.as_secs());
            facts.blocks_later_runs = limit.is_for_blocking;
            facts.longest_earlier_run_seconds = limit.longest_earlier_run.map(|time| time.as_secs());
        }
    }

    pub(super) fn tick_jobs(&mut self, now: Timestamp) {
        self.apply_run_time_limits(now);
        let (mut stalled, mut reads) = (Vec::new(), Vec::new());
        self.jobs.retain(|key, record| {
            record.approach_deadline(&mut reads, now);
            if let Some(stall) = record.stall.as_mut().filter(|stall| stall.deadline.is_due(&self.config, now)) {
                let mut failure = stall.deadline.fire(record.workload.shared(), Class::Run, Symptom::Stalled, now);
                (failure.pod, failure.container) = stall
                    .pod
                    .clone()
                    .map_or((None, None), |(pod, container)| (Some(pod), container.map(KeptContainer::into_ref)));
                stalled.push(failure);
            }
            let is_awaited =
                || record.outcome == Outcome::Failed && self.terminating.values().any(|held| held.job == Some(*key));
            record.deleted_at.is_none_or(|deleted| now.duration_since(deleted) < HOLD) || is_awaited()
        });
        self.signals.append(&mut reads);
        for failure in stalled {
            self.emit(failure, now);
        }
    }
}
