use jiff::Timestamp;

use super::*;
use crate::api::{Class, Outcome, Owner, Phase, Resolution, Subject, Symptom};
use crate::operator::summaries::Entry;

fn report(kind: &str, name: &str, class: Class) -> ReportSummary {
    ReportSummary {
        namespace: "ml".into(),
        name: format!("{name}-1a2b"),
        subject: Subject { kind: kind.into(), name: name.into(), ..Subject::default() },
        class: Some(class),
        symptom: Some(Symptom::Exited),
        count: 2,
        last_seen: Timestamp::from_second(1000).ok(),
        cause: Some(Cause::OutOfMemory),
        phase: Some(Phase::Active),
        ..ReportSummary::default()
    }
}

fn run(name: &str, outcome: Outcome) -> ReportSummary {
    let owner = Owner { kind: "CronJob".into(), name: "nightly".into() };
    ReportSummary { owner: Some(owner), outcome: Some(outcome), ..report("Job", name, Class::Run) }
}

fn resolved(report: ReportSummary, resolution: Resolution) -> ReportSummary {
    ReportSummary { phase: Some(Phase::Resolved), resolution: Some(resolution), ..report }
}

fn entry(summary: ReportSummary) -> Arc<Entry> {
    Arc::new(Entry { summary, ..Entry::default() })
}

fn scrape_with(config: &config::Metrics, reports: &[ReportSummary]) -> String {
    let registry = Registry::default();
    let entries: Vec<_> = reports.iter().cloned().map(entry).collect();
    registry.register(Exporter::new(config, move || entries.clone()));
    registry.encode().unwrap()
}

fn scrape(reports: &[ReportSummary]) -> String {
    scrape_with(&config::Metrics::default(), reports)
}

fn values<'a>(scrape: &'a str, name: &str) -> Vec<&'a str> {
    let series = scrape.lines().filter(|line| line.starts_with(&format!("coroner_{name}{{")));
    series.filter_map(|line| line.rsplit(' ').next()).collect()
}

#[test]
fn runs_add_up_under_their_owner_and_their_own_names_are_not_shown() {
    let text = scrape(&[run("nightly-101", Outcome::Failed), run("nightly-102", Outcome::Failed)]);
    let series = r#"coroner_failures{cause="OutOfMemory",kind="CronJob",namespace="ml",workload="nightly"} 4"#;
    assert!(text.contains(series), "{text}");
    assert_eq!(values(&text, "active_reports"), ["2"]);
    assert!(!text.contains("nightly-10"), "{text}");
}

#[test]
fn a_bare_pod_is_counted_without_its_name() {
    let text = scrape(&[report("Pod", "debug-x7k2p", Class::Run)]);
    assert_eq!(values(&text, "workload_failing"), ["1"]);
    assert!(!text.contains("x7k2p"), "{text}");
}

#[test]
fn a_failed_run_stands_until_it_is_recovered_or_superseded() {
    let failed = || run("nightly-101", Outcome::Failed);
    for (report, time) in [
        (failed(), "1000"),
        (resolved(failed(), Resolution::Removed), "1000"),
        (resolved(failed(), Resolution::Recovered), "0"),
        (resolved(failed(), Resolution::Superseded), "0"),
        (run("nightly-101", Outcome::Retrying), "0"),
        (run("nightly-101", Outcome::Succeeded), "0"),
    ] {
        let text = scrape(std::slice::from_ref(&report));
        assert_eq!(values(&text, "last_failed_run_timestamp_seconds"), [time], "{report:?}");
        assert_eq!(values(&text, "workload_failing"), ["0"], "{report:?}");
    }
}

#[test]
fn a_stuck_run_is_failing_like_a_workload() {
    let stuck = ReportSummary { symptom: Some(Symptom::CannotStart), ..run("nightly-101", Outcome::Retrying) };
    assert_eq!(values(&scrape(&[stuck]), "workload_failing"), ["1"]);
}

