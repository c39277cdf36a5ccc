//! A page for a ticket. Nothing from a report can end its block, or become a link, an image, a tag or a mention.

use super::{
    page::{Block, Page},
    plain::Inline,
    rows::ReportRow,
};

pub fn markdown(page: &Page) -> String {
    let mut parts = vec![
        prose(&page.notice),
        format!("## {}: {}", prose(&page.cause), prose(&page.subject)),
        prose(&page.summary),
        prose(&page.status_line),
    ];
    for section in &page.sections {
        parts.push(format!("### {}", prose(&section.title)));
        parts.extend(section.blocks.iter().map(block));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

/// A line for each report, under a heading. With no reports it is empty.
pub fn markdown_list(title: &str, rows: &[ReportRow]) -> String {
    let line = |ReportRow { cause, subject, subject_namespace, summary, .. }: &ReportRow| {
        let place = subject_namespace.as_ref().map(|name| format!(" in {}", prose(name))).unwrap_or_default();
        format!("- **{}** {}{place}: {}\n", prose(cause), prose(subject), prose(summary))
    };
    let lines: String = rows.iter().map(line).collect();
    if lines.is_empty() { lines } else { format!("## {}\n\n{lines}", prose(&Inline::new(title))) }
}

fn block(block: &Block) -> String {
    match block {
        Block::Text(text) => prose(text),
        Block::Command(command) => fenced("sh", command),
        Block::Leads(leads) => {
            fenced("sh", &leads.iter().map(|(label, command)| format!("# {label}\n{command}\n")).collect::<String>())
        }
        Block::Step { number, text, command } if command.is_empty() => format!("{number}. {}", prose(text)),
        Block::Step { number, text, command } => {
            let indent = " ".repeat(number.to_string().len() + 2);
            let command = fenced("sh", command).replace('\n', &format!("\n{indent}"));
            format!("{number}. {}\n\n{indent}{command}", prose(text))
        }
        Block::Quote { origin, lines } => {
            let marked = lines.iter().map(|line| format!("{} {}", if line.is_proof { '>' } else { ' ' }, line.text));
            format!("{}:\n\n{}", prose(origin), fenced("text", &marked.collect::<Vec<_>>().join("\n")))
        }
        Block::Rows(rows) => {
            let row = |(label, value): &(Inline, Inline)| match prose(label) {
                label if label.is_empty() => format!("- {}", prose(value)),
                label => format!("- **{label}** {}", prose(value)),
            };
            rows.iter().map(row).collect::<Vec<_>>().join("\n")
        }
    }
}

/// Backticks that are longer than any run of them in the text.
fn ticks(text: &str, at_least: usize) -> String {
    "`".repeat(text.split(|c| c != '`').map(|run| run.len() + 1).max().unwrap_or_default().max(at_least))
}

fn fenced(language: &str, text: &str) -> String {
    let fence = ticks(text, 3);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// Each word that Markdown or a tracker could act on is set as code, which reads better than backslashes do.
fn prose(text: &Inline) -> String {
    let mut words = Vec::new();
    let mut rest: &str = text;
    while !rest.is_empty() {
        // What a diagnosis has itself set as code stays so, spaces and all.
        let coded = rest.strip_prefix('`').and_then(|inner| inner.split_once('`'));
        let is_whole = |(code, after): &(&str, &str)| {
            !code.trim().is_empty() && after.chars().next().is_none_or(|c| " .,;:)".contains(c))
        };
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        rest = match coded.filter(is_whole) {
            Some((code, after)) => {
                let end = after.len() - after.trim_start_matches(['.', ',', ';', ':', ')']).len();
                let (punctuation, after) = after.split_at_checked(end).unwrap_or(("", after));
                words.push(format!("`{code}`{punctuation}"));
                after
            }
            None => {
                words.push(harmless(word, words.is_empty()));
                after
            }
        }
        .trim_start();
    }
    words.join(" ")
}

fn harmless(word: &str, is_first: bool) -> String {
    let core = word.trim_end_matches(['.', ',', ';', ':']);
    let opens_block = is_first
        && (word.starts_with(['-', '+', '='])
            || word.trim_end_matches(['.', ')']).parse::<u64>().is_ok() && word.ends_with(['.', ')']));
    let is_active = core.contains(['\\', '`', '*', '_', '[', ']', '<', '>', '#', '|', '~', '@', '&', '$'])
        || core.contains("://")
        || core.contains("www.");
    if !(is_active || opens_block) {
        return word.to_owned();
    }
    let (ticks, padding) = (ticks(core, 1), if core.contains('`') { " " } else { "" });
    format!("{ticks}{padding}{core}{padding}{ticks}{}", word.strip_prefix(core).unwrap_or_default())
}
