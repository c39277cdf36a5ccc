//! Containers that the kubelet stopped, or holds back, because a probe fails.

use super::{
    candidate::{Candidate, Weight},
    command::as_list,
    from_log::{self, Output},
    input::{DiagnosisInput, amount, event_quote, seconds_between},
    quote::clip,
};
use crate::{
    api::{Cause, Confidence, EventRecord, Handler, Probe, Symptom},
    text::duration,
    text::pattern::Fixed,
};

static STATUS: Fixed = Fixed::new(r"statuscode: (?P<it>\d+)");
pub static TIMEOUT: Fixed = Fixed::new(r"timeout|timed out|deadline exceeded");
static NO_COMMAND: Fixed =
    Fixed::new(r"executable file not found|no such file or directory|: not found|command not found");
static WRONG_SCHEME: Fixed = Fixed::new(r"HTTP response to HTTPS client|malformed HTTP response|tls: ");
static LISTENING: Fixed = Fixed::new(
    r"(?:listening|running) (?:on|at):? (?:port |(?:\w+://)?(?P<host>[\w.]+|\[[\w:]+\])?:)(?P<port>\d{2,5})\b",
);
static PORT: Fixed = Fixed::new(r":(?P<it>\d+)");

pub fn killed(input: &DiagnosisInput) -> Option<Candidate> {
    let container = input.container;
    let startup = kill(input, "startup", Cause::StartupProbeFailed, container.startup_probe.as_ref());
    let liveness = kill(input, "liveness", Cause::LivenessProbeFailed, container.liveness_probe.as_ref());
    // A liveness probe runs only once the start-up probe has passed, so it wins a tie.
    startup.into_iter().chain(liveness).max_by_key(|candidate| (candidate.weight, candidate.finding.confidence))
}

/// The least and the most time from a container's start to its kill, when the probe never succeeds.
fn allowance(probe: &Probe) -> (i64, i64) {
    let [delay, period, failures] =
        [probe.initial_delay_seconds, probe.period_seconds, probe.failure_threshold].map(i64::from);
    (delay + period * (failures - 1), delay + period * failures)
}

pub fn failures<'a>(input: &DiagnosisInput<'a>, kind: &str) -> Option<&'a EventRecord> {
    let prefix = format!("{kind} probe ");
    let mut of_kind = input.events(&["Unhealthy"]).filter(|event| event.message.to_ascii_lowercase().contains(&prefix));
    if input.termination.is_none() {
        // What a probe got while the program was starting says nothing about a turn hours later.
        let lag = input.container.readiness_probe.as_ref().map_or(0, |probe| allowance(probe).1) + 5;
        let is_stale = |seen| seconds_between(seen, input.occurrence.at) > lag;
        let has_turned = input.occurrence.symptom == Symptom::NoLongerReady;
        return of_kind.next().filter(|event| !(has_turned && event.last_seen.is_some_and(is_stale)));
    }
    // The most frequent wording, since the last is often only the refusal of a container that is already stopping.
    of_kind.min_by_key(|event| (!input.during_run(event), std::cmp::Reverse(event.count)))
}

