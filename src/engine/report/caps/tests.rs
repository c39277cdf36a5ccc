use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{
    api::{Cause, Class, Owner},
    config::{Bytes, Period},
};

fn at(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

#[derive(Clone)]
struct Report {
    summary: ReportSummary,
    created: Timestamp,
    has_failed_pod: bool,
}

impl Report {
    /// `NAMESPACE/WORKLOAD/SECOND/STATE`, then the cause if it matters. Each report takes 1,000 bytes.
    fn new(text: &str) -> Self {
        let parts: Vec<&str> = text.split('/').collect();
        let (outcome, resolution) = match parts[3] {
            "down" => (None, None),
            "recovered" => (None, Some(Resolution::Recovered)),
            "lingers" => (Some(Outcome::Failed), None),
            "gone" => (Some(Outcome::Failed), Some(Resolution::Removed)),
            other => panic!("{other}"),
        };
        let seen = at(parts[2].parse().unwrap());
        let summary = ReportSummary {
            namespace: parts[0].into(),
            name: text.into(),
            owner: Some(Owner { kind: "CronJob".into(), name: parts[1].into() }),
            class: Some(Class::Exit),
            cause: parts.get(4).map(|cause| Cause::Custom((*cause).into())),
            first_seen: Some(seen),
            last_seen: Some(seen),
            has_log: true,
            outcome,
            resolution,
            ..ReportSummary::default()
        };
        Self { summary, created: seen, has_failed_pod: parts[3] == "lingers" }
    }

    fn candidate(&self) -> Candidate<'_> {
        Candidate { summary: &self.summary, bytes: 1000, created: self.created, has_failed_pod: self.has_failed_pod }
    }
}

fn deleted(reports: &str, caps: config::Reports) -> Vec<String> {
    let reports: Vec<_> = reports.split(' ').map(Report::new).collect();
    let excess = excess(reports.iter().map(Report::candidate), &caps, at(1000));
    excess.deletions.iter().map(|(report, why)| format!("{} {}", report.name, <&str>::from(why))).collect()
}

fn per_namespace(max_per_namespace: usize) -> config::Reports {
    config::Reports { max_per_namespace, ..Default::default() }
}

#[test]
fn expiry_counts_from_when_the_failure_was_last_seen() {
    let caps = config::Reports { retention: Period::seconds(950), ..Default::default() };
    assert_eq!(deleted("a/x/50/lingers a/x/51/gone", caps), ["a/x/50/lingers expired"]);
}

#[test]
fn what_matters_least_goes_first() {
    let reports = "a/web/1/down a/ttl/2/gone a/old/3/lingers a/fine/4/recovered a/p/5/gone a/q/6/gone a/r/7/gone";
    let expected =
        ["a/fine/4/recovered", "a/old/3/lingers", "a/ttl/2/gone"].map(|name| format!("{name} namespace_cap"));
    assert_eq!(deleted(reports, per_namespace(4)), expected);
}

#[test]
fn a_flood_of_failed_jobs_leaves_a_workload_that_is_down_and_the_only_copy_of_a_log() {
    let jobs: Vec<_> = (3..208).map(|second| format!("a/job{second}/{second}/lingers")).collect();
    let gone = deleted(&format!("a/web/1/down a/ttl/2/gone {}", jobs.join(" ")), per_namespace(200));
    assert_eq!(gone, jobs[..7].iter().map(|job| format!("{job} namespace_cap")).collect::<Vec<_>>());
}

#[test]
fn a_log_that_repeats_a_newer_one_goes_before_an_older_that_differs() {
    let caps = config::Reports { max_per_owner: 2, ..Default::default() };
    assert_eq!(deleted("a/x/1/gone/Rare a/x/2/gone/Usual a/x/3/gone/Usual", caps), ["a/x/2/gone/Usual owner_cap"]);
}

#[test]
fn a_noisy_workload_gives_up_its_own_before_another_loses_its_only_report() {
    for (noisy, expected) in
        [("a/x/2/gone/A a/x/3/gone/B a/x/4/gone/C", "a/x/2/gone/A"), ("a/x/2/down a/x/3/down a/x/4/down", "a/x/4/down")]
    {
        let gone = deleted(&format!("a/quiet/1/recovered {noisy}"), per_namespace(3));
        assert_eq!(gone, [format!("{expected} namespace_cap")]);
    }
}

#[test]
fn a_noisy_namespace_cannot_push_out_a_quiet_one() {
    let reports = "quiet/x/1/gone noisy/a/7/lingers noisy/b/8/lingers noisy/c/9/lingers";
    let expected = ["noisy/a/7/lingers total_cap", "noisy/b/8/lingers total_cap"];
    assert_eq!(deleted(reports, config::Reports { max_total: 2, ..Default::default() }), expected);
    assert_eq!(deleted(reports, config::Reports { max_total_bytes: Bytes(2500), ..Default::default() }), expected);
}

