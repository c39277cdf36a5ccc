//! A candidate: one possible explanation of an occurrence, and how much it weighs against the others.

use crate::api::{Cause, Confidence, Evidence, Finding, Suggestion};

/// How directly a candidate explains the failure. The weightiest is the diagnosis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Says only that nothing better is known.
    Fallback,
    /// Follows from the exit code alone.
    ExitCode,
    /// A log line that may or may not be the reason.
    Hint,
    /// Fits the times and the spec, though nothing says so.
    Inferred,
    /// The program's or the kubelet's own account.
    Stated,
    /// Kubernetes says that it stopped the container, and why.
    Stopped,
    /// Lies behind what Kubernetes did.
    Underlying,
    /// The kernel or the kubelet ended it, whatever it was doing.
    Overriding,
}

/// One possible explanation of an occurrence.
pub struct Candidate {
    pub finding: Finding,
    pub weight: Weight,
    /// Shows only that something else failed first.
    pub knock_on: bool,
    /// Worth reporting even when another candidate wins.
    pub stands_alone: bool,
}

impl Candidate {
    pub fn new(rule: &str, cause: Cause, confidence: Confidence, weight: Weight, summary: impl Into<String>) -> Self {
        Self::of(
            Finding { cause, confidence, summary: summary.into(), rule: rule.into(), ..Finding::default() },
            weight,
        )
    }

    pub fn of(finding: Finding, weight: Weight) -> Self {
        Self { finding, weight, knock_on: false, stands_alone: weight >= Weight::Stopped }
    }

    pub fn citing(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        for evidence in evidence {
            if !evidence.quote.is_empty() && self.finding.evidence.iter().all(|known| known.quote != evidence.quote) {
                self.finding.evidence.push(evidence);
            }
        }
        self
    }

    pub fn suggesting(self, text: impl Into<String>) -> Self {
        self.running([Suggestion { text: text.into(), command: String::new() }])
    }

    pub fn running(mut self, suggestions: impl IntoIterator<Item = Suggestion>) -> Self {
        self.finding.suggestions.extend(suggestions);
        self
    }

    pub fn first_suggesting(mut self, text: String) -> Self {
        self.finding.suggestions.insert(0, Suggestion { text, command: String::new() });
        self
    }

    /// Says something else on the same evidence.
    pub fn restated(mut self, cause: Cause, summary: String) -> Self {
        self.finding.cause = cause;
        self.finding.summary = summary;
        self.finding.suggestions.clear();
        self.finding.address.clear();
        self
    }

    pub fn at_most(mut self, confidence: Confidence) -> Self {
        self.finding.confidence = self.finding.confidence.min(confidence);
        self
    }
}
