//! Names, merges, writes, resolves and expires reports.
//!
//! Failures gather in a [`draft::Draft`] for each report. Merging a draft into the stored report is pure and can be
//! repeated without counting anything twice, so a write can always be tried again.

pub mod caps;
mod draft;
mod episodes;
mod fit;
pub mod index;
pub mod intervals;
mod ledger;
mod pace;
pub mod queue;
pub mod reconciler;
mod request;
mod status;
pub mod store;
pub mod survey;
pub mod totals;
pub mod writer;

use std::sync::Arc;

use parking_lot::Mutex;
pub use status::conclude;

use crate::{
    capture::{archive::Archive, logs::Logs, policy::LogPolicy},
    cluster::{events::EventPublisher, lease::Leadership, server::ApiServer},
    config::Config,
    detect::Detector,
    diagnose::Catalogue,
    metrics::pipeline::PipelineMetrics,
    redact::Redactor,
};

/// What the writer and the reconciler share.
pub struct Reports {
    pub config: Arc<Config>,
    /// The operator's own namespace, where reports on Nodes go.
    pub home: String,
    pub server: ApiServer,
    pub store: store::Store,
    pub index: index::Index,
    pub queue: queue::Queue,
    pub detector: Arc<Mutex<Detector>>,
    pub leadership: Leadership,
    pub redactor: Arc<Redactor>,
    pub catalogue: Arc<Catalogue>,
    pub logs: Arc<Logs>,
    pub archive: Option<Arc<Archive>>,
    pub policy: LogPolicy,
    pub events: EventPublisher,
    pub metrics: PipelineMetrics,
}
