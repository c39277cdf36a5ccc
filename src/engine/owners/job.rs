//! The workload that a Job is.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    engines::step_of,
    subjects::subject,
    workload::{Workload, labelled_owner, prefix_owner, team_labels},
};
use crate::{
    api::{Owner, Step},
    config::Config,
    model::{AppLabels, Meta},
};

/// Only what differs from one Job's [`Workload`] to the next, since it is kept for every Job.
pub struct JobWorkload {
    pub namespace: Box<str>,
    pub name: Box<str>,
    pub uid: Box<str>,
    pub owner: Option<Box<Owner>>,
    pub step: Option<Box<Step>>,
    team_labels: BTreeMap<String, String>,
    app_labels: AppLabels,
}

impl JobWorkload {
    pub fn of(job: &Meta, config: &Config) -> Self {
        let controller = job.controller().map(|owner| Owner { kind: owner.kind.clone(), name: owner.name.clone() });
        Self {
            namespace: job.namespace.as_str().into(),
            name: job.name.as_str().into(),
            uid: job.uid.as_str().into(),
            owner: controller.or_else(|| labelled_owner(job, config)).or_else(|| prefix_owner(job)).map(Box::new),
            step: step_of(job),
            team_labels: team_labels(job, config),
            app_labels: AppLabels::of(&job.labels),
        }
    }

    pub fn whole(&self) -> Workload {
        Workload {
            namespace: self.namespace.to_string(),
            subject: subject("batch/v1", "Job", &self.name, &self.uid),
            owner: self.owner.as_deref().cloned(),
            step: self.step.clone(),
            is_run: true,
            can_finish: true,
            never_alerts: false,
            team_labels: self.team_labels.clone(),
            app_labels: self.app_labels.clone(),
        }
    }

    pub fn shared(&self) -> Arc<Workload> {
        Arc::new(self.whole())
    }
}
