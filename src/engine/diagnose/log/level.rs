//! Reads a line's severity from plain, klog, logfmt and JSON formats.

use crate::text::pattern::Fixed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Info,
    Warning,
    /// The line does not say.
    Plain,
    Error,
    Fatal,
}

/// How far into a line its level may stand.
const HEADER_BYTES: usize = 110;

static FIELD: Fixed = Fixed::new(r#"(?:level|lvl|levelname|level_name|severity|"@l|"s)"?[=:] ?"?\w+"#);

/// How runtimes announce an error that nothing caught.
const LAST_WORDS: [&str; 12] = [
    "panic:",
    "fatal error:",
    "Exception in thread \"main\"",
    "Unhandled exception",
    "Unhandled Exception",
    "thread 'main'",
    "terminate called",
    "Terminating due to",
    "Fatal Python error",
    "PHP Fatal error",
    "APPLICATION FAILED TO START",
    "Segmentation fault",
];

pub fn is_runtimes(line: &str) -> bool {
    LAST_WORDS.iter().any(|words| line.starts_with(words))
}

pub fn is_name(word: &str) -> bool {
    named(word).is_some()
}

/// The mark after Redis's `1:M 10 Mar 2026 09:00:00.000`.
fn redis_mark(line: &str) -> Option<u8> {
    match line.trim_start_matches(|c: char| c.is_ascii_digit()).as_bytes() {
        [b':', b'C' | b'M' | b'S' | b'X', b' ', rest @ ..] => rest.get(25).copied(),
        _ => None,
    }
}

pub fn of(line: &str) -> Level {
    if is_runtimes(line) {
        return Level::Fatal;
    }
    if redis_mark(line).is_some_and(|mark| mark != b'#') {
        return Level::Info;
    }
    // NCCL has no level above this, and the exception that follows says only that NCCL failed.
    if line.contains(" NCCL WARN ") {
        return Level::Error;
    }
    by_letter(line.as_bytes()).or_else(|| by_field(line)).or_else(|| by_word(line)).unwrap_or(Level::Plain)
}

/// Whether the line begins with a date or time, and so begins an entry.
pub fn is_stamped(line: &str) -> bool {
    let start = line.trim_start_matches(['[', '{', '"']).as_bytes();
    let has_digits = || start.iter().take(12).filter(|b| b.is_ascii_digit()).count() >= 6;
    start.first().is_some_and(u8::is_ascii_digit) && (has_digits() || redis_mark(line).is_some())
}

fn letter(letter: u8) -> Option<Level> {
    match letter {
        b'I' | b'D' => Some(Level::Info),
        b'W' => Some(Level::Warning),
        b'E' => Some(Level::Error),
        b'F' | b'C' => Some(Level::Fatal),
        _ => None,
    }
}

/// klog's `E0310 `, Ruby's `E, [` and Tornado's `[E 2026`.
fn by_letter(line: &[u8]) -> Option<Level> {
    match line {
        [first, a, b, c, d, b' ', ..] if [a, b, c, d].iter().all(|digit| digit.is_ascii_digit()) => letter(*first),
        [first, b',', b' ', b'[', ..] | [b'[', first, b' ', b'0'..=b'9', ..] => letter(*first),
        _ => None,
    }
}

fn by_field(line: &str) -> Option<Level> {
    if !line.starts_with('{') && !line.contains("level=") && !line.contains("lvl=") {
        return None;
    }
    let value = line.get(FIELD.find(line)?)?.rsplit(|c: char| !c.is_ascii_alphanumeric()).next()?;
    match value.as_bytes() {
        // pino and bunyan.
        [b'1'..=b'3', b'0'] => Some(Level::Info),
        b"40" => Some(Level::Warning),
        b"50" => Some(Level::Error),
        b"60" => Some(Level::Fatal),
        [only] => letter(*only),
        _ => named(value),
    }
}

fn named(word: &str) -> Option<Level> {
    let mut lower = [0; 11];
    let lower = lower.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    match &*lower {
        b"info" | b"inf" | b"information" | b"notice" | b"note" | b"log" | b"system" | b"debug" | b"dbg" | b"dbug"
        | b"debu" | b"trace" => Some(Level::Info),
        b"warn" | b"warning" | b"wrn" | b"deprecated" => Some(Level::Warning),
        b"error" | b"err" | b"erro" | b"eror" | b"severe" | b"fail" => Some(Level::Error),
        b"fatal" | b"emergency" | b"fata" | b"ftl" | b"crit" | b"critical" | b"emerg" | b"alert" | b"panic" => {
            Some(Level::Fatal)
        }
        _ => None,
    }
}

/// How many words of small letters end a text.
fn prose_words(text: &str) -> usize {
    text.split_whitespace().rev().take(5).filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())).count()
}

