//! Secret values on their way from where they were recognised to the other texts of the same failure.

use std::{
    collections::{BTreeSet, VecDeque},
    fmt,
    ops::Bound,
};

const MAX_VALUES: usize = 192;
/// Beyond the limit, this many of the newest take turns, so that a log full of tokens cannot crowd out its last words.
const RECENT_VALUES: usize = 64;
const MAX_VALUE_BYTES: usize = 1024;

/// Held only in memory. It cannot be serialised, and `Debug` shows no value.
#[doc(hidden)]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Secrets {
    values: BTreeSet<Box<str>>,
    recent: VecDeque<Box<str>>,
}

impl Secrets {
    /// Shorter values are in every text.
    pub(crate) const SHORTEST: usize = 4;

    pub(crate) fn insert(&mut self, value: &str) {
        if !(Self::SHORTEST..=MAX_VALUE_BYTES).contains(&value.len()) || !self.values.insert(value.into()) {
            return;
        }
        if self.values.len() > MAX_VALUES - RECENT_VALUES {
            self.recent.push_back(value.into());
        }
        if self.values.len() > MAX_VALUES
            && let Some(oldest) = self.recent.pop_front()
        {
            self.values.remove(&oldest);
        }
    }

    pub(crate) fn extend(&mut self, other: &Self) {
        other.iter().for_each(|value| self.insert(value));
    }

    pub(crate) fn contains(&self, value: &str) -> bool {
        self.values.contains(value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|value| &**value)
    }

    /// The longest value with which the text begins.
    pub(crate) fn at_start_of(&self, mut text: &str) -> Option<&str> {
        loop {
            let nearest = self.values.range::<str, _>((Bound::Unbounded, Bound::Included(text))).next_back()?;
            if text.starts_with(&**nearest) {
                return Some(nearest);
            }
            let shared = text.bytes().zip(nearest.bytes()).take_while(|(left, right)| left == right).count();
            text = text.get(..text.floor_char_boundary(shared)).filter(|start| start.len() >= Self::SHORTEST)?;
        }
    }
}

impl fmt::Debug for Secrets {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} secrets", self.values.len())
    }
}
