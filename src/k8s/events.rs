//! Kubernetes Events on the things that reports are about.

use k8s_openapi::api::core::v1::ObjectReference;
use kube::{
    Client,
    runtime::events::{Event, EventType, Recorder, Reporter},
};
use tracing::debug;

use super::server::call;
use crate::api::{Subject, keys};

const MAX_NOTE_BYTES: usize = 1000;

#[derive(Clone)]
pub struct EventPublisher {
    client: Client,
    reporter: Reporter,
}

impl EventPublisher {
    pub fn new(client: Client, instance: &str) -> Self {
        Self { client, reporter: Reporter { controller: keys::EVENT_REPORTER.into(), instance: Some(instance.into()) } }
    }

    /// Best effort: a failure is counted with the other API errors. `namespace` is ignored for a Node.
    pub async fn publish(
        &self,
        namespace: &str,
        subject: &Subject,
        kind: EventType,
        action: &str,
        reason: &str,
        note: &str,
    ) {
        let regarding = ObjectReference {
            api_version: Some(subject.api_version.clone()),
            kind: Some(subject.kind.clone()),
            name: Some(subject.name.clone()),
            namespace: (subject.kind != "Node").then(|| namespace.to_owned()),
            uid: subject.uid.clone(),
            ..ObjectReference::default()
        };
        let note = note.get(..note.floor_char_boundary(MAX_NOTE_BYTES)).map(str::to_owned);
        let event = Event { type_: kind, reason: reason.into(), note, action: action.into(), secondary: None };
        // A shared Recorder would merge events that differ only in their note, and callers already send each once.
        let recorder = Recorder::new(self.client.clone(), self.reporter.clone());
        if let Err(error) = call(recorder.publish(&event, &regarding)).await {
            debug!(subject = subject.kubectl_name(), "cannot publish an Event: {error}");
        }
    }
}