/// The first word that is set off as a level: in capitals, in brackets, between tabs, or before a colon.
fn by_word(line: &str) -> Option<Level> {
    let header = line.get(..line.floor_char_boundary(HEADER_BYTES))?;
    let stamped = is_stamped(line);
    let mut start = 0;
    // Until a word of prose has gone by, a level need not be set off as clearly.
    let mut leading = true;
    for word in header.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_') {
        let (at, end) = (start, start + word.len());
        start = end + 1;
        if !word.first().is_some_and(u8::is_ascii_alphabetic) {
            continue;
        }
        let (before, word, after) = (header.get(..at)?, header.get(at..end)?, header.get(end..)?);
        if let [only] = word.as_bytes()
            && stamped
            && leading
            && before.ends_with(' ')
            && after.starts_with([' ', '!'])
        {
            return letter(*only);
        }
        if word.len() > 7 && word.ends_with("Warning") && after.starts_with(':') {
            return Some(Level::Warning);
        }
        if let Some(level) = named(word) {
            let capitals = word.bytes().all(|byte| byte.is_ascii_uppercase());
            let enclosed = (before.trim_end().ends_with(['[', '<', '|', ':']) || before.ends_with('\t'))
                && (after.trim_start().starts_with([']', '>', '|']) || after.starts_with('\t'));
            let labels = after.starts_with(':') && (leading || level == Level::Warning);
            let in_name = before.ends_with(['/', '.', '=', '-']) || after.starts_with(['/', '.', '=']);
            let in_prose = !leading && before.ends_with(' ') && after.starts_with(' ') && prose_words(before) > 2;
            if !in_name && !in_prose && (capitals || enclosed || labels || (leading && stamped)) {
                return Some(level);
            }
        }
        leading &= word.len() <= 3;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_common_format() {
        for (line, level) in [
            ("W0310 09:55:05.027648       1 warnings.go:70] deprecated", Level::Warning),
            (r#"{"ts":1,"level":"fatal","msg":"INFO"}"#, Level::Fatal),
            (r#"{"level":50,"msg":"x"}"#, Level::Error),
            (r#"time="2026-03-10T09:00:00Z" level=info msg="error budget""#, Level::Info),
            ("2026-03-10 09:24:06.511203: W tensorflow/dso_loader.cc:55] Could not load", Level::Warning),
            ("2026/03/10 09:56:08 [emerg] 1#1: bind() failed", Level::Fatal),
            ("2026-03-10T09:00:00Z\terror\tsetup\tno", Level::Error),
            ("[09:55:53 FTL] Unable to start", Level::Fatal),
            ("warn: Microsoft.AspNetCore[35]", Level::Warning),
            ("/lib/x.py:144: UserWarning: renamed", Level::Warning),
            ("cat: can't open '/var/log/info': No such file", Level::Plain),
            ("CommandError: You must set the hosts if DEBUG is False.", Level::Plain),
            ("could not read the error log", Level::Plain),
        ] {
            assert_eq!(of(line), level, "{line}");
        }
    }
}
