//! The other reports of a stored report's incident.

use std::sync::Arc;

use super::{
    Notes,
    cluster::{Action, Cluster, valid_name},
    victims,
};
use crate::{
    api::FailureReport,
    model::{Whole, kinds},
    view::{Context, Page, root_of},
};

pub struct Incident {
    /// Absent if the report is its own root, or the root has no report that this person may read.
    pub root: Option<FailureReport>,
    pub victims: Vec<FailureReport>,
}

impl Incident {
    pub async fn of(cluster: &Cluster, report: &FailureReport, notes: &dyn Notes) -> Self {
        Self { root: read_root(cluster, report).await, victims: victims::of(cluster, report, notes).await }
    }

    /// The report's page, with all of the incident.
    pub fn around(&self, page: Page, context: &Context) -> Page {
        let victims: Vec<_> = self.victims.iter().collect();
        page.with_victims(&victims).with_root(self.root.as_ref(), context).with_victims_quoted(&victims, context)
    }
}

async fn read_root(cluster: &Cluster, report: &FailureReport) -> Option<FailureReport> {
    let root = root_of(report)?;
    let action = Action::new("get", &kinds::REPORTS, Some(&root.namespace));
    let api = cluster.api::<Whole<FailureReport>>(&action).ok()?;
    let found = cluster.call(&action, api.get(valid_name(&root.report).ok()?)).await.ok()?;
    Some(Arc::unwrap_or_clone(found.object?).object)
}
