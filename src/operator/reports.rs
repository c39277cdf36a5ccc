//! Names, merges, writes, resolves and expires reports.
//!
//! Failures gather in a [`draft::Draft`] for each report. Merging a draft into the stored report is pure and can be
//! repeated without counting anything twice, so a write can always be tried again.

pub mod index;
pub mod queue;
pub mod reconciler;
mod request;
pub mod store;
pub mod writer;

use std::sync::Arc;

use parking_lot::Mutex;

use super::log_policy::LogPolicy;
use crate::{
    archive::Archive,
    config::Config,
    engine::{detect::Detector, diagnose::Catalogue},
    k8s::{events::EventPublisher, lease::Leadership, server::ApiServer},
    logs::Logs,
    metrics::pipeline::PipelineMetrics,
    text::redact::Redactor,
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
