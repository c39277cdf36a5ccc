//! `logs`: the log that a report kept, or its whole from the archive.

use std::path::PathBuf;

use super::{Error, connection::Flags, output, program, screen::Screen};
use crate::{
    api::{FailureReport, Log, Occurrence},
    archive,
    config::{Config, Period},
    query::{current, progress::Progress, target::Target},
    text::plain,
    view::{self, AttemptRow},
};

#[derive(Default, clap::Args)]
pub struct Arguments {
    #[arg(num_args = 1..=2, required = true, help = super::TARGET_HELP)]
    target: Vec<String>,
    /// Only this container's
    #[arg(short, long, value_name = "NAME")]
    container: Option<String>,
    /// Which of the kept attempts, from 1 for the oldest [default: the latest that has a log]
    #[arg(long, value_name = "N")]
    attempt: Option<usize>,
    /// The kept attempt before the latest
    #[arg(short, long, conflicts_with = "attempt")]
    previous: bool,
    /// List the kept attempts
    #[arg(long, conflicts_with_all = ["attempt", "previous", "full"])]
    list: bool,
    /// Only an attempt that failed within this time, such as 15m
    #[arg(long, value_name = "DURATION")]
    since: Option<Period>,
    /// Only the last lines; -1 is all
    #[arg(long, value_name = "LINES", allow_negative_numbers = true)]
    tail: Option<i64>,
    /// Read the whole log from the archive, with your own credentials for it
    #[arg(long)]
    full: bool,
    /// The operator's configuration file, for the archive's options
    #[arg(long, value_name = "FILE", requires = "full")]
    config: Option<PathBuf>,
    /// One of the archive's options, such as endpoint=https://minio.example; may be repeated
    #[arg(long, value_name = "KEY=VALUE", requires = "full", value_parser = option)]
    archive_option: Vec<(String, String)>,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.to_owned(), value.to_owned())).ok_or("write it as KEY=VALUE")
}

pub async fn run(arguments: &Arguments, flags: &Flags) -> Result<(), Error> {
    let cluster = flags.open().await?;
    let target = Target::new(&arguments.target);
    let reports = target.find(&super::search(&cluster, flags)).await?;
    let reports = current::within(&cluster, reports, arguments.since, program()).await.map_err(Error::Refused)?;
    // A workload has a report for each container, and some of them are about Pods that never ran.
    let has_attempts = |report: &&FailureReport| view::attempts(report).any(|attempt| arguments.allows(attempt.1));
    let Some(report) = reports.iter().find(has_attempts).or(reports.first()) else { return Ok(()) };
    if let Some(notice) = current::newer_run(&cluster, report, program()).await {
        output::note(notice);
    }
    if arguments.list && has_attempts(&report) {
        return Ok(output::print(&Screen::for_stdout().attempts(&AttemptRow::all(report, jiff::Timestamp::now())))?);
    }
    let (number, occurrence, log) = arguments.choose(report, &target.name).map_err(Error::Refused)?;
    let (kept, origin) = (view::attempts(report).count(), view::instance(occurrence));
    if kept > 1 || report.spec.episode_count() > 1 {
        let more = if kept > 1 { " --list shows the others." } else { "" };
        output::note(format_args!("Kept attempt {number} of {kept}: {origin}.{more}"));
    }
    let text = if arguments.full { whole(arguments, log).await? } else { kept_text(log, &origin)? };
    let text = plain(&text);
    let count = arguments.tail.and_then(|count| usize::try_from(count).ok()).unwrap_or(usize::MAX);
    let lines: Vec<_> = text.lines().collect();
    let shown = lines.iter().skip(lines.len().saturating_sub(count));
    Ok(output::print(&shown.flat_map(|line| [line, "\n"]).collect::<String>())?)
}

impl Arguments {
    fn allows(&self, occurrence: &Occurrence) -> bool {
        let container = occurrence.container.as_ref().map(|container| &container.name);
        // A state that lasts is dated from its start, and its log is read as it goes on.
        let is_recent =
            |since: Period| occurrence.termination.is_none() || occurrence.at >= since.before(jiff::Timestamp::now());
        self.container.as_ref().is_none_or(|wanted| container == Some(wanted)) && self.since.is_none_or(is_recent)
    }

