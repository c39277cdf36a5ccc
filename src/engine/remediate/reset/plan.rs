//! Decides what to do about the Job of one name. There is no I/O here, and the time is passed in.
//!
//! ```text
//! Deleting ─▶ Deleted ─▶ Following ─▶ Succeeded
//!    ▲                       │ fails again
//!    └───────────────────────┘
//! ```
//!
//! Each phase is entered on seeing the cluster, never on a reply, so the operator may be killed at any point.

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use super::job::{LiveJob, Namespaces, PodView};
use crate::{
    api::{
        Action, Mode, Outcome, RemediationState as State, keys,
        naming::{report_name, short_hash},
    },
    config::{Config, ResetRule, Strategy},
    engine::{
        detect::JobView,
        remediate::{
            journal::{JobEntry, JobPhase},
            notice::{Case, Guard, Notice, awaiting_evidence, may_act, switched_off},
        },
    },
};

/// The API server has given up on a request by then, so a deletion that has not shown never will.
const IN_FLIGHT: SignedDuration = SignedDuration::from_mins(2);
/// A success is repeated for this long, in case the operator ended before it was written.
const LINGER: SignedDuration = SignedDuration::from_mins(10);
/// How long a name keeps its count of attempts while no Job has that name. A saved manifest is kept for good.
const MEMORY: SignedDuration = SignedDuration::from_hours(7 * 24);
const LONGEST_BACK_OFF: SignedDuration = SignedDuration::from_hours(1);
const MAX_REPORTS: usize = 10;

pub struct Situation<'a> {
    pub config: &'a Config,
    pub rule: Option<&'a ResetRule>,
    pub namespace: &'a str,
    pub name: &'a str,
    pub job: Option<&'a LiveJob>,
    /// The Jobs of this name that the watch has shown, for those that came and went between two looks.
    pub jobs_seen: &'a [JobView],
    pub pods: &'a Namespaces,
    /// Whether the Job's report is stored.
    pub is_stored: bool,
    pub unsettled_at: Option<Timestamp>,
    pub now: Timestamp,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Delete { uid: String, resource_version: String },
    Create(Value),
    RestoreTtl { uid: String, seconds: i64 },
}

/// The entry must be saved before the step is taken.
pub struct Decision {
    pub entry: Option<JobEntry>,
    pub step: Option<Step>,
    pub notice: Option<(Case, Notice)>,
    pub unsettled_at: Option<Timestamp>,
}

pub fn plan(situation: &Situation, entry: Option<JobEntry>) -> Decision {
    let entry = entry.and_then(|entry| situation.catch_up(entry));
    let mut decision = Decision { entry, step: None, notice: None, unsettled_at: situation.unsettled_at };
    let failing = situation.job.zip(situation.rule).filter(|(job, _)| situation.needs_reset(job));
    let notice = match failing {
        _ if decision.entry.as_ref().is_some_and(|entry| entry.ttl.is_some() && entry.phase == JobPhase::Following) => {
            situation.follow(&mut decision)
        }
        Some((job, rule)) => Some(situation.consider(job, rule, &mut decision)),
        None => situation.follow(&mut decision),
    };
    let entry = decision.entry.as_ref();
    let uid = situation.job.map(|job| &job.metadata.uid).or(entry.map(|entry| &entry.uid)).cloned().unwrap_or_default();
    let mut reports = entry.map(|entry| entry.reports.clone()).unwrap_or_default();
    let current = Some(report_name("Job", situation.name, &uid));
    reports.extend(current.filter(|current| situation.is_stored && !reports.contains(current)));
    let case = Case {
        action: Action::JobReset,
        namespace: situation.namespace.into(),
        name: situation.name.into(),
        uid,
        reports,
    };
    let attempts = entry.map_or(0, |entry| entry.attempts);
    decision.notice = notice.map(|notice| (case, Notice { attempts, ..notice }));
    decision
}

