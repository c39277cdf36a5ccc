//! The operator's detection, redaction, grouping and diagnosis in one pass over a fixed set of objects.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use jiff::Timestamp;

use super::{
    Pipeline, WantedRun,
    interpret::{Effects, interpret},
};
use crate::{
    api::{Class, Dropped, FailureReport, Log, Phase, ReportId},
    config::{Config, Period, matches_any},
    engine::{
        detect::{Checked, Failure, Signal},
        diagnose::Catalogue,
        evidence::{self, sampler::Sampler},
        owners::{Judge, Workload},
        report::{
            draft::{Draft, Update},
            fit,
            ledger::MergeContext,
            status::{self, WorkloadHealth},
            summary::ReportSummary,
        },
        services,
        state::key::Key,
    },
    model::{Change, ContainerInstance, Controller, Observation, Pod, Risk, Run, service::Service},
    text::redact::Redactor,
};

/// Where reports on Nodes are said to be, since no operator's namespace is known.
pub const NODE_REPORTS: &str = "default";

pub struct OneShot {
    config: Arc<Config>,
    redactor: Arc<Redactor>,
    catalogue: Arc<Catalogue>,
    pipeline: Pipeline,
    at: Timestamp,
    /// Held back until everything else has been observed.
    jobs: Vec<Observation>,
    pods: Vec<Arc<Pod>>,
    controllers: Vec<Controller>,
    services: Vec<Arc<Service>>,
    steps: Steps,
    is_examined: bool,
}

enum Step {
    Record { failure: Box<Failure>, is_sampled: bool },
    Update(ReportId, Box<Update>),
}

impl Step {
    fn report(&self) -> &ReportId {
        match self {
            Self::Record { failure, .. } => &failure.report,
            Self::Update(report, _) => report,
        }
    }

    /// Whose failure it is, and when that was last seen. Nothing for a Node's, or for an amendment.
    fn failure(&self) -> Option<(&Workload, Timestamp)> {
        match self {
            Self::Record { failure, .. } => Some((&failure.workload, failure.seen)),
            Self::Update(_, update) if let Update::JobFailed(failure) = &**update => {
                Some((&failure.workload, failure.at))
            }
            Self::Update(..) => None,
        }
    }
}

#[derive(Default)]
struct Steps {
    taken: Vec<Step>,
    /// Each bound that was met.
    dropped: Vec<Dropped>,
}

/// Nothing is stored, nothing will change, and there are no metrics, so only what goes into a report is kept.
impl Effects for Steps {
    fn stored<T>(&self, _: &ReportId, _: impl FnOnce(&ReportSummary) -> T) -> Option<T> {
        None
    }

    fn record(&mut self, failure: Box<Failure>, wants_evidence: bool) {
        self.taken.push(Step::Record { failure, is_sampled: wants_evidence });
    }

    fn update(&mut self, report: ReportId, update: Update) {
        self.taken.push(Step::Update(report, Box::new(update)));
    }

    fn count_drop(&mut self, reason: Dropped) {
        if !self.dropped.contains(&reason) {
            self.dropped.push(reason);
        }
    }

    fn follow(&mut self, _: ContainerInstance, _: Risk) {}
    fn release(&mut self, _: &str) {}
    fn inspect(&mut self, _: String, _: String) {}
    fn count_expected(&mut self, _: &'static str) {}
}

impl Steps {
    /// Gives each failure its Pod, and samples them as the operator would, but always with each report's latest.
    fn sample(&mut self, pods: &[Arc<Pod>], at: Timestamp) {
        let by_uid: HashMap<&str, &Arc<Pod>> = pods.iter().map(|pod| (pod.metadata.uid.as_str(), pod)).collect();
        let mut failures = Vec::new();
        for step in &mut self.taken {
            if let Step::Record { failure, is_sampled } = step {
                failures.push((failure, is_sampled));
            }
        }
        failures.sort_by_key(|(failure, _)| failure.at);
        let (mut sampler, mut latest) = (Sampler::default(), HashMap::new());
        for (failure, is_sampled) in failures {
            if let Some(pod) = &mut failure.pod {
                pod.object = by_uid.get(pod.uid.as_str()).map(|&object| object.clone());
            }
            *is_sampled &= sampler.admits(failure, at);
            latest.insert(failure.report.clone(), is_sampled);
        }
        latest.into_values().for_each(|is_sampled| *is_sampled = true);
    }
}

impl OneShot {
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
        let pipeline = Pipeline::new(config.clone(), sees_all_pods);
        Self {
            config,
            redactor,
            catalogue,
            pipeline,
            at,
            jobs: Vec::new(),
            pods: Vec::new(),
            controllers: Vec::new(),
            services: Vec::new(),
            steps: Steps::default(),
            is_examined: false,
        }
    }

