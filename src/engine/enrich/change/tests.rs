mod way_back;

use serde_json::{Value, json};

use crate::{
    api::{ChangeFacts, FailureReport, Previous},
    engine::{
        diagnose::Catalogue,
        enrich::testing::{enriched, report},
        report::status::set_diagnosis,
        testing::{at, with},
    },
};

/// When the failing revision is rolled out.
const ROLLOUT: i64 = 100_000;
const UNDO: &str = "kubectl -n shop rollout undo deployment/api --to-revision=6";
const BAD_TIMEOUT: &str = "ValueError: invalid value for REQUEST_TIMEOUT";
const REFUSED: &str = "error: dial tcp 10.0.0.9:5432: connect: connection refused";

fn template(container: Value) -> Value {
    json!({"spec": {"containers": [with(json!({"name": "app", "image": "api:1"}), container)]}})
}

fn variable(name: &str, value: &str) -> Value {
    template(json!({"env": [{"name": name, "value": value}]}))
}

fn replica_set(number: i64, created: i64, ready: u32, template: Value) -> Value {
    json!({
        "kind": "ReplicaSet", "spec": {"template": template}, "status": {"readyReplicas": ready},
        "metadata": {
            "name": format!("api-h{number}"), "namespace": "shop", "creationTimestamp": at(created),
            "annotations": {"deployment.kubernetes.io/revision": number.to_string()},
            "ownerReferences": [{"kind": "Deployment", "name": "api"}],
        },
    })
}

fn pod(number: i64, container: Value) -> Value {
    json!({
        "kind": "Pod",
        "metadata": {
            "name": "old", "namespace": "shop", "labels": {"pod-template-hash": format!("h{number}")},
            "creationTimestamp": at(0), "ownerReferences": [{"kind": "ReplicaSet", "name": format!("api-h{number}")}],
        },
        "status": {"conditions": [{"type": "Ready", "status": "True"}], "containerStatuses": [with(json!({"name": "app"}), container)]},
    })
}

fn unready(number: i64, since: i64, reason: &str) -> Value {
    let conditions = json!([{"type": "Ready", "status": "False", "lastTransitionTime": at(since)}]);
    with(pod(number, json!({"state": {"waiting": {"reason": reason}}})), json!({"status": {"conditions": conditions}}))
}

fn image(name: &str) -> Value {
    template(json!({"image": name}))
}

fn crash(number: i64, second: i64, log: &str) -> Value {
    json!({
        "id": format!("{number}-{second}"), "at": at(second), "symptom": "Exited", "log": {"text": format!("{log}\n")},
        "pod": {"name": "new", "revision": format!("h{number}"), "revisionNumber": number, "createdAt": at(second - 5)},
        "container": {"name": "app", "imageId": "reg/api@sha256:bb"},
        "termination": {"exitCode": 1, "startedAt": at(second - 1), "finishedAt": at(second)},
    })
}

fn failing(occurrences: &[Value]) -> FailureReport {
    let subject = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "api"});
    report(json!({"subject": subject, "class": "Exit", "firstSeen": occurrences[0]["at"], "occurrences": occurrences}))
}

fn after(old: Value, new: Value, log: &str, others: &[Value]) -> FailureReport {
    let revisions = [replica_set(6, 0, 2, old), replica_set(7, ROLLOUT, 0, new)];
    enriched(failing(&[crash(7, ROLLOUT + 5, log)]), &[&revisions, others].concat(), ROLLOUT + 60)
}

fn change(report: &FailureReport) -> &ChangeFacts {
    report.spec.change.as_ref().unwrap()
}

fn lines(report: &FailureReport) -> Vec<String> {
    let line = |it: &crate::api::Difference| format!("{} {:?} {} > {}", it.field, it.edit, it.from, it.to);
    change(report).differences.iter().map(|it| line(it).trim_end_matches([' ', '>']).to_owned()).collect()
}

fn first_step(report: &FailureReport) -> String {
    let step = report.diagnosis().unwrap().suggestions.first().cloned().unwrap_or_default();
    if step.command.is_empty() { step.text } else { step.command }
}

