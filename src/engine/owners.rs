//! Whose a Pod is. Everything that asks whether two things are the same workload asks here.
//!
//! ```text
//! Pod ─▶ Workloads ─▶ Workload ─┬─▶ report    one incident
//!                               ├─▶ Series    caps, recovery by a later run, alerts and totals
//!                               └─▶ family    whether a node's failures are unrelated to each other
//! ```

mod controllers;
mod engines;
mod job;
mod series;
mod subjects;
mod workload;

pub use controllers::{Workloads, revision_hash, subject_of_pod};
pub use engines::Judge;
pub use job::JobWorkload;
pub use series::Series;
pub use workload::{Workload, step_key, workload_key};
