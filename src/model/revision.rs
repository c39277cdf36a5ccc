//! What is looked up to tell what changed. Templates hold the values of variables, so nothing here has `Debug`.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{ControllerStatus, LabelSelector, Meta, OwnerReference, PodStatus, nullable, writes::ManagedMeta};

/// A Pod template, parsed only if it is compared.
#[derive(Default, Deserialize)]
pub struct RawTemplate(Option<Box<RawValue>>);

impl RawTemplate {
    pub fn parse(&self) -> Option<Value> {
        serde_json::from_str(self.0.as_ref()?.get()).ok()
    }
}

/// A Deployment, StatefulSet, DaemonSet or CronJob.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Managed {
    pub metadata: ManagedMeta,
    pub spec: ManagedSpec,
    pub status: ControllerStatus,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ManagedSpec {
    pub selector: LabelSelector,
}

/// A ReplicaSet, a ControllerRevision or a Job.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Templated {
    pub metadata: Meta,
    pub revision: Option<i64>,
    spec: TemplatedSpec,
    data: RevisionData,
    pub status: ReadyReplicas,
}

impl Templated {
    pub fn template(&self) -> Option<Value> {
        self.spec.template.parse().or_else(|| self.data.spec.template.parse())
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TemplatedSpec {
    template: RawTemplate,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RevisionData {
    spec: TemplatedSpec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ReadyReplicas {
    pub ready_replicas: u32,
}

/// The little that is kept of each object in a long list.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ListedMeta {
    pub name: String,
    pub creation_timestamp: Option<Timestamp>,
    pub deletion_timestamp: Option<Timestamp>,
    #[serde(deserialize_with = "nullable")]
    pub owner_references: Vec<OwnerReference>,
    #[serde(deserialize_with = "nullable")]
    pub labels: HashLabels,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct HashLabels {
    pod_template_hash: Option<String>,
    rollouts_pod_template_hash: Option<String>,
    controller_revision_hash: Option<String>,
}

impl HashLabels {
    pub fn hash(&self) -> Option<&str> {
        let Self { pod_template_hash, rollouts_pod_template_hash, controller_revision_hash } = self;
        [pod_template_hash, rollouts_pod_template_hash, controller_revision_hash].into_iter().find_map(Option::as_deref)
    }
}

/// A Pod of a workload.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Replica {
    pub metadata: ListedMeta,
    pub status: PodStatus,
}

/// A Job, which may be a CronJob's.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PastRun {
    pub metadata: ListedMeta,
    pub status: PastRunStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PastRunStatus {
    /// Only a Job that has succeeded has it.
    pub completion_time: Option<Timestamp>,
}

/// Of a FailureReport, which revisions failed and when.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PastReport {
    pub spec: PastSpec,
    pub status: PastStatus,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PastSpec {
    pub class: String,
    pub occurrences: Vec<PastOccurrence>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PastOccurrence {
    pub at: Timestamp,
    pub pod: PastPod,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PastPod {
    pub revision: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PastStatus {
    pub resolved_at: Option<Timestamp>,
}
