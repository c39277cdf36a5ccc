//! Every cause that a real cluster can produce with the programs at hand, from the failure to the stored diagnosis.

use std::{fs, time::Instant};

use serde::Deserialize;

use crate::support::*;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Row {
    name: String,
    cause: String,
    says: String,
    omits: Option<String>,
    kind: String,
    script: Option<String>,
    metadata: Option<Value>,
    spec: Option<Value>,
    pod: Option<Value>,
    container: Option<Value>,
    others: Vec<Value>,
    delete: bool,
    rival: bool,
    start_up: bool,
}

impl Row {
    fn manifest(&self) -> Value {
        let or_empty = |patch: &Option<Value>| patch.clone().unwrap_or(json!({}));
        let main = merged(container("main", self.script.as_deref().unwrap_or("sleep 600")), or_empty(&self.container));
        let containers: Vec<_> = [&main].into_iter().chain(&self.others).collect();
        let pod_spec = merged(json!({"containers": containers}), or_empty(&self.pod));
        let templated = || merged(json!({"template": {"spec": pod_spec}}), or_empty(&self.spec));
        let (base, spec) = match self.kind.as_str() {
            "Job" => (job(&self.name, ""), templated()),
            "Deployment" => (deployment(&self.name, 1, ""), templated()),
            _ => (pod(&self.name, ""), pod_spec.clone()),
        };
        merged(base, json!({"metadata": or_empty(&self.metadata), "spec": spec}))
    }

    fn is_met_by(&self, report: &Value) -> bool {
        let diagnosis = &report["status"]["diagnosis"];
        let text = diagnosis.to_string();
        report["spec"]["subject"]["name"] == *self.name
            && diagnosis["cause"] == *self.cause
            && text.contains(&self.says)
            && self.omits.as_ref().is_none_or(|words| !text.contains(words))
    }
}

/// Two real registries, of which one is empty and one wants a password, and a stub that answers 429.
fn serve_registries() {
    hack(&["serve", "registry", "5001"]);
    let passwords = format!("REGISTRY_AUTH_HTPASSWD_PATH={}", cluster_dir().join("causes.htpasswd").display());
    hack(&["serve", "registry", "5002", "REGISTRY_AUTH=htpasswd", "REGISTRY_AUTH_HTPASSWD_REALM=test", &passwords]);
    let script = cluster_dir().join("busy-registry.sh");
    let reply = r"HTTP/1.1 429 Too Many Requests\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    fs::write(&script, format!("sed -n '/^.$/q'; printf '{reply}'")).unwrap();
    let listen = format!("TCP-LISTEN:5003,bind={GATEWAY},fork,reuseaddr");
    hack(&["start", "busy-registry", "socat", &listen, &format!("EXEC:sh {}", script.display())]);
}

const SURROUNDINGS: &str = "
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: causes-unconfigured}, handler: unconfigured}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: causes-urgent}, value: 1000}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: widgets}, spec: {hard: {requests.example.com/widget: 1}}}
";

