//! What a reset needs to know of a Job and of the Pods around it, and how a Job is copied.

use std::{collections::HashMap, ops::Deref};

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    api::keys,
    config::Exemption,
    engine::remediate::notice::{Guard, Notice},
    model::{Job, Pod},
};

/// A Job as the API server just gave it. It is kept whole, so that a copy loses no field that Coroner does not know.
pub struct LiveJob {
    slim: Job,
    whole: Value,
}

impl Deref for LiveJob {
    type Target = Job;

    fn deref(&self) -> &Job {
        &self.slim
    }
}

impl LiveJob {
    pub fn new(whole: Value) -> serde_json::Result<Self> {
        Ok(Self { slim: Job::deserialize(&whole)?, whole })
    }

    pub fn ttl(&self) -> Option<i64> {
        self.whole["spec"]["ttlSecondsAfterFinished"].as_i64()
    }

    /// Whether it has failed, or none of its Pods has ended yet.
    pub fn may_need_reset(&self) -> bool {
        let is_over = self.metadata.deletion_timestamp.is_some() || self.success().is_some();
        !is_over && (self.failure().is_some() || (self.status.failed, self.status.succeeded) == (0, 0))
    }

    pub fn has_manual_selector(&self) -> bool {
        self.whole["spec"]["manualSelector"] == true
    }

    /// The reasons to leave it alone, unless a rule allows them.
    pub fn exemptions(&self) -> impl Iterator<Item = (Exemption, Notice)> {
        let meta = &self.metadata;
        let is_hook = ["helm.sh/hook", "argocd.argoproj.io/hook"].iter().any(|key| meta.annotation(key).is_some());
        let is_managed =
            self.whole["spec"]["managedBy"].as_str().is_some_and(|manager| manager != "kubernetes.io/job-controller");
        let by_policy = self.failure().is_some_and(|failure| failure.reason == "PodFailurePolicy");
        let of_cron_job = meta.owner_references.iter().any(|owner| owner.kind == "CronJob");
        let all = [
            (self.spec.suspend == Some(true), Exemption::Suspended, Guard::Suspended, "It is suspended."),
            (of_cron_job, Exemption::CronJob, Guard::CronJob, "It belongs to a CronJob, which will run it again."),
            (
                is_hook,
                Exemption::Hook,
                Guard::Hook,
                "It is a Helm or Argo CD hook, which runs only as part of a release.",
            ),
            (is_managed, Exemption::ManagedBy, Guard::ManagedBy, "Another controller runs it (managedBy)."),
            (
                by_policy,
                Exemption::PodFailurePolicy,
                Guard::PodFailurePolicy,
                "Its podFailurePolicy says not to try again.",
            ),
            (
                self.status.succeeded > 0,
                Exemption::PartlyCompleted,
                Guard::PartlyCompleted,
                "Part of its work is done, and would be repeated.",
            ),
        ];
        all.into_iter()
            .filter(|(holds, ..)| *holds)
            .map(|(_, exemption, guard, why)| (exemption, Notice::blocked(guard, why)))
    }

    /// The Job as its author would submit it, but with no time to live: until the journal knows that the copy exists,
    /// it must not be able to finish and vanish, or it would be created again.
    pub fn copy(&self) -> Value {
        const GENERATED: [&str; 4] =
            ["controller-uid", "batch.kubernetes.io/controller-uid", "job-name", "batch.kubernetes.io/job-name"];
        let mut annotations = self.metadata.annotations.clone();
        annotations
            .retain(|key, _| ![keys::APPROVE_ANNOTATION, "batch.kubernetes.io/job-tracking"].contains(&key.as_str()));
        annotations.insert(keys::COPY_ANNOTATION.into(), self.metadata.uid.clone());
        let metadata = json!({
            "namespace": self.metadata.namespace,
            "name": self.metadata.name,
            "labels": self.metadata.labels,
            "annotations": annotations,
            "ownerReferences": self.whole["metadata"]["ownerReferences"],
        });
        let mut copy =
            json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": self.whole["spec"]});
        remove(&mut copy, "/spec", &["ttlSecondsAfterFinished"]);
        if !self.has_manual_selector() {
            remove(&mut copy, "/spec", &["selector"]);
            remove(&mut copy, "/metadata/labels", &GENERATED);
            remove(&mut copy, "/spec/template/metadata/labels", &GENERATED);
        }
        copy
    }
}

fn remove(object: &mut Value, path: &str, keys: &[&str]) {
    if let Some(map) = object.pointer_mut(path).and_then(Value::as_object_mut) {
        map.retain(|key, _| !keys.contains(&key.as_str()));
    }
}

/// The Pods of each namespace that has been read in this pass.
pub type Namespaces = HashMap<String, Vec<PodView>>;

#[derive(Clone, Debug, Default)]
pub struct PodView {
    pub name: String,
    /// The name of its Job, if it has one.
    pub job: Option<String>,
    /// Whether it is meant to be serving: not finished, being deleted, or a probe.
    pub is_current: bool,
    pub ready_since: Option<Timestamp>,
    /// Whether any of its containers has ever run.
    pub has_run: bool,
}

impl PodView {
    pub fn of(pod: &Pod) -> Self {
        let meta = &pod.metadata;
        let ready = pod.condition("Ready").filter(|ready| ready.is_true());
        let mut statuses = pod.containers().map(|(_, status)| status);
        Self {
            name: meta.name.clone(),
            job: meta.controller().filter(|owner| owner.kind == "Job").map(|owner| owner.name.clone()),
            is_current: !pod.is_finished()
                && meta.deletion_timestamp.is_none()
                && meta.label(keys::PROBE_LABEL).is_none(),
            ready_since: ready.and_then(|ready| ready.last_transition_time.or(meta.creation_timestamp)),
            has_run: statuses.any(|status| {
                status.state.running.is_some()
                    || status.state.terminated.is_some()
                    || status.last_state.terminated.is_some()
            }),
        }
    }
}