    fn choose<'a>(&self, report: &'a FailureReport, name: &str) -> Result<view::Attempt<'a>, String> {
        let subject = report.spec.subject.kubectl_name();
        let mut attempts: Vec<_> = view::attempts(report).collect();
        let kept = attempts.len();
        if kept == 0 {
            let why = if report.spec.node.is_some() { "it is about a node" } else { "no container ran" };
            return Err(format!("the report on {subject} holds no log: {why}. `explain` shows what it does hold."));
        }
        attempts.retain(|(number, occurrence, _)| self.allows(occurrence) && self.attempt.is_none_or(|n| n == *number));
        let is_of_pod = |attempt: &view::Attempt| attempt.1.pod.as_ref().is_some_and(|pod| pod.name == name);
        if self.attempt.is_none() && attempts.iter().any(is_of_pod) {
            attempts.retain(is_of_pod);
        } else if self.attempt.is_none() && report.spec.ledger.entries.iter().any(|entry| entry.pod == name) {
            output::note(format_args!("The log of {name} was not kept. This is from another Pod of {subject}."));
        }
        let has_log = |(_, _, log): &view::Attempt| !log.text.is_empty() || (self.full && log.archive.is_some());
        if attempts.iter().any(has_log) {
            attempts.retain(has_log);
        }
        attempts.into_iter().nth_back(usize::from(self.previous)).ok_or_else(|| {
            format!(
                "the report on {subject} keeps {}, and none is that one. --list shows them.",
                view::counted(kept, "attempt")
            )
        })
    }
}

fn kept_text(log: &Log, origin: &str) -> Result<String, Error> {
    let archived = if log.archive.is_some() { " --full reads it from the archive." } else { "" };
    match view::why_missing(log) {
        Some(why) if log.text.is_empty() => {
            return Err(Error::Refused(format!("there is no log of {origin}: {why}.{archived}")));
        }
        Some(why) => output::note(format_args!("This is not the whole log: {why}.{archived}")),
        None if log.text.is_empty() => output::note(format_args!("{origin} printed nothing.")),
        None if log.truncated => output::note(format_args!("Only the end of the log was kept.{archived}")),
        None => {}
    }
    Ok(log.text.clone())
}

async fn whole(arguments: &Arguments, log: &Log) -> Result<String, Error> {
    let Some(link) = &log.archive else {
        if log.truncated || log.missing.is_some() {
            return Err(Error::Refused(
                "this log was not archived. Leave out --full for the part that the report kept; set archive.url in \
                 the operator's configuration to keep whole logs from now on."
                    .into(),
            ));
        }
        output::note("This log was not archived, but the report holds all of it.");
        return Ok(log.text.clone());
    };
    let mut options = Config::load(arguments.config.as_deref())?.archive.options;
    options.extend(arguments.archive_option.iter().cloned());
    archive::profile::complete(&link.url, &mut options).await?;
    let bytes = Progress::new(&output::Stderr, "Reading the archive".into())
        .during(archive::fetch(&link.url, &options))
        .await?;
    if link.truncated {
        output::note("The start of the log was cut to fit the archive's size limit.");
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{api::MissingLog, view::tests::incident};

    #[test]
    fn the_latest_attempt_with_a_log_is_the_default() {
        let mut report = incident("post-deploy-job");
        let last = report.spec.occurrences.len();
        let chosen =
            |arguments: Arguments, report: &FailureReport, name: &str| arguments.choose(report, name).map(|a| a.0);
        assert_eq!(chosen(Arguments::default(), &report, ""), Ok(last));
        assert_eq!(chosen(Arguments { previous: true, ..Arguments::default() }, &report, ""), Ok(last - 1));
        assert_eq!(chosen(Arguments { attempt: Some(1), ..Arguments::default() }, &report, ""), Ok(1));
        assert_eq!(
            chosen(Arguments::default(), &report, &report.spec.occurrences[0].pod.as_ref().unwrap().name),
            Ok(1)
        );
        assert!(chosen(Arguments { attempt: Some(9), ..Arguments::default() }, &report, "").is_err());
        assert!(chosen(Arguments { container: Some("other".into()), ..Arguments::default() }, &report, "").is_err());
        report.spec.occurrences[last - 1].log = Some(Log::missing(MissingLog::Gone, ""));
        assert_eq!(chosen(Arguments::default(), &report, ""), Ok(last - 1));
    }
}
