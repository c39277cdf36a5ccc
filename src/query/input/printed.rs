//! Turns what kubectl prints for people back into objects, which then go the way of any others.

pub mod events;
pub mod fields;
mod flattened;
mod kinds;
mod pod;
mod sketch;
mod spec;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

pub use self::sketch::UNKNOWN_EXIT_CODE;
use self::{events::Event, fields::Field, pod::Clock};
use super::{Objects, Omissions, Problem, objects::known_kind};
use crate::engine::state::key::Key;

/// The name of a Pod of which only the `Events:` of its description were pasted, if they do not name it.
const UNNAMED: &str = "unnamed";
/// The tables of events may have this many rows, and one more for every [`ROW_BYTES`]. Real rows are longer.
const FREE_ROWS: usize = 50_000;
const ROW_BYTES: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Description,
    /// The end of a description, without the rest.
    DescribedEvents,
    EventTable,
}

pub struct Section<'a> {
    pub layout: Layout,
    /// The one in the command, if that was pasted too.
    pub namespace: &'a str,
    pub text: &'a str,
    pub line: usize,
}

struct Held {
    origin: Arc<str>,
    layout: Layout,
    namespace: Box<str>,
    text: Box<str>,
    line: usize,
}

#[derive(Default)]
pub struct Printed {
    sections: Vec<Held>,
    bytes: usize,
}

/// What an object was made from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    Description,
    Events,
}

#[derive(Default)]
pub struct Converted {
    /// About when it was printed.
    pub at: Option<Timestamp>,
    bases: HashMap<Key, Basis>,
}

impl Converted {
    pub fn basis(&self, kind: &str, namespace: &str, name: &str) -> Option<Basis> {
        self.bases.get(&Key::of([kind, if kind == "Node" { "" } else { namespace }, name])).copied()
    }
}

/// The events about each kind, namespace and name, with where they were found.
type Listed<'a> = BTreeMap<[String; 3], (&'a Arc<str>, Vec<Event<'a>>)>;

impl Printed {
    pub fn is_empty(&self) -> bool {
        self.sections.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn add(&mut self, origin: &Arc<str>, Section { layout, namespace, text, line }: Section) {
        let margin = " ".repeat(fields::margin(text));
        let is_headless = layout == Layout::Description && !text.trim_start().starts_with("Name:");
        let head = if is_headless { self.head_for(text, namespace, &margin) } else { String::new() };
        let text = format!("{head}{margin}{}", super::text::straightened(text.trim_start()));
        let is_flattened = layout == Layout::Description && flattened::is_flattened(&text);
        let text = if is_flattened { flattened::indented(&text) } else { text }.into_boxed_str();
        self.bytes += text.len();
        self.sections.push(Held { origin: origin.clone(), layout, namespace: namespace.into(), text, line });
    }

    /// The first lines of a Pod's description that was pasted without them, as far as its events tell.
    fn head_for(&self, text: &str, namespace: &str, margin: &str) -> String {
        let events = events::all(text, events::described_row);
        let unnamed = if self.is_empty() { UNNAMED.into() } else { format!("{UNNAMED}-{}", self.sections.len()) };
        let (namespace, name) = events.iter().find_map(Event::named_pod).unwrap_or((namespace, &unnamed));
        let has_namespace = text.trim_start().starts_with("Namespace:");
        let namespace = if has_namespace { String::new() } else { format!("{margin}Namespace: {namespace}\n") };
        format!("{margin}Name: {name}\n{namespace}")
    }

    pub fn convert(self, objects: &mut Objects, omissions: &mut Omissions, at: Option<Timestamp>) -> Converted {
        if self.sections.is_empty() {
            return Converted::default();
        }
        let descriptions = || self.sections.iter().filter(|held| held.layout == Layout::Description);
        let described = || descriptions().filter_map(|held| Description::of(held).ok());
        let newest = described().filter_map(|it| it.newest_time()).max().max(objects.newest_time());
        // With no time anywhere, it was printed a moment ago.
        let now =
            at.or(newest).unwrap_or_else(|| Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default());
        let mut namespaces = Namespaces::default();
        objects.identities().for_each(|identity| namespaces.note(identity));
        let mut addresses = HashSet::new();
        for description in described() {
            namespaces.note(description.identity);
            addresses.extend(description.fields.text("IP").map(Key::of));
        }
        let mut listed = self.listed_events(&mut namespaces, omissions);

        let mut converter = Converter { objects, omissions, now, addresses, bases: HashMap::new() };
        for held in descriptions() {
            match Description::of(held) {
                Ok(description) => converter.add_description(held, description, &mut listed),
                Err(Some(problem)) => converter.omissions.error(problem.at(&held.origin)),
                Err(None) => converter.omissions.pass_over("a description of another kind"),
            }
        }
        converter.add_listed(listed);
        Converted { at: Some(now), bases: converter.bases }
    }

    fn listed_events(&self, namespaces: &mut Namespaces, omissions: &mut Omissions) -> Listed<'_> {
        let (mut rows, mut allowed) = (Vec::new(), FREE_ROWS);
        for held in self.sections.iter().filter(|held| held.layout != Layout::Description) {
            let mut leave_out = |reason: &str| {
                let object = format!("the table of events at line {}", held.line);
                omissions.error(Problem::Object { object, reason: reason.into() }.at(&held.origin));
            };
            let Some(left) = (allowed + held.text.len() / ROW_BYTES).checked_sub(held.text.lines().count()) else {
                leave_out("it has more rows than the limit for its size");
                continue;
            };
            allowed = left;
            let is_table = held.layout == Layout::EventTable;
            let events = events::all(&held.text, if is_table { events::table_row } else { events::described_row });
            if events.is_empty() {
                leave_out("none of its rows can be read");
            }
            let kind = kinds::kind_by_events(&events);
            let named = events.iter().find_map(Event::named_pod).map(|(_, name)| name.to_owned()).filter(|_| !is_table);
            for mut event in events {
                event.kind = if is_table { event.kind } else { kind };
                event.namespace = if event.namespace.is_empty() { &held.namespace } else { event.namespace };
                if let Some((namespace, name)) = event.named_pod() {
                    namespaces.note(["Pod", namespace, name]);
                }
                let name = if is_table { event.name } else { named.as_deref().unwrap_or(UNNAMED) };
                rows.push((&held.origin, name.to_owned(), event));
            }
        }
        let mut listed = Listed::new();
        for (origin, name, event) in rows {
            let namespace = match event.namespace {
                _ if event.kind == "Node" => "",
                "" => namespaces.of(event.kind, &name),
                stated => stated,
            };
            let (_, events) = listed.entry([event.kind.into(), namespace.into(), name]).or_insert((origin, Vec::new()));
            events.reserve_exact(usize::from(events.is_empty()));
            events.push(event);
        }
        listed
    }
}

