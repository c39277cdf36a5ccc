//! Turns the fatal line of a log, or of a probe's or hook's output, into a candidate.

use super::{
    candidate::{Candidate, Weight},
    input::DiagnosisInput,
    log::{Hit, Reading, message},
    refine::refine,
    values::Values,
};
use crate::{api::Confidence, config::RuleTag};

/// What the log says ended the program.
pub fn candidate(input: &DiagnosisInput) -> Option<Candidate> {
    if let Some(stored) = input.occurrence.log.as_ref().and_then(|log| log.finding.clone()) {
        let weight = if stored.confidence == Confidence::Low { Weight::Hint } else { Weight::Stated };
        return Some(Candidate::of(stored, weight));
    }
    Some(from_hit(input, input.log.fatal()?))
}

pub fn from_hit(input: &DiagnosisInput, hit: &Hit) -> Candidate {
    let values = values(input, &input.log, hit);
    let certainty = input.log.certainty(hit);
    let weight = if certainty == Confidence::Low { Weight::Hint } else { Weight::Stated };
    let mut candidate = Candidate::of(values.finding(), weight).at_most(certainty).citing(input.proof(Some(hit)));
    if values.has_tag(RuleTag::NeedsOwnFrame) && !input.log.has_own_frame(hit) {
        candidate = candidate.at_most(Confidence::Medium);
    }
    candidate.knock_on = hit.found.rule.knock_on;
    let mut candidate = refine(input, &values, candidate);
    if input.log_may_be_next_run() {
        candidate.finding.advisories.push("The container restarts at once, so this log may be its next run's.".into());
        return candidate.at_most(Confidence::Low);
    }
    candidate
}

/// What a probe's or a hook's command printed.
pub struct Output {
    /// Its decisive line, or else its last.
    pub says: String,
    /// The cause, if a rule knows it.
    pub candidate: Option<Candidate>,
}

pub fn output(input: &DiagnosisInput, text: &str) -> Option<Output> {
    let reading = Reading::new(input.signatures, text);
    let hit = reading.fatal().filter(|hit| reading.persists(hit));
    let says = hit
        .map(|hit| reading.message(hit))
        .or_else(|| reading.complaint())
        .or_else(|| Some(reading.last_line()?.trim().into()))?;
    let candidate = hit.map(|hit| {
        let values = values(input, &reading, hit);
        refine(input, &values, Candidate::of(values.finding(), Weight::Underlying)).at_most(Confidence::Medium)
    });
    Some(Output { says: message::shorten(&says, 140), candidate })
}

fn values<'a>(input: &'a DiagnosisInput, log: &'a Reading, hit: &'a Hit) -> Values<'a> {
    Values {
        found: &hit.found,
        line: log.text(hit),
        message: log.message(hit),
        nearby: log.nearby(hit),
        frames: log.frames(hit),
        image: &input.container.image,
        withheld: input.withheld,
    }
}
