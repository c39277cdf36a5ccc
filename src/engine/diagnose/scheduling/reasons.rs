//! Parses the scheduler's count of nodes for each reason, in today's wording, the old, and Volcano's.

use crate::text::pattern::Fixed;

static TAINT: Fixed = Fixed::new(r"taint \{(?P<it>[^}]*)\}");

/// What keeps a Pod off a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Cordoned,
    /// With the taint, where the scheduler names it.
    Taint(String),
    Selector,
    HostPort,
    Resource(String),
    Claim,
    VolumeZone,
    Affinity,
    /// Another Pod holds a volume that only one may use.
    VolumeInUse,
    /// Words that are not understood, and can only be quoted.
    Unknown,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Reason {
    pub nodes: u32,
    pub obstacle: Obstacle,
    pub text: String,
}

pub fn parse(message: &str) -> Vec<Reason> {
    let message = message.split(" preemption: ").next().unwrap_or_default();
    let starts = ["are available: ", "are unavailable: ", "predicates:: ", "predicates: "];
    let list = starts.iter().find_map(|start| message.split_once(start)).map(|(_, list)| list);
    if list.is_none() && is_about_a_gang(message) {
        return Vec::new();
    }
    let items = list.unwrap_or(message).split(", ").flat_map(|item| item.split(". ")).flat_map(str::lines);
    let reasons = items.map(|item| reason(item.trim().trim_end_matches(['.', ',']))).enumerate();
    // Only the first item can be a reason with no count. Later ones continue a sentence, or are afterthoughts.
    let is_reason = |(position, reason): &(usize, Reason)| {
        reason.obstacle != Obstacle::Unknown || (list.is_some() && (reason.nodes > 0 || *position == 0))
    };
    reasons.filter(is_reason).map(|(_, reason)| reason).collect()
}

/// Such a message counts the Pods that must start together, and not nodes.
pub fn is_about_a_gang(message: &str) -> bool {
    ["minAvailable", "in gang", "pod group", "PodGroup"].iter().any(|words| message.contains(words))
}

pub fn is_about_a_device_claim(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    ["resourceclaim", "device class", "allocate devices"].iter().any(|words| lower.contains(words))
}

fn reason(item: &str) -> Reason {
    let leading = item.split_once(' ').and_then(|(count, text)| Some((count.parse().ok()?, text)));
    let trailing =
        || item.strip_suffix(')')?.rsplit_once(" (").and_then(|(text, count)| Some((count.parse().ok()?, text)));
    let (nodes, text) = leading.or_else(trailing).unwrap_or((0, item));
    let lower = text.to_ascii_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    let obstacle = if let Some(resource) = text.strip_prefix("Insufficient ") {
        Obstacle::Resource(resource.to_owned())
    } else if says(&["too many pods", "pod number exceeded"]) {
        Obstacle::Resource("pods".into())
    } else if says(&["resource fit failed"]) {
        Obstacle::Resource("CPU, memory or devices".into())
    } else if is_about_a_device_claim(text) {
        Obstacle::Unknown
    } else if says(&["readwriteoncepod", "no available disk", "nodiskconflict"]) {
        Obstacle::VolumeInUse
    } else if says(&["max volume count", "maxvolumecount"]) {
        Obstacle::Resource("volume attachments".into())
    } else if says(&["cannot allocate all claims"]) {
        Obstacle::Resource("devices".into())
    } else if says(&[
        "volume node affinity",
        "persistentvolume's node affinity",
        "volume zone",
        "volumezone",
        "volumenodeaffinity",
        "plugin(s) [volumebinding]",
    ]) {
        Obstacle::VolumeZone
    } else if says(&[
        "persistentvolumeclaim",
        "persistent volumes to bind",
        "enough free storage",
        "volumebinding",
        "pvc",
    ]) {
        Obstacle::Claim
    } else if says(&["taint"]) {
        let taint = TAINT.group(text, "it").unwrap_or_default();
        Obstacle::Taint(taint.trim_end_matches([':', ' ']).replace(": ", "="))
    } else if says(&[
        "were unschedulable",
        "nodeunschedulable",
        "were not ready",
        "nodenotready",
        "disk pressure",
        "memory pressure",
        "pid pressure",
        "nodeunder",
        "out of disk",
    ]) {
        Obstacle::Cordoned
    } else if says(&["node affinity", "node selector", "nodeselector", "requested node name", "nodeaffinity"]) {
        Obstacle::Selector
    } else if says(&["free ports", "hostports"]) {
        Obstacle::HostPort
    } else if says(&["affinity", "topology spread"]) {
        Obstacle::Affinity
    } else {
        Obstacle::Unknown
    };
    Reason { nodes, obstacle, text: text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(message: &str) -> Vec<(u32, Obstacle)> {
        parse(message).into_iter().map(|reason| (reason.nodes, reason.obstacle)).collect()
    }

    #[test]
    fn reads_old_and_new_wordings_alike() {
        let expected = [(4, Obstacle::Resource("cpu".into())), (1, Obstacle::Taint(String::new()))];
        for message in [
            "No nodes are available that match all of the predicates: Insufficient cpu (4), PodToleratesNodeTaints (1).",
            "0/5 nodes are available: 4 Insufficient cpu, 1 node(s) had untolerated taint(s). no new claims to \
             deallocate, preemption: 0/5 nodes are available: 5 Insufficient memory.",
        ] {
            assert_eq!(counts(message), expected);
        }
    }

    #[test]
    fn keeps_the_taint_and_dotted_resource_names() {
        let message = "0/2 nodes are available: 1 Insufficient nvidia.com/gpu, 1 node(s) had taint {pool: a}, that the \
                       pod didn't tolerate.";
        assert_eq!(
            counts(message),
            [(1, Obstacle::Resource("nvidia.com/gpu".into())), (1, Obstacle::Taint("pool=a".into()))]
        );
    }
}
