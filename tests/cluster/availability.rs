//! Replicas, failovers, upgrades, and releases that share a cluster.

use std::{rc::Rc, thread, time::Instant};

use crate::{
    faults::{proxy::*, trial::*},
    support::*,
};

fn short_lease() -> Value {
    json!({"leaderElection": {"leaseDuration": "6s"}})
}

/// A second replica, which cannot take the Lease until its proxy is cleared, however busy the machine.
fn standby_for(leader: &Trial) -> Trial {
    let proxy = Proxy::start();
    proxy.inject(Fault::Unavailable, |request| request.writes("leases"));
    Trial::join(leader.namespace.clone(), short_lease(), proxy, None)
}

fn holder(namespace: &Namespace) -> Value {
    namespace.get("leases", "coroner").unwrap()["spec"]["holderIdentity"].take()
}

/// When a replica first sent a claim on the Lease that succeeded.
fn await_takeover(replica: &Trial) -> Instant {
    replica.await_requests(1, |request| request.writes("leases") && request.succeeded())[0].at
}

/// The Job's controller deletes the Pod as soon as its container is restarted.
fn job_with_a_fleeting_log(name: &str) -> Value {
    merged(job_that_first(name, "sleep 2", "OnFailure"), json!({"spec": {"backoffLimit": 1}}))
}

