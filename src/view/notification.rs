//! What a notification says, and its forms: a JSON message, Slack's blocks and an alert's annotations.

mod slack;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value, json};

pub use self::slack::slack;
use super::{
    change::Change,
    plain::{Inline, Verbatim},
    words,
};
use crate::{
    api::{Evidence, FailureReport},
    text::{counted, cut_end, pattern::Fixed, shell_word},
};

const MAX_LINES: usize = 6;
const LONGEST_LINE: usize = 400;
const MAX_VICTIMS_NAMED: usize = 10;

/// What a chat reads as the start of a mention or of a link with a text of its own.
static CHAT_MARKUP: Fixed = Fixed::new(r"<(?:[!@#]|[a-z][a-z0-9+.-]*:[^:\s])|\B@(?:channel|here|everyone|all)\b");

/// A workload, a series of runs or a node.
#[derive(Clone, Default, Serialize)]
pub struct Named {
    pub namespace: Inline,
    pub kind: Inline,
    pub name: Inline,
}

/// What only the report itself can tell. Each part is empty if it has nothing to say.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub summary: Inline,
    /// The decisive line.
    pub line: Verbatim,
    /// Such as `0 of 2 Ready`.
    pub extent: Inline,
    pub change: Inline,
    pub next_step: Inline,
    pub next_command: Verbatim,
    pub runbook: Inline,
}

/// The news on one incident.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    /// Firing, Changed or Resolved.
    pub event: &'static str,
    /// Why it is resolved.
    pub reason: Option<&'static str>,
    /// What the report is about.
    pub workload: Named,
    /// Whether that is a run that has failed for good.
    #[serde(skip)]
    pub is_run: bool,
    pub cause: Inline,
    pub impact: Inline,
    pub since: Option<Timestamp>,
    pub root: Named,
    pub victims: Vec<Named>,
    pub report: Inline,
    pub link: Inline,
    #[serde(flatten)]
    pub answer: Answer,
}

impl Named {
    pub fn new([namespace, kind, name]: [&str; 3]) -> Self {
        Self { namespace: Inline::new(namespace), kind: Inline::new(kind), name: Inline::new(name) }
    }

    fn in_words(&self) -> String {
        let Self { namespace, kind, name } = self;
        match &**kind {
            "Node" | "Scheduler" => format!("{}/{name}", kind.to_lowercase()),
            // These stand for a series of runs, and are no kind of object.
            "NamePrefix" | "Labels" | "Step" => format!("{name} in {namespace}"),
            _ => format!("{}/{name} in {namespace}", kind.to_lowercase()),
        }
    }

    fn id(&self) -> String {
        format!("{}/{}/{}", self.namespace, self.kind, self.name)
    }
}

impl Answer {
    pub fn new(report: &FailureReport, now: Timestamp) -> Self {
        let Some(main) = report.diagnosis() else { return Self::default() };
        let step = main.suggestions.first();
        Self {
            summary: Inline::new(&main.summary),
            line: Verbatim::new(decisive(&main.evidence)),
            extent: Inline::new(words::extent(report).unwrap_or_default()),
            change: Change::of(report, now).map(|change| change.headline).unwrap_or_default(),
            next_step: Inline::new(step.map_or("", |step| &step.text)),
            next_command: Verbatim::new(step.map_or("", |step| &step.command)),
            runbook: Inline::new(main.runbook_link().unwrap_or_default()),
        }
    }
}

/// An exit code says only that something went wrong.
fn decisive(evidence: &[Evidence]) -> String {
    let telling = evidence.iter().find(|item| !item.quote.starts_with("reason: Error, exit code"));
    let lines = telling.or(evidence.first()).into_iter().flat_map(|item| item.quote.lines());
    let lines = lines.filter(|line| !line.trim().is_empty()).take(MAX_LINES);
    lines.map(|line| cut_end(line, LONGEST_LINE)).collect::<Vec<_>>().join("\n")
}

