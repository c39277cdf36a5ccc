//! Where one event is played, and the workloads that the events share.

use std::{ops::Deref, thread::sleep};

use jiff::Timestamp;

use crate::support::*;

pub const IDLE: &str = "trap 'exit 0' TERM; sleep 900 & wait";
pub const CRASH: &str = "cat /etc/app/app.conf";
/// The volume outlives the container, so only the first attempt fails.
pub const FAIL_ONCE: &str = "[ -e /state/tried ] || { touch /state/tried; echo 'connection reset by peer'; exit 1; }";
/// Answers `/cgi-bin/ready` with 200, or with 503 while `/state/unready` exists. SIGUSR1 crashes it.
const SERVER: &str = r#"mkdir -p /state/cgi-bin; cat >/state/cgi-bin/ready <<'CGI'
#!/bin/sh
[ -e /state/unready ] && status='503 Service Unavailable' || status='200 OK'
printf 'HTTP/1.0 %s\r\n\r\n' "$status"
CGI
chmod +x /state/cgi-bin/ready; httpd -p 8080 -h /state; trap 'exit 0' TERM; trap 'exit 1' USR1; sleep 900 & wait"#;
pub const READY: &str = "/cgi-bin/ready";

pub struct Stage<'a> {
    pub namespace: &'a Namespace,
    pub monitoring: &'a Monitoring,
}

impl Deref for Stage<'_> {
    type Target = Namespace;

    fn deref(&self) -> &Namespace {
        self.namespace
    }
}

impl Stage<'_> {
    pub fn notifications(&self) -> Vec<Notified> {
        self.monitoring.received(|alert| alert["labels"]["namespace"] == self.name)
    }

    pub fn await_notification(&self) {
        until("the alert arrives", || !self.notifications().is_empty());
    }

    /// The first thing that `find` makes of an object. Dozens of events wait at once, so this polls slowly.
    #[track_caller]
    pub fn first<T>(&self, resource: &str, find: impl Fn(&Value) -> Option<T>) -> T {
        eventually(&format!("one of the {resource} in {} is as wanted", self.name), || {
            sleep(seconds(1));
            self.list(resource).iter().find_map(&find)
        })
    }

    /// Waits until there are just so many Pods, all Ready, and gives their names.
    #[track_caller]
    pub fn await_ready(&self, count: usize) -> Vec<String> {
        eventually(&format!("{count} Pods in {} are Ready", self.name), || {
            sleep(seconds(1));
            let pods = self.list("pods");
            let is_up = |pod: &Value| has_condition(pod, "Ready") && pod["metadata"]["deletionTimestamp"].is_null();
            let name = |pod: &Value| pod["metadata"]["name"].as_str().unwrap().to_owned();
            (pods.len() == count && pods.iter().all(is_up)).then(|| pods.iter().map(name).collect())
        })
    }

    /// Waits for a Pod to end, and gives when that was seen.
    #[track_caller]
    pub fn await_phase(&self, name: &str, phase: &str) -> Timestamp {
        self.first("pods", |pod| {
            (pod["metadata"]["name"] == name && pod["status"]["phase"] == phase).then(Timestamp::now)
        })
    }

    /// Creates a Job, and gives when it got this condition.
    #[track_caller]
    pub fn run_job(&self, job: &Value, condition: &str) -> Timestamp {
        let uid = self.create(job)["metadata"]["uid"].take();
        self.first("jobs", |job| condition_time(job, condition, "True").filter(|_| job["metadata"]["uid"] == uid))
    }

    /// When the first Event with this reason, and these words in its message, happened.
    #[track_caller]
    pub fn event_time(&self, reason: &str, words: &str) -> Timestamp {
        self.first("events", |event| {
            let is_wanted = event["reason"] == reason && event["message"].as_str()?.contains(words);
            time(&event["firstTimestamp"]).filter(|_| is_wanted)
        })
    }

    /// When a container was first seen to have ended with an error.
    #[track_caller]
    pub fn crash_time(&self) -> Timestamp {
        self.first("pods", |pod| {
            let status = &pod["status"]["containerStatuses"][0];
            let ends = ["lastState", "state"].map(|state| &status[state]["terminated"]);
            ends.iter().filter(|end| end["exitCode"] != 0).find_map(|end| time(&end["finishedAt"]))
        })
    }

    pub fn exec(&self, pod: &str, script: &str) {
        self.kubectl(&["exec", pod, "--", "sh", "-c", script]);
    }

    pub fn patch(&self, object: &str, patch: Value) {
        self.kubectl(&["patch", object, "--type=merge", "-p", &patch.to_string()]);
    }

    pub fn quota(&self, limit: &str) {
        self.kubectl(&["create", "quota", "limits", "--hard", limit]);
        self.first("resourcequotas", |quota| quota["status"]["used"].as_object().map(drop));
    }

    pub fn coroner(&self, words: &str) {
        run(command(BINARY).args(["-n", &self.name]).args(words.split(' ')), "");
    }

    /// For an event that went wrong.
    pub fn state(&self) -> String {
        let report = |report: &Value| {
            let fields = ["phase", "reason", "impact", "notAlerting"].map(|field| report["status"][field].to_string());
            let (spec, cause) = (&report["spec"], &report["status"]["diagnosis"]["cause"]);
            let created = &report["metadata"]["creationTimestamp"];
            format!(
                "{} {cause} {} {} since {} made {created}\n",
                spec["subject"]["name"],
                spec["outcome"],
                fields.join(" "),
                spec["firstSeen"]
            )
        };
        let objects = self.try_kubectl(&["get", "pods,jobs,cronjobs"]).unwrap_or_else(|error| error);
        objects + &self.reports().iter().map(report).collect::<String>()
    }
}

