//! Masks secrets in text from workloads, and makes it plain.
//!
//! One pass finds the literals that any secret must be near, and a small scanner looks at each. A scanner either
//! masks what it reads or reads a bounded amount, so the time is linear. Diagnosis runs on the masked text, so error
//! messages that only mention a secret stay as they are. What has been recognised once is then masked by its value.

mod arguments;
mod assignments;
mod credentials;
pub(super) mod cuts;
mod environment;
mod findings;
mod generated;
mod keys;
mod known;
mod lookups;
mod nearby;
mod scan;
mod spec;
#[cfg(test)]
mod tests;
mod values;

use std::ops::Range;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
pub use environment::Environment;
pub use findings::{mask_findings, mask_quotations};
pub use known::is_masked_form;
use regex::Regex;

use super::plain;
use crate::{api::Secrets, config};

/// What stands in place of a secret.
pub const MASK: &str = "[REDACTED]";

/// How much text before a cut is needed to recognise a secret that the cut would split.
pub const CONTEXT_BYTES: usize = 16 << 10;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("redaction.patterns[{index}] is not a valid regular expression: {source}")]
    Pattern { index: usize, source: regex::Error },
    #[error("cannot build the built-in redaction patterns: {0}")]
    BuiltIn(#[from] aho_corasick::BuildError),
}

type Span = Range<usize>;

/// Looks at the text around a literal, and gives the secret there, if any.
type Scanner = fn(&str, Span) -> Option<Span>;

pub struct Redactor {
    built_in: Option<BuiltIn>,
    patterns: Vec<Regex>,
}

struct BuiltIn {
    literals: AhoCorasick,
    scanners: Vec<Scanner>,
}

impl BuiltIn {
    fn new() -> Result<Self, Error> {
        let (literals, scanners): (Vec<_>, Vec<_>) =
            assignments::scanners().chain(credentials::scanners()).chain(arguments::scanners()).unzip();
        let literals = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .match_kind(MatchKind::Standard)
            .kind(Some(AhoCorasickKind::DFA))
            .prefilter(false)
            .build(literals)?;
        Ok(Self { literals, scanners })
    }

    fn find(&self, text: &str, secrets: &mut Vec<Span>) {
        let (mut last, mut key_end) = (0..0, 0);
        for literal in self.literals.find_overlapping_iter(text) {
            let is_in_a_key = literal.pattern().as_usize() < assignments::LITERALS.len();
            if last.contains(&literal.start()) || (is_in_a_key && literal.start() < key_end) {
                continue;
            }
            if is_in_a_key {
                key_end = assignments::end_of_same_key(text, &literal.range());
            }
            let scanner = self.scanners.get(literal.pattern().as_usize());
            if let Some(secret) = scanner.and_then(|scan| scan(text, literal.range())) {
                last = secret.clone();
                secrets.push(secret);
            }
        }
    }
}

impl Redactor {
    pub fn new(config: &config::Redaction) -> Result<Self, Error> {
        let compile = |(index, pattern): (usize, &String)| {
            let regex = regex::RegexBuilder::new(pattern).multi_line(true).build();
            regex.map_err(|source| Error::Pattern { index, source })
        };
        Ok(Self {
            built_in: config.enabled.then(BuiltIn::new).transpose()?,
            patterns: config.patterns.iter().enumerate().map(compile).collect::<Result<_, _>>()?,
        })
    }

    /// The text, plain and masked.
    pub fn text(&self, text: &str) -> String {
        self.text_with(text, &mut Secrets::default())
    }

    fn text_with(&self, text: &str, secrets: &mut Secrets) -> String {
        let text = plain(text);
        self.part(&text, 0..text.len(), secrets)
    }

    /// One part of a plain text, masked. The rest serves to recognise secrets that reach into the part or recur in it.
    /// `secrets` are masked too, and gain those that are recognised here.
    pub fn part(&self, text: &str, part: Span, secrets: &mut Secrets) -> String {
        let mut spans = self.recognise(text);
        spans.iter().filter_map(|span| text.get(span.clone())).for_each(|secret| known::learn(secrets, secret));
        known::find(text, secrets, &mut spans);
        masked(text, part, &merge(text, spans))
    }

    /// Those of a Pod's secrets that are to be masked.
    pub fn starting_from(&self, secrets: &Secrets) -> Secrets {
        if self.built_in.is_some() { secrets.clone() } else { Secrets::default() }
    }

    fn recognise(&self, text: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        if let Some(built_in) = &self.built_in {
            built_in.find(text, &mut spans);
        }
        for pattern in &self.patterns {
            let groups = pattern.captures_iter(text).filter_map(|groups| groups.get(1).or_else(|| groups.get(0)));
            spans.extend(groups.map(|group| group.range()));
        }
        merge(text, spans)
    }
}

/// Puts the spans in order and apart from each other.
fn merge(text: &str, mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|span| !span.is_empty());
    if !spans.is_empty() {
        // A match in an earlier mask merges with it, so masking twice changes nothing.
        spans.extend(memchr::memmem::find_iter(text.as_bytes(), MASK).map(|start| start..start + MASK.len()));
    }
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    spans
}

fn masked(text: &str, part: Span, spans: &[Span]) -> String {
    let mut masked = String::with_capacity(part.len());
    let mut position = part.start;
    for span in spans.iter().filter(|span| span.end > part.start && span.start < part.end) {
        masked.push_str(text.get(position..span.start).unwrap_or_default());
        masked.push_str(MASK);
        position = span.end;
    }
    masked.push_str(text.get(position..part.end).unwrap_or_default());
    masked
}
