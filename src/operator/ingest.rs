//! The only holder of the cluster's state. Watch events go in, and the pipeline's effects are carried out at once.
//!
//! Nothing here waits, so no failure queues behind another, and a log read starts within its watch event. Others see
//! the state through [`Snapshots`], or through the capture's [`ClusterState`].

use std::{sync::Arc, time::Duration};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use tokio::{sync::Semaphore, time::sleep};
use tracing::{Instrument, debug_span};

use super::{
    capture::{Capturer, ClusterState},
    endpoints::Health,
    queue::Queue,
    summaries::Summaries,
};
use crate::{
    api::{Dropped, Log, ReportId},
    config::Config,
    engine::{
        correlate::nodes::NodeView,
        detect::{Checked, Failure, JobView, Signal},
        evidence::describe::{ParsedPod, Surroundings},
        pipeline::{self, Effects, Pipeline, SubjectState, WantedRun},
        report::{caps, draft::Update, summary::ReportSummary},
    },
    k8s::{lease::Leadership, watch::Watches},
    logs::Logs,
    metrics::pipeline::PipelineMetrics,
    model::{ContainerInstance, Observation, Pod, Risk, Run, kinds},
    text::redact::Environment,
};

const MAX_INSPECTIONS: usize = 64;
const TICK: Duration = Duration::from_secs(1);
/// A process that has not run for this long has watch events still to read.
const PAUSE: SignedDuration = SignedDuration::from_secs(20);
/// How many ticks pass between two looks for deleted reports.
const RESTATE_EVERY: u64 = 10;

/// Where the pipeline's effects go.
pub struct Outputs {
    pub capturer: Capturer,
    pub logs: Arc<Logs>,
    pub queue: Arc<Queue>,
    pub summaries: Arc<Summaries>,
    pub leadership: Leadership,
    pub metrics: PipelineMetrics,
}

pub struct Ingest {
    config: Arc<Config>,
    operator_namespace: String,
    /// The queue and the summaries may be locked while this is, and never the other way round.
    pipeline: Mutex<Pipeline>,
    inspections: Arc<Semaphore>,
    to: Outputs,
}

impl Ingest {
    pub fn new(config: Arc<Config>, operator_namespace: String, to: Outputs) -> Arc<Self> {
        let sees_all_pods = config.watch.namespaces.is_empty() && config.watch.label_selector.is_empty();
        let pipeline = Mutex::new(Pipeline::new(config.clone(), sees_all_pods));
        Arc::new(Self {
            config,
            operator_namespace,
            pipeline,
            inspections: Arc::new(Semaphore::new(MAX_INSPECTIONS)),
            to,
        })
    }

    pub fn snapshots(self: &Arc<Self>) -> Snapshots {
        Snapshots(self.clone())
    }

    pub fn observe(self: &Arc<Self>, observation: Observation) {
        self.step(|pipeline| pipeline.observe(observation, Timestamp::now()));
    }

    /// Says that every first list is complete.
    pub fn synced(self: &Arc<Self>) {
        self.step(|pipeline| pipeline.synced(Timestamp::now()));
    }

    pub async fn tick(self: Arc<Self>, health: Arc<Health>, watches: Watches) {
        let mut last = Timestamp::now();
        for tick in 1_u64.. {
            let now = Timestamp::now();
            if now.duration_since(std::mem::replace(&mut last, now)) > PAUSE || watches.is_failing(&kinds::CRON_JOBS) {
                self.pipeline.lock().doubt_schedules(now);
            }
            self.step(|pipeline| pipeline.tick(Timestamp::now()));
            if tick % RESTATE_EVERY == 0 {
                self.restore_deleted_reports();
            }
            self.to.metrics.queue_depth.with_label_values(&["captures"]).set(self.to.capturer.in_use() as i64);
            health.tick();
            sleep(TICK).await;
        }
    }

    pub fn wanted_runs(&self, reports: &[&ReportSummary]) -> Vec<WantedRun> {
        self.pipeline.lock().wanted_runs(reports, Timestamp::now())
    }

    pub fn take_run(&self, wanted: &WantedRun, answer: Option<Option<&Run>>, at: Timestamp) {
        self.pipeline.lock().take_run(wanted, answer, at);
    }

    pub fn take_service(self: &Arc<Self>, namespace: &str, name: &str, checked: Checked, now: Timestamp) {
        self.step(|pipeline| pipeline.take_service(namespace, name, checked, now));
    }

