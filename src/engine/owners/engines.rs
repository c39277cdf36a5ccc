//! Workflow engines: what names a pipeline, a step and an attempt, and who says whether a failed attempt is the last.

use super::subjects::{owner_subject, subject};
use crate::{
    api::{
        Engine, Step, Subject,
        naming::{label_value, run_name_stem},
    },
    model::{Meta, RunKind},
};

/// Each reads the metadata of a Pod or Job, and gives nothing for one that is not its engine's.
const ENGINES: [fn(&Meta) -> Option<Step>; 8] = [argo, tekton, spark, kubeflow, job_set, airflow, gitlab, github];

const SPARK_EXECUTOR: &str = "executor";

/// Where to learn whether a failed attempt is the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judge {
    /// The status of the run's object, or a successor if that cannot be read.
    Run,
    /// Only another attempt, or the lack of one.
    Successor,
    /// The Spark driver's Pod. If that fails, it has a report of its own.
    Driver,
    /// Nothing retries it.
    Nobody,
}

impl Judge {
    pub fn of(step: &Step) -> Self {
        match step.engine {
            _ if RunKind::find(&step.run.api_version, &step.run.kind).is_some() => Self::Run,
            Engine::Airflow | Engine::AirflowExecutor => Self::Successor,
            Engine::Spark if step.name == SPARK_EXECUTOR => Self::Driver,
            _ => Self::Nobody,
        }
    }
}

pub(super) fn step_of(meta: &Meta) -> Option<Box<Step>> {
    ENGINES.iter().find_map(|engine| engine(meta)).map(Box::new)
}

/// A build that fails is its author's to hear of, from the CI system.
pub(super) fn is_ci(step: &Step) -> bool {
    matches!(step.engine, Engine::GitLab | Engine::GitHub)
}

fn argo(meta: &Meta) -> Option<Step> {
    let run = run_in(meta, "argoproj.io")?;
    let Some(node) = meta.annotation("workflows.argoproj.io/node-name") else {
        // A Pod is called WORKFLOW-TEMPLATE-HASH.
        let template = meta.name.strip_prefix(&run.name).and_then(|rest| rest.rsplit_once('-')).unwrap_or_default();
        return Some(step(Engine::Argo, stem(&run.name), template.0, "", None, &run));
    };
    let (name, item, retries) = argo_node(node.strip_prefix(&run.name).unwrap_or(node));
    Some(step(Engine::Argo, stem(&run.name), &name, &item, Some(retries.saturating_add(1)), &run))
}

/// Takes `[1].load(3:eu)(2)` apart: the step `load`, its item 3 and 2 retries. The item's value may be a secret.
fn argo_node(path: &str) -> (String, String, u32) {
    let (mut name, mut items, mut retries) = (String::new(), Vec::new(), 0_u32);
    let mut rest = path;
    while let Some(start) = rest.find(['(', '[']) {
        let (before, bracketed) = rest.split_at(start);
        let is_group = bracketed.starts_with('[');
        let (inner, after) = bracketed[1..].split_once(if is_group { ']' } else { ')' }).unwrap_or_default();
        match inner.split_once(':') {
            _ if is_group => {}
            Some((index, _)) => items.push(index),
            None => retries = retries.saturating_add(inner.parse().unwrap_or(0)),
        }
        name.push_str(before);
        rest = after;
    }
    (name + rest, items.join("."), retries)
}

fn tekton(meta: &Meta) -> Option<Step> {
    let run = run_in(meta, "tekton.dev")?;
    let task = meta.label("tekton.dev/task");
    let (pipeline, name) = match meta.label("tekton.dev/pipeline") {
        Some(pipeline) => (pipeline, meta.label("tekton.dev/pipelineTask").or(task).unwrap_or_default()),
        None => (task.unwrap_or(&run.name), ""),
    };
    // A matrix numbers its TaskRuns.
    let item = run
        .name
        .rsplit_once('-')
        .filter(|(task, index)| !name.is_empty() && task.ends_with(name) && index.parse::<u16>().is_ok());
    let retries = meta.name.rsplit_once("-retry").and_then(|(_, count)| count.parse::<u32>().ok()).unwrap_or(0);
    Some(step(Engine::Tekton, stem(pipeline), name, item.unwrap_or_default().1, retries.checked_add(1), &run))
}

