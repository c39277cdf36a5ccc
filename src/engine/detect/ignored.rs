//! What `coroner.dev/ignore` covers. It is detected like anything else, so that the truth is at hand when the
//! annotation is taken off, and the pipeline withholds it.

use super::{Detector, Failure};
use crate::{
    engine::{
        owners::Workload,
        state::{key::Key, marks::Marks, pods::PodRecord},
    },
    model::Meta,
};

pub(super) fn controller_key(pod: &Meta) -> Key {
    let (kind, name) = pod.controller().map_or(("", ""), |owner| (&owner.kind, &owner.name));
    Marks::key(&pod.namespace, kind, name)
}

impl Detector {
    pub fn ignores_failure(&self, failure: &Failure) -> bool {
        let ignores_pod = failure.pod.as_ref().is_some_and(|pod| match &pod.object {
            Some(object) => self.ignores_pod(&object.metadata),
            None => self.ignores_pod_with_uid(&pod.uid),
        });
        ignores_pod || self.ignores_workload(&failure.workload)
    }

    /// By its own annotation, its owner's or its namespace's.
    pub fn ignores_workload(&self, workload: &Workload) -> bool {
        let is_ignored = |kind: &str, name: &str| self.marks.ignores(Marks::key(&workload.namespace, kind, name));
        self.marks.ignores_namespace(&workload.namespace)
            || is_ignored(&workload.subject.kind, &workload.subject.name)
            || self.owner_of(workload).is_some_and(|owner| is_ignored(&owner.kind, &owner.name))
    }

    /// By its own annotation or its controller's.
    pub(super) fn ignores_pod(&self, pod: &Meta) -> bool {
        pod.is_ignored() || self.marks.ignores(controller_key(pod))
    }

    pub fn ignores_pod_with_uid(&self, uid: &str) -> bool {
        self.pods.get(&Key::of(uid)).is_some_and(|record| self.ignores_record(record))
    }

    pub(super) fn ignores_record(&self, pod: &PodRecord) -> bool {
        pod.is_ignored || self.marks.ignores(pod.controller)
    }
}