fn goes_back(report: &FailureReport) -> bool {
    report.diagnosis().unwrap().suggestions.iter().any(|step| step.text.starts_with("Go back"))
}

#[test]
fn the_variable_that_the_error_names_comes_first_and_has_no_value() {
    let container = |image, value| {
        template(
            json!({"image": image, "env": [{"name": "A", "value": value}, {"name": "REQUEST_TIMEOUT", "value": value}]}),
        )
    };
    let report = after(container("api:1", "thirty"), container("api:2", "forty"), BAD_TIMEOUT, &[]);
    assert_eq!(lines(&report)[0], "containers[app].env[REQUEST_TIMEOUT] Changed");
    assert!(lines(&report).contains(&"containers[app].image Changed api:1 > api:2".into()));
    let facts = change(&report);
    assert_eq!((facts.from_revision, facts.to_revision, facts.still_serving), (Some(6), Some(7), 2));
    assert_eq!((facts.at, first_step(&report).as_str()), (Some(at(ROLLOUT)), UNDO));
    let stored = json!(report).to_string();
    assert!(!stored.contains("thirty") && !stored.contains("forty"), "{stored}");
}

#[test]
fn the_lowered_limit_comes_first_beside_a_memory_kill() {
    let container = |image, limit| template(json!({"image": image, "resources": {"limits": {"memory": limit}}}));
    for (reason, limit, first) in [
        ("OOMKilled", "64Mi", "resources.limits.memory"),
        ("Error", "64Mi", "resources.limits.memory"),
        ("Error", "2Gi", "image"),
    ] {
        let killed = with(crash(7, ROLLOUT + 5, ""), json!({"termination": {"exitCode": 137, "reason": reason}}));
        let revisions =
            [replica_set(6, 0, 2, container("api:1", "1Gi")), replica_set(7, ROLLOUT, 0, container("api:2", limit))];
        let report = enriched(failing(&[killed]), &revisions, ROLLOUT + 60);
        assert_eq!(change(&report).differences[0].field, format!("containers[app].{first}"), "{reason} {limit}");
    }
}

#[test]
fn every_part_of_a_template_is_compared() {
    let old = template(json!({
        "args": ["--port=80"], "readinessProbe": {"httpGet": {"path": "/ready"}},
        "volumeMounts": [{"name": "data", "mountPath": "/data"}], "env": [{"name": "GONE", "value": "x"}],
    }));
    let new = template(json!({
        "args": ["--port=81"], "readinessProbe": {"httpGet": {"path": "/readyz"}},
        "livenessProbe": {"tcpSocket": {"port": 80}}, "securityContext": {"runAsUser": 1000},
        "env": [{"name": "KEY", "valueFrom": {"configMapKeyRef": {"name": "settings", "key": "k"}}}],
    }));
    let new = with(new, json!({"spec": {"serviceAccountName": "api", "serviceAccount": "api"}}));
    let mut found = lines(&after(old, new, "boom", &[]));
    found.sort();
    assert_eq!(
        found,
        [
            r#"containers[app].args Changed ["--port=80"] > ["--port=81"]"#,
            "containers[app].env[GONE] Removed",
            "containers[app].env[KEY] Added  > configMapKeyRef: {name: settings, key: k}",
            "containers[app].livenessProbe Added  > tcpSocket: {port: 80}",
            "containers[app].readinessProbe.httpGet.path Changed /ready > /readyz",
            "containers[app].securityContext.runAsUser Added  > 1000",
            "containers[app].volumeMounts[/data] Removed name: data, mountPath: /data",
            "serviceAccountName Added  > api",
        ]
    );
}

