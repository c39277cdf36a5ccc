//! The format of a signature. The built-in ones, under `src/engine/diagnose/signatures/`, are written in it too.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cause, Confidence};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Rule {
    /// Names the rule in findings and errors. A built-in rule of the same name is replaced.
    pub name: String,
    /// A built-in cause, or your own in UpperCamelCase. It becomes a metric label.
    pub cause: Cause,
    /// What it reads: `Log`, `ImagePull`, `ContainerStart`, `Mount`, `Sandbox` or `Admission`.
    #[serde(default)]
    pub source: RuleSource,
    /// Regular expressions, of which one must match a line. Case is ignored. Put the one with the most groups first.
    #[serde(rename = "match")]
    pub patterns: Vec<String>,
    /// Regular expressions, of which none may match that line.
    #[serde(default)]
    pub unless: Vec<String>,
    /// From 0 to 100; the higher wins among lines of one error. Built-in rules stay below 80. Use 40 or more
    /// for a cause, 20 to 39 for only a kind of trouble such as "cannot connect", and less for a mere crash.
    #[serde(default = "above_built_in_rules")]
    pub priority: u8,
    /// The confidence when the line is plainly the fatal one: `High`, `Medium` or `Low`.
    #[serde(default = "high", deserialize_with = "Confidence::deserialize_known")]
    pub confidence: Confidence,
    /// True when the line shows only that another worker of the same run failed first.
    #[serde(default)]
    pub knock_on: bool,
    /// One sentence. `{name}` is a named group; a part in `[brackets]` is left out when a value is missing.
    pub summary: String,
    /// What to do next, written like the summary.
    #[serde(default)]
    pub suggestions: Vec<String>,
    /// An `http` or `https` link to your own instructions.
    #[serde(default)]
    pub runbook: String,
    /// What else is true of a match, which lets Coroner check it against the Pod's spec. A rule that replaces a
    /// built-in one of the same cause keeps its tags, except `NeedsOperand` and `NeedsOwnFrame`.
    #[serde(default)]
    pub tags: Vec<RuleTag>,
    /// Texts that the rule must match. They are checked when it is loaded.
    #[serde(default)]
    pub examples: Vec<String>,
}

// Doc comments on these two enums' variants would turn their schemas into a `oneOf`.
/// What is true of a rule's matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum RuleTag {
    // The confidence is at most `Medium` unless a bracketed part of the summary can be filled in.
    NeedsOperand,
    // The confidence is at most `Medium` unless the stack trace passes through your own code.
    NeedsOwnFrame,
    // The cause becomes `InvalidArguments` if the refused value is on the command line.
    AnySetting,
    // If the program is a script, its `#!` line is suspected before the architecture.
    ExecFormat,
    // The group `variable` is an environment variable only if the stack trace allows it.
    KeyOfAnyMap,
    // The summary names the port below 1024.
    LowPort,
    // The cause becomes `ReadOnlyFilesystem` under `readOnlyRootFilesystem`.
    NowhereToWrite,
    // The proof shows whether the token is mounted.
    ServiceAccountToken,
    // The advice is to narrow the mode of `{path}`, in the way that suits its volume.
    TooOpen,
    // The line is a help text, which explains nothing after exit code 0.
    UsageText,
}

/// The text that a rule reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum RuleSource {
    // Each line of the log, or of the termination message.
    #[default]
    Log,
    // Pull errors, from the container's status and events.
    ImagePull,
    // Errors in creating or starting the container.
    ContainerStart,
    // `FailedMount` and `FailedAttachVolume` events.
    Mount,
    // `FailedCreatePodSandBox`, `FailedPrepareDynamicResources` and `NetworkNotReady` events.
    Sandbox,
    // A controller's `FailedCreate` events.
    Admission,
}

fn above_built_in_rules() -> u8 {
    80
}

fn high() -> Confidence {
    Confidence::High
}
