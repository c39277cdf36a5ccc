//! One workload, and the report that each of its failures goes in.

use std::collections::BTreeMap;

use super::{engines::Judge, series::Series, subjects::subject};
use crate::{
    api::{
        Class, Outcome, Owner, ReportId, Step, Subject,
        naming::{report_name, run_name_stem},
    },
    config::Config,
    engine::state::key::Key,
    model::{AppLabels, CronJob, Meta, service::Service},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Workload {
    pub namespace: String,
    pub subject: Subject,
    pub owner: Option<Owner>,
    pub step: Option<Box<Step>>,
    /// A run has one report for all that befalls it. Anything else has one for each container and class of symptom.
    pub is_run: bool,
    /// Whether it is meant to end, and so has an outcome.
    pub can_finish: bool,
    /// Whether failing is part of its work.
    pub never_alerts: bool,
    pub team_labels: BTreeMap<String, String>,
    pub app_labels: AppLabels,
}

impl Workload {
    /// The CronJob itself, which has no outcome, as opposed to one of its runs.
    pub fn of_cron_job(CronJob { metadata, spec, .. }: &CronJob, config: &Config) -> Self {
        let mut labels = team_labels(metadata, config);
        labels.extend(team_labels(&spec.job_template.metadata, config));
        Self {
            namespace: metadata.namespace.clone(),
            subject: subject("batch/v1", "CronJob", &metadata.name, &metadata.uid),
            owner: None,
            step: None,
            is_run: false,
            can_finish: false,
            never_alerts: false,
            team_labels: labels,
            app_labels: AppLabels::of(&metadata.labels),
        }
    }

    pub fn of_service(service: &Service, config: &Config) -> Self {
        let Meta { namespace, name, uid, .. } = &service.metadata;
        Self {
            namespace: namespace.clone(),
            subject: subject("v1", "Service", name, uid),
            owner: None,
            step: None,
            is_run: false,
            can_finish: false,
            never_alerts: false,
            team_labels: team_labels(&service.metadata, config),
            app_labels: AppLabels::of(&service.metadata.labels),
        }
    }

    /// How the run stands when its Pod or Job has failed for good. An engine may yet try again.
    pub fn outcome_of_failure(&self) -> Outcome {
        let may_be_retried = self.step.as_deref().is_some_and(|step| Judge::of(step) != Judge::Nobody);
        if may_be_retried { Outcome::Retrying } else { Outcome::Failed }
    }

    pub fn is_job(&self) -> bool {
        self.subject.kind == "Job" && self.subject.api_version.starts_with("batch/")
    }

    pub fn uid(&self) -> &str {
        self.subject.uid.as_deref().unwrap_or_default()
    }

    pub fn key(&self) -> Key {
        workload_key(&self.namespace, &self.subject, self.is_run)
    }

    /// Stands for all the runs that share this one's owner, or else its name.
    pub fn series_key(&self) -> Key {
        Key::of((&self.namespace, Series::of(&self.subject, self.owner.as_ref(), self.is_run)))
    }

    /// The same for Pods that are likely to share their mistakes, and so say nothing about a node by failing together.
    /// It is wider than the series: shards such as `etl-1` and `etl-2` are not runs of one thing, nor are the tasks
    /// of one pipeline, and yet they are one family.
    pub fn family_key(&self, pod: &Meta, config: &Config) -> Key {
        let Subject { kind, name, .. } = &self.subject;
        let pipeline = config.reports.owner_labels.iter().find_map(|keys| pod.label(keys.first()?));
        let numbered = name.rsplit_once('-').filter(|(_, suffix)| suffix.contains(|c: char| c.is_ascii_digit()));
        let stem = run_name_stem(name).or(numbered.map(|(stem, _)| stem));
        let family = match kind.as_str() {
            _ if let Some(pipeline) = pipeline => pipeline,
            "Pod" if !pod.generate_name.is_empty() => &pod.generate_name,
            "Job" | "Workflow" | "ReplicaSet" | "Pod" => stem.unwrap_or(name),
            _ => name,
        };
        Key::of((&self.namespace, family))
    }

    pub fn report_class(&self, class: Class) -> Class {
        if self.is_run { Class::Run } else { class }
    }

    pub fn report(&self, class: Class, container: &str) -> ReportId {
        let key = if self.is_run { self.uid().to_owned() } else { format!("{container}/{}", class.as_str()) };
        ReportId { namespace: self.namespace.clone(), name: report_name(&self.subject.kind, &self.subject.name, &key) }
    }
}

pub fn workload_key(namespace: &str, subject: &Subject, is_run: bool) -> Key {
    Key::of((namespace, &subject.kind, &subject.name, subject.uid.as_ref().filter(|_| is_run)))
}

/// Stands for one step and item in all the runs of a series.
pub fn step_key(series: Key, step: &Step) -> Key {
    Key::of((series, step.engine, &step.name, &step.item))
}

pub(super) fn labelled_owner(meta: &Meta, config: &Config) -> Option<Owner> {
    let values = |keys: &Vec<String>| keys.iter().map(|key| meta.label(key)).collect::<Option<Vec<_>>>();
    let values = config.reports.owner_labels.iter().filter_map(values).find(|values| !values.is_empty())?;
    Some(Owner { kind: "Labels".into(), name: values.join(".") })
}

pub(super) fn prefix_owner(meta: &Meta) -> Option<Owner> {
    let prefix = meta.generate_name.trim_end_matches('-');
    (!prefix.is_empty()).then(|| Owner { kind: "NamePrefix".into(), name: prefix.into() })
}

pub(super) fn team_labels(meta: &Meta, config: &Config) -> BTreeMap<String, String> {
    config.metrics.team_labels.iter().filter_map(|key| Some((key.clone(), meta.label(key)?.to_owned()))).collect()
}
