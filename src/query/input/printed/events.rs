//! Events, as `kubectl describe`, `kubectl get events` and `kubectl events` print them.

use std::{borrow::Cow, sync::LazyLock};

use jiff::Timestamp;
use regex::Regex;
use serde_json::{Value, json};

use super::{ago, api_version};
use crate::{
    api::naming::short_hash,
    query::input::{objects::known_kind, sniff::pattern},
};

const MAX_MESSAGE_BYTES: usize = 8 << 10;

#[derive(Clone, Default)]
pub struct Event<'a> {
    /// Those of the object that it is about. What the row does not say is empty.
    pub namespace: &'a str,
    pub kind: &'a str,
    pub name: &'a str,
    pub container: &'a str,
    pub is_warning: bool,
    pub reason: &'a str,
    pub source: &'a str,
    pub message: Cow<'a, str>,
    pub count: Option<u32>,
    /// Seconds since it was last seen, rounded down.
    pub age: Option<i64>,
    pub first_age: Option<i64>,
}

/// The seconds in an age such as `3m20s` or `2d5h`.
pub fn age(text: &str) -> Option<i64> {
    let mut seconds = None;
    for part in text.split_inclusive(|c: char| !c.is_ascii_digit()).take(3) {
        let (count, unit) = part.split_at_checked(part.len() - 1)?;
        let (_, unit) = [("s", 1), ("m", 60), ("h", 3600), ("d", 86_400), ("y", 31_536_000)]
            .into_iter()
            .find(|(name, _)| *name == unit)?;
        seconds = Some(seconds.unwrap_or(0) + i64::from(count.parse::<u16>().ok()?) * unit);
    }
    seconds
}

/// Takes the first word off the text.
fn word<'a>(text: &mut &'a str) -> &'a str {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    *text = rest.trim_start();
    word
}

pub fn is_table_header(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches("NAMESPACE").trim_start();
    line.starts_with("LAST SEEN") && line.contains("REASON") && line.contains("MESSAGE")
}

pub fn is_described_header(line: &str) -> bool {
    line.split_whitespace().eq(["Type", "Reason", "Age", "From", "Message"])
}

pub fn described_row(line: &str) -> Option<Event<'_>> {
    let (mut rest, mut event) = (line.trim(), Event::default());
    event.take_type_and_reason(&mut rest)?;
    event.take_ages(&mut rest)?;
    event.count = event.count.or(Some(1));
    event.take_source(&mut rest);
    event.take_container(&mut rest);
    Some(Event { message: rest.into(), ..event })
}

pub fn table_row(line: &str) -> Option<Event<'_>> {
    static WIDE_END: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"[ \t]+([0-9smhdy]+|<unknown>)[ \t]+([0-9]+)[ \t]+[^ \t]+\.[0-9a-f]{12,}$"));
    if !line.contains("Normal") && !line.contains("Warning") {
        return None;
    }
    let (mut rest, mut event) = (line.trim(), Event::default());
    if event.take_ages(&mut rest).is_none() {
        event.namespace = word(&mut rest);
        event.take_ages(&mut rest)?;
    }
    event.take_type_and_reason(&mut rest)?;
    let (kind, name) = word(&mut rest).split_once('/')?;
    (event.kind, event.name) = (known_kind(kind).map_or(kind, |known| known.name), name);
    if let Some(end) = WIDE_END.captures(rest) {
        (event.first_age, event.count) = (age(end.get(1)?.as_str()), end.get(2)?.as_str().parse().ok());
        rest = rest.get(..end.get(0)?.start())?;
        event.take_container(&mut rest);
        event.take_source(&mut rest);
    }
    Some(Event { message: rest.into(), ..event })
}

/// The events of a table. A line that is no row continues the message above it.
pub fn all<'a>(text: &'a str, row: fn(&str) -> Option<Event<'_>>) -> Vec<Event<'a>> {
    let mut events: Vec<Event> = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        match (row(line), events.last_mut()) {
            (Some(event), _) => events.push(event),
            (None, Some(last)) if last.message.len() < MAX_MESSAGE_BYTES => last.message.to_mut().extend(["\n", line]),
            (None, _) => {}
        }
    }
    events
}

impl<'a> Event<'a> {
    fn take_type_and_reason(&mut self, rest: &mut &'a str) -> Option<()> {
        if !rest.starts_with("Normal") && !rest.starts_with("Warning") {
            return None;
        }
        self.is_warning = Some(word(rest)).filter(|kind| matches!(*kind, "Normal" | "Warning"))? == "Warning";
        self.reason = word(rest);
        Some(())
    }

