//! Every decision that Coroner makes. Nothing here does I/O, reads a clock or takes a lock.

pub mod detect;
pub mod diagnose;
pub mod evidence;
pub mod one_shot;
pub mod report;
