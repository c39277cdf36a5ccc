//! Gives back the indentation that a web page or a chat has taken from a description, by the keys that kubectl prints.

use super::fields::{TOP_LEVEL, indent, key_of, message_length};

const CONTAINER_LISTS: [&str; 3] = ["Containers", "Init Containers", "Ephemeral Containers"];
const AFTER_CONTAINERS: [&str; 7] =
    ["Readiness Gates", "Conditions", "Volumes", "QoS Class", "Node-Selectors", "Tolerations", "Events"];
#[rustfmt::skip]
const OF_A_CONTAINER: [&str; 22] = [
    "Container ID", "Image", "Image ID", "Port", "Ports", "Host Port", "Host Ports", "SeccompProfile", "Command", "Args",
    "State", "Last State", "Ready", "Restart Count", "Limits", "Requests", "Liveness", "Readiness", "Startup",
    "Environment Variables from", "Environment", "Mounts",
];
/// The sections whose own keys have capitals, as top-level ones do.
const WITH_CAPITALS: [&str; 5] = ["Conditions", "Lease", "Addresses", "System Info", "Readiness Gates"];

pub fn is_flattened(description: &str) -> bool {
    description.lines().all(|line| indent(line) == 0 || line.trim().is_empty())
}

pub fn indented(description: &str) -> String {
    let (mut text, mut rest) = (String::new(), description);
    let (mut section, mut is_in_template, mut message_bytes) = ("", false, 0_usize);
    while let Some(line) = rest.split_inclusive('\n').next() {
        let below = rest.get(line.len()..).unwrap_or_default();
        let (key, next_key) = (key_of(line).unwrap_or_default(), below.lines().next().and_then(key_of));
        let is_in_containers = CONTAINER_LISTS.contains(&section);
        let opens_a_section = match section {
            "Events" => false,
            _ if is_in_containers || section == "Volumes" => {
                CONTAINER_LISTS.contains(&key) || AFTER_CONTAINERS.contains(&key)
            }
            _ if WITH_CAPITALS.contains(&section) => TOP_LEVEL.contains(&key) || key == "Events",
            _ => key.starts_with(char::is_uppercase),
        };
        let depth = match () {
            () if message_bytes > 0 => 3,
            () if opens_a_section => 0,
            () if is_in_containers && OF_A_CONTAINER.contains(&key) => 2,
            () if is_in_containers && !matches!(next_key, Some("Container ID" | "Image")) => 3,
            () if section == "Volumes" && next_key != Some("Type") => 2,
            () => 1,
        };
        if depth == 0 {
            section = key;
            is_in_template &= !matches!(key, "Conditions" | "OldReplicaSets" | "Events");
        }
        text.extend([&"  ".repeat(depth + usize::from(is_in_template)), line]);
        is_in_template |= depth == 0 && key == "Pod Template";
        message_bytes = if message_bytes > 0 { message_bytes } else { message_length(rest) }.saturating_sub(line.len());
        rest = below;
    }
    text
}
