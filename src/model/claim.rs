//! What is looked up to tell why a claim is not bound.

use serde::Deserialize;

use super::{LabelSelector, Labels, Meta, nullable, revision::ListedMeta};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Claim {
    pub metadata: Meta,
    pub spec: ClaimSpec,
    pub status: Phase,
}

impl Claim {
    /// The annotation is older than the field, and wins.
    pub fn class(&self) -> Option<&str> {
        self.metadata.annotation("volume.beta.kubernetes.io/storage-class").or(self.spec.storage_class_name.as_deref())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClaimSpec {
    storage_class_name: Option<String>,
    pub access_modes: Vec<String>,
    pub volume_mode: Option<String>,
    pub volume_name: String,
    pub resources: Requested,
    pub selector: Option<LabelSelector>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Requested {
    pub requests: Storage,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Storage {
    pub storage: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Phase {
    pub phase: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct PersistentVolume {
    pub metadata: VolumeMeta,
    pub spec: VolumeSpec,
    pub status: Phase,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct VolumeMeta {
    pub name: String,
    #[serde(deserialize_with = "nullable")]
    pub labels: Labels,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct VolumeSpec {
    pub storage_class_name: String,
    pub access_modes: Vec<String>,
    pub volume_mode: Option<String>,
    pub capacity: Storage,
    pub claim_ref: Option<ClaimReference>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ClaimReference {
    pub namespace: String,
    pub name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StorageClass {
    pub metadata: Meta,
    pub provisioner: String,
}

impl StorageClass {
    pub fn is_default(&self) -> bool {
        let keys = ["storageclass.kubernetes.io/is-default-class", "storageclass.beta.kubernetes.io/is-default-class"];
        keys.iter().any(|key| self.metadata.annotation(key) == Some("true"))
    }
}

/// A Pod, for the claims that it uses.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ClaimUser {
    pub metadata: ListedMeta,
    pub spec: ClaimUserSpec,
    pub status: Phase,
}

impl ClaimUser {
    pub fn uses(&self, claim: &str) -> bool {
        self.spec.volumes.iter().any(|volume| volume.persistent_volume_claim.claim_name == claim)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClaimUserSpec {
    pub node_name: String,
    #[serde(deserialize_with = "nullable")]
    volumes: Vec<PodVolume>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PodVolume {
    persistent_volume_claim: ClaimName,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ClaimName {
    claim_name: String,
}