fn spark(meta: &Meta) -> Option<Step> {
    let role = meta.label("spark-role").filter(|role| ["driver", SPARK_EXECUTOR].contains(role))?;
    let run = meta.controller().map_or_else(|| subject("v1", "Pod", &meta.name, &meta.uid), owner_subject);
    if run.kind != "Pod" && run_in(meta, "sparkoperator.k8s.io").is_none() {
        return None;
    }
    let names = ["sparkoperator.k8s.io/scheduled-app-name", "sparkoperator.k8s.io/app-name", "spark-app-name"];
    let application = names.iter().find_map(|key| meta.label(key)).unwrap_or(run.name.trim_end_matches("-driver"));
    Some(step(Engine::Spark, stem(application), role, "", None, &run))
}

fn kubeflow(meta: &Meta) -> Option<Step> {
    let run = run_in(meta, "kubeflow.org")?;
    let role = meta.label("training.kubeflow.org/replica-type").unwrap_or_default();
    let index = meta.label("training.kubeflow.org/replica-index").unwrap_or_default();
    Some(step(Engine::Kubeflow, stem(&run.name), role, index, None, &run))
}

/// Kubeflow's TrainJob runs as a JobSet.
fn job_set(meta: &Meta) -> Option<Step> {
    let run = run_in(meta, "jobset.x-k8s.io")?;
    let role = meta.label("jobset.sigs.k8s.io/replicatedjob-name").unwrap_or_default();
    let index = meta.label("jobset.sigs.k8s.io/job-index").unwrap_or_default();
    let attempt = number(meta, "jobset.sigs.k8s.io/restart-attempt").and_then(|restarts| restarts.checked_add(1));
    Some(step(Engine::JobSet, stem(&run.name), role, index, attempt, &run))
}

fn airflow(meta: &Meta) -> Option<Step> {
    let (dag, task) = (meta.label("dag_id")?, meta.label("task_id")?);
    // A Job, or whatever else controls it, has the last word.
    let attempt = number(meta, "try_number").filter(|_| meta.controller().is_none())?;
    // The executor's Pod has the same labels as the Pod that its task starts, and may exit 0 when that one fails.
    let is_executor = meta.label("kubernetes_executor").is_some();
    let engine = if is_executor { Engine::AirflowExecutor } else { Engine::Airflow };
    let run = subject("", "DagRun", meta.label("run_id").unwrap_or_default(), "");
    Some(step(engine, dag, task, meta.label("map_index").unwrap_or_default(), Some(attempt), &run))
}

fn gitlab(meta: &Meta) -> Option<Step> {
    let job = label_value(meta.annotation("job.runner.gitlab.com/id")?);
    let project = meta.label("project.runner.gitlab.com/name").or(meta.annotation("project.runner.gitlab.com/id"));
    let name = meta.annotation("job.runner.gitlab.com/name").unwrap_or_default();
    Some(step(Engine::GitLab, project.unwrap_or("gitlab"), name, "", None, &subject("", "GitLabJob", &job, "")))
}

/// A scale set's listener is no runner: without it no job starts.
fn github(meta: &Meta) -> Option<Step> {
    let runner = meta.controller().filter(|owner| {
        (owner.kind == "EphemeralRunner" && owner.api_version.starts_with("actions.github.com/"))
            || (owner.kind == "Runner" && owner.api_version.starts_with("actions.summerwind.dev/"))
    })?;
    let scale_set = meta.label("actions.github.com/scale-set-name").unwrap_or(stem(&runner.name));
    Some(step(Engine::GitHub, scale_set, "runner", "", None, &owner_subject(runner)))
}

/// The controller, if it is a run of this API group.
fn run_in(meta: &Meta, group: &str) -> Option<Subject> {
    let owner = meta.controller()?;
    (RunKind::find(&owner.api_version, &owner.kind)?.group == group).then(|| owner_subject(owner))
}

/// Annotations can hold any text, and these names go into labels and alerts.
fn step(engine: Engine, pipeline: &str, name: &str, item: &str, attempt: Option<u32>, run: &Subject) -> Step {
    let [pipeline, name, item] = [pipeline, name, item].map(label_value);
    Step { engine, pipeline, name, item, attempt, run: run.clone() }
}

fn stem(name: &str) -> &str {
    run_name_stem(name).unwrap_or(name)
}

