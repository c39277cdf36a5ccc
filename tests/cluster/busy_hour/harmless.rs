//! What must not alert. Each checks that its stumble happened, and gives the time at which it was over.

use std::thread::sleep;

use jiff::Timestamp;

use super::{Event, Expected, engines, stage::*};
use crate::support::*;

pub fn all() -> Vec<Event> {
    let event = |name, play: fn(&Stage) -> Timestamp| Event { name, expected: Expected::Nothing, play };
    vec![
        event("slow-shutdown", slow_shutdown),
        event("rollout-on-quota", rollout_on_quota),
        event("suspended-cron", suspended_cron),
        event("standby", standby),
        event("blip", blip),
        event("pre-stop", pre_stop),
        event("knative-drain", engines::knative_drains),
        event("argo-retry", engines::argo_retries),
        event("tekton-retry", engines::tekton_retries),
        event("airflow-retry", engines::airflow_retries),
        event("spark-executor", engines::spark_replaces_an_executor),
        event("jobset-restart", engines::job_set_restarts),
        event("trainer-restart", engines::trainer_restarts),
        event("one-restart", one_restart),
        event("drain", drain),
        event("job-retry", job_retry),
        event("init-retry", init_retry),
        event("argo-sidecar", engines::argo_stops_a_sidecar),
        event("kueue-queue", engines::kueue_holds_a_pod),
        event("ignored-deploy", ignored_deployment),
        event("ignored-cron", ignored_cron),
        event("ignored-namespace", ignored_namespace),
        event("muted", muted),
        event("ci-runners", engines::ci_builds_fail),
        event("ctrl-c", ctrl_c),
    ]
}

/// It fails its probe for most of a minute while it drains, and is killed.
fn slow_shutdown(stage: &Stage) -> Timestamp {
    let hook = json!({"preStop": {"exec": {"command": ["sh", "-c", "touch /state/unready; sleep 900"]}}});
    let web = service("Deployment", 1, merged(server("", READY), json!({"lifecycle": hook})));
    stage.create(&merged(web, in_pods(json!({"terminationGracePeriodSeconds": 50}))));
    stage.await_ready(1);
    stage.kubectl(&["scale", "deployment/web", "--replicas=0"]);
    stage.await_ready(0);
    Timestamp::now()
}

