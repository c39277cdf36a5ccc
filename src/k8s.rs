//! Talking to the API server.

pub mod backoff;
pub mod events;
pub mod lease;
pub mod list;
pub mod logs;
pub mod paging;
pub mod server;
mod trim;
pub mod watch;
