//! Turns a failure and its Pod into an occurrence: everything but the log.
//!
//! Only the secrets that the Pod's spec shows are masked here, since its environment goes no further.

mod container;
mod heap;
mod pod;

use std::sync::Arc;

use jiff::Timestamp;

use super::{
    ContainerRef, Detector, Failure, PodRef, Signal, Workload, departures::main_container, events::oldest_first,
    key::Key,
};
use crate::{
    api::{Class, Dropped, Log, Occurrence, Owner, PodFacts, Symptom, Termination},
    model::{Pod, Terminated},
    text::redact::Environment,
};

impl Detector {
    /// `pod` is the failure's own, or one read since; without it, only what the failure holds is described.
    pub fn describe(&self, failure: &Failure, pod: Option<&Pod>) -> Occurrence {
        let container = failure.container.as_ref();
        let mut occurrence = Occurrence {
            id: failure.occurrence_id(),
            at: failure.at,
            symptom: failure.symptom,
            termination: container.and_then(|container| container.terminated.as_ref()).map(termination),
            waiting: container.and_then(|container| container.waiting.clone()),
            events: failure.events.clone(),
            ..Occurrence::default()
        };
        let Some(PodRef { name, uid, node, .. }) = &failure.pod else { return occurrence };
        occurrence.events = oldest_first(self.events.about(&failure.workload.namespace, "Pod", name, uid));
        occurrence.node = (!node.is_empty()).then(|| self.nodes.facts(node));
        let Some(pod) = pod else {
            occurrence.pod = Some(PodFacts { name: name.clone(), uid: uid.clone(), ..PodFacts::default() });
            return occurrence;
        };

        let spec = pod.full_spec().unwrap_or_default();
        // A Pod that no kubelet has seen has no statuses, yet its container's spec is what a person would check.
        let name = container.map(|container| &container.name).or(spec.containers.first().map(|first| &first.name));
        let requests = pod::requests(&spec);
        let (revision, revision_number) = self.workloads.revision(&pod.metadata);
        let facts = pod::facts(pod, &spec, name.map_or("", String::as_str), &requests);
        occurrence.pod = Some(PodFacts { revision, revision_number, ..facts });
        occurrence.container = name.map(|name| container::facts(pod, &spec, name, container));
        if failure.symptom == Symptom::Pending && node.is_empty() {
            occurrence.candidates = self.candidates(&spec, &requests);
        }
        if self.config.redaction.enabled {
            Environment::of(&spec).mask_occurrence(&mut occurrence);
        }
        occurrence
    }

    /// Also has the events that still come about the Pod masked with what its spec and its log have shown.
    pub fn describe_and_listen(&mut self, failure: &Failure, pod: Option<&Pod>, log: Option<&Log>) -> Occurrence {
        if let Some(failed) = &failure.pod {
            let mut environment = pod.map(|pod| self.environment(pod)).unwrap_or_default();
            log.into_iter().for_each(|log| environment.secrets.extend(&log.secrets));
            if !self.events.mask_with(&failed.uid, environment) {
                self.signals.push(Signal::Dropped(Dropped::LateEvents));
            }
        }
        self.describe(failure, pod)
    }

    pub(super) fn environment(&self, pod: &Pod) -> Environment {
        let spec = self.config.redaction.enabled.then(|| pod.full_spec()).flatten();
        spec.map(|spec| Environment::of(&spec)).unwrap_or_default()
    }

    pub fn workload_of(&self, pod: &Pod) -> Workload {
        self.workloads.of_pod(pod, &self.config)
    }

    /// The owner of a Pod's workload, which for a Job only the Job itself shows.
    pub fn owner_of<'a>(&'a self, workload: &'a Workload) -> Option<&'a Owner> {
        self.jobs.get(&Key::of(workload.uid())).map_or(workload, |job| &job.workload).owner.as_ref()
    }

    pub fn is_opted_out(&self, pod: &Pod) -> bool {
        self.ignores(&pod.metadata) || pod.metadata.controller().is_some_and(|owner| self.job_is_ignored(&owner.uid))
    }

    /// Stands for a Pod that a person asked about, in which nothing has failed.
    pub fn snapshot(&self, pod: &Arc<Pod>, now: Timestamp) -> Failure {
        Failure::new(Arc::new(self.workload_of(pod)), Class::Run, Symptom::Requested, now, true)
            .of_pod(PodRef::held(pod))
            .in_container(main_container(pod).map(ContainerRef::current))
    }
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
