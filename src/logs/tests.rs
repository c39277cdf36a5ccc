//! Answers that a real cluster gives only by chance, from a scripted API server.

use std::io;

use axum::{body::Body, extract::Request, response::Response};
use futures::{StreamExt, stream};
use jiff::Timestamp;
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::*;
use crate::api::{Confidence, MissingLog, Occurrence, Symptom, Termination};
use crate::engine::diagnose::Catalogue;

const GONE: &str = "unable to retrieve container logs for containerd://ours";

pub enum Reply {
    Text(String),
    Status(u16, &'static str),
    /// The text, and then a lost connection.
    Broken(String),
    /// The text, and then silence.
    Open(String),
    /// The text, once it is sent.
    Later(tokio::sync::oneshot::Receiver<String>),
    Hung,
}

pub struct Asked {
    pod: String,
    is_log: bool,
    previous: bool,
    follow: bool,
}

fn at(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

fn stamped(second: i64, text: &str) -> String {
    let stamp = format!("{:.9}", at(second));
    text.lines().map(|line| format!("{stamp} {line}\n")).collect()
}

impl Reply {
    pub fn lines(second: i64, text: &str) -> Self {
        Self::Text(stamped(second, text))
    }

    fn pod(uid: &str, mut status: Value) -> Self {
        status["name"] = json!("main");
        let metadata = json!({"uid": uid, "creationTimestamp": at(if uid == "uid" { 5 } else { 20 })});
        Self::Text(json!({"metadata": metadata, "status": {"containerStatuses": [status]}}).to_string())
    }

    fn running() -> Self {
        Self::pod("uid", json!({"containerID": "containerd://ours", "state": {"running": {}}}))
    }

    async fn into_response(self) -> Response {
        let first = |text| stream::iter([Ok::<String, io::Error>(text)]);
        Response::new(match self {
            Self::Text(text) => text.into(),
            Self::Broken(text) => Body::from_stream(first(text).chain(stream::iter([Err(io::Error::other("reset"))]))),
            Self::Open(text) => Body::from_stream(first(text).chain(stream::pending())),
            Self::Later(text) => Body::from_stream(stream::once(text)),
            Self::Status(code, text) => return Response::builder().status(code).body(text.into()).unwrap(),
            Self::Hung => std::future::pending().await,
        })
    }
}

pub struct Server {
    client: kube::Client,
    pub registry: Registry,
}

impl Server {
    pub fn new(script: impl FnMut(Asked) -> Reply + Send + 'static) -> Self {
        let script = Arc::new(Mutex::new(script));
        let router = axum::Router::new().fallback(move |request: Request| {
            let uri = request.uri().to_string();
            let pod = uri.split(['/', '?']).nth(6).unwrap().to_owned();
            let [is_log, previous, follow] = ["/log?", "previous=true", "follow=true"].map(|part| uri.contains(part));
            script.lock()(Asked { pod, is_log, previous, follow }).into_response()
        });
        Self { client: kube::Client::new(router, "default"), registry: Registry::default() }
    }

    pub fn logs(&self, config: &Config) -> Arc<Logs> {
        let redactor = Arc::new(Redactor::new(&config.redaction).unwrap());
        Logs::new(self.client.clone(), config, redactor, Arc::new(Catalogue::new(&[]).unwrap()), &self.registry)
    }

    pub fn metric(&self, series: &str) -> usize {
        let all = self.registry.encode().unwrap();
        let value = all.lines().find_map(|line| line.strip_prefix("coroner_")?.strip_prefix(series)?.strip_prefix(' '));
        value.unwrap().parse().unwrap()
    }

    pub async fn until(&self, holds: impl Fn() -> bool) {
        let polling = async {
            while !holds() {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(60), polling).await.unwrap();
    }
}

/// It ran from second 10 to second 20.
pub fn instance() -> ContainerInstance {
    ContainerInstance { finished_at: Some(at(20)), ..running("ours") }
}

fn running(name: &str) -> ContainerInstance {
    ContainerInstance {
        namespace: "shop".into(),
        pod: name.into(),
        pod_uid: "uid".into(),
        node: "node".into(),
        container: "main".into(),
        container_id: format!("containerd://{name}"),
        started_at: Some(at(10)),
        ..Default::default()
    }
}

async fn read(script: impl FnMut(Asked) -> Reply + Send + 'static) -> (String, Option<MissingLog>) {
    let log = Server::new(script).logs(&Config::default()).read(&instance()).await;
    (log.text, log.missing)
}

fn kept(text: &str) -> (String, Option<MissingLog>) {
    (text.to_owned(), None)
}

fn lost(reason: MissingLog) -> (String, Option<MissingLog>) {
    (String::new(), Some(reason))
}

#[tokio::test]
async fn the_kubelets_error_is_not_a_log_but_the_same_words_from_the_container_are() {
    assert_eq!(read(|_| Reply::Text(GONE.into())).await, lost(MissingLog::Gone));
    assert_eq!(read(|_| Reply::Text("failed to open log file \"/a\"".into())).await, lost(MissingLog::Gone));
    assert_eq!(read(|_| Reply::lines(11, GONE)).await, kept(&format!("{GONE}\n")));
}

#[tokio::test]
async fn says_why_a_request_failed() {
    assert_eq!(read(|_| Reply::Status(403, "no")).await, lost(MissingLog::Forbidden));
    assert_eq!(read(|_| Reply::Status(404, "no")).await, lost(MissingLog::Gone));
    assert_eq!(read(|_| Reply::Status(500, "dial tcp")).await, lost(MissingLog::KubeletUnreachable));
}

#[tokio::test]
async fn an_empty_answer_is_an_empty_log_only_if_it_stays_so() {
    let silent = |asked: Asked| match asked {
        Asked { is_log: false, .. } => Reply::running(),
        Asked { previous: true, .. } => Reply::Status(400, "previous terminated container not found"),
        _ => Reply::Text(String::new()),
    };
    assert_eq!(read(silent).await, kept(""));
    let mut answers = ["", GONE].into_iter();
    assert_eq!(read(move |_| Reply::Text(answers.next().unwrap().into())).await, lost(MissingLog::Gone));
}

#[tokio::test]
async fn finds_the_instance_when_the_kubelet_is_ahead_of_the_status() {
    for next_started in [21, 30] {
        let script = move |asked: Asked| match asked {
            Asked { is_log: false, .. } => Reply::running(),
            Asked { previous: true, .. } => Reply::lines(15, "ours"),
            _ => Reply::lines(next_started, "the next run's"),
        };
        assert_eq!(read(script).await, kept("ours\n"));
    }
}

#[tokio::test]
async fn never_keeps_a_namesakes_log() {
    let script = |asked: Asked| match asked {
        Asked { is_log: false, .. } => Reply::pod("another", json!({"containerID": "containerd://other"})),
        _ => Reply::lines(20, "the namesake's"),
    };
    assert_eq!(read(script).await, lost(MissingLog::Replaced));
}

#[tokio::test]
async fn when_the_pod_cannot_be_read_an_instant_exit_is_kept_only_if_it_had_no_other_run() {
    for (is_only_run, text) in [(true, "last words\n"), (false, "")] {
        let server =
            Server::new(|asked| if asked.is_log { Reply::lines(20, "last words") } else { Reply::Status(429, "busy") });
        let log = server.logs(&Config::default()).read(&ContainerInstance { is_only_run, ..instance() }).await;
        assert_eq!(log.text, text);
    }
}

#[tokio::test]
async fn a_broken_response_is_asked_for_again_and_else_kept_with_a_mark() {
    for (second, expected) in [
        (Reply::lines(11, "one\ntwo"), "one\ntwo\n".to_owned()),
        (Reply::Status(404, ""), format!("one\n{ENDS_EARLY}")),
    ] {
        let mut answers = [Reply::Broken(stamped(11, "one")), second].into_iter();
        assert_eq!(read(move |_| answers.next().unwrap()).await, kept(&expected));
    }
}

#[tokio::test]
async fn hung_kubelets_hold_up_no_other_node() {
    let server = Server::new(|asked| if asked.pod == "ours" { Reply::lines(11, "fine") } else { Reply::Hung });
    let logs = server.logs(&Config::parse("logs: {readTimeout: 1h}").unwrap());
    let on_hung_node = |index: usize| {
        let (logs, instance) = (logs.clone(), ContainerInstance { node: (index % 12).to_string(), ..running("hung") });
        tokio::spawn(async move { logs.read(&instance).await })
    };
    let hung: Vec<_> = (0..240).map(on_hung_node).collect();
    tokio::task::yield_now().await;
    assert_eq!(logs.read(&instance()).await.text, "fine\n");
    assert!(hung.iter().all(|read| !read.is_finished()));
}

#[tokio::test]
async fn a_read_that_gets_no_answer_ends() {
    let logs = Server::new(|_| Reply::Hung).logs(&Config::parse("logs: {readTimeout: 50ms}").unwrap());
    assert_eq!(logs.read(&instance()).await.missing, Some(MissingLog::KubeletUnreachable));
}

#[tokio::test]
async fn a_followed_log_outlasts_its_pod_and_a_broken_stream() {
    let mut streams = [Reply::Broken(stamped(11, "one")), Reply::lines(11, "one\ntoken=abc")].into_iter();
    let server = Server::new(move |asked| match asked {
        Asked { is_log: false, .. } => Reply::running(),
        Asked { follow: true, .. } => streams.next().unwrap(),
        _ => Reply::Status(404, "gone"),
    });
    let logs = server.logs(&Config::default());
    logs.follow(running("ours"), Risk::Unowned);
    server.until(|| server.metric("log_streams_opened_total") == 2).await;
    let log = logs.read(&running("ours")).await;
    assert_eq!((log.text.as_str(), log.source), ("one\ntoken=[REDACTED]\n", Some(LogSource::Followed)));
    logs.release("containerd://ours");
    assert_eq!(logs.read(&instance()).await.missing, Some(MissingLog::Gone));
}

#[tokio::test]
async fn a_reopened_stream_that_gives_no_line_leaves_the_earlier_ones() {
    for second in [Reply::Text(String::new()), Reply::Broken(String::new()), Reply::Text(GONE.into())] {
        let mut streams = [Reply::Broken(stamped(11, "last words")), second].into_iter();
        let server = Server::new(move |asked| match asked {
            Asked { is_log: false, .. } => Reply::running(),
            Asked { follow: true, .. } => streams.next().unwrap_or(Reply::Status(404, "gone")),
            _ => Reply::Status(404, "gone"),
        });
        let logs = server.logs(&Config::default());
        logs.follow(running("ours"), Risk::Dying);
        server.until(|| server.metric("log_streams_opened_total") == 2).await;
        assert_eq!(logs.read(&instance()).await.text, format!("last words\n{ENDS_EARLY}"));
    }
}

#[tokio::test]
async fn a_stream_that_ended_with_its_container_is_whole_however_long_the_status_lags() {
    let words = || stamped(11, "last words");
    let check = async |second: Reply, finished_at: Option<Timestamp>, mark: &str| {
        let mut streams = [Reply::Text(words()), second].into_iter();
        let server = Server::new(move |asked| match asked {
            Asked { is_log: false, .. } => Reply::running(),
            Asked { follow: true, .. } => streams.next().unwrap_or(Reply::Status(404, "gone")),
            _ => Reply::Status(404, "gone"),
        });
        let logs = server.logs(&Config::default());
        logs.follow(running("ours"), Risk::Dying);
        server.until(|| server.metric("log_streams_opened_total") == 2).await;
        let log = logs.read(&ContainerInstance { finished_at, ..instance() }).await;
        assert_eq!(log.text, format!("last words\n{mark}"));
    };
    tokio::join!(
        check(Reply::Text(String::new()), Some(at(20)), ""),
        check(Reply::Text(GONE.into()), Some(at(20)), ""),
        check(Reply::Text(words() + "failed to watch directory \"/var/log/pods/shop\""), Some(at(20)), ""),
        // An evicted container can end as ContainerStatusUnknown, which has no times.
        check(Reply::Text(GONE.into()), None, ""),
        // This container outlived the stream, which a kubelet's restart had cut.
        check(Reply::Text(GONE.into()), Some(Timestamp::MAX), ENDS_EARLY),
    );
}

#[tokio::test]
async fn a_stream_that_stops_short_of_the_exit_waits_for_a_slow_read() {
    let read = async |last_line: i64| {
        let (answer, answered) = tokio::sync::oneshot::channel();
        let mut answered = Some(answered);
        let server = Server::new(move |asked| match asked {
            Asked { is_log: false, .. } => Reply::running(),
            Asked { follow: true, .. } => Reply::Text(stamped(11, "one") + &stamped(last_line, "two")),
            _ => Reply::Later(answered.take().unwrap()),
        });
        let logs = server.logs(&Config::default());
        logs.follow(running("ours"), Risk::Unowned);
        server.until(|| server.metric("log_read_bytes_total{method=\"follow\"}") > 0).await;
        if last_line < 20 {
            tokio::spawn(async move {
                tokio::time::sleep(PATIENCE * 2).await;
                answer.send(stamped(19, "after the rotation"))
            });
        }
        logs.read(&instance()).await.text
    };
    assert_eq!(tokio::join!(read(15), read(20)), ("after the rotation\n".into(), "one\ntwo\n".into()));
}

#[tokio::test]
async fn a_read_waits_for_a_dying_container_that_is_still_printing() {
    let (print, printed) = tokio::sync::oneshot::channel();
    let mut printed = Some(printed);
    let server = Server::new(move |asked| match asked {
        Asked { is_log: false, .. } => Reply::running(),
        Asked { follow: true, .. } => Reply::Later(printed.take().unwrap()),
        _ => Reply::lines(11, "working"),
    });
    let logs = server.logs(&Config::default());
    logs.follow(running("ours"), Risk::Dying);
    let read = tokio::spawn(async move { logs.read(&running("ours")).await });
    server.until(|| server.metric("log_read_bytes_total{method=\"read\"}") > 0).await;
    print.send(stamped(11, "working") + &stamped(12, "stopping")).unwrap();
    assert_eq!(read.await.unwrap().text, "working\nstopping\n");
}

#[tokio::test]
async fn a_stream_that_reaches_a_namesake_is_closed_and_not_kept() {
    let server = Server::new(|asked| match asked {
        Asked { is_log: false, .. } => Reply::pod("another", json!({"containerID": "containerd://other"})),
        Asked { follow: true, .. } => Reply::Open(stamped(21, "the namesake's")),
        _ => Reply::lines(21, "the namesake's"),
    });
    let logs = server.logs(&Config::default());
    logs.follow(running("ours"), Risk::Dying);
    server.until(|| server.metric("log_streams{risk=\"dying\"}") == 0).await;
    assert_eq!(logs.read(&running("ours")).await.missing, Some(MissingLog::Replaced));
}

#[tokio::test]
async fn streams_wait_for_a_free_slot_and_can_be_switched_off() {
    let script = |asked: Asked| if asked.is_log { Reply::Open(stamped(11, "up")) } else { Reply::Status(404, "") };
    let server = Server::new(script);
    let logs = server.logs(&Config::parse("logs: {follow: {maxStreams: 2}}").unwrap());
    ["a", "b", "c"].into_iter().for_each(|name| logs.follow(running(name), Risk::Unowned));
    server.until(|| server.metric("log_streams_opened_total") == 2).await;
    assert_eq!(server.metric("log_streams_waiting"), 1);
    logs.release("containerd://a");
    server.until(|| server.metric("log_streams_opened_total") == 3).await;

    let server = Server::new(script);
    server.logs(&Config::parse("logs: {follow: {enabled: false}}").unwrap()).follow(running("a"), Risk::Dying);
    assert_eq!(server.metric("log_streams{risk=\"dying\"}") + server.metric("log_streams_waiting"), 0);
}

#[tokio::test]
async fn a_log_that_may_be_the_next_runs_is_not_diagnosed_with_confidence() {
    let removed = |id| Reply::Text(format!("unable to retrieve container logs for containerd://{id}"));
    for (previous, is_in_doubt) in [
        (Reply::Status(400, "previous terminated container not found"), false),
        (Reply::lines(5, "the run before"), false),
        (removed("earlier"), false),
        (Reply::lines(20, "ours, so the kubelet has moved on"), true),
        (removed("ours"), true),
        (Reply::Status(404, "gone"), true),
    ] {
        let mut previous = Some(previous);
        let server = Server::new(move |asked| match asked {
            Asked { is_log: false, .. } => Reply::running(),
            Asked { previous: true, .. } => previous.take().unwrap(),
            _ => Reply::lines(20, "ModuleNotFoundError: No module named 'yaml'"),
        });
        let log = server.logs(&Config::default()).read(&instance()).await;
        assert_eq!(log.may_be_next_run, is_in_doubt);
        let termination = Some(Termination { exit_code: 1, started_at: Some(at(10)), ..Termination::default() });
        let occurrence = Occurrence { symptom: Symptom::Exited, termination, log: Some(log), ..Occurrence::default() };
        let finding = Catalogue::new(&[]).unwrap().diagnose_occurrence(&occurrence);
        assert_eq!(finding.confidence, if is_in_doubt { Confidence::Low } else { Confidence::High });
    }
}

fn impatient(server: &Server, longest_wait: Duration) -> Logs {
    let mut logs = Arc::into_inner(server.logs(&Config::default())).unwrap();
    (logs.rereads.longest_wait, logs.rereads.spacing) = (longest_wait, Duration::ZERO);
    logs
}

#[tokio::test]
async fn a_log_is_read_again_when_its_kubelet_returns() {
    // A kubelet that has just started does not know its Pods yet.
    let mut refusals = [500; 8].into_iter().chain([404]);
    let server = Server::new(move |_| refusals.next().map_or(Reply::lines(11, "kept"), |code| Reply::Status(code, "")));
    let logs = impatient(&server, Duration::from_hours(1));
    assert!(is_worth_rereading(&logs.read(&instance()).await));
    assert_eq!(logs.reread(&instance()).await.unwrap().text, "kept\n");
}

#[tokio::test]
async fn rereading_ends_when_the_container_is_gone_or_the_kubelet_stays_away() {
    for (code, longest_wait) in [(404, Duration::from_hours(1)), (500, Duration::from_millis(10))] {
        let server = Server::new(move |_| Reply::Status(code, ""));
        assert_eq!(impatient(&server, longest_wait).reread(&instance()).await, None);
    }
}
