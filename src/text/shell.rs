//! Quoting for a POSIX shell.

use std::borrow::Cow;

pub fn shell_word(word: &str) -> Cow<'_, str> {
    let is_bare = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:=,@+%".contains(c));
    match word {
        _ if is_bare => word.into(),
        _ if word.contains('\'') && !word.contains(['"', '$', '`', '\\', '!']) => format!("\"{word}\"").into(),
        _ => format!("'{}'", word.replace('\'', r"'\''")).into(),
    }
}
