//! Coroner answers "why did it fail?" after the Pod is gone.
//!
//! ```text
//! watches ─▶ state ─▶ detect ─▶ correlate ─▶ capture ─▶ FailureReport.spec ─▶ controller ─▶ status ─▶ Events, metrics
//! ```
//!
//! The library exposes the FailureReport types, in [`api`], and the command line, as [`main`].

pub mod api;
mod archive;
mod capture;
mod cli;
mod config;
mod engine;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod k8s;
mod logs;
mod mcp;
mod metrics;
mod model;
mod operator;
mod query;
mod text;
mod view;
mod watches;
mod web;

pub use cli::main;
