//! Keeps the log text of `diagnosis-only` namespaces out of reports that are bound for a CI log or an assistant.

use std::collections::HashMap;

use super::{cluster::Cluster, diagnose::Rules};
use crate::{
    api::FailureReport,
    capture::log_policy::LogPolicy,
    engine::report::{fit, status::set_diagnosis},
    view,
};

pub async fn withhold_logs(cluster: &Cluster, rules: &Rules, reports: &mut [FailureReport]) {
    let policy = LogPolicy::new(cluster.client.clone(), &rules.config.logs);
    let mut choices = HashMap::new();
    for report in reports {
        let Some(namespace) = view::subject_namespace(report).map(str::to_owned) else { continue };
        if !choices.contains_key(&namespace) {
            // The choice cannot bind someone who may read the logs and will never be shown the Namespace.
            let withholds = policy.withholds_logs(&namespace).await.unwrap_or_else(|error| error.code() != Some(403));
            choices.insert(namespace.clone(), withholds);
        }
        if choices.get(&namespace) == Some(&true) {
            let (max_bytes, catalogue) = (rules.config.reports.max_bytes.0, rules.catalogue.of(&namespace));
            fit::for_storage(&mut report.spec, true, max_bytes, &rules.redactor, catalogue);
            set_diagnosis(report, catalogue);
        }
    }
}
