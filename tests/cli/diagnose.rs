//! `coroner diagnose` on files.

use std::{fs, path::Path};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;

pub const LOG: &str =
    "connecting with password=hunter2hunter2\ncat: can't open '/data/input.csv': No such file or directory\n";

pub fn failed_pod() -> Value {
    let ended = json!({"exitCode": 1, "startedAt": "2026-03-10T09:58:07Z", "finishedAt": "2026-03-10T09:58:09Z"});
    json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": {"name": "loader", "namespace": "shop"},
        "spec": {"restartPolicy": "Never", "containers": [{"name": "main", "image": "busybox"}]},
        "status": {"phase": "Failed", "containerStatuses": [{"name": "main", "state": {"terminated": ended}}]},
    })
}

pub fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

pub fn case() -> TempDir {
    folder(&[("objects.json", failed_pod().to_string().as_bytes()), ("logs/shop/loader/main.log", LOG.as_bytes())])
}

pub fn diagnose(path: impl AsRef<Path>, flags: &[&str]) -> Ran {
    run(CORONER, &[&["diagnose", path.as_ref().to_str().unwrap()], flags].concat(), b"")
}

pub fn piped(input: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    run(CORONER, &[&["diagnose", "-"], flags].concat(), input.as_ref())
}

#[track_caller]
pub fn causes(ran: &Ran) -> Vec<String> {
    let list: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    assert_eq!(list["kind"], "List");
    let reports =
        list["items"].as_array().unwrap().iter().inspect(|report| assert_eq!(report["kind"], "FailureReport"));
    reports.map(|report| report["status"]["diagnosis"]["cause"].as_str().unwrap().to_owned()).collect()
}

pub const JSON: &[&str] = &["-o", "json"];

#[test]
fn a_pods_own_secrets_are_masked_in_its_saved_log() {
    let mut pod = failed_pod();
    pod["spec"]["containers"][0]["env"] = json!([{"name": "DB_PASSWORD", "value": "marmalade"}]);
    let log = b"fatal: cannot log in as marmalade\n";
    let ran = diagnose(folder(&[("pod.json", pod.to_string().as_bytes()), ("logs/shop/loader/main.log", log)]), JSON);
    assert!(ran.stdout.contains("log in as [REDACTED]") && !ran.stdout.contains("marmalade"), "{}", ran.stdout);
}

#[test]
fn people_get_the_cause_the_proof_and_a_next_step_without_secrets_or_colour() {
    let ran = diagnose(case(), &[]);
    assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
    assert!(ran.stdout.starts_with("MissingFile  pod/loader in shop\n"), "{}", ran.stdout);
    assert!(ran.stdout.contains("  > cat: can't open '/data/input.csv'") && ran.stdout.contains("\nNext steps\n  1. "));
    assert!(ran.stdout.contains("password=[REDACTED]") && !ran.stdout.contains('\x1b'));
}

#[test]
fn check_exits_1_only_when_something_is_found() {
    assert_eq!(diagnose(case(), &["--check"]).code, 1);
    assert_eq!(diagnose(case(), &["--check", "-n", "other"]).code, 0);
    assert_eq!(piped("listening on :8080\n", &["--check"]).code, 0);
    let empty = piped("apiVersion: v1\nitems: []\nkind: List\n", &["--check", "-o", "json"]);
    assert_eq!((empty.code, causes(&empty).len()), (0, 0));
}

#[test]
fn every_encoding_gives_the_same_result() {
    let saved = |encode: &dyn Fn(&str) -> Vec<u8>| {
        let yaml = serde_saphyr::to_string(&failed_pod()).unwrap();
        diagnose(folder(&[("pod.yaml", &encode(&yaml)), ("logs/shop/loader/main.log", &encode(LOG))]), JSON).stdout
    };
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let packed = |text: &str| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(text.as_bytes()).unwrap();
        packer.finish().unwrap()
    };
    let expected = diagnose(case(), JSON).stdout;
    assert_eq!(saved(&|text| windows(text).into_bytes()), expected);
    assert_eq!(saved(&|text| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect()), expected);
    assert_eq!(saved(&|text| windows(text).encode_utf16().flat_map(u16::to_be_bytes).collect()), expected);
    assert_eq!(saved(&packed), expected);
}

