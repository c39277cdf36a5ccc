//! Reads a report whole, for what a message quotes from it.

use std::sync::Arc;

use jiff::Timestamp;
use kube::Client;
use tracing::debug;

use crate::{
    api::{FailureReport, ReportId},
    engine::{evidence, notify::standings::Workload, report::status},
    operator::{
        sanitiser::Sanitiser,
        store::{Error, Store},
    },
    text::redact,
    view::{
        Inline,
        notification::{Answer, Named, Notice},
    },
};

/// For each receiver, apart from the writer's limit, so that a storm of messages delays no report.
const READS_PER_SECOND: u32 = 50;
const TRIES: usize = 2;

pub struct Answers {
    store: Store,
    sanitiser: Arc<Sanitiser>,
}

impl Answers {
    pub fn new(client: Client, sanitiser: Arc<Sanitiser>) -> Self {
        Self { store: Store::new(client, READS_PER_SECOND), sanitiser }
    }

    /// A notice with what needs no read.
    pub fn outline(&self, workload: &Workload, root: &Workload, report: &str) -> Notice {
        Notice {
            workload: Named::new(workload.parts()),
            root: Named::new(root.parts()),
            report: Inline::new(report),
            link: Inline::new(self.sanitiser.config.ui.link(workload.namespace(), report).unwrap_or_default()),
            ..Notice::default()
        }
    }

    /// Leaves it as it is if the report cannot be read, since a message without the answer is better than none.
    pub async fn fill(&self, notice: &mut Notice) {
        let id = ReportId { namespace: notice.workload.namespace.to_string(), name: notice.report.to_string() };
        for _ in 0..TRIES {
            match Box::pin(self.read(&id)).await {
                Ok(Some(report)) => {
                    notice.answer = Answer::new(&report, Timestamp::now());
                    return;
                }
                Ok(None) => return,
                Err(error) => debug!(report = %id, "cannot read a report for its notification: {error}"),
            }
        }
    }

    async fn read(&self, id: &ReportId) -> Result<Option<FailureReport>, Error> {
        let Some(mut report) = self.store.get(id).await?.map(|stored| stored.report) else { return Ok(None) };
        // The report may be older than the namespace's choice.
        if self.sanitiser.withholds_logs(&id.namespace).await? {
            let catalogue = self.sanitiser.catalogue.of(&id.namespace);
            evidence::withhold_logs(&mut report.spec, &catalogue);
            status::set_diagnosis(&mut report, &catalogue);
        }
        if let Some(main) = report.status.as_mut().and_then(|status| status.diagnosis.as_mut()) {
            redact::mask_quotations(main, &id.namespace, &report.spec);
        }
        Ok(Some(report))
    }
}
