//! Matches text against the signatures.
//!
//! Each pattern is indexed by words that any match must contain, so one pass over a line finds the few patterns worth
//! running. A built-in pattern is compiled when its words are first seen, which keeps start-up quick and memory small.
//!
//! A namespace's own rules are a second, small index in front of the one that all share.

mod literals;

use std::{
    collections::HashMap,
    ops::Range,
    sync::{Arc, OnceLock},
};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::{
    cost::{self, Allowance},
    template,
    vocabulary::{self, Vocabulary},
};
use crate::{
    config::{Rule, RuleSource, RuleTag},
    text::pattern::{Pattern, compile},
};

pub const FAMILIES: &[(&str, &str)] = &[
    ("memory", include_str!("signatures/memory.yaml")),
    ("start-up", include_str!("signatures/startup.yaml")),
    ("configuration", include_str!("signatures/configuration.yaml")),
    ("environment", include_str!("signatures/environment.yaml")),
    ("dependencies", include_str!("signatures/dependencies.yaml")),
    ("access", include_str!("signatures/access.yaml")),
    ("stored state", include_str!("signatures/state.yaml")),
    ("crashes", include_str!("signatures/crashes.yaml")),
    ("images", include_str!("signatures/images.yaml")),
    ("set-up", include_str!("signatures/setup.yaml")),
    ("admission", include_str!("signatures/admission.yaml")),
];

const MAX_OWN_RULES: usize = 500;
/// A compiled pattern takes about 80 KiB, so beyond this many, those that have lain idle are let go.
const MAX_COMPILED_PATTERNS: usize = 48;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("rules[{position}] ({name}): {field}: {problem}")]
    Rule { position: usize, name: String, field: String, problem: String },
    #[error("rules: there are {0}, and at most {MAX_OWN_RULES} are allowed")]
    TooMany(usize),
    #[error("the built-in {family} signatures cannot be read: {problem}")]
    BuiltIn { family: &'static str, problem: String },
    #[error("the signatures cannot be indexed: {0}")]
    Index(#[from] aho_corasick::BuildError),
}

pub struct Signature {
    /// The rule, with its expressions moved out.
    pub rule: Rule,
    unless: Vec<Pattern>,
    /// The size of all its patterns, for a namespace's own rule. The others cost nothing of an allowance.
    cost: usize,
}

/// A rule that matched.
#[derive(Clone)]
pub struct Match<'a> {
    pub rule: &'a Rule,
    /// Nothing for a rule of the vocabulary.
    pub pattern: Option<&'a Pattern>,
    pub span: Range<usize>,
    /// The pattern's place in the catalogue. A rule lists its most telling patterns first.
    pub order: usize,
}

pub struct Signatures {
    signatures: Vec<Signature>,
    /// Each pattern, with the position of its signature.
    patterns: Vec<(usize, Pattern)>,
    index: AhoCorasick,
    /// For each word in the index, the patterns that need it.
    needed_by: Vec<Vec<usize>>,
    /// Patterns that need no particular word, and so are run on every line.
    unindexed: Vec<usize>,
    /// Built when a log first complains, so that an operator on a healthy cluster never holds it.
    vocabulary: OnceLock<Option<Vocabulary>>,
    /// The names of the user's rules, which replace built-in ones.
    own_names: Vec<String>,
    /// What all namespaces share, if these are one namespace's rules.
    shared: Option<Arc<Signatures>>,
    /// About how many bytes the rules and the index take.
    pub memory: usize,
}

/// Lets go of a namespace's compiled patterns when dropped, so that their memory does not grow with the namespaces.
pub struct InUse<'a>(&'a Signatures);

impl Drop for InUse<'_> {
    fn drop(&mut self) {
        if self.0.shared.is_some() {
            self.0.all_patterns().for_each(Pattern::release);
        }
    }
}

/// The built-in signatures, and then the rules of the vocabulary.
pub fn built_in() -> Result<Vec<Rule>, Error> {
    Ok([parse(FAMILIES)?, parse(vocabulary::FAMILIES)?].concat())
}

