//! Finds a Pod's top controller, through its ReplicaSet if it has one.

use std::{
    collections::{BTreeMap, HashMap},
    num::NonZeroU32,
    sync::Arc,
};

use super::engines::{is_ci, step_of};
use super::subjects::{owner_subject, subject};
use super::workload::{Workload, labelled_owner, prefix_owner, team_labels};
use crate::{
    api::{Subject, naming::label_value},
    config::Config,
    engine::state::{
        key::Key,
        relist::{Presence, Relist},
    },
    model::{AppLabels, Change, InvolvedObject, Meta, MetaOnly, Pod},
};

const REVISION_ANNOTATIONS: [&str; 2] = ["deployment.kubernetes.io/revision", "rollout.argoproj.io/revision"];
const REVISION_LABELS: [&str; 3] = ["pod-template-hash", "rollouts-pod-template-hash", "controller-revision-hash"];

/// Who controls a ReplicaSet.
enum Parent {
    /// The usual case: the Deployment whose name it has, less the hash. Only the UID need be kept.
    Namesake(Box<str>),
    Nobody,
    Other(Box<Subject>),
}

struct ReplicaSet {
    parent: Parent,
    presence: Presence,
    revision: Option<NonZeroU32>,
}

#[derive(Default)]
pub struct Workloads {
    replica_sets: HashMap<Key, ReplicaSet>,
    replica_sets_listed: bool,
    /// Lets the many troubled Pods of one workload share its description.
    shared: HashMap<Key, Arc<Workload>>,
}

impl Workloads {
    pub fn observe_replica_set(&mut self, change: Change<MetaOnly>) {
        match change {
            Change::Listing(scope) => {
                Relist::begin(self.replica_sets.values_mut().map(|set| &mut set.presence), scope.as_deref());
            }
            Change::Listed(scope) => {
                self.replica_sets_listed = true;
                Relist::finish_and_remove(&mut self.replica_sets, scope.as_deref(), |set| &set.presence);
            }
            Change::Applied(MetaOnly { metadata }) => {
                let parent = match metadata.controller() {
                    Some(owner) if owner.kind == "Deployment" && owner.name == without_hash(&metadata.name) => {
                        Parent::Namesake(owner.uid.as_str().into())
                    }
                    Some(owner) => Parent::Other(Box::new(owner_subject(owner))),
                    None => Parent::Nobody,
                };
                let revision = REVISION_ANNOTATIONS.iter().find_map(|key| metadata.annotation(key)?.parse().ok());
                self.replica_sets.insert(
                    Key::of(&metadata.uid),
                    ReplicaSet { parent, presence: Presence::new(&metadata.namespace), revision },
                );
            }
            Change::Deleted(MetaOnly { metadata }) => {
                self.replica_sets.remove(&Key::of(&metadata.uid));
            }
        }
    }

    pub fn is_known_to_be_gone(&self, object: &InvolvedObject) -> bool {
        object.kind == "ReplicaSet"
            && self.replica_sets_listed
            && !self.replica_sets.contains_key(&Key::of(&object.uid))
    }

    pub fn of_pod(&self, pod: &Pod, config: &Config) -> Workload {
        let meta = &pod.metadata;
        // A static Pod is owned by its Node, which is not what anyone would search for.
        let controller = meta.controller().filter(|owner| owner.kind != "Node");
        let subject = match controller {
            Some(owner) if owner.kind == "ReplicaSet" => self.above_replica_set(owner_subject(owner), Some(meta)),
            Some(owner) => owner_subject(owner),
            None => subject("v1", "Pod", &meta.name, &meta.uid),
        };
        let is_run = controller.is_none() || pod.runs_to_completion();
        let prefix = || controller.is_none().then(|| prefix_owner(meta)).flatten();
        // Such a Pod ends with the status of the last thing that a person typed.
        let is_interactive =
            controller.is_none() && pod.runs_to_completion() && pod.spec.containers.iter().any(|it| it.stdin && it.tty);
        // A Job's own metadata says which step it is.
        let step = (pod.runs_to_completion() && subject.kind != "Job").then(|| step_of(meta)).flatten();
        let of_step = || step.as_ref().map(|step| step.owner());
        Workload {
            namespace: meta.namespace.clone(),
            subject,
            owner: is_run.then(|| labelled_owner(meta, config).or_else(prefix).or_else(of_step)).flatten(),
            is_run,
            can_finish: pod.runs_to_completion(),
            never_alerts: is_interactive || step.as_deref().is_some_and(is_ci),
            step,
            team_labels: team_labels(meta, config),
            app_labels: AppLabels::of(&meta.labels),
        }
    }

