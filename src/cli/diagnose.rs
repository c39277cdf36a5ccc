//! `diagnose`: the operator's detection, redaction and rules, over saved files or one read of a cluster.

use std::{io, path::PathBuf, process::ExitCode};

use jiff::{Timestamp, civil::DateTime, tz::TimeZone};

use super::{
    Error,
    connection::Flags,
    explain::Format,
    output::{self, Data},
    screen::{self, Columns, Screen},
};
use crate::{
    api::{Cause, FailureReport},
    config::Config,
    query::{
        diagnose::{Findings, Rules},
        files,
        input::Input,
        live,
    },
    view::{self, Context, Detail, Page, ReportRow},
};

const FOUND: u8 = 1;
pub const BAD_INPUT: u8 = 2;

#[derive(clap::Args)]
pub struct Arguments {
    /// kubectl's YAML, JSON, descriptions or events, logs, reports, FailureRules, or a folder, .tar.gz or .zip of them;
    /// `-` is standard input [default: the cluster]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The time to judge by, such as 2026-03-10T10:00:00Z [default: the newest time in the files, or now]
    #[arg(long, value_name = "TIME", value_parser = time)]
    at: Option<Timestamp>,
    /// The operator's configuration file, for its rules, thresholds and redaction; or a FailureRule to try
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Exit with 1 when anything is found
    #[arg(long)]
    check: bool,
    /// Only the Pods and Jobs with these labels
    #[arg(short = 'l', long, conflicts_with = "paths")]
    selector: Option<String>,
    /// Add each failure's timeline and details, as `explain` shows them
    #[arg(short, long)]
    verbose: bool,
    /// Print it for a ticket, or print a List of FailureReports
    #[arg(short, long, value_name = "FORMAT")]
    output: Option<Format>,
}

fn time(text: &str) -> Result<Timestamp, &'static str> {
    let in_utc = || text.parse::<DateTime>().ok()?.to_zoned(TimeZone::UTC).ok().map(|time| time.timestamp());
    let time = if text == "now" { Some(Timestamp::now()) } else { text.parse().ok().or_else(in_utc) };
    time.ok_or("write a time such as 2026-03-10T10:00:00Z, or now")
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<ExitCode, Error> {
    let rules = configured(arguments.config.as_ref())?;
    let findings = if arguments.paths.is_empty() {
        let labels = arguments.selector.as_deref().unwrap_or_default();
        super::block_on(async {
            Ok(live::examine(&flags.open().await?, &rules, labels, arguments.at, &output::Stderr).await?)
        })?
    } else {
        let namespace = flags.namespace.as_deref().filter(|_| !flags.all_namespaces);
        let input = Input::read_with_progress(&arguments.paths, &output::Stderr)?;
        if input.has_only_rules() {
            trying(&rules, &input)?;
            output::note(format_args!(
                "The rules are valid. Add a log or objects, or try them on the cluster with --config."
            ));
            return Ok(ExitCode::SUCCESS);
        }
        files::examine(&trying(&rules, &input)?, input, arguments.at, namespace, &output::Stderr)?
    };
    let text = match arguments.output {
        Some(Format::Json) => Data::Json.list(&findings.reports)?,
        Some(Format::Yaml) => Data::Yaml.list(&findings.reports)?,
        _ if findings.reports.is_empty() => screen::line(&findings.nothing_found()),
        format => for_people(&findings, arguments.verbose, format.is_some(), flags),
    };
    match output::print(&text) {
        // `| head` must not turn a failed check into a pass.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        result => result?,
    }
    findings.errors.iter().for_each(|error| output::note(format_args!("error: {error}")));
    // A log on its own is no sign that anything failed.
    let is_failure = |report: &FailureReport| {
        report.spec.subject.kind != view::BARE_LOG
            || report.diagnosis().is_some_and(|main| main.cause != Cause::Unknown)
    };
    Ok(match findings.errors.is_empty() {
        false => ExitCode::from(BAD_INPUT),
        true if arguments.check && findings.reports.iter().any(is_failure) => ExitCode::from(FOUND),
        true => ExitCode::SUCCESS,
    })
}

/// From the operator's configuration, or from a file of FailureRules.
fn configured(path: Option<&PathBuf>) -> Result<Rules, Error> {
    let error = match Config::load(path.map(PathBuf::as_path)) {
        Ok(config) => return Ok(Rules::new(config)?),
        Err(error) => error,
    };
    let Some(mut input) = path.and_then(|path| Input::read(std::slice::from_ref(path)).ok()) else {
        return Err(error.into());
    };
    match std::mem::take(&mut input.omissions).into_errors().into_iter().next() {
        Some(faulty_object) => Err(faulty_object.into()),
        None if input.objects.rules.is_empty() => Err(error.into()),
        None => trying(&Rules::new(Config::default())?, &input),
    }
}

fn trying(rules: &Rules, input: &Input) -> Result<Rules, Error> {
    let (rules, refused) = rules.trying(input.objects.rules.clone());
    refused.into_iter().next().map_or(Ok(rules), |refused| Err(Error::Refused(refused.to_string())))
}

fn for_people(findings: &Findings, is_verbose: bool, is_markdown: bool, flags: &Flags) -> String {
    let context = Context { now: findings.at, ..super::context(flags) };
    let detail = if is_verbose || is_markdown { Detail::Unstored } else { Detail::Brief };
    let incidents = view::incidents(&findings.reports);
    let pages = incidents.iter().flat_map(|incident| {
        let root = incident.report.map(|report| Page::new(report, detail, &context).with_victims(&incident.victims));
        root.into_iter().chain(incident.victims.iter().map(|victim| Page::new(victim, detail, &context)))
    });
    if is_markdown {
        return pages.map(|page| view::markdown(&page)).collect::<Vec<_>>().join("\n");
    }
    let (screen, is_alone) = (Screen::for_stdout(), findings.reports.len() == 1);
    let mut parts: Vec<_> =
        pages.map(|page| if is_alone { screen.page_in_view(&page) } else { screen.page(&page) }).collect();
    // The overview comes last, where the eye is when the output stops.
    if let [first, _, ..] = findings.reports.as_slice() {
        let namespace = findings.reports.iter().any(|report| view::namespace(report) != view::namespace(first));
        parts.push(screen.list(
            &ReportRow::nested(&findings.reports, findings.at),
            Columns { namespace, wide: false, header: true },
        ));
    }
    parts.join(&screen.divider())
}
