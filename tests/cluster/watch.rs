//! `coroner watch` around real Helm, with no operator and only the rights of `view`.

use std::{
    fs::{self, File},
    process::{Child, Command},
};

use tempfile::TempDir;

use crate::support::*;

/// Helm's time-outs. The next is tried only if the machine was too busy for the Pod to start in time.
const TIMEOUTS: [&str; 3] = ["8s", "30s", "90s"];

struct Stage {
    namespace: Namespace,
    folder: TempDir,
}

struct Watch<'a> {
    stage: &'a Stage,
    child: Child,
}

impl Stage {
    fn new(prefix: &str) -> Self {
        let namespace = Namespace::solo(prefix);
        namespace.kubectl(&["create", "rolebinding", "viewer", "--clusterrole", "view", "--user", "viewer"]);
        until("the binding holds", || namespace.try_kubectl(&["get", "pods", "--as", "viewer"]).is_ok());
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join("chart/templates")).unwrap();
        fs::write(folder.path().join("chart/Chart.yaml"), "{apiVersion: v2, name: shop, version: 1.0.0}").unwrap();
        Self { namespace, folder }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn coroner(&self) -> Command {
        let mut coroner = command(BINARY);
        coroner.args(["watch", "--as", "viewer"]).env_remove("COLUMNS").env_remove("GITHUB_ACTIONS");
        coroner.stdout(File::create(self.path("out")).unwrap()).stderr(File::create(self.path("err")).unwrap());
        coroner
    }

    /// Coroner learns the namespace from Helm's flags.
    fn helm(&self, object: &Value, flags: &[&str]) -> Command {
        fs::write(self.path("chart/templates/object.yaml"), object.to_string()).unwrap();
        let mut coroner = self.coroner();
        coroner.args(["--", "helm", "upgrade", "--install", "shop", &self.path("chart"), "--wait"]);
        coroner.args(["-n", &self.namespace.name]).args(flags);
        coroner
    }

    fn start(&self, command: &mut Command) -> Watch<'_> {
        Watch { stage: self, child: command.spawn().unwrap() }
    }

    /// What is said when Helm gives up on an object, once one of its Pods has had an Event of this reason.
    fn time_out(&self, object: &Value, flags: &[&str], reason: &str) -> String {
        let events = || self.namespace.list("events").iter().filter(|event| event["reason"] == reason).count();
        for timeout in TIMEOUTS {
            let earlier = events();
            let mut watch = self.start(self.helm(object, flags).args(["--timeout", timeout]));
            let is_in_time = eventually("the Pod starts, or Helm gives up", || {
                let has_given_up = watch.child.try_wait().unwrap().is_some() || self.read("err").contains("Error:");
                let is_deleted = |pod: &Value| pod["metadata"]["deletionTimestamp"].is_string();
                let has_event = events() > earlier;
                let is_late = has_given_up || self.namespace.list("pods").iter().any(is_deleted);
                (is_late || has_event).then_some(!is_late)
            });
            let (code, said) = watch.end();
            if is_in_time {
                assert_eq!(code, 1);
                return said;
            }
            // So that the next try starts where this one did.
            attempt(command("helm").args(["rollback", "shop", "1", "--wait", "-n", &self.namespace.name]), "").ok();
            until("its Pods are gone", || self.namespace.list("pods").iter().all(|pod| has_condition(pod, "Ready")));
        }
        panic!("the Pod never started in time");
    }
}

impl Watch<'_> {
    fn end(&mut self) -> (i32, String) {
        let status = eventually("the watch ends", || self.child.try_wait().unwrap());
        (status.code().unwrap(), self.stage.read("err"))
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
        print_section("coroner watch", &(self.stage.read("err") + &self.stage.read("out")));
    }
}

fn hook(script: &str) -> Value {
    let annotations = json!({
        "helm.sh/hook": "pre-install,pre-upgrade", "helm.sh/hook-delete-policy": "before-hook-creation,hook-failed",
    });
    let spec = json!({"template": {"spec": {"terminationGracePeriodSeconds": 0}}});
    merged(job("migrate", script), json!({"metadata": {"annotations": annotations}, "spec": spec}))
}

fn server(probed_port: u16) -> Value {
    let probe = json!({"readinessProbe": {"tcpSocket": {"port": probed_port}, "periodSeconds": 1}});
    let server = merged(container("main", "echo listening on 8080; exec httpd -f -p 8080"), probe);
    merged(deployment("api", 1, ""), json!({"spec": {"template": {"spec": {"containers": [server]}}}}))
}

