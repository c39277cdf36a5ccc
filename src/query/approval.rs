//! Finds the remediation that waits for a person, and annotates its Node or Job with that person's own permissions.

use kube::api::{Patch, PatchParams};
use serde::de::IgnoredAny;
use serde_json::json;

use super::cluster::{Action, Cluster, Error, valid_name};
use crate::{
    api::{FailureReport, RemediationState, keys},
    model::{Whole, kinds},
    view,
};

pub struct Approval<'a> {
    pub report: &'a FailureReport,
    /// What would be approved, such as `cordoning node/worker-2`.
    pub deed: String,
    action: Action,
    uid: &'a str,
    proposal: &'a str,
}

impl<'a> Approval<'a> {
    /// The one approval that the reports wait for, or why there is none to give.
    pub fn pending(reports: &'a [FailureReport]) -> Result<Self, String> {
        let (report, proposal) = waiting_proposal(reports)?;
        let subject = &report.spec.subject;
        let name = subject.kubectl_name();
        // What is approved follows from the object that is annotated, and not from the report's own words.
        let (kind, namespace, deed) = match subject.kind.as_str() {
            "Node" => (&kinds::NODES, None, format!("cordoning {name}")),
            "Job" => {
                let namespace = view::namespace(report);
                (&kinds::JOBS, Some(namespace), format!("resetting {name} in {namespace}"))
            }
            _ => return Err(format!("only a Node or a Job can be remediated, and this is {name}")),
        };
        let Some(uid) = &subject.uid else {
            return Err(format!("the report does not say which {name} it is about: it has no UID"));
        };
        Ok(Self { report, deed, action: Action::new("patch", kind, namespace), uid, proposal })
    }

    /// Annotates the subject, and says whether it was still there to be annotated.
    pub async fn give(&self, cluster: &Cluster, field_manager: &str, dry_run: bool) -> Result<bool, Error> {
        // The API server refuses to change a UID, so this cannot land on a later object of the same name.
        let metadata = json!({"uid": self.uid, "annotations": {keys::APPROVE_ANNOTATION: self.proposal}});
        let patch = Patch::Merge(json!({"metadata": metadata}));
        let parameters = PatchParams { dry_run, field_manager: Some(field_manager.into()), ..PatchParams::default() };
        let api = cluster.api::<Whole<IgnoredAny>>(&self.action)?;
        let name = valid_name(&self.report.spec.subject.name)?;
        match cluster.call(&self.action, api.patch(name, &parameters, &patch)).await {
            Ok(_) => Ok(true),
            Err(Error::Failed { source, .. }) if source.is_gone_or_replaced() => Ok(false),
            Err(error) => Err(error),
        }
    }
}

/// The one report that waits for approval, and its proposal.
fn waiting_proposal(reports: &[FailureReport]) -> Result<(&FailureReport, &str), String> {
    let proposals =
        || reports.iter().filter_map(|report| Some((report, report.status.as_ref()?.remediation.as_ref()?)));
    let mut waiting =
        proposals().filter(|(_, plan)| plan.state == RemediationState::AwaitingApproval && !plan.proposal.is_empty());
    match (waiting.next(), proposals().next()) {
        (Some((report, plan)), _) if waiting.all(|(_, other)| other.proposal == plan.proposal) => {
            Ok((report, &plan.proposal))
        }
        (Some(_), _) => Err("several remediations wait for approval; name one Node, Job or report".into()),
        (None, Some((report, plan))) => Err(format!(
            "nothing waits for approval on {}. {}. {}",
            report.spec.subject.kubectl_name(),
            view::remediation_state(plan),
            plan.message
        )),
        (None, None) => Err("nothing waits for approval: no remediation has been proposed".into()),
    }
}
