//! Commands that do not run: a wrong architecture, a missing `#!` line, or a command written as one string.

use crate::{
    api::{Cause, Confidence},
    config::RuleTag,
    engine::diagnose::{
        candidate::Candidate,
        command::{Command, as_list, unsplit},
        input::DiagnosisInput,
        quote::quote,
        values::Values,
    },
    text::pattern::Fixed,
};

static SCRIPT: Fixed = Fixed::new(r"\.(?:sh|bash|py|rb|pl|js)$");

pub fn not_found(values: &Values, candidate: Candidate) -> Candidate {
    let summary = format!("A script runs a command that is not in the image{}.", values.phrase("at", "path"));
    candidate
        .restated(Cause::CommandNotFound, summary)
        .at_most(Confidence::Medium)
        .suggesting("Check the path against this tag of the image, and that no volume is mounted over it.")
}

pub fn not_executable(values: &Values, candidate: Candidate) -> Candidate {
    let summary = format!("A command{} exists but may not be executed.", values.phrase("at", "path"));
    candidate
        .restated(Cause::CommandNotExecutable, summary)
        .suggesting("Set its run bit in the image (chmod +x), or defaultMode: 0755 if it comes from a ConfigMap.")
}

/// The kernel says "exec format error" for a foreign binary, and also for a script that lacks its `#!` line.
pub fn architecture(input: &DiagnosisInput, values: &Values, mut candidate: Candidate) -> Candidate {
    let node = input.occurrence.node.as_ref().filter(|node| !node.architecture.is_empty());
    let program = values.read("program").or_else(|| input.container.command.first().cloned()).unwrap_or_default();
    if values.has_tag(RuleTag::ExecFormat) && SCRIPT.is_match(&program) {
        let from_base_image = program.ends_with("docker-entrypoint.sh");
        if !from_base_image && node.is_none_or(|node| node.architecture == "amd64") {
            let script = if values.withheld { "The script".into() } else { format!("The script {program}") };
            return candidate
                .restated(Cause::CommandNotExecutable, format!("{script} cannot be executed, most likely because its first line is not a valid #! line."))
                .at_most(Confidence::Medium)
                .suggesting("Make #!/bin/sh, or its interpreter, the very first bytes of the script. If that is so already, the image is built for another architecture.");
        }
        candidate = candidate
            .at_most(Confidence::Medium)
            .suggesting("If the image does suit the node, check that the script begins with a #! line.");
    }
    if let Some(node) = node {
        let summary = candidate.finding.summary.trim_end_matches('.');
        candidate.finding.summary = format!("{summary}; node {} is {}.", node.name, node.architecture);
        candidate =
            candidate.citing([quote(format!("node {}", node.name), &format!("architecture: {}", node.architecture))]);
    }
    let inspect = Command::new("docker manifest inspect --verbose").value(&input.container.image);
    candidate.running(inspect.to("List the platforms that the image is built for."))
}

pub fn unsplit_command(input: &DiagnosisInput, candidate: Candidate) -> Candidate {
    let container = input.container;
    if let Some(split) = unsplit(&container.command) {
        return candidate
            .citing([input.spec_quote(&format!("command: {}", as_list(&container.command)))])
            .first_suggesting(format!("The program and its arguments must be separate elements: command: {split}."));
    }
    match container.command.first().or(container.args.first()) {
        Some(flag) if flag.starts_with('-') && candidate.finding.summary.contains(flag.as_str()) => candidate
            .first_suggesting(format!("{flag} is a flag, but stands where the program should: name the program in command, and put flags in args.")),
        _ => candidate,
    }
}
