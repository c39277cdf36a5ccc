//! Fuzzes the entry point that `CORONER_FUZZ` names. One target for all of them needs only one link.

#![no_main]

use std::sync::LazyLock;

use coroner::internals;

static ENTRY: LazyLock<fn(&[u8])> = LazyLock::new(|| match std::env::var("CORONER_FUZZ").as_deref() {
    Ok("redact") => internals::redact,
    Ok("tail") => internals::log_tail,
    Ok("diagnose") => internals::diagnose,
    Ok("config") => internals::parse_config,
    // The same reader, with a corpus of its own for each form.
    Ok("input" | "paste" | "bundle") => internals::read_input,
    Ok("page") => internals::decode_page,
    _ => panic!("set CORONER_FUZZ to redact, tail, diagnose, config, input, paste, bundle or page"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ENTRY(bytes));
