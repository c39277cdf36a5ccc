//! Why a claim keeps a Pod from starting.

use crate::support::*;

/// StorageClasses and PersistentVolumes belong to no namespace, so they are deleted by their label.
struct Storage(String);

impl Drop for Storage {
    fn drop(&mut self) {
        try_kubectl(&["delete", "storageclass,pv", "--wait=false", "-l", &format!("test={}", self.0)]).ok();
    }
}

impl Storage {
    fn name(&self, name: &str) -> String {
        format!("{}-{name}", self.0)
    }

    fn object(&self, version: &str, kind: &str, name: &str) -> Value {
        json!({"apiVersion": version, "kind": kind, "metadata": {"name": self.name(name), "labels": {"test": self.0}}})
    }

    fn class(&self, name: &str, provisioner: &str) -> Value {
        merged(self.object("storage.k8s.io/v1", "StorageClass", name), json!({"provisioner": provisioner}))
    }

    /// Of a class of the same name, for which there need be no object.
    fn volume(&self, name: &str, mode: &str) -> Value {
        let spec = json!({
            "storageClassName": self.name(name), "capacity": {"storage": "1Gi"}, "accessModes": [mode],
            "hostPath": {"path": "/tmp"},
        });
        merged(self.object("v1", "PersistentVolume", name), json!({"spec": spec}))
    }

    /// Does the part of a CSI driver's attacher, once Kubernetes asks for it.
    fn attach(&self, volume: &str) {
        let attachment = eventually("the volume is to be attached", || {
            let is_it = |it: &Value| it["spec"]["source"]["persistentVolumeName"] == self.name(volume);
            api_list("/apis/storage.k8s.io/v1/volumeattachments").into_iter().find(is_it)
        });
        let (name, done) = (attachment["metadata"]["name"].as_str().unwrap(), r#"{"status": {"attached": true}}"#);
        kubectl(&["patch", "volumeattachment", name, "--subresource=status", "--type=merge", "-p", done]);
        until("the node has the volume", || {
            let node = api_get("/api/v1/nodes/node-1").unwrap_or_default();
            node["status"]["volumesAttached"].to_string().contains(&self.name(volume))
        });
    }

    fn claim_spec(&self, class: &str, patch: Value) -> Value {
        let size = json!({"requests": {"storage": "1Gi"}});
        merged(
            json!({"storageClassName": self.name(class), "accessModes": ["ReadWriteOnce"], "resources": size}),
            patch,
        )
    }

    fn claim(&self, name: &str, patch: Value) -> Value {
        let spec = self.claim_spec(name, patch);
        json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": {"name": name}, "spec": spec})
    }
}

fn user(name: &str, claim: &str) -> Value {
    let volumes = json!([{"name": "data", "persistentVolumeClaim": {"claimName": claim}}]);
    merged(pod(name, "trap exit TERM; sleep 3600 & wait"), json!({"spec": {"volumes": volumes}}))
}

/// Does the part of a CSI driver's provisioner.
fn refuse_to_provision(namespace: &Namespace, claim: &str, error: &str) {
    let uid = namespace.get("persistentvolumeclaims", claim).unwrap()["metadata"]["uid"].take();
    namespace.create(&json!({
        "apiVersion": "v1", "kind": "Event", "metadata": {"name": claim}, "type": "Warning",
        "involvedObject": {"kind": "PersistentVolumeClaim", "namespace": namespace.name, "name": claim, "uid": uid},
        "reason": "ProvisioningFailed", "message": format!("failed to provision volume with StorageClass: {error}"),
        "firstTimestamp": jiff::Timestamp::now(), "lastTimestamp": jiff::Timestamp::now(),
    }));
}

#[test]
#[ignore = "needs the test cluster: run make test"]
fn each_reason_that_a_claim_is_not_bound_is_told_apart() {
    let namespace = Namespace::solo("claims");
    let config = json!({"thresholds": {"stuckAfter": "3s"}});
    let _operator = Operator::local(&namespace, config.clone(), &kubeconfig());
    let storage = Storage(namespace.name.clone());
    let cases = [
        ("no-class", json!({}), "-no-class, which does not exist"),
        ("no-default", json!({"storageClassName": null}), "the cluster has no default"),
        ("size", json!({"resources": {"requests": {"storage": "5Gi"}}}), "-size has only 1Gi of 5Gi"),
        ("mode", json!({"accessModes": ["ReadWriteMany"]}), "-mode offers only ReadWriteOnce"),
        ("selector", json!({"selector": {"matchLabels": {"tier": "gold"}}}), "does not match the claim's selector"),
        ("error", json!({}), "could not be provisioned: no volume plugin matched"),
        ("silent", json!({}), "waits for the provisioner csi.example.com, which has not answered"),
        ("late", json!({}), "waits for the provisioner csi.example.com, which has not answered"),
        ("full", json!({}), "exceeds a quota of the storage behind it: disk quota reached"),
        ("held", json!({"accessModes": ["ReadWriteOncePod"]}), "is held by Pod holder on node-"),
    ];
    let waiting =
        |name| merged(storage.class(name, "csi.example.com"), json!({"volumeBindingMode": "WaitForFirstConsumer"}));
    let csi = json!({"driver": "csi.example.com", "volumeHandle": storage.name("attached")});
    // The kubelet waits only for a volume that is mounted.
    let mounting = merged(container("main", "true"), json!({"volumeMounts": [{"name": "data", "mountPath": "/data"}]}));
    let on = |node, pod| {
        merged(pod, json!({"spec": {"nodeSelector": {"kubernetes.io/hostname": node}, "containers": [mounting]}}))
    };
    let mut objects = vec![
        storage.class("size", "kubernetes.io/no-provisioner"),
        storage.class("error", "kubernetes.io/none-such"),
        storage.class("silent", "csi.example.com"),
        storage.class("full", "csi.example.com"),
        merged(storage.volume("attached", "ReadWriteOnce"), json!({"spec": {"hostPath": null, "csi": csi}})),
        storage.claim("attached", json!({})),
        on("node-1", user("first", "attached")),
        waiting("late"),
        waiting("innocent"),
        storage.volume("held", "ReadWriteOncePod"),
        storage.claim("innocent", json!({})),
        json!({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "disks"},
            "spec": {"hard": {format!("{}.storageclass.storage.k8s.io/requests.storage", storage.name("quota")): "1Mi"}}}),
    ];
    objects.extend(["size", "mode", "selector"].map(|name| storage.volume(name, "ReadWriteOnce")));
    let create =
        |items: Vec<Value>| namespace.apply(&json!({"apiVersion": "v1", "kind": "List", "items": items}).to_string());
    create(objects);
    namespace.await_object("resourcequotas", "disks", |quota| quota["status"]["used"].is_object());
    create(
        cases
            .iter()
            .map(|(name, patch, _)| storage.claim(name, patch.clone()))
            .chain([user("holder", "held")])
            .collect(),
    );
    namespace.await_object("pods", "holder", |pod| pod["spec"]["nodeName"].is_string());
    storage.attach("attached");
    refuse_to_provision(&namespace, "full", "rpc error: code = ResourceExhausted desc = disk quota reached");
    let claims = json!([{"metadata": {"name": "data"}, "spec": storage.claim_spec("quota", json!({}))}]);
    let stateful = json!({"kind": "StatefulSet", "spec": {"serviceName": "db", "volumeClaimTemplates": claims}});
    let ephemeral = json!([{"name": "data", "ephemeral": {"volumeClaimTemplate": {"spec": storage.claim_spec("quota", json!({}))}}}]);
    let others = [
        on("node-2", user("second", "attached")),
        // It waits for the driver as the first does, and on the same node nothing keeps it from the volume.
        on("node-1", user("beside", "attached")),
        merged(deployment("db", 1, "true"), stateful),
        merged(pod("quota", "true"), json!({"spec": {"volumes": ephemeral}})),
        // Its claim is Pending too, but only because the Pod is.
        merged(user("innocent", "innocent"), json!({"spec": {"nodeSelector": {"pool": "none"}}})),
    ];
    create(cases.iter().map(|(name, ..)| user(name, name)).chain(others).collect());

