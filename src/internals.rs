//! Entry points for the benchmarks and fuzzers. Not part of the API.
//!
//! Each takes any bytes and must return without a panic.

use std::{hint::black_box, sync::LazyLock};

use crate::{
    api::{Cause, FailureReportSpec, Log, Occurrence, Termination},
    config::Config,
    engine::{diagnose::Catalogue, evidence::tail},
    k8s::{list::Decoded, stream::page::Page},
    model::{Decode, Event, Job, Node, Pod},
    operator::store::Stored,
    text::redact::Redactor,
};

struct Defaults {
    config: Config,
    redactor: Redactor,
    catalogue: Catalogue,
}

#[allow(clippy::expect_used, reason = "the defaults are not outside input")]
static DEFAULTS: LazyLock<Defaults> = LazyLock::new(|| {
    let config = Config::default();
    let redactor = Redactor::new(&config.redaction).expect("the default redaction is valid");
    Defaults { config, redactor, catalogue: Catalogue::new(&[]).expect("the built-in rules are valid") }
});

fn exited_with(text: String) -> FailureReportSpec {
    let occurrence = Occurrence {
        termination: Some(Termination { exit_code: 1, ..Termination::default() }),
        log: Some(Log { text, ..Log::default() }),
        ..Occurrence::default()
    };
    FailureReportSpec { occurrences: vec![occurrence], ..FailureReportSpec::default() }
}

/// What the operator does with the log of a container that exited with 1.
pub fn redact_and_diagnose(log: &str) -> Cause {
    DEFAULTS.catalogue.diagnose("default", &exited_with(DEFAULTS.redactor.text(log))).main.cause
}

/// Masks the bytes as text.
pub fn redact(bytes: &[u8]) {
    black_box(DEFAULTS.redactor.text(&String::from_utf8_lossy(bytes)));
}

/// Keeps the tail of the bytes as a log, and shortens it.
pub fn log_tail(bytes: &[u8]) {
    let Defaults { config, redactor, catalogue } = &*DEFAULTS;
    if let Ok(mut log) = tail::from_reader(bytes, &config.logs, redactor, &Default::default(), catalogue) {
        tail::shorten(&mut log, 512, catalogue);
        black_box(log);
    }
}

/// Diagnoses the bytes as a report's spec if they are one in JSON, and otherwise as a log.
pub fn diagnose(bytes: &[u8]) {
    let spec = serde_json::from_slice(bytes).unwrap_or_else(|_| exited_with(String::from_utf8_lossy(bytes).into()));
    black_box(DEFAULTS.catalogue.diagnose("default", &spec).main);
}

/// Reads the bytes as a configuration file, and compiles any rules in it.
pub fn parse_config(bytes: &[u8]) {
    if let Ok(config) = Config::parse(&String::from_utf8_lossy(bytes))
        && !config.rules.is_empty()
    {
        black_box(Catalogue::new(&config.rules).is_ok());
    }
}

/// Reads the bytes as a file given to `coroner diagnose`.
pub fn read_input(bytes: &[u8]) {
    black_box(crate::query::input::read_bytes(bytes));
}

/// Decodes the bytes as a page from the API server, as each kind in turn. YAML is first turned into JSON, since more of
/// its mutations stay valid.
pub fn decode_page(bytes: &[u8]) {
    fn decode<T: Decode>(json: &str) {
        let mut take = |text: &str| Ok(Decoded::<T>::first(text)?.1);
        let (mut page, mut rest) = (Page::default(), json.as_bytes());
        while let Ok(taken @ 1..) = page.push(rest, &mut take) {
            rest = &rest[taken..];
        }
        black_box(page.finish(&mut take).is_ok());
    }
    let text = String::from_utf8_lossy(bytes);
    let converted = serde_saphyr::from_str::<serde_json::Value>(&text).ok().map(|tree| tree.to_string());
    for json in [&*text].into_iter().chain(converted.as_deref()) {
        for decode in [decode::<Pod>, decode::<Job>, decode::<Node>, decode::<Event>, decode::<Stored>] {
            decode(json);
        }
    }
}
