//! The incidents that one webhook has heard of, or has yet to. An incident is a root and its victims.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::standings::{AlertName, Ending, Failing, Standing, Standings, Workload};
use crate::api::Impact;

/// How long a victim may outlast its root before that is news: the kubelet's longest back-off, and as much again.
const LINGER: SignedDuration = SignedDuration::from_mins(10);
/// A report that is deleted comes back if its failure goes on.
const MAY_RETURN: SignedDuration = SignedDuration::from_mins(5);
/// Incidents that are over and untold pile up while a receiver is dead.
const MAX_ENDED: usize = 2000;

/// It is stored, so a field that is added needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Incidents {
    by_root: BTreeMap<Workload, Incident>,
    /// Runs that failed in an incident that is over, each with its report. They alert on, and are no news.
    spent: BTreeMap<Workload, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Incident {
    /// The workload whose report is shown: the root if the receiver may hear of it, and otherwise a victim.
    pub shown: Workload,
    pub report: String,
    /// Whether that is on a run that has failed for good.
    pub is_run: bool,
    pub cause: String,
    /// The worst of its members'.
    pub impact: Option<Impact>,
    pub since: Option<Timestamp>,
    /// Those that have recovered too.
    pub victims: BTreeSet<Workload>,
    pub ending: Option<Ending>,
    /// The workloads that it waits for in order to be over.
    members: BTreeMap<Workload, Member>,
    /// The cause and impact in the last message.
    told: Option<(String, Option<Impact>)>,
    /// Its run failed too long ago to alert, so the next that fails is news.
    has_lapsed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Member {
    cause: String,
    /// Since when it has been without its root, or without a report.
    adrift_since: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
pub enum Event {
    Firing,
    Changed,
    Resolved,
}

/// What a receiver has yet to hear of one incident.
#[derive(Clone, Copy)]
pub struct News<'a> {
    pub event: Event,
    pub root: &'a Workload,
    pub incident: &'a Incident,
}

impl Incidents {
    /// `covers` says whether the receiver hears of a namespace. Gives how many untold incidents had to be forgotten.
    pub fn update(&mut self, standings: &Standings, covers: impl Fn(&str) -> bool, now: Timestamp) -> usize {
        // The record outlives a change of the receiver's namespaces.
        self.by_root.retain(|_, incident| covers(incident.shown.namespace()));
        self.by_root.values_mut().for_each(|incident| incident.let_go(standings, &covers, now));
        self.spent.retain(|workload, report| match standings.workloads.get(workload) {
            Some(Standing::Alerting(failing)) => failing.report == *report,
            _ => false,
        });
        let members = self.by_root.iter().flat_map(|(root, it)| it.members.keys().map(move |member| (member, root)));
        let homes: HashMap<_, _> = members.map(|(member, root)| (member.clone(), root.clone())).collect();

        let mut by_root: BTreeMap<&Workload, Vec<&Failing>> = BTreeMap::new();
        for failing in standings.foremost().filter(|failing| covers(failing.workload.namespace())) {
            let mut home = homes.get(&failing.workload);
            if self.spent.contains_key(&failing.workload) {
                continue;
            }
            if home != Some(&failing.root) && self.root_is_over(&failing.root, standings) {
                self.leave(home, failing);
                self.by_root.entry(failing.root.clone()).or_default().add(&failing.root, failing);
                home = Some(&failing.root);
            }
            if !home.is_some_and(|home| self.lingers(failing, home, standings, now)) {
                self.leave(home, failing);
                by_root.entry(&failing.root).or_default().push(failing);
            }
        }
        for (root, members) in by_root {
            let standing = standings.workloads.get(root).filter(|_| covers(root.namespace()));
            if let Some(own) = own_failure(root, standing) {
                self.leave(homes.get(root), own);
            }
            self.by_root.entry(root.clone()).or_default().take_in(root, standing, &members);
        }
        self.by_root.retain(|_, incident| !incident.members.is_empty() || incident.ending.is_some());
        self.forget_oldest_ended()
    }

    /// Whether the receiver was shown this root, which has recovered.
    fn root_is_over(&self, root: &Workload, standings: &Standings) -> bool {
        self.by_root.get(root).is_some_and(|incident| incident.shown == *root)
            && matches!(standings.workloads.get(root), Some(Standing::Over(_)))
    }

    /// Whether it stays a victim of an incident whose root no longer explains it.
    fn lingers(&mut self, failing: &Failing, home: &Workload, standings: &Standings, now: Timestamp) -> bool {
        let root_is_over = self.root_is_over(home, standings);
        let Some(incident) = self.by_root.get_mut(home).filter(|_| *home != failing.workload) else { return false };
        let is_adrift = failing.root == failing.workload || (failing.root == *home && root_is_over);
        let member = incident.members.get_mut(&failing.workload).filter(|it| is_adrift && it.cause == failing.cause);
        let Some(member) = member else { return false };
        if root_is_over && failing.name == AlertName::RunFailed {
            incident.members.remove(&failing.workload);
            self.spent.insert(failing.workload.clone(), failing.report.clone());
            return true;
        }
        now.duration_since(*member.adrift_since.get_or_insert(now)) < LINGER
    }

    /// Takes it out of an incident that is not its root's.
    /// What was told of it goes with it, so that finding a root is a change and not a second incident.
    fn leave(&mut self, home: Option<&Workload>, failing: &Failing) {
        let Some(old) = home.filter(|it| **it != failing.root).and_then(|it| self.by_root.get_mut(it)) else { return };
        old.members.remove(&failing.workload);
        old.victims.remove(&failing.workload);
        if old.shown != failing.workload {
            return;
        }
        old.ending = None;
        let told = old.told.clone();
        let new = self.by_root.entry(failing.root.clone()).or_default();
        new.told = new.told.take().or(told);
    }

    fn forget_oldest_ended(&mut self) -> usize {
        let ended = self.by_root.iter().filter(|(_, incident)| incident.members.is_empty());
        let mut ended: Vec<_> = ended.map(|(root, incident)| (incident.since, root.clone())).collect();
        ended.sort();
        ended.truncate(ended.len().saturating_sub(MAX_ENDED));
        ended.iter().for_each(|(_, root)| drop(self.by_root.remove(root)));
        ended.len()
    }

    /// The most pressing first.
    pub fn news(&self) -> Vec<News<'_>> {
        let news = self.by_root.iter().filter_map(|(root, incident)| {
            let event = match &incident.told {
                _ if incident.members.is_empty() => Event::Resolved,
                None => Event::Firing,
                Some((cause, impact)) if (cause, impact) != (&incident.cause, &incident.impact) => Event::Changed,
                Some(_) => return None,
            };
            Some(News { event, root, incident })
        });
        let mut news: Vec<_> = news.collect();
        news.sort_by_key(|News { event, incident, .. }| {
            (
                *event,
                incident.impact == Some(Impact::Degraded),
                std::cmp::Reverse(incident.victims.len()),
                incident.since,
            )
        });
        news
    }

    pub fn mark_told(&mut self, root: &Workload) {
        match self.by_root.get_mut(root) {
            Some(incident) if incident.members.is_empty() => drop(self.by_root.remove(root)),
            Some(incident) => incident.told = Some((incident.cause.clone(), incident.impact)),
            None => {}
        }
    }
}

