//! The FailureReport and FailureRule resources, and the names that users' scripts rely on.
//!
//! Facts go in `spec` and conclusions in `status`: a create drops `status`, so evidence in `spec` is safe after one
//! write, and a better rule can diagnose an old report again. Every field's doc comment is what `kubectl explain`
//! prints. Every stored enum is open: it keeps a value from a newer release, and writes it back unchanged.

mod cause;
mod change;
mod claim;
mod container;
mod dependency;
mod dropped;
mod episode;
mod event;
mod failure_rule;
mod impact;
pub(crate) mod keys;
mod log;
pub(crate) mod naming;
mod node;
mod occurrence;
mod open_enum;
mod pod;
pub(crate) mod quantity;
mod remediation;
mod report;
mod rollout;
mod rule;
mod schedule;
mod secrets;
mod silence;
mod status;
mod step;
mod subject;

pub use cause::*;
pub use change::*;
pub use claim::*;
pub use container::*;
pub use dependency::*;
pub(crate) use dropped::Dropped;
pub use episode::*;
pub use event::*;
pub use failure_rule::*;
pub use impact::*;
pub use log::*;
pub(crate) use naming::ReportId;
pub use node::*;
pub use occurrence::*;
pub use open_enum::VariantName;
pub use pod::*;
pub use remediation::*;
pub use report::*;
pub use rollout::*;
pub use rule::*;
pub use schedule::*;
pub use secrets::Secrets;
pub use silence::*;
pub use status::*;
pub use step::*;
pub use subject::*;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
