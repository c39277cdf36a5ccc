use serde_json::{Value, json};

use crate::{
    api::FailureReport,
    engine::{
        diagnose::Catalogue,
        report::{draft::Draft, ledger::MergeContext},
        testing::{Scene, at, attempt, ended, job, replica, status, waiting, with},
    },
};

fn labelled(object: Value, labels: Value) -> Value {
    with(object, json!({"metadata": {"labels": labels}}))
}

fn metadata_after(owner: Value, pod: Value) -> Value {
    let failure = Scene::new().apply(0, owner).apply(2, pod).failures().remove(0);
    let (mut draft, mut report) = (Draft::default(), FailureReport::default());
    draft.add_failure(&failure, None, at(2));
    draft.merge_into(&mut report, MergeContext::default(), "home", &Catalogue::new(&[]).unwrap());
    json!(report.metadata)
}

#[test]
fn a_report_has_its_subjects_labels_and_then_its_pods() {
    let own = json!({"app.kubernetes.io/instance": "shop", "app.kubernetes.io/version": "2.0", "team": "a"});
    let pods = json!({
        "app.kubernetes.io/version": "1.0", "app.kubernetes.io/name": "web", "app.kubernetes.io/odd": "a=b,c=d",
    });
    let deployment = json!({"kind": "Deployment", "metadata": {"name": "web", "namespace": "shop", "uid": "web"}});
    let crashing = replica("web-abc-1", status(1, waiting("CrashLoopBackOff"), ended(1, 0, 1)));
    let failed = attempt("train-1", "Failed", ended(1, 0, 1));
    for (owner, pod) in [(deployment, crashing), (job("train", None), failed)] {
        assert_eq!(metadata_after(owner.clone(), pod.clone()), json!({}));
        let metadata = metadata_after(labelled(owner, own.clone()), labelled(pod, pods.clone()));
        let expected = json!({
            "app.kubernetes.io/instance": "shop", "app.kubernetes.io/name": "web", "app.kubernetes.io/version": "2.0",
        });
        assert_eq!(metadata["labels"], expected);
        assert_eq!(metadata["annotations"]["argocd.argoproj.io/sync-options"], "Prune=false,Delete=false");
    }
}
