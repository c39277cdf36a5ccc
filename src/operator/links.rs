//! The series from which a Prometheus alert takes its link and its runbook, and which says what is pushed instead.
//!
//! They are not labels of the series that alert, since the next failed run's link would then make a new alert.

use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;
use parking_lot::Mutex;
use prometheus::{
    IntGaugeVec,
    core::{Collector, Desc},
    proto::MetricFamily,
};

use super::summaries::{Entry, Summaries};
use crate::{
    config::{Alertmanager, Config},
    engine::notify::standings::Standings,
    metrics::Registry,
};

pub struct Links {
    config: Arc<Config>,
    summaries: Arc<Summaries>,
    family: IntGaugeVec,
    /// Two scrapes at once would share the family.
    scraping: Mutex<()>,
}

impl Links {
    pub fn new(config: Arc<Config>, summaries: Arc<Summaries>) -> Self {
        let labels = ["namespace", "kind", "workload", "cause", "link", "runbook", "pushed_as"];
        let family = Registry::default().gauges(
            "alert_info",
            "1 while an alert has a link or a runbook, or is pushed.",
            &labels,
        );
        Self { config, summaries, family, scraping: Mutex::default() }
    }
}

impl Collector for Links {
    fn desc(&self) -> Vec<&Desc> {
        self.family.desc()
    }

    fn collect(&self) -> Vec<MetricFamily> {
        let (config, _scraping) = (&self.config, self.scraping.lock());
        let Alertmanager { urls, urls_from, disabled, .. } = &config.notifications.alertmanager;
        let pushes = !urls.is_empty() || !urls_from.is_empty();
        let has_info = |entry: &Entry| pushes || !config.ui.url.is_empty() || entry.summary.runbook.is_some();
        let entries = self.summaries.reader.state_filter(has_info);
        let reports = entries.iter().map(|entry| &entry.summary);
        let standings = Standings::of(reports, config.notifications.failed_run_window, Timestamp::now());
        // Of the reports behind one alert, the latest is left.
        let latest = standings.alerting.iter().map(|failing| {
            let [namespace, kind, name] = failing.workload.parts();
            ([namespace, kind, if kind == "Pod" { "" } else { name }, &failing.cause], failing)
        });
        let latest: BTreeMap<_, _> = latest.collect();
        for (labels, failing) in latest.iter().take(config.metrics.max_series) {
            let link = config.ui.link(failing.workload.namespace(), &failing.report).unwrap_or_default();
            let pushed_as =
                Some(failing.name.in_full()).filter(|name| pushes && !disabled.contains(name)).unwrap_or_default();
            let links = [link.as_str(), failing.runbook.as_deref().unwrap_or_default(), &pushed_as];
            self.family.with_label_values(&[labels.as_slice(), &links].concat()).set(1);
        }
        let collected = self.family.collect();
        self.family.reset();
        collected
    }
}
