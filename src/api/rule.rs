//! The format of a signature. The built-in ones, under `src/engine/diagnose/signatures/`, are written in it too.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cause, Confidence};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Rule {
    /// Names the rule in findings and errors. A built-in rule of the same name is replaced.
    pub name: String,
    /// A built-in cause, or your own in UpperCamelCase.
    pub cause: Cause,
    /// What it reads: `Log`, `ImagePull`, `ContainerStart`, `Mount`, `Sandbox` or `Admission`.
    #[serde(default)]
    pub source: RuleSource,
    /// Regular expressions, of which one must match a line. Case is ignored.
    #[serde(rename = "match")]
    pub patterns: Vec<String>,
    /// Regular expressions, of which none may match that line.
    #[serde(default)]
    pub unless: Vec<String>,
    /// From 0 to 100; the higher wins among lines of one error. Built-in rules stay below 80.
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
    /// A link to your own instructions.
    #[serde(default)]
    pub runbook: String,
    /// What else is true of a match, which lets Coroner check it against the Pod's spec.
    #[serde(default)]
    pub tags: Vec<RuleTag>,
    /// Texts that the rule must match. They are checked when it is loaded.
    #[serde(default)]
    pub examples: Vec<String>,
}

/// What is true of a rule's matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum RuleTag {
    NeedsOperand,
    NeedsOwnFrame,
    AnySetting,
    ExecFormat,
    KeyOfAnyMap,
    LowPort,
    NowhereToWrite,
    ServiceAccountToken,
    TooOpen,
    UsageText,
}

/// The text that a rule reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum RuleSource {
    #[default]
    Log,
    ImagePull,
    ContainerStart,
    Mount,
    Sandbox,
    Admission,
}

fn above_built_in_rules() -> u8 {
    80
}

fn high() -> Confidence {
    Confidence::High
}
