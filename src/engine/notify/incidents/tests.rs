use proptest::prelude::*;

use super::*;
use crate::{
    api::Resolution,
    engine::{
        notify::testing::*,
        report::{links::Lead, summary::ReportSummary},
    },
};

const NOTHING: [&str; 0] = [];

/// A receiver that hears of `shop` and of nodes. Its operator restarts after every look.
#[derive(Default)]
struct Receiver(Incidents);

impl Receiver {
    fn miss(&mut self, second: i64, reports: &[&ReportSummary]) {
        let reports: Vec<_> = reports.iter().copied().cloned().collect();
        self.0.update(&standings(&reports, second), |namespace| namespace != "data", at(second));
        self.0 = serde_json::from_str(&serde_json::to_string(&self.0).unwrap()).unwrap();
    }

    fn hear(&mut self, second: i64, reports: &[&ReportSummary]) -> Vec<String> {
        self.miss(second, reports);
        let say = |News { event, root, incident }: &News| {
            let state = incident.ending.filter(|_| *event == Event::Resolved).map(|ending| format!("{ending:?}"));
            let state = state.unwrap_or_else(|| incident.cause.clone());
            let victims: String = incident.victims.iter().map(|victim| format!(" +{}", victim.parts()[2])).collect();
            ((*root).clone(), format!("{event:?} {} {state}{victims}", incident.shown.parts()[2]))
        };
        let (roots, messages): (Vec<_>, Vec<_>) = self.0.news().iter().map(say).unzip();
        roots.iter().for_each(|root| self.0.mark_told(root));
        messages
    }
}

fn outage() -> [ReportSummary; 3] {
    let db = failing("db", "OutOfMemory");
    let [api, web] = ["api", "web"].map(|name| victim_of(&db, failing(name, "DependencyUnreachable")));
    [db, api, web]
}

#[test]
fn an_incident_is_told_when_it_begins_changes_and_ends() {
    let (mut receiver, api) = (Receiver::default(), failing("api", "MissingFile"));
    assert_eq!(receiver.hear(0, &[&brief(api.clone())]), NOTHING);
    assert_eq!(receiver.hear(1, &[&api]), ["Firing api MissingFile"]);
    assert_eq!(receiver.hear(9000, &[&api]), NOTHING);
    assert_eq!(receiver.hear(9001, &[&degraded(api.clone())]), ["Changed api MissingFile"]);
    // It fails in a new way, and the new report has yet to earn its alert.
    let next = ReportSummary { name: "api-memory".into(), ..degraded(failing("api", "OutOfMemory")) };
    assert_eq!(receiver.hear(9002, &[&recovered(api.clone()), &brief(next.clone())]), NOTHING);
    assert_eq!(receiver.hear(9003, &[&recovered(api.clone()), &next]), ["Changed api OutOfMemory"]);
    assert_eq!(receiver.hear(9004, &[&recovered(api), &recovered(next)]), ["Resolved api Recovered"]);
    assert_eq!(receiver.0, Incidents::default());
}

#[test]
fn one_outage_is_one_message_and_ends_with_its_last_victim() {
    let (mut receiver, [db, api, web]) = (Receiver::default(), outage());
    assert_eq!(receiver.hear(0, &[&brief(db.clone()), &api]), ["Firing db OutOfMemory +api"]);
    assert_eq!(receiver.hear(30, &[&db, &api, &web]), NOTHING);
    let unlinked = ReportSummary { link: None, ..web.clone() };
    assert_eq!(receiver.hear(100, &[&recovered(db.clone()), &api, &unlinked]), NOTHING);
    assert_eq!(receiver.hear(400, &[&recovered(db.clone()), &recovered(api.clone()), &unlinked]), NOTHING);
    let all = [db, api, web].map(recovered);
    assert_eq!(receiver.hear(401, &all.each_ref()), ["Resolved db Recovered +api +web"]);
}

#[test]
fn a_link_that_comes_late_makes_no_second_incident() {
    let [db, api, _] = outage();
    let unlinked = ReportSummary { link: None, ..api.clone() };
    let mut gathering = Receiver::default();
    gathering.miss(0, &[&db, &unlinked]);
    assert_eq!(gathering.hear(1, &[&db, &api]), ["Firing db OutOfMemory +api"]);

    let mut told = Receiver::default();
    assert_eq!(told.hear(0, &[&unlinked]), ["Firing api DependencyUnreachable"]);
    assert_eq!(told.hear(60, &[&db, &api]), ["Changed db OutOfMemory +api"]);
    assert_eq!(told.hear(99, &[&recovered(db), &recovered(api)]), ["Resolved db Recovered +api"]);
}

