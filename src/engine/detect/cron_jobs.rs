//! CronJobs whose runs do not start. A refusal leaves an event, but a run that is too late to start leaves nothing, so
//! the schedule is compared with what has started.

use std::{cell::LazyCell, collections::HashMap, sync::Arc};

use jiff::{SignedDuration, Timestamp};

use super::{
    Detector, Failure,
    run_time::{self, LongestRun},
    schedule,
    stuck::{Deadline, start_grace},
};
use crate::{
    api::{Class, CronJobFacts, EventRecord, Symptom},
    config::Thresholds,
    engine::{
        owners::Workload,
        state::{
            events::{EventStore, oldest_first},
            key::Key,
            relist::{Presence, Relist},
        },
    },
    model::{Change, CronJob, InvolvedObject, Job},
};

/// How late a run may be, which is enough for the controller manager to change leader.
const GRACE: SignedDuration = SignedDuration::from_secs(45);
const SHORTEST_GRACE: SignedDuration = SignedDuration::from_secs(10);
/// An edit can be seen this long after an event that it caused.
const LAG: SignedDuration = SignedDuration::from_secs(2);
/// Events that say that no run can start. `InvalidSchedule` is not one: 31 February is a usual way to say "never".
const REFUSALS: [&str; 3] = ["FailedCreate", "UnknownTimeZone", "UnparseableSchedule"];

#[derive(Default)]
pub(super) struct CronJobs {
    /// By namespace and name.
    records: HashMap<Key, CronJobRecord>,
    /// When the watch was last known to be failing, and so may have missed runs that started.
    doubted_at: Option<Timestamp>,
}

pub(super) struct CronJobRecord {
    presence: Presence,
    workload: Arc<Workload>,
    facts: CronJobFacts,
    forbids_overlap: bool,
    /// The unfinished Job that later runs must wait for.
    blocker: Option<Key>,
    /// Its schedule has been as it is since then, and it has not been suspended.
    unchanged_since: Timestamp,
    /// False where that is only when it was first seen.
    is_dated: bool,
    /// No run that was due before this counts, as one started or stood in the way.
    excused_until: Timestamp,
    started_at: Option<Timestamp>,
    /// Whether the next two must be worked out again.
    is_stale: bool,
    due: Option<Timestamp>,
    refused_at: Option<Timestamp>,
    miss: Option<Box<Deadline>>,
    pub max_run_time: Option<SignedDuration>,
    pub longest_run: Option<LongestRun>,
}

pub(super) fn key(namespace: &str, name: &str) -> Key {
    Key::of((namespace, name))
}

pub(super) fn key_of_owner(job: &Job) -> Option<Key> {
    let owner = job.metadata.controller().filter(|owner| owner.kind == "CronJob")?;
    Some(key(&job.metadata.namespace, &owner.name))
}

impl CronJobRecord {
    fn new(cron_job: &CronJob, workload: Workload, now: Timestamp) -> Self {
        let CronJob { metadata, spec, status, .. } = cron_job;
        let edited_at = if metadata.generation > 1 { cron_job.spec_written_at } else { metadata.creation_timestamp };
        let last_run_ended_at = cron_job.status_written_at.max(status.last_successful_time);
        let blocked_until = last_run_ended_at.filter(|_| cron_job.forbids_overlap());
        Self {
            presence: Presence::new(&metadata.namespace),
            workload: Arc::new(workload),
            facts: facts(cron_job),
            forbids_overlap: cron_job.forbids_overlap(),
            blocker: status.active.first().filter(|_| cron_job.forbids_overlap()).map(|job| Key::of(&job.uid)),
            unchanged_since: edited_at.unwrap_or(now),
            is_dated: edited_at.is_some(),
            excused_until: blocked_until.max(status.last_schedule_time).unwrap_or_default(),
            started_at: status.last_schedule_time,
            is_stale: true,
            due: None,
            refused_at: None,
            miss: None,
            max_run_time: run_time::annotated(&spec.job_template.metadata).or(run_time::annotated(metadata)),
            longest_run: None,
        }
    }

    /// What has been watched is surer than what the object's timestamps suggest.
    fn continue_from(&mut self, old: Self, now: Timestamp) {
        let settings = |record: &Self| CronJobFacts { last_schedule_time: None, ..record.facts.clone() };
        let was_edited = settings(self) != settings(&old);
        self.unchanged_since = if was_edited { now } else { old.unchanged_since };
        self.is_dated = was_edited || old.is_dated;
        self.excused_until = if old.blocker.is_some() && self.blocker.is_none() { now } else { old.excused_until };
        (self.started_at, self.longest_run) = (old.started_at, old.longest_run);
        self.miss = old.miss.filter(|_| !self.facts.suspended);
        if self.facts.last_schedule_time > old.facts.last_schedule_time {
            self.note_start(now);
        }
    }

