use std::{fs, io::Read};

use proptest::{prelude::*, test_runner::RngSeed};
use tempfile::TempDir;

use super::{packer::START_CUT, *};
use crate::{
    config,
    logs::tests::{Reply, Server, instance},
    model::Sink,
    text::redact::Redactor,
};

fn archive(server: &Server, folder: &std::path::Path, settings: config::Archive) -> Arc<Archive> {
    let archive = config::Archive { url: Some(format!("file://{}/", folder.display())), ..settings };
    let config = Config { archive, ..Config::default() };
    Archive::new(&config, server.logs(&config), &server.registry).unwrap().unwrap()
}

async fn read_back(link: &ArchiveLink) -> String {
    String::from_utf8(fetch(&link.url, &BTreeMap::new()).await.unwrap()).unwrap()
}

fn numbered(lines: usize) -> String {
    (0..lines).map(|line| format!("line {line} {:x}\n", line.wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect()
}

#[tokio::test]
async fn keeps_the_whole_masked_log_with_the_report_beside_it() {
    let (folder, text) = (TempDir::new().unwrap(), numbered(20_000));
    let server = Server::new(move |_| Reply::lines(11, &format!("password=abc\n{}", numbered(20_000))));
    let archive = archive(&server, folder.path(), config::Archive::default());
    let link = archive.keep(archive.read(&instance()), &Log::default(), "shop", "web-1", "../a b").unwrap();
    let mut report = FailureReport::new("web-1", Default::default());
    report.metadata.namespace = Some("shop".into());
    archive.keep_report(&report);
    archive.drained().await;
    assert!(link.url.ends_with("/shop/web-1/.._a_b.log.gz"), "{}", link.url);
    assert_eq!(read_back(&link).await, format!("password=[REDACTED]\n{text}"));
    let json = fs::read(folder.path().join("shop/web-1/report.json")).unwrap();
    assert_eq!(serde_json::from_slice::<FailureReport>(&json).unwrap(), report);
}

#[tokio::test]
async fn the_tail_stands_in_for_a_log_that_is_gone() {
    let (folder, server) = (TempDir::new().unwrap(), Server::new(|_| Reply::Status(404, "gone")));
    let archive = archive(&server, folder.path(), config::Archive::default());
    let tail = Log { text: "last\n".into(), truncated: true, ..Log::default() };
    let link = archive.keep(archive.read(&instance()), &tail, "shop", "web-1", "a").unwrap();
    archive.drained().await;
    assert_eq!(read_back(&link).await, format!("{START_CUT}last\n"));
}

#[tokio::test]
async fn a_log_whose_tail_was_lost_is_linked_only_once_the_whole_has_been_read() {
    let (folder, server) = (TempDir::new().unwrap(), Server::new(|_| Reply::lines(11, "last words")));
    let archive = archive(&server, folder.path(), config::Archive::default());
    let lost = Log::missing(crate::api::MissingLog::Overloaded, "");
    assert_eq!(archive.keep(archive.read(&instance()), &lost, "shop", "web-1", "a"), None);

    let mut whole = archive.read(&instance());
    whole.packed.wait_for(Option::is_some).await.unwrap();
    let link = archive.keep(whole, &lost, "shop", "web-1", "b").unwrap();
    archive.drained().await;
    assert_eq!(read_back(&link).await, "last words\n");
}

#[tokio::test]
async fn a_full_spool_cuts_starts_and_keeps_every_end_through_an_outage() {
    let (folder, server) = (TempDir::new().unwrap(), Server::new(|_| Reply::lines(11, &numbered(20_000))));
    let blocked = folder.path().join("store");
    fs::write(&blocked, "a file where the folder should be").unwrap();
    let archive =
        archive(&server, &blocked, config::Archive { spool_bytes: config::Bytes(600 << 10), ..Default::default() });
    let mut links = Vec::new();
    for id in ["a", "b", "c", "d"] {
        let mut whole = archive.read(&instance());
        whole.packed.changed().await.unwrap();
        links.push(archive.keep(whole, &Log::default(), "shop", "web-1", id).unwrap());
    }
    server.until(|| server.metric("archive_overflows_total{loss=\"block\"}") > 0).await;
    server.until(|| server.metric("archive_uploads_total{outcome=\"failed\"}") > 0).await;
    assert!(server.metric("archive_spool_bytes") <= 600 << 10);
    fs::remove_file(&blocked).unwrap();
    archive.drained().await;
    for link in &links {
        let log = read_back(link).await;
        assert!(log.len() > 50_000 && numbered(20_000).ends_with(log.trim_start_matches(START_CUT)));
    }
}

/// A bucket that, like Google's, refuses to replace an object for one who may not delete.
#[derive(Default)]
struct Bucket {
    objects: BTreeMap<String, Vec<u8>>,
    /// It refuses every name that holds this.
    forbidden: Option<&'static str>,
    requests: usize,
}

async fn google(server: &Server) -> (Arc<Archive>, Arc<parking_lot::Mutex<Bucket>>) {
    #[allow(deprecated, reason = "ring is the only provider that is built")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let bucket = Arc::new(parking_lot::Mutex::new(Bucket::default()));
    let served = bucket.clone();
    let put = move |uri: http::Uri, body: bytes::Bytes| async move {
        let name = uri.path().replace("%2F", "/").replace("%2E", ".").replace("%2D", "-");
        let mut bucket = served.lock();
        bucket.requests += 1;
        if bucket.objects.contains_key(&name) || bucket.forbidden.is_some_and(|word| name.contains(word)) {
            return Err(http::StatusCode::FORBIDDEN);
        }
        bucket.objects.insert(name, body.into());
        Ok([("etag", "1")])
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, axum::Router::new().fallback(put)).into_future());

    let account = serde_json::json!({
        "gcs_base_url": endpoint, "disable_oauth": true, "client_email": "", "private_key": "", "private_key_id": "",
    });
    let options = [("google_service_account_key".into(), account.to_string()), ("allow_http".into(), "true".into())];
    let archive = config::Archive { url: Some("gs://logs/a".into()), options: options.into(), ..Default::default() };
    let config = Config { archive, ..Config::default() };
    (Archive::new(&config, server.logs(&config), &server.registry).unwrap().unwrap(), bucket)
}

async fn keep_version(archive: &Arc<Archive>, name: &str, count: i64) {
    let mut report = FailureReport::new(name, Default::default());
    (report.metadata.namespace, report.metadata.generation) = (Some("shop".into()), Some(count));
    archive.keep_report(&report);
    archive.drained().await;
}

#[tokio::test]
async fn a_store_that_will_not_replace_a_report_gets_the_later_version_beside_it() {
    let server = Server::new(|_| Reply::Status(404, "gone"));
    let (archive, bucket) = google(&server).await;
    keep_version(&archive, "web", 1).await;
    keep_version(&archive, "web", 2).await;
    let objects = bucket.lock().objects.clone();
    let version = |json: &[u8]| serde_json::from_slice::<FailureReport>(json).unwrap().metadata.generation.unwrap();
    let stored: Vec<_> = objects.iter().map(|(name, json)| (name.as_str(), version(json))).collect();
    assert!(
        matches!(stored[..], [(later, 2), ("/logs/a/shop/web/report.json", 1)] if later.contains("/web/report-2")),
        "{stored:?}"
    );
    assert_eq!(server.metric("archive_uploads_total{outcome=\"failed\"}"), 0);
}

#[tokio::test]
async fn what_is_refused_waits_for_a_sign_that_it_may_be_taken_and_is_then_given_up() {
    let server = Server::new(|_| Reply::Status(404, "gone"));
    let (archive, bucket) = google(&server).await;
    bucket.lock().forbidden = Some("/");
    tokio::join!(keep_version(&archive, "mended", 1), keep_version(&archive, "never", 1));
    assert_eq!(bucket.lock().requests, 2 * 3 * 2, "each is tried three times under two names");
    assert!(server.metric("archive_spool_bytes") > 0);

    bucket.lock().forbidden = Some("never");
    keep_version(&archive, "next", 1).await;
    let names: Vec<_> = bucket.lock().objects.keys().cloned().collect();
    assert_eq!(names, ["/logs/a/shop/mended/report.json", "/logs/a/shop/next/report.json"]);
    assert_eq!(
        (server.metric("archive_overflows_total{loss=\"refused\"}"), server.metric("archive_spool_bytes")),
        (1, 0)
    );
}

#[test]
fn says_what_is_wrong_with_the_settings() {
    let credentials =
        [("aws_access_key_id", "a"), ("aws_secret_access_key", "b"), ("aws_endpoint", "http://127.0.0.1:1")];
    let mut options: BTreeMap<_, _> = credentials.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
    options.insert("aws_endpiont".into(), String::new());
    for (url, expected) in [
        ("bucket", "URL is not valid"),
        ("ftp://127.0.0.1/a", "write s3://BUCKET"),
        ("s3://a:b@bucket", "no password"),
        ("s3://bucket", "option \"aws_endpiont\""),
    ] {
        let error = Store::open(url, &options).err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_secret_is_masked_by_its_value_many_blocks_later() {
    let mut secrets = crate::api::Secrets::default();
    secrets.insert("marmalade");
    let redactor = Arc::new(Redactor::new(&config::Redaction::default()).unwrap());
    let allowance = Allowance::new(usize::MAX, prometheus::IntCounter::new("unused", "Unused.").unwrap());
    let mut packer = Packer::new(redactor, &secrets, usize::MAX, allowance);
    let text = format!("password=swordfish\n{}got swordfish and marmalade\n", "working\n".repeat(60_000));
    text.as_bytes().chunks(8192).for_each(|chunk| packer.push(chunk));
    let compressed: Vec<u8> = packer.finish(true).into_upload().parts.into_iter().flatten().collect();
    let mut log = String::new();
    flate2::read::MultiGzDecoder::new(compressed.as_slice()).read_to_string(&mut log).unwrap();
    assert!(log.ends_with("working\ngot [REDACTED] and [REDACTED]\n"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn blocks_split_no_secret_and_keep_to_the_limit(
        gap in prop::sample::select(vec!["\n", " "]),
        secret_bytes in 64..9000_usize,
        chunk in 100..70_000_usize,
        max_bytes in 1000..600_000_usize,
    ) {
        let material = "Zq8x".repeat(16);
        let marker = |edge: &str| format!("-----{edge} {} KEY-----", "PRIVATE");
        let key = format!("{}{gap}{}{}", marker("BEGIN"), format!("{material}{gap}").repeat(secret_bytes / 64), marker("END"));
        let unit = format!("é \x1b[1mtoken\x1b[0m={}{gap}{key}{gap}", material.repeat(secret_bytes / 64));
        let text = unit.repeat(400_000 / unit.len()) + "the end";
        let redactor = Arc::new(Redactor::new(&config::Redaction::default()).unwrap());
        let mut packer = Packer::new(redactor, &Default::default(), max_bytes, Allowance::new(usize::MAX, prometheus::IntCounter::new("unused", "Unused.").unwrap()));
        text.as_bytes().chunks(chunk).for_each(|chunk| packer.push(chunk));
        let compressed: Vec<u8> = packer.finish(true).into_upload().parts.into_iter().flatten().collect();
        let mut log = String::new();
        flate2::read::MultiGzDecoder::new(compressed.as_slice()).read_to_string(&mut log).unwrap();
        prop_assert!(log.len() <= max_bytes && log.ends_with("the end"));
        prop_assert!(!log.contains(['Z', '8', char::REPLACEMENT_CHARACTER, '\x1b']));
    }
}
