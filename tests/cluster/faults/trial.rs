//! An operator behind a proxy, failures for it to report, and the checks that every fault shares.

use std::{rc::Rc, time::Duration};

use super::proxy::{Proxy, Request};
use crate::support::*;

/// In each Pod's environment, command and log, and so never in the operator's log or metrics.
const CONTENTS: &str = "only-in-the-pod";

/// On a busy machine a Pod is slow to start and stop, which must not count as one more failure.
pub fn base_config() -> Value {
    json!({"thresholds": {"stuckAfter": "1h"}, "logging": {"level": "debug"}})
}

/// A Job whose one Pod fails at once.
pub fn failing_job(name: &str) -> Value {
    job_that_first(name, "true", "Never")
}

/// A Job whose Pods run `script`, print their last words and fail.
pub fn job_that_first(name: &str, script: &str, restart_policy: &str) -> Value {
    let script = format!("{script}; echo {}; exit 3", last_words(name));
    let main = merged(container(name, &script), json!({"env": [{"name": "NOTE", "value": CONTENTS}]}));
    let pod = json!({"restartPolicy": restart_policy, "containers": [main]});
    merged(job(name, ""), json!({"spec": {"template": {"spec": pod}}}))
}

/// A Job with one Pod that fails at once, and another that fails on [`fail_again`].
pub fn two_stage_job(name: &str) -> Value {
    let script = "until [ $JOB_COMPLETION_INDEX = 0 -o -e /go ]; do sleep 1; done";
    let indexed = json!({
        "completionMode": "Indexed", "completions": 2, "parallelism": 2, "backoffLimit": null, "backoffLimitPerIndex": 0,
    });
    merged(job_that_first(name, script, "Never"), json!({"spec": indexed}))
}

pub fn fail_again(namespace: &Namespace, job: &str) {
    let selector = format!("job-name={job},batch.kubernetes.io/job-completion-index=1");
    let is_running = |pod: &Value| pod["status"]["phase"] == "Running";
    let pod = eventually("the second Pod runs", || namespace.select("pods", &selector).into_iter().find(is_running));
    // The container may end before the command's result is back.
    namespace.try_kubectl(&["exec", pod["metadata"]["name"].as_str().unwrap(), "--", "touch", "/go"]).ok();
}

pub fn await_failed(namespace: &Namespace, job: &str) {
    namespace.await_object("jobs", job, |job| has_condition(job, "Failed"));
}

/// Once a Job has failed, removes its Pods, and their logs with them.
pub fn remove_pods(namespace: &Namespace, job: &str) {
    await_failed(namespace, job);
    let selector = format!("job-name={job}");
    namespace.kubectl(&["delete", "pods", "--wait=false", "-l", &selector]);
    until("the Pods are gone", || namespace.select("pods", &selector).is_empty());
}

fn last_words(job: &str) -> String {
    format!("{job} says {CONTENTS}")
}

/// Waits for a failed Job's finished report, and checks that it is the only one and that it holds a log.
#[track_caller]
pub fn await_only_report(namespace: &Namespace, job: &str, is_counted: impl Fn(u64) -> bool) -> Value {
    let has_log =
        |occurrence: &Value| occurrence["log"]["text"].as_str().is_some_and(|it| it.contains(&last_words(job)));
    let report = namespace.await_report(job, |report| {
        let spec = &report["spec"];
        spec["outcome"] == "Failed"
            && spec["ledger"]["total"].as_u64().is_some_and(&is_counted)
            && spec["occurrences"].as_array().is_some_and(|occurrences| occurrences.iter().any(has_log))
    });
    assert_eq!(report["spec"]["count"], report["spec"]["ledger"]["total"]);
    assert_eq!(namespace.reports_on(job).len(), 1);
    report
}

/// The same, with exactly this count.
#[track_caller]
pub fn await_stored(namespace: &Namespace, job: &str, count: u64) -> Value {
    let report = await_only_report(namespace, job, |counted| counted >= count);
    assert_eq!(report["spec"]["count"], count);
    assert!(report["spec"]["countIsLowerBound"].is_null());
    report
}

/// One replica. When dropped, it checks that nothing of any Pod reached its log.
pub struct Trial {
    pub operator: Operator,
    pub proxy: Proxy,
    pub namespace: Rc<Namespace>,
}

impl Trial {
    /// A replica that leads, in a namespace of its own.
    pub fn new(name: &str, config: Value) -> Self {
        Self::join(Rc::new(Namespace::solo(name)), config, Proxy::start(), None).leading()
    }

    /// A replica that is ready, and may or may not lead.
    pub fn join(namespace: Rc<Namespace>, config: Value, proxy: Proxy, user: Option<&str>) -> Self {
        let config = merged(base_config(), config);
        let operator = Operator::local(&namespace, config, &proxy.kubeconfig(user));
        Self { operator, proxy, namespace }
    }

    pub fn leading(self) -> Self {
        self.await_metric("coroner_leader", &[], |leads| leads == 1.0);
        self
    }

