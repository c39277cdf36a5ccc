//! What changed before a failure.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{is_default, open_enum::open_enum};

/// How what fails differs from what last worked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ChangeFacts {
    /// When the failing revision was rolled out, or the CronJob's template was edited.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<Timestamp>,
    /// How long after that the failure is known to have begun.
    #[serde(skip_serializing_if = "is_default")]
    pub failed_after_seconds: Option<i64>,
    /// The revision that it is compared with. Absent if none is kept, or the rollout was long before the failure.
    #[serde(skip_serializing_if = "is_default")]
    pub from_revision: Option<i64>,
    /// The revision that fails.
    #[serde(skip_serializing_if = "is_default")]
    pub to_revision: Option<i64>,
    /// A later revision that has been rolled out since.
    #[serde(skip_serializing_if = "is_default")]
    pub replaced_by_revision: Option<i64>,
    /// For a CronJob's run: the Job that it is compared with.
    #[serde(skip_serializing_if = "is_default")]
    pub last_good_run: String,
    /// How the revision or run that it is compared with stands: Serving, Succeeded, Retired, Failing or Unknown.
    #[serde(skip_serializing_if = "is_default")]
    pub previous: Option<Previous>,
    /// How many Pods of that revision are Ready.
    #[serde(skip_serializing_if = "is_default")]
    pub still_serving: u32,
    /// The revision's `kubernetes.io/change-cause`, redacted.
    #[serde(skip_serializing_if = "is_default")]
    pub change_cause: String,
    /// What differs, with what bears on the cause first.
    #[serde(skip_serializing_if = "is_default")]
    pub differences: Vec<Difference>,
    /// How many differences are left out.
    #[serde(skip_serializing_if = "is_default")]
    pub more_differences: u32,
    /// True when the Pod uses a ConfigMap whose last change is not known.
    #[serde(skip_serializing_if = "is_default")]
    pub config_maps_unchecked: bool,
    /// What manages the workload. Absent if nothing does, or if this revision was made by hand.
    #[serde(skip_serializing_if = "is_default")]
    pub managed_by: Option<Manager>,
}

impl ChangeFacts {
    /// A rollout that is further than this before a failure is not held against it.
    pub(crate) const RECENT_SECONDS: i64 = 3600;
}

open_enum! {
    /// How the revision or run that a failing one is compared with stands.
    pub enum Previous {
        /// It has Ready Pods.
        Serving,
        Succeeded,
        /// It has no Pods, and no failure of it is on record.
        Retired,
        Failing,
        /// It has no Ready Pods, and its Pods are starting or no reports could be read.
        Unknown,
    }
}

/// One thing that differs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Difference {
    /// A field of the Pod, such as `containers[app].env[REQUEST_TIMEOUT]`, or else `configMap[NAME]`,
    /// `configMap[NAME].data[KEY]` or `secret[NAME]`.
    pub field: String,
    /// Changed, Added or Removed.
    pub edit: Edit,
    /// The old value, redacted. The values of variables, headers and annotations are never stored.
    #[serde(skip_serializing_if = "is_default")]
    pub from: String,
    /// The new value, likewise.
    #[serde(skip_serializing_if = "is_default")]
    pub to: String,
    /// True when the error names it.
    #[serde(skip_serializing_if = "is_default")]
    pub in_error: bool,
    /// For a ConfigMap or Secret: when it was written.
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<Timestamp>,
    /// For a ConfigMap or Secret: the field manager that wrote it.
    #[serde(skip_serializing_if = "is_default")]
    pub manager: String,
}

open_enum! {
    /// What was done to a field.
    #[derive(Default)]
    pub enum Edit {
        #[default]
        Changed,
        Added,
        Removed,
    }
}

impl Difference {
    /// What `kubectl rollout restart` changes.
    pub(crate) const RESTART: &str = "annotations[kubectl.kubernetes.io/restartedAt]";

    /// Whether it is a write to a ConfigMap or Secret, and so no part of a revision.
    pub(crate) fn is_of_an_object(&self) -> bool {
        self.field.starts_with("configMap[") || self.field.starts_with("secret[")
    }

    /// Whether the same tag stands for another image.
    pub(crate) fn is_a_moved_tag(&self) -> bool {
        self.field.ends_with("].imageID")
    }

    /// Whether its values are command lines, as JSON lists.
    pub(crate) fn is_a_command(&self) -> bool {
        self.field.ends_with(".command") || self.field.ends_with(".args")
    }
}

/// What manages a workload.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Manager {
    /// `Helm`, `ArgoCD`, `Flux`, or the kind of the object that owns the workload.
    pub kind: String,
    /// The release, Application, Kustomization, HelmRelease or owner.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// A Helm release's namespace.
    #[serde(skip_serializing_if = "is_default")]
    pub namespace: String,
}

impl Manager {
    pub(crate) const HELM: &str = "Helm";
    pub(crate) const ARGO_CD: &str = "ArgoCD";
    pub(crate) const FLUX: &str = "Flux";
}
