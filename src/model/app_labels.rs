//! An object's `app.kubernetes.io/*` labels, which its reports carry too.

use std::collections::BTreeMap;

use crate::api::{FailureReport, naming::is_label_value};

const PREFIX: &str = "app.kubernetes.io/";
/// Kubernetes recommends six.
const MAX_LABELS: usize = 16;

/// Argo CD can track by the label `instance`. It would take a report for a stray part of the application, show that as
/// out of sync, and prune the report.
const LEFT_ALONE_BY_ARGO_CD: [(&str, &str); 2] = [
    ("argocd.argoproj.io/compare-options", "IgnoreExtraneous"),
    ("argocd.argoproj.io/sync-options", "Prune=false,Delete=false"),
];

/// Packed as `instance=shop,name=api`, since they are kept for every Job and controller.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AppLabels(Box<str>);

impl AppLabels {
    pub fn of(labels: &BTreeMap<String, String>) -> Self {
        let own = labels.iter().filter_map(|(key, value)| Some((key.strip_prefix(PREFIX)?, value.as_str())));
        // Nothing has checked the labels in a saved file, and one that is not valid would get a report refused.
        Self::pack(own.filter(|(name, value)| !name.is_empty() && is_label_value(name) && is_label_value(value)))
    }

    /// These, and those of `others` that these lack.
    pub fn or(&self, others: &Self) -> Self {
        Self::pack(others.pairs().chain(self.pairs()).collect::<BTreeMap<_, _>>().into_iter())
    }

    pub fn put_on(&self, report: &mut FailureReport) {
        if self.0.is_empty() {
            return;
        }
        let labels = self.pairs().map(|(name, value)| (format!("{PREFIX}{name}"), value.to_owned()));
        report.metadata.labels.get_or_insert_default().extend(labels);
        let annotations = LEFT_ALONE_BY_ARGO_CD.map(|(key, value)| (key.to_owned(), value.to_owned()));
        report.metadata.annotations.get_or_insert_default().extend(annotations);
    }

    fn pack<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        Self(pairs.take(MAX_LABELS).map(|(name, value)| [name, value].join("=")).collect::<Vec<_>>().join(",").into())
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.split(',').filter_map(|pair| pair.split_once('='))
    }
}
