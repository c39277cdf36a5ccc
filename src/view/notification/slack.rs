//! A message for Slack's incoming webhooks. Whatever came from a workload is in a block of plain text, in which Slack
//! looks for no mention, link or markup.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Answer, Notice, defused, title_of};

/// A message may have 50 blocks, a heading 150 characters, and a block 3,000.
const MAX_LISTED: usize = 10;
const LONGEST_HEADING: usize = 150;
const LONGEST_TEXT: usize = 2900;
const MAX_CAUSES: usize = 8;

pub fn slack(notices: &[Notice], labels: &BTreeMap<String, String>) -> Value {
    let place: Vec<_> = labels.values().map(String::as_str).collect();
    let place = if place.is_empty() { String::new() } else { format!("[{}] ", place.join(", ")) };
    let title = place + &title_of(notices);
    let mut blocks = vec![json!({"type": "header", "text": plain(&title, LONGEST_HEADING)})];
    match notices {
        [only] => blocks.extend(in_full(only)),
        _ => blocks.extend(digest(notices)),
    }
    json!({"text": escaped(&title), "mrkdwn": false, "unfurl_links": false, "unfurl_media": false, "blocks": blocks})
}

fn in_full(notice: &Notice) -> Vec<Value> {
    let Answer { summary, line, extent, change, next_step, next_command, .. } = &notice.answer;
    let impact: Vec<&str> = [&*notice.impact, extent].into_iter().filter(|part| !part.is_empty()).collect();
    let facts = [
        ("Impact", &*impact.join(", ")),
        ("Changed", change),
        ("Root", &notice.root_in_words()),
        ("Victims", &notice.victims_in_words()),
        ("Next", next_step),
    ];
    let is_open = notice.reason.is_none();
    let facts = facts.iter().filter(|(label, text)| !text.is_empty() && (is_open || *label == "Victims"));
    let facts: Vec<_> = facts.map(|(label, text)| format!("{label}: {text}")).collect();
    let (line, next_command) = if is_open { (&**line, &**next_command) } else { ("", "") };
    let blocks = [section(summary), preformatted(line), section(&facts.join("\n")), preformatted(next_command)];
    blocks.into_iter().flatten().chain([leads(notice)]).collect()
}

fn digest(notices: &[Notice]) -> Vec<Value> {
    let mut causes: BTreeMap<&str, usize> = BTreeMap::new();
    notices.iter().for_each(|notice| *causes.entry(&notice.cause).or_default() += 1);
    let mut causes: Vec<_> = causes.into_iter().collect();
    causes.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let causes: Vec<_> = causes.iter().take(MAX_CAUSES).map(|(cause, count)| format!("{count} {cause}")).collect();

    let mut blocks = Vec::from_iter(section(&causes.join(", ")));
    for notice in notices.iter().take(MAX_LISTED) {
        blocks.extend(section(format!("{}\n{}", notice.title(), notice.answer.summary).trim_end()));
        blocks.push(leads(notice));
    }
    if let Some(more @ 1..) = notices.len().checked_sub(MAX_LISTED) {
        blocks.extend(section(&format!("And {more} more. To see them all: kubectl coroner list --all-namespaces")));
    }
    blocks
}

/// The links, which come from the configuration and from rules, and the command that shows the whole report.
fn leads(notice: &Notice) -> Value {
    let links = [("Report", &notice.link), ("Runbook", &notice.answer.runbook)];
    let links = links.iter().filter(|(_, url)| !url.is_empty()).map(|(label, url)| {
        json!({"type": "mrkdwn", "verbatim": true, "text": format!("<{}|{label}>", escaped(url).replace('|', "%7C"))})
    });
    json!({"type": "context", "elements": links.chain([plain(&notice.command(), LONGEST_TEXT)]).collect::<Vec<_>>()})
}

fn section(text: &str) -> Option<Value> {
    (!text.is_empty()).then(|| json!({"type": "section", "text": plain(text, LONGEST_TEXT)}))
}

fn preformatted(text: &str) -> Option<Value> {
    let quoted =
        json!({"type": "rich_text_preformatted", "elements": [{"type": "text", "text": cut(text, LONGEST_TEXT)}]});
    (!text.is_empty()).then(|| json!({"type": "rich_text", "elements": [quoted]}))
}

fn plain(text: &str, longest: usize) -> Value {
    json!({"type": "plain_text", "emoji": false, "text": cut(text, longest)})
}

/// Other chats take this format too, and may read more into it than Slack does.
fn cut(text: &str, longest: usize) -> String {
    defused(text).chars().take(longest).collect()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
