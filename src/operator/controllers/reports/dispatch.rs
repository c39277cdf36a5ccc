//! Hands kube's applier its work a little at a time, since its scheduler has no priorities.

use std::collections::HashMap;

use crate::{api::ReportId, k8s::backoff::Backoff};

/// How much of the work that a sweep finds is handed over before the next.
pub const IN_FLIGHT: usize = 64;
/// A report that a person asks for may wait on slow kubelets, and must leave room for the rest.
const REQUESTS_IN_FLIGHT: usize = 2;

/// The most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    DeleteForCap,
    Diagnose,
    Answer,
    Refresh,
    DeleteExpired,
}

#[derive(Default)]
pub struct Dispatch {
    in_flight: HashMap<ReportId, Task>,
    /// The applier tries these again by itself.
    failing: HashMap<ReportId, Backoff>,
}

impl Dispatch {
    /// Takes on the start of `work`, which is in order, and gives what to trigger.
    pub fn start(&mut self, work: impl Iterator<Item = (ReportId, Task)>) -> Vec<ReportId> {
        let mut requests = self.in_flight.values().filter(|task| **task == Task::Answer).count();
        let mut started = Vec::new();
        for (id, task) in work {
            if self.in_flight.len() >= IN_FLIGHT {
                break;
            }
            let is_busy = self.in_flight.contains_key(&id) || self.failing.contains_key(&id);
            if is_busy || (task == Task::Answer && requests >= REQUESTS_IN_FLIGHT) {
                continue;
            }
            requests += usize::from(task == Task::Answer);
            self.in_flight.insert(id.clone(), task);
            started.push(id);
        }
        started
    }

    pub fn finish(&mut self, id: &ReportId) {
        self.in_flight.remove(id);
        self.failing.remove(id);
    }

    pub fn fail(&mut self, id: &ReportId) -> &mut Backoff {
        self.in_flight.remove(id);
        self.failing.entry(id.clone()).or_default()
    }

    pub fn in_flight(&self) -> usize {
        self.in_flight.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_requested_reports_leaves_room_for_other_work() {
        let id = |name: &str| ReportId { namespace: "shop".into(), name: name.into() };
        let mut dispatch = Dispatch::default();
        dispatch.start([(id("request-under-way"), Task::Answer)].into_iter());
        let requests = (0..IN_FLIGHT * 2).map(|number| (id(&format!("request-{number}")), Task::Answer));
        let others = [(id("crash"), Task::Refresh), (id("request-expired"), Task::DeleteExpired)];
        let names: Vec<_> = dispatch.start(requests.chain(others)).into_iter().map(|id| id.name).collect();
        assert_eq!(names, ["request-0", "crash", "request-expired"]);
    }
}
