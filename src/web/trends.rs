//! Failures over time.

use std::{cmp::Ordering, collections::BTreeSet};

use askama::Template;
use axum::response::Response;
use jiff::Timestamp;

use super::{
    frame::{self, Frame},
    links, now,
    problem::Problem,
    source::Visitor,
};
use crate::{
    query::{
        presence::Presence,
        spells::Window,
        trends::{Steps, Tally, Trends},
    },
    view::{self, Inline},
};

/// Each period's name in an address and in words, and its steps.
const PERIODS: [(&str, &str, Steps); 5] = [
    ("1h", "hour", Steps { count: 30, seconds: 120 }),
    ("24h", "24 hours", Steps { count: 24, seconds: 3600 }),
    ("3d", "3 days", Steps { count: 24, seconds: 3 * 3600 }),
    ("7d", "7 days", Steps { count: 28, seconds: 6 * 3600 }),
    ("30d", "30 days", Steps { count: 30, seconds: 86_400 }),
];
/// The longest that has a period before it to compare with, under any retention of two days or more.
const DEFAULT_PERIOD: &str = "24h";
/// The style sheet has a colour for each, and one for the rest.
const COLOURS: usize = 6;
const MAX_ROWS: usize = 10;
const GRID_LINES: u64 = 4;
const TIME_LABELS: usize = 4;

#[derive(Template)]
#[template(path = "trends.html", config = "src/web/askama.toml")]
struct TrendsPage<'a> {
    frame: Frame,
    namespace: &'a str,
    namespaces: Option<BTreeSet<&'a str>>,
    period: &'a str,
    period_in_words: &'static str,
    /// Each with its link.
    periods: Vec<(&'static str, String)>,
    warning: Option<String>,
    total: Comparison,
    chart: Chart,
    workloads: Vec<WorkloadRow>,
    novelties: Vec<NoveltyRow>,
    novelty_count: usize,
    reach: String,
}

/// Positions and sizes are percentages, so that the chart fits any width while its text keeps its size.
struct Chart {
    series: Vec<Series>,
    bars: Vec<Bar>,
    grid: Vec<(f64, u64)>,
    times: Vec<(f64, String)>,
    /// How much of the width is before the stored reports begin.
    unknown: f64,
}

struct Series {
    name: Inline,
    colour: usize,
    total: u64,
    link: String,
}

struct Bar {
    colour: usize,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    title: Inline,
    link: String,
}

struct Comparison {
    now: u64,
    before: String,
    /// Empty where the stored reports do not show it.
    change: String,
    tone: &'static str,
}

struct WorkloadRow {
    name: Inline,
    namespace: Inline,
    cause: Inline,
    /// Of the worst one's failures.
    share: f64,
    comparison: Comparison,
    link: String,
}

struct NoveltyRow {
    cause: Inline,
    workload: Inline,
    namespace: Inline,
    age: String,
    link: String,
}

pub async fn page(visitor: Visitor) -> Result<Response, Problem> {
    let (query, now) = (&visitor.query, visitor.context.now);
    let period = Some(query.get("period")).filter(|name| !name.is_empty()).unwrap_or(DEFAULT_PERIOD);
    let known = PERIODS.into_iter().find(|(name, ..)| *name == period);
    let (_, period_in_words, steps) =
        known.ok_or_else(|| Problem::bad_parameter("The period is 1h, 24h, 3d, 7d or 30d."))?;
    let scoped = visitor.reports(query.get("namespace")).await?;
    let namespace = scoped.namespace.as_deref().unwrap_or(query.get("namespace"));
    let presence = visitor.presence(namespace).await;
    let retention = if let Some(Presence::Running { retention, .. }) = presence { retention } else { None };

    let all = &scoped.listing.reports;
    let reports: Vec<_> = all.iter().filter(|it| namespace.is_empty() || view::namespace(it) == namespace).collect();
    let trends = Trends::of(&reports, steps, retention, now);
    let page = TrendsPage {
        frame: Frame::new("Trends", "Trends", &visitor),
        namespace,
        namespaces: scoped
            .namespace
            .is_none()
            .then(|| now::choices(all.iter().map(|it| view::namespace(it)), namespace)),
        period,
        period_in_words,
        periods: PERIODS.map(|(name, ..)| (name, query.link("/trends", &[("period", name)]))).into(),
        warning: presence.and_then(|presence| now::warning(&presence, namespace, now)),
        total: Comparison::new(trends.total, trends.knows_the_period_before()),
        chart: Chart::new(&trends, namespace),
        workloads: workloads(&trends),
        novelties: novelties(&trends, now),
        novelty_count: trends.novelties.len(),
        reach: reach(&trends, now),
    };
    Ok(frame::respond(&page, scoped.namespace.as_deref().unwrap_or_default()))
}