#[test]
#[ignore = "needs the test cluster: run make test"]
fn each_cause_is_named() {
    let table = include_str!("causes/table.yaml").replace("GATEWAY", GATEWAY);
    let rows: Vec<Row> = serde_saphyr::from_str(&table).unwrap();
    serve_registries();
    let namespace = Namespace::solo("causes");
    let _operator = Operator::local(&namespace, json!({"thresholds": {"stuckAfter": "20s"}}), &kubeconfig());
    namespace.apply(&format!("---{SURROUNDINGS}"));
    let manifests: Vec<_> = rows.iter().map(Row::manifest).collect();
    namespace.apply(&json!({"apiVersion": "v1", "kind": "List", "items": manifests}).to_string());

    for row in rows.iter().filter(|row| row.delete || row.rival) {
        namespace.await_object("pods", &row.name, |pod| has_condition(pod, "Ready"));
        if row.delete {
            namespace.kubectl(&["delete", "pod", &row.name, "--wait=false"]);
        } else {
            let urgent = json!({"metadata": {"name": "rival"}, "spec": {"priorityClassName": "causes-urgent"}});
            namespace.create(&merged(row.manifest(), urgent));
        }
    }

    let unmet = unmet(&namespace, rows);
    namespace.kubectl(&["patch", "pod", "finalized", "--type=merge", "-p", r#"{"metadata":{"finalizers":null}}"#]);
    assert!(unmet.is_empty(), "{}", unmet.join("\n"));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_start_errors_are_named_under_crun_as_under_runc() {
    need_tools(&["crun"]);
    apply("{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: crun}, handler: crun}");
    let mut rows: Vec<Row> = serde_saphyr::from_str(include_str!("causes/table.yaml")).unwrap();
    rows.retain(|row| row.start_up);
    let namespace = Namespace::solo("crun");
    let _operator = Operator::local(&namespace, json!({"thresholds": {"stuckAfter": "20s"}}), &kubeconfig());
    for row in &mut rows {
        row.pod = Some(merged(row.pod.take().unwrap_or_default(), json!({"runtimeClassName": "crun"})));
        namespace.create(&row.manifest());
    }
    let unmet = unmet(&namespace, rows);
    assert!(unmet.is_empty(), "{}", unmet.join("\n"));
    let report = namespace.reports_on("no-command")[0].to_string();
    assert!(report.contains("executable file `pyton` not found"), "these are not crun's words: {report}");
}

/// Waits for the rows' diagnoses, and describes those that do not come.
fn unmet(namespace: &Namespace, mut rows: Vec<Row>) -> Vec<String> {
    let start = Instant::now();
    let reports = eventually_within(seconds(300), "the reports can be listed", || {
        let reports = namespace.reports();
        rows.retain(|row| !reports.iter().any(|report| row.is_met_by(report)));
        (rows.is_empty() || start.elapsed() > seconds(200)).then_some(reports)
    });
    let unmet = rows.iter().map(|row| {
        let own = reports.iter().filter(|report| report["spec"]["subject"]["name"] == *row.name);
        let found: Vec<_> = own.map(|report| report["status"]["diagnosis"].to_string()).collect();
        format!("{} should be {}, and is {}", row.name, row.cause, found.join(" and "))
    });
    unmet.collect()
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_real_clients_troubles_with_the_api_server_are_named() {
    let namespace = Namespace::new("api-causes");
    let program = run(command("sh").args(["-c", "command -v kubectl"]), "");
    run(command("hack/dev-image").args([program.trim(), "kubectl:lab"]), "");
    let rows = [
        ("denied", "RbacDenied", true, "get secrets"),
        ("removed", "RemovedApi", true, "get podsecuritypolicies.v1beta1.policy"),
        ("untrusted", "TlsFailure", false, "get pods --token none --server https://10.96.0.1"),
        ("closed", "ApiServerUnreachable", false, "get pods --token none --server https://10.96.0.1:1"),
    ];
    for (name, _, has_token, arguments) in rows {
        let client = json!({"name": "main", "image": "kubectl:lab", "args": arguments.split(' ').collect::<Vec<_>>()});
        let spec = json!({"containers": [client], "automountServiceAccountToken": has_token});
        namespace.create(&merged(pod(name, ""), json!({"spec": spec})));
    }
    for (name, cause, ..) in rows {
        namespace.await_cause(name, cause);
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_real_programs_panic_and_missing_library_are_named() {
    let namespace = Namespace::new("program-causes");
    let root = tempfile::TempDir::new().unwrap();
    let program = root.path().join("panics");
    let source = "fn main() { println!(\"{}\", [1][std::env::args().count()]) }";
    run(command("rustc").args(["-", "-o"]).arg(&program), source);
    run(command("hack/dev-image").arg(&program).arg("panics:lab"), "");
    let copy_loader = "cp --parents -L $(ldd \"$0/panics\" | grep -v '=>' | grep -o '/[^ ]*') \"$0\"";
    run(command("sh").args(["-c", copy_loader]).arg(root.path()), "");
    hack(&["image", "docker.io/library/unlinked:lab", root.path().to_str().unwrap(), r#"["/panics"]"#]);
    for (name, cause) in [("panics", "UnhandledException"), ("unlinked", "MissingModule")] {
        let main = json!({"name": "main", "image": format!("{name}:lab")});
        namespace.create(&merged(pod(name, ""), json!({"spec": {"containers": [main]}})));
        namespace.await_cause(name, cause);
    }
}

mod alone {
    use super::*;

    const TAINT: &str = "node-role.kubernetes.io/control-plane:NoSchedule";

    /// Makes `node-1` look like a control-plane node until dropped.
    struct ControlPlane;

    impl ControlPlane {
        fn taint() -> Self {
            kubectl(&["taint", "--overwrite", "node", "node-1", TAINT]);
            Self
        }
    }

    impl Drop for ControlPlane {
        fn drop(&mut self) {
            try_kubectl(&["taint", "node", "node-1", &format!("{TAINT}-")]).ok();
        }
    }

    /// Stands in for system Pods, and leaves three quarters of a core on the node.
    fn system_pod(node: &Value) -> Value {
        let name = node["metadata"]["name"].as_str().unwrap();
        let cores: u32 = node["status"]["allocatable"]["cpu"].as_str().unwrap().parse().unwrap();
        let resources = json!({"resources": {"requests": {"cpu": format!("{}m", cores * 1000 - 750)}}});
        let containers = [merged(container("main", "trap exit TERM; sleep 600 & wait"), resources)];
        let metadata = json!({"labels": {"tier": "system"}});
        merged(pod(name, ""), json!({"metadata": metadata, "spec": {"nodeName": name, "containers": containers}}))
    }

    #[test]
    #[ignore = "needs the test cluster: run make test"]
    fn a_job_on_a_small_cluster_whose_hook_then_fails_gets_two_findings() {
        let _alone = Alone::begin();
        let namespace = Namespace::solo("small-cluster");
        let config = json!({"watch": {"nodes": true}, "thresholds": {"stuckAfter": "5s"}});
        let _operator = Operator::local(&namespace, config, &kubeconfig());
        let _control_plane = ControlPlane::taint();
        for worker in api_list("/api/v1/nodes").iter().filter(|node| node["metadata"]["name"] != "node-1") {
            namespace.create(&system_pod(worker));
        }
        let settings = json!({
            "resources": {"limits": {"cpu": "1"}},
            "lifecycle": {"postStart": {"exec": {"command": ["/bin/sh postStart.sh"]}}},
        });
        let work = Row { name: "work".into(), kind: "Job".into(), container: Some(settings), ..Row::default() };
        namespace.create(&work.manifest());
        let pinned = json!({"spec": {"nodeSelector": {"kubernetes.io/hostname": "node-1"}}});
        namespace.create(&merged(pod("pinned", "true"), pinned));

        let pending = namespace.await_cause("work", "InsufficientResources")["status"]["diagnosis"].clone();
        let said = format!("{} {}", pending["summary"], pending["suggestions"]);
        assert!(said.contains("a whole core") && said.contains("system Pods"), "{said}");
        assert!(said.contains("cpu: 500m") && !said.contains("taint"), "{said}");
        let tainted = namespace.await_cause("pinned", "UntoleratedTaint");
        assert!(tainted["status"]["diagnosis"]["summary"].as_str().unwrap().contains("control-plane"), "{tainted}");

        namespace.kubectl(&["delete", "pods", "-l", "tier=system", "--wait=false"]);
        let status = namespace.await_cause("work", "PostStartHookFailed")["status"].clone();
        assert!(status["diagnosis"]["summary"].as_str().unwrap().contains("separate elements"), "{status}");
        let others: Vec<_> = status["findings"].as_array().unwrap().iter().map(|finding| &finding["cause"]).collect();
        assert_eq!(others, ["InsufficientResources"]);
        assert_eq!(namespace.reports_on("work").len(), 1);
    }
}
