//! Small workloads that run a shell script in one container, `main`. Adjust them with [`merged`].

use serde_json::{Value, json};

pub const BUSYBOX: &str = "busybox:lab";

/// `base` with a JSON merge patch applied: objects merge, `null` removes, and anything else replaces.
pub fn merged(mut base: Value, patch: Value) -> Value {
    let Value::Object(patch) = patch else { return patch };
    if !base.is_object() {
        base = json!({});
    }
    for (key, value) in patch {
        if value.is_null() {
            base.as_object_mut().unwrap().remove(&key);
        } else {
            base[&key] = merged(base[&key].take(), value);
        }
    }
    base
}

pub fn container(name: &str, script: &str) -> Value {
    json!({"name": name, "image": BUSYBOX, "command": ["sh", "-c", script]})
}

fn pod_spec(script: &str, restart_policy: &str) -> Value {
    json!({"restartPolicy": restart_policy, "terminationGracePeriodSeconds": 2, "containers": [container("main", script)]})
}

/// A Pod that is not restarted.
pub fn pod(name: &str, script: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": name}, "spec": pod_spec(script, "Never")})
}

/// A Job that is not retried.
pub fn job(name: &str, script: &str) -> Value {
    json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": {"name": name}, "spec": job_spec(script)})
}

fn job_spec(script: &str) -> Value {
    json!({"backoffLimit": 0, "template": {"spec": pod_spec(script, "Never")}})
}

/// A CronJob that runs every minute.
pub fn cron_job(name: &str, script: &str) -> Value {
    json!({
        "apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": name},
        "spec": {"schedule": "* * * * *", "jobTemplate": {"spec": job_spec(script)}},
    })
}

/// A Deployment whose Pods have the label `app: NAME`.
pub fn deployment(name: &str, replicas: u32, script: &str) -> Value {
    json!({
        "apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name},
        "spec": {
            "replicas": replicas,
            "selector": {"matchLabels": {"app": name}},
            "template": {"metadata": {"labels": {"app": name}}, "spec": pod_spec(script, "Always")},
        },
    })
}

/// A Service `db`, its Deployment that never starts, and a Job `client` that says it cannot reach it.
pub fn broken_dependency() -> [Value; 3] {
    let port = json!({"ports": [{"containerPort": 5432}], "readinessProbe": {"tcpSocket": {"port": 5432}}});
    let containers = json!({"containers": [merged(container("main", "cat /etc/db/settings.conf"), port)]});
    let spec = json!({"selector": {"app": "db"}, "ports": [{"port": 5432}]});
    [
        json!({"apiVersion": "v1", "kind": "Service", "metadata": {"name": "db"}, "spec": spec}),
        merged(deployment("db", 1, ""), json!({"spec": {"template": {"spec": containers}}})),
        job("client", "echo 'dial tcp db:5432: connect: connection refused'; exit 1"),
    ]
}
