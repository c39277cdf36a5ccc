//! What is remembered of the cluster: a compact table for each watched kind, keyed by hashes.
//!
//! Watches fill the tables through the detector, and a [`relist::Relist`] empties them of what a list leaves out. No
//! table holds a whole object, and each has a bound or grows only with the cluster.

pub mod attempts;
pub mod controllers;
pub mod events;
pub mod jobs;
pub mod key;
pub mod marks;
pub mod nodes;
pub mod pods;
pub mod relist;
pub mod successes;
