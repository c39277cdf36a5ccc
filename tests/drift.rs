//! The generated files match what they are generated from.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

use std::{fs, path::Path, process::Command};

use serde_json::Value;

const REPO: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn generated_files_are_current() {
    let fresh = tempfile::tempdir().unwrap();
    let mut generate = Command::new(Path::new(REPO).join("hack/generate"));
    assert!(generate.arg(env!("CARGO_BIN_EXE_coroner")).arg(fresh.path()).status().unwrap().success());
    let stale = stale_files(fresh.path(), Path::new(REPO));
    assert!(stale.is_empty(), "run `make generate` to bring these up to date: {stale:#?}");
}

#[test]
fn the_chart_installs_this_version() {
    let chart = fs::read_to_string(Path::new(REPO).join("charts/coroner/Chart.yaml")).unwrap();
    assert!(chart.contains(concat!("\nappVersion: ", env!("CARGO_PKG_VERSION"), "\n")), "{chart}");
}

fn stale_files(fresh: &Path, committed: &Path) -> Vec<String> {
    if fresh.is_dir() {
        let names = fs::read_dir(fresh).unwrap().map(|entry| entry.unwrap().file_name());
        return names.flat_map(|name| stale_files(&fresh.join(&name), &committed.join(&name))).collect();
    }
    if fs::read(fresh).ok() == fs::read(committed).ok() { Vec::new() } else { vec![committed.display().to_string()] }
}

#[test]
fn the_krew_manifest_names_every_archive_that_a_release_builds() {
    let workflow = fs::read_to_string(Path::new(REPO).join(".github/workflows/release.yaml")).unwrap();
    let workflow: Value = serde_saphyr::from_str(&workflow).unwrap();
    let builds = workflow["jobs"]["binaries"]["strategy"]["matrix"]["include"].as_array().unwrap();
    let archive = |build: &Value| format!("coroner-1.2.3-{}.tar.gz", build["target"].as_str().unwrap());
    let folder = tempfile::tempdir().unwrap();
    builds.iter().for_each(|build| fs::write(folder.path().join(archive(build)), "").unwrap());

    let mut script = Command::new(Path::new(REPO).join("hack/krew-manifest"));
    let output = script.args(["https://example.com/coroner", "1.2.3"]).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let manifest: Value = serde_saphyr::from_str(&String::from_utf8_lossy(&output.stdout)).unwrap();
    let platforms = manifest["spec"]["platforms"].as_array().unwrap();
    assert_eq!(platforms.len(), builds.len());
    for (platform, build) in platforms.iter().zip(builds) {
        assert_eq!(platform["uri"], format!("https://example.com/coroner/releases/download/v1.2.3/{}", archive(build)));
        assert_eq!(platform["bin"], format!("kubectl-coroner{}", build["suffix"].as_str().unwrap_or_default()));
        assert_eq!(platform["sha256"], "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
    }
}
