//! Whole logs and their reports in a real S3 server.

use std::io::Read;

use crate::{capture::first_occurrence, support::*};

const PORT: &str = "8343";
/// Few, long lines, because a starved runtime gives up on a backlog of short ones.
const LINES: usize = 1000;

fn whole_log() -> String {
    let numbers: String = (1..=LINES).map(|number| format!("{number:300}\n")).collect();
    format!("password=[REDACTED]\n{numbers}")
}

/// The S3 server, which is stopped when this is dropped.
struct S3;

impl S3 {
    fn start() -> Self {
        hack(&["serve", "s3", PORT]);
        Self
    }

    /// The object that an `s3://` URL names, fetched without any of Coroner's code.
    fn get(&self, url: &str) -> Option<Vec<u8>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let address = url.replace("s3://", &format!("http://{GATEWAY}:{PORT}/"));
        let signed = ["--aws-sigv4", "aws:amz:us-east-1:s3", "--user", "coroner:coroner-secret"];
        let header = ["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD"];
        curl(&[&signed[..], &header, &["-o", file.path().to_str().unwrap(), &address]].concat()).ok()?;
        std::fs::read(file.path()).ok()
    }

    fn read_with_the_plugin(&self, namespace: &Namespace, target: &str) -> String {
        let endpoint = format!("aws_endpoint=http://{GATEWAY}:{PORT}");
        let options =
            [&endpoint, "aws_allow_http=true", "aws_access_key_id=coroner", "aws_secret_access_key=coroner-secret"];
        let options = options.map(|option| format!("--archive-option={option}"));
        let logs = ["exec", "env", "NO_PROXY=*", BINARY, "logs", "--full", "-n", &namespace.name, target];
        run(command("hack/cluster").args(logs).args(options), "")
    }

    /// Checks that the whole masked log is at the occurrence's link, and the diagnosed report beside it.
    fn assert_holds(&self, subject: &str, occurrence: &Value) {
        let url = occurrence["log"]["archive"]["url"].as_str().unwrap();
        let compressed = eventually("the log is archived", || self.get(url));
        let mut log = String::new();
        flate2::read::MultiGzDecoder::new(compressed.as_slice()).read_to_string(&mut log).unwrap();
        assert!(log == whole_log(), "{url} has {} lines", log.lines().count());
        until("the diagnosed report is archived", || {
            let json = self.get(&format!("{}/report.json", url.rsplit_once('/').unwrap().0)).unwrap_or_default();
            let archived: Value = serde_json::from_slice(&json).unwrap_or_default();
            archived["spec"]["subject"]["name"] == subject && archived["status"]["diagnosis"].is_object()
        });
    }
}

impl Drop for S3 {
    fn drop(&mut self) {
        attempt(command("hack/cluster").args(["stop", &format!("s3-{PORT}")]), "").ok();
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn an_outage_loses_nothing_and_the_archive_outlives_the_namespace() {
    let s3 = S3::start();
    let (home, namespace) = (Namespace::solo("archivist"), Namespace::solo("archived"));
    let options = json!({"aws_endpoint": format!("http://{GATEWAY}:{PORT}"), "aws_allow_http": "true"});
    let archive = json!({"url": "s3://coroner/cluster-a", "options": options});
    let env = json!([
        {"name": "AWS_ACCESS_KEY_ID", "value": "coroner"},
        {"name": "AWS_SECRET_ACCESS_KEY", "value": "coroner-secret"},
    ]);
    let config = json!({"watch": {"namespaces": [namespace.name]}, "archive": archive});
    let operator = Operator::install(&home, json!({"config": config, "env": env}));
    let fail = |name: &str| {
        namespace.create(&job(name, &format!("echo password=abc; printf '%300d\\n' $(seq {LINES}); exit 1")));
        let occurrence = first_occurrence(&namespace, name);
        assert_eq!(occurrence["log"]["truncated"], true);
        occurrence
    };

    let before = fail("before");
    s3.assert_holds("before", &before);
    assert!(s3.read_with_the_plugin(&namespace, "job/before") == whole_log(), "--full gives the whole log");

    drop(s3);
    let during = fail("during");
    until("an upload has failed", || {
        operator.metrics().sum("coroner_archive_uploads_total", &[("outcome", "failed")]) > 0.0
    });
    kubectl(&["delete", "namespace", &namespace.name, "--timeout=180s"]);

    let s3 = S3::start();
    s3.assert_holds("during", &during);
    s3.assert_holds("before", &before);
    assert_eq!(operator.metrics().sum("coroner_archive_overflows_total", &[]), 0.0);
}
