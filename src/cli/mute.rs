//! `mute` and `unmute`: stop a workload's, namespace's or node's alerts for a time, with the person's own permissions.

use jiff::Timestamp;

use super::{Error, connection::Flags, output, screen};
use crate::{
    config::Period,
    query::{
        mute::Mute,
        target::{Search, Target},
    },
    view,
};

#[derive(clap::Args)]
pub struct Subject {
    /// KIND/NAME (deploy, sts, ds, cronjob, job, namespace, node, …), or a Pod's or a report's name
    #[arg(num_args = 1..=2, required = true)]
    target: Vec<String>,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    /// For how long, such as 90m or 2d
    #[arg(long = "for", value_name = "DURATION")]
    period: Period,
}

pub async fn mute(arguments: &Arguments, flags: &Flags) -> Result<(), Error> {
    let end = Timestamp::now().checked_add(arguments.period.signed()).unwrap_or(Timestamp::MAX);
    let until = Timestamp::from_second(end.as_second()).unwrap_or(end);
    let what = apply(&arguments.subject, Some(until), flags).await?;
    let done = format!("Muted {what} until {}. Reports are still made.", view::moment(until));
    Ok(output::print(&screen::line(&done))?)
}

pub async fn unmute(subject: &Subject, flags: &Flags) -> Result<(), Error> {
    let what = apply(subject, None, flags).await?;
    Ok(output::print(&screen::line(&format!("Unmuted {what}.")))?)
}

async fn apply(subject: &Subject, until: Option<Timestamp>, flags: &Flags) -> Result<String, Error> {
    if flags.all_namespaces {
        return Err(Error::Refused("a mute is on one thing: name its namespace with -n, not -A".into()));
    }
    let cluster = flags.open().await?;
    let search = Search { may_stray: false, ..super::search(&cluster, flags) };
    Ok(Mute { search, field_manager: super::PLUGIN, until }.apply(&Target::new(&subject.target)).await?)
}
