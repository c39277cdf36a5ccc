//! Whether to go back, and how.

use super::*;

#[test]
fn a_rollout_long_before_is_listed_if_the_crashes_may_be_as_old_and_undone_if_they_are() {
    let objects = [replica_set(6, 0, 0, variable("A", "1")), replica_set(7, ROLLOUT, 0, variable("A", "2"))];
    let later = ROLLOUT + 86_400;
    let of_first_pod = |restarts| {
        let patch = json!({"pod": {"createdAt": at(ROLLOUT)}, "container": {"restartCount": restarts}});
        enriched(failing(&[with(crash(7, later, REFUSED), patch)]), &objects, later)
    };
    let (sudden, all_along) = (of_first_pod(2), of_first_pod(290));
    assert!(lines(&sudden).is_empty() && change(&sudden).from_revision.is_none() && !goes_back(&sudden));
    assert!(change(&all_along).from_revision == Some(6) && !goes_back(&all_along));

    let images = [replica_set(6, 0, 0, image("api:1")), replica_set(7, ROLLOUT, 0, image("api:2"))];
    let patch = json!({"pod": {"createdAt": at(ROLLOUT)}, "container": {"restartCount": 290}});
    let report = failing(&[with(crash(7, later, "panic: boom"), patch)]);
    for (since, is_undone) in [(later, false), (ROLLOUT + 1, true)] {
        let own = with(unready(7, since, "CrashLoopBackOff"), json!({"metadata": {"name": "new"}}));
        let report = enriched(report.clone(), &[&images[..], &[own]].concat(), later);
        assert_eq!((lines(&report).len(), goes_back(&report)), (1, is_undone));
    }
}

#[test]
fn a_dependency_that_fails_some_minutes_after_a_rollout_is_no_reason_to_go_back() {
    let objects = [replica_set(6, 0, 0, variable("A", "1")), replica_set(7, ROLLOUT, 0, variable("A", "2"))];
    let report = enriched(failing(&[crash(7, ROLLOUT + 120, REFUSED)]), &objects, ROLLOUT + 130);
    assert!(lines(&report).len() == 1 && !goes_back(&report));
}

#[test]
fn a_rollout_that_meets_an_outage_is_not_undone_though_the_old_replicas_serve() {
    let mut report = after(variable("A", "1"), variable("A", "2"), REFUSED, &[]);
    assert!(goes_back(&report));
    report.spec.dependency =
        serde_json::from_value(json!({"address": "10.0.0.9:5432", "state": "NoReadyEndpoints"})).unwrap();
    set_diagnosis(&mut report, &Catalogue::new(&[]).unwrap());
    assert!(!goes_back(&report));
}

#[test]
fn nothing_goes_back_over_data_that_has_moved_on() {
    let log = "error: Dirty database version 42. Fix and force version.";
    let report = after(template(json!({})), template(json!({"image": "api:2"})), log, &[]);
    assert!(first_step(&report).starts_with("Do not roll back") && !goes_back(&report), "{}", first_step(&report));
}

#[test]
fn nothing_goes_back_over_a_migration_that_the_log_shows() {
    for (line, has_migrated) in [
        ("Successfully applied 2 migrations to schema \"public\", now at version v42", true),
        ("  Applying shop.0042_split_name... OK", true),
        ("INFO  [alembic.runtime.migration] Running upgrade 1a2b -> 3c4d, split name", true),
        ("== 20260310095505 SplitName: migrated (0.0021s) ==", true),
        ("Running Changeset: changelog.xml::42::shop", true),
        ("Schema \"public\" is up to date. No migration necessary.", false),
        ("No migrations were applied.", false),
        ("applied 0 migrations", false),
    ] {
        let revisions = [replica_set(6, 0, 0, image("api:1")), replica_set(7, ROLLOUT, 0, image("api:2"))];
        let log = format!("{line}\nException in thread \"main\" java.lang.NullPointerException");
        let report = enriched(failing(&[crash(7, ROLLOUT + 5, &log)]), &revisions, ROLLOUT + 60);
        assert_eq!(first_step(&report).starts_with("Do not roll back"), has_migrated, "{line}");
        assert_eq!(goes_back(&report), !has_migrated, "{line}");
    }
}

