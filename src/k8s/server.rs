//! What every request to the API server shares: a deadline, one error type and, in the operator, metering.

mod buffered;
mod connection;
mod deadline;
mod error;
mod metered;
mod rate_limit;

pub use connection::{connect, keep_open};
pub use deadline::{Deadline, call, call_optional};
pub use error::Error;
use kube::api::{PatchParams, PostParams};
pub use metered::{ApiServer, Hooks};
pub use rate_limit::RateLimit;

/// Names Coroner in `managedFields`, which is how its own cordon is told from one made since.
pub const FIELD_MANAGER: &str = "coroner";

/// For a write in Coroner's name.
pub fn post_params() -> PostParams {
    PostParams { dry_run: false, field_manager: Some(FIELD_MANAGER.into()) }
}

/// For a patch in Coroner's name.
pub fn patch_params() -> PatchParams {
    PatchParams { field_manager: Some(FIELD_MANAGER.into()), ..PatchParams::default() }
}
