//! Every decision that Coroner makes. Nothing here does I/O, reads a clock or takes a lock.
//!
//! ```text
//! observation ─▶ state, owners ─▶ detect ─▶ correlate ─▶ evidence ─▶ report ─▶ diagnose ─▶ remediate
//!                └───────────────── pipeline ─────────────┘
//! ```

pub mod correlate;
pub mod detect;
pub mod diagnose;
pub mod enrich;
pub mod evidence;
pub mod notify;
pub mod owners;
pub mod pipeline;
pub mod remediate;
pub mod report;
pub mod services;
pub mod state;
#[cfg(test)]
pub mod testing;
