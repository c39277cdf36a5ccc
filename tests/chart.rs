//! What the chart renders. `tests/cluster/install.rs` has what it does on a cluster.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

use std::process::{Command, Output};

use serde_json::Value;

const REPO: &str = env!("CARGO_MANIFEST_DIR");
const PRODUCTION: &str = "--values=charts/coroner/examples/production.yaml";

fn template(helm: &str, args: &[&str]) -> Output {
    template_of("charts/coroner", helm, args)
}

fn template_of(chart: &str, helm: &str, args: &[&str]) -> Output {
    let tools = Command::new("hack/tools").arg(helm).current_dir(REPO).output().unwrap();
    assert!(tools.status.success(), "{tools:?}");
    Command::new(format!("{}/{helm}", String::from_utf8_lossy(&tools.stdout).trim()))
        .args(["template", "watcher", chart, "--namespace=ops", "--kube-version=1.30.0"])
        .args(args)
        .env("KUBECONFIG", "/dev/null")
        .current_dir(REPO)
        .output()
        .unwrap()
}

fn render(helm: &str, args: &[&str]) -> Vec<Value> {
    objects(&template(helm, args))
}

fn objects(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_saphyr::from_multiple(&String::from_utf8_lossy(&output.stdout)).unwrap()
}

fn find(kind: &str, args: &[&str]) -> Option<Value> {
    render("helm", args).into_iter().find(|object| object["kind"] == kind)
}

#[test]
fn it_renders_the_same_every_time_and_with_either_helm() {
    let args = [PRODUCTION, "--values=charts/coroner/examples/pinniped.yaml"];
    assert_eq!(template("helm", &args).stdout, template("helm", &args).stdout);
    assert_eq!(render("helm", &args), render("helm3", &args));
}

#[test]
fn a_mistyped_value_is_refused_by_name() {
    for (value, named) in [("replica=2", "replica"), ("config.remediation.cordon.mode=Auto", "mode")] {
        let output = template("helm", &["--set", value]);
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(named), "{output:?}");
    }
}

#[test]
fn the_crd_is_marked_against_pruning() {
    let annotations = &find("CustomResourceDefinition", &[]).unwrap()["metadata"]["annotations"];
    assert_eq!(annotations["helm.sh/resource-policy"], "keep");
    assert_eq!(annotations["argocd.argoproj.io/sync-options"], "Prune=false,Delete=false");
    assert_eq!(annotations["kustomize.toolkit.fluxcd.io/prune"], "disabled");
}

#[test]
fn every_field_of_the_crd_is_documented() {
    fn undocumented(path: &str, schema: &Value) -> Vec<String> {
        let fields = schema.get("items").unwrap_or(schema)["properties"].as_object().into_iter().flatten();
        let below = |(name, field): (&String, &Value)| {
            let path = format!("{path}.{name}");
            undocumented(&path, field).into_iter().chain(field["description"].is_null().then_some(path))
        };
        fields.flat_map(below).collect()
    }
    let crd = find("CustomResourceDefinition", &[]).unwrap();
    assert_eq!(undocumented("", &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]), [""; 0]);
}

#[test]
fn a_change_of_configuration_restarts_the_pods() {
    let template = |args| find("Deployment", args).unwrap()["spec"]["template"].take();
    assert_ne!(template(&[]), template(&["--set=config.thresholds.stuckAfter=1m"]));
}

#[test]
fn one_replica_has_no_disruption_budget_to_block_a_drain() {
    assert!(find("PodDisruptionBudget", &["--set=replicas=1"]).is_none());
    assert!(find("PodDisruptionBudget", &[]).is_some());
}

#[test]
fn two_replicas_are_spread_where_they_can_be() {
    let spec = find("Deployment", &[]).unwrap()["spec"].take();
    assert_eq!(spec["replicas"], 2);
    let spread = spec["template"]["spec"]["topologySpreadConstraints"].as_array().unwrap();
    assert!(spread.iter().any(|rule| rule["topologyKey"] == "kubernetes.io/hostname"));
    assert!(spread.iter().all(|rule| rule["whenUnsatisfiable"] == "ScheduleAnyway"));
}

