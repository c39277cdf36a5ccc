//! One attempt's log.

use askama::Template;
use axum::{
    http::header::{CONTENT_DISPOSITION, CONTENT_TYPE},
    response::{IntoResponse, Redirect, Response},
};

use super::{
    frame::{self, Frame},
    links,
    problem::Problem,
    source::{ReportName, Visitor},
};
use crate::{
    api::{FailureReport, Log},
    text::plain,
    view::{self, Attempt, AttemptRow, Inline, ReportRow, Verbatim},
};

#[derive(Template)]
#[template(path = "log.html", config = "src/web/askama.toml")]
struct LogPage {
    frame: Frame,
    report: ReportRow,
    report_link: String,
    /// The latest first, each with its link.
    attempts: Vec<(AttemptRow, String)>,
    number: usize,
    instance: Inline,
    remarks: Vec<Inline>,
    /// The command that reads it from the archive.
    whole: Inline,
    /// Each with whether it is decisive.
    lines: Vec<(Verbatim, bool)>,
    decisive: Option<usize>,
    download: String,
}

pub async fn page(visitor: Visitor, ReportName(namespace, name): ReportName) -> Result<Response, Problem> {
    let report = visitor.report(&namespace, &name).await?;
    let (report_link, wanted) = (links::report(&namespace, &name), visitor.query.get("attempt"));
    let (number, occurrence, log) = choose(&report, wanted, &report_link)?;
    let link = |(_, occurrence, log): Attempt| {
        links::log(&report_link, &occurrence.id, view::decisive_lines(&report, log).first().copied())
    };
    // A link to a line must name its attempt, or the next failure would change what it means.
    if wanted != occurrence.id {
        return Ok(Redirect::to(&link((number, occurrence, log))).into_response());
    }
    let (now, instance) = (visitor.context.now, view::instance(occurrence));
    let decisive = view::decisive_lines(&report, log);
    let is_archived = log.archive.is_some() && visitor.files().is_none();
    let whole = is_archived.then(|| format!("{} --attempt {number} --full", visitor.context.command("logs", &report)));
    let mut attempts: Vec<_> =
        AttemptRow::all(&report, now).into_iter().zip(view::attempts(&report).map(link)).collect();
    attempts.reverse();
    let page = LogPage {
        frame: Frame::new(format!("Log of {instance}"), "", &visitor),
        report: ReportRow::new(&report, now),
        attempts,
        number,
        remarks: remarks(log).into_iter().map(Inline::new).collect(),
        instance: Inline::new(instance),
        whole: Inline::new(whole.unwrap_or_default()),
        lines: log.text.lines().zip(1..).map(|(line, row)| (Verbatim::new(line), decisive.contains(&row))).collect(),
        decisive: decisive.first().copied(),
        download: links::to(&format!("{report_link}/log.txt"), &[("attempt", &occurrence.id)]),
        report_link,
    };
    Ok(frame::respond(&page, &namespace))
}

pub async fn download(visitor: Visitor, ReportName(namespace, name): ReportName) -> Result<Response, Problem> {
    let report = visitor.report(&namespace, &name).await?;
    let (_, occurrence, log) = choose(&report, visitor.query.get("attempt"), &links::report(&namespace, &name))?;
    let stem = occurrence.pod.as_ref().map_or(name, |_| view::instance(occurrence).replace('/', "_"));
    let headers = [
        (CONTENT_TYPE, "text/plain; charset=utf-8".into()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{}.log\"", links::segment(&stem))),
    ];
    Ok((headers, plain(&log.text).into_owned()).into_response())
}

/// By default, the latest attempt that shows the cause, or else that has a log.
fn choose<'a>(report: &'a FailureReport, wanted: &str, report_link: &str) -> Result<Attempt<'a>, Problem> {
    let (chosen, otherwise) = if wanted.is_empty() {
        let worth = |(_, _, log): &Attempt| (!view::decisive_lines(report, log).is_empty(), !log.text.is_empty());
        (view::attempts(report).max_by_key(worth), "No container ran, so this report holds no log.")
    } else {
        let gone = "That attempt has made room for a later one. A report keeps the first, the latest, and one of each \
                    kind of failure.";
        (view::attempts(report).find(|(_, occurrence, _)| occurrence.id == wanted), gone)
    };
    chosen.ok_or_else(|| Problem::no_log(otherwise, report_link.into()))
}

fn remarks(log: &Log) -> Vec<String> {
    let extent = match view::why_missing(log) {
        Some(why) if log.text.is_empty() => Some(format!("There is no log: {why}.")),
        Some(why) => Some(format!("This is not the whole log: {why}.")),
        None if log.text.is_empty() => Some("The container printed nothing.".into()),
        None => log.truncated.then(|| "Only part of the log was kept. The line numbers are of that part.".into()),
    };
    let doubt = log.may_be_next_run.then(|| "The container restarted so soon that this may be its next run's.".into());
    extent.into_iter().chain(doubt).collect()
}
