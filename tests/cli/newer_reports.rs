//! A stored report whose values come from a newer release.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    thread,
};

use serde_json::{Value, json};

use super::*;

const NEWER_VALUES: [(&str, &str); 14] = [
    ("/spec/class", "NewClass"),
    ("/spec/outcome", "NewOutcome"),
    ("/spec/occurrences/0/symptom", "NewSymptom"),
    ("/spec/occurrences/0/container/role", "NewRole"),
    ("/spec/occurrences/0/log/source", "NewSource"),
    ("/spec/occurrences/0/log/missing", "NewMissing"),
    ("/status/phase", "NewPhase"),
    ("/status/reason", "NewResolution"),
    ("/status/diagnosis/confidence", "NewConfidence"),
    ("/status/related/0/relation", "NewRelation"),
    ("/status/remediation/action", "NewAction"),
    ("/status/remediation/mode", "NewMode"),
    ("/status/remediation/state", "NewState"),
    ("/status/remediation/history/0/state", "NewStep"),
];

fn newer_report() -> Value {
    let mut report: Value = serde_saphyr::from_str(include_str!("reports/missing-file.yaml")).unwrap();
    report["spec"]["occurrences"][0]["log"]["missing"] = json!("");
    report["status"]["related"] = json!([{"relation": "", "namespace": "shop", "name": "database"}]);
    report["status"]["remediation"] =
        json!({"action": "", "mode": "", "state": "", "history": [{"at": "2026-03-10T10:00:00Z", "state": ""}]});
    for (path, value) in NEWER_VALUES {
        *report.pointer_mut(path).expect(path) = json!(value);
    }
    report
}

/// The address of an API server that holds this report and nothing else.
fn serve(report: &Value) -> String {
    let list =
        json!({"apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReportList", "metadata": {}, "items": [report]});
    let absent = json!({"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "NotFound", "code": 404});
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: String = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body) =
                if request.contains("/failurereports") { ("200 OK", &list) } else { ("404 Not Found", &absent) };
            let body = body.to_string();
            let head = format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
            write!(stream, "HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").ok();
        }
    });
    address
}

#[test]
fn it_is_listed_explained_and_printed_unchanged() {
    let server = serve(&newer_report());
    let output = |arguments: &[&str]| {
        let ran = run(CORONER, &[arguments, &["-A", "--server", &server]].concat(), b"");
        assert_eq!((ran.code, ran.stderr.as_str()), (0, ""), "{arguments:?}");
        ran.stdout
    };
    let listed = output(&["list"]);
    assert!(["job/train", "MissingFile", "NewPhase"].iter().all(|word| listed.contains(word)), "{listed}");
    let explained = output(&["explain", "job/train"]);
    for words in ["NewConfidence confidence · NewPhase", "NewSymptom", "NewRelation", "NewAction: NewState"] {
        assert!(explained.contains(words), "{words} is not in:\n{explained}");
    }
    let printed: Value = serde_json::from_str(&output(&["explain", "job/train", "-o", "json"])).unwrap();
    for (path, value) in NEWER_VALUES {
        assert_eq!(printed.pointer(path), Some(&json!(value)), "{path}");
    }
}
