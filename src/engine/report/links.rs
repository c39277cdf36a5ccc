//! What one report blames, and where it stands in a chain of failures.

use crate::api::{
    Cause, DependencyState, FailureReport, FailureReportStatus, Related, Relation, ReportId, Root, keys,
    naming::label_value,
};

/// What a report's own evidence blames.
#[derive(Clone, Debug, PartialEq)]
pub enum Lead {
    /// The Node's report.
    Node(ReportId),
    Dependency {
        target: Root,
        state: DependencyState,
        is_over: bool,
        ready: u32,
        node: String,
        port: Option<u16>,
    },
    /// By the name that Pods ask for it, which is empty for the default one.
    Scheduler(String),
}

/// Where a report stands in a chain. One that is its own root has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub root: Root,
    /// The report on what it could not reach.
    pub dependency: Option<ReportId>,
}

impl Lead {
    pub fn of(report: &FailureReport) -> Option<Self> {
        let spec = &report.spec;
        if let Some(Related { namespace, name, .. }) = spec.explained_by.clone() {
            return Some(Self::Node(ReportId { namespace, name }));
        }
        let main = report.diagnosis()?;
        if main.cause == Cause::SchedulerUnavailable {
            return Some(Self::Scheduler(spec.occurrences.last()?.pod.as_ref()?.scheduler.clone()));
        }
        let found = spec.dependency.as_deref().filter(|found| found.address == main.address)?;
        let (kind, name) = match (found.state, &found.workload) {
            (DependencyState::Misconfigured, _) | (DependencyState::NoReadyEndpoints, None) => {
                ("Service".into(), found.service.clone())
            }
            (
                DependencyState::ScaledToZero | DependencyState::NoReadyEndpoints | DependencyState::DnsFailing,
                Some(workload),
            ) => (workload.kind.clone(), workload.name.clone()),
            _ => return None,
        };
        Some(Self::Dependency {
            target: Root { namespace: found.namespace.clone(), kind, name, report: String::new() },
            state: found.state,
            is_over: found.is_over,
            ready: found.ready,
            node: found.node.clone(),
            port: found.address.rsplit_once(':').and_then(|(_, port)| port.parse().ok()),
        })
    }
}

impl Link {
    pub fn of(status: &FailureReportStatus) -> Option<Self> {
        let related = status.related.iter().find(|related| related.relation == Relation::Dependency);
        let dependency = related.map(|it| ReportId { namespace: it.namespace.clone(), name: it.name.clone() });
        Some(Self { root: status.root.clone()?, dependency })
    }

    pub fn set_in(link: Option<&Self>, report: &mut FailureReport) {
        // A merge patch takes no label away, so one that is a victim no more names itself.
        let labels = report.metadata.labels.get_or_insert_default();
        let own = labels.contains_key(keys::ROOT_LABEL).then_some(&report.spec.subject.name);
        let root = link.map(|link| &link.root.name).or(own);
        labels.extend(root.map(|name| (keys::ROOT_LABEL.to_owned(), label_value(name))));
        let status = report.status.get_or_insert_default();
        if Self::of(status).as_ref() == link {
            return;
        }
        status.root = link.map(|link| link.root.clone());
        status.related.retain(|related| related.relation != Relation::Dependency);
        let related = |ReportId { namespace, name }| Related { relation: Relation::Dependency, namespace, name };
        status.related.extend(link.and_then(|link| link.dependency.clone()).map(related));
    }
}
