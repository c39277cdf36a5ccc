//! All that the planner and the guards are told.

use jiff::Timestamp;

use crate::{config::Config, engine::correlate::nodes::NodeView};

pub struct Situation<'a> {
    pub config: &'a Config,
    pub fleet: &'a [NodeView],
    /// The nodes that carry Coroner's mark, but whose cordon somebody else has set since.
    pub retaken: &'a [String],
    pub can_probe: bool,
    pub is_stored: &'a (dyn Fn(&str) -> bool + Sync),
    pub now: Timestamp,
}
