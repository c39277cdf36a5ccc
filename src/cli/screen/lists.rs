//! The tables: reports, their totals, and one report's attempts.

use jiff::Timestamp;

use super::{
    Screen, Style,
    table::{Column, Row, Table},
    words,
};
use crate::{
    api::{FailureReport, Series},
    engine::report::totals::Total,
};

#[derive(Clone, Copy)]
pub struct Columns {
    pub namespace: bool,
    /// Adds the node and the report's name, and cuts nothing.
    pub wide: bool,
    pub header: bool,
}

fn column(title: &'static str) -> Column {
    Column { title, at_least: 0, narrowest: None, is_foldable: false }
}

fn narrowing(title: &'static str, narrowest: usize) -> Column {
    Column { narrowest: Some(narrowest), ..column(title) }
}

fn plainly(text: impl Into<String>) -> (Style, String) {
    (Style::Plain, text.into())
}

/// A Node's report is stored in a namespace, but is not about one.
fn namespace(report: &FailureReport) -> &str {
    Some(words::namespace(report)).filter(|name| !name.is_empty() && report.spec.subject.kind != "Node").unwrap_or("-")
}

pub fn list_row(report: &FailureReport, columns: Columns, now: Timestamp) -> Row {
    let mut cells = vec![plainly(words::age(words::last_seen(report), now))];
    cells.extend(
        columns.namespace.then(|| plainly(if columns.wide { words::namespace(report) } else { namespace(report) })),
    );
    let style = if words::is_over(report) { Style::Good } else { Style::Bad };
    cells.extend([plainly(words::subject(report)), (style, words::cause(report).into())]);
    cells.extend([plainly(words::count(report)), plainly(words::state(report))]);
    if columns.wide {
        let name = report.metadata.name.clone().unwrap_or_default();
        cells.extend([plainly(words::nodes(report).next().unwrap_or("-")), plainly(name)]);
    }
    let times =
        if report.spec.episode_count() > 1 { format!(", {} times", words::count(report)) } else { String::new() };
    let folded = format!("{}{times}. ", words::state(report));
    Row { cells, folded, remark: report.diagnosis().map(|main| main.summary.clone()).unwrap_or_default() }
}

impl Screen {
    fn list_table(self, rows: &[Row], columns: Columns, expects_more: bool) -> Table {
        let roomy = |column, at_least| if expects_more { Column { at_least, ..column } } else { column };
        let mut all = vec![roomy(column("LAST"), 5)];
        all.extend(columns.namespace.then(|| roomy(narrowing("NAMESPACE", 9), 14)));
        all.extend([roomy(narrowing("SUBJECT", 16), 30), roomy(column("CAUSE"), 21)]);
        all.extend([column("COUNT"), roomy(column("STATE"), 9)].map(|column| Column { is_foldable: true, ..column }));
        if columns.wide {
            all.extend([roomy(column("NODE"), 12), roomy(column("REPORT"), 30)]);
        }
        Table::new(Self { width: self.width.filter(|_| !columns.wide), ..self }, all, "SUMMARY", rows)
    }

    pub fn list(self, reports: &[FailureReport], columns: Columns, now: Timestamp) -> String {
        let rows: Vec<_> = reports.iter().map(|report| list_row(report, columns, now)).collect();
        self.list_table(&rows, columns, false).all(&rows, columns.header)
    }

    /// Columns for these reports and for those that a watch will bring.
    pub fn list_layout(self, reports: &[FailureReport], columns: Columns, now: Timestamp) -> Table {
        self.list_table(&reports.iter().map(|report| list_row(report, columns, now)).collect::<Vec<_>>(), columns, true)
    }

    /// A row for each cause in each workload.
    pub fn summary(self, totals: &[Total], columns: Columns, now: Timestamp) -> String {
        let row = |total: &Total| {
            let workload = match total.series {
                Series { kind: "NamePrefix", name } => format!("{name}-*"),
                Series { kind: "Labels", name } => name.to_owned(),
                Series { kind, name } => format!("{}/{name}", kind.to_lowercase()),
            };
            let style = if total.is_past || words::is_over(total.latest) { Style::Good } else { Style::Bad };
            let bound = if total.count.is_lower_bound { "+" } else { "" };
            let mut cells = vec![(style, total.cause.to_owned())];
            cells.extend(columns.namespace.then(|| plainly(namespace(total.latest))));
            cells.extend([plainly(workload), plainly(format!("{}{bound}", total.count.failures))]);
            cells.push(plainly(words::age(total.last_seen, now)));
            cells.push(plainly(if total.is_past { "Recovered" } else { words::state(total.latest) }));
            Row { cells, remark: String::new(), folded: String::new() }
        };
        let rows: Vec<_> = totals.iter().map(row).collect();
        let mut all = vec![column("CAUSE")];
        all.extend(columns.namespace.then(|| narrowing("NAMESPACE", 9)));
        all.extend([narrowing("WORKLOAD", 16), column("COUNT"), column("LAST"), column("STATE")]);
        Table::new(self, all, "", &rows).all(&rows, columns.header)
    }

    pub fn attempts(self, report: &FailureReport, now: Timestamp) -> String {
        let row = |(number, occurrence, log): words::Attempt| {
            let kept = match log.missing {
                Some(why) if log.text.is_empty() => format!("none ({})", why.as_str()),
                _ => words::counted(log.text.lines().count(), "line"),
            };
            let exit = occurrence.termination.as_ref().map_or("-".into(), |ended| ended.exit_code.to_string());
            let archived = if log.archive.is_some() { ", archived" } else { "" };
            let cells = [
                number.to_string(),
                words::age(Some(occurrence.at), now),
                occurrence.pod.as_ref().map(|pod| pod.name.clone()).unwrap_or_default(),
                occurrence.container.as_ref().map(|container| container.name.clone()).unwrap_or_default(),
                exit,
                kept + archived,
            ];
            Row { cells: cells.into_iter().map(plainly).collect(), remark: String::new(), folded: String::new() }
        };
        let rows: Vec<_> = words::attempts(report).map(row).collect();
        let columns = vec![
            column("ATTEMPT"),
            column("AGE"),
            narrowing("POD", 26),
            narrowing("CONTAINER", 9),
            column("EXIT"),
            column("LOG"),
        ];
        Table::new(self, columns, "", &rows).all(&rows, true)
    }
}
