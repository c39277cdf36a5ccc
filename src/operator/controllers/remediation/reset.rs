//! Runs a failed Job again, once what it depends on is Ready.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::{batch::v1 as batch, core::v1 as core};
use kube::{
    Api,
    api::{DeleteParams, DynamicObject, ListParams, Patch, PostParams, Preconditions},
};
use serde_json::{Value, json};

use super::{
    context::{Context, create, refusal},
    limits::{DEADLINE, PAGE_SIZE},
};
use crate::{
    api::{Action, Class, Outcome, ReportId, naming::report_name},
    config::matches_any,
    engine::{
        detect::JobView,
        owners::Workload,
        remediate::{
            journal::{JobEntry, JobPhase},
            notice::{Case, Guard, Notice, may_act},
            reset::{
                job::{LiveJob, Namespaces, PodView},
                plan::{self, Decision, Situation, Step},
            },
        },
    },
    k8s::{
        list::{self, Decoded},
        paging,
        server::{Error, patch_params, post_params},
    },
    model::Pod,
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

impl Runner {
    pub async fn pass(&mut self, context: &mut Context) -> Vec<(Case, Notice)> {
        if context.config.remediation.job_reset.rules.is_empty() {
            return Vec::new();
        }
        let jobs = in_hand(context);
        let keeps_all = may_act(context.config.remediation.job_reset.mode) && context.journal.read().is_err();
        self.tracks.retain(|key, _| keeps_all || jobs.contains_key(key));
        let now = Timestamp::now();
        for (key, jobs_seen) in &jobs {
            let track = self.tracks.entry(key.clone()).or_default();
            let mut seen: Vec<_> = jobs_seen
                .iter()
                .map(|job| (job.workload.subject.uid.clone(), job.outcome, job.deleted_at.is_some(), job.is_reported))
                .collect();
            seen.sort();
            if std::mem::replace(&mut track.seen, seen) != track.seen {
                let has_failed = jobs_seen.iter().any(|job| job.outcome == Outcome::Failed && job.deleted_at.is_none());
                track.due = now.checked_add(LAST_WORDS).ok().filter(|_| has_failed).unwrap_or(now);
            }
        }
        let mut due: Vec<_> = self.tracks.iter_mut().filter(|(_, track)| track.due <= now).collect();
        due.sort_by_key(|(_, track)| track.due);
        let mut namespaces = Namespaces::new();
        for (key, track) in due.into_iter().take(JOBS_PER_PASS) {
            let jobs_seen = jobs.get(key).map(Vec::as_slice).unwrap_or_default();
            if let Err(Some(refusal)) = track.advance(key, jobs_seen, &mut namespaces, context).await {
                let known = track.notice.take().map(|(case, notice)| (case, notice.attempts));
                let known = known.or_else(|| Some((case_of(&jobs_seen.first()?.workload), 0)));
                track.notice = known.map(|(case, attempts)| (case, Notice { attempts, ..refusal }));
                track.due = now.checked_add(SLOWEST).unwrap_or(now);
            } else {
                track.due = track.due.max(now);
            }
        }
        self.tracks.values().filter_map(|track| track.notice.clone()).collect()
    }

    pub fn has_examined_all(&self, context: &Context) -> bool {
        let settings = &context.config.remediation.job_reset;
        let needs_journal = may_act(settings.mode) && !settings.rules.is_empty();
        (!needs_journal || context.journal.read().is_ok())
            && self.tracks.values().all(|track| track.is_examined || track.notice.is_some())
    }
}

/// The Jobs that a rule may cover and that have a report, and those in the journal.
fn in_hand(context: &Context) -> BTreeMap<String, Vec<JobView>> {
    let rules = &context.config.remediation.job_reset.rules;
    let is_covered = |namespace: &str, name: &str| {
        rules.iter().any(|rule| rule.namespace == namespace && matches_any(std::slice::from_ref(&rule.name), name))
    };
    let journal = context.journal.read().ok().filter(|_| may_act(context.config.remediation.job_reset.mode));
    let mut jobs: BTreeMap<_, _> =
        journal.iter().flat_map(|journal| journal.jobs.keys()).map(|key| (key.clone(), Vec::new())).collect();
    let jobs_seen = context.host.jobs(&is_covered);
    for job in jobs_seen {
        let key = format!("{}/{}", job.workload.namespace, job.workload.subject.name);
        let is_failing = job.deleted_at.is_none() && job.is_reported;
        if jobs.contains_key(&key) || (is_failing && context.host.is_stored(&job.workload.report(Class::Run, ""))) {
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
        jobs_seen: &[JobView],
        namespaces: &mut Namespaces,
        context: &mut Context,
    ) -> Result<(), Option<Notice>> {
        let (namespace, name) = key.split_once('/').ok_or(None)?;
        let config = context.config.clone();
        let settings = &config.remediation.job_reset;
        let entry = if may_act(settings.mode) { context.journal.read()?.jobs.get(key).cloned() } else { None };
        let jobs = context.dynamic_api::<batch::Job>(namespace);
        let job = read_job(&jobs, name).await.map_err(refusal)?;
        let rule = settings.rules.iter().find(|rule| match &job {
            Some(job) => rule.matches(namespace, name, &job.metadata.labels),
            None => rule.matches(namespace, name, &rule.match_labels),
        });
        let report = job
            .as_ref()
            .map(|job| ReportId { namespace: namespace.into(), name: report_name("Job", name, &job.metadata.uid) });
        let uid = job.as_ref().map(|job| &job.metadata.uid);
        let is_reported = jobs_seen.iter().any(|seen| seen.is_reported && seen.workload.subject.uid.as_ref() == uid);
        let is_stored = is_reported && report.is_some_and(|report| context.host.is_stored(&report));
        if let Some((job, rule)) = job.as_ref().zip(rule).filter(|(job, _)| is_stored && job.may_need_reset()) {
            let own = job.failure().is_none().then_some(namespace);
            for wanted in rule.wait_for_ready_pods_in.iter().map(String::as_str).chain(own) {
                if !namespaces.contains_key(wanted) {
                    namespaces.insert(wanted.to_owned(), read_pods(wanted, context).await.map_err(refusal)?);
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
            jobs_seen,
            pods: namespaces,
            is_stored,
            unsettled_at: self.unsettled_at,
            now,
        };
        let decision = plan::plan(&situation, entry.clone());
        if let Some(manifest) = decision.entry.as_ref().and_then(|entry| entry.manifest.as_ref())
            && matches!(decision.step, Some(Step::Delete { .. }))
        {
            rehearse(&jobs, manifest).await?;
        }
        if decision.entry != entry || decision.step.is_some() {
            record(key, decision.entry.clone(), context).await?;
        }
        self.unsettled_at = decision.unsettled_at;
        self.due = now.checked_add(pace(&situation, &decision)).unwrap_or(now);
        (self.notice, self.is_examined) = (decision.notice, true);
        let Some(step) = decision.step else { return Ok(()) };
        let is_deletion = matches!(step, Step::Delete { .. });
        let Err(error) = take(step, &jobs, name).await else { return Ok(()) };
        // The intent is taken back, or a later deletion by the Job's owner would pass for Coroner's and be undone.
        if is_deletion && (error.is_lasting() || error.is_not_found() || error.is_conflict()) {
            record(key, entry, context).await?;
        } else if error.is_not_found() {
            self.due = now.checked_add(IDLE).unwrap_or(now);
        }
        Err(refusal(error))
    }
}

/// How long until the Job is looked at again.
fn pace(situation: &Situation, decision: &Decision) -> SignedDuration {
    let is_going =
        situation.job.is_some() && decision.entry.as_ref().is_some_and(|entry| entry.phase == JobPhase::Deleted);
    if decision.step.is_some() || is_going {
        return SignedDuration::ZERO;
    }
    match (&decision.notice, situation.rule) {
        (Some((_, notice)), _) if notice.is_final() => IDLE,
        (Some(_), Some(rule)) => (rule.stable_for.signed() / 10).min(SLOWEST),
        _ if situation.job.is_some_and(|job| job.success().is_none()) => {
            situation.config.thresholds.stuck_after.signed().min(SLOWEST * 5) / 5
        }
        _ => IDLE,
    }
}

async fn read_job(jobs: &Api<DynamicObject>, name: &str) -> Result<Option<LiveJob>, Error> {
    let Some(job) = DEADLINE.call_optional(jobs.get(name)).await? else { return Ok(None) };
    serde_json::to_value(job).and_then(LiveJob::new).map(Some).map_err(|_| Error::Undecodable)
}

async fn read_pods(namespace: &str, context: &Context) -> Result<Vec<PodView>, Error> {
    let pods = list::api::<core::Pod, Pod>(&context.client, Some(namespace));
    let view = |pod: Decoded<Pod>| pod.required().map(|pod| PodView::of(&pod));
    paging::collect(&pods, ListParams::default(), PAGE_SIZE, DEADLINE, view).await
}

async fn take(step: Step, jobs: &Api<DynamicObject>, name: &str) -> Result<(), Error> {
    match step {
        // The default would orphan the Pods. In the foreground, no new run can start until the old one has stopped.
        Step::Delete { uid, resource_version } => {
            let as_planned = Preconditions { uid: Some(uid), resource_version: Some(resource_version) };
            DEADLINE.call(jobs.delete(name, &DeleteParams::foreground().preconditions(as_planned))).await?;
        }
        Step::Create(manifest) => {
            create(jobs, &post_params(), manifest).await?;
        }
        Step::RestoreTtl { uid, seconds } => {
            let patch = Patch::Merge(json!({"metadata": {"uid": uid}, "spec": {"ttlSecondsAfterFinished": seconds}}));
            DEADLINE.call(jobs.patch(name, &patch_params(), &patch)).await?;
        }
    }
    Ok(())
}

/// Makes sure, before the Job is deleted, that its copy would be admitted. The name is checked last of all.
async fn rehearse(jobs: &Api<DynamicObject>, manifest: &Value) -> Result<(), Option<Notice>> {
    match create(jobs, &PostParams { dry_run: true, ..post_params() }, manifest.clone()).await {
        Err(error) if error.is_conflict() => Ok(()),
        Err(error) if error.is_lasting() => {
            Err(Some(Notice::blocked(Guard::ApiRefused, format!("A copy would be refused, so the Job stays: {error}"))))
        }
        // If the name is free, somebody has just deleted the Job.
        _ => Err(None),
    }
}

async fn record(key: &str, entry: Option<JobEntry>, context: &mut Context) -> Result<(), Option<Notice>> {
    let mut journal = context.journal.read()?.clone();
    match entry {
        Some(entry) => journal.jobs.insert(key.to_owned(), entry),
        None => journal.jobs.remove(key),
    };
    context.journal.save(journal, &context.client).await
}
