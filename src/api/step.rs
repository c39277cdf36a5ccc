//! A run's place in a workflow engine's pipeline.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Owner, Subject, is_default, open_enum::open_enum};

/// One attempt at one step of a pipeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// What runs it: Argo, Tekton, Airflow, AirflowExecutor, Spark, Kubeflow, JobSet, GitLab or GitHub.
    pub engine: Engine,
    /// The workflow, DAG, application or project, without what tells one run of it from the next.
    pub pipeline: String,
    /// The step, task or role within the pipeline.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Which of the step's parallel copies it is, such as Airflow's `map_index`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub item: String,
    /// Which try it is, from 1, where the engine says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attempt: Option<u32>,
    /// The run that it is part of, such as a Workflow or Airflow's DagRun.
    pub run: Subject,
}

open_enum! {
    /// A workflow engine.
    pub enum Engine {
        Argo,
        Tekton,
        /// A Pod that a task starts.
        Airflow,
        /// A Pod in which Airflow itself runs a task.
        AirflowExecutor,
        Spark,
        Kubeflow,
        JobSet,
        GitLab,
        GitHub,
    }
}

impl Step {
    /// The kind of the owner that a step stands for.
    pub const OWNER_KIND: &str = "Step";

    /// The pipeline and the step, as alerts name them.
    pub fn full_name(&self) -> String {
        if self.name.is_empty() { self.pipeline.clone() } else { format!("{}.{}", self.pipeline, self.name) }
    }

    pub(crate) fn owner(&self) -> Owner {
        Owner { kind: Self::OWNER_KIND.into(), name: self.full_name() }
    }

    /// Whether both are attempts at the same thing in the same run.
    pub fn is_same_work(&self, other: &Self) -> bool {
        (self.engine, &self.name, &self.item, &self.run) == (other.engine, &other.name, &other.item, &other.run)
    }
}
