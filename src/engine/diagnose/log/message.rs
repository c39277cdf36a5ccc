//! What a line says, without the time, process, level and source that a logger puts around it.

use super::level;

/// How far into a line its prefix may reach.
const PREFIX_BYTES: usize = 160;
const MESSAGE_KEYS: [&str; 7] = ["msg", "message", "@message", "@m", "event", "log", "MESSAGE"];
const ERROR_KEYS: [&str; 9] = ["err", "error", "exception", "reason", "cause", "errmsg", "detail", "details", "what"];
const CALENDAR: &str =
    "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun UTC GMT CET CEST AM PM";

pub fn of(line: &str) -> String {
    let body = without_prefix(line.trim());
    let body = body.strip_prefix("cause: ").unwrap_or(body);
    // Ruby begins an error with its place.
    let body = body.split_once(".rb:").and_then(|(_, rest)| rest.split_once("': ")).map_or(body, |(_, said)| said);
    let is_record = body.starts_with("{\"") || body.split(' ').next().is_some_and(|first| first.contains('='));
    let fields = if is_record { fields(body) } else { Vec::new() };
    let text = if fields.is_empty() { body.replace("\\\"", "\"") } else { fields.join(": ") };
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Fits a message by leaving out its middle, because a chain of wrapped errors ends with the reason.
pub fn shorten(message: &str, max_bytes: usize) -> String {
    if message.len() <= max_bytes {
        return message.to_owned();
    }
    let room = max_bytes.saturating_sub(" … ".len());
    let tail = message.get(message.ceil_char_boundary(message.len() - room * 2 / 3)..).unwrap_or_default();
    let Some((_, tail)) = tail.split_once(": ") else {
        // The last link is long itself, and its start tells most.
        let link =
            message.rsplit_once(": ").filter(|(head, _)| head.len() > room / 3).map_or(message, |(_, last)| last);
        let lead = if link.len() < message.len() { "… " } else { "" };
        let kept = link.get(..link.floor_char_boundary(room - lead.len().min(room))).unwrap_or_default();
        return format!("{lead}{kept}{}", if kept.len() < link.len() { "…" } else { "" });
    };
    let head = message.get(..message.floor_char_boundary(room - tail.len())).unwrap_or_default();
    format!("{} … {tail}", head.rsplit_once(' ').map_or(head, |(words, _)| words))
}

/// The message and then the errors of a JSON or logfmt record.
fn fields(record: &str) -> Vec<String> {
    let (mut messages, mut errors, mut rest) = (Vec::new(), Vec::new(), record);
    while let Some((before, after)) = rest.split_once('"') {
        let (value, after) = quoted(after);
        rest = after;
        let (key, value) = match after.strip_prefix([':', '=']).and_then(|after| after.trim_start().strip_prefix('"')) {
            Some(after) => {
                let (second, after) = quoted(after);
                rest = after;
                (value, second)
            }
            None => (before.strip_suffix('=').and_then(|key| key.rsplit(' ').next()).unwrap_or_default(), value),
        };
        if MESSAGE_KEYS.contains(&key) {
            messages.push(unescape(value));
        } else if ERROR_KEYS.contains(&key) {
            errors.push(unescape(value));
        }
    }
    let mut kept: Vec<String> = Vec::new();
    for text in messages.into_iter().chain(errors).take(4) {
        if !kept.iter().any(|earlier| earlier.contains(&text)) {
            kept.push(text);
        }
    }
    kept
}

/// Splits at the quote that closes a string.
fn quoted(text: &str) -> (&str, &str) {
    let mut escaped = false;
    let closes = |c: char| {
        !std::mem::replace(&mut escaped, false)
            && (c == '"' || {
                escaped = c == '\\';
                false
            })
    };
    text.split_once(closes).unwrap_or((text, ""))
}

/// Also drops a stack trace that Go has added to an error.
fn unescape(value: &str) -> String {
    let has_trace = |(_, frames): &(&str, &str)| frames.starts_with('/');
    let spoken = value.split_once("\\n\\t").filter(has_trace).and_then(|(before, _)| before.rsplit_once("\\n"));
    spoken.map_or(value, |(spoken, _)| spoken).replace("\\\"", "\"").replace("\\n", " ").replace("\\t", " ")
}

fn without_prefix(line: &str) -> &str {
    let (mut body, mut rest) = (line, line);
    // A program's name may stand before its time or level, but after the level a strange word is the message.
    let (mut strangers, mut has_level) = (0, false);
    while line.len() - rest.len() < PREFIX_BYTES {
        let (token, after) = next_token(rest);
        let core = token.trim_matches(['[', ']', '<', '>', '(', ')', ':', '|', ',', '!']);
        if after.is_empty() {
            break;
        }
        let is_set_off = core != token || core.bytes().all(|b| b.is_ascii_uppercase()) || line.contains('\t');
        let is_shouted = token.starts_with('[') || core.bytes().all(|b| b.is_ascii_uppercase());
        let is_level = level::is_name(core.trim()) && is_set_off && (strangers == 0 || is_shouted);
        if is_level || (is_time(core) && !has_level) || (strangers == 0 && is_framing(token, core, after, body != line))
        {
            (body, strangers, has_level) = (after, 0, has_level || is_level);
        } else if has_level || strangers == 1 || token.starts_with('{') || token.contains('=') {
            break;
        } else {
            strangers += 1;
        }
        rest = after;
    }
    if body.contains(char::is_alphabetic) { body } else { line }
}

/// A word, or a short group in brackets.
fn next_token(text: &str) -> (&str, &str) {
    let group = text.starts_with('[').then(|| text.find(']')).flatten().filter(|end| *end < 80).map(|end| end + 1);
    let end = group.or_else(|| text.find([' ', '\t'])).unwrap_or(text.len());
    let (token, after) = text.split_at_checked(end).unwrap_or((text, ""));
    (token, after.trim_start())
}

fn is_time(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
        && word.bytes().filter(|byte| b":/-".contains(byte)).count() >= 2
        && word.bytes().filter(u8::is_ascii_digit).count() >= 5
        && word.bytes().filter(u8::is_ascii_alphabetic).count() <= 4
}

/// A process, thread, logger, place in the source or separator.
fn is_framing(token: &str, core: &str, after: &str, has_begun: bool) -> bool {
    let is_numeric = !core.is_empty() && core.bytes().all(|byte| byte.is_ascii_digit() || b"#:.+-".contains(&byte));
    let next = next_token(after).0;
    let in_calendar = |word: &str| {
        (2..=4).contains(&word.len())
            && word.starts_with(char::is_uppercase)
            && CALENDAR.split(' ').any(|known| known == word)
    };
    let is_place = core.rsplit_once(':').is_some_and(|(file, line)| file.contains('.') && line.parse::<u32>().is_ok());
    match token.as_bytes() {
        [b'[', .., b']'] => !core.starts_with("Err") && !core.contains(": "),
        // klog, Ruby's logger and Redis.
        [b'I' | b'W' | b'E' | b'F', b'0' | b'1', _, _, _] => is_time(next),
        [b'A'..=b'Z', b','] => next.starts_with('['),
        // An Erlang process.
        [b'<', b'0', b'.', .., b'>'] => true,
        // Seconds since 1970.
        [b'1' | b'2', _, _, _, _, _, _, _, _, _, b':'] if is_numeric => true,
        [b'0'..=b'9', .., b':', b'C' | b'M' | b'S' | b'X'] => true,
        [b'A'..=b'Z'] => has_begun && (next == "|" || next.ends_with(']')),
        _ if !token.contains(char::is_alphanumeric) => token != "{",
        _ if in_calendar(token) => has_begun || next.starts_with(|c: char| c.is_ascii_digit()) || in_calendar(next),
        _ if !has_begun => token == "Caused" && next == "by:",
        _ if is_numeric => {
            let precedes_framing = next.starts_with(['[', '-']) || next.ends_with(']') || in_calendar(next);
            precedes_framing || token.contains(['#', '+']) || token.starts_with('(') && next == ":" || is_time(next)
        }
        _ => {
            token == "by:"
                || (is_place && !core.starts_with(|c: char| c.is_ascii_digit()))
                || (core.contains('.') && matches!(next, ":" | "-"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_any_prefix_of_time_process_and_level() {
        for line in [
            "2026-03-10 09:55:05,120 ERROR [main] - 3 went wrong",
            "2026-12-30 02:45:20.838 UTC [5689] FATAL:  3 went wrong",
            "2026-03-10  9:58:09 0 [ERROR] 3 went wrong",
            "2026-03-10 09:58:09.120000 C | 3 went wrong",
            "17871:M 30 Dec 2026 02:46:22.717 # 3 went wrong",
            "F0310 09:58:09.946840       1 heapster.go:79] 3 went wrong",
            "2026/03/10 09:56:08 [emerg] 1#1: 3 went wrong",
            "[ALERT]    (21181) : 3 went wrong",
            "mariadb 09:58:07.10 ERROR ==> 3 went wrong",
            "[2026-12-30 02:47:06 +0000] [26813] [ERROR] 3 went wrong",
            "2026-03-10 09:00:05.120 ERROR 1 --- [main] o.s.boot.App : 3 went wrong",
            "Caused by: 3 went wrong",
            r#"level=error ts=2026-03-10T09:58:09Z msg="3 went wrong""#,
        ] {
            assert_eq!(of(line), "3 went wrong", "{line}");
        }
        assert_eq!(of("cat: error: no good"), "cat: error: no good");
        assert_eq!(of(r#"{"level":"fatal","msg":"start","error":"bad \"x\""}"#), r#"start: bad "x""#);
    }

    #[test]
    fn a_long_chain_keeps_its_end() {
        let chain = format!("starting: {}the real reason", "running the next step: ".repeat(20));
        let short = shorten(&chain, 100);
        assert!(
            short.starts_with("starting: ") && short.ends_with(": the real reason") && short.len() <= 100,
            "{short}"
        );
    }
}
