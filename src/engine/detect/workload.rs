//! What a Pod belongs to, and so which report it goes in.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use super::key::{Key, Presence};
use crate::{
    api::{
        Class, Owner, ReportId, Series, Subject,
        naming::{label_value, report_name},
    },
    config::Config,
    model::{Change, InvolvedObject, Meta, MetaOnly, OwnerReference, Pod},
};

const REVISION_ANNOTATIONS: [&str; 2] = ["deployment.kubernetes.io/revision", "rollout.argoproj.io/revision"];
const REVISION_LABELS: [&str; 3] = ["pod-template-hash", "rollouts-pod-template-hash", "controller-revision-hash"];

#[derive(Clone, Debug, PartialEq)]
pub struct Workload {
    pub namespace: String,
    pub subject: Subject,
    pub owner: Option<Owner>,
    /// A run has one report for all that befalls it. Anything else has one for each container and class of symptom.
    pub is_run: bool,
    /// Whether it is meant to end, and so has an outcome.
    pub can_finish: bool,
    pub team_labels: BTreeMap<String, String>,
}

impl Workload {
    pub(super) fn of_job(job: &Meta, config: &Config) -> Self {
        let controller = job.controller().map(|owner| Owner { kind: owner.kind.clone(), name: owner.name.clone() });
        Self {
            namespace: job.namespace.clone(),
            subject: subject("batch/v1", "Job", &job.name, &job.uid),
            owner: controller.or_else(|| labelled_owner(job, config)).or_else(|| prefix_owner(job)),
            is_run: true,
            can_finish: true,
            team_labels: team_labels(job, config),
        }
    }

    pub fn is_job(&self) -> bool {
        self.subject.kind == "Job" && self.subject.api_version.starts_with("batch/")
    }

    pub(super) fn uid(&self) -> &str {
        self.subject.uid.as_deref().unwrap_or_default()
    }

    pub(super) fn key(&self) -> Key {
        workload_key(&self.namespace, &self.subject, self.is_run)
    }

    /// Stands for all the runs that share this one's owner, or else its name.
    pub(super) fn series_key(&self) -> Key {
        Key::of((&self.namespace, Series::of(&self.subject, self.owner.as_ref(), self.is_run)))
    }

    pub(super) fn report_class(&self, class: Class) -> Class {
        if self.is_run { Class::Run } else { class }
    }

    pub fn report(&self, class: Class, container: &str) -> ReportId {
        let key = if self.is_run { self.uid().to_owned() } else { format!("{container}/{class:?}") };
        ReportId { namespace: self.namespace.clone(), name: report_name(&self.subject.kind, &self.subject.name, &key) }
    }
}

pub(super) fn workload_key(namespace: &str, subject: &Subject, is_run: bool) -> Key {
    Key::of((namespace, &subject.kind, &subject.name, subject.uid.as_ref().filter(|_| is_run)))
}

/// Who controls a ReplicaSet.
enum Parent {
    /// The usual case: the Deployment whose name it has, less the hash. Only the UID need be kept.
    Namesake(Box<str>),
    Nobody,
    Other(Box<Subject>),
}

#[derive(Default)]
pub(super) struct Workloads {
    replica_sets: HashMap<Key, (Parent, Presence, Option<std::num::NonZeroU32>)>,
    replica_sets_listed: bool,
    /// Lets the many troubled Pods of one workload share its description.
    shared: HashMap<Key, Arc<Workload>>,
}

impl Workloads {
    pub fn observe_replica_set(&mut self, change: Change<MetaOnly>) {
        match change {
            Change::Listing(scope) => {
                Presence::doubt(self.replica_sets.values_mut().map(|(_, presence, _)| presence), scope.as_deref());
            }
            Change::Listed(scope) => {
                self.replica_sets_listed = true;
                Presence::remove_vanished(&mut self.replica_sets, scope.as_deref(), |(_, presence, _)| presence);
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
                self.replica_sets
                    .insert(Key::of(&metadata.uid), (parent, Presence::new(&metadata.namespace), revision));
            }
            Change::Deleted(MetaOnly { metadata }) => drop(self.replica_sets.remove(&Key::of(&metadata.uid))),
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
        Workload {
            namespace: meta.namespace.clone(),
            subject,
            owner: is_run.then(|| labelled_owner(meta, config).or_else(prefix)).flatten(),
            is_run,
            can_finish: pod.runs_to_completion(),
            team_labels: team_labels(meta, config),
        }
    }

    /// The hash of the template that the Pod was made from, and its number if that is known.
    pub fn revision(&self, pod: &Meta) -> (String, Option<i64>) {
        let hash = REVISION_LABELS.iter().find_map(|key| pod.label(key)).unwrap_or_default();
        let of_replica_set = || Some(self.replica_sets.get(&Key::of(&pod.controller()?.uid))?.2?.get().into());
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
            is_run: false,
            can_finish: false,
            team_labels: BTreeMap::new(),
        }
    }

    fn above_replica_set(&self, replica_set: Subject, pod: Option<&Meta>) -> Subject {
        let named = |api_version, kind| subject(api_version, kind, without_hash(&replica_set.name), "");
        let has_hash =
            |label| pod.and_then(|pod| pod.label(label)).is_some_and(|hash| replica_set.name.ends_with(hash));
        match self.replica_sets.get(&Key::of(replica_set.uid.as_deref().unwrap_or_default())) {
            Some((Parent::Namesake(uid), ..)) => subject("apps/v1", "Deployment", without_hash(&replica_set.name), uid),
            Some((Parent::Other(parent), ..)) => (**parent).clone(),
            // The ReplicaSet is gone, or not among the files: its Pod's labels tell who made it.
            None if has_hash("rollouts-pod-template-hash") => named("argoproj.io/v1alpha1", "Rollout"),
            None if has_hash("pod-template-hash") || pod.is_none() => named("apps/v1", "Deployment"),
            Some((Parent::Nobody, ..)) | None => replica_set,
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

fn without_hash(name: &str) -> &str {
    name.rsplit_once('-').map_or(name, |(stem, _)| stem)
}

fn subject(api_version: &str, kind: &str, name: &str, uid: &str) -> Subject {
    let uid = Some(uid.to_owned()).filter(|uid| !uid.is_empty());
    Subject { api_version: api_version.into(), kind: kind.into(), name: name.into(), uid }
}

fn owner_subject(owner: &OwnerReference) -> Subject {
    subject(&owner.api_version, &owner.kind, &owner.name, &owner.uid)
}

fn labelled_owner(meta: &Meta, config: &Config) -> Option<Owner> {
    let values = |keys: &Vec<String>| keys.iter().map(|key| meta.label(key)).collect::<Option<Vec<_>>>();
    let values = config.reports.owner_labels.iter().filter_map(values).find(|values| !values.is_empty())?;
    Some(Owner { kind: "Labels".into(), name: values.join(".") })
}

fn prefix_owner(meta: &Meta) -> Option<Owner> {
    let prefix = meta.generate_name.trim_end_matches('-');
    (!prefix.is_empty()).then(|| Owner { kind: "NamePrefix".into(), name: prefix.into() })
}

fn team_labels(meta: &Meta, config: &Config) -> BTreeMap<String, String> {
    config.metrics.team_labels.iter().filter_map(|key| Some((key.clone(), meta.label(key)?.to_owned()))).collect()
}
