//! Finds the value of a secret-looking key, and tells it from the rest of an error message.

use super::{
    MASK, Span,
    generated::is_mixed_and_generated,
    keys::{Kind, is_key_character},
    scan::{LOOKAHEAD, before, first_line, foot, from, head, is_among, leading, skip_blanks, trailing},
};

/// Values that say only whether there is a secret.
const PLACEHOLDERS: &str = "true false yes no null nil <nil> none <none> undefined <unset> <empty> <set string";
/// Words of error messages. After `password:` or `--token` they begin a sentence, not a secret.
const PROSE: &str = "a access an and are argument authentication authorization bad can cannot command connection context could denied dial does \
    empty eof error expected expired failed failure file flag for forbidden found from get has illegal in incorrect \
    invalid is malformed may mismatch missing must no not of open option or parameter permission please post read \
    refused rejected required requires revoked rpc secret secrets should the timed timeout to too unable \
    unauthorized unavailable unbound undefined unexpected unknown unset unsupported value was when will with wrong";
const SCHEMES: &str = "bearer basic token digest negotiate ntlm apikey bot oauth splunk";

/// What joins a key to its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `key=value`
    Assigned,
    /// `key = value`, which may be a line of source code in a traceback.
    Spaced,
    /// `key: value`, which may be part of a sentence.
    Colon,
    /// `"key": value`
    QuotedKey,
    /// `--key value`
    Flag,
    /// `<key>value</key>`
    Element,
}

/// The secret in the value that starts at `start`.
pub fn find(text: &str, key: Span, kind: Kind, form: Form, start: usize) -> Option<Span> {
    let start = start + opening(from(text, start));
    let line = first_line(head(from(text, start), LOOKAHEAD));
    if line.is_empty() || line.starts_with([' ', '\t']) {
        return None;
    }
    let quote = opening_quote(line);
    let inside = start + quote.len();
    let word = leading(from(line, quote.len()), |character| !character.is_whitespace());
    if kind == Kind::Ambiguous && !looks_generated(leading(word, |character| !"\"'\\&,;".contains(character))) {
        return None;
    }
    if is_among(word, SCHEMES) && text.get(key.clone())?.to_ascii_lowercase().ends_with("authorization") {
        let credential = bare(text, skip_blanks(text, inside + word.len()));
        return Some(credential).filter(|credential| !is_prose(text.get(credential.clone()).unwrap_or_default()));
    }
    if is_placeholder(word.trim_end_matches(|character| "\"'\\,;.".contains(character)))
        || is_placeholder(leading(word, |character| !"\"'\\,;&)}".contains(character)))
    {
        return None;
    }
    if is_harmless(
        text.get(key.clone())?,
        kind,
        before(text, start),
        leading(word, |next| !"\"'\\,;)]}".contains(next)),
    ) {
        return None;
    }
    if !quote.is_empty() {
        let value = quoted(text, inside, quote);
        let names_an_object = form == Form::Colon && from(text, value.end + quote.len()).starts_with(" not found");
        return (!names_an_object).then_some(value);
    }
    let is_directory = word.starts_with('/') && text.get(key.clone())?.ends_with("PWD");
    let is_structure = word.starts_with(['{', '[']) && !word.starts_with(MASK) && form != Form::Assigned;
    match form {
        _ if is_directory || is_structure => None,
        _ if kind == Kind::Cookie => word.contains('=').then(|| start..start + until_quote(from(text, start))),
        Form::Element => Some(start..start + from(text, start).find(['<', '\n']).unwrap_or(line.len())),
        Form::Assigned => Some(bare(text, start)),
        Form::Spaced => (!is_code(word)).then(|| bare(text, start)),
        Form::Flag => (!word.starts_with(['-', '<']) && !is_prose(word)).then(|| bare(text, start)),
        Form::QuotedKey | Form::Colon => after_colon(text, key, kind, start, line),
    }
}

/// Whether the value is a port, a count, a state or the name of a Secret.
fn is_harmless(key: &str, kind: Kind, lead: &str, value: &str) -> bool {
    let number = leading(value, |character| character.is_ascii_digit());
    let is_small = matches!(number.len(), 1..=5)
        && from(value, number.len()).chars().next().is_none_or(|next| matches!(next, '/' | ':' | '.'));
    let is_name = |name: &str| name.chars().all(|character| matches!(character, 'a'..='z' | '0'..='9' | '-' | '.'));
    let is_address = is_small && lead.ends_with(':') && is_name(key) && key.contains(['-', '.']);
    let is_object = || {
        let parts = value.split_once('/');
        key.eq_ignore_ascii_case("secret") && parts.is_some_and(|(namespace, name)| is_name(namespace) && is_name(name))
    };
    let is_state = || is_among(value, "expired invalid missing required revoked empty unset enabled disabled");
    is_address || (kind == Kind::Token && ((is_small && value.len() <= 6) || is_object() || is_state()))
}

/// The length of what opens a list of one, or a Python byte string.
fn opening(value: &str) -> usize {
    match value.as_bytes() {
        [b'[' | b'b', b'"' | b'\'', ..] | [b'[', b'\\', b'"', ..] => 1,
        _ => 0,
    }
}

/// The quote that the value opens with, with the backslashes it has when it is inside another string.
fn opening_quote(value: &str) -> &str {
    let escapes = leading(value, |character| character == '\\').len();
    if from(value, escapes).starts_with(['"', '\'']) { before(value, escapes + 1) } else { "" }
}