fn kill(input: &DiagnosisInput, kind: &str, cause: Cause, probe: Option<&Probe>) -> Option<Candidate> {
    let ended = input.termination?;
    let phrase = format!("failed {kind} probe");
    let killing = input.events(&["Killing"]).find(|event| {
        event.message.contains(&phrase) || (kind == "liveness" && event.message.contains("is unhealthy"))
    });
    let failing = failures(input, kind);
    let deleted = input.pod.deletion_started_at.is_some();
    let failed_enough = failing.is_some_and(|event| {
        input.during_run(event)
            && probe.is_none_or(|probe| i64::from(event.count.max(1)) >= probe.failure_threshold.into())
    });
    // When it will not restart the container, the kubelet stops the whole Pod and does not say why.
    let stopping = input
        .events(&["Killing"])
        .find(|event| event.message.starts_with("Stopping container") && input.during_run(event));
    let killing = killing.or(stopping.filter(|_| failed_enough && !deleted && input.pod.restart_policy == "Never"));
    let signalled = matches!(ended.exit_code, 137 | 143) || input.log.stop_signal().is_some();
    let run = input.run_seconds();
    let (least, most) = probe.map_or((0, 0), allowance);
    let ran_long_enough = run.is_none_or(|run| run + 2 >= least);
    let grace = if ended.exit_code == 137 { input.pod.grace_period_seconds.unwrap_or(30) } else { 0 };
    let slack = probe.map_or(0, |probe| i64::from(probe.period_seconds) + i64::from(probe.timeout_seconds)) + 5;
    let never_passed = probe.is_some() && run.is_some_and(|run| run <= (most + slack).saturating_add(grace));

    // Events are merged and rate-limited, so the kill of this very instance may have none of its own.
    let (confidence, weight) = match (killing, failing) {
        (Some(event), _) if input.during_run(event) && (ran_long_enough || signalled) => {
            (Confidence::High, Weight::Stopped)
        }
        _ if !ran_long_enough || deleted => return None,
        (Some(_), _) if signalled || (ended.exit_code == 0 && never_passed) => (Confidence::Medium, Weight::Stopped),
        (None, _) if failed_enough && (signalled || ended.exit_code == 0) => (Confidence::Medium, Weight::Stopped),
        (_, Some(_)) if signalled && never_passed => (Confidence::Medium, Weight::Stopped),
        (None, None) if signalled && never_passed && input.occurrence.events.is_empty() => {
            (Confidence::Low, Weight::Inferred)
        }
        _ => return None,
    };

    let target = probe.map(|probe| format!(" ({})", describe(&probe.handler))).unwrap_or_default();
    let message = failing.map_or("", |event| &event.message);
    let still_starting = never_passed
        && (message.contains("refused") || message.is_empty())
        && wrong_port(input, probe).is_none()
        && misfit(input, message, probe).is_none();
    let summary = if still_starting {
        format!(
            "{} was killed by its {kind} probe{target}, which allows {} to start, and it was not answering by then.",
            input.who(),
            duration(most)
        )
    } else {
        format!(
            "{} was killed{} because its {kind} probe{target} {}.",
            input.who(),
            input.after(),
            outcome(input, message, probe)
        )
    };
    let mut candidate = Candidate::new(&format!("{kind}-probe"), cause, confidence, weight, summary)
        .citing(killing.into_iter().chain(failing).map(event_quote))
        .citing(probe.map(|probe| input.spec_quote(&settings(kind, probe))))
        .citing(input.ending())
        .citing(input.last_words());
    if !still_starting {
        candidate = advise(input, candidate, message, probe);
    }
    if never_passed {
        candidate = candidate.suggesting(match kind {
            "startup" => format!("If it needs longer to start, raise the probe's failureThreshold: it now allows {}.", duration(most)),
            _ => format!("If it needs more than {} to start, add a startupProbe, which holds the liveness probe back until it has.", duration(most)),
        });
    }
    if still_starting {
        candidate = advise(input, candidate, message, probe);
    }
    if let Some((cpu, _)) = amount(&input.container.limits, "cpu").filter(|(_, cores)| *cores < 1.0) {
        candidate = candidate
            .suggesting(format!("The CPU limit of {cpu} slows start-up and answers to probes; consider raising it."));
    }
    Some(candidate)
}

