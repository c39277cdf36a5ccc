//! Words that tell what a line is doing, whatever it is about.

use std::sync::OnceLock;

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
    /// A launcher, build tool or runtime passes on a failure whose reason stands elsewhere.
    Wrapper,
    /// It sends the reader elsewhere for the reason.
    Pointer,
}

/// Separated by `|`. Each matches at the start of a word, or anywhere if it begins with `*`.
const WORDS: [(Cue, &str); 10] = [
    (
        Cue::Trouble,
        "*error|*exception|fail|fatal|panic|cannot|can not|can't|could not|couldn't|unable to|invalid|denied|refused|not found|\
         no such|missing|unsuccessful|timed out|traceback|crash|abort|illegal|unexpected|not ready|unavailable|\
         unreachable|not allowed|forbidden|corrupt|must |require|does not|doesn't|do not|don't|did not|is not|isn't|\
         are not|was not|has not|not a |not set|unknown|unrecogni|unsupported|not supported|incompatible|mismatch|bad |\
         wrong|already|too many|too large|too long|exceed|malformed|undefined|no longer|expected|out of|conflict|\
         duplicate|locked|rejected|insufficient|dirty|expired|incorrect|unauthori|not permitted|no space|inconsistent|\
         truncated|damaged|violat|unterminated|timeout|refus|read-only|exhausted|not enough|err!|no rule|problem|\
         no setting|too open|segmentation|unbound|not exist|not valid|not be |not defined|not installed|not writ|in use",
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
        "shut|stop|closing|closed|exit|terminat|destroy|clean|graceful|bye|flush|drain|disconnect|releas|unregist|\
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
    (
        Cue::Wrapper,
        "*] error 1|*] error 2|elifecycle|command failed with exit|error command failed|most recent call last|node.js v|\
         kernel pid terminated|boot failed|crasher:|rake aborted|rails aborted|bundler: failed to load command|tasks: top|build fail|errors found in config|contains errors|\
         test failed|haltserver|worker failed to boot|childfailederror|returned non-zero exit|execution halted|\
         stack trace:|stack traceback:|stack backtrace:|terminate called|compilation failed|compilation aborted|\
         compilation terminated|configuring incomplete|subprocess-exited-with-error|originates from a subprocess|\
         init function returned error|storage engine failed|unsupported storage engine|was terminated by signal|\
         startup process|crash dump is being|core dumped|error starting applicationcontext|application run failed|\
         could not create the java virtual|a fatal exception has occurred|complete log of|full stack trace|re-run maven|\
         background on this error|rust_backtrace",
    ),
    (
        Cue::Pointer,
        "npm err!|npm error|for more information|for more details|for details|see above|see the error|see previous|\
         see full trace|[help 1]|--help|for help|for usage",
    ),
];

struct Index {
    words: AhoCorasick,
    /// For each word, its cue and whether it may stand inside another word.
    meanings: Vec<(Cue, bool)>,
}

static INDEX: OnceLock<Option<Index>> = OnceLock::new();

fn index() -> Option<Index> {
    let all = WORDS.iter().flat_map(|(cue, words)| words.split('|').map(move |word| (*cue, word)));
    let (words, meanings): (Vec<_>, _) =
        all.map(|(cue, word)| (word.trim_start_matches('*'), (cue, word.starts_with('*')))).unzip();
    let words =
        AhoCorasick::builder().ascii_case_insensitive(true).kind(Some(AhoCorasickKind::DFA)).build(words).ok()?;
    Some(Index { words, meanings })
}

#[derive(Clone, Copy, Default)]
pub struct Cues(u16);

impl Cues {
    pub fn of(line: &str) -> Self {
        let Some(index) = INDEX.get_or_init(index) else { return Self::default() };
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