#[test]
fn the_web_page_has_no_rights_and_stays_out_of_the_operators_selectors() {
    let is_of_page = |object: &Value| object["metadata"]["name"] == "watcher-coroner-ui";
    assert!(!render("helm", &[]).iter().any(is_of_page));
    let args = ["--values=charts/coroner/examples/ui-oauth2-proxy.yaml", "--set=networkPolicy.enabled=true"];
    let (page, rest): (Vec<_>, Vec<_>) = render("helm", &args).into_iter().partition(is_of_page);
    let own = |kind: &str| page.iter().find(|object| object["kind"] == kind).unwrap();
    let template = &own("Deployment")["spec"]["template"];
    assert_eq!(template["spec"]["automountServiceAccountToken"], false);
    assert_eq!(template["metadata"]["labels"]["app.kubernetes.io/name"], "coroner-ui");
    assert!(rest.iter().chain(&page).all(|object| !object["subjects"].to_string().contains("coroner-ui")));
    assert_eq!(own("Service")["spec"]["ports"][0]["targetPort"], "proxy");
    assert_eq!(own("NetworkPolicy")["spec"]["ingress"][0]["ports"][0]["port"], "proxy");
    assert_eq!(own("Ingress")["spec"]["tls"][0]["hosts"][0], own("Ingress")["spec"]["rules"][0]["host"]);
    assert_eq!(own("Role")["rules"][0]["resourceNames"][0], "watcher-coroner");
}

#[test]
fn the_web_page_is_the_same_when_the_released_values_are_reused() {
    // What --reuse-values renders: this chart, with the released one's defaults.
    let folder = tempfile::tempdir().unwrap();
    let script =
        r#"cp -R charts/coroner "$0" && tar -xzf tests/released/coroner-0.1.0.tgz -C "$0" coroner/values.yaml"#;
    assert!(Command::new("sh").args(["-c", script]).arg(folder.path()).current_dir(REPO).status().unwrap().success());
    let reused = folder.path().join("coroner");
    let page = |chart: &str, args: &[&str]| {
        let mut all = objects(&template_of(chart, "helm", args));
        all.retain(|object| object["metadata"]["name"] == "watcher-coroner-ui");
        all
    };
    for (args, replicas, has_readers) in [
        (&["--set=ui.enabled=true"][..], 1, true),
        (&["--values=charts/coroner/examples/ui-oauth2-proxy.yaml"], 1, true),
        (&["--set=ui.enabled=true,ui.replicas=0", "--set-json=ui.leaseReaders=[]"], 0, false),
    ] {
        let upgraded = page(reused.to_str().unwrap(), args);
        assert_eq!(upgraded, page("charts/coroner", args));
        let own = |kind: &str| upgraded.iter().find(|object| object["kind"] == kind);
        assert_eq!(own("Deployment").unwrap()["spec"]["replicas"], replicas);
        assert_eq!(own("RoleBinding").is_some(), has_readers);
    }
}

#[test]
fn notifications_link_to_the_web_pages_ingress() {
    let url = |value: &str| {
        let map = find("ConfigMap", &["--values=charts/coroner/examples/ui-oauth2-proxy.yaml", "--set", value]);
        let config: Value = serde_saphyr::from_str(map.unwrap()["data"]["config.yaml"].as_str().unwrap()).unwrap();
        config["ui"]["url"].clone()
    };
    assert_eq!(url("ui.ingress.host=ops.example.com"), "https://ops.example.com");
    assert_eq!(url("config.ui.url=https://own.example.com"), "https://own.example.com");
    for value in ["ui.enabled=false", "ui.ingress.enabled=false", "ui.ingress.host=*.example.com"] {
        assert_eq!(url(value), Value::Null, "{value}");
    }
}

#[test]
fn on_openshift_the_web_page_leaves_its_ids_to_admission() {
    let all = render("helm", &["--set=ui.enabled=true", "--api-versions=security.openshift.io/v1"]);
    let is_page =
        |object: &&Value| object["kind"] == "Deployment" && object["metadata"]["name"] == "watcher-coroner-ui";
    let pod = all.iter().find(is_page).unwrap()["spec"]["template"]["spec"].to_string();
    assert!(pod.contains("runAsNonRoot") && !pod.contains("65532"), "{pod}");
}

#[test]
fn the_workloads_namespace_survives_scraping() {
    let monitor = find("ServiceMonitor", &[PRODUCTION]).unwrap();
    assert_eq!(monitor["spec"]["endpoints"][0]["honorLabels"], true);
    let restoring = &monitor["spec"]["endpoints"][0]["metricRelabelings"][0];
    assert_eq!([&restoring["sourceLabels"][0], &restoring["targetLabel"]], ["exported_namespace", "namespace"]);
    assert_eq!(monitor["metadata"]["labels"]["release"], "kube-prometheus-stack");
}

