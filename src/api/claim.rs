//! A PersistentVolumeClaim that keeps a Pod from starting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EventRecord, is_default, open_enum::open_enum};

/// A claim that is not bound, or that another Pod holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ClaimFacts {
    /// The claim's name.
    pub name: String,
    /// `Pending`, `Bound` or `Lost`.
    pub phase: String,
    /// The size that it asks for.
    #[serde(skip_serializing_if = "is_default")]
    pub size: String,
    /// The access modes that it asks for.
    #[serde(skip_serializing_if = "is_default")]
    pub access_modes: Vec<String>,
    /// The volume that it names.
    #[serde(skip_serializing_if = "is_default")]
    pub volume_name: String,
    /// The node that the scheduler has chosen, and for which it waits to be provisioned.
    #[serde(skip_serializing_if = "is_default")]
    pub selected_node: String,
    /// Its StorageClass. Absent if it asks for the default, and empty if it asks for none.
    #[serde(skip_serializing_if = "is_default")]
    pub storage_class: Option<String>,
    /// The cluster's StorageClasses, its own and the default first. Absent if they could not be read.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: Option<Vec<ClassFacts>>,
    /// The PersistentVolumes that come nearest to it. Absent if they could not be read, or play no part.
    #[serde(skip_serializing_if = "is_default")]
    pub volumes: Option<Vec<VolumeFacts>>,
    /// The other Pods that hold it, where only one Pod or node may.
    #[serde(skip_serializing_if = "is_default")]
    pub held_by: Vec<Holder>,
    /// Its latest events, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub events: Vec<EventRecord>,
}

/// A StorageClass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ClassFacts {
    /// The class's name.
    pub name: String,
    /// What makes its volumes.
    pub provisioner: String,
    /// True for the cluster's default.
    #[serde(skip_serializing_if = "is_default")]
    pub default: bool,
}

impl ClassFacts {
    /// The provisioner of a class whose volumes are made by hand.
    pub(crate) const NO_PROVISIONER: &str = "kubernetes.io/no-provisioner";
}

/// A PersistentVolume, as it stands to a claim.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct VolumeFacts {
    /// The volume's name.
    pub name: String,
    /// Its size.
    pub size: String,
    /// Its access modes.
    pub access_modes: Vec<String>,
    /// Its StorageClass.
    #[serde(skip_serializing_if = "is_default")]
    pub storage_class: String,
    /// How it does not fit the claim: Taken, Released, Class, Size, AccessMode, VolumeMode or Selector.
    #[serde(skip_serializing_if = "is_default")]
    pub misfits: Vec<Misfit>,
}

open_enum! {
    /// One way in which a volume does not fit a claim.
    pub enum Misfit {
        Taken,
        Released,
        Class,
        Size,
        AccessMode,
        VolumeMode,
        Selector,
    }
}

/// A Pod that uses a claim.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Holder {
    /// The Pod's name.
    pub pod: String,
    /// Its node.
    pub node: String,
}
