//! `list`: recent failures, as a table, a summary or a stream.

use std::{cmp::Reverse, collections::HashMap};

use jiff::Timestamp;
use kube::ResourceExt;

use super::{
    Error,
    connection::{self, Flags},
    output::{self, Data},
    screen::{self, Columns, Screen},
};
use crate::{
    api::{Cause, FailureReport},
    config::Period,
    query::{
        cluster::Cluster,
        list::Filter,
        watch::{self, Update},
    },
    view::{self, ReportRow},
};

#[derive(Default, clap::Args)]
pub struct Arguments {
    /// Only these causes, such as OutOfMemory; may be repeated
    #[arg(long, value_delimiter = ',')]
    cause: Vec<String>,
    /// Only failures on this node, and of it
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// Only failures seen within this time, such as 15m or 2d
    #[arg(long, value_name = "DURATION")]
    since: Option<Period>,
    /// Only what is not resolved
    #[arg(long)]
    active: bool,
    /// A selector on the reports' labels
    #[arg(short = 'l', long)]
    selector: Option<String>,
    /// Keep printing failures as they happen and change
    #[arg(short, long)]
    watch: bool,
    /// Count the failures by cause and workload
    #[arg(long, conflicts_with_all = ["watch", "output"])]
    summary: bool,
    /// Leave out the header
    #[arg(long)]
    no_headers: bool,
    /// `wide` adds the node, the report's name and how many replicas or runs are affected
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Wide,
    Name,
    Json,
    Yaml,
}

impl Arguments {
    fn filter(&self) -> Filter<'_> {
        Filter {
            causes: &self.cause,
            node: self.node.as_deref(),
            since: self.since,
            only_active: self.active,
            with_earlier_episodes: self.summary,
        }
    }

    fn is_filtered(&self) -> bool {
        !self.cause.is_empty() || self.node.is_some() || self.since.is_some() || self.active || self.selector.is_some()
    }

    fn data(&self) -> Option<Data> {
        match self.output {
            Some(Format::Json) => Some(Data::Json),
            Some(Format::Yaml) => Some(Data::Yaml),
            _ => None,
        }
    }

    /// The report if it is wanted, without the logs that a table has no use for.
    fn keep(&self, mut report: FailureReport, now: Timestamp) -> Option<FailureReport> {
        if self.data().is_none() {
            report.spec.occurrences.iter_mut().for_each(|occurrence| occurrence.log = None);
        }
        self.filter().admits(&report, now).then_some(report)
    }

    fn columns(&self, cluster: &Cluster) -> Columns {
        Columns {
            namespace: cluster.scope.is_none(),
            wide: self.output == Some(Format::Wide),
            header: !self.no_headers,
        }
    }
}

fn name(report: &FailureReport) -> String {
    screen::line(&format!("failurereport.coroner.dev/{}", report.name_any()))
}

pub async fn run(arguments: &Arguments, flags: &Flags) -> Result<(), Error> {
    let cluster = flags.open().await?;
    let (scope, now) = (cluster.scope.as_deref(), Timestamp::now());
    let labels = arguments.selector.as_deref().unwrap_or_default();
    let mut reports = cluster.reports(scope, labels, &output::Stderr, |report| arguments.keep(report, now)).await?;
    reports.sort_by_key(|report| Reverse(view::last_seen(report)));
    if arguments.watch {
        return watch(arguments, &cluster, reports).await;
    }
    let screen = Screen::for_stdout();
    let text = match arguments.data() {
        Some(data) => data.list(&reports)?,
        None if reports.is_empty() => {
            output::note(nothing(arguments, scope));
            return Ok(());
        }
        None if arguments.output == Some(Format::Name) => reports.iter().map(name).collect(),
        None if arguments.summary => {
            screen.summary(&arguments.filter().summary(&reports, now), arguments.columns(&cluster))
        }
        None => screen.list(&ReportRow::nested(&reports, now), arguments.columns(&cluster)),
    };
    Ok(output::print(&text)?)
}

fn nothing(arguments: &Arguments, scope: Option<&str>) -> String {
    let what = if arguments.is_filtered() { "No failures match" } else { "No failures are recorded" };
    let mut text =
        format!("{what} {}.{}", view::place(scope), if scope.is_some() { " -A looks in all of them." } else { "" });
    for cause in &arguments.cause {
        let names = || Cause::BUILT_IN.iter().map(Cause::as_str);
        if !names().any(|known| known.eq_ignore_ascii_case(cause)) {
            let wanted = cause.to_lowercase();
            let wanted = if wanted.starts_with("oom") { "outofmemory" } else { &wanted };
            let alike: Vec<_> = names().filter(|known| known.to_lowercase().contains(wanted)).collect();
            text += &format!("\n{cause} is not a built-in cause.");
            if !alike.is_empty() {
                text += &format!(" These are: {}.", alike.join(", "));
            }
        }
    }
    text
}

/// Prints what there is, oldest first so that time runs down the screen, and then each change that a row would show.
async fn watch(arguments: &Arguments, cluster: &Cluster, reports: Vec<FailureReport>) -> Result<(), Error> {
    let screen = Screen::for_stdout();
    let columns = arguments.columns(cluster);
    let table = screen.list_layout(&ReportRow::all(&reports, Timestamp::now()), columns);
    if arguments.output.is_none_or(|format| format == Format::Wide) && columns.header {
        output::print(&table.header())?;
    }
    let mut printed = HashMap::new();
    let mut show = |report: FailureReport, is_deleted: bool| -> Result<(), Error> {
        let key = (report.namespace(), report.name_any());
        if is_deleted {
            printed.remove(&key);
            return Ok(());
        }
        let now = Timestamp::now();
        // A new report is diagnosed within moments, and a row without a cause would say nothing.
        let Some(report) = arguments.keep(report, now).filter(|report| report.diagnosis().is_some()) else {
            return Ok(());
        };
        let gist = (
            report.spec.count,
            view::cause(&report).to_owned(),
            view::state(&report).to_owned(),
            view::silence(&report, now),
        );
        if printed.insert(key, gist.clone()) != Some(gist) {
            output::print(&match arguments.data() {
                Some(Data::Yaml) => format!("---\n{}", Data::Yaml.object(&report)?),
                Some(data) => data.object(&report)?,
                None if arguments.output == Some(Format::Name) => name(&report),
                None => table.row(&screen::list_row(&ReportRow::new(&report, now), columns)),
            })?;
        }
        Ok(())
    };
    reports.into_iter().rev().try_for_each(|report| show(report, false))?;

    watch::reports(cluster, arguments.selector.clone(), |update| {
        match update {
            Update::Applied(report) => show(report, false)?,
            Update::Deleted(report) => show(report, true)?,
            Update::Lost(trouble) => output::note(format_args!(
                "warning: {}\nTrying again; nothing that is reported meanwhile will be missed.",
                connection::in_words(&trouble)
            )),
            Update::Restored => output::note("Watching again."),
        }
        Ok(())
    })
    .await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_that_does_not_exist_is_pointed_out() {
        let text = nothing(&Arguments { cause: vec!["OOMKilled".into()], ..Arguments::default() }, None);
        assert!(text.ends_with("OOMKilled is not a built-in cause. These are: OutOfMemory, GpuOutOfMemory."), "{text}");
    }
}