pub fn time(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}

/// Since when an object has had a condition with this status.
pub fn condition_time(object: &Value, kind: &str, status: &str) -> Option<Timestamp> {
    let mut conditions = object["status"]["conditions"].as_array()?.iter();
    time(&conditions.find(|it| it["type"] == kind && it["status"] == status)?["lastTransitionTime"])
}

pub fn in_pods(spec: Value) -> Value {
    json!({"spec": {"template": {"spec": spec}}})
}

pub fn annotated(key: &str, value: &str) -> Value {
    json!({"metadata": {"annotations": {key: value}}})
}

pub fn ignored() -> Value {
    annotated("coroner.dev/ignore", "true")
}

/// A container that mounts the volume of [`with_state`].
pub fn stateful(name: &str, script: &str) -> Value {
    merged(container(name, script), json!({"volumeMounts": [{"name": "state", "mountPath": "/state"}]}))
}

pub fn with_state(workload: Value, main: Value) -> Value {
    merged(workload, in_pods(json!({"containers": [main], "volumes": [{"name": "state", "emptyDir": {}}]})))
}

/// A web server that runs `prelude` first, and whose readiness probe asks for `path`.
pub fn server(prelude: &str, path: &str) -> Value {
    let probe = json!({"httpGet": {"path": path, "port": 8080}, "periodSeconds": 3});
    merged(stateful("main", &format!("{prelude}\n{SERVER}")), json!({"readinessProbe": probe}))
}

/// A Deployment, StatefulSet or DaemonSet called `web`.
pub fn service(kind: &str, replicas: u32, main: Value) -> Value {
    let spec = match kind {
        "StatefulSet" => json!({"serviceName": "web", "podManagementPolicy": "Parallel"}),
        "DaemonSet" => json!({"replicas": null}),
        _ => json!({}),
    };
    merged(with_state(deployment("web", replicas, ""), main), json!({"kind": kind, "spec": spec}))
}

/// Makes an object that has these labels, and a controller if one is given as `API_VERSION KIND NAME`.
pub fn marked(object: Value, labels: Value, controller: &str) -> Value {
    let owners = match controller.split(' ').collect::<Vec<_>>()[..] {
        [version, kind, name] => {
            json!([{"apiVersion": version, "kind": kind, "name": name, "uid": format!("uid-of-{name}"), "controller": true}])
        }
        _ => Value::Null,
    };
    merged(object, json!({"metadata": {"labels": labels, "ownerReferences": owners}}))
}
