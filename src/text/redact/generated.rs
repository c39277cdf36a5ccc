//! Tells the output of a random generator from words, names and numbers.

use super::scan::{from, is_among, leading};

/// For each letter, those that commonly follow it in English and in identifiers.
const FOLLOWERS: [&str; 26] = [
    "bcdfgiklmnprstuvwxy",
    "aeijlorsuy",
    "acehiklorstuy",
    "adegilmorsuy",
    "abcdefgilmnopqrstuvwxy",
    "aefilortuy",
    "aeghilnorsu",
    "aeimortuy",
    "abcdefglmnoprstvxz",
    "aeosu",
    "aeisu",
    "adefilopstuvy",
    "abeilmopsuy",
    "acdefgiklnopstuvy",
    "abcdefgijklmnoprstuvwxy",
    "adehiloprstuy",
    "lu",
    "abcdefgiklmnoprstuvy",
    "acehiklmnopqstuwy",
    "acehilmoprstuwy",
    "abcdefgilmnprstx",
    "aeio",
    "aehinors",
    "aceipt",
    "eilmnpst",
    "aeio",
];
const ABBREVIATIONS: &str = "of to is in on by id db io http https tls ssl sql xml aws gcp grpc rpc tcp udp dns jdbc \
    jvm jdk jwt sha md rsa ecdsa ecdhe aes gcm cbc hmac pkcs pbkdf utf csv pdf html sdk cpu gpu cfg src tmp std ssh";

/// The fewest characters by which to judge, when nothing else says that a secret is near.
pub const UNANNOUNCED: usize = 10;
/// The same after a secret-looking key.
pub const ANNOUNCED: usize = 8;
/// In one case only, shorter runs are the hashes in the names of Pods and ConfigMaps.
const SHORTEST_IN_ONE_CASE: usize = 12;

/// Whether the value, or a run of letters and digits in it, looks generated.
pub fn looks_generated(value: &str, shortest: usize) -> bool {
    is_mixed_and_generated(value, shortest) || runs(value).any(|run| is_generated_run(run, shortest))
}

/// Whether the whole looks generated and has both cases, which no digest, UUID or name of an object has.
pub fn is_mixed_and_generated(value: &str, shortest: usize) -> bool {
    value.len() >= shortest && has_both_cases(value) && is_unpronounceable(value)
}

pub fn is_generated_run(run: &str, shortest: usize) -> bool {
    if run.len() < shortest || has_both_cases(run) {
        return is_mixed_and_generated(run, shortest);
    }
    let letters = run.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_hexadecimal = run.len() >= 16 && letters > 0 && run.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_address = run.starts_with("0x") && run.len() <= 18;
    is_hexadecimal || (run.len() >= SHORTEST_IN_ONE_CASE && !is_address && is_unpronounceable(run))
}

pub fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|run| !run.is_empty())
}

pub fn has_both_cases(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_uppercase()) && value.bytes().any(|byte| byte.is_ascii_lowercase())
}

pub fn has_letters_and_digits(value: &str) -> bool {
    value.bytes().any(|byte| byte.is_ascii_alphabetic()) && value.bytes().any(|byte| byte.is_ascii_digit())
}

pub fn starts_with_uuid(text: &str) -> bool {
    let fits = |(at, byte): (usize, &u8)| match at {
        8 | 13 | 18 | 23 => *byte == b'-',
        _ => byte.is_ascii_hexdigit(),
    };
    text.as_bytes().get(..36).is_some_and(|start| start.iter().enumerate().all(fits))
}

/// Whether words make up too little of it, as they do of `Zq7Lk8vW` and not of `X509CertificateError`.
fn is_unpronounceable(value: &str) -> bool {
    let (mut changes, mut letters, mut in_words, mut digits) = (0, 0, 0, 0);
    for run in runs(value) {
        for (position, chunk) in chunks(run).enumerate() {
            changes += usize::from(position > 0);
            if chunk.starts_with(|first: char| first.is_ascii_digit()) {
                // A year or a size says no more than a short number, and a number by itself says nothing.
                digits += if chunk.len() < run.len() { chunk.len().min(2) } else { 0 };
            } else {
                letters += chunk.len();
                in_words += if is_word(chunk) { chunk.len() } else { 0 };
            }
        }
    }
    let is_varied = (changes >= 3 && letters >= 4) || (letters >= 16 && runs(value).count() == 1);
    is_varied && in_words * 5 < (letters + digits) * 3
}

/// Splits `HTTPServer2` into `HTTP`, `Server` and `2`.
fn chunks(mut run: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let capitals = leading(run, |character| character.is_ascii_uppercase()).len();
        let small = leading(from(run, capitals), |character| character.is_ascii_lowercase()).len();
        let length = match (capitals, small) {
            (0, 0) => leading(run, |character| character.is_ascii_digit()).len(),
            (2.., 1..) => capitals - 1,
            _ => capitals + small,
        };
        let (chunk, rest) = run.split_at_checked(length).filter(|_| length > 0)?;
        run = rest;
        Some(chunk)
    })
}

/// Whether the letters could be a word, or several run together.
pub fn is_word(letters: &str) -> bool {
    let is_common = |(first, second): (u8, u8)| {
        let followers = FOLLOWERS.get(usize::from(first.to_ascii_lowercase().wrapping_sub(b'a')));
        followers.is_some_and(|followers| followers.as_bytes().contains(&second.to_ascii_lowercase()))
    };
    let rare = letters.bytes().zip(letters.bytes().skip(1)).filter(|pair| !is_common(*pair)).count();
    let has_vowel = letters.bytes().any(|byte| b"aeiouy".contains(&byte.to_ascii_lowercase()));
    (letters.len() >= 3 && has_vowel && rare * 5 < letters.len())
        || ((2..=5).contains(&letters.len()) && is_among(letters, ABBREVIATIONS))
}