pub fn never_ready(input: &DiagnosisInput) -> Candidate {
    let container = input.container;
    let (kind, probe) = match (failures(input, "readiness"), failures(input, "startup")) {
        (None, Some(_)) => ("startup", container.startup_probe.as_ref()),
        _ => ("readiness", container.readiness_probe.as_ref()),
    };
    let failing = failures(input, kind);
    let unready = input.pod.conditions.iter().find(|condition| condition.kind == "Ready");
    let found = |confidence, summary: String| {
        Candidate::new("never-ready", Cause::NeverReady, confidence, Weight::Stopped, summary)
            .citing(failing.map(event_quote))
            .citing(unready.map(|condition| input.status_quote(&condition.message)))
    };
    if let Some(gate) = unready.filter(|condition| condition.reason == "ReadinessGatesNotReady") {
        return found(
            Confidence::High,
            format!("The Pod is held back by a readiness gate: {}.", clip(&gate.message, 200)),
        )
        .suggesting("Check the controller that sets that condition, such as a load balancer's.");
    }
    let message = failing.map_or("", |event| &event.message);
    let target = probe.map(|probe| format!(" ({})", describe(&probe.handler))).unwrap_or_default();
    let summary = format!(
        "{} runs but has never been Ready: its {kind} probe{target} {}.",
        input.who(),
        outcome(input, message, probe)
    );
    let candidate = found(if failing.is_some() { Confidence::High } else { Confidence::Medium }, summary)
        .citing(probe.map(|probe| input.spec_quote(&settings(kind, probe))))
        .citing(input.last_words());
    advise(input, candidate, message, probe)
}

pub fn describe(handler: &Handler) -> String {
    if handler.command.is_empty() { handler.target.clone() } else { clip(&as_list(&handler.command), 100) }
}

pub fn settings(kind: &str, probe: &Probe) -> String {
    format!(
        "{kind}Probe: initialDelaySeconds: {}, periodSeconds: {}, timeoutSeconds: {}, failureThreshold: {}",
        probe.initial_delay_seconds, probe.period_seconds, probe.timeout_seconds, probe.failure_threshold
    )
}

/// What the command of a probe printed.
fn output(input: &DiagnosisInput, message: &str, probe: Option<&Probe>) -> Option<Output> {
    let (_, printed) =
        message.split_once("probe failed:").filter(|_| probe.is_some_and(|it| !it.handler.command.is_empty()))?;
    from_log::output(input, printed.trim_start())
}

/// What a probe's own command says is wrong, where that is more than the program not answering.
pub fn behind(input: &DiagnosisInput) -> Option<Candidate> {
    use Cause::*;
    let container = input.container;
    let probes = [
        ("liveness", &container.liveness_probe),
        ("startup", &container.startup_probe),
        ("readiness", &container.readiness_probe),
    ];
    let is_relevant = |kind: &str| (kind == "readiness") == input.termination.is_none() || kind == "startup";
    probes.into_iter().filter(|(kind, _)| is_relevant(kind)).find_map(|(kind, probe)| {
        let event = failures(input, kind).filter(|event| input.during_run(event))?;
        let mut candidate = output(input, &event.message, probe.as_ref())?.candidate?;
        let finding = &mut candidate.finding;
        let explains = matches!(
            finding.cause,
            AuthenticationFailed
                | TlsFailure
                | DnsFailure
                | DiskFull
                | LimitReached
                | SchemaMismatch
                | StoredDataUnusable
                | Custom(_)
        );
        finding.summary = format!("{} fails its {kind} probe. {}", input.who(), finding.summary);
        explains.then(|| candidate.citing([event_quote(event)]))
    })
}

/// How the probe's port or protocol does not fit the container.
fn misfit(input: &DiagnosisInput, message: &str, probe: Option<&Probe>) -> Option<String> {
    if message.contains("HTTP response to HTTPS client") {
        return Some("speaks HTTPS to a port that serves plain HTTP".into());
    }
    if message.contains("malformed HTTP response") {
        let is_tls = message.contains(r"\x15\x03");
        return Some(format!(
            "speaks plain HTTP to a port that serves {}",
            if is_tls { "TLS" } else { "another protocol, such as gRPC" }
        ));
    }
    // A probe that has passed before asks the right port.
    if !message.contains("refused") || input.occurrence.symptom == Symptom::NoLongerReady {
        return None;
    }
    if let Some(elsewhere) = listens_elsewhere(input, probe) {
        return Some(elsewhere);
    }
    let port = wrong_port(input, probe)?;
    let declared: Vec<_> = input.container.ports.iter().map(i32::to_string).collect();
    Some(format!("found nothing listening on port {port}, while the container declares {}", declared.join(" and ")))
}

