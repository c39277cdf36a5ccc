//! Whole logs and their reports in a real S3 server, and in Microsoft's emulator of Azure.

use std::{fs, io::Read};

use base64::{Engine, prelude::BASE64_STANDARD};
use ring::hmac;

use crate::{
    capture::first_occurrence,
    connecting::{Server, free_port},
    support::*,
};

/// Few, long lines, because a starved runtime gives up on a backlog of short ones.
const LINES: usize = 1000;

fn whole_log() -> String {
    let numbers: String = (1..=LINES).map(|number| format!("{number:300}\n")).collect();
    format!("password=[REDACTED]\n{numbers}")
}

/// The S3 server, which is stopped when this is dropped.
struct S3(&'static str);

impl S3 {
    fn start(port: &'static str) -> Self {
        hack(&["serve", "s3", port]);
        Self(port)
    }

    /// The object that an `s3://` URL names, fetched without any of Coroner's code.
    fn get(&self, url: &str) -> Option<Vec<u8>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        let address = url.replace("s3://", &format!("http://{GATEWAY}:{}/", self.0));
        let signed = ["--aws-sigv4", "aws:amz:us-east-1:s3", "--user", "coroner:coroner-secret"];
        let header = ["-H", "x-amz-content-sha256: UNSIGNED-PAYLOAD"];
        curl(&[&signed[..], &header, &["-o", file.path().to_str().unwrap(), &address]].concat()).ok()?;
        std::fs::read(file.path()).ok()
    }

    fn read_with_the_plugin(&self, namespace: &Namespace, target: &str) -> String {
        let endpoint = format!("aws_endpoint=http://{GATEWAY}:{}", self.0);
        let options =
            [&endpoint, "aws_allow_http=true", "aws_access_key_id=coroner", "aws_secret_access_key=coroner-secret"];
        let options = options.map(|option| format!("--archive-option={option}"));
        let logs = ["exec", "env", "NO_PROXY=*", BINARY, "logs", "--full", "-n", &namespace.name, target];
        run(command("hack/cluster").args(logs).args(options), "")
    }

    /// With nothing but a profile in AWS's configuration file. Nothing may ask an instance's metadata service.
    fn read_with_a_profile(&self, namespace: &Namespace, target: &str, settings: &str) -> Result<String, String> {
        let home = tempfile::TempDir::new().unwrap();
        fs::create_dir(home.path().join(".aws")).unwrap();
        let profile =
            format!("[profile ops]\nregion = us-east-1\nendpoint_url = http://{GATEWAY}:{}\n{settings}\n", self.0);
        fs::write(home.path().join(".aws/config"), profile).unwrap();
        let script = r#"exec env -i PATH="$PATH" KUBECONFIG="$KUBECONFIG" HOME="$0" AWS_PROFILE=ops \
            AWS_EC2_METADATA_DISABLED=true AWS_METADATA_ENDPOINT=http://127.0.0.1:1 "$@""#;
        let logs = [BINARY, "logs", "--full", "-n", &namespace.name, target];
        attempt(command("hack/cluster").args(["exec", "sh", "-c", script]).arg(home.path()).args(logs), "")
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
        attempt(command("hack/cluster").args(["stop", &format!("s3-{}", self.0)]), "").ok();
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn an_outage_loses_nothing_and_the_archive_outlives_the_namespace() {
    const PORT: &str = "8343";
    let s3 = S3::start(PORT);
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
    let keys = "aws_access_key_id = coroner\naws_secret_access_key = coroner-secret";
    assert!(s3.read_with_a_profile(&namespace, "job/before", keys).unwrap() == whole_log(), "a profile's keys will do");

    drop(s3);
    let during = fail("during");
    until("an upload has failed", || {
        operator.metrics().sum("coroner_archive_uploads_total", &[("outcome", "failed")]) > 0.0
    });
    kubectl(&["delete", "namespace", &namespace.name, "--timeout=180s"]);

    let s3 = S3::start(PORT);
    s3.assert_holds("during", &during);
    s3.assert_holds("before", &before);
    assert_eq!(operator.metrics().sum("coroner_archive_overflows_total", &[]), 0.0);
}

fn fail_with_a_long_log(namespace: &Namespace) -> Value {
    namespace.create(&job("long", &format!("echo password=abc; printf '%300d\\n' $(seq {LINES}); exit 1")));
    first_occurrence(namespace, "long")
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_profile_that_takes_a_login_is_left_to_the_aws_command_line() {
    need_tools(&["aws"]);
    let (s3, namespace) = (S3::start("8353"), Namespace::solo("profiled"));
    let options = json!({
        "aws_endpoint": format!("http://{GATEWAY}:{}", s3.0), "aws_allow_http": "true",
        "aws_access_key_id": "coroner", "aws_secret_access_key": "coroner-secret",
    });
    let config =
        json!({"watch": {"namespaces": [namespace.name]}, "archive": {"url": "s3://coroner/a", "options": options}});
    let _operator = Operator::install(&namespace, json!({"config": config}));
    s3.assert_holds("long", &fail_with_a_long_log(&namespace));

    let keys = json!({"Version": 1, "AccessKeyId": "coroner", "SecretAccessKey": "coroner-secret"});
    let log = s3.read_with_a_profile(&namespace, "job/long", &format!("credential_process = echo '{keys}'"));
    assert!(log.unwrap() == whole_log());
    // With no cached token, `aws` gives up before it makes any request.
    let sso = "sso_start_url = https://127.0.0.1:1\nsso_region = us-east-1\nsso_account_id = 1\nsso_role_name = ops";
    let said = s3.read_with_a_profile(&namespace, "job/long", sso).unwrap_err();
    assert!(said.contains("cannot use the AWS profile \"ops\"") && said.contains("SSO"), "{said}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_azure_keeps_the_whole_log_and_the_latest_report() {
    let (port, namespace) = (free_port().to_string(), Namespace::solo("azure"));
    let _azurite = Server::start(command("hack/azurite").arg(&port));
    let endpoint = format!("http://127.0.0.1:{port}/coroner");
    // An account's shared access signature, made without any of Coroner's code.
    let signed = "coroner\nrwc\nb\nco\n\n2099-01-01T00:00:00Z\n\n\n2019-12-12\n";
    let signature = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, b"coroner-secret"), signed.as_bytes());
    let signature = BASE64_STANDARD.encode(signature).replace('+', "%2B");
    let request = |method: &str, path: &str| {
        let url = format!("{endpoint}/{path}sv=2019-12-12&ss=b&srt=co&sp=rwc&se=2099-01-01T00:00:00Z&sig={signature}");
        attempt(command("curl").args(["-fsS", "--noproxy", "*", "-X", method, &url]), "")
    };
    eventually_within(seconds(600), "Azurite makes a container", || request("PUT", "logs?restype=container&").ok());

    let options = json!({
        "azure_storage_account_name": "coroner", "azure_storage_account_key": BASE64_STANDARD.encode("coroner-secret"),
        "azure_storage_endpoint": endpoint, "azure_allow_http": "true",
    });
    let config = json!({"archive": {"url": "az://logs/a", "options": options}});
    let operator = Operator::local(&namespace, config.clone(), &kubeconfig());
    let occurrence = fail_with_a_long_log(&namespace);
    let (folder, _) = occurrence["log"]["archive"]["url"].as_str().unwrap().rsplit_once('/').unwrap();
    until("the report has been replaced by one with its phase", || {
        let json = request("GET", &format!("{}/report.json?", folder.trim_start_matches("az://"))).unwrap_or_default();
        serde_json::from_str::<Value>(&json).is_ok_and(|report| report["status"]["phase"].is_string())
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, config.to_string()).unwrap();
    let logs = ["logs", "--full", "-n", &namespace.name, "job/long", "--config", file.path().to_str().unwrap()];
    let log = eventually("the log is archived", || attempt(command(BINARY).args(logs).env("NO_PROXY", "*"), "").ok());
    assert!(log == whole_log());
    assert_eq!(operator.metrics().sum("coroner_archive_uploads_total", &[("outcome", "failed")]), 0.0);
}