fn time(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap_or_default()
}

/// To the reports that failed within the window.
fn link(window: &Window, namespace: &str, cause: &str, workload: &str) -> String {
    let [from, to] = [window.start, window.end].map(|second| time(second).to_string());
    let narrowing = [("namespace", namespace), ("cause", cause), ("workload", workload)];
    links::to("/", &[&narrowing[..], &[("state", "all"), ("from", &from), ("to", &to)]].concat())
}

fn percent(part: u64, whole: u64) -> f64 {
    (part as f64 / whole.max(1) as f64 * 10_000.0).round() / 100.0
}

impl Chart {
    fn new(trends: &Trends, namespace: &str) -> Self {
        let (named, rest) = trends.causes.split_at(trends.causes.len().min(COLOURS));
        let groups = named.chunks(1).chain(Some(rest).filter(|rest| !rest.is_empty()));
        let in_step = |causes: &[(&str, Vec<u64>)], step: usize| -> u64 {
            causes.iter().filter_map(|(_, counts)| counts.get(step)).sum()
        };
        let steps = trends.steps.len();
        let top = axis_top((0..steps).map(|step| in_step(&trends.causes, step)).max().unwrap_or_default());
        let (mut series, mut bars, mut stacked) = (Vec::new(), Vec::new(), vec![0; steps]);
        for (colour, group) in groups.enumerate() {
            let causes = group.iter().map(|(cause, _)| *cause).collect::<Vec<_>>().join(",");
            let name = if group.len() == 1 { causes.clone() } else { format!("{} other causes", group.len()) };
            for (step, (window, below)) in trends.steps.iter().zip(&mut stacked).enumerate() {
                let count = in_step(group, step);
                *below += count;
                bars.extend((count > 0).then(|| Bar {
                    colour,
                    x: percent(step as u64 * 10 + 1, steps as u64 * 10),
                    y: percent(top - *below, top),
                    width: percent(8, steps as u64 * 10),
                    height: percent(count, top),
                    title: Inline::new(format!("{name}: {count}, from {}", view::moment(time(window.start)))),
                    link: link(window, namespace, &causes, ""),
                }));
            }
            let total = (0..steps).map(|step| in_step(group, step)).sum();
            let link = link(&trends.window, namespace, &causes, "");
            series.push(Series { name: Inline::new(name), colour, total, link });
        }
        let length = trends.window.end.abs_diff(trends.window.start);
        let format = match length {
            ..=86_400 => "%H:%M",
            86_401..=259_200 => "%a %H:%M",
            _ => "%b %-d",
        };
        let labelled = trends.steps.iter().enumerate().step_by(steps.div_ceil(TIME_LABELS));
        let label = |(step, window): (usize, &Window)| {
            (percent(step as u64, steps as u64), time(window.start).strftime(format).to_string())
        };
        let before_reach = trends.steps.iter().take_while(|step| trends.reach.is_none_or(|reach| step.end <= reach));
        Self {
            series,
            bars,
            grid: (0..=GRID_LINES)
                .map(|line| (percent(GRID_LINES - line, GRID_LINES), top / GRID_LINES * line))
                .collect(),
            times: labelled.map(label).collect(),
            unknown: percent(before_reach.count() as u64, steps as u64),
        }
    }
}

