//! The kubectl commands in a paste, which say whose log follows.

use std::sync::LazyLock;

use regex::Regex;

use crate::query::input::sniff::pattern;

const MAX_COMMAND_BYTES: usize = 1000;
const VERBS: [&str; 6] = ["get", "describe", "logs", "events", "cluster-info", "top"];
#[rustfmt::skip]
const OTHER_VERBS: [&str; 32] = [
    "annotate", "api-resources", "api-versions", "apply", "attach", "auth", "autoscale", "config", "cordon", "cp",
    "create", "debug", "delete", "diff", "drain", "edit", "exec", "explain", "expose", "label", "patch", "port-forward",
    "replace", "rollout", "rsh", "run", "scale", "set", "taint", "uncordon", "version", "wait",
];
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

#[derive(Default)]
pub struct Command<'a> {
    /// Empty unless it is too particular for a log's line to begin with it.
    pub prompt: &'a str,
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
    pub fn parse(line: &'a str) -> Option<Self> {
        Self::of_kubectl(line).or_else(|| follows_a_prompt(line).then(Self::default))
    }

    /// Takes a command after a prompt or on its own, and a heading that quotes one.
    fn of_kubectl(line: &'a str) -> Option<Self> {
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
        // A log may trace the commands of its script, or suggest one.
        let may_be_any = is_typed && !line.starts_with(['+', ' ', '\t']);
        let command = Self::of_words(words.trim_end_matches([':', ' ']), may_be_any)?;
        let is_particular = is_typed && prompt.contains(char::is_alphanumeric);
        Some(Self { prompt: if is_particular { prompt } else { "" }, ..command })
    }

    fn of_words(words: &'a str, may_be_any: bool) -> Option<Self> {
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
        let (verb, operands) = plain
            .split_first()
            .filter(|(verb, _)| VERBS.contains(verb) || (may_be_any && OTHER_VERBS.contains(verb)))?;
        let target = operands.first().copied().unwrap_or_default();
        let (kind, target) = target.split_once('/').unwrap_or(("pod", target));
        (label.name, label.is_of_controller) = (name(target), !matches!(kind, "po" | "pod" | "pods"));
        if let ([_, container], "") = (operands, label.container) {
            label.container = name(container);
        }
        Some(Self { prompt: "", namespace: label.namespace, label: (*verb == "logs").then_some(label) })
    }
}

/// Whether it is any command after one of the usual prompts.
fn follows_a_prompt(line: &str) -> bool {
    static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x)^(?:
                [$%❯➜λ] | PS\ [A-Z/][^>]*> | [A-Z]:\\[^>]*>
                | (?:\([^)]*\)\ )?\[?[A-Za-z0-9_.-]+@[A-Za-z][A-Za-z0-9_.-]*(?:[:\ ]\ ?[^\ ]*)?(?:\ ?[$\#]|\ %)
            )\ +[A-Za-z./~]",
        )
    });
    // Yarn and Bun print the script that they run after a `$`.
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^\$ (?:[A-Z_]+=|(?:node|nodemon|bun|yarn|npm|npx|next|nest|nuxt|vite|tsc|tsx|ts-node|cross-env|react-scripts|prisma) )",
        )
    });
    line.len() <= MAX_COMMAND_BYTES && PROMPT.is_match(line) && !SCRIPT.is_match(line)
}

/// Whether kubectl printed an error of its own in place of a log.
fn is_refusal(output: &str) -> bool {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"^\s*(?:Error from server|Unable to connect to the server|The connection to the server |No resources found",
            r"|unable to retrieve container logs|failed to try resolving symlinks|E[0-9]{4} .* memcache\.go|See 'kubectl ",
            r"|error: (?:You must be logged in|error from server|a container name must|container \S+ is not valid",
            r"|unknown (?:shorthand )?flag|expected 'logs|timed out waiting for the condition|the server doesn't have",
            r"|Internal error occurred|context .* does not exist|only one of))",
        ))
    });
    // A Pod that runs kubectl is refused as its service account.
    let is_the_pods = |line: &str| line.contains("system:serviceaccount:") && !line.contains("pods/log");
    let mut paragraph = output.lines().take_while(|line| !line.trim().is_empty()).peekable();
    paragraph.peek().is_some() && paragraph.all(|line| ERROR.is_match(line) && !is_the_pods(line))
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
            } else if is_refusal(log)
                || (line.starts_with("Error from server (BadRequest): ") && line.contains(" in pod "))
            {
                return None;
            } else {
                return Some((self, log));
            }
            log = rest;
        }
    }
}
