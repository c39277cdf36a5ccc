//! The labels and annotations that Coroner reads and writes.

/// Report label: the main finding's cause.
pub const CAUSE_LABEL: &str = "coroner.dev/cause";
/// Report label: the subject's kind.
pub const SUBJECT_KIND_LABEL: &str = "coroner.dev/subject-kind";
/// Report label: the subject's name, shortened to fit a label.
pub const SUBJECT_LABEL: &str = "coroner.dev/subject";
/// Report label: the owner's name, shortened to fit a label.
pub const OWNER_LABEL: &str = "coroner.dev/owner";
/// Report label: the node of the latest occurrence, or the Node that is the subject.
pub const NODE_LABEL: &str = "coroner.dev/node";
/// Report label, once it has been a victim: the name of its root, shortened to fit a label.
pub const ROOT_LABEL: &str = "coroner.dev/root";
/// Annotation on a report from `diagnose`: `describe` or `events`, when that output of kubectl's was all there was.
pub const READ_FROM_ANNOTATION: &str = "coroner.dev/read-from";
/// Annotation on a report from a paste, when nothing said that the text taken for its log is one.
pub const LOG_ASSUMED_ANNOTATION: &str = "coroner.dev/log-assumed";

/// Annotation on a Pod, a ReplicaSet, a workload, its template, a Service or a Namespace: `"true"` stops reports and
/// alerts. On a Pod or a ReplicaSet, it silences the workload only while no other Pod of it is failing.
pub const IGNORE_ANNOTATION: &str = "coroner.dev/ignore";
/// Annotation on a workload, a Namespace, a Node or a report: the time, in RFC 3339, until which it raises no alert.
pub const MUTED_UNTIL_ANNOTATION: &str = "coroner.dev/muted-until";
/// Annotation on a Pod: `"true"` follows its logs from the start, `"false"` never follows them.
pub const FOLLOW_ANNOTATION: &str = "coroner.dev/follow";
/// Annotation on a Namespace: [`DIAGNOSIS_ONLY`] stores no log text from it.
pub const LOGS_ANNOTATION: &str = "coroner.dev/logs";
/// The value of [`LOGS_ANNOTATION`] that withholds log text.
pub const DIAGNOSIS_ONLY: &str = "diagnosis-only";
/// Annotation on a Pod, a Job, a job template, a CronJob or a Namespace, of which the nearest counts: the run time,
/// such as `2h`, after which a Job is reported as stalled.
pub const MAX_RUN_TIME_ANNOTATION: &str = "coroner.dev/max-run-time";

/// Annotation on a Node or Job: approves the one proposal whose ID is its value.
pub const APPROVE_ANNOTATION: &str = "coroner.dev/approve";
/// Label on a Node, Job or Pod: `"true"` exempts it from remediation.
pub const NO_REMEDIATION_LABEL: &str = "coroner.dev/no-remediation";
/// Annotation on a Node: Coroner cordoned it. The value names the journal's entry.
pub const CORDON_ANNOTATION: &str = "coroner.dev/cordoned";
/// Annotation on a Job that Coroner created again: the UID of the one that it replaces.
pub const COPY_ANNOTATION: &str = "coroner.dev/reset-of";
/// Label on the Pods that Coroner runs to test a node.
pub const PROBE_LABEL: &str = "coroner.dev/probe";

/// Label on Coroner's Lease, by which a reader finds out whether it runs.
pub const LEADER_LABEL: &str = "coroner.dev/leader";
/// Annotation on that Lease: `watch.namespaces`, joined with commas.
pub const NAMESPACES_ANNOTATION: &str = "coroner.dev/namespaces";
/// Annotation on that Lease: `watch.excludeNamespaces`, joined with commas.
pub const EXCLUDED_ANNOTATION: &str = "coroner.dev/exclude-namespaces";
/// Annotation on that Lease: `watch.labelSelector`.
pub const SELECTOR_ANNOTATION: &str = "coroner.dev/label-selector";
/// Annotation on that Lease: `reports.retention`.
pub const RETENTION_ANNOTATION: &str = "coroner.dev/retention";

/// The reporting controller of the Events that Coroner publishes.
pub const EVENT_REPORTER: &str = "coroner";