    /// Waits for a condition, and checks all the while that the operator is live, and stays ready.
    #[track_caller]
    pub fn until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        until(what, || {
            self.assert_serves();
            holds()
        });
    }

    #[track_caller]
    pub fn assert_serves(&self) {
        for path in ["/healthz", "/readyz"] {
            assert_eq!(self.operator.http(path), Ok("ok\n".into()), "{path}");
        }
    }

    pub fn metric(&self, name: &str, labels: &[(&str, &str)]) -> f64 {
        let metrics = self.operator.metrics();
        assert!(!metrics.0.contains(CONTENTS), "the metrics quote a Pod");
        metrics.sum(name, labels)
    }

    #[track_caller]
    pub fn await_metric(&self, name: &str, labels: &[(&str, &str)], wanted: impl Fn(f64) -> bool) {
        self.until(&format!("{name}{labels:?} is as wanted"), || wanted(self.metric(name, labels)));
    }

    #[track_caller]
    pub fn await_api_error(&self, operation: &str, kind: &str) {
        self.await_metric("coroner_api_errors_total", &[("operation", operation), ("kind", kind)], |count| count > 0.0);
    }

    #[track_caller]
    pub fn await_watch(&self, resource: &str, is_up: bool) {
        self.await_metric("coroner_watch_up", &[("resource", resource)], |up| (up == 1.0) == is_up);
    }

    /// Waits for a line of the operator's log that has all these phrases.
    #[track_caller]
    pub fn await_log(&self, phrases: &[&str]) {
        self.until(&format!("the operator logs {phrases:?}"), || self.has_logged(phrases));
    }

    pub fn has_logged(&self, phrases: &[&str]) -> bool {
        self.operator.log().lines().any(|line| phrases.iter().all(|phrase| line.contains(phrase)))
    }

    #[track_caller]
    pub fn await_requests(&self, count: usize, wanted: impl Fn(&Request) -> bool) -> Vec<Request> {
        self.until(&format!("{count} such requests have come"), || self.proxy.requests(&wanted).len() >= count);
        self.proxy.requests(&wanted)
    }

    /// Waits for five tries, and checks that the waits double. A busy machine can only lengthen them.
    #[track_caller]
    pub fn assert_backs_off(&self, is_try: impl Fn(&Request) -> bool) {
        let waits = gaps(&self.await_requests(5, is_try)[..5]);
        let least = [150, 300, 600, 1200].map(Duration::from_millis);
        assert!(waits.iter().zip(least).all(|(wait, least)| *wait >= least), "no back-off: {waits:?}");
    }

    pub fn logs_kept(&self) -> f64 {
        self.metric("coroner_log_captures_total", &[("outcome", "kept")])
    }

    /// Waits until the operator has read the log of a failure that `fail` brings about.
    #[track_caller]
    pub fn capture(&self, fail: impl FnOnce()) {
        let before = self.logs_kept();
        fail();
        self.until("the log is captured", || self.logs_kept() > before);
    }

    /// Has a Job fail, and leaves the only copy of its log in the operator's memory.
    #[track_caller]
    pub fn hold(&self, job: &str) {
        self.capture(|| drop(self.namespace.create(&failing_job(job))));
        remove_pods(&self.namespace, job);
    }

    /// Checks that the operator tells of evidence that it cannot store, and why.
    #[track_caller]
    pub fn assert_cannot_store(&self, kind: &str, phrase: &str) {
        self.await_api_error("report", kind);
        self.await_log(&["cannot store a report", phrase]);
        self.await_metric("coroner_oldest_unwritten_seconds", &[], |seconds| seconds > 0.0);
    }

    /// Waits until a Job's one failure is stored, and the operator has nothing left to write.
    #[track_caller]
    pub fn assert_recovers(&self, job: &str) -> Value {
        self.until("the report is stored", || !self.namespace.reports_on(job).is_empty());
        self.await_metric("coroner_queue_depth", &[("queue", "reports")], |depth| depth == 0.0);
        self.await_metric("coroner_oldest_unwritten_seconds", &[], |seconds| seconds == 0.0);
        await_stored(&self.namespace, job, 1)
    }

    /// Has a Job fail, and waits until it is reported.
    #[track_caller]
    pub fn assert_reports(&self, job: &str) -> Value {
        self.namespace.create(&failing_job(job));
        self.assert_recovers(job)
    }

    /// `kill -9` and a new process, which need not wait for the dead one's Lease to run out.
    pub fn restart(&mut self) {
        self.operator.kill();
        self.namespace.kubectl(&["delete", "lease", self.operator.name(), "--ignore-not-found"]);
        self.operator.restart();
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert!(!self.has_logged(&[CONTENTS]), "the operator's log quotes a Pod");
            assert!(!self.has_logged(&["panicked"]));
        }
    }
}

/// The time between each request and the next.
pub fn gaps(requests: &[Request]) -> Vec<Duration> {
    requests.windows(2).map(|pair| pair[1].at - pair[0].at).collect()
}