/// The least height that holds the tallest bar and puts each grid line at a round number.
fn axis_top(tallest: u64) -> u64 {
    let round = (0..18).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10u64.pow(power) * GRID_LINES));
    round.into_iter().find(|top| *top >= tallest).unwrap_or(tallest)
}

impl Comparison {
    /// Where reports from the period before may be missing, only a fall is sure.
    fn new(Tally { now, before }: Tally, is_exact: bool) -> Self {
        let by = (percent(now.abs_diff(before), before).round() as u64).max(1);
        let (change, tone) = match now.cmp(&before) {
            Ordering::Less if is_exact => (format!("▼ {by}%"), "good"),
            Ordering::Less => ("▼ fewer".into(), "good"),
            _ if !is_exact => (String::new(), "quiet"),
            Ordering::Equal => ("no change".into(), "quiet"),
            Ordering::Greater if before == 0 => ("▲ from none".into(), "bad"),
            Ordering::Greater => (format!("▲ {by}%"), "bad"),
        };
        let before = match before {
            _ if is_exact => before.to_string(),
            0 => "unknown".into(),
            _ => format!("{before}+"),
        };
        Self { now, before, change, tone }
    }
}

/// A Node's report is stored in a namespace, but is not about one.
fn place(namespace: &str, workload: &str) -> Inline {
    Inline::new(if workload.starts_with("node/") { "" } else { namespace })
}

fn workloads(trends: &Trends) -> Vec<WorkloadRow> {
    let worst = trends.workloads.first().map_or(1, |workload| workload.tally.now);
    let rows = trends.workloads.iter().take(MAX_ROWS).map(|workload| WorkloadRow {
        name: Inline::new(&workload.name),
        namespace: place(workload.namespace, &workload.name),
        cause: Inline::new(workload.cause),
        share: percent(workload.tally.now, worst),
        comparison: Comparison::new(workload.tally, trends.knows_the_period_before()),
        link: link(&trends.window, workload.namespace, "", &workload.name),
    });
    rows.collect()
}

fn novelties(trends: &Trends, now: Timestamp) -> Vec<NoveltyRow> {
    let rows = trends.novelties.iter().take(MAX_ROWS).map(|novelty| NoveltyRow {
        cause: Inline::new(novelty.cause),
        workload: Inline::new(&novelty.workload),
        namespace: place(novelty.namespace, &novelty.workload),
        age: view::age(Some(time(novelty.first)), now),
        link: link(&trends.window, novelty.namespace, novelty.cause, &novelty.workload),
    });
    rows.collect()
}

fn reach(trends: &Trends, now: Timestamp) -> String {
    let Some((reach, complete_from)) = trends.reach.zip(trends.complete_from) else {
        return "No failures are stored.".into();
    };
    let (since, age) = (view::moment(time(reach)), view::age(Some(time(reach)), now));
    let mut text = format!("The stored reports reach back {age}, to {since}.");
    if complete_from - reach > 3600 && !trends.knows_the_period_before() {
        text += &format!(" Others from before {} may have expired.", view::moment(time(complete_from)));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_is_claimed_only_against_a_period_that_is_known() {
        let said = |now, before, is_exact| {
            let comparison = Comparison::new(Tally { now, before }, is_exact);
            format!("{} {}", comparison.before, comparison.change)
        };
        assert_eq!(
            [said(15, 10, true), said(5, 10, true), said(5, 0, true)],
            ["10 ▲ 50%", "10 ▼ 50%", "0 ▲ from none"]
        );
        assert_eq!([said(15, 10, false), said(5, 10, false), said(5, 0, false)], ["10+ ", "10+ ▼ fewer", "unknown "]);
    }

    #[test]
    fn the_axis_ends_at_a_round_number() {
        assert_eq!([0, 4, 5, 13, 21, 4001].map(axis_top), [4, 4, 8, 20, 40, 8000]);
    }
}