    /// `5s`, or `5s (x3 over 2m)`. It takes nothing if there is neither.
    fn take_ages(&mut self, text: &mut &'a str) -> Option<()> {
        let mut rest = *text;
        self.age = match word(&mut rest) {
            "<unknown>" => None,
            // The cluster's clock is ahead of kubectl's.
            "<invalid>" => Some(0),
            last => Some(age(last)?),
        };
        self.first_age = self.age;
        if let Some((series, after)) = rest.strip_prefix("(x").and_then(|rest| rest.split_once(')')) {
            let (count, first) = series.split_once(" over ")?;
            (self.count, self.first_age, rest) = (count.parse().ok(), age(first).max(self.age), after.trim_start());
        }
        *text = rest;
        Some(())
    }

    /// `kubelet`, or `kubelet, node-1`. The column may be empty, and a paste may have lost its padding.
    fn take_source(&mut self, text: &mut &'a str) {
        let mut rest = *text;
        let source = word(&mut rest);
        if source.ends_with(',') {
            word(&mut rest);
        }
        let is_padded = text.get(..text.len() - rest.len()).is_some_and(|taken| taken.ends_with("  "));
        let is_component = source.starts_with(char::is_lowercase) && !source.ends_with(':');
        if !rest.is_empty() && (is_padded || is_component) {
            (self.source, *text) = (source.trim_end_matches(','), rest);
        }
    }

    /// `spec.containers{app}`, which is a column of the wide table, and which newer kubectls put before a message.
    fn take_container(&mut self, text: &mut &'a str) {
        let mut rest = *text;
        if let Some((_, name)) = word(&mut rest).strip_prefix("spec.").and_then(|path| path.split_once('{')) {
            (self.container, *text) = (name.trim_end_matches([':', '}']), rest);
        }
    }

    /// Whether messages of its kind hold a program's output.
    pub fn may_go_on(&self) -> bool {
        match self.reason {
            "Unhealthy" => !["failed: Get ", "HTTP probe failed", "failed: dial tcp"]
                .iter()
                .any(|words| self.message.contains(words)),
            "FailedMount" | "FailedAttachVolume" | "FailedCreatePodSandBox" | "FailedCreate" | "ProvisioningFailed" => {
                true
            }
            _ => false,
        }
    }

    pub fn says(&self, reason: &str, words: &str) -> bool {
        self.reason == reason && self.message.contains(words)
    }

    /// The word that follows these in the message.
    pub fn word_after(&self, words: &str) -> Option<&str> {
        let (_, rest) = self.message.split_once(words)?;
        rest.split_whitespace().next().map(|word| word.trim_matches(['"', ',', ':']))
    }

    /// The container that the row or the kubelet's message names.
    pub fn named_container(&self) -> Option<&str> {
        let in_message = || match self.reason {
            "Started" | "Created" | "BackOff" => {
                self.word_after(" container ").or_else(|| self.word_after(" container: "))
            }
            "Killing" => self.word_after("Stopping container ").or_else(|| self.word_after("Container ")),
            _ => None,
        };
        Some(self.container).filter(|name| !name.is_empty()).or_else(in_message)
    }

    /// The namespace and name of the Pod that the message is about.
    pub fn named_pod(&self) -> Option<(&str, &str)> {
        match self.reason {
            "Scheduled" => self.word_after("assigned ")?.split_once('/'),
            "BackOff" => self
                .word_after(" in pod ")?
                .split('(')
                .next()?
                .split_once('_')
                .map(|(name, namespace)| (namespace, name)),
            _ => None,
        }
    }

    pub fn object(&self, [kind, namespace, name]: [&str; 3], container: Option<&str>, now: Timestamp) -> Value {
        let own_name =
            format!("{name}.{}", short_hash(&[kind, self.reason, &self.message, container.unwrap_or_default()]));
        json!({
            "apiVersion": "v1", "kind": "Event",
            "metadata": {"name": own_name, "namespace": namespace},
            "involvedObject": {
                "apiVersion": api_version(kind), "kind": kind, "namespace": namespace, "name": name,
                "fieldPath": container.map(|name| format!("spec.containers{{{name}}}")),
            },
            "type": if self.is_warning { "Warning" } else { "Normal" },
            "reason": self.reason, "message": self.message, "reportingComponent": self.source, "count": self.count,
            "firstTimestamp": ago(now, self.first_age), "lastTimestamp": ago(now, self.age),
        })
    }
}

/// The one that was seen last, of those that fit.
pub fn latest<'e, 'a>(events: &'e [Event<'a>], fits: impl Fn(&Event) -> bool) -> Option<&'e Event<'a>> {
    events.iter().rev().filter(|event| fits(event)).min_by_key(|event| event.age.unwrap_or(i64::MAX))
}
