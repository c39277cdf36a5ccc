//! The alerts that one Alertmanager holds, and what it must be sent so that they are those that fire.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::standings::{AlertName, Failing, Standing, Standings, Workload};
use crate::{
    api::Impact,
    text::{label_name, label_value},
};

/// Alertmanager forgets its alerts when it restarts.
const RESEND: SignedDuration = SignedDuration::from_mins(1);
/// What changed, for one, is added to a report after its first write, and should be in the first notification.
const SECOND_LOOK: SignedDuration = SignedDuration::from_secs(3);
/// An alert outlives this long an absence of Coroner, or of its report, as it does with the Prometheus rules.
const LIFETIME: SignedDuration = SignedDuration::from_mins(5);

/// How the causes begin with which many workloads fail alike, for a fault outside the cluster.
const OUTSIDE_CAUSES: [&str; 6] =
    ["Dependency", "DnsFailure", "ApiServerUnreachable", "Registry", "ImagePullDenied", "InsufficientResources"];

/// What an alert's labels are made of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    pub name: AlertName,
    pub workload: Workload,
    pub cause: String,
    pub impact: Option<Impact>,
    pub root: Workload,
    teams: BTreeMap<String, String>,
    #[serde(default)]
    has_victims: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alert {
    pub identity: Identity,
    pub report: String,
    pub starts_at: Timestamp,
}

/// It is stored, so a field that is added needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Alerts {
    /// In order.
    held: Vec<Alert>,
}

/// When each alert was last sent. It is not stored, so a new leader sends them all.
pub type SentAt = BTreeMap<Identity, Timestamp>;

#[derive(Debug)]
pub struct Push {
    pub alert: Alert,
    /// Why it is resolved, if it is. Not every reason means that something was mended.
    pub ending: Option<&'static str>,
    pub ends_at: Timestamp,
}

impl Identity {
    fn of(failing: &Failing, standings: &Standings) -> Self {
        let Failing { name, workload, cause, impact, root, team_labels: teams, .. } = failing.clone();
        let has_victims = impact.is_some() && standings.with_victims.contains(&workload);
        Self { name, workload, cause, impact, root, teams, has_victims }
    }

    /// Why its alert has stopped firing.
    fn ending(&self, standings: &Standings, disabled: &[String]) -> &'static str {
        match standings.workloads.get(&self.workload) {
            Some(Standing::Over(ending)) => ending.into(),
            Some(Standing::Lapsed) => "Lapsed",
            Some(Standing::Alerting(failing)) if !disabled.contains(&failing.name.in_full()) => "Changed",
            Some(Standing::Brief(_)) => "Brief",
            Some(Standing::Alerting(_) | Standing::Silenced) | None => "Silenced",
        }
    }

    /// Those of the Prometheus rules, so that the same routes serve. `team_labels` are the keys that may be copied.
    pub fn labels(&self, team_labels: &[String], extra: &BTreeMap<String, String>) -> BTreeMap<String, String> {
        let ([namespace, kind, name], [root_namespace, _, root]) = (self.workload.parts(), self.root.parts());
        let severity = if self.name == AlertName::NodeFailing { "critical" } else { "warning" };
        let (alert_name, root) = (self.name.in_full(), format!("{root_namespace}/{root}"));
        let mut labels =
            vec![("alertname", &*alert_name), ("severity", severity), ("cause", &self.cause), ("root", &root)];
        match &self.impact {
            None => labels.push(("node", name)),
            Some(impact) => {
                labels.extend([
                    ("namespace", namespace),
                    ("kind", kind),
                    ("workload", name),
                    ("impact", impact.as_str()),
                ]);
            }
        }
        // A root that has victims is grouped with them, whatever its cause.
        if self.has_victims {
            labels.push(("has_victims", "true"));
        } else if self.root == self.workload && OUTSIDE_CAUSES.iter().any(|start| self.cause.starts_with(start)) {
            labels.push(("grouped_by", "cause"));
        }
        let own = labels.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned()));
        let teams = team_labels.iter().filter_map(|key| Some((label_name(key), label_value(self.teams.get(key)?))));
        own.chain(teams).chain(extra.clone()).filter(|(_, value)| !value.is_empty()).collect()
    }
}

