//! Output that a CI runner reads: GitHub's annotations and step summary, and text that must not be taken for a command.

use std::{fs::OpenOptions, io, io::Write};

use crate::view::{self, Block, Page};

/// What comes before the `[` of a command, anywhere in a line, for GitHub, Azure Pipelines and TeamCity.
const MARKERS: [&str; 3] = ["##", "##vso", "##teamcity"];

/// The text with nothing in it that a runner would obey.
///
/// GitHub's own `stop-commands` will not do, since it would also stop the `add-mask` of the command that is running.
pub fn inert(text: &str) -> String {
    text.split_inclusive('\n').map(inert_line).collect()
}

/// .NET's comparisons may pass over characters that show nothing, so only ASCII is taken to separate.
fn inert_line(line: &str) -> String {
    let (mut safe, mut ascii) = (String::new(), String::new());
    for character in line.chars() {
        let ends_in = |marker: &str| {
            ascii.as_bytes().rchunks(marker.len()).next().is_some_and(|end| end.eq_ignore_ascii_case(marker.as_bytes()))
        };
        let opens_command = match character {
            '[' => MARKERS.into_iter().any(ends_in),
            ':' => ascii == ":",
            _ => false,
        };
        if opens_command {
            safe.push(' ');
        }
        safe.push(character);
        if character.is_ascii_graphic() || (character == ' ' && !ascii.is_empty()) {
            ascii.push(character);
        }
    }
    safe
}

pub fn is_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// `level` is `error`, `warning` or `notice`.
pub fn annotation(level: &str, page: &Page) -> String {
    let blocks = || page.sections.iter().flat_map(|section| &section.blocks);
    let proof = blocks().find_map(|block| match block {
        Block::Quote { lines, .. } => lines.iter().find(|line| line.is_proof).map(|line| format!("> {}", line.text)),
        _ => None,
    });
    let step = blocks().find_map(|block| match block {
        Block::Step { text, .. } => Some(text.to_string()),
        _ => None,
    });
    let change = page.sections.iter().find(|section| &*section.title == "What changed");
    let change = change.and_then(|section| match section.blocks.first()? {
        Block::Text(headline) => Some(format!("What changed: {headline}")),
        _ => None,
    });
    let lines: Vec<_> = [page.summary.to_string()].into_iter().chain(proof).chain(change).chain(step).collect();
    let title = escaped(&format!("{}: {}", page.cause, page.subject)).replace(':', "%3A").replace(',', "%2C");
    format!("::{level} title={title}::{}\n", escaped(&lines.join("\n")))
}

fn escaped(text: &str) -> String {
    inert(text).replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

/// Adds the pages to the step's summary, after whatever the command has put there.
pub fn summarise(pages: &[Page], earlier: &str) -> io::Result<()> {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else { return Ok(()) };
    let parts: Vec<_> = pages.iter().map(view::markdown).chain([earlier.to_owned()]).collect();
    OpenOptions::new().create(true).append(true).open(path)?.write_all(format!("\n{}", parts.join("\n")).as_bytes())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::view::tests::{edited, explained};

    #[test]
    fn commands_are_broken_and_other_text_is_kept() {
        for (line, expected) in [
            (" \t::add-mask::x", " \t: :add-mask::x"),
            ("\u{a0}:\u{200d}:error::x", "\u{a0}:\u{200d} :error::x"),
            ("  │ ::error::x", "  │ : :error::x"),
            ("ok ##[set-output name=a]b", "ok ## [set-output name=a]b"),
            ("a\n##VSO[task.complete]", "a\n##VSO [task.complete]"),
            ("std::io::Error at [::1]:80 # [a]", "std::io::Error at [::1]:80 # [a]"),
        ] {
            assert_eq!(inert(line), expected);
        }
    }

    #[test]
    fn an_annotation_is_one_command_whatever_the_report_holds() {
        let text = annotation("error", &explained(&edited("missing-file", "\n::add-mask::x,file=a%0A##[error]y\r")));
        let (properties, message) = text.strip_prefix("::error title=").unwrap().split_once("::").unwrap();
        assert!(!properties.contains([',', ':']) && message.contains("a%250A"), "{text}");
        assert!(text.lines().count() == 1 && !text.contains("##[") && !text.contains('\r'), "{text}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn no_line_is_left_that_the_runner_would_parse(text in "(::|:|#|##|\\[| |\t|\n|\u{a0}|a){0,12}") {
            let safe = inert(&text);
            prop_assert!(safe.lines().all(|line| !line.trim_start().starts_with("::") && !line.contains("##[")));
        }
    }
}
