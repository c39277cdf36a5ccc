//! An hour of a busy cluster in five minutes, with the default thresholds, the chart's rules and the example's routes.
//!
//! Each event has a namespace and a thread of its own, and its alerts are those that name the namespace. The events
//! are compressed, and the waits of Coroner, Prometheus and Alertmanager are not.

mod engines;
mod harmless;
mod outages;
mod stage;

use std::{collections::BTreeSet, thread};

use jiff::{SignedDuration, Timestamp};

use self::stage::Stage;
use crate::support::*;

/// From when a person could have told, to the notification.
const LIMIT: SignedDuration = SignedDuration::from_mins(2);
/// Between the beginnings of two events, so that two cores keep up.
const STAGGER: u64 = 2;

struct Event {
    name: &'static str,
    expected: Expected,
    /// Gives the moment at which a person could have told of an outage, or at which a harmless event was over.
    play: fn(&Stage) -> Timestamp,
}

#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Nothing,
    /// One alert that is still firing at the end, and goes to `on-call`.
    Page,
    /// The same, for `tickets`.
    Ticket,
    /// The same, for either.
    Alert,
    /// The same, counting only the alerts of this name.
    Named(&'static str),
    /// One alert, which has cleared by the end.
    Cleared,
}

/// What the webhook heard of one event.
struct Heard {
    /// The first notification of each alert. One that fires again, or changes a label, is another.
    alerts: Vec<Notified>,
    has_cleared: bool,
}

impl Heard {
    fn of(event: &Event, stage: &Stage) -> Self {
        let mut all = stage.notifications();
        if let Expected::Named(name) = event.expected {
            all.retain(|notified| notified.alert["labels"]["alertname"] == name);
        }
        let has_cleared = all.iter().any(|notified| notified.alert["status"] == "resolved");
        let mut seen = BTreeSet::new();
        all.retain(|Notified { alert, .. }| seen.insert((alert["labels"].to_string(), alert["startsAt"].to_string())));
        Self { alerts: all, has_cleared }
    }

    /// Whether waiting longer could not put it right.
    fn is_complete(&self, expected: Expected) -> bool {
        !self.alerts.is_empty() && (self.has_cleared || expected != Expected::Cleared)
    }

    fn fault(&self, expected: Expected, moment: Timestamp) -> Option<&'static str> {
        let first = match &self.alerts[..] {
            [] if expected == Expected::Nothing => return None,
            _ if expected == Expected::Nothing => return Some("it alerted"),
            [] => return Some("no alert"),
            [only] => only,
            _ => return Some("more than one alert"),
        };
        match expected {
            _ if first.arrived.duration_since(moment) > LIMIT => Some("late"),
            Expected::Cleared => (!self.has_cleared).then_some("it did not clear"),
            _ if self.has_cleared => Some("it cleared"),
            Expected::Page if first.receiver != "on-call" => Some("it did not page"),
            Expected::Ticket if first.receiver != "tickets" => Some("it paged"),
            _ => None,
        }
    }

    fn in_words(&self, moment: Timestamp) -> String {
        let words = |Notified { arrived, receiver, alert }: &Notified| {
            let labels = ["alertname", "cause", "impact"].map(|key| alert["labels"][key].as_str().unwrap_or("-"));
            format!("{:>4} s {receiver} {}", arrived.duration_since(moment).as_secs(), labels.join(" "))
        };
        self.alerts.iter().map(words).collect::<Vec<_>>().join("; ")
    }
}

/// Plays the events, and listens for `quiet` after the last harmless one.
fn play(events: &[Event], port: u16, quiet: SignedDuration) {
    let home = Namespace::solo("busy");
    let namespaces: Vec<_> = events.iter().map(|event| Namespace::solo(event.name)).collect();
    let names: Vec<_> = namespaces.iter().map(|namespace| &namespace.name).collect();
    let resets: Vec<_> =
        names.iter().filter(|name| name.contains("reset")).map(|name| outages::reset_rule(name)).collect();
    let config = json!({
        "thresholds": null,
        "watch": {"namespaces": names},
        "remediation": {"jobReset": {"mode": "Automatic", "rules": resets}},
    });
    let operator = Operator::local(&home, config, &kubeconfig());
    let monitoring = Monitoring::start(&operator, port, &[]);
    let stages: Vec<_> = namespaces.iter().map(|namespace| Stage { namespace, monitoring: &monitoring }).collect();

    let moments: Vec<Option<Timestamp>> = thread::scope(|scope| {
        let mut threads = Vec::new();
        for (event, stage) in events.iter().zip(&stages) {
            threads.push(scope.spawn(move || (event.play)(stage)));
            thread::sleep(seconds(STAGGER));
        }
        threads.into_iter().map(|thread| thread.join().ok()).collect()
    });
    let played = || events.iter().zip(&stages).zip(&moments);
    eventually_within(seconds(300), "each event has been listened to for long enough", || {
        let is_settled = |((event, stage), moment): ((&Event, &Stage), &Option<Timestamp>)| {
            let Some(age) = moment.map(|moment| Timestamp::now().duration_since(moment)) else { return true };
            match event.expected {
                Expected::Nothing => age > quiet,
                Expected::Cleared => age > LIMIT * 2 || Heard::of(event, stage).is_complete(event.expected),
                expected => age > LIMIT || Heard::of(event, stage).is_complete(expected),
            }
        };
        played().all(is_settled).then_some(())
    });

    let mut faults = Vec::new();
    for ((event, stage), moment) in played() {
        let heard = Heard::of(event, stage);
        let fault = moment.map_or(Some("its script failed"), |moment| heard.fault(event.expected, moment));
        println!("{:<20} {:<20} {}", event.name, fault.unwrap_or("ok"), heard.in_words(moment.unwrap_or_default()));
        faults.extend(fault.map(|fault| (format!("{}: {fault}", event.name), stage.state())));
    }
    faults.iter().for_each(|(fault, state)| print_section(fault, state));
    let strays = monitoring.received(|alert| !names.iter().any(|name| alert["labels"]["namespace"] == **name));
    // Or else each namespace would print its state.
    drop(stages);
    drop(namespaces);
    assert_eq!(Vec::from_iter(faults.iter().map(|(fault, _)| fault)), [""; 0]);
    assert!(strays.is_empty(), "{strays:#?}");
}

fn hour() -> Vec<Event> {
    let (outages, harmless) = (outages::all(), harmless::all());
    assert!(outages.len() >= 12 && harmless.len() >= 20);
    // Each list has its longest events first.
    let mut numbered: Vec<_> = outages.into_iter().enumerate().chain(harmless.into_iter().enumerate()).collect();
    numbered.sort_by_key(|(position, _)| *position);
    numbered.into_iter().map(|(_, event)| event).collect()
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_in_a_busy_hour_each_outage_alerts_once_and_in_time_and_nothing_else_does() {
    play(&hour(), 9200, LIMIT);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn in_a_busy_minute_outages_alert_and_stumbles_do_not() {
    let chosen = ["init-retry", "job-retry", "ctrl-c", "ignored-cron", "crash-loop", "vanished-job", "other-work"];
    let mut events = hour();
    events.retain(|event| chosen.contains(&event.name));
    assert_eq!(events.len(), chosen.len());
    play(&events, 9100, SignedDuration::from_secs(65));
}
