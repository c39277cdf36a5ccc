//! Words that tell what a line is doing, whatever it is about.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

#[derive(Clone, Copy)]
pub enum Cue {
    /// Something went wrong.
    Trouble,
    /// The program says that it carries on.
    Harmless,
    /// It will try again.
    Retry,
    /// It has tried enough.
    GivingUp,
    /// It is winding down, which is no sign that it survived.
    Closing,
    /// Something worked.
    Success,
    /// It is explaining an error to the reader.
    Advice,
    /// It is printing its help.
    Usage,
}

/// Separated by `|`. Each matches at the start of a word, or anywhere if it begins with `*`.
const WORDS: [(Cue, &str); 8] = [
    (
        Cue::Trouble,
        "*error|*exception|fail|fatal|panic|cannot|can't|could not|couldn't|unable to|invalid|denied|refused|not found|\
         no such|missing|unsuccessful|timed out|traceback|crash|abort|illegal|unexpected|not ready|unavailable|\
         unreachable|not allowed|forbidden",
    ),
    (
        Cue::Harmless,
        "ignoring|ignored|skipping|falling back|fall back to|fallback to|using default|use default|using the default|\
         using built-in|continuing|continue without|proceeding|optional)|(optional|non-fatal|harmless|defaulting to|\
         will be disabled|disabling|will not be available|can be ignored|safely ignore",
    ),
    (Cue::Retry, "retry|retries|attempt|trying|try again|reconnect|waiting|sleeping|backoff|backing off|will wait"),
    (
        Cue::GivingUp,
        "giving up|gave up|retries|attempts|tries|exhausted|timed out|timeout|deadline|not connect|n't connect|\
         to connect|not reach|unreachable|not ready|not available|unavailable|never became",
    ),
    (
        Cue::Closing,
        "shut|stopp|closing|closed|exit|terminat|destroy|clean|graceful|bye|flush|drain|disconnect|releas|unregist|\
         deregist|halt|quit|dispos|sigterm|signal|killing|cancel|pausing|aborting|wait completed|tearing|teardown|\
         conditionevaluation|log file|complete log|finalizing|nccl info",
    ),
    (
        Cue::Success,
        "connected|succe|is ready|ready to|listening|started|established|recovered|serving|is up|completed|loaded",
    ),
    (
        Cue::Advice,
        "please|see |try |you |your |http://|https://|for more|for help|for details|hint|note:|make sure|check |\
         consider|verify|ensure|to fix|did you|description:|action:|reason:|node.js v|is the server|this is|this may|\
         this can|this usually|if ",
    ),
    (Cue::Usage, "usage:|usage of|options:|flags:|commands:|arguments:"),
];

struct Index {
    words: AhoCorasick,
    /// For each word, its cue and whether it may stand inside another word.
    meanings: Vec<(Cue, bool)>,
}

static INDEX: LazyLock<Option<Index>> = LazyLock::new(|| {
    let all = WORDS.iter().flat_map(|(cue, words)| words.split('|').map(move |word| (*cue, word)));
    let (words, meanings): (Vec<_>, _) =
        all.map(|(cue, word)| (word.trim_start_matches('*'), (cue, word.starts_with('*')))).unzip();
    let words =
        AhoCorasick::builder().ascii_case_insensitive(true).kind(Some(AhoCorasickKind::DFA)).build(words).ok()?;
    Some(Index { words, meanings })
});

#[derive(Clone, Copy, Default)]
pub struct Cues(u8);

impl Cues {
    pub fn of(line: &str) -> Self {
        let Some(index) = &*INDEX else { return Self::default() };
        let mut cues = 0;
        for found in index.words.find_overlapping_iter(line) {
            let Some((cue, anywhere)) = index.meanings.get(found.pattern().as_usize()) else { continue };
            let before = found.start().checked_sub(1).and_then(|at| line.as_bytes().get(at));
            if *anywhere || !before.is_some_and(u8::is_ascii_alphabetic) {
                cues |= 1 << *cue as u8;
            }
        }
        Self(cues)
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 & (1 << cue as u8) != 0
    }
}
