//! Catalogue-wide tests, over the fixtures in `tests/fixtures/`.

mod fixtures;
mod programs;
mod properties;

use std::{collections::BTreeSet, sync::LazyLock};

use super::*;
use crate::api::{Cause, Confidence, Log, MissingLog};

static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::new(&[]).unwrap());

fn size(diagnosis: &Diagnosis) -> usize {
    serde_json::to_vec(&(&diagnosis.main, &diagnosis.others)).unwrap().len()
}

fn prose(finding: &Finding) -> String {
    let quotes = finding.evidence.iter().map(|evidence| &evidence.quote);
    let steps = finding.suggestions.iter().flat_map(|suggestion| [&suggestion.text, &suggestion.command]);
    let all = [&finding.summary].into_iter().chain(quotes).chain(steps).chain(&finding.advisories);
    all.map(String::as_str).collect::<Vec<_>>().join("\n")
}

fn with_log(text: &str) -> Occurrence {
    Occurrence { log: Some(Log { text: text.into(), ..Log::default() }), ..Occurrence::default() }
}

fn with_rules(yaml: &str) -> Result<Catalogue, Error> {
    Catalogue::new(&serde_saphyr::from_str::<Vec<config::Rule>>(yaml).unwrap())
}

#[test]
fn every_fixture_gets_its_diagnosis() {
    let mut wrong = Vec::new();
    for fixture in fixtures::all() {
        let Diagnosis { main, others } = CATALOGUE.diagnose("shop", &fixture.spec());
        let text = prose(&main);
        let is_right = main.cause == fixture.cause
            && fixture.confidence.is_none_or(|confidence| confidence == main.confidence)
            && fixture.rule.as_ref().is_none_or(|rule| *rule == main.rule)
            && fixture.says.iter().all(|words| text.contains(words))
            && !fixture.omits.iter().any(|words| text.contains(words))
            && fixture.also.iter().all(|cause| others.iter().any(|other| other.cause == *cause))
            && (main.cause == Cause::Unknown || !main.suggestions.is_empty())
            && !text.contains("(not shown)");
        if !is_right {
            wrong.push(format!(
                "{} wants {}, got {} {:?} by {}:\n{text}",
                fixture.name, fixture.cause, main.cause, main.confidence, main.rule
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// Shows any change of wording, and any rule that takes another's case.
#[test]
fn the_fixtures_summaries_are_as_recorded() {
    let lines = fixtures::all().into_iter().map(|fixture| {
        let main = CATALOGUE.diagnose("shop", &fixture.spec()).main;
        format!("{} {:?} ({}): {}", main.cause, main.confidence, main.rule, main.summary)
    });
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_cause_has_several_fixtures_and_a_near_miss() {
    let fixtures = fixtures::all();
    let is_ours = |cause: &&Cause| **cause != Cause::Unknown && nodes::DOCS.iter().all(|doc| doc.cause != **cause);
    let lacking = Cause::BUILT_IN.iter().filter(is_ours).filter(|cause| {
        fixtures.iter().filter(|fixture| fixture.cause == **cause).count() < 3
            || !fixtures.iter().any(|fixture| fixture.not.as_ref() == Some(cause))
    });
    assert_eq!(lacking.collect::<Vec<_>>(), [] as [&Cause; 0]);
}

#[test]
fn every_rule_has_an_example() {
    let lacking = signatures::built_in().unwrap().into_iter().filter(|rule| rule.examples.is_empty());
    assert_eq!(lacking.map(|rule| rule.name).collect::<Vec<_>>(), [] as [&str; 0]);
}

#[test]
fn no_advice_deletes_stored_data_without_a_copy() {
    for fixture in fixtures::all() {
        let main = CATALOGUE.diagnose("", &fixture.spec()).main;
        if matches!(main.cause, Cause::StoredDataUnusable | Cause::SchemaMismatch | Cause::DiskFull | Cause::Unknown) {
            for text in main.suggestions.iter().map(|step| step.text.to_lowercase().replace("delete the pod", "")) {
                let deletes = ["delet", "remov", "wipe", "repair"].iter().any(|word| text.contains(word));
                assert!(!deletes || text.contains("copy") || text.contains("back the database up"), "{text}");
            }
        }
    }
}

#[test]
fn the_kubelets_timestamps_change_no_cause() {
    for fixture in fixtures::all() {
        let mut spec = fixture.spec();
        for log in spec.occurrences.iter_mut().filter_map(|occurrence| occurrence.log.as_mut()) {
            log.text = log.text.lines().map(|line| format!("2026-03-10T09:00:01.123456789Z {line}\n")).collect();
        }
        assert_eq!(CATALOGUE.diagnose("", &spec).main.cause, fixture.cause, "{}", fixture.name);
    }
}

#[test]
fn every_cause_is_documented() {
    let page = reference();
    for cause in Cause::BUILT_IN {
        assert_eq!(page.matches(&format!("\n### {cause}\n")).count(), 1, "{cause}");
    }
}

#[test]
fn built_in_rules_pass_the_checks_on_users_rules_and_yield_to_them() {
    let rules = signatures::built_in().unwrap();
    signatures::validate(&signatures::parse(signatures::FAMILIES).unwrap()).unwrap_or_else(|error| panic!("{error}"));
    vocabulary::Vocabulary::new(signatures::parse(vocabulary::FAMILIES).unwrap()).map(drop).unwrap();
    assert!(rules.iter().all(|rule| rule.priority < 80 && Cause::BUILT_IN.contains(&rule.cause)));
    assert_eq!(rules.iter().map(|rule| &rule.name).collect::<BTreeSet<_>>().len(), rules.len());
}

#[test]
fn a_users_rule_gives_its_own_cause_and_runbook() {
    let catalogue = with_rules(
        r"
        - name: licence
          cause: LicenceExpired
          match: ['licence (?P<id>\w+) .*: no such file']
          summary: Licence {id} has expired.
          runbook: https://wiki.example.com/licences",
    )
    .unwrap();
    let found = catalogue.diagnose_occurrence(&with_log("Licence K7 gone: No such file or directory"));
    assert_eq!((found.cause.as_str(), found.confidence), ("LicenceExpired", Confidence::High));
    assert_eq!((&*found.summary, &*found.runbook), ("Licence K7 has expired.", "https://wiki.example.com/licences"));
    assert_ne!(catalogue.version(), CATALOGUE.version());
}

#[test]
fn a_users_rule_replaces_the_built_in_one_of_its_name() {
    let catalogue = with_rules(r"[{name: disk-full, cause: DiskFull, match: ['E\d+'], summary: Full.}]").unwrap();
    assert_eq!(catalogue.diagnose_occurrence(&with_log("No space left on device")).cause, Cause::Unknown);
    assert_eq!(catalogue.diagnose_occurrence(&with_log("E28")).cause, Cause::DiskFull);
}

#[test]
fn a_users_rule_replaces_one_of_the_vocabulary_too() {
    let locked = with_log("FATAL the database is locked");
    assert_eq!(CATALOGUE.diagnose_occurrence(&locked).rule, "store-locked");
    let catalogue = with_rules("[{name: store-locked, cause: Locked, match: [E7], summary: Locked.}]").unwrap();
    assert_eq!(catalogue.diagnose_occurrence(&locked).cause, Cause::Unknown);
}

#[test]
fn a_log_cannot_put_a_flag_into_a_command() {
    let own = "[{name: a, cause: A, match: ['lost (?P<it>.+)'], summary: s, suggestions: ['kubectl get {it}']}]";
    let steps = |log| with_rules(own).unwrap().diagnose_occurrence(&with_log(log)).suggestions;
    assert_eq!(steps("lost pods")[0].text, "kubectl get pods");
    assert_eq!(steps("lost pods --token=$(id)")[0].text, "kubectl get 'pods “--token=__id_”'");
    let refused = steps(r#"User "a" cannot list --insecure-skip-tls-verify"#);
    assert!(refused.iter().all(|step| step.command.is_empty()), "{refused:?}");
}

#[test]
fn a_bad_rule_is_refused_by_name_and_position() {
    for (fields, problem) in [
        ("name: b, cause: X, match: [x, '(x'], summary: s", "rules[1] (b): match[1]: regex parse error"),
        ("name: b, cause: X, match: ['x*'], summary: s", "rules[1] (b): match[0]: matches an empty line"),
        ("name: b, cause: X, match: ['(x{999}){999}'], summary: s", "rules[1] (b): match[0]: Compiled regex exceeds"),
        ("name: b, cause: X, match: [], summary: s", "rules[1] (b): match: needs"),
        ("name: b, cause: X, match: [x], summary: '{id}'", "rules[1] (b): summary: no pattern has a group named `id`"),
        ("name: b, cause: not valid, match: [x], summary: s", "rules[1] (b): cause: "),
        ("name: b, cause: X, match: [x], summary: s, runbook: wiki", "rules[1] (b): runbook: "),
        ("name: b, cause: X, match: [x], summary: s, examples: [x, z]", "rules[1] (b): examples[1]: "),
        ("name: a, cause: X, match: [x], summary: s", "rules[1] (a): name: an earlier rule"),
    ] {
        let refused = with_rules(&format!("[{{name: a, cause: X, match: [x], summary: s}}, {{{fields}}}]"));
        let message = refused.err().unwrap().to_string();
        assert!(message.starts_with(problem), "{message}");
    }
}

#[test]
fn a_finding_without_log_text_repeats_nothing_from_the_log() {
    let logs = [
        "cat: can't open '/data/NAME': No such file or directory",
        "dial tcp NAME:6443: connect: connection refused",
        "ValueError: NAME",
        "exec /NAME.sh: exec format error",
        "KeyError: 'NAME'",
        "User \"NAME\" cannot list resource \"NAME\" in API group \"\"",
    ];
    for log in logs {
        let finding = CATALOGUE.finding_without_log_text(&with_log(&log.replace("NAME", "PRIVATE"))).unwrap();
        assert!(!prose(&finding).contains("PRIVATE"), "{finding:?}");
    }
}

#[test]
fn a_stored_finding_stands_in_for_a_withheld_log() {
    // Last words that no rule knows leave no finding, so the signal after them is all that remains.
    let leaves_none = |it: &fixtures::Fixture| it.cause == Cause::Unknown && it.not == Some(Cause::NativeCrash);
    for fixture in fixtures::all().into_iter().filter(|fixture| !leaves_none(fixture)) {
        let mut spec = fixture.spec();
        for occurrence in spec.occurrences.iter_mut().filter(|occurrence| occurrence.log.is_some()) {
            let finding = CATALOGUE.finding_without_log_text(occurrence);
            occurrence.log = Some(Log { finding, ..Log::missing(MissingLog::Withheld, "") });
        }
        assert_eq!(CATALOGUE.diagnose("", &spec).main.cause, fixture.cause, "{}", fixture.name);
    }
}

#[test]
fn the_decisive_line_is_found_above_a_long_trace() {
    let log = format!(
        "starting\npanic: open /a: permission denied\n\ngoroutine 1 [running]:\n{}",
        "main.f()\n\t/m.go:1 +0x1\n".repeat(900)
    );
    let lines: Vec<_> = CATALOGUE.decisive_lines(&log).into_iter().map(|range| &log[range]).collect();
    assert_eq!(lines, ["panic: open /a: permission denied", "\t/m.go:1 +0x1"]);
}

#[test]
fn few_patterns_stay_compiled_however_varied_the_failures() {
    let catalogue = Catalogue::new(&[]).unwrap();
    assert_eq!(catalogue.signatures.compiled_count(), 0);
    for fixture in fixtures::all() {
        catalogue.diagnose("", &fixture.spec());
        assert!(catalogue.signatures.compiled_count() < 100, "after {}", fixture.name);
    }
}
