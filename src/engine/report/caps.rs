//! Which reports go when there are too many, or when they are too old.
//!
//! Reports are taken in the order in which their failures began, and each that overfills a cap pushes one out. The same
//! reckoning decides whether a new report is made at all, so that none is made only to be deleted.

#[cfg(test)]
mod tests;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap, HashSet},
};

use jiff::Timestamp;

use super::summary::ReportSummary;
use crate::{
    api::{Outcome, Resolution},
    config,
    engine::owners::Series,
};

/// A report that the caps keep beyond their limit is no larger than this.
pub const OVERFLOW_BYTES: usize = 16 << 10;

/// A stored report, or one that would be.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub summary: &'a ReportSummary,
    pub bytes: usize,
    pub created: Timestamp,
    /// Whether a failed Pod of its subject is still there to be read.
    pub has_failed_pod: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Limit {
    Expired,
    OwnerCap,
    NamespaceCap,
    TotalCap,
}

/// What deleting a report would lose, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Recovered,
    /// Its evidence is still in the cluster, or in a newer report, or it has none.
    Replaceable,
    OnlyCopyOfLog,
    /// Its workload is down, and has an earlier report that says so.
    Down,
    /// It is what keeps a workload that is down from going quiet, and is never deleted.
    OnlyAlarm,
}

#[derive(Clone, Copy)]
struct Item<'a> {
    report: Candidate<'a>,
    series: Series<'a>,
    worth: Worth,
}

impl Candidate<'_> {
    fn last_seen(&self) -> Timestamp {
        self.summary.last_seen.unwrap_or(self.created)
    }

    fn has_recovered(&self) -> bool {
        let summary = self.summary;
        let is_over = matches!(summary.resolution, Some(Resolution::Recovered | Resolution::Superseded));
        summary.class.is_some() && (is_over || summary.outcome == Some(Outcome::Succeeded))
    }
}

impl<'a> Item<'a> {
    fn arrival(&self) -> (Timestamp, Timestamp, &'a str) {
        let Candidate { summary, created, .. } = self.report;
        (summary.class.and(summary.first_seen).unwrap_or(created), created, &summary.name)
    }

    /// Of a workload's reports that are all active, those that are stored already stay.
    fn order_of_deletion(&self) -> (Worth, i64, Reverse<&'a str>) {
        let age = match self.worth {
            Worth::Down => -self.report.created.as_second(),
            _ => self.report.last_seen().as_second(),
        };
        (self.worth, age, Reverse(&self.report.summary.name))
    }
}

#[derive(Default)]
pub struct Excess<'a> {
    pub deletions: Vec<(&'a ReportSummary, Limit)>,
    /// Whether what is left is still over the overall caps.
    pub overflows: bool,
}

pub fn excess<'a>(
    reports: impl IntoIterator<Item = Candidate<'a>>,
    caps: &config::Reports,
    now: Timestamp,
) -> Excess<'a> {
    let mut excess = Excess::default();
    let mut by_namespace: BTreeMap<&str, Vec<Candidate>> = BTreeMap::new();
    for report in reports {
        if now.duration_since(report.last_seen()) >= caps.retention.signed() {
            excess.deletions.push((report.summary, Limit::Expired));
        } else {
            by_namespace.entry(&report.summary.namespace).or_default().push(report);
        }
    }
    let mut namespaces = Vec::new();
    for reports in by_namespace.into_values() {
        let mut by_series: BTreeMap<Series, Vec<Item>> = BTreeMap::new();
        for item in appraise(reports) {
            by_series.entry(item.series).or_default().push(item);
        }
        let owners = by_series.into_values();
        let kept = owners.flat_map(|items| excess.enforce(items, caps.max_per_owner, Limit::OwnerCap)).collect();
        namespaces.push(excess.enforce(kept, caps.max_per_namespace, Limit::NamespaceCap));
    }
    excess.enforce_overall(namespaces, caps);
    excess
}

