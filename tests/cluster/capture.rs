//! Logs are kept whatever removes them, and only the right ones.

mod content;
mod races;

use crate::support::*;

/// A command that prints what [`has_last_words`] looks for. The words are not in the command itself.
const LAST_WORDS: &str = "echo last$(echo ' ')words";

/// The report's occurrences, except those that a busy machine adds by being slow to start or stop a Pod.
fn occurrences(report: &Value) -> impl Iterator<Item = &Value> {
    let all = report["spec"]["occurrences"].as_array().into_iter().flatten();
    all.filter(|occurrence| occurrence["symptom"] != "Pending" && occurrence["symptom"] != "StuckTerminating")
}

fn text(occurrence: &Value) -> &str {
    occurrence["log"]["text"].as_str().unwrap_or_default()
}

fn has_last_words(occurrence: &Value) -> bool {
    text(occurrence).ends_with("last words\n")
}

/// The first occurrence, once there is a report on the subject.
#[track_caller]
pub fn first_occurrence(namespace: &Namespace, subject: &str) -> Value {
    occurrences(&namespace.await_report(subject, |report| occurrences(report).count() > 0)).next().unwrap().clone()
}

fn container_state<'a>(pod: &'a Value, state: &str) -> &'a Value {
    &pod["status"]["containerStatuses"][0]["state"][state]
}

fn await_running(namespace: &Namespace, pod: &str) -> Value {
    namespace.await_object("pods", pod, |pod| container_state(pod, "running").is_object())
}

mod alone {
    use super::*;

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn a_hung_kubelet_delays_no_capture_on_another_node_and_is_read_when_it_returns() {
        let mut alone = Alone::begin();
        let namespace = Namespace::solo("hung");
        let on = |node: &str, name: &str| {
            merged(pod(name, &format!("{LAST_WORDS}; exit 1")), json!({"spec": {"nodeName": node}}))
        };
        // More than may be read from one node at once.
        for index in 0..10 {
            namespace.create(&on("node-3", &format!("stranded-{index}")));
        }
        until("they have failed", || namespace.list("pods").iter().all(|pod| pod["status"]["phase"] == "Failed"));
        alone.wedge("node-3");

        let operator = Operator::local(&namespace, json!({"logs": {"readTimeout": "20s"}}), &kubeconfig());
        namespace.create(&on("node-2", "elsewhere"));
        assert!(has_last_words(&first_occurrence(&namespace, "elsewhere")));
        let lost = || operator.metrics().sum("coroner_log_captures_total", &[("outcome", "lost_kubelet_unreachable")]);
        assert_eq!(lost(), 0.0, "the other node's capture waited for a read from the hung one to end");

        assert_eq!(first_occurrence(&namespace, "stranded-0")["log"]["missing"], "KubeletUnreachable");
        assert!(lost() > 0.0);

        alone.heal("node-3");
        let report = namespace.await_report("stranded-0", |report| occurrences(report).any(has_last_words));
        assert_eq!((occurrences(&report).count(), &report["spec"]["count"]), (1, &json!(1)), "{report:#}");
    }
}