#[test]
fn on_openshift_the_default_ids_are_left_to_admission() {
    const OPENSHIFT: &str = "--api-versions=security.openshift.io/v1";
    let ids = |args: &[&str]| {
        let context = find("Deployment", args).unwrap()["spec"]["template"]["spec"]["securityContext"].take();
        assert_eq!(context["runAsNonRoot"], true);
        ["runAsUser", "runAsGroup", "fsGroup"].map(|key| context[key].as_i64())
    };
    assert_eq!(ids(&[]), [Some(65532); 3]);
    assert_eq!(ids(&[OPENSHIFT]), [None; 3]);
    assert_eq!(ids(&[OPENSHIFT, "--set=podSecurityContext.fsGroup=1000700000"]), [None, None, Some(1_000_700_000)]);
    let with_probes = find("ConfigMap", &[OPENSHIFT, "--set=config.remediation.cordon.mode=Approve"]).unwrap();
    assert!(with_probes["data"].to_string().contains("runAsUser: 0"), "{with_probes}");
}

#[test]
fn the_network_policy_opens_what_the_configuration_needs_and_no_more() {
    let egress = |value| find("NetworkPolicy", &[PRODUCTION, "--set", value]).unwrap()["spec"]["egress"].to_string();
    let local = egress("config.archive.url=file:///archive");
    assert!(local.contains("5353") && !local.contains("169.254") && !local.contains(":80,"), "{local}");
    let cloud = egress("config.archive.url=s3://logs,config.archive.options.aws_endpoint=http://minio:9000");
    assert!(["169.254.170.23/32", "169.254.169.254/32", "9000"].iter().all(|part| cloud.contains(part)), "{cloud}");
}

#[test]
fn the_alerts_follow_the_values() {
    let values = [
        PRODUCTION,
        "--set=config.metrics.teamLabels={example.com/squad},prometheusRule.keepLabels={region}",
        "--set=prometheusRule.failedRunWindowSeconds=1209600,prometheusRule.alertLabels.tier=batch",
        "--set=prometheusRule.disabled={CoronerLosingLogs}",
    ];
    let rules = find("PrometheusRule", &values).unwrap()["spec"].take();
    let run_failed = &rules["groups"][0]["rules"][0];
    let expression = run_failed["expr"].as_str().unwrap();
    for part in ["by (region, label_example_com_squad, namespace, ", r#"{job="watcher-coroner"}"#, "< 1209600"] {
        assert!(expression.contains(part), "{expression}");
    }
    assert_eq!(run_failed["labels"]["tier"], "batch");
    for absent in ["CoronerLosingLogs", "label_team", "(cluster", r#"\"coroner\""#] {
        assert!(!rules.to_string().contains(absent), "{absent}");
    }
}

#[test]
fn alerts_that_are_pushed_have_no_rule_and_keep_the_rules_settings() {
    let values = [
        PRODUCTION,
        "--values=charts/coroner/examples/notifications.yaml",
        "--set=prometheusRule.failedRunWindowSeconds=600,prometheusRule.alertLabels.tier=batch,networkPolicy.enabled=true",
        "--set=prometheusRule.alertLabels.namespace=monitoring,prometheusRule.disabled={CoronerRunFailed}",
    ];
    let objects = render("helm3", &values);
    let of = |kind: &str| objects.iter().find(|object| object["kind"] == kind).unwrap();
    let rules = of("PrometheusRule").to_string();
    let has = ["CoronerRunFailed", "CoronerWorkloadFailing", "CoronerNode", "CoronerDown"].map(|it| rules.contains(it));
    assert_eq!(has, [false, false, false, true]);
    let config: Value = serde_saphyr::from_str(of("ConfigMap")["data"]["config.yaml"].as_str().unwrap()).unwrap();
    assert_eq!(config["notifications"]["labels"], serde_json::json!({"cluster": "prod"}));
    let pushed = &config["notifications"]["alertmanager"];
    assert_eq!(pushed["labels"], serde_json::json!({"namespace": "monitoring", "tier": "batch"}));
    assert_eq!(pushed["disabled"], serde_json::json!(["CoronerRunFailed"]));
    assert_eq!(config["notifications"]["failedRunWindow"], "600s");
    assert_eq!(of("NetworkPolicy")["spec"]["egress"][1]["ports"][0]["port"], 9093);
    let may_record = |objects: &[Value]| objects.iter().any(|object| object["rules"].to_string().contains("-notified"));
    assert!(may_record(&objects) && !may_record(&render("helm", &[PRODUCTION])));
}
