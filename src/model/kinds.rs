//! The kinds that Coroner watches. The operator's watches and its check of permissions, a one-off read of a cluster,
//! and the reader of saved files all work from this table.

use std::sync::Arc;

use k8s_openapi::api::{apps::v1 as apps, batch::v1 as batch, core::v1 as core};
use serde::de::DeserializeOwned;

use super::{Change, Decode, Observation};

/// A kind of object, as the API server serves it and as Coroner asks for it.
#[derive(Debug, PartialEq)]
pub struct Kind {
    pub name: &'static str,
    pub group: &'static str,
    pub version: &'static str,
    pub plural: &'static str,
    /// Other groups under which a saved file may have it.
    pub other_groups: &'static [&'static str],
    pub is_namespaced: bool,
    /// Whether Coroner carries on without it, where it may not be listed or is not served.
    pub is_optional: bool,
    /// What the operator must be allowed to do with it.
    pub verbs: &'static [&'static str],
    pub label_selector: LabelSelector,
    pub stage: Stage,
}

/// When a person's label selector narrows a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LabelSelector {
    Always,
    /// For `diagnose -l`, but not for the operator's `watch.labelSelector`.
    OneOff,
    Never,
}

/// The order of the operator's first lists. A stage is complete before the next begins, so that whatever explains an
/// object is known when the object is judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Background,
    Events,
    Jobs,
    Pods,
}

pub const REPLICA_SETS: Kind =
    Kind { other_groups: &["extensions"], label_selector: LabelSelector::OneOff, ..Kind::of::<apps::ReplicaSet>() };
pub const NODES: Kind = Kind { is_namespaced: false, ..Kind::of::<core::Node>() };
pub const NAMESPACES: Kind = Kind { is_namespaced: false, is_optional: true, ..Kind::of::<core::Namespace>() };
pub const DEPLOYMENTS: Kind =
    Kind { is_optional: true, label_selector: LabelSelector::OneOff, ..Kind::of::<apps::Deployment>() };
pub const STATEFUL_SETS: Kind =
    Kind { is_optional: true, label_selector: LabelSelector::OneOff, ..Kind::of::<apps::StatefulSet>() };
pub const DAEMON_SETS: Kind =
    Kind { is_optional: true, label_selector: LabelSelector::OneOff, ..Kind::of::<apps::DaemonSet>() };
pub const CRON_JOBS: Kind =
    Kind { is_optional: true, label_selector: LabelSelector::Always, ..Kind::of::<batch::CronJob>() };
pub const EVENTS: Kind = Kind { other_groups: &["events.k8s.io"], stage: Stage::Events, ..Kind::of::<core::Event>() };
pub const JOBS: Kind = Kind { label_selector: LabelSelector::Always, stage: Stage::Jobs, ..Kind::of::<batch::Job>() };
pub const PODS: Kind = Kind {
    verbs: &["get", "list", "watch"],
    label_selector: LabelSelector::Always,
    stage: Stage::Pods,
    ..Kind::of::<core::Pod>()
};

/// Visits each watched kind, in the order in which they are observed. A row's model is the one that its
/// [`Observation`] holds, and a model says whether it needs only the metadata.
pub fn visit<V: Visitor>(visitor: &mut V) -> Vec<V::Output> {
    vec![
        visitor.visit(&NAMESPACES, |change| Observation::Namespace(owned(change))),
        visitor.visit(&DEPLOYMENTS, |change| Observation::Controller(DEPLOYMENTS.name, owned(change))),
        visitor.visit(&STATEFUL_SETS, |change| Observation::Controller(STATEFUL_SETS.name, owned(change))),
        visitor.visit(&DAEMON_SETS, |change| Observation::Controller(DAEMON_SETS.name, owned(change))),
        visitor.visit(&CRON_JOBS, |change| Observation::CronJob(owned(change))),
        visitor.visit(&REPLICA_SETS, |change| Observation::ReplicaSet(owned(change))),
        visitor.visit(&NODES, |change| Observation::Node(owned(change))),
        visitor.visit(&EVENTS, |change| Observation::Event(owned(change))),
        visitor.visit(&JOBS, |change| Observation::Job(owned(change))),
        visitor.visit(&PODS, Observation::Pod),
    ]
}

/// Read only to learn whether Coroner runs.
pub const LEASES: Kind = Kind::new("Lease", "coordination.k8s.io", "v1", "leases");

/// Reports are read wherever the watched kinds are, but they are conclusions, and so never an [`Observation`].
pub const REPORTS: Kind = Kind {
    verbs: &["get", "list", "watch", "create", "update", "patch", "delete"],
    ..Kind::new("FailureReport", "coroner.dev", "v1alpha1", "failurereports")
};

/// A namespace's own rules, which say nothing of what has failed.
pub const RULES: Kind =
    Kind { is_optional: true, ..Kind::new("FailureRule", "coroner.dev", "v1alpha1", "failurerules") };

/// Where Events about Nodes are kept, and the field selector that finds them there.
pub const NODE_EVENT_NAMESPACE: &str = "default";
pub const NODE_EVENT_SELECTOR: &str = "involvedObject.kind=Node";

/// The slim view of a watched kind.
pub trait Model: Decode + DeserializeOwned + Send + Sync + 'static {}

impl<T: Decode + DeserializeOwned + Send + Sync + 'static> Model for T {}

pub type Observe<T> = fn(Change<Arc<T>>) -> Observation;

/// Something to do for each kind. It is a trait because kube decodes into a type that is known when it is compiled.
pub trait Visitor {
    type Output;

    fn visit<T: Model>(&mut self, kind: &'static Kind, observe: Observe<T>) -> Self::Output;
}

/// The watched kinds, for those who need no model.
pub fn watched() -> Vec<&'static Kind> {
    struct Kinds;

    impl Visitor for Kinds {
        type Output = &'static Kind;

        fn visit<T: Model>(&mut self, kind: &'static Kind, _: Observe<T>) -> &'static Kind {
            kind
        }
    }
    visit(&mut Kinds)
}

/// Every kind that is read from a saved file.
pub fn with_reports() -> impl Iterator<Item = &'static Kind> {
    watched().into_iter().chain([&REPORTS, &RULES])
}

impl Kind {
    pub(super) const fn of<K: k8s_openapi::Resource>() -> Self {
        Self::new(K::KIND, K::GROUP, K::VERSION, K::URL_PATH_SEGMENT)
    }

    const fn new(name: &'static str, group: &'static str, version: &'static str, plural: &'static str) -> Self {
        Self {
            name,
            group,
            version,
            plural,
            other_groups: &[],
            is_namespaced: true,
            is_optional: false,
            verbs: &["list", "watch"],
            label_selector: LabelSelector::Never,
            stage: Stage::Background,
        }
    }

    /// Other groups have a `Job` or a `Node` too.
    pub fn is_served_by(&self, group: &str) -> bool {
        self.group == group || self.other_groups.contains(&group)
    }
}

fn owned<T: Clone>(change: Change<Arc<T>>) -> Change<T> {
    change.map(Arc::unwrap_or_clone)
}

#[cfg(test)]
mod tests {
    use kube::api::ApiResource;

    use super::*;
    use crate::api::FailureReport;

    #[test]
    fn reports_are_asked_for_as_the_crd_serves_them() {
        let served = ApiResource::erase::<FailureReport>(&());
        assert_eq!(
            [REPORTS.name, REPORTS.group, REPORTS.version, REPORTS.plural],
            [&*served.kind, &*served.group, &*served.version, &*served.plural]
        );
    }
}
