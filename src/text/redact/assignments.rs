//! Finds what joins a secret-looking name to its value.

use super::{
    Scanner, Span,
    keys::{Kind, is_key_character, kind},
    nearby,
    scan::{before, foot, from, head, leading, skip_blanks, trailing},
    values::{self, Form},
};

const LONGEST_KEY: usize = 96;

/// Every secret-looking name contains one of these.
pub const LITERALS: [&str; 12] =
    ["pass", "pw", "secret", "token", "key", "cred", "auth", "cookie", "sig", "session", "psk", "salt"];

pub fn scanners() -> impl Iterator<Item = (&'static str, Scanner)> {
    LITERALS.into_iter().map(|literal| (literal, keyed_value as Scanner))
}

/// How far other literals belong to the same key as this one, and so have nothing more to find.
pub fn end_of_same_key(text: &str, literal: &Span) -> usize {
    literal.end + leading(head(from(text, literal.end), LONGEST_KEY / 2), is_key_character).len()
}

fn keyed_value(text: &str, literal: Span) -> Option<Span> {
    let start = literal.start - trailing(foot(before(text, literal.start), LONGEST_KEY), is_key_character).len();
    let end = literal.end + leading(head(from(text, literal.end), LONGEST_KEY), is_key_character).len();
    let joined = joined_value(text, start..end).filter(|value| !value.is_empty());
    if joined.clone().and_then(|value| text.get(value)).is_some_and(nearby::leads_nowhere) {
        return joined;
    }
    match (joined, nearby::find(text, start..end)) {
        (Some(joined), Some(near)) if near.start < joined.end => Some(joined),
        (joined, near) => near.or(joined),
    }
}

fn joined_value(text: &str, Span { start, end }: Span) -> Option<Span> {
    let key = text.get(start..end)?;
    let (form, value) = separator(text, start..end)?;
    // A test run counts its passes, but any other `pass=` is a password.
    let is_pass =
        key == "pass" && form != Form::Colon && !from(text, value).starts_with(|first: char| first.is_numeric());
    values::find(text, start..end, if is_pass { Kind::Password } else { kind(key)? }, form, value)
}

/// How the key is joined to a value, and where the value starts.
fn separator(text: &str, key: Span) -> Option<(Form, usize)> {
    let (name, lead) = (text.get(key.clone())?, before(text, key.start));
    let quote = leading(head(from(text, key.end), 8), |character| matches!(character, '"' | '\'' | '\\' | ']'));
    let closed = key.end + quote.len();
    let at = skip_blanks(text, closed);
    let rest = from(text, at);
    let after = |length| skip_blanks(text, at + length);
    if let Some(value) = variable_value(text, closed).filter(|_| foot(lead, 12).to_ascii_lowercase().contains("name")) {
        return Some((Form::Assigned, value));
    }
    match rest.as_bytes() {
        [b'=', b'=', ..] | [b':', b':', ..] | [b':', b'/', b'/', ..] => None,
        [b'=', b'>', ..] | [b':', b'=', ..] => Some((Form::Spaced, after(2))),
        [b'=', ..] if at > closed => Some((Form::Spaced, after(1))),
        [b'=', ..] => Some((Form::Assigned, at + 1)),
        [b'%', b'3', b'D' | b'd', ..] => Some((Form::Assigned, at + 3)),
        // A path or a resource name before a colon is the subject of an error.
        [b':', ..] if lead.ends_with('/') || (lead.ends_with(':') && quote.is_empty() && after(1) == at + 1) => None,
        [b':', ..] if quote.is_empty() => Some((Form::Colon, after(1))),
        [b':', ..] => Some((Form::QuotedKey, after(1))),
        [b'>', ..] if lead.ends_with('<') => Some((Form::Element, at + 1)),
        [b',', ..] if name.starts_with('-') && !quote.is_empty() => Some((Form::Flag, after(1))),
        _ if name.starts_with('-') && quote.is_empty() && at > closed => Some((Form::Flag, at)),
        [b'\'' | b'"', next, ..]
            if name.eq_ignore_ascii_case("password") && !b" ,}\n".contains(next) && quote.is_empty() =>
        {
            Some((Form::Assigned, at))
        }
        _ => None,
    }
}

/// Where the value starts in a Pod's `name: KEY` and `value: …`, in YAML or JSON.
fn variable_value(text: &str, name_end: usize) -> Option<usize> {
    let is_gap = |character: char| character.is_ascii_whitespace() || matches!(character, ',' | '"' | '\\');
    let label = name_end + leading(head(from(text, name_end), 64), is_gap).len();
    text.get(label..label + 5).filter(|word| word.eq_ignore_ascii_case("value"))?;
    let colon = label + 5 + leading(head(from(text, label + 5), 4), |character| matches!(character, '"' | '\\')).len();
    from(text, colon).starts_with(':').then(|| skip_blanks(text, colon + 1))
}
