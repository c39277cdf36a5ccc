//! The indented `Key:  value` text of `kubectl describe`, read in place.

use jiff::Timestamp;
use serde_json::{Map, Value};

/// The unindented keys of the kinds that are read, and those that other kinds begin with.
#[rustfmt::skip]
pub const TOP_LEVEL: &[&str] = &[
    "Name", "Namespace", "Labels", "Annotations", "Priority", "Priority Class Name", "PriorityClassName",
    "Runtime Class Name", "Service Account", "Node", "Start Time", "Status", "Termination Grace Period", "IP", "IPs",
    "Controlled By", "Init Containers", "Containers", "Ephemeral Containers", "Readiness Gates", "Conditions", "Volumes",
    "QoS Class", "Node-Selectors", "Node-Selector", "Tolerations", "Topology Spread Constraints", "Selector",
    "Pods Statuses", "Pods Status", "Pod Template", "Replicas", "CreationTimestamp", "OldReplicaSets", "NewReplicaSet",
    "Roles", "Role", "Taints", "Lease", "Addresses", "Capacity", "Allocatable", "System Info", "Non-terminated Pods",
    "Allocated resources", "Port", "TargetPort", "Endpoints", "Session Affinity", "External Traffic Policy",
    "Internal Traffic Policy", "StorageClass", "Volume", "Finalizers", "Access Modes", "VolumeMode", "Used By",
    "Mounted By", "IsDefaultClass", "API Version",
];

/// A termination message has at most 80 lines when it is taken from a log.
const MAX_MESSAGE_LINES: usize = 200;
/// No object that the API server stores has a description this long.
pub const MAX_LINES: usize = 50_000;

pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The indentation of a description's own keys. The first line of a paste often loses its own.
pub fn margin(text: &str) -> usize {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let (first, second) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    match key_of(first) {
        Some("Containers" | "Init Containers" | "IPs") => indent(second).saturating_sub(2),
        // Their further entries stand under the first.
        Some("Labels" | "Annotations") => {
            let is_own = |line: &&str| key_of(line).is_some_and(|key| TOP_LEVEL.contains(&key));
            [second].into_iter().chain(lines).take(MAX_MESSAGE_LINES).find(is_own).map_or(0, indent)
        }
        _ => indent(second),
    }
}

/// Whether text that is not read as a description begins with a piece of a Pod's.
pub fn is_piece_of_description(text: &str) -> bool {
    const KEYS: [&str; 8] = [
        "Image ID",
        "Host Port",
        "Last State",
        "Exit Code",
        "Restart Count",
        "QoS Class",
        "Node-Selectors",
        "Tolerations",
    ];
    let keys: Vec<_> = text.lines().take(60).filter_map(key_of).collect();
    KEYS.iter().filter(|key| keys.contains(key)).count() > 1
}

fn split(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let pair = line.split_once(": ").or_else(|| line.split_once(":\t"));
    pair.map(|(key, value)| (key, value.trim_start())).or_else(|| Some((line.strip_suffix(':')?, "")))
}

pub fn key_of(line: &str) -> Option<&str> {
    split(line).map(|(key, _)| key)
}

/// If the text begins with a terminated state: the length of its lines before `Exit Code`, which are not all indented.
pub fn message_length(text: &str) -> usize {
    let is_ended =
        |line: &str| line.trim_end().ends_with("Terminated") && matches!(key_of(line), Some("State" | "Last State"));
    let mut lines = text.split_inclusive('\n').take(MAX_MESSAGE_LINES);
    let Some(first) = lines.next().filter(|line| is_ended(line)) else { return 0 };
    let mut length = first.len();
    for line in lines.take_while(|line| !is_ended(line)) {
        if line.trim_start().starts_with("Exit Code:") && indent(line) >= indent(first) {
            return length;
        }
        length += line.len();
    }
    0
}

/// A key, the rest of its line, and the lines under it.
#[derive(Clone, Copy, Default)]
pub struct Field<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub body: &'a str,
    /// Its own line and all that follows, whatever the indentation.
    pub onwards: &'a str,
    /// Where the value begins in its line.
    column: usize,
}

