//! A Ready node that starts nothing is found, probed, cordoned, drained and released.

mod alone {
    use crate::{
        nodes::{await_running, on_node},
        reset::{await_state, forge},
        support::*,
    };

    fn node(name: &str) -> Value {
        eventually("the node can be read", || api_get(&format!("/api/v1/nodes/{name}")))
    }

    fn is_cordoned(name: &str) -> bool {
        node(name)["spec"]["unschedulable"] == true
    }

    fn mark(name: &str) -> Value {
        node(name)["metadata"]["annotations"]["coroner.dev/cordoned"].take()
    }

    fn config(apps: &Namespace, cordon: Value) -> Value {
        let defaults = json!({"stableFor": "3s", "probe": {"timeout": "20s"}});
        json!({
            "watch": {"namespaces": [apps.name], "nodes": true},
            "thresholds": {"stuckAfter": "15s"},
            "leaderElection": {"leaseDuration": "9s"},
            "remediation": {"cordon": merged(defaults, cordon)},
        })
    }

    fn preferring_node_2(name: &str) -> Value {
        let term = json!({"matchFields": [{"key": "metadata.name", "operator": "In", "values": ["node-2"]}]});
        let preferred =
            json!({"preferredDuringSchedulingIgnoredDuringExecution": [{"weight": 100, "preference": term}]});
        merged(
            deployment(name, 1, "sleep 999"),
            json!({"spec": {"template": {"spec": {"affinity": {"nodeAffinity": preferred}}}}}),
        )
    }

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn a_wedged_node_is_found_probed_cordoned_drained_and_released() {
        let mut alone = Alone::begin();
        let (home, apps) = (Namespace::solo("cordon"), Namespace::solo("cordon-apps"));
        kubectl(&["label", "namespace", &home.name, "pod-security.kubernetes.io/enforce=restricted"]);
        apps.create(&preferring_node_2("web"));
        apps.create(&on_node(deployment("db", 1, "sleep 999"), "node-2"));
        apps.create(&on_node(job("train", "sleep 999"), "node-2"));
        apps.kubectl(&["create", "poddisruptionbudget", "db", "--selector=app=db", "--min-available=1"]);
        let operator =
            Operator::install(&home, json!({"config": config(&apps, json!({"mode": "Automatic", "drain": true}))}));
        await_running(&apps, 3);
        let subject =
            json!({"apiVersion": "v1", "kind": "Node", "name": "node-3", "uid": node("node-3")["metadata"]["uid"]});
        forge(
            &home,
            "forged",
            json!({"subject": subject, "class": "NodeUnresponsive", "node": {"affectedCount": 9}}),
            "Cordon",
        );

        alone.wedge("node-2");
        apps.create(&on_node(pod("stuck", "sleep 999"), "node-2"));
        let report = home.await_cause("node-2", "NodeUnresponsive");
        assert_eq!(report["spec"]["node"]["affected"][0]["name"], "stuck");
        assert_eq!(report["spec"]["node"]["comparison"]["working"], 2);

        let report = home.await_report("node-2", |report| report["status"]["remediation"]["waitingFor"].is_array());
        let remediation = &report["status"]["remediation"];
        assert!(remediation["waitingFor"][0].as_str().unwrap().ends_with("(disruption budget)"), "{remediation}");
        assert!(is_cordoned("node-2") && mark("node-2").is_string() && !is_cordoned("node-3"));
        let evicted: Vec<_> =
            apps.list("pods").into_iter().filter(|pod| pod["metadata"]["deletionTimestamp"].is_string()).collect();
        assert!(matches!(&evicted[..], [pod] if pod["metadata"]["labels"]["app"] == "web"), "{evicted:?}");

        alone.heal("node-2");
        await_state(&home, "node-2", "Succeeded");
        assert!(!is_cordoned("node-2") && mark("node-2").is_null());
        home.await_report("node-2", |report| {
            report["status"]["reason"] == "Recovered" && report["spec"]["class"] == "NodeUnresponsive"
        });
        assert_eq!(home.select("pods", "coroner.dev/probe"), [] as [Value; 0]);
        assert_eq!(apps.reports(), [] as [Value; 0], "the workloads are not blamed");
        let steps = [("action", "Cordon"), ("state", "InProgress")];
        assert_eq!(operator.metrics().sum("coroner_remediation_steps_total", &steps), 1.0);
        assert!(!api_list("/api/v1/namespaces/default/events?fieldSelector=reason%3DCordonInProgress").is_empty());
    }

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn suggest_writes_nothing_approve_waits_and_a_person_has_the_last_word() {
        let mut alone = Alone::begin();
        let (home, apps) = (Namespace::solo("approve"), Namespace::solo("approve-apps"));
        alone.wedge("node-2");
        apps.create(&on_node(pod("stuck", "sleep 999"), "node-2"));
        // With an administrator's rights, nothing but the mode holds it back.
        let mut suggesting = Operator::local(&home, config(&apps, json!({})), &kubeconfig());
        assert_eq!(await_state(&home, "node-2", "Suggested")["command"], "kubectl cordon node-2");
        throughout(seconds(3), "nothing is written", || {
            !is_cordoned("node-2") && home.list("pods").is_empty() && home.list("secrets").is_empty()
        });
        suggesting.kill();

        let probe = json!({"image": BUSYBOX, "command": ["true"]});
        let mut operator =
            Operator::local(&home, config(&apps, json!({"mode": "Approve", "probe": probe})), &kubeconfig());
        let proposal = await_state(&home, "node-2", "AwaitingApproval");
        assert!(!is_cordoned("node-2"));
        run(command("sh").args(["-c", proposal["command"].as_str().unwrap()]), "");
        await_state(&home, "node-2", "InProgress");
        assert!(is_cordoned("node-2") && node("node-2")["metadata"]["annotations"]["coroner.dev/approve"].is_null());

        // Coroner's mark survives this, but the cordon is no longer its own.
        operator.kill();
        kubectl(&["uncordon", "node-2"]);
        kubectl(&["cordon", "node-2"]);
        alone.heal("node-2");
        operator.restart();
        assert_eq!(await_state(&home, "node-2", "Abandoned")["guard"], "StandingBack");
        until("the mark is removed", || mark("node-2").is_null());
        throughout(seconds(5), "the person's cordon stays", || is_cordoned("node-2"));
    }

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn a_cordon_that_was_undone_between_two_installs_is_not_left_in_progress() {
        let mut alone = Alone::begin();
        let (home, apps) = (Namespace::solo("reinstall"), Namespace::solo("reinstall-apps"));
        alone.wedge("node-2");
        apps.create(&on_node(pod("stuck", "sleep 999"), "node-2"));
        let automatic = json!({"mode": "Automatic", "probe": {"image": BUSYBOX, "command": ["true"]}});
        let mut operator = Operator::local(&home, config(&apps, automatic), &kubeconfig());
        await_state(&home, "node-2", "InProgress");
        operator.kill();
        kubectl(&["uncordon", "node-2"]);
        kubectl(&["annotate", "node", "node-2", "coroner.dev/cordoned-"]);
        alone.heal("node-2");
        await_running(&apps, 1);

        // With the defaults, the journal is not read.
        let _reinstalled = Operator::local(&home, config(&apps, json!({})), &kubeconfig());
        let remediation = await_state(&home, "node-2", "Abandoned");
        assert_eq!(remediation["message"], "Coroner's cordon on the node is gone.");
        assert!(remediation["command"].is_null() && !is_cordoned("node-2"));
    }
}
