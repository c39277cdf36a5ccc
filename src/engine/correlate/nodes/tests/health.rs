//! Nodes that are unresponsive, faulty or not Ready, and the things that only look like it.

use super::*;

fn deleted(pod: Value, second: i64) -> Value {
    let pod = with(pod, "metadata.deletionTimestamp", json!(at(second + 30)));
    with(pod, "metadata.deletionGracePeriodSeconds", json!(30))
}

fn failing(name: &str, node: &str, reason: &str, message: &str) -> [Value; 2] {
    [event("Pod", name, reason, message, 0), waiting(name, node, 0, "ContainerCreating", "")]
}

fn no_address(name: &str, node: &str) -> [Value; 2] {
    failing(name, node, "FailedCreatePodSandBox", "failed to setup network for sandbox: no IP addresses available")
}

#[test]
fn a_wedged_node_gets_the_report_and_recovers_only_when_it_works() {
    let mut cluster = Cluster::of(3);
    cluster.apply([bound("web", "n2", 0), in_job(bound("etl", "n2", 0), "etl"), running("db", "n1", 0)]).until(299);
    assert_eq!(cluster.blamed(), []);
    cluster.until(2000);
    assert_eq!((cluster.blamed(), cluster.failed()), (vec![("n2", Class::NodeUnresponsive, 2)], vec![]));
    let trouble = cluster.nodes.values().next().unwrap();
    let others = trouble.incident.comparison.as_ref().unwrap();
    assert_eq!((others.working, others.pods_started, trouble.first_seen, trouble.last_seen), (2, 1, at(0), at(1200)));

    cluster.detector.observe(Observation::Pod(Change::Listing(None)), at(2000));
    cluster.detector.observe(Observation::Pod(Change::Listed(None)), at(2000));
    assert_eq!(cluster.until(2200).health(), WorkloadHealth::Failing, "its Pods were only deleted by force");
    assert_eq!(cluster.apply([running("new", "n2", 2200)]).health(), WorkloadHealth::Recovered);
}

#[test]
fn a_wedged_node_is_found_from_a_cold_start() {
    let pods = [bound("web", "n2", -7200), deleted(running("db", "n2", LONG_AGO), -3600)];
    let cluster = Cluster::found([node("n1"), node("n2")].into_iter().chain(pods));
    assert_eq!((cluster.blamed(), cluster.failed()), (vec![("n2", Class::NodeUnresponsive, 2)], vec![]));
}

#[test]
fn a_job_that_runs_out_of_time_on_a_wedged_node_is_linked() {
    let mut cluster = Cluster::of(2);
    cluster.apply([in_job(bound("etl", "n2", 0), "etl")]).until(400).amendments.clear();
    let failed = json!({"conditions": [{"type": "Failed", "status": "True", "reason": "DeadlineExceeded"}]});
    cluster.apply([
        json!({"kind": "Job", "metadata": {"namespace": "shop", "name": "etl", "uid": "etl"}, "status": failed}),
    ]);
    assert!(matches!(&cluster.amendments[..], [(report, Amendment::ExplainedBy(_))] if report.starts_with("etl-")));
}

#[test]
fn a_pod_that_is_still_stuck_once_its_node_has_healed_is_reported_after_all() {
    let mut cluster = Cluster::of(2);
    cluster.apply([bound("web", "n2", 0)]).until(400);
    let acknowledged = with(waiting("web", "n2", 0, "ContainerCreating", ""), "status.startTime", json!(at(400)));
    assert_eq!(cluster.apply([acknowledged]).until(600).failed(), []);
    assert_eq!(cluster.until(710).failed(), [("web", false)]);
}

#[test]
fn a_pod_that_starts_while_its_healing_node_is_briefly_not_ready_is_not_reported() {
    let mut cluster = Cluster::of(2);
    cluster.apply([bound("web", "n2", 0)]).until(400);
    cluster.apply([ready(node("n2"), "False", 400, "PLEG is not healthy"), running("web", "n2", 400)]).until(410);
    assert_eq!(cluster.apply([ready(node("n2"), "True", 410, "")]).until(1000).failed(), []);
}

#[test]
fn one_pod_that_will_not_stop_blames_the_node_only_if_the_kubelet_never_tried() {
    let outcome = |events: Vec<Value>| {
        let mut cluster = Cluster::of(2);
        cluster.apply(events).apply([deleted(running("db", "n2", LONG_AGO), 0)]).until(400);
        (cluster.blamed().len(), cluster.failed().len())
    };
    assert_eq!(outcome(vec![event("Pod", "db", "Killing", "Stopping container app", 0)]), (0, 1));
    assert_eq!(outcome(vec![]), (1, 0));
}

