//! Findings for reports on Nodes.

use std::collections::BTreeSet;

use super::{command::Command, quote::quote};
use crate::{
    api::{AffectedPod, Cause, Class, Confidence, Evidence, FailureReportSpec, Finding, NodeIncident, Suggestion},
    text::{counted, duration},
};

/// What the reference says about one cause, in Markdown.
pub struct CauseDoc {
    pub cause: Cause,
    /// What it means.
    pub meaning: &'static str,
    /// How it is recognised.
    pub recognised: &'static str,
    /// What to do.
    pub action: &'static str,
}

/// The node family's part of `docs/reference/causes.md`.
pub const DOCS: &[CauseDoc] = &[
    CauseDoc {
        cause: Cause::NodeUnresponsive,
        meaning: "A node reports Ready, yet its kubelet starts and stops nothing.",
        recognised: "Pods bound to it get no status, or never finish terminating, for `stuckAfter`, while other nodes work.",
        action: "Cordon the node, then read the kubelet's log and restart it.",
    },
    CauseDoc {
        cause: Cause::NodeNotReady,
        meaning: "A node is down, cut off, or reports that it cannot run Pods.",
        recognised: "Its Ready condition has not been True for two minutes, and it is neither joining nor leaving.",
        action: "Act on the condition's message. If the kubelet has gone silent, check the machine and its network.",
    },
    CauseDoc {
        cause: Cause::NodeRestarted,
        meaning: "A node, or its container runtime, restarted without warning and took its containers down.",
        recognised: "A new boot ID, a `Rebooted` event, or the containers of unrelated workloads ending together.",
        action: "Read the previous boot's journal and the cloud's record of the machine. The workloads need no change.",
    },
    CauseDoc {
        cause: Cause::NodeFault,
        meaning: "Unrelated workloads fail on one node, and not elsewhere.",
        recognised: "They share a failure of the sandbox, runtime, mounts, disk or devices that their specs do not explain.",
        action: "Cordon the node, and mend the part that the errors name, or replace the node.",
    },
];

/// The finding for a report whose `spec.node` is set. The caller cuts it to size.
pub fn diagnose(spec: &FailureReportSpec) -> Finding {
    let (Some(incident), name) = (&spec.node, spec.subject.name.as_str()) else { return Finding::default() };
    let lasted = spec.last_seen.zip(incident.since).map(|(last, since)| last.duration_since(since).as_secs());
    let lasted = lasted.map(|seconds| format!(" for {}", duration(seconds))).unwrap_or_default();
    let mut finding = match spec.class {
        Some(Class::NodeUnresponsive) => unresponsive(name, incident, &lasted),
        Some(Class::NodeNotReady) => not_ready(name, incident, &lasted),
        Some(Class::NodeRestarted) => restarted(name, incident),
        Some(Class::NodeFault) => fault(name, incident),
        _ => return Finding::default(),
    };
    finding.evidence.extend(incident.affected.iter().take(3).map(pod_evidence));
    finding.evidence.extend(comparison(incident));
    finding
}

fn unresponsive(name: &str, incident: &NodeIncident, lasted: &str) -> Finding {
    let others = incident.comparison.clone().unwrap_or_default();
    let contrast = if others.working > 0 { ", while other nodes work" } else { "" };
    let pods = counted(incident.affected_count as usize, "Pod");
    Finding {
        cause: Cause::NodeUnresponsive,
        confidence: if others.pods_started > 0 || workloads(incident) > 1 {
            Confidence::High
        } else {
            Confidence::Medium
        },
        summary: format!(
            "Node {name} is Ready, but its kubelet has left {pods} waiting to start or stop{lasted}{contrast}."
        ),
        evidence: vec![condition(incident)],
        suggestions: steps([
            cordon(name),
            Command::new("journalctl -u kubelet -n 200")
                .to("On the node, read the kubelet's log, then restart the kubelet."),
            pods_on(name),
        ]),
        rule: "node-unresponsive".into(),
        ..Finding::default()
    }
}

