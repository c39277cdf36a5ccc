//! Real outages: each test stops something that the whole cluster needs, or measures what a busy one would disturb.

mod alone {
    use std::{collections::BTreeSet, fs, path::Path};

    use super::super::*;
    use crate::nodes::on_node;

    /// CoreDNS and kube-proxy, until dropped.
    struct Network(Alone);

    impl Network {
        fn up() -> Self {
            let network = Self(Alone::begin());
            hack(&["network", "up"]);
            network
        }
    }

    impl Drop for Network {
        fn drop(&mut self) {
            attempt(command("hack/cluster").args(["network", "down"]), "").ok();
        }
    }

    /// Makes an image of busybox and the C library, and gives the folder that holds the rest of PostgreSQL.
    fn prepare_postgres() -> String {
        let tools = run(command("hack/tools").arg("postgres"), "");
        let program = fs::canonicalize(Path::new(tools.trim()).join("postgres")).unwrap();
        let prefix = program.ancestors().nth(2).unwrap().to_str().unwrap().to_owned();
        let script = r#"root=$(mktemp -d); trap 'rm -r "$root"' EXIT; cp -a "$CORONER_CLUSTER_DIR/busybox/." "$root"
            ldd "$0"/bin/{postgres,psql,initdb} | grep -o '/[^ ]* ' | grep -v "^$0" | sort -u | xargs cp -L --parents -t "$root"
            echo postgres:x:999:999::/tmp:/bin/sh >"$root/etc/passwd"
            hack/cluster image docker.io/library/postgres:lab "$root" null 999"#;
        run(command("bash").args(["-ec", script, &prefix]), "");
        prefix
    }

    fn with_postgres(workload: Value, prefix: &str, more: Value) -> Value {
        let main = merged(workload["spec"]["template"]["spec"]["containers"][0].clone(), more);
        let main = merged(
            main,
            json!({
                "image": "postgres:lab", "env": [{"name": "PATH", "value": format!("{prefix}/bin:/bin")}],
                "volumeMounts": [{"name": "programs", "mountPath": prefix, "readOnly": true}, {"name": "data", "mountPath": "/data"}],
            }),
        );
        let volumes = json!([{"name": "programs", "hostPath": {"path": prefix}}, {"name": "data", "emptyDir": {}}]);
        in_pods(workload, json!({"containers": [main], "volumes": volumes}))
    }

    /// Serves on 8080 for as long as `check` succeeds.
    fn client(name: &str, check: &str) -> Value {
        let script = format!("{check} || exit 1; httpd -p 8080 -h /bin; while sleep 1; do {check} || exit 1; done");
        server(name, 1, &script, false)
    }

    fn fetch(url: &str) -> String {
        format!("wget -q -O /dev/null http://{url}/sh")
    }

