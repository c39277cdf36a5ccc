//! Exit codes that mean the same for every program: those of `sysexits.h`, and Windows' status codes.

use crate::api::{Cause, Confidence};

pub struct Meaning {
    pub cause: Cause,
    pub confidence: Confidence,
    /// The code and what it stands for.
    pub description: String,
    pub advice: &'static str,
}

pub fn meaning(code: i32) -> Option<Meaning> {
    // Programs are free to use the small codes otherwise.
    let (confidence, shown) = match code {
        0..=255 => (Confidence::Low, code.to_string()),
        256.. => (Confidence::Medium, code.to_string()),
        _ => (Confidence::Medium, format!("0x{:08X}", code.cast_unsigned())),
    };
    let crash = "Get a crash dump or a native stack trace, and report it to the program's authors.";
    let library = "Add the DLL or its runtime to the image; Nano Server lacks many that Server Core has.";
    let (cause, what, advice) = match code.cast_unsigned() {
        64 => (
            Cause::InvalidArguments,
            "the usual code for a wrong command line (EX_USAGE)",
            "Check command and args against this version's --help.",
        ),
        66 => {
            (Cause::MissingFile, "the usual code for a missing input (EX_NOINPUT)", "Check the paths that it is given.")
        }
        68 => (
            Cause::DnsFailure,
            "the usual code for an unknown host (EX_NOHOST)",
            "Check the host names that it is given.",
        ),
        69 => (
            Cause::DependencyUnreachable,
            "the usual code for an unavailable service (EX_UNAVAILABLE)",
            "Check the services that it depends on.",
        ),
        77 => (
            Cause::PermissionDenied,
            "the usual code for a lack of permission (EX_NOPERM)",
            "Check the container's user, and who owns its files.",
        ),
        78 => (
            Cause::InvalidConfig,
            "the usual code for a wrong configuration (EX_CONFIG)",
            "Check its ConfigMap, Secret and variables.",
        ),
        153 => (
            Cause::DiskFull,
            "the code for a file that outgrew its limit (SIGXFSZ)",
            "Check the limit on file size with ulimit -f.",
        ),
        9009 => (
            Cause::CommandNotFound,
            "cmd.exe's code for a command that was not found",
            "Check the command's spelling, and that the image has it on its PATH.",
        ),
        0xC000_0005 => (Cause::NativeCrash, "an access violation", crash),
        0xC000_001D => (Cause::NativeCrash, "an illegal instruction", crash),
        0xC000_0094 => (Cause::NativeCrash, "a division by zero", crash),
        0xC000_00FD => (Cause::NativeCrash, "a stack overflow", crash),
        0xC000_0374 => (Cause::NativeCrash, "a corrupted heap", crash),
        0xC000_0409 => (Cause::NativeCrash, "a failed check of its own (fail fast)", crash),
        0xC000_0017 | 0xC000_012D => {
            (Cause::OutOfMemory, "Windows' code for a lack of memory", "Raise the memory limit.")
        }
        0xC000_0022 => (
            Cause::PermissionDenied,
            "Windows' code for denied access",
            "Check runAsUserName, and who may read its files.",
        ),
        0xC000_007B => (
            Cause::WrongArchitecture,
            "Windows' code for a binary of the wrong kind",
            "Check that the program and its DLLs are all 64-bit.",
        ),
        0xC000_0135 => (Cause::MissingModule, "Windows' code for a DLL that was not found", library),
        0xC000_0139 => (Cause::MissingModule, "Windows' code for a DLL of the wrong version", library),
        0xC000_013A => (
            Cause::Killed,
            "Windows' code for a program that was told to stop",
            "Look for what stopped it at that time.",
        ),
        0xE043_4352 => (
            Cause::UnhandledException,
            "the code for a .NET exception that nothing handled",
            "Have the program log its exceptions to standard error.",
        ),
        _ => return None,
    };
    Some(Meaning { cause, confidence, description: format!("{shown}, {what}"), advice })
}