#[test]
fn a_victim_that_outlasts_its_root_is_news_only_after_a_long_time() {
    let (mut receiver, [db, api, late]) = (Receiver::default(), outage());
    receiver.hear(0, &[&db, &api]);
    let db = recovered(db);
    assert_eq!(receiver.hear(100, &[&db, &api]), NOTHING);
    assert_eq!(receiver.hear(101, &[&db, &api, &late]), NOTHING);
    assert_eq!(receiver.hear(102, &[&db, &api, &recovered(late)]), NOTHING);
    assert_eq!(receiver.hear(700, &[&db, &api]), ["Changed api DependencyUnreachable +api +web"]);
    assert_eq!(receiver.hear(701, &[&db, &api]), NOTHING);
}

#[test]
fn a_run_that_failed_with_its_root_does_not_keep_the_incident_open() {
    let (mut receiver, db) = (Receiver::default(), node("node-2"));
    let run = victim_of(&db, failed_run("load", 0));
    assert_eq!(receiver.hear(0, &[&db]), ["Firing node-2 NodeNotReady"]);
    assert_eq!(receiver.hear(9, &[&db, &run]), NOTHING);
    let db = recovered(db);
    assert_eq!(receiver.hear(100, &[&db, &run]), ["Resolved node-2 Recovered +load"]);
    assert_eq!(receiver.hear(900, &[&db, &run]), NOTHING);
    assert_eq!(receiver.hear(901, &[&db, &run, &failed_run("load", 901)]), ["Firing load MissingFile"]);
}

#[test]
fn nothing_of_a_root_in_another_namespace_is_shown() {
    let db = ReportSummary { namespace: "data".into(), ..failing("db", "OutOfMemory") };
    let [api, web] = ["api", "web"].map(|name| victim_of(&db, failing(name, "DependencyUnreachable")));
    let mut receiver = Receiver::default();
    assert_eq!(receiver.hear(0, &[&db]), NOTHING);
    assert_eq!(receiver.hear(1, &[&db, &api, &web]), ["Firing api DependencyUnreachable +api +web"]);
    assert_eq!(receiver.hear(2, &[&recovered(db.clone()), &recovered(api.clone()), &web]), NOTHING);
    assert_eq!(receiver.hear(3, &[db, api, web].map(recovered).each_ref()), ["Resolved web Recovered +api +web"]);
}

#[test]
fn a_receiver_that_does_not_hear_of_the_node_is_told_of_no_end_while_the_node_fails() {
    let api = failing("api", "Killed");
    let superseded = |node: &ReportSummary| ReportSummary {
        resolution: Some(Resolution::Superseded),
        lead: Some(Box::new(Lead::Node(node.id()))),
        ..recovered(api.clone())
    };
    let (mut receiver, unheard) = (Receiver::default(), ReportSummary { namespace: "data".into(), ..node("n1") });
    assert_eq!(receiver.hear(0, &[&api]), ["Firing api Killed"]);
    assert_eq!(receiver.hear(1, &[&superseded(&unheard), &unheard]), NOTHING);
    assert_eq!(receiver.hear(2, &[&superseded(&unheard), &recovered(unheard)]), ["Resolved api Superseded"]);

    let heard = node("n2");
    receiver.hear(3, &[&api]);
    assert_eq!(receiver.hear(4, &[&superseded(&heard), &heard]), ["Firing n2 NodeNotReady", "Resolved api Superseded"]);
}

#[test]
fn nothing_more_is_told_of_a_namespace_that_is_taken_from_a_receiver() {
    let (mut receiver, db) =
        (Receiver::default(), ReportSummary { namespace: "data".into(), ..failing("db", "Killed") });
    receiver.0.update(&standings(std::slice::from_ref(&db), 0), |_| true, at(0));
    assert_eq!(receiver.0.news().len(), 1);
    assert_eq!(receiver.hear(1, &[&recovered(db)]), NOTHING);
}

