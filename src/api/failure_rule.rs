//! A namespace's own rules.

#![allow(clippy::duplicated_attributes, reason = "printer columns repeat their types")]

use k8s_openapi::apimachinery::pkg::apis::meta::v1::Condition;
use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Rule, is_default};

/// The rules. They apply to this namespace alone.
#[derive(Clone, Debug, Default, CustomResource, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "coroner.dev",
    version = "v1alpha1",
    kind = "FailureRule",
    doc = "A FailureRule gives a cause, a sentence and a runbook to failures that a team knows.",
    namespaced,
    status = "FailureRuleStatus",
    annotation("argocd.argoproj.io/sync-options", "Prune=false,Delete=false"),
    annotation("kustomize.toolkit.fluxcd.io/prune", "disabled"),
    printcolumn(name = "Ready", type_ = "string", json_path = r#".status.conditions[?(@.type=="Ready")].status"#),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp"),
    printcolumn(name = "Message", type_ = "string", json_path = r#".status.conditions[?(@.type=="Ready")].message"#)
)]
#[serde(deny_unknown_fields)]
pub struct FailureRuleSpec {
    /// In the format of the configuration's `rules`. If one is not valid, none of them is used.
    pub rules: Vec<Rule>,
}

/// Whether the rules are in use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FailureRuleStatus {
    /// The condition `Ready`: True once the rules have compiled, or False with what is wrong.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Vec<Condition>,
    /// The generation of `spec` that this status describes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub observed_generation: Option<i64>,
}
