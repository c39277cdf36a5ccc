//! Objects that are not watched, but looked up when a failure needs them.

use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
    hash::{Hash, Hasher},
    sync::Arc,
};

use k8s_openapi::api::{
    apps::v1 as apps, core::v1 as core, discovery::v1 as discovery, networking::v1 as networking,
    storage::v1 as storage,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{
    kinds::{self, Kind},
    writes,
};

pub const CONTROLLER_REVISIONS: Kind = listed::<apps::ControllerRevision>();
pub const CONFIG_MAPS: Kind = Kind { verbs: &["get"], ..Kind::of::<core::ConfigMap>() };
pub const SECRETS: Kind = Kind { verbs: &["get"], ..Kind::of::<core::Secret>() };
pub const CLAIMS: Kind = listed::<core::PersistentVolumeClaim>();
pub const VOLUMES: Kind = Kind { is_namespaced: false, ..listed::<core::PersistentVolume>() };
pub const STORAGE_CLASSES: Kind = Kind { is_namespaced: false, ..listed::<storage::StorageClass>() };
pub const SERVICES: Kind = listed::<core::Service>();
pub const ENDPOINT_SLICES: Kind = listed::<discovery::EndpointSlice>();
pub const NETWORK_POLICIES: Kind = listed::<networking::NetworkPolicy>();

/// One object of such a kind is listed by its name, so that one verb is all that the operator needs.
const fn listed<K: k8s_openapi::Resource>() -> Kind {
    Kind { verbs: &["list"], ..Kind::of::<K>() }
}

/// The kinds that are kept from saved files for lookups alone. Any watched kind can be looked up too.
pub const KINDS: &[&Kind] = &[
    &CONTROLLER_REVISIONS,
    &CONFIG_MAPS,
    &SECRETS,
    &CLAIMS,
    &VOLUMES,
    &STORAGE_CLASSES,
    &SERVICES,
    &ENDPOINT_SLICES,
    &NETWORK_POLICIES,
];

/// A longer list is [`Outcome::Unavailable`], since a part of one proves nothing.
pub const MAX_LISTED: usize = 2000;

/// Whether only the metadata of this kind is ever asked for, whatever the model.
pub fn is_metadata_only(kind: &str) -> bool {
    kind == CONFIG_MAPS.name || kind == SECRETS.name
}

pub fn is_its_kind(kind: &str) -> bool {
    KINDS.iter().any(|known| known.name == kind)
}

/// Cuts a saved ConfigMap or Secret down to what the API server would be asked for. Where an object's record of writes
/// is read, its outline goes under another name, since `managedFields` are dropped.
pub fn keep_only_what_is_read(kind: &str, object: &mut Value) {
    let has_its_writes_read = is_metadata_only(kind)
        || [&SERVICES, &kinds::DEPLOYMENTS, &kinds::STATEFUL_SETS, &kinds::DAEMON_SETS, &kinds::CRON_JOBS]
            .iter()
            .any(|it| it.name == kind);
    let writes = has_its_writes_read.then(|| writes::outline(&object["metadata"]["managedFields"]));
    if is_metadata_only(kind) {
        let of = |key: &str| &object["metadata"][key];
        *object = json!({"metadata": {
            "name": of("name"), "namespace": of("namespace"), "uid": of("uid"), "resourceVersion": of("resourceVersion"),
            "creationTimestamp": of("creationTimestamp"),
        }});
    }
    if let Some((metadata, writes)) = object.get_mut("metadata").and_then(Value::as_object_mut).zip(writes) {
        metadata.insert("writes".into(), writes);
    }
}

/// Which objects of a kind are wanted. All of its parts must hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    /// Absent for every namespace, and for a kind that has none.
    pub namespace: Option<String>,
    /// With a name, the selectors play no part.
    pub name: Option<String>,
    pub labels: BTreeMap<String, String>,
    /// Field selectors that the API server has for the kind, such as `status.podIP` or `metadata.name`.
    pub fields: BTreeMap<&'static str, String>,
}

impl Selection {
    pub fn everywhere() -> Self {
        Self::default()
    }

    pub fn within(namespace: &str) -> Self {
        Self { namespace: Some(namespace.into()), ..Self::default() }
    }

    pub fn label(mut self, key: &str, value: &str) -> Self {
        self.labels.insert(key.into(), value.into());
        self
    }

    pub fn labels(mut self, labels: &BTreeMap<String, String>) -> Self {
        self.labels.extend(labels.clone());
        self
    }

    pub fn field(mut self, path: &'static str, value: &str) -> Self {
        self.fields.insert(path, value.into());
        self
    }

    /// Names come from logs and from Pods' specs, and go into a URL. No object has one that fails this.
    pub fn is_well_formed(&self) -> bool {
        let is_made_of = |text: &str, others: &str| {
            text.len() <= 317 && text.chars().all(|c| c.is_ascii_alphanumeric() || others.contains(c))
        };
        let is_name = |name: &String| name.starts_with(|c: char| c.is_ascii_alphanumeric()) && is_made_of(name, "-.");
        self.namespace.iter().chain(&self.name).all(is_name)
            && self.labels.iter().all(|(key, value)| is_made_of(key, "-._/") && is_made_of(value, "-._"))
            && self.fields.values().all(|value| is_made_of(value, "-._:"))
    }
}

/// An object, decoded as the model that was asked for.
pub type Object = Arc<dyn Any + Send + Sync>;

/// One request, and the model that its answer is decoded into.
#[derive(Clone, Debug)]
pub struct Want {
    pub kind: &'static Kind,
    pub selection: Selection,
    model: TypeId,
    decode: fn(&str) -> Option<Object>,
}

impl Want {
    pub fn new<T: DeserializeOwned + Send + Sync + 'static>(kind: &'static Kind, mut selection: Selection) -> Self {
        selection.namespace = selection.namespace.filter(|_| kind.is_namespaced);
        let decode = |json: &str| serde_json::from_str::<T>(json).ok().map(|model| Arc::new(model) as Object);
        Self { kind, selection, model: TypeId::of::<T>(), decode }
    }

    pub fn decode(&self, json: &str) -> Option<Object> {
        (self.decode)(json)
    }

    fn key(&self) -> (&str, &Selection, TypeId) {
        (self.kind.name, &self.selection, self.model)
    }
}

impl PartialEq for Want {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Want {}

impl Hash for Want {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// What came of a [`Want`].
#[derive(Clone)]
pub enum Outcome {
    /// All that there are, which may be none.
    Objects(Arc<[Object]>),
    /// They may not be read, are not in the files, are too many or cannot be decoded.
    Unavailable,
}
