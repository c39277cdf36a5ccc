//! The manual's links lead somewhere, and so do the mentions of its pages in the source.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

use std::{
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

const REPO: &str = env!("CARGO_MANIFEST_DIR");

fn files(names: &str) -> Vec<PathBuf> {
    fn under(path: PathBuf) -> Vec<PathBuf> {
        if !path.is_dir() {
            return vec![path];
        }
        fs::read_dir(path).unwrap().flat_map(|entry| under(entry.unwrap().path())).collect()
    }
    names.split(' ').flat_map(|name| under(Path::new(REPO).join(name))).collect()
}

fn pages(names: &str) -> Vec<PathBuf> {
    files(names).into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// A page without its code blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

fn links(page: &Path) -> Vec<String> {
    let link = Regex::new(r"`[^`]*`|\]\(([^)]+)\)").unwrap();
    let text = prose(page);
    let targets = link.captures_iter(&text).filter_map(|found| Some(found.get(1)?.as_str().to_owned()));
    targets.filter(|target| !target.contains("://")).collect()
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn resolves(from: &Path, target: &str) -> bool {
    let (path, fragment) = target.split_once('#').unwrap_or((target, ""));
    let file = if path.is_empty() { from.to_owned() } else { from.parent().unwrap().join(path) };
    let has_heading = || prose(&file).lines().any(|line| line.starts_with('#') && anchor(line) == fragment);
    file.exists() && (fragment.is_empty() || has_heading())
}

#[test]
fn every_link_in_the_manual_resolves() {
    let mut broken = Vec::new();
    for page in pages("README.md CHANGELOG.md docs") {
        let targets = links(&page).into_iter().filter(|target| !resolves(&page, target));
        broken.extend(targets.map(|target| format!("{}: {target}", page.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    let linked = links(&Path::new(REPO).join("README.md"));
    let linked: Vec<_> = linked.iter().map(|target| Path::new(REPO).join(target.split('#').next().unwrap())).collect();
    let unlinked: Vec<_> = pages("docs").into_iter().filter(|page| !linked.contains(page)).collect();
    assert!(unlinked.is_empty(), "{unlinked:#?}");
}

#[test]
fn every_page_that_the_source_mentions_exists() {
    let mention = Regex::new(r"\bdocs/[\w/-]+\.(md|png)(#[\w-]+)?").unwrap();
    let readme = Path::new(REPO).join("README.md");
    let (mut found, mut missing) = (0, Vec::new());
    let sources = files("Makefile Dockerfile .ci .github charts crds deploy hack src");
    let tests = files("tests").into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    for file in sources.into_iter().chain(tests) {
        for page in mention.find_iter(&fs::read_to_string(&file).unwrap_or_default()) {
            found += 1;
            if !resolves(&readme, page.as_str()) {
                missing.push(format!("{}: {}", file.display(), page.as_str()));
            }
        }
    }
    assert!(found > 0 && missing.is_empty(), "{missing:#?}");
}
