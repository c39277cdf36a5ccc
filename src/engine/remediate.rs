//! Decides on cordons and Job resets.
//!
//! A planner ([`cordon`] or [`reset`]) holds every guard. It is given live objects, the [`journal`] and the time, and
//! gives back the journal to save, the steps to take after that, and a [`notice`] for each Node or Job. The
//! [`announcer`] turns notices into changes to reports. Nothing here reads a report: one must exist before an action,
//! and that is all.

pub mod announcer;
pub mod cordon;
pub mod journal;
pub mod notice;
pub mod orphan;
pub mod reset;