#[track_caller]
fn assert_says(said: &str, parts: &[&str]) {
    let missing: Vec<_> = parts.iter().filter(|part| !said.contains(**part)).collect();
    assert!(missing.is_empty() && !said.contains("warning: "), "a warning, or missing: {missing:?}");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_hook_that_deletes_itself_is_explained_to_github_apart_from_an_older_failure() {
    let stage = Stage::new("hook");
    stage.namespace.create(&deployment("legacy", 1, "no-such-program"));
    until("it has crashed", || {
        stage
            .namespace
            .list("pods")
            .iter()
            .any(|pod| pod["status"]["containerStatuses"][0]["restartCount"].as_u64() > Some(0))
    });
    let hostile = "echo '::add-mask::x'; echo 'a ##[error]b'; echo 'dsn postgres://app:hunter2hunter2@db/shop'
                   cat '/seed/##[group]x%0A::error::y.sql'";
    let mut helm = stage.helm(&hook(hostile), &[]);
    let (code, said) =
        stage.start(helm.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", stage.path("summary"))).end();
    assert_eq!(code, 1);
    assert!(stage.namespace.get("jobs", "migrate").is_none() && stage.namespace.reports().is_empty());

    assert_says(&said, &["MissingFile  job/migrate", "No such file or directory", "add-mask"]);
    let (_, earlier) = said.split_once("Already failing before helm began:").unwrap();
    let (_, new) = earlier.split_once("helm exited with code 1.").unwrap();
    assert!(earlier.contains("deployment/legacy") && new.contains("job/migrate") && !new.contains("legacy"));

    let (printed, summary) = (stage.read("out") + &said, stage.read("summary"));
    let commands: Vec<_> =
        printed.lines().filter(|line| line.trim_start().starts_with("::") || line.contains("##[")).collect();
    let [annotation] = commands[..] else { panic!("{commands:?}") };
    assert!(annotation.starts_with("::error title=MissingFile%3A job/migrate") && !annotation.contains("##["));
    assert_says(&summary, &["## MissingFile: job/migrate", "## Already failing", "deployment/legacy"]);
    assert!(!(printed + &summary).contains("hunter2"));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_hook_that_hangs_and_is_deleted_shows_where_it_was() {
    let stage = Stage::new("hang");
    let said = stage.time_out(&hook("echo applying 0042_orders; sleep 600"), &[], "Started");
    assert_says(&said, &["JobStalled  job/migrate", "applying 0042_orders", "deleted before it was finished"]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_wrong_probe_is_explained_as_soon_as_helm_gives_up() {
    let stage = Stage::new("probe");
    let (code, said) = stage.start(&mut stage.helm(&server(8080), &[])).end();
    assert_eq!((code, said.lines().count()), (0, 1), "a good deploy is only said to be watched");
    let said = stage.time_out(&server(9090), &[], "Unhealthy");
    assert_says(
        &said,
        &["NeverReady  deployment/api", "listening on 8080", "when helm ended", "readinessProbe", "What changed"],
    );
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_wrong_probe_is_explained_after_helm_has_rolled_back() {
    let stage = Stage::new("rollback");
    assert_eq!(stage.start(&mut stage.helm(&server(8080), &[])).end().0, 0);
    let said = stage.time_out(&server(9090), &["--rollback-on-failure"], "Unhealthy");
    assert_says(&said, &["NeverReady  deployment/api", "9090", "listening on 8080", "deleted before it was"]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_pending_pod_is_explained_only_if_the_command_fails() {
    let stage = Stage::new("pending");
    let script = |name: &str, code: i32| {
        let pod = merged(pod(name, "true"), json!({"spec": {"nodeSelector": {"pool": "none"}}}));
        let kubectl = format!("kubectl -n {}", stage.namespace);
        format!(
            "echo '{pod}' | {kubectl} create -f - && {kubectl} wait pod/{name} --for=condition=PodScheduled=false --timeout=2m; exit {code}"
        )
    };
    let watch = |script: String| {
        stage.start(stage.coroner().args(["-n", &stage.namespace.name, "--", "sh", "-c", &script])).end()
    };
    let (code, said) = watch(script("first", 0));
    assert_eq!((code, said.lines().count()), (0, 1));
    let (code, said) = watch(script("second", 42));
    let (earlier, new) = said.split_once("pod/second").unwrap();
    assert!(code == 42 && earlier.contains("pod/first") && !new.contains("pod/first"));
    assert_says(&said, &["NodeSelectorMismatch  pod/second"]);
    let (_, said) = watch(format!("kubectl -n {} wait pod/first --for=condition=Ready --timeout=0", stage.namespace));
    assert_says(&said, &["This began before sh did.", "NodeSelectorMismatch  pod/first"]);
    assert!(said.contains("pod/second") && !said.contains("NodeSelectorMismatch  pod/second"));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn with_no_command_failures_are_told_as_they_come_without_a_withheld_log() {
    let stage = Stage::new("stream");
    kubectl(&["annotate", "namespace", &stage.namespace.name, "coroner.dev/logs=diagnosis-only"]);
    let mut watch = stage.start(stage.coroner().args(["-n", &stage.namespace.name]));
    until("it watches", || stage.read("err").contains("Watching"));
    stage.namespace.create(&job("train", "echo patient $((40 + 2)); cat /data/train.csv"));
    until("the failure is told", || stage.read("out").contains("MissingFile  job/train"));
    run(command("kill").arg(watch.child.id().to_string()), "");
    assert_eq!(watch.end().0, 0);
    assert!(!stage.read("out").contains("patient 42"));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_hook_that_cannot_reach_its_database_names_it_as_the_root() {
    let stage = Stage::new("root");
    let [service, database, client] = broken_dependency();
    stage.namespace.create(&service);
    stage.namespace.create(&database);
    until("it has an endpoint", || stage.namespace.list("pods").iter().any(|pod| pod["status"]["podIP"].is_string()));
    let hook = merged(client, json!({"metadata": hook("")["metadata"]}));
    let (code, said) = stage.start(&mut stage.helm(&hook, &[])).end();
    assert_eq!(code, 1);
    assert_says(&said, &["DependencyUnreachable  job/migrate", "root: deployment/db"]);
}