pub fn parse(families: &[(&'static str, &str)]) -> Result<Vec<Rule>, Error> {
    let mut rules = Vec::new();
    for (family, yaml) in families {
        let parsed: Result<Vec<Rule>, _> = serde_saphyr::from_str(yaml);
        rules.extend(parsed.map_err(|error| Error::BuiltIn { family, problem: error.to_string() })?);
    }
    Ok(rules)
}

impl Signatures {
    pub fn new(own: &[Rule]) -> Result<Self, Error> {
        validate(own)?;
        Self::build(own.to_vec(), parse(FAMILIES)?, None)
    }

    /// A namespace's own rules, which have been validated, and then the shared ones.
    pub fn before(shared: Arc<Self>, own: &[Rule]) -> Result<Self, Error> {
        Self::build(own.to_vec(), Vec::new(), Some(shared))
    }

    fn build(mut own: Vec<Rule>, mut rules: Vec<Rule>, shared: Option<Arc<Self>>) -> Result<Self, Error> {
        let text_bytes = serde_json::to_vec(&own).map_or(0, |json| json.len());
        for rule in own.iter_mut().filter(|rule| rule.tags.is_empty()) {
            let behind = shared.iter().flat_map(|shared| &shared.signatures).map(|signature| &signature.rule);
            let replaced =
                rules.iter().chain(behind).find(|other| other.name == rule.name && other.cause == rule.cause);
            let tags = replaced.into_iter().flat_map(|replaced| &replaced.tags);
            // How sure a rule is stays its author's to say.
            rule.tags.extend(tags.filter(|tag| !matches!(tag, RuleTag::NeedsOperand | RuleTag::NeedsOwnFrame)));
        }
        let own_names: Vec<_> = own.iter().map(|rule| rule.name.clone()).collect();
        rules.retain(|rule| !own_names.contains(&rule.name));

        let (mut signatures, mut patterns, mut unindexed) = (Vec::new(), Vec::new(), Vec::new());
        let mut words: HashMap<Vec<u8>, Vec<usize>> = HashMap::new();
        for mut rule in own.into_iter().chain(rules) {
            rule.examples = Vec::new();
            let sources = rule.patterns.iter().chain(&rule.unless).filter(|_| shared.is_some());
            let cost = sources.map(|source| cost::size(source)).sum();
            for source in std::mem::take(&mut rule.patterns) {
                match literals::required(&source) {
                    Some(required) => {
                        required.into_iter().for_each(|word| words.entry(word).or_default().push(patterns.len()));
                    }
                    None => unindexed.push(patterns.len()),
                }
                patterns.push((signatures.len(), Pattern::new(source)));
            }
            let unless = std::mem::take(&mut rule.unless).into_iter().map(Pattern::new).collect();
            signatures.push(Signature { rule, unless, cost });
        }
        let (words, needed_by): (Vec<_>, Vec<_>) = words.into_iter().unzip();
        let index = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .kind(Some(AhoCorasickKind::ContiguousNFA))
            .dense_depth(if shared.is_some() { 1 } else { 3 })
            .build(words)?;
        let memory = index.memory_usage() + needed_by.len() * size_of::<[Vec<usize>; 2]>() + text_bytes * 3;
        let vocabulary = OnceLock::new();
        Ok(Self { signatures, patterns, index, needed_by, unindexed, vocabulary, own_names, shared, memory })
    }

    pub fn in_use(&self) -> InUse<'_> {
        InUse(self)
    }

    /// The rules for `source` that match a line or message, each once, leaving out those that `wanted` declines.
    pub fn matches(
        &self,
        source: RuleSource,
        text: &str,
        allowance: &mut Allowance,
        wanted: &dyn Fn(&Rule) -> bool,
    ) -> Vec<Match<'_>> {
        let mut worth_running = self.unindexed.clone();
        for word in self.index.find_overlapping_iter(text) {
            worth_running.extend(self.needed_by.get(word.pattern().as_usize()).into_iter().flatten());
        }
        worth_running.sort_unstable();
        worth_running.dedup();

        let mut found = Vec::new();
        let (mut settled, mut paid_for) = (None, None);
        for order in worth_running {
            let Some((position, pattern)) = self.patterns.get(order) else { continue };
            let Some(Signature { rule, unless, cost }) = self.signatures.get(*position) else { continue };
            if rule.source != source || settled == Some(position) || !wanted(rule) {
                continue;
            }
            if paid_for != Some(position) && !allowance.spend(*cost, text) {
                continue;
            }
            paid_for = Some(position);
            let Some(span) = pattern.find(text) else { continue };
            settled = Some(position);
            if !unless.iter().any(|exception| exception.is_match(text)) {
                found.push(Match { rule, pattern: Some(pattern), span, order });
            }
        }
        if let Some(shared) = &self.shared {
            let behind = shared.matches(source, text, allowance, &|rule| wanted(rule) && !self.replaces(&rule.name));
            found.extend(behind.into_iter().map(|it| Match { order: it.order + self.patterns.len(), ..it }));
        }
        found
    }

    fn replaces(&self, name: &str) -> bool {
        self.own_names.iter().any(|own| own == name)
    }

    /// The rules of the vocabulary that a message fits.
    pub fn meanings<'s>(&'s self, message: &str) -> impl Iterator<Item = Match<'s>> + use<'s> {
        let build = || Vocabulary::new(parse(vocabulary::FAMILIES).ok()?).ok();
        let shared = self.shared.as_deref().unwrap_or(self);
        let rules = shared.vocabulary.get_or_init(build).as_ref().map(|vocabulary| vocabulary.read(message));
        let stands = move |rule: &&Rule| !self.replaces(&rule.name) && !shared.replaces(&rule.name);
        rules.into_iter().flatten().filter(stands).map(|rule| Match {
            rule,
            pattern: None,
            span: 0..0,
            order: usize::MAX,
        })
    }

    pub fn has_tag(&self, name: &str, tag: RuleTag) -> bool {
        self.signatures.iter().any(|signature| signature.rule.name == name && signature.rule.tags.contains(&tag))
            || self.shared.as_ref().is_some_and(|shared| !self.replaces(name) && shared.has_tag(name, tag))
    }

    fn all_patterns(&self) -> impl Iterator<Item = &Pattern> {
        let exceptions = self.signatures.iter().flat_map(|signature| &signature.unless);
        self.patterns.iter().map(|(_, pattern)| pattern).chain(exceptions)
    }

    pub fn compiled_count(&self) -> usize {
        self.all_patterns().filter(|pattern| pattern.is_compiled()).count()
    }

    /// Keeps an operator that has seen every kind of failure from holding every pattern compiled.
    pub fn release_idle(&self) {
        if let Some(shared) = &self.shared {
            shared.release_idle();
        } else if self.compiled_count() > MAX_COMPILED_PATTERNS {
            self.all_patterns().for_each(Pattern::release_if_idle);
        }
    }

    /// The match of the highest priority; of equals, the first in the catalogue.
    pub fn best(&self, source: RuleSource, text: &str) -> Option<Match<'_>> {
        self.matches(source, text, &mut Allowance::default(), &|_| true)
            .into_iter()
            .rev()
            .max_by_key(|found| found.rule.priority)
    }
}

