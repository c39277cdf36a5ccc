//! The one client of the API server, for the operator and the command line alike.
//!
//! A caller takes a typed `kube::Api`, often of slim models from [`list`], and makes each request under a
//! [`server::Deadline`], which turns any failure into a [`server::Error`]. Lists go through the loop in [`paging`], or
//! through [`stream`] where they may be large.
//! The operator's clients come from [`server::ApiServer`], which counts requests and lets a hook hold them back:
//! that is how only the holder of the [`lease`] writes. [`watch`], [`logs`] and [`events`] are built on these.

pub mod backoff;
mod decoded;
pub mod events;
pub mod lease;
pub mod list;
pub mod logs;
pub mod lookups;
pub mod paging;
pub mod runs;
pub mod server;
pub mod stream;
pub mod watch;
