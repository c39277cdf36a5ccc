//! The facts that a person would look up next.

use std::collections::BTreeMap;

use super::{page::Block, proof, words};
use crate::{
    api::{AffectedPod, ContainerFacts, ContainerRole, FailureReport, NodeFacts},
    text::cut_end,
};

const MAX_AFFECTED: usize = 8;
const LONGEST_COMMAND: usize = 190;

pub fn blocks(report: &FailureReport, is_stored: bool) -> Vec<Block> {
    let spec = &report.spec;
    let mut rows = Vec::new();
    let mut add = |label: &str, value: String| {
        if !value.is_empty() {
            rows.push((label.to_owned(), value));
        }
    };
    if let Some(owner) =
        spec.owner.as_ref().filter(|owner| !matches!(owner.kind.as_str(), "NamePrefix" | "Labels" | "Step"))
    {
        add("Owner", format!("{}/{}", owner.kind.to_lowercase(), owner.name));
    }
    if let Some(step) = &spec.step {
        let item = if step.item.is_empty() { String::new() } else { format!("[{}]", step.item) };
        let attempt = step.attempt.map(|number| format!(", attempt {number}")).unwrap_or_default();
        add("Step", format!("{}{item}{attempt} ({})", step.full_name(), step.engine.as_str()));
    }
    if let Some(occurrence) = proof::occurrences(report, report.diagnosis()).next() {
        let node = occurrence.node.as_ref().map(|node| format!(" on {}", node.name)).unwrap_or_default();
        add("Pod", occurrence.pod.as_ref().map(|pod| format!("{}{node}", pod.name)).unwrap_or_default());
        if let Some(container) = &occurrence.container {
            let exit = occurrence.termination.as_ref().map(|ended| format!(", exited {}", words::exit(ended)));
            add("Container", name(container) + &exit.unwrap_or_default());
            add("Image", image(container));
            let command: Vec<_> =
                container.command.iter().chain(&container.args).map(|word| words::shell_word(word)).collect();
            add(
                if container.command.is_empty() { "Arguments" } else { "Command" },
                cut_end(&command.join(" "), LONGEST_COMMAND),
            );
            if container.requests != container.limits {
                add("Requests", amounts(&container.requests));
            }
            add("Limits", if container.limits.is_empty() { "none".into() } else { amounts(&container.limits) });
        } else if let Some(pod) = &occurrence.pod {
            add("Requests", amounts(&pod.requests));
        }
    }
    add("Indexes", spec.job.as_ref().map(|job| job.failed_indexes.clone()).unwrap_or_default());
    if let Some(incident) = &spec.node {
        add("Node", node(&incident.facts));
        let reason = if incident.reason.is_empty() { String::new() } else { format!(" ({})", incident.reason) };
        add("Ready", incident.ready.clone() + &reason);
    }
    add("Report", report.metadata.name.clone().filter(|_| is_stored).unwrap_or_default());
    vec![Block::rows(rows)]
}

fn name(container: &ContainerFacts) -> String {
    match container.role {
        ContainerRole::Regular => container.name.clone(),
        role => format!("{} ({})", container.name, role.as_str().to_lowercase()),
    }
}

/// Twelve digits of a digest tell images apart, as in `docker images`.
fn image(container: &ContainerFacts) -> String {
    match container.image_id.split_once("sha256:").filter(|_| !container.image.contains('@')) {
        Some((_, digest)) => format!("{} (sha256:{})", container.image, digest.get(..12).unwrap_or(digest)),
        None => container.image.clone(),
    }
}

fn amounts(resources: &BTreeMap<String, String>) -> String {
    resources.iter().map(|(name, amount)| format!("{name} {amount}")).collect::<Vec<_>>().join(", ")
}

fn node(facts: &NodeFacts) -> String {
    let kubelet =
        if facts.kubelet_version.is_empty() { String::new() } else { format!("kubelet {}", facts.kubelet_version) };
    let known =
        [&facts.name, &facts.architecture, &kubelet, &facts.runtime].into_iter().filter(|fact| !fact.is_empty());
    known.map(String::as_str).collect::<Vec<_>>().join(", ")
}

/// The Pods that a node let down.
pub fn affected(report: &FailureReport) -> Vec<Block> {
    let Some(incident) = &report.spec.node else { return Vec::new() };
    let row = |pod: &AffectedPod| {
        let container = if pod.container.is_empty() { String::new() } else { format!(" ({})", pod.container) };
        let state = pod.exit_code.map_or_else(
            || pod.state.split(':').next().unwrap_or_default().to_owned(),
            |code| format!("exited {code}"),
        );
        (cut_end(&state, 24), format!("{}/{}{container}", pod.namespace, pod.name))
    };
    let mut rows: Vec<_> = incident.affected.iter().take(MAX_AFFECTED).map(row).collect();
    let more = (incident.affected_count as usize).max(incident.affected.len()) - rows.len();
    if more > 0 && !rows.is_empty() {
        rows.push((String::new(), format!("and {more} more")));
    }
    vec![Block::rows(rows)]
}
