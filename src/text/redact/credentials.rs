//! Secrets that are known by their own shape: tokens, private keys, and passwords in addresses.

use super::{
    CONTEXT_BYTES, Scanner, Span,
    generated::{ANNOUNCED, has_letters_and_digits, is_word as is_pronounceable, looks_generated},
    scan::{LOOKAHEAD, before, ends_at_boundary, foot, from, head, leading, skip_blanks, trailing},
    values,
};

/// A token's prefix, the fewest characters that follow it, and the punctuation among them.
const TOKENS: &[(&str, usize, &str)] = &[
    ("eyJ", 24, "_-.+/="),         // JWTs, and other encoded JSON such as registry credentials
    ("LS0tLS1CRUdJTi", 40, "+/="), // an encoded PEM block
    ("AKIA", 16, ""),              // AWS
    ("ASIA", 16, ""),              // AWS, temporary
    ("AIza", 35, "_-"),            // Google
    ("ya29.", 20, "_-."),          // Google OAuth
    ("GOCSPX-", 20, "_-"),         // Google OAuth client
    ("ghp_", 30, ""),              // GitHub
    ("gho_", 30, ""),              // GitHub OAuth
    ("ghu_", 30, ""),              // GitHub user
    ("ghs_", 30, "_-."),           // GitHub app
    ("ghr_", 30, ""),              // GitHub refresh
    ("github_pat_", 30, "_"),      // GitHub, fine-grained
    ("glpat-", 20, "_-."),         // GitLab
    ("glrt-", 20, "_-."),          // GitLab runner
    ("gldt-", 20, "_-."),          // GitLab deploy
    ("glsa_", 30, "_"),            // Grafana
    ("ATATT", 30, "_-="),          // Atlassian
    ("xoxb-", 20, "-"),            // Slack bot
    ("xoxp-", 20, "-"),            // Slack user
    ("xapp-", 20, "-"),            // Slack app
    ("sk_live_", 16, ""),          // Stripe
    ("sk_test_", 16, ""),          // Stripe test
    ("rk_live_", 16, ""),          // Stripe, restricted
    ("whsec_", 24, "+/="),         // webhook signing
    ("sk-", 32, "_-"),             // OpenAI, Anthropic
    ("hf_", 30, ""),               // Hugging Face
    ("npm_", 36, ""),              // npm
    ("pypi-AgE", 40, "_-"),        // PyPI
    ("dckr_pat_", 20, "_-"),       // Docker Hub
    ("dop_v1_", 40, ""),           // DigitalOcean
    ("hvs.", 24, "_-"),            // Vault
    ("SG.", 60, "_-."),            // SendGrid
    ("shpat_", 32, ""),            // Shopify
    ("AGE-SECRET-KEY-", 40, ""),   // age
    ("hooks.slack.com/services/", 20, "/"),
    ("discord.com/api/webhooks/", 30, "/_-"),
];

pub fn scanners() -> impl Iterator<Item = (&'static str, Scanner)> {
    let shapes: [(&str, Scanner); 11] = [
        ("invalid port \":", password_as_port),
        ("invalid port \\\":", password_as_port),
        ("bearer ", bearer),
        ("basic ", basic),
        ("://", url_password),
        ("@tcp(", go_dsn_password),
        ("@unix(", go_dsn_password),
        ("oracle:thin:", oracle_password),
        ("identified by '", sql_password),
        ("private key-----", private_key),
        ("private key block-----", private_key),
    ];
    TOKENS.iter().map(|(prefix, ..)| (*prefix, token as Scanner)).chain(shapes)
}

fn token(text: &str, literal: Span) -> Option<Span> {
    let found = text.get(literal.clone())?;
    let (prefix, shortest, punctuation) = TOKENS.iter().find(|(prefix, ..)| *prefix == found)?;
    let belongs = |character: char| character.is_ascii_alphanumeric() || punctuation.contains(character);
    let sample = leading(head(from(text, literal.end), 128), belongs);
    // Short prefixes also occur in names, such as `task-` and `sk-learn-…`.
    let is_name = prefix.len() <= 3
        && (!ends_at_boundary(before(text, literal.start))
            || (sample.contains('-') && !sample.contains(|character: char| character.is_ascii_uppercase())));
    let is_words = || match *prefix {
        "AKIA" | "ASIA" => !is_aws_key(sample) && !looks_generated(sample, ANNOUNCED),
        _ => !sample.contains(|character: char| character.is_ascii_digit()) && !looks_generated(sample, ANNOUNCED),
    };
    if sample.len() < *shortest || is_name || is_words() {
        return None;
    }
    let start = if prefix.ends_with('/') { literal.end } else { literal.start };
    Some(start..literal.end + leading(from(text, literal.end), belongs).trim_end_matches('.').len())
}

