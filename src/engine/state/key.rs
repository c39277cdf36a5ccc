//! Compact identities, which keep the tables small.

use std::{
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

    /// Enough to tell a few things apart.
    pub fn short(self) -> u32 {
        self.0 as u32
    }
}
