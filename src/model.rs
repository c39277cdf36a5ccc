//! Slim, lenient views of cluster objects.
//!
//! They decode only what every watch event needs, default whatever is absent, and keep enums as strings, so that a
//! new Kubernetes release cannot make one undecodable. None is cached whole.
//!
//! JSON from a watch, a list or a file is decoded by [`Decode`] into a model, which the table in [`kinds`] wraps in an
//! [`Observation`] for the engine.

mod app_labels;
pub mod claim;
mod controller;
mod cron_job;
mod decode;
mod event;
mod failure_rule;
mod ignore;
mod job;
pub mod kinds;
mod log;
pub mod lookup;
mod main_container;
mod meta;
mod node;
mod observation;
mod pod;
pub mod revision;
mod run;
mod selector;
pub mod service;
pub mod writes;

pub use app_labels::AppLabels;
pub use controller::*;
pub use cron_job::*;
pub use decode::*;
pub use event::*;
pub use failure_rule::*;
pub use ignore::*;
pub use job::*;
pub use log::*;
pub use main_container::*;
pub use meta::*;
pub use node::*;
pub use observation::*;
pub use pod::*;
pub use run::*;
pub use selector::{LabelSelector, Labels};
use serde::{Deserialize, Deserializer};

/// Reads `null` as the default, as Go does.
fn nullable<'de, D: Deserializer<'de>, T: Default + Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}
