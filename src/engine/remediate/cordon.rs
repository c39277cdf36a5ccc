//! When to take a bad node out of service, and when to put it back.

pub mod drain;
mod guards;
pub mod plan;
pub mod probe;
#[cfg(test)]
mod simulation;
pub mod situation;
#[cfg(test)]
mod tests;