    /// Has these Services checked against the Pods and controllers that are observed after this.
    pub fn with_services(self, services: Vec<Arc<Service>>) -> Self {
        Self { services, ..self }
    }

    /// Drops no old Event to make room. The caller bounds how many there are.
    pub fn keeping_all_events(mut self) -> Self {
        self.pipeline.detector.events.keeps_all = true;
        self
    }

    /// Takes objects in any order.
    pub fn observe(&mut self, observation: Observation) {
        if let Observation::Controller(_, Change::Applied(controller)) = &observation {
            self.controllers.extend((!self.services.is_empty()).then(|| controller.clone()));
        }
        match observation {
            Observation::Pod(Change::Applied(pod)) => self.pods.push(pod),
            Observation::Job(_) => self.jobs.push(observation),
            _ => {
                // Before the first list of Pods, nothing else can show a failure.
                for signal in self.pipeline.observe(observation, self.at) {
                    if let Signal::Dropped(reason) = signal {
                        self.steps.count_drop(reason);
                    }
                }
            }
        }
    }

    fn examine(&mut self) -> &mut Vec<Step> {
        let steps = &mut self.steps;
        if std::mem::replace(&mut self.is_examined, true) {
            return &mut steps.taken;
        }
        let pods = self.pods.iter().map(|pod| Observation::Pod(Change::Applied(pod.clone())));
        for observation in self.jobs.drain(..).chain(pods) {
            interpret(self.pipeline.observe(observation, self.at), NODE_REPORTS, steps);
        }
        interpret(self.pipeline.synced(self.at), NODE_REPORTS, steps);
        for (service, mismatch) in services::check_all(&self.services, &self.pods, &self.controllers) {
            let (meta, checked) = (&service.metadata, Checked::Misconfigured(service, mismatch));
            let signals = self.pipeline.take_service(&meta.namespace, &meta.name, checked, self.at);
            interpret(signals, NODE_REPORTS, steps);
        }
        steps.sample(&self.pods, self.at);
        &mut steps.taken
    }

    /// How many Pods have not started, and are not yet taken for stuck. Nothing may be observed after this.
    pub fn count_starting(&mut self, namespace: Option<&str>) -> usize {
        self.examine();
        self.pipeline.detector.starting_pods().filter(|own| namespace.is_none_or(|wanted| wanted == *own)).count()
    }

    /// The bounds that have left something out. Nothing may be observed after this.
    pub fn dropped(&mut self) -> &[Dropped] {
        self.examine();
        &self.steps.dropped
    }

    /// Keeps so many of the workloads' reports: those in the namespace first, and then the newest. Says how many of
    /// the namespace's that leaves out.
    pub fn keep_newest(&mut self, most: usize, namespace: Option<&str>) -> usize {
        let steps = self.examine();
        let mut seen = HashMap::new();
        for (report, (_, at)) in steps.iter().filter_map(|step| Some((step.report(), step.failure()?))) {
            let latest = seen.entry(report).or_insert(at);
            *latest = at.max(*latest);
        }
        let is_elsewhere = |report: &ReportId| namespace.is_some_and(|wanted| wanted != report.namespace);
        let mut ranked: Vec<_> = seen.into_iter().map(|(id, at)| (is_elsewhere(id), Reverse(at), id)).collect();
        ranked.sort_unstable();
        let left_out: HashSet<_> = ranked.into_iter().skip(most).map(|(.., id)| id.clone()).collect();
        steps.retain(|step| !left_out.contains(step.report()));
        left_out.iter().filter(|report| !is_elsewhere(report)).count()
    }

