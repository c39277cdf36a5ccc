use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::{
    api::{FailureReportSpec, Finding, Log, Occurrence},
    engine::diagnose::Catalogue,
};

fn rule(name: &str, pattern: &str) -> Value {
    json!({"name": name, "cause": "LicenceExpired", "match": [pattern], "summary": "The licence has expired."})
}

fn with_shop_rules(central: &[Rule], rules: Value) -> Arc<Catalogue> {
    let mut own = NamespaceRules::default();
    own.add(&json!({"rules": rules})).unwrap();
    let catalogue = Catalogue::new(central).unwrap();
    Arc::new(catalogue.with_namespace("shop", catalogue.extended(&own).unwrap()))
}

fn diagnose(catalogue: &Arc<Catalogue>, namespace: &str, log: &str) -> Finding {
    let occurrence = Occurrence { log: Some(Log { text: log.into(), ..Log::default() }), ..Occurrence::default() };
    let spec = FailureReportSpec { occurrences: vec![occurrence], ..FailureReportSpec::default() };
    catalogue.of(namespace).diagnose(namespace, &spec).main
}

const MISSING: &str = "cat: can't open '/etc/licence': No such file or directory\n";

#[test]
fn rules_apply_to_their_own_namespace_alone_and_beside_the_built_in_ones() {
    let catalogue = with_shop_rules(&[], json!([rule("licence", "/etc/licence")]));
    assert_eq!(diagnose(&catalogue, "shop", MISSING).cause.as_str(), "LicenceExpired");
    assert_eq!(diagnose(&catalogue, "bank", MISSING).cause.as_str(), "MissingFile");
    assert_eq!(diagnose(&catalogue, "shop", &MISSING.replace("licence", "hosts")).cause.as_str(), "MissingFile");
    assert_ne!(catalogue.of("shop").version(), catalogue.version());
    assert_eq!(catalogue.of("bank").version(), Catalogue::new(&[]).unwrap().version());
    assert_eq!(catalogue.of("shop").signatures.compiled_count(), 0, "its patterns stay compiled");
}

#[test]
fn a_namespaces_rule_outranks_a_central_one_and_replaces_that_of_its_name() {
    let central = [serde_json::from_value(rule("central", "/etc/licence")).unwrap()];
    assert_eq!(diagnose(&with_shop_rules(&central, json!([rule("own", "licence'")])), "shop", MISSING).rule, "own");
    let replaced = with_shop_rules(&central, json!([rule("central", "E4012")]));
    assert_eq!(diagnose(&replaced, "shop", MISSING).cause.as_str(), "MissingFile");
    assert_eq!(diagnose(&replaced, "bank", MISSING).rule, "central");
}

#[test]
fn what_is_wrong_or_too_costly_is_named_and_adds_nothing() {
    let many = |count: usize, pattern: &str| (0..count).map(|at| rule(&format!("r{at}"), pattern)).collect::<Value>();
    let with = |key: &str, value: Value| {
        let mut rule = rule("odd", "E4012");
        rule[key] = value;
        json!([rule])
    };
    for (rules, reason, said) in [
        (json!([rule("good", "E1"), rule("bad", "(E2")]), "Invalid", "spec.rules[1] (bad): match[0]: regex parse"),
        (with("confidence", json!("high")), "Invalid", "spec.rules[0].confidence: unknown variant"),
        (with("sumary", json!("")), "Invalid", "unknown field `sumary`"),
        (json!([rule("first", "E2")]), "Invalid", "another FailureRule has a rule of this name"),
        (json!([rule("huge", "((a{99}){99}){99}")]), "OverLimit", "match[0]: with repetitions written out"),
        (json!([rule("groups", &"(a)".repeat(17))]), "OverLimit", "more than 16 groups"),
        (with("summary", json!("{message}".repeat(17))), "OverLimit", "more than 16 values"),
        (with("examples", json!(["E4012".repeat(1000)])), "OverLimit", "longer than 4096 bytes"),
        (with("unless", json!(vec!["x"; 100])), "OverLimit", "102 patterns, and may have 100"),
        (many(50, "E2"), "OverLimit", "51 rules, and may have 50"),
        (many(20, "a[ab]{400}"), "OverLimit", "characters of patterns"),
    ] {
        let mut own = NamespaceRules::default();
        assert_eq!(own.add(&json!({"rules": [rule("first", "E1")]})), Ok(1));
        let admission = own.add(&json!({"rules": rules}));
        let status = status(&FailureRule::default(), &admission, Timestamp::UNIX_EPOCH);
        let Condition { status, message, .. } = &status.conditions[0];
        assert!(status == "False" && message.contains(said), "{message}");
        assert_eq!((<&str>::from(admission.unwrap_err()), own.rules.len()), (reason, 1), "{message}");
    }
}

#[test]
fn costly_rules_read_the_end_of_a_log_and_say_that_they_read_no_more() {
    let catalogue = with_shop_rules(&[], json!([rule("slow", r"[ab]*a[ab]{400}\d")]));
    let (noise, fatal) =
        (format!("error: {}\n", "c".repeat(3000)).repeat(20), format!("error: {}7\n", "a".repeat(401)));
    assert_eq!(diagnose(&catalogue, "shop", &format!("{noise}{fatal}")).rule, "slow");
    let unread = diagnose(&catalogue, "shop", &format!("{fatal}{noise}{MISSING}"));
    assert_eq!(unread.cause.as_str(), "MissingFile");
    assert!(unread.advisories.iter().any(|advisory| advisory.contains("FailureRules")), "{unread:?}");
    assert!(diagnose(&catalogue, "shop", MISSING).advisories.is_empty());
}

#[test]
fn a_status_that_is_right_stays_as_it_is() {
    let mut object = FailureRule::default();
    object.status = status(&object, &Ok(2), Timestamp::UNIX_EPOCH);
    assert_eq!(status(&object, &Ok(2), Timestamp::MAX), object.status);
}