    fn note_start(&mut self, at: Timestamp) {
        self.started_at = self.started_at.max(Some(at));
        self.miss.take_if(|miss| miss.since.as_second() <= at.as_second());
        self.excuse_until(at);
    }

    fn excuse_until(&mut self, at: Timestamp) {
        self.is_stale |= at > self.excused_until;
        self.excused_until = self.excused_until.max(at);
    }

    /// The warnings about a run that has not started, under its present settings.
    fn events(&self, store: &EventStore) -> Vec<EventRecord> {
        let Workload { namespace, subject, .. } = &*self.workload;
        let CronJobFacts { schedule, time_zone, last_schedule_time, .. } = &self.facts;
        let own_zone = format!("\"{time_zone}\"");
        // A run that was refused at first and then started has left an event that is later than its own time.
        let next_run = LazyCell::new(|| schedule::not_before(schedule, time_zone, (*last_schedule_time)?));
        let is_since_edit = |seen: Timestamp| !self.is_dated || self.unchanged_since.duration_since(seen) <= LAG;
        let still_holds = |event: &&EventRecord| {
            event.last_seen > self.started_at
                && event.last_seen.is_some_and(is_since_edit)
                && (event.reason != "FailedCreate" || event.last_seen >= *next_run)
                && !event.message.contains("because it is being terminated")
                && (event.reason != "UnknownTimeZone" || event.message.contains(&own_zone))
        };
        oldest_first(store.about(namespace, "CronJob", &subject.name, self.workload.uid()).filter(still_holds))
    }

    fn work_out_next_run(&mut self, store: &EventStore) {
        let CronJobFacts { schedule, time_zone, last_schedule_time, .. } = &self.facts;
        let after = match self.blocker {
            Some(_) => self.started_at.unwrap_or(self.unchanged_since),
            None => self.excused_until.max(self.unchanged_since),
        };
        let known_run = last_schedule_time.filter(|due| *due >= self.unchanged_since);
        self.due = schedule::next_due(schedule, time_zone, after, known_run);
        let refusals = self.events(store).into_iter().filter(|event| REFUSALS.contains(&event.reason.as_str()));
        // An event that has been counted more than once may have begun before the last run.
        let began = |event: EventRecord| event.first_seen.filter(|at| Some(*at) > self.started_at).or(event.last_seen);
        self.refused_at = refusals.filter_map(began).min();
        self.is_stale = false;
        let Workload { namespace, subject, .. } = &*self.workload;
        let is_blocked = self.blocker.is_some();
        tracing::debug!(namespace, cron_job = subject.name, due = ?self.due, is_blocked, "awaiting the next run");
    }

    /// When its runs stopped starting, if that has been so for long enough to be sure.
    fn missed_at(&self, thresholds: &Thresholds, now: Timestamp) -> Option<Timestamp> {
        let refused_at = self.refused_at.filter(|at| now.duration_since(*at) >= start_grace(thresholds));
        let grace = thresholds.stuck_after.signed().clamp(SHORTEST_GRACE, GRACE);
        refused_at.or(self.due.filter(|due| now.duration_since(*due) >= grace)).filter(|_| self.blocker.is_none())
    }

    /// Whether a run has been skipped because this Job has not finished.
    pub fn is_blocked_by(&self, job: Key, now: Timestamp) -> bool {
        self.blocker == Some(job) && !self.facts.suspended && self.due.is_some_and(|due| due <= now)
    }
}

impl CronJobs {
    pub fn get(&self, key: Key) -> Option<&CronJobRecord> {
        self.records.get(&key)
    }

    pub fn note_event(&mut self, about: &InvolvedObject) {
        if let Some(record) = self.records.get_mut(&key(&about.namespace, &about.name)) {
            record.is_stale = true;
        }
    }

    pub fn note_job(&mut self, job: &Job) {
        let Some(record) = key_of_owner(job).and_then(|key| self.records.get_mut(&key)) else { return };
        if let Some(run) = LongestRun::of(job) {
            record.longest_run = Some(record.longest_run.map_or(run, |longest| longest.or(run)));
        }
        // A run that a person started says nothing about the schedule.
        if job.metadata.annotation("cronjob.kubernetes.io/instantiate") == Some("manual") {
            return;
        }
        job.metadata.creation_timestamp.into_iter().for_each(|created| record.note_start(created));
        let ended_at = job.failure().or(job.success()).and_then(|verdict| verdict.last_transition_time);
        if let Some(ended_at) = ended_at.filter(|_| record.forbids_overlap) {
            record.excuse_until(ended_at);
        }
    }

