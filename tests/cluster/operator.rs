//! The operator, end to end: what it reports, what it keeps quiet about, and what becomes of a report.

mod caps;
mod cron_jobs;
mod detection;
mod episodes;
mod lifecycle;
mod silence;
mod start_up;

use crate::support::*;

fn latest(report: &Value) -> &Value {
    report["spec"]["occurrences"].as_array().and_then(|occurrences| occurrences.last()).unwrap_or(&Value::Null)
}

fn log_text(occurrence: &Value) -> &str {
    occurrence["log"]["text"].as_str().unwrap_or_default()
}

fn name(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap()
}

/// A Deployment or Job with a merge patch applied to its Pods' spec.
fn with_pod_spec(workload: Value, spec: Value) -> Value {
    merged(workload, json!({"spec": {"template": {"spec": spec}}}))
}

#[track_caller]
fn await_resolution(namespace: &Namespace, subject: &str, reason: &str) -> Value {
    namespace
        .await_report(subject, |report| report["status"]["phase"] == "Resolved" && report["status"]["reason"] == reason)
}

/// Watches deliver in order, so once a later failure has been reported, anything earlier would have been too.
#[track_caller]
fn await_all_reported(namespace: &Namespace) {
    let marker = unique("marker");
    namespace.create(&job(&marker, "exit 1"));
    namespace
        .await_report(&marker, |report| report["spec"]["outcome"] == "Failed" && report["status"]["phase"] == "Active");
}

/// The subjects of the namespace's reports, apart from markers.
fn reported(namespace: &Namespace) -> Vec<String> {
    let subjects =
        namespace.reports().into_iter().map(|report| report["spec"]["subject"]["name"].as_str().unwrap().to_owned());
    subjects.filter(|subject| !subject.starts_with("marker")).collect()
}
