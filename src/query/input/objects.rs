//! Picks the objects that matter out of documents, and fills in what the API server would have.

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;
use k8s_openapi::api::core::v1::PodSpec;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Error, Problem};
use crate::{
    api::{FailureReport, naming::short_hash},
    engine::enrich,
    model::{
        Change, Decode, FailureRule, Observation, Run, RunKind,
        kinds::{self, Kind, Model, Observe, Visitor},
        lookup,
        service::Service,
    },
};

struct Saved {
    origin: Arc<str>,
    kind: &'static str,
    object: Value,
}

#[derive(Default)]
pub struct Objects {
    saved: Vec<Saved>,
    /// Each object's place in `saved`, by UID, since the same one may be in several files.
    places: HashMap<String, usize>,
    /// UIDs by kind, namespace and name, for references that lack one.
    uids: HashMap<[String; 3], String>,
    pub rules: Vec<FailureRule>,
    saw_any: bool,
    newest: Option<Timestamp>,
}

#[derive(Default)]
pub struct Decoded {
    pub observations: Vec<Observation>,
    pub reports: Vec<FailureReport>,
    /// The objects that could not be decoded.
    pub errors: Vec<Error>,
}

pub fn is_object(document: &Value) -> bool {
    match document {
        Value::Array(items) => items.iter().any(is_object),
        _ if document["type"].is_string() && document["object"].is_object() => is_object(&document["object"]),
        _ => document["kind"].is_string() && (document["metadata"].is_object() || document["items"].is_array()),
    }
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
        let is_system = |pod: &Saved| pod.object["metadata"]["namespace"] == "kube-system";
        self.count("Node") > 0 && pods().any(is_system) && !pods().all(is_system)
    }

    pub fn count(&self, kind: &str) -> usize {
        self.saved.iter().filter(|saved| saved.kind == kind).count()
    }

    /// The latest moment that the objects tell of, which is about when they were saved.
    pub fn newest_time(&self) -> Option<Timestamp> {
        self.newest
    }

    /// Those that can be decoded.
    pub fn services(&self) -> Vec<Arc<Service>> {
        let saved = self.saved.iter().filter(|saved| saved.kind == lookup::SERVICES.name);
        saved.filter_map(|saved| typed(&saved.object).ok()).map(Arc::new).collect()
    }

    pub fn for_lookups(&self) -> enrich::Saved<'_> {
        enrich::Saved::new(self.saved.iter().map(|saved| (saved.kind, &saved.object)))
    }

    pub(super) fn add(&mut self, origin: &str, document: Value) {
        self.add_item(&origin.into(), document, "");
    }

    /// `implied` is the kind of a typed list's items, which do not state their own.
    fn add_item(&mut self, origin: &Arc<str>, mut object: Value, implied: &str) {
        let kind = object["kind"].as_str().unwrap_or(implied).to_owned();
        self.saw_any |= !kind.is_empty() && (object["apiVersion"].is_string() || is_object(&object));
        let is_watch_event = kind.is_empty() && object["type"].is_string();
        let inner = match &mut object {
            Value::Array(items) => std::mem::take(items),
            Value::Object(fields) if is_watch_event => fields.remove("object").into_iter().collect(),
            Value::Object(fields) if kind.is_empty() || kind.ends_with("List") => match fields.remove("items") {
                Some(Value::Array(items)) => items,
                _ => Vec::new(),
            },
            Value::Object(_) => return self.keep(origin, &kind, object),
            _ => Vec::new(),
        };
        inner.into_iter().for_each(|item| self.add_item(origin, item, kind.strip_suffix("List").unwrap_or_default()));
    }

    fn keep(&mut self, origin: &Arc<str>, kind: &str, mut object: Value) {
        let group = object["apiVersion"].as_str().map(|version| version.split_once('/').map_or("", |(group, _)| group));
        let is_wanted = |known: &&Kind| {
            known.name.eq_ignore_ascii_case(kind.trim()) && group.is_none_or(|group| known.is_served_by(group))
        };
        let watched = kinds::with_reports()
            .chain(lookup::KINDS.iter().copied())
            .find(is_wanted)
            .map(|known| (known.name, known.is_namespaced));
        let run = || RunKind::find(text(&object["apiVersion"]), kind).map(|run| (run.name, true));
        let Some((kind, is_namespaced)) = watched.or_else(run) else { return };
        lookup::keep_only_what_is_read(kind, &mut object);
        tidy(&mut object, "");
        if kind == kinds::RULES.name {
            let metadata = typed(&object["metadata"]).unwrap_or_default();
            return self.rules.push(FailureRule { metadata, spec: object["spec"].take(), ..FailureRule::default() });
        }
        self.newest = self.newest.max(newest_time(&object));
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
        let uid = object["metadata"]["uid"].as_str().filter(|uid| !uid.is_empty());
        let uid = uid.map_or_else(|| made_up_uid(&identity), str::to_owned);
        if kind != "FailureReport" {
            fill(&mut object, "/metadata", "uid", uid.clone());
        }
        let key = format!("{}/{uid}", identity.join("/"));
        self.uids.insert(identity, uid);
        let saved = Saved { origin: origin.clone(), kind, object };
        let version = |saved: &Saved| text(&saved.object["metadata"]["resourceVersion"]).parse::<u64>().ok();
        let place = *self.places.entry(key).or_insert(self.saved.len());
        match self.saved.get_mut(place) {
            Some(earlier) if version(earlier) > version(&saved) => {}
            Some(earlier) => *earlier = saved,
            None => self.saved.push(saved),
        }
    }

    pub fn decode(&self) -> Decoded {
        let mut decoded = Decoded::default();
        for Saved { origin, kind, object } in self.saved.iter().filter(|saved| !lookup::is_its_kind(saved.kind)) {
            let object = self.completed(kind, object.clone());
            let outcome = match kinds::visit(&mut Decoder { kind, object: &object }).into_iter().flatten().next() {
                Some(observation) => observation.map(|observation| decoded.observations.push(observation)),
                None if *kind != kinds::REPORTS.name => Run::decode(&object.to_string())
                    .map(|run| decoded.observations.push(Observation::Run(run)))
                    .map_err(|error| error.to_string()),
                None => typed(&object).map(|report| decoded.reports.push(report)),
            };
            if let Err(reason) = outcome {
                let object = format!("{kind} {}", text(&object["metadata"]["name"]));
                decoded.errors.push(Problem::Object { object, reason }.at(origin));
            }
        }
        decoded
    }

    /// Gives a hand-written or trimmed object the references and IDs that detection goes by.
    fn completed(&self, kind: &str, mut object: Value) -> Value {
        let namespace = text(&object["metadata"]["namespace"]).to_owned();
        let link = |reference: &mut Value| {
            let kind = text(&reference["kind"]);
            let identity =
                [kind, if kind == "Node" { "" } else { &namespace }, text(&reference["name"])].map(str::to_owned);
            fill(reference, "", "uid", self.uids.get(&identity).cloned().unwrap_or_else(|| made_up_uid(&identity)));
            identity
        };
        if let Some([owner]) = elements(&mut object, "/metadata/ownerReferences").get_mut(..) {
            fill(owner, "", "controller", true);
        }
        for owner in elements(&mut object, "/metadata/ownerReferences") {
            let [kind, ..] = link(owner);
            fill(owner, "", "apiVersion", if kind.ends_with("Job") { "batch/v1" } else { "apps/v1" });
        }
        for key in ["involvedObject", "regarding"] {
            if let Some(reference) = object.get_mut(key) {
                let [_, namespace, _] = link(reference);
                fill(reference, "", "namespace", namespace);
            }
        }
        if kind == "Pod" {
            fill(&mut object, "", "spec", json!({}));
            fill(&mut object, "/spec", "restartPolicy", "Always");
            fill(&mut object, "/spec", "containers", json!([]));
            let uid = text(&object["metadata"]["uid"]).to_owned();
            for list in ["/status/initContainerStatuses", "/status/containerStatuses"] {
                elements(&mut object, list).iter_mut().for_each(|status| identify_instances(status, &uid));
            }
        }
        object
    }
}

