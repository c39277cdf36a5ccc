//! Settings that a program lacks or refuses, checked against the container's variables and arguments.

use crate::{
    api::{Cause, Confidence},
    engine::diagnose::{candidate::Candidate, input::DiagnosisInput, values::Values},
    text::pattern::Fixed,
};

static ENVIRONMENT: Fixed = Fixed::new(r"environ|getenv|<frozen os>|/os\.py|\benv\b");
static UNDASHED_OPTION: Fixed = Fixed::new(r"option:? \W?(?P<it>\w[\w.]{2,})");
static CONFIG_FILE: Fixed = Fixed::new(r"\.(?:conf|cfg|cnf|ini|toml|ya?ml|json|hcl|properties)$");
static PYTHON: Fixed = Fixed::new(r#"File ".*", line"#);

/// A key in capitals is a variable only if the map was the environment, which a Python traceback would show.
pub fn missing_key(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    if values.pass_through(&ENVIRONMENT) {
        return variable(input, values, candidate);
    }
    if !values.pass_through(&PYTHON) {
        return variable(input, values, candidate).at_most(Confidence::Medium);
    }
    let summary = format!(
        "The program stopped on a key that one of its own maps lacks{}.",
        values.phrase(":", "variable").trim_start()
    );
    candidate
        .restated(Cause::UnhandledException, summary)
        .at_most(Confidence::Medium)
        .suggesting("The stack trace shows which map. Check that its input or its settings still have that key.")
}

pub fn variable(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let Some(name) = values.get("variable").filter(|_| !input.container.name.is_empty()) else { return candidate };
    let container = input.container;
    let simplify = |name: &str| name.to_ascii_lowercase().replace(['_', '-', '.'], "");
    match container.env_names.iter().find(|known| simplify(known) == simplify(&name)) {
        Some(known) if *known == name => {
            candidate.first_suggesting(format!("The Pod does define {name}, so its value is probably empty."))
        }
        Some(known) => candidate.first_suggesting(format!("The Pod defines {known}; the program wants {name}.")),
        None if container.env_from.is_empty() => {
            candidate.citing([input.spec_quote(&format!("env has no {name}, and there is no envFrom"))])
        }
        None => candidate
            .citing([input.spec_quote(&format!("env has no {name}; envFrom reads {}", container.env_from.join(", ")))]),
    }
}

/// A refused value came from the command line if it stands there, or if the program went on to show its usage.
pub fn on_command_line(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let arguments = input.container.command.iter().skip(1).chain(&input.container.args);
    let mut given = arguments
        .flat_map(|word| word.split('=').chain([word.as_str()]))
        .map(|word| word.trim_start_matches('-'))
        .filter(|word| !word.contains('/'));
    let is_quoted = |word: &str| {
        let mut parts = values.message.split(['"', '\'', '`', '‘', '’']).skip(1).step_by(2);
        !word.is_empty() && (parts.any(|part| part == word) || values.message.ends_with(&format!(": {word}")))
    };
    if !given.any(is_quoted) && !input.log.shows_usage() {
        return candidate;
    }
    let summary = format!("The program refused its command line{}", values.phrase(":", "message").trim_start());
    candidate
        .restated(Cause::InvalidArguments, format!("{}.", summary.trim_end_matches('.')))
        .suggesting("Check command and args against this version's --help.")
}

/// Programs say "option" of their configuration file too. One with no dash, which no argument holds, came from there.
pub fn in_configuration(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let mut arguments = input.container.command.iter().chain(&input.container.args);
    let Some(option) = UNDASHED_OPTION.group(&values.message, "it") else { return candidate };
    if arguments.clone().any(|word| word.contains(option)) || !arguments.any(|word| CONFIG_FILE.is_match(word)) {
        return candidate;
    }
    let summary = format!("The program refused its configuration{}", values.phrase(":", "message").trim_start());
    candidate
        .restated(Cause::InvalidConfig, format!("{}.", summary.trim_end_matches('.')))
        .at_most(Confidence::Medium)
        .suggesting("Correct the setting in its configuration file. After an upgrade, check the release notes for renamed keys.")
}

/// A module that the command line names may be misspelt rather than missing.
pub fn named_module(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let mut arguments = input.container.command.iter().skip(1).chain(&input.container.args);
    let names = |module: &str, word: &str| {
        word.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', ':']))
    };
    if !values.read("module").is_some_and(|module| arguments.any(|word| names(&module, word))) {
        return candidate;
    }
    candidate
        .at_most(Confidence::Medium)
        .first_suggesting("The command line names that module: check its spelling, and the working directory.".into())
}
