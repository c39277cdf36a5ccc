//! Keeps an old failure from being taken for the one that a person is asking about.

use jiff::Timestamp;

use super::cluster::{Action, Cluster, valid_name};
use crate::{
    api::FailureReport,
    config::Period,
    model::{MetaOnly, kinds},
    view,
};

/// The reports whose failure was seen within the window, or what to say if there is none.
pub async fn within(
    cluster: &Cluster,
    mut reports: Vec<FailureReport>,
    since: Option<Period>,
    program: &str,
) -> Result<Vec<FailureReport>, String> {
    let now = Timestamp::now();
    let Some((since, latest)) = since.zip(reports.iter().max_by_key(|report| view::last_seen(report)).cloned()) else {
        return Ok(reports);
    };
    reports.retain(|report| view::is_seen_since(report, since.before(now)));
    if !reports.is_empty() {
        return Ok(reports);
    }
    let newer = newer_run(cluster, &latest, program).await.map(|notice| notice + "\n").unwrap_or_default();
    let (subject, age) = (view::subject(&latest), view::age(view::last_seen(&latest), now));
    Err(format!("{newer}no failure of {subject} was seen in the last {since}; the latest was {age} ago."))
}

/// Says so, if the Job or Pod that the report is about has given way to another of the same name.
pub async fn newer_run(cluster: &Cluster, report: &FailureReport, program: &str) -> Option<String> {
    let (subject, namespace) = (&report.spec.subject, view::namespace(report));
    let kind = match subject.kind.as_str() {
        "Job" => &kinds::JOBS,
        "Pod" => &kinds::PODS,
        _ => return None,
    };
    let uid = subject.uid.as_ref()?;
    let action = Action::new("get", kind, Some(namespace));
    let api = cluster.api::<MetaOnly>(&action).ok()?;
    // Whoever may read reports need not be allowed to read Jobs.
    let live = cluster.call(&action, api.get(valid_name(&subject.name).ok()?)).await.ok()?.object?;
    if live.metadata.uid == *uid {
        return None;
    }
    let (name, age) = (subject.kubectl_name(), view::age(live.metadata.creation_timestamp, Timestamp::now()));
    Some(format!(
        "A newer {name} was created {age} ago. This report is about an earlier run. To look at the newer one: \
         {program} diagnose -n {namespace}"
    ))
}
