//! Tells objects from logs.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::kinds;

/// How many lines that are not prompts may stand above objects, such as a title or a sentence from a ticket.
pub const MAX_PREAMBLE_LINES: usize = 5;

pub enum Form {
    Objects,
    /// Objects if it parses as such, and otherwise a log that happens to print some YAML or JSON.
    Doubtful,
    Log,
}

#[expect(clippy::expect_used, reason = "the patterns are constants")]
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// A prompt, a command, a code fence, or what kubectl prints on standard error.
static TERMINAL_NOISE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x)^(?:
            [$%>❯➜λ](?:\s|$) | ``` | ~~~ | PS\ .*> | [A-Z]:\\.*> | \+\ | Warning:\ | No\ resources\ found
            | Cluster\ info\ dumped\ to
            | [EW][0-9]{4}\ [0-9:.]+\ +[0-9]+\ (?:memcache|warnings|request|gcp)\.go
            | (?:\([^)]*\)\ )?\[?[A-Za-z0-9_.-]+@[A-Za-z0-9_.-]+.*[$\#%>](?:\s|$)
            | (?:[^\s:\#'\x22{-][^:]*\ )?(?:kubectl(?:\.exe)?|oc|k)\ (?:[^:]*\ )?(?:get|describe|logs|cluster-info)\b
        )",
    )
});

static OBJECT_KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^[\s\[{-]*["']?(?:apiVersion|kind|items|metadata)["']?\s*:"#));

pub fn is_terminal_noise(line: &str) -> bool {
    !line.starts_with([' ', '\t']) && TERMINAL_NOISE.is_match(line)
}

/// Where the YAML or JSON begins, and how many lines above it are neither noise nor comments.
pub fn start_of_objects(text: &str) -> Option<(usize, usize)> {
    let (mut offset, mut preamble) = (0, 0);
    for line in text.split_inclusive('\n') {
        let content = line.trim();
        if !(content.is_empty() || content.starts_with(['#', '%']) || content == "---" || is_terminal_noise(line)) {
            let opens_json = content.starts_with('{') || content == "[" || content.starts_with("[{");
            if opens_json || OBJECT_KEY.is_match(line) {
                return Some((offset, preamble));
            }
            preamble += 1;
            if preamble > MAX_PREAMBLE_LINES {
                return None;
            }
        }
        offset += line.len();
    }
    None
}

pub fn form(text: &str) -> Form {
    match start_of_objects(text) {
        Some((start, 0)) if text.get(start..).is_some_and(|rest| OBJECT_KEY.is_match(rest)) => Form::Objects,
        _ if mentions_objects(text) => Form::Doubtful,
        _ => Form::Log,
    }
}

pub fn mentions_objects(text: &str) -> bool {
    text.contains("apiVersion") || (text.contains("kind") && text.contains("metadata"))
}

pub fn mentions_wanted_kind(text: &str) -> bool {
    static KIND: LazyLock<Regex> = LazyLock::new(|| {
        let names = kinds::with_reports().map(|kind| kind.name).collect::<Vec<_>>().join("|");
        pattern(&format!(r#"(?m)(?:^(?:- |  )?kind|"kind"): ?"?(?:{names}|)(?:List)?(?:"|$)"#))
    });
    KIND.is_match(text) && !text.lines().any(|line| line.trim_start().starts_with("{{") || line.contains(": {{"))
}

/// Whether the first two lines are each a JSON object of their own.
pub fn is_json_log(text: &str) -> bool {
    let is_record = |line: &&str| line.starts_with('{') && line.ends_with('}') && !line.contains("\"apiVersion\"");
    text.lines().take(2).filter(is_record).count() == 2
}
