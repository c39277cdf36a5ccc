//! `watch`: explains failures as they happen, with no operator, and with a command why that failed.
//!
//! The watching has a thread of its own, so that nothing which befalls it can hold up the command or its signals.

mod ci;
mod command;
mod destination;
mod teller;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use tokio::{sync::oneshot, time::timeout};

use self::{
    command::Signals,
    teller::{Teller, note},
};
use super::{Error, connection::Flags};
use crate::{
    config::Config,
    query::{
        diagnose::Rules,
        monitor::{Awaited, Monitor},
    },
};

/// How long the command waits for the first lists, and how long for the watching to start at all.
const FIRST_LISTS: Duration = Duration::from_secs(10);
const START: Duration = Duration::from_secs(15);
/// How long the explanation may take once the command has ended.
const LAST_WORDS: Duration = Duration::from_secs(45);

#[derive(Clone, clap::Args)]
pub struct Arguments {
    /// The operator's configuration file, for its rules, thresholds and redaction
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A command to run, such as `helm upgrade --wait`; its exit code is passed on [default: watch until interrupted]
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<ExitCode, Error> {
    let Some((program, words)) = arguments.command.split_first() else {
        return super::block_on(until_interrupted(arguments, flags)).map(|()| ExitCode::SUCCESS);
    };
    let name = Path::new(program).file_name().unwrap_or(program).to_string_lossy().into_owned();
    let flags = destination::follow(flags, &name, words, |variable| std::env::var(variable).ok());
    let code = super::block_on(async {
        let mut signals = listen()?;
        let mut watching = Watching::start(arguments.clone(), flags, name.clone());
        tokio::select! {
            () = watching.begun() => {}
            signal = signals.next() => return Ok(signal.exit_code()),
        }
        let code = match command::run(program, words, &mut signals).await {
            Ok(code) => code,
            Err((error, code)) => {
                note(&format!("error: cannot run {name}: {error}"));
                return Ok(code);
            }
        };
        tokio::select! {
            () = watching.finish(code) => {}
            _ = signals.next() => {}
        }
        Ok(code)
    })?;
    // A code on Windows need not fit an `ExitCode`.
    std::process::exit(code)
}

fn listen() -> Result<Signals, Error> {
    Signals::listen().map_err(|error| Error::Refused(format!("cannot listen for signals: {error}")))
}

async fn until_interrupted(arguments: &Arguments, flags: &Flags) -> Result<(), Error> {
    let mut signals = listen()?;
    let watch = async {
        let (rules, cluster) = (Rules::new(Config::load(arguments.config.as_deref())?)?, flags.open().await?);
        let teller = Teller::new(None, cluster.scope.clone(), flags);
        let mut monitor = Monitor::start(&cluster, &rules, false, &teller).await?;
        begin(&mut monitor, &teller).await;
        teller.earlier(&monitor.before().await)?;
        loop {
            teller.news(&monitor.news().await)?;
        }
    };
    tokio::select! {
        failed = watch => failed,
        _ = signals.next() => Ok(()),
    }
}

async fn begin(monitor: &mut Monitor<'_>, teller: &Teller) {
    let slowly = if monitor.begin(FIRST_LISTS).await { "" } else { ", though the cluster is slow to answer" };
    note(&format!("Watching for failures {}{slowly}.", teller.place));
}

/// The thread that watches while a command runs. Each channel also closes if the thread ends.
struct Watching {
    begun: oneshot::Receiver<()>,
    has_begun: bool,
    exit_code: oneshot::Sender<i32>,
    done: oneshot::Receiver<()>,
}

impl Watching {
    fn start(arguments: Arguments, flags: Flags, program: String) -> Self {
        let ((begin, begun), (exit_code, ended), (finish, done)) =
            (oneshot::channel(), oneshot::channel(), oneshot::channel());
        let watch = move || {
            let mut begin = Some(begin);
            if let Err(error) = super::block_on(watch_command(&arguments, &flags, &program, &mut begin, ended)) {
                note(&format!("warning: {program} runs unwatched: {error}"));
            }
            let _ = finish.send(());
        };
        if let Err(error) = std::thread::Builder::new().spawn(watch) {
            note(&format!("warning: the command runs unwatched: {error}"));
        }
        Self { begun, has_begun: false, exit_code, done }
    }

    async fn begun(&mut self) {
        self.has_begun = timeout(START, &mut self.begun).await.is_ok();
        if !self.has_begun {
            note("warning: the cluster does not answer, so the command starts unwatched");
        }
    }

    async fn finish(mut self, code: i32) {
        let _ = self.exit_code.send(code);
        let is_watching = self.has_begun || self.begun.try_recv().is_ok();
        if is_watching && timeout(LAST_WORDS, self.done).await.is_err() {
            note("warning: the cluster is too slow for the explanation to be finished");
        }
    }
}

async fn watch_command(
    arguments: &Arguments,
    flags: &Flags,
    program: &str,
    begun: &mut Option<oneshot::Sender<()>>,
    mut ended: oneshot::Receiver<i32>,
) -> Result<(), Error> {
    let (rules, cluster) = (Rules::new(Config::load(arguments.config.as_deref())?)?, flags.open().await?);
    let teller = Teller::new(Some(program), cluster.scope.clone(), flags);
    let mut monitor = Monitor::start(&cluster, &rules, true, &teller).await?;
    begin(&mut monitor, &teller).await;
    let _ = begun.take().map(|begun| begun.send(()));
    let code = loop {
        tokio::select! {
            news = monitor.news() => teller.news(&news)?,
            code = &mut ended => break code,
        }
    };
    let Ok(code) = code else { return Ok(()) };
    Ok(teller.account(&monitor.finish(code != 0, &Awaited::by(&arguments.command)).await, code)?)
}
