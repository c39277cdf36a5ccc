//! What is said about reports, as pages and rows of tables that any front can show or serialise.
//!
//! ```text
//! FailureReport ─▶ words, proof, timeline, details ─▶ Page ─▶ Markdown, or a front's own rendering
//!               ─▶ words ─▶ ReportRow, AttemptRow, SummaryRow
//! ```
//!
//! A report can be edited by hand, so pages and rows hold text only as [`Inline`] or [`Verbatim`], which make it plain
//! as they are built. A front adds no more than its own format's escaping. The functions in `words` give a report's
//! text as it is.

mod change;
mod context;
mod details;
mod incidents;
mod markdown;
pub mod notification;
mod page;
mod plain;
mod proof;
mod report;
mod rows;
mod silence;
#[cfg(test)]
pub mod tests;
mod ticket;
mod timeline;
mod words;

pub use change::Change;
pub use context::Context;
pub use incidents::{Incident, incidents, root_in_words, root_of, victims};
pub use markdown::{markdown, markdown_list};
pub use page::{Block, Line, Page, Section};
pub use plain::{Inline, Verbatim};
pub use proof::decisive_lines;
pub use report::Detail;
pub use rows::{AttemptRow, ReportRow, SummaryRow};
pub use silence::{moment, silence, silence_in_words};
pub use words::*;