    /// Passes over the workloads whose every report is known. One's reports bear on each other, so they stay together.
    pub fn pass_over(&mut self, is_known: impl Fn(&ReportId) -> bool) {
        let steps = self.examine();
        let key = |(workload, _): (&Workload, _)| Key::of((&workload.namespace, &workload.subject));
        let unknown = steps.iter().filter(|step| !is_known(step.report()));
        let wanted: HashSet<_> = unknown.filter_map(Step::failure).map(key).collect();
        steps.retain(|step| step.failure().is_none_or(|failure| wanted.contains(&key(failure))));
    }

    /// Adds the Pod as it is, if nothing has been found to have failed.
    pub fn add_snapshot_if_all_is_well(&mut self, pod: &Arc<Pod>) {
        self.add_if_all_is_well(Failure::requested(self.pipeline.detector.workload_of(pod), pod, self.at));
    }

    /// The same for a CronJob, which need have no Pod.
    pub fn add_cron_job_if_all_is_well(&mut self, namespace: &str, name: &str) {
        if let Some(snapshot) = self.pipeline.detector.requested_cron_job(namespace, name, self.at) {
            self.add_if_all_is_well(snapshot);
        }
    }

    fn add_if_all_is_well(&mut self, snapshot: Failure) {
        let failure = Box::new(snapshot);
        let steps = self.examine();
        let is_failure = |step: &Step| match step {
            Step::Record { .. } => true,
            Step::Update(_, update) => matches!(**update, Update::JobFailed(_)),
        };
        if !steps.iter().any(is_failure) {
            steps.push(Step::Record { failure, is_sampled: true });
        }
    }

    /// The logs that [`Self::reports`] will ask for. Nothing may be observed after this.
    pub fn wanted_logs(&mut self) -> Vec<ContainerInstance> {
        let wanted = |step: &Step| match step {
            Step::Record { failure, is_sampled: true } => instance(failure),
            _ => None,
        };
        self.examine().iter().filter_map(wanted).collect()
    }

    /// The runs whose verdicts are wanted. Pass each that can be read to [`Self::take_run`].
    pub fn wanted_runs(&mut self) -> Vec<WantedRun> {
        let wanted = |step: &Step| {
            let (workload, _) = step.failure()?;
            let step = workload.step.as_deref().filter(|step| Judge::of(step) == Judge::Run)?;
            Some(WantedRun { namespace: workload.namespace.clone(), run: step.run.clone() })
        };
        self.examine().iter().filter_map(wanted).collect::<HashSet<_>>().into_iter().collect()
    }

    pub fn take_run(&mut self, run: &Run) {
        self.pipeline.observe_run(run, self.at);
    }

    fn settle(&mut self, drafts: &mut BTreeMap<ReportId, Draft>) {
        let summaries: Vec<_> = drafts.iter().filter_map(|(id, draft)| draft.summary(id)).collect();
        let summaries: Vec<_> = summaries.iter().collect();
        for unread in self.pipeline.wanted_runs(&summaries, self.at) {
            self.pipeline.take_run(&unread, None, self.at);
        }
        for signal in self.pipeline.settle(&summaries, self.at) {
            if let Signal::Amend(id, amendment) = signal {
                drafts.entry(id).and_modify(|draft| draft.apply(Update::Amend(amendment)));
            }
        }
    }

