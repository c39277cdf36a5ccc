//! Slim, lenient views of cluster objects.
//!
//! They decode only what every watch event needs, default whatever is absent, and keep enums as strings, so that a
//! new Kubernetes release cannot make one undecodable. None is cached whole.

mod event;
mod job;
mod log;
mod meta;
mod node;
mod observation;
mod pod;

pub use event::*;
pub use job::*;
pub use log::*;
pub use meta::*;
pub use node::*;
pub use observation::*;
pub use pod::*;
use serde::{Deserialize, Deserializer};

/// A slim view that is decoded from an object's JSON.
pub trait Slim: Sized {
    /// Whether the API server need send only the metadata.
    const METADATA_ONLY: bool = false;
    /// Whether the JSON must come with its `managedFields`.
    const NEEDS_MANAGED_FIELDS: bool = false;

    fn decode(json: &str) -> serde_json::Result<Self>;
    fn metadata(&self) -> &Meta;
}

/// Reads `null` as the default, as Go does.
fn nullable<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}
