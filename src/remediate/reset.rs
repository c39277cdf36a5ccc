//! Runs a failed Job again, once what it depends on is Ready.

mod job;
mod plan;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

use http::Method;
use jiff::{SignedDuration, Timestamp};
use kube::api::ListParams;
use serde_json::{Value, json};

use self::{
    job::{LiveJob, PodView},
    plan::{Situation, Step},
};
use super::{
    Workbench,
    journal::{JobEntry, JobPhase},
    notice::{Case, Guard, Notice, may_act},
    requests::Error,
};
use crate::{
    api::{Action, Class, Outcome, ReportId, naming::report_name},
    config::matches_any,
    engine::{detect::JobSighting, owners::Workload},
};

/// Bounds the requests of one pass. The Jobs that have waited longest go first.
const JOBS_PER_PASS: usize = 5;
/// A Job's verdict can be stored before its last Pod's log is, and a reset deletes that Pod.
const LAST_WORDS: SignedDuration = SignedDuration::from_secs(3);
const SLOWEST: SignedDuration = SignedDuration::from_secs(15);
const IDLE: SignedDuration = SignedDuration::from_mins(1);

#[derive(Default)]
pub(super) struct Runner {
    /// By `namespace/name`.
    tracks: BTreeMap<String, Track>,
}

#[derive(Default)]
struct Track {
    /// The Jobs of this name as the watch showed them last time. A change calls for another look.
    seen: Vec<(Option<String>, Outcome, bool, bool)>,
    due: Timestamp,
    /// When a dependency was last seen not to be Ready.
    unsettled_at: Option<Timestamp>,
    notice: Option<(Case, Notice)>,
    is_examined: bool,
}

/// The Pods of each namespace that has been read in this pass.
type Namespaces = HashMap<String, Vec<PodView>>;

impl Runner {
    pub async fn pass(&mut self, bench: &mut Workbench) -> Vec<(Case, Notice)> {
        if bench.config.remediation.job_reset.rules.is_empty() {
            return Vec::new();
        }
        let jobs = in_hand(bench);
        let keeps_all = may_act(bench.config.remediation.job_reset.mode) && bench.journal.read().is_err();
        self.tracks.retain(|key, _| keeps_all || jobs.contains_key(key));
        let now = Timestamp::now();
        for (key, sightings) in &jobs {
            let track = self.tracks.entry(key.clone()).or_default();
            let mut seen: Vec<_> = sightings
                .iter()
                .map(|job| (job.workload.subject.uid.clone(), job.outcome, job.deleted_at.is_some(), job.is_reported))
                .collect();
            seen.sort();
            if std::mem::replace(&mut track.seen, seen) != track.seen {
                let has_failed = sightings.iter().any(|job| job.outcome == Outcome::Failed && job.deleted_at.is_none());
                track.due = now.checked_add(LAST_WORDS).ok().filter(|_| has_failed).unwrap_or(now);
            }
        }
        let mut due: Vec<_> = self.tracks.iter_mut().filter(|(_, track)| track.due <= now).collect();
        due.sort_by_key(|(_, track)| track.due);
        let mut namespaces = Namespaces::new();
        for (key, track) in due.into_iter().take(JOBS_PER_PASS) {
            let sightings = jobs.get(key).map(Vec::as_slice).unwrap_or_default();
            if let Err(Some(refusal)) = track.advance(key, sightings, &mut namespaces, bench).await {
                let known = track.notice.take().map(|(case, notice)| (case, notice.attempts));
                let known = known.or_else(|| Some((case_of(&sightings.first()?.workload), 0)));
                track.notice = known.map(|(case, attempts)| (case, Notice { attempts, ..refusal }));
                track.due = now.checked_add(SLOWEST).unwrap_or(now);
            } else {
                track.due = track.due.max(now);
            }
        }
        self.tracks.values().filter_map(|track| track.notice.clone()).collect()
    }

