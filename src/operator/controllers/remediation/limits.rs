//! The bounds on remediation's requests.

use std::time::Duration;

use crate::k8s::server::Deadline;

/// Short, because one pass makes its requests in turn.
pub const DEADLINE: Deadline = Deadline(Duration::from_secs(10));
pub const PAGE_SIZE: u32 = 250;
