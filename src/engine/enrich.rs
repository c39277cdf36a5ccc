//! Adds to a report the facts that lie one object further, after its first write.
//!
//! An enricher is a pure function of a diagnosed report and the objects that have been looked up. Whoever drives it
//! fetches what it asked for and runs it again, up to [`MAX_ROUNDS`] times, then redacts the spec and diagnoses it anew.
//! The drivers are `operator/controllers/enrichment.rs` and, for a cluster or for files, `query/enrich.rs`.
//!
//! To add one, give it a row in [`ENRICHERS`]. A new kind needs a row in `model/lookup.rs`, and a permission.

mod change;
mod claims;
pub mod dependency;
mod lookups;
mod saved;
#[cfg(test)]
mod testing;
pub mod turns;

use jiff::Timestamp;
pub use lookups::{Answer, Lookups, Pending};
pub use saved::Saved;

use super::report::summary::ReportSummary;
use crate::api::{FailureReport, FailureReportSpec};

/// How many times an enricher may find that it needs more.
pub const MAX_ROUNDS: usize = 8;

const ENRICHERS: &[Enricher] = &[change::ENRICHER, claims::ENRICHER, dependency::ENRICHER];

pub struct Enricher {
    /// Whether it could have anything to add or to take back. If none has, the report is not even read.
    pub applies: fn(&ReportSummary) -> bool,
    /// Sets its own fields of the spec. It must give the same spec for the same objects, or every turn is a write.
    /// What it has set is thrown away if it ends in [`Pending`].
    pub run: fn(&Context, &mut FailureReportSpec) -> Result<Facts, Pending>,
}

pub struct Context<'a> {
    /// As it was before this round, with its diagnosis.
    pub report: &'a FailureReport,
    pub namespace: &'a str,
    pub lookups: &'a Lookups,
    pub now: Timestamp,
}

/// How long what an enricher found stays true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Facts {
    /// Until the report itself changes.
    Settled,
    /// The operator looks again, ever less often, while the report is Active.
    Changing,
}

pub struct Round {
    /// With the facts of every enricher that had all it needed. It is not redacted yet.
    pub spec: FailureReportSpec,
    pub facts: Result<Facts, Pending>,
}

pub fn applies(report: &ReportSummary) -> bool {
    report.class.is_some() && ENRICHERS.iter().any(|enricher| (enricher.applies)(report))
}

/// Runs every enricher once. What they lack is left in `lookups`.
pub fn round(report: &FailureReport, lookups: &Lookups, now: Timestamp) -> Round {
    let summary = ReportSummary::from(report);
    let context = Context { report, namespace: &summary.namespace, lookups, now };
    let mut round = Round { spec: report.spec.clone(), facts: Ok(Facts::Settled) };
    for enricher in ENRICHERS.iter().filter(|enricher| (enricher.applies)(&summary)) {
        let mut spec = round.spec.clone();
        let facts = (enricher.run)(&context, &mut spec);
        if facts.is_ok() {
            round.spec = spec;
        }
        round.facts = round.facts.and_then(|others| Ok(others.max(facts?)));
    }
    round
}