    pub fn has_examined_all(&self, bench: &Workbench) -> bool {
        let settings = &bench.config.remediation.job_reset;
        let needs_journal = may_act(settings.mode) && !settings.rules.is_empty();
        (!needs_journal || bench.journal.read().is_ok())
            && self.tracks.values().all(|track| track.is_examined || track.notice.is_some())
    }
}

/// The Jobs that a rule may cover and that have a report, and those in the journal.
fn in_hand(bench: &Workbench) -> BTreeMap<String, Vec<JobSighting>> {
    let rules = &bench.config.remediation.job_reset.rules;
    let is_covered = |job: &Workload| {
        rules.iter().any(|rule| {
            rule.namespace == job.namespace && matches_any(std::slice::from_ref(&rule.name), &job.subject.name)
        })
    };
    let journal = bench.journal.read().ok().filter(|_| may_act(bench.config.remediation.job_reset.mode));
    let mut jobs: BTreeMap<_, _> =
        journal.iter().flat_map(|journal| journal.jobs.keys()).map(|key| (key.clone(), Vec::new())).collect();
    let sightings = bench.host.jobs(&is_covered);
    for job in sightings {
        let key = format!("{}/{}", job.workload.namespace, job.workload.subject.name);
        let is_failing = job.deleted_at.is_none() && job.is_reported;
        if jobs.contains_key(&key) || (is_failing && bench.host.is_stored(&job.workload.report(Class::Run, ""))) {
            jobs.entry(key).or_default().push(job);
        }
    }
    jobs
}

fn case_of(job: &Workload) -> Case {
    let (name, uid) = (job.subject.name.clone(), job.subject.uid.clone().unwrap_or_default());
    Case {
        action: Action::JobReset,
        namespace: job.namespace.clone(),
        name,
        uid,
        reports: vec![job.report(Class::Run, "").name],
    }
}

