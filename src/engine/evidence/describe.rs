//! Turns a failure and its Pod into an occurrence: everything but the log.
//!
//! Only the secrets that the Pod's spec shows are masked here, since its environment goes no further.

mod container;
mod heap;
mod pod;

use std::collections::BTreeMap;

use jiff::Timestamp;
use k8s_openapi::api::core::v1::PodSpec;

use crate::{
    api::{EventRecord, NodeFacts, NodeGroup, Occurrence, PodFacts, Termination},
    config::Config,
    engine::detect::{Failure, PodRef},
    model::{Pod, Terminated},
    text::redact::Environment,
};

/// A Pod with its whole spec. Parsing that is slow, so it is done before the cluster's state is consulted.
pub struct ParsedPod<'a> {
    pub pod: &'a Pod,
    pub spec: PodSpec,
    pub requests: BTreeMap<String, f64>,
    is_masked: bool,
}

impl<'a> ParsedPod<'a> {
    pub fn new(pod: &'a Pod, config: &Config) -> Self {
        let spec = pod.full_spec().unwrap_or_default();
        Self { pod, requests: pod::requests(&spec), spec, is_masked: config.redaction.enabled }
    }

    pub fn environment(&self) -> Environment {
        if self.is_masked { Environment::of(&self.spec) } else { Environment::default() }
    }
}

/// What only the cluster's state knows about a failed Pod.
#[derive(Default)]
pub struct Surroundings {
    pub events: Vec<EventRecord>,
    pub node: Option<NodeFacts>,
    pub candidates: Vec<NodeGroup>,
    pub revision: String,
    pub revision_number: Option<i64>,
}

/// `pod` is the failure's own, or one read since; without it, only what the failure holds is described.
pub fn occurrence(failure: &Failure, pod: Option<&ParsedPod>, surroundings: Surroundings) -> Occurrence {
    let container = failure.container.as_ref();
    let mut occurrence = Occurrence {
        id: failure.occurrence_id(),
        at: failure.at,
        symptom: failure.symptom,
        step: failure.workload.step.as_deref().cloned(),
        termination: container.and_then(|container| container.terminated.as_ref()).map(termination),
        waiting: container.and_then(|container| container.waiting.clone()),
        events: failure.events.clone(),
        rollout: failure.rollout,
        cron_job: failure.cron_job.clone(),
        mismatch: failure.mismatch.clone(),
        ..Occurrence::default()
    };
    let Some(PodRef { name, uid, .. }) = &failure.pod else { return occurrence };
    let Surroundings { events, node, candidates, revision, revision_number } = surroundings;
    (occurrence.events, occurrence.node, occurrence.candidates) = (events, node, candidates);
    let Some(parsed @ ParsedPod { pod, spec, requests, .. }) = pod else {
        occurrence.pod = Some(PodFacts { name: name.clone(), uid: uid.clone(), ..PodFacts::default() });
        return occurrence;
    };
    // A Pod that no kubelet has seen has no statuses, yet its container's spec is what a person would check.
    let name = container.map(|container| &container.name).or(spec.containers.first().map(|first| &first.name));
    let facts = pod::facts(pod, spec, name.map_or("", String::as_str), requests);
    occurrence.pod = Some(PodFacts { revision, revision_number, ..facts });
    occurrence.container = name.map(|name| container::facts(pod, spec, name, container));
    if parsed.is_masked {
        parsed.environment().mask_occurrence(&mut occurrence);
    }
    occurrence
}

fn termination(ended: &Terminated) -> Termination {
    // Runtimes give the epoch for a container that never started.
    let real = |time: Option<Timestamp>| time.filter(|time| time.as_second() > 0);
    Termination {
        exit_code: ended.exit_code,
        signal: ended.signal,
        reason: ended.reason.clone(),
        message: ended.message.clone(),
        started_at: real(ended.started_at),
        finished_at: real(ended.finished_at),
    }
}
