//! The command line, through the binaries and with no cluster.

#![allow(clippy::unwrap_used, clippy::expect_used, reason = "a test's helpers fail by panicking, as the test does")]

mod bundles;
mod commands;
mod diagnose;
#[cfg(unix)]
mod mocked;
mod newer_reports;
mod pastes;
mod rules;
mod ui;
#[cfg(unix)]
mod watch;

use std::{
    io::Write,
    process::{Command, Stdio},
};

const CORONER: &str = env!("CARGO_BIN_EXE_coroner");

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

/// A command that can find no cluster.
fn command(binary: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(binary);
    command.args(arguments).env_clear().env("KUBECONFIG", "/nonexistent/kubeconfig");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(binary: &str, arguments: &[&str], input: &[u8]) -> Ran {
    let mut child = command(binary, arguments).spawn().unwrap();
    // A command that refuses its arguments reads nothing.
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn plugin() -> String {
    std::path::Path::new(CORONER).with_file_name("kubectl-coroner").display().to_string()
}