    #[test]
    #[ignore = "needs the test cluster: run make test-faults"]
    fn slow_a_dead_database_is_one_notification_and_an_unrelated_failure_another() {
        let (_network, prefix) = (Network::up(), prepare_postgres());
        let (data, shop) = (Namespace::solo("data"), Namespace::solo("shop"));
        let config = json!({"thresholds": null, "watch": {"namespaces": [data.name, shop.name]}});
        let operator = Operator::local(&data, config, &kubeconfig());
        let monitoring = Monitoring::start(&operator, 9300, &[]);

        let script = "[ -e /data/pg ] || { initdb -N -U postgres /data/pg && echo 'host all all all trust' >>/data/pg/pg_hba.conf; }
            exec postgres -D /data/pg -h '*' -k /tmp";
        let listens = json!({"ports": [{"containerPort": 5432}], "readinessProbe": {"tcpSocket": {"port": 5432}, "periodSeconds": 2}});
        let postgres = merged(
            deployment("postgres", 1, script),
            json!({"kind": "StatefulSet", "spec": {"serviceName": "postgres"}}),
        );
        create_all(&data, vec![with_postgres(postgres, &prefix, listens), service("postgres", "postgres", 5432, 5432)]);
        data.await_object("pods", "postgres-0", |pod| has_condition(pod, "Ready"));
        let address = data.get("services", "postgres").unwrap()["spec"]["clusterIP"].as_str().unwrap().to_owned();
        let query = |name, host: &str| {
            with_postgres(
                client(name, &format!("psql -h {host} -U postgres -c 'select 1' >/dev/null")),
                &prefix,
                json!({}),
            )
        };
        let (short, full) = (format!("postgres.{data}"), format!("postgres.{data}.svc.cluster.local"));
        // Ready Pods take a moment to reach each node's rules.
        shop.create(&with_postgres(
            job("wait", &format!("until pg_isready -h {short}; do sleep 1; done")),
            &prefix,
            json!({}),
        ));
        shop.await_object("jobs", "wait", |job| has_condition(job, "Complete"));
        let direct = ["api", "cart", "orders", "billing", "stock"];
        let mut clients: Vec<_> =
            direct.iter().zip([&short, &full, &address].iter().cycle()).map(|(name, host)| query(name, host)).collect();
        clients.push(service("api", "api", 80, 8080));
        create_all(&shop, clients);
        direct.iter().for_each(|name| await_ready(&shop, name));
        shop.create(&client("web", &fetch("api")));
        await_ready(&shop, "web");

        data.kubectl(&[
            "exec",
            "postgres-0",
            "--",
            "sh",
            "-c",
            "echo broken >/data/pg/global/pg_control; kill -QUIT 1",
        ]);
        let killed = jiff::Timestamp::now();
        shop.create(&deployment("mailer", 1, "wget -q http://10.200.0.1:25"));

        let workload = |it: &Notified| it.alert["labels"]["workload"].as_str().unwrap().to_owned();
        let heard = |root: String| monitoring.received(move |alert| alert["labels"]["root"] == root);
        let outage = eventually("the outage is notified", || {
            Some(heard(format!("{data}/postgres"))).filter(|it| !it.is_empty())
        });
        println!("the notification came {:#} after the database died", outage[0].arrived.duration_since(killed));
        let expected: BTreeSet<_> = direct.into_iter().chain(["postgres", "web"]).map(String::from).collect();
        assert_eq!(outage.iter().map(workload).collect::<BTreeSet<_>>(), expected);
        until("the unrelated failure is notified", || !heard(format!("{shop}/mailer")).is_empty());
        // Longer than the group's interval.
        throughout(seconds(135), "there are two notifications, and no third", || {
            monitoring.received(|_| true).iter().map(|it| it.arrived).collect::<BTreeSet<_>>().len() == 2
        });
        assert_eq!(heard(format!("{shop}/mailer")).iter().map(workload).collect::<Vec<_>>(), ["mailer"]);
        let mut expected: Vec<_> =
            direct.iter().chain(&["web"]).map(|name| (*name, "no Ready endpoint", "postgres")).collect();
        expected.push(("mailer", "", ""));
        assert_everywhere(&shop, &[&data.name], &expected);
        println!("{}{}", coroner(&["list", "-A"]), coroner(&["explain", "-n", &data.name, "sts/postgres"]));
    }

    #[test]
    #[ignore = "needs the test cluster: run make test-faults"]
    fn slow_failing_dns_is_the_root_of_those_who_lose_it_but_not_of_a_typo() {
        let _network = Network::up();
        let shop = Namespace::solo("dns");
        let _operator =
            Operator::local(&shop, json!({"watch": {"namespaces": [shop.name, "kube-system"]}}), &kubeconfig());
        create_all(&shop, vec![client("files", "true"), service("files", "files", 80, 8080)]);
        await_ready(&shop, "files");
        shop.create(&job("outside", &fetch("files.example.com")));
        shop.await_cause("outside", "DnsFailure");
        assert_eq!(root(&shop.await_diagnosis("outside")), "");
        shop.kubectl(&["delete", "job", "outside"]);

        let breaks = r#"[{"op": "replace", "path": "/spec/template/spec/containers/0/args/1", "value": "/absent"}]"#;
        kubectl(&["-n", "kube-system", "patch", "deployment", "coredns", "--type=json", "-p", breaks]);
        let on_dns = || {
            api_list("/apis/coroner.dev/v1alpha1/namespaces/kube-system/failurereports").into_iter().find(is_diagnosed)
        };
        let coredns = eventually("CoreDNS is reported", on_dns);
        create_all(
            &shop,
            vec![
                job("first", &fetch("files")),
                job("second", &fetch("files.example.com")),
                job("typo", &fetch("fiels")),
            ],
        );
        for name in ["first", "second"] {
            shop.await_report(name, |report| root(report) == "coredns" && has_link(report, &coredns));
        }
        assert_eq!(root(&shop.await_report("typo", |report| summary(report).ends_with("but there is files."))), "");
        let expected = [("first", "DNS", "coredns"), ("second", "DNS", "coredns"), ("typo", "but there is files.", "")];
        assert_everywhere(&shop, &["kube-system"], &expected);
        kubectl(&["-n", "kube-system", "delete", "failurereports", "--all"]);
    }

