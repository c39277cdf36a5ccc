//! Gathers evidence before it goes.

pub mod archive;
pub mod capturer;
pub mod evidence;
pub mod logs;
pub mod policy;
pub mod sampler;
pub mod tail;
mod withheld;
