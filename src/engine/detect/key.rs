//! Compact identities, which keep the tables small.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash, RandomState},
    sync::LazyLock,
};

/// A 64-bit hash that stands for a UID or a name within this process. It is keyed, so collisions cannot be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u64);

impl Key {
    pub fn of(value: impl Hash) -> Self {
        static STATE: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        Self(STATE.hash_one(value))
    }
}

/// Tracks which objects a relist has shown, since it announces no deletions.
#[derive(Clone, Copy)]
pub struct Presence {
    namespace: Key,
    shown: bool,
}

impl Presence {
    pub fn new(namespace: &str) -> Self {
        Self { namespace: Key::of(namespace), shown: true }
    }

    /// Marks everything within a list's scope as not shown yet.
    pub fn doubt<'a>(all: impl Iterator<Item = &'a mut Self>, scope: Option<&str>) {
        let scope = scope.map(Key::of);
        all.filter(|presence| presence.is_within(scope)).for_each(|presence| presence.shown = false);
    }

    /// The objects that a completed list left out.
    pub fn vanished<'a>(all: impl Iterator<Item = (&'a Key, &'a Self)>, scope: Option<&str>) -> Vec<Key> {
        let scope = scope.map(Key::of);
        all.filter(|(_, presence)| !presence.shown && presence.is_within(scope)).map(|(key, _)| *key).collect()
    }

    pub fn remove_vanished<T>(table: &mut HashMap<Key, T>, scope: Option<&str>, presence: impl Fn(&T) -> &Self) {
        for key in Self::vanished(table.iter().map(|(key, record)| (key, presence(record))), scope) {
            table.remove(&key);
        }
    }

    fn is_within(&self, scope: Option<Key>) -> bool {
        scope.is_none_or(|namespace| namespace == self.namespace)
    }
}
