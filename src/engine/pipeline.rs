//! The one path from an observation to what must be done about it, for the operator and the command line alike.
//!
//! ```text
//! observation ─▶ detect ─▶ correlate ─▶ signals ─▶ interpret ─▶ Effects: the operator's, or a one-shot run's
//! ```

mod health;
mod impact;
mod interpret;
pub mod one_shot;
mod ongoing;
mod silence;
mod unfinished;
mod verdicts;
mod withheld;

use std::sync::Arc;

pub use health::SubjectState;
pub use interpret::{Effects, interpret};
use jiff::Timestamp;
pub use verdicts::WantedRun;

use super::{
    correlate::nodes::{NodeView, NodeWatch},
    detect::{Checked, Detector, Failure, JobView, PodRef, Signal},
    evidence::describe::{self, ParsedPod, Surroundings},
    state::events::oldest_first,
};
use crate::{
    api::{Log, Occurrence, Symptom},
    config::Config,
    model::{Change, Observation, Pod},
    text::redact::Environment,
};

/// All that is known of the cluster.
pub struct Pipeline {
    config: Arc<Config>,
    /// Whether every Pod in the cluster is observed, so that nodes' free room can be worked out.
    sees_all_pods: bool,
    detector: Detector,
    pub(super) nodes: NodeWatch,
    ongoing: ongoing::Ongoing,
    withheld: withheld::Withheld,
    absences: health::Absences,
    readings: impact::Readings,
    verdicts: verdicts::Verdicts,
}

impl Pipeline {
    pub fn new(config: Arc<Config>, sees_all_pods: bool) -> Self {
        Self {
            detector: Detector::new(config.clone()),
            nodes: NodeWatch::new(config.clone()),
            ongoing: ongoing::Ongoing::default(),
            withheld: withheld::Withheld::default(),
            absences: health::Absences::default(),
            readings: impact::Readings::default(),
            verdicts: verdicts::Verdicts::default(),
            config,
            sees_all_pods,
        }
    }

    pub fn observe(&mut self, observation: Observation, now: Timestamp) -> Vec<Signal> {
        if let Observation::Event(Change::Applied(event)) = &observation
            && (event.is_coroners() || !event.is_credible())
        {
            return Vec::new();
        }
        if let Observation::Run(run) = &observation {
            self.observe_run(run, now);
        }
        self.nodes.observe(&observation, &self.detector.workloads, now);
        let signals = self.detector.observe(observation, now);
        self.correlate(signals, now)
    }

    /// Says that every first list is complete: whatever appears from now on is seen from its beginning.
    pub fn synced(&mut self, now: Timestamp) -> Vec<Signal> {
        self.detector.synced();
        self.tick(now)
    }

    /// Finds what has now lasted too long. Call it about once a second, after [`Self::synced`].
    pub fn tick(&mut self, now: Timestamp) -> Vec<Signal> {
        let signals = self.detector.tick(now);
        let signals = self.withhold_ignored(signals);
        let mut signals = self.nodes.filter(signals, now);
        signals.extend(self.nodes.tick(now));
        self.ongoing.note(&mut signals);
        signals
    }

    /// Says that the watch on CronJobs may be behind.
    pub fn doubt_schedules(&mut self, now: Timestamp) {
        self.detector.doubt_schedules(now);
    }

    /// Takes a Pod that was read in answer to [`Signal::Inspect`].
    pub fn inspect(&mut self, pod: &Arc<Pod>, now: Timestamp) -> Vec<Signal> {
        let signals = self.detector.inspect(pod, now);
        self.correlate(signals, now)
    }

    /// Takes what a check of a Service has found.
    pub fn take_service(&mut self, namespace: &str, name: &str, checked: Checked, now: Timestamp) -> Vec<Signal> {
        let signals = self.detector.take_service(namespace, name, checked, now);
        self.correlate(signals, now)
    }

    /// Forgets the checks of all other Services.
    pub fn keep_only_services<'a>(&mut self, wanted: impl Iterator<Item = (&'a str, &'a str)>) {
        self.detector.services.keep_only(wanted);
    }

    fn correlate(&mut self, signals: Vec<Signal>, now: Timestamp) -> Vec<Signal> {
        let signals = self.withhold_ignored(signals);
        let mut signals = self.nodes.filter(signals, now);
        self.ongoing.note(&mut signals);
        signals
    }

    pub fn surroundings(&self, failure: &Failure, pod: Option<&ParsedPod>) -> Surroundings {
        let Some(PodRef { name, uid, node, .. }) = &failure.pod else { return Surroundings::default() };
        let Detector { events, workloads, candidates, pods, .. } = &self.detector;
        let (revision, revision_number) =
            pod.map(|parsed| workloads.revision(&parsed.pod.metadata)).unwrap_or_default();
        let unscheduled = pod.filter(|_| failure.symptom == Symptom::Pending && node.is_empty());
        let groups = |pod: &ParsedPod| candidates.groups(&pod.spec, &pod.requests, pods.values(), self.sees_all_pods);
        Surroundings {
            events: oldest_first(events.about(&failure.workload.namespace, "Pod", name, uid)),
            node: (!node.is_empty()).then(|| self.nodes.facts(node)),
            candidates: unscheduled.map(groups).unwrap_or_default(),
            revision,
            revision_number,
        }
    }

    /// For a caller that shares the pipeline with no one, and so may parse the Pod while it holds it.
    pub fn describe(&self, failure: &Failure, pod: Option<&Pod>) -> Occurrence {
        let pod = pod.map(|pod| ParsedPod::new(pod, &self.config));
        describe::occurrence(failure, pod.as_ref(), self.surroundings(failure, pod.as_ref()))
    }

    /// Has the events that still come about the Pod masked with what its spec and its log have shown.
    pub fn mask_late_events(&mut self, failure: &Failure, mut environment: Environment, log: Option<&Log>) {
        let Some(pod) = &failure.pod else { return };
        if let Some(log) = log {
            environment.secrets.extend(&log.secrets);
        }
        self.detector.mask_late_events(&pod.uid, environment);
    }

    /// Whether the Pod is one that may be reported, and it, its workload or its owner has this kind and name.
    pub fn belongs_to(&self, pod: &Pod, is_subject: impl Fn(&str, &str) -> bool) -> bool {
        let workload = self.detector.workload_of(pod);
        let belongs = is_subject("Pod", &pod.metadata.name)
            || is_subject(&workload.subject.kind, &workload.subject.name)
            || self.detector.owner_of(&workload).is_some_and(|owner| is_subject(&owner.kind, &owner.name));
        belongs && !self.detector.is_opted_out(pod)
    }

    pub fn fleet(&self) -> Vec<NodeView> {
        self.nodes.fleet()
    }

    pub fn jobs_seen(&self, wanted: impl Fn(&str, &str) -> bool) -> Vec<JobView> {
        self.detector.jobs_seen(wanted, |pod| self.nodes.withholds(pod))
    }
}