#[test]
fn more_workloads_down_than_a_cap_allows_keep_one_report_each_and_the_latest_run_has_its_own() {
    let reports = ["a/x/1/down", "a/y/2/down", "a/z/3/down", "a/job/4/lingers"].map(Report::new);
    let caps = config::Reports { max_per_namespace: 2, max_total: 2, ..Default::default() };
    let excess = excess(reports.iter().map(Report::candidate), &caps, at(5));
    assert!(excess.deletions.is_empty() && excess.overflows);
}

/// The stored reports, as the writer adds to them and the caps take from them.
struct Cluster {
    caps: config::Reports,
    stored: Vec<Report>,
    /// The namespace, workload and container of each crash loop.
    crashing: Vec<(u8, u8, u8)>,
    second: i64,
    changes: usize,
}

impl Cluster {
    fn fail(&mut self, name: String, (namespace, workload): (u8, String), state: &str) {
        self.second += 1;
        let now = at(self.second);
        let mut new = Report::new(&format!("{namespace}/{workload}/{}/{state}", self.second));
        new.summary.name = name;
        if let Some(old) = self.stored.iter_mut().find(|old| old.summary.name == new.summary.name) {
            if old.summary.resolution.take().is_some() {
                old.summary.first_seen = Some(now);
            }
            old.summary.last_seen = Some(now);
        } else if admits(self.stored.iter().map(Report::candidate), new.candidate(), &self.caps, now) {
            self.stored.push(new);
            self.changes += 1;
        }
        let doomed = excess(self.stored.iter().map(Report::candidate), &self.caps, now).deletions;
        let doomed: Vec<String> = doomed.iter().map(|(report, _)| report.name.clone()).collect();
        self.changes += doomed.len();
        self.stored.retain(|report| !doomed.contains(&report.summary.name));
    }

    fn crash(&mut self, (namespace, workload, container): (u8, u8, u8)) {
        self.fail(format!("{namespace}-{workload}-{container}"), (namespace, format!("web{workload}")), "down");
    }

    fn reports_on(&mut self, namespace: u8, workload: u8) -> impl Iterator<Item = &mut Report> {
        let prefix = format!("{namespace}-{workload}-");
        self.stored.iter_mut().filter(move |report| report.summary.name.starts_with(&prefix))
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 200, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_history_makes_a_cap_flap_or_a_failing_workload_go_quiet(
        (max_per_owner, max_per_namespace, max_total) in (1..5usize, 1..10usize, 1..16usize),
        steps in prop::collection::vec((0..10u8, 0..3u8, 0..4u8, 0..12u8), 1..80),
    ) {
        let caps = config::Reports { max_per_owner, max_per_namespace, max_total, ..Default::default() };
        let mut cluster = Cluster { caps, stored: Vec::new(), crashing: Vec::new(), second: 0, changes: 0 };
        for (step, (action, namespace, workload, container)) in steps.into_iter().enumerate() {
            match action {
                0 => {
                    cluster.crashing.retain(|(space, work, _)| (*space, *work) != (namespace, workload));
                    cluster.reports_on(namespace, workload).for_each(|it| it.summary.resolution = Some(Resolution::Recovered));
                }
                1..=4 => {
                    let name = format!("run{step}");
                    cluster.fail(name.clone(), (namespace, format!("job{container}")), if action < 3 { "gone" } else { "lingers" });
                    prop_assert!(cluster.stored.iter().any(|report| report.summary.name == name), "the latest run is reported");
                }
                _ => {
                    cluster.crashing.push((namespace, workload, container));
                    cluster.crash((namespace, workload, container));
                }
            }
            for (namespace, workload, _) in cluster.crashing.clone() {
                prop_assert!(cluster.reports_on(namespace, workload).any(|report| report.summary.is_down()));
            }
        }
        // Whatever is crashing goes on crashing, and nothing else happens.
        let round = |cluster: &mut Cluster| cluster.crashing.clone().into_iter().for_each(|it| cluster.crash(it));
        round(&mut cluster);
        round(&mut cluster);
        let settled = cluster.changes;
        round(&mut cluster);
        round(&mut cluster);
        prop_assert_eq!(cluster.changes, settled);
        let down: HashSet<_> = cluster.crashing.iter().map(|(namespace, workload, _)| (namespace, workload)).collect();
        let now = at(cluster.second);
        let left = cluster.stored.len() - excess(cluster.stored.iter().map(Report::candidate), &cluster.caps, now).deletions.len();
        prop_assert!(left <= max_total.max(down.len() + 1));
    }
}