    pub fn drafts(&mut self, mut read_log: impl FnMut(&ContainerInstance) -> Log) -> BTreeMap<ReportId, Draft> {
        let mut drafts: BTreeMap<ReportId, Draft> = BTreeMap::new();
        for step in std::mem::take(self.examine()) {
            match step {
                Step::Update(report, update) => drafts.entry(report).or_default().apply(*update),
                Step::Record { failure, is_sampled } => {
                    let draft = drafts.entry(failure.report.clone()).or_default();
                    draft.add_failure(&failure, None, self.at);
                    if is_sampled {
                        let occurrence = self.pipeline.describe(&failure, held_pod(&failure));
                        let log = instance(&failure).map(|instance| read_log(&instance));
                        let catalogue = self.catalogue.of(&failure.report.namespace);
                        draft.add_occurrence(evidence::complete(occurrence, log, &self.redactor, catalogue));
                        draft.occurrences.shrink_to_fit();
                    }
                }
            }
        }
        drafts.retain(|_, draft| draft.identity.is_some() && !draft.is_superseded());
        self.settle(&mut drafts);
        drafts
    }

    /// The reports that the operator would store, the most pressing first.
    pub fn reports(mut self, read_log: impl FnMut(&ContainerInstance) -> Log) -> Vec<FailureReport> {
        let drafts = self.drafts(read_log);
        let Self { config, redactor, catalogue, pipeline, at, .. } = &mut self;
        Conclusion { config, redactor, catalogue, pipeline, at: *at }.reports(&drafts)
    }
}

/// Does in memory what the operator's writer and controller do.
pub struct Conclusion<'a> {
    pub config: &'a Config,
    pub redactor: &'a Redactor,
    pub catalogue: &'a Arc<Catalogue>,
    pub pipeline: &'a mut Pipeline,
    pub at: Timestamp,
}

impl Conclusion<'_> {
    pub fn reports(self, drafts: &BTreeMap<ReportId, Draft>) -> Vec<FailureReport> {
        let subject = |id: &ReportId, draft: &Draft| {
            (id.namespace.clone(), draft.identity.as_ref().map(|identity| identity.subject.clone()))
        };
        let mut per_subject: HashMap<_, usize> = HashMap::new();
        for (id, draft) in drafts {
            *per_subject.entry(subject(id, draft)).or_default() += 1;
        }
        let build = |(id, draft): (&ReportId, &Draft)| {
            let mut report = FailureReport::empty(id);
            let context = MergeContext { term: None, has_siblings: per_subject.get(&subject(id, draft)) > Some(&1) };
            let catalogue = self.catalogue.of(&id.namespace);
            draft.merge_into(&mut report, context, NODE_REPORTS, catalogue);
            let withholds = matches_any(&self.config.logs.diagnosis_only, &id.namespace);
            fit::for_storage(&mut report.spec, withholds, self.config.reports.max_bytes.0, self.redactor, catalogue);
            status::set_diagnosis(&mut report, catalogue);
            report.spec.occurrences.shrink_to_fit();
            report
        };
        let mut reports: Vec<FailureReport> = drafts.iter().map(build).collect();

        let summaries: Vec<ReportSummary> = reports.iter().map(ReportSummary::from).collect();
        let states = self.pipeline.sweep(&summaries.iter().collect::<Vec<_>>(), self.at);
        for ((report, summary), state) in reports.iter_mut().zip(&summaries).zip(states) {
            // What is missing from a set of files need not be gone from the cluster.
            let health = if state.health == WorkloadHealth::Removed { WorkloadHealth::Failing } else { state.health };
            let resolution = status::resolution(summary, true, health);
            status::set_conditions(report, resolution, self.at);
            state.assessment.given(summary.outcome, resolution).set_in(report.status.get_or_insert_default());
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
        (is_resolved, spec.node.is_none(), is_stuck, Reverse(spec.last_seen))
    });
}

fn held_pod(failure: &Failure) -> Option<&Pod> {
    failure.pod.as_ref()?.object.as_deref()
}

fn instance(failure: &Failure) -> Option<ContainerInstance> {
    failure.instance(held_pod(failure)?)
}
