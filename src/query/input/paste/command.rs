//! The kubectl commands in a paste, which say whose log follows.

use std::sync::LazyLock;

use regex::Regex;

use crate::query::input::sniff::pattern;

const MAX_COMMAND_BYTES: usize = 1000;
const VERBS: [&str; 6] = ["get", "describe", "logs", "events", "cluster-info", "top"];
const FLAGS_WITH_VALUES: [&str; 12] = [
    "-n",
    "--namespace",
    "-c",
    "--container",
    "-l",
    "--selector",
    "--tail",
    "--since",
    "--since-time",
    "--context",
    "--kubeconfig",
    "--limit-bytes",
];

pub struct Command<'a> {
    pub namespace: &'a str,
    /// Present for `kubectl logs`.
    pub label: Option<Label<'a>>,
}

/// Whose log it is. What is not known is empty.
#[derive(Default)]
pub struct Label<'a> {
    pub namespace: &'a str,
    pub name: &'a str,
    pub is_of_controller: bool,
    pub container: &'a str,
    pub is_previous: bool,
}

impl<'a> Command<'a> {
    /// Takes a command after a prompt or on its own, and a heading that quotes one.
    pub fn parse(line: &'a str) -> Option<Self> {
        static TOOL: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^(?<before>.*?)(?:^|[ `*$>])(?:kubectl(?:\.exe)?|oc|k) +(?<words>[^|>`*;&]*)"));
        if line.len() > MAX_COMMAND_BYTES || !["kubectl", "oc ", "k "].iter().any(|tool| line.contains(tool)) {
            return None;
        }
        let found = TOOL.captures(line.trim_end())?;
        let (before, words) = (found.name("before")?.as_str(), found.name("words")?.as_str());
        let prompt = before.trim_end().trim_end_matches("sudo").trim_end_matches("microk8s").trim_end();
        let is_typed = prompt.ends_with(['$', '#', '%', '>', '❯', 'λ', '✗'])
            || prompt.starts_with(['➜', '$'])
            || !prompt.contains(char::is_alphanumeric)
            || (prompt.contains('@') && !prompt.contains(' '));
        let is_heading = line.trim_end().trim_end_matches('*').ends_with(':');
        if !is_typed && !is_heading {
            return None;
        }
        Self::of_words(words.trim_end_matches([':', ' ']))
    }

    fn of_words(words: &'a str) -> Option<Self> {
        let (mut label, mut plain) = (Label::default(), Vec::new());
        let mut words = words.split_whitespace().map(|word| word.trim_matches(['"', '\'']));
        while let Some(word) = words.next() {
            let (flag, value) = match word.split_once('=') {
                Some(pair) => pair,
                None if FLAGS_WITH_VALUES.contains(&word) => (word, words.next().unwrap_or_default()),
                None => (word, ""),
            };
            match flag {
                "-n" | "--namespace" => label.namespace = name(value),
                "-c" | "--container" => label.container = name(value),
                "-p" | "--previous" => label.is_previous = value != "false",
                _ if flag.starts_with('-') => {}
                _ => plain.push(word),
            }
        }
        let (verb, operands) = plain.split_first().filter(|(verb, _)| VERBS.contains(verb))?;
        let target = operands.first().copied().unwrap_or_default();
        let (kind, target) = target.split_once('/').unwrap_or(("pod", target));
        (label.name, label.is_of_controller) = (name(target), !matches!(kind, "po" | "pod" | "pods"));
        if let ([_, container], "") = (operands, label.container) {
            label.container = name(container);
        }
        Some(Self { namespace: label.namespace, label: (*verb == "logs").then_some(label) })
    }
}

/// A shell variable or a placeholder names nothing.
fn name(word: &str) -> &str {
    let is_name = word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "-.".contains(c));
    if is_name { word } else { "" }
}

impl<'a> Label<'a> {
    /// Takes off what kubectl itself said before the log. Gives nothing if it said that there is none.
    pub fn with_output(mut self, output: &'a str) -> Option<(Self, &'a str)> {
        let mut log = output.trim_start_matches('\n');
        loop {
            let (line, rest) = log.split_once('\n').unwrap_or((log, ""));
            if let Some(container) = line.strip_prefix("Defaulted container \"") {
                self.container = container.split('"').next().unwrap_or_default();
            } else if let Some((_, pod)) = line.strip_prefix("Found ").and_then(|it| it.split_once(" pods, using pod/"))
            {
                (self.name, self.is_of_controller) = (pod.trim(), false);
            } else if line.starts_with("Error from server (BadRequest): ") && line.contains(" in pod ") {
                return None;
            } else {
                return Some((self, log));
            }
            log = rest;
        }
    }
}
