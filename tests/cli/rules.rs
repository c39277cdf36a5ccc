//! Trying a FailureRule with `coroner diagnose`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;

const LOG: &str = "FATAL licence K7 expired\n";

/// The example that the manual starts with, which is for the namespace `solver`.
fn example() -> String {
    let page = include_str!("../../docs/tasks/rules.md");
    page.split("```yaml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
}

fn failed_pod(namespace: &str) -> Value {
    let ended = json!({"exitCode": 1, "message": LOG, "finishedAt": "2026-03-10T09:58:09Z"});
    json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": {"name": "solve", "namespace": namespace},
        "spec": {"restartPolicy": "Never", "containers": [{"name": "main", "image": "busybox"}]},
        "status": {"phase": "Failed", "containerStatuses": [{"name": "main", "state": {"terminated": ended}}]},
    })
}

/// `RULES` among the arguments stands for a file that holds `rules`.
fn diagnose(rules: &str, arguments: &[&str], input: &str) -> Ran {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("rules.yaml");
    fs::write(&path, rules).unwrap();
    let arguments = arguments.iter().map(|word| if *word == "RULES" { path.to_str().unwrap() } else { word });
    run(CORONER, &["diagnose"].into_iter().chain(arguments).collect::<Vec<_>>(), input.as_bytes())
}

#[test]
fn a_rule_is_tried_on_a_log_as_a_path_or_as_the_configuration() {
    for arguments in [&["RULES", "-"][..], &["--config", "RULES", "-"]] {
        let Ran { code, stdout, stderr } = diagnose(&example(), arguments, LOG);
        assert!(code == 0 && stdout.starts_with("LicenceExpired"), "{stdout}{stderr}");
        assert!(stdout.contains("licence K7 has expired") && stdout.contains("https://wiki.example.com/"), "{stdout}");
    }
    let alone = diagnose(&example(), &["RULES"], "");
    assert!(alone.code == 0 && alone.stderr.contains("valid"), "{}", alone.stderr);
}

#[test]
fn it_holds_in_its_own_namespace_or_in_all_if_it_names_none() {
    let pods = json!([failed_pod("solver"), failed_pod("shop")]).to_string();
    let matched = |rules: &str| {
        let list: Value = serde_json::from_str(&diagnose(rules, &["RULES", "-", "-o", "json"], &pods).stdout).unwrap();
        let reports = list["items"].as_array().unwrap().iter();
        let matched = reports.filter(|report| report["status"]["diagnosis"]["cause"] == "LicenceExpired");
        matched.map(|report| report["metadata"]["namespace"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(matched(&example()), ["solver"]);
    assert_eq!(matched(&example().replace("  namespace: solver\n", "")), ["shop", "solver"]);
}

#[test]
fn a_bad_rule_is_named_with_its_field() {
    for (old, new, said) in [("{id}", "{number}", "(licence-expired): summary"), ("unless:", "unles:", "`unles`")] {
        for arguments in [&["RULES", "-"][..], &["--config", "RULES", "-"], &["RULES"]] {
            let Ran { code, stderr, .. } = diagnose(&example().replace(old, new), arguments, LOG);
            assert!(
                code == 2 && stderr.contains("solver/licences: spec.rules[0]") && stderr.contains(said),
                "{stderr}"
            );
        }
    }
}

#[test]
fn a_faulty_object_beside_a_rule_is_not_passed_over() {
    let mistyped = example().replace("kind: FailureRule", "kind: FailureRule.");
    for rules in [format!("{}---\n{mistyped}", example()), mistyped] {
        let Ran { code, stderr, .. } = diagnose(&rules, &["--config", "RULES", "-"], LOG);
        assert!(code == 2 && stderr.contains("has no kind \"FailureRule.\""), "{stderr}");
    }
}

#[test]
fn a_configuration_from_powershell_is_read_and_one_in_a_code_page_is_refused() {
    let config = "rules:\r\n- {name: a, cause: Lapsed, match: [licence], summary: Expirée.}\r\n";
    let with = |bytes: Vec<u8>| {
        let saved = super::diagnose::folder(&[("config.yaml", &bytes)]);
        super::diagnose::piped(LOG, &["--config", saved.path().join("config.yaml").to_str().unwrap()])
    };
    let wide = with(format!("\u{feff}{config}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    assert!(wide.stdout.starts_with("Lapsed") && wide.stdout.contains("Expirée."), "{}", wide.stderr);
    let latin = with(config.chars().map(|letter| letter as u8).collect());
    assert!(latin.code == 2 && latin.stderr.contains("save it as UTF-8"), "{}", latin.stderr);
}
