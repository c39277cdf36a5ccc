//! Masking by value, across the texts of one failure and in its findings.

use serde_json::{Value, json};

use super::*;
use crate::api::{Finding, Log, PodFacts, Suggestion, Waiting};

const SECRET: &str = concat!("Zq7Lk8vW", "m2Tn47xP");

fn masked_for(container: Value, message: &str) -> String {
    let mut container = container;
    container["name"] = json!("main");
    let mut environment = Environment::of(&serde_json::from_value(json!({"containers": [container]})).unwrap());
    let mut message = message.to_owned();
    environment.mask(&mut message);
    let once = message.clone();
    environment.mask(&mut message);
    assert_eq!(message, once);
    message.replace(MASK, "§")
}

#[test]
fn a_literal_value_under_a_secret_looking_name_is_masked_as_programs_print_it() {
    for (name, value, message, expected) in [
        ("DB_PASSWORD", "swordfish", "bad login swordfish", "bad login §"),
        ("db_pw_prod", SECRET, &format!("x{SECRET}x"), "x§x"),
        ("API_TOKEN", "a b/\"c\"!", "a%20b%2F%22c%22%21 a b/\\\"c\\\"!", "§ §"),
        ("DATABASE_URL", "postgres://app:hunter2@db/x", "app hunter2 db", "app § db"),
        ("POSTGRES_PASSWORD", "postgres", "user \"postgres\"", "user \"postgres\""),
        ("TOKEN_FILE", "token.txt", "open token.txt", "open token.txt"),
        ("GOOGLE_APPLICATION_CREDENTIALS", "/etc/Key.json", "open /etc/Key.json", "open /etc/Key.json"),
        ("SORT_KEY", "created", "no column created", "no column created"),
        ("REGION", "eu-west-1", "in eu-west-1", "in eu-west-1"),
    ] {
        assert_eq!(masked_for(json!({"env": [{"name": name, "value": value}]}), message), expected);
    }
}

#[test]
fn what_a_start_error_shows_of_a_secrets_value_is_masked() {
    let env = json!([
        {"name": "A", "valueFrom": {"secretKeyRef": {"name": "db", "key": "a"}}},
        {"name": "B", "value": "x:$(A)"},
        {"name": "OPEN", "value": "tool"},
    ]);
    for (program, message, expected) in [
        (
            "/app -x $(A) go",
            r#"exec: "/app -x red fox go": stat /app -x red fox go: no"#,
            r#"exec: "/app -x § go": stat /app -x § go: no"#,
        ),
        ("$(A)", r#"exec: "abc": executable file not found"#, r#"exec: "§": executable file not found"#),
        ("/$(B)", r#"exec: "/x:a\"b": stat /x:a"b: no"#, r#"exec: "/§": stat /§: no"#),
        ("run $(A)", "executable file `run pears` not found in $PATH", "executable file `run §` not found in $PATH"),
        ("run $(A)", r#"exec: "run cut sho"#, r#"exec: "run §"#),
        ("$(OPEN)", r#"exec: "tool": not found"#, r#"exec: "tool": not found"#),
    ] {
        assert_eq!(masked_for(json!({"env": env, "command": [program]}), message), expected);
    }
    let imported = json!({"envFrom": [{"secretRef": {"name": "db"}}], "args": ["$(ANY)"]});
    assert_eq!(masked_for(imported.clone(), r#"exec: "pears": no"#), r#"exec: "§": no"#);
    assert_eq!(masked_for(imported, r#"exec: "$(ANY)": no"#), r#"exec: "$(ANY)": no"#);
}

#[test]
fn what_is_masked_in_one_text_of_an_occurrence_is_masked_in_all() {
    for announced in 0..5 {
        let text = |place| if place == announced { "password=swordfish" } else { "got swordfish" }.to_owned();
        let mut secrets = Secrets::default();
        let mut occurrence = Occurrence {
            log: Some(Log { text: redactor().text_with(&text(0), &mut secrets), secrets, ..Default::default() }),
            container: Some(ContainerFacts { args: vec![text(1)], ..Default::default() }),
            termination: Some(Termination { message: text(2), ..Default::default() }),
            waiting: Some(Waiting { message: text(3), ..Default::default() }),
            events: vec![EventRecord { message: text(4), ..Default::default() }],
            ..Default::default()
        };
        redactor().clean_occurrence(&mut occurrence);
        assert_eq!(format!("{occurrence:?}").matches("got [REDACTED]").count(), 4, "{occurrence:?}");
        assert_eq!(occurrence.log.unwrap().secrets, Secrets::default());
    }
}

#[test]
fn a_masked_message_is_known_for_its_original() {
    assert!(is_masked_form("a [REDACTED] b [REDACTED] c", "a x b y c") && is_masked_form("a", "a"));
    assert!(!is_masked_form("a [REDACTED] b [REDACTED] c", "a x d y c") && !is_masked_form("a", "ab"));
}

#[test]
fn a_findings_sentences_keep_identifiers_and_lose_other_generated_tokens() {
    let digest = format!("sha256:{}", "c5766a95abf637c1".repeat(4));
    let kept = format!(
        "web-k3x9q7w2m5z8p4j6-x2x4z app:3f2a9c1d4e5b6a7f8091 {digest} pvc-d0ee2822-9d66-47df-ae06-2d174c473338 \
         cfg-7h9k2m4f8t X509CertificateError /data/EURASIAREGIONALSALES2025.csv 0xc000a1b2c3d4 20260310T090000Z \
         ip-10-0-1-23.eu-west-1.compute.internal libssl.so.1.1 x86_64-linux-gnu PBKDF2WithHmacSHA256 v1beta1"
    );
    let printed = format!("{kept} /run/{SECRET}/file wJa1r/K7MD+bPx9 9f8a3c1d7e5b2a604c1f");
    let occurrence = Occurrence {
        pod: Some(PodFacts { name: "web-k3x9q7w2m5z8p4j6-x2x4z".into(), ..Default::default() }),
        container: Some(ContainerFacts { image: "app:3f2a9c1d4e5b6a7f8091".into(), ..Default::default() }),
        log: Some(Log { text: printed.clone(), ..Default::default() }),
        ..Default::default()
    };
    let spec = FailureReportSpec { occurrences: vec![occurrence], ..Default::default() };
    let finding = |said: &str| Finding {
        summary: said.into(),
        suggestions: vec![Suggestion { text: said.into(), command: said.into() }],
        advisories: vec![said.into(), "A rule's own link: https://docs.example.com/d/1Ab3dE6gH9jK2mN5p".into()],
        ..Default::default()
    };
    let mut found = finding(&printed);
    for _ in 0..2 {
        mask_findings([&mut found].into_iter(), "shop", &spec);
        assert_eq!(found, finding(&format!("{kept} /run/{MASK}/file {MASK} {MASK}")));
    }
}
