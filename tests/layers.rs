//! Imports run one way, as docs/internals/architecture.md says, and the engine stays pure.

#![cfg(test)]

#[path = "layers/source.rs"]
mod source;

use std::collections::{BTreeMap, BTreeSet};

use source::{Crate, paths_in};

/// Each top-level module, and those that it may use.
const LAYERS: [(&str, &str); 18] = [
    ("api", ""),
    ("config", "api"),
    ("model", "api"),
    ("text", "api config"),
    ("metrics", "api"),
    ("engine", "api config model text"),
    ("k8s", "api config model metrics"),
    ("view", "api text"),
    ("logs", "api config model text metrics engine k8s"),
    ("archive", "api config model text metrics k8s logs"),
    ("watches", "api config model engine k8s"),
    ("capture", "api config model text metrics engine k8s logs archive"),
    ("query", "api config model text metrics engine k8s view logs archive watches capture"),
    ("operator", "api config model text metrics engine k8s view logs archive watches capture"),
    ("mcp", "api config text view query"),
    ("web", "api config text view query"),
    ("cli", "api config text engine view query archive operator mcp web"),
    ("internals", "api config model text engine k8s query operator"),
];

/// Crates and modules that do I/O, wait, or share state between threads.
const IMPURE_PATHS: [&str; 14] = [
    "tokio",
    "tokio_util",
    "futures",
    "kube",
    "http",
    "parking_lot",
    "prometheus",
    "std::fs",
    "std::net",
    "std::env",
    "std::process",
    "std::thread",
    "std::sync::mpsc",
    "std::sync::atomic",
];
const IMPURE_WORDS: [&str; 8] =
    ["Mutex", "RwLock", "Condvar", "::now(", ".elapsed(", "SystemTime", "async fn", "println!"];

#[test]
fn reads_nested_imports() {
    let paths = paths_in("use crate::{a::{self, y as z}, b};\n// crate::no\nlet _ = super::c::d(\"crate::no\");");
    let paths: Vec<_> = paths.iter().map(|path| path.join("::")).collect();
    assert_eq!(paths, ["crate::a", "crate::a::y", "crate::b", "super::c::d"]);
}

#[test]
fn each_folder_uses_only_those_above_it() {
    let source = Crate::read();
    let tops: BTreeSet<&str> = source.modules.keys().filter_map(|module| Some(module.first()?.as_str())).collect();
    assert_eq!(tops, LAYERS.iter().map(|(name, _)| *name).collect(), "each top-level module has a row in LAYERS");
    let mut offences = BTreeSet::new();
    for (row, (name, allowed)) in LAYERS.iter().enumerate() {
        assert!(allowed.split_whitespace().all(|used| LAYERS[..row].iter().any(|(above, _)| *above == used)));
        for (from, to) in source.imports().filter(|(from, _)| from.first().is_some_and(|top| top == name)) {
            if to.first().is_some_and(|used| used != name && !allowed.split(' ').any(|it| it == used)) {
                offences.insert(format!("{} uses {}", from.join("::"), to.join("::")));
            }
        }
    }
    assert!(offences.is_empty(), "{offences:#?}");
}

/// A file may use what its own parent defines. Anything else that leads back to where it began is a circle.
#[test]
fn no_folder_has_a_circle() {
    let source = Crate::read();
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (from, to) in source.imports() {
        let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
        if shared < from.len() && shared < to.len() {
            uses.entry(from[..=shared].join("::")).or_default().insert(to[..=shared].join("::"));
        }
    }
    assert!(uses["engine::pipeline"].contains("engine::detect"), "the imports were not read");
    let reaches_itself = |start: &&String| {
        let (mut seen, mut next) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = next.pop() {
            next.extend(uses.get(module).into_iter().flatten().filter(|used| seen.insert(*used)));
        }
        seen.contains(start)
    };
    let circling: BTreeSet<_> = uses.keys().filter(reaches_itself).collect();
    let within =
        |module: &&String| ((*module).clone(), uses[*module].iter().filter(|it| circling.contains(it)).collect());
    let circles: BTreeMap<String, Vec<_>> = circling.iter().map(within).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn the_engine_has_no_io_clock_or_lock() {
    let source = Crate::read();
    let mut offences = BTreeSet::new();
    let engine = source.modules.iter().filter(|(module, _)| module.first().is_some_and(|top| top == "engine"));
    for (module, code) in engine {
        let paths: Vec<String> = paths_in(code).iter().map(|path| path.join("::") + "::").collect();
        let is_used = |impure: &&str| paths.iter().any(|path| path.starts_with(&format!("{impure}::")));
        let found =
            IMPURE_PATHS.into_iter().filter(is_used).chain(IMPURE_WORDS.into_iter().filter(|word| code.contains(word)));
        offences.extend(found.map(|impure| format!("{} has {impure}", module.join("::"))));
    }
    assert!(offences.is_empty(), "{offences:#?}");
}
