//! Faults that befall the writing of reports.

use std::rc::Rc;

use super::{proxy::*, trial::*};
use crate::support::*;

#[test]
#[ignore = "needs the test cluster: run make test"]
fn waits_as_long_as_retry_after_says() {
    let trial = Trial::new("throttled", json!({}));
    trial.proxy.inject(Fault::Throttle(3), Request::writes_report);
    trial.hold("held");
    trial.assert_cannot_store("throttled", "429");
    let waits = gaps(&trial.await_requests(3, Request::writes_report));
    assert!(waits.iter().all(|wait| *wait >= seconds(3)), "{waits:?}");

    trial.proxy.clear();
    trial.assert_recovers("held");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_write_whose_reply_is_lost_counts_once() {
    let trial = Trial::new("lost-reply", json!({}));
    trial.proxy.inject(Fault::LoseReply, Request::writes_report);
    trial.namespace.create(&two_stage_job("twice"));
    trial.namespace.await_diagnosis("twice");
    trial.await_api_error("report", "unreachable");
    trial.await_log(&["cannot store a report", "cannot be reached"]);

    fail_again(&trial.namespace, "twice");
    await_stored(&trial.namespace, "twice", 2);
    trial.await_metric("coroner_queue_depth", &[("queue", "reports")], |depth| depth == 0.0);
    await_stored(&trial.namespace, "twice", 2);
    assert_eq!(trial.proxy.requests(|request| request.creates_report() && request.succeeded()).len(), 1);
    let writes = trial.proxy.requests(Request::writes_report).len();
    assert!(writes <= 20, "{writes} writes for two failures");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_quota_only_delays_a_report() {
    let trial = Trial::new("quota", json!({}));
    trial.namespace.kubectl(&["create", "quota", "none", "--hard=count/failurereports.coroner.dev=0"]);
    await_refusal(&trial.namespace, "quota");
    trial.hold("held");
    trial.assert_cannot_store("forbidden", "quota");
    trial.assert_backs_off(Request::creates_report);

    trial.namespace.kubectl(&["delete", "quota", "none"]);
    trial.assert_recovers("held");
}

/// A webhook whose Service does not exist, so that it refuses every report in one namespace.
struct BrokenWebhook(String);

impl BrokenWebhook {
    fn new(namespace: &Namespace) -> Self {
        let webhook = json!({
            "name": "broken.coroner.dev", "admissionReviewVersions": ["v1"], "sideEffects": "None",
            "clientConfig": {"service": {"namespace": namespace.name, "name": "missing"}},
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace.name}},
            "rules": [{"apiGroups": ["coroner.dev"], "apiVersions": ["*"], "resources": ["*"], "operations": ["CREATE"]}],
        });
        namespace.create(&json!({
            "apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration",
            "metadata": {"name": namespace.name}, "webhooks": [webhook],
        }));
        Self(namespace.name.clone())
    }
}