#[test]
fn no_secret_is_stored_wherever_a_template_holds_it() {
    let holding = |secret: &str, plain: &str| {
        let probe = json!({"httpGet": {"httpHeaders": [{"name": "X-Pass", "value": plain}]}});
        let container = json!({
            "command": ["mysql", "--password"], "args": [secret, format!("--other={secret}x9")],
            "env": [{"name": "DB_PASSWORD", "value": format!("{secret}x9")}, {"name": "MODE", "value": plain}],
            "readinessProbe": probe, format!("{}Probe", if plain == "lemon" { "liveness" } else { "startup" }): probe,
        });
        let volume = json!({"name": plain.len().to_string(), "csi": {"volumeAttributes": {"key": plain}}});
        with(template(container), json!({"metadata": {"annotations": {"note": plain}}, "spec": {"volumes": [volume]}}))
    };
    for cause in ["kubectl set env deploy/api MODE=apricot --record", "make MODE=apricot", "mode: lemon -> apricot"] {
        let new = replica_set(7, ROLLOUT, 0, holding("Tr0ub4dor", "apricot"));
        let new = with(new, json!({"metadata": {"annotations": {"kubernetes.io/change-cause": cause}}}));
        let objects = [replica_set(6, 0, 2, holding("hunter2222", "lemon")), new];
        let report = enriched(failing(&[crash(7, ROLLOUT + 5, "boom")]), &objects, ROLLOUT + 60);
        let stored = json!(report).to_string();
        assert!(change(&report).differences.len() > 7 && !change(&report).change_cause.is_empty(), "{stored}");
        assert!(!["Tr0ub4dor", "hunter2222", "lemon", "apricot"].iter().any(|it| stored.contains(it)), "{stored}");
    }
}

#[test]
fn of_a_long_script_the_part_that_differs_is_kept() {
    let script = |word| template(json!({"command": ["sh", "-c", format!("{0}{word}; {0}", "echo é; ".repeat(200))]}));
    let found = lines(&after(script("migrate"), script("serve"), "boom", &[])).remove(0);
    assert!(found.contains("migrate") && found.contains("serve") && found.len() < 300, "{found}");
}

#[test]
fn a_revision_that_never_worked_is_passed_over_and_one_that_stopped_working_is_not() {
    for (rolled_out, expected) in [(ROLLOUT - 110, (6, Previous::Unknown)), (50, (7, Previous::Failing))] {
        let objects = [(6, 0), (7, rolled_out), (8, ROLLOUT)]
            .map(|(number, created)| replica_set(number, created, 0, variable("REQUEST_TIMEOUT", &number.to_string())));
        let crashes = [crash(7, ROLLOUT - 100, BAD_TIMEOUT), crash(8, ROLLOUT + 5, BAD_TIMEOUT)];
        let report = enriched(failing(&crashes), &objects, ROLLOUT + 60);
        assert_eq!(change(&report).from_revision.zip(change(&report).previous), Some(expected));
        assert_eq!(goes_back(&report), expected.1 == Previous::Unknown);
    }
}

#[test]
fn an_old_pod_that_is_ready_between_crashes_does_not_serve() {
    let crashing = pod(6, json!({"lastState": {"terminated": {"finishedAt": at(ROLLOUT + 50)}}}));
    let report = after(variable("REQUEST_TIMEOUT", "1"), variable("REQUEST_TIMEOUT", "2"), BAD_TIMEOUT, &[crashing]);
    assert!(change(&report).previous == Some(Previous::Failing) && !goes_back(&report));
}

#[test]
fn only_a_write_to_a_config_maps_data_before_the_failure_counts() {
    let uses = template(json!({"envFrom": [{"configMapRef": {"name": "settings"}}]}));
    let restarted =
        with(uses.clone(), json!({"metadata": {"annotations": {"kubectl.kubernetes.io/restartedAt": "x"}}}));
    for (field, second, counts) in [
        ("f:data", ROLLOUT - 60, true),
        ("f:metadata", ROLLOUT - 60, false),
        ("f:data", ROLLOUT - 9000, false),
        ("f:data", ROLLOUT + 30, false),
    ] {
        let writes = json!([{"manager": "kubectl-edit", "time": at(second), "fieldsV1": {field: {}}}]);
        let metadata =
            json!({"name": "settings", "namespace": "shop", "creationTimestamp": at(0), "managedFields": writes});
        let report =
            after(uses.clone(), restarted.clone(), "boom", &[json!({"kind": "ConfigMap", "metadata": metadata})]);
        assert_eq!(change(&report).differences[0].manager == "kubectl-edit", counts, "{field} {second}");
        assert_eq!(first_step(&report).starts_with("Undo the change to ConfigMap settings"), counts);
        assert!(!goes_back(&report) && !change(&report).config_maps_unchecked);
    }
    assert!(change(&after(uses, restarted, "boom", &[])).config_maps_unchecked);
}

