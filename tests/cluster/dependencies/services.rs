//! What the operator makes of edits to Services.

use super::*;

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_an_edit_that_cuts_a_service_off_alerts_and_a_guessed_port_or_a_parked_service_does_not() {
    let shop = Namespace::solo("edits");
    let mut operator = Operator::local(&shop, json!({"thresholds": {"alertAfter": "1s"}}), &kubeconfig());
    let mut objects = vec![server("web", 1, IDLE, true), server("green", 0, IDLE, true)];
    objects.extend(["guessed", "parked", "switched", "web", "front"].map(|name| service(name, "web", 80, 8080)));
    objects.push(service("empty", "later", 80, 8080));
    create_all(&shop, objects);
    await_ready(&shop, "web");
    let made = jiff::Timestamp::now().as_second();
    until("an edit has a later time than the creation", || jiff::Timestamp::now().as_second() > made);

    let edit = |name, spec| shop.kubectl(&["patch", "service", name, "-p", &json!({"spec": spec}).to_string()]);
    let select = |name, app| edit(name, json!({"selector": {"app": app}}));
    // Edits are checked in turn, so a report on the last shows that the others have been passed over.
    edit("guessed", json!({"ports": [{"port": 80, "targetPort": 9999}]}));
    shop.create(&service("new", "wbe", 80, 8080));
    for (name, app) in
        [("parked", "maintenance"), ("switched", "green"), ("empty", "much-later"), ("web", "shop"), ("front", "shop")]
    {
        select(name, app);
    }
    let alerts = |name| operator.metrics().sum("coroner_workload_impact", &[("workload", name)]) == 2.0;
    until("both alert, with no client", || alerts("web") && alerts("front"));
    assert_eq!(
        summary(&shop.await_diagnosis("front")),
        "Service front lost all its endpoints to an edit: it asks for app=shop, where app=web selected the Pods of deployment/web."
    );
    assert_eq!(misconfigured(&shop.reports()), "front web");

    // With no history to go by, `diagnose` has only doubts.
    let expected = [("guessed", "sends port 80 to 9999", ""), ("web", "it asks for app=shop", "")];
    for reports in assert_diagnosed(&shop, &OneOff { kinds: KINDS, ..OneOff::default() }, &expected) {
        assert_eq!(misconfigured(&reports), "guessed web");
        assert!(reports.iter().all(|report| report["status"]["impact"] == "None"), "{reports:?}");
    }

    operator.restart();
    select("front", "elsewhere");
    shop.await_report("front", |it| {
        summary(it).contains("app=elsewhere, where app=web") && it["status"]["phase"] == "Active"
    });
    select("front", "web");
    select("web", "maintenance");
    for name in ["front", "web"] {
        shop.await_report(name, |report| report["status"]["reason"] == "Recovered");
    }

    // A guessed port is reported for as long as a client's failure bears it out.
    shop.create(&job("client", &refused("guessed:80")));
    shop.await_report("guessed", |report| report["status"]["impact"] == "Down");
    shop.kubectl(&["delete", "failurereport", shop.await_diagnosis("client")["metadata"]["name"].as_str().unwrap()]);
    shop.kubectl(&["delete", "job", "client"]);
    shop.await_report("guessed", |report| report["status"]["phase"] == "Resolved");
}
