//! The commands that read a cluster, against a server on loopback that gives what the test cluster cannot.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    os::unix::fs::PermissionsExt,
};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{bundles::gzip, diagnose::*, *};

/// Answers each request from its line and headers. Gives the server's URL.
fn serve(answer: impl Fn(&str) -> (u16, Vec<u8>) + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
            let (status, body) = answer(&lines.collect::<Vec<_>>().join("\n"));
            let head = format!("HTTP/1.1 {status} X\r\ncontent-length: {}\r\nconnection: close\r\n\r\n", body.len());
            stream.write_all(&[head.as_bytes(), &body].concat()).ok();
        }
    });
    url
}

/// A home whose kubeconfig names an API server with these lists, by plural. Any other list is empty.
fn home_with(lists: Value) -> TempDir {
    let server = serve(move |request| {
        let path = request.split([' ', '?']).nth(1).unwrap_or_default();
        let items = lists.get(path.rsplit('/').next().unwrap()).cloned().unwrap_or(json!([]));
        (200, json!({"metadata": {}, "items": items}).to_string().into())
    });
    let kubeconfig = json!({
        "current-context": "a", "clusters": [{"name": "a", "cluster": {"server": server}}],
        "contexts": [{"name": "a", "context": {"cluster": "a", "namespace": "shop"}}],
    });
    folder(&[("kubeconfig", kubeconfig.to_string().as_bytes())])
}

fn run_in(home: &TempDir, arguments: &[&str]) -> Ran {
    let mut command = command(CORONER, arguments);
    command.env("HOME", home.path()).env("PATH", home.path()).env("KUBECONFIG", home.path().join("kubeconfig"));
    // No instance's metadata service is asked, even if the profile is ignored.
    let output = command.env("AWS_PROFILE", "ops").env("AWS_METADATA_ENDPOINT", "http://127.0.0.1:1").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn warning(kind: &str, number: usize, reason: &str, message: &str) -> Value {
    json!({
        "metadata": {"name": format!("e{number}"), "namespace": "shop"}, "type": "Warning", "reason": reason,
        "involvedObject": {"kind": kind, "namespace": "shop", "name": format!("p{number}"), "uid": format!("u{number}")},
        "lastTimestamp": "2026-03-10T09:58:09Z", "message": message,
    })
}

const AT: &str = "--at=2026-03-10T10:00:00Z";

#[test]
fn the_first_event_of_a_busy_cluster_is_kept() {
    let mut pod = failed_pod();
    (pod["metadata"]["name"], pod["metadata"]["uid"]) = ("p0".into(), "u0".into());
    pod["status"]["containerStatuses"][0]["containerID"] = "containerd://a".into();
    let events: Value = (0..8000).map(|number| warning("Pod", number, "FailedMount", &"no ".repeat(300))).collect();
    let ran = run_in(&home_with(json!({"pods": [pod], "events": events})), &["diagnose", AT, "-o", "json"]);
    let list: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    assert_eq!(list["items"][0]["spec"]["occurrences"][0]["events"][0]["reason"], "FailedMount");
}

#[test]
fn what_a_live_diagnosis_leaves_out_is_said() {
    let events: Value = (0..5001).map(|number| warning("ReplicaSet", number, "FailedCreate", "forbidden")).collect();
    let services = json!([{"metadata": {"name": "web"}, "spec": {"ports": "all"}}]);
    let ran = run_in(&home_with(json!({"events": events, "services": services})), &["diagnose", AT]);
    for words in ["too many controllers whose Pods are refused", "1 of the services cannot be read"] {
        assert!(ran.stderr.contains(words), "{}", ran.stderr);
    }
}

#[test]
fn a_whole_log_is_read_with_the_keys_that_aws_gives_for_an_sso_profile() {
    let store = serve(|request| {
        let is_signed = ["GET /logs/a.log.gz ", "Credential=ASIAOPS/", "/eu-west-1/s3/", "security-token: from-sso"];
        if is_signed.iter().all(|part| request.contains(part)) {
            (200, gzip(b"all of it\n"))
        } else {
            (403, Vec::new())
        }
    });
    let list: Value = serde_json::from_str(&diagnose(case(), JSON).stdout).unwrap();
    let mut report = list["items"][0].clone();
    report["spec"]["occurrences"][0]["log"]["archive"] = json!({"url": "s3://logs/a.log.gz"});
    let home = home_with(json!({"failurereports": [report]}));
    let profile = format!(
        "[sso-session work]\nsso_region = us-east-1\n\n\
         [profile ops]\nsso_session = work\nsso_role_name = ops\nregion = eu-west-1\nendpoint_url = {store}\n"
    );
    fs::create_dir(home.path().join(".aws")).unwrap();
    fs::write(home.path().join(".aws/config"), profile).unwrap();
    let logs = || run_in(&home, &["logs", "--full", "pod/loader"]);
    let without_aws = logs();
    assert!(without_aws.code == 1 && without_aws.stderr.contains("or later of `aws`"), "{}", without_aws.stderr);

    // A file that this process had open for writing may be busy in a child that another test has just forked.
    let aws = r#"#!/bin/sh
        [ "$*" = "configure export-credentials --format=process --profile=ops" ] || exit 2
        [ -e "$HOME/token" ] || { echo "Error when retrieving token from sso: Token has expired" >&2; exit 255; }
        echo '{"Version": 1, "AccessKeyId": "ASIAOPS", "SecretAccessKey": "secret", "SessionToken": "from-sso"}'"#;
    let path = home.path().join("aws");
    run("/bin/sh", &["-c", r#"printf %s "$1" >"$0""#, path.to_str().unwrap(), aws], b"");
    fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    let expired = logs();
    assert!(expired.code == 1 && expired.stderr.contains("Token has expired"), "{}", expired.stderr);
    fs::write(home.path().join("token"), "").unwrap();
    let ran = logs();
    assert_eq!((ran.code, &*ran.stdout), (0, "all of it\n"), "{}", ran.stderr);
}