impl Track {
    async fn advance(
        &mut self,
        key: &str,
        sightings: &[JobSighting],
        namespaces: &mut Namespaces,
        bench: &mut Workbench,
    ) -> Result<(), Option<Notice>> {
        let (namespace, name) = key.split_once('/').ok_or(None)?;
        let config = bench.config.clone();
        let settings = &config.remediation.job_reset;
        let entry = if may_act(settings.mode) { bench.journal.read()?.jobs.get(key).cloned() } else { None };
        let jobs = format!("/apis/batch/v1/namespaces/{namespace}/jobs");
        let job = bench
            .requests
            .get::<Value>(&format!("{jobs}/{name}"))
            .await
            .map_err(Error::refusal)?
            .map(LiveJob::new)
            .transpose()
            .map_err(Error::refusal)?;
        let rule = settings.rules.iter().find(|rule| match &job {
            Some(job) => rule.matches(namespace, name, &job.metadata.labels),
            None => rule.matches(namespace, name, &rule.match_labels),
        });
        let report = job
            .as_ref()
            .map(|job| ReportId { namespace: namespace.into(), name: report_name("Job", name, &job.metadata.uid) });
        let uid = job.as_ref().map(|job| &job.metadata.uid);
        let is_reported = sightings.iter().any(|seen| seen.is_reported && seen.workload.subject.uid.as_ref() == uid);
        let is_stored = is_reported && report.is_some_and(|report| bench.host.is_stored(&report));
        if let Some((job, rule)) = job.as_ref().zip(rule).filter(|(job, _)| is_stored && job.may_need_reset()) {
            let own = job.failure().is_none().then_some(namespace);
            for wanted in rule.wait_for_ready_pods_in.iter().map(String::as_str).chain(own) {
                if !namespaces.contains_key(wanted) {
                    let pods = bench
                        .requests
                        .list(&format!("/api/v1/namespaces/{wanted}/pods"), ListParams::default(), PodView::of)
                        .await;
                    namespaces.insert(wanted.to_owned(), pods.map_err(Error::refusal)?);
                }
            }
        }
        let now = Timestamp::now();
        let situation = Situation {
            config: &config,
            rule,
            namespace,
            name,
            job: job.as_ref(),
            sightings,
            pods: namespaces,
            is_stored,
            unsettled_at: self.unsettled_at,
            now,
        };
        let decision = plan::plan(&situation, entry.clone());
        if let Some(manifest) = decision.entry.as_ref().and_then(|entry| entry.manifest.as_ref())
            && matches!(decision.step, Some(Step::Delete { .. }))
        {
            rehearse(&jobs, manifest, bench).await?;
        }
        if decision.entry != entry || decision.step.is_some() {
            record(key, decision.entry.clone(), bench).await?;
        }
        self.unsettled_at = decision.unsettled_at;
        let is_busy = decision.step.is_some()
            || decision.entry.as_ref().is_some_and(|entry| entry.phase == JobPhase::Deleted && job.is_some());
        let pace = match (&decision.notice, rule) {
            _ if is_busy => SignedDuration::ZERO,
            (Some((_, notice)), _) if notice.is_final() => IDLE,
            (Some(_), Some(rule)) => (rule.stable_for.signed() / 10).min(SLOWEST),
            _ if job.as_ref().is_some_and(|job| job.success().is_none()) => {
                config.thresholds.stuck_after.signed().min(SLOWEST * 5) / 5
            }
            _ => IDLE,
        };
        self.due = now.checked_add(pace).unwrap_or(now);
        (self.notice, self.is_examined) = (decision.notice, true);
        let (method, path, body) = match decision.step {
            None => return Ok(()),
            // The default would orphan the Pods. In the foreground, no new run can start until the old one has stopped.
            Some(Step::Delete { uid, resource_version }) => {
                let preconditions = json!({"uid": uid, "resourceVersion": resource_version});
                (
                    Method::DELETE,
                    format!("{jobs}/{name}"),
                    json!({"propagationPolicy": "Foreground", "preconditions": preconditions}),
                )
            }
            Some(Step::Create(manifest)) => (Method::POST, jobs, manifest),
            Some(Step::RestoreTtl { uid, seconds }) => (
                Method::PATCH,
                format!("{jobs}/{name}"),
                json!({"metadata": {"uid": uid}, "spec": {"ttlSecondsAfterFinished": seconds}}),
            ),
        };
        let is_deletion = method == Method::DELETE;
        let Err(error) = bench.requests.write(method, &path, &body).await else { return Ok(()) };
        // The intent is taken back, or a later deletion by the Job's owner would pass for Coroner's and be undone.
        if is_deletion && (error.is_lasting() || error.is(404) || error.is(409)) {
            record(key, entry, bench).await?;
        } else if error.is(404) {
            self.due = now.checked_add(IDLE).unwrap_or(now);
        }
        Err(error.refusal())
    }
}

/// Makes sure, before the Job is deleted, that its copy would be admitted. The name is checked last of all.
async fn rehearse(jobs: &str, manifest: &Value, bench: &Workbench) -> Result<(), Option<Notice>> {
    match bench.requests.write(Method::POST, &format!("{jobs}?dryRun=All"), manifest).await {
        Err(error) if error.is(409) => Ok(()),
        Err(error) if error.is_lasting() => {
            Err(Some(Notice::blocked(Guard::ApiRefused, format!("A copy would be refused, so the Job stays: {error}"))))
        }
        // If the name is free, somebody has just deleted the Job.
        _ => Err(None),
    }
}

async fn record(key: &str, entry: Option<JobEntry>, bench: &mut Workbench) -> Result<(), Option<Notice>> {
    let mut journal = bench.journal.read()?.clone();
    match entry {
        Some(entry) => journal.jobs.insert(key.to_owned(), entry),
        None => journal.jobs.remove(key),
    };
    bench.journal.save(journal, &bench.requests).await
}
