//! Which of the reports that are due is written first.

use std::{cmp::Reverse, collections::HashMap, time::Instant};

use jiff::Timestamp;

use super::pending::Pending;
use crate::api::ReportId;

/// A report's place in the line. The fields are compared in this order, and the least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Place<'a> {
    pub is_retry: bool,
    is_update: bool,
    was_found_later: bool,
    /// How many of its namespace's reports are ahead of it, so that a flood in one does not delay another.
    ahead_in_namespace: usize,
    seen_live_at: Option<Instant>,
    last_seen: Reverse<Option<Timestamp>>,
    id: &'a ReportId,
}

impl<'a> Place<'a> {
    pub fn of(id: &'a ReportId, pending: &Pending, is_stored: bool) -> Self {
        Self {
            is_retry: pending.retry.is_some(),
            is_update: is_stored,
            was_found_later: pending.seen_live_at.is_none(),
            ahead_in_namespace: 0,
            seen_live_at: pending.seen_live_at,
            last_seen: Reverse(pending.draft.last_seen),
            id,
        }
    }

    fn differs_only_in_time(&self, other: &Self) -> bool {
        let rest = |place: &Self| (place.is_retry, place.is_update, place.was_found_later, place.ahead_in_namespace);
        rest(self) == rest(other)
    }
}

/// Which of the reports that are otherwise equal goes first. The two take turns, so that a failure that follows a burst
/// does not wait for all of it, and the burst is not starved.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Turn {
    #[default]
    Oldest,
    Newest,
}

impl Turn {
    pub fn next(self) -> Self {
        match self {
            Self::Oldest => Self::Newest,
            Self::Newest => Self::Oldest,
        }
    }
}

/// At most `limit` in all, of which at most `updates` are stored already.
pub fn first(mut places: Vec<Place>, limit: usize, updates: usize, turn: Turn) -> Vec<ReportId> {
    places.sort_unstable();
    let mut per_namespace: HashMap<&str, usize> = HashMap::new();
    for place in &mut places {
        let ahead = per_namespace.entry(&place.id.namespace).or_default();
        place.ahead_in_namespace = *ahead;
        *ahead += 1;
    }
    places.sort_unstable();
    if turn == Turn::Newest {
        let equals = places.chunk_by_mut(Place::differs_only_in_time);
        equals.filter(|equals| equals.iter().all(|place| !place.was_found_later)).for_each(<[Place]>::reverse);
    }
    let mut updates_seen = 0;
    let has_room = |place: &Place| {
        updates_seen += usize::from(place.is_update);
        !place.is_update || updates_seen <= updates
    };
    places.into_iter().filter(has_room).take(limit).map(|place| place.id.clone()).collect()
}
