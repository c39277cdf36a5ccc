//! The bounds that keep findings small enough for a report's status.

use super::{
    quote::{MAX_QUOTE_BYTES, clip},
    ranking::Diagnosis,
};
use crate::api::Finding;

/// All of a report's findings, serialised.
const MAX_DIAGNOSIS_BYTES: usize = 5 << 10;
const MAX_SENTENCE_BYTES: usize = 400;
/// A longer command is dropped, because part of one would do something else.
const MAX_COMMAND_BYTES: usize = 1200;
const MAX_OTHER_FINDINGS: usize = 4;

/// Bounds each part of a finding.
pub fn trim(finding: &mut Finding) {
    finding.summary = clip(&finding.summary.replace(['\n', '\r', '\t'], " "), MAX_SENTENCE_BYTES);
    finding.address = clip(&finding.address, 260);
    finding.evidence.truncate(8);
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
