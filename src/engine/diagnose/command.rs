//! Suggested commands, in which text from a workload is only ever a value.
//!
//! Programs and flags can come only from Coroner's own source. A command with a value that a program could take for a
//! flag is not suggested at all.

use crate::{api::Suggestion, text::shell_word};

/// A command line for a POSIX shell, or nothing once it has been given an unfit value.
pub struct Command(Option<String>);

impl Command {
    /// `words` are separated by spaces.
    pub fn new(words: &'static str) -> Self {
        Self(Some(String::new())).words(words)
    }

    pub fn words(self, words: &'static str) -> Self {
        words.split(' ').fold(self, Self::push)
    }

    pub fn value(self, value: &str) -> Self {
        if is_value(value) { self.push(value) } else { Self(None) }
    }

    /// One word, such as `--as=` and a user's name.
    pub fn joined(self, prefix: &'static str, value: &str) -> Self {
        if is_value(value) { self.push(&format!("{prefix}{value}")) } else { Self(None) }
    }

    /// A flag and its value, if there is one.
    pub fn option(self, flag: &'static str, value: &str) -> Self {
        if value.is_empty() { self } else { self.words(flag).value(value) }
    }

    /// An image, and the arguments for its container. Docker reads no flag after the image.
    pub fn image<'a>(self, image: &str, arguments: impl IntoIterator<Item = &'a String>) -> Self {
        arguments.into_iter().fold(self.value(image), |command, word| command.push(word))
    }

    pub fn to(self, purpose: &str) -> Option<Suggestion> {
        Some(Suggestion { text: purpose.into(), command: self.0? })
    }

    fn push(self, word: &str) -> Self {
        Self(self.0.map(|line| format!("{line}{}{}", if line.is_empty() { "" } else { " " }, shell_word(word))))
    }
}

fn is_value(text: &str) -> bool {
    !text.is_empty() && !text.starts_with('-') && !text.contains(char::is_control)
}

/// A value for a rule's suggestion, which may be a command that the reader pastes. `before` is the text so far.
pub fn inert(value: &str, before: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:=,@+%".contains(c);
    let word = |word: &str| {
        let word = word.replace(|c| !is_plain(c), "_");
        // To a shell these marks are letters, so the word is no flag.
        if word.starts_with('-') { format!("“{word}”") } else { word }
    };
    let words = value.split_whitespace().map(word).collect::<Vec<_>>().join(" ");
    if words.contains(' ') && !is_in_quotes(before) { format!("'{words}'") } else { words }
}

/// An apostrophe inside a word opens nothing.
fn is_in_quotes(text: &str) -> bool {
    let (mut open, mut previous) = (None, ' ');
    for character in text.chars() {
        match open {
            Some(quote) if quote == character => open = None,
            None if character == '"' || (character == '\'' && !previous.is_alphanumeric()) => open = Some(character),
            _ => {}
        }
        previous = character;
    }
    open.is_some()
}

/// The words of a command that was written as one string, where it should have been a list.
pub fn unsplit(command: &[String]) -> Option<String> {
    let first = command.first().filter(|first| first.trim().contains(char::is_whitespace))?;
    let needs_shell = first.contains(['|', '&', ';', '>', '<', '$', '\n']) && !first.contains(" -c ");
    let mut words = shlex::split(first)
        .filter(|_| !needs_shell)
        .unwrap_or_else(|| vec!["/bin/sh".into(), "-c".into(), first.clone()]);
    words.extend(command.iter().skip(1).cloned());
    Some(as_list(&words))
}

/// A command as it is written in a manifest.
pub fn as_list(words: &[String]) -> String {
    let quoted: Vec<_> = words.iter().map(|word| serde_json::Value::from(word.as_str()).to_string()).collect();
    format!("[{}]", quoted.join(", "))
}
