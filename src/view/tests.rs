//! Pages and rows of reports from a real cluster, and those reports for the fronts' tests.

use insta::assert_snapshot;
use jiff::SignedDuration;
use serde_json::{Value, json};

use super::*;
use crate::api::FailureReport;

pub const INCIDENTS: [&str; 6] = [
    "missing-file",
    "hook-and-small-cluster",
    "unresponsive-node",
    "post-deploy-job",
    "restarted-node",
    "after-the-restart",
];
pub const CONTROLS: &str = "\x1b[2J\x1b]0;title\x07\u{9b}31m\u{202e}\x7f\x0c!";

pub fn incident(name: &str) -> FailureReport {
    let path = format!("{}/tests/cli/reports/{name}.yaml", env!("CARGO_MANIFEST_DIR"));
    serde_saphyr::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

pub fn soon_after(reports: &[FailureReport]) -> jiff::Timestamp {
    reports.iter().filter_map(last_seen).max().unwrap() + SignedDuration::from_mins(3)
}

pub fn page(report: &FailureReport, detail: Detail) -> Page {
    let now = soon_after(std::slice::from_ref(report));
    Page::new(report, detail, &Context { now, program: "kubectl coroner", flags: String::new() })
}

pub fn explained(report: &FailureReport) -> Page {
    page(report, Detail::Stored { others: &[] })
}

/// The report with the text added to each string that may hold any text.
pub fn edited(name: &str, text: &str) -> FailureReport {
    fn edit(value: &mut Value, text: &str) {
        const FIXED: [&str; 13] = [
            "apiVersion",
            "class",
            "outcome",
            "symptom",
            "role",
            "confidence",
            "phase",
            "missing",
            "source",
            "action",
            "mode",
            "state",
            "relation",
        ];
        match value {
            Value::String(own)
                if own.parse::<jiff::Timestamp>().is_err()
                    && !["Removed", "Recovered", "Superseded"].contains(&&**own) =>
            {
                own.push_str(text);
            }
            Value::Array(items) => items.iter_mut().for_each(|item| edit(item, text)),
            Value::Object(fields) => {
                fields
                    .iter_mut()
                    .filter(|(key, _)| !FIXED.contains(&key.as_str()))
                    .for_each(|(_, field)| edit(field, text));
            }
            _ => {}
        }
    }
    let mut report = serde_json::to_value(incident(name)).unwrap();
    ["spec", "status"].into_iter().for_each(|part| edit(&mut report[part], text));
    report["metadata"]["name"] = text.into();
    serde_json::from_value(report).unwrap()
}

#[test]
fn explain_as_markdown() {
    assert_snapshot!(markdown(&explained(&incident("missing-file"))));
}

/// Every string in the value, with the name of the field that it is in.
fn strings<'a>(field: &'a str, value: &'a Value) -> Vec<(&'a str, &'a str)> {
    match value {
        Value::String(text) => vec![(field, text)],
        Value::Array(items) => items.iter().flat_map(|item| strings(field, item)).collect(),
        Value::Object(fields) => {
            let name = |key: &'a str| if field == "lines" { field } else { key };
            fields.iter().flat_map(|(key, value)| strings(name(key), value)).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn a_serialised_page_or_row_of_a_hostile_report_holds_no_control_character() {
    let hostile = format!("{CONTROLS}\n\tmarker");
    for name in INCIDENTS {
        let reports = [edited(name, &hostile)];
        let (report, now) = (&reports[0], soon_after(&reports));
        let stored = page(report, Detail::Stored { others: &reports }).with_notice(Some(hostile.clone()));
        let views =
            json!([stored, page(report, Detail::Approval), ReportRow::new(report, now), AttemptRow::all(report, now)]);
        let all = strings("", &views);
        assert!(all.iter().any(|(field, text)| *field == "summary" && text.ends_with("!  marker")));
        for (field, text) in all {
            let keeps_spacing = matches!(field, "command" | "leads" | "lines");
            let is_safe = |c: char| (keeps_spacing && matches!(c, '\n' | '\t')) || !(c.is_control() || c == '\u{202e}');
            assert!(text.chars().all(is_safe), "{field}: {text:?}");
        }
    }
}

#[test]
fn nothing_in_a_report_breaks_out_of_its_markdown_block() {
    for name in INCIDENTS {
        let text = markdown(&explained(&edited(name, "\n```\n````\n# heading\n<img src=x> ![a](b) @team `")));
        let mut open = None;
        for line in text.lines().map(str::trim_start) {
            let ticks = line.len() - line.trim_start_matches('`').len();
            match open {
                Some(length) => open = Some(length).filter(|_| ticks < length),
                None if ticks >= 3 && !line[ticks..].contains('`') => open = Some(ticks),
                None => {
                    let bare = outside_code(line);
                    assert!(!bare.starts_with("# ") && !bare.contains(['<', '[', '@', '`']), "{line}");
                }
            }
        }
        assert_eq!(open, None);
    }
}

/// The line without its code spans, each of which ends at the next run of as many backticks.
fn outside_code(line: &str) -> String {
    let characters: Vec<_> = line.chars().collect();
    let (mut bare, mut open) = (String::new(), None);
    for run in characters.chunk_by(|one, next| (*one == '`') == (*next == '`')) {
        match open {
            None if run[0] == '`' => open = Some(run),
            None => bare.extend(run),
            Some(opening) => open = Some(opening).filter(|opening| *opening != run),
        }
    }
    bare + open.map_or("", |_| "`")
}

#[test]
fn a_page_and_a_row_say_how_bad_it_is() {
    use crate::api::{Impact, Replicas, Runs};
    let replicas = (Some(Replicas { ready: 0, wanted: 2 }), None, "0 of 2 Ready");
    for (replicas, runs, expected) in
        [replicas, (None, Some(Runs { failed: 4, total: 8 }), "failed 4 of the last 8 runs")]
    {
        let mut report = incident("missing-file");
        let status = report.status.as_mut().unwrap();
        (status.impact, status.replicas, status.runs) = (Some(Impact::Down), replicas, runs);
        assert!(explained(&report).status_line.to_string().contains(&format!(" · Down, {expected} · ")));
        assert_eq!(ReportRow::new(&report, jiff::Timestamp::default()).extent.unwrap().to_string(), expected);
    }
}

#[test]
fn a_degraded_workload_with_all_its_replicas_says_that_it_still_fails() {
    use crate::api::{Impact, Replicas};
    for (impact, expected) in [(Impact::Degraded, "2 of 2 Ready but still failing"), (Impact::None, "2 of 2 Ready")] {
        let mut report = incident("missing-file");
        let status = report.status.as_mut().unwrap();
        (status.impact, status.replicas) = (Some(impact), Some(Replicas { ready: 2, wanted: 2 }));
        assert_eq!(ReportRow::new(&report, jiff::Timestamp::default()).extent.unwrap().to_string(), expected);
    }
}