/// A waiting container keeps the ID of the instance that last ran.
fn identify_instances(status: &mut Value, pod_uid: &str) {
    let id = |instance| format!("unknown://{}", short_hash(&[pod_uid, text(&status["name"]), instance]));
    let stated = |value: &Value| value["containerID"].as_str().filter(|id| !id.is_empty()).map(str::to_owned);
    let is_waiting = status["state"]["waiting"].is_object();
    let own = stated(status).or_else(|| stated(&status["state"]["terminated"]));
    let last = stated(&status["lastState"]["terminated"]).or(own.clone().filter(|_| is_waiting));
    let last = last.unwrap_or_else(|| id("last"));
    let own = own.unwrap_or_else(|| if is_waiting { last.clone() } else { id("current") });
    if !is_waiting || status["lastState"]["terminated"].is_object() {
        fill(status, "", "containerID", own.clone());
    }
    for (pointer, id) in [("/state/terminated", own), ("/lastState/terminated", last)] {
        // The kubelet itself gives no ID to a container that it has lost.
        if status.pointer(pointer).is_some_and(|ended| ended["reason"] != "ContainerStatusUnknown") {
            fill(status, pointer, "containerID", id);
        }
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

fn made_up_uid([kind, namespace, name]: &[String; 3]) -> String {
    format!("unknown-{}", short_hash(&[kind, namespace, name]))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn elements<'a>(object: &'a mut Value, pointer: &str) -> &'a mut [Value] {
    object.pointer_mut(pointer).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// Sets a field that is absent or empty, if the object that should hold it exists.
fn fill(object: &mut Value, pointer: &str, key: &str, value: impl Into<Value>) {
    let Some(fields) = object.pointer_mut(pointer).and_then(Value::as_object_mut) else { return };
    if fields.get(key).is_none_or(|present| present == "") {
        fields.insert(key.to_owned(), value.into());
    }
}

/// Drops nulls, as Go does, and mends the scalars that people and converters mistype, such as an unquoted `True`.
fn tidy(value: &mut Value, key: &str) {
    const TEXT: [&str; 10] =
        ["name", "namespace", "uid", "resourceVersion", "status", "value", "values", "command", "args", "sizeLimit"];
    const TEXT_MAPS: [&str; 6] = ["labels", "annotations", "nodeSelector", "matchLabels", "requests", "limits"];
    const NUMBERS: [&str; 6] = ["count", "exitCode", "restartCount", "containerPort", "failed", "backoffLimit"];
    match value {
        Value::Object(fields) => {
            fields.retain(|name, field| !field.is_null() && name != "managedFields");
            let holds_text = TEXT_MAPS.contains(&key);
            fields.iter_mut().for_each(|(name, field)| tidy(field, if holds_text { "value" } else { name }));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| tidy(item, key)),
        Value::Bool(holds) if key == "status" => *value = if *holds { "True" } else { "False" }.into(),
        Value::Bool(_) | Value::Number(_) if TEXT.contains(&key) => *value = value.to_string().into(),
        Value::String(text) if NUMBERS.contains(&key) => restore_whole_number(&text.clone(), value),
        Value::Number(number) if number.is_f64() => restore_whole_number(&number.to_string(), value),
        _ => {}
    }
}

fn restore_whole_number(text: &str, value: &mut Value) {
    if let Ok(number) = text.trim_end_matches(".0").parse::<i64>() {
        *value = number.into();
    }
}

fn newest_time(value: &Value) -> Option<Timestamp> {
    let in_field = |(key, field): (&String, &Value)| match (key.as_str(), field) {
        // A deletion timestamp is the end of the grace period, which may not have come.
        ("annotations" | "labels" | "deletionTimestamp", _) => None,
        (key, Value::String(time)) if ["Time", "Timestamp", "At", "Seen"].iter().any(|end| key.ends_with(end)) => {
            time.parse().ok()
        }
        _ => newest_time(field),
    };
    match value {
        Value::Object(fields) => fields.iter().filter_map(in_field).max(),
        Value::Array(items) => items.iter().filter_map(newest_time).max(),
        _ => None,
    }
}
