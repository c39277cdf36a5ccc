//! Watches a cluster with the operator's own watches, pipeline and capture, and writes nothing to it.

mod awaited;
mod drafts;
mod recorder;

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;
use kube::api::ListParams;
use tokio::{
    sync::oneshot,
    task::JoinSet,
    time::{sleep, timeout},
};

pub use self::{awaited::Awaited, drafts::Standing};
use self::{drafts::Era, recorder::Recorder};
use super::{
    Notes,
    cluster::{Action, Cluster, Error},
    diagnose::Rules,
    enrich, live, withheld,
};
use crate::{
    api::{FailureReport, Outcome, ReportId, Symptom},
    capture::{Capturer, log_policy::LogPolicy, sanitiser::Sanitiser},
    config::{Config, Period},
    engine::{
        pipeline::{
            Pipeline,
            one_shot::{Conclusion, NODE_REPORTS},
        },
        report::status::set_diagnosis,
    },
    k8s::{server::ApiServer, watch::Watches},
    logs::Logs,
    metrics::{Registry, pipeline::PipelineMetrics},
    model::{
        MetaOnly,
        kinds::{self, Kind},
    },
    view,
    watches::{Watcher, namespaces::NamespacePoller},
};

const TICK: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(100);
/// A run that failed longer ago than this is history.
const LOOK_BACK: Period = Period::minutes(60);
/// Whoever ended the watch may have heard of a failure a moment before it did.
const CATCH_UP: Duration = Duration::from_secs(1);
const LAST_CAPTURES: Duration = Duration::from_secs(10);

pub struct Sighting {
    pub report: FailureReport,
    pub standing: Standing,
    /// Whether [`Monitor::news`] has not given it in this form.
    pub is_news: bool,
    pub began_earlier: bool,
}

/// The most pressing first.
pub struct Account {
    pub during: Vec<Sighting>,
    pub before: Vec<FailureReport>,
    /// False if a watch failed, or a bound was reached.
    pub is_complete: bool,
}

pub struct Monitor<'a> {
    cluster: &'a Cluster,
    rules: Rules,
    notes: &'a dyn Notes,
    recorder: Arc<Recorder>,
    watches: Watches,
    first_lists: oneshot::Receiver<()>,
    has_an_end: bool,
    /// The kinds whose watches have been said to fail.
    failed: HashSet<&'static str>,
    _loops: JoinSet<()>,
}

impl<'a> Monitor<'a> {
    /// A watch that `has_an_end` keeps all that it sees, and what is unfinished too, for [`Self::finish`].
    pub async fn start(
        cluster: &'a Cluster,
        rules: &Rules,
        has_an_end: bool,
        notes: &'a dyn Notes,
    ) -> Result<Self, Error> {
        let (pods, nodes, node_events) = tokio::join!(
            try_listing(cluster, &kinds::PODS, cluster.scope.as_deref()),
            try_listing(cluster, &kinds::NODES, None),
            try_listing(cluster, &kinds::EVENTS, Some(kinds::NODE_EVENT_NAMESPACE)),
        );
        pods?;
        let rules = rules.with_those_of(cluster, notes).await;
        let mut config = Config::clone(&rules.config);
        config.watch.namespaces = cluster.scope.iter().cloned().collect();
        config.watch.nodes = Some(nodes.is_ok() && node_events.is_ok());
        config.reports.retention = LOOK_BACK;
        let (config, registry) = (Arc::new(config), Registry::default());

        let recorder = recorder(cluster, &rules, &config, has_an_end, &registry);
        let server = ApiServer::new(cluster.client.clone(), &registry);
        let watches = Watches::new(server, config.watch.timeout.unsigned(), &registry);
        let observer = recorder.clone();
        let watcher = Watcher {
            watches: watches.clone(),
            config,
            operator_namespace: NODE_REPORTS.into(),
            on_observation: Arc::new(move |observation| observer.observe(observation)),
            on_report: None,
        };
        let ((listed, first_lists), mut loops) = (oneshot::channel(), JoinSet::new());
        loops.spawn(run(watcher, cluster.client.clone(), recorder.clone(), listed, has_an_end));
        Ok(Self {
            cluster,
            rules,
            notes,
            recorder,
            watches,
            first_lists,
            has_an_end,
            failed: HashSet::new(),
            _loops: loops,
        })
    }

