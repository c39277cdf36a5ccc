//! Runs `coroner diagnose` on the failures in `tests/cases/`.

#![cfg(test)]

use std::{fs, path::Path, process::Command};

use serde_json::Value;

fn reports(case: &Path) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_coroner"));
    let output = command.args(["diagnose", "--at", "2026-03-10T10:00:00Z", "-o", "json"]).arg(case).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let list: Value = serde_json::from_slice(&output.stdout).unwrap();
    list["items"].as_array().unwrap().clone()
}

#[test]
fn every_case_gets_its_cause_and_quotes_the_decisive_text() {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).unwrap();
    let mut cases: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    cases.sort();
    let mut summaries = Vec::new();
    for case in cases {
        let name = case.file_name().unwrap().to_string_lossy();
        let expected: Value = serde_json::from_slice(&fs::read(case.join("expected.json")).unwrap()).unwrap();
        let reports = reports(&case);
        assert_eq!(reports.len(), usize::from(!expected["cause"].is_null()), "{name}: {reports:#?}");
        let Some(Value::Object(report)) = reports.first() else { continue };
        let (spec, finding) = (&report["spec"], &report["status"]["diagnosis"]);
        assert!(expected.get("outcome").is_none_or(|outcome| spec["outcome"] == *outcome), "{name}: {spec:#}");
        let log = spec["occurrences"][0]["log"]["text"].as_str().unwrap_or_default();
        assert!(log.contains(expected["log"].as_str().unwrap_or_default()), "{name}: {spec:#}");
        let listed = |key: &str| expected[key].as_array().cloned().unwrap_or_default();
        let is_right = finding["cause"] == expected["cause"] || listed("also_ok").contains(&finding["cause"]);
        assert!(is_right, "{name}: {finding:#}");
        let advice = format!("{} {}", finding["summary"], finding["suggestions"]);
        let is_said = |words: &Value| advice.contains(words.as_str().unwrap());
        assert!(listed("says").iter().all(is_said) && !listed("omits").iter().any(is_said), "{name}: {finding:#}");
        let quotes = finding["evidence"].as_array().unwrap().iter().filter_map(|evidence| evidence["quote"].as_str());
        let quoted = quotes.collect::<Vec<_>>().join("\n");
        assert!(quoted.contains(expected["evidence"].as_str().unwrap()), "{name}: {finding:#}");
        let [cause, confidence, summary] = ["cause", "confidence", "summary"].map(|key| finding[key].as_str().unwrap());
        summaries.push(format!("{name}: {cause} {confidence}: {summary}"));
    }
    insta::assert_snapshot!(summaries.join("\n"));
}

#[test]
fn a_ticket_shows_the_deepest_frame_of_the_users_own_code() {
    let log = "Traceback (most recent call last):\n  File \"/app/orders.py\", line 9, in total\n    add(rows)\n"
        .to_owned()
        + &"  File \"/venv/lib/python3.11/site-packages/money.py\", line 4, in add\n    step()\n".repeat(9)
        + "ZeroDivisionError: division by zero\n";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("app.log");
    fs::write(&path, log).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_coroner")).args(["diagnose", "-o", "markdown"]).arg(path).output();
    let page = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(page.contains(">   File \"/app/orders.py\", line 9, in total"), "{page}");
}
