//! Reading, masking and archiving logs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bytes, Error, Period, require};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Logs {
    /// How much of the end of a log is stored with an occurrence.
    pub tail_bytes: Bytes,
    /// How much of the end of a log is searched for the decisive lines.
    pub search_bytes: Bytes,
    /// How long a kubelet has to answer a read.
    pub read_timeout: Period,
    /// Namespaces whose log text is never stored. `*` and `?` are wildcards.
    pub diagnosis_only: Vec<String>,
    /// Following the logs of Pods that are about to vanish.
    pub follow: Follow,
}

impl Default for Logs {
    fn default() -> Self {
        Self {
            tail_bytes: Bytes(16 << 10),
            search_bytes: Bytes(128 << 10),
            read_timeout: Period::seconds(10),
            diagnosis_only: Vec::new(),
            follow: Follow::default(),
        }
    }
}

impl Logs {
    pub(super) fn validate(&self) -> Result<(), Error> {
        require(self.search_bytes.0 >= self.tail_bytes.0, "logs.searchBytes", "must be at least logs.tailBytes")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Follow {
    /// Whether any log is followed.
    pub enabled: bool,
    /// The most streams in all.
    pub max_streams: usize,
    /// The most streams to one node.
    pub max_streams_per_node: usize,
    /// The most that all streams together may read each second.
    pub bytes_per_second: Bytes,
}

impl Default for Follow {
    fn default() -> Self {
        Self { enabled: true, max_streams: 100, max_streams_per_node: 25, bytes_per_second: Bytes(8 << 20) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Redaction {
    /// Whether the built-in patterns apply.
    pub enabled: bool,
    /// Your own regular expressions. The first group is masked, or the whole match if there is none.
    pub patterns: Vec<String>,
}

impl Default for Redaction {
    fn default() -> Self {
        Self { enabled: true, patterns: Vec::new() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Archive {
    /// An `s3://`, `gs://`, `az://` or `file://` URL. Without one, nothing is archived.
    pub url: Option<String>,
    /// Settings for the store, such as `aws_endpoint`. Pass credentials through the environment instead.
    pub options: BTreeMap<String, String>,
    /// The most of one log that is archived, before compression. The start is cut.
    pub max_log_bytes: Bytes,
    /// The most that may wait in memory for the store, after compression.
    pub spool_bytes: Bytes,
}

impl Default for Archive {
    fn default() -> Self {
        Self { url: None, options: BTreeMap::new(), max_log_bytes: Bytes(10 << 20), spool_bytes: Bytes(16 << 20) }
    }
}
