//! Shortens text that has not been masked yet, without hiding a secret from the masking that follows.

use super::keys;

/// Cuts between words, so that no secret is left as a fragment that redaction would not know.
pub fn shorten(message: &mut String, max_bytes: usize) {
    if message.len() > max_bytes {
        message.truncate(message.floor_char_boundary(max_bytes));
        message.truncate(message.rfind(char::is_whitespace).unwrap_or(0));
        message.shrink_to_fit();
    }
}

/// The longest end of a chain of errors that fits. No key is parted from its value.
pub fn end_of_chain(message: &str, max_bytes: usize) -> Option<&str> {
    let is_secret_key = |before: &str| {
        let key = before.trim_end_matches(['"', '\'', '\\']).rsplit(|c| !keys::is_key_character(c)).next();
        key.is_some_and(|key| keys::kind(key).is_some() || key.eq_ignore_ascii_case("authorization"))
    };
    let cuts = message.match_indices(": ").filter_map(|(at, _)| message.split_at_checked(at));
    let ends = cuts.filter(|(before, end)| end.len() <= max_bytes + 2 && !is_secret_key(before));
    let mut ends = [message].into_iter().chain(ends.filter_map(|(_, end)| end.strip_prefix(": ")));
    ends.find(|end| end.len() <= max_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_leaves_no_half_of_a_word() {
        let mut message = "refused: ghp_0123456789".to_owned();
        shorten(&mut message, 15);
        assert_eq!(message, "refused:");
    }

    #[test]
    fn a_chain_is_not_cut_between_a_key_and_its_value() {
        assert_eq!(end_of_chain("mount failed: server: hunter2: refused", 20), Some("hunter2: refused"));
        assert_eq!(end_of_chain("mount failed: password: hunter2: refused", 20), Some("refused"));
        assert_eq!(end_of_chain("short: one", 20), Some("short: one"));
    }
}
