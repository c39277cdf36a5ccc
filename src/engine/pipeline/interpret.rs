//! What each signal calls for.

use crate::{
    api::{Dropped, ReportId},
    engine::{
        detect::{Failure, Signal},
        report::{draft::Update, summary::ReportSummary},
    },
    model::{ContainerInstance, Risk},
};

/// Carries out the pipeline's decisions. No method has a default, so a new one cannot be ignored by accident.
pub trait Effects {
    /// Answers a question about the stored report, if there is one.
    fn stored<T>(&self, report: &ReportId, question: impl FnOnce(&ReportSummary) -> T) -> Option<T>;
    /// Counts a failure, and may gather its evidence if that is wanted.
    fn record(&mut self, failure: Box<Failure>, wants_evidence: bool);
    fn update(&mut self, report: ReportId, update: Update);
    fn follow(&mut self, instance: ContainerInstance, risk: Risk);
    fn release(&mut self, container_id: &str);
    fn inspect(&mut self, namespace: String, pod: String);
    fn count_drop(&mut self, reason: Dropped);
    fn count_expected(&mut self, reason: &'static str);
}

/// Reports on Nodes go in `operator_namespace`.
pub fn interpret(signals: Vec<Signal>, operator_namespace: &str, effects: &mut impl Effects) {
    let on_node = |name| ReportId { namespace: operator_namespace.to_owned(), name };
    for signal in signals {
        match signal {
            Signal::Failure(failure) => {
                let wants_evidence = wants_evidence(&failure, effects);
                effects.record(failure, wants_evidence);
            }
            Signal::JobFailed(failure) => effects.update(failure.report.clone(), Update::JobFailed(failure)),
            Signal::Amend(report, amendment) => effects.update(report, Update::Amend(amendment)),
            Signal::Node(failure) => effects.update(on_node(failure.report.clone()), Update::Node(failure)),
            Signal::AmendNode(name, amendment) => effects.update(on_node(name), Update::Amend(amendment)),
            Signal::Follow(instance, risk) => effects.follow(instance, risk),
            Signal::Release(container_id) => effects.release(&container_id),
            Signal::Inspect { namespace, pod } => effects.inspect(namespace, pod),
            Signal::Dropped(reason) => effects.count_drop(reason),
            Signal::Expected(reason) => effects.count_expected(reason),
        }
    }
}

fn wants_evidence(failure: &Failure, effects: &impl Effects) -> bool {
    let is_as_recent = |report: &ReportSummary| report.symptom.is_some() && report.last_seen >= Some(failure.seen);
    let (wants_evidence, decision) = match effects.stored(&failure.report, is_as_recent) {
        // A restart finds every lingering failure again.
        Some(true) if !failure.restarts.seen_live => (false, "reported already: the stored report has its evidence"),
        None if failure.is_repeat => (false, "passed over: it goes on, but its report is gone"),
        _ => (true, "reported"),
    };
    failure.trace(decision);
    wants_evidence
}
