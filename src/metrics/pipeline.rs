//! The instruments along the way from a watch event to a stored report.

use prometheus::{Histogram, IntCounterVec, IntGauge, IntGaugeVec};
use strum::VariantNames;

use super::{Registry, preset};
use crate::api::{Dropped, Log, MissingLog};

const LOG_OUTCOMES: [&str; 8] = [
    "kept",
    "lost_gone",
    "lost_replaced",
    "lost_kubelet_unreachable",
    "lost_forbidden",
    "lost_overloaded",
    "not_sampled",
    "never_started",
];

#[derive(Clone)]
pub struct PipelineMetrics {
    dropped: IntCounterVec,
    log_captures: IntCounterVec,
    pub capture_duration: Histogram,
    pub queue_depth: IntGaugeVec,
    pub oldest_unwritten: IntGauge,
    pub writes: IntCounterVec,
    pub deletions: IntCounterVec,
    pub stored: IntGauge,
    pub stored_bytes: IntGauge,
    pub expected_node_changes: IntCounterVec,
}

impl PipelineMetrics {
    pub fn new(registry: &Registry) -> Self {
        let by = |name, help, label, values: &[&str]| preset(registry.counters(name, help, &[label]), values);
        Self {
            dropped: by("dropped_total", "Things left out to stay within a bound.", "reason", Dropped::VARIANTS),
            log_captures: by(
                "log_captures_total",
                "Failures by what became of their log, such as kept, lost_gone or lost_kubelet_unreachable.",
                "outcome",
                &LOG_OUTCOMES,
            ),
            capture_duration: registry.histogram(
                "capture_duration_seconds",
                "Time from the watch event to the stored report, for each new report.",
                &[0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 15.0, 60.0],
            ),
            queue_depth: registry.gauges("queue_depth", "Work that is waiting or under way.", &["queue"]),
            oldest_unwritten: registry
                .gauge("oldest_unwritten_seconds", "How long the leader has been failing to store a report."),
            writes: by("report_writes_total", "Writes to reports.", "kind", &["create", "update", "status", "labels"]),
            deletions: by(
                "reports_deleted_total",
                "Reports that expired or went over a cap.",
                "reason",
                &["expired", "owner_cap", "namespace_cap", "total_cap"],
            ),
            stored: registry.gauge("reports_stored", "Reports in the cluster that this installation looks after."),
            stored_bytes: registry.gauge("reports_stored_bytes", "The serialised size of the stored reports."),
            expected_node_changes: by(
                "expected_node_changes_total",
                "Normal changes: scale_down, spot_reclaim, shutdown, maintenance, joining or cluster_outage.",
                "reason",
                &[],
            ),
        }
    }

    pub fn count_drop(&self, reason: Dropped) {
        self.dropped.with_label_values(&[<&str>::from(reason)]).inc();
    }

    pub fn count_log(&self, missing: Option<MissingLog>) {
        let outcome = match missing {
            None | Some(MissingLog::Withheld | MissingLog::Trimmed) => "kept",
            Some(MissingLog::Gone | MissingLog::NotProvided | MissingLog::Other(_)) => "lost_gone",
            Some(MissingLog::Replaced) => "lost_replaced",
            Some(MissingLog::KubeletUnreachable) => "lost_kubelet_unreachable",
            Some(MissingLog::Forbidden) => "lost_forbidden",
            Some(MissingLog::Overloaded) => "lost_overloaded",
            Some(MissingLog::NotSampled) => "not_sampled",
            Some(MissingLog::NeverStarted) => "never_started",
        };
        self.log_captures.with_label_values(&[outcome]).inc();
    }

    /// A log that was gone before Coroner started was not lost by Coroner, and should alert nobody.
    pub fn count_capture(&self, log: Option<&Log>, seen_live: bool) {
        if let Some(log) =
            log.filter(|log| seen_live || !matches!(log.missing, Some(MissingLog::Gone | MissingLog::Replaced)))
        {
            self.count_log(log.missing);
        }
    }
}
