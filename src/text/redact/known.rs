//! Masks a value that is known to be secret, wherever it stands.

use super::{
    MASK, Span,
    generated::{ANNOUNCED, has_letters_and_digits, is_generated_run, runs},
    masked, merge,
    scan::{before, ends_at_boundary, from, is_among},
    values,
};
use crate::api::Secrets;

/// A value this long is no part of another word by chance.
const UNMISTAKABLE_BYTES: usize = 12;
/// Stock passwords and settings. To mask such a word everywhere would spoil the log, and show what the password is.
const COMMON: &str = "password passwd default postgres postgresql mariadb mongodb rabbitmq elastic grafana keycloak \
    airflow minioadmin database example testing development production staging localhost enabled disabled optional \
    bearer string secure kubernetes redacted";

/// Notes a secret, and those parts of it that an error may quote alone.
pub fn learn(secrets: &mut Secrets, secret: &str) {
    for value in secret.split(MASK).map(str::trim).filter(|value| value.len() >= Secrets::SHORTEST) {
        if secrets.contains(value) {
            continue;
        }
        if is_distinctive(value) {
            secrets.insert(value);
        }
        // A parser of addresses stops at the first of these.
        let start = value.split_once(['#', '/', '?', '@']).map(|(start, _)| start);
        let start = start.filter(|start| has_letters_and_digits(start));
        let parts = runs(value).filter(|run| run.len() < value.len() && is_generated_run(run, ANNOUNCED));
        start.filter(|start| is_distinctive(start)).into_iter().chain(parts).for_each(|part| secrets.insert(part));
    }
}

fn is_distinctive(value: &str) -> bool {
    // No listed word has a digit, so most secrets need no search of the lists.
    let is_no_word = || value.len() >= 6 && !is_among(value, COMMON) && !values::is_prose(value);
    let is_unusual = if has_letters_and_digits(value) { value.len() >= 4 } else { is_no_word() };
    is_unusual && value.contains(char::is_alphanumeric) && !values::is_placeholder(value)
}

/// Adds the places where the secrets stand, in one pass however many they are.
pub fn find(text: &str, secrets: &Secrets, spans: &mut Vec<Span>) {
    if secrets.iter().next().is_none() {
        return;
    }
    let slot = |start: u32| (start.wrapping_mul(0x9e37_79b1) >> 18) as usize;
    let mut starts = [false; 1 << 14];
    for start in secrets.iter().filter_map(|secret| secret.as_bytes().first_chunk()) {
        starts.get_mut(slot(u32::from_be_bytes(*start))).into_iter().for_each(|is_start| *is_start = true);
    }
    let (mut last_four, mut masked_to) = (0_u32, 0);
    for (position, byte) in text.bytes().enumerate() {
        last_four = last_four << 8 | u32::from(byte);
        let start = position.saturating_sub(3);
        if starts.get(slot(last_four)) != Some(&true) || start < masked_to {
            continue;
        }
        let Some(secret) = secrets.at_start_of(from(text, start)) else { continue };
        let place = start..start + secret.len();
        if secret.len() >= UNMISTAKABLE_BYTES || stands_alone(text, &place) || is_generated_run(secret, ANNOUNCED) {
            masked_to = place.end;
            spans.push(place);
        }
    }
}

pub fn stands_alone(text: &str, place: &Span) -> bool {
    let lead = before(text, place.start);
    (ends_at_boundary(lead) || lead.ends_with("-p"))
        && !from(text, place.end).starts_with(|next: char| next.is_ascii_alphanumeric())
}

pub fn mask(text: &mut String, secrets: &Secrets) {
    let mut spans = Vec::new();
    find(text, secrets, &mut spans);
    replace(text, spans);
}

pub fn replace(text: &mut String, spans: Vec<Span>) {
    if !spans.is_empty() {
        *text = masked(text, 0..text.len(), &merge(text, spans));
    }
}

/// Whether `shown` is `original`, but for what has been masked in it.
pub fn is_masked_form(shown: &str, original: &str) -> bool {
    let Some((start, rest)) = shown.split_once(MASK) else { return shown == original };
    let (middle, end) = rest.rsplit_once(MASK).unwrap_or(("", rest));
    let inner = original.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    let skip_past = |rest, part: &str| str::split_once(rest, part).map(|(_, after)| after);
    inner.and_then(|inner| middle.split(MASK).try_fold(inner, skip_past)).is_some()
}