#[test]
fn an_old_edit_counts_only_for_a_first_start_and_a_cause_that_it_can_have() {
    let (edited, now) = (ROLLOUT, 30 * ROLLOUT);
    let writes = json!([{"manager": "kubectl-edit", "time": at(edited), "fieldsV1": {"f:data": {}}}]);
    let metadata = json!({"name": "cfg", "namespace": "shop", "creationTimestamp": at(0), "managedFields": writes});
    let uses = template(json!({"envFrom": [{"configMapRef": {"name": "cfg"}}]}));
    let objects = [replica_set(7, 0, 1, uses), pod(7, json!({})), json!({"kind": "ConfigMap", "metadata": metadata})];
    let killed = json!({"termination": {"exitCode": 137, "reason": "OOMKilled"}});
    let made = |second| json!({"pod": {"createdAt": at(second)}});
    for (failure, is_listed) in [
        (with(with(crash(7, now, ""), killed.clone()), made(0)), false),
        (with(crash(7, now, ""), killed.clone()), false),
        (with(crash(7, now, "panic: boom"), made(0)), false),
        (with(crash(7, now, "panic: boom"), made(edited + 60)), false),
        (crash(7, now, "panic: boom"), true),
        (with(crash(7, edited + 1800, ""), killed), true),
    ] {
        let report = enriched(failing(&[failure]), &objects, now);
        assert_eq!(!lines(&report).is_empty(), is_listed, "{}", json!(report));
        assert!(!first_step(&report).starts_with("Undo"), "{}", json!(report));
    }
}

#[test]
fn an_old_revision_fails_only_on_evidence() {
    let long_run = json!({"lastState": {"terminated": {"startedAt": at(0), "finishedAt": at(ROLLOUT)}}});
    for (old, expected) in [
        (pod(6, long_run), Previous::Serving),
        (unready(6, ROLLOUT, "ContainerCreating"), Previous::Unknown),
        (unready(6, ROLLOUT, "CrashLoopBackOff"), Previous::Failing),
    ] {
        let report = after(image("api:1"), image("api:2"), "panic: boom", &[old]);
        assert_eq!((change(&report).previous, goes_back(&report)), (Some(expected), expected != Previous::Failing));
    }
}

#[test]
fn no_failure_is_on_record_only_where_reports_can_be_read() {
    let revisions = [replica_set(6, 0, 0, image("api:1")), replica_set(7, ROLLOUT, 0, image("api:2"))];
    let other = json!({"kind": "FailureReport", "metadata": {"name": "other", "namespace": "shop"}});
    for (reports, expected) in [(vec![], Previous::Unknown), (vec![other], Previous::Retired)] {
        let objects = [&revisions[..], &reports[..]].concat();
        let report = enriched(failing(&[crash(7, ROLLOUT + 5, "boom")]), &objects, ROLLOUT + 60);
        assert_eq!(change(&report).previous, Some(expected));
    }
}

