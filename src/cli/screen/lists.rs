//! The columns in which a terminal shows each kind of row.

use super::{
    Screen, Style,
    table::{Column, Row, Table},
};
use crate::view::{AttemptRow, Inline, ReportRow, SummaryRow};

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

fn cell(text: &Inline) -> (Style, Inline) {
    (Style::Plain, text.clone())
}

fn cell_or_dash(text: Option<&Inline>) -> (Style, Inline) {
    cell(text.unwrap_or(&Inline::new("-")))
}

fn cause_cell(cause: &Inline, is_over: bool) -> (Style, Inline) {
    (if is_over { Style::Good } else { Style::Bad }, cause.clone())
}

fn only_cells(cells: Vec<(Style, Inline)>) -> Row {
    Row { cells, remark: Inline::default(), folded: Inline::default() }
}

pub fn list_row(report: &ReportRow, columns: Columns) -> Row {
    let mut cells = vec![cell(&report.age)];
    if columns.namespace {
        cells.push(if columns.wide {
            cell(&report.namespace)
        } else {
            cell_or_dash(report.subject_namespace.as_ref())
        });
    }
    cells.extend([cell(&report.subject), cause_cell(&report.cause, report.is_over)]);
    let extent = report.extent.as_ref().map(|extent| format!(", {extent}")).unwrap_or_default();
    let in_full = report.impact.as_ref().map(|impact| Inline::new(format!("{impact}{extent}")));
    let impact = if columns.wide { &in_full } else { &report.impact };
    cells.extend([cell(&report.count), cell(&report.state), cell_or_dash(impact.as_ref())]);
    if columns.wide {
        cells.extend([cell_or_dash(report.node.as_ref()), cell(&report.name)]);
    }
    let times = if report.is_repeated { format!(", {} times", report.count) } else { String::new() };
    let harm = in_full.filter(|_| !report.is_over).map(|impact| format!(". Impact: {impact}")).unwrap_or_default();
    // It comes first, since a narrow screen cuts the summary's end.
    let silence = report.silence.as_ref().map(|silence| format!("({silence}) ")).unwrap_or_default();
    let remark = Inline::new(format!("{silence}{}", report.summary));
    Row { cells, folded: Inline::new(format!("{}{times}{harm}.", report.state)), remark }
}

impl Screen {
    fn list_table(self, rows: &[Row], columns: Columns, expects_more: bool) -> Table {
        let roomy = |column, at_least| if expects_more { Column { at_least, ..column } } else { column };
        let mut all = vec![roomy(column("LAST"), 5)];
        if columns.namespace {
            all.push(roomy(narrowing("NAMESPACE", 9), 14));
        }
        all.extend([roomy(narrowing("SUBJECT", 16), 30), roomy(column("CAUSE"), 21)]);
        let foldable = [column("COUNT"), roomy(column("STATE"), 9), roomy(column("IMPACT"), 8)];
        all.extend(foldable.map(|column| Column { is_foldable: true, ..column }));
        if columns.wide {
            all.extend([roomy(column("NODE"), 12), roomy(column("REPORT"), 30)]);
        }
        Table::new(Self { width: self.width.filter(|_| !columns.wide), ..self }, all, "SUMMARY", rows)
    }

    pub fn list(self, reports: &[ReportRow], columns: Columns) -> String {
        let rows: Vec<_> = reports.iter().map(|report| list_row(report, columns)).collect();
        self.list_table(&rows, columns, false).all(&rows, columns.header)
    }

    /// Columns for these reports and for those that a watch will bring.
    pub fn list_layout(self, reports: &[ReportRow], columns: Columns) -> Table {
        self.list_table(&reports.iter().map(|report| list_row(report, columns)).collect::<Vec<_>>(), columns, true)
    }

    pub fn summary(self, totals: &[SummaryRow], columns: Columns) -> String {
        let row = |total: &SummaryRow| {
            let mut cells = vec![cause_cell(&total.cause, total.is_over)];
            if columns.namespace {
                cells.push(cell_or_dash(total.namespace.as_ref()));
            }
            cells.extend([&total.workload, &total.count, &total.age, &total.state].map(cell));
            only_cells(cells)
        };
        let rows: Vec<_> = totals.iter().map(row).collect();
        let mut all = vec![column("CAUSE")];
        if columns.namespace {
            all.push(narrowing("NAMESPACE", 9));
        }
        all.extend([narrowing("WORKLOAD", 16), column("COUNT"), column("LAST"), column("STATE")]);
        Table::new(self, all, "", &rows).all(&rows, columns.header)
    }

    pub fn attempts(self, attempts: &[AttemptRow]) -> String {
        let row = |attempt: &AttemptRow| {
            let number = Inline::new(attempt.number.to_string());
            let exit = Inline::new(attempt.exit_code.map_or("-".into(), |code| code.to_string()));
            only_cells([&number, &attempt.age, &attempt.pod, &attempt.container, &exit, &attempt.log].map(cell).into())
        };
        let rows: Vec<_> = attempts.iter().map(row).collect();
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