    pub fn is_missing_runs(&self, workload: &Workload) -> bool {
        self.get(key(&workload.namespace, &workload.subject.name)).is_some_and(|record| record.miss.is_some())
    }
}

impl Detector {
    pub(super) fn observe_cron_job(&mut self, change: Change<CronJob>, now: Timestamp) {
        let records = &mut self.cron_jobs.records;
        let (cron_job, is_gone) = match change {
            Change::Listing(scope) => {
                return Relist::begin(records.values_mut().map(|it| &mut it.presence), scope.as_deref());
            }
            Change::Listed(scope) => return Relist::finish_and_remove(records, scope.as_deref(), |it| &it.presence),
            Change::Applied(cron_job) => (cron_job, false),
            Change::Deleted(cron_job) => (cron_job, true),
        };
        let meta = &cron_job.metadata;
        let key = key(&meta.namespace, &meta.name);
        let old = records.remove(&key).filter(|old| old.workload.uid() == meta.uid);
        if is_gone || meta.deletion_timestamp.is_some() || !self.config.watch.covers(&meta.namespace) {
            return;
        }
        let mut record = CronJobRecord::new(&cron_job, Workload::of_cron_job(&cron_job, &self.config), now);
        old.into_iter().for_each(|old| record.continue_from(old, now));
        records.insert(key, record);
    }

    /// Says that runs may have started unseen, so that none is called missed until the watch has caught up.
    pub fn doubt_schedules(&mut self, now: Timestamp) {
        self.cron_jobs.doubted_at = Some(now);
    }

    pub(super) fn tick_cron_jobs(&mut self, now: Timestamp) {
        let is_sure = self.cron_jobs.doubted_at.is_none_or(|at| now.duration_since(at) >= GRACE);
        let mut missed = Vec::new();
        for record in self.cron_jobs.records.values_mut().filter(|record| !record.facts.suspended) {
            if record.is_stale {
                record.work_out_next_run(&self.events);
            }
            if record.miss.is_none() && is_sure {
                // It may have been counted before a restart, and a new episode counts it in any case.
                let begin =
                    |since| Deadline { since, allowance: SignedDuration::ZERO, emitted_at: None, seen_live: false };
                record.miss = record.missed_at(&self.config.thresholds, now).map(begin).map(Box::new);
            }
            if let Some(miss) = record.miss.as_mut().filter(|miss| miss.is_due(&self.config, now)) {
                let failure = miss.fire(record.workload.clone(), Class::Placement, Symptom::ScheduleMissed, now);
                let cron_job = Some(Box::new(record.facts.clone()));
                missed.push(Failure { events: record.events(&self.events), cron_job, ..failure });
            }
        }
        for failure in missed {
            self.emit(failure, now);
        }
    }

    /// Whether a run has started since a failure, or the CronJob is suspended. Absent if there is no such CronJob.
    pub fn cron_job_has_recovered(&self, namespace: &str, name: &str, since: Option<Timestamp>) -> Option<bool> {
        let record = self.cron_jobs.get(key(namespace, name))?;
        let has_started = record.miss.is_none() && record.started_at.is_some() && record.started_at >= since;
        Some(has_started || record.facts.suspended)
    }

    /// Stands for a CronJob that a person asked about, in which nothing has failed.
    pub fn requested_cron_job(&self, namespace: &str, name: &str, now: Timestamp) -> Option<Failure> {
        let record = self.cron_jobs.get(key(namespace, name)).filter(|it| !self.ignores_workload(&it.workload))?;
        let failure = Failure::new(record.workload.clone(), Class::Placement, Symptom::Requested, now, true);
        Some(Failure { cron_job: Some(Box::new(record.facts.clone())), ..failure })
    }
}

fn facts(CronJob { spec, status, .. }: &CronJob) -> CronJobFacts {
    CronJobFacts {
        schedule: spec.schedule.clone(),
        time_zone: spec.time_zone.clone().unwrap_or_default(),
        starting_deadline_seconds: spec.starting_deadline_seconds,
        last_schedule_time: status.last_schedule_time,
        suspended: spec.suspend == Some(true),
    }
}
