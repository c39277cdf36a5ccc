//! Secrets here are put together at run time, so that no scanner takes them for real ones.

mod occurrences;
mod shapes;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::api::{ContainerFacts, EventRecord, FailureReportSpec, Occurrence, Termination};

fn redactor() -> &'static Redactor {
    static REDACTOR: std::sync::LazyLock<Redactor> =
        std::sync::LazyLock::new(|| Redactor::new(&config::Redaction::default()).unwrap());
    &REDACTOR
}

/// Lines in which `§` stands for the secret.
const FORMS: &[&str] = &[
    "password=§",
    "DB_PASSWORD=§ DB_HOST=db",
    "DB_PASSWORD_PROD=§",
    "PGPASSWORD=§ psql",
    "export AWS_SECRET_ACCESS_KEY='§'",
    "SECRET_KEY_BASE=§",
    "spring.datasource.password = §",
    "level=info api_key=\"§\" msg=started",
    "GET /v1/items?page=2&access_token=§&sort=asc HTTP/1.1",
    "https://acct.blob.example.net/c?sv=2024&sig=§&se=1",
    "Server=db;User Id=sa;Password=§;Encrypt=true",
    "DefaultEndpointsProtocol=https;AccountKey=§;EndpointSuffix=x",
    r#"{"user":"a","clientSecret":"§","n":1}"#,
    r#"{"msg":"body {\"password\":\"§\",\"n\":1}"}"#,
    r#"{"auths":{"r.example.com":{"auth":"§"}}}"#,
    r#"{"name":"DB_PASSWORD","value":"§"}"#,
    "- name: API_TOKEN\n  value: §\n- name: HOST",
    "{'password': '§', 'user': 'a'}",
    "{:password => \"§\"}",
    "Config{User:a Password:§ Port:5432}",
    "  password: §",
    "INFO:root:password: §",
    "user=a pass=§",
    "wrong password \"§\" for a",
    "failed to use token: §",
    "password: |\n  §\nuser: a",
    "logging in with token: § as admin",
    "<password>§</password>",
    "run --password § --verbose",
    "run --db-password=§ --verbose",
    r#"["run", "--token", "§"]"#,
    "java -Djavax.net.ssl.keyStorePassword=§ -jar a.jar",
    "+ mysql -h db -uroot -p§ app",
    "redis-cli -h cache -a § ping",
    "curl -sf -u admin:§ http://api",
    "Authorization: Bearer §",
    "authorization: token §",
    r#"{"Authorization":["Bearer §"]}"#,
    "map[Authorization:[Bearer §]]",
    "X-Api-Key: §",
    "postgres://app:§@db:5432/app?sslmode=disable",
    "redis://:§@cache:6379",
    "app:§@tcp(db:3306)/app",
    "jdbc:oracle:thin:app/§@db:1521",
    "CREATE USER a IDENTIFIED BY '§';",
    "ALTER ROLE a PASSWORD '§';",
];

#[test]
fn masks_the_value_and_nothing_else_in_every_form() {
    let secret = ["Zq8", "xT4mW9", "pLk2v"].concat();
    for form in FORMS {
        assert_eq!(redactor().text(&form.replace('§', &secret)), form.replace('§', MASK));
    }
}

