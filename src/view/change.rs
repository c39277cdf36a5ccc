//! What changed, in words.

use jiff::Timestamp;
use serde::Serialize;

use super::{page::Block, plain::Inline, words};
use crate::api::{ChangeFacts, Difference, Edit, FailureReport, Previous};

/// What changed, for any front. The way back is the first of the diagnosis's suggestions.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// Such as `4m ago, revision 6 → 7: REQUEST_TIMEOUT changed`, or that nothing did.
    pub headline: Inline,
    /// Each difference's field, and what became of it. The most telling is first.
    pub differences: Vec<(Inline, Inline)>,
    /// Such as `2 replicas of revision 6 still serve.`
    pub notes: Vec<Inline>,
}

impl Change {
    pub fn of(report: &FailureReport, now: Timestamp) -> Option<Self> {
        let facts = report.spec.change.as_deref()?;
        let row = |it: &Difference| (Inline::new(&it.field), Inline::new(outcome(it, now)));
        Some(Self {
            headline: Inline::new(headline(facts, now)),
            differences: facts.differences.iter().map(row).collect(),
            notes: notes(facts, words::is_over(report), now).into_iter().map(Inline::new).collect(),
        })
    }
}

pub(super) fn blocks(report: &FailureReport, now: Timestamp) -> Vec<Block> {
    let Some(Change { headline, differences, notes }) = Change::of(report, now) else { return Vec::new() };
    let notes: Vec<&str> = notes.iter().map(|note| &**note).collect();
    let notes = Some(notes.join(" ")).filter(|notes| !notes.is_empty()).map(Block::text);
    [Block::Text(headline), Block::Rows(differences)].into_iter().chain(notes).collect()
}

fn ago(at: Option<Timestamp>, now: Timestamp) -> Option<String> {
    at.map(|_| format!("{} ago", words::age(at, now)))
}

fn headline(facts: &ChangeFacts, now: Timestamp) -> String {
    let when = ago(facts.at, now).map(|ago| format!("{ago}, ")).unwrap_or_default();
    let first = facts.differences.first();
    match (first, facts.from_revision.zip(facts.to_revision)) {
        (Some(first), _) if first.is_of_an_object() => format!("{} {}", name(first), outcome(first, now)),
        (Some(first), Some((from, to))) => format!("{when}revision {from} → {to}: {}", in_brief(first)),
        (Some(first), None) if facts.last_good_run.is_empty() => in_brief(first),
        (Some(first), None) => format!("{when}after the last good run: {}", in_brief(first)),
        (None, Some((from, to))) => format!("{when}revision {from} → {to}, with the same template"),
        (None, None) if !facts.last_good_run.is_empty() => {
            format!("Nothing in the Pod's template has changed since the last good run, {}.", facts.last_good_run)
        }
        (None, None) => without_comparison(facts, now),
    }
}

fn without_comparison(facts: &ChangeFacts, now: Timestamp) -> String {
    let (revision, when) = (facts.to_revision.unwrap_or_default(), ago(facts.at, now));
    let when = when.map(|ago| format!(" {ago}")).unwrap_or_default();
    match facts.failed_after_seconds {
        _ if facts.replaced_by_revision.is_some() => format!("The failure is in revision {revision}."),
        _ if revision == 1 => format!("Nothing has been rolled out since it was first deployed{when}."),
        Some(seconds) if seconds > ChangeFacts::RECENT_SECONDS => {
            format!("Nothing has been rolled out since revision {revision}{when}.")
        }
        _ => format!("Revision {revision} was rolled out{when}, and no earlier one is kept to compare it with."),
    }
}

/// What a person calls the field.
fn name(difference: &Difference) -> String {
    let field = difference.field.as_str();
    let bracketed = |start: &str| field.split_once(start).and_then(|(_, rest)| rest.strip_suffix(']'));
    match (bracketed(".env["), bracketed("configMap["), bracketed("secret[")) {
        (Some(variable), ..) => variable.into(),
        (_, Some(name), _) => match name.split_once("].data[") {
            Some((name, key)) => format!("{key} of ConfigMap {name}"),
            None => format!("ConfigMap {name}"),
        },
        (.., Some(name)) => format!("Secret {name}"),
        _ if field.contains("ontainers[") => field.split_once("].").map_or(field, |(_, rest)| rest).into(),
        _ => field.into(),
    }
}

fn in_brief(difference: &Difference) -> String {
    match difference {
        _ if difference.field == Difference::RESTART => "restarted".into(),
        _ if difference.is_a_moved_tag() => "the image's tag moved".into(),
        _ => format!("{} {}", name(difference), difference.edit.as_str().to_lowercase()),
    }
}

fn outcome(difference: &Difference, now: Timestamp) -> String {
    let edit = difference.edit.as_str().to_lowercase();
    if let Some(ago) = ago(difference.at, now) {
        let by = if difference.manager.is_empty() { String::new() } else { format!(", by {}", difference.manager) };
        return format!("{edit} {ago}{by}");
    }
    let outcome = match (difference.from.as_str(), difference.to.as_str()) {
        ("", "") => edit,
        ("", to) if difference.edit == Edit::Changed => format!("changed to {to}"),
        (from, "") if difference.edit == Edit::Changed => format!("changed from {from}"),
        ("", only) | (only, "") => format!("{edit}: {only}"),
        (from, to) => format!("{from} → {to}"),
    };
    if difference.in_error { format!("{outcome} (the error names it)") } else { outcome }
}

fn notes(facts: &ChangeFacts, is_over: bool, now: Timestamp) -> Vec<String> {
    let mut notes = Vec::new();
    if facts.more_differences > 0 {
        notes.push(format!("{} left out.", words::counted(facts.more_differences as usize, "more difference")));
    }
    let is_led_by_an_object = facts.differences.first().is_some_and(Difference::is_of_an_object);
    match facts.from_revision.zip(facts.to_revision) {
        Some((from, to)) if is_led_by_an_object => {
            notes
                .push(format!("Revision {from} → {to} was rolled out {}.", ago(facts.at, now).unwrap_or("too".into())));
        }
        None if facts.to_revision.is_some() && !facts.differences.is_empty() => {
            notes.push(without_comparison(facts, now));
        }
        _ => {}
    }
    if !facts.change_cause.is_empty() {
        notes.push(format!("Its change-cause is \"{}\".", facts.change_cause));
    }
    if !facts.last_good_run.is_empty() && !facts.differences.is_empty() {
        notes.push(format!("The last good run was {}.", facts.last_good_run));
    }
    let old = facts.from_revision.unwrap_or_default();
    notes.extend(match (facts.replaced_by_revision, facts.previous, facts.still_serving) {
        (Some(later), ..) => Some(format!("Revision {later} has been rolled out since.")),
        _ if is_over => None,
        (_, Some(Previous::Serving), 1) => Some(format!("1 replica of revision {old} still serves.")),
        (_, Some(Previous::Serving), count) => Some(format!("{count} replicas of revision {old} still serve.")),
        (_, Some(Previous::Retired), _) => Some(format!("Revision {old} has no Pods left, and no failure on record.")),
        (_, Some(Previous::Unknown), _) => {
            Some(format!("Revision {old} has no Ready Pods, and whether it works is not known."))
        }
        (_, Some(Previous::Failing), _) => Some(format!("Revision {old} failed too, so going back would not help.")),
        _ => None,
    });
    if facts.config_maps_unchecked {
        notes.push("Its ConfigMaps could not be checked.".into());
    }
    notes
}
