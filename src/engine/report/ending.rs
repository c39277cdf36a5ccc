//! How a workflow engine's verdict, or a new attempt after one, changes a report.

use jiff::Timestamp;

use crate::{
    api::{FailureReportSpec, Occurrence, Outcome, Step},
    engine::detect::Ending,
};

impl Ending {
    pub fn apply(&self, spec: &mut FailureReportSpec) {
        spec.outcome = Some(Outcome::Failed);
        spec.never_alerts |= self.is_excused;
        spec.last_seen = spec.last_seen.max(self.at);
        let is_to_blame = |occurrence: &Occurrence| {
            !occurrence.step.as_ref().is_some_and(|step| self.made_good.iter().any(|good| good.is_same_work(step)))
        };
        if self.made_good.is_empty() || !spec.occurrences.iter().any(is_to_blame) {
            return;
        }
        spec.occurrences.retain(is_to_blame);
        let Some(step) = spec.occurrences.last().and_then(|occurrence| occurrence.step.clone()) else { return };
        if let Some(owner) = spec.owner.as_mut().filter(|owner| owner.kind == Step::OWNER_KIND) {
            *owner = step.owner();
        }
        spec.step = Some(step);
    }
}

/// The outcome so far, given a failure at `failed_at`. An engine's run can fail again after a success: its next step
/// does, or it is run once more under the same name.
pub fn before_attempt(outcome: Option<Outcome>, last_seen: Option<Timestamp>, failed_at: Timestamp) -> Option<Outcome> {
    outcome.filter(|outcome| *outcome != Outcome::Succeeded || Some(failed_at) <= last_seen)
}
