//! Scores the diagnosis on what real programs printed when they were broken in known ways.
//!
//! To score other recordings: `CORONER_PROGRAMS=FOLDER cargo test --lib recorded_programs -- --nocapture`.

use std::{fs, path::PathBuf};

use serde::Deserialize;

use crate::{
    api::{Cause, Confidence, ContainerFacts, FailureReportSpec, Finding, Log, Occurrence, Termination},
    config::Config,
    engine::diagnose::Catalogue,
    text::redact::Redactor,
};

#[derive(Deserialize)]
struct Program {
    program: String,
    recordings: Vec<Recording>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Recording {
    name: String,
    #[serde(default)]
    command: Vec<String>,
    exit_code: i32,
    cause: Cause,
    /// Other causes that are right.
    also: Option<Causes>,
    /// A quoted line must hold one of these. A healthy log has none.
    #[serde(default)]
    decisive: Vec<String>,
    log: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Causes {
    One(Cause),
    Several(Vec<Cause>),
}

impl Causes {
    fn contain(&self, cause: &Cause) -> bool {
        match self {
            Self::One(only) => only == cause,
            Self::Several(causes) => causes.contains(cause),
        }
    }
}

impl Recording {
    fn diagnose(&self, catalogue: &Catalogue, redactor: &Redactor) -> Finding {
        let command = self.command.iter().map(|word| redactor.text(word)).collect();
        let occurrence = Occurrence {
            container: Some(ContainerFacts { name: "app".into(), command, ..ContainerFacts::default() }),
            termination: Some(Termination { exit_code: self.exit_code, ..Termination::default() }),
            log: Some(Log { text: redactor.text(&self.log), ..Log::default() }),
            ..Occurrence::default()
        };
        catalogue.diagnose("", &FailureReportSpec { occurrences: vec![occurrence], ..Default::default() }).main
    }

    /// Which of the finding's quotations from the log is the first to hold the decisive text.
    fn position_quoted(&self, finding: &Finding) -> Option<usize> {
        let mut quotes = finding.evidence.iter().filter(|evidence| evidence.origin.starts_with("log"));
        quotes.position(|evidence| self.decisive.iter().any(|text| evidence.quote.contains(text)))
    }
}

fn read(folder: PathBuf) -> Vec<Program> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "yaml")).collect();
    paths.sort();
    let parse = |path: &PathBuf| serde_saphyr::from_str(&fs::read_to_string(path).unwrap());
    paths.iter().map(|path| parse(path).unwrap_or_else(|error| panic!("{path:?}: {error}"))).collect()
}

#[test]
fn recorded_programs_are_diagnosed_but_for_the_known_misses() {
    let other = std::env::var_os("CORONER_PROGRAMS").map(PathBuf::from);
    let programs = read(other.clone().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs").into()));
    let (catalogue, redactor) = (Catalogue::new(&[]).unwrap(), Redactor::new(&Config::default().redaction).unwrap());
    let (mut total, mut right, mut wrong_at_high, mut with_line, mut quoted, mut quoted_first) = (0, 0, 0, 0, 0, 0);
    let mut misses = Vec::new();
    for Program { program, recordings } in &programs {
        for recording in recordings {
            let finding = recording.diagnose(&catalogue, &redactor);
            let Finding { cause, confidence, rule, summary, .. } = &finding;
            let is_right = *cause == recording.cause || recording.also.as_ref().is_some_and(|also| also.contain(cause));
            let position = recording.position_quoted(&finding);
            total += 1;
            right += usize::from(is_right);
            wrong_at_high += usize::from(!is_right && *confidence == Confidence::High);
            with_line += usize::from(!recording.decisive.is_empty());
            quoted += usize::from(position.is_some());
            quoted_first += usize::from(position == Some(0));
            let name = format!("{program}/{}", recording.name);
            println!("{name}: {cause} {confidence:?} ({rule}): {summary}");
            if !is_right {
                misses.push(format!("{name}: {cause} {confidence:?}, not {}", recording.cause));
            }
            if position.is_none() && !recording.decisive.is_empty() {
                misses.push(format!("{name}: the decisive line is not quoted"));
            }
        }
    }
    println!(
        "\n{}\n\n{} programs: right cause {right} of {total}, decisive line quoted {quoted} of {with_line} \
         ({quoted_first} first), wrong at High {wrong_at_high}",
        misses.join("\n"),
        programs.len()
    );
    if other.is_none() {
        assert_eq!(wrong_at_high, 0);
        insta::assert_snapshot!("known_misses", misses.join("\n"));
    }
}
