//! Finds a generated value after a secret-looking name, whatever stands between them.

use super::{
    MASK, Span,
    generated::{ANNOUNCED, has_letters_and_digits, is_generated_run, is_mixed_and_generated, runs, starts_with_uuid},
    keys::{self, Hint, is_key_character},
    scan::{before, first_line, foot, from, head, is_among, leading, trailing},
    values,
};

/// How far from its key a value may begin, and how much of it is judged.
const REACH: usize = 256;
const MAX_STEPS: usize = 8;
/// Words that lead from a key to its value.
const LINKS: &str = "is was are be now set to as been has changed reset equals used provided given value values val \
    default data text plain plaintext content string str bytes chars len type some secretstr base64 b u cdata";
const ESCAPES: [&str; 10] = ["\\n", "\\r", "\\t", "%3D", "%3A", "%22", "%20", "&quot;", "&#34;", "\\u003d"];

/// What has been passed on the way from a key.
#[derive(Default)]
struct Path {
    at: usize,
    /// A colon, an equals sign, a tab or a word such as `is`.
    assigns: bool,
    /// A line break with no word after it.
    is_on_new_line: bool,
    /// A brace or an indented line, in which another key may stand.
    is_nested: bool,
    /// Words that may mean anything.
    has_strayed: bool,
}

/// Whether a value is a single word of its own, as opposed to `Some(…)` or `(string)` before the real one.
pub fn leads_nowhere(value: &str) -> bool {
    value.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=_-.%".contains(&byte))
        && !value.starts_with('%')
        && !is_among(value, LINKS)
}

pub fn find(text: &str, key: Span) -> Option<Span> {
    let near = head(text, key.end + REACH);
    let mut path = Path { at: key.end, ..Path::default() };
    for _ in 0..MAX_STEPS {
        path.skip_gap(near);
        let word = leading(from(near, path.at), is_key_character);
        let is_link = is_among(word, LINKS) || (matches!(word.len(), 1..=3) && word.parse::<u16>().is_ok());
        if is_link && !from(near, path.at + word.len()).starts_with(['/', '+', '!', '@', '#', '$', '%', '^', '&']) {
            path.assigns |= is_among(word, "is was to value");
            (path.at, path.is_on_new_line) = (path.at + word.len(), false);
        } else if let Some(secret) = path.secret(text, &key) {
            return Some(secret);
        } else {
            path.stray(near, word)?;
        }
    }
    None
}

impl Path {
    fn skip_gap(&mut self, near: &str) {
        loop {
            let rest = from(near, self.at);
            let length = match rest.as_bytes() {
                _ if rest.starts_with(MASK) => return,
                [b'<', b'/', ..] => 2 + leading(from(rest, 2), is_key_character).len(),
                [b'-', b' ' | b'>' | b'\n', ..] | [b'!', b'!' | b'[', ..] | [b'!', b'a'..=b'z', ..] => 1,
                [b'\\' | b'%' | b'&', ..] => match ESCAPES.iter().find(|escape| rest.starts_with(**escape)) {
                    Some(escape) => escape.len(),
                    None if rest.starts_with('\\') => 1,
                    None => return,
                },
                [byte, ..] if b" \t\n:=>\"'`,[]{()|<*".contains(byte) => 1,
                _ => match rest.chars().next().filter(|next| "→│“”‘’：".contains(*next)) {
                    Some(mark) => mark.len_utf8(),
                    None => return,
                },
            };
            self.assigns |= rest.starts_with([':', '=', '\t', '|', '>']);
            self.is_on_new_line |= rest.starts_with('\n') && !before(near, self.at).ends_with('\\');
            self.is_nested |= self.assigns && (rest.starts_with('{') || rest.starts_with("\n "));
            self.at += length;
        }
    }

