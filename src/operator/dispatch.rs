//! Carries out what the detector says. Nothing here waits, so no failure queues behind another.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use tokio::{sync::Semaphore, time::sleep};

use super::{capture::Capturer, endpoints::Health, reports::Reports};
use crate::{
    api::{Dropped, ReportId, ReportSummary},
    engine::{
        detect::{Detector, Failure, Signal},
        report::caps,
    },
    model::Observation,
};

const MAX_INSPECTIONS: usize = 64;
/// In ticks.
const RESTATE_EVERY: u64 = 10;

pub struct Dispatcher {
    pub reports: Arc<Reports>,
    capturer: Capturer,
    inspections: Arc<Semaphore>,
}

impl Dispatcher {
    pub fn new(reports: Arc<Reports>, capturer: Capturer) -> Self {
        Self { reports, capturer, inspections: Arc::new(Semaphore::new(MAX_INSPECTIONS)) }
    }

    pub fn observe(self: &Arc<Self>, observation: Observation) {
        self.ask(|detector| detector.observe(observation, Timestamp::now()));
    }

    pub async fn tick(self: Arc<Self>, health: Arc<Health>) {
        for tick in 1_u64.. {
            self.ask(|detector| detector.tick(Timestamp::now()));
            if tick % RESTATE_EVERY == 0 {
                self.restore_deleted_reports();
            }
            self.reports.metrics.queue_depth.with_label_values(&["captures"]).set(self.capturer.budget.in_use() as i64);
            health.tick();
            sleep(Duration::from_secs(1)).await;
        }
    }

    fn restore_deleted_reports(self: &Arc<Self>) {
        let reports = &self.reports;
        let signals = {
            let entries = reports.index.lock();
            let stored: Vec<_> = entries.candidates().collect();
            let is_missing = |wanted: &ReportSummary| {
                let namespace = if wanted.namespace.is_empty() { &reports.home } else { &wanted.namespace };
                let wanted = ReportSummary { namespace: namespace.clone(), ..wanted.clone() };
                !entries.reports.contains_key(&wanted.id())
                    && !reports.queue.contains(&wanted.id())
                    && caps::is_sure_of_a_place(&stored, &wanted, &reports.config.reports)
            };
            reports.detector.lock().restate(is_missing, Timestamp::now())
        };
        self.ask(|_| signals);
    }

    pub fn ask(self: &Arc<Self>, question: impl FnOnce(&mut Detector) -> Vec<Signal>) {
        let reports = &self.reports;
        let at_home = |name| ReportId { namespace: reports.home.clone(), name };
        let signals = question(&mut reports.detector.lock());
        for signal in signals {
            match signal {
                Signal::Failure(failure) => self.record(failure),
                Signal::JobFailed(failure) => reports.queue.add_job_failure(*failure),
                Signal::Amend(id, amendment) => {
                    let id = if id.namespace.is_empty() { at_home(id.name) } else { id };
                    reports.queue.amend(&id, amendment, || reports.index.contains(&id));
                }
                Signal::Node(trouble) => reports.queue.add_node_trouble(&at_home(trouble.report.clone()), *trouble),
                Signal::Follow(instance, risk) => reports.logs.follow(instance, risk),
                Signal::Release(container_id) => reports.logs.release(&container_id),
                Signal::Inspect { namespace, pod } => self.inspect(namespace, pod),
                Signal::Dropped(reason) => reports.metrics.count_drop(reason),
                Signal::Expected(reason) => reports.metrics.expected_node_changes.with_label_values(&[reason]).inc(),
            }
        }
    }

    fn record(self: &Arc<Self>, mut failure: Box<Failure>) {
        let (reports, now) = (&self.reports, Timestamp::now());
        let stored = reports
            .index
            .lock()
            .reports
            .get(&failure.report)
            .map(|entry| (entry.summary.symptom, entry.summary.last_seen));
        // A restart finds every lingering failure again. Its report, if it is as recent, has the evidence.
        let has_evidence = !failure.tally.witnessed
            && stored.is_some_and(|(symptom, seen)| symptom.is_some() && seen >= Some(failure.seen));
        let is_wanted = !has_evidence && (stored.is_some() || !failure.is_repeat);
        let ticket = is_wanted.then(|| self.capturer.admit(&mut failure, now)).flatten();
        if reports.queue.add_failure(&failure, ticket.is_some(), reports.leadership.term(), now)
            && let Some(ticket) = ticket
        {
            let this = self.clone();
            tokio::spawn(async move {
                let (queue, report) = (&this.reports.queue, failure.report.clone());
                let (evidence, reread) = this.capturer.capture(&failure, ticket, queue.await_room()).await;
                queue.add_evidence(&report, evidence);
                drop(failure);
                let Some(reread) = reread else { return };
                if let Some(evidence) = this.capturer.reread(reread).await {
                    queue.add_late_log(&report, evidence);
                }
            });
        }
    }

    fn inspect(self: &Arc<Self>, namespace: String, name: String) {
        let Ok(place) = self.inspections.clone().try_acquire_owned() else {
            return self.reports.metrics.count_drop(Dropped::InspectionsFull);
        };
        let this = self.clone();
        tokio::spawn(async move {
            if let Some(pod) = this.capturer.read_pod(&namespace, &name).await {
                this.ask(|detector| detector.inspect(&pod, Timestamp::now()));
            }
            drop(place);
        });
    }
}
