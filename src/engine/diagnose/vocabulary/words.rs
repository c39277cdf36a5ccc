//! Reduces a message to plain words, so that one phrase stands for its many spellings.
//!
//! Names are split at capitals and punctuation, articles and auxiliaries are dropped, and every way of saying "cannot" is
//! that word. A path is `<path>` and its last part; there are also `<url>`, `<flag>`, `<var>` and `<n>`.

const SOURCE_FILES: [&str; 14] =
    [".go:", ".py:", ".rb:", ".rs:", ".js:", ".ts:", ".java:", ".cc:", ".cpp:", ".c:", ".h:", ".php:", ".ex:", ".pm"];

/// The words between spaces. If there are numbers, the words follow once more with `<n>` for each.
pub fn of_message(message: &str) -> String {
    let mut words = String::from(" ");
    message.split_whitespace().for_each(|token| push_token(&mut words, token));
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    if !words.split(' ').any(is_number) {
        return words;
    }
    let mut both = format!("{words}|");
    for word in words.split(' ') {
        both.push_str(if is_number(word) { "<n>" } else { word });
        both.push(' ');
    }
    both
}

/// What to search a message's words for. Nothing if no word is left, or a `*` is not at the end.
pub fn of_phrase(phrase: &str) -> Option<String> {
    let stem = phrase.trim_end_matches('*');
    let mut words = String::from(" ");
    for token in stem.split(' ') {
        if token.starts_with('<') { push_word(&mut words, token) } else { push_words(&mut words, token) }
    }
    if stem != phrase {
        words.pop();
    }
    (words.len() > 1 && !stem.contains('*')).then_some(words)
}

fn push_token(words: &mut String, token: &str) {
    let bare = token.trim_matches(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '/' | '_'));
    let flag = bare.strip_prefix("--").or_else(|| bare.strip_prefix('-'));
    if flag.is_some_and(|name| name.starts_with(|c: char| c.is_ascii_alphabetic())) {
        return push_word(words, "<flag>");
    }
    if token.contains('.') && SOURCE_FILES.iter().any(|ending| token.contains(ending)) {
        return;
    }
    match bare.rsplit_once('/') {
        Some(_) if bare.contains("://") => push_word(words, "<url>"),
        Some((folder, name)) if folder.is_empty() || folder.contains('/') || name.contains('.') => {
            push_word(words, "<path>");
            push_words(words, name);
        }
        _ => {
            if bare.contains('_') && bare.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit() || b == b'_') {
                push_word(words, "<var>");
            }
            push_words(words, bare);
        }
    }
}

fn push_words(words: &mut String, token: &str) {
    if let Some(verb) = token.strip_suffix("n't").or_else(|| token.strip_suffix("n’t")) {
        push_word(words, if verb.eq_ignore_ascii_case("ca") { "can" } else { verb });
        return push_word(words, "not");
    }
    for name in token.split(|c: char| !c.is_ascii_alphanumeric()) {
        let (bytes, mut start) = (name.as_bytes(), 0);
        for (before, pair) in bytes.windows(2).enumerate() {
            let [previous, letter] = pair else { continue };
            let ends_capitals =
                previous.is_ascii_uppercase() && bytes.get(before + 2).is_some_and(u8::is_ascii_lowercase);
            if letter.is_ascii_uppercase() && (previous.is_ascii_lowercase() || ends_capitals) {
                push_word(words, name.get(start..=before).unwrap_or_default());
                start = before + 1;
            }
        }
        push_word(words, name.get(start..).unwrap_or_default());
    }
}

fn push_word(words: &mut String, word: &str) {
    let start = words.len();
    words.extend(word.chars().map(|c| c.to_ascii_lowercase()));
    let (before, word) = words.split_at_checked(start).unwrap_or_default();
    let openings: &[&str] = match word {
        "" | "a" | "an" | "the" | "is" | "was" | "are" | "were" | "be" | "been" | "being" | "has" | "have" | "had"
        | "does" | "do" | "did" => return words.truncate(start),
        "not" => &[" can ", " could "],
        "to" => &[" unable ", " failed ", " fail ", " not able ", " failure "],
        _ => &[],
    };
    if let Some(kept) = openings.iter().find_map(|opening| before.strip_suffix(opening)).map(str::len) {
        words.truncate(kept);
        words.push_str(" cannot");
    }
    words.push(' ');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_spellings_give_the_same_words() {
        for message in ["Couldn't open the WAL", "unable to open wal:", "FailedToOpenWAL", "can not open `wal`"] {
            assert_eq!(of_message(message), " cannot open wal ", "{message}");
        }
    }

    #[test]
    fn operands_are_marked_and_lend_few_words() {
        assert_eq!(
            of_message("db.go:7: '/etc/schema/a.yml' --lock DB_URL"),
            " <path> a yml <flag> <var> db url ".replace(" a ", " ")
        );
        assert_eq!(of_message("JSONError line 4"), " json error line 4 | json error line <n>  ");
    }
}
