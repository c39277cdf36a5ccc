//! Picks the objects that matter out of documents, and accounts for each one that it does not keep.

mod complete;
mod head;
mod room;

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;
use k8s_openapi::api::core::v1::PodSpec;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::{
    complete::{MAX_CONTAINERS, completed, fill, made_up_uid, text},
    head::{Head, Reading},
    room::Room,
};
use super::{Omissions, Problem, json};
use crate::{
    api::{FailureReport, naming::short_hash},
    engine::{enrich, state::key::Key},
    model::{
        Change, Decode, FailureRule, Observation, Run,
        claim::Claim,
        kinds::{self, Kind, Model, Observe, Visitor},
        lookup,
        service::Service,
    },
};
pub(super) use head::{holds_an_object, known_kind};

/// The most that one object may weigh, as [`json::weight`] counts. A Pod weighs a few hundred.
const MAX_WEIGHT: usize = 600_000;
/// The API server takes 3 MiB at most, before indentation.
const MAX_OBJECT_BYTES: usize = 16 << 20;
const MAX_LIST: usize = 20_000;

struct Saved {
    origin: Arc<str>,
    kind: &'static str,
    namespace: Box<str>,
    name: Box<str>,
    version: Option<u64>,
    json: Box<str>,
}

#[derive(Default)]
pub struct Objects {
    saved: Vec<Saved>,
    /// Each object's place in `saved`, by UID, since the same one may be in several files.
    places: HashMap<Key, usize>,
    /// UIDs by kind, namespace and name, for references that lack one.
    uids: HashMap<Key, String>,
    pub rules: Vec<FailureRule>,
    saw_any: bool,
    newest: Option<Timestamp>,
    bytes: usize,
    pub(super) room: Room,
}

impl Objects {
    /// Whether there was no Kubernetes object at all, not even an empty list or an unrelated kind.
    pub fn saw_none(&self) -> bool {
        !self.saw_any
    }

    pub fn has_only_rules(&self) -> bool {
        self.saved.is_empty() && !self.rules.is_empty()
    }

    pub fn has_workloads(&self) -> bool {
        self.saved.iter().any(|saved| matches!(saved.kind, "Pod" | "Job" | "FailureReport"))
    }

    /// Whether the files look like a dump of every namespace: they hold nodes, the system's Pods and others.
    pub fn is_whole_cluster(&self) -> bool {
        let pods = || self.saved.iter().filter(|saved| saved.kind == "Pod");
        let is_system = |pod: &Saved| &*pod.namespace == "kube-system";
        self.count("Node") > 0 && pods().any(is_system) && !pods().all(is_system)
    }

    pub fn count(&self, kind: &str) -> usize {
        self.saved.iter().filter(|saved| saved.kind == kind).count()
    }

    /// The latest moment that the objects tell of, which is about when they were saved.
    pub fn newest_time(&self) -> Option<Timestamp> {
        self.newest
    }

    /// How many reports may be made of them.
    pub fn room_for_reports(&self) -> usize {
        self.room.for_reports()
    }

    pub fn services(&self) -> Vec<Arc<Service>> {
        self.mentioning(lookup::SERVICES.name, "").map(Arc::new).collect()
    }

    /// Those of a kind whose text holds `word`, and that can be decoded.
    pub fn mentioning<T: DeserializeOwned>(&self, kind: &str, word: &str) -> impl Iterator<Item = T> {
        let saved = self.saved.iter().filter(move |saved| saved.kind == kind && saved.json.contains(word));
        saved.filter_map(|saved| serde_json::from_str(&saved.json).ok())
    }