fn quoted(text: &str, start: usize, quote: &str) -> Span {
    let mut escapes = 0;
    for (offset, byte) in from(text, start).bytes().enumerate() {
        let depth = quote.len() - 1;
        if byte == b'\n' {
            return start..start + offset;
        }
        if quote.as_bytes().last() == Some(&byte) && escapes % (2 * quote.len()) == depth {
            return start..start + offset - depth;
        }
        escapes = if byte == b'\\' { escapes + 1 } else { 0 };
    }
    start..text.len()
}

fn until_quote(value: &str) -> usize {
    leading(value, |character| !matches!(character, '"' | '\'' | '\n')).trim_end_matches('\\').len()
}

/// An unquoted value. It may hold punctuation, which ends it only where the next field or the enclosing text begins.
pub fn bare(text: &str, start: usize) -> Span {
    let value = from(text, start);
    let ends_here = |(offset, character): &(usize, char)| {
        let rest = head(from(value, offset + character.len_utf8()), 64);
        match character {
            '&' | ';' | ',' => {
                let name = leading(rest, is_key_character);
                rest.starts_with('"') || (!name.is_empty() && from(rest, name.len()).starts_with(['=', ':']))
            }
            '"' | '\'' => !rest.starts_with(char::is_alphanumeric),
            _ => character.is_whitespace(),
        }
    };
    let value = before(value, value.char_indices().find(ends_here).map_or(value.len(), |(offset, _)| offset));
    start..start + value.trim_end_matches([',', ';', ')', ']', '}', '\\']).len()
}

fn after_colon(text: &str, key: Span, kind: Kind, start: usize, line: &str) -> Option<Span> {
    let lead = foot(before(text, key.start), LOOKAHEAD);
    let indent = trailing(lead, |character| matches!(character, ' ' | '\t' | '-'));
    let is_yaml = matches!(before(lead, lead.len() - indent.len()).chars().next_back(), None | Some('\n'));
    if matches!(line.trim_end(), "|" | "|-" | "|+" | ">" | ">-" | ">+") {
        return block(text, start + line.len() + 1, indent.len());
    }
    let mut words = line.split_whitespace();
    let first = words.next()?;
    if is_prose(first) || first.ends_with(':') || first.contains("://") || is_code(first) {
        return None;
    }
    let second = words.next();
    let is_alone = first.ends_with([',', ';', '}']) || second.is_none_or(|next| next.contains(['=', ':']));
    let is_status = first.len() <= 3 && !is_alone;
    let is_word = first.chars().all(|character| character.is_alphabetic() || "'’".contains(character));
    let is_sentence = line.split_whitespace().take(8).any(is_prose);
    if is_yaml && kind == Kind::Password && !is_alone && !is_sentence {
        return Some(start..start + first_line(from(text, start)).len());
    }
    let names_an_error = first.len() <= 3 || (is_word && first.len() < 24);
    if kind == Kind::Token && names_an_error && tells_of_a_failure(trailing(lead, |character| character != '\n')) {
        return None;
    }
    let is_secret = is_alone || looks_generated(first) || (!is_word && !is_status) || first.starts_with(MASK);
    (is_secret || (kind == Kind::Password && !is_sentence)).then(|| bare(text, start))
}

/// Whether the start of a line is like `failed to get the`, after which `token:` is followed by the reason.
fn tells_of_a_failure(lead: &str) -> bool {
    let lead = foot(lead, 80).to_ascii_lowercase();
    ["fail", "error", "cannot", "can't", "could", "unable"].iter().any(|word| lead.contains(word))
}

/// The lines of a YAML block scalar.
fn block(text: &str, start: usize, indent: usize) -> Option<Span> {
    let depth = |line: &str| leading(line, |character| character == ' ').len();
    let lines = from(text, start).split_inclusive('\n').take_while(|line| depth(line) > indent);
    let lines = text.get(start..start + lines.map(str::len).sum::<usize>())?;
    Some(start + depth(lines)..start + lines.trim_end().len())
}

pub fn is_prose(word: &str) -> bool {
    is_among(word.trim_end_matches([',', '.', ':', ';', ')', '"', '\\']), PROSE)
}

/// Whether the value is absent, hidden already, a reference to a variable, or a file's path.
pub fn is_placeholder(value: &str) -> bool {
    let is_variable = |name: &str| {
        let name = name.trim_matches(['{', '}', '(', ')']);
        name.starts_with(|first: char| first.is_ascii_uppercase())
            && name.chars().all(|character| matches!(character, 'A'..='Z' | '0'..='9' | '_'))
    };
    let is_path = || {
        value.starts_with('/')
            && value.matches('/').count() > 1
            && value.chars().all(|character| matches!(character, 'a'..='z' | '0'..='9' | '/' | '.' | '_' | '-'))
    };
    is_among(value, PLACEHOLDERS)
        || (!value.is_empty() && value.chars().all(|character| character == '*'))
        || value.strip_prefix('$').is_some_and(is_variable)
        || is_path()
}

/// Whether the value is a call or a subscript, such as `os.environ["KEY"]`.
fn is_code(value: &str) -> bool {
    let name = leading(value, |character| character.is_ascii_alphabetic() || matches!(character, '_' | '.'));
    name.contains(['_', '.']) && from(value, name.len()).starts_with(['(', '['])
}

/// Whether the value looks like the output of a random generator, and not like a word, a name, a path or a UUID.
fn looks_generated(value: &str) -> bool {
    let has = |test: fn(&u8) -> bool| value.as_bytes().iter().any(test);
    let is_hexadecimal = value.len() >= 32 && value.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_mixed = has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase);
    let is_encoded = value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=%_-".contains(&byte));
    is_hexadecimal
        || (is_mixed && is_encoded && value.len() >= 12 && (value.ends_with('=') || is_mixed_and_generated(value, 12)))
}