    pub fn keep_only_services<'a>(&self, wanted: impl Iterator<Item = (&'a str, &'a str)>) {
        self.pipeline.lock().keep_only_services(wanted);
    }

    /// Gives their outcomes to the reports on workflow engines' steps.
    pub fn settle(self: &Arc<Self>, reports: &[&ReportSummary]) {
        self.with_freshened(reports, |reports| self.step(|pipeline| pipeline.settle(reports, Timestamp::now())));
    }

    /// A repeat may be held back for minutes, and its report must not seem quiet meanwhile.
    fn with_freshened<T>(&self, reports: &[&ReportSummary], work: impl FnOnce(&[&ReportSummary]) -> T) -> T {
        let freshen = |&report: &&ReportSummary| {
            let last_seen = self.to.queue.last_seen(&report.id()).filter(|seen| Some(*seen) > report.last_seen)?;
            Some(Box::new(ReportSummary { last_seen: Some(last_seen), ..report.clone() }))
        };
        let fresher: Vec<Option<Box<ReportSummary>>> = reports.iter().map(freshen).collect();
        work(&fresher.iter().zip(reports).map(|(fresh, stored)| fresh.as_deref().unwrap_or(stored)).collect::<Vec<_>>())
    }

    fn restore_deleted_reports(self: &Arc<Self>) {
        let Outputs { queue, summaries, .. } = &self.to;
        let entries = summaries.reader.state();
        let stored = summaries.candidates(&entries);
        let is_missing = |wanted: &ReportSummary| {
            let id = wanted.id();
            !queue.contains(&id)
                && !summaries.contains(&id)
                && caps::is_sure_of_a_place(&stored, wanted, &self.config.reports)
        };
        self.step(|pipeline| pipeline.restate(&self.operator_namespace, is_missing, Timestamp::now()));
    }

    fn step(mut self: &Arc<Self>, step: impl FnOnce(&mut Pipeline) -> Vec<Signal>) {
        let signals = step(&mut self.pipeline.lock());
        pipeline::interpret(signals, &self.operator_namespace, &mut self);
    }
}

impl Effects for &Arc<Ingest> {
    fn stored<T>(&self, report: &ReportId, question: impl FnOnce(&ReportSummary) -> T) -> Option<T> {
        self.to.summaries.get(report).map(|entry| question(&entry.summary))
    }

    fn record(&mut self, mut failure: Box<Failure>, wants_evidence: bool) {
        let now = Timestamp::now();
        let ticket = if wants_evidence { self.to.capturer.admit(&mut failure, now) } else { None };
        if !self.to.queue.add_failure(&failure, ticket.is_some(), self.to.leadership.term(), now) {
            return failure.trace("passed over: too many reports are waiting to be written");
        }
        let Some(ticket) = ticket else { return };
        let (ingest, span) = (Arc::clone(self), debug_span!("capture", report = %failure.report));
        let capture = async move {
            let (Outputs { capturer, queue, .. }, report) = (&ingest.to, failure.report.clone());
            let (evidence, reread) = capturer.capture(&failure, ticket, &*ingest, queue.await_room()).await;
            queue.add_evidence(&report, evidence);
            // A second read may be an hour away, and needs no Pod.
            drop(failure);
            let Some(reread) = reread else { return };
            if let Some(evidence) = capturer.reread(reread).await {
                queue.add_late_log(&report, evidence);
            }
        };
        tokio::spawn(capture.instrument(span));
    }

    fn update(&mut self, report: ReportId, update: Update) {
        self.to.queue.update(&report, update, &self.to.summaries);
    }

    fn follow(&mut self, instance: ContainerInstance, risk: Risk) {
        self.to.logs.follow(instance, risk);
    }

    fn release(&mut self, container_id: &str) {
        self.to.logs.release(container_id);
    }

    fn inspect(&mut self, namespace: String, name: String) {
        let Ok(place) = self.inspections.clone().try_acquire_owned() else {
            return self.count_drop(Dropped::InspectionsFull);
        };
        let ingest = Arc::clone(self);
        tokio::spawn(async move {
            let _place = place;
            if let Some(pod) = ingest.to.capturer.read_pod(&namespace, &name).await {
                ingest.step(|pipeline| pipeline.inspect(&pod, Timestamp::now()));
            }
        });
    }

    fn count_drop(&mut self, reason: Dropped) {
        self.to.metrics.count_drop(reason);
    }

    fn count_expected(&mut self, reason: &'static str) {
        self.to.metrics.expected_node_changes.with_label_values(&[reason]).inc();
    }
}

impl ClusterState for Ingest {
    fn surroundings(&self, failure: &Failure, pod: Option<&ParsedPod>) -> Surroundings {
        self.pipeline.lock().surroundings(failure, pod)
    }

    fn mask_late_events(&self, failure: &Failure, environment: Environment, log: Option<&Log>) {
        self.pipeline.lock().mask_late_events(failure, environment, log);
    }
}

/// Copies of what the controllers need to know about the cluster.
#[derive(Clone)]
pub struct Snapshots(Arc<Ingest>);

impl Snapshots {
    /// How each report's subject is doing. This looks at every Pod once.
    pub fn sweep(&self, reports: &[&ReportSummary], now: Timestamp) -> Vec<SubjectState> {
        self.0.with_freshened(reports, |reports| self.0.pipeline.lock().sweep(reports, now))
    }

    pub fn nodes(&self) -> Vec<NodeView> {
        self.0.pipeline.lock().fleet()
    }

    pub fn jobs(&self, wanted: impl Fn(&str, &str) -> bool) -> Vec<JobView> {
        self.0.pipeline.lock().jobs_seen(wanted)
    }

    pub fn belongs_to(&self, pod: &Pod, is_subject: impl Fn(&str, &str) -> bool) -> bool {
        self.0.pipeline.lock().belongs_to(pod, is_subject)
    }
}
