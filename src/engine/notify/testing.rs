//! Summaries for the tests of notifications.

use jiff::Timestamp;

use super::standings::Standings;
use crate::{
    api::{Class, Impact, NotAlerting, Outcome, Owner, Phase, Resolution, Subject},
    config::Period,
    engine::report::{assessment::Assessment, links::Link, summary::ReportSummary},
};

pub fn at(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

pub fn standings(reports: &[ReportSummary], second: i64) -> Standings {
    Standings::of(reports.iter(), Period::minutes(60), at(second))
}

/// A Deployment in `shop` that is down, and alerts.
pub fn failing(name: &str, cause: &str) -> ReportSummary {
    ReportSummary {
        namespace: "shop".into(),
        name: format!("{name}-report"),
        subject: Subject { kind: "Deployment".into(), name: name.into(), ..Subject::default() },
        class: Some(Class::Exit),
        cause: Some(cause.to_owned().into()),
        phase: Some(Phase::Active),
        first_seen: Some(at(0)),
        last_seen: Some(at(0)),
        assessment: Assessment { impact: Some(Impact::Down), ..Assessment::default() },
        ..ReportSummary::default()
    }
}

pub fn failed_run(cron_job: &str, second: i64) -> ReportSummary {
    let mut run = failing(&format!("{cron_job}-{second}"), "MissingFile");
    (run.subject.kind, run.class, run.outcome) = ("Job".into(), Some(Class::Run), Some(Outcome::Failed));
    (run.first_seen, run.last_seen) = (Some(at(second)), Some(at(second)));
    ReportSummary { owner: Some(Owner { kind: "CronJob".into(), name: cron_job.into() }), ..run }
}

pub fn node(name: &str) -> ReportSummary {
    let mut node = failing(name, "NodeNotReady");
    (node.namespace, node.subject.kind, node.assessment.impact) = ("coroner".into(), "Node".into(), None);
    ReportSummary { class: Some(Class::NodeNotReady), ..node }
}

pub fn victim_of(root: &ReportSummary, victim: ReportSummary) -> ReportSummary {
    ReportSummary { link: Some(Box::new(Link { root: root.root(), dependency: Some(root.id()) })), ..victim }
}

pub fn recovered(mut report: ReportSummary) -> ReportSummary {
    report.assessment.impact = Some(Impact::None);
    ReportSummary { phase: Some(Phase::Resolved), resolution: Some(Resolution::Recovered), ..report }
}

pub fn degraded(mut report: ReportSummary) -> ReportSummary {
    report.assessment.impact = Some(Impact::Degraded);
    report
}

pub fn muted(mut report: ReportSummary) -> ReportSummary {
    report.assessment.not_alerting = Some(NotAlerting::Muted);
    report
}

pub fn brief(mut report: ReportSummary) -> ReportSummary {
    report.assessment.not_alerting = Some(NotAlerting::Brief);
    report
}
