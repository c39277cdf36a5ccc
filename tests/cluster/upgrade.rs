//! An upgrade from the chart that was last released, which `tests/released` holds.

mod alone {
    use std::fs;

    use crate::support::*;

    const RELEASED_CHART: &str = "tests/released/coroner-0.1.0.tgz";

    /// Stores what the released operator stored, and gives it as the API server has it.
    fn store_reports(namespace: &Namespace) -> Vec<Value> {
        let list = fs::read(format!("{REPO}/tests/stored/v1alpha1.json")).unwrap();
        let mut list: Value = serde_json::from_slice(&list).unwrap();
        for report in list["items"].as_array_mut().unwrap() {
            report["metadata"]["namespace"] = json!(namespace.name);
            let (name, manifest) = (report["metadata"]["name"].as_str().unwrap(), report.to_string());
            let create = || attempt(command("kubectl").args(["create", "-f", "-"]), &manifest).ok();
            eventually("the CRD is served", create);
            let status = json!({"status": report["status"]}).to_string();
            namespace.kubectl(&["patch", "failurereport", name, "--subresource=status", "--type=merge", "-p", &status]);
        }
        namespace.reports()
    }

    fn upgrade_with_reports_stored(flag: &str) {
        let _alone = Alone::begin();
        let namespace = Namespace::solo("upgrade");
        let config = json!({"watch": {"namespaces": [namespace.name]}, "reports": {"retention": "3000d"}});
        let values = merged(test_values(), json!({"replicas": 0, "crds": {"enabled": true}, "config": config}));
        let helm = |args: &[&str], input: &str| run(command("helm").args(["-n", &namespace.name]).args(args), input);

        kubectl(&["delete", "crd", "failurereports.coroner.dev", "failurerules.coroner.dev", "--ignore-not-found"]);
        helm(&["install", "coroner", RELEASED_CHART, "-f", "-"], &values.to_string());
        let before = store_reports(&namespace);
        assert_eq!(before.len(), 3);

        helm(&["upgrade", "coroner", "charts/coroner", flag, "--set", "replicas=1"], "");
        namespace.create(&job("train", "cat /no/such/file"));
        namespace.await_cause("train", "MissingFile");
        for old in &before {
            let name = old["metadata"]["name"].as_str().unwrap();
            let is_diagnosed_again = |report: &Value| report["status"]["rulesVersion"] != old["status"]["rulesVersion"];
            let new = namespace.await_object("failurereports", name, is_diagnosed_again);
            assert_eq!((&new["metadata"]["uid"], &new["spec"]), (&old["metadata"]["uid"], &old["spec"]));
            assert_eq!(new["status"]["diagnosis"]["cause"], old["status"]["diagnosis"]["cause"]);
        }
        let log = namespace.kubectl(&["logs", "deployment/coroner"]);
        assert!(!log.contains("WARN") && !log.contains("ERROR"), "{log}");
        helm(&["uninstall", "coroner"], "");
    }

    #[test]
    #[ignore = "needs the test cluster: run make test-faults"]
    fn slow_an_upgrade_with_the_new_defaults_loses_nothing() {
        upgrade_with_reports_stored("--reset-then-reuse-values");
    }

    /// With this flag the templates see the old chart's values, and none that has been added since.
    #[test]
    #[ignore = "needs the test cluster: run make test-faults"]
    fn slow_an_upgrade_that_reuses_the_old_values_loses_nothing() {
        upgrade_with_reports_stored("--reuse-values");
    }
}
