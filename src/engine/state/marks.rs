//! Which Namespaces, Nodes and owners of Pods are ignored or muted. An object with neither annotation costs nothing.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::{
    key::Key,
    relist::{Presence, Relist},
};
use crate::model::{Change, Decode, Observation};

/// A deleted object's annotations hold while its Pods stop and its reports are brought up to date.
const HOLD: SignedDuration = SignedDuration::from_mins(2);

pub struct Mark {
    kind: &'static str,
    presence: Presence,
    pub is_ignored: bool,
    pub muted_until: Option<Timestamp>,
    pub deleted_at: Option<Timestamp>,
}

#[derive(Default)]
pub struct Marks(HashMap<Key, Mark>);

impl Marks {
    /// The namespace of a Node or a Namespace is empty.
    pub fn key(namespace: &str, kind: &str, name: &str) -> Key {
        Key::of((namespace, kind, name))
    }

    pub fn get(&self, namespace: &str, kind: &str, name: &str) -> Option<&Mark> {
        self.0.get(&Self::key(namespace, kind, name))
    }

    pub fn ignores(&self, object: Key) -> bool {
        self.0.get(&object).is_some_and(|mark| mark.is_ignored)
    }

    pub fn ignores_namespace(&self, name: &str) -> bool {
        self.ignores(Self::key("", "Namespace", name))
    }

    pub fn observe(&mut self, observation: &Observation, now: Timestamp) {
        match observation {
            Observation::Namespace(change) => self.apply("Namespace", change, |_| false, now),
            Observation::Node(change) => self.apply("Node", change, |_| false, now),
            Observation::ReplicaSet(change) => self.apply("ReplicaSet", change, |_| false, now),
            Observation::Controller(kind, change) => self.apply(kind, change, |it| it.spec.template.is_ignored(), now),
            Observation::Job(change) => self.apply("Job", change, |job| job.spec.template.is_ignored(), now),
            Observation::CronJob(change) => self.apply("CronJob", change, |it| it.has_ignored_template(), now),
            _ => {}
        }
    }

    pub fn forget_deleted(&mut self, now: Timestamp) {
        self.0.retain(|_, mark| mark.deleted_at.is_none_or(|deleted| now.duration_since(deleted) < HOLD));
    }

    fn apply<T: Decode>(
        &mut self,
        kind: &'static str,
        change: &Change<T>,
        has_ignored_template: impl Fn(&T) -> bool,
        now: Timestamp,
    ) {
        let object = match change {
            Change::Listing(scope) => {
                let of_kind = self.0.values_mut().filter(|mark| mark.kind == kind);
                return Relist::begin(of_kind.map(|mark| &mut mark.presence), scope.as_deref());
            }
            Change::Listed(scope) => {
                let of_kind = self.0.iter().filter(|(_, mark)| mark.kind == kind);
                for key in Relist::finish(of_kind.map(|(key, mark)| (key, &mark.presence)), scope.as_deref()) {
                    self.0.entry(key).and_modify(|mark| mark.deleted_at = mark.deleted_at.or(Some(now)));
                }
                return;
            }
            Change::Applied(object) | Change::Deleted(object) => object,
        };
        let meta = object.metadata();
        // An object in a saved file may have been given a namespace that its kind does not have.
        let namespace = if matches!(kind, "Namespace" | "Node") { "" } else { &meta.namespace };
        let mark = Mark {
            kind,
            presence: Presence::new(namespace),
            // A Node's report stands in for those of its Pods, so ignoring it for good would hide their outages.
            is_ignored: kind != "Node" && (meta.is_ignored() || has_ignored_template(object)),
            muted_until: meta.muted_until().filter(|until| now < *until),
            deleted_at: matches!(change, Change::Deleted(_)).then_some(now),
        };
        let key = Self::key(namespace, kind, &meta.name);
        // Every CronJob is kept, to tell one that has lost its annotation from one that is gone.
        if mark.is_ignored || mark.muted_until.is_some() || kind == "CronJob" {
            self.0.insert(key, mark);
        } else {
            self.0.remove(&key);
        }
    }
}
