//! Every way in which Kubernetes or a controller removes a log.

use super::*;

fn failing() -> String {
    format!("echo working; {LAST_WORDS}; exit 1")
}

/// Runs until it is told to stop, and only then says its last words.
fn until_told() -> String {
    format!("trap \"{LAST_WORDS}; exit 1\" TERM; echo working; sleep 3600 & wait")
}

/// Waits for the Pod's shell to have set its trap.
fn await_working(namespace: &Namespace, selector: &str) {
    until("it has started", || {
        namespace.try_kubectl(&["logs", "-l", selector]).is_ok_and(|log| log.contains("working"))
    });
}

fn await_no_pods(namespace: &Namespace) {
    until("the Pods are gone", || namespace.list("pods").is_empty());
}

#[track_caller]
fn assert_kept(namespace: &Namespace, subject: &str) -> Value {
    let occurrence = first_occurrence(namespace, subject);
    assert!(has_last_words(&occurrence), "{:#}", occurrence["log"]);
    occurrence
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_job_with_a_ttl_of_zero() {
    let namespace = Namespace::new("ttl");
    namespace.create(&merged(job("run", &failing()), json!({"spec": {"ttlSecondsAfterFinished": 0}})));
    assert_kept(&namespace, "run");
    await_no_pods(&namespace);
    assert_kept(&namespace, "run");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn an_on_failure_job_at_its_back_off_limit() {
    let namespace = Namespace::new("back-off");
    for limit in [0, 1] {
        let spec = json!({"backoffLimit": limit, "template": {"spec": {"restartPolicy": "OnFailure"}}});
        namespace.create(&merged(job(&format!("limit-{limit}"), &failing()), json!({"spec": spec})));
    }
    for subject in ["limit-0", "limit-1"] {
        let report = namespace.await_report(subject, |report| report["spec"]["outcome"] == "Failed");
        assert!(occurrences(&report).any(has_last_words), "{report:#}");
    }
    await_no_pods(&namespace);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_job_past_its_deadline_with_what_it_prints_after_sigterm() {
    let namespace = Namespace::new("deadline");
    namespace.create(&job("run", &until_told()));
    await_working(&namespace, "job-name=run");
    namespace.kubectl(&["patch", "job", "run", "-p", r#"{"spec": {"activeDeadlineSeconds": 1}}"#]);
    await_no_pods(&namespace);
    assert_eq!(assert_kept(&namespace, "run")["symptom"], "Stopped");
}

/// Creates a CronJob that is due at once, by dating its last run back, and gives the name of that Job.
fn start_cron_job(namespace: &Namespace, script: &str, settings: Value) -> String {
    namespace.create(&merged(cron_job("nightly", script), json!({"spec": settings})));
    let earlier = jiff::Timestamp::from_second(jiff::Timestamp::now().as_second() - 120).unwrap();
    let status = json!({"status": {"lastScheduleTime": earlier}}).to_string();
    namespace.kubectl(&["patch", "cronjob", "nightly", "--subresource=status", "--type=merge", "-p", &status]);
    eventually("it has a run", || {
        let jobs = namespace.list("jobs").into_iter().map(|mut job| job["metadata"]["name"].take());
        let reported = namespace.reports().into_iter().map(|mut report| report["spec"]["subject"]["name"].take());
        Some(jobs.chain(reported).next()?.as_str()?.to_owned())
    })
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_failed_run_that_its_cron_jobs_history_limit_removes() {
    let namespace = Namespace::new("history");
    let run = start_cron_job(&namespace, &failing(), json!({"failedJobsHistoryLimit": 0}));
    until("the Job is gone", || namespace.get("jobs", &run).is_none());
    assert_kept(&namespace, &run);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_run_that_its_cron_job_replaces() {
    let namespace = Namespace::new("replace");
    start_cron_job(&namespace, &until_told(), json!({"concurrencyPolicy": "Replace"}));
    // A run that is due just before the minute may be replaced before it starts, and so print nothing.
    let report = eventually("a run that had started is replaced", || {
        let has_run = |occurrence: &Value| occurrence["container"]["id"].is_string();
        namespace.reports().into_iter().find(|report| occurrences(report).any(has_run))
    });
    assert!(occurrences(&report).any(has_last_words), "{report:#}");
    assert_eq!(report["spec"]["job"]["reason"], "Replaced");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_helm_hook_that_is_deleted_on_failure() {
    let namespace = Namespace::new("hook");
    let chart = tempfile::TempDir::new().unwrap();
    let annotations = json!({"helm.sh/hook": "pre-install", "helm.sh/hook-delete-policy": "hook-failed"});
    let hook = merged(job("migrate", &failing()), json!({"metadata": {"annotations": annotations}}));
    std::fs::create_dir(chart.path().join("templates")).unwrap();
    std::fs::write(chart.path().join("Chart.yaml"), "{apiVersion: v2, name: shop, version: 1.0.0}").unwrap();
    std::fs::write(chart.path().join("templates/hook.yaml"), format!("{hook:#}")).unwrap();
    let refusal = attempt(command("helm").args(["install", "shop", "-n", &namespace.name]).arg(chart.path()), "");
    assert!(refusal.unwrap_err().contains("pre-install"));
    await_no_pods(&namespace);
    assert_kept(&namespace, "migrate");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_failed_pod_that_another_controller_deletes() {
    let namespace = Namespace::new("deleted");
    for (name, options) in [("graceful", "--wait=false"), ("forced", "--force")] {
        namespace.create(&pod(name, &format!("sleep 3; {}", failing())));
        namespace.kubectl(&["wait", "pod", name, "--for=jsonpath={.status.phase}=Failed", "--timeout=180s"]);
        namespace.kubectl(&["delete", "pod", name, options]);
        assert_kept(&namespace, name);
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_followed_pod_that_is_gone_before_its_failure_is_known() {
    let namespace = Namespace::solo("followed");
    let mut operator = Operator::local(&namespace, json!({}), &kubeconfig());
    namespace.create(&deployment("healthy", 1, &until_told()));
    await_working(&namespace, "app=healthy");
    namespace.create(&pod("task", &format!("until [ -e /tmp/go ]; do sleep 0.2; done; {}", failing())));
    until("it is followed", || operator.metrics().sum("coroner_log_streams_opened_total", &[]) > 0.0);
    assert_eq!(operator.metrics().sum("coroner_log_streams", &[]), 1.0, "only the Pod at risk has a stream");

    // Paused, the operator is sure to lose the race that a read at once usually wins.
    operator.signal("STOP");
    namespace.try_kubectl(&["exec", "task", "--", "touch", "/tmp/go"]).ok();
    namespace.await_object("pods", "task", |pod| pod["status"]["phase"] == "Failed");
    namespace.kubectl(&["delete", "pod", "task", "--force", "--grace-period=0"]);
    operator.signal("CONT");
    assert_eq!(assert_kept(&namespace, "task")["log"]["source"], "Followed");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn jobs_that_remove_their_pods_while_the_operator_gets_no_cpu() {
    let namespace = Namespace::solo("starved");
    let mut operator = Operator::local(&namespace, json!({}), &kubeconfig());
    let on_cue = format!("echo working; until [ -e /tmp/go ]; do sleep 0.2; done; {}", failing());
    let on_failure = json!({"backoffLimit": 0, "template": {"spec": {"restartPolicy": "OnFailure"}}});
    namespace.create(&merged(job("ttl", &on_cue), json!({"spec": {"ttlSecondsAfterFinished": 0}})));
    namespace.create(&merged(job("limit", &on_cue), json!({"spec": on_failure})));
    namespace.create(&job("deadline", &until_told()));
    for name in ["ttl", "limit", "deadline"] {
        await_working(&namespace, &format!("job-name={name}"));
    }
    let opened = |operator: &Operator| operator.metrics().sum("coroner_log_streams_opened_total", &[]);
    until("two are followed", || opened(&operator) == 2.0);
    let started: jiff::Timestamp =
        namespace.get("jobs", "deadline").unwrap()["status"]["startTime"].as_str().unwrap().parse().unwrap();
    let seconds = jiff::Timestamp::now().duration_since(started).as_secs() + 28;
    let set_deadline = |seconds: i64| {
        let patch = json!({"spec": {"activeDeadlineSeconds": seconds}}).to_string();
        namespace.kubectl(&["patch", "job", "deadline", "-p", &patch]);
    };
    set_deadline(seconds);
    until("the Job near its deadline is followed too", || opened(&operator) >= 3.0);

    operator.signal("STOP");
    set_deadline(1);
    for job in ["job/ttl", "job/limit"] {
        namespace.try_kubectl(&["exec", job, "--", "touch", "/tmp/go"]).ok();
    }
    await_no_pods(&namespace);
    operator.signal("CONT");
    for subject in ["ttl", "limit", "deadline"] {
        namespace.await_report(subject, |report| occurrences(report).any(has_last_words));
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_pod_that_the_kubelet_evicts() {
    let namespace = Namespace::solo("evicted");
    let operator = Operator::local(&namespace, json!({}), &kubeconfig());
    let main = merged(container("main", &until_told()), json!({"resources": {"limits": {"ephemeral-storage": "1Mi"}}}));
    namespace.create(&merged(pod("hoarder", ""), json!({"spec": {"restartPolicy": "Always", "containers": [main]}})));
    let uid = await_running(&namespace, "hoarder")["metadata"]["uid"].take();
    until("it has started", || namespace.try_kubectl(&["logs", "hoarder"]).is_ok_and(|log| log.contains("working")));

    // The kubelet sends this Event only as it kills the container, which is a race that the benchmark measures. Here
    // a copy goes ahead of it.
    namespace.create(&json!({
        "apiVersion": "v1", "kind": "Event", "metadata": {"name": "ahead"}, "type": "Warning", "reason": "Evicted",
        "involvedObject": {"kind": "Pod", "namespace": namespace.name, "name": "hoarder", "uid": uid},
        "message": "Pod ephemeral local storage usage exceeds the total limit of containers 1Mi. ",
        "firstTimestamp": jiff::Timestamp::now(), "lastTimestamp": jiff::Timestamp::now(),
    }));
    until("it is followed", || operator.metrics().sum("coroner_log_streams_opened_total", &[]) > 0.0);
    namespace.try_kubectl(&["exec", "hoarder", "--", "sh", "-c", "head -c 3000000 /dev/zero >/tmp/fill"]).ok();
    assert_eq!(assert_kept(&namespace, "hoarder")["symptom"], "Evicted");

    let gist = |event: &Value| json!([event["type"], event["reason"], event["involvedObject"]["uid"]]);
    let is_the_kubelets = |event: &Value| event["source"]["component"] == "kubelet" && event["reason"] == "Evicted";
    let real = eventually("the kubelet has said so", || namespace.list("events").into_iter().find(is_the_kubelets));
    assert_eq!(gist(&real), gist(&namespace.get("events", "ahead").unwrap()));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_pod_that_is_preempted() {
    let namespace = Namespace::new("preempted");
    apply("apiVersion: scheduling.k8s.io/v1\nkind: PriorityClass\nmetadata: {name: capture-urgent}\nvalue: 1000");
    // The two want the same port of the same node, which takes nothing from other tests.
    let port = 20_000 + std::process::id() % 10_000;
    let contender = |name: &str, settings: Value| {
        let main =
            merged(container("main", &until_told()), json!({"ports": [{"containerPort": port, "hostPort": port}]}));
        let spec = json!({"restartPolicy": "Always", "nodeSelector": {"kubernetes.io/hostname": "node-2"}, "containers": [main]});
        merged(pod(name, ""), json!({"metadata": {"labels": {"app": name}}, "spec": merged(spec, settings)}))
    };
    namespace.create(&contender("victim", json!({})));
    await_working(&namespace, "app=victim");
    namespace.create(&contender("urgent", json!({"priorityClassName": "capture-urgent"})));
    until("the victim is gone", || namespace.get("pods", "victim").is_none());
    assert_eq!(assert_kept(&namespace, "victim")["symptom"], "Preempted");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn each_instance_of_a_container_that_restarts_quickly_has_its_own_log() {
    let namespace = Namespace::new("restarts");
    // Each run exits with its own number, so each occurrence says whose log it must have.
    let script = "echo >>/state/runs; n=$(wc -l </state/runs); echo \"run $n\"; exit $n";
    let main = merged(container("main", script), json!({"volumeMounts": [{"name": "state", "mountPath": "/state"}]}));
    let spec = json!({"restartPolicy": "Always", "containers": [main], "volumes": [{"name": "state", "emptyDir": {}}]});
    namespace.create(&merged(pod("flapping", ""), json!({"spec": spec})));
    let exit_code = |occurrence: &Value| occurrence["termination"]["exitCode"].as_i64().unwrap_or(0);
    // A slow kubelet can show a run as running for so long that the next one begins a new episode.
    let first = namespace.await_report("flapping", |_| true);
    assert_eq!(text(occurrences(&first).next().unwrap()), "run 1\n", "{first:#}");
    let report = namespace.await_report("flapping", |report| occurrences(report).any(|each| exit_code(each) >= 3));
    for occurrence in occurrences(&report).filter(|occurrence| occurrence["log"]["missing"].is_null()) {
        assert_eq!(text(occurrence), format!("run {}\n", exit_code(occurrence)));
    }
}

/// A StatefulSet whose first Pod fails when it is told to. Each Pod prints its own UID.
fn start_stateful_set(namespace: &Namespace) -> String {
    let script = "echo \"I am $UID\"; until [ -e /tmp/go ]; do sleep 0.2; done; exit 1";
    let uid = json!({"env": [{"name": "UID", "valueFrom": {"fieldRef": {"fieldPath": "metadata.uid"}}}]});
    let spec =
        json!({"serviceName": "db", "template": {"spec": {"containers": [merged(container("main", script), uid)]}}});
    namespace.create(&merged(deployment("db", 1, ""), json!({"kind": "StatefulSet", "spec": spec})));
    await_running(namespace, "db-0")["metadata"]["uid"].as_str().unwrap().to_owned()
}

fn fail_and_replace(namespace: &Namespace, uid: &str) {
    namespace.try_kubectl(&["exec", "db-0", "--", "touch", "/tmp/go"]).ok();
    namespace.await_object("pods", "db-0", |pod| pod["status"]["containerStatuses"][0]["restartCount"] != 0);
    namespace.kubectl(&["delete", "pod", "db-0", "--force"]);
    let is_replaced = |pod: &Value| pod["metadata"]["uid"] != uid && container_state(pod, "running").is_object();
    namespace.await_object("pods", "db-0", is_replaced);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_stateful_set_pod_that_is_replaced_under_the_same_name() {
    let namespace = Namespace::new("namesake");
    let uid = start_stateful_set(&namespace);
    fail_and_replace(&namespace, &uid);
    assert_eq!(text(&first_occurrence(&namespace, "db")), format!("I am {uid}\n"));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_late_read_says_that_the_log_is_lost_and_never_takes_the_namesakes() {
    let namespace = Namespace::solo("late");
    let mut operator = Operator::local(&namespace, json!({}), &kubeconfig());
    let uid = start_stateful_set(&namespace);
    operator.signal("STOP");
    fail_and_replace(&namespace, &uid);
    operator.signal("CONT");
    let occurrence = first_occurrence(&namespace, "db");
    assert_eq!((occurrence["pod"]["uid"].as_str(), text(&occurrence)), (Some(uid.as_str()), ""));
    assert_eq!(occurrence["log"]["missing"], "Replaced");
    assert!(operator.metrics().sum("coroner_log_captures_total", &[("outcome", "lost_replaced")]) > 0.0);
}
