//! Runs a person's command as if Coroner were not there: with its streams, its signals and its exit code.

use std::{ffi::OsString, io, process::ExitStatus};

use tokio::process::{Child, Command};

pub use self::platform::Signals;

/// A shell's codes.
const NOT_EXECUTABLE: i32 = 126;
const NOT_FOUND: i32 = 127;
const KILLED: i32 = 128;

/// Gives the command's exit code, or why it could not be run and the code for that.
pub async fn run(program: &OsString, arguments: &[OsString], signals: &mut Signals) -> Result<i32, (io::Error, i32)> {
    let failed = |error: io::Error| {
        let code = if error.kind() == io::ErrorKind::NotFound { NOT_FOUND } else { NOT_EXECUTABLE };
        (error, code)
    };
    let mut child = Command::new(program).args(arguments).spawn().map_err(failed)?;
    loop {
        tokio::select! {
            // The Ctrl-C that ended the command must not be left over, to cut the explanation short.
            biased;
            signal = signals.next() => signals.pass_on(&signal, &child),
            status = child.wait() => return status.map(platform::exit_code).map_err(failed),
        }
    }
}

#[cfg(unix)]
mod platform {
    use std::{fs, os::unix::process::ExitStatusExt};

    use rustix::process::{self, Pid, Signal as Number};
    use tokio::signal::unix::{self, SignalKind};

    use super::{Child, ExitStatus, KILLED, io};

    pub struct Signal(Number);

    pub struct Signals {
        streams: Vec<(Number, unix::Signal)>,
        /// Those that the terminal is taken to have sent once.
        left_to_terminal: Vec<Number>,
    }

    impl Signals {
        pub fn listen() -> io::Result<Self> {
            let all = [Number::INT, Number::TERM, Number::HUP, Number::QUIT, Number::USR1, Number::USR2];
            let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
            let wanted = all.into_iter().filter(|number| !is_ignored(*number, &status));
            let listen = |number: Number| Ok((number, unix::signal(SignalKind::from_raw(number.as_raw()))?));
            Ok(Self { streams: wanted.map(listen).collect::<io::Result<_>>()?, left_to_terminal: Vec::new() })
        }

        pub async fn next(&mut self) -> Signal {
            std::future::poll_fn(|context| {
                let mut ready = self
                    .streams
                    .iter_mut()
                    .filter_map(|(number, it)| it.poll_recv(context).is_ready().then_some(*number));
                ready.next().map_or(std::task::Poll::Pending, |number| Signal(number).into())
            })
            .await
        }

        pub(super) fn pass_on(&mut self, &Signal(number): &Signal, child: &Child) {
            if self.leaves_to_terminal(number, is_in_foreground()) {
                return;
            }
            if let Some(pid) = child.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
                // It fails only if the command has just ended.
                let _ = process::kill_process(pid, number);
            }
        }

        /// A terminal sends Ctrl-C to both, and many tools take a second one as an order to skip their clean-up.
        /// The sender is not known, so one that is repeated is passed on: the command may have had neither.
        fn leaves_to_terminal(&mut self, number: Number, is_in_foreground: bool) -> bool {
            let is_typed = is_in_foreground && [Number::INT, Number::QUIT].contains(&number);
            let is_left = is_typed && !self.left_to_terminal.contains(&number);
            self.left_to_terminal.extend(is_left.then_some(number));
            is_left
        }
    }

    impl Signal {
        pub fn exit_code(&self) -> i32 {
            KILLED + self.0.as_raw()
        }
    }

    fn is_in_foreground() -> bool {
        let terminal = fs::File::open("/dev/tty");
        terminal.is_ok_and(|terminal| rustix::termios::tcgetpgrp(terminal) == Ok(process::getpgrp()))
    }

    /// To listen for a signal that is ignored would stop the command from inheriting that. Only Linux tells.
    fn is_ignored(number: Number, status: &str) -> bool {
        let ignored =
            status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
        ignored.is_some_and(|mask| mask >> (number.as_raw() - 1) & 1 == 1)
    }

    pub fn exit_code(status: ExitStatus) -> i32 {
        status.code().unwrap_or_else(|| KILLED + status.signal().unwrap_or_default())
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn only_the_first_of_a_signal_that_can_be_typed_is_left_to_the_terminal() {
            let mut signals = Signals { streams: Vec::new(), left_to_terminal: Vec::new() };
            assert!(!signals.leaves_to_terminal(Number::INT, false));
            let sent = [Number::TERM, Number::INT, Number::INT, Number::QUIT, Number::QUIT];
            assert_eq!(sent.map(|number| signals.leaves_to_terminal(number, true)), [false, true, false, true, false]);
        }

        #[test]
        fn each_signal_has_its_own_bit_in_the_mask() {
            let status = "SigBlk:\t0000000000000001\nSigIgn:\t0000000000001006\n";
            let all = [Number::HUP, Number::INT, Number::QUIT, Number::TERM];
            assert_eq!(all.map(|number| is_ignored(number, status)), [false, true, true, false]);
        }
    }
}

#[cfg(windows)]
mod platform {
    use tokio::signal::windows::{self, CtrlBreak, CtrlC};

    use super::{Child, ExitStatus, KILLED, io};

    pub struct Signal;

    pub struct Signals(CtrlC, CtrlBreak);

    impl Signals {
        pub fn listen() -> io::Result<Self> {
            Ok(Self(windows::ctrl_c()?, windows::ctrl_break()?))
        }

        pub async fn next(&mut self) -> Signal {
            tokio::select! {
                _ = self.0.recv() => Signal,
                _ = self.1.recv() => Signal,
            }
        }

        /// The console has given it to the command as well.
        pub(super) fn pass_on(&mut self, _: &Signal, _: &Child) {}
    }

    impl Signal {
        pub fn exit_code(&self) -> i32 {
            KILLED + 2
        }
    }

    pub fn exit_code(status: ExitStatus) -> i32 {
        status.code().unwrap_or(1)
    }
}
