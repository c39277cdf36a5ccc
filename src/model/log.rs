//! What a container's log is read into.

/// Where a container's output goes.
pub trait Sink {
    fn push(&mut self, bytes: &[u8]);
    /// Says that the output began before the first byte that was pushed.
    fn started_late(&mut self);
}

/// For a response of which only the timestamps matter.
impl Sink for () {
    fn push(&mut self, _: &[u8]) {}

    fn started_late(&mut self) {}
}