impl Alerts {
    /// What is due: first what is new or over, and then what must be sent again. `disabled` holds alerts' names.
    pub fn due(
        &mut self,
        standings: &Standings,
        disabled: &[String],
        sent_at: &mut SentAt,
        now: Timestamp,
    ) -> Vec<Push> {
        let enabled = standings.alerting.iter().filter(|failing| !disabled.contains(&failing.name.in_full()));
        // Of the runs that fail alike, the latest is shown.
        let mut firing: BTreeMap<_, _> = enabled.map(|it| (Identity::of(it, standings), &it.report)).collect();
        // One whose report is gone is left to expire, since the report may come back.
        self.held.retain(|alert| standings.workloads.contains_key(&alert.identity.workload));
        sent_at.retain(|identity, _| standings.workloads.contains_key(&identity.workload));
        let lives = |alert| Push { alert, ending: None, ends_at: now.checked_add(LIFETIME).unwrap_or(now) };
        let (mut news, mut repeats) = (Vec::new(), Vec::new());
        for alert in &self.held {
            let is_fresh = sent_at.get(&alert.identity).is_some_and(|at| {
                let [then, by_now] = [*at, now].map(|time| time.duration_since(alert.starts_at) >= SECOND_LOOK);
                then == by_now && now.duration_since(*at).abs() < RESEND
            });
            match firing.remove(&alert.identity) {
                None => {
                    let ending = Some(alert.identity.ending(standings, disabled));
                    news.push(Push { alert: alert.clone(), ending, ends_at: now.max(alert.starts_at) });
                }
                Some(report) if *report != alert.report => {
                    news.push(lives(Alert { report: report.clone(), ..alert.clone() }))
                }
                Some(_) if is_fresh => {}
                Some(_) => repeats.push(lives(alert.clone())),
            }
        }
        let new =
            firing.into_iter().map(|(identity, report)| Alert { identity, report: report.clone(), starts_at: now });
        new.map(lives).chain(news).chain(repeats).collect()
    }

