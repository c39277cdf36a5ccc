//! `explain`: one report, on one screen.

use super::{
    Error,
    connection::Flags,
    current,
    output::{self, Data},
    screen::Screen,
    target::{self, Target},
};
use crate::{
    config::Period,
    view::{self, Detail, Page},
};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(num_args = 0..=2, help = format!("{} [default: the latest failure]", target::HELP))]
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
    let reports = current::within(&cluster, target.find(&cluster, flags, true).await?, arguments.since).await?;
    let Some((report, others)) = reports.split_first() else { return Ok(()) };
    let context = super::context(flags);
    let notice = current::newer_run(&cluster, report).await;
    if let (Some(notice), Some(Format::Json | Format::Yaml)) = (&notice, arguments.output) {
        output::note(notice);
    }
    let page = || Page::new(report, Detail::Stored { others }, &context).with_notice(notice.clone());
    let text = match arguments.output {
        None => Screen::for_stdout().page_in_view(&page()),
        Some(Format::Markdown) => view::markdown(&page()),
        Some(Format::Json) => Data::Json.object(report)?,
        Some(Format::Yaml) => Data::Yaml.object(report)?,
    };
    Ok(output::print(&text)?)
}
