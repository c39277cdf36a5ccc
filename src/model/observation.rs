//! What a watch, or a file, shows.

use std::sync::Arc;

use super::{Controller, CronJob, Event, Job, MetaOnly, Node, Pod, Run};

/// One step of a watch.
pub enum Change<T> {
    /// A full list begins, of one namespace or of all.
    Listing(Option<String>),
    /// The list is complete: what it did not show is gone.
    Listed(Option<String>),
    Applied(T),
    /// The object's last state.
    Deleted(T),
}

impl<T> Change<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Change<U> {
        match self {
            Self::Listing(scope) => Change::Listing(scope),
            Self::Listed(scope) => Change::Listed(scope),
            Self::Applied(object) => Change::Applied(convert(object)),
            Self::Deleted(object) => Change::Deleted(convert(object)),
        }
    }
}

pub enum Observation {
    Pod(Change<Arc<Pod>>),
    Job(Change<Job>),
    Event(Change<Event>),
    Node(Change<Node>),
    ReplicaSet(Change<MetaOnly>),
    /// With the name of its kind, which the items of a list do not state.
    Controller(&'static str, Change<Controller>),
    CronJob(Change<CronJob>),
    Namespace(Change<MetaOnly>),
    /// A workflow engine's run in a saved file. In a cluster they are read on demand.
    Run(Run),
}