#[test]
fn utf_16_without_a_byte_order_mark_is_refused_by_name() {
    for (file, text) in [("objects.json", failed_pod().to_string()), ("logs/shop/loader/main.log", LOG.to_owned())] {
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let folder = case();
            fs::write(folder.path().join(file), text.encode_utf16().flat_map(unit).collect::<Vec<_>>()).unwrap();
            let ran = diagnose(&folder, &[]);
            let message = format!("{file}: looks like UTF-16 without a byte-order mark");
            assert!(ran.code == 2 && ran.stderr.contains(&message), "{}", ran.stderr);
        }
    }
}

#[test]
fn a_path_in_any_script_is_named_whole() {
    for path in ["/data/entrée.csv", "/data/entre\u{301}e.csv", "/данные/вход.csv", "/data/模型/データ.bin"]
    {
        let ran = piped(format!("cat: can't open '{path}': No such file or directory\n"), &[]);
        assert!(ran.stdout.contains(&format!("does not exist: {path}.")), "{}", ran.stdout);
    }
}

#[test]
fn unrelated_files_are_passed_over() {
    let folder = case();
    let unrelated: [(&str, &[u8]); 5] = [
        ("README.md", b"error: no such file or directory"),
        ("notes.json", b"{not json"),
        ("image.yaml", &[0, 1, 2, 3, 0, 0, 0xff]),
        ("template.yaml", b"apiVersion: batch/v1\nkind: Job\n{{- if .Values.on }}\n"),
        ("secret.yaml", b"apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"),
    ];
    unrelated.iter().for_each(|(name, content)| fs::write(folder.path().join(name), content).unwrap());
    let ran = diagnose(&folder, JSON);
    assert_eq!((ran.code, causes(&ran)), (0, vec!["MissingFile".into()]));
}

#[test]
fn a_dump_is_read_as_a_folder_or_a_stream() {
    let mut pod = failed_pod();
    pod.as_object_mut().unwrap().retain(|key, _| key != "kind" && key != "apiVersion");
    let pods = format!("{:#}\n", json!({"kind": "PodList", "apiVersion": "v1", "items": [pod]}));
    let title = "logs for container main of pod shop/loader ====";
    let logs = format!("==== START {title}\n{LOG}==== END {title}\n");
    let dump = folder(&[("shop/pods.json", pods.as_bytes()), ("shop/loader/logs.txt", logs.as_bytes())]);
    assert_eq!(causes(&diagnose(&dump, JSON)), ["MissingFile"]);
    assert_eq!(causes(&piped(format!("{pods}{logs}{pods}"), JSON)), ["MissingFile"]);
    let ended = piped(format!("{pods}{logs}Cluster info dumped to standard output\n"), JSON);
    assert_eq!((ended.code, causes(&ended)), (0, vec!["MissingFile".into()]));
}

#[test]
fn a_bare_log_is_diagnosed_alone_or_with_the_pod_named_beside_it() {
    assert_eq!(causes(&piped(LOG, JSON)), ["MissingFile"]);
    let files = folder(&[("pod.json", failed_pod().to_string().as_bytes()), ("output.txt", LOG.as_bytes())]);
    let log = files.path().join("output.txt");
    assert_eq!(
        causes(&diagnose(files.path().join("pod.json"), &[log.to_str().unwrap(), "-o", "json"])),
        ["MissingFile"]
    );
}

#[test]
fn saved_reports_are_redacted_and_diagnosed_again() {
    let saved = diagnose(case(), &["-o", "yaml"]).stdout;
    assert_eq!(piped(&saved, &["-o", "yaml"]).stdout, saved);
    let again = piped(saved.replace("[REDACTED]", "hunter2hunter2").replace("MissingFile", "Unknown"), JSON);
    assert_eq!(causes(&again), ["MissingFile"]);
    assert!(!again.stdout.contains("hunter2"));
}

#[test]
fn at_decides_whether_a_pod_has_waited_too_long() {
    let since = "2026-03-10T09:00:00Z";
    let unschedulable = json!({
        "type": "PodScheduled", "status": "False", "reason": "Unschedulable", "lastTransitionTime": since,
        "message": "0/2 nodes are available: 2 Insufficient memory.",
    });
    let mut pod = failed_pod();
    pod["metadata"]["creationTimestamp"] = since.into();
    pod["status"] = json!({"phase": "Pending", "conditions": [unschedulable]});
    let found = |flags: &[&str]| causes(&piped(pod.to_string(), &[flags, JSON].concat()));
    assert!(found(&["--at", "2026-03-10T09:00:05Z"]).is_empty());
    assert_eq!(found(&["--at", "2026-03-10 10:00"]), ["InsufficientResources"]);
    assert_eq!(found(&[]), ["InsufficientResources"]);

    let said = |pod: &Value, flags: &[&str]| {
        piped(pod.to_string(), &[&["--at", "2026-03-10T09:00:05Z"], flags].concat()).stdout
    };
    let caveat = "1 Pod has not started yet";
    assert!(said(&pod, &[]).contains(caveat), "{}", said(&pod, &[]));
    assert!(!said(&pod, &["-n", "elsewhere"]).contains(caveat));
    pod["metadata"]["annotations"] = json!({"coroner.dev/ignore": "true"});
    assert!(!said(&pod, &[]).contains(caveat));
}

