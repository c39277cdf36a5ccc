//! The FailureReport controller: kube-runtime's applier, over the store of summaries.
//!
//! ```text
//! sweep ─▶ verdicts ─▶ dispatch ─▶ applier ─▶ reconcile
//! ```
//!
//! A report's phase depends on Pods, Jobs, the caps and the clock. One sweep answers for all reports, about once a
//! second, and triggers those that differ from its answer, so nothing can be missed. A report is read whole only to
//! be changed.

mod dispatch;
mod reconcile;
mod request;
mod sweep;

use std::{
    convert::Infallible,
    sync::Arc,
    time::{Duration, Instant},
};

use futures::{StreamExt, channel::mpsc};
use jiff::Timestamp;
use kube::runtime::{
    applier,
    controller::{self, Action},
    reflector::ObjectRef,
};
use parking_lot::Mutex;
pub use reconcile::Context;
pub use request::Requests;
pub use sweep::Sweep;
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};
use tracing::{Instrument, debug_span, warn};

use self::{dispatch::Dispatch, sweep::Verdicts};
use crate::{
    api::ReportId,
    k8s::lease::Leadership,
    operator::{
        store::Error,
        summaries::{self, Entry},
    },
};

const AT_ONCE: u16 = 8;
const SWEEP_EVERY: Duration = Duration::from_secs(1);
/// A sweep looks at every Pod, so a storm of changes must not run them back to back.
const SHORTEST_PAUSE: Duration = Duration::from_millis(150);
/// Sweeps pause for at least this many times as long as they take.
const PAUSE_FACTOR: u32 = 20;

pub async fn run(sweep: Sweep, context: Context, leadership: Leadership) {
    let (publisher, verdicts) = watch::channel(Arc::default());
    // No more than `dispatch::IN_FLIGHT` are ever in it.
    let (triggers, triggered) = mpsc::unbounded();
    let dispatch = Mutex::new(Dispatch::default());
    tokio::select! {
        () = keep_sweeping(&sweep, &leadership, &dispatch, publisher, triggers) => {}
        () = apply(Arc::new(context), &dispatch, verdicts, triggered) => {}
    }
}

async fn keep_sweeping(
    sweep: &Sweep,
    leadership: &Leadership,
    dispatch: &Mutex<Dispatch>,
    publisher: watch::Sender<Arc<Verdicts>>,
    triggers: mpsc::UnboundedSender<ObjectRef<Entry>>,
) {
    loop {
        let began = Instant::now();
        let verdicts = Arc::new(debug_span!("sweep").in_scope(|| sweep.run(leadership.is_leader(), Timestamp::now())));
        publisher.send_replace(verdicts.clone());
        let work = sweep.work(&verdicts);
        sweep.metrics.queue_depth.with_label_values(&["reconcile"]).set(work.len() as i64);
        let started = dispatch.lock().start(work.into_iter().map(|(id, task)| (id.clone(), task)));
        if started.iter().any(|id| triggers.unbounded_send(summaries::reference(id)).is_err()) {
            return;
        }
        let pause = (began.elapsed() * PAUSE_FACTOR).clamp(SHORTEST_PAUSE, SWEEP_EVERY);
        sleep(pause).await;
        // Running out of time is the usual reason for the next sweep.
        let _ = timeout(SWEEP_EVERY - pause, sweep.summaries.changed.notified()).await;
    }
}

async fn apply(
    context: Arc<Context>,
    dispatch: &Mutex<Dispatch>,
    verdicts: watch::Receiver<Arc<Verdicts>>,
    triggered: mpsc::UnboundedReceiver<ObjectRef<Entry>>,
) {
    let reconcile = |entry: Arc<Entry>, context: Arc<Context>| {
        let (id, verdicts) = (entry.summary.id(), verdicts.clone());
        let span = debug_span!("reconcile", report = %id);
        let work = async move {
            let outcome = context.reconcile(&id, verdicts).await;
            if outcome.as_ref().is_err_and(Error::is_outage) {
                // Keeps its place among the few, so that an outage is probed slowly.
                sleep(SWEEP_EVERY).await;
            }
            outcome.map(|()| Action::await_change())
        };
        Box::pin(work.instrument(span))
    };
    let retry = |entry: Arc<Entry>, error: &Error, _| {
        let (id, mut dispatch) = (entry.summary.id(), dispatch.lock());
        let backoff = dispatch.fail(&id);
        let wait = backoff.fail();
        if backoff.is_worth_logging() && !error.is_conflict() {
            warn!(report = %id, "cannot bring a report up to date, and will keep trying: {error}");
        }
        Action::requeue(wait)
    };
    let summaries = context.summaries.clone();
    let config = controller::Config::default().concurrency(AT_ONCE);
    let outcomes =
        applier(reconcile, retry, context, summaries.reader.clone(), triggered.map(Ok::<_, Infallible>), config);
    let mut outcomes = std::pin::pin!(outcomes);
    while let Some(outcome) = outcomes.next().await {
        let finished = match outcome {
            Ok((report, _)) => Some(report.erase()),
            Err(controller::Error::ObjectNotFound(report)) => Some(*report),
            Err(_) => None,
        };
        let mut dispatch = dispatch.lock();
        if let Some(report) = finished {
            dispatch.finish(&ReportId { namespace: report.namespace.unwrap_or_default(), name: report.name });
        }
        if dispatch.in_flight() < AT_ONCE.into() {
            summaries.changed.notify_one();
        }
    }
}
