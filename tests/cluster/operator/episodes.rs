//! A report is about the failure of today, and never one that has been fixed.

use super::*;

const NO_VARIABLE: &str = "echo 'error: environment variable DB_URL is not set'; exit 1";
const UNHEARD_OF: &str = "echo the flux capacitor is flat; exit 1";

fn roll_out(namespace: &Namespace, script: &str) {
    let patch = with_pod_spec(json!({}), json!({"containers": [container("main", script)]}));
    namespace.kubectl(&["patch", "deployment", "ledger", "-p", &patch.to_string()]);
}

fn coroner(namespace: &Namespace, args: &[&str]) -> std::process::Output {
    command(BINARY).args(args).args(["-n", &namespace.name]).output().unwrap()
}

fn shown(namespace: &Namespace, args: &[&str]) -> String {
    run(command(BINARY).args(args).args(["-n", &namespace.name]), "")
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_failure_after_a_recovery_is_not_explained_by_the_one_before() {
    let namespace = Namespace::solo("episodes");
    let operator = Operator::local(&namespace, json!({"thresholds": {"alertAfter": "1s"}}), &kubeconfig());
    namespace.create(&deployment("ledger", 1, NO_VARIABLE));
    namespace.await_cause("ledger", "MissingEnvVar");
    roll_out(&namespace, "exec sleep 600");
    await_resolution(&namespace, "ledger", "Recovered");

    let began = std::time::Instant::now();
    roll_out(&namespace, UNHEARD_OF);
    let report = namespace.await_report("ledger", |report| report["status"]["phase"] == "Active");
    assert_eq!(report["status"]["diagnosis"]["cause"], "Unknown");
    assert_eq!(report["spec"]["earlierEpisodes"][0]["cause"], "MissingEnvVar");
    let screen = shown(&namespace, &["explain", "deploy/ledger"]);
    assert!(
        screen.contains("flux capacitor") && !screen.contains("DB_URL") && !screen.contains("MissingEnvVar"),
        "{screen}"
    );
    assert!(!shown(&namespace, &["logs", "deploy/ledger", "--attempt", "1"]).contains("DB_URL"));
    until("only the new cause alerts", || {
        let failing = |cause| operator.metrics().values("coroner_workload_failing", &[("cause", cause)]);
        (failing("MissingEnvVar"), failing("Unknown")) == (vec![0.0], vec![1.0])
    });
    assert!(shown(&namespace, &["list", "--summary"]).contains("MissingEnvVar"));
    let window = shown(&namespace, &["list", "--summary", "--since", &format!("{}s", began.elapsed().as_secs() + 1)]);
    assert!(window.contains("Unknown") && !window.contains("MissingEnvVar"), "{window}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_new_revision_that_fails_in_another_way_leads_without_a_recovery_between() {
    let namespace = Namespace::new("revisions");
    namespace.create(&deployment("ledger", 1, NO_VARIABLE));
    namespace.await_cause("ledger", "MissingEnvVar");
    roll_out(&namespace, UNHEARD_OF);
    let report = namespace.await_cause("ledger", "Unknown");
    assert!(report["status"]["diagnosis"].to_string().contains("flux capacitor"), "{report:#}");
    let occurrences = report["spec"]["occurrences"].as_array().unwrap();
    assert!(occurrences.iter().any(|occurrence| occurrence["pod"]["revisionNumber"] == 2), "{report:#}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_newer_run_of_the_same_name_is_mentioned_first_and_an_old_failure_can_be_left_out() {
    let namespace = Namespace::new("newer-run");
    namespace.create(&job("hook", "echo 'ERROR: syntax error at or near \"SELEC\"'; exit 1"));
    namespace.await_report("hook", |report| report["spec"]["outcome"] == "Failed");
    assert!(!shown(&namespace, &["explain", "job/hook", "--since", "1h"]).contains("A newer"));

    namespace.kubectl(&["delete", "job", "hook"]);
    namespace.create(&job("hook", "exec sleep 600"));
    assert!(shown(&namespace, &["explain", "job/hook"]).starts_with("A newer job/hook was created"));
    let log = coroner(&namespace, &["logs", "job/hook"]);
    assert!(log.stderr.starts_with(b"A newer job/hook was created") && log.stdout.starts_with(b"ERROR"), "{log:?}");
    for verb in ["explain", "logs"] {
        let refusal = eventually("the failure is a second old", || {
            Some(coroner(&namespace, &[verb, "job/hook", "--since", "1s"])).filter(|ran| !ran.status.success())
        });
        let said = String::from_utf8(refusal.stderr).unwrap();
        assert!(
            said.contains("A newer job/hook") && said.contains("in the last 1s") && refusal.stdout.is_empty(),
            "{said}"
        );
    }
}
