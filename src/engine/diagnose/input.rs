//! One occurrence with everything around it, and the questions that every family asks of it.

use std::{collections::BTreeMap, sync::OnceLock};

use jiff::Timestamp;

use super::{
    command::Command,
    log::{Hit, Reading},
    quote::{quote, quote_around},
    signatures::Signatures,
};
use crate::{
    api::{
        ContainerFacts, EventRecord, Evidence, FailureReportSpec, JobFacts, Mount, Occurrence, PodFacts, Termination,
        Volume, quantity,
    },
    text::duration,
};

/// Event times have whole seconds, and come from another clock than the container's.
const SLACK_SECONDS: i64 = 3;

static NO_POD: OnceLock<PodFacts> = OnceLock::new();
static NO_CONTAINER: OnceLock<ContainerFacts> = OnceLock::new();

pub struct DiagnosisInput<'a> {
    pub signatures: &'a Signatures,
    pub namespace: &'a str,
    pub spec: Option<&'a FailureReportSpec>,
    pub occurrence: &'a Occurrence,
    /// Empty when there is none.
    pub pod: &'a PodFacts,
    /// Empty when there is none.
    pub container: &'a ContainerFacts,
    pub termination: Option<&'a Termination>,
    /// The log, or the termination message when that says more.
    pub log: Reading<'a>,
    log_origin: &'static str,
    /// True when no word of the log may be repeated.
    pub withheld: bool,
}

impl<'a> DiagnosisInput<'a> {
    pub fn new(
        signatures: &'a Signatures,
        namespace: &'a str,
        spec: Option<&'a FailureReportSpec>,
        occurrence: &'a Occurrence,
    ) -> Self {
        signatures.release_idle();
        let termination = occurrence.termination.as_ref();
        let mut log = Reading::new(signatures, occurrence.log.as_ref().map_or("", |log| &log.text));
        let mut log_origin = "log";
        if let Some(ended) = termination.filter(|ended| !ended.message.is_empty() && !ended.never_ran())
            && ended.reason != "ContainerStatusUnknown"
            && log.fatal().is_none()
        {
            let message = Reading::new(signatures, &ended.message);
            if message.fatal().is_some() || log.last_line().is_none() {
                (log, log_origin) = (message, "termination message");
            }
        }
        let pod = occurrence.pod.as_ref().unwrap_or_else(|| NO_POD.get_or_init(PodFacts::default));
        let container =
            occurrence.container.as_ref().unwrap_or_else(|| NO_CONTAINER.get_or_init(ContainerFacts::default));
        Self { signatures, namespace, spec, occurrence, pod, container, termination, log, log_origin, withheld: false }
    }

    pub fn withholding_log_text(self) -> Self {
        Self { withheld: true, ..self }
    }

    /// The same occurrence, as if this part were all of its log.
    pub fn reading(&self, passage: &'a str) -> Self {
        Self { log: Reading::new(self.signatures, passage), ..*self }
    }

    pub fn log_may_be_next_run(&self) -> bool {
        self.log_origin == "log" && self.occurrence.log.as_ref().is_some_and(|log| log.may_be_next_run)
    }

