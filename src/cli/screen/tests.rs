//! Every screen, for reports from a real cluster.

use insta::assert_snapshot;

use super::*;
use crate::{
    api::{FailureReport, Remediation, RemediationState},
    cli::output::Data,
    query::list::Filter,
    view::{
        AttemptRow, Detail, ReportRow, last_seen, markdown, state,
        tests::{CONTROLS, INCIDENTS, edited, explained, incident, page, soon_after},
    },
};

const NARROW: Screen = Screen { width: Some(80), has_colour: false };
const PIPE: Screen = Screen { width: None, has_colour: false };
const ALL: Columns = Columns { namespace: true, wide: false, header: true };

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
        NARROW.list(&ReportRow::all(&reports, now), ALL),
        NARROW.list(&[ReportRow::new(&incident("missing-file"), now)], Columns { namespace: false, ..ALL }),
        NARROW.summary(&Filter::default().summary(&reports, now), ALL),
        NARROW.attempts(&AttemptRow::all(&incident("post-deploy-job"), now)),
    ];
    assert_snapshot!(tables.join("\n"));
    assert!(tables.iter().flat_map(|table| table.lines()).all(|line| display_width(line) <= 80));
}

#[test]
fn a_wide_list() {
    let reports = newest_first();
    assert_snapshot!(PIPE.list(&ReportRow::all(&reports, soon_after(&reports)), Columns { wide: true, ..ALL }));
}

#[test]
fn nothing_in_a_report_reaches_the_terminal_as_a_control() {
    for name in INCIDENTS {
        let reports = [edited(name, CONTROLS)];
        let (report, now) = (&reports[0], soon_after(&reports));
        let screens = [
            NARROW.page(&page(report, Detail::Stored { others: &reports })),
            PIPE.page(&page(report, Detail::Approval)),
            markdown(&explained(report)),
            NARROW.list(&ReportRow::all(&reports, now), ALL),
            PIPE.list(&ReportRow::all(&reports, now), Columns { wide: true, ..ALL }),
            NARROW.summary(&Filter::default().summary(&reports, now), ALL),
            NARROW.attempts(&AttemptRow::all(report, now)),
            Data::Json.list(&reports).unwrap(),
            Data::Yaml.list(&reports).unwrap(),
        ];
        for screen in screens {
            assert!(screen.chars().all(|c| c == '\n' || !(c.is_control() || c == '\u{202e}')), "{screen:?}");
        }
    }
}
