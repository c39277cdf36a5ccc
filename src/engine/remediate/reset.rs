//! When to run a failed Job again: once what it depends on is Ready.

pub mod job;
pub mod plan;
#[cfg(test)]
mod tests;