    let cause = |name| if name == "held" { "VolumeMountFailed" } else { "VolumeClaimUnbound" };
    let mut expected: Vec<_> = cases.iter().map(|(name, _, words)| (*name, cause(*name), *words)).collect();
    expected.extend([
        ("quota", "QuotaExceeded", "exceeds the quota disks"),
        ("db", "QuotaExceeded", "PersistentVolumeClaim data-db-0 cannot be made"),
        ("second", "VolumeMountFailed", "is held by Pod beside on node-1, and only one node"),
        ("innocent", "NodeSelectorMismatch", "pool=none"),
    ]);
    let says = |report: &Value, (name, cause, words): &(&str, &str, &str)| {
        let main = &report["status"]["diagnosis"];
        report["spec"]["subject"]["name"] == *name
            && main["cause"] == *cause
            && main["summary"].to_string().contains(words)
    };
    for case in &expected {
        namespace.await_report(case.0, |report| {
            says(report, case) && (case.0 != "innocent" || report["spec"]["claims"].is_array())
        });
    }
    namespace.await_diagnosis("beside");
    let how = OneOff { kinds: "statefulsets,pvc,pv,storageclasses", config: Some(config), ..OneOff::default() };
    let [live, saved] = namespace.diagnosed_both_ways(&how, |reports| {
        expected.iter().find(|case| !reports.iter().any(|report| says(report, case))).map(|case| format!("{case:?}"))
    });
    for report in [live, saved, namespace.reports()].concat() {
        let is_held = report["spec"]["claims"][0]["heldBy"].is_array();
        assert_eq!(is_held, ["held", "second"].iter().any(|it| report["spec"]["subject"]["name"] == *it), "{report}");
    }
}