#[test]
fn masks_awkward_passwords_whole() {
    for (form, secret) in [
        ("password: §", "swordfish"),
        ("password: §", "correct horse battery"),
        ("using password: § for admin", "hunter2"),
        ("password=§ next", "a&b;c,d"),
        ("password=§", "pässwörd"),
        (r#"{"password":"§"}"#, r#"a \"b\" c"#),
        (r#"{"password":§,"n":1}"#, "123456"),
        ("amqp://app:§@mq/vhost", "p/ss@w#rd"),
        ("Cookie: §", "a=b; c=d"),
        ("sent Basic § upstream", "dXNlcjpwYXNz"),
    ] {
        assert_eq!(redactor().text(&form.replace('§', secret)), form.replace('§', MASK));
    }
}

#[test]
fn masks_tokens_by_their_shape() {
    let body = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6";
    let jwt = ["ey", "J", body, ".", body, ".", body].concat();
    let prefixed = [["gh", "p_"], ["AK", "IA"], ["gl", "pat-"], ["xo", "xb-"], ["AI", "za"], ["s", "k-proj-"]];
    for token in prefixed.iter().map(|prefix| prefix.concat() + body).chain([jwt]) {
        assert_eq!(redactor().text(&format!("got ({token}).")), "got ([REDACTED]).");
    }
}

#[test]
fn masks_private_keys_whole_or_cut() {
    let marker = |edge: &str| format!("-----{edge} RSA {} KEY-----", "PRIVATE");
    let (begin, end, line) = (marker("BEGIN"), marker("END"), "Qk9EWQ+/".repeat(8));
    for (text, expected) in [
        (format!("a\n{begin}\n{line}\nQk9E==\n{end}\nb"), format!("a\n{begin}\n{MASK}\n{end}\nb")),
        (format!("{begin}\\n{line}\\n{end}"), format!("{begin}{MASK}{end}")),
        (format!("{begin}\n{line}\n{line}\npanic: bad key"), format!("{begin}\n{MASK}\npanic: bad key")),
        (format!("I {begin}\nI {line}\nI {line}\npanic: bad"), format!("I {begin}\n{MASK}\npanic: bad")),
        (format!("{line}\n{line}\nQk9E==\n{end}\nb"), format!("{MASK}\n{end}\nb")),
        (format!("expected {begin} header"), format!("expected {begin} header")),
    ] {
        assert_eq!(redactor().text(&text), expected);
    }
}

#[test]
fn leaves_ordinary_error_text_intact() {
    for line in [
        r#"FATAL: password authentication failed for user "app""#,
        r#"Error: secret "db" not found"#,
        r#"failed to get secret: secrets "db" is forbidden: User "system:serviceaccount:a:b" cannot get"#,
        "couldn't find key password in Secret shop/db",
        "token: no such file or directory",
        "open /var/run/secrets/kubernetes.io/serviceaccount/token: permission denied",
        "You must specify POSTGRES_PASSWORD to a non-empty value",
        "KeyError: 'API_KEY'",
        "sh: DB_PASSWORD: parameter not set",
        "line 3: API_TOKEN: unbound variable",
        "Access denied for user 'root'@'10.0.0.1' (using password: YES)",
        "failed to fetch oauth token: 401 Unauthorized",
        "failed to fetch anonymous token: Get \"https://auth.example.com/token?scope=repository%3Aa\": dial tcp",
        "cannot refresh token: x509: certificate signed by unknown authority",
        "invalid credentials: Unauthorized",
        "Failed to get token: AccessDenied",
        "cannot renew token: lookup vault: no such host",
        "arn:aws:secretsmanager:eu-west-1:1:secret:prod/db-AbCd12 pass=3 fail=0",
        "SyntaxError: Unexpected token: }",
        "error: flag --token is required",
        "      --token string   Bearer token for authentication",
        "no basic auth credentials",
        "WWW-Authenticate: Bearer realm=\"registry\"",
        "    password = os.environ[\"DB_PASSWORD\"]",
        "\t/src/auth/token.go:45 +0x1d",
        "PWD=/app TOKEN_FILE=/etc/token max_tokens=100 secretName=db key=node.kubernetes.io/not-ready",
        "--password=$(DB_PASSWORD) --token ${TOKEN}",
        "docker-pullable://r.example.com:5000/a@sha256:c5766a95abf637c1fbbd6fe409b32d057c0fe9afd90d22c7d7a426dbc6d2e265",
        "pod task-runner-with-a-long-name-9ddf58d649-lr2hq_authz(d0ee2822-9d66-47df-ae06-2d174c473338)",
        "ssh://git@example.com:22/a.git and http://api:8080/users/a@example.com",
    ] {
        assert_eq!(redactor().text(line), line);
    }
}

#[test]
fn applies_the_users_patterns_even_without_the_built_in_ones() {
    let patterns = vec![r"card (\d+)".to_owned(), "[A-Z]{5,}".to_owned()];
    let redactor = Redactor::new(&config::Redaction { enabled: false, patterns }).unwrap();
    let masked = redactor.text("card 4242 CODENAME token=a");
    assert_eq!(masked, "card [REDACTED] [REDACTED] token=a");
    assert_eq!(redactor.text(&masked), masked);
}

#[test]
fn names_a_pattern_that_does_not_compile() {
    let config = config::Redaction { enabled: true, patterns: vec!["a".into(), "(".into()] };
    assert!(Redactor::new(&config).err().unwrap().to_string().starts_with("redaction.patterns[1] is not"));
}

#[test]
fn shows_what_a_terminal_would() {
    for (raw, shown) in [
        ("\x1b[1;31merror\x1b[0m\x1b(B: x\r\n", "error: x\n"),
        ("10%\r50%\r100%\r\ndone", "100%\ndone"),
        ("a\0b\u{202e}c\u{9b}2Jd\x07", "abcd"),
        ("\x1b]8;;http://a\x1b\\link\x1b]0;never closed\nnext", "link\nnext"),
        ("ab\x08\x08\x08c\tñ", "c\tñ"),
    ] {
        assert_eq!(plain(raw), shown);
    }
    assert_eq!(redactor().text("\x1b[36mpassword\x1b[0m=abc"), "password=[REDACTED]");
}

#[test]
fn masks_an_argument_by_the_one_before() {
    for (given, expected) in [
        ("app|--password|two words|--port|80", "app|--password|§|--port|80"),
        ("app|--password=two words|--token-file|t", "app|--password=§|--token-file|t"),
        ("app|--token|$(TOKEN)|--no-password|db", "app|--token|$(TOKEN)|--no-password|db"),
        ("/usr/bin/mysqladmin|ping|-pabc", "/usr/bin/mysqladmin|ping|-p§"),
        ("redis-cli|-p|6379|-a|abc", "redis-cli|-p|6379|-a|§"),
    ] {
        let mut arguments: Vec<_> = given.split('|').map(String::from).collect();
        redactor().arguments(&mut arguments, &mut Secrets::default());
        assert_eq!(arguments.join("|"), expected.replace('§', MASK));
    }
}

#[test]
fn cleans_a_spec_before_it_cuts_anything() {
    let message = format!("start password={} end {}", "Zq8".repeat(3000), "why ".repeat(3000));
    let occurrence = Occurrence {
        container: Some(ContainerFacts {
            command: vec!["app".into(), "--token".into()],
            args: [vec!["Zq8".into()], vec!["x".repeat(5000); 100]].concat(),
            ..Default::default()
        }),
        termination: Some(Termination { message: message.clone(), ..Default::default() }),
        events: vec![EventRecord { message, ..Default::default() }],
        ..Default::default()
    };
    let mut spec = FailureReportSpec { occurrences: vec![occurrence], ..Default::default() };
    redactor().clean_spec(&mut spec);
    let json = serde_json::to_string(&spec).unwrap();
    assert!(!json.contains("Zq8") && json.contains("start password=[REDACTED] end"), "{json}");
    assert!(json.len() < 12 << 10);
    let once = spec.clone();
    redactor().clean_spec(&mut spec);
    assert_eq!(spec, once);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_secret_survives_and_masking_again_changes_nothing(
        forms in prop::collection::vec(prop::sample::select(FORMS), 1..6),
        secret in "Zq8[a-zA-Z0-9]{12,40}",
    ) {
        let masked = redactor().text(&forms.join("\n").replace('§', &secret));
        prop_assert!(!masked.contains(&secret[..6]), "{masked}");
        prop_assert_eq!(redactor().text(&masked), masked);
    }

    #[test]
    fn any_text_comes_out_plain(
        text in "(password|token|key|Bearer |://|-----(BEGIN|END) PRIVATE KEY-----|mysql -p|[=:@\"'\\\\ \n\r\x1b|é\\[]|.){0,40}",
    ) {
        let masked = redactor().text(&text);
        prop_assert_eq!(plain(&masked), masked.as_str());
    }
}
