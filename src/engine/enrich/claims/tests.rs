//! What a test cluster cannot show, as it has no CSI driver. `tests/cluster/claims.rs` has the rest.

use serde_json::{Value, json};

use crate::engine::{
    enrich::testing::{enriched, report},
    testing::{at, with},
};

const UNBOUND: &str = "0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.";

fn claim(patch: Value) -> Value {
    let spec = json!({"storageClassName": "fast", "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "5Gi"}}});
    let metadata = json!({"name": "data", "namespace": "shop", "uid": "now"});
    with(
        json!({"kind": "PersistentVolumeClaim", "metadata": metadata, "spec": spec, "status": {"phase": "Pending"}}),
        patch,
    )
}

fn said(uid: &str, reason: &str, message: &str) -> Value {
    let about = json!({"kind": "PersistentVolumeClaim", "name": "data", "uid": uid});
    json!({"kind": "Event", "metadata": {"namespace": "shop"}, "involvedObject": about, "reason": reason, "message": message})
}

fn class() -> Value {
    json!({"kind": "StorageClass", "metadata": {"name": "fast"}, "provisioner": "ebs.csi.aws.com"})
}

fn summary(pod_event: Option<(&str, &str)>, objects: &[Value]) -> String {
    let events: Vec<_> =
        pod_event.iter().map(|(reason, message)| json!({"reason": reason, "message": message})).collect();
    let pod = json!({"name": "db-1", "volumes": [{"name": "data", "kind": "persistentVolumeClaim", "source": "data"}]});
    let occurrence = json!({"id": "a", "at": at(0), "symptom": "Pending", "pod": pod, "events": events});
    let spec = json!({"subject": {"kind": "Pod", "name": "db-1"}, "class": "Placement", "occurrences": [occurrence]});
    let main = enriched(report(spec), objects, 60).diagnosis().cloned().unwrap();
    format!("{}: {}", main.cause, main.summary)
}

#[test]
fn a_provisioners_error_is_quoted_unless_it_was_about_an_earlier_claim() {
    let error = "failed to provision volume: rpc error: code = ResourceExhausted desc = Quota 'SSD_TOTAL_GB' exceeded";
    let of = |uid| {
        summary(
            Some(("FailedScheduling", UNBOUND)),
            &[claim(json!({})), class(), said(uid, "ProvisioningFailed", error)],
        )
    };
    assert!(
        of("now").ends_with("data exceeds a quota of the storage behind it: Quota 'SSD_TOTAL_GB' exceeded."),
        "{}",
        of("now")
    );
    assert!(of("earlier").ends_with("is not bound to a volume that it can use."), "{}", of("earlier"));
}

#[test]
fn a_claim_that_waits_for_its_pod_is_blamed_only_once_a_node_is_chosen() {
    let chosen = json!({"metadata": {"annotations": {"volume.kubernetes.io/selected-node": "node-1"}}});
    let asked = || said("now", "ExternalProvisioning", "Waiting for a volume to be created");
    let waits = summary(None, &[claim(chosen), class(), asked()]);
    assert!(
        waits.starts_with("VolumeClaimUnbound") && waits.contains("ebs.csi.aws.com, which has not answered"),
        "{waits}"
    );
    let no_room = Some(("FailedScheduling", "0/3 nodes are available: 3 Insufficient cpu."));
    for event in [None, no_room] {
        assert_eq!(summary(event, &[claim(json!({})), class(), asked()]), summary(event, &[]));
    }
}

#[test]
fn the_pod_that_keeps_a_volume_attached_is_named() {
    let bound = claim(json!({"spec": {"volumeName": "pv-1"}, "status": {"phase": "Bound"}}));
    let user = |name, phase| {
        let spec = json!({"nodeName": "node-2", "volumes": [{"persistentVolumeClaim": {"claimName": "data"}}]});
        json!({"kind": "Pod", "metadata": {"name": name, "namespace": "shop"}, "spec": spec, "status": {"phase": phase}})
    };
    let objects = [bound, user("backup", "Succeeded"), user("db-0", "Running")];
    let attached = "Multi-Attach error for volume \"pv-1\" Volume is already exclusively attached to one node";
    assert_eq!(
        summary(Some(("FailedAttachVolume", attached)), &objects),
        "VolumeMountFailed: PersistentVolumeClaim data is held by Pod db-0 on node-2, and only one node may use it."
    );
    assert_eq!(summary(None, &objects), summary(None, &[]));
}

#[test]
fn without_the_classes_the_claims_events_still_tell() {
    let missing = said("now", "ProvisioningFailed", "storageclass.storage.k8s.io \"fast\" not found");
    let found = summary(Some(("FailedScheduling", UNBOUND)), &[claim(json!({})), missing]);
    assert!(found.ends_with("asks for the StorageClass fast, which does not exist."), "{found}");
}
