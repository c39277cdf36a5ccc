//! Asks workflow engines about the runs whose reports are waiting, and gives those reports their outcomes.

use std::{sync::Arc, time::Duration};

use futures::{StreamExt, stream};
use jiff::Timestamp;
use tokio::time::sleep;
use tracing::{debug, warn};

use crate::{
    engine::{pipeline::WantedRun, report::summary::ReportSummary},
    k8s::{lease::Leadership, runs::RunReader},
    operator::{ingest::Ingest, summaries::Summaries},
};

const PAUSE: Duration = Duration::from_secs(2);
/// The rest are first in line for the next round.
const READS_PER_ROUND: usize = 40;
/// A Workflow can be a megabyte.
const READS_AT_ONCE: usize = 4;

pub async fn run(reader: Arc<RunReader>, ingest: Arc<Ingest>, summaries: Arc<Summaries>, leadership: Leadership) {
    loop {
        sleep(PAUSE).await;
        if !leadership.is_leader() {
            continue;
        }
        let mut wanted = with_steps(&summaries, |reports| ingest.wanted_runs(reports));
        wanted.truncate(READS_PER_ROUND);
        stream::iter(wanted).for_each_concurrent(READS_AT_ONCE, |run| read(&reader, &ingest, run)).await;
        with_steps(&summaries, |reports| ingest.settle(reports));
    }
}

fn with_steps<T>(summaries: &Summaries, work: impl FnOnce(&[&ReportSummary]) -> T) -> T {
    let entries = summaries.reader.state();
    work(&entries.iter().map(|entry| &entry.summary).filter(|report| report.step.is_some()).collect::<Vec<_>>())
}

async fn read(reader: &RunReader, ingest: &Ingest, wanted: WantedRun) {
    let began = Timestamp::now();
    let found = reader.read(&wanted.namespace, &wanted.run, |complaint| warn!("{complaint}")).await;
    let found = found.inspect_err(|error| debug!(run = wanted.run.name, "cannot read a run: {error}"));
    ingest.take_run(&wanted, found.as_ref().ok().map(Option::as_deref), began);
}
