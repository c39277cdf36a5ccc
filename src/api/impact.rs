//! How bad a failure is, and whether it alerts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::open_enum::open_enum;

open_enum! {
    /// How bad it is, least first.
    pub enum Impact {
        /// The workload does all that it should.
        None,
        /// It has fewer Ready replicas than it wants, its rollout is stuck while old replicas serve, or its run is stuck.
        Degraded,
        /// No replica is Ready, or a run failed for good.
        Down,
    }
}

open_enum! {
    /// Why a report raises no alert.
    pub enum NotAlerting {
        /// The failure has not lasted or repeated, has no impact, or has given way to another of the same workload.
        Brief,
        /// It, one of its owners or its namespace has the annotation `coroner.dev/ignore`.
        Ignored,
        /// Someone has muted it for a time.
        Muted,
        /// Failing is part of its work, as for a CI runner or an interactive Pod.
        ByDesign,
    }
}

/// A long-running workload's Pods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Replicas {
    /// How many are Ready.
    pub ready: u32,
    /// How many it is meant to have.
    pub wanted: u32,
}

/// The latest runs of the same work that Coroner knew of when this one failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Runs {
    /// How many of them failed.
    pub failed: u32,
    /// How many there were, at most 8.
    pub total: u32,
}