impl<'a> Field<'a> {
    pub fn holding(body: &'a str) -> Self {
        Self { body, ..Self::default() }
    }

    pub fn children(self) -> impl Iterator<Item = Field<'a>> {
        let mut rest = self.body;
        std::iter::from_fn(move || {
            let blank: usize = rest.split_inclusive('\n').take_while(|line| line.trim().is_empty()).map(str::len).sum();
            let text = rest.get(blank..)?;
            let line = text.split_inclusive('\n').next()?;
            let mut end = line.len().max(message_length(text));
            while let Some(next) = text.get(end..).and_then(|below| below.split_inclusive('\n').next()) {
                if indent(next) <= indent(line) && !next.trim().is_empty() {
                    break;
                }
                end += next.len().max(message_length(text.get(end..)?));
            }
            rest = text.get(end..)?;
            let (key, value) = split(line).unwrap_or((line.trim(), ""));
            Some(Field {
                key,
                value,
                body: text.get(line.len()..end)?,
                onwards: text,
                column: line.trim_end().len() - value.len(),
            })
        })
    }

    pub fn find(self, key: &str) -> Option<Field<'a>> {
        self.children().find(|child| child.key == key)
    }

    /// An empty field if there is none.
    pub fn child(self, key: &str) -> Field<'a> {
        self.find(key).unwrap_or_default()
    }

    /// A child's value, unless it is one of kubectl's words for nothing.
    pub fn text(self, key: &str) -> Option<&'a str> {
        Some(self.child(key).value).filter(|value| is_something(value))
    }

    /// A whole number, with or without a unit after it.
    pub fn number(self, key: &str) -> Option<i64> {
        self.text(key)?.trim_end_matches('s').parse().ok()
    }

    pub fn time(self, key: &str) -> Option<Timestamp> {
        time(self.text(key)?)
    }

    /// The value and each line under it.
    pub fn entries(self) -> impl Iterator<Item = &'a str> {
        [self.value].into_iter().chain(self.body.lines().map(str::trim)).filter(|entry| is_something(entry))
    }

    /// The words of each row under a table's headings.
    pub fn rows(self) -> impl Iterator<Item = Vec<&'a str>> {
        let rows = self.entries().map(|row| row.split_whitespace().take(200).collect::<Vec<_>>());
        rows.filter(|row| row.first().is_some_and(|first| *first != "Type" && !first.starts_with("--")))
    }

    /// From entries such as `app=web` or `app=web,tier=db`.
    pub fn labels(self) -> Value {
        let pairs = self.entries().flat_map(|entry| entry.split(',')).filter_map(|pair| pair.split_once('='));
        pairs.collect::<Value>()
    }

    /// A value that has lines of its own may have been cut, and is left out.
    pub fn annotations(self) -> Value {
        let own_lines = self.body.lines().filter(|line| indent(line) <= self.column);
        let pairs = [self.value].into_iter().chain(own_lines).filter_map(split);
        pairs.filter(|(key, value)| !value.is_empty() && !key.contains([' ', '"'])).collect::<Value>()
    }

    /// The children's keys and values.
    pub fn mapping(self) -> Value {
        let pairs = self.children().filter(|child| !child.value.is_empty());
        Value::Object(pairs.map(|child| (child.key.to_owned(), child.value.into())).collect::<Map<_, _>>())
    }

    /// The number before a word, as in `3 desired | 1 updated`.
    pub fn count_of(self, word: &str) -> Option<i64> {
        let words = || self.value.split([' ', '(', ')']).filter(|word| !word.is_empty());
        words().zip(words().skip(1)).find(|(_, name)| *name == word)?.0.parse().ok()
    }
}

fn is_something(value: &str) -> bool {
    !matches!(value, "" | "<none>" | "<unset>" | "<nil>")
}

/// Go's zero time and the epoch stand for none.
pub fn time(text: &str) -> Option<Timestamp> {
    let without_weekday = text.split_once(',').map_or(text, |(_, date)| date);
    let parsed = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(without_weekday.trim());
    parsed.ok().or_else(|| text.parse().ok()).filter(|time| time.as_second() > 0)
}
