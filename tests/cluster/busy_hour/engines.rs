//! Workflow engines, imitated by the names, labels and owners that they give their Pods. None of them runs, so no
//! owner has a status to read.

use jiff::Timestamp;

use super::{harmless::roll_out, stage::*};
use crate::support::*;

const FLAKY: &str = "echo 'connection reset by peer'; exit 1";

fn with_containers(name: &str, containers: Value) -> Value {
    merged(pod(name, ""), json!({"spec": {"containers": containers}}))
}

/// Runs an attempt that fails, and then one that succeeds. `attempt` is given the retries so far, and the script.
fn retry(stage: &Stage, attempt: impl Fn(u32, &str) -> Value) -> Timestamp {
    let play = |retries, script, phase| {
        let created = stage.create(&attempt(retries, script));
        stage.await_phase(created["metadata"]["name"].as_str().unwrap(), phase)
    };
    play(0, FLAKY, "Failed");
    play(1, "true", "Succeeded")
}

fn argo_pod(name: &str, node: &str, containers: Value) -> Value {
    let pod = merged(with_containers(name, containers), annotated("workflows.argoproj.io/node-name", node));
    marked(pod, json!({"workflows.argoproj.io/workflow": "etl-x7k2p"}), "argoproj.io/v1alpha1 Workflow etl-x7k2p")
}

pub fn argo_retries(stage: &Stage) -> Timestamp {
    retry(stage, |retries, script| {
        let containers = json!([container("wait", "true"), container("main", script)]);
        argo_pod(&format!("etl-x7k2p-load-183492011{retries}"), &format!("etl-x7k2p[0].load({retries})"), containers)
    })
}

pub fn argo_stops_a_sidecar(stage: &Stage) -> Timestamp {
    let name = "etl-x7k2p-test-1834920112";
    let containers =
        json!([container("wait", "sleep 2"), container("main", "true"), container("postgres", "sleep 3; exit 143")]);
    stage.create(&argo_pod(name, "etl-x7k2p[0].test", containers));
    stage.await_phase(name, "Failed")
}

/// The step after the one that fails is skipped, and exits 1 too.
pub fn tekton_retries(stage: &Stage) -> Timestamp {
    const SKIPPED: &str =
        r#"sleep 1; echo '[{"key":"Reason","value":"Skipped","type":3}]' >/dev/termination-log; exit 1"#;
    let labels = json!({
        "app.kubernetes.io/managed-by": "tekton-pipelines", "tekton.dev/pipeline": "ci", "tekton.dev/task": "build",
        "tekton.dev/pipelineRun": "ci-x7k2p", "tekton.dev/pipelineTask": "build", "tekton.dev/taskRun": "ci-x7k2p-build",
    });
    retry(stage, |retries, script| {
        let (name, next) =
            if retries == 0 { ("ci-x7k2p-build-pod", SKIPPED) } else { ("ci-x7k2p-build-pod-retry1", "true") };
        let steps = json!([container("step-test", script), container("step-push", next)]);
        marked(with_containers(name, steps), labels.clone(), "tekton.dev/v1 TaskRun ci-x7k2p-build")
    })
}

fn airflow_labels(try_number: u32, map_index: u32) -> Value {
    json!({
        "dag_id": "sales", "task_id": "load", "run_id": "scheduled__2026-03-10T0900000000-1a2b3c4d5",
        "kubernetes_pod_operator": "True", "try_number": try_number.to_string(), "map_index": map_index.to_string(),
    })
}

pub fn airflow_retries(stage: &Stage) -> Timestamp {
    retry(stage, |retries, script| {
        let pod = with_containers(&format!("load-k3x9w2a{retries}"), json!([container("base", script)]));
        marked(pod, airflow_labels(retries + 1, 0), "")
    })
}

fn spark_pod(name: &str, role: &str, script: &str) -> Value {
    let pod = with_containers(name, json!([container(&format!("spark-kubernetes-{role}"), script)]));
    marked(pod, json!({"spark-role": role, "spark-app-name": "agg", "spark-app-selector": "spark-8f2c01ab"}), "")
}

