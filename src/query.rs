//! Finds reports, reads saved files, and diagnoses once with no operator.
//!
//! ```text
//! cluster ─▶ target, current, list, watch ─▶ stored reports
//! cluster ─▶ index ─▶ board, trends
//! cluster ─▶ live  ─┬▶ the engine, with the Rules of diagnose ─▶ Findings
//! input   ─▶ files ─┘
//! ```
//!
//! A front says what it wants and gets reports back. Only `approval` and `mute` write to a cluster. Nothing here prints:
//! what a person should hear on the way goes to the front's [`Notes`].

pub mod approval;
pub mod board;
pub mod cluster;
pub mod current;
pub mod diagnose;
pub mod enrich;
pub mod files;
pub mod incident;
pub mod index;
pub mod input;
pub mod list;
pub mod live;
pub mod monitor;
pub mod mute;
pub mod presence;
pub mod progress;
pub mod rules;
pub mod spells;
pub mod target;
pub mod trends;
pub mod victims;
pub mod watch;
pub mod withheld;

/// Hears what is no part of the answer.
pub trait Notes {
    /// A warning or a remark, as a whole sentence.
    fn note(&self, message: &str);
    /// What is being waited for. Each message replaces the one before, and an empty one withdraws it.
    fn progress(&self, message: &str);
}
