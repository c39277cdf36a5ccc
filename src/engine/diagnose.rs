//! Evidence in, findings out. Nothing here does I/O or reads the clock.
//!
//! ```text
//! occurrence ─▶ each family proposes candidates ─▶ the weightiest wins ─▶ ranking across occurrences ─▶ findings
//! ```
//!
//! Which line was fatal is decided in [`log`]. What it means is data: general in `vocabulary/`, particular in
//! `signatures/`. What needs the spec, the events or the times is code, in [`refine`] and in a file for each family.

mod advisories;
mod candidate;
mod command;
mod cron;
mod disruption;
mod docs;
mod exit;
mod exit_codes;
mod fallback;
mod from_log;
mod hooks;
mod input;
mod log;
mod memory;
mod nodes;
mod probes;
mod quote;
mod ranking;
mod readiness;
mod recency;
mod refine;
mod scheduling;
mod setup;
mod signatures;
mod size;
mod stuck;
mod template;
#[cfg(test)]
mod tests;
mod values;
mod vocabulary;

use std::ops::Range;

pub use docs::reference;
pub use ranking::Diagnosis;
pub use signatures::Error;

use self::{candidate::Candidate, input::DiagnosisInput, signatures::Signatures};
use crate::{
    api::{FailureReportSpec, Finding, Occurrence, Symptom, naming},
    config,
    text::redact,
};

/// Raise this when a change to the code, rather than to a signature, should diagnose stored reports again.
const LOGIC_REVISION: &str = "4";

/// The built-in rules and the user's own.
pub struct Catalogue {
    signatures: Signatures,
    version: String,
}

impl Catalogue {
    pub fn new(rules: &[config::Rule]) -> Result<Self, Error> {
        let own = serde_json::to_string(rules).unwrap_or_default();
        let mut parts = vec![env!("CARGO_PKG_VERSION"), LOGIC_REVISION, &own];
        parts.extend(signatures::FAMILIES.iter().chain(vocabulary::FAMILIES).map(|(_, yaml)| yaml));
        parts.push(vocabulary::TERMS);
        Ok(Self { signatures: Signatures::new(rules)?, version: naming::short_hash(&parts) })
    }

    /// Changes whenever a rule does.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn diagnose(&self, namespace: &str, spec: &FailureReportSpec) -> Diagnosis {
        let mut diagnosis = if spec.node.is_some() {
            Diagnosis { main: nodes::diagnose(spec), others: Vec::new() }
        } else {
            ranking::diagnose(&self.signatures, namespace, spec)
        };
        redact::mask_findings(diagnosis.others.iter_mut().chain([&mut diagnosis.main]), namespace, spec);
        size::fit(&mut diagnosis);
        diagnosis
    }

    /// The main finding for one occurrence on its own.
    pub fn diagnose_occurrence(&self, occurrence: &Occurrence) -> Finding {
        let input = DiagnosisInput::new(&self.signatures, "", None, occurrence);
        let mut best = ranking::candidates(&input).into_iter().next().map(|best| best.finding).unwrap_or_default();
        size::trim(&mut best);
        best
    }

    /// What the occurrence's log shows, in words that quote none of it.
    pub fn finding_without_log_text(&self, occurrence: &Occurrence) -> Option<Finding> {
        let input = DiagnosisInput::new(&self.signatures, "", None, occurrence).withholding_log_text();
        let has_turned = occurrence.symptom == Symptom::NoLongerReady;
        let candidate = if has_turned { readiness::behind_the_turn(&input) } else { from_log::candidate(&input) };
        candidate.map(|Candidate { finding, .. }| finding)
    }

    /// The byte ranges of the whole lines that a diagnosis of this log rests on, in order.
    pub fn decisive_lines(&self, log: &str) -> Vec<Range<usize>> {
        log::Reading::new(&self.signatures, log).decisive_lines()
    }
}
