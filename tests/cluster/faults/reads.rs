//! Faults that befall watches, lists and log reads.

use std::time::Instant;

use super::{proxy::*, trial::*};
use crate::support::*;

fn has_fault(request: &Request) -> bool {
    request.fault.is_some()
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_relist_finds_what_vanished_and_counts_nothing_twice() {
    let trial = Trial::new("relist", json!({"watch": {"timeout": "3s"}}));
    let namespace = &trial.namespace;
    trial.assert_reports("lingering");
    namespace.create(&pod("vanishing", "exit 3"));
    namespace.await_report("vanishing", |report| report["status"]["phase"] == "Active");

    trial.proxy.inject(Fault::Unavailable, |request| request.watches("pods"));
    trial.await_watch("pods", false);
    namespace.kubectl(&["delete", "pod", "vanishing"]);
    namespace.create(&failing_job("unseen"));
    namespace.create(&failing_job("missed"));
    remove_pods(namespace, "missed");
    await_failed(namespace, "unseen");

    let expired_at = Instant::now();
    trial.proxy.inject(Fault::Expire, |request| request.watches("pods"));
    trial.await_requests(1, |request| request.lists("pods") && request.at > expired_at);
    trial.proxy.clear();
    trial.await_log(&["pods in", "listing again"]);
    trial.await_watch("pods", true);

    let vanished = namespace.await_report("vanishing", |report| report["status"]["reason"] == "Removed");
    assert_eq!(vanished["spec"]["count"], 1);
    // Its Pod came and went unseen, so there is only the Job's word for it.
    let missed = namespace.await_report("missed", |report| report["spec"]["outcome"] == "Failed");
    assert_eq!(missed["spec"]["count"], 1);
    trial.assert_recovers("unseen");
    trial.assert_recovers("lingering");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_watch_that_goes_silent_is_opened_again() {
    let trial = Trial::new("silent", json!({"watch": {"timeout": "3s"}}));
    trial.proxy.inject(Fault::Stall, |request| request.watches("pods"));
    trial.namespace.create(&failing_job("unseen"));
    trial.await_api_error("watch", "stalled");
    trial.await_log(&["went silent"]);
    let waits = gaps(&trial.await_requests(2, has_fault));
    assert!(waits.iter().all(|wait| *wait >= seconds(3)), "{waits:?}");

    trial.proxy.clear();
    trial.assert_recovers("unseen");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_watch_that_keeps_ending_is_not_opened_in_a_tight_loop() {
    let trial = Trial::new("cut", json!({}));
    trial.proxy.inject(Fault::CutShort, |request| request.watches("pods"));
    trial.namespace.create(&failing_job("unseen"));
    let tries = trial.await_requests(5, has_fault);
    assert!(tries[4].at - tries[0].at >= seconds(2), "{:?}", gaps(&tries[..5]));

    trial.proxy.clear();
    trial.assert_recovers("unseen");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_list_that_hangs_is_given_up() {
    let trial = Trial::new("hung-list", json!({}));
    trial.proxy.follow(|request| match request {
        _ if request.watches("pods") => Some(Fault::Expire),
        _ if request.lists("pods") => Some(Fault::Stall),
        _ => None,
    });
    trial.await_requests(1, |request| request.fault == Some(Fault::Stall));
    trial.namespace.create(&failing_job("unseen"));
    trial.await_watch("pods", false);
    trial.await_log(&["pods in", "did not answer in time"]);
    trial.await_requests(3, |request| request.fault == Some(Fault::Stall));
    assert!(!trial.has_logged(&["pods in", "works again"]));

    trial.proxy.clear();
    trial.assert_recovers("unseen");
    trial.await_watch("pods", true);
    assert!(trial.proxy.requests(|request| request.fault == Some(Fault::Stall)).len() <= 3);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_partition_of_a_minute_loses_nothing() {
    let trial = Trial::new("partition", json!({"watch": {"timeout": "20s"}}));
    trial.proxy.inject(Fault::Unavailable, Request::writes_report);
    trial.hold("held");

    let began = Instant::now();
    trial.proxy.inject(Fault::Hang, |_| true);
    trial.namespace.create(&failing_job("unseen"));
    trial.await_metric("coroner_leader", &[], |leads| leads == 0.0);
    trial.await_log(&["cannot read or renew the Lease"]);
    trial.await_watch("pods", false);
    trial.await_api_error("watch", "timeout");
    trial.until("a minute has passed", || began.elapsed() >= seconds(60));
    let (tries, lasted) = (trial.proxy.requests(|request| request.at > began).len(), began.elapsed());
    assert!(tries as u64 <= lasted.as_secs(), "{tries} requests in {lasted:?}");

    trial.proxy.clear();
    trial.await_watch("pods", true);
    trial.assert_recovers("held");
    trial.assert_recovers("unseen");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_kubelet_that_never_answers_costs_only_the_log() {
    let trial = Trial::new("kubelet", json!({}));
    trial.proxy.inject(Fault::Hang, |request| request.is_on("log"));
    trial.namespace.create(&failing_job("mute"));
    trial.await_metric("coroner_log_captures_total", &[("outcome", "lost_kubelet_unreachable")], |lost| lost > 0.0);
    let report = trial.namespace.await_report("mute", |report| report["spec"]["outcome"] == "Failed");
    let (spec, occurrence) = (&report["spec"], &report["spec"]["occurrences"][0]);
    assert_eq!((&spec["count"], &occurrence["termination"]["exitCode"]), (&json!(1), &json!(3)));
    assert_eq!(occurrence["log"]["missing"], "KubeletUnreachable");
    trial.await_log(&["cannot read a log"]);
    assert!(trial.proxy.requests(has_fault).len() <= 4);

    trial.proxy.clear();
    trial.assert_reports("heard");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_an_undecodable_pod_stops_no_other_in_a_watch_or_a_list() {
    let mut trial = Trial::new("undecodable", json!({}));
    let garble = Fault::Garble(r#""name":"odd","image""#, r#""name":["odd"],"image""#);
    trial.proxy.inject(garble, |request| request.is_on("pods"));
    let assert_passes_over = |trial: &Trial| {
        trial.await_metric("coroner_undecodable_objects_total", &[("resource", "pods")], |count| count > 0.0);
        trial.await_log(&["cannot be decoded", &format!("{}/odd-", trial.namespace)]);
        trial.await_watch("pods", true);
    };
    trial.namespace.create(&failing_job("odd"));
    trial.assert_reports("watched");
    assert_passes_over(&trial);
    assert_eq!(trial.proxy.requests(|request| request.lists("pods")).len(), 1);

    trial.operator.kill();
    trial.namespace.create(&failing_job("listed"));
    await_failed(&trial.namespace, "listed");
    trial.restart();
    assert_passes_over(&trial);
    trial.assert_recovers("listed");
    trial.assert_recovers("watched");
    let odd = trial.namespace.await_report("odd", |report| report["spec"]["outcome"] == "Failed");
    assert_eq!(odd["spec"]["count"], 1);
}
