//! CronJobs against the real controller. Most wait for a minute to turn, and so are slow.

use std::time::Duration;

use super::*;

fn start(namespace: &Namespace) -> Operator {
    Operator::local(namespace, json!({"thresholds": {"stuckAfter": "20s", "alertAfter": "1s"}}), &kubeconfig())
}

fn with_spec(cron_job: Value, spec: Value) -> Value {
    merged(cron_job, json!({"spec": spec}))
}

fn await_slowly(namespace: &Namespace, what: &str, wanted: impl Fn(&Value) -> bool) -> Value {
    let find = || namespace.reports().into_iter().find(|report| is_diagnosed(report) && wanted(report));
    eventually_within(Duration::from_secs(300), what, find)
}

fn ask_about(namespace: &Namespace, cron_job: &str) -> Value {
    let asked = namespace.create(&json!({
        "apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport", "metadata": {"generateName": "asked-"},
        "spec": {"subject": {"kind": "CronJob", "name": cron_job}},
    }));
    namespace.await_object("failurereports", name(&asked), |report| report["status"]["phase"].is_string())
}

fn diagnose(namespace: &Namespace) -> String {
    let arguments = ["diagnose", "-n", &namespace.name];
    String::from_utf8(command(env!("CARGO_BIN_EXE_coroner")).args(arguments).output().unwrap().stdout).unwrap()
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_cron_job_whose_jobs_a_quota_refuses_is_reported_until_a_run_starts() {
    let namespace = Namespace::solo("cron-quota");
    let _operator = Operator::local(&namespace, json!({"thresholds": {"stuckAfter": "3s"}}), &kubeconfig());
    namespace.kubectl(&["create", "quota", "no-jobs", "--hard=count/jobs.batch=0"]);
    namespace.await_object("resourcequotas", "no-jobs", |quota| quota["status"]["used"].is_object());
    namespace.create(&with_spec(cron_job("nightly", "true"), json!({"schedule": "@every 2s"})));
    namespace.create(&with_spec(cron_job("paused", "true"), json!({"schedule": "@every 2s", "suspend": true})));

    let report = namespace.await_cause("nightly", "QuotaExceeded");
    assert_eq!((&report["spec"]["outcome"], &report["status"]["phase"]), (&Value::Null, &json!("Active")));
    assert_eq!(report["status"]["impact"], "Down");
    let explain = ["explain", "cronjob/nightly", "-n", &namespace.name];
    assert!(run(command(env!("CARGO_BIN_EXE_coroner")).args(explain), "").contains("No Job can be created"));
    assert_eq!(reported(&namespace), ["nightly"]);

    let asked = ask_about(&namespace, "nightly")["status"].take();
    assert_eq!((&asked["diagnosis"]["cause"], &asked["phase"]), (&json!("QuotaExceeded"), &json!("Active")));
    assert_eq!(ask_about(&namespace, "paused")["status"]["reason"], "Recovered");

    namespace.kubectl(&["delete", "quota", "no-jobs"]);
    namespace.await_object("failurereports", name(&report), |report| report["status"]["reason"] == "Recovered");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_missed_deadline_is_reported_and_schedules_that_kubernetes_keeps_are_not() {
    let namespace = Namespace::solo("cron-missed");
    let _operator = start(&namespace);
    let soon = (jiff::Timestamp::now() + Duration::from_secs(70))
        .to_zoned(jiff::tz::Offset::from_seconds(20_700).unwrap().to_time_zone());
    let (minute, hour, day) = (soon.minute(), soon.hour(), soon.day());
    let other_weekday = (soon.weekday().to_sunday_zero_offset() + 3) % 7;
    let in_nepal = |days: String| json!({"schedule": format!("{minute} {hour} {days}"), "timeZone": "Asia/Kathmandu"});
    let too_late = |spec| merged(spec, json!({"startingDeadlineSeconds": 0}));
    for (name, spec) in [
        ("either-day", in_nepal(format!("{day} * {other_weekday}"))),
        ("another-day", in_nepal(format!("*/1 * {other_weekday}"))),
        ("unknown-zone", json!({"schedule": format!("{minute} {hour} ? * ?")})),
        ("never", json!({"schedule": "0 0 31 2 *"})),
        ("missed", too_late(in_nepal(format!("{day} * {other_weekday}")))),
    ] {
        namespace.create(&with_spec(cron_job(name, "true"), spec));
    }

    let report = await_slowly(&namespace, "the miss", |report| report["spec"]["subject"]["name"] == "missed");
    assert_eq!(report["status"]["diagnosis"]["cause"], "ScheduleMissed");
    let ran = namespace.get("cronjobs", "either-day").unwrap();
    assert_eq!(report["spec"]["firstSeen"], ran["status"]["lastScheduleTime"]);
    await_all_reported(&namespace);
    assert_eq!(reported(&namespace), ["missed"]);
    eventually("diagnose to agree", || diagnose(&namespace).contains("ScheduleMissed").then_some(()));

    namespace.kubectl(&["patch", "cronjob", "missed", "-p", r#"{"spec": {"suspend": true}}"#]);
    await_resolution(&namespace, "missed", "Recovered");
    // Only its managedFields tell one pass that it was resumed after the run was due.
    namespace.kubectl(&["patch", "cronjob", "missed", "-p", r#"{"spec": {"suspend": false}}"#]);
    assert!(!diagnose(&namespace).contains("ScheduleMissed"));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn slow_a_run_that_blocks_later_ones_is_stalled_with_no_configuration() {
    let namespace = Namespace::solo("cron-forbid");
    let _operator = start(&namespace);
    let forbid = |script| with_spec(cron_job("sync", script), json!({"concurrencyPolicy": "Forbid"}));
    namespace.create(&forbid("true"));
    let has_succeeded =
        || namespace.get("cronjobs", "sync").filter(|it| it["status"]["lastSuccessfulTime"].is_string());
    eventually_within(Duration::from_secs(120), "a first run", has_succeeded);
    namespace.kubectl(&["patch", "cronjob", "sync", "-p", &forbid("echo waiting for a lock; sleep 600").to_string()]);

    let report = await_slowly(&namespace, "the stall", |report| report["status"]["diagnosis"]["cause"] == "JobStalled");
    assert_eq!(report["spec"]["job"]["blocksLaterRuns"], true);
    assert_eq!(log_text(latest(&report)).trim(), "waiting for a lock");
    assert!(!reported(&namespace).contains(&"sync".to_owned()));
    assert!(diagnose(&namespace).contains("JobStalled"));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn max_run_time_on_a_cron_job_applies_to_the_run_in_progress() {
    let namespace = Namespace::solo("cron-limit");
    let _operator = start(&namespace);
    let spec = json!({"schedule": "@every 2s", "concurrencyPolicy": "Forbid"});
    namespace.create(&with_spec(cron_job("sync", "sleep 600"), spec));
    let running = eventually("a run", || namespace.list("jobs").pop());
    namespace.kubectl(&["annotate", "cronjob", "sync", "coroner.dev/max-run-time=3s"]);
    assert_eq!(namespace.await_cause(name(&running), "JobStalled")["spec"]["job"]["maxRunSeconds"], 3);
}