fn not_ready(name: &str, incident: &NodeIncident, lasted: &str) -> Finding {
    let message = incident.message.to_lowercase();
    let (why, step) = if incident.ready == "Unknown" {
        (
            "its kubelet has stopped reporting",
            "Check that the machine is up, that the kubelet runs, and that it can reach the API server.",
        )
    } else if message.contains("network") {
        ("its network plugin is not ready", "Check the CNI plugin's Pod on this node, and its file in /etc/cni/net.d.")
    } else if message.contains("pleg") || message.contains("runtime") {
        (
            "its container runtime does not answer",
            "Check the container runtime on the node, and the node's load and disk.",
        )
    } else {
        ("its kubelet says that it cannot run Pods", "Read the kubelet's log on the node.")
    };
    let warnings = incident.events.iter().rev().filter(|event| event.kind == "Warning").take(1);
    let warnings = warnings.map(|event| quote(format!("event {}", event.reason), &event.message));
    Finding {
        cause: Cause::NodeNotReady,
        confidence: Confidence::High,
        summary: format!("Node {name} has not been Ready{lasted}: {why}."),
        evidence: [condition(incident)].into_iter().chain(warnings).collect(),
        suggestions: steps([describe(name, step), pods_on(name)]),
        rule: "node-not-ready".into(),
        ..Finding::default()
    }
}

fn restarted(name: &str, incident: &NodeIncident) -> Finding {
    let event = incident.events.iter().find(|event| event.reason == "Rebooted");
    let any_lost = incident.affected.iter().any(|pod| pod.state.ends_with("Unknown"));
    let is_certain = event.is_some() || incident.affected.is_empty();
    let what = if is_certain {
        format!("Node {name} rebooted")
    } else {
        format!("Node {name}, or its container runtime, restarted")
    };
    let when = incident.since.map(|since| since.strftime(" at %Y-%m-%d %H:%M UTC").to_string()).unwrap_or_default();
    let toll = match incident.affected_count {
        0 => String::new(),
        containers => format!(" and took down {}", counted(containers as usize, "container")),
    };
    let boot = (!incident.boot_id.is_empty()).then(|| quote("boot ID", &incident.boot_id));
    Finding {
        cause: Cause::NodeRestarted,
        confidence: if is_certain || any_lost { Confidence::High } else { Confidence::Medium },
        summary: format!("{what}{when}{toll}."),
        evidence: event.map(|event| quote("event Rebooted", &event.message)).or(boot).into_iter().collect(),
        suggestions: steps([
            Command::new("journalctl -b -1 -n 200")
                .to("On the node, read the end of the previous boot's journal for a panic, a power loss or an update."),
            pods_on(name),
        ]),
        rule: "node-restarted".into(),
        ..Finding::default()
    }
}

fn fault(name: &str, incident: &NodeIncident) -> Finding {
    let state = incident.affected.first().map(|pod| pod.state.to_lowercase()).unwrap_or_default();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| state.contains(phrase));
    let (what, step) = if says(&["no space left", "input/output error", "needs cleaning"]) {
        ("its disk is full or failing", "Check free space, inodes and the kernel's log on the node.")
    } else if says(&["failedmount", "failedattach", "failedmap"]) {
        ("it cannot mount their volumes", "Check the CSI driver's Pod on this node, and its limit on attached volumes.")
    } else if says(&["sandbox", "networknotready", "failedcreatepod"]) {
        (
            "it cannot create their sandboxes",
            "Check the CNI plugin's Pod on this node, and whether it has addresses left.",
        )
    } else if says(&["unexpectedadmission", "nvml", "nvidia"]) {
        ("its devices are unavailable", "Check the device plugin's Pod on this node, and the driver.")
    } else {
        ("its container runtime cannot start them", "Read the container runtime's log on the node, then restart it.")
    };
    let workloads = workloads(incident);
    Finding {
        cause: Cause::NodeFault,
        confidence: if workloads > 2 { Confidence::High } else { Confidence::Medium },
        summary: format!(
            "{} fail on node {name} and not elsewhere: {what}.",
            counted(workloads as usize, "unrelated workload")
        ),
        suggestions: steps([cordon(name), describe(name, step), pods_on(name)]),
        rule: "node-fault".into(),
        ..Finding::default()
    }
}

fn workloads(incident: &NodeIncident) -> u32 {
    incident.affected.iter().map(|pod| (&pod.namespace, &pod.workload)).collect::<BTreeSet<_>>().len() as u32
}

