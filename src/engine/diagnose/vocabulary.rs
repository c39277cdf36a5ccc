//! Classifies a complaint by its words, whatever their order: a subject and a predicate, or a code that programs share.
//!
//! The rules are in `vocabulary/`, with the fields of a signature. Each of `match` and `unless` is a clause such as
//! `$lock, pid file + held, already*`: every part between `+` needs one of its phrases, `$name` stands for the phrases of
//! a term, and `*` ends the start of a word. Phrases and messages are both read by [`words`].

mod words;

use std::collections::{BTreeMap, HashMap};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::{config::Rule, text::pattern::Fixed};

pub const TERMS: &str = include_str!("vocabulary/terms.yaml");
pub const FAMILIES: &[(&str, &str)] = &[
    ("code", include_str!("vocabulary/codes.yaml")),
    ("state", include_str!("vocabulary/state.yaml")),
    ("surroundings", include_str!("vocabulary/surroundings.yaml")),
    ("settings", include_str!("vocabulary/settings.yaml")),
];

/// The parts that must all be present, by number.
type Clause = Vec<usize>;

struct Meaning {
    rule: Rule,
    when: Vec<Clause>,
    unless: Vec<Clause>,
}

pub struct Vocabulary {
    meanings: Vec<Meaning>,
    phrases: AhoCorasick,
    /// For each phrase, the parts that it satisfies.
    satisfies: Vec<Box<[usize]>>,
    part_count: usize,
}

struct Builder {
    terms: HashMap<String, String>,
    phrases: BTreeMap<String, Vec<usize>>,
    part_count: usize,
}

impl Builder {
    fn clauses(&mut self, written: Vec<String>) -> Result<Vec<Clause>, String> {
        let mut part = |phrases: &str| {
            self.add(phrases)?;
            self.part_count += 1;
            Ok(self.part_count - 1)
        };
        written.iter().map(|clause| clause.split(" + ").map(&mut part).collect()).collect()
    }

    fn add(&mut self, phrases: &str) -> Result<(), String> {
        for phrase in phrases.split(',').map(str::trim) {
            match phrase.strip_prefix('$') {
                Some(term) => self.add(&self.terms.get(term).ok_or(format!("there is no term {term}"))?.clone())?,
                None => {
                    let words = words::of_phrase(phrase).ok_or(format!("`{phrase}` can never be read"))?;
                    self.phrases.entry(words).or_default().push(self.part_count);
                }
            }
        }
        Ok(())
    }
}

impl Vocabulary {
    pub fn new(rules: Vec<Rule>) -> Result<Self, String> {
        let terms = serde_saphyr::from_str(TERMS).map_err(|error| error.to_string())?;
        let mut builder = Builder { terms, phrases: BTreeMap::new(), part_count: 0 };
        let mut meanings = Vec::new();
        for mut rule in rules {
            let when = builder.clauses(std::mem::take(&mut rule.patterns))?;
            let unless = builder.clauses(std::mem::take(&mut rule.unless))?;
            rule.examples = Vec::new();
            meanings.push(Meaning { rule, when, unless });
        }
        let mut index = AhoCorasick::builder();
        let index = index.kind(Some(AhoCorasickKind::ContiguousNFA)).prefilter(false);
        let phrases = index.build(builder.phrases.keys()).map_err(|error| error.to_string())?;
        let satisfies = builder.phrases.into_values().map(Vec::into_boxed_slice).collect();
        Ok(Self { meanings, phrases, satisfies, part_count: builder.part_count })
    }

    /// The rules that a message fits.
    pub fn read(&self, message: &str) -> impl Iterator<Item = &Rule> + use<'_> {
        let mut present = vec![false; self.part_count];
        for found in self.phrases.find_overlapping_iter(&words::of_message(message)) {
            for part in self.satisfies.get(found.pattern().as_usize()).into_iter().flatten() {
                if let Some(is_present) = present.get_mut(*part) {
                    *is_present = true;
                }
            }
        }
        let holds = move |clauses: &[Clause]| {
            clauses.iter().any(|clause| clause.iter().all(|part| present.get(*part) == Some(&true)))
        };
        let meanings = if says_all_is_well(message) { &[] } else { self.meanings.as_slice() };
        meanings.iter().filter(move |it| holds(&it.when) && !holds(&it.unless)).map(|meaning| &meaning.rule)
    }
}

/// A line without a level that stands last, or just before an error, is read too, and may only tell of progress.
fn says_all_is_well(message: &str) -> bool {
    static PROGRESS: Fixed = Fixed::new(concat!(
        r"(?:^|[.:] )(?:successfully|acquired|released|checking (?:for|if|whether)|(?:no|0) pending",
        r"|no \w+ (?:is |are )?(?:necessary|needed|required|pending))\b[\w ]*\W*$",
    ));
    static TROUBLE: Fixed = Fixed::new(r"fail|error|fatal|cannot|unable|invalid|\b(?:but|not|by|timed)\b");
    PROGRESS.is_match(message) && !TROUBLE.is_match(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn progress_is_no_complaint() {
        for (message, expected) in [
            ("Schema \"public\" is up to date. No migration necessary.", true),
            ("No pending migrations to apply.", true),
            ("Successfully released change log lock", true),
            ("Checking for pending migrations", true),
            ("Checking for pending migrations failed", false),
            ("Checking for pending migrations: 3 found", false),
            ("Change log lock could not be acquired", false),
            ("Successfully connected but the schema is too old", false),
            ("No migration found for version 3", false),
        ] {
            assert_eq!(says_all_is_well(message), expected, "{message}");
        }
    }
}