pub fn spark_replaces_an_executor(stage: &Stage) -> Timestamp {
    let uid = stage.create(&spark_pod("agg-driver", "driver", IDLE))["metadata"]["uid"].take();
    let owner = json!({"apiVersion": "v1", "kind": "Pod", "name": "agg-driver", "uid": uid, "controller": true});
    retry(stage, |retries, script| {
        let executor = spark_pod(&format!("agg-8f2c01ab-exec-{}", retries + 1), "executor", script);
        merged(executor, json!({"metadata": {"ownerReferences": [owner]}}))
    })
}

pub fn spark_driver_fails(stage: &Stage) -> Timestamp {
    stage.create(&spark_pod("agg-driver", "driver", CRASH));
    stage.crash_time()
}

/// A JobSet deletes its failed Job, and makes it again under the same name.
pub fn job_set_restarts(stage: &Stage) -> Timestamp {
    let attempt = |restarts: &str, script| {
        let labels = json!({
            "jobset.sigs.k8s.io/jobset-name": "llm", "jobset.sigs.k8s.io/replicatedjob-name": "node",
            "jobset.sigs.k8s.io/job-index": "0", "jobset.sigs.k8s.io/restart-attempt": restarts,
        });
        let job = merged(job("llm-node-0", script), json!({"spec": {"template": {"metadata": {"labels": labels}}}}));
        marked(job, labels, "jobset.x-k8s.io/v1alpha2 JobSet llm")
    };
    stage.run_job(&attempt("0", FLAKY), "Failed");
    stage.kubectl(&["delete", "job", "llm-node-0"]);
    stage.run_job(&attempt("1", "true"), "Complete")
}

/// Under the restart policy `ExitCode`, a trainer deletes its failed Pod and makes it again.
pub fn trainer_restarts(stage: &Stage) -> Timestamp {
    let labels = json!({
        "training.kubeflow.org/job-name": "bert", "training.kubeflow.org/replica-type": "worker",
        "training.kubeflow.org/replica-index": "0",
    });
    retry(stage, |_, script| {
        stage.kubectl(&["delete", "pod", "bert-worker-0", "--ignore-not-found"]);
        let worker = with_containers("bert-worker-0", json!([container("pytorch", script)]));
        marked(worker, labels.clone(), "kubeflow.org/v1 PyTorchJob bert")
    })
}

pub fn kueue_holds_a_pod(stage: &Stage) -> Timestamp {
    let gated =
        merged(pod("train-0", "true"), json!({"spec": {"schedulingGates": [{"name": "kueue.x-k8s.io/admission"}]}}));
    stage.create(&marked(gated, json!({"kueue.x-k8s.io/managed": "true", "kueue.x-k8s.io/queue-name": "team-a"}), ""));
    Timestamp::now()
}

/// The hook asks the queue proxy, which does not answer.
pub fn knative_drains(stage: &Stage) -> Timestamp {
    let hook = json!({"lifecycle": {"preStop": {"httpGet": {"path": "/wait-for-drain", "port": 8022}}}});
    let containers = json!([merged(container("user-container", IDLE), hook), container("queue-proxy", IDLE)]);
    let template =
        json!({"metadata": {"labels": {"serving.knative.dev/service": "web"}}, "spec": {"containers": containers}});
    stage.create(&merged(deployment("web", 1, ""), json!({"spec": {"template": template}})));
    stage.await_ready(1);
    roll_out(stage);
    stage.event_time("FailedPreStopHook", "");
    Timestamp::now()
}

pub fn ci_builds_fail(stage: &Stage) -> Timestamp {
    const BUILD: &str = "echo 'make: *** [test] Error 1'; exit 2";
    let (gitlab, github) = ("runner-t1kq7zx-project-42-concurrent-0-ab12cd34", "arc-x7k2p-runner-b9d4z");
    let build =
        merged(with_containers(gitlab, json!([container("build", BUILD)])), annotated("job.runner.gitlab.com/id", "7"));
    stage.create(&marked(build, json!({"project.runner.gitlab.com/name": "shop"}), ""));
    let runner = with_containers(github, json!([container("runner", BUILD)]));
    let labels = json!({"actions-ephemeral-runner": "True", "actions.github.com/scale-set-name": "arc"});
    stage.create(&marked(runner, labels, &format!("actions.github.com/v1alpha1 EphemeralRunner {github}")));
    stage.await_phase(gitlab, "Failed");
    let over = stage.await_phase(github, "Failed");
    until("both get their reports", || stage.reports().len() == 2);
    over
}