pub fn validate(rules: &[Rule]) -> Result<(), Error> {
    if rules.len() > MAX_OWN_RULES {
        return Err(Error::TooMany(rules.len()));
    }
    for (position, rule) in rules.iter().enumerate() {
        let repeated = rules.iter().take(position).any(|earlier| earlier.name == rule.name);
        let checked = if repeated { Err(("name".into(), "an earlier rule has this name".into())) } else { check(rule) };
        checked.map_err(|(field, problem)| Error::Rule { position, name: rule.name.clone(), field, problem })?;
    }
    Ok(())
}

/// The field that is wrong, and why.
fn check(rule: &Rule) -> Result<(), (String, String)> {
    let require = |holds: bool, field: &str, problem: &str| holds.then_some(()).ok_or((field.into(), problem.into()));
    let is_word = |text: &str, extra: &str| {
        (1..=63).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || extra.contains(c))
    };
    let cause = rule.cause.as_str();
    require(is_word(&rule.name, "-_."), "name", "must be 1 to 63 letters, digits, dashes, dots or underscores")?;
    require(
        is_word(cause, "") && cause.starts_with(|c: char| c.is_ascii_uppercase()),
        "cause",
        "must be up to 63 letters and digits, starting with a capital, such as LicenceExpired",
    )?;
    require(!rule.patterns.is_empty(), "match", "needs at least one regular expression")?;
    require(rule.priority <= 100, "priority", "must be from 0 to 100")?;
    require(!rule.summary.trim().is_empty(), "summary", "must not be empty")?;
    let is_link = |url: url::Url| matches!(url.scheme(), "http" | "https") && rule.runbook.len() <= 300;
    require(
        rule.runbook.is_empty() || rule.runbook.parse().is_ok_and(is_link),
        "runbook",
        "must be an http or https URL of at most 300 characters",
    )?;

    let mut groups: Vec<String> = template::ALWAYS_KNOWN.iter().map(|name| (*name).to_owned()).collect();
    let mut unmatched: Vec<_> = rule.examples.iter().enumerate().collect();
    let mut excepted = None;
    for (list, sources) in [("match", &rule.patterns), ("unless", &rule.unless)] {
        for (position, source) in sources.iter().enumerate() {
            let field = format!("{list}[{position}]");
            let regex = compile(source).map_err(|error| (field.clone(), error.to_string()))?;
            require(!regex.is_match(b""), &field, "matches an empty line")?;
            let matches = |example: &str| {
                regex.is_match(example.as_bytes()) || example.lines().any(|line| regex.is_match(line.as_bytes()))
            };
            if list == "match" {
                unmatched.retain(|(_, example)| !matches(example));
            } else {
                excepted = excepted.or(rule.examples.iter().position(|it| it.lines().all(matches)));
            }
            groups.extend(regex.capture_names().flatten().map(str::to_owned));
        }
    }
    if let Some(position) = unmatched.first().map(|(position, _)| *position).or(excepted) {
        return Err((format!("examples[{position}]"), "the rule does not match it".into()));
    }
    let suggestions = rule.suggestions.iter().enumerate().map(|(at, text)| (format!("suggestions[{at}]"), text));
    for (field, text) in [("summary".to_owned(), &rule.summary)].into_iter().chain(suggestions) {
        template::check(text, |name| groups.iter().any(|group| group == name)).map_err(|problem| (field, problem))?;
    }
    Ok(())
}
