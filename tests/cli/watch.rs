//! `watch` runs its command whatever is the matter with the cluster.

use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    os::unix::process::CommandExt,
};

use super::*;

fn watch(flags: &[&str], script: &str, input: &[u8]) -> Ran {
    run(CORONER, &[&["watch"], flags, &["--", "/bin/sh", "-c", script]].concat(), input)
}

#[test]
fn the_command_keeps_its_streams_and_its_exit_code() {
    let ran = watch(&[], "read -r word; echo \"out $word\"; echo err >&2; exit 7", b"in\n");
    assert_eq!((ran.code, ran.stdout.as_str()), (7, "out in\n"));
    assert!(ran.stderr.starts_with("warning: sh runs unwatched: cannot tell which cluster"), "{}", ran.stderr);
    assert!(ran.stderr.ends_with("\nerr\n"), "{}", ran.stderr);
    assert_eq!(watch(&[], "exit 0", b"").code, 0);
    assert_eq!(watch(&[], "kill -KILL $$", b"").code, 137);
}

#[test]
fn a_command_that_cannot_be_run_gets_a_shells_code() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (program, code) in [("/nonexistent/helm", 127), (file.path().to_str().unwrap(), 126)] {
        let ran = run(CORONER, &["watch", "--", program], b"");
        assert!(ran.code == code && ran.stderr.contains("error: cannot run"), "{}", ran.stderr);
    }
}

#[test]
fn a_silent_cluster_or_a_bad_configuration_does_not_stop_the_command() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let server = format!("http://{}", silent.local_addr().unwrap());
    for (flags, why) in [
        (&["--server", &server, "--request-timeout", "200ms"][..], "did not answer"),
        (&["--config", "/nonexistent/config.yaml"], "cannot read the configuration"),
    ] {
        let ran = watch(flags, "echo ran; exit 3", b"");
        assert_eq!((ran.code, ran.stdout.as_str()), (3, "ran\n"));
        assert!(ran.stderr.contains(why) && !ran.stderr.contains("No new failure"), "{}", ran.stderr);
    }
}

#[test]
fn with_no_command_a_cluster_that_cannot_be_watched_is_an_error() {
    let ran = run(CORONER, &["watch"], b"");
    assert!(ran.code == 1 && ran.stderr.starts_with("error: cannot tell which cluster"), "{}", ran.stderr);
}

#[test]
fn signals_are_passed_on_and_the_command_decides_when_to_end() {
    let script = "for s in INT HUP QUIT USR1; do trap \"echo $s\" $s; done; trap 'echo TERM; exit 9' TERM; echo ready
                  for _ in $(/usr/bin/env seq 1200); do /bin/sleep 0.1; done";
    // In a group of its own, it is not in the foreground of the terminal that the tests may run in.
    let mut child = command(CORONER, &["watch", "--", "/bin/sh", "-c", script]).process_group(0).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "ready");
    // What the tests themselves ignore, as in a script's background, the command ignores too.
    let is_heard = |name: &&str| {
        !run("/bin/sh", &["-c", &format!("trap 'echo heard' {name}; kill -{name} $$")], b"").stdout.is_empty()
    };
    for name in ["INT", "HUP", "QUIT", "USR1", "TERM"].into_iter().filter(is_heard) {
        Command::new("/bin/sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
        assert_eq!(lines.next().unwrap(), name);
    }
    assert_eq!(child.wait().unwrap().code(), Some(9));
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_is_ignored_stays_ignored_by_the_command() {
    for name in ["HUP", "INT", "QUIT", "TERM", "USR1", "USR2"] {
        let script = format!("trap '' {name}; exec \"$0\" watch -- /bin/sh -c 'kill -{name} $$ $PPID; echo alive'");
        let ran = run("/bin/sh", &["-c", &script, CORONER], b"");
        assert_eq!((ran.code, ran.stdout.as_str()), (0, "alive\n"), "{name}");
    }
}
