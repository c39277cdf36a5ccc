//! Keeps the log text of `diagnosis-only` namespaces out of reports that are bound for a CI log or an assistant.

use std::collections::HashSet;

use super::{cluster::Cluster, diagnose::Rules};
use crate::{
    api::FailureReport,
    capture::log_policy::LogPolicy,
    engine::report::{fit, status::set_diagnosis},
    view,
};

const WITHHELD: &str = "Its namespace withholds log text. Explain this report by name for the rest.";

pub async fn withhold_logs(cluster: &Cluster, rules: &Rules, reports: &mut [FailureReport]) {
    for report in affected(cluster, rules, reports).await {
        withhold_from(report, rules);
    }
}

/// For reports that were read without their logs, and so cannot be diagnosed again.
pub async fn withhold_from_outlines(cluster: &Cluster, rules: &Rules, reports: &mut [FailureReport]) {
    affected(cluster, rules, reports).await.into_iter().for_each(keep_only_the_cause);
}

fn keep_only_the_cause(report: &mut FailureReport) {
    report.spec.dependency = None;
    report.spec.earlier_episodes.iter_mut().for_each(|episode| episode.summary.clear());
    for finding in report.status.iter_mut().flat_map(|status| status.diagnosis.iter_mut().chain(&mut status.findings)) {
        finding.summary = WITHHELD.into();
        finding.evidence.clear();
        finding.advisories.clear();
        finding.suggestions.clear();
    }
}

/// The reports whose namespace has chosen diagnosis only.
pub async fn affected<'a>(
    cluster: &Cluster,
    rules: &Rules,
    reports: &'a mut [FailureReport],
) -> Vec<&'a mut FailureReport> {
    let policy = LogPolicy::new(cluster.client.clone(), &rules.config.logs);
    let namespaces: HashSet<String> = reports.iter().filter_map(view::subject_namespace).map(str::to_owned).collect();
    let mut withholding = HashSet::new();
    for namespace in namespaces {
        // The choice cannot bind someone who may read the logs and will never be shown the Namespace.
        if policy.withholds_logs(&namespace).await.unwrap_or_else(|error| error.code() != Some(403)) {
            withholding.insert(namespace);
        }
    }
    reports.iter_mut().filter(|it| view::subject_namespace(it).is_some_and(|name| withholding.contains(name))).collect()
}

pub fn withhold_from(report: &mut FailureReport, rules: &Rules) {
    let (max_bytes, catalogue) = (rules.config.reports.max_bytes.0, rules.catalogue.of(view::namespace(report)));
    fit::for_storage(&mut report.spec, true, max_bytes, &rules.redactor, catalogue);
    set_diagnosis(report, catalogue);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{config::Config, view::tests::incident};

    #[test]
    fn a_report_stored_with_its_log_keeps_its_cause_and_loses_what_it_quoted() {
        let stored = incident("missing-file");
        let quotes_log =
            |report: &FailureReport| serde_json::to_string(report).unwrap().contains("No such file or directory");
        let (mut whole, mut outline) = (stored.clone(), stored.clone());
        withhold_from(&mut whole, &Rules::new(Config::default()).unwrap());
        outline.spec.occurrences.clear();
        assert!(quotes_log(&outline));
        keep_only_the_cause(&mut outline);
        for report in [whole, outline] {
            assert!(view::cause(&report) == view::cause(&stored) && !quotes_log(&report), "{report:?}");
        }
    }
}
