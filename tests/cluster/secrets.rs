//! Secrets that only their value, their source or their look gives away.

use std::io::Read;

use crate::{capture::first_occurrence, support::*};

/// No shape gives this away, so only knowing it can mask it.
const WORD: &str = "marmalade";
const GENERATED: &str = concat!("Zq7Lk8vW", "m2Tn47xP");

fn pod_with(name: &str, script: &str, settings: Value) -> Value {
    merged(pod(name, ""), json!({"spec": {"containers": [merged(container("main", script), settings)]}}))
}

fn await_coroners_event(namespace: &Namespace, subject: &str) -> Value {
    let is_coroners = |event: &Value| {
        event["involvedObject"]["name"] == subject
            && event["message"].as_str().is_some_and(|message| message.contains("failurereport"))
    };
    eventually("Coroner has published its Event", || namespace.list("events").into_iter().find(is_coroners))
}

/// The operator's report and Event, a report that a person asks for, and what `coroner diagnose` prints.
fn everything_about(namespace: &Namespace, subject: &str) -> [String; 4] {
    let report = namespace.await_diagnosis(subject);
    let event = await_coroners_event(namespace, subject);
    let name = format!("about-{subject}");
    namespace.create(&json!({
        "apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport", "metadata": {"name": name},
        "spec": {"subject": {"kind": "Pod", "name": subject}},
    }));
    let asked = namespace.await_object("failurereports", &name, is_diagnosed);
    let printed = run(command(BINARY).args(["diagnose", "-n", &namespace.name, "-o", "json"]), "");
    [report.to_string(), event.to_string(), asked.to_string(), printed]
}

#[track_caller]
fn assert_masked(written: &[String], secret: &str, shown: &str) {
    for text in written {
        assert!(!text.contains(secret) && text.contains(shown), "{text}");
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_literal_value_under_a_secret_looking_name_is_masked_everywhere() {
    let namespace = Namespace::new("env-value");
    let script = "echo \"fatal: cannot log in as $DB_PASSWORD\" | tee /dev/termination-log; exit 1";
    namespace.create(&pod_with("task", script, json!({"env": [{"name": "DB_PASSWORD", "value": WORD}]})));
    assert_masked(&everything_about(&namespace, "task"), WORD, "cannot log in as [REDACTED]");
    assert!(!Operator::shared().log().contains(WORD));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_start_error_does_not_show_what_a_secret_filled_in() {
    let namespace = Namespace::new("start-error");
    namespace.kubectl(&["create", "secret", "generic", "db", &format!("--from-literal=login={WORD}")]);
    let env = json!([{"name": "LOGIN", "valueFrom": {"secretKeyRef": {"name": "db", "key": "login"}}}]);
    namespace.create(&pod_with("task", "", json!({"command": ["/bin/app --as $(LOGIN)"], "env": env})));
    let failed = namespace.await_object("pods", "task", |pod| pod["status"]["phase"] == "Failed");
    assert!(failed["status"].to_string().contains(WORD), "the runtime quotes the value");
    let [report, event, asked, printed] = everything_about(&namespace, "task");
    assert!(!event.contains(WORD), "{event}");
    assert_masked(&[report, asked, printed], WORD, "/bin/app --as [REDACTED]");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_generated_token_stays_out_of_the_summary_and_the_event() {
    let namespace = Namespace::new("token");
    namespace.create(&pod("task", &format!("cat /run/{GENERATED}/settings")));
    let diagnosis = namespace.await_cause("task", "MissingFile")["status"]["diagnosis"].take();
    let event = await_coroners_event(&namespace, "task");
    assert_masked(&[diagnosis["summary"].to_string(), event.to_string()], GENERATED, "/run/[REDACTED]/settings");
    assert!(!diagnosis["suggestions"].to_string().contains(GENERATED), "{diagnosis:#}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn what_is_masked_once_is_masked_in_the_report_and_the_archive() {
    let namespace = Namespace::solo("once");
    let folder = tempfile::TempDir::new().unwrap();
    let archive = json!({"archive": {"url": format!("file://{}", folder.path().display())}});
    let _operator = Operator::local(&namespace, archive, &kubeconfig());
    let script = "echo \"got $A $B $DB_PASSWORD\"; echo \"password=$A\"; echo \"got $A, token=$B\" >/dev/termination-log; exit 1";
    let env = [("A", "tangerine"), ("B", "clementine"), ("DB_PASSWORD", WORD)];
    let env = env.map(|(name, value)| json!({"name": name, "value": value}));
    namespace.create(&pod_with("task", script, json!({"env": env})));

    let occurrence = first_occurrence(&namespace, "task");
    let expected = "got [REDACTED] [REDACTED] [REDACTED]\npassword=[REDACTED]\n";
    assert_eq!(occurrence["log"]["text"], expected);
    assert_eq!(occurrence["termination"]["message"], "got [REDACTED], token=[REDACTED]\n");
    let path = occurrence["log"]["archive"]["url"].as_str().unwrap().trim_start_matches("file://");
    let compressed = eventually("the log is archived", || std::fs::read(path).ok());
    let mut archived = String::new();
    flate2::read::MultiGzDecoder::new(compressed.as_slice()).read_to_string(&mut archived).unwrap();
    assert_eq!(archived, expected);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_diagnosis_only_namespace_stores_nothing_that_a_probe_or_a_hook_printed() {
    let namespace = Namespace::new("probe-output");
    kubectl(&["annotate", "namespace", &namespace.name, "coroner.dev/logs=diagnosis-only"]);
    let check = json!({"command": ["sh", "-c", "echo \"no bed for $WHO\"; exit 3"]});
    let env = json!([{"name": "WHO", "value": "patient-4711"}]);
    let probe = json!({"exec": check, "periodSeconds": 1, "timeoutSeconds": 10, "failureThreshold": 2});
    namespace.create(&pod_with("probed", "sleep 600", json!({"env": env, "livenessProbe": probe})));
    let hooked =
        merged(container("main", "sleep 600"), json!({"env": env, "lifecycle": {"postStart": {"exec": check}}}));
    namespace.create(&merged(
        deployment("hooked", 1, ""),
        json!({"spec": {"template": {"spec": {"containers": [hooked]}}}}),
    ));

    let probed = namespace.await_cause("probed", "LivenessProbeFailed").to_string();
    assert!(probed.contains("Liveness probe failed (output withheld)"), "{probed}");
    namespace.await_cause("hooked", "PostStartHookFailed");
    assert!(json!(namespace.list("events")).to_string().contains("patient-4711"), "the kubelet quotes the output");
    let events = ["probed", "hooked"].map(|subject| await_coroners_event(&namespace, subject));
    for written in namespace.reports().into_iter().chain(events) {
        assert!(!written.to_string().contains("patient-4711"), "{written:#}");
    }
}