#[test]
fn the_configuration_is_the_operators() {
    let files = folder(&[("config", b"redaction: {patterns: ['input\\.csv']}")]);
    let ran = piped(LOG, &["--config", files.path().join("config").to_str().unwrap()]);
    assert!(ran.stdout.contains("/data/[REDACTED]") && !ran.stdout.contains("input.csv"), "{}", ran.stdout);
}

#[test]
fn bad_input_exits_2_with_the_file_and_the_reason() {
    let files = folder(&[
        ("broken.yaml", b"apiVersion: v1\nkind: Pod\nmetadata:\n  name: [a\n"),
        ("empty.yaml", b""),
        ("words.yaml", b"some words"),
        ("program", &[0x7f, 2, 1, 1, 0, 0, 0, 0]),
        ("huge.json", b""),
    ]);
    fs::File::create(files.path().join("huge.json")).unwrap().set_len(1 << 30).unwrap();
    let reasons = [
        ("broken.yaml", "not valid YAML"),
        ("empty.yaml", "is empty"),
        ("words.yaml", "holds no Kubernetes objects"),
        ("program", "is not text"),
        ("huge.json", "larger than the limit of 128 MiB"),
        ("absent", "No such file"),
    ];
    for (name, reason) in reasons {
        let ran = diagnose(files.path().join(name), &[]);
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{name}");
        assert!(ran.stderr.contains(name) && ran.stderr.contains(reason), "{}", ran.stderr);
    }
    assert!(diagnose(&files, &[]).stderr.contains("broken.yaml, line "));
}

#[test]
fn one_bad_object_does_not_stop_the_rest() {
    let folder = case();
    let bad = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "odd"}, "status": {"startTime": "noon"}});
    fs::write(folder.path().join("odd.json"), bad.to_string()).unwrap();
    let ran = diagnose(&folder, JSON);
    assert_eq!((ran.code, causes(&ran)), (2, vec!["MissingFile".into()]));
    assert!(ran.stderr.contains("odd.json: Pod odd is left out: status.startTime: "), "{}", ran.stderr);
}

#[test]
fn a_closed_pipe_is_taken_quietly_and_does_not_pass_a_check() {
    let mut child = command(CORONER, &["diagnose", "-", "--check"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(LOG.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(1), &b""[..]));
}

#[test]
fn a_pod_that_is_blocked_now_comes_before_what_has_recovered_and_is_not_left_out() {
    let crash = json!({"exitCode": 1, "startedAt": "2026-03-10T08:00:00Z", "finishedAt": "2026-03-10T08:00:05Z"});
    let status = json!({"name": "main", "restartCount": 1, "ready": true, "lastState": {"terminated": crash},
        "state": {"running": {"startedAt": "2026-03-10T08:00:10Z"}}});
    let recovered = json!({
        "apiVersion": "v1", "kind": "Pod", "metadata": {"name": "fine", "namespace": "shop"},
        "spec": {"restartPolicy": "Always", "containers": [{"name": "main", "image": "busybox"}]},
        "status": {"phase": "Running", "containerStatuses": [status],
            "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-03-10T08:00:10Z"}]},
    });
    let unschedulable = json!({"type": "PodScheduled", "status": "False", "reason": "Unschedulable",
        "message": "0/3 nodes are available: 3 Insufficient memory.", "lastTransitionTime": "2026-03-10T10:00:00Z"});
    let blocked = json!({
        "apiVersion": "v1", "kind": "Pod",
        "metadata": {"name": "big", "namespace": "shop", "creationTimestamp": "2026-03-10T10:00:00Z"},
        "spec": {"containers": [{"name": "main", "image": "busybox", "resources": {"requests": {"memory": "90Gi"}}}]},
        "status": {"phase": "Pending", "conditions": [unschedulable]},
    });
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [recovered, blocked]});
    assert_eq!(causes(&piped(list.to_string(), JSON)), ["InsufficientResources", "Unknown"]);
}