impl Incident {
    /// Lets go of the members that are over or silenced, or that the receiver does not cover.
    fn let_go(&mut self, standings: &Standings, covers: impl Fn(&str) -> bool, now: Timestamp) {
        self.members.retain(|member, _| covers(member.namespace()));
        self.victims.retain(|victim| covers(victim.namespace()));
        let Self { shown, ending, has_lapsed, members, .. } = self;
        members.retain(|workload, member| {
            let is_shown = workload == shown;
            let has_unheard_node = standings.superseded_by.get(workload).is_some_and(|node| !covers(node.namespace()));
            let why = match standings.workloads.get(workload) {
                Some(Standing::Alerting(_) | Standing::Brief(_)) => return true,
                Some(Standing::Lapsed) if is_shown => {
                    *has_lapsed = true;
                    return true;
                }
                // No other incident would tell this receiver that the failure goes on.
                Some(Standing::Over(Ending::Superseded)) if has_unheard_node => return true,
                Some(Standing::Over(why)) => Some(*why),
                Some(Standing::Silenced | Standing::Lapsed) => None,
                // That the report on an old run has expired says nothing of the next run.
                None if *has_lapsed => None,
                None if now.duration_since(*member.adrift_since.get_or_insert(now)) < MAY_RETURN => return true,
                None => Some(Ending::ReportDeleted),
            };
            if is_shown {
                *ending = why;
            }
            false
        });
    }

    fn add(&mut self, root: &Workload, failing: &Failing) {
        self.members.insert(failing.workload.clone(), Member { cause: failing.cause.clone(), adrift_since: None });
        if failing.workload != *root {
            self.victims.insert(failing.workload.clone());
        }
    }

    /// `standing` is the root's, if the receiver may hear of it. `alerting` is not empty.
    fn take_in(&mut self, root: &Workload, standing: Option<&Standing>, alerting: &[&Failing]) {
        let own = own_failure(root, standing);
        let is_shown = |failing: &&&Failing| failing.workload == self.shown;
        let Some(shown) = own.or(alerting.iter().find(is_shown).or(alerting.first()).copied()) else { return };
        if std::mem::take(&mut self.has_lapsed) {
            *self = Self::default();
        }
        alerting.iter().chain([&shown]).for_each(|failing| self.add(root, failing));
        if self.victims.len() > MAX_ENDED {
            self.victims.retain(|victim| self.members.contains_key(victim));
        }
        // Muting a root must not make news of its victims.
        if self.shown == *root && self.told.is_some() && standing == Some(&Standing::Silenced) {
            return;
        }
        (self.shown, self.report, self.cause) = (shown.workload.clone(), shown.report.clone(), shown.cause.clone());
        self.impact = shown.impact.and(alerting.iter().chain([&shown]).filter_map(|failing| failing.impact).max());
        self.is_run = shown.name == AlertName::RunFailed;
        self.since = self.since.or(shown.since);
        self.ending = None;
    }
}

/// The root's own failure, whether or not that has earned an alert yet.
fn own_failure<'a>(root: &Workload, standing: Option<&'a Standing>) -> Option<&'a Failing> {
    match standing? {
        Standing::Alerting(failing) | Standing::Brief(failing) if failing.root == *root => Some(failing),
        _ => None,
    }
}
