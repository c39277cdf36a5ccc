//! Text from workloads, which is never trusted: made plain, masked, cut and quoted.
//!
//! Whatever is stored or shown passes through [`plain`] and a [`redact::Redactor`], and whatever goes into a command
//! through [`shell_word`].

mod labels;
pub mod pattern;
mod plain;
pub mod redact;
mod shape;
mod shell;
mod width;
mod words;

pub use labels::{label_name, label_value};
pub use plain::plain;
pub use redact::cuts::{end_of_chain, shorten};
pub use shape::shape;
pub use shell::shell_word;
pub use width::{cut_end, fitting};
pub use words::{counted, duration};
