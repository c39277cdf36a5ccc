//! Carries remediation's progress to the controller that writes reports' statuses.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use crate::{api::ReportId, engine::report::status::RemediationStatus, operator::summaries::Summaries};

const MAX_STATUSES: usize = 2000;

struct Held {
    status: RemediationStatus,
    is_written: bool,
}

pub struct RemediationStatuses {
    summaries: Arc<Summaries>,
    held: Mutex<HashMap<ReportId, Held>>,
}

impl RemediationStatuses {
    pub fn new(summaries: Arc<Summaries>) -> Self {
        Self { summaries, held: Mutex::default() }
    }

    /// Keeps the status until its report exists. Says whether there was room for it.
    pub fn set(&self, id: ReportId, status: RemediationStatus) -> bool {
        let mut held = self.held.lock();
        let is_full = held.len() >= MAX_STATUSES;
        if is_full {
            held.retain(|id, held| !held.is_written && self.summaries.contains(id));
        }
        if held.len() < MAX_STATUSES && held.get(&id).is_none_or(|known| known.status != status) {
            held.insert(id, Held { status, is_written: false });
            self.summaries.changed.notify_one();
        }
        !is_full
    }

    pub fn get(&self, id: &ReportId) -> Option<RemediationStatus> {
        self.held.lock().get(id).map(|held| held.status.clone())
    }

    pub fn is_unwritten(&self, id: &ReportId) -> bool {
        self.held.lock().get(id).is_some_and(|held| !held.is_written)
    }

    /// It may have changed again while `written` was on its way.
    pub fn mark_written(&self, id: &ReportId, written: Option<&RemediationStatus>) {
        if let Some(held) = self.held.lock().get_mut(id) {
            held.is_written = Some(&held.status) == written;
        }
    }

    pub fn forget_deleted(&self) {
        self.held.lock().retain(|id, held| !held.is_written || self.summaries.contains(id));
    }
}
