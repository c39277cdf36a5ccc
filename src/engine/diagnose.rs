//! Evidence in, findings out. Nothing here does I/O or reads the clock.
//!
//! ```text
//! occurrence ─▶ each family proposes candidates ─▶ the weightiest wins ─▶ ranking across occurrences ─▶ findings
//! ```
//!
//! Which line was fatal is decided in [`log`]. What it means is data: general in `vocabulary/`, particular in
//! `signatures/`. What needs the spec, the events or the times is code, in [`refine`] and in a file for each family.

mod address;
mod advisories;
pub mod bearing;
mod candidate;
mod claims;
mod command;
mod cost;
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
pub mod namespace_rules;
mod nodes;
mod probes;
mod pulls;
mod quote;
mod ranking;
mod readiness;
mod recency;
mod refine;
mod scheduling;
mod services;
mod setup;
mod signatures;
mod size;
mod stuck;
mod template;
#[cfg(test)]
mod tests;
mod values;
mod vocabulary;
mod way_back;

use std::{collections::HashMap, ops::Range, sync::Arc};

pub use docs::reference;
pub use ranking::Diagnosis;
pub use signatures::Error;

use self::{candidate::Candidate, input::DiagnosisInput, namespace_rules::NamespaceRules, signatures::Signatures};
use crate::{
    api::{FailureReportSpec, Finding, Occurrence, Symptom, naming},
    config,
    text::redact,
};

/// Raise this when a change to the code, rather than to a signature, should diagnose stored reports again.
const LOGIC_REVISION: &str = "6";

/// The built-in rules and the user's own.
pub struct Catalogue {
    signatures: Arc<Signatures>,
    version: String,
    /// The catalogues of the namespaces that have FailureRules.
    namespaces: HashMap<String, Arc<Catalogue>>,
}

impl Catalogue {
    pub fn new(rules: &[config::Rule]) -> Result<Self, Error> {
        let own = serde_json::to_string(rules).unwrap_or_default();
        let mut parts = vec![env!("CARGO_PKG_VERSION"), LOGIC_REVISION, &own];
        parts.extend(signatures::FAMILIES.iter().chain(vocabulary::FAMILIES).map(|(_, yaml)| yaml));
        parts.push(vocabulary::TERMS);
        let signatures = Arc::new(Signatures::new(rules)?);
        Ok(Self { signatures, version: naming::short_hash(&parts), namespaces: HashMap::new() })
    }

    /// The rules that hold in this namespace.
    pub fn of<'a>(self: &'a Arc<Self>, namespace: &str) -> &'a Arc<Self> {
        self.namespaces.get(namespace).unwrap_or(self)
    }

    /// These rules behind a namespace's own, if it has any.
    pub fn extended(&self, own: &NamespaceRules) -> Result<Option<Self>, Error> {
        if own.is_empty() {
            return Ok(None);
        }
        let version = naming::short_hash(&[&self.version, &serde_json::to_string(&own.rules).unwrap_or_default()]);
        let signatures = Arc::new(Signatures::before(self.signatures.clone(), &own.rules)?);
        Ok(Some(Self { signatures, version, namespaces: HashMap::new() }))
    }

    /// The same, but for what holds in one namespace.
    pub fn with_namespace(&self, namespace: &str, own: Option<Self>) -> Self {
        let mut namespaces = self.namespaces.clone();
        namespaces.remove(namespace);
        namespaces.extend(own.map(|own| (namespace.to_owned(), Arc::new(own))));
        Self { signatures: self.signatures.clone(), version: self.version.clone(), namespaces }
    }

    /// Those that have rules of their own.
    pub fn namespaces(&self) -> impl Iterator<Item = &str> {
        self.namespaces.keys().map(String::as_str)
    }

    /// About how many bytes it holds beside the rules that it extends.
    pub fn memory(&self) -> usize {
        self.signatures.memory
    }

    pub fn namespaces_memory(&self) -> usize {
        self.namespaces.values().map(|own| own.memory()).sum()
    }

    /// Changes whenever a rule does.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn diagnose(&self, namespace: &str, spec: &FailureReportSpec) -> Diagnosis {
        let _in_use = self.signatures.in_use();
        let mut diagnosis = if spec.node.is_some() {
            Diagnosis { main: nodes::diagnose(spec), others: Vec::new() }
        } else {
            let mut diagnosis = ranking::diagnose(&self.signatures, namespace, spec);
            spec.dependency.iter().for_each(|found| services::add_other_end(&mut diagnosis.main, namespace, found));
            diagnosis
        };
        claims::explain(namespace, spec, &mut diagnosis.main);
        way_back::suggest(namespace, spec, &mut diagnosis.main);
        redact::mask_findings(diagnosis.others.iter_mut().chain([&mut diagnosis.main]), namespace, spec);
        size::fit(&mut diagnosis);
        diagnosis
    }

    /// The main finding for one occurrence on its own.
    pub fn diagnose_occurrence(&self, occurrence: &Occurrence) -> Finding {
        let _in_use = self.signatures.in_use();
        let input = DiagnosisInput::new(&self.signatures, "", None, occurrence);
        let mut best = ranking::candidates(&input).into_iter().next().map(|best| best.finding).unwrap_or_default();
        size::trim(&mut best);
        best
    }

    /// What the occurrence's log shows, in words that quote none of it.
    pub fn finding_without_log_text(&self, occurrence: &Occurrence) -> Option<Finding> {
        let _in_use = self.signatures.in_use();
        let input = DiagnosisInput::new(&self.signatures, "", None, occurrence).withholding_log_text();
        let has_turned = occurrence.symptom == Symptom::NoLongerReady;
        let candidate = if has_turned { readiness::behind_the_turn(&input) } else { from_log::candidate(&input) };
        candidate.map(|Candidate { finding, .. }| finding)
    }

    /// The byte ranges of the whole lines that a diagnosis of this log rests on, in order.
    pub fn decisive_lines(&self, log: &str) -> Vec<Range<usize>> {
        let _in_use = self.signatures.in_use();
        log::Reading::new(&self.signatures, log).decisive_lines()
    }
}
