//! Parses the scheduler's count of nodes for each reason, in today's wording and the old.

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
}

#[derive(Debug, PartialEq, Eq)]
pub struct Reason {
    pub nodes: u32,
    pub obstacle: Obstacle,
    pub text: String,
}

pub fn parse(message: &str) -> Vec<Reason> {
    let message = message.split(" preemption: ").next().unwrap_or_default();
    let list = ["are available: ", "predicates:: ", "predicates: "].iter().find_map(|start| message.split_once(start));
    let items =
        list.map_or(message, |(_, list)| list).split(", ").flat_map(|item| item.split(". ")).flat_map(str::lines);
    items.filter_map(|item| reason(item.trim().trim_end_matches(['.', ',']))).collect()
}

fn reason(item: &str) -> Option<Reason> {
    let leading = item.split_once(' ').and_then(|(count, text)| Some((count.parse().ok()?, text)));
    let trailing =
        || item.strip_suffix(')')?.rsplit_once(" (").and_then(|(text, count)| Some((count.parse().ok()?, text)));
    let (nodes, text) = leading.or_else(trailing).unwrap_or((0, item));
    let lower = text.to_ascii_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    let obstacle = if let Some(resource) = text.strip_prefix("Insufficient ") {
        Obstacle::Resource(resource.to_owned())
    } else if says(&["too many pods"]) {
        Obstacle::Resource("pods".into())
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
    } else if says(&["unschedulable", "were not ready", "nodenotready", "pressure", "out of disk"]) {
        Obstacle::Cordoned
    } else if says(&["node affinity", "node selector", "nodeselector", "requested node name", "nodeaffinity"]) {
        Obstacle::Selector
    } else if says(&["free ports", "hostports"]) {
        Obstacle::HostPort
    } else if says(&["affinity", "topology spread"]) {
        Obstacle::Affinity
    } else {
        return None;
    };
    Some(Reason { nodes, obstacle, text: text.to_owned() })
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