fn condition(incident: &NodeIncident) -> Evidence {
    quote(format!("condition Ready={}", incident.ready), &format!("{}: {}", incident.reason, incident.message))
}

fn pod_evidence(pod: &AffectedPod) -> Evidence {
    let container = if pod.container.is_empty() { String::new() } else { format!("/{}", pod.container) };
    let code = pod.exit_code.map(|code| format!(", exit code {code}")).unwrap_or_default();
    quote(format!("status of {}/{}{container}", pod.namespace, pod.name), &format!("{}{code}", pod.state))
}

fn comparison(incident: &NodeIncident) -> Option<Evidence> {
    let others = incident.comparison.as_ref().filter(|others| others.other_nodes > 0)?;
    let started = match others.pods_started {
        0 => String::new(),
        pods => format!(", and started at least {} meanwhile", counted(pods as usize, "Pod")),
    };
    Some(quote("other nodes", &format!("{} of {} showed no such trouble{started}", others.working, others.other_nodes)))
}

fn steps<const N: usize>(steps: [Option<Suggestion>; N]) -> Vec<Suggestion> {
    steps.into_iter().flatten().collect()
}

fn describe(name: &str, purpose: &str) -> Option<Suggestion> {
    Command::new("kubectl describe node").value(name).to(purpose)
}

fn cordon(name: &str) -> Option<Suggestion> {
    Command::new("kubectl cordon").value(name).to("Keep new Pods off the node.")
}

fn pods_on(name: &str) -> Option<Suggestion> {
    let pods = Command::new("kubectl get pods -A --field-selector").joined("spec.nodeName=", name);
    pods.to("See how the node's Pods stand now.")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn finding(class: &str, node: serde_json::Value) -> Finding {
        let subject = json!({"kind": "Node", "name": "n2"});
        diagnose(
            &serde_json::from_value(
                json!({"subject": subject, "class": class, "lastSeen": "2026-03-10T10:00:00Z", "node": node}),
            )
            .unwrap(),
        )
    }

    fn pod(name: &str, state: &str) -> serde_json::Value {
        json!({"namespace": "shop", "name": name, "workload": format!("Pod/{name}"), "state": state})
    }

    #[test]
    fn an_unresponsive_node_is_compared_with_the_others() {
        let others = json!({"otherNodes": 2, "working": 2, "podsStarted": 3});
        let node = json!({"since": "2026-03-10T09:50:00Z", "affectedCount": 1, "affected": [pod("a", "Pending")], "comparison": others});
        let found = finding("NodeUnresponsive", node);
        assert_eq!(
            found.summary,
            "Node n2 is Ready, but its kubelet has left 1 Pod waiting to start or stop for 10m, while other nodes work."
        );
        assert_eq!(
            found.evidence.last().unwrap().quote,
            "2 of 2 showed no such trouble, and started at least 3 Pods meanwhile"
        );
        assert_eq!(found.suggestions[0].command, "kubectl cordon n2");
    }

    #[test]
    fn only_the_kubelets_word_makes_a_restart_a_reboot() {
        let node = |events| json!({"affectedCount": 2, "affected": [pod("a", "Terminated: Error")], "events": events});
        let told =
            finding("NodeRestarted", node(json!([{"reason": "Rebooted", "message": "Node n2 has been rebooted"}])));
        assert_eq!(
            (told.summary.as_str(), told.confidence),
            ("Node n2 rebooted and took down 2 containers.", Confidence::High)
        );
        let inferred = finding("NodeRestarted", node(json!([])));
        assert!(inferred.summary.contains("or its container runtime") && inferred.confidence == Confidence::Medium);
    }

    #[test]
    fn the_summary_names_the_part_that_fails() {
        let fault = |state| finding("NodeFault", json!({"affected": [pod("a", state), pod("b", state)]})).summary;
        assert!(fault("FailedCreatePodSandBox: no IP addresses available").ends_with("cannot create their sandboxes."));
        assert!(fault("FailedCreatePodSandBox: no space left on device").ends_with("disk is full or failing."));
        let down = |ready, message| finding("NodeNotReady", json!({"ready": ready, "message": message})).summary;
        assert!(down("Unknown", "Kubelet stopped posting node status.").ends_with("stopped reporting."));
        assert!(down("False", "container runtime network not ready").ends_with("network plugin is not ready."));
    }
}
