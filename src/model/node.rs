//! Nodes.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Condition, Decode, Meta, Quantity, nullable};
use crate::api::NodeFacts;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub metadata: Meta,
    pub spec: NodeSpec,
    pub status: NodeStatus,
}

impl Decode for Node {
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

impl Node {
    pub fn ready(&self) -> Option<&Condition> {
        self.status.conditions.iter().find(|condition| condition.kind == "Ready")
    }

    pub fn is_control_plane(&self) -> bool {
        const ROLES: [&str; 3] = [
            "node-role.kubernetes.io/control-plane",
            "node-role.kubernetes.io/controlplane",
            "node-role.kubernetes.io/master",
        ];
        ROLES.iter().any(|role| {
            self.metadata.labels.contains_key(*role) || self.spec.taints.iter().any(|taint| taint.key == *role)
        })
    }

    pub fn facts(&self) -> NodeFacts {
        let info = &self.status.node_info;
        NodeFacts {
            name: self.metadata.name.clone(),
            architecture: info.architecture.clone(),
            kubelet_version: info.kubelet_version.clone(),
            runtime: info.container_runtime_version.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct NodeSpec {
    pub unschedulable: bool,
    #[serde(deserialize_with = "nullable")]
    pub taints: Vec<Taint>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Taint {
    pub key: String,
    pub value: String,
    pub effect: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeStatus {
    #[serde(deserialize_with = "nullable")]
    pub allocatable: BTreeMap<String, Quantity>,
    #[serde(deserialize_with = "nullable")]
    pub conditions: Vec<Condition>,
    pub node_info: NodeInfo,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NodeInfo {
    pub architecture: String,
    #[serde(rename = "bootID")]
    pub boot_id: String,
    pub kubelet_version: String,
    pub container_runtime_version: String,
}
