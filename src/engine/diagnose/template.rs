//! Fills in a rule's sentences: `{name}` is a value, and a part in `[brackets]` is left out when one is missing.
//!
//! A backslash makes the next character literal.

use super::command;

/// Found in the line even when the pattern has no group of that name.
pub const ALWAYS_KNOWN: &[&str] = &["message", "path", "address", "image"];

/// Stands for a missing value outside brackets.
const MISSING: &str = "(not shown)";

enum Piece<'a> {
    Text(char),
    Value(&'a str),
    Open,
    Close,
}

fn pieces(template: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut rest = template.chars();
    std::iter::from_fn(move || {
        Some(match rest.next()? {
            '\\' => Piece::Text(rest.next()?),
            '[' => Piece::Open,
            ']' => Piece::Close,
            '{' => {
                let (name, after) = rest.as_str().split_once('}').unwrap_or((rest.as_str(), ""));
                rest = after.chars();
                Piece::Value(name)
            }
            other => Piece::Text(other),
        })
    })
}

/// Says what is wrong with a template, given which names have values.
pub fn check(template: &str, is_known: impl Fn(&str) -> bool) -> Result<(), String> {
    let mut open = false;
    for piece in pieces(template) {
        match piece {
            Piece::Value(name) if !is_known(name) => return Err(format!("no pattern has a group named `{name}`")),
            Piece::Open if open => return Err("brackets cannot be nested".into()),
            Piece::Close if !open => return Err("a `]` has no `[`".into()),
            Piece::Open | Piece::Close => open = !open,
            _ => {}
        }
    }
    if open { Err("a `[` has no `]`".into()) } else { Ok(()) }
}

/// The sentence, and whether any value went into it.
pub fn render(template: &str, value: impl Fn(&str) -> Option<String>) -> (String, bool) {
    fill(template, |name, _| value(name))
}

/// A suggestion, in which no value can act as a flag or as a shell's syntax.
pub fn render_suggestion(template: &str, value: impl Fn(&str) -> Option<String>) -> String {
    fill(template, |name, before| Some(command::inert(&value(name)?, before))).0
}

fn fill(template: &str, value: impl Fn(&str, &str) -> Option<String>) -> (String, bool) {
    let (mut text, mut specific) = (String::new(), false);
    // Where the open bracket began, and whether all its values have been found.
    let mut optional: Option<(usize, bool)> = None;
    for piece in pieces(template) {
        match piece {
            Piece::Text(character) => text.push(character),
            Piece::Open => optional = Some((text.len(), true)),
            Piece::Close => match optional.take() {
                Some((start, false)) => text.truncate(start),
                _ => specific = true,
            },
            Piece::Value(name) => match (value(name, &text), &mut optional) {
                (Some(value), _) => {
                    text += &value;
                    specific |= optional.is_none();
                }
                (None, Some((_, complete))) => *complete = false,
                (None, None) => text += MISSING,
            },
        }
    }
    (text, specific)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn host_only(name: &str) -> Option<String> {
        (name == "host").then(|| "db".to_owned())
    }

    #[test]
    fn leaves_out_parts_whose_values_are_missing() {
        assert_eq!(render("No route[ to {host}][ on {port}].", host_only), ("No route to db.".into(), true));
        assert_eq!(render("No route[ to {host}:{port}].", host_only), ("No route.".into(), false));
        assert_eq!(render(r"Port {port} \[tcp\]", host_only), ("Port (not shown) [tcp]".into(), false));
    }

    #[test]
    fn refuses_unknown_names_and_unbalanced_brackets() {
        for template in ["{port}", "[{host}", "{host}]", "[[{host}]]"] {
            assert!(check(template, |name| name == "host").is_err(), "{template}");
        }
    }
}
