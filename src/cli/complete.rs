//! Answers kubectl when it completes `kubectl coroner …`: a candidate on each line, and then a directive.

use std::{collections::BTreeSet, time::Duration};

use clap::{Arg, Command, FromArgMatches, ValueHint};

use super::{Error, connection::Flags, output};
use crate::{api::Cause, view};

const OFFER_FILES: &str = ":0\n";
const OFFER_NO_FILES: &str = ":4\n";
/// A shell is frozen while it waits.
const PATIENCE: Duration = Duration::from_secs(3);

/// `words` follow the program's name, and the last is the one being typed.
pub fn run(mut parser: Command, words: &[String]) -> Result<(), Error> {
    parser.build();
    let (typed, earlier) = words.split_last().map_or(("", words), |(typed, earlier)| (typed.as_str(), earlier));
    let chosen = earlier.iter().find_map(|word| parser.find_subcommand(word));
    let command = chosen.unwrap_or(&parser);
    let is_named = |argument: &&Arg, word: &str| {
        argument.get_long().is_some_and(|long| word == format!("--{long}"))
            || argument.get_short().is_some_and(|short| word == format!("-{short}"))
    };
    let awaited = earlier.last().and_then(|word| command.get_opts().find(|argument| is_named(argument, word)));
    let argument = awaited.or(command.get_positionals().next());
    let described = |name: String, help: Option<&clap::builder::StyledStr>| {
        format!("{name}\t{}", help.cloned().unwrap_or_default())
    };
    let candidates: Vec<String> = match argument {
        _ if typed.starts_with('-') => {
            let flag = |argument: &Arg| Some(described(format!("--{}", argument.get_long()?), argument.get_help()));
            command.get_arguments().filter_map(flag).collect()
        }
        None => (command.get_subcommands().filter(|command| !command.is_hide_set()))
            .map(|command| described(command.get_name().into(), command.get_about()))
            .collect(),
        Some(argument) if argument.get_value_hint() == ValueHint::AnyPath => return Ok(output::print(OFFER_FILES)?),
        Some(argument) if argument.get_id() == "cause" => Cause::BUILT_IN.iter().map(Cause::to_string).collect(),
        Some(argument) if argument.get_id() == "period" => ["1h", "8h", "1d", "7d"].map(String::from).into(),
        Some(argument) if argument.get_id() == "target" => {
            super::block_on(subjects(parser.clone(), earlier, command.get_name().ends_with("mute"))).unwrap_or_default()
        }
        Some(argument) => argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect(),
    };
    let lines = candidates.into_iter().filter(|candidate| candidate.starts_with(typed)).map(|line| line + "\n");
    Ok(output::print(&(lines.collect::<String>() + OFFER_NO_FILES))?)
}

/// What has failed, in the cluster and namespace that the words so far choose.
async fn subjects(parser: Command, words: &[String], with_namespace: bool) -> Result<Vec<String>, Error> {
    let matches = parser.ignore_errors(true).try_get_matches_from([super::PLUGIN.to_owned()].iter().chain(words));
    let Ok(flags) = matches.and_then(|matches| Flags::from_arg_matches(&matches)) else { return Ok(Vec::new()) };
    let cluster = flags.open().await?;
    let reports =
        tokio::time::timeout(PATIENCE, cluster.reports(cluster.scope.as_deref(), "", &output::Stderr, Some)).await;
    let mut names: BTreeSet<_> = reports.unwrap_or(Ok(Vec::new()))?.iter().map(view::subject).collect();
    names.extend(cluster.scope.iter().filter(|_| with_namespace).map(|name| format!("namespace/{name}")));
    Ok(names.into_iter().filter(|name| view::shell_word(name) == *name).collect())
}