    pub fn job(&self) -> Option<&'a JobFacts> {
        self.spec?.job.as_ref()
    }

    pub fn exit_code(&self) -> Option<i32> {
        Some(self.termination?.exit_code)
    }

    /// How long the container instance ran.
    pub fn run_seconds(&self) -> Option<i64> {
        run_seconds(self.termination?)
    }

    /// Such as ` after 3m`, or nothing.
    pub fn after(&self) -> String {
        self.run_seconds().map(|seconds| format!(" after {}", duration(seconds))).unwrap_or_default()
    }

    /// How a sentence that begins with the container names it.
    pub fn who(&self) -> String {
        match self.container.name.as_str() {
            "" => "The program".into(),
            name => format!("Container {name}"),
        }
    }

    /// The container's own, or else the one that it shares with the rest of its Pod.
    pub fn memory_limit(&self) -> Option<(&'a str, f64)> {
        amount(&self.container.limits, "memory").or_else(|| amount(&self.pod.limits, "memory"))
    }

    pub fn has_own_memory_limit(&self) -> bool {
        self.container.limits.contains_key("memory")
    }

    /// The innermost mount that holds a path.
    pub fn mount_of(&self, path: &str) -> Option<&'a Mount> {
        let holds = |mount: &&Mount| std::path::Path::new(path).starts_with(&mount.path);
        self.container.mounts.iter().filter(holds).max_by_key(|mount| mount.path.len())
    }

    pub fn volume(&self, mount: &Mount) -> Option<&'a Volume> {
        self.pod.volumes.iter().find(|volume| volume.name == mount.volume)
    }

    /// The mounts other than the service account's, which every Pod gets.
    pub fn own_mounts(&self) -> impl Iterator<Item = &'a Mount> {
        self.container.mounts.iter().filter(|mount| !mount.path.starts_with("/var/run/secrets/"))
    }

    /// The mounts whose contents outlive the Pod.
    pub fn lasting_mounts(&self) -> impl Iterator<Item = &'a Mount> {
        let lasts = |volume: &Volume| matches!(&*volume.kind, "persistentVolumeClaim" | "hostPath" | "nfs");
        self.own_mounts().filter(move |mount| !mount.read_only && self.volume(mount).is_some_and(lasts))
    }

    /// The events about this container or the whole Pod that have one of these reasons, latest first.
    pub fn events(&self, reasons: &'a [&'a str]) -> impl Iterator<Item = &'a EventRecord> + use<'a> {
        let name = &self.container.name;
        let concerns_it =
            move |event: &EventRecord| event.container.is_empty() || name.is_empty() || event.container == *name;
        self.occurrence.events.iter().rev().filter(move |event| reasons.contains(&&*event.reason) && concerns_it(event))
    }

    /// Whether the event was recorded while this instance ran. True when the times are unknown.
    pub fn during_run(&self, event: &EventRecord) -> bool {
        let Some(ended) = self.termination else { return true };
        let (first, last) = (event.first_seen.or(event.last_seen), event.last_seen.or(event.first_seen));
        let not_after = |earlier: Option<Timestamp>, later: Option<Timestamp>, slack| {
            earlier.zip(later).is_none_or(|(earlier, later)| seconds_between(later, earlier) <= slack)
        };
        not_after(ended.started_at, last, 0) && not_after(first, ended.finished_at, SLACK_SECONDS)
    }

    fn place(&self) -> String {
        match (self.pod.name.as_str(), self.container.name.as_str()) {
            ("", "") => String::new(),
            (only, "") | ("", only) => format!(" of {only}"),
            (pod, container) => format!(" of {pod}/{container}"),
        }
    }

    fn log_quote(&self, line: &str, focus: usize) -> Evidence {
        quote_around(format!("{}{}", self.log_origin, self.place()), if self.withheld { "" } else { line }, focus)
    }

    /// The lines of the log that prove a hit or, with none, that tell most.
    pub fn proof(&self, hit: Option<&Hit>) -> Vec<Evidence> {
        self.log.proof(hit).into_iter().map(|(line, focus)| self.log_quote(line, focus)).collect()
    }

    pub fn last_words(&self) -> Option<Evidence> {
        Some(self.log_quote(self.log.last_line()?, 0))
    }

    pub fn status_quote(&self, text: &str) -> Evidence {
        quote(format!("status{}", self.place()), text)
    }

    pub fn spec_quote(&self, text: &str) -> Evidence {
        quote(format!("spec{}", self.place()), text)
    }

    /// How the container ended, as its status says.
    pub fn ending(&self) -> Option<Evidence> {
        let ended = self.termination?;
        let reason = if ended.reason.is_empty() { String::new() } else { format!("reason: {}, ", ended.reason) };
        Some(self.status_quote(&format!("{reason}exit code {}{}", ended.exit_code, self.after())))
    }

    /// A kubectl command in the report's namespace.
    pub fn kubectl(&self, words: &'static str) -> Command {
        Command::new("kubectl").option("-n", self.namespace).words(words)
    }
}

pub fn event_quote(event: &EventRecord) -> Evidence {
    quote(event_origin(event), &event.message)
}

pub fn event_origin(event: &EventRecord) -> String {
    let times = if event.count > 1 { format!(" ({} times)", event.count) } else { String::new() };
    format!("event {}{times}", event.reason)
}

pub fn run_seconds(ended: &Termination) -> Option<i64> {
    Some(seconds_between(ended.started_at.filter(|start| start.as_second() > 0)?, ended.finished_at?))
}

pub fn seconds_between(earlier: Timestamp, later: Timestamp) -> i64 {
    later.as_second() - earlier.as_second()
}

/// A resource's quantity, as written and as a number.
pub fn amount<'m>(resources: &'m BTreeMap<String, String>, name: &str) -> Option<(&'m str, f64)> {
    let text = resources.get(name)?;
    Some((text, quantity::parse(text)?))
}
