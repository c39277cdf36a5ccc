//! Carries out the pipeline's effects as the operator does, but keeps the drafts in memory.

use std::{collections::HashMap, sync::Arc};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use tokio::sync::Semaphore;

use super::drafts::{Drafts, Era, Standing};
use crate::{
    api::{Dropped, Log, ReportId},
    capture::{Capturer, ClusterState},
    engine::{
        detect::{Failure, Signal},
        evidence::describe::{ParsedPod, Surroundings},
        pipeline::{self, Effects, Pipeline, one_shot::NODE_REPORTS},
        report::{draft::Update, status::WorkloadHealth, summary::ReportSummary},
    },
    logs::Logs,
    model::{Change, ContainerInstance, Observation, Pod, Risk},
    text::redact::Environment,
};

const MAX_UNFINISHED_PODS: usize = 2000;
const MAX_INSPECTIONS: usize = 64;
/// A Pod that is deleted sooner than this was replaced, and not given up on.
const SHORTEST_WAIT: SignedDuration = SignedDuration::from_secs(3);

pub struct Recorder {
    /// The drafts may be locked while this is, and never the other way round.
    pub pipeline: Mutex<Pipeline>,
    pub drafts: Mutex<Drafts>,
    /// The Pods that are neither Ready nor done, by UID. Absent if nobody will ask about them.
    unfinished: Option<Mutex<HashMap<String, Arc<Pod>>>>,
    inspections: Arc<Semaphore>,
    capturer: Capturer,
    logs: Arc<Logs>,
}

fn is_unfinished(pod: &Pod) -> bool {
    let is_ready = pod.condition("Ready").is_some_and(|ready| ready.is_true());
    !pod.is_finished() && (pod.runs_to_completion() || !is_ready)
}

impl Recorder {
    pub fn new(pipeline: Pipeline, capturer: Capturer, logs: Arc<Logs>, keeps_unfinished: bool) -> Arc<Self> {
        Arc::new(Self {
            pipeline: Mutex::new(pipeline),
            drafts: Mutex::default(),
            unfinished: keeps_unfinished.then(Mutex::default),
            inspections: Arc::new(Semaphore::new(MAX_INSPECTIONS)),
            capturer,
            logs,
        })
    }

    pub fn observe(self: &Arc<Self>, observation: Observation) {
        match &observation {
            Observation::Pod(Change::Applied(pod)) => self.track(pod, pod.metadata.deletion_timestamp.is_some()),
            Observation::Pod(Change::Deleted(pod)) => self.track(pod, true),
            _ => {}
        }
        self.step(Standing::Failed, |pipeline, now| pipeline.observe(observation, now));
    }

    /// Helm deletes a hook that hangs, and may roll back, before it exits. What it gave up on is captured as it goes.
    fn track(self: &Arc<Self>, pod: &Arc<Pod>, is_going: bool) {
        let Some(unfinished) = &self.unfinished else { return };
        let earlier = unfinished.lock().remove(&pod.metadata.uid);
        if is_going {
            let has_waited = |pod: &Arc<Pod>| {
                pod.metadata
                    .creation_timestamp
                    .is_none_or(|at| Timestamp::now().duration_since(at).abs() >= SHORTEST_WAIT)
            };
            if let Some(earlier) = earlier.filter(has_waited) {
                self.step(Standing::Withdrawn, |pipeline, now| pipeline.unfinished_pod(&earlier, now));
            }
        } else if !is_unfinished(pod) {
            let has_ended_well = earlier.is_some() && pod.status.phase != "Failed";
            pod.containers().filter(|_| has_ended_well).for_each(|(_, status)| self.logs.release(&status.container_id));
        } else if unfinished.lock().len() >= MAX_UNFINISHED_PODS {
            self.drafts.lock().dropped += 1;
        } else {
            unfinished.lock().insert(pod.metadata.uid.clone(), pod.clone());
            if self.drafts.lock().began_at.is_some() {
                self.step(Standing::Failed, |pipeline, _| pipeline.follow_unfinished(pod));
            }
        }
    }

