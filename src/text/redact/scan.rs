//! Stepping through text without a chance of panicking.

/// How far a scanner reads before it has decided that something is a secret.
pub const LOOKAHEAD: usize = 512;

/// The text from `start` on.
pub fn from(text: &str, start: usize) -> &str {
    text.get(start..).unwrap_or_default()
}

/// The text before `end`.
pub fn before(text: &str, end: usize) -> &str {
    text.get(..end).unwrap_or_default()
}

/// At most the first `bytes` of the text.
pub fn head(text: &str, bytes: usize) -> &str {
    before(text, text.floor_char_boundary(bytes))
}

/// At most the last `bytes` of the text.
pub fn foot(text: &str, bytes: usize) -> &str {
    from(text, text.ceil_char_boundary(text.len().saturating_sub(bytes)))
}

/// The start of the text, as far as its characters belong.
pub fn leading(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    before(text, text.find(|character| !belongs(character)).unwrap_or(text.len()))
}

/// The end of the text, as far back as its characters belong.
pub fn trailing(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    from(text, text.trim_end_matches(belongs).len())
}

pub fn first_line(text: &str) -> &str {
    before(text, text.find('\n').unwrap_or(text.len()))
}

/// The position after any spaces at `start`.
pub fn skip_blanks(text: &str, start: usize) -> usize {
    start + leading(head(from(text, start), LOOKAHEAD), |character| matches!(character, ' ' | '\t')).len()
}

/// Whether a word may begin after this text, also when the gap is an escape such as `\n` or `%20`.
pub fn ends_at_boundary(text: &str) -> bool {
    match text.as_bytes() {
        [.., b'\\', _] | [.., b'%', _, _] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// Whether the word is in a list that spaces separate, whatever its case. The list is in lower case.
pub fn is_among(word: &str, list: &str) -> bool {
    let mut buffer = [0; 16];
    let Some(lower) = buffer.get_mut(..word.len()).filter(|lower| !lower.is_empty()) else { return false };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    // The first test is the quick one.
    str::from_utf8(lower).is_ok_and(|lower| list.contains(lower))
        && list.as_bytes().split(|byte| *byte == b' ').any(|listed| listed == lower)
}
