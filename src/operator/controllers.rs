//! The loops that act on what is stored, on the leader. Each has a context of its own, and sees the cluster only
//! through snapshots.

pub mod enrichment;
pub mod remediation;
pub mod remediation_statuses;
pub mod reports;
pub mod rules;
pub mod services;
pub mod verdicts;
