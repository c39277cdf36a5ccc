//! A namespace that belongs to one test.

use std::{
    fmt,
    sync::atomic::{AtomicU32, Ordering},
};

use serde_json::Value;

use super::*;

/// Deleted, with all that is in it, when dropped.
pub struct Namespace {
    pub name: String,
}

impl Namespace {
    /// A namespace that the shared operator watches. Starts that operator if need be.
    pub fn new(prefix: &str) -> Self {
        Operator::shared();
        Self::exact(&unique(prefix))
    }

    /// A namespace that the shared operator leaves alone, for a test with an operator of its own.
    pub fn solo(prefix: &str) -> Self {
        Self::exact(&unique(&format!("solo-{prefix}")))
    }

    /// A namespace of exactly this name.
    pub fn exact(name: &str) -> Self {
        prepare_cluster();
        let path = format!("/api/v1/namespaces/{name}");
        until(&format!("an earlier namespace {name} is gone"), || api_get(&path).is_none());
        kubectl(&["create", "namespace", name]);
        let namespace = Self { name: name.to_owned() };
        eventually("the namespace can run Pods", || namespace.get("serviceaccounts", "default"));
        namespace
    }

    #[track_caller]
    pub fn kubectl(&self, args: &[&str]) -> String {
        kubectl(&[&["-n", &self.name], args].concat())
    }

    pub fn try_kubectl(&self, args: &[&str]) -> Result<String, String> {
        try_kubectl(&[&["-n", &self.name], args].concat())
    }

    /// Applies YAML or JSON.
    #[track_caller]
    pub fn apply(&self, manifest: &str) {
        run(command("kubectl").args(["-n", &self.name, "apply", "--validate=strict", "-f", "-"]), manifest);
    }

    /// Creates an object, and gives it back as stored.
    #[track_caller]
    pub fn create(&self, object: &Value) -> Value {
        let args = ["-n", &self.name, "create", "-o", "json", "-f", "-"];
        serde_json::from_str(&run(command("kubectl").args(args), &object.to_string())).unwrap()
    }

    /// One object, by its resource's plural, such as `pods`.
    pub fn get(&self, resource: &str, name: &str) -> Option<Value> {
        api_get(&format!("{}/{name}", self.path(resource)))
    }

    #[track_caller]
    pub fn list(&self, resource: &str) -> Vec<Value> {
        api_list(&self.path(resource))
    }

    /// The objects that match a label selector.
    #[track_caller]
    pub fn select(&self, resource: &str, selector: &str) -> Vec<Value> {
        let selector: String = url::form_urlencoded::byte_serialize(selector.as_bytes()).collect();
        api_list(&format!("{}?labelSelector={selector}", self.path(resource)))
    }

    fn path(&self, resource: &str) -> String {
        let group = match resource {
            "failurereports" | "failurerules" => "apis/coroner.dev/v1alpha1",
            "jobs" | "cronjobs" => "apis/batch/v1",
            "deployments" | "replicasets" | "statefulsets" | "daemonsets" => "apis/apps/v1",
            "leases" => "apis/coordination.k8s.io/v1",
            _ => "api/v1",
        };
        format!("/{group}/namespaces/{}/{resource}", self.name)
    }

    /// Waits until an object exists and satisfies `wanted`.
    #[track_caller]
    pub fn await_object(&self, resource: &str, name: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(&format!("{resource}/{name} in {self} is as wanted"), || self.get(resource, name).filter(&wanted))
    }

    #[track_caller]
    pub fn reports(&self) -> Vec<Value> {
        self.list("failurereports")
    }

    /// The reports whose subject has this name.
    #[track_caller]
    pub fn reports_on(&self, subject: &str) -> Vec<Value> {
        self.reports().into_iter().filter(|report| report["spec"]["subject"]["name"] == subject).collect()
    }

    /// Waits for a diagnosed report on the subject that satisfies `wanted`.
    #[track_caller]
    pub fn await_report(&self, subject: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        self.await_report_that(subject, "is as wanted", wanted)
    }

    /// Waits for a report on the subject, whatever its diagnosis.
    #[track_caller]
    pub fn await_diagnosis(&self, subject: &str) -> Value {
        self.await_report_that(subject, "is diagnosed", |_| true)
    }

    /// Waits for a report on the subject with this main cause.
    #[track_caller]
    pub fn await_cause(&self, subject: &str, cause: &str) -> Value {
        let has_cause = |report: &Value| report["status"]["diagnosis"]["cause"] == cause;
        self.await_report_that(subject, &format!("has the cause {cause}"), has_cause)
    }

    /// A status is written after its spec, and until then may still say Resolved beside a new failure.
    #[track_caller]
    fn await_report_that(&self, subject: &str, claim: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let what = format!("a report on {subject} in {self} {claim}");
        eventually(&what, || self.reports_on(subject).into_iter().filter(is_diagnosed).find(&wanted))
    }

    fn print_state(&self) {
        for args in [&["get", "pods,jobs", "-o", "wide"][..], &["events"], &["get", "failurereports", "-o", "yaml"]] {
            print_section(
                &format!("{} in {self}", args.join(" ")),
                &self.try_kubectl(args).unwrap_or_else(|error| error),
            );
        }
        if let Some(shared) = Operator::shared_if_started().filter(|_| !self.name.starts_with("solo-")) {
            let log = shared.log();
            let lines = log.lines().filter(|line| line.contains(&self.name) || line.contains("ERROR"));
            print_section("the shared operator's log", &lines.collect::<Vec<_>>().join("\n"));
        }
    }
}

impl fmt::Display for Namespace {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

impl Drop for Namespace {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.print_state();
        }
        if !keep() {
            try_kubectl(&["delete", "namespace", &self.name, "--wait=false"]).ok();
        }
    }
}

/// Whether the status follows from the spec as it now is.
pub fn is_diagnosed(report: &Value) -> bool {
    report["status"]["diagnosis"].is_object()
        && report["status"]["observedGeneration"] == report["metadata"]["generation"]
}

/// A name that no other test uses, in this run or an earlier one on the same cluster.
pub fn unique(prefix: &str) -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("{prefix}-{:x}-{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed))
}

pub(super) fn keep() -> bool {
    std::env::var_os("CORONER_KEEP").is_some()
}

/// Prints the end of a text, for a test that has failed.
pub fn print_section(title: &str, text: &str) {
    const MOST_LINES: usize = 300;
    let lines: Vec<&str> = text.lines().collect();
    println!("--- {title}");
    for line in &lines[lines.len().saturating_sub(MOST_LINES)..] {
        println!("{}", &line[..line.floor_char_boundary(300)]);
    }
}
