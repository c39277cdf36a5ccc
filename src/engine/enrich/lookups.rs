//! The objects that have been looked up, and those that are still wanted.

use std::{
    cell::RefCell,
    collections::{HashMap, HashSet},
    sync::Arc,
};

use serde::de::DeserializeOwned;

use crate::model::{
    kinds::Kind,
    lookup::{Outcome, Selection, Want},
};

/// The answer has not been fetched yet. Pass it up with `?`, and the enricher is run again once it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pending;

pub enum Answer<T> {
    Found(Arc<T>),
    /// There is no such object.
    Missing,
    /// Nothing is known: it may not be read, or the files hold none of its kind from its namespace.
    Unavailable,
}

impl<T> Answer<T> {
    pub fn found(self) -> Option<Arc<T>> {
        if let Self::Found(object) = self { Some(object) } else { None }
    }
}

/// Asking records the want. To have several fetched in one round, ask for them all before the first `?`.
#[derive(Default)]
pub struct Lookups {
    known: HashMap<Want, Outcome>,
    wanted: RefCell<HashSet<Want>>,
    /// Files may hold only some objects of a kind, so what is missing from them is weaker evidence.
    pub is_from_files: bool,
}

impl Lookups {
    pub fn from_files() -> Self {
        Self { is_from_files: true, ..Self::default() }
    }

    /// One object. `namespace` is ignored for a kind that has none.
    pub fn get<T: DeserializeOwned + Send + Sync + 'static>(
        &self,
        kind: &'static Kind,
        namespace: &str,
        name: &str,
    ) -> Result<Answer<T>, Pending> {
        let listed = self.list(kind, Selection { name: Some(name.into()), ..Selection::within(namespace) })?;
        Ok(listed.map_or(Answer::Unavailable, |mut all| all.pop().map_or(Answer::Missing, Answer::Found)))
    }

    /// Every object that the selection holds, or `None` where the list is unavailable.
    pub fn list<T: DeserializeOwned + Send + Sync + 'static>(
        &self,
        kind: &'static Kind,
        selection: Selection,
    ) -> Result<Option<Vec<Arc<T>>>, Pending> {
        let want = Want::new::<T>(kind, selection);
        match self.known.get(&want) {
            _ if !want.selection.is_well_formed() => Ok(None),
            Some(Outcome::Objects(all)) => Ok(all.iter().map(|object| object.clone().downcast().ok()).collect()),
            Some(Outcome::Unavailable) => Ok(None),
            None => {
                self.wanted.borrow_mut().insert(want);
                Err(Pending)
            }
        }
    }

    /// What has been asked for in vain since this was last called.
    pub fn take_wanted(&mut self) -> Vec<Want> {
        self.wanted.get_mut().drain().collect()
    }

    pub fn insert(&mut self, want: Want, outcome: Outcome) {
        self.known.insert(want, outcome);
    }
}
