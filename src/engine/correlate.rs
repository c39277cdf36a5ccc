//! The stage after detection, which asks whether a failure is the workload's own.
//!
//! It sees the same observations as the detector, and then the detector's signals, which it may hold back, link to
//! another report or replace with one on what is really at fault.

pub mod nodes;
