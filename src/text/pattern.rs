//! A regular expression that is compiled when it is needed. Case is ignored and classes are ASCII.

use std::{ops::Range, sync::Arc};

use parking_lot::Mutex;
use regex::bytes::{Regex, RegexBuilder};

const MAX_COMPILED_BYTES: usize = 256 << 10;
/// Each pattern's cache of states, for each thread that runs it.
const MAX_CACHE_BYTES: usize = 48 << 10;

pub struct Pattern<Source = String> {
    source: Source,
    compiled: Mutex<Option<Compiled>>,
}

struct Compiled {
    regex: Arc<Regex>,
    /// Since the last call of [`Pattern::release_if_idle`].
    was_used: bool,
}

pub type Fixed = Pattern<&'static str>;

impl<Source: AsRef<str>> Pattern<Source> {
    pub const fn new(source: Source) -> Self {
        Self { source, compiled: Mutex::new(None) }
    }

    fn regex(&self) -> Option<Arc<Regex>> {
        let mut slot = self.compiled.lock();
        if slot.is_none() {
            let regex = compile(self.source.as_ref());
            debug_assert!(regex.is_ok(), "{regex:?}");
            *slot = Some(Compiled { regex: Arc::new(regex.ok()?), was_used: true });
        }
        let compiled = slot.as_mut()?;
        compiled.was_used = true;
        Some(compiled.regex.clone())
    }

    pub fn is_compiled(&self) -> bool {
        self.compiled.lock().is_some()
    }

    pub fn release(&self) {
        self.compiled.lock().take();
    }

    pub fn release_if_idle(&self) {
        self.compiled.lock().take_if(|compiled| !std::mem::take(&mut compiled.was_used));
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        Some(self.regex()?.find(text.as_bytes())?.range())
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_some_and(|regex| regex.is_match(text.as_bytes()))
    }

    /// The text of the named group in the first match.
    pub fn group<'t>(&self, text: &'t str, name: &str) -> Option<&'t str> {
        let regex = self.regex().filter(|regex| regex.capture_names().any(|known| known == Some(name)))?;
        text.get(regex.captures(text.as_bytes())?.name(name)?.range()).filter(|value| !value.is_empty())
    }

    /// The first few values of the group `it`, each with what follows its match.
    pub fn every<'t>(&self, text: &'t str) -> impl Iterator<Item = (&'t str, &'t str)> {
        let mut rest = text;
        let next = move || {
            let value = self.group(rest, "it")?;
            rest = rest.get(self.find(rest)?.end..)?;
            Some((value, rest))
        };
        std::iter::from_fn(next).take(8)
    }
}

pub fn compile(source: &str) -> Result<Regex, regex::Error> {
    let mut builder = RegexBuilder::new(source);
    builder.unicode(false).case_insensitive(true).size_limit(MAX_COMPILED_BYTES).dfa_size_limit(MAX_CACHE_BYTES).build()
}
