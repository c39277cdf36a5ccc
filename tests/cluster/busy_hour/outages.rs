//! What must alert. Each gives the moment at which a person could have told, as the cluster dates it.

use jiff::{SignedDuration, Timestamp};

use super::{Event, Expected::*, engines, stage::*};
use crate::support::*;

const MINUTE: SignedDuration = SignedDuration::from_mins(1);
const MANAGER_TIMEOUT: SignedDuration = SignedDuration::from_secs(20);

pub fn all() -> Vec<Event> {
    let event = |name, expected, play: fn(&Stage) -> Timestamp| Event { name, expected, play };
    vec![
        event("blocking-run", Alert, blocking_run),
        event("missed-deadline", Alert, missed_deadline),
        event("cron-quota", Alert, cron_quota),
        event("ignored-later", Cleared, ignored_later),
        event("made-good", Cleared, made_good),
        event("turns-unready", Page, turns_unready),
        event("rollout-404", Ticket, |stage| probe_gets_404(stage, "Deployment", 2)),
        event("stateful-404", Ticket, |stage| probe_gets_404(stage, "StatefulSet", 2)),
        event("daemon-image", Ticket, daemon_image),
        event("rollout-deadline", Ticket, rollout_deadline),
        event("reset-fails", Named("CoronerRemediationFailed"), reset_fails),
        event("max-run-time", Alert, max_run_time),
        event("mute-expires", Page, mute_expires),
        event("no-longer-ignored", Page, no_longer_ignored),
        event("crash-loop", Page, crash_loop),
        event("one-crash-loops", Ticket, one_crash_loops),
        event("missing-secret", Page, missing_secret),
        event("pod-quota", Page, pod_quota),
        event("other-work", Page, other_work),
        event("spark-driver", Page, engines::spark_driver_fails),
        event("vanished-job", Page, vanished_job),
    ]
}

/// When a CronJob that runs every minute is first due.
fn first_due(cron_job: &Value) -> Timestamp {
    let created = time(&cron_job["metadata"]["creationTimestamp"]).unwrap();
    Timestamp::from_second((created.as_second() / 60 + 1) * 60).unwrap()
}

/// Earlier runs took a second. It is plain to see once the next run has been kept from starting.
fn blocking_run(stage: &Stage) -> Timestamp {
    let script = r#"case $HOSTNAME in sync-earlier*) ;; *) echo 'waiting for a lock'; sleep 900 ;; esac"#;
    let cron_job = merged(cron_job("sync", script), json!({"spec": {"concurrencyPolicy": "Forbid"}}));
    let due = first_due(&stage.create(&cron_job));
    for name in ["sync-earlier-1", "sync-earlier-2", "sync-earlier-3"] {
        stage.kubectl(&["create", "job", name, "--from=cronjob/sync"]);
    }
    due + MINUTE
}

/// No controller can meet this deadline, so no run starts.
fn missed_deadline(stage: &Stage) -> Timestamp {
    first_due(&stage.create(&merged(cron_job("report", "true"), json!({"spec": {"startingDeadlineSeconds": 0}}))))
}

fn cron_quota(stage: &Stage) -> Timestamp {
    stage.quota("count/jobs.batch=0");
    stage.create(&cron_job("report", "true"));
    stage.event_time("FailedCreate", "quota")
}

fn ignored_later(stage: &Stage) -> Timestamp {
    let told = crash_loop(stage);
    stage.await_notification();
    stage.patch("deployment/web", json!({"spec": {"template": ignored()}}));
    told
}

fn made_good(stage: &Stage) -> Timestamp {
    let told = stage.run_job(&job("backup-1700000000", CRASH), "Failed");
    stage.await_notification();
    stage.run_job(&job("backup-1700000500", "true"), "Complete");
    told
}

fn turns_unready(stage: &Stage) -> Timestamp {
    stage.create(&service("Deployment", 1, server("", READY)));
    stage.exec(&stage.await_ready(1)[0], "touch /state/unready");
    stage.first("pods", |pod| condition_time(pod, "Ready", "False"))
}

fn probe_gets_404(stage: &Stage, kind: &str, replicas: u32) -> Timestamp {
    stage.create(&service(kind, replicas, server("", READY)));
    stage.await_ready(replicas as usize);
    stage.patch(&format!("{kind}/web"), in_pods(json!({"containers": [server("", "/healthz")]})));
    // One 404 could be a server that has yet to load its routes. A steady one is the probe's third.
    stage.event_time("Unhealthy", "404") + SignedDuration::from_secs(6)
}