impl Situation<'_> {
    /// Brings the entry into line with the cluster, or drops it.
    fn catch_up(&self, mut entry: JobEntry) -> Option<JobEntry> {
        let enter = |entry: &mut JobEntry, phase| (entry.phase, entry.at) = (phase, self.now);
        let same = self.job.filter(|job| job.metadata.uid == entry.uid);
        let other = self.job.filter(|job| job.metadata.uid != entry.uid).map(|job| job.metadata.uid.clone());
        let came_and_went =
            self.jobs_seen.iter().filter(|seen| seen.deleted_at >= Some(entry.at) && self.job.is_none());
        let successor = other.or_else(|| {
            came_and_went.filter_map(|seen| seen.workload.subject.uid.clone()).find(|uid| *uid != entry.uid)
        });
        let age = self.now.duration_since(entry.at);
        match entry.phase {
            JobPhase::Deleting if same.is_none_or(|job| job.metadata.deletion_timestamp.is_some()) => {
                entry.attempts += 1;
                enter(&mut entry, JobPhase::Deleted);
            }
            JobPhase::Deleting if age >= IN_FLIGHT && entry.attempts == 0 => return None,
            JobPhase::Deleting if age >= IN_FLIGHT => {
                (entry.phase, entry.manifest, entry.ttl) = (JobPhase::Following, None, None)
            }
            // A success ends the story, and a later Job of the name starts a new one.
            JobPhase::Succeeded if age >= LINGER || successor.is_some() => return None,
            _ => {}
        }
        if let Some(uid) = successor.filter(|_| entry.phase != JobPhase::Deleting) {
            let is_copy =
                self.job.is_some_and(|job| job.metadata.annotation(keys::COPY_ANNOTATION) == Some(&entry.uid));
            (entry.uid, entry.manifest, entry.ttl) = (uid, None, entry.ttl.filter(|_| is_copy));
            enter(&mut entry, JobPhase::Following);
        }
        if entry.phase == JobPhase::Following {
            entry.ttl = entry.ttl.filter(|_| self.job.is_some_and(|job| job.ttl().is_none()));
            let was_seen_to_succeed = |seen: &JobView| {
                seen.outcome == Outcome::Succeeded && seen.workload.subject.uid.as_ref() == Some(&entry.uid)
            };
            let has_succeeded =
                self.job.map_or_else(|| self.jobs_seen.iter().any(was_seen_to_succeed), |job| job.success().is_some());
            if has_succeeded && entry.ttl.is_none() {
                enter(&mut entry, JobPhase::Succeeded);
            }
        }
        Some(entry).filter(|entry| {
            self.job.is_some() || entry.manifest.is_some() || self.now.duration_since(entry.at) < MEMORY
        })
    }

    /// Whether it has failed, or is stuck without ever having started.
    fn needs_reset(&self, job: &LiveJob) -> bool {
        let since = job.status.start_time.or(job.metadata.creation_timestamp);
        let is_overdue =
            since.is_some_and(|since| self.now.duration_since(since) >= self.config.thresholds.stuck_after.signed());
        let none_ran =
            self.pods.get(self.namespace).is_some_and(|pods| !pods.iter().any(|pod| self.is_own(pod) && pod.has_run));
        job.may_need_reset() && (job.failure().is_some() || (is_overdue && none_ran))
    }

    fn is_own(&self, pod: &PodView) -> bool {
        pod.job.as_deref() == Some(self.name)
    }

    fn consider(&self, job: &LiveJob, rule: &ResetRule, decision: &mut Decision) -> Notice {
        if let Some(refusal) = self.refusals(job, rule, decision).into_iter().next() {
            return refusal;
        }
        let (mode, meta) = (self.config.remediation.job_reset.mode, &job.metadata);
        let target = format!("-n {} job {}", self.namespace, self.name);
        let (deed, command) = match rule.strategy {
            Strategy::Delete => (
                "delete the Job, for its manager to create again",
                format!("kubectl delete {target} --cascade=foreground"),
            ),
            Strategy::Recreate => ("delete the Job and create a copy", recreate_command(&target, job)),
        };
        if !may_act(mode) {
            return Notice::new(State::Suggested, format!("Coroner would {deed}.")).with_command(command);
        }
        let proposal = short_hash(&["JobReset", &meta.uid, deed]);
        if mode == Mode::Approve && meta.annotation(keys::APPROVE_ANNOTATION) != Some(&proposal) {
            return Notice::awaiting_approval(format!("Approve, and Coroner will {deed}."), &target, &proposal);
        }
        let (attempts, mut reports) =
            decision.entry.take().map(|entry| (entry.attempts, entry.reports)).unwrap_or_default();
        let report = report_name("Job", self.name, &meta.uid);
        if !reports.contains(&report) {
            reports.push(report);
        }
        if reports.len() > MAX_REPORTS {
            reports.remove(1);
        }
        let copies = rule.strategy == Strategy::Recreate;
        decision.entry = Some(JobEntry {
            attempts,
            reports,
            uid: meta.uid.clone(),
            phase: JobPhase::Deleting,
            at: self.now,
            strategy: rule.strategy,
            manifest: copies.then(|| job.copy()),
            ttl: job.ttl().filter(|_| copies),
        });
        decision.step = Some(Step::Delete { uid: meta.uid.clone(), resource_version: meta.resource_version.clone() });
        Notice::new(State::Waiting, format!("Coroner is about to {deed}."))
    }

    /// Every guard that refuses, most lasting first.
    pub fn refusals(&self, job: &LiveJob, rule: &ResetRule, decision: &mut Decision) -> Vec<Notice> {
        let is_opted_out = job.metadata.label(keys::NO_REMEDIATION_LABEL) == Some("true");
        let mut refusals = Vec::from_iter(switched_off(self.config.remediation.paused, is_opted_out));
        refusals.extend(job.exemptions().filter(|(kind, _)| !rule.allow.contains(kind)).map(|(_, notice)| notice));
        let entry = decision.entry.as_ref().filter(|entry| entry.attempts > 0);
        if entry.is_some_and(|entry| entry.attempts >= rule.max_attempts) {
            let message = format!("The Job still fails, and maxAttempts ({}) is reached.", rule.max_attempts);
            refusals.push(Notice { guard: Some(Guard::MaxAttempts), ..Notice::new(State::Exhausted, message) });
        }
        if !self.is_stored {
            refusals.push(awaiting_evidence());
        }
        refusals.extend(entry.and_then(|entry| self.back_off(job, rule, entry)));
        refusals.extend(self.dependencies(rule, &mut decision.unsettled_at).filter(|_| self.is_stored));
        refusals
    }

    fn back_off(&self, job: &LiveJob, rule: &ResetRule, entry: &JobEntry) -> Option<Notice> {
        let first = rule.back_off.unwrap_or(rule.stable_for).signed();
        let wait = first.saturating_mul(1 << entry.attempts.saturating_sub(1).min(20)).min(LONGEST_BACK_OFF.max(first));
        let failed_at =
            job.failure().and_then(|failure| failure.last_transition_time).or(job.metadata.creation_timestamp)?;
        let until = failed_at.checked_add(wait).ok().filter(|until| self.now < *until)?;
        Some(Notice::waiting(Guard::BackOff, format!("The last reset did not help. The next waits until {until}.")))
    }

    fn dependencies(&self, rule: &ResetRule, unsettled_at: &mut Option<Timestamp>) -> Option<Notice> {
        // Times in a Pod's status are rounded down to the second.
        let is_stable = |since: Timestamp| {
            self.now.duration_since(since) >= rule.stable_for.signed() + SignedDuration::from_secs(1)
        };
        let (mut unready, mut young) = (Vec::new(), Vec::new());
        for namespace in &rule.wait_for_ready_pods_in {
            let pods = self.pods.get(namespace).into_iter().flatten();
            let pods: Vec<&PodView> =
                pods.filter(|pod| pod.is_current && !(namespace == self.namespace && self.is_own(pod))).collect();
            if pods.is_empty() {
                unready.push(format!("{namespace} (no Pods)"));
            }
            for pod in pods.into_iter().filter(|pod| !pod.ready_since.is_some_and(is_stable)) {
                if pod.ready_since.is_some() { &mut young } else { &mut unready }
                    .push(format!("{namespace}/{}", pod.name));
            }
        }
        if !unready.is_empty() && self.is_stored {
            *unsettled_at = Some(self.now);
        }
        let namespaces = rule.wait_for_ready_pods_in.join(", ");
        let message = format!("Waiting until the Pods in {namespaces} have been Ready for {}.", rule.stable_for);
        let waiting_for = if unready.is_empty() { young } else { unready };
        (!waiting_for.is_empty() || !unsettled_at.is_none_or(is_stable))
            .then(|| Notice { waiting_for, ..Notice::waiting(Guard::Dependencies, message) })
    }

    /// Sees a reset through to the new Job's outcome.
    fn follow(&self, decision: &mut Decision) -> Option<Notice> {
        let entry = decision.entry.as_ref()?;
        let paused = switched_off(self.config.remediation.paused, false);
        let progress = |message: &str| Notice::new(State::InProgress, message);
        Some(match (entry.phase, self.job) {
            (JobPhase::Deleting, _) => return None,
            (JobPhase::Deleted, Some(_)) => progress("Coroner has deleted the Job, and its Pods are stopping."),
            (JobPhase::Deleted, None) if let Some(manifest) = &entry.manifest => paused.unwrap_or_else(|| {
                decision.step = Some(Step::Create(manifest.clone()));
                progress("Coroner has deleted the Job, and is creating its copy.")
            }),
            (JobPhase::Deleted, None) => {
                let timeout = self.rule.map_or(ResetRule::default().manager_timeout, |rule| rule.manager_timeout);
                match self.now.duration_since(entry.at) < timeout.signed() {
                    true => progress("Coroner has deleted the Job, and waits for its manager to create it again."),
                    false => Notice::new(
                        State::Failed,
                        format!("Coroner deleted the Job, and no manager has created it again within {timeout}."),
                    ),
                }
            }
            (JobPhase::Following, Some(job)) => {
                let seconds = entry.ttl.filter(|_| paused.is_none());
                decision.step = seconds.map(|seconds| Step::RestoreTtl { uid: entry.uid.clone(), seconds });
                match job.failure() {
                    Some(_) if entry.ttl.is_none() => Notice::new(State::Failed, "The new Job failed too."),
                    _ => progress("The Job has been created again, and Coroner is following it."),
                }
            }
            (JobPhase::Following, None) => {
                Notice::new(State::Abandoned, "The new Job was deleted without being seen to succeed.")
            }
            (JobPhase::Succeeded, _) => Notice::new(State::Succeeded, "The new Job succeeded."),
        })
    }
}

fn recreate_command(target: &str, job: &LiveJob) -> String {
    const GENERATED: &str = " | del(.spec.selector, (.metadata.labels, .spec.template.metadata.labels | .[\"controller-uid\", \"batch.kubernetes.io/controller-uid\"]))";
    let generated = if job.has_manual_selector() { "" } else { GENERATED };
    format!(
        "kubectl get {target} -o json | jq 'del(.status, .metadata.uid, .metadata.resourceVersion){generated}' | kubectl replace --force --cascade=foreground -f -"
    )
}