    pub fn mark_sent(&mut self, Push { alert, ending, .. }: Push, sent_at: &mut SentAt, now: Timestamp) {
        let place = self.held.binary_search_by(|held| held.identity.cmp(&alert.identity));
        let place = place.inspect(|known| drop(self.held.remove(*known))).unwrap_or_else(|free| free);
        if ending.is_some() {
            sent_at.remove(&alert.identity);
        } else {
            sent_at.insert(alert.identity.clone(), now);
            self.held.insert(place, alert);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{
        notify::testing::{at, failed_run, failing, muted, node, recovered, standings, victim_of},
        report::summary::ReportSummary,
    };

    #[derive(Default)]
    struct Pusher(Alerts, SentAt);

    impl Pusher {
        /// Each push, as its cause and the seconds until it ends.
        fn look(&mut self, second: i64, reports: &[ReportSummary]) -> Vec<String> {
            let due = self.0.due(&standings(reports, second), &[], &mut self.1, at(second));
            let shown = due.iter().map(|it| format!("{} {}", it.alert.identity.cause, it.ends_at.as_second() - second));
            let shown = shown.collect();
            due.into_iter().for_each(|push| self.0.mark_sent(push, &mut self.1, at(second)));
            shown
        }
    }

    #[test]
    fn an_alert_is_sent_again_each_minute_and_ended_when_it_gives_way_recovers_or_is_muted() {
        let (mut pusher, api) = (Pusher::default(), failing("api", "MissingFile"));
        assert_eq!(pusher.look(0, &[failing("api", "OutOfMemory")]), ["OutOfMemory 300"]);
        assert_eq!(pusher.look(1, std::slice::from_ref(&api)), ["MissingFile 300", "OutOfMemory 0"]);
        assert_eq!(pusher.look(4, std::slice::from_ref(&api)), ["MissingFile 300"]);
        assert_eq!(pusher.look(63, std::slice::from_ref(&api)), [""; 0]);
        assert_eq!(pusher.look(64, std::slice::from_ref(&api)), ["MissingFile 300"]);
        assert_eq!(pusher.look(65, &[muted(api.clone())]), ["MissingFile 0"]);
        assert_eq!(pusher.look(66, std::slice::from_ref(&api)), ["MissingFile 300"]);
        let stored = serde_json::to_string(&pusher.0).unwrap();
        let mut successor = Pusher(serde_json::from_str(&stored).unwrap(), SentAt::new());
        assert_eq!(successor.look(67, &[recovered(api)]), ["MissingFile 0"]);
        assert_eq!(successor.0, Alerts::default());
    }

    #[test]
    fn a_failed_run_alerts_for_its_window_and_a_deleted_report_is_left_to_expire() {
        let mut pusher = Pusher::default();
        assert_eq!(pusher.look(0, &[failed_run("load", 0), failing("api", "Killed")]).len(), 2);
        assert_eq!(pusher.look(3600, &[failed_run("load", 0)]), ["MissingFile 0"]);
        assert!(pusher.1.is_empty());
    }

    #[test]
    fn a_nodes_alert_has_the_labels_of_the_rule() {
        let standings = standings(&[node("node-2")], 0);
        let alert = Identity::of(&standings.alerting[0], &standings);
        let labels = alert.labels(&[], &[("cluster".into(), "prod".into())].into());
        let expected = serde_json::json!({
            "alertname": "CoronerNodeFailing", "cause": "NodeNotReady", "cluster": "prod", "node": "node-2",
            "root": "coroner/node-2", "severity": "critical",
        });
        assert_eq!(serde_json::json!(labels), expected);
    }

    #[test]
    fn a_resolved_alert_says_why() {
        let ending = |before: &ReportSummary, after: ReportSummary, disabled: &[String]| {
            let mut pusher = Pusher::default();
            pusher.look(0, std::slice::from_ref(before));
            let due = pusher.0.due(&standings(&[after], 3600), disabled, &mut pusher.1, at(3600));
            due.iter().find_map(|push| push.ending)
        };
        let (api, run) = (failing("api", "Killed"), failed_run("backup", 0));
        assert_eq!(ending(&run, run.clone(), &[]), Some("Lapsed"));
        assert_eq!(ending(&run, recovered(run.clone()), &[]), Some("Recovered"));
        assert_eq!(ending(&api, muted(api.clone()), &[]), Some("Silenced"));
        assert_eq!(ending(&api, failing("api", "OutOfMemory"), &[]), Some("Changed"));
        assert_eq!(ending(&api, api.clone(), &["CoronerWorkloadFailing".into()]), Some("Silenced"));
        assert_eq!(ending(&api, api.clone(), &[]), None);
    }

    #[test]
    fn a_disabled_alert_is_not_pushed() {
        let standings = standings(&[failed_run("load", 0), failing("api", "Killed")], 0);
        let due = Alerts::default().due(&standings, &["CoronerRunFailed".into()], &mut SentAt::new(), at(0));
        assert_eq!(due.iter().map(|push| push.alert.identity.name).collect::<Vec<_>>(), [AlertName::WorkloadFailing]);
    }

    #[test]
    fn a_root_that_has_victims_is_grouped_with_them_whatever_its_cause() {
        let db = ReportSummary { first_seen: Some(at(100)), ..failing("db", "InsufficientResources") };
        let api = victim_of(&db, failing("api", "DependencyUnreachable"));
        let grouping = |victim: ReportSummary| {
            let standings = standings(&[db.clone(), victim], 200);
            let root = standings.alerting.iter().find(|it| it.report == db.name).unwrap();
            let labels = Identity::of(root, &standings).labels(&[], &BTreeMap::new());
            ["grouped_by", "has_victims"].map(|name| labels.get(name).cloned().unwrap_or_default())
        };
        assert_eq!(grouping(api.clone()), ["", "true"]);
        assert_eq!(grouping(ReportSummary { last_seen: Some(at(150)), ..recovered(api.clone()) }), ["", "true"]);
        assert_eq!(grouping(recovered(api)), ["cause", ""]);
    }
}