/// The second run races with the Pod's deletion, so it may or may not end in a failure of its own.
fn await_fleeting_log(namespace: &Namespace, job: &str) {
    let count = await_only_report(namespace, job, |count| count > 0)["spec"]["count"].take();
    assert!(count == 1 || count == 2, "{job} ran at most twice, and has a count of {count}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_leader_that_cannot_renew_stops_writing_before_another_takes_over() {
    const PAUSE: u64 = 14;
    let old = Trial::new("deposed", short_lease());
    let new = standby_for(&old);
    // The hardest case: a write that was allowed, and then has to wait until after the takeover.
    old.proxy.inject(Fault::Throttle(PAUSE), Request::is_write);
    old.namespace.create(&failing_job("contested"));
    let throttled_at = old.await_requests(1, Request::is_write)[0].at;
    old.proxy.inject(Fault::Hang, |request| request.is_on("leases"));
    new.proxy.clear();

    let taken_at = await_takeover(&new);
    old.await_metric("coroner_leader", &[], |leads| leads == 0.0);
    old.await_log(&["no longer leads"]);
    new.assert_recovers("contested");
    old.capture(|| drop(new.assert_reports("later")));
    old.until("the pause is well over", || throttled_at.elapsed() > seconds(PAUSE + 2));
    let late = old.proxy.requests(|request| request.is_write() && request.at > taken_at);
    assert!(late.is_empty(), "the old leader wrote after the takeover: {late:?}");
    assert!(new.proxy.requests(|request| request.is_write() && request.at < taken_at).is_empty());

    // When it leads again, what it still holds has been counted already.
    old.proxy.clear();
    let namespace = new.namespace.clone();
    drop(new);
    let old = old.leading();
    old.assert_recovers("contested");
    await_stored(&namespace, "later", 1);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn killing_the_leader_loses_no_log_and_doubles_no_report() {
    let mut leader = Trial::new("failover", short_lease());
    let standby = standby_for(&leader);
    let namespace = leader.namespace.clone();
    standby.capture(|| drop(namespace.create(&two_stage_job("straddling"))));
    namespace.await_diagnosis("straddling");
    leader.proxy.inject(Fault::Hang, Request::is_write);
    standby.hold("unwritten");

    leader.operator.kill();
    namespace.create(&job_with_a_fleeting_log("fleeting"));
    fail_again(&namespace, "straddling");
    await_failed(&namespace, "fleeting");
    until("the log is gone", || namespace.select("pods", "job-name=fleeting").is_empty());
    assert_eq!(namespace.reports().len(), 1);
    assert!(standby.proxy.requests(Request::is_write).is_empty());

    standby.proxy.clear();
    standby.assert_recovers("unwritten");
    await_fleeting_log(&namespace, "fleeting");
    await_stored(&namespace, "straddling", 2);
    assert_eq!(namespace.reports().len(), 3);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_rolling_upgrade_of_one_replica_loses_no_log_and_doubles_no_report() {
    let namespace = Namespace::solo("upgrade");
    let mut release = Operator::install(&namespace, json!({"config": base_config()}));
    let old_pod = release.pods()[0]["metadata"]["name"].take();
    namespace.create(&two_stage_job("straddling"));
    namespace.await_diagnosis("straddling");

    // Jobs fail one after another, from before the new Pod starts until after the old one has gone.
    let mut jobs = Vec::new();
    thread::scope(|scope| {
        let upgrade = scope.spawn(|| release.upgrade(json!({"podAnnotations": {"test/upgraded": "true"}})));
        while !upgrade.is_finished() {
            let name = format!("fleeting-{}", jobs.len());
            namespace.create(&job_with_a_fleeting_log(&name));
            until("the Job's Pod is placed", || {
                let is_placed = |pod: &Value| pod["status"]["phase"] != "Pending";
                namespace.select("pods", &format!("job-name={name}")).iter().any(is_placed)
                    || namespace.get("jobs", &name).is_some_and(|job| has_condition(&job, "Failed"))
            });
            jobs.push(name);
        }
    });
    assert_ne!(release.pods()[0]["metadata"]["name"], old_pod);

    fail_again(&namespace, "straddling");
    await_stored(&namespace, "straddling", 2);
    jobs.iter().for_each(|job| await_fleeting_log(&namespace, job));
    assert_eq!(namespace.reports().len(), jobs.len() + 1);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_sigterm_stores_what_is_held_and_frees_the_lease() {
    let mut trial = Trial::new("sigterm", json!({}));
    trial.proxy.inject(Fault::Unavailable, Request::writes_report);
    trial.hold("held");
    assert!(holder(&trial.namespace).is_string());

    trial.operator.signal("TERM");
    until("the operator begins to stop", || trial.has_logged(&["stopping"]));
    trial.proxy.clear();
    assert!(trial.operator.await_exit().success());
    assert_eq!(trial.namespace.reports_on("held").len(), 1);
    assert_eq!(holder(&trial.namespace), Value::Null);

    trial.operator.restart();
    trial.assert_recovers("held");
}

fn release(namespace: &Rc<Namespace>, looks_after_nodes: bool) -> Trial {
    Trial::join(namespace.clone(), json!({"watch": {"nodes": looks_after_nodes}}), Proxy::start(), None).leading()
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_releases_split_namespaces_and_only_one_watches_nodes() {
    let (east, west) = (Rc::new(Namespace::solo("east")), Rc::new(Namespace::solo("west")));
    let (first, second) = (release(&east, true), release(&west, false));
    west.create(&failing_job("same-name"));
    first.assert_reports("same-name");
    second.assert_recovers("same-name");

    for (release, other) in [(&first, &west), (&second, &east)] {
        assert!(release.proxy.requests(|request| request.is_on(&other.name)).is_empty());
        let is_cluster_wide = |request: &Request| request.is_watch() && !request.is_on("namespaces");
        assert!(release.proxy.requests(is_cluster_wide).iter().all(|request| request.is_on("nodes")));
    }
    assert!(!first.proxy.requests(|request| request.watches("nodes")).is_empty());
    assert!(second.proxy.requests(|request| request.is_on("nodes")).is_empty());
}

mod alone {
    use super::*;

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn slow_of_two_releases_only_one_reports_a_node() {
        let _alone = Alone::begin();
        let (east, west) = (Rc::new(Namespace::solo("east")), Rc::new(Namespace::solo("west")));
        let (_first, second) = (release(&east, true), release(&west, false));
        // An earlier test's reboot is rightly found too.
        let began = format!("{:.0}", jiff::Timestamp::now());
        let is_new = |report: &Value| report["spec"]["lastSeen"].as_str() >= Some(began.as_str());
        hack(&["reboot", "node-3"]);
        east.await_report("node-3", |report| is_new(report) && report["spec"]["class"] == "NodeRestarted");
        second.assert_reports("afterwards");
        let new = east.reports_on("node-3").into_iter().filter(is_new);
        assert_eq!((new.count(), west.reports_on("node-3").len()), (1, 0));
    }
}