#[test]
fn finalizers_are_not_the_nodes_doing() {
    let held = |name| with(deleted(running(name, "n2", LONG_AGO), 0), "metadata.deletionGracePeriodSeconds", json!(0));
    assert_eq!(Cluster::of(2).apply(["a", "b", "c"].map(held)).until(400).blamed(), []);
}

#[test]
fn an_outage_blames_no_node() {
    let mut cluster = Cluster::of(3);
    cluster.apply([bound("a", "n1", 0), bound("b", "n2", 5), bound("c", "n3", 10)]).until(400);
    assert_eq!((cluster.blamed().len(), cluster.failed().len()), (0, 3));
    assert!(cluster.detector.fleet().iter().all(|node| node.looks_bad && node.problem.is_none()));

    let mut cluster = Cluster::of(4);
    cluster.apply(["n1", "n2", "n3"].map(|name| ready(node(name), "Unknown", 0, ""))).until(400);
    assert_eq!((cluster.blamed(), &cluster.expected[..]), (vec![], &["cluster_outage"][..]));
}

#[test]
fn idle_control_plane_nodes_do_not_show_that_the_cluster_works() {
    let tainted = |name| with(node(name), "spec.taints", json!([{"key": "control-plane", "effect": "NoSchedule"}]));
    let silent = vec![bound("a", "n1", 0), bound("b", "n2", 0)];
    let faulty =
        [("a", "n1"), ("b", "n1"), ("c", "n2"), ("d", "n2")].map(|(name, node)| no_address(name, node)).concat();
    for pods in [silent, faulty] {
        assert_eq!(Cluster::of(2).apply(["c1", "c2", "c3"].map(tainted)).apply(pods).until(400).blamed(), []);
    }
}

#[test]
fn a_stuck_job_is_offered_for_a_reset_only_if_its_node_is_not_to_blame() {
    let is_reported = |pod| {
        let job = json!({"kind": "Job", "metadata": {"namespace": "shop", "name": "etl", "uid": "etl"}});
        let job = with(job, "status.active", json!(1));
        Cluster::of(2).apply([job, in_job(pod, "etl")]).until(400).detector.jobs_seen(|_, _| true)[0].is_reported
    };
    assert!(is_reported(waiting("etl", "n2", 0, "ErrImagePull", "not found")));
    assert!(!is_reported(bound("etl", "n2", 0)) && !is_reported(running("etl", "n2", 0)));
}

#[test]
fn one_workload_on_the_only_node_never_blames_it() {
    let cluster = Cluster::found([node("n1"), bound("web.0", "n1", -900), bound("web.1", "n1", -900)]);
    assert_eq!((cluster.blamed(), cluster.failed()), (vec![], vec![("web", false)]));
}

#[test]
fn unrelated_workloads_that_fail_on_one_node_blame_it() {
    let mut cluster = Cluster::of(3);
    cluster.apply([no_address("web", "n2"), no_address("db", "n2")].concat()).until(400);
    assert_eq!((cluster.blamed(), cluster.failed()), (vec![("n2", Class::NodeFault, 2)], vec![]));
    assert!(cluster.nodes.values().all(|node| node.incident.affected[0].state.ends_with("no IP addresses available")));
}

#[test]
fn reports_written_before_the_node_was_found_out_are_superseded() {
    let broken = |name| waiting(name, "n2", 0, "CreateContainerError", "context deadline exceeded");
    let mut cluster = Cluster::of(3);
    cluster.apply([broken("web"), broken("db"), in_job(broken("etl"), "etl")]).until(100);
    assert_eq!((cluster.failed().len(), cluster.superseded()), (3, 0));
    assert_eq!(cluster.until(400).superseded(), 2, "the Job keeps its own");
    assert!(
        cluster
            .amendments
            .iter()
            .any(|(report, link)| report.starts_with("etl-") && matches!(link, Amendment::ExplainedBy(_)))
    );
}