impl Drop for BrokenWebhook {
    fn drop(&mut self) {
        try_kubectl(&["delete", "validatingwebhookconfiguration", &self.0]).ok();
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_broken_webhook_only_delays_a_report() {
    let trial = Trial::new("webhook", json!({}));
    let webhook = BrokenWebhook::new(&trial.namespace);
    await_refusal(&trial.namespace, "webhook");
    trial.hold("held");
    trial.assert_cannot_store("server", "broken.coroner.dev");
    trial.assert_backs_off(Request::creates_report);

    drop(webhook);
    trial.assert_recovers("held");
}

fn report(name: &str, spec: Value) -> Value {
    let spec = merged(json!({"subject": {"kind": "Job", "name": name}}), spec);
    json!({"apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport", "metadata": {"name": name}, "spec": spec})
}

/// Admission follows a change only after a moment.
fn await_refusal(namespace: &Namespace, word: &str) {
    let args = ["-n", &namespace.name, "create", "--dry-run=server", "-f", "-"];
    let create = || attempt(command("kubectl").args(args), &report("probe", json!({})).to_string());
    until("reports are refused", || create().is_err_and(|error| error.contains("server") && error.contains(word)));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn gives_up_on_a_terminating_namespace_and_serves_the_others() {
    let (home, doomed) = (Rc::new(Namespace::solo("survivor")), Namespace::solo("doomed"));
    let config = json!({"watch": {"namespaces": [home.name, doomed.name]}});
    let trial = Trial::join(home, config, Proxy::start(), None).leading();
    trial.proxy.inject(Fault::Unavailable, Request::writes_report);
    trial.capture(|| drop(doomed.create(&failing_job("lost"))));
    kubectl(&["delete", "namespace", &doomed.name, "--wait=false"]);

    trial.proxy.clear();
    trial.await_metric("coroner_dropped_total", &[("reason", "namespace_gone")], |count| count > 0.0);
    trial.await_log(&["giving up on a report", &doomed.name]);
    // This also waits for an empty queue, so nothing is still being tried.
    trial.assert_reports("elsewhere");
    assert_eq!(doomed.reports(), [] as [Value; 0]);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_revoked_permission_is_named_and_only_delays_reports() {
    let namespace = Rc::new(Namespace::solo("revoked"));
    let grant = |resources: &[&str]| {
        let role = json!({
            "apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "tester"},
            "rules": [{"apiGroups": ["*"], "resources": resources, "verbs": ["*"]}],
        });
        namespace.apply(&role.to_string());
    };
    let all = ["pods", "failurereports", "failurereports/status", "pods/log", "events", "jobs", "replicasets"];
    let all = [&all[..], &["namespaces", "leases"]].concat();
    let revoke = |revoked: &[&str]| grant(&all.iter().copied().filter(|it| !revoked.contains(it)).collect::<Vec<_>>());
    grant(&all);
    namespace.kubectl(&["create", "rolebinding", "tester", "--role=tester", "--user=tester"]);
    // An open watch outlives its permission.
    let config = json!({"watch": {"timeout": "3s"}});
    let trial = Trial::join(namespace.clone(), config, Proxy::start(), Some("tester")).leading();

    revoke(&["failurereports"]);
    trial.await_watch("failurereports", false);
    trial.hold("held");
    trial.assert_cannot_store("forbidden", "cannot create resource");

    revoke(&["failurereports", "pods"]);
    trial.await_watch("pods", false);
    trial.await_log(&["pods in", "grant Coroner list and watch"]);
    namespace.create(&failing_job("unseen"));
    trial.assert_backs_off(|request| request.is_on("pods") && request.status == Some(403));

    grant(&all);
    trial.await_watch("pods", true);
    trial.await_watch("failurereports", true);
    trial.assert_recovers("held");
    trial.assert_recovers("unseen");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn hand_edited_and_malformed_reports_are_mended() {
    let trial = Trial::new("edited", json!({}));
    let namespace = &trial.namespace;
    // The schema allows these, but no count is that large and no clock reads so.
    let nonsense = json!({"count": 99_999_999_999_u64, "firstSeen": "9999-12-31T23:59:59-23:59"});
    namespace.create(&report("made-up", nonsense.clone()));
    namespace.create(&two_stage_job("twice"));
    let stored = namespace.await_diagnosis("twice");
    let name = stored["metadata"]["name"].as_str().unwrap();
    let patch = |flags: &[&str], patch: Value| {
        namespace
            .kubectl(&[&["patch", "failurereport", name, "--type=merge", "-p", &patch.to_string()], flags].concat())
    };

    patch(&["--subresource=status"], json!({"status": null}));
    let mended = namespace.await_diagnosis("twice");
    assert_eq!(mended["status"]["diagnosis"]["cause"], stored["status"]["diagnosis"]["cause"]);

    patch(&[], json!({"metadata": {"annotations": {"note": "mine"}}, "spec": nonsense}));
    fail_again(namespace, "twice");
    let mended = await_stored(namespace, "twice", 2);
    assert_eq!(mended["metadata"]["annotations"]["note"], "mine");
    namespace.await_report("made-up", |report| report["status"]["phase"].is_string());
    trial.await_metric("coroner_dropped_total", &[("reason", "malformed_values")], |count| count > 0.0);
    trial.await_metric("coroner_queue_depth", &[], |depth| depth == 0.0);
    trial.await_watch("failurereports", true);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_kill_after_every_single_write_changes_nothing() {
    let mut trial = Trial::new("killed", json!({}));
    let namespace = trial.namespace.clone();
    let has_report =
        |wanted: &dyn Fn(&Value) -> bool| namespace.reports().iter().any(|it| is_diagnosed(it) && wanted(it));
    let mut kills = 0;
    // Each process gets one write through, and never hears that it did.
    let mut advance = |cause: &dyn Fn(), wanted: &dyn Fn(&Value) -> bool| {
        trial.proxy.inject(Fault::Hang, Request::is_write);
        cause();
        while !has_report(wanted) {
            trial.operator.kill();
            let next = trial.proxy.requests(Request::is_write).len();
            trial.proxy.follow(move |request| {
                request.is_write().then_some(if request.earlier_writes == next {
                    Fault::LoseReply
                } else {
                    Fault::Hang
                })
            });
            trial.restart();
            trial.await_requests(1, |request| {
                request.earlier_writes == next && request.is_write() && request.status.is_some()
            });
            kills += 1;
            assert!(kills < 20, "the report makes no progress");
        }
    };

    advance(&|| drop(namespace.create(&two_stage_job("twice"))), &|report| report["spec"]["count"] == 1);
    advance(&|| fail_again(&namespace, "twice"), &|report| report["spec"]["outcome"] == "Failed");
    advance(&|| drop(namespace.kubectl(&["delete", "job", "twice"])), &|report| {
        report["status"]["reason"] == "Removed"
    });
    assert!(kills >= 5, "a create, an update and three statuses took only {kills} kills");
    await_stored(&namespace, "twice", 2);
}