#[test]
fn the_way_back_fits_who_manages_the_workload() {
    let helm = json!({"meta.helm.sh/release-name": "store", "meta.helm.sh/release-namespace": "apps"});
    let write =
        |manager, second| json!({"manager": manager, "time": at(second), "fieldsV1": {"f:spec": {"f:template": {}}}});
    for (metadata, expected) in [
        (json!({"annotations": helm}), "helm -n apps rollback store"),
        (json!({"annotations": helm, "managedFields": [write("helm", 0), write("kubectl-set", 9)]}), UNDO),
        (json!({"annotations": helm, "labels": {"helm.toolkit.fluxcd.io/name": "store"}}), "Git, or Flux (store)"),
        (
            json!({"annotations": {"argocd.argoproj.io/tracking-id": "store:apps/Deployment:shop/api"}}),
            "Argo CD (store)",
        ),
        (json!({"managedFields": [write("argocd-controller", 0)]}), "Git, or Argo CD will"),
        (json!({"labels": {"app.kubernetes.io/instance": "store"}}), UNDO),
        (json!({"ownerReferences": [{"kind": "Keycloak", "name": "sso", "controller": true}]}), "in Keycloak sso"),
    ] {
        let deployment =
            json!({"kind": "Deployment", "metadata": with(metadata, json!({"name": "api", "namespace": "shop"}))});
        let step = first_step(&after(variable("A", "1"), variable("A", "2"), "boom", &[deployment]));
        assert!(step.contains(expected), "{step}");
    }
}

#[test]
fn a_moved_tag_is_pinned_since_every_revision_names_it() {
    let same = || template(json!({}));
    let report = after(same(), same(), "boom", &[pod(6, json!({"imageID": "reg/api@sha256:aa"}))]);
    assert_eq!(lines(&report), ["containers[app].imageID Changed reg/api@sha256:aa > reg/api@sha256:bb"]);
    assert_eq!(first_step(&report), "kubectl -n shop set image deployment/api app=reg/api@sha256:aa");
    for id in ["mirror/api@sha256:bb", "sha256:aa"] {
        assert!(lines(&after(same(), same(), "boom", &[pod(6, json!({"imageID": id}))])).is_empty(), "{id}");
    }
}

#[test]
fn after_a_rollback_the_differences_stay_and_the_way_back_goes() {
    let (old, new) = (variable("A", "1"), variable("A", "2"));
    let before = after(old.clone(), new.clone(), "boom", &[]);
    let report = enriched(before.clone(), &[replica_set(8, 0, 2, old), replica_set(7, ROLLOUT, 0, new)], ROLLOUT + 90);
    assert_eq!((lines(&report), change(&report).replaced_by_revision), (lines(&before), Some(8)));
    assert!(goes_back(&before) && !goes_back(&report));
    assert_eq!(enriched(before.clone(), &[], ROLLOUT + 90), before, "what cannot be read takes nothing back");
}

#[test]
fn a_raised_limit_is_not_blamed_for_a_memory_kill_or_taken_back() {
    let container = |image, limit| template(json!({"image": image, "resources": {"limits": {"memory": limit}}}));
    for (image, limit, serving, is_undone) in [
        ("api:1", "256Mi", 0, false),
        ("api:1", "1Gi", 2, false),
        ("api:2", "256Mi", 0, false),
        ("api:2", "256Mi", 2, true),
        ("api:1", "64Mi", 0, true),
    ] {
        let patch = json!({
            "termination": {"exitCode": 137, "reason": "OOMKilled"}, "container": {"limits": {"memory": limit}},
        });
        let revisions = [
            replica_set(6, 0, serving, container("api:1", "128Mi")),
            replica_set(7, ROLLOUT, 0, container(image, limit)),
        ];
        let report = enriched(failing(&[with(crash(7, ROLLOUT + 5, ""), patch)]), &revisions, ROLLOUT + 60);
        assert_eq!(goes_back(&report), is_undone, "{image} {limit} {serving}");
        assert!(change(&report).differences.iter().all(|it| !it.in_error));
    }
}

#[test]
fn two_bad_rollouts_go_back_to_the_revision_before_both() {
    let objects = [
        replica_set(6, 0, 0, image("api:1")),
        replica_set(7, ROLLOUT - 5000, 0, image("api:2")),
        replica_set(8, ROLLOUT, 0, image("api:3")),
        unready(7, ROLLOUT - 4990, "CrashLoopBackOff"),
    ];
    assert_eq!(first_step(&enriched(failing(&[crash(8, ROLLOUT + 5, "panic: boom")]), &objects, ROLLOUT + 60)), UNDO);
}
