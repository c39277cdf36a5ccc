//! Allows for a log that is only what was left of a paste, and may be a person's own words.

use super::partial;
use crate::{
    api::{Cause, Confidence, FailureReport, keys::LOG_ASSUMED_ANNOTATION},
    engine::{diagnose::Catalogue, report::status::set_diagnosis},
    model::ContainerInstance,
    view,
};

const CAVEAT: &str = "This rests on text that is assumed to be the log. Put `$ kubectl logs POD` above it if it is.";

pub fn is_about(report: &FailureReport, instance: &ContainerInstance) -> bool {
    let mut pods = report.spec.occurrences.iter().filter_map(|occurrence| occurrence.pod.as_ref());
    view::namespace(report) == instance.namespace && pods.any(|pod| pod.name == instance.pod)
}

/// The mark stays with a report that is saved and diagnosed again.
pub fn mark(report: &mut FailureReport) {
    report.metadata.annotations.get_or_insert_default().insert(LOG_ASSUMED_ANNOTATION.into(), "true".into());
}

/// What only that text shows is `Low`, and does not displace what is sure without it.
pub fn allow_for(report: &mut FailureReport, catalogue: &Catalogue) {
    if !report.metadata.annotations.as_ref().is_some_and(|all| all.contains_key(LOG_ASSUMED_ANNOTATION)) {
        return;
    }
    let mut without = report.clone();
    without.spec.occurrences.iter_mut().for_each(|occurrence| occurrence.log = None);
    set_diagnosis(&mut without, catalogue);
    partial::allow_for(&mut without, catalogue);
    let (Some(status), Some(known)) = (&mut report.status, without.diagnosis()) else { return };
    for finding in status.diagnosis.iter_mut().chain(&mut status.findings) {
        let quotes_it = finding.evidence.iter().any(|evidence| evidence.origin.starts_with("log"));
        if quotes_it && (finding.cause != known.cause || known.cause == Cause::Unknown) {
            finding.confidence = Confidence::Low;
            finding.advisories.push(CAVEAT.into());
        }
    }
    if known.confidence == Confidence::High && status.diagnosis.as_ref().is_some_and(|main| main.cause != known.cause) {
        status.findings.retain(|finding| finding.cause != known.cause);
        status.findings.extend(status.diagnosis.replace(known.clone()));
    }
}
