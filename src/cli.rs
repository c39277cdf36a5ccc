//! The command line: arguments in, a view out.
//!
//! Each command has a file, which turns its arguments into a call to `query` and the reports that come back into a page
//! or rows from `view`. `screen` fits those to the terminal, and `output` prints them. `run` starts the operator.

mod approve;
mod complete;
mod connection;
mod diagnose;
mod explain;
mod generate;
mod help;
mod list;
mod logs;
mod mcp;
mod mute;
mod output;
mod screen;
mod ui;
mod watch;

use std::{io, net::SocketAddr, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

use crate::{
    archive,
    config::{self, Config},
    operator,
    query::{
        self,
        cluster::{self, Cluster},
        input,
        target::{self, Search},
    },
    view,
};

const PLUGIN: &str = "kubectl-coroner";

const TARGET_HELP: &str =
    "A report's name, KIND/NAME (job, cronjob, deploy, sts, ds, node, …) or a Pod's name, even if the Pod is gone";

const EXAMPLES: &str = "Examples:
  {bin} list -A                What has failed lately, anywhere
  {bin} explain job/train      Why, with the proof and the next steps
  {bin} logs train-7xk2p       The log of a Pod that is gone
  {bin} diagnose               Look now, with nothing installed";

/// Keeps the logs of failed Pods and Jobs, and names the cause.
#[derive(Parser)]
#[command(name = "coroner", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    cluster: connection::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// List recent failures, newest first
    #[command(visible_alias = "ls", alias = "get", after_long_help = help::LIST)]
    List(list::Arguments),
    /// Show why something failed: the cause, the proof and the next steps
    #[command(alias = "describe", after_long_help = help::EXPLAIN)]
    Explain(explain::Arguments),
    /// Print the log that was kept of a failed container
    #[command(after_long_help = help::LOGS)]
    Logs(logs::Arguments),
    /// Approve a remediation that is waiting for a person
    #[command(after_long_help = help::APPROVE)]
    Approve(approve::Arguments),
    /// Stop the alerts of a workload, namespace or node for a time; reports are still made
    #[command(after_long_help = help::MUTE)]
    Mute(mute::Arguments),
    /// End a mute early
    Unmute(mute::Subject),
    /// Diagnose saved objects and logs, or the cluster as it is now; changes nothing
    #[command(after_long_help = help::DIAGNOSE)]
    Diagnose(diagnose::Arguments),
    /// Explain failures as they happen, or why a command such as `helm upgrade` failed; needs no operator
    #[command(after_long_help = help::WATCH)]
    Watch(watch::Arguments),
    /// Serve an assistant through the Model Context Protocol, on standard input and output; only reads
    Mcp(mcp::Arguments),
    /// Serve a web page of failures and trends, from the cluster or from saved files; changes nothing
    Ui(ui::Arguments),
    /// Run the operator, in a Pod or against KUBECONFIG
    Run {
        /// The configuration file
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
        /// Where to serve /metrics, /healthz and /readyz
        #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:8080", value_parser = listen_address)]
        listen: SocketAddr,
    },
    /// Print a completion script for a shell
    #[command(alias = "completion", after_long_help = help::COMPLETIONS)]
    Completions { shell: Shell },
    /// Print a file that is generated from the source
    #[command(hide = true)]
    Generate { what: generate::Artifact },
    /// Act as a credential plugin for the kubeconfig's `oidc` provider
    #[command(hide = true)]
    OidcToken,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Config(#[from] config::Error),
    #[error(transparent)]
    Rules(#[from] query::diagnose::Error),
    #[error(transparent)]
    Input(#[from] input::Error),
    #[error("{}", connection::in_words(.0))]
    Cluster(cluster::Error),
    #[error(transparent)]
    Operator(#[from] operator::Error),
    #[error("cannot read the archive: {0}")]
    Archive(#[from] archive::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// What was asked for does not exist, or cannot be done.
    #[error("{0}")]
    Refused(String),
}

impl From<cluster::Error> for Error {
    fn from(error: cluster::Error) -> Self {
        Self::Cluster(error)
    }
}

impl From<target::Error> for Error {
    fn from(error: target::Error) -> Self {
        match error {
            target::Error::Cluster(error) => Self::Cluster(error),
            target::Error::Unmatched(why) => Self::Refused(why),
        }
    }
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // An error only means that a provider is already installed.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but keeps the build static and free of CMake")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    // kubectl passes on half-typed words, which the parser would refuse.
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    if words.next().is_some_and(|first| first == "__complete") {
        return complete::run(parser(), &words.collect::<Vec<_>>()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let Arguments { command, cluster } =
        Arguments::from_arg_matches(&parser().get_matches()).unwrap_or_else(|error| error.exit());
    // `diagnose --check` keeps 1 for "something was found".
    let failure = if matches!(command, Command::Diagnose(_)) { diagnose::BAD_INPUT } else { 1 };
    match run(command, &cluster) {
        Ok(code) => code,
        Err(Error::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {error}"));
            ExitCode::from(failure)
        }
    }
}

fn run(command: Command, cluster: &connection::Flags) -> Result<ExitCode, Error> {
    let done = match command {
        Command::List(arguments) => block_on(list::run(&arguments, cluster)),
        Command::Explain(arguments) => block_on(explain::run(&arguments, cluster)),
        Command::Logs(arguments) => block_on(logs::run(&arguments, cluster)),
        Command::Approve(arguments) => block_on(approve::run(&arguments, cluster)),
        Command::Mute(arguments) => block_on(mute::mute(&arguments, cluster)),
        Command::Unmute(subject) => block_on(mute::unmute(&subject, cluster)),
        Command::Diagnose(arguments) => return diagnose::run(&arguments, cluster),
        Command::Watch(arguments) => return watch::run(&arguments, cluster),
        Command::Mcp(arguments) => block_on(mcp::run(&arguments, cluster)),
        Command::Ui(arguments) => block_on(ui::run(&arguments, cluster)),
        Command::Run { .. } if *cluster != connection::Flags::default() => Err(Error::Refused(
            "`run` takes no cluster options: set KUBECONFIG for the cluster, and watch.namespaces in --config".into(),
        )),
        Command::Run { config, listen } => Ok(operator::run(Config::load(config.as_deref())?, listen)?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut parser(), if is_plugin() { PLUGIN } else { "coroner" }, &mut script);
            Ok(output::print(&String::from_utf8_lossy(&script))?)
        }
        Command::Generate { what } => Ok(output::print(&generate::text(what)?)?),
        Command::OidcToken => match connection::oidc::credential(cluster) {
            Some(credential) => Ok(output::print(&credential.to_string())?),
            None => {
                Err(Error::Refused("the OIDC token has expired, and kubectl cannot refresh it. Log in again.".into()))
            }
        },
    };
    done.map(|()| ExitCode::SUCCESS)
}

fn parser() -> clap::Command {
    Arguments::command().bin_name(program()).after_help(EXAMPLES.replace("{bin}", program()))
}

fn context(flags: &connection::Flags) -> view::Context {
    view::Context { now: jiff::Timestamp::now(), program: program(), flags: flags.repeated() }
}

fn search<'a>(cluster: &'a Cluster, flags: &'a connection::Flags) -> Search<'a> {
    let named_namespace = flags.namespace.as_deref();
    Search { cluster, named_namespace, may_stray: true, context: context(flags), notes: &output::Stderr }
}

fn is_plugin() -> bool {
    std::env::args_os().next().is_some_and(|path| PathBuf::from(path).file_stem().is_some_and(|name| name == PLUGIN))
}

/// What a person types to run this program.
fn program() -> &'static str {
    if is_plugin() { "kubectl coroner" } else { "coroner" }
}

fn block_on<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let runtime = runtime.map_err(|error| Error::Refused(format!("cannot start: {error}")))?;
    let result = runtime.block_on(work);
    // A name look-up that has timed out must not hold up the exit.
    runtime.shutdown_background();
    result
}

/// Also takes Go's `:8080`.
fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let address = match text.split_once(':') {
        Some(("", port)) => format!("0.0.0.0:{port}"),
        Some(("localhost", port)) => format!("127.0.0.1:{port}"),
        _ => text.to_owned(),
    };
    address.parse().map_err(|_| "write an address and a port, such as 0.0.0.0:8080")
}