    /// Waits for the first lists, and says whether they came in time. What fails after this is news.
    pub async fn begin(&mut self, patience: Duration) -> bool {
        let is_listed = timeout(patience, &mut self.first_lists).await.is_ok();
        self.recorder.drafts.lock().began_at = Some(Timestamp::now());
        is_listed
    }

    /// What was failing when the watch began.
    pub async fn before(&self) -> Vec<FailureReport> {
        self.await_captures().await;
        let sightings = self.conclude(Era::Before, |_, standing| standing == Standing::Failed).await;
        sightings.into_iter().map(|sighting| sighting.report).filter(|report| !view::is_over(report)).collect()
    }

    /// Waits for failures that have not been given before, or not with this cause and root. It may be cancelled.
    pub async fn news(&mut self) -> Vec<FailureReport> {
        loop {
            sleep(POLL).await;
            self.warn_of_failing_watches();
            let changed = self.recorder.drafts.lock().take_changed(Timestamp::now());
            let sightings = self.conclude(Era::During, |id, _| changed.contains(id)).await;
            let news: Vec<_> = sightings.into_iter().filter(|it| it.is_news).map(|it| it.report).collect();
            if !news.is_empty() {
                return news;
            }
        }
    }

    /// If what was waited for `has_failed`, whatever is still Pending, unready or running is explained too, and so
    /// are the `awaited` subjects, whenever their trouble began.
    pub async fn finish(mut self, has_failed: bool, awaited: &Awaited) -> Account {
        if has_failed && self.has_an_end {
            sleep(CATCH_UP).await;
            self.recorder.stop_waiting();
        }
        self.await_captures().await;
        self.warn_of_failing_watches();
        let counts = |_: &ReportId, standing| has_failed || standing == Standing::Failed;
        let (mut before, mut during) =
            (self.conclude(Era::Before, counts).await, self.conclude(Era::During, counts).await);
        during.retain(|it| it.standing == Standing::Failed || !view::is_over(&it.report));
        during.sort_by_key(|it| (view::is_over(&it.report), it.standing != Standing::Failed));

        before.retain(|it| !view::is_over(&it.report));
        let only_runs_on = |it: &Sighting| {
            it.standing != Standing::Failed
                && it.report.spec.occurrences.iter().all(|it| it.symptom == Symptom::Stalled)
        };
        let is_awaited = |old: &Sighting| {
            let is_failing_anew = during.iter().any(|new| new.report.spec.subject == old.report.spec.subject);
            let is_named = awaited.names(&old.report) || (awaited.names_release_of(&old.report) && !only_runs_on(old));
            has_failed && !is_failing_anew && is_named
        };
        let (explained, mut before): (Vec<_>, Vec<_>) = before.into_iter().partition(is_awaited);
        before.retain(|it| !only_runs_on(it));

        let drafts = self.recorder.drafts.lock();
        Account {
            during: explained.into_iter().chain(during).collect(),
            before: before.into_iter().map(|sighting| sighting.report).collect(),
            is_complete: drafts.is_synced && drafts.dropped == 0 && self.failed.is_empty(),
        }
    }

    async fn await_captures(&self) {
        let captured = async {
            while self.recorder.drafts.lock().is_capturing() {
                sleep(POLL).await;
            }
        };
        // What is not captured by then is still listed.
        let _ = timeout(LAST_CAPTURES, captured).await;
    }

    fn warn_of_failing_watches(&mut self) {
        let failing = kinds::watched().into_iter().filter(|kind| self.watches.is_failing(kind));
        let new: Vec<_> = failing.map(|kind| kind.plural).filter(|plural| self.failed.insert(plural)).collect();
        if !new.is_empty() {
            self.notes.note(&format!("warning: cannot watch {}, so failures may be missed; trying on", new.join(", ")));
        }
    }