fn number(meta: &Meta, label: &str) -> Option<u32> {
    meta.label(label)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// `owner` is `API_VERSION KIND NAME`, or empty. The marks serve as both labels and annotations.
    fn described(name: &str, owner: &str, marks: Value) -> Option<String> {
        let owners = match owner.split(' ').collect::<Vec<_>>()[..] {
            [version, kind, name] => json!([{"apiVersion": version, "kind": kind, "name": name, "controller": true}]),
            _ => json!([]),
        };
        let meta = json!({"name": name, "ownerReferences": owners, "labels": marks, "annotations": marks});
        let step = step_of(&serde_json::from_value(meta).unwrap())?;
        let attempt = step.attempt.unwrap_or(0);
        Some(format!("{} {}[{}] {attempt} {:?}", step.engine.as_str(), step.full_name(), step.item, Judge::of(&step)))
    }

    #[test]
    fn an_argo_node_gives_its_step_item_and_attempt_and_never_the_items_value() {
        for (node, expected) in [
            ("etl-x7k2p", "Argo etl[] 1 Run"),
            ("etl-x7k2p(2)", "Argo etl[] 3 Run"),
            ("etl-x7k2p[1].load(0)", "Argo etl.load[] 1 Run"),
            ("etl-x7k2p(1).shard(3:token:a.b[é])[0].load(1)", "Argo etl.shard.load[3] 3 Run"),
            ("etl-x7k2p.load(4:cut short", "Argo etl.load[] 1 Run"),
        ] {
            let marks = json!({"workflows.argoproj.io/node-name": node});
            assert_eq!(described("pod", "argoproj.io/v1alpha1 Workflow etl-x7k2p", marks).unwrap(), expected);
        }
    }

    #[test]
    fn each_engine_names_its_pipeline_step_and_attempt() {
        let tekton = json!({"tekton.dev/pipeline": "ci", "tekton.dev/pipelineTask": "test", "tekton.dev/task": "go"});
        let trainer =
            json!({"training.kubeflow.org/replica-type": "worker", "training.kubeflow.org/replica-index": "2"});
        let job_set =
            json!({"jobset.sigs.k8s.io/replicatedjob-name": "node", "jobset.sigs.k8s.io/restart-attempt": "1"});
        let airflow = json!({"dag_id": "sales", "task_id": "load", "try_number": "2", "map_index": "3"});
        let gitlab = json!({"job.runner.gitlab.com/id": "7", "job.runner.gitlab.com/name": "unit 1/2"});
        let worker = json!({"dag_id": "sales", "task_id": "load", "try_number": "1", "kubernetes_executor": "True"});
        let (driver, executor) = (json!({"spark-role": "driver"}), json!({"spark-role": "executor"}));
        for (name, owner, marks, expected) in [
            ("etl-load-123", "argoproj.io/v1alpha1 Workflow etl", json!({}), "Argo etl.load[] 0 Run"),
            ("ci-test-1-pod-retry1", "tekton.dev/v1 TaskRun ci-test-1", tekton, "Tekton ci.test[1] 2 Run"),
            ("d", "sparkoperator.k8s.io/v1beta2 SparkApplication agg", driver.clone(), "Spark agg.driver[] 0 Run"),
            ("agg-8f2c01ab-driver", "", driver, "Spark agg.driver[] 0 Nobody"),
            ("agg-exec-3", "v1 Pod agg-driver", executor, "Spark agg.executor[] 0 Driver"),
            ("bert-worker-2", "kubeflow.org/v1 PyTorchJob bert", trainer, "Kubeflow bert.worker[2] 0 Run"),
            ("llm-node-0", "jobset.x-k8s.io/v1alpha2 JobSet llm", job_set, "JobSet llm.node[] 2 Run"),
            ("load-a1b2c3d4", "", airflow, "Airflow sales.load[3] 2 Successor"),
            ("sales-load", "", worker, "AirflowExecutor sales.load[] 1 Successor"),
            ("runner-0", "", gitlab, "GitLab gitlab.unit-1-2[] 0 Nobody"),
            ("r", "actions.github.com/v1alpha1 EphemeralRunner arc-x7k2p", json!({}), "GitHub arc.runner[] 0 Nobody"),
        ] {
            assert_eq!(described(name, owner, marks).unwrap(), expected);
        }
    }

    #[test]
    fn look_alikes_are_not_steps() {
        for (owner, marks) in [
            ("example.com/v1 Workflow etl", json!({})),
            ("argoproj.io/v1alpha1 Rollout web", json!({})),
            ("actions.github.com/v1alpha1 AutoscalingListener arc", json!({})),
            ("batch/v1 Job load", json!({"dag_id": "sales", "task_id": "load", "try_number": "1"})),
            ("batch/v1 Job agg", json!({"spark-role": "driver"})),
        ] {
            assert_eq!(described("pod", owner, marks), None, "{owner}");
        }
    }
}
