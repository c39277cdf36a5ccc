//! Turns terminal output into the text that it would show.

use std::{borrow::Cow, iter::Peekable, str::Chars};

/// The text without escape sequences, control characters other than newline and tab, or characters that reorder or
/// hide text. Of a line that carriage returns draw again and again, the last drawing is kept.
pub fn plain(text: &str) -> Cow<'_, str> {
    let is_simple = |all, byte| all & matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    if text.bytes().fold(true, is_simple) || !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    let mut line_start = 0;
    let mut returned = false;
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\n' => {
                shown.push('\n');
                (line_start, returned) = (shown.len(), false);
            }
            '\r' => returned = true,
            '\u{8}' if shown.len() > line_start => drop(shown.pop()),
            '\u{1b}' => skip_escape(&mut characters),
            '\u{9b}' => skip_control_sequence(&mut characters),
            _ if is_unsafe(character) => {}
            _ => {
                if std::mem::take(&mut returned) {
                    shown.truncate(line_start);
                }
                shown.push(character);
            }
        }
    }
    Cow::Owned(shown)
}

fn is_unsafe(character: char) -> bool {
    match character {
        '\n' | '\t' => false,
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => true,
        '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{e0000}'..='\u{e007f}' => true,
        _ => character.is_control(),
    }
}

fn skip_escape(characters: &mut Peekable<Chars>) {
    match characters.next_if(|next| matches!(next, ' '..='~')) {
        Some('[') => skip_control_sequence(characters),
        // A string that is never closed ends with its line, so that it cannot hide the rest of the log.
        Some(']' | 'P' | 'X' | '^' | '_') => {
            while characters.next_if(|next| !matches!(next, '\u{7}' | '\u{1b}' | '\u{9c}' | '\n')).is_some() {}
        }
        Some(' '..='/') => drop(characters.next_if(|next| matches!(next, '0'..='~'))),
        _ => {}
    }
}

fn skip_control_sequence(characters: &mut Peekable<Chars>) {
    while characters.next_if(|next| matches!(next, ' '..='?')).is_some() {}
    characters.next_if(|next| matches!(next, '@'..='~'));
}