/// Whether a new report would outlive the caps' next look at it.
pub fn admits<'a>(
    stored: impl IntoIterator<Item = Candidate<'a>>,
    new: Candidate<'a>,
    caps: &config::Reports,
    now: Timestamp,
) -> bool {
    let stored: Vec<_> = stored.into_iter().collect();
    let is_new = |(doomed, _): &(&ReportSummary, Limit)| std::ptr::eq(*doomed, new.summary);
    has_room(&stored, new.summary, caps)
        || !excess(stored.into_iter().chain([new]), caps, now).deletions.iter().any(is_new)
}

/// Whether a report on a failure that goes on is sure of a place: there is room, or its workload has no other.
pub fn is_sure_of_a_place(stored: &[Candidate], new: &ReportSummary, caps: &config::Reports) -> bool {
    has_room(stored, new, caps) || !siblings(stored, new).any(|other| other.summary.is_down())
}

fn siblings<'a, 'b>(stored: &'a [Candidate<'b>], of: &'a ReportSummary) -> impl Iterator<Item = &'a Candidate<'b>> {
    stored.iter().filter(|other| other.summary.namespace == of.namespace && other.summary.series() == of.series())
}

fn has_room(stored: &[Candidate], new: &ReportSummary, caps: &config::Reports) -> bool {
    stored.len() < caps.max_total
        && stored.iter().map(|other| other.bytes).sum::<usize>() + caps.max_bytes.0 <= caps.max_total_bytes.0
        && stored.iter().filter(|other| other.summary.namespace == new.namespace).count() < caps.max_per_namespace
        && siblings(stored, new).count() < caps.max_per_owner
}

