//! The operator's detection, redaction, grouping and diagnosis in one pure pass over a fixed set of objects.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use jiff::Timestamp;

use super::{
    detect::{Detector, Failure, Signal, Standing},
    diagnose::Catalogue,
    evidence::{self, sampler::Sampler},
    report::{draft::Draft, fit, ledger::Knowledge, status},
};
use crate::{
    api::{Class, FailureReport, Log, Phase, ReportId, ReportSummary},
    config::{Config, Period, matches_any},
    model::{Change, ContainerInstance, Observation, Pod},
    text::redact::Redactor,
};

pub struct Survey {
    config: Arc<Config>,
    redactor: Arc<Redactor>,
    catalogue: Arc<Catalogue>,
    detector: Detector,
    at: Timestamp,
    /// Held back until everything else has been observed.
    jobs: Vec<Observation>,
    pods: Vec<Arc<Pod>>,
    /// Each signal, and whether its evidence is gathered. Absent until the objects have been examined.
    signals: Option<Vec<(Signal, bool)>>,
}

impl Survey {
    /// `sees_all_pods` says whether every Pod of the cluster will be observed. `at` is the time of the objects.
    pub fn new(
        config: Arc<Config>,
        redactor: Arc<Redactor>,
        catalogue: Arc<Catalogue>,
        sees_all_pods: bool,
        at: Timestamp,
    ) -> Self {
        // Nothing is stored, so nothing is too old to show.
        let mut config = Config::clone(&config);
        config.reports.retention = Period::minutes(100 * 365 * 24 * 60);
        let config = Arc::new(config);
        let detector = Detector::new(config.clone(), sees_all_pods);
        Self { config, redactor, catalogue, detector, at, jobs: Vec::new(), pods: Vec::new(), signals: None }
    }

    /// Takes objects in any order.
    pub fn observe(&mut self, observation: Observation) {
        match observation {
            Observation::Pod(Change::Applied(pod)) => self.pods.push(pod),
            Observation::Job(_) => self.jobs.push(observation),
            _ => drop(self.detector.observe(observation, self.at)),
        }
    }

    fn examine(&mut self) {
        if self.signals.is_some() {
            return;
        }
        let pods = self.pods.iter().map(|pod| Observation::Pod(Change::Applied(pod.clone())));
        let mut signals: Vec<Signal> =
            self.jobs.drain(..).chain(pods).flat_map(|seen| self.detector.observe(seen, self.at)).collect();
        signals.extend(self.detector.synced(self.at));

        let by_uid: HashMap<&str, &Arc<Pod>> = self.pods.iter().map(|pod| (pod.metadata.uid.as_str(), pod)).collect();
        let mut failures: Vec<(usize, &mut Failure)> = (signals.iter_mut().enumerate())
            .filter_map(
                |(position, signal)| {
                    if let Signal::Failure(failure) = signal { Some((position, &mut **failure)) } else { None }
                },
            )
            .collect();
        failures.sort_by_key(|(_, failure)| failure.at);
        let (mut sampler, mut sampled) = (Sampler::default(), HashMap::new());
        let mut latest: HashMap<ReportId, usize> = HashMap::new();
        for (position, failure) in failures {
            if let Some(pod) = &mut failure.pod {
                pod.object = by_uid.get(pod.uid.as_str()).map(|&object| object.clone());
            }
            sampled.insert(position, sampler.admits(failure, self.at));
            latest.insert(failure.report.clone(), position);
        }
        sampled.extend(latest.into_values().map(|position| (position, true)));
        let marked =
            signals.into_iter().enumerate().map(|(position, signal)| (signal, sampled.get(&position) == Some(&true)));
        self.signals = Some(marked.collect());
    }

    /// Adds the Pod as it is, if nothing has been found to have failed.
    pub fn add_snapshot_if_all_is_well(&mut self, pod: &Arc<Pod>) {
        self.examine();
        let signals = self.signals.get_or_insert_default();
        if !signals.iter().any(|(signal, _)| matches!(signal, Signal::Failure(_) | Signal::JobFailed(_))) {
            signals.push((Signal::Failure(Box::new(self.detector.snapshot(pod, self.at))), true));
        }
    }

    /// The logs that [`Self::reports`] will ask for. Nothing may be observed after this.
    pub fn wanted_logs(&mut self) -> Vec<ContainerInstance> {
        self.examine();
        let sampled = self.signals.iter().flatten().filter(|(_, sampled)| *sampled);
        sampled
            .filter_map(|(signal, _)| if let Signal::Failure(failure) = signal { instance(failure) } else { None })
            .collect()
    }

