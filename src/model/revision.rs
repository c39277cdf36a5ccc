//! What is looked up to tell what changed. Templates hold the values of variables, so nothing here has `Debug`.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Value, value::RawValue};

use super::{Meta, OwnerReference, PodStatus, nullable};

/// A Pod template, parsed only if it is compared.
#[derive(Default, Deserialize)]
pub struct RawTemplate(Option<Box<RawValue>>);

impl RawTemplate {
    pub fn parse(&self) -> Option<Value> {
        serde_json::from_str(self.0.as_ref()?.get()).ok()
    }
}

/// Metadata with its record of writes, and without annotations, where `kubectl apply` keeps a copy of the contents.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WrittenMeta {
    pub creation_timestamp: Option<Timestamp>,
    #[serde(alias = "managedFields", deserialize_with = "nullable")]
    pub writes: Vec<Write>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Written {
    pub metadata: WrittenMeta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Write {
    pub manager: String,
    pub time: Option<Timestamp>,
    fields_v1: WrittenFields,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WrittenFields {
    #[serde(rename = "f:data")]
    data: Option<IgnoredAny>,
    #[serde(rename = "f:binaryData")]
    binary_data: Option<IgnoredAny>,
    #[serde(rename = "f:stringData")]
    string_data: Option<IgnoredAny>,
    #[serde(rename = "f:spec")]
    spec: WrittenSpec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WrittenSpec {
    #[serde(rename = "f:template", alias = "f:jobTemplate")]
    template: Option<IgnoredAny>,
}

impl Write {
    pub fn owns_data(&self) -> bool {
        let WrittenFields { data, binary_data, string_data, .. } = &self.fields_v1;
        data.is_some() || binary_data.is_some() || string_data.is_some()
    }

    pub fn owns_template(&self) -> bool {
        self.fields_v1.spec.template.is_some()
    }
}

/// A Deployment, StatefulSet, DaemonSet or CronJob.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Managed {
    pub metadata: ManagedMeta,
    pub spec: ManagedSpec,
    pub status: ManagedStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ManagedMeta {
    pub uid: String,
    #[serde(deserialize_with = "nullable")]
    pub labels: BTreeMap<String, String>,
    #[serde(deserialize_with = "nullable")]
    pub annotations: BTreeMap<String, String>,
    #[serde(deserialize_with = "nullable")]
    pub owner_references: Vec<OwnerReference>,
    #[serde(deserialize_with = "nullable")]
    pub managed_fields: Vec<Write>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ManagedSpec {
    pub selector: MatchLabels,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MatchLabels {
    pub match_labels: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ManagedStatus {
    /// The last of a StatefulSet's revisions to have been rolled out in full.
    pub current_revision: String,
    #[serde(alias = "currentNumberScheduled")]
    pub replicas: u32,
    #[serde(alias = "updatedNumberScheduled")]
    pub updated_replicas: u32,
    #[serde(alias = "numberReady")]
    pub ready_replicas: u32,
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
