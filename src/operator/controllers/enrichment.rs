//! Adds looked-up facts to Active reports. It has limits of its own, so that it takes no request from the writer.

use std::{sync::Arc, time::Duration};

use futures::{StreamExt, stream};
use jiff::Timestamp;
use tokio::time::sleep;
use tracing::{debug, warn};

use crate::{
    api::{Dropped, FailureReport, Phase, ReportId},
    engine::{
        enrich::{self, Facts, Lookups, MAX_ROUNDS, Round, turns::Turns},
        report::{caps, summary::ReportSummary},
    },
    k8s::{
        lease::Leadership,
        lookups::{Lack, LookupReader},
        server::{ApiServer, Deadline},
    },
    metrics::pipeline::PipelineMetrics,
    operator::{
        queue::Queue,
        sanitiser::Sanitiser,
        store::{Error, Store},
        summaries::Summaries,
        writer::Writer,
    },
};

const PAUSE: Duration = Duration::from_millis(500);
/// While the writer is behind, all but one of this many passes are left out.
const PASSES_UNDER_BACKLOG: usize = 20;
const REPORTS_PER_PASS: usize = 16;
const REPORTS_AT_ONCE: usize = 2;
const REPORT_REQUESTS_PER_SECOND: u32 = 10;
const LOOKUPS_PER_SECOND: u32 = 20;
const LOOKUP_DEADLINE: Deadline = Deadline(Duration::from_secs(10));
const MAX_LOOKUPS_PER_TURN: usize = 100;
/// The writer and the controller both write a young report often.
const CONFLICT_RETRIES: usize = 3;

pub struct Enrichment {
    reader: LookupReader,
    store: Store,
    queue: Arc<Queue>,
    summaries: Arc<Summaries>,
    sanitiser: Arc<Sanitiser>,
    leadership: Leadership,
    metrics: PipelineMetrics,
}

impl Enrichment {
    pub fn new(server: &ApiServer, writer: &Writer) -> Self {
        let Writer { queue, summaries, sanitiser, leadership, metrics, .. } = writer;
        let config = &sanitiser.config;
        Self {
            reader: LookupReader::new(
                server.client("lookup"),
                LOOKUP_DEADLINE,
                LOOKUPS_PER_SECOND,
                config.watch.secret_metadata,
            ),
            store: Store::new(
                server.client_with("enrich", Arc::new(leadership.clone())),
                config.reports.requests_per_second.min(REPORT_REQUESTS_PER_SECOND),
            ),
            queue: queue.clone(),
            summaries: summaries.clone(),
            sanitiser: sanitiser.clone(),
            leadership: leadership.clone(),
            metrics: metrics.clone(),
        }
    }

    pub async fn run(self) {
        let mut turns = Turns::default();
        for pass in (0..PASSES_UNDER_BACKLOG).cycle() {
            sleep(PAUSE).await;
            self.reader.tidy();
            if self.leadership.is_leader() && (pass == 0 || !self.queue.has_backlog()) {
                self.pass(&mut turns).await;
            }
        }
    }

    async fn pass(&self, turns: &mut Turns) {
        let due: Vec<_> = {
            let entries = self.summaries.reader.state_filter(|entry| enrich::applies(&entry.summary));
            let reports = entries.iter().map(|entry| (&entry.summary, entry.metadata.generation));
            turns.due(reports, Timestamp::now()).into_iter().take(REPORTS_PER_PASS).cloned().collect()
        };
        let turn = |report: ReportSummary| async move {
            let outcome = self.take_turn(&report.id()).await;
            (report, outcome)
        };
        let mut taken = stream::iter(due).map(turn).buffer_unordered(REPORTS_AT_ONCE);
        while let Some((report, outcome)) = taken.next().await {
            let outcome = outcome.inspect_err(|error| debug!(report = %report.id(), "cannot enrich a report: {error}"));
            let (facts, generation) = outcome.unwrap_or((Facts::Changing, None));
            turns.taken(&report, facts, generation, Timestamp::now());
        }
    }

    async fn take_turn(&self, id: &ReportId) -> Result<(Facts, Option<i64>), Error> {
        let mut outcome = self.enrich(id).await;
        for _ in 0..CONFLICT_RETRIES {
            if outcome.as_ref().is_err_and(Error::is_conflict) {
                outcome = self.enrich(id).await;
            }
        }
        outcome
    }

    /// Gives the generation that it leaves.
    async fn enrich(&self, id: &ReportId) -> Result<(Facts, Option<i64>), Error> {
        let is_active =
            |report: &FailureReport| report.status.as_ref().is_some_and(|it| it.phase == Some(Phase::Active));
        let stored = self.store.get(id).await?.map(|stored| stored.report);
        let Some(mut report) = stored.filter(is_active) else { return Ok((Facts::Changing, None)) };
        let Round { mut spec, facts } = self.look_up(&report).await;
        let facts = facts.unwrap_or(Facts::Changing);
        if spec != report.spec {
            let max_bytes = self.sanitiser.config.reports.max_bytes.0;
            let max_bytes = if self.summaries.overflows() { max_bytes.min(caps::OVERFLOW_BYTES) } else { max_bytes };
            self.sanitiser.prepare(
                &id.namespace,
                &mut spec,
                self.sanitiser.withholds_logs(&id.namespace).await?,
                max_bytes,
            );
        }
        if spec == report.spec {
            return Ok((facts, report.metadata.generation));
        }
        report.spec = spec;
        let stored = self.store.put(id, &report).await?;
        self.metrics.writes.with_label_values(&["enrich"]).inc();
        self.summaries.record(&stored);
        Ok((facts, stored.report.metadata.generation))
    }

    /// A request that fails leaves its enricher pending, and so that enricher's facts as they were.
    async fn look_up(&self, report: &FailureReport) -> Round {
        let (mut lookups, now, mut asked) = (Lookups::default(), Timestamp::now(), 0);
        let lacks = |lack| match lack {
            Lack::Permission(complaint) => warn!("{complaint}"),
            Lack::Room => self.metrics.count_drop(Dropped::Lookups),
        };
        let mut round = enrich::round(report, &lookups, now);
        for _ in 0..MAX_ROUNDS {
            let wanted = lookups.take_wanted();
            asked += wanted.len();
            if wanted.is_empty() || asked > MAX_LOOKUPS_PER_TURN {
                break;
            }
            for want in wanted {
                match self.reader.read(&want, lacks).await {
                    Ok(outcome) => lookups.insert(want, outcome),
                    Err(error) => {
                        debug!("cannot look up {}: {error}", want.kind.plural);
                        return round;
                    }
                }
            }
            round = enrich::round(report, &lookups, now);
        }
        if round.facts.is_err() {
            self.metrics.count_drop(Dropped::Lookups);
        }
        round
    }
}
