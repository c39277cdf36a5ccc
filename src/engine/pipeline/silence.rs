//! Whether people have asked not to be alerted.

use jiff::Timestamp;

use super::Pipeline;
use crate::{api::NotAlerting, engine::report::summary::ReportSummary};

impl Pipeline {
    pub(super) fn silence(&self, report: &ReportSummary, _now: Timestamp) -> Option<NotAlerting> {
        report.never_alerts.then_some(NotAlerting::ByDesign)
    }
}
