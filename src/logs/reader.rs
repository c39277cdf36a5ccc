//! Reads one instance's log at once, and makes sure that it is that instance's.

use std::time::Duration;

use jiff::Timestamp;
use prometheus::IntCounter;
use tokio::time::{Instant, sleep, timeout_at};
use tracing::debug;

use super::gate::{Gate, Turn};
use crate::{
    api::MissingLog,
    k8s::logs::{
        self as endpoint, Error, Query, Received,
        identity::{Answer, LogTarget, Verdict},
    },
    model::{ContainerInstance, Sink},
};

/// The pauses before a failed request is made again.
const RETRIES: [Duration; 3] = [Duration::from_millis(50), Duration::from_millis(300), Duration::from_secs(1)];
/// How long the API server's status is given to catch up with the kubelet's.
const STATUS_LAG: Duration = Duration::from_millis(150);
/// How many more timeouts a response may take if it keeps coming.
const SLOW_RESPONSE_ALLOWANCE: u32 = 4;
/// The kubelet's answer for a container that has been removed, before its ID.
const REMOVED: &str = "unable to retrieve container logs for ";

#[derive(Clone, Copy)]
pub struct Limits {
    pub tail_lines: usize,
    /// For the wait for a turn, for the first answer, and for each pause in a response.
    pub timeout: Duration,
    pub per_node: usize,
    pub total: usize,
}

/// A container's output.
pub struct Fetched<S> {
    pub sink: S,
    /// When its first and last lines were printed.
    pub span: Option<(Timestamp, Timestamp)>,
    /// Whether the response ran to its end.
    pub complete: bool,
    pub may_be_next_run: bool,
}

impl<S: Sink> Fetched<S> {
    pub fn new(received: Received<S>, tail_lines: usize, complete: bool) -> Self {
        Self { span: received.span(), complete, may_be_next_run: false, sink: received.into_sink(tail_lines) }
    }

    /// A stream that lags may end without an error at a rotation, so only its last line's time shows that it is whole.
    pub fn reaches_the_exit(&self, instance: &ContainerInstance) -> bool {
        let Some((finished, (_, last))) = instance.finished_at.zip(self.span) else { return true };
        // The time of an exit is cut to whole seconds.
        last.as_second() >= finished.as_second()
    }

    /// Whether it reaches later, or as late and further back, as a stream does across a rotation.
    pub fn has_more_than(&self, other: &Self) -> bool {
        let reach =
            |fetched: &Self| fetched.span.map(|(first, last)| (last, fetched.complete, std::cmp::Reverse(first)));
        reach(self) > reach(other)
    }
}

#[derive(Debug)]
pub struct Missing {
    pub reason: MissingLog,
    pub detail: String,
}

impl Missing {
    fn new(reason: MissingLog, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }

    fn replaced() -> Self {
        Self::new(MissingLog::Replaced, "only the log of another run, or of another Pod of this name, could be read")
    }
}

impl From<Error> for Missing {
    fn from(error: Error) -> Self {
        let reason = match &error {
            Error::NoInstance(message) if message.contains("is waiting to start") => return Self::replaced(),
            Error::NotFound(_) | Error::NoInstance(_) => MissingLog::Gone,
            Error::Forbidden(_) => MissingLog::Forbidden,
            Error::Throttled(_) => MissingLog::Overloaded,
            Error::Unreachable(_) => MissingLog::KubeletUnreachable,
        };
        Self::new(reason, error.to_string())
    }
}

pub struct Reader {
    client: kube::Client,
    gate: Gate,
    limits: Limits,
    bytes_read: IntCounter,
}

/// One read, which may take several requests.
struct Attempt<'a, F> {
    reader: &'a Reader,
    instance: &'a ContainerInstance,
    turn: Turn<'a>,
    deadline: Instant,
    new_sink: F,
}

enum Outcome<S> {
    Ours(Fetched<S>),
    Likely(Fetched<S>),
    /// The other value of `previous` may give the log.
    Elsewhere(Missing),
}

impl Reader {
    pub fn new(client: kube::Client, limits: Limits, bytes_read: IntCounter) -> Self {
        Self { client, gate: Gate::new(limits.per_node, limits.total), limits, bytes_read }
    }

