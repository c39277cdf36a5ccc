use super::*;
use crate::{
    api::{Phase, Subject},
    engine::testing::at,
};

fn failing(name: &str, began: i64) -> ReportSummary {
    ReportSummary {
        namespace: "shop".into(),
        name: format!("{name}-1"),
        subject: Subject { kind: "Deployment".into(), name: name.into(), ..Subject::default() },
        class: Some(Class::Exit),
        first_seen: Some(at(began)),
        last_seen: Some(at(began)),
        ..ReportSummary::default()
    }
}

fn blaming(name: &str, began: i64, target: &str, state: DependencyState, ready: u32) -> ReportSummary {
    let target = Root { namespace: "shop".into(), kind: "Deployment".into(), name: target.into(), report: "".into() };
    let lead = Lead::Dependency { target, state, is_over: false, ready, node: "node-2".into(), port: None };
    ReportSummary { lead: Some(Box::new(lead)), has_address: true, ..failing(name, began) }
}

fn needing(name: &str, began: i64, target: &str) -> ReportSummary {
    blaming(name, began, target, DependencyState::NoReadyEndpoints, 0)
}

fn node(name: &str) -> ReportSummary {
    let subject = Subject { kind: "Node".into(), name: name.into(), ..Subject::default() };
    ReportSummary { subject, class: Some(Class::NodeNotReady), ..failing(name, 0) }
}

fn resolved(report: ReportSummary) -> ReportSummary {
    ReportSummary { phase: Some(Phase::Resolved), resolution: Some(Resolution::Recovered), ..report }
}

/// Each report's root and the report on its dependency, or `-`.
fn roots(reports: &[ReportSummary]) -> String {
    let shown = |link: Option<Box<Link>>| {
        link.map_or("-".into(), |it| {
            format!("{}({})", it.root.name, it.dependency.map(|id| id.name).unwrap_or_default())
        })
    };
    links(&reports.iter().collect::<Vec<_>>()).into_iter().map(shown).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_chain_is_followed_to_its_bottom_whether_or_not_that_has_a_report() {
    let (web, api) = (needing("web", 2, "api"), needing("api", 1, "db"));
    assert_eq!(roots(&[web.clone(), api.clone(), failing("db", 0), failing("lone", 0)]), "db(api-1) db(db-1) - -");
    assert_eq!(roots(&[web, api.clone()]), "db(api-1) db()");
    assert_eq!(roots(&[api, resolved(failing("db", 0))]), "db() -");
}

#[test]
fn the_root_of_a_cycle_is_the_first_to_fail_in_any_order() {
    let mut reports = vec![needing("a", 5, "b"), needing("b", 3, "c"), needing("c", 4, "a"), needing("outer", 0, "a")];
    assert_eq!(roots(&reports), "b(b-1) - b(a-1) b(a-1)");
    reports.reverse();
    assert_eq!(roots(&reports), "b(a-1) b(a-1) - b(b-1)");
    assert_eq!(roots(&[needing("peers", 0, "peers")]), "-");
}

#[test]
fn a_chain_ends_at_a_failing_node_only_if_the_pods_are_on_it() {
    assert_eq!(roots(&[needing("api", 1, "db"), node("node-2")]), "node-2(node-2-1) -");
    assert_eq!(roots(&[needing("api", 1, "db"), node("node-3")]), "db() -");
    assert_eq!(roots(&[needing("api", 1, "db"), resolved(node("node-2"))]), "db() -");
    let on_node = ReportSummary { lead: Some(Box::new(Lead::Node(node("node-3").id()))), ..failing("db", 0) };
    assert_eq!(roots(&[needing("api", 1, "db"), on_node, node("node-3")]), "node-3(db-1) node-3() -");
}

#[test]
fn dns_that_still_serves_is_blamed_only_by_many() {
    let without = |name, ready| blaming(name, 0, "coredns", DependencyState::DnsFailing, ready);
    assert_eq!(roots(&[without("a", 0)]), "coredns()");
    assert_eq!(roots(&[without("a", 1), without("b", 1)]), "- -");
    assert_eq!(roots(&[without("a", 1), without("b", 1), without("c", 1)]), "coredns() coredns() coredns()");
}

#[test]
fn a_workload_that_is_merely_not_ready_shares_the_root_of_its_crash() {
    let other = |cause| ReportSummary { name: "api-2".into(), cause: Some(cause), ..failing("api", 9) };
    assert_eq!(roots(&[needing("api", 1, "db"), other(Cause::NeverReady)]), "db() db()");
    assert_eq!(roots(&[needing("api", 1, "db"), other(Cause::OutOfMemory)]), "db() -");
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let chain: Vec<_> = (0..5000).map(|step| needing(&format!("w{step}"), 0, &format!("w{}", step + 1))).collect();
    assert!(links(&chain.iter().collect::<Vec<_>>()).iter().all(|link| link.as_ref().unwrap().root.name == "w5000"));
}

#[test]
fn the_alerts_of_an_incident_begin_together_and_an_address_gets_time_to_be_resolved() {
    let unresolved = ReportSummary { has_address: true, ..failing("job", 25) };
    let reports =
        [failing("db", 0), needing("api", 20, "db"), needing("muted", 20, "db"), failing("lone", 20), unresolved];
    let reports: Vec<_> = reports.iter().collect();
    let (brief, muted) = (Some(NotAlerting::Brief), Some(NotAlerting::Muted));
    let after = |before: [Option<NotAlerting>; 5], second| {
        let mut all =
            before.map(|not_alerting| Assessment { impact: Some(Impact::Down), not_alerting, ..Assessment::default() });
        alert_together(&reports, &links(&reports), all.iter_mut(), at(second));
        all.map(|it| it.not_alerting)
    };
    assert_eq!(after([None, brief, muted, brief, None], 30), [None, None, muted, brief, brief]);
    assert_eq!(after([brief, None, muted, brief, None], 45), [None, None, muted, brief, None]);
    assert_eq!(after([brief, brief, muted, None, brief], 30), [brief, brief, muted, None, brief]);
}

#[test]
fn a_service_that_may_be_meant_is_harmless_until_a_client_blames_it() {
    let (sure, unsure) = (failing("db", 0), ReportSummary { may_be_meant: true, ..failing("web", 0) });
    let client = blaming("api", 1, "web", DependencyState::Misconfigured, 0);
    assert_eq!(harmless_services(&[&sure, &unsure, &resolved(client.clone())]), HashSet::from([("shop", "web")]));
    assert!(harmless_services(&[&sure, &unsure, &client]).is_empty());
}