fn is_aws_key(body: &str) -> bool {
    body.len() == 16 && body.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'2'..=b'7')) && !is_pronounceable(body)
}

fn is_base64(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '+' | '/' | '=')
}

/// Whether it could be a word of a sentence, as in `Bearer authentication`.
fn is_word(word: &str) -> bool {
    let rest = from(word, 1).trim_end_matches('.');
    rest.len() < 20 && rest.chars().all(|character| character.is_ascii_lowercase() || matches!(character, '-' | '/'))
}

fn bearer(text: &str, literal: Span) -> Option<Span> {
    let start = skip_blanks(text, literal.end);
    let belongs = |character| is_base64(character) || "-._~%:|".contains(character);
    let sample = leading(head(from(text, start), 64), belongs);
    let is_challenge = ["realm=", "error=", "scope="].iter().any(|parameter| sample.starts_with(parameter));
    let is_token = sample.len() >= 6 && !is_word(sample.trim_end_matches(':')) && !is_challenge;
    is_token.then(|| start..start + leading(from(text, start), belongs).len())
}

fn basic(text: &str, literal: Span) -> Option<Span> {
    let encoded = leading(head(from(text, literal.end), LOOKAHEAD), is_base64);
    let is_credential = encoded.len() >= 8 && encoded.len().is_multiple_of(4) && decodes_to_login(encoded);
    is_credential.then(|| literal.end..literal.end + leading(from(text, literal.end), is_base64).len())
}

/// Whether the base64 stands for `user:password`.
fn decodes_to_login(encoded: &str) -> bool {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let (mut bits, mut held) = (0_usize, 0);
    for digit in encoded.bytes().filter_map(|byte| memchr::memchr(byte, ALPHABET)) {
        (bits, held) = ((bits << 6 | digit) & 0xffff, held + 6);
        if held >= 8 {
            held -= 8;
            match (bits >> held) as u8 {
                b':' => return true,
                b' '..=b'~' => {}
                _ => return false,
            }
        }
    }
    false
}

fn is_in_address(character: char) -> bool {
    !character.is_whitespace() && character != '"'
}

fn url_password(text: &str, literal: Span) -> Option<Span> {
    let address = leading(head(from(text, literal.end), 4 * LOOKAHEAD).split("://").next()?, is_in_address);
    let first_at = address.find('@')?;
    // A password that was not escaped may itself hold `@` or `/`.
    let host = leading(from(address, first_at), |character| !matches!(character, '/' | '?' | ',' | '\''));
    let login = before(address, first_at + host.rfind('@')?);
    let Some((user, password)) = login.split_once(':') else {
        let is_token = login.len() >= 20 && login.chars().all(|character| character.is_ascii_alphanumeric());
        return is_token.then(|| literal.end..literal.end + login.len());
    };
    let port = leading(password, |character| character.is_ascii_digit());
    let is_port = !port.is_empty() && from(password, port.len()).starts_with(['/', '?', ',']);
    let is_digest = from(address, login.len()).starts_with("@sha256:");
    let is_login = !user.contains(['/', '?', '[']) && !is_port && !is_digest && !values::is_placeholder(password);
    is_login.then(|| literal.end + user.len() + 1..literal.end + login.len())
}

/// Go takes a password for the port when a `#`, `/` or `?` in it ends the address early.
fn password_as_port(text: &str, literal: Span) -> Option<Span> {
    let port = leading(head(from(text, literal.end), LOOKAHEAD), |next| is_in_address(next) && next != '\\');
    let lead = foot(before(text, literal.start), LOOKAHEAD);
    let is_login = || {
        lead.rsplit_once('@').is_some_and(|(login, host)| {
            !host.contains('\n') && login.contains(&format!(":{port}")) && !host.contains(&format!(":{port}"))
        })
    };
    let is_mistyped = port.starts_with(['$', '{', '%', '<'])
        || port.trim_matches(|next: char| !next.is_alphanumeric()).parse::<u32>().is_ok();
    let is_password = looks_generated(port, ANNOUNCED) || (port.len() >= 6 && has_letters_and_digits(port));
    (!port.is_empty() && ((is_password && !is_mistyped) || is_login())).then(|| literal.end..literal.end + port.len())
}