    pub async fn fetch<S: Sink>(
        &self,
        instance: &ContainerInstance,
        new_sink: impl Fn() -> S,
    ) -> Result<Fetched<S>, Missing> {
        if instance.container_id.is_empty() && instance.started_at.is_none() {
            return Err(Missing::new(MissingLog::NeverStarted, ""));
        }
        let turn = self.gate.enter(&instance.node, self.limits.timeout).await;
        let turn = turn.map_err(|reason| Missing::new(reason, "earlier reads had not finished"))?;
        let deadline = Instant::now() + self.limits.timeout;
        Attempt { reader: self, instance, turn, deadline, new_sink }.run().await
    }
}

impl<S: Sink, F: Fn() -> S> Attempt<'_, F> {
    async fn run(mut self) -> Result<Fetched<S>, Missing> {
        let previous = self.instance.superseded;
        let first = match self.try_with(previous).await? {
            Outcome::Ours(fetched) => return Ok(fetched),
            first => first,
        };
        match (first, self.try_with(!previous).await) {
            (_, Ok(Outcome::Ours(fetched))) => Ok(fetched),
            (Outcome::Likely(fetched), _) | (_, Ok(Outcome::Likely(fetched))) => {
                sleep(STATUS_LAG).await;
                let answer = Answer { previous: false, span: fetched.span };
                match self.target().await? {
                    LogTarget::PodGone => Ok(fetched),
                    target if answer.by_target(self.instance, target) != Verdict::Other => Ok(fetched),
                    _ => Err(Missing::replaced()),
                }
            }
            (Outcome::Elsewhere(missing), Ok(_)) => Err(missing),
            (_, second) => Err(second.err().unwrap_or_else(Missing::replaced)),
        }
    }

    async fn try_with(&mut self, previous: bool) -> Result<Outcome<S>, Missing> {
        let (received, complete) = match self.request_with_retries(previous).await {
            Err(error @ Error::NoInstance(_)) => return Ok(Outcome::Elsewhere(error.into())),
            response => response?,
        };
        let answer = Answer { previous, span: received.span() };
        let remark = received.remark();
        if let Some(remark) = remark.clone().filter(|_| answer.span.is_none()) {
            return match remark.strip_prefix(REMOVED) {
                Some(id) if id != self.instance.container_id => Ok(Outcome::Elsewhere(Missing::replaced())),
                Some(_) => Err(Missing::new(MissingLog::Gone, remark)),
                None => Ok(Outcome::Elsewhere(Missing::new(MissingLog::Gone, kubelets_words(remark)))),
            };
        }
        let (verdict, target) = match answer.by_time(self.instance) {
            Some(verdict) => (verdict, None),
            None => match self.target().await {
                Ok(LogTarget::PodGone) if answer.span.is_none() => {
                    return Err(Missing::new(MissingLog::Gone, "the Pod was deleted"));
                }
                Ok(target) => (answer.by_target(self.instance, target), Some(target)),
                // Reads of Pods are throttled in a storm, and reads of logs are not.
                Err(_) if answer.is_beyond_doubt(self.instance) => (Verdict::Ours, None),
                Err(error) => return Err(error.into()),
            },
        };
        let mut fetched = Fetched::new(received, self.reader.limits.tail_lines, complete && remark.is_none());
        fetched.may_be_next_run = verdict != Verdict::Other
            && answer.may_be_next_run(self.instance, target)
            && !self.rules_out_next_run(answer).await;
        Ok(match verdict {
            Verdict::Ours => Outcome::Ours(fetched),
            Verdict::Likely => Outcome::Likely(fetched),
            Verdict::Other => Outcome::Elsewhere(Missing::replaced()),
        })
    }

    /// The status may lag, so the kubelet is asked which run it has on the other side of `previous`.
    async fn rules_out_next_run(&mut self, answer: Answer) -> bool {
        let (previous, mut received) = (!answer.previous, Received::new(()));
        let ended = self.request(Query { previous, follow: false, tail_lines: 1 }, &mut received).await;
        match (ended, received.remark()) {
            (Ok(()), None) => answer.is_confirmed_by(Answer { previous, span: received.span() }, self.instance),
            (Ok(()), Some(remark)) => remark.strip_prefix(REMOVED).is_some_and(|id| id != self.instance.container_id),
            (Err(Error::NoInstance(message)), _) => message.starts_with("previous terminated container"),
            (Err(_), _) => false,
        }
    }

    /// The first whole response, or else the last one that had any output.
    async fn request_with_retries(&mut self, previous: bool) -> Result<(Received<S>, bool), Error> {
        let mut pauses = RETRIES.into_iter();
        let query = Query { previous, follow: false, tail_lines: self.reader.limits.tail_lines };
        let (mut partial, mut was_empty) = (None, false);
        loop {
            let mut received = Received::new((self.new_sink)());
            let began = Instant::now();
            let ended = self.request(query, &mut received).await;
            let has_output = received.span().is_some();
            let (took, error) = (began.elapsed(), ended.as_ref().err().map(ToString::to_string));
            debug!(pod = self.instance.pod, previous, has_output, ?took, error, "asked for a log");
            let error = match ended {
                // A container that is being removed answers with nothing once, and then with an error.
                Ok(()) if !has_output && received.remark().is_none() && !std::mem::replace(&mut was_empty, true) => {
                    continue;
                }
                Ok(()) if has_output || partial.is_none() => return Ok((received, true)),
                Ok(()) => Error::NotFound(String::new()),
                Err(error) => error,
            };
            if has_output {
                partial = Some((received, false));
            }
            let may_pass = matches!(error, Error::Unreachable(_) | Error::Throttled(_));
            match pauses.next().filter(|pause| may_pass && Instant::now() + *pause < self.deadline) {
                Some(pause) => sleep(pause).await,
                None => return partial.ok_or(error),
            }
        }
    }

    async fn request(&mut self, query: Query, received: &mut Received<impl Sink>) -> Result<(), Error> {
        let (reader, instance) = (self.reader, self.instance);
        let broken = |error: std::io::Error| Error::Unreachable(format!("the response broke off: {error}"));
        let opened = async {
            let mut body = endpoint::open(&reader.client, instance, query).await?;
            let length = body.next(|chunk| received.push(chunk)).await.map_err(broken)?;
            Ok::<_, Error>((body, length))
        };
        let answered = timeout_at(self.deadline, self.turn.first_answer(opened)).await;
        let (mut body, mut length) = answered.map_err(|_| self.timed_out())??;
        // The end of a log comes last, so a slow response is given more time for as long as it keeps coming.
        let latest = self.deadline + reader.limits.timeout * SLOW_RESPONSE_ALLOWANCE;
        while length > 0 {
            reader.bytes_read.inc_by(length as u64);
            tokio::task::consume_budget().await;
            let deadline = latest.min(Instant::now() + reader.limits.timeout);
            let next = timeout_at(deadline, body.next(|chunk| received.push(chunk))).await;
            length = next.map_err(|_| self.timed_out())?.map_err(broken)?;
        }
        Ok(())
    }

    async fn target(&mut self) -> Result<LogTarget, Error> {
        // It has a deadline of its own, so that a read that ran out of time can still be kept.
        let deadline = Instant::now() + self.reader.limits.timeout;
        let mut pauses = RETRIES.into_iter();
        loop {
            let target = timeout_at(deadline, endpoint::target(&self.reader.client, self.instance)).await;
            match (target, pauses.next()) {
                (Ok(Err(Error::Unreachable(_) | Error::Throttled(_))), Some(pause)) => sleep(pause).await,
                (Ok(target), _) => return target,
                (Err(_), _) => return Err(self.timed_out()),
            }
        }
    }

    fn timed_out(&self) -> Error {
        Error::Unreachable(format!("no answer within {:?}", self.reader.limits.timeout))
    }
}

/// Some errors quote the log file, and a virtual kubelet may send output without timestamps. Neither is a detail.
fn kubelets_words(remark: String) -> String {
    let is_known = ["failed to try resolving symlinks in path", "failed to open log file"];
    if is_known.iter().any(|start| remark.starts_with(start)) {
        remark
    } else {
        "the kubelet answered with text that has no timestamps".to_owned()
    }
}