impl Notice {
    /// It holds names alone, and no text from a workload.
    pub fn title(&self) -> String {
        let (what, cause) = (self.workload.in_words(), &self.cause);
        let state = match (self.reason, &*self.impact) {
            (Some("Recovered"), _) => return format!("Over: {what} has recovered from {cause}"),
            (Some("NoImpact"), _) => return format!("Over: {what} is no longer affected by {cause}"),
            (Some("Removed"), _) => return format!("Over: {what} was removed after {cause}"),
            (Some("Superseded"), _) => return format!("Closed: a node's failure explains {cause} of {what}"),
            (Some(_), _) => return format!("Closed: the report on {cause} of {what} was deleted"),
            _ if self.is_run => "failed",
            (_, "Down") if self.victims.is_empty() => "is down",
            (_, "Degraded") if self.victims.is_empty() => "is degraded",
            _ => "is failing",
        };
        let others = self.victims.iter().filter(|victim| victim.id() != self.workload.id()).count();
        let others =
            if others > 0 { format!(", and {} with it", counted(others, "other workload")) } else { "".into() };
        format!("{}{what} {state}: {cause}{others}", if self.event == "Changed" { "Changed: " } else { "" })
    }

    fn command(&self) -> String {
        format!("kubectl coroner -n {} explain {}", shell_word(&self.workload.namespace), shell_word(&self.report))
    }

    /// Empty for a failure that is its own root.
    fn root_in_words(&self) -> String {
        if self.root.id() == self.workload.id() { String::new() } else { self.root.in_words() }
    }

    fn victims_in_words(&self) -> String {
        let mut names: Vec<_> = self.victims.iter().take(MAX_VICTIMS_NAMED).map(Named::in_words).collect();
        names.extend(
            (self.victims.len() > names.len()).then(|| format!("and {} more", self.victims.len() - names.len())),
        );
        names.join(", ")
    }

    /// Alertmanager's templates pass these to a chat as they are, so none can hold a chat's markup.
    pub fn annotations(&self) -> BTreeMap<&'static str, String> {
        let Answer { summary, line, extent, change, next_step, next_command, runbook } = &self.answer;
        let all: [(_, &str); 12] = [
            ("summary", &self.title()),
            ("description", summary),
            ("line", line),
            ("extent", extent),
            ("change", change),
            ("root", &self.root_in_words()),
            ("victims", &self.victims_in_words()),
            ("next_step", next_step),
            ("next_command", next_command),
            ("runbook_url", runbook),
            ("link", &self.link),
            ("command", &self.command()),
        ];
        all.into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, text)| (name, defused(text))).collect()
    }
}

/// Such as `12 failing, 3 over`.
fn title_of(notices: &[Notice]) -> String {
    if let [only] = notices {
        return only.title();
    }
    let events = [("Firing", "failing"), ("Changed", "changed"), ("Resolved", "over")];
    let counts = events.map(|(event, word)| (notices.iter().filter(|it| it.event == event).count(), word));
    let parts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    format!("{}: {}", counted(notices.len(), "incident"), parts.collect::<Vec<_>>().join(", "))
}

/// One notice is a message of its own, and several are a digest.
pub fn json(notices: &[Notice], labels: &BTreeMap<String, String>) -> Value {
    let incident = |notice: &Notice| {
        let mut incident = json!({"id": notice.root.id(), "title": notice.title(), "command": notice.command()});
        if let (Some(incident), Value::Object(fields)) = (incident.as_object_mut(), json!(notice)) {
            incident.extend(fields.into_iter().filter(|(_, value)| !value.is_null() && *value != ""));
        }
        incident
    };
    let incidents: Vec<_> = notices.iter().map(incident).collect();
    json!({"version": 1, "title": title_of(notices), "labels": labels, "incidents": incidents})
}

/// The text, with a look-alike for each character that would begin a mention or a link.
fn defused(text: &str) -> String {
    let mut text = text.to_owned();
    while let Some(start) = CHAT_MARKUP.find(&text).map(|found| found.start) {
        let is_bracket = text.as_bytes().get(start) == Some(&b'<');
        text.replace_range(start..=start, if is_bracket { "‹" } else { "＠" });
    }
    text
}
