//! Reads objects into slim types, one at a time, so that one that cannot be decoded stops no other.
//!
//! It is hand-written because kube's `DeserializeGuard` clones a tree of each object, and JSON is most of the CPU.

use std::{borrow::Cow, fmt, sync::Arc};

use kube::{
    Resource,
    api::{ApiResource, ObjectMeta},
    core::DynamicResourceScope,
};
use serde::{Deserialize, Deserializer, de::Error as _};
use serde_json::value::RawValue;

use super::server::Error;
use crate::model::{Decode, first};

/// An object as kube's client needs it, whether or not it could be decoded.
pub struct Decoded<T> {
    metadata: ObjectMeta,
    pub object: Option<Arc<T>>,
}

impl<T> Decoded<T> {
    /// For a caller that cannot do without the object.
    pub fn required(self) -> Result<Arc<T>, Error> {
        self.object.ok_or(Error::Undecodable)
    }
}

impl<T> Clone for Decoded<T> {
    fn clone(&self) -> Self {
        Self { metadata: self.metadata.clone(), object: self.object.clone() }
    }
}

impl<T> fmt::Debug for Decoded<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |part: &Option<String>| part.clone().unwrap_or_default();
        write!(formatter, "{}/{}", name(&self.metadata.namespace), name(&self.metadata.name))
    }
}

impl<T: Decode> Decoded<T> {
    /// Reads the value that `text` begins with, and gives its length. It fails only if that is not whole JSON.
    pub fn first(text: &str) -> serde_json::Result<(Self, usize)> {
        match T::decode_first(text) {
            Ok((object, length)) => {
                // A watch needs only the version, to resume from.
                let resource_version = Some(object.metadata().resource_version.clone());
                let metadata = ObjectMeta { resource_version, ..ObjectMeta::default() };
                Ok((Self { metadata, object: Some(Arc::new(object)) }, length))
            }
            Err(error) if error.is_eof() => Err(error),
            Err(_) => {
                let (json, length) = first::<&RawValue>(text)?;
                Ok((Self { metadata: identity(json.get()), object: None }, length))
            }
        }
    }
}

/// What can be made out of an object that its model refuses.
pub(super) fn identity(json: &str) -> ObjectMeta {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Identity {
        name: Option<String>,
        namespace: Option<String>,
        resource_version: Option<String>,
    }
    #[derive(Default, Deserialize)]
    struct WithIdentity {
        metadata: Identity,
    }

    let Identity { name, namespace, resource_version } =
        serde_json::from_str::<WithIdentity>(json).unwrap_or_default().metadata;
    ObjectMeta { name, namespace, resource_version, ..ObjectMeta::default() }
}

impl<'de, T: Decode> Deserialize<'de> for Decoded<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?;
        Self::first(json.get()).map(|(decoded, _)| decoded).map_err(D::Error::custom)
    }
}

impl<T: Decode> Resource for Decoded<T> {
    type DynamicType = ApiResource;
    type Scope = DynamicResourceScope;

    fn kind(resource: &ApiResource) -> Cow<'_, str> {
        resource.kind.as_str().into()
    }

    fn group(resource: &ApiResource) -> Cow<'_, str> {
        resource.group.as_str().into()
    }

    fn version(resource: &ApiResource) -> Cow<'_, str> {
        resource.version.as_str().into()
    }

    fn plural(resource: &ApiResource) -> Cow<'_, str> {
        resource.plural.as_str().into()
    }

    fn metadata_api() -> bool {
        T::METADATA_ONLY
    }

    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}