    /// The hash of the template that the Pod was made from, and its number if that is known.
    pub fn revision(&self, pod: &Meta) -> (String, Option<i64>) {
        let hash = revision_hash(pod);
        let of_replica_set = || Some(self.replica_sets.get(&Key::of(&pod.controller()?.uid))?.revision?.get().into());
        let of_daemon_set = || pod.label("pod-template-generation")?.parse().ok();
        (label_value(hash), of_replica_set().or_else(of_daemon_set))
    }

    /// The long-running workload of the controller that an event is about.
    pub fn of_controller(&self, object: &InvolvedObject) -> Workload {
        let own = subject(&object.api_version, &object.kind, &object.name, &object.uid);
        Workload {
            namespace: object.namespace.clone(),
            subject: if object.kind == "ReplicaSet" { self.above_replica_set(own, None) } else { own },
            owner: None,
            step: None,
            is_run: false,
            can_finish: false,
            never_alerts: false,
            team_labels: BTreeMap::new(),
            app_labels: AppLabels::default(),
        }
    }

    fn above_replica_set(&self, replica_set: Subject, pod: Option<&Meta>) -> Subject {
        let named = |api_version, kind| subject(api_version, kind, without_hash(&replica_set.name), "");
        let has_hash =
            |label| pod.and_then(|pod| pod.label(label)).is_some_and(|hash| replica_set.name.ends_with(hash));
        let known = self.replica_sets.get(&Key::of(replica_set.uid.as_deref().unwrap_or_default()));
        match known.map(|set| &set.parent) {
            Some(Parent::Namesake(uid)) => subject("apps/v1", "Deployment", without_hash(&replica_set.name), uid),
            Some(Parent::Other(parent)) => (**parent).clone(),
            // The ReplicaSet is gone, or not among the files: its Pod's labels tell who made it.
            None if has_hash("rollouts-pod-template-hash") => named("argoproj.io/v1alpha1", "Rollout"),
            None if has_hash("pod-template-hash") || pod.is_none() => named("apps/v1", "Deployment"),
            Some(Parent::Nobody) | None => replica_set,
        }
    }

    pub fn share(&mut self, workload: &Workload) -> Arc<Workload> {
        let shared = self.shared.entry(workload.key()).or_insert_with(|| Arc::new(workload.clone()));
        if **shared != *workload {
            *shared = Arc::new(workload.clone());
        }
        shared.clone()
    }

    pub fn forget_unused(&mut self) {
        self.shared.retain(|_, workload| Arc::strong_count(workload) > 1);
    }
}

/// A Pod's top controller, as far as its own metadata tells. It has no UID.
pub fn subject_of_pod(pod: &Meta) -> Subject {
    let subject = match pod.controller().filter(|owner| owner.kind != "Node") {
        Some(owner) if owner.kind == "ReplicaSet" => {
            Workloads::default().above_replica_set(owner_subject(owner), Some(pod))
        }
        Some(owner) => owner_subject(owner),
        None => subject("v1", "Pod", &pod.name, ""),
    };
    Subject { uid: None, ..subject }
}

/// Stands for the template that the Pod was made from.
pub fn revision_hash(pod: &Meta) -> &str {
    REVISION_LABELS.iter().find_map(|key| pod.label(key)).unwrap_or_default()
}

fn without_hash(name: &str) -> &str {
    name.rsplit_once('-').map_or(name, |(stem, _)| stem)
}
