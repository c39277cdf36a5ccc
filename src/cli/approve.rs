//! `approve`: annotates the Node or Job, with the person's own permissions, so that one proposal may go ahead.

use std::io::{self, IsTerminal, Write};

use kube::api::{Patch, PatchParams};
use serde::de::IgnoredAny;
use serde_json::json;

use super::{
    Error,
    connection::Flags,
    output,
    screen::{self, Screen},
    target::Target,
};
use crate::{
    api::{FailureReport, RemediationState, keys},
    model::{Whole, kinds},
    query::cluster::{self, Action, valid_name},
    view::{self, Detail, Page},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// node/NAME, job/NAME or a report's name
    #[arg(num_args = 1..=2, required = true)]
    target: Vec<String>,
    /// Do not ask first; it asks only on a terminal
    #[arg(short, long)]
    yes: bool,
    /// Show the proposal and check your permission, but approve nothing
    #[arg(long)]
    dry_run: bool,
}

pub async fn run(arguments: &Arguments, flags: &Flags) -> Result<(), Error> {
    let cluster = flags.open().await?;
    let reports = Target::new(&arguments.target).find(&cluster, flags, false).await?;
    let (report, proposal) = pending(&reports).map_err(Error::Refused)?;
    let subject = &report.spec.subject;
    let name = subject.kubectl_name();
    // What is approved follows from the object that is annotated, and not from the report's own words.
    let (kind, namespace, deed) = match subject.kind.as_str() {
        "Node" => (&kinds::NODES, None, format!("cordoning {name}")),
        "Job" => {
            let namespace = view::namespace(report);
            (&kinds::JOBS, Some(namespace), format!("resetting {name} in {namespace}"))
        }
        _ => return Err(Error::Refused(format!("only a Node or a Job can be remediated, and this is {name}"))),
    };
    let Some(uid) = &subject.uid else {
        return Err(Error::Refused(format!("the report does not say which {name} it is about: it has no UID")));
    };
    let context = super::context(flags);
    output::print(&(Screen::for_stdout().page(&Page::new(report, Detail::Approval, &context)) + "\n"))?;
    if !(arguments.yes || arguments.dry_run || confirmed(&deed)?) {
        return Err(Error::Refused("nothing was approved".into()));
    }
    // The API server refuses to change a UID, so this cannot land on a later object of the same name.
    let patch = Patch::Merge(json!({"metadata": {"uid": uid, "annotations": {keys::APPROVE_ANNOTATION: proposal}}}));
    let parameters =
        PatchParams { dry_run: arguments.dry_run, field_manager: Some(super::PLUGIN.into()), ..PatchParams::default() };
    let action = Action::new("patch", kind, namespace);
    let api = cluster.api::<Whole<IgnoredAny>>(&action)?;
    match cluster.call(&action, api.patch(valid_name(&subject.name)?, &parameters, &patch)).await {
        Err(cluster::Error::Failed { source, .. }) if source.is_gone_or_replaced() => Err(Error::Refused(format!(
            "the {name} in the report is gone or has been replaced, so nothing was approved"
        ))),
        Err(error) => Err(error.into()),
        Ok(_) if arguments.dry_run => {
            Ok(output::print(&screen::line(&format!("You may approve {deed}. Nothing was changed.")))?)
        }
        Ok(_) => {
            let follow = context.command("explain", report);
            let done =
                screen::line(&format!("Approved {deed}. Coroner checks its guards again, then acts. To follow it:"));
            Ok(output::print(&(done + "  " + &screen::line(&follow)))?)
        }
    }
}

/// The one report that waits for approval, and its proposal.
fn pending(reports: &[FailureReport]) -> Result<(&FailureReport, &str), String> {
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

fn confirmed(deed: &str) -> io::Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(true);
    }
    write!(io::stderr(), "Approve {}? [y/N] ", screen::line(deed).trim_end())?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
