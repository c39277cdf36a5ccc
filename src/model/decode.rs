//! How a model is read from an object's JSON.

use serde::de::DeserializeOwned;

use super::{Meta, MetaOnly};

/// A slim view that is decoded from an object's JSON.
pub trait Decode: Sized {
    /// Whether the API server need send only the metadata.
    const METADATA_ONLY: bool = false;
    /// Whether the JSON must come with its `managedFields`.
    const NEEDS_MANAGED_FIELDS: bool = false;

    fn decode(json: &str) -> serde_json::Result<Self>;
    fn metadata(&self) -> &Meta;
}

impl Decode for MetaOnly {
    const METADATA_ONLY: bool = true;
    const NEEDS_MANAGED_FIELDS: bool = true;

    fn decode(json: &str) -> serde_json::Result<Self> {
        let mut object: Self = serde_json::from_str(json)?;
        object.metadata.drop_copied_ignore(json);
        Ok(object)
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

/// An object read in full as `T`, for the few requests that need more than a slim view.
#[derive(Clone)]
pub struct Whole<T> {
    pub object: T,
    metadata: Meta,
}

impl<T: DeserializeOwned> Decode for Whole<T> {
    const NEEDS_MANAGED_FIELDS: bool = true;

    fn decode(json: &str) -> serde_json::Result<Self> {
        Ok(Self { object: serde_json::from_str(json)?, metadata: MetaOnly::decode(json)?.metadata })
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}
