//! The values that a rule's sentences may name: its own groups, and what any error line tends to hold.

use super::{Fixed, Match};
use crate::{
    api::{Finding, Suggestion},
    engine::diagnose::{finding::clip, template},
};

/// Found in the line even when the pattern has no group of that name.
pub const ALWAYS_KNOWN: &[&str] = &["message", "path", "address", "image"];

const MAX_VALUE_BYTES: usize = 160;

static PATH: Fixed = Fixed::new(
    r#"(?:^|[\s'"`(\[=<\x98\x9c]|file:)(?P<it>\.{0,2}/(?:[\w.@~+-]|\[REDACTED\])(?:[\w.@~+/%=*-]|\[REDACTED\])*)"#,
);
static QUOTED_FILE: Fixed = Fixed::new(r#"['"`](?P<it>[\w.-]+(?:/[\w./-]*|\.[a-z]\w*))['"`]"#);
static BARE_FILE: Fixed = Fixed::new(r"\b(?:open|stat|mkdir|read|cat:) (?P<it>[\w./-]+):");
static HOST_AND_PORT: Fixed = Fixed::new(
    r#"(?:host=|server at |server on |host )['"(]?(?P<host>[\w.-]+)['")]?(?: \([^)]*\))?,? port[= ](?P<port>\d+)"#,
);
static ADDRESS: Fixed = Fixed::new(
    r"(?P<it>(?:\[[0-9a-f:]+\]|\b[a-z][\w.-]*|\b\d{1,3}(?:\.\d{1,3}){3}):\d{2,5})(?:$|[^\w:.]|[:.](?:$|\D))",
);
static URL_HOST: Fixed = Fixed::new(r"\b[a-z+]+://(?:[^\s/@]*@)?(?P<it>[\w.-]+)");
static NAMED_HOST: Fixed =
    Fixed::new(r#"(?:server (?:at|on)|host(?:name)?(?: name)?[=:]?|resolve|lookup) ?['"(](?P<it>[\w.:-]+)['")]"#);
static SOURCE_FILE: Fixed = Fixed::new(r"\.(?:go|py|rb|rs|js|mjs|ts|java|kt|scala|cs|cc|cpp|c|h|php|ex|erl)(?::\d+)?$");
static STRUCTURED_ERROR: Fixed = Fixed::new(r#"\b(?:err|error|exception)"?[=:] ?"(?P<it>(?:[^"\\]|\\.)+)""#);
static STRUCTURED_MESSAGE: Fixed = Fixed::new(r#"\b(?:msg|message)"?[=:] ?"(?P<it>(?:[^"\\]|\\.)+)""#);
static HEADER: Fixed = Fixed::new(
    r"^(?:\s+|(?-i:[IWEF])\d{4} [^\]]*\]|\[[^\]]*\]:?|\d[\d:.,/TZ+-]{5,}|[-|:]+ |(?-i:[IWEF]) \S+:\d+\]|(?-i:FATAL|ERROR|CRITICAL|WARN(?:ING)?|INFO)\b:?|Caused by:|--->)+",
);

/// Where a match's values come from.
pub struct Values<'a> {
    pub found: &'a Match<'a>,
    /// The text that matched.
    pub line: &'a str,
    /// The same as it was printed, with any escapes.
    pub printed: &'a str,
    /// The other lines of the same error, nearest first.
    pub nearby: Vec<&'a str>,
    /// Its stack frames.
    pub frames: Vec<&'a str>,
    pub image: &'a str,
    /// True when no word of the text may be repeated.
    pub withheld: bool,
}

impl Values<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        if name == "image" && !self.image.is_empty() {
            return Some(self.image.to_owned());
        }
        if self.withheld {
            return None;
        }
        self.read(name).map(|value| clip(&value, MAX_VALUE_BYTES))
    }

    /// The value even when it may not be repeated, for deciding on a cause.
    pub fn read(&self, name: &str) -> Option<String> {
        let mut lines = std::iter::once(self.line).chain(self.nearby.iter().copied());
        self.found.pattern.group(self.line, name).map(|value| value.trim().to_owned()).or_else(|| match name {
            "message" => Some(message(self.printed)),
            "path" => lines.find_map(path),
            "address" => lines.clone().find_map(address).or_else(|| lines.find_map(host)),
            _ => None,
        })
    }

    /// Whether any line of the error, other than a frame, matches.
    pub fn mention(&self, pattern: &Fixed) -> bool {
        pattern.is_match(self.line) || self.nearby.iter().any(|line| pattern.is_match(line))
    }

    pub fn pass_through(&self, library: &Fixed) -> bool {
        self.frames.iter().any(|frame| library.is_match(frame))
    }

    /// The rule's finding, still without evidence.
    pub fn finding(&self) -> Finding {
        let rule = self.found.rule;
        let (mut summary, specific) = template::render(&rule.summary, |name| self.get(name));
        // A sentence that was meant to name something, and could not, ends with the line's own words.
        if !specific
            && rule.summary.contains('[')
            && let Some(message) = self.get("message")
        {
            summary = format!("{}: {message}", summary.trim_end_matches('.'));
        }
        if summary.ends_with("..") && !summary.ends_with("...") {
            summary.pop();
        } else if !summary.ends_with(['.', '?', '!', '…']) {
            summary.push('.');
        }
        let suggest = |text: &String| Suggestion {
            text: template::render_suggestion(text, |name| self.get(name)),
            ..Suggestion::default()
        };
        Finding {
            cause: rule.cause.clone(),
            confidence: rule.confidence,
            summary,
            suggestions: rule.suggestions.iter().map(suggest).filter(|made| !made.text.is_empty()).collect(),
            runbook: rule.runbook.clone(),
            rule: rule.name.clone(),
            ..Finding::default()
        }
    }
}

/// A line without its time, level and other framing.
pub fn message(line: &str) -> String {
    let fields: Vec<_> =
        [&STRUCTURED_MESSAGE, &STRUCTURED_ERROR].iter().filter_map(|field| field.group(line, "it")).collect();
    if !fields.is_empty() {
        return fields.join(": ").replace("\\\"", "\"").replace("\\n", " ");
    }
    let body = HEADER.find(line).and_then(|header| line.get(header.end..)).filter(|body| !body.is_empty());
    body.unwrap_or(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each value of the group `it` in turn, with what follows it.
fn every<'t>(pattern: &'static Fixed, line: &'t str) -> impl Iterator<Item = (&'t str, &'t str)> {
    let mut rest = line;
    let next = move || {
        let value = pattern.group(rest, "it")?;
        rest = rest.get(pattern.find(rest)?.end..)?;
        Some((value, rest))
    };
    std::iter::from_fn(next).take(8)
}

/// The last path that is not a place in the program's source: errors name the program first and its object last.
fn path(line: &str) -> Option<String> {
    let is_source = |path: &str, after: &str| {
        let numbered =
            after.strip_prefix([':', '(']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        after.starts_with(": line ") || after.starts_with(" on line ") || (numbered && SOURCE_FILE.is_match(path))
    };
    let absolute = every(&PATH, line).filter(|(path, after)| !is_source(path, after)).last().map(|(path, _)| path);
    let found = absolute.or_else(|| QUOTED_FILE.group(line, "it")).or_else(|| BARE_FILE.group(line, "it"))?;
    Some(found.trim_end_matches('.').to_owned())
}

fn address(line: &str) -> Option<String> {
    if let (Some(host), Some(port)) = (HOST_AND_PORT.group(line, "host"), HOST_AND_PORT.group(line, "port")) {
        return Some(format!("{host}:{port}"));
    }
    every(&ADDRESS, line).map(|(address, _)| address).find(|address| !SOURCE_FILE.is_match(address)).map(str::to_owned)
}

fn host(line: &str) -> Option<String> {
    NAMED_HOST.group(line, "it").or_else(|| URL_HOST.group(line, "it")).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_path_that_the_error_is_about() {
        for (line, expected) in [
            ("/entrypoint.sh: line 4: /data/ready: Permission denied", "/data/ready"),
            (
                "/app/x.rb:3:in 'read': No such file or directory @ rb_sysopen - /etc/app.yml (Errno::ENOENT)",
                "/etc/app.yml",
            ),
            ("FileNotFoundError: [Errno 2] No such file or directory: 'data/train.csv'", "data/train.csv"),
            ("open /data/[REDACTED]/a.csv: no such file or directory", "/data/[REDACTED]/a.csv"),
            ("open config.toml: no such file or directory", "config.toml"),
        ] {
            assert_eq!(path(line).as_deref(), Some(expected));
        }
    }

    #[test]
    fn tells_addresses_from_times_and_source_lines() {
        let klog = "E0310 09:55:05.027 1 main.go:232] dial tcp 192.0.2.1:443: i/o timeout";
        assert_eq!(address(klog).as_deref(), Some("192.0.2.1:443"));
        assert_eq!(address("HTTPConnectionPool(host='api', port=80): Max retries").as_deref(), Some("api:80"));
        assert_eq!(address("2026-03-10T09:55:05Z failed"), None);
    }

    #[test]
    fn strips_framing_from_messages() {
        assert_eq!(message("2026-03-10 09:55:05,120 ERROR [main] - no good"), "no good");
        assert_eq!(message(r#"{"level":"fatal","msg":"start","error":"bad \"x\""}"#), r#"start: bad "x""#);
    }
}