    #[test]
    #[ignore = "needs the test cluster: run make test-faults"]
    fn slow_a_cycle_has_one_root_and_a_chain_ends_at_a_dead_node_only_on_evidence() {
        let network = Network::up();
        let (home, shop) = (Namespace::solo("chain-home"), Namespace::solo("chain"));
        let _operator =
            Operator::local(&home, json!({"watch": {"namespaces": [shop.name], "nodes": true}}), &kubeconfig());
        let mut objects = vec![on_node(client("files", "true"), "node-3"), service("files", "files", 80, 8080)];
        for (name, other) in [("hen", "egg"), ("egg", "hen")] {
            objects.extend([on_node(client(name, &fetch(other)), "node-1"), service(name, name, 80, 8080)]);
        }
        // These two name each other too, and fail while the node is dead, but one of them has a fault of its own.
        let own_fault = "echo 'using http://waiter:80'; echo 'FATAL invalid value for TIMEOUT'; exit 1";
        for (name, workload) in
            [("cook", server("cook", 1, own_fault, false)), ("waiter", client("waiter", &fetch("cook")))]
        {
            objects.extend([on_node(workload, "node-1"), service(name, name, 80, 8080)]);
        }
        create_all(&shop, objects);
        assert_one_cycle_everywhere(&shop);

        await_ready(&shop, "files");
        shop.create(&on_node(client("web", &fetch("files")), "node-1"));
        await_ready(&shop, "web");
        hack(&["freeze", "node-3", "kubelet"]);
        let node = home.await_cause("node-3", "NodeNotReady");
        shop.await_report("web", |report| root(report) == "node-3" && has_link(report, &node));
        let expected =
            [("web", "no Ready endpoint", "node-3"), ("waiter", "no Ready endpoint", "cook"), ("cook", "TIMEOUT", "")];
        for one in &expected {
            shop.await_report(one.0, |report| is_as(report, one));
        }
        assert_diagnosed(&shop, &OneOff { kinds: "services,nodes", ..OneOff::default() }, &expected);
        network.0.heal("node-3");
    }

    #[test]
    #[ignore = "needs the test cluster: run make test-faults"]
    fn slow_a_stopped_scheduler_is_one_incident() {
        struct Stopped;
        impl Drop for Stopped {
            fn drop(&mut self) {
                attempt(command("hack/cluster").args(["start", "scheduler"]), "").ok();
            }
        }
        let (_alone, shop) = (Alone::begin(), Namespace::solo("unscheduled"));
        let operator =
            Operator::local(&shop, json!({"thresholds": {"stuckAfter": "5s", "alertAfter": "1s"}}), &kubeconfig());
        let stopped = Stopped;
        hack(&["stop", "scheduler"]);
        create_all(&shop, vec![deployment("web", 2, IDLE), job("backup", "true")]);
        for name in ["web", "backup"] {
            shop.await_report(name, |it| {
                it["status"]["diagnosis"]["cause"] == "SchedulerUnavailable" && root(it) == "kube-scheduler"
            });
        }
        until("both alert with one root", || {
            operator.metrics().sum("coroner_workload_impact", &[("root", "kube-system/kube-scheduler")]) == 3.0
        });
        let (now, config) = (jiff::Timestamp::now().to_string(), Some(json!({"thresholds": {"stuckAfter": "5s"}})));
        let how = OneOff { kinds: KINDS, config, args: &["--at", &now], ..OneOff::default() };
        assert_diagnosed(&shop, &how, &[("web", "", "kube-scheduler"), ("backup", "", "kube-scheduler")]);
        drop(stopped);
        shop.await_report("web", |report| report["status"]["reason"] == "Recovered");
    }
}

#[test]
#[ignore = "needs the test cluster: run make test-faults"]
fn slow_without_permission_a_report_stays_as_it_was() {
    use super::*;
    let shop = Namespace::solo("no-lookups");
    let operator = Operator::install(&shop, json!({"rbac": {"lookups": false}}));
    create_all(
        &shop,
        vec![server("db", 0, IDLE, true), service("db", "db", 5432, 8080), job("api", &refused("db:5432"))],
    );
    until("the operator has tried", || operator.log().contains("permission to list services"));
    let report = shop.await_cause("api", "DependencyUnreachable");
    assert_eq!(summary(&report), "A service that the program depends on refuses connections at db:5432.");
    assert!(report["spec"]["dependency"].is_null() && root(&report).is_empty());
}
