//! The recent events that may bear on a failure, within a fixed amount of memory.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::key::Key;
use crate::{
    api::{EventRecord, ReportId},
    model::{Event, Meta},
    text::redact::Environment,
};

const GENERATION_BYTES: usize = 3 << 20;
const EVENTS_PER_OBJECT: usize = 16;
/// How long after a failure a new event is still added to its report.
const LATE_EVENT_WINDOW: SignedDuration = SignedDuration::from_secs(15);
const MAX_LISTENERS: usize = 10_000;
const MAX_ENVIRONMENT_BYTES: usize = 4 << 20;

struct Stored {
    name: Key,
    /// Tells an object from an earlier one of the same name.
    uid: Option<Key>,
    record: EventRecord,
}

/// Two generations: when the newer is full the older is dropped, so objects with recent events always stay.
#[derive(Default)]
pub struct EventStore {
    newer: HashMap<Key, Vec<Stored>>,
    older: HashMap<Key, Vec<Stored>>,
    newer_bytes: usize,
    /// For events that are bounded where they are read.
    pub keeps_all: bool,
    /// The reports that Pods, by UID, have just failed into.
    listeners: HashMap<Key, (ReportId, Timestamp)>,
    /// The secrets of those Pods. Until they are known, no event is passed on: the capture will have it.
    environments: HashMap<Key, Environment>,
    environment_bytes: usize,
}

impl EventStore {
    /// Stores an event, and says whether it is new and not a repeat.
    pub fn insert(&mut self, event: &Event, record: EventRecord) -> bool {
        let object = &event.involved_object;
        let key = Key::of((&object.namespace, &object.kind, &object.name));
        let before = self.newer.get(&key).map_or(0, |events| size(events));
        let events = self.newer.entry(key).or_insert_with(|| self.older.remove(&key).unwrap_or_default());
        let name = Key::of((&event.metadata.name, &record.reason));
        let count = events.len();
        events.retain(|stored| stored.name != name);
        let is_new = events.len() == count;
        if events.len() >= EVENTS_PER_OBJECT {
            let least_telling = events.iter().position(|stored| stored.record.kind != "Warning");
            events.remove(least_telling.unwrap_or(0));
        }
        events.reserve_exact(1);
        events.push(Stored { name, uid: (!object.uid.is_empty()).then(|| Key::of(&object.uid)), record });
        self.newer_bytes = (self.newer_bytes + size(events)).saturating_sub(before);
        is_new
    }

    /// Starts a new generation if this one is full, and says whether that dropped anything.
    pub fn rotate(&mut self) -> bool {
        if self.keeps_all || self.newer_bytes < GENERATION_BYTES {
            return false;
        }
        self.newer_bytes = 0;
        !std::mem::replace(&mut self.older, std::mem::take(&mut self.newer)).is_empty()
    }

    pub fn about(
        &self,
        namespace: &str,
        kind: &str,
        name: &str,
        uid: &str,
    ) -> impl Iterator<Item = &EventRecord> + use<'_> {
        let (key, uid) = (Key::of((namespace, kind, name)), Key::of(uid));
        let events = self.newer.get(&key).or_else(|| self.older.get(&key));
        events
            .into_iter()
            .flatten()
            .filter(move |stored| stored.uid.is_none_or(|own| own == uid))
            .map(|stored| &stored.record)
    }

    pub fn about_pod(&self, pod: &Meta) -> impl Iterator<Item = &EventRecord> + use<'_> {
        self.about(&pod.namespace, "Pod", &pod.name, &pod.uid)
    }

    /// Says whether there was room.
    pub fn listen(&mut self, pod_uid: &str, report: &ReportId, now: Timestamp) -> bool {
        let has_room = self.listeners.len() < MAX_LISTENERS;
        if has_room {
            self.listeners.insert(Key::of(pod_uid), (report.clone(), now));
        }
        has_room
    }

    /// Adds to what is masked in the events of a Pod that is listening, and says whether there was room.
    pub fn mask_with(&mut self, pod_uid: &str, mut environment: Environment) -> bool {
        let key = Key::of(pod_uid);
        if let Some(earlier) = self.environments.remove(&key) {
            self.environment_bytes = self.environment_bytes.saturating_sub(earlier.size());
            environment.absorb(earlier);
        }
        let has_room = self.environment_bytes + environment.size() <= MAX_ENVIRONMENT_BYTES;
        if has_room && self.listeners.contains_key(&key) {
            self.environment_bytes += environment.size();
            self.environments.insert(key, environment);
        }
        has_room
    }

    /// Masks a Pod's secrets in a message, and says whether they are known.
    pub fn mask(&mut self, pod_uid: &str, message: &mut String) -> bool {
        self.environments.get_mut(&Key::of(pod_uid)).map(|environment| environment.mask(message)).is_some()
    }

    /// The report that this Pod has just failed into.
    pub fn listener(&self, pod_uid: &str) -> Option<&ReportId> {
        self.listeners.get(&Key::of(pod_uid)).map(|(report, _)| report)
    }

    pub fn forget_listeners(&mut self, now: Timestamp) {
        self.listeners.retain(|_, (_, since)| now.duration_since(*since) < LATE_EVENT_WINDOW);
        self.environments.retain(|key, _| self.listeners.contains_key(key));
        self.environment_bytes = self.environments.values().map(Environment::size).sum();
    }
}

fn size(events: &[Stored]) -> usize {
    const ALLOCATION_OVERHEAD: usize = 160;
    events.iter().map(|stored| size_of::<Stored>() + ALLOCATION_OVERHEAD + stored.record.message.len()).sum()
}

/// Sorted as a report holds them.
pub fn oldest_first<'a>(events: impl Iterator<Item = &'a EventRecord>) -> Vec<EventRecord> {
    let mut events: Vec<_> = events.cloned().collect();
    events.sort_by_key(|event| event.last_seen);
    events
}
