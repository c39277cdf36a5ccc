//! What is worth knowing and is never the cause, such as deprecation warnings.

use memchr::memmem;

use crate::{api::Occurrence, text::pattern::Fixed};

pub const COSTLY_RULES: &str = "This namespace's FailureRules were too costly to run on all of the log. Give each \
                                pattern a literal word, and fewer repetitions.";

static DEPRECATION: Fixed = Fixed::new(
    r"(?P<api>[\w./-]*v\d\w*) (?P<kind>\w+) is deprecated in (?P<since>v[\d.]+)\+(?:, unavailable in (?P<until>v[\d.]+)\+)?(?:; use (?P<instead>[\w./-]+ \w+))?",
);

/// The latest few distinct warnings in the occurrence's log and events.
pub fn deprecations(occurrence: &Occurrence) -> Vec<String> {
    let log = occurrence.log.iter().map(|log| &log.text);
    let mut advisories = Vec::new();
    for text in log.chain(occurrence.events.iter().map(|event| &event.message)) {
        let mut seen = Vec::new();
        for at in memmem::find_iter(text.as_bytes(), " is deprecated in v") {
            let around = text.get(text.floor_char_boundary(at.saturating_sub(100))..text.ceil_char_boundary(at + 160));
            let (before, _) = text.split_at_checked(at).unwrap_or_default();
            let subject: Vec<_> = before.rsplit([' ', '\n']).take(2).collect();
            if seen.len() < 3 && !seen.contains(&subject) {
                let start = subject.last().and_then(|api| around?.rfind(&format!("{api} {} is", subject.first()?)));
                advisories.extend(start.and_then(|start| advisory(around?.get(start..)?)));
                seen.push(subject);
            }
        }
    }
    advisories
}

fn advisory(text: &str) -> Option<String> {
    let group = |name| DEPRECATION.group(text, name);
    let (api, kind) = (group("api")?, group("kind")?);
    let removal = group("until").map(|release| format!(" and is removed in {release}")).unwrap_or_default();
    let instead = group("instead").map(str::to_owned).or_else(|| successor(api, kind));
    let instead = instead.map(|instead| format!("; use {instead}")).unwrap_or_default();
    Some(format!(
        "{api} {kind} is deprecated since {}{removal}{instead}. This warning did not cause the failure.",
        group("since")?
    ))
}

/// The replacement, for a warning that was cut short or never named one.
fn successor(api: &str, kind: &str) -> Option<String> {
    let version = match (api.split_once('/')?.0, kind) {
        (_, "PodSecurityPolicy") => return Some("Pod Security admission".into()),
        ("extensions", "Ingress" | "NetworkPolicy") => "networking.k8s.io/v1".into(),
        ("extensions", _) => "apps/v1".into(),
        ("autoscaling", _) => "autoscaling/v2".into(),
        (group, _) if api.contains("beta") => format!("{group}/v1"),
        _ => return None,
    };
    Some(format!("{version} {kind}"))
}
