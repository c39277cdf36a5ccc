//! Jobs.

use jiff::Timestamp;
use serde::Deserialize;

use super::{Condition, Decode, Meta, Template, nullable};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Job {
    pub metadata: Meta,
    pub spec: JobSpec,
    pub status: JobStatus,
}

impl Decode for Job {
    fn decode(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    fn decode_first(text: &str) -> serde_json::Result<(Self, usize)> {
        super::first(text)
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

impl Job {
    fn true_condition(&self, kinds: [&str; 2]) -> Option<&Condition> {
        self.status.conditions.iter().find(|condition| condition.is_true() && kinds.contains(&condition.kind.as_str()))
    }

    /// The verdict of failure. `FailureTarget` comes first, while Pods are still terminating.
    pub fn failure(&self) -> Option<&Condition> {
        self.true_condition(["FailureTarget", "Failed"])
    }

    pub fn success(&self) -> Option<&Condition> {
        self.true_condition(["SuccessCriteriaMet", "Complete"])
    }

    /// Whether it is deleted, with its Pods, within moments of failing.
    pub fn is_deleted_on_failure(&self) -> bool {
        const MOMENTS_SECONDS: i64 = 5;
        const HOOK_POLICIES: [(&str, &str); 2] =
            [("helm.sh/hook-delete-policy", "hook-failed"), ("argocd.argoproj.io/hook-delete-policy", "HookFailed")];
        let has = |(key, policy)| self.metadata.annotation(key).is_some_and(|policies| policies.contains(policy));
        self.spec.ttl_seconds_after_finished.is_some_and(|ttl| ttl <= MOMENTS_SECONDS)
            || HOOK_POLICIES.into_iter().any(has)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct JobSpec {
    pub backoff_limit: Option<i32>,
    pub active_deadline_seconds: Option<i64>,
    pub ttl_seconds_after_finished: Option<i64>,
    pub completions: Option<i32>,
    pub suspend: Option<bool>,
    pub managed_by: Option<String>,
    pub template: Template,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct JobStatus {
    pub start_time: Option<Timestamp>,
    pub active: u32,
    pub failed: u32,
    pub succeeded: u32,
    pub failed_indexes: Option<String>,
    #[serde(deserialize_with = "nullable")]
    pub conditions: Vec<Condition>,
}
