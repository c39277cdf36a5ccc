//! What the cluster tests share. Everything blocks, and panics with an explanation when it fails.
//!
//! ```ignore
//! let namespace = Namespace::new("oom");
//! namespace.create(&merged(job("train", "exit 1"), json!({"spec": {"backoffLimit": 2}})));
//! let report = namespace.await_report("train", |report| report["spec"]["outcome"] == "Failed");
//! ```
//!
//! When a test fails, its namespaces and operators print their state before they are removed.
//! `CORONER_KEEP=1` leaves them in place.

#![allow(dead_code, reason = "a filter or a topic need not use every helper")]

mod alone;
mod cluster;
mod metrics;
mod monitoring;
mod namespace;
mod one_off;
mod operator;
mod receiver;
mod wait;
mod workloads;

pub use serde_json::{Value, json};

#[allow(unused_imports, reason = "as above")]
pub use self::{
    alone::*, cluster::*, metrics::*, monitoring::*, namespace::*, one_off::*, operator::*, receiver::*, wait::*,
    workloads::*,
};
