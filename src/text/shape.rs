//! What lines that say the same thing have in common.

/// The line without its times, counts and identifiers, which are the words that hold a digit.
pub fn shape(line: &str) -> String {
    let words = line.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect()
}
