//! `approve`: annotates the Node or Job, with the person's own permissions, so that one proposal may go ahead.

use std::io::{self, IsTerminal, Write};

use super::{
    Error,
    connection::Flags,
    output,
    screen::{self, Screen},
};
use crate::{
    query::{
        approval::Approval,
        target::{Search, Target},
    },
    view::{Detail, Page},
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
    let search = Search { may_stray: false, ..super::search(&cluster, flags) };
    let reports = Target::new(&arguments.target).find(&search).await?;
    let approval = Approval::pending(&reports).map_err(Error::Refused)?;
    let (report, deed) = (approval.report, &approval.deed);
    let context = super::context(flags);
    output::print(&(Screen::for_stdout().page(&Page::new(report, Detail::Approval, &context)) + "\n"))?;
    if !(arguments.yes || arguments.dry_run || confirmed(deed)?) {
        return Err(Error::Refused("nothing was approved".into()));
    }
    let reached_subject = approval.give(&cluster, super::PLUGIN, arguments.dry_run).await?;
    if !reached_subject {
        let name = report.spec.subject.kubectl_name();
        return Err(Error::Refused(format!(
            "the {name} in the report is gone or has been replaced, so nothing was approved"
        )));
    }
    if arguments.dry_run {
        return Ok(output::print(&screen::line(&format!("You may approve {deed}. Nothing was changed.")))?);
    }
    let done = screen::line(&format!("Approved {deed}. Coroner checks its guards again, then acts. To follow it:"));
    Ok(output::print(&(done + "  " + &screen::line(&context.command("explain", report))))?)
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
