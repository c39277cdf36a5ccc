//! The values that a rule's sentences may name: its own groups, and what any error line tends to hold.

use super::{
    address::{address, host},
    log::message,
    quote::clip,
    signatures::Match,
    template,
};
use crate::{
    api::{Cause, Confidence, Finding, Suggestion},
    config::RuleTag,
    text::pattern::Fixed,
};

const MAX_VALUE_BYTES: usize = 160;
pub const MAX_MESSAGE_BYTES: usize = 240;

/// The byte ranges are other scripts' letters in UTF-8. Those written without spaces count only after a separator, as
/// prose may follow a path directly.
static PATH: Fixed = Fixed::new(concat!(
    r#"(?:^|[\s'"`(\[=<\x98\x9c]|file:)(?P<it>\.{0,2}/(?:[\w.@~+-]|[\xc3-\xe1][\x80-\xbf]+|\[REDACTED\])"#,
    r"(?:[/_-](?:(?:\xe3[\x81-\x83]|[\xe4-\xed])[\x80-\xbf]+)+|[\w.@~+/%=*-]|[\xc3-\xe1][\x80-\xbf]+|\[REDACTED\])*)",
));
static QUOTED_FILE: Fixed = Fixed::new(r#"['"`](?P<it>[\w.-]+(?:/[\w./-]*|\.[a-z]\w*))['"`]"#);
static BARE_FILE: Fixed =
    Fixed::new(r"\b(?:open|stat|mkdir|read|cat:|(?:rb|dir)_\w+ -) (?P<it>[\w./-]+)(?::| \(Errno)");
static PROXY_FAILED: Fixed = Fixed::new(r"proxyconnect|ProxyError|onnect to proxy\W*(?:$|,)");

/// Where a match's values come from.
pub struct Values<'a> {
    pub found: &'a Match<'a>,
    /// The text that matched.
    pub line: &'a str,
    /// What it says, without its time and level.
    pub message: String,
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
        let value = self.read(name)?;
        Some(if value.contains(": ") || name == "message" {
            message::shorten(&value, MAX_MESSAGE_BYTES)
        } else {
            clip(&value, MAX_VALUE_BYTES)
        })
    }

    /// Such as ` at db:5432`, or nothing.
    pub fn phrase(&self, preposition: &str, name: &str) -> String {
        self.get(name).map(|value| format!(" {preposition} {value}")).unwrap_or_default()
    }

    pub fn has_tag(&self, tag: RuleTag) -> bool {
        self.found.rule.tags.contains(&tag)
    }

    /// The value even when it may not be repeated, for deciding on a cause.
    pub fn read(&self, name: &str) -> Option<String> {
        let mut lines = std::iter::once(self.line).chain(self.nearby.iter().copied());
        self.found
            .pattern
            .and_then(|pattern| pattern.group(self.line, name))
            .map(|value| value.trim().to_owned())
            .or_else(|| match name {
                "message" => Some(self.message.clone()),
                "path" => {
                    path(self.line).or_else(|| lines.clone().filter_map(path).min_by_key(|path| !path.starts_with('/')))
                }
                // The first address is then the server's, which was never dialled. Only Go goes on to name the proxy.
                "address" if self.mention(&PROXY_FAILED) => {
                    lines.find_map(|line| address(line.split_once("proxyconnect")?.1))
                }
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
        if ["..", "!.", "?.", ",."].iter().any(|end| summary.ends_with(end)) && !summary.ends_with("...") {
            summary.pop();
        } else if !summary.ends_with(['.', '?', '!', '…']) {
            summary.push('.');
        }
        let suggest = |text: &String| Suggestion {
            text: template::render_suggestion(text, |name| self.get(name)),
            ..Suggestion::default()
        };
        let lacks_operand =
            self.has_tag(RuleTag::NeedsOperand) && !template::render(&rule.summary, |name| self.read(name)).1;
        let is_unreached = matches!(rule.cause, Cause::DependencyUnreachable | Cause::DnsFailure) && !rule.knock_on;
        Finding {
            address: is_unreached.then(|| self.get("address")).flatten().unwrap_or_default(),
            cause: rule.cause.clone(),
            confidence: if lacks_operand { rule.confidence.min(Confidence::Medium) } else { rule.confidence },
            summary,
            suggestions: rule.suggestions.iter().map(suggest).filter(|made| !made.text.is_empty()).collect(),
            runbook: rule.runbook.clone(),
            rule: rule.name.clone(),
            ..Finding::default()
        }
    }
}

/// The last path that is not a place in the program's source: errors name the program first and its object last.
fn path(line: &str) -> Option<String> {
    let is_source = |path: &str, after: &str| {
        let numbered =
            after.strip_prefix([':', '(']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        let is_speaker = path.contains("bin/") && line.starts_with(path) && after.matches(": ").count() > 1;
        is_speaker || after.starts_with(": line ") || after.starts_with(" on line ") || numbered
    };
    let absolute = PATH.every(line).filter(|(path, after)| !is_source(path, after)).last().map(|(path, _)| path);
    let found = absolute.or_else(|| QUOTED_FILE.group(line, "it")).or_else(|| BARE_FILE.group(line, "it"))?;
    Some(found.trim_end_matches('.').to_owned())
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
}