#[test]
fn a_mute_stops_every_message_until_it_ends() {
    let (mut receiver, [db, api, _]) = (Receiver::default(), outage());
    assert_eq!(receiver.hear(0, &[&muted(db.clone())]), NOTHING);
    assert_eq!(receiver.hear(1, &[&db, &api]).len(), 1);
    assert_eq!(receiver.hear(2, &[&muted(db.clone()), &api]), NOTHING);
    assert_eq!(receiver.hear(3, &[&muted(db.clone()), &muted(api)]), NOTHING);
    assert_eq!(receiver.hear(4, &[&db]), ["Firing db OutOfMemory"]);
    assert_eq!(receiver.hear(5, &[&muted(recovered(db))]), NOTHING);
}

#[test]
fn a_failed_run_is_over_only_when_a_later_one_succeeds() {
    let (mut receiver, runs) = (Receiver::default(), [0, 60, 86_400].map(|second| failed_run("load", second)));
    assert_eq!(Receiver::default().hear(3600, &[&runs[0]]), NOTHING);
    assert_eq!(receiver.hear(0, &[&runs[0]]), ["Firing load MissingFile"]);
    assert_eq!(receiver.hear(60, &[&runs[0], &runs[1]]), NOTHING);
    assert_eq!(receiver.hear(4000, &[&runs[0], &runs[1]]), NOTHING);
    assert_eq!(receiver.hear(86_400, &runs.each_ref()), ["Firing load MissingFile"]);
    assert_eq!(receiver.hear(100_000, &runs.each_ref()), NOTHING);
    assert_eq!(receiver.hear(172_800, &runs.map(recovered).each_ref()), ["Resolved load Recovered"]);
}

#[test]
fn a_deleted_report_may_come_back() {
    let (mut receiver, api) = (Receiver::default(), failing("api", "MissingFile"));
    receiver.hear(0, &[&api]);
    assert_eq!([receiver.hear(1, &[]), receiver.hear(200, &[&api]), receiver.hear(400, &[])].concat(), NOTHING);
    assert_eq!(receiver.hear(700, &[]), ["Resolved api ReportDeleted"]);
}

#[test]
fn what_began_and_ended_while_the_receiver_was_dead_is_still_told_within_a_bound() {
    let mut receiver = Receiver::default();
    let all: Vec<_> = (0..MAX_ENDED + 3).map(|number| failing(&format!("api-{number}"), "Killed")).collect();
    receiver.miss(0, &all.iter().collect::<Vec<_>>());
    let all: Vec<_> = all.into_iter().map(recovered).collect();
    assert_eq!(receiver.0.update(&standings(&all, 1), |_| true, at(1)), 3);
    assert_eq!(receiver.hear(2, &[]).len(), MAX_ENDED);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn whatever_happens_all_that_alerts_is_known_and_nothing_is_said_twice_or_left_open(
        steps in prop::collection::vec([(0..5_u8, 0..4_usize), (0..5_u8, 0..4_usize), (0..5_u8, 0..4_usize)], 1..12),
    ) {
        let (mut receiver, all) = (Receiver::default(), ["a", "b", "c"].map(|name| failing(name, name)));
        for (step, second) in steps.iter().zip(0..) {
            // A root has no link of its own.
            let link = |own: usize, root: usize| all.get(root).filter(|_| root != own && step[root].1 == 3);
            let reports = step.iter().zip(&all).enumerate().map(|(own, (&(state, root), report))| {
                let report = link(own, root).map_or(report.clone(), |root| victim_of(root, report.clone()));
                [|it| it, degraded, brief, muted, recovered][usize::from(state)](report)
            });
            let reports: Vec<_> = reports.collect();
            receiver.hear(second, &reports.iter().collect::<Vec<_>>());
            for report in reports.iter().filter(|report| report.alerts()) {
                let workload = Workload::new("shop", "Deployment", &report.subject.name);
                prop_assert_eq!(receiver.0.by_root.values().filter(|it| it.members.contains_key(&workload)).count(), 1);
            }
            prop_assert_eq!(receiver.hear(second, &reports.iter().collect::<Vec<_>>()), NOTHING);
        }
        receiver.hear(99, &all.map(recovered).each_ref());
        prop_assert_eq!(receiver.0, Incidents::default());
    }
}