fn daemon_image(stage: &Stage) -> Timestamp {
    stage.create(&service("DaemonSet", 0, container("main", IDLE)));
    let nodes = stage.first("daemonsets", |set| set["status"]["desiredNumberScheduled"].as_u64().filter(|it| *it > 0));
    stage.await_ready(nodes as usize);
    let absent = merged(container("main", IDLE), json!({"image": "busybox:absent", "imagePullPolicy": "Never"}));
    stage.patch("daemonset/web", in_pods(json!({"containers": [absent]})));
    stage.event_time("ErrImageNeverPull", "")
}

/// Nothing sets the new Pod's readiness gate, so only the deadline shows that anything is wrong.
fn rollout_deadline(stage: &Stage) -> Timestamp {
    stage.create(&deployment("web", 1, IDLE));
    stage.await_ready(1);
    let gated = in_pods(json!({"readinessGates": [{"conditionType": "example.com/registered"}]}));
    stage.patch("deployment/web", merged(gated, json!({"spec": {"progressDeadlineSeconds": 20}})));
    stage.first("deployments", |deployment| condition_time(deployment, "Progressing", "False"))
}

pub fn reset_rule(namespace: &str) -> Value {
    let timeout = format!("{MANAGER_TIMEOUT:#}");
    json!({"namespace": namespace, "name": "post-deploy", "waitForReadyPodsIn": [namespace], "stableFor": "2s", "managerTimeout": timeout})
}

/// Coroner deletes the Job, and no manager creates it again. The run's own failure has an alert of its own.
fn reset_fails(stage: &Stage) -> Timestamp {
    stage.run_job(&job("post-deploy", "echo 'dial tcp 10.0.0.7:443: connect: connection refused'; exit 1"), "Failed");
    stage.create(&deployment("database", 1, IDLE));
    until("the Job is deleted", || stage.list("jobs").is_empty());
    Timestamp::now() + MANAGER_TIMEOUT
}

fn max_run_time(stage: &Stage) -> Timestamp {
    let limited = merged(cron_job("export", IDLE), annotated("coroner.dev/max-run-time", "20s"));
    stage.create(&merged(limited, json!({"spec": {"schedule": "0 0 29 2 *"}})));
    stage.kubectl(&["create", "job", "export-1", "--from=cronjob/export"]);
    stage.first("jobs", |job| time(&job["status"]["startTime"])) + SignedDuration::from_secs(20)
}

fn mute_expires(stage: &Stage) -> Timestamp {
    stage.create(&deployment("web", 1, CRASH));
    stage.coroner("mute deploy/web --for 90s");
    let until = stage.first("deployments", |it| time(&it["metadata"]["annotations"]["coroner.dev/muted-until"]));
    let left = until.duration_since(Timestamp::now()).unsigned_abs();
    throughout(left - seconds(1), "it does not alert while it is muted", || stage.notifications().is_empty());
    until
}

fn no_longer_ignored(stage: &Stage) -> Timestamp {
    stage.create(&merged(deployment("web", 1, CRASH), ignored()));
    stage.first("pods", |pod| (pod["status"]["containerStatuses"][0]["restartCount"].as_u64()? >= 2).then_some(()));
    stage.kubectl(&["annotate", "deployment/web", "coroner.dev/ignore-"]);
    Timestamp::now()
}

fn crash_loop(stage: &Stage) -> Timestamp {
    stage.create(&service("Deployment", 2, server(&format!("{CRASH} || exit 1"), READY)));
    stage.crash_time()
}

fn one_crash_loops(stage: &Stage) -> Timestamp {
    stage.create(&service("StatefulSet", 3, server(&format!("[ $HOSTNAME != web-2 ] || {CRASH} || exit 1"), READY)));
    stage.crash_time()
}

fn missing_secret(stage: &Stage) -> Timestamp {
    let main = merged(container("main", IDLE), json!({"envFrom": [{"secretRef": {"name": "absent"}}]}));
    stage.create(&service("Deployment", 1, main));
    stage.event_time("Failed", "absent")
}

fn pod_quota(stage: &Stage) -> Timestamp {
    stage.quota("pods=0");
    stage.create(&deployment("web", 2, IDLE));
    stage.event_time("FailedCreate", "quota")
}

fn other_work(stage: &Stage) -> Timestamp {
    let of_cluster = |job| marked(job, json!({}), "postgres.example.com/v1 PostgresCluster pg");
    let told = stage.run_job(&of_cluster(job("pg-backup", CRASH)), "Failed");
    stage.run_job(&of_cluster(job("pg-vacuum", "true")), "Complete");
    told
}

fn vanished_job(stage: &Stage) -> Timestamp {
    stage.create(&merged(job("train", "cat /data/train.csv"), json!({"spec": {"ttlSecondsAfterFinished": 0}})));
    stage.event_time("BackoffLimitExceeded", "")
}
