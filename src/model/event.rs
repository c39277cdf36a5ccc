//! Events, from either `v1` or `events.k8s.io/v1`.

use jiff::Timestamp;
use serde::Deserialize;

use super::{Decode, Meta};
use crate::api::{EventRecord, keys};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Event {
    pub metadata: Meta,
    #[serde(alias = "regarding")]
    pub involved_object: InvolvedObject,
    #[serde(rename = "type")]
    pub kind: String,
    pub reason: String,
    #[serde(alias = "note")]
    pub message: String,
    #[serde(alias = "reportingController")]
    reporting_component: String,
    #[serde(alias = "deprecatedCount")]
    count: Option<u32>,
    #[serde(alias = "deprecatedFirstTimestamp")]
    first_timestamp: Option<Timestamp>,
    #[serde(alias = "deprecatedLastTimestamp")]
    last_timestamp: Option<Timestamp>,
    event_time: Option<Timestamp>,
    series: Option<Series>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct InvolvedObject {
    pub api_version: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    /// For a Node this may be its name, or empty.
    pub uid: String,
    pub field_path: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Series {
    count: u32,
    last_observed_time: Option<Timestamp>,
}

impl Decode for Event {
    fn decode(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    fn decode_first(text: &str) -> serde_json::Result<(Self, usize)> {
        super::first(text)
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

impl Event {
    /// Whether Coroner published it, in which case it is a conclusion and not evidence.
    pub fn is_coroners(&self) -> bool {
        self.reporting_component == keys::EVENT_REPORTER
    }

    /// Anyone who may create Events in one namespace can name an object in another, or a Node.
    pub fn is_credible(&self) -> bool {
        match self.metadata.namespace.as_str() {
            "" => true,
            own if self.involved_object.kind == "Node" => matches!(own, "default" | "kube-system"),
            own => own == self.involved_object.namespace,
        }
    }

    /// The event as a report holds it, not yet redacted.
    pub fn record(&self) -> EventRecord {
        let first_seen = self.first_timestamp.or(self.event_time).or(self.metadata.creation_timestamp);
        let series = self.series.as_ref();
        let path = &self.involved_object.field_path;
        EventRecord {
            kind: self.kind.clone(),
            reason: self.reason.clone(),
            message: self.message.clone(),
            container: path.split_once('{').and_then(|(_, rest)| rest.strip_suffix('}')).unwrap_or_default().to_owned(),
            count: series.map(|series| series.count).or(self.count).unwrap_or(1).max(1),
            first_seen,
            last_seen: series.and_then(|series| series.last_observed_time).or(self.last_timestamp).or(first_seen),
        }
    }
}
