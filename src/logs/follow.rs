//! Follows the logs of containers at risk, each into a ring, and keeps the ring a while after the stream ends.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;
use parking_lot::Mutex;
use prometheus::{IntCounter, IntCounterVec, IntGauge, IntGaugeVec};
use tokio::{
    sync::watch,
    time::{Instant, sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{
    DRAIN,
    budget::{Budget, Change, Claim},
    pace::Pace,
    reader::Fetched,
    recording::Recording,
};
use crate::{
    config,
    engine::evidence::tail::Ring,
    k8s::logs::{
        self as endpoint, Body, Error, Query,
        identity::{Answer, LogTarget},
    },
    metrics::{self, Registry},
    model::{ContainerInstance, Risk},
};

/// How long a ring outlasts its stream. Whether a Pod's death was a failure may show only later.
const LINGER: Duration = Duration::from_secs(60);
/// The most memory in rings that have no stream. Each counts for at least `IDLE_OVERHEAD`, which bounds their number.
const IDLE_BYTES: usize = 8 << 20;
const IDLE_OVERHEAD: usize = 4 << 10;
/// The pauses before a stream that ended is opened again, if its container still runs.
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const RISKS: [(Risk, &str); 4] =
    [(Risk::Job, "job"), (Risk::Unowned, "unowned"), (Risk::Annotated, "annotated"), (Risk::Dying, "dying")];

pub struct Follower {
    client: kube::Client,
    config: config::Logs,
    tail_lines: usize,
    state: Mutex<State>,
    pace: Mutex<Pace>,
    bytes_read: IntCounter,
    open: IntGaugeVec,
    waiting: IntGauge,
    opened: IntCounter,
    setbacks: IntCounterVec,
}

struct State {
    budget: Budget,
    streams: HashMap<String, Arc<Stream>>,
    /// The streams that are not open, oldest first, with the memory that each holds.
    idle: VecDeque<(String, usize)>,
}

/// One followed instance.
pub struct Stream {
    instance: ContainerInstance,
    tail_lines: usize,
    status: watch::Sender<Status>,
    recording: Mutex<Option<Recording>>,
    released: CancellationToken,
}

#[derive(Clone, Copy)]
struct Status {
    risk: Risk,
    has_slot: bool,
    /// Whether the instance is known to have ended, so that there is no use in opening its stream again.
    is_over: bool,
    /// Until when a read waits for it, which lifts the rate cap.
    awaited_until: Option<Instant>,
}

impl Stream {
    pub fn is_dying(&self) -> bool {
        self.status.borrow().risk == Risk::Dying
    }

    /// Returns when no response is open.
    pub async fn ended(&self) {
        let _ = self.status.subscribe().wait_for(|status| !status.has_slot).await;
    }

    /// Lets the stream run at full speed, and waits for its end.
    pub async fn drain(&self, patience: Duration) {
        self.status.send_modify(|status| status.awaited_until = Some(Instant::now() + patience));
        let _ = timeout(patience, self.ended()).await;
    }

    /// What was delivered, if it is this instance's.
    pub fn output(&self, instance: &ContainerInstance) -> Option<Fetched<Ring>> {
        let recording = self.recording.lock().clone().filter(|recording| recording.belongs_to(instance))?;
        // A dying Pod's containers are not restarted.
        let answer = Answer { previous: false, span: recording.received.span() };
        let may_be_next_run = !self.is_dying() && answer.may_be_next_run(instance, recording.target);
        let complete = recording.complete || recording.outlasted(instance, self.is_dying());
        Some(Fetched { may_be_next_run, ..Fetched::new(recording.received, self.tail_lines, complete) })
    }
}

impl Follower {
    pub fn new(
        client: kube::Client,
        config: &config::Logs,
        tail_lines: usize,
        bytes_read: IntCounter,
        registry: &Registry,
    ) -> Self {
        let help =
            "Streams that were refused, displaced by a more urgent one, broken, or whose ring was dropped early.";
        let setbacks = registry.counters("log_stream_setbacks_total", help, &["reason"]);
        let state = State { budget: Budget::new(&config.follow), streams: HashMap::new(), idle: VecDeque::new() };
        let follower = Self {
            client,
            config: config.clone(),
            tail_lines,
            state: Mutex::new(state),
            pace: Mutex::new(Pace::new(config.follow.bytes_per_second.0, Instant::now())),
            bytes_read,
            open: registry.gauges("log_streams", "Logs being followed.", &["risk"]),
            waiting: registry.gauge("log_streams_waiting", "Containers at risk that wait for a stream."),
            opened: registry.counter("log_streams_opened_total", "Streams opened."),
            setbacks: metrics::preset(setbacks, &["refused", "displaced", "broken", "dropped"]),
        };
        follower.change(|_| {});
        follower
    }

    pub fn follow(self: &Arc<Self>, instance: ContainerInstance, risk: Risk) {
        let id = instance.container_id.clone();
        if id.is_empty() || self.stream(&instance).is_some_and(|stream| stream.status.borrow().risk >= risk) {
            return;
        }
        self.change(|state| {
            if let Some(stream) = state.streams.get(&id) {
                stream.status.send_modify(|status| status.risk = status.risk.max(risk));
                return state.budget.raise(&id, risk);
            }
            let stream = Arc::new(Stream {
                instance,
                tail_lines: self.tail_lines,
                status: watch::Sender::new(Status { risk, has_slot: false, is_over: false, awaited_until: None }),
                recording: Mutex::default(),
                released: CancellationToken::new(),
            });
            state.streams.insert(id, stream.clone());
            state.claim(&stream);
            let follower = self.clone();
            tokio::spawn(async move { stream.released.run_until_cancelled(follower.run(&stream)).await });
        });
    }

    pub fn release(&self, container_id: &str) {
        if self.state.lock().streams.contains_key(container_id) {
            self.change(|state| state.forget(container_id));
        }
    }

    pub fn stream(&self, instance: &ContainerInstance) -> Option<Arc<Stream>> {
        let stream = self.state.lock().streams.get(&instance.container_id)?.clone();
        if instance.finished_at.is_some() {
            stream.status.send_modify(|status| status.is_over = true);
        }
        Some(stream)
    }

    /// Changes the state, and then tells each stream whose turn it is.
    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        change(&mut state);
        for change in state.budget.settle() {
            match change {
                Change::Granted(id) => state.set_slot(&id, true),
                Change::Displaced(id) => {
                    self.setbacks.with_label_values(&["displaced"]).inc();
                    state.set_slot(&id, false);
                }
                Change::Refused(id) => {
                    self.setbacks.with_label_values(&["refused"]).inc();
                    state.forget(&id);
                }
            }
        }
        self.setbacks.with_label_values(&["dropped"]).inc_by(state.drop_oldest_rings());
        for (risk, label) in RISKS {
            self.open.with_label_values(&[label]).set(state.budget.streaming(risk) as i64);
        }
        self.waiting.set(state.budget.waiting() as i64);
    }

    /// Changes the state on behalf of a stream's task, unless the stream has been forgotten meanwhile.
    fn change_for(&self, stream: &Stream, change: impl FnOnce(&mut State, &str)) {
        self.change(|state| {
            if !stream.released.is_cancelled() {
                change(state, &stream.instance.container_id);
            }
        });
    }

    async fn run(&self, stream: &Stream) {
        let mut status = stream.status.subscribe();
        let mut pause = FIRST_PAUSE;
        while status.wait_for(|status| status.has_slot || status.is_over).await.is_ok_and(|status| status.has_slot) {
            let opened_at = Instant::now();
            let ended = tokio::select! {
                ended = Box::pin(self.record(stream)) => ended,
                () = stream.ended() => continue,
            };
            self.change_for(stream, State::rest);
            if matches!(ended, Err(Error::Unreachable(_) | Error::Throttled(_) | Error::Forbidden(_))) {
                self.setbacks.with_label_values(&["broken"]).inc();
            }
            pause = if opened_at.elapsed() > LONGEST_PAUSE { FIRST_PAUSE } else { pause };
            // A stream also ends without an error when a kubelet restarts. The status needs time to show which it was.
            sleep(if ended.is_ok() { pause.max(DRAIN) } else { pause }).await;
            pause = (pause * 2).min(LONGEST_PAUSE);
            if stream.status.borrow().is_over || !Box::pin(self.may_still_run(stream)).await {
                break;
            }
            if let Some(recording) = &mut *stream.recording.lock() {
                recording.complete = false;
            }
            self.change_for(stream, |state, _| state.claim(stream));
        }
        self.change_for(stream, State::rest);
        sleep(LINGER).await;
        self.change_for(stream, State::forget);
    }

    async fn may_still_run(&self, stream: &Stream) -> bool {
        match self.in_time(endpoint::target(&self.client, &stream.instance)).await {
            Ok(target) => matches!(target, LogTarget::Current { running: true, .. }),
            Err(error) => matches!(error, Error::Unreachable(_) | Error::Throttled(_)),
        }
    }

    async fn in_time<T>(&self, request: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
        let answer = timeout(self.config.read_timeout.unsigned(), request).await;
        answer.unwrap_or_else(|_| Err(Error::Unreachable("no answer in time".to_owned())))
    }

    /// Opens the log and records it to its end.
    async fn record(&self, stream: &Stream) -> Result<(), Error> {
        let instance = &stream.instance;
        let query = Query { previous: false, follow: true, tail_lines: self.tail_lines };
        let mut body = self.in_time(endpoint::open(&self.client, instance, query)).await?;
        self.opened.inc();
        // The kubelet has the file open now, so nothing is lost while this is asked.
        let target = self.in_time(endpoint::target(&self.client, instance)).await.ok();
        let mut fresh = Recording::new(Ring::new(&self.config), target, stream.recording.lock().as_ref());
        let is_current = matches!(target, Some(LogTarget::Current { .. } | LogTarget::PodGone) | None);
        // What an earlier response delivered is given up only for the same instance's lines. An empty answer may mean
        // that the container is being removed.
        let has_lines = stream.recording.lock().as_ref().is_some_and(|earlier| earlier.received.span().is_some());
        if !is_current || stream.recording.lock().is_some() {
            let first = async {
                while body.next(|chunk| fresh.received.push(chunk)).await? > 0 && fresh.received.span().is_none() {}
                Ok::<_, std::io::Error>(())
            };
            let _ = timeout(if is_current { Duration::MAX } else { DRAIN }, first).await;
            if !fresh.belongs_to(instance) || (has_lines && fresh.received.span().is_none()) {
                return Err(Error::NoInstance(String::new()));
            }
        }
        *stream.recording.lock() = Some(fresh);
        self.pump(stream, &mut body).await
    }

    async fn pump(&self, stream: &Stream, body: &mut Body) -> Result<(), Error> {
        let mut status = stream.status.subscribe();
        loop {
            let record = |chunk: &[u8]| stream.recording.lock().iter_mut().for_each(|kept| kept.received.push(chunk));
            let length = body.next(record).await.map_err(|error| Error::Unreachable(error.to_string()))?;
            if length == 0 {
                break;
            }
            self.bytes_read.inc_by(length as u64);
            let (now, Status { risk, awaited_until, .. }) = (Instant::now(), *status.borrow_and_update());
            if awaited_until.is_none_or(|until| until < now) {
                let pause = self.pace.lock().charge(length, risk == Risk::Dying, now);
                if !pause.is_zero() {
                    let _ = timeout(pause, status.changed()).await;
                }
            }
            tokio::task::consume_budget().await;
        }
        let mut recording = stream.recording.lock();
        let Some(recording) = &mut *recording else { return Ok(()) };
        // That the runtime no longer knows the container is how a stream may end. Any other remark is a failure.
        if let Some(remark) = recording.received.remark().filter(|remark| !remark.contains("code = NotFound")) {
            return Err(Error::Unreachable(remark));
        }
        recording.end_cleanly(Timestamp::now());
        Ok(())
    }
}

impl State {
    fn claim(&mut self, stream: &Stream) {
        let ContainerInstance { container_id: id, namespace, node, .. } = stream.instance.clone();
        self.budget.add(Claim { id, namespace, node, risk: stream.status.borrow().risk });
    }

    fn set_slot(&mut self, id: &str, has_slot: bool) {
        let Some(stream) = self.streams.get(id) else { return };
        stream.status.send_modify(|status| status.has_slot = has_slot);
        self.idle.retain(|(idle, _)| idle != id);
        if !has_slot {
            let ring = stream.recording.lock().as_ref().map_or(0, |recording| recording.received.sink().size());
            self.idle.push_back((id.to_owned(), ring + IDLE_OVERHEAD));
        }
    }

    fn rest(&mut self, id: &str) {
        self.budget.remove(id);
        self.set_slot(id, false);
    }

    fn forget(&mut self, id: &str) {
        self.rest(id);
        self.idle.retain(|(idle, _)| idle != id);
        if let Some(stream) = self.streams.remove(id) {
            stream.released.cancel();
        }
    }

    /// Keeps the idle rings within their memory, and says how many had to go.
    fn drop_oldest_rings(&mut self) -> u64 {
        let mut held: usize = self.idle.iter().map(|(_, size)| size).sum();
        let mut dropped = 0;
        while held > IDLE_BYTES
            && let Some((id, size)) = self.idle.pop_front()
        {
            held -= size;
            dropped += 1;
            match self.streams.get(&id) {
                Some(stream) if self.budget.is_waiting(&id) => *stream.recording.lock() = None,
                _ => self.forget(&id),
            }
        }
        dropped
    }
}
