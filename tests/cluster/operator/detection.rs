//! Each kind of failure gives one report, with the right evidence.

use super::*;

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_missing_file_is_named_in_a_report_that_outlives_the_pod() {
    let namespace = Namespace::new("incident-1");
    let container = json!({
        "name": "main", "image": BUSYBOX, "command": ["cat"], "args": ["/path/to/missing/file"],
        "env": [{"name": "DATASET", "value": "never-stored"}], "resources": {"limits": {"memory": "64Mi"}},
    });
    let labels = json!({"app.kubernetes.io/instance": "shop", "kustomize.toolkit.fluxcd.io/name": "tracked"});
    namespace.create(&merged(
        pod("reader", ""),
        json!({"metadata": {"labels": labels}, "spec": {"containers": [container]}}),
    ));
    namespace.await_cause("reader", "MissingFile");
    let events = || namespace.list("events").into_iter().find(|event| event["reason"] == "MissingFile");
    let event = eventually("an Event names the cause", events);
    assert_eq!((&event["involvedObject"]["name"], &event["type"]), (&json!("reader"), &json!("Warning")));

    namespace.kubectl(&["delete", "pod", "reader"]);
    let report = await_resolution(&namespace, "reader", "Removed");
    let (occurrence, diagnosis) = (latest(&report), &report["status"]["diagnosis"]);
    assert_eq!((&report["spec"]["count"], &report["spec"]["outcome"]), (&json!(1), &json!("Failed")));
    assert!(diagnosis["summary"].as_str().unwrap().contains("/path/to/missing/file"), "{diagnosis}");
    assert!(diagnosis["evidence"].to_string().contains("No such file or directory"), "{diagnosis}");
    assert!(diagnosis["suggestions"].to_string().contains("docker run"), "{diagnosis}");
    assert_eq!(log_text(occurrence).trim(), "cat: can't open '/path/to/missing/file': No such file or directory");
    let facts = &occurrence["container"];
    assert_eq!((&facts["command"], &facts["args"]), (&container["command"], &container["args"]));
    assert_eq!((&facts["limits"]["memory"], &facts["envNames"]), (&json!("64Mi"), &json!(["DATASET"])));
    assert!(facts["imageId"].as_str().unwrap().contains("sha256:"));
    assert!(occurrence["node"]["name"].is_string() && occurrence["termination"]["startedAt"].is_string());
    assert_eq!(occurrence["termination"]["exitCode"], 1);
    assert!(!report.to_string().contains("never-stored") && !report.to_string().contains("tracked"));
    assert!(report["metadata"]["ownerReferences"].is_null());
    assert_eq!(namespace.select("failurereports", "app.kubernetes.io/instance=shop").len(), 1);
    assert_eq!(report["metadata"]["annotations"]["argocd.argoproj.io/compare-options"], "IgnoreExtraneous");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_real_oom_kill_is_out_of_memory() {
    let namespace = Namespace::new("oom");
    let hog = merged(
        container("main", "echo loading; sleep 2; exec tail /dev/zero"),
        json!({"resources": {"limits": {"memory": "32Mi"}}}),
    );
    namespace.create(&with_pod_spec(deployment("hog", 1, ""), json!({"containers": [hog]})));
    let report = namespace
        .await_report("hog", |report| report["spec"]["class"] == "Memory" && report["status"]["phase"] == "Active");
    assert_eq!(report["status"]["diagnosis"]["cause"], "OutOfMemory");
    assert_eq!(report["spec"]["subject"]["kind"], "Deployment");
    assert_eq!(report["spec"]["subject"]["uid"], namespace.get("deployments", "hog").unwrap()["metadata"]["uid"]);
    assert_eq!(log_text(latest(&report)).trim(), "loading");
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn the_log_is_that_of_the_container_that_failed() {
    let namespace = Namespace::new("containers");
    let chatty = |name| container(name, "echo bystander; exec sleep 600");
    let sidecar = |container| merged(container, json!({"restartPolicy": "Always"}));
    let failing = |name: &str| container(name, &format!("echo {name} broke; exit 3"));
    let specs = [
        (
            "init",
            "Init",
            json!({"initContainers": [container("first", "echo fine"), failing("init")], "containers": [chatty("main")]}),
        ),
        ("second", "Regular", json!({"containers": [chatty("first"), failing("second"), chatty("third")]})),
        (
            "helper",
            "Sidecar",
            json!({"initContainers": [sidecar(container("helper", "sleep 2; echo helper broke; exit 3"))], "containers": [chatty("main")]}),
        ),
    ];
    for (name, _, spec) in &specs {
        namespace.create(&merged(pod(name, ""), json!({"spec": spec})));
    }
    for (name, role, _) in &specs {
        let report = namespace.await_cause(name, "Unknown");
        let occurrence = &report["spec"]["occurrences"][0];
        assert_eq!((&occurrence["container"]["name"], &occurrence["container"]["role"]), (&json!(name), &json!(role)));
        assert_eq!(log_text(occurrence).trim(), format!("{name} broke"));
    }
    assert_eq!(namespace.reports().len(), 3);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn seven_failed_pods_of_a_job_are_one_report_that_outlives_it() {
    let namespace = Namespace::new("seven");
    let indexed = json!({"completionMode": "Indexed", "completions": 7, "parallelism": 7, "backoffLimitPerIndex": 0, "backoffLimit": null});
    namespace.create(&merged(
        job("train", "echo attempt $JOB_COMPLETION_INDEX; exec cat /data/set.csv"),
        json!({"spec": indexed}),
    ));
    namespace.await_report("train", |report| report["spec"]["outcome"] == "Failed" && report["spec"]["count"] == 7);
    namespace.kubectl(&["delete", "job", "train", "--cascade=foreground"]);

    let report = await_resolution(&namespace, "train", "Removed");
    assert_eq!(namespace.reports().len(), 1);
    assert_eq!((&report["spec"]["count"], &report["status"]["diagnosis"]["cause"]), (&json!(7), &json!("MissingFile")));
    assert_eq!(
        (&report["spec"]["subject"]["kind"], &report["spec"]["job"]["reason"]),
        (&json!("Job"), &json!("FailedIndexes"))
    );
    let occurrences = report["spec"]["occurrences"].as_array().unwrap();
    assert!(occurrences.len() >= 2);
    for occurrence in occurrences {
        assert!(
            log_text(occurrence).contains(&format!("attempt {}", occurrence["pod"]["completionIndex"])),
            "{occurrence}"
        );
    }
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn failures_without_a_crash_are_found() {
    let namespace = Namespace::new("no-crash");
    let with = |name, patch| {
        merged(
            pod(name, "exec sleep 600"),
            json!({"spec": {"containers": [merged(container("main", "exec sleep 600"), patch)]}}),
        )
    };
    namespace.create(&with("no-command", json!({"command": ["no-such-program"]})));
    namespace.create(&with("no-image", json!({"image": "absent:1", "imagePullPolicy": "Never"})));
    namespace.create(&with("bad-hook", json!({"lifecycle": {"preStop": {"exec": {"command": ["false"]}}}})));
    namespace.create(&merged(job("overdue", "exec sleep 600"), json!({"spec": {"activeDeadlineSeconds": 5}})));
    namespace.create(&with_pod_spec(job("no-account", "true"), json!({"serviceAccountName": "absent"})));
    namespace.await_object("pods", "bad-hook", |pod| has_condition(pod, "Ready"));
    namespace.kubectl(&["delete", "pod", "bad-hook", "--wait=false"]);

    for (subject, symptom, cause) in [
        ("no-command", "Exited", "CommandNotFound"),
        ("no-image", "CannotStart", "ImageNotFound"),
        ("bad-hook", "HookFailed", "PreStopHookFailed"),
        ("overdue", "Stopped", "DeadlineExceeded"),
        ("no-account", "CannotCreatePods", "AdmissionDenied"),
    ] {
        let report = namespace.await_report(subject, |report| {
            latest(report)["symptom"] == symptom && report["status"]["diagnosis"]["cause"] == cause
        });
        assert_eq!(report["spec"]["count"], 1, "{subject}");
    }
    assert_eq!(namespace.reports().len(), 5);
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn a_report_that_a_person_creates_is_filled_in_from_its_own_namespace() {
    let (namespace, other) = (Namespace::new("asked"), Namespace::new("asked-other"));
    namespace.create(&job("broken", "exec cat /no/such/file"));
    namespace.create(&deployment("well", 1, "echo serving; exec sleep 600"));
    namespace.await_cause("broken", "MissingFile");
    namespace.await_object("deployments", "well", |deployment| deployment["status"]["readyReplicas"] == 1);
    let ask = |namespace: &Namespace, kind: &str, subject: &str| {
        let spec = json!({"subject": {"kind": kind, "name": subject}});
        let name = format!("about-{subject}");
        namespace.create(&json!({"apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport", "metadata": {"name": name}, "spec": spec}));
        namespace.await_object("failurereports", &name, |report| report["status"]["phase"].is_string())
    };

    let report = ask(&namespace, "Job", "broken");
    assert_eq!(report["status"]["diagnosis"]["cause"], "MissingFile");
    assert!(log_text(latest(&report)).contains("/no/such/file"));
    let report = ask(&namespace, "Deployment", "well");
    assert_eq!((&latest(&report)["symptom"], log_text(latest(&report)).trim()), (&json!("Requested"), "serving"));
    for (kind, subject) in [("Job", "broken"), ("Node", "node-1")] {
        let report = ask(&other, kind, subject);
        assert!(report["spec"]["occurrences"].is_null() && report["spec"]["node"].is_null(), "{report}");
    }
}
