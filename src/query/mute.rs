//! Mutes and unmutes, by annotating with a person's own permissions.
//!
//! The annotation goes on the object, if it is of a kind that the operator watches. It goes on the workload's reports
//! for anything else, for what is gone, and also for a Job, which may soon be.

use std::collections::{BTreeSet, HashSet};

use jiff::Timestamp;
use kube::api::{Patch, PatchParams};
use serde_json::json;

use super::{
    cluster::{self, Action, valid_name},
    target::{Error, Search, Target},
};
use crate::{
    api::{FailureReport, Silence, SilencedBy, keys},
    engine::report::summary::ReportSummary,
    model::{
        MetaOnly,
        kinds::{self, Kind},
    },
    view,
};

const ANNOTATED_KINDS: [&Kind; 7] = [
    &kinds::NAMESPACES,
    &kinds::NODES,
    &kinds::DEPLOYMENTS,
    &kinds::STATEFUL_SETS,
    &kinds::DAEMON_SETS,
    &kinds::CRON_JOBS,
    &kinds::JOBS,
];

pub struct Mute<'a> {
    pub search: Search<'a>,
    pub field_manager: &'a str,
    /// Absent to unmute.
    pub until: Option<Timestamp>,
}

/// An object that can hold the annotation.
struct Object {
    kind: &'static Kind,
    namespace: Option<String>,
    name: String,
}

impl Object {
    fn new(is_kind: impl Fn(&str) -> bool, namespace: Option<&str>, name: &str) -> Option<Self> {
        let kind = ANNOTATED_KINDS.into_iter().find(|kind| is_kind(kind.name))?;
        let namespace = if kind.is_namespaced { Some(namespace?.to_owned()) } else { None };
        Some(Self { kind, namespace, name: valid_name(name).ok()?.to_owned() })
    }

    fn words(&self) -> String {
        let place = self.namespace.as_ref().map(|name| format!(" in {name}")).unwrap_or_default();
        format!("{}/{}{place}", self.kind.name.to_lowercase(), self.name)
    }
}

