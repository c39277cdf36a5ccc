//! Finds the deepest frame of a stack trace that is in the user's own code.

use super::lines::{Kind, Line};

/// Where runtimes and installed libraries live.
const LIBRARY_PATHS: [&str; 19] = [
    "-packages/",
    "/lib/python",
    "<frozen ",
    "<string>",
    "node_modules",
    "node:",
    "(internal/",
    "<anonymous>)",
    "/gems/",
    "/lib/ruby/",
    "<internal:",
    "/vendor/",
    "/pkg/mod/",
    "/go/src/",
    "/usr/lib/",
    "/usr/share/",
    "/rustc/",
    "/.cargo/",
    "Native Method",
];
const LIBRARY_PACKAGES: [&str; 22] = [
    "java.",
    "javax.",
    "jakarta.",
    "jdk.",
    "sun.",
    "com.sun.",
    "scala.",
    "kotlin",
    "clojure.",
    "org.springframework.",
    "org.apache.",
    "org.hibernate.",
    "org.postgresql.",
    "org.eclipse.",
    "org.flywaydb.",
    "com.mysql.",
    "com.zaxxer.",
    "com.fasterxml.",
    "com.google.",
    "io.netty.",
    "System.",
    "Microsoft.",
];

/// How many frames tell what the program was doing.
const NEAREST: usize = 3;

/// The frame for the error on line `at`.
pub fn deepest_own(lines: &[Line], at: usize) -> Option<usize> {
    let entry = lines.get(at)?.entry;
    let frame = |position: &usize| lines.get(*position).filter(|line| line.entry == entry);
    let is_own = |position: &usize| frame(position).is_some_and(|line| line.kind == Kind::Frame && is_own(&line.text));
    let is_python = |position: &usize| frame(position).is_some_and(|line| line.text.contains("  File \""));
    let in_entry = |position: &usize| frame(position).is_some();
    // Python prints the deepest frame last, above the error. The others print it first, below.
    let above = (0..at).rev().take_while(in_entry).filter(is_python).find(is_own);
    above.or_else(|| (at + 1..lines.len()).take_while(in_entry).find(is_own))
}

fn is_own(frame: &str) -> bool {
    let place = frame.trim_start().trim_start_matches("at ");
    let is_numbered = |(_, after): (&str, &str)| after.starts_with(|c: char| c.is_ascii_digit());
    let names_a_line = ["\", line ", ":line ", ".php("].iter().any(|mark| place.contains(mark))
        || (place.contains('.')
            && place.match_indices(':').any(|(at, _)| place.split_at_checked(at + 1).is_some_and(is_numbered)));
    names_a_line
        && !LIBRARY_PATHS.iter().any(|path| place.contains(path))
        && !LIBRARY_PACKAGES.iter().any(|package| place.starts_with(package))
}

/// The names in the frames nearest to the error on line `at`, and in the user's own, with any source code below that.
pub fn places(lines: &[Line], at: usize) -> String {
    let entry = lines.get(at).map(|line| line.entry);
    let frame =
        |position: usize| lines.get(position).filter(|line| line.kind == Kind::Frame && Some(line.entry) == entry);
    let is_place = |line: &&Line| line.text.contains("  File \"");
    let above: Vec<_> = (0..at).rev().map_while(frame).filter(is_place).take(NEAREST).collect();
    let below = (at + 1..lines.len()).map_while(frame).take(if above.is_empty() { NEAREST } else { 0 });
    let own = deepest_own(lines, at).into_iter().flat_map(|own| [own, own + 1]).filter_map(frame);
    let texts =
        above.into_iter().chain(below).chain(own).map(|line| line.text.replace("File \"", "").replace(", line ", " "));
    texts.map(|text| text.chars().take_while(|c| *c != '~').take(200).collect::<String>()).collect::<Vec<_>>().join(" ")
}
