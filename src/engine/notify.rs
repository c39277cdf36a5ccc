//! What to tell whom, and when.
//!
//! ```text
//! summaries ─▶ standings ─┬▶ alerts: what Alertmanager should hold
//!                         └▶ incidents: what a webhook has yet to hear ─▶ pace
//! ```
//!
//! Nothing is queued. Each receiver has a record of what it has been told, which is compared with how things stand, so
//! a message that was missed for any reason is still due at the next look.

pub mod alerts;
pub mod incidents;
pub mod pace;
pub mod standings;
#[cfg(test)]
mod testing;
