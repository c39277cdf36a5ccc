//! Finds what was deleted while a watch was down, since a list announces no deletions.

use std::collections::HashMap;

use super::key::Key;

/// An object's namespace, and whether the list in progress, if any, has shown it. Every record has one, so the flag is
/// the lowest bit of the namespace's hash.
#[derive(Clone, Copy)]
pub struct Presence(u32);

const SHOWN: u32 = 1;

impl Presence {
    pub fn new(namespace: &str) -> Self {
        Self(Key::of(namespace).short() | SHOWN)
    }

    fn is_shown(self) -> bool {
        self.0 & SHOWN != 0
    }

    fn is_within(self, scope: Option<Key>) -> bool {
        scope.is_none_or(|namespace| namespace.short() | SHOWN == self.0 | SHOWN)
    }
}

/// A full list of one namespace, or of all.
pub struct Relist;

impl Relist {
    /// Marks everything within a list's scope as not shown yet.
    pub fn begin<'a>(all: impl Iterator<Item = &'a mut Presence>, scope: Option<&str>) {
        let scope = scope.map(Key::of);
        all.filter(|presence| presence.is_within(scope)).for_each(|presence| presence.0 &= !SHOWN);
    }

    /// The objects that a completed list left out.
    pub fn finish<'a>(all: impl Iterator<Item = (&'a Key, &'a Presence)>, scope: Option<&str>) -> Vec<Key> {
        let scope = scope.map(Key::of);
        all.filter(|(_, presence)| !presence.is_shown() && presence.is_within(scope)).map(|(key, _)| *key).collect()
    }

    pub fn finish_and_remove<T>(table: &mut HashMap<Key, T>, scope: Option<&str>, presence: impl Fn(&T) -> &Presence) {
        for key in Self::finish(table.iter().map(|(key, record)| (key, presence(record))), scope) {
            table.remove(&key);
        }
    }
}