#[test]
fn a_change_cause_ends_at_its_first_value_whatever_the_program() {
    let mask = crate::text::redact::MASK;
    for (cause, expected) in [
        ("oc set env deploy/api K=b OLD_DSN=hidden", "oc set env".into()),
        (r#"k patch deploy/api -p {"value": "hidden"}"#, "k patch".into()),
        ("helm upgrade --set dsn=quite hidden", format!("helm upgrade --set dsn={mask}")),
        ("deploy --env=DSN=hidden", format!("deploy --env={mask}")),
        ("oc set image deploy/api app=api:2 --record=true", "oc set image deploy/api app=api:2 --record=true".into()),
        ("Security patch for the login", "Security patch for the login".into()),
    ] {
        assert_eq!(super::template::without_values(cause, &image("api:1"), &image("api:2")), expected);
    }
}

#[test]
fn a_number_is_named_only_in_quotes_or_as_a_port() {
    for (value, error, is_named) in [
        ("127", "dial tcp 127.0.0.1:9000: refused", false),
        ("500", "status 500", false),
        ("500", r#"{"status":500}"#, false),
        ("2026", "2026-01-02 boom", false),
        ("127", "main.go:127: boom", false),
        ("0.0.1", "dial tcp 127.0.0.1:9000: refused", false),
        ("9000", "dial tcp 127.0.0.1:9000: refused", true),
        ("127.0.0.1", "dial tcp 127.0.0.1:9000: refused", true),
        ("500", "invalid duration '500'", true),
    ] {
        let found = super::template::differences(&variable("WORKERS", "1"), &variable("WORKERS", value), error);
        assert_eq!(found[0].in_error, is_named, "{value} in {error}");
    }
}

#[test]
fn a_rollout_is_looked_up_by_its_replica_sets_selector() {
    let revision = |number, created, ready, app| {
        let labels = json!({"app": app, "rollouts-pod-template-hash": format!("h{number}")});
        let metadata = json!({"labels": labels, "ownerReferences": [{"kind": "Rollout", "name": "api"}]});
        let patch = json!({"metadata": metadata, "spec": {"selector": {"matchLabels": labels}}});
        with(replica_set(number, created, ready, image(&format!("api:{number}"))), patch)
    };
    let mut report = failing(&[crash(7, ROLLOUT + 5, "boom")]);
    (report.spec.subject.api_version, report.spec.subject.kind) = ("argoproj.io/v1alpha1".into(), "Rollout".into());
    let objects = [revision(5, 0, 1, "api"), revision(6, 9, 1, "unselected"), revision(7, ROLLOUT, 0, "api")];
    assert_eq!(change(&enriched(report, &objects, ROLLOUT + 60)).from_revision, Some(5));
}

#[test]
fn a_key_was_removed_only_if_a_pod_that_works_needed_it() {
    let from = |name: &str, optional| {
        let source = json!({"configMapKeyRef": {"name": name, "key": "mode", "optional": optional}});
        template(json!({"env": [{"name": "MODE", "valueFrom": source}]}))
    };
    let mounting = |names: &[&str], mounts: Value| {
        let source = |name| json!({"configMap": {"name": name, "items": [{"key": "mode"}]}});
        let volume = json!({"name": "all", "projected": {"sources": names.iter().map(source).collect::<Vec<_>>()}});
        with(template(json!({"volumeMounts": mounts})), json!({"spec": {"volumes": [volume]}}))
    };
    let mounted = |names: &[&str]| mounting(names, json!([{"name": "all", "mountPath": "/etc/app"}]));
    let of_variable = "couldn't find key mode in ConfigMap shop/cfg";
    let of_file = r#"MountVolume.SetUp failed for volume "all" : configmap references non-existent config key: mode"#;
    for (old, ready, new, message, is_removed) in [
        (from("cfg", false), 1, from("cfg", false), of_variable, true),
        (from("cfg", false), 0, from("cfg", false), of_variable, false),
        (from("cfg", true), 1, from("cfg", false), of_variable, false),
        (from("other", false), 1, from("cfg", false), of_variable, false),
        (mounted(&["cfg"]), 1, mounted(&["cfg"]), of_file, true),
        (mounting(&["cfg"], json!([])), 1, mounted(&["cfg"]), of_file, false),
        (mounted(&["cfg"]), 1, mounted(&["cfg", "other"]), of_file, false),
    ] {
        let waiting = json!({"reason": "CreateContainerConfigError", "message": message});
        let stuck = with(crash(7, ROLLOUT + 5, ""), json!({"termination": null, "waiting": waiting}));
        let objects = [replica_set(6, 0, ready, old), replica_set(7, ROLLOUT, 0, new)];
        let report = enriched(failing(&[stuck]), &objects, ROLLOUT + 60);
        assert_eq!(lines(&report).contains(&"configMap[cfg].data[mode] Removed".into()), is_removed, "{objects:?}");
        assert_eq!(first_step(&report).starts_with("Undo the change to ConfigMap cfg,"), is_removed);
    }
}
