//! Where `coroner.dev/ignore` is read: on objects, and on the templates of what they make.

use jiff::Timestamp;
use serde::Deserialize;

use super::{Meta, nullable};
use crate::api::keys;

impl Meta {
    pub fn is_ignored(&self) -> bool {
        self.annotation(keys::IGNORE_ANNOTATION) == Some("true")
    }

    /// A value that is no time mutes nothing.
    pub fn muted_until(&self) -> Option<Timestamp> {
        self.annotation(keys::MUTED_UNTIL_ANNOTATION)?.parse().ok()
    }

    /// A Deployment's annotations are copied to its ReplicaSet, and stay there when they are taken off the Deployment.
    /// So the ReplicaSet's counts only if `json`, the whole object, shows that someone else put it there.
    pub(super) fn drop_copied_ignore(&mut self, json: &str) {
        let may_be_copied = self.is_ignored() && self.controller().is_some_and(|owner| owner.kind == "Deployment");
        if may_be_copied && !was_set_directly(json) {
            self.annotations.remove(keys::IGNORE_ANNOTATION);
        }
    }
}

fn was_set_directly(json: &str) -> bool {
    let object: serde_json::Value = serde_json::from_str(json).unwrap_or_default();
    let field = format!("f:{}", keys::IGNORE_ANNOTATION);
    object["metadata"]["managedFields"].as_array().into_iter().flatten().any(|entry| {
        entry["manager"] != "kube-controller-manager"
            && entry["fieldsV1"]["f:metadata"]["f:annotations"].get(&field).is_some()
    })
}

/// A template of Pods, of which only the labels and the one annotation are decoded.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Template {
    #[serde(deserialize_with = "nullable")]
    metadata: TemplateMeta,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct TemplateMeta {
    #[serde(deserialize_with = "nullable")]
    annotations: TemplateAnnotations,
    #[serde(deserialize_with = "nullable")]
    labels: std::collections::BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct TemplateAnnotations {
    #[serde(rename = "coroner.dev/ignore")]
    ignore: Option<String>,
}

impl Template {
    pub fn label(&self, key: &str) -> Option<&str> {
        self.metadata.labels.get(key).map(String::as_str)
    }

    pub fn is_ignored(&self) -> bool {
        self.metadata.annotations.ignore.as_deref() == Some("true")
    }
}
