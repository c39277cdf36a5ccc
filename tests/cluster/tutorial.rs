//! The tutorial's own commands, read from its page, and the reference's list of metrics.

use std::{
    fs,
    path::Path,
    process::{Child, Command},
};

use tempfile::TempDir;

use crate::support::*;

/// Stands for the second terminal.
struct Background(Child);

impl Drop for Background {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// A shell in a folder that stands for the checkout, with the plugin installed and a kubeconfig of its own.
fn shell(folder: &Path, script: &str) -> Command {
    let script = format!("PATH={}:$PATH\n{script}", Path::new(BINARY).parent().unwrap().display());
    let mut shell = command("bash");
    shell.args(["-ec", &script]).current_dir(folder).env("KUBECONFIG", folder.join("kubeconfig")).env_remove("COLUMNS");
    shell
}

/// Whether the page's words were printed, in order. Those with a digit, such as times and Pods' names, may differ.
fn shows(printed: &str, expected: &str) -> bool {
    let mut words = printed.split_whitespace();
    let mut steady = expected.split_whitespace().filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
    steady.all(|wanted| words.any(|word| word == wanted))
}

/// An `sh` block is run once. A `console` block is one command, which is repeated until it prints what the page shows.
#[test]
#[ignore = "needs the test cluster: run make test"]
fn the_tutorial_works_as_written() {
    prepare_cluster();
    let namespace = Namespace { name: unique("solo-tutorial") };
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    fs::copy(kubeconfig(), folder.join("kubeconfig")).unwrap();
    run(command("cp").args(["-R", "crds"]).arg(folder), "");

    let page = fs::read_to_string(format!("{REPO}/docs/start/tutorial.md")).unwrap();
    let page = page.replace("coroner-tutorial", &namespace.name).replace("busybox:1.37", "busybox:lab");
    let mut operator = None;
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", script) if script.starts_with("coroner run") => {
                let log = fs::File::create(folder.join("log")).unwrap();
                let mut terminal = shell(folder, &format!("exec {script}"));
                operator = Some(Background(terminal.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap()));
            }
            ("sh", script) => {
                if script.starts_with("kubectl run") {
                    // A person types more slowly than a new namespace gets its service account.
                    namespace.await_object("serviceaccounts", "default", |_| true);
                }
                if script.starts_with("kubectl delete namespace") {
                    assert!(operator.take().is_some(), "the tutorial started no operator");
                }
                // The last step would wait for the namespace to go, which shows nothing.
                run(&mut shell(folder, &script.replace("delete namespace", "delete --wait=false namespace")), "");
            }
            ("console", session) => {
                let (typed, expected) = session.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                let mut last = String::new();
                until(&format!("`{typed}` prints\n{expected}"), || {
                    let printed = attempt(&mut shell(folder, typed), "");
                    let (Ok(text) | Err(text)) = &printed;
                    if *text != last {
                        last.clone_from(text);
                        print_section(typed, text);
                    }
                    printed.is_ok_and(|text| shows(&text, expected))
                });
            }
            (language, _) => panic!("the tutorial has a block of `{language}`, which this test would not run"),
        }
    }
}

/// The page is made from the source's text, which could miss a metric that is registered in a new way.
#[test]
#[ignore = "needs the test cluster: run make test"]
fn every_exported_metric_is_in_the_reference() {
    let page = fs::read_to_string(format!("{REPO}/docs/reference/metrics.md")).unwrap();
    let Metrics(scrape) = Operator::shared().metrics();
    let exported: Vec<_> = scrape.lines().filter_map(|line| line.strip_prefix("# TYPE coroner_")).collect();
    assert!(exported.len() > 20, "{scrape}");
    for (name, kind) in exported.iter().filter_map(|family| family.split_once(' ')) {
        assert!(page.contains(&format!("| `coroner_{name}` | {kind} |")), "coroner_{name}, a {kind}, is not listed");
    }
}
