//! What a report holds, and how it changes.
//!
//! ```text
//! failures ─▶ draft ─▶ merge (episodes, ledger, intervals) ─▶ fit ─▶ spec ─▶ status ─▶ summary ─▶ caps, alerting
//! ```
//!
//! Merging a draft into the stored report can be repeated without counting anything twice, so a write can always be
//! tried again.

pub mod alerting;
pub mod assessment;
pub mod caps;
pub mod draft;
mod ending;
mod episodes;
pub mod fit;
pub mod intervals;
pub mod ledger;
pub mod links;
pub mod occurrences;
pub mod pace;
pub mod roots;
pub mod status;
pub mod summary;
pub mod totals;