/// When every address that the log says it listens on is out of the probe's reach.
fn listens_elsewhere(input: &DiagnosisInput, probe: Option<&Probe>) -> Option<String> {
    let asked = PORT.group(&probe?.handler.target, "it")?;
    let lines = input
        .occurrence
        .log
        .as_ref()?
        .text
        .lines()
        .filter(|line| line.contains("istening") || line.contains("unning on"));
    let address = |line| Some((LISTENING.group(line, "host").unwrap_or_default(), LISTENING.group(line, "port")?));
    let addresses: Vec<_> = lines.take(16).filter_map(address).collect();
    let is_loopback = |host: &str| matches!(host, "127.0.0.1" | "localhost" | "[::1]");
    if addresses.iter().any(|(host, port)| *port == asked && !is_loopback(host)) {
        return None;
    }
    if addresses.iter().any(|(_, port)| *port == asked) {
        return (!input.pod.host_network).then(|| {
            format!("cannot reach port {asked}, on which its log says that it listens only on the loopback address")
        });
    }
    let (_, port) = addresses.last()?;
    Some(format!("found nothing listening on port {asked}, while its log says that it listens on port {port}"))
}

pub fn outcome(input: &DiagnosisInput, message: &str, probe: Option<&Probe>) -> String {
    if let Some(misfit) = misfit(input, message, probe) {
        return misfit;
    }
    match (STATUS.group(message, "it"), probe) {
        (Some(status), _) => format!("got HTTP status {status}"),
        _ if message.contains("refused") => "found nothing listening".into(),
        _ if NO_COMMAND.is_match(message) => "needs a command or file that is not there".into(),
        (_, Some(probe)) if TIMEOUT.is_match(message) => format!("got no answer within {}s", probe.timeout_seconds),
        _ => match output(input, message, probe) {
            Some(output) => format!("kept failing: {}", output.says.trim_end_matches('.')),
            None => "kept failing".into(),
        },
    }
}

/// The port that the probe asks, when the container declares only others.
fn wrong_port(input: &DiagnosisInput, probe: Option<&Probe>) -> Option<i32> {
    let port = PORT.group(&probe?.handler.target, "it")?.parse().ok()?;
    (!input.container.ports.is_empty() && !input.container.ports.contains(&port)).then_some(port)
}

fn advise(input: &DiagnosisInput, candidate: Candidate, message: &str, probe: Option<&Probe>) -> Candidate {
    candidate.suggesting(match (STATUS.group(message, "it"), wrong_port(input, probe)) {
        (Some("404"), _) => "The program does not serve that path: correct the probe's path.".into(),
        (Some("401" | "403"), _) => "The path needs credentials: probe one that does not.".into(),
        (Some(_), _) => "The program itself reports that it is unhealthy: see what its health check depends on.".into(),
        (_, Some(port)) if message.contains("refused") => {
            format!(
                "The probe asks port {port}, but the container declares {:?}: check the probe's port.",
                input.container.ports
            )
        }
        _ if message.contains("refused") => {
            "Check that the program listens on that port, and on all addresses rather than 127.0.0.1.".into()
        }
        _ if WRONG_SCHEME.is_match(message) => {
            "The probe and the program disagree about the protocol: correct the probe's scheme, or use a grpc or tcpSocket probe.".into()
        }
        _ if TIMEOUT.is_match(message) => {
            "Raise the probe's timeoutSeconds, or find what keeps the program from answering.".to_owned()
        }
        _ => "Run the probe's check by hand in the container to see why it fails.".into(),
    })
}
