//! No input makes the diagnosis panic or outgrow its bounds.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::Value;

use super::{CATALOGUE, fixtures, size};
use crate::{
    api::{FailureReportSpec, Log, Occurrence},
    engine::diagnose::template,
};

/// Pieces of real messages, cut anywhere and mixed with arbitrary characters.
fn text() -> impl Strategy<Value = String> {
    let specs: Vec<_> = fixtures::all().iter().map(fixtures::Fixture::spec).collect();
    let occurrences = specs.iter().flat_map(|spec| &spec.occurrences);
    let texts = occurrences
        .flat_map(|one| one.log.iter().map(|log| &log.text).chain(one.events.iter().map(|event| &event.message)));
    let lines: Vec<String> = texts.flat_map(|text| text.split_inclusive('\n')).map(str::to_owned).collect();
    let cut = (select(lines.clone()), 0..80usize, 0..200usize)
        .prop_map(|(line, from, length)| line.chars().skip(from).take(length).collect());
    let piece = prop_oneof![4 => select(lines), 2 => cut, 1 => any::<String>(), 1 => Just("\n".to_owned()), 1 => Just("é\"".repeat(400))];
    prop::collection::vec(piece, 0..12).prop_map(|pieces| pieces.concat())
}

/// Replaces every `stride`th string or number.
fn corrupt(value: &mut Value, text: &str, number: i32, stride: usize, seen: &mut usize) {
    const STRUCTURAL: [&str; 3] = ["symptom", "role", "at"];
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| corrupt(item, text, number, stride, seen)),
        Value::Object(fields) => {
            let is_free =
                |key: &str| !STRUCTURAL.contains(&key) && !["At", "Seen", "Time"].iter().any(|end| key.ends_with(end));
            fields
                .iter_mut()
                .filter(|(key, _)| is_free(key))
                .for_each(|(_, field)| corrupt(field, text, number, stride, seen));
        }
        leaf => {
            *seen += 1;
            match leaf {
                Value::String(_) if seen.is_multiple_of(stride) => *leaf = text.into(),
                Value::Number(_) if seen.is_multiple_of(stride) => *leaf = number.into(),
                _ => {}
            }
        }
    }
}

/// A flag among the characters that a shell acts on.
fn hostile() -> impl Strategy<Value = String> {
    "([ a'\"$`;|&>\\\\\n]{1,3})?--evil[ a'\"$`;|&>\\\\\n]{0,2}"
}

fn suggests_a_command(spec: &FailureReportSpec) -> bool {
    CATALOGUE.diagnose("", spec).main.suggestions.iter().any(|step| !step.command.is_empty())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_report_gets_a_diagnosis_of_bounded_size(
        spec in select(fixtures::all().iter().map(fixtures::Fixture::spec).collect::<Vec<_>>()),
        text in text(),
        number in prop_oneof![Just(i32::MAX), Just(i32::MIN), 0..300],
        stride in 1..5usize,
    ) {
        let mut tree = serde_json::to_value(spec).unwrap();
        corrupt(&mut tree, &text, number, stride, &mut 0);
        if let Ok(spec) = serde_json::from_value::<FailureReportSpec>(tree) {
            let diagnosis = CATALOGUE.diagnose("shop", &spec);
            prop_assert!(!diagnosis.main.summary.is_empty());
            prop_assert!(size(&diagnosis) <= 6 << 10, "{} bytes", size(&diagnosis));
        }
    }

    #[test]
    fn no_name_or_message_puts_a_flag_into_a_command(
        spec in select(fixtures::all().iter().map(fixtures::Fixture::spec).filter(suggests_a_command).collect::<Vec<_>>()),
        hostile in hostile(),
        name in select(&["app:1", "\"p\"", "n1", "deployments", "settings", "\"ci", "system:", "list"][..]),
    ) {
        let quote = if name.starts_with('"') { "\"" } else { "" };
        let inner = Value::from(hostile.as_str()).to_string();
        let replacement = format!("{quote}{}{}", &inner[1..inner.len() - 1], if name.ends_with('"') { "\"" } else { "" });
        let changed = serde_json::to_string(&spec).unwrap().replace(name, &replacement);
        for (namespace, spec) in [("shop", serde_json::from_str(&changed).unwrap()), (&*hostile, spec)] {
            for suggestion in CATALOGUE.diagnose(namespace, &spec).main.suggestions {
                let words = shlex::split(&suggestion.command).unwrap();
                prop_assert!(!words.iter().any(|word| word.starts_with("--evil")), "{}", suggestion.command);
            }
        }
    }

    #[test]
    fn a_value_in_a_rules_suggestion_stays_one_harmless_word(hostile in hostile()) {
        for template in ["get {it} last", "get '{it}' last", "get \"a {it}\" last", "get --name={it} last"] {
            let text = template::render_suggestion(template, |_| Some(hostile.clone()));
            let words = shlex::split(&text).unwrap();
            prop_assert!(words.len() == 3 && !words[1].starts_with("--evil"), "{text}");
            prop_assert!(!text.contains(['$', '`', ';', '|', '&', '>', '\\', '\n']), "{text}");
        }
    }

    #[test]
    fn decisive_lines_are_whole_and_in_order(log in text()) {
        let ranges = CATALOGUE.decisive_lines(&log);
        prop_assert!(ranges.is_sorted_by(|a, b| a.end < b.start));
        for range in ranges {
            prop_assert!(range.start == 0 || log[..range.start].ends_with('\n'));
            prop_assert!(range.end == log.len() || log[range.end..].starts_with('\n'));
        }
        let occurrence = Occurrence { log: Some(Log { text: log, ..Log::default() }), ..Occurrence::default() };
        prop_assert!(CATALOGUE.finding_without_log_text(&occurrence).is_none_or(|finding| finding.evidence.is_empty()));
    }
}