#[test]
fn workloads_own_faults_never_blame_a_node() {
    let bad_image = |name| [waiting(name, "n2", 0, "ErrImagePull", "not found")];
    let no_secret = |name| failing(name, "n2", "FailedMount", "MountVolume.SetUp failed: secret \"tls\" not found");
    let run = |name: &str| {
        no_address(name, "n2").map(|object| if object["kind"] == "Pod" { in_job(object, name) } else { object })
    };
    for (what, objects) in [
        ("one workload", ["web.0", "web.1", "web.2"].map(|name| no_address(name, "n2")).concat()),
        ("one CronJob", ["etl-2901", "etl-2902", "etl-2903"].map(run).concat()),
        ("one name prefix", ["etl-bxkqz", "etl-mwtpd", "etl-hhjkl"].map(run).concat()),
        ("bad images", ["a", "b", "c"].map(bad_image).concat()),
        ("missing Secrets", ["a", "b", "c"].map(no_secret).concat()),
        (
            "DaemonSets",
            [("a.0", "n1"), ("a.1", "n2"), ("b.0", "n1"), ("b.1", "n2")]
                .map(|(name, node)| no_address(name, node))
                .concat(),
        ),
        (
            "every node",
            [("a", "n1"), ("b", "n2"), ("c", "n2"), ("d", "n3")].map(|(name, node)| no_address(name, node)).concat(),
        ),
    ] {
        let mut cluster = Cluster::of(3);
        cluster.apply(objects).until(400);
        assert!(cluster.blamed().is_empty() && !cluster.failed().is_empty(), "{what}");
    }
}

#[test]
fn a_probe_cannot_show_a_fault_in_mounts() {
    let no_driver =
        |name| failing(name, "n2", "FailedMount", "driver name ebs not found in the list of registered CSI drivers");
    let mut cluster = Cluster::of(3);
    cluster.apply(["a", "b", "c"].map(no_driver).concat()).until(400);
    let troubles: Vec<_> = cluster.detector.fleet().into_iter().filter_map(|node| node.problem).collect();
    assert!(matches!(&troubles[..], [trouble] if !trouble.shows_in_probe));
}

#[test]
fn a_node_that_is_down_lists_its_pods() {
    let mut cluster = Cluster::of(2);
    let stranded = deleted(running("web", "n2", LONG_AGO), 0);
    cluster.apply([ready(node("n2"), "Unknown", 0, ""), running("db", "n2", LONG_AGO), stranded]).until(119);
    assert_eq!(cluster.blamed(), []);
    cluster.until(400);
    assert_eq!((cluster.blamed(), cluster.failed()), (vec![("n2", Class::NodeNotReady, 2)], vec![]));
    assert_eq!(cluster.apply([ready(node("n2"), "True", 400, "")]).until(430).health(), WorkloadHealth::Failing);
    assert_eq!(cluster.until(470).health(), WorkloadHealth::Recovered);
}

#[test]
fn nodes_that_come_and_go_are_only_counted() {
    let down = || ready(node("n3"), "Unknown", 0, "");
    let by_aws = |why| with(down(), "spec.taints", aws_taint(why));
    for (label, node) in [
        ("scale_down", with(down(), "spec.taints", json!([{"key": "ToBeDeletedByClusterAutoscaler"}]))),
        ("spot_reclaim", with(down(), "metadata.labels", json!({"cloud.google.com/gke-spot": "true"}))),
        ("shutdown", ready(node("n3"), "False", 0, "node is shutting down")),
        ("shutdown", by_aws("scheduled-maintenance")),
        ("scale_down", by_aws("asg-lifecycle-termination")),
        (
            "joining",
            with(ready(node("n3"), "False", 0, "cni not initialized"), "metadata.creationTimestamp", json!(at(0))),
        ),
    ] {
        let mut cluster = Cluster::of(2);
        cluster.apply([node, bound("web", "n3", 0)]).until(900);
        assert_eq!((cluster.blamed(), cluster.failed(), &cluster.expected[..]), (vec![], vec![], &[label][..]));
        assert!(cluster.detector.fleet().iter().all(|node| !node.looks_bad));
        let is_overdue = matches!(label, "joining" | "spot_reclaim");
        assert_eq!(cluster.until(1300).blamed().len(), usize::from(is_overdue), "{label}");
    }
}

#[test]
fn healthy_pods_take_no_memory() {
    let mut cluster = Cluster::of(2);
    for name in (0..100).map(|number| format!("web.{number}")) {
        cluster.apply([
            bound(&name, "n1", 0),
            waiting(&name, "n1", 0, "ContainerCreating", ""),
            running(&name, "n1", 0),
        ]);
    }
    let watch = &cluster.detector.nodes;
    assert!(watch.waiting_pods.iter().next().is_none() && watch.nodes.values().all(|node| node.ends.is_empty()));
}

#[test]
fn pods_that_come_back_before_their_node_does_take_no_memory_afterwards() {
    let mut cluster = Cluster::of(3);
    cluster.apply(["n2", "n3"].map(|name| ready(node(name), "Unknown", 0, "")));
    cluster.apply([running("web", "n2", LONG_AGO), running("db", "n3", LONG_AGO)]).until(10);
    cluster.apply([ready(node("n2"), "True", 10, "")]);
    assert_eq!(cluster.detector.nodes.waiting_pods.iter().count(), 1, "only the Pod on the node that is still down");
}