    pub fn drafts(
        &mut self,
        home: &str,
        mut read_log: impl FnMut(&ContainerInstance) -> Log,
    ) -> BTreeMap<ReportId, Draft> {
        self.examine();
        let mut drafts: BTreeMap<ReportId, Draft> = BTreeMap::new();
        for (signal, sampled) in self.signals.replace(Vec::new()).into_iter().flatten() {
            match signal {
                Signal::Failure(failure) => {
                    let draft = drafts.entry(failure.report.clone()).or_default();
                    draft.add_failure(&failure, None, self.at);
                    if sampled {
                        let occurrence = self.detector.describe(&failure, held_pod(&failure));
                        let log = instance(&failure).map(|instance| read_log(&instance));
                        draft.add_occurrence(evidence::complete(occurrence, log, &self.redactor, &self.catalogue));
                    }
                }
                Signal::JobFailed(failure) => {
                    drafts.entry(failure.report.clone()).or_default().add_job_failure(*failure)
                }
                Signal::Amend(report, amendment) => drafts.entry(report).or_default().add_amendment(amendment),
                Signal::Node(trouble) => {
                    let report = ReportId { namespace: home.to_owned(), name: trouble.report.clone() };
                    drafts.entry(report).or_default().add_node_trouble(*trouble);
                }
                _ => {}
            }
        }
        drafts.retain(|_, draft| draft.identity.is_some() && !draft.is_superseded());
        drafts
    }

    /// The reports that the operator would store: active before resolved, Nodes before workloads, newest first.
    /// Reports on Nodes are given the namespace `home`.
    pub fn reports(mut self, home: &str, read_log: impl FnMut(&ContainerInstance) -> Log) -> Vec<FailureReport> {
        let drafts = self.drafts(home, read_log);
        let subject = |id: &ReportId, draft: &Draft| {
            (id.namespace.clone(), draft.identity.as_ref().map(|identity| identity.subject.clone()))
        };
        let mut per_subject: HashMap<_, usize> = HashMap::new();
        for (id, draft) in &drafts {
            *per_subject.entry(subject(id, draft)).or_default() += 1;
        }
        let build = |(id, draft): (&ReportId, &Draft)| {
            let mut report = FailureReport::empty(id);
            let knowledge = Knowledge { term: None, has_siblings: per_subject.get(&subject(id, draft)) > Some(&1) };
            draft.merge_into(&mut report, knowledge, home, &self.catalogue);
            let withholds = matches_any(&self.config.logs.diagnosis_only, &id.namespace);
            fit::for_storage(
                &mut report.spec,
                withholds,
                self.config.reports.max_bytes.0,
                &self.redactor,
                &self.catalogue,
            );
            status::conclude(&mut report, &self.catalogue);
            report
        };
        let mut reports: Vec<FailureReport> = drafts.iter().map(build).collect();

        let summaries: Vec<ReportSummary> = reports.iter().map(ReportSummary::from).collect();
        let standings = self.detector.standings(&summaries.iter().collect::<Vec<_>>(), self.at);
        for ((report, summary), standing) in reports.iter_mut().zip(&summaries).zip(standings) {
            // What is missing from a set of files need not be gone from the cluster.
            let standing = if standing == Standing::Removed { Standing::Failing } else { standing };
            status::settle(report, status::resolution(summary, true, standing), self.at);
        }
        sort_most_pressing_first(&mut reports);
        reports
    }
}

/// What is failing now comes before what failed and is over, then Nodes before workloads, then the newest.
pub fn sort_most_pressing_first(reports: &mut [FailureReport]) {
    reports.sort_by_key(|report| {
        let spec = &report.spec;
        let is_resolved = report.status.as_ref().is_some_and(|status| status.phase == Some(Phase::Resolved));
        // A Pod that is merely stuck is seen afresh every moment, and is often a consequence of another's failure.
        let is_stuck = spec.class == Some(Class::Stuck);
        (is_resolved, spec.node.is_none(), is_stuck, std::cmp::Reverse(spec.last_seen))
    });
}

fn held_pod(failure: &Failure) -> Option<&Pod> {
    failure.pod.as_ref()?.object.as_deref()
}

fn instance(failure: &Failure) -> Option<ContainerInstance> {
    failure.instance(held_pod(failure)?)
}
