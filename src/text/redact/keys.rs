//! Recognises names that announce a secret.

use super::scan::is_among;

const PASSWORD_ENDINGS: [&str; 4] = ["password", "passwd", "passphrase", "pwd"];
const PASSWORD_WORDS: &str = "requirepass masterauth storepass keypass sshpass dbpass rootpass passcode";
const TOKEN_ENDINGS: [&str; 6] = ["secret", "token", "apikey", "accesskey", "secretkey", "privatekey"];
const TOKEN_WORDS: &str = "credential credentials creds authorization sessionid jsessionid authkey appkey";
/// What makes a `key` secret, unlike a cache key or a label's.
const KEY_KINDS: &str = "api access secret private account encryption signing master license licence auth app client \
    session shared subscription admin service ssh hmac aes";
/// What may follow the secret word in any name.
const VALUE_SUFFIXES: &str = "value data base b64 base64 hash hex string plain raw confirmation";
/// What, after the secret word in a variable's name, shows that it holds something else.
const OTHER_SUFFIXES: &str = "name names file path dir ref id ids url uri endpoint host port addr proto type ttl count \
    length size limit expiry expiration expires lifetime timeout seconds minutes days enabled required method mode \
    policy namespace header issuer audience provider arn region version user username encryption algorithm store \
    fingerprint thumbprint digest checksum sha uid uuid image pod node bucket class error";
/// What, before the secret word, shows that the name is a switch, a count, or that of an object.
const SWITCHES: &str = "no ask use skip is has unexpected pull existing max min num total per eos bos pad unk";
/// What makes a `key` no secret.
const OPEN_KEYS: &str = "public pub host cache partition primary foreign duplicate idempotency routing object row sort \
    lock dedup shard message";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Its value may be any words.
    Password,
    /// Its value is generated, and its name is common in error messages.
    Token,
    /// Its name has other uses, so only a value that looks generated is secret.
    Ambiguous,
    Cookie,
}

/// How surely a name announces that a generated value near it is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// It ends in a word for a password.
    Password,
    /// It ends in a word for a token.
    Token,
    /// It has such a word elsewhere.
    Within,
    /// It has a word with other uses, such as `key`.
    Weak,
}

pub fn is_key_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '-' | '.')
}

/// The kind of secret that a name such as `DB_PASSWORD`, `clientSecret` or `--api-key` announces.
pub fn kind(key: &str) -> Option<Kind> {
    let words = words(key);
    let is_variable = key.contains('_') && !key.contains(|character: char| character.is_ascii_lowercase());
    for (index, word) in words.iter().enumerate().rev() {
        let previous = index.checked_sub(1).and_then(|index| words.get(index)).map_or("", String::as_str);
        if let Some(kind) = kind_of_word(previous, word) {
            let is_switch = is_among(previous, SWITCHES) || (word == "key" && is_among(previous, OPEN_KEYS));
            return (!is_switch).then_some(kind);
        }
        if !is_among(word, VALUE_SUFFIXES) && (!is_variable || is_among(word, OTHER_SUFFIXES)) {
            break;
        }
    }
    None
}

/// What a secret-looking word anywhere in the name hints at. `lead` is the word before the name.
pub fn hint(lead: &str, key: &str) -> Option<Hint> {
    let words = words(key);
    // Vault's AppRole calls its password a secret ID.
    if matches!(words.as_slice(), [.., secret, id] if secret == "secret" && id == "id") {
        return Some(Hint::Within);
    }
    if words.last().is_some_and(|last| is_among(last, OTHER_SUFFIXES)) {
        return None;
    }
    let hint_at = |(index, word): (usize, &String)| {
        let previous = index.checked_sub(1).and_then(|index| words.get(index)).map_or(lead, String::as_str);
        let singular = word.strip_suffix('s').filter(|_| !word.ends_with("ss")).unwrap_or(word);
        let kind = match singular {
            "pw" => Kind::Password,
            "pass" if index == 0 => Kind::Ambiguous,
            "cred" | "psk" | "salt" => Kind::Token,
            "session" | "oauth" => Kind::Ambiguous,
            "key" if is_among(previous, OPEN_KEYS) => return None,
            _ if singular.contains("password") => Kind::Password,
            _ => kind_of_word(previous, singular).or(singular.ends_with("key").then_some(Kind::Ambiguous))?,
        };
        Some(match kind {
            Kind::Ambiguous | Kind::Cookie => Hint::Weak,
            _ if index + 1 < words.len() => Hint::Within,
            Kind::Password if !is_among(previous, SWITCHES) => Hint::Password,
            _ => Hint::Token,
        })
    };
    words.iter().enumerate().filter_map(hint_at).min_by_key(|hint| *hint as u8)
}

/// Whether the name ends as `secretName` and `TOKEN_FILE` do.
pub fn names_something_else(key: &str) -> bool {
    words(key).last().is_some_and(|last| is_among(last, OTHER_SUFFIXES))
}

fn kind_of_word(previous: &str, word: &str) -> Option<Kind> {
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    match word {
        "pass" if !previous.is_empty() && !is_among(previous, "proxy fastcgi uwsgi grpc") => Some(Kind::Password),
        "key" if is_among(previous, KEY_KINDS) => Some(Kind::Token),
        "pass" | "key" | "auth" | "sig" | "signature" => Some(Kind::Ambiguous),
        "cookie" => Some(Kind::Cookie),
        _ if ends_with_any(&PASSWORD_ENDINGS) || is_among(word, PASSWORD_WORDS) => Some(Kind::Password),
        _ if ends_with_any(&TOKEN_ENDINGS) || is_among(word, TOKEN_WORDS) => Some(Kind::Token),
        _ => None,
    }
}

/// The name's words in lower case, without trailing numbers.
fn words(key: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(key.len() + 4);
    let mut after_lower_case = false;
    for character in key.chars() {
        if after_lower_case && character.is_ascii_uppercase() {
            spaced.push('_');
        }
        spaced.push(character.to_ascii_lowercase());
        after_lower_case = character.is_ascii_lowercase();
    }
    let unnumbered = |word: &str| match word {
        "b64" | "base64" => word.to_owned(),
        _ => word.trim_end_matches(|character: char| character.is_ascii_digit()).to_owned(),
    };
    spaced.split(['_', '-', '.']).map(unnumbered).filter(|word| !word.is_empty()).collect()
}
