//! How long a replica that does not lead holds on to what it has captured.

use std::time::{Duration, Instant};

use super::pending::Pending;
use crate::{config::Config, engine::report::summary::ReportSummary};

/// A standby lets go of a draft once the leader has had time to store it and seems to have, or has had so long
/// that it must have chosen not to.
pub fn is_left_to_the_leader(
    config: &Config,
    pending: &mut Pending,
    stored: Option<&ReportSummary>,
    other_led_at: Instant,
) -> bool {
    let margin = config.leader_election.lease_duration.unsigned() * 2;
    let patience = config.reports.refresh_interval().unsigned_abs() + margin;
    let drafts = || std::iter::once(&pending.draft).chain(pending.retry.as_ref().map(|(batch, _)| &batch.draft));
    let is_stored = stored.is_some_and(|summary| {
        drafts().all(|draft| summary.last_seen >= draft.last_seen && summary.outcome >= draft.outcome)
    });
    let waited = other_led_at.saturating_duration_since(pending.changed_at);
    if let Some(latest) = pending.draft.count_entries.last().map(|counted| counted.noticed_at) {
        pending
            .draft
            .count_entries
            .retain(|counted| latest.duration_since(counted.noticed_at).unsigned_abs() < patience);
    }
    // A storm's count is written up to a minute after its latest failure was.
    let needed = if pending.draft.count_entries.len() > 1 { margin + Duration::from_secs(60) } else { margin };
    pending.captures == 0 && !pending.is_writing && waited > if is_stored { needed } else { patience }
}
