//! A kept log.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Finding, Secrets, is_default, open_enum::open_enum};

/// The end of a container's log as plain, redacted text, or why it is missing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Log {
    /// The text. A line `[coroner: ...]` marks where lines were left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// True when the container printed more than is kept here.
    #[serde(default, skip_serializing_if = "is_default")]
    pub truncated: bool,
    /// True when the container may have restarted so quickly that the text is its next run's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub may_be_next_run: bool,
    /// How the text was obtained: Read after the failure, Followed as it ran, the TerminationMessage in its place, or a
    /// File.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<LogSource>,
    /// Why the container's log is not here: Gone, NeverStarted, Replaced, KubeletUnreachable, Forbidden, Overloaded,
    /// NotSampled, Withheld, Trimmed or NotProvided.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missing: Option<MissingLog>,
    /// More on why it is missing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detail: String,
    /// Where the whole log is archived.
    #[serde(default, skip_serializing_if = "is_default")]
    pub archive: Option<ArchiveLink>,
    /// In a namespace that stores no log text: what the log showed when it was captured.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finding: Option<Finding>,
    /// What was masked in the text, until the rest of the occurrence has been masked with it. Never stored.
    #[doc(hidden)]
    #[serde(skip)]
    pub secrets: Secrets,
}

open_enum! {
    /// How a log was obtained.
    pub enum LogSource {
        Read,
        Followed,
        TerminationMessage,
        File,
    }
}

open_enum! {
    /// Why a log is missing.
    pub enum MissingLog {
        /// The container or the Pod had been removed.
        Gone,
        /// The container never ran.
        NeverStarted,
        /// Only another instance, or another Pod of the same name, could answer.
        Replaced,
        /// The kubelet did not answer in time, or refused the API server.
        KubeletUnreachable,
        /// Coroner may not read logs here.
        Forbidden,
        /// Too many logs were being read.
        Overloaded,
        /// Other Pods failed alike, and their logs stand for this one.
        NotSampled,
        /// The namespace stores no log text.
        Withheld,
        /// It was dropped to keep the report within its size limit.
        Trimmed,
        /// The files given to `coroner diagnose` do not include it.
        NotProvided,
    }
}

/// An archived log.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ArchiveLink {
    /// The gzip-compressed log. The report is beside it.
    pub url: String,
    /// True when the start of the log was already known to be cut as the report was written. The first line of the
    /// archived log says so in every case.
    #[serde(default, skip_serializing_if = "is_default")]
    pub truncated: bool,
}

impl Log {
    /// The line above what was printed from just before the Pod turned unready.
    pub(crate) const TURN: &str = "[coroner: the Pod turned unready shortly after this point]\n";
    /// The line below that, where the end of the log does not follow on from it.
    pub(crate) const AFTER_TURN: &str = "[coroner: the end of the log follows]\n";

    /// A log that could not be had.
    pub fn missing(reason: MissingLog, detail: impl Into<String>) -> Self {
        Self { missing: Some(reason), detail: detail.into(), ..Self::default() }
    }
}