/// Tells the namespace of a table that has no column for it.
#[derive(Default)]
struct Namespaces {
    by_object: HashMap<Key, Arc<str>>,
    last: Option<Arc<str>>,
    are_several: bool,
}

impl Namespaces {
    fn note(&mut self, [kind, namespace, name]: [&str; 3]) {
        if namespace.is_empty() || kind == "Event" {
            return;
        }
        if self.last.as_deref() != Some(namespace) {
            self.are_several |= self.last.replace(namespace.into()).is_some();
        }
        self.by_object.extend(self.last.clone().map(|namespace| (Key::of([kind, name]), namespace)));
    }

    fn of(&self, kind: &str, name: &str) -> &str {
        let only = self.last.as_ref().filter(|_| !self.are_several);
        self.by_object.get(&Key::of([kind, name])).or(only).map_or("default", |namespace| namespace)
    }
}

struct Description<'a> {
    identity: [&'a str; 3],
    fields: Field<'a>,
    events: Vec<Event<'a>>,
}

impl<'a> Description<'a> {
    /// There is no problem with one of a kind that is not read.
    fn of(held: &'a Held) -> Result<Self, Option<Problem>> {
        if held.text.lines().count() > fields::MAX_LINES {
            let reason = format!("it is longer than the limit of {} lines", fields::MAX_LINES);
            return Err(Some(Problem::Object { object: format!("the description at line {}", held.line), reason }));
        }
        let fields = Field::holding(&held.text);
        let kind = kinds::kind_of(fields).ok_or(None)?;
        let namespace = if kind == "Node" { "" } else { fields.text("Namespace").unwrap_or("default") };
        // The lines that continue a message are not indented, so the events are all that follows their heading.
        let events = events::all(fields.child("Events").onwards, events::described_row);
        Ok(Self { identity: [kind, namespace, fields.child("Name").value], fields, events })
    }

    fn clock(&self) -> Clock {
        match self.identity {
            ["Pod", ..] => pod::clock(self.fields, &self.events),
            _ => Clock::AtLeast(kinds::newest_time(self.fields, &self.events)),
        }
    }

    fn newest_time(&self) -> Option<Timestamp> {
        match self.clock() {
            Clock::Known(time) => Some(time),
            Clock::AtLeast(time) => time,
        }
    }
}

struct Converter<'c> {
    objects: &'c mut Objects,
    omissions: &'c mut Omissions,
    now: Timestamp,
    /// Those of the described objects.
    addresses: HashSet<Key>,
    bases: HashMap<Key, Basis>,
}