    /// Captures whatever is still waiting or running.
    pub fn stop_waiting(self: &Arc<Self>) {
        let pods: Vec<_> = self.unfinished.iter().flat_map(|pods| std::mem::take(&mut *pods.lock())).collect();
        for (_, pod) in pods {
            self.step(Standing::Unfinished, |pipeline, now| pipeline.unfinished_pod(&pod, now));
        }
        self.step(Standing::Unfinished, Pipeline::refused_controllers);
    }

    /// Forgets the drafts on what has recovered or gone.
    pub fn forget_what_is_over(&self, era: Era) {
        let summaries = self.drafts.lock().summaries(era);
        let states = self.pipeline.lock().sweep(&summaries.iter().collect::<Vec<_>>(), Timestamp::now());
        let over = summaries.iter().zip(states).filter(|(_, state)| state.health != WorkloadHealth::Failing);
        self.drafts.lock().forget(era, &over.map(|(summary, _)| summary.id()).collect());
    }

    pub fn step(self: &Arc<Self>, standing: Standing, step: impl FnOnce(&mut Pipeline, Timestamp) -> Vec<Signal>) {
        let signals = step(&mut self.pipeline.lock(), Timestamp::now());
        pipeline::interpret(signals, NODE_REPORTS, &mut Recording { recorder: self, standing });
    }
}

struct Recording<'a> {
    recorder: &'a Arc<Recorder>,
    standing: Standing,
}

impl Effects for Recording<'_> {
    fn stored<T>(&self, _: &ReportId, _: impl FnOnce(&ReportSummary) -> T) -> Option<T> {
        None
    }

    fn record(&mut self, mut failure: Box<Failure>, wants_evidence: bool) {
        let (recorder, now) = (self.recorder.clone(), Timestamp::now());
        let Some(era) = recorder.drafts.lock().add_failure(&failure, self.standing, now) else { return };
        let Some(ticket) = wants_evidence.then(|| recorder.capturer.admit(&mut failure, now)).flatten() else { return };
        recorder.drafts.lock().expect_evidence(era, &failure.report);
        tokio::spawn(async move {
            let (evidence, _) = recorder.capturer.capture(&failure, ticket, &*recorder, async {}).await;
            recorder.drafts.lock().add_evidence(era, &failure.report, evidence.occurrence, Timestamp::now());
        });
    }

    fn update(&mut self, report: ReportId, update: Update) {
        self.recorder.drafts.lock().update(&report, update, Timestamp::now());
    }

    fn follow(&mut self, instance: ContainerInstance, risk: Risk) {
        self.recorder.logs.follow(instance, risk);
    }

    fn release(&mut self, container_id: &str) {
        self.recorder.logs.release(container_id);
    }

    fn inspect(&mut self, namespace: String, name: String) {
        let Ok(place) = self.recorder.inspections.clone().try_acquire_owned() else {
            return self.count_drop(Dropped::InspectionsFull);
        };
        let recorder = self.recorder.clone();
        tokio::spawn(async move {
            let _place = place;
            if let Some(pod) = recorder.capturer.read_pod(&namespace, &name).await {
                recorder.step(Standing::Failed, |pipeline, now| pipeline.inspect(&pod, now));
            }
        });
    }

    fn count_drop(&mut self, _: Dropped) {
        self.recorder.drafts.lock().dropped += 1;
    }

    fn count_expected(&mut self, _: &'static str) {}
}

impl ClusterState for Recorder {
    fn surroundings(&self, failure: &Failure, pod: Option<&ParsedPod>) -> Surroundings {
        self.pipeline.lock().surroundings(failure, pod)
    }

    fn mask_late_events(&self, failure: &Failure, environment: Environment, log: Option<&Log>) {
        self.pipeline.lock().mask_late_events(failure, environment, log);
    }
}
