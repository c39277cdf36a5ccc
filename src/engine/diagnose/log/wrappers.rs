//! Tells a line that gives a reason from a wrapper, which says only that something failed.

use std::{collections::BTreeSet, sync::OnceLock};

/// Words that every kind of failure shares.
const EMPTY_WORDS: &str = "a abnormal abnormally abort aborted aborting above after all an and app application are at be because \
    been below boot bootstrap build but by bye can cannot caught child cmd code command container continue could crash crashed \
    critical daemon details did died down due during early encountered end ended engine err error errors exception execute \
    executing execution exit exitcode exited exiting fail failed failure failures fatal finished following for found from \
    function got halted halting has have immediately in info information init initialisation initialise initialization initialize \
    initializing instance is it job launch load log logs main master more ms no non not now occured occurred of on one or \
    output panic pid please plugin previous problem process processing program quit quitting rc reason result return returned \
    run running runtime s script see server service setup shut shutdown shutting some start started starting startup status step \
    stop stopped stopping subprocess successfully system t task terminate terminated terminating the there this thread to unable \
    uncaught unexpected unexpectedly unhandled unrecoverable up was went were while will with worker wrong zero";

/// How many of a message's words tell something.
pub fn substance(message: &str) -> usize {
    count(message).0
}

/// A name beside several empty words, as in "nginx failed to start", tells nothing either.
pub fn is_empty(message: &str) -> bool {
    matches!(count(message), (0, _) | (1, 2..))
}

/// The words that tell something, and those that do not. Only short messages are looked into.
fn count(message: &str) -> (usize, usize) {
    let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
    let words = message
        .split(|c: char| !c.is_alphanumeric() && !"_-./".contains(c))
        .map(|word| word.trim_matches(['.', '/', '-']));
    let (mut telling, mut empty) = (0, 0);
    for word in words.filter(is_word) {
        if telling < 2 && is_empty_word(word) { empty += 1 } else { telling += 1 }
    }
    (telling, empty)
}

fn is_empty_word(word: &str) -> bool {
    static WORDS: OnceLock<BTreeSet<&str>> = OnceLock::new();
    WORDS.get_or_init(|| EMPTY_WORDS.split(' ').collect()).contains(word.to_ascii_lowercase().as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapper_has_no_words_of_its_own() {
        for wrapper in [
            "Aborting",
            "Reason: App failed to load.",
            "Worker (pid:26853) exited with code 4.",
            "nginx failed to start",
        ] {
            assert!(is_empty(wrapper), "{wrapper}");
        }
        for reason in ["Unauthorized", "could not load the licence file", "ledger is closed"] {
            assert!(!is_empty(reason), "{reason}");
        }
    }
}
