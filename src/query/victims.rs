//! The reports that name another as their root.

use super::{Notes, cluster::Cluster};
use crate::{
    api::{FailureReport, keys, naming::label_value},
    engine::report::summary::ReportSummary,
    view,
};

/// From every namespace, or for someone who may not list them all, from the report's own. They come without evidence.
pub async fn of(cluster: &Cluster, report: &FailureReport, notes: &dyn Notes) -> Vec<FailureReport> {
    let name = label_value(ReportSummary::from(report).series().name);
    let labels = format!("{}={name}", keys::ROOT_LABEL);
    let keep = |mut other: FailureReport| {
        other.spec.occurrences.clear();
        (!view::victims(report, [&other]).is_empty()).then_some(other)
    };
    match cluster.reports(None, &labels, notes, keep).await {
        Ok(victims) => victims,
        Err(_) => cluster.reports(Some(view::namespace(report)), &labels, notes, keep).await.unwrap_or_default(),
    }
}