impl Mute<'_> {
    /// Says what was muted or unmuted.
    pub async fn apply(&self, target: &Target) -> Result<String, Error> {
        let named = Object::new(|kind| target.is_of(kind), self.search.cluster.scope.as_deref(), &target.name);
        let mut is_annotated = false;
        if let Some(object) = &named {
            is_annotated = self.annotate(object, self.until).await?;
            if *object.kind == kinds::NAMESPACES {
                let missing = || Error::Unmatched(format!("there is no {}", object.words()));
                return is_annotated.then(|| object.words()).ok_or_else(missing);
            }
        }
        let found = match (target.find(&self.search).await, &named) {
            // What has no report can be muted ahead of time, and by someone who may not read reports.
            (Err(Error::Unmatched(_) | Error::Cluster(cluster::Error::Forbidden { .. })), Some(object))
                if is_annotated =>
            {
                return Ok(object.words());
            }
            (found, _) => found?,
        };
        match (workload_among(target, &found), named.filter(|_| is_annotated)) {
            (Ok(report), Some(object)) => self.reach_reports(report, Some(object)).await,
            (Err(_), Some(object)) => Ok(object.words()),
            (report, None) => {
                let report = report.map_err(Error::Unmatched)?;
                self.reach_reports(report, self.annotate_subject(report).await?).await
            }
        }
    }

    /// For a target that leads to a workload through its report, as a Pod's name does.
    async fn annotate_subject(&self, report: &FailureReport) -> Result<Option<Object>, Error> {
        let subject = &report.spec.subject;
        let Some(object) = Object::new(|kind| kind == subject.kind, Some(view::namespace(report)), &subject.name)
            // Anyone who may create a report chooses its subject, so it must not lead out of its namespace.
            .filter(|object| object.kind.is_namespaced)
        else {
            return Ok(None);
        };
        Ok(self.annotate(&object, self.until).await?.then_some(object))
    }

    /// Annotates the reports on this one's workload, if `annotated` does not cover them or they have a mute of their own.
    async fn reach_reports(&self, report: &FailureReport, annotated: Option<Object>) -> Result<String, Error> {
        let Search { cluster, notes, context, .. } = &self.search;
        let (namespace, series) = (view::namespace(report), ReportSummary::from(report).series_key());
        let is_alike = |other: &FailureReport| ReportSummary::from(other).series_key() == series;
        let reports = cluster.reports(Some(namespace), "", *notes, |other| is_alike(&other).then_some(other)).await?;
        let silences = || reports.iter().filter_map(silence).filter(|silence| silence.holds(context.now));
        let has_own_mute = silences().any(|silence| silence.by == SilencedBy::Reports)
            || reports.iter().any(|report| report.muted_until() > Some(context.now));
        let covering = annotated.filter(|object| *object.kind != kinds::JOBS);
        if covering.is_none() || has_own_mute {
            // A time that has passed outranks what a status remembers, where a missing annotation would not.
            let until = self.until.unwrap_or(Timestamp::UNIX_EPOCH);
            for name in reports.iter().filter_map(|report| report.metadata.name.clone()) {
                let object = Object { kind: &kinds::REPORTS, namespace: Some(namespace.to_owned()), name };
                self.annotate(&object, Some(until)).await?;
            }
        }
        let is_owner = covering.as_ref().is_some_and(|object| object.kind.name != report.spec.subject.kind);
        let remains = |it: &Silence| {
            it.until.is_none() || it.by == SilencedBy::Namespace || (it.by == SilencedBy::Owner && !is_owner)
        };
        if let Some(other) = silences().find(remains).filter(|_| self.until.is_none()) {
            notes.note(&format!("It is still {}.", view::silence_in_words(other)));
        }
        Ok(covering.map_or_else(|| workload_in_words(report), |object| object.words()))
    }

    /// Whether the object exists.
    async fn annotate(&self, object: &Object, until: Option<Timestamp>) -> Result<bool, cluster::Error> {
        let cluster = self.search.cluster;
        let patch = Patch::Merge(json!({"metadata": {"annotations": {keys::MUTED_UNTIL_ANNOTATION: until}}}));
        let parameters = PatchParams { field_manager: Some(self.field_manager.into()), ..PatchParams::default() };
        let action = Action::new("patch", object.kind, object.namespace.as_deref());
        let api = cluster.api::<MetaOnly>(&action)?;
        match cluster.call(&action, api.patch(valid_name(&object.name)?, &parameters, &patch)).await {
            Ok(_) => Ok(true),
            Err(cluster::Error::Failed { source, .. }) if source.is_not_found() => Ok(false),
            // It was listed a moment ago, so only this report is missing.
            Err(cluster::Error::NotInstalled) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

fn silence(report: &FailureReport) -> Option<Silence> {
    report.status.as_ref()?.silence
}

/// The most pressing of the reports, if they are all on one workload and that is what the target names.
fn workload_among<'a>(target: &Target, found: &'a [FailureReport]) -> Result<&'a FailureReport, String> {
    let reports = || found.iter().filter(|report| report.spec.class.is_some());
    let first = reports().next().ok_or_else(|| format!("the reports on {target} were asked for, and never alert"))?;
    if reports().map(|report| ReportSummary::from(report).series_key()).collect::<HashSet<_>>().len() > 1 {
        let names = Vec::from_iter(reports().map(view::subject).collect::<BTreeSet<_>>()).join(", ");
        return Err(format!("{target} could mean several workloads; name one of them: {names}"));
    }
    // A Pod that a node let down leads to the node's report, whose alert is about far more than that Pod.
    if first.spec.subject.kind == "Node" && !target.is_of("Node") {
        return Err(format!("{target} leads to the report on a node; to mean the node, name {}", view::subject(first)));
    }
    Ok(first)
}

fn workload_in_words(report: &FailureReport) -> String {
    let place = view::subject_namespace(report).map(|name| format!(" in {name}")).unwrap_or_default();
    let later = if report.spec.outcome.is_some() { " and the other runs of the same work" } else { "" };
    format!("{}{place}{later}", report.spec.subject.kubectl_name())
}