    pub fn for_lookups(&self) -> enrich::Saved<'_> {
        enrich::Saved::new(self.saved.iter().map(|it| ([it.kind, &it.namespace, &it.name], (*it.json).into())))
    }

    pub(super) fn origin_of_only_pod(&self) -> Option<&str> {
        let mut pods = self.saved.iter().filter(|saved| saved.kind == "Pod");
        pods.next().filter(|_| pods.next().is_none()).map(|pod| &*pod.origin)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn has(&self, kind: &str, namespace: &str, name: &str) -> bool {
        self.uids.contains_key(&Key::of([kind, namespace, name]))
    }

    /// Each object's kind, namespace and name.
    pub(super) fn identities(&self) -> impl Iterator<Item = [&str; 3]> {
        self.saved.iter().map(|saved| [saved.kind, &saved.namespace, &saved.name])
    }

    /// Takes a stream of valid JSON.
    pub(super) fn add(&mut self, origin: &Arc<str>, stream: &str, omissions: &mut Omissions) {
        json::documents(stream).for_each(|document| self.add_item(origin, document, None, omissions));
    }

    /// `list` is the kind of the list that it is in. The items of a typed list do not state their own.
    fn add_item(&mut self, origin: &Arc<str>, item: &str, list: Option<&str>, omissions: &mut Omissions) {
        if item.starts_with('[') {
            return json::for_each(item, &mut |_, element| self.add_item(origin, element, list, omissions));
        }
        let head = Head::of(item, list);
        let reading = head.reading();
        self.saw_any |= head.is_of_kubernetes();
        let outcome = match reading {
            Reading::Unrelated => Ok(()),
            Reading::Wrapper(inner) => return self.add_item(origin, inner, None, omissions),
            Reading::List(items) => return self.add_item(origin, items, Some(&head.kind), omissions),
            Reading::OtherKind => return omissions.pass_over(&head.kind),
            Reading::Faulty(reason) => Err(reason),
            Reading::Wanted { kind, is_namespaced } => {
                self.tree(item).and_then(|object| self.keep(origin, kind, is_namespaced, object, omissions))
            }
        };
        if let Err(reason) = outcome {
            omissions.error(Problem::Object { object: head.title(), reason }.at(origin));
        }
    }

    fn tree(&self, item: &str) -> Result<Value, String> {
        if json::weight(item) > MAX_WEIGHT {
            return Err("it has more fields and list entries than the limit for one object".into());
        }
        if item.len() > MAX_OBJECT_BYTES {
            return Err(format!("it is larger than the limit of {} MiB for one object", MAX_OBJECT_BYTES >> 20));
        }
        if item.len() > self.room.left() {
            return Err(
                "the objects need more memory than the limit for files of this size; give fewer at a time".into()
            );
        }
        serde_json::from_str(item).map_err(|error| error.to_string())
    }

    fn keep(
        &mut self,
        origin: &Arc<str>,
        kind: &'static str,
        is_namespaced: bool,
        mut object: Value,
        omissions: &mut Omissions,
    ) -> Result<(), String> {
        lookup::keep_only_what_is_read(kind, &mut object);
        complete::tidy(&mut object, "");
        if kind == kinds::RULES.name {
            self.room.take_tree(&object.to_string());
            let metadata = typed(&object["metadata"]).unwrap_or_default();
            self.rules.push(FailureRule { metadata, spec: object["spec"].take(), ..FailureRule::default() });
            return Ok(());
        }
        self.newest = self.newest.max(complete::newest_time(&object));
        let about = ["involvedObject", "regarding"].iter().find_map(|key| object[key]["namespace"].as_str());
        let namespace = if is_namespaced { about.unwrap_or("default") } else { "" }.to_owned();
        if object["metadata"]["name"].is_null() {
            let name = format!("{}{}", text(&object["metadata"]["generateName"]), short_hash(&[&object.to_string()]));
            fill(&mut object, "", "metadata", json!({}));
            fill(&mut object, "/metadata", "name", name);
        }
        fill(&mut object, "/metadata", "namespace", namespace);
        let identity =
            [kind, text(&object["metadata"]["namespace"]), text(&object["metadata"]["name"])].map(str::to_owned);
        let [_, namespace, name] = identity.each_ref().map(String::as_str);
        if kind == "Pod" && complete::drop_excess_containers(&mut object) {
            omissions
                .warn(format!("of the containers of Pod {name}, only the {MAX_CONTAINERS} that look worst are read"));
        }
        if complete::longest_list(&object) > MAX_LIST {
            return Err(format!("one of its lists is longer than the limit of {MAX_LIST} entries"));
        }
        // A lookup would take one that it cannot decode for one that was not saved.
        if kind == lookup::SERVICES.name {
            typed::<Service>(&object)?;
        } else if kind == lookup::CLAIMS.name {
            typed::<Claim>(&object)?;
        }
        let uid = object["metadata"]["uid"].as_str().filter(|uid| !uid.is_empty());
        let uid = uid.map_or_else(|| made_up_uid(&identity), str::to_owned);
        if kind != "FailureReport" {
            fill(&mut object, "/metadata", "uid", uid.clone());
        }
        let place = *self.places.entry(Key::of((&identity, &uid))).or_insert(self.saved.len());
        self.uids.insert(Key::of([kind, namespace, name]), uid);
        let (version, json) = (text(&object["metadata"]["resourceVersion"]).parse().ok(), object.to_string());
        self.bytes += json.len();
        self.room.take(kind, &object, &json);
        let (namespace, name) = (namespace.into(), name.into());
        let saved = Saved { origin: origin.clone(), kind, namespace, name, version, json: json.into() };
        match self.saved.get_mut(place) {
            Some(earlier) if earlier.version > saved.version => {}
            Some(earlier) => *earlier = saved,
            None => self.saved.push(saved),
        }
        Ok(())
    }

    /// Hands over each observation, and gives the reports.
    pub fn decode(&self, omissions: &mut Omissions, observe: &mut dyn FnMut(Observation)) -> Vec<FailureReport> {
        let mut reports = Vec::new();
        for Saved { origin, kind, name, json, .. } in self.saved.iter().filter(|it| !lookup::is_its_kind(it.kind)) {
            let object = completed(kind, serde_json::from_str(json).unwrap_or_default(), &self.uids);
            let outcome = match kinds::visit(&mut Decoder { kind, object: &object }).into_iter().flatten().next() {
                Some(observation) => observation.map(&mut *observe),
                None if *kind != kinds::REPORTS.name => Run::decode(&object.to_string())
                    .map(|run| observe(Observation::Run(run)))
                    .map_err(|error| error.to_string()),
                None => typed(&object).map(|report| reports.push(report)),
            };
            if let Err(reason) = outcome {
                omissions.error(Problem::Object { object: format!("{kind} {name}"), reason }.at(origin));
            }
        }
        reports
    }
}

/// Decodes an object with the model of its own kind, and gives nothing for the other kinds.
struct Decoder<'a> {
    kind: &'a str,
    object: &'a Value,
}

impl Visitor for Decoder<'_> {
    type Output = Option<Result<Observation, String>>;

    fn visit<T: Model>(&mut self, kind: &'static Kind, observe: Observe<T>) -> Self::Output {
        (kind.name == self.kind).then(|| {
            let model = slim(self.object)?;
            if *kind == kinds::PODS {
                typed::<PodSpec>(&self.object["spec"]).map_err(|reason| format!("spec.{reason}"))?;
            }
            Ok(observe(Change::Applied(Arc::new(model))))
        })
    }
}

fn slim<T: Model>(object: &Value) -> Result<T, String> {
    let decoded = serde_json::to_string(object).and_then(|json| T::decode(&json));
    // Decoding again finds the field to blame.
    decoded.map_err(|error| typed::<T>(object).err().unwrap_or_else(|| error.to_string()))
}

fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(|error| error.to_string())
}