    /// Passes `for user admin:` or the inner key of `secrets: {db: …}`, once.
    fn stray(&mut self, near: &str, word: &str) -> Option<()> {
        if std::mem::replace(&mut self.has_strayed, true) || word.is_empty() {
            return None;
        }
        let rest = head(from(near, self.at), 80);
        if is_among(word, "for of") {
            let phrase = first_line(rest);
            let end = [": ", " is ", " = "].iter().filter_map(|joint| phrase.find(joint)).min()?;
            self.at += end;
            return (before(phrase, end).split(' ').count() <= 4).then_some(());
        }
        let is_key = from(rest, word.len()).trim_start_matches(['"', '\'', '\\']).starts_with([':', '=']);
        self.at += word.len();
        (self.is_nested && is_key && !keys::names_something_else(word)).then_some(())
    }

    fn secret(&self, text: &str, key: &Span) -> Option<Span> {
        let value = sample(text, self.at);
        if self.at == key.end || value.len() < 6 || value.contains("://") || value.starts_with("sha256:") {
            return None;
        }
        let is_mixed = value.starts_with(MASK) || is_mixed_value(value);
        let is_in_one_case =
            !value.contains(['/', ':', '.']) && runs(value).any(|run| is_generated_run(run, ANNOUNCED));
        let is_uuid = value.len() == 36 && starts_with_uuid(value);
        let after = first_line(head(from(text, self.at + value.len()), 16));
        let ends_line = !after.contains(char::is_alphanumeric);
        let is_chosen =
            self.assigns && ends_line && has_letters_and_digits(value) && !value.contains(['-', '/', '.', ':']);
        if !(is_mixed || is_in_one_case || is_uuid || is_chosen) || (self.is_on_new_line && !ends_line && !is_mixed) {
            return None;
        }
        let name = text.get(key.clone())?;
        let lead = foot(before(text, key.start), 24);
        let hint = keys::hint(trailing(lead.trim_end_matches(' '), char::is_alphabetic), name)?;
        // A name with hyphens is as often a Service's or an image's, which an ID or a tag may follow.
        let is_object = lead.ends_with('/') || (name.contains('-') && !name.starts_with('-') && hint == Hint::Within);
        let is_secret = match hint {
            Hint::Weak => is_mixed && !self.has_strayed && (self.assigns || !self.is_on_new_line),
            _ if is_mixed => true,
            _ if self.has_strayed || is_object => false,
            _ if is_uuid => self.assigns && !name.eq_ignore_ascii_case("secret"),
            Hint::Within => is_in_one_case && self.assigns,
            Hint::Token => is_in_one_case && (self.assigns || !self.is_on_new_line),
            Hint::Password => is_in_one_case || !self.is_on_new_line,
        };
        is_secret.then(|| self.at..end_of_list(text, self.at))
    }
}

/// The start of the value, as far as it is judged.
fn sample(text: &str, start: usize) -> &str {
    let belongs = |character: char| character.is_ascii_graphic() && !"\"'`\\,;<=|(".contains(character);
    let word = leading(head(from(text, start), REACH), belongs);
    if word.starts_with(MASK) { MASK } else { word.trim_end_matches([')', ']', '}', '.', ':']) }
}

fn is_mixed_value(value: &str) -> bool {
    let is_mixed_run = |run| is_mixed_and_generated(run, ANNOUNCED);
    let is_file = value.contains('/') && value.contains('.');
    !is_file && (is_mixed_run(value) || (!value.contains('/') && runs(value).any(is_mixed_run)))
}

/// Where the value ends, or the last of several in a list.
fn end_of_list(text: &str, mut start: usize) -> usize {
    loop {
        let mut end = start + sample(text, start).len();
        // Padding, punctuation or sheer length may carry the value beyond its sample.
        if from(text, end).starts_with(|next: char| next.is_alphanumeric() || "=,;+/_-(".contains(next)) {
            end = end.max(values::bare(text, start).end);
        }
        let gap = leading(head(from(text, end), 64), |character| " \n\"'\\,-".contains(character));
        if !gap.contains([',', '-']) || !is_mixed_value(sample(text, end + gap.len())) {
            return end;
        }
        start = end + gap.len();
    }
}