    /// Makes reports of the wanted drafts.
    async fn conclude(&self, era: Era, is_wanted: impl Fn(&ReportId, Standing) -> bool) -> Vec<Sighting> {
        let (mut drafts, at) = (BTreeMap::new(), Timestamp::now());
        for (id, entry) in self.recorder.drafts.lock().of(era).iter().filter(|(id, it)| is_wanted(id, it.standing)) {
            let mut draft = entry.draft.clone();
            if entry.standing == Standing::Withdrawn && draft.outcome == Some(Outcome::Retrying) {
                draft.outcome = Some(Outcome::Failed);
            }
            if draft.identity.is_some() && !draft.is_superseded() {
                drafts.insert(id.clone(), draft);
            }
        }
        if drafts.is_empty() {
            return Vec::new();
        }
        let Rules { config, redactor, catalogue, .. } = &self.rules;
        let mut reports = Conclusion { config, redactor, catalogue, pipeline: &mut self.recorder.pipeline.lock(), at }
            .reports(&drafts);
        if self.cluster.scope.is_some() {
            live::drop_unrelated_nodes(&mut reports);
        }
        for report in &mut reports {
            let id = id_of(report);
            let known = self.recorder.drafts.lock().of(era).get(&id).and_then(|entry| entry.change.clone());
            if known.is_some() {
                report.spec.change = known;
                set_diagnosis(report, catalogue.of(&id.namespace));
            }
        }
        enrich::from_cluster(self.cluster, &self.rules, &mut reports, at, self.notes).await;
        withheld::withhold_logs(self.cluster, &self.rules, &mut reports).await;

        let mut drafts = self.recorder.drafts.lock();
        let sighting = |report: FailureReport| {
            let (entry, gist) = (drafts.of(era).get_mut(&id_of(&report))?, gist(&report));
            entry.change.clone_from(&report.spec.change);
            let is_news = !entry.told.contains(&gist);
            entry.told.extend(is_news.then_some(gist));
            Some(Sighting { report, standing: entry.standing, is_news, began_earlier: era == Era::Before })
        };
        reports.into_iter().filter_map(sighting).collect()
    }
}

/// A failure is told again if this changes.
fn gist(report: &FailureReport) -> String {
    format!("{} {}", view::cause(report), view::root_of(report).map(view::root_in_words).unwrap_or_default())
}

fn id_of(report: &FailureReport) -> ReportId {
    ReportId { namespace: view::namespace(report).into(), name: report.metadata.name.clone().unwrap_or_default() }
}

async fn try_listing(cluster: &Cluster, kind: &'static Kind, namespace: Option<&str>) -> Result<(), Error> {
    let action = Action::new("list", kind, namespace);
    cluster.call(&action, cluster.api::<MetaOnly>(&action)?.list(&ListParams::default().limit(1))).await.map(drop)
}

fn recorder(
    cluster: &Cluster,
    rules: &Rules,
    config: &Arc<Config>,
    has_an_end: bool,
    registry: &Registry,
) -> Arc<Recorder> {
    let (client, redactor, catalogue) = (&cluster.client, rules.redactor.clone(), rules.catalogue.clone());
    let logs = Logs::new(client.clone(), config, redactor.clone(), catalogue.clone(), registry);
    let policy = LogPolicy::new(client.clone(), &config.logs);
    let sanitiser = Arc::new(Sanitiser { config: config.clone(), redactor, catalogue: catalogue.into(), policy });
    let capturer = Capturer::new(client.clone(), logs.clone(), None, sanitiser, PipelineMetrics::new(registry));
    let sees_all_pods = cluster.scope.is_none() && config.watch.label_selector.is_empty();
    Recorder::new(Pipeline::new(config.clone(), sees_all_pods), capturer, logs, has_an_end)
}

async fn run(
    watcher: Watcher<MetaOnly>,
    client: kube::Client,
    recorder: Arc<Recorder>,
    listed: oneshot::Sender<()>,
    has_an_end: bool,
) {
    let mut loops = JoinSet::new();
    let mut namespaces =
        NamespacePoller::new(&client, watcher.config.watch.namespaces.clone(), watcher.on_observation.clone());
    namespaces.read_all().await;
    loops.spawn(namespaces.run());
    watcher.start_all_but_pods(&mut loops).await;
    watcher.start_pods(&mut loops).await;
    recorder.step(Standing::Failed, Pipeline::synced);
    recorder.forget_what_is_over(Era::Before);
    recorder.drafts.lock().is_synced = true;
    let _ = listed.send(());
    loop {
        sleep(TICK).await;
        if watcher.watches.is_failing(&kinds::CRON_JOBS) {
            recorder.pipeline.lock().doubt_schedules(Timestamp::now());
        }
        recorder.step(Standing::Failed, Pipeline::tick);
        if !has_an_end {
            [Era::Before, Era::During].into_iter().for_each(|era| recorder.forget_what_is_over(era));
        }
    }
}