/// There is no room for a new Pod until an old one has gone, which takes its whole grace period.
fn rollout_on_quota(stage: &Stage) -> Timestamp {
    stage.quota("pods=2");
    let strategy = json!({"spec": {"strategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 1}}}});
    let stubborn =
        merged(deployment("web", 2, "exec sleep 900"), in_pods(json!({"terminationGracePeriodSeconds": 16})));
    stage.create(&merged(stubborn, strategy));
    stage.await_ready(2);
    roll_out(stage);
    stage.event_time("FailedCreate", "quota");
    Timestamp::now()
}

pub fn roll_out(stage: &Stage) {
    stage.kubectl(&["rollout", "restart", "deployment/web"]);
    stage.kubectl(&["rollout", "status", "deployment/web", "--timeout=150s"]);
}

/// It is over once a run has been passed over.
fn suspended_cron(stage: &Stage) -> Timestamp {
    stage.create(&merged(cron_job("report", "true"), json!({"spec": {"suspend": true}})));
    Timestamp::now() + seconds(60)
}

/// Only the leader is Ready, and the two change places.
fn standby(stage: &Stage) -> Timestamp {
    stage.create(&service("StatefulSet", 2, server("[ $HOSTNAME = web-0 ] || touch /state/unready", READY)));
    let await_leader = |name: &str| {
        stage.first("pods", |pod| (pod["metadata"]["name"] == name && has_condition(pod, "Ready")).then(Timestamp::now))
    };
    await_leader("web-0");
    stage.event_time("Unhealthy", "503");
    // The length of its term. A peer that is Ready within moments of the start has not won an election.
    sleep(seconds(20));
    stage.exec("web-0", "touch /state/unready");
    stage.exec("web-1", "rm /state/unready");
    await_leader("web-1")
}

fn blip(stage: &Stage) -> Timestamp {
    stage.create(&service("Deployment", 1, server("", READY)));
    let pod = stage.await_ready(1).remove(0);
    stage.exec(&pod, "touch /state/unready");
    stage.first("pods", |pod| condition_time(pod, "Ready", "False"));
    // The length of the blip.
    sleep(seconds(15));
    stage.exec(&pod, "rm /state/unready");
    stage.await_ready(1);
    Timestamp::now()
}

fn pre_stop(stage: &Stage) -> Timestamp {
    let hook = json!({"lifecycle": {"preStop": {"exec": {"command": ["sh", "-c", "exit 1"]}}}});
    stage.create(&service("Deployment", 2, merged(container("main", IDLE), hook)));
    stage.await_ready(2);
    roll_out(stage);
    stage.event_time("FailedPreStopHook", "");
    Timestamp::now()
}

fn one_restart(stage: &Stage) -> Timestamp {
    stage.create(&service("Deployment", 3, server("", READY)));
    // The container may end before kubectl has its answer.
    stage.try_kubectl(&["exec", &stage.await_ready(3)[0], "--", "sh", "-c", "kill -USR1 1"]).ok();
    stage.crash_time();
    stage.await_ready(3);
    Timestamp::now()
}

fn drain(stage: &Stage) -> Timestamp {
    stage.create(&deployment("web", 2, "exec sleep 900"));
    let pod = stage.await_ready(2).remove(0);
    let eviction = json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}});
    let path = format!("/api/v1/namespaces/{}/pods/{pod}/eviction", stage.name);
    run(command("kubectl").args(["create", "--raw", &path, "-f", "-"]), &eviction.to_string());
    stage.await_ready(2);
    Timestamp::now()
}

fn job_retry(stage: &Stage) -> Timestamp {
    let flaky = merged(
        with_state(job("import", ""), stateful("main", FAIL_ONCE)),
        in_pods(json!({"restartPolicy": "OnFailure"})),
    );
    stage.run_job(&merged(flaky, json!({"spec": {"backoffLimit": 3}})), "Complete")
}

fn init_retry(stage: &Stage) -> Timestamp {
    let web = service("Deployment", 1, container("main", IDLE));
    stage.create(&merged(web, in_pods(json!({"initContainers": [stateful("migrate", FAIL_ONCE)]}))));
    stage.await_ready(1);
    assert_eq!(stage.list("pods")[0]["status"]["initContainerStatuses"][0]["restartCount"], 1);
    Timestamp::now()
}

fn ignored_deployment(stage: &Stage) -> Timestamp {
    stage.create(&merged(deployment("web", 1, CRASH), ignored()));
    stage.crash_time()
}

fn ignored_cron(stage: &Stage) -> Timestamp {
    stage.create(&merged(cron_job("report", CRASH), ignored()));
    stage.kubectl(&["create", "job", "report-1", "--from=cronjob/report"]);
    stage.crash_time()
}

fn ignored_namespace(stage: &Stage) -> Timestamp {
    kubectl(&["annotate", "namespace", &stage.name, "coroner.dev/ignore=true"]);
    stage.create(&deployment("web", 1, CRASH));
    stage.crash_time()
}

fn muted(stage: &Stage) -> Timestamp {
    stage.create(&deployment("web", 1, CRASH));
    stage.coroner("mute deploy/web --for 2d");
    stage.crash_time()
}

/// What `kubectl run -it --restart=Never` leaves when its shell is interrupted.
fn ctrl_c(stage: &Stage) -> Timestamp {
    let shell = merged(container("debug", "exit 130"), json!({"stdin": true, "stdinOnce": true, "tty": true}));
    stage.create(&merged(pod("debug", ""), json!({"spec": {"containers": [shell]}})));
    stage.await_phase("debug", "Failed")
}
