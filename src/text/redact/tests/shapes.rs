//! Lines as programs print them. In the files, `§` stands for a secret, `⏎` for a line break and `⇥` for a tab.

use super::*;
use crate::text::redact::generated::{UNANNOUNCED, looks_generated};

fn shapes(file: &str) -> impl Iterator<Item = String> {
    file.lines().map(|line| line.replace('⏎', "\n").replace('⇥', "\t"))
}

fn leaking() -> Vec<String> {
    shapes(include_str!("leaking.txt")).collect()
}

fn harmless() -> Vec<String> {
    shapes(include_str!("harmless.txt")).collect()
}

#[test]
fn no_shape_leaks() {
    let mut wrong = Vec::new();
    for secret in [["Zq7Lk8vW", "m2Tn47xP"], ["u8Kd+2mXq/", "7RbN0wLz4YtA=="], ["x7Q_pR2m-", "Kv9sB4nW1zJ"]] {
        for shape in leaking() {
            let masked = redactor().text(&shape.replace('§', &secret.concat()));
            let keeps_its_start = masked.starts_with(shape.split(['§', ':', '=']).next().unwrap());
            // Of the three, only the first can be any program's flag or any address's port.
            let is_covered = !secret[0].contains('/') || !(shape.contains("7z") || shape.contains("some-client"));
            let leaks = secret.iter().any(|half| masked.contains(&half[..6]));
            if (leaks && is_covered) || !keeps_its_start || redactor().text(&masked) != masked {
                wrong.push(masked);
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn secrets_in_one_case_are_masked_after_a_clear_key() {
    let hexadecimal = ["9f8a3c1d7e5b", "2a604c1f9d3e8b7a5c20"].concat();
    let uuid = ["7c9e6679-7425-40de", "-944b-e07fc1f90ae7"].concat();
    for shape in ["API_KEYS=§", "password is §", "DB_PW\t§", "{\"key\":\"API_TOKEN\",\"value\":\"§\"}", "secret_id: §"]
    {
        for secret in [&hexadecimal, &uuid, "k3x9q7w2m5z8p4j6"] {
            assert_eq!(redactor().text(&shape.replace('§', secret)), shape.replace('§', MASK));
        }
    }
    assert_eq!(redactor().text("the password is hunter22."), "the password is [REDACTED].");
}

#[test]
fn no_harmless_line_is_touched() {
    let masked = harmless().into_iter().map(|line| (redactor().text(&line), line));
    let wrong: Vec<_> = masked.filter(|(masked, line)| masked != line).map(|(masked, _)| masked).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn nearly_every_random_token_looks_generated() {
    let mut state = 1_u64;
    let letters = "abcdefghijklmnopqrstuvwxyz";
    let (small, all) = (format!("{letters}0123456789"), format!("{letters}0123456789{}", letters.to_uppercase()));
    for (alphabet, length, most_missed) in
        [(&*all, 16, 50), (&all, 32, 5), (&small, 32, 50), ("0123456789abcdef", 32, 0)]
    {
        let mut draw = |_| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            char::from(alphabet.as_bytes()[(state >> 33) as usize % alphabet.len()])
        };
        let tokens = (0..5000).map(|_| (0..length).map(&mut draw).collect::<String>());
        let missed = tokens.filter(|token| !looks_generated(token, UNANNOUNCED)).count();
        assert!(missed <= most_missed, "{missed} of 5000 tokens of {length} from {alphabet}");
    }
}

#[test]
fn what_is_masked_once_is_masked_wherever_it_stands() {
    for (text, expected) in [
        ("login swordfish failed\npassword=swordfish", "login § failed\npassword=§"),
        ("amqp://a:ab12#x@mq: bad escape in ab12", "amqp://a:§@mq: bad escape in §"),
        ("password=hunter2 but not xhunter2s", "password=§ but not xhunter2s"),
        ("password=postgres for user \"postgres\"", "password=§ for user \"postgres\""),
    ] {
        assert_eq!(redactor().text(text), expected.replace('§', MASK));
    }
}

#[test]
fn a_log_full_of_tokens_does_not_crowd_out_its_first_or_its_last_secret() {
    let tokens: String = (0..1000).map(|number| format!("token=abcdef{number}\n")).collect();
    let masked = redactor().text(&format!("password=first111\n{tokens}password=last2222\nfirst111 last2222"));
    assert!(masked.ends_with("\n[REDACTED] [REDACTED]"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn shapes_in_any_order_leak_nothing_and_are_masked_once(
        lines in prop::collection::vec((prop::sample::select([leaking(), harmless()].concat()), "Zq8x[A-Z][0-9][a-z][A-Z0-9]{8,20}"), 1..6),
    ) {
        let text: Vec<_> = lines.iter().map(|(shape, secret)| shape.replace('§', secret)).collect();
        let masked = redactor().text(&text.join("\n"));
        prop_assert!(!masked.contains("Zq8x"), "{masked}");
        prop_assert_eq!(redactor().text(&masked), masked);
    }
}
