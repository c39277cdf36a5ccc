//! Builds findings, and keeps them small enough for a report's status.

use super::Diagnosis;
use crate::api::{Cause, Confidence, Evidence, Finding, Suggestion};

/// All of a report's findings, serialised.
const MAX_DIAGNOSIS_BYTES: usize = 5 << 10;
const MAX_SENTENCE_BYTES: usize = 400;
pub const MAX_QUOTE_BYTES: usize = 560;
/// A longer command is dropped, because part of one would do something else.
const MAX_COMMAND_BYTES: usize = 1200;
const MAX_OTHER_FINDINGS: usize = 4;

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

    pub fn at_most(mut self, confidence: Confidence) -> Self {
        self.finding.confidence = self.finding.confidence.min(confidence);
        self
    }
}

pub fn quote(origin: impl Into<String>, text: &str) -> Evidence {
    quote_around(origin, text, text.len())
}

/// Quotes a text, or as much of a long one as fits around the byte at `focus`.
pub fn quote_around(origin: impl Into<String>, text: &str, focus: usize) -> Evidence {
    let room = MAX_QUOTE_BYTES - 2 * '…'.len_utf8();
    let start = if text.len() <= MAX_QUOTE_BYTES { 0 } else { focus.saturating_sub(room / 2).min(text.len() - room) };
    let shown = text.get(text.ceil_char_boundary(start)..).unwrap_or_default().trim();
    let quote = if start == 0 { shown.to_owned() } else { format!("…{shown}") };
    Evidence { origin: origin.into(), quote: clip(&quote, MAX_QUOTE_BYTES) }
}

/// The start of a text, with an ellipsis if there was more.
pub fn clip(text: &str, max_bytes: usize) -> String {
    if text.len() <= max_bytes {
        return text.to_owned();
    }
    let end = text.floor_char_boundary(max_bytes.saturating_sub('…'.len_utf8()));
    format!("{}…", text.get(..end).unwrap_or_default())
}

/// Bounds each part of a finding.
pub fn trim(finding: &mut Finding) {
    finding.summary = clip(&finding.summary.replace(['\n', '\r', '\t'], " "), MAX_SENTENCE_BYTES);
    finding.evidence.truncate(6);
    for evidence in &mut finding.evidence {
        evidence.origin = clip(&evidence.origin, 200);
        evidence.quote = clip(&evidence.quote, MAX_QUOTE_BYTES);
    }
    finding.suggestions.retain(|suggestion| suggestion.command.len() <= MAX_COMMAND_BYTES);
    finding.suggestions.truncate(5);
    finding.advisories.truncate(4);
    let sentences = finding.suggestions.iter_mut().map(|suggestion| &mut suggestion.text);
    sentences.chain(&mut finding.advisories).for_each(|text| *text = clip(text, MAX_SENTENCE_BYTES));
    finding.occurrences.truncate(16);
    finding.rule = clip(&finding.rule, 63);
    finding.runbook = clip(&finding.runbook, 300);
}

/// Bounds a whole diagnosis, giving up the least useful parts first.
pub fn fit(Diagnosis { main, others }: &mut Diagnosis) {
    others.truncate(MAX_OTHER_FINDINGS);
    trim(main);
    others.iter_mut().for_each(trim);
    let size = |finding: &Finding| serde_json::to_vec(finding).map_or(0, |json| json.len());
    while size(main) + others.iter().map(size).sum::<usize>() > MAX_DIAGNOSIS_BYTES {
        let shrunk = others.iter_mut().rev().any(|other| shed(other, 2))
            || shed(main, 3)
            || others.iter_mut().rev().any(|other| shed(other, 1))
            || others.pop().is_some()
            || shed(main, 1)
            || main.advisories.pop().is_some()
            || main.occurrences.pop().is_some()
            || shed(main, 0);
        if !shrunk {
            break;
        }
    }
}

/// Drops one quotation or suggestion beyond the first `keep` of each.
fn shed(finding: &mut Finding, keep: usize) -> bool {
    (finding.evidence.len() > keep && finding.evidence.pop().is_some())
        || (finding.suggestions.len() > keep && finding.suggestions.pop().is_some())
}