/// `user:password@tcp(host)/database`
fn go_dsn_password(text: &str, literal: Span) -> Option<Span> {
    let login = trailing(foot(before(text, literal.start), LOOKAHEAD), is_in_address);
    let (_, password) = login.rsplit("://").next()?.split_once(':')?;
    Some(literal.start - password.len()..literal.start)
}

/// `jdbc:oracle:thin:user/password@host`
fn oracle_password(text: &str, literal: Span) -> Option<Span> {
    let (login, _) = leading(head(from(text, literal.end), LOOKAHEAD), is_in_address).split_once('@')?;
    Some(literal.end + login.find('/')? + 1..literal.end + login.len())
}

fn sql_password(text: &str, literal: Span) -> Option<Span> {
    // Other things are identified too, such as a migration's revision.
    let lead = foot(before(text, literal.start), 128).to_ascii_lowercase();
    let is_sql = text.get(literal.clone())?.starts_with("ID")
        || ["user ", "grant ", "role "].iter().any(|word| lead.contains(word));
    if !is_sql {
        return None;
    }
    Some(literal.end..literal.end + leading(from(text, literal.end), |next| !matches!(next, '\'' | '\n')).len())
}

/// The body of a PEM block, also when the log holds only its start or only its end.
fn private_key(text: &str, literal: Span) -> Option<Span> {
    let lead = foot(before(text, literal.start), 32);
    let label = from(lead, lead.rfind("-----")?);
    let body = if label.starts_with("-----BEGIN") {
        let rest = from(text, literal.end);
        let window = head(rest, CONTEXT_BYTES);
        let closed = window.find("-----").filter(|end| from(rest, *end).starts_with("-----END"));
        let whole = closed.filter(|end| before(rest, *end).split(|next| !is_base64(next)).any(|run| run.len() >= 8));
        literal.end..literal.end + whole.unwrap_or_else(|| unclosed_body(rest))
    } else {
        let end = literal.start - label.len();
        end - unopened_body(before(text, end))..end
    };
    let content = text.get(body.clone())?;
    let start = body.end - content.trim_start().len();
    Some(start..start + content.trim().len())
}

fn ends_in_key_material(line: &str) -> bool {
    trailing(line.trim_end_matches(['\n', '"', '\'', ' ', '}']), is_base64).len() >= 40
}

fn unclosed_body(rest: &str) -> usize {
    let mut length = 0;
    let mut after_material = false;
    // Inside a JSON string or a flattened line, the lines are parted by `\n` or a space.
    for piece in rest.split_inclusive(['\n', '\\', ' ']).take(4096) {
        let content = piece.trim_end_matches(['\n', '\\', ' ']);
        let run = leading(content, is_base64).len();
        let is_header =
            matches!(content, "" | "n" | "r" | "Proc-Type:" | "4,ENCRYPTED" | "DEK-Info:") || content.contains("-CBC,");
        let is_last = after_material && run == content.len() && !piece.ends_with(' ');
        if run < 16 && !is_header && !is_last {
            break;
        }
        after_material = run >= 40 || (after_material && is_header);
        length += if run >= 16 && run < content.len() { return length + run } else { piece.len() };
    }
    let is_material = |line: &&str| line.len() < LOOKAHEAD && ends_in_key_material(line);
    length + from(rest, length).split_inclusive('\n').take_while(is_material).map(str::len).sum::<usize>()
}

fn unopened_body(lead: &str) -> usize {
    let lead = foot(lead, CONTEXT_BYTES);
    let lead = from(lead, lead.rfind("-----").map_or(0, |marker| marker + 5));
    let mut lines = lead.split_inclusive('\n').rev().peekable();
    // What precedes the marker on its line, and the key's last line, which may be short.
    let prefix = lines.next_if(|line| !line.ends_with('\n'));
    let last = lines.next_if(|line| line.trim_end().ends_with(is_base64));
    let full: usize = lines.take_while(|line| ends_in_key_material(line)).map(str::len).sum();
    let is_bare = last.is_some_and(|line| line.trim().chars().all(is_base64));
    if full > 0 || is_bare {
        return full + last.map_or(0, str::len) + prefix.map_or(0, str::len);
    }
    let escaped = trailing(lead, |character| is_base64(character) || character == '\\');
    if escaped.len() >= 8 { escaped.len() } else { 0 }
}
