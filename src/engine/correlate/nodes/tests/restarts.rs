//! Nodes that restarted, and containers that end together for other reasons.

use super::*;

/// A Pod on n2 whose container ran between these times, and has run again since just after.
fn ended(name: &str, (from, to): (i64, i64), code: i32, reason: &str) -> Value {
    let mut pod = with(running(name, "n2", to + 20), "metadata.creationTimestamp", json!(at(LONG_AGO)));
    let end = json!({"containerID": format!("{name}-{to}"), "exitCode": code, "reason": reason, "startedAt": at(from), "finishedAt": at(to)});
    pod["status"]["containerStatuses"][0]["lastState"] = json!({"terminated": end});
    pod["status"]["containerStatuses"][0]["restartCount"] = json!(1);
    pod
}

fn lost(name: &str, second: i64) -> Value {
    ended(name, (LONG_AGO, second), 255, "Unknown")
}

fn rebooted() -> Value {
    with(node("n2"), "status.nodeInfo.bootID", json!("boot-2"))
}

fn stopped_together(second: i64) -> [Value; 4] {
    [("etcd", 0, 0), ("api", 137, 30), ("proxy", 2, 3), ("dns", 1, 5)]
        .map(|(name, code, delay)| ended(name, (LONG_AGO, second + delay), code, "Error"))
}

#[test]
fn a_reboot_is_one_report_whichever_watch_tells_first() {
    let pods = || vec![lost("web", 0), lost("db", 0), in_job(lost("etl", 0), "etl")];
    let mut names = Vec::new();
    for (first, second) in [(pods(), vec![rebooted()]), (vec![rebooted()], pods())] {
        let mut cluster = Cluster::of(2);
        cluster.apply(first).until(2).apply(second).until(30);
        assert_eq!((cluster.blamed(), cluster.failed()), (vec![("n2", Class::NodeRestarted, 3)], vec![("etl", true)]));
        assert_eq!(
            (cluster.health(), cluster.until(310).health()),
            (WorkloadHealth::Failing, WorkloadHealth::Recovered)
        );
        names.extend(cluster.nodes.into_keys());
    }
    names.extend(Cluster::found([node("n1"), rebooted(), lost("web", -7200), lost("db", -7200)]).nodes.into_keys());
    assert!(names.len() == 3 && names.iter().all(|name| *name == names[0]), "a later start finds the same report");
}

#[test]
fn containers_that_were_stopped_together_show_a_restart_from_a_cold_start() {
    let told = event("Node", "n2", "Rebooted", "Node n2 has been rebooted, boot id: boot-2", -500);
    for events in [vec![told], vec![]] {
        let flannel = ended("flannel", (-480, -440), 1, "Error");
        let cluster = Cluster::found([vec![rebooted()], events, stopped_together(-620).into(), vec![flannel]].concat());
        assert_eq!(
            (cluster.blamed(), cluster.failed()),
            (vec![("n2", Class::NodeRestarted, 4)], vec![("flannel", true)])
        );
    }
}

#[test]
fn live_crashes_pass_at_once_and_are_superseded_when_the_node_comes_back() {
    let mut cluster = Cluster::found([node("n1"), node("n2"), running("agent", "n2", LONG_AGO)]);
    assert_eq!(cluster.until(30).apply(stopped_together(0)).failed().len(), 3, "exit 0 is no failure");
    assert_eq!(cluster.until(200).apply([rebooted()]).until(201).superseded(), 3);
}

#[test]
fn a_crash_loop_from_before_the_reboot_is_neither_excused_nor_linked() {
    let mut cluster = Cluster::of(2);
    cluster.apply([ended("loop", (-5, 0), 1, "Error")]).until(20).apply([rebooted(), lost("web", 20)]).until(60);
    cluster.apply([ended("loop", (55, 60), 1, "Error")]).until(70);
    assert_eq!((cluster.failed(), cluster.superseded()), (vec![("loop", false)], 0));
    assert_eq!(cluster.blamed(), [("n2", Class::NodeRestarted, 1)]);
}

#[test]
fn containers_that_end_together_for_their_own_reasons_blame_no_node() {
    let three = |from, code, reason| ["a", "b", "c"].map(|name| ended(name, (from, -60), code, reason)).to_vec();
    for (what, pods) in [
        ("a dependency failed", three(LONG_AGO, 1, "Error")),
        ("each ran out of memory", three(LONG_AGO, 137, "OOMKilled")),
        ("each is in a crash loop", three(-90, 137, "Error")),
        (
            "another container survived",
            [three(LONG_AGO, 137, "Error"), vec![running("agent", "n2", LONG_AGO)]].concat(),
        ),
        ("they are one workload", ["a.0", "a.1", "a.2"].map(|name| lost(name, -60)).to_vec()),
    ] {
        let cluster = Cluster::found([vec![node("n1"), node("n2")], pods].concat());
        assert!(cluster.blamed().is_empty() && !cluster.failed().is_empty(), "{what}");
    }
}

#[test]
fn a_lost_container_that_nothing_explains_is_reported_after_a_moment() {
    assert_eq!(Cluster::of(2).apply([lost("web", 0)]).until(11).failed(), [("web", false)]);
}

#[test]
fn a_planned_reboot_is_only_counted() {
    let cordoned = |node| with(node, "spec.unschedulable", json!(true));
    let due = |node| with(node, "spec.taints", aws_taint("scheduled-maintenance"));
    let shutting_down = ready(node("n2"), "False", 0, "node is shutting down");
    for (label, before, after) in [
        ("maintenance", cordoned(node("n2")), cordoned(rebooted())),
        ("shutdown", shutting_down, ready(rebooted(), "True", 200, "")),
        ("shutdown", due(node("n2")), due(rebooted())),
    ] {
        let mut cluster = Cluster::of(2);
        cluster.apply([before]).until(200).apply([after, lost("agent", 200), lost("proxy", 200)]).until(300);
        assert_eq!((cluster.blamed(), cluster.failed(), &cluster.expected[..]), (vec![], vec![], &[label][..]));
    }
}

#[test]
fn a_long_reboot_supersedes_the_report_that_the_node_was_down() {
    let mut cluster = Cluster::of(2);
    cluster.apply([ready(node("n2"), "Unknown", 0, "")]).until(200);
    let down = cluster.nodes.keys().next().unwrap().clone();
    cluster
        .apply([ready(rebooted(), "False", 200, "starting")])
        .until(210)
        .apply([ready(rebooted(), "True", 210, "")])
        .until(400);
    assert!(matches!(&cluster.amendments[..], [(report, Amendment::Superseded(_))] if *report == down));
    assert_eq!(cluster.nodes.len(), 2);
}