impl Converter<'_> {
    fn add_description<'a>(&mut self, held: &Held, mut description: Description<'a>, listed: &mut Listed<'a>) {
        let identity @ [kind, namespace, name] = description.identity;
        // Its own events have counts, which a plain table's lack.
        let (_, in_table) = listed.remove(&identity.map(str::to_owned)).unzip();
        if description.events.is_empty() {
            description.events = in_table.unwrap_or_default();
        }
        let now = match description.clock() {
            Clock::Known(time) => time,
            Clock::AtLeast(time) => time.map_or(self.now, |time| time.max(self.now)),
        };
        let is_saved = self.objects.has(kind, namespace, name) && !self.bases.contains_key(&Key::of(identity));
        let mut object = kinds::object(kind, description.fields, &description.events, now);
        // A Pod that serves it was not described, so its selector would seem to match nothing.
        if let Ok(service) = &mut object
            && kinds::endpoints(description.fields).any(|address| !self.addresses.contains(&Key::of(address)))
        {
            service["spec"]["selector"] = Value::Null;
        }
        for event in &description.events {
            let container = object.as_ref().ok().and_then(|object| pod::container_of(&object["spec"], event));
            self.add(&held.origin, &event.object(identity, container, now));
        }
        if is_saved {
            return;
        }
        let title = format!("{kind} {}, at line {},", crate::text::cut_end(name, 253), held.line);
        match object {
            Ok(object) => {
                self.add_made(&held.origin, identity, object, Basis::Description);
                if kind == "Pod" && pod::lacks_a_state(description.fields) {
                    let (object, reason) = (format!("a container of {title}"), "its state is cut short".into());
                    self.omissions.error(Problem::Object { object, reason }.at(&held.origin));
                }
            }
            Err(reason) => {
                let owner = description.fields.text("Controlled By").and_then(|owner| owner.split_once('/'));
                let sketch = sketch::pod(identity, owner, &description.events, now).filter(|_| kind == "Pod");
                let object = if sketch.is_some() { format!("all but the events of {title}") } else { title };
                self.omissions.error(Problem::Object { object, reason }.at(&held.origin));
                sketch.into_iter().for_each(|object| self.add_made(&held.origin, identity, object, Basis::Events));
            }
        }
    }

    fn add_listed(&mut self, listed: Listed) {
        // Beside Pods, events about another are most likely about one that is gone.
        let (lacks_pods, lacks_jobs) = (self.objects.count("Pod") == 0, self.objects.count("Job") == 0);
        let mut owners = HashMap::new();
        for ([kind, namespace, name], (_, events)) in &listed {
            for event in events.iter().filter(|event| event.reason == "SuccessfulCreate") {
                let pod = event.word_after("Created pod: ").or_else(|| event.word_after("reate Pod "));
                owners.extend(pod.map(|pod| (Key::of([namespace.as_str(), pod]), (kind.clone(), name.clone()))));
            }
        }
        for (identity, (origin, events)) in listed {
            let identity @ [kind, namespace, name] = identity.each_ref().map(String::as_str);
            for event in &events {
                let container = Some(event.container).filter(|name| !name.is_empty() && !lacks_pods);
                self.add(origin, &event.object(identity, container, self.now));
            }
            let owner = owners.get(&Key::of([namespace, name])).map(|(kind, name)| (kind.as_str(), name.as_str()));
            let sketch = match kind {
                "Pod" if lacks_pods => sketch::pod(identity, owner, &events, self.now),
                "Job" if lacks_jobs => sketch::job(identity, &events, self.now),
                _ => None,
            };
            sketch.into_iter().for_each(|object| self.add_made(origin, identity, object, Basis::Events));
        }
    }

    fn add_made(&mut self, origin: &Arc<str>, identity @ [kind, ..]: [&str; 3], mut object: Value, basis: Basis) {
        (object["apiVersion"], object["kind"]) = (api_version(kind).or(Some("v1".into())).into(), kind.into());
        self.bases.insert(Key::of(identity), basis);
        self.add(origin, &object);
    }

    fn add(&mut self, origin: &Arc<str>, object: &Value) {
        self.objects.add(origin, &object.to_string(), self.omissions);
    }
}

fn api_version(kind: &str) -> Option<String> {
    known_kind(kind).map(|kind| format!("{}/{}", kind.group, kind.version).trim_start_matches('/').to_owned())
}

fn later(time: Timestamp, seconds: Option<i64>) -> Option<Timestamp> {
    time.checked_add(SignedDuration::from_secs(seconds?)).ok()
}

fn ago(now: Timestamp, seconds: Option<i64>) -> Option<Timestamp> {
    later(now, Some(-seconds?))
}

fn controlled_by(kind: &str, name: &str) -> Value {
    let version = api_version(kind).unwrap_or_else(|| {
        let run = crate::model::RUN_KINDS.iter().find(|run| run.name == kind);
        run.map_or("v1".into(), |run| format!("{}/v1", run.group))
    });
    json!([{"apiVersion": version, "kind": kind, "name": name, "controller": true}])
}

fn metadata(described: Field) -> Value {
    let owner = described.text("Controlled By").and_then(|owner| owner.split_once('/'));
    json!({
        "name": described.child("Name").value, "namespace": described.text("Namespace"),
        "labels": described.child("Labels").labels(), "annotations": described.child("Annotations").annotations(),
        "ownerReferences": owner.map(|(kind, name)| controlled_by(kind, name)),
    })
}
