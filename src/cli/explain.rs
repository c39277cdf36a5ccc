//! `explain`: one report, on one screen.

use super::{
    Error,
    connection::Flags,
    output::{self, Data},
    program,
    screen::Screen,
};
use crate::{
    config::Period,
    query::{current, incident::Incident, target::Target, victims},
    view::{self, Detail, Page},
};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(num_args = 0..=2, help = format!("{} [default: the latest failure]", super::TARGET_HELP))]
    target: Vec<String>,
    /// Only a failure seen within this time, such as 15m
    #[arg(long, value_name = "DURATION")]
    since: Option<Period>,
    /// Print it for a ticket, or print the whole report
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    #[value(alias = "md")]
    Markdown,
    Json,
    Yaml,
}

pub async fn run(arguments: &Arguments, flags: &Flags) -> Result<(), Error> {
    let cluster = flags.open().await?;
    let target = Target::new(&arguments.target);
    let reports = target.find(&super::search(&cluster, flags)).await?;
    let reports = current::within(&cluster, reports, arguments.since, program()).await.map_err(Error::Refused)?;
    let Some((report, others)) = reports.split_first() else { return Ok(()) };
    let context = super::context(flags);
    let notice = current::newer_run(&cluster, report, program()).await;
    if let (Some(notice), Some(Format::Json | Format::Yaml)) = (&notice, arguments.output) {
        output::note(notice);
    }
    let page = || Page::new(report, Detail::Stored { others }, &context).with_notice(notice.clone());
    let text = match arguments.output {
        None => {
            let victims = victims::of(&cluster, report, &output::Stderr).await;
            Screen::for_stdout().page_in_view(&page().with_victims(&victims.iter().collect::<Vec<_>>()))
        }
        Some(Format::Markdown) => {
            view::markdown(&Incident::of(&cluster, report, &output::Stderr).await.around(page(), &context))
        }
        Some(Format::Json) => Data::Json.object(report)?,
        Some(Format::Yaml) => Data::Yaml.object(report)?,
    };
    Ok(output::print(&text)?)
}
