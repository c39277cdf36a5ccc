//! Every screen, for reports from a real cluster.

use insta::assert_snapshot;
use jiff::SignedDuration;
use serde_json::Value;

use super::*;
use crate::{
    api::{FailureReport, Remediation, RemediationState},
    cli::output::Data,
    engine::report::totals::totals,
};

const INCIDENTS: [&str; 6] = [
    "missing-file",
    "hook-and-small-cluster",
    "unresponsive-node",
    "post-deploy-job",
    "restarted-node",
    "after-the-restart",
];
const NARROW: Screen = Screen { width: Some(80), has_colour: false };
const PIPE: Screen = Screen { width: None, has_colour: false };
const ALL: Columns = Columns { namespace: true, wide: false, header: true };

pub fn incident(name: &str) -> FailureReport {
    let path = format!("{}/tests/cli/reports/{name}.yaml", env!("CARGO_MANIFEST_DIR"));
    serde_saphyr::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn soon_after(reports: &[FailureReport]) -> jiff::Timestamp {
    reports.iter().filter_map(last_seen).max().unwrap() + SignedDuration::from_mins(3)
}

fn page(report: &FailureReport, detail: Detail) -> Page {
    let now = soon_after(std::slice::from_ref(report));
    Page::new(report, detail, &Context { now, program: "kubectl coroner", flags: String::new() })
}

fn explained(report: &FailureReport) -> Page {
    page(report, Detail::Stored { others: &[] })
}

#[test]
fn explain_missing_file() {
    assert_snapshot!(NARROW.page(&explained(&incident("missing-file"))));
}

#[test]
fn explain_hook_and_small_cluster() {
    assert_snapshot!(NARROW.page(&explained(&incident("hook-and-small-cluster"))));
}

#[test]
fn explain_unresponsive_node() {
    assert_snapshot!(NARROW.page(&explained(&incident("unresponsive-node"))));
}

#[test]
fn explain_post_deploy_job() {
    assert_snapshot!(NARROW.page(&explained(&incident("post-deploy-job"))));
}

#[test]
fn explain_restarted_node() {
    assert_snapshot!(NARROW.page(&explained(&incident("restarted-node"))));
}

#[test]
fn explain_after_the_restart() {
    assert_snapshot!(NARROW.page(&explained(&incident("after-the-restart"))));
}

#[test]
fn explain_as_markdown() {
    assert_snapshot!(markdown(&explained(&incident("missing-file"))));
}

#[test]
fn diagnose_in_colour() {
    let screen = Screen { has_colour: true, ..NARROW };
    assert_snapshot!(screen.page(&page(&incident("missing-file"), Detail::Brief)).replace('\x1b', "␛"));
}

#[test]
fn a_proposal_to_approve() {
    let mut report = incident("unresponsive-node");
    let remediation = Remediation {
        state: RemediationState::AwaitingApproval,
        message: "A probe did not start on node-3, and one on node-1 did.".into(),
        ..Remediation::default()
    };
    report.status.as_mut().unwrap().remediation = Some(remediation);
    assert_snapshot!(NARROW.page(&page(&report, Detail::Approval)));
    assert!(NARROW.page(&explained(&report)).contains("\n    kubectl coroner approve -n coroner node-3-"));
    assert_eq!(state(&report), "NeedsApproval");
}

fn newest_first() -> [FailureReport; 6] {
    let mut reports = INCIDENTS.map(incident);
    reports.sort_by_key(|report| std::cmp::Reverse(last_seen(report)));
    reports
}

#[test]
fn tables_at_80_columns() {
    let reports = newest_first();
    let now = soon_after(&reports);
    let tables = [
        NARROW.list(&reports, ALL, now),
        NARROW.list(&[incident("missing-file")], Columns { namespace: false, ..ALL }, now),
        NARROW.summary(&totals(&reports, None), ALL, now),
        NARROW.attempts(&incident("post-deploy-job"), now),
    ];
    assert_snapshot!(tables.join("\n"));
    assert!(tables.iter().flat_map(|table| table.lines()).all(|line| display_width(line) <= 80));
}

#[test]
fn a_wide_list() {
    let reports = newest_first();
    assert_snapshot!(PIPE.list(&reports, Columns { wide: true, ..ALL }, soon_after(&reports)));
}

/// The report with the text added to each string that may hold any text.
fn edited(name: &str, text: &str) -> FailureReport {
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
fn nothing_in_a_report_reaches_the_terminal_as_a_control() {
    for name in INCIDENTS {
        let reports = [edited(name, "\x1b[2J\x1b]0;title\x07\u{9b}31m\u{202e}\x7f\x0c!")];
        let (report, now) = (&reports[0], soon_after(&reports));
        let screens = [
            NARROW.page(&page(report, Detail::Stored { others: &reports })),
            PIPE.page(&page(report, Detail::Approval)),
            markdown(&explained(report)),
            NARROW.list(&reports, ALL, now),
            PIPE.list(&reports, Columns { wide: true, ..ALL }, now),
            NARROW.summary(&totals(&reports, None), ALL, now),
            NARROW.attempts(report, now),
            Data::Json.list(&reports).unwrap(),
            Data::Yaml.list(&reports).unwrap(),
        ];
        for screen in screens {
            assert!(screen.chars().all(|c| c == '\n' || !(c.is_control() || c == '\u{202e}')), "{screen:?}");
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