#[test]
fn a_series_reads_zero_on_recovery_and_goes_with_its_report() {
    let registry = Registry::default();
    let stored = Arc::new(Mutex::new(Vec::new()));
    let source = stored.clone();
    registry.register(Exporter::new(&config::Metrics::default(), move || source.lock().clone()));
    let web = report("Deployment", "web", Class::Memory);
    *stored.lock() = vec![entry(web.clone())];
    assert_eq!(values(&registry.encode().unwrap(), "workload_failing"), ["1"]);
    *stored.lock() = vec![entry(resolved(web, Resolution::Recovered))];
    assert_eq!(values(&registry.encode().unwrap(), "workload_failing"), ["0"]);
    stored.lock().clear();
    assert!(!registry.encode().unwrap().contains("web"));
}

#[test]
fn requested_and_undiagnosed_reports_have_no_series() {
    let web = report("Deployment", "web", Class::Exit);
    assert!(!scrape(&[ReportSummary { class: None, ..web.clone() }]).contains("web"));
    assert!(!scrape(&[ReportSummary { cause: None, ..web }]).contains("web"));
}

#[test]
fn a_node_has_its_own_series_and_its_remediation_is_a_cordon() {
    let node = report("Node", "node-2", Class::NodeFault);
    let node = ReportSummary { cause: Some(Cause::NodeFault), remediation: Some(RemediationState::Blocked), ..node };
    let text = scrape(&[node]);
    assert!(text.contains(r#"coroner_node_failing{cause="NodeFault",node="node-2",root="ml/node-2"} 1"#), "{text}");
    assert!(text.contains(r#"coroner_remediations{action="Cordon""#), "{text}");
    assert_eq!(values(&text, "remediations"), ["0", "1", "0", "0"]);
    assert!(values(&text, "workload_failing").is_empty());
}

#[test]
fn only_allowed_team_labels_are_copied() {
    let allowed = ["example.com/team", "example.com.team", "namespace"].map(String::from).into();
    let teams = [("example.com.team", "search"), ("namespace", "other"), ("owner", "alice")];
    let team_labels = teams.map(|(key, value)| (key.into(), value.into())).into();
    let config = config::Metrics { team_labels: allowed, ..config::Metrics::default() };
    let text = scrape_with(&config, &[ReportSummary { team_labels, ..report("Deployment", "web", Class::Exit) }]);
    assert!(text.contains(r#"label_example_com_team="search",label_namespace="other",namespace="ml""#), "{text}");
    assert!(!text.contains("alice"));
}

#[test]
fn the_cap_keeps_what_alerts_and_counts_the_rest() {
    let recent = |name| ReportSummary {
        last_seen: Timestamp::from_second(2000).ok(),
        ..resolved(report("Deployment", name, Class::Exit), Resolution::Recovered)
    };
    let config = config::Metrics { max_series: 1, ..config::Metrics::default() };
    let text = scrape_with(&config, &[recent("api"), report("Deployment", "web", Class::Exit), recent("worker")]);
    assert_eq!(values(&text, "workload_failing"), ["1"]);
    assert!(text.contains("coroner_omitted_series 2"), "{text}");
}

#[test]
fn a_forged_name_cannot_reach_a_shell() {
    let text = scrape(&[report("Deployment", "web; curl $(x) | sh\n", Class::Exit)]);
    assert!(text.contains(r#"workload="web__curl___x____sh_""#), "{text}");
}

#[test]
fn a_run_without_an_owner_is_counted_without_the_end_of_its_name() {
    for (name, shown) in [
        ("etl-x7k2p", "etl"),
        ("migrate-1735142400", "migrate"),
        ("migrate-20261225-103000", "migrate"),
        ("test-9fceb02", "test"),
        ("shard-2", "shard-2"),
        ("post-deploy", "post-deploy"),
    ] {
        let text = scrape(&[report("Workflow", name, Class::Run)]);
        assert!(text.contains(&format!("workload=\"{shown}\"")), "{text}");
    }
}

#[test]
fn only_a_report_on_a_node_makes_a_nodes_series() {
    assert!(values(&scrape(&[report("Deployment", "node-7", Class::NodeFault)]), "node_failing").is_empty());
}

#[test]
fn a_reset_that_failed_counts_although_its_job_is_gone_until_a_run_succeeds() {
    for (resolution, failed) in [(Resolution::Removed, "1"), (Resolution::Recovered, "0")] {
        let gone = resolved(run("nightly-101", Outcome::Failed), resolution);
        let text = scrape(&[ReportSummary { remediation: Some(RemediationState::Failed), has_acted: true, ..gone }]);
        let series = text.lines().find(|line| line.contains("state=\"Failed\"")).unwrap();
        assert_eq!(series.rsplit(' ').next(), Some(failed));
    }
}

#[test]
fn a_reset_that_is_blocked_halfway_counts_although_its_job_is_gone() {
    for (has_acted, blocked) in [(true, "1"), (false, "0")] {
        let gone = resolved(run("nightly-101", Outcome::Failed), Resolution::Removed);
        let text = scrape(&[ReportSummary { remediation: Some(RemediationState::Blocked), has_acted, ..gone }]);
        let series = text.lines().find(|line| line.contains("state=\"Blocked\"")).unwrap();
        assert_eq!(series.rsplit(' ').next(), Some(blocked));
    }
}

#[test]
fn a_job_that_fails_once_and_then_hangs_needs_help() {
    let mut stored = crate::api::FailureReport::default();
    stored.spec.outcome = Some(Outcome::Retrying);
    let occurrence = |symptom| crate::api::Occurrence { symptom, ..Default::default() };
    stored.spec.occurrences = vec![occurrence(Symptom::Stalled), occurrence(Symptom::Exited)];
    assert!(ReportSummary { class: Some(Class::Run), ..ReportSummary::from(&stored) }.is_down());
}

#[test]
fn an_earlier_episode_keeps_its_count_under_its_own_cause_and_does_not_alert() {
    let former_causes = vec![(Cause::MissingEnvVar, 5, Timestamp::from_second(10).ok())];
    let text = scrape(&[ReportSummary { former_causes, ..report("Deployment", "ledger", Class::Exit) }]);
    assert_eq!(values(&text, "failures"), ["5", "2"], "{text}");
    assert_eq!(values(&text, "workload_failing"), ["0", "1"], "{text}");
}

#[test]
fn a_root_is_marked_while_its_outage_has_had_victims() {
    use crate::engine::report::links::Link;
    let db = |began| ReportSummary {
        first_seen: Timestamp::from_second(began).ok(),
        ..report("Deployment", "db", Class::Exit)
    };
    let link = Some(Box::new(Link { root: db(0).root(), dependency: None }));
    let api = ReportSummary { link, ..report("Deployment", "api", Class::Exit) };
    let marked = |reports: &[ReportSummary]| {
        let text = scrape(reports);
        let lines: Vec<_> = text.lines().filter(|line| line.contains(r#"has_victims="true""#)).collect();
        assert!(lines.iter().all(|line| line.contains(r#"workload="db""#)), "{text}");
        !lines.is_empty()
    };
    let recovered = resolved(api.clone(), Resolution::Recovered);
    assert!(marked(&[db(2000), api]) && marked(&[db(900), recovered.clone()]));
    assert!(!marked(&[db(900)]) && !marked(&[db(2000), recovered]));
}

#[test]
fn many_workloads_make_one_family_with_each_series_once() {
    let count = 2 * WORKLOADS_AT_ONCE + 1;
    let reports: Vec<_> = (0..count).map(|number| report("Deployment", &format!("web{number}"), Class::Exit)).collect();
    let text = scrape(&reports);
    assert_eq!(values(&text, "failures"), vec!["2"; count]);
    assert_eq!(text.matches("# TYPE coroner_failures ").count(), 1);
}
