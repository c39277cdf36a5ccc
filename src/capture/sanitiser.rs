//! The last gate before a report's spec is stored.

use std::sync::Arc;

use super::log_policy::LogPolicy;
use crate::{
    api::FailureReportSpec, config::Config, engine::report::fit, k8s::server::Error, logs::SharedCatalogue,
    text::redact::Redactor,
};

pub struct Sanitiser {
    pub config: Arc<Config>,
    pub redactor: Arc<Redactor>,
    pub catalogue: SharedCatalogue,
    pub policy: LogPolicy,
}

impl Sanitiser {
    pub async fn withholds_logs(&self, namespace: &str) -> Result<bool, Error> {
        // A namespace that is not watched holds only reports on Nodes, which have no logs.
        Ok(self.config.watch.covers(namespace) && self.policy.withholds_logs(namespace).await?)
    }

    pub fn prepare(&self, namespace: &str, spec: &mut FailureReportSpec, withholds_logs: bool, max_bytes: usize) {
        fit::for_storage(spec, withholds_logs, max_bytes, &self.redactor, &self.catalogue.of(namespace));
    }
}
