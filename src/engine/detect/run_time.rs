//! How long a Job may run before it counts as stalled: what someone has said, or what its CronJob's runs suggest.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use crate::{
    api::keys,
    config::Period,
    engine::state::{
        key::Key,
        relist::{Presence, Relist},
    },
    model::{Change, Job, Meta, MetaOnly},
};

/// A run that blocks later ones is stalled at this many times the longest earlier run.
const FAR_LONGER: i32 = 3;
/// A run of a few seconds can take this much longer just to get a node and an image.
const SLACK: SignedDuration = SignedDuration::from_mins(2);
/// The limit where no earlier run is known.
const WITHOUT_HISTORY: SignedDuration = SignedDuration::from_hours(24);
/// Long enough to keep a heavy weekly run in mind.
const MEMORY: SignedDuration = SignedDuration::from_hours(8 * 24);

pub(super) fn annotated(object: &Meta) -> Option<SignedDuration> {
    object.annotation(keys::MAX_RUN_TIME_ANNOTATION)?.parse().ok().map(Period::signed)
}

/// The longest of a CronJob's recent successful runs.
#[derive(Clone, Copy)]
pub(super) struct LongestRun {
    took: SignedDuration,
    ended_at: Timestamp,
}

impl LongestRun {
    pub fn of(job: &Job) -> Option<Self> {
        let ended_at = job.success()?.last_transition_time?;
        Some(Self { took: ended_at.duration_since(job.status.start_time?), ended_at })
    }

    pub fn or(self, other: Self) -> Self {
        let (longer, shorter) = if self.took > other.took { (self, other) } else { (other, self) };
        if shorter.ended_at.duration_since(longer.ended_at) > MEMORY { shorter } else { longer }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub time: SignedDuration,
    /// Whether it applies only because the Job keeps its CronJob's later runs from starting.
    pub is_for_blocking: bool,
    pub longest_earlier_run: Option<SignedDuration>,
}

impl Limit {
    pub fn stated(time: SignedDuration) -> Self {
        Self { time, is_for_blocking: false, longest_earlier_run: None }
    }

    pub fn for_blocking(longest_run: Option<LongestRun>) -> Self {
        let longest = longest_run.map(|run| run.took);
        let time =
            longest.map_or(WITHOUT_HISTORY, |took| took.saturating_mul(FAR_LONGER).max(took.saturating_add(SLACK)));
        Self { time, is_for_blocking: true, longest_earlier_run: longest }
    }
}

/// The Namespaces that have the annotation, by name.
#[derive(Default)]
pub(super) struct NamespaceLimits(HashMap<Key, (Presence, SignedDuration)>);

impl NamespaceLimits {
    pub fn observe(&mut self, change: &Change<MetaOnly>) {
        match change {
            Change::Listing(_) => Relist::begin(self.0.values_mut().map(|(presence, _)| presence), None),
            Change::Listed(_) => Relist::finish_and_remove(&mut self.0, None, |(presence, _)| presence),
            Change::Applied(MetaOnly { metadata }) if let Some(limit) = annotated(metadata) => {
                self.0.insert(Key::of(&metadata.name), (Presence::new(""), limit));
            }
            Change::Applied(MetaOnly { metadata }) | Change::Deleted(MetaOnly { metadata }) => {
                self.0.remove(&Key::of(&metadata.name));
            }
        }
    }

    pub fn get(&self, namespace: &str) -> Option<SignedDuration> {
        self.0.get(&Key::of(namespace)).map(|(_, limit)| *limit)
    }
}