/// Gives each of one namespace's reports its worth.
fn appraise(mut reports: Vec<Candidate<'_>>) -> Vec<Item<'_>> {
    let mut first_alarms: HashMap<Series, (Timestamp, &str)> = HashMap::new();
    for report in reports.iter().filter(|report| report.summary.is_down()) {
        let own = (report.created, report.summary.name.as_str());
        first_alarms.entry(report.summary.series()).and_modify(|first| *first = own.min(*first)).or_insert(own);
    }
    reports.sort_by_key(|report| Reverse((report.last_seen(), report.created)));
    let mut newer_logs = HashSet::new();
    let appraised = reports.into_iter().map(|report| {
        let (summary, series) = (report.summary, report.summary.series());
        let is_newest_log = summary.has_log && !report.has_recovered() && newer_logs.insert((series, &summary.cause));
        let worth = if first_alarms.get(&series).is_some_and(|(_, name)| *name == summary.name) {
            Worth::OnlyAlarm
        } else if summary.is_down() {
            Worth::Down
        } else if report.has_recovered() {
            Worth::Recovered
        } else if is_newest_log && !report.has_failed_pod && summary.class.is_some() {
            Worth::OnlyCopyOfLog
        } else {
            Worth::Replaceable
        };
        Item { report, series, worth }
    });
    appraised.collect()
}

impl<'a> Excess<'a> {
    /// Gives the items that stay, in their order of arrival.
    fn enforce(&mut self, mut items: Vec<Item<'a>>, cap: usize, limit: Limit) -> Vec<Item<'a>> {
        items.sort_by_key(Item::arrival);
        let arrivals = items.split_off(cap.min(items.len()));
        // Alarms stay whatever comes, so a flood of them is not searched again and again.
        let (mut alarms, mut kept): (Vec<_>, Vec<_>) = items.into_iter().partition(|it| it.worth == Worth::OnlyAlarm);
        let mut alarmed: HashSet<Series> = alarms.iter().map(|alarm| alarm.series).collect();
        for arrival in arrivals {
            if arrival.worth == Worth::OnlyAlarm {
                alarmed.insert(arrival.series);
                alarms.push(arrival);
            } else {
                kept.push(arrival);
            }
            while alarms.len() + kept.len() > cap
                && let Some(position) = pushed_out(&kept, &arrival, |series| alarmed.contains(series))
            {
                self.deletions.push((kept.remove(position).report.summary, limit));
            }
        }
        kept.extend(alarms);
        kept.sort_by_key(Item::arrival);
        kept
    }

    /// Takes from the largest namespace, so that a noisy one cannot push out another's.
    fn enforce_overall(&mut self, namespaces: Vec<Vec<Item<'a>>>, caps: &config::Reports) {
        let all = || namespaces.iter().flatten();
        let (mut count, mut bytes) = (all().count(), all().map(|item| item.report.bytes).sum::<usize>());
        let is_over = |count, bytes| count > caps.max_total || bytes > caps.max_total_bytes.0;
        let Some(&newest) = all().max_by_key(|item| item.arrival()).filter(|_| is_over(count, bytes)) else { return };
        let mut namespaces: Vec<_> = namespaces.into_iter().map(|items| Namespace::new(items, &newest)).collect();
        while is_over(count, bytes) {
            let is_too_many = count > caps.max_total;
            let givers =
                namespaces.iter_mut().filter_map(|namespace| Some((namespace.pressure(is_too_many)?, namespace)));
            let Some(item) = givers.max_by_key(|(pressure, _)| *pressure).and_then(|(_, giver)| giver.give(&newest))
            else {
                self.overflows = true;
                return;
            };
            self.deletions.push((item.report.summary, Limit::TotalCap));
            (count, bytes) = (count - 1, bytes - item.report.bytes);
        }
    }
}

/// One namespace under the overall caps.
struct Namespace<'a> {
    items: Vec<Item<'a>>,
    bytes: usize,
    /// The position of the report that it would give up next.
    next: Option<usize>,
}

impl<'a> Namespace<'a> {
    fn new(items: Vec<Item<'a>>, newest: &Item) -> Self {
        let bytes = items.iter().map(|item| item.report.bytes).sum();
        Self { next: pushed_out(&items, newest, |_| false), items, bytes }
    }

    /// The higher, the sooner it gives up a report. One on a workload that is down goes only when no other can.
    fn pressure(&self, is_too_many: bool) -> Option<impl Ord + Copy + use<'a>> {
        let next = self.items.get(self.next?)?;
        let size = if is_too_many { self.items.len() } else { self.bytes };
        Some((next.worth != Worth::Down, size, Reverse(next.order_of_deletion())))
    }

    fn give(&mut self, newest: &Item) -> Option<Item<'a>> {
        let item = self.items.remove(self.next?);
        self.bytes -= item.report.bytes;
        self.next = pushed_out(&self.items, newest, |_| false);
        Some(item)
    }
}

/// Which of one namespace's items makes room for `arrival`. `has_alarm` tells of alarms that are not among them.
fn pushed_out(items: &[Item], arrival: &Item, has_alarm: impl Fn(&Series) -> bool) -> Option<usize> {
    // The latest failure always gets its report, unless its workload is already known to be down.
    let is_arrival = |item: &Item| std::ptr::eq(item.report.summary, arrival.report.summary);
    let may_go = |item: &Item| item.worth != Worth::OnlyAlarm && (!is_arrival(item) || item.worth == Worth::Down);
    let is_sibling = |item: &&Item| {
        item.series == arrival.series && item.report.summary.namespace == arrival.report.summary.namespace
    };
    let siblings = || items.iter().filter(is_sibling);
    let is_noisy = siblings().count() + usize::from(has_alarm(&arrival.series)) > 2
        || siblings().any(|item| may_go(item) && item.worth <= Worth::Replaceable);

    let mut sizes: HashMap<Series, usize> = HashMap::new();
    for item in items.iter().filter(|_| is_noisy) {
        *sizes.entry(item.series).or_default() += 1;
    }
    let is_shielded = |item: &Item| sizes.get(&item.series) == Some(&1) && !has_alarm(&item.series);
    let candidates = items.iter().enumerate().filter(|(_, item)| may_go(item));
    candidates.min_by_key(|(_, item)| (is_shielded(item), item.order_of_deletion())).map(|(position, _)| position)
}
