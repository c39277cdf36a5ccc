//! How a model is read from an object's JSON.

use std::marker::PhantomData;

use serde::{
    Deserialize,
    de::{DeserializeOwned, DeserializeSeed, IgnoredAny},
};
use serde_json::value::RawValue;

use super::{Meta, MetaOnly};

/// A slim view that is decoded from an object's JSON.
pub trait Decode: Sized {
    /// Whether the API server need send only the metadata.
    const METADATA_ONLY: bool = false;

    fn decode(json: &str) -> serde_json::Result<Self>;
    fn metadata(&self) -> &Meta;

    /// Decodes the object that `text` begins with, and gives its length. This way scans it twice, so the numerous kinds
    /// have their own.
    fn decode_first(text: &str) -> serde_json::Result<(Self, usize)> {
        let (json, length) = first::<&RawValue>(text)?;
        Ok((Self::decode(json.get())?, length))
    }
}

/// The JSON value that `text` begins with, and its length.
pub fn first<'a, T: Deserialize<'a>>(text: &'a str) -> serde_json::Result<(T, usize)> {
    first_with(PhantomData, text)
}

pub(super) fn first_with<'a, S: DeserializeSeed<'a>>(seed: S, text: &'a str) -> serde_json::Result<(S::Value, usize)> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    let value = seed.deserialize(&mut deserializer)?;
    Ok((value, deserializer.into_iter::<IgnoredAny>().byte_offset()))
}

impl Decode for MetaOnly {
    const METADATA_ONLY: bool = true;

    fn decode(json: &str) -> serde_json::Result<Self> {
        Ok(Self::decode_first(json)?.0)
    }

    fn decode_first(text: &str) -> serde_json::Result<(Self, usize)> {
        let (mut object, length) = first::<Self>(text)?;
        object.metadata.drop_copied_ignore(&text[..length]);
        Ok((object, length))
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
    fn decode(json: &str) -> serde_json::Result<Self> {
        Ok(Self { object: serde_json::from_str(json)?, metadata: MetaOnly::decode(json)?.metadata })
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}
