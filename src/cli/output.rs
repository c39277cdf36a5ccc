//! Standard output and error, and the forms meant for programs.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use serde::{Serialize, Serializer, ser};
use serde_json::Value;

use crate::{api::FailureReport, query::Notes, text::plain};

/// Unlike `print!`, this gives an error for a closed pipe, which `main` takes quietly.
pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}

/// A line on standard error. It may quote a file or a report, so it is made plain.
pub fn note(message: impl Display) {
    // There is nowhere left to say that this failed.
    let _ = writeln!(io::stderr(), "{}", plain(&message.to_string()));
}

#[derive(Clone, Copy)]
pub enum Data {
    Json,
    Yaml,
}

impl Data {
    pub fn list(self, reports: &[FailureReport]) -> io::Result<String> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct List<'a> {
            api_version: &'a str,
            kind: &'a str,
            items: Vec<Plain<'a, FailureReport>>,
        }
        self.write(&List { api_version: "v1", kind: "List", items: reports.iter().map(Plain).collect() })
    }

    pub fn object(self, object: &impl Serialize) -> io::Result<String> {
        self.write(&Plain(object))
    }

    fn write(self, value: &impl Serialize) -> io::Result<String> {
        match self {
            Self::Json => Ok(serde_json::to_string_pretty(value)? + "\n"),
            Self::Yaml => serde_saphyr::to_string(value).map_err(io::Error::other),
        }
    }
}

/// JSON's own escaping lets C1 controls and direction overrides through. The tree that this takes is many times an
/// object's size, so a list has one for each item in turn.
struct Plain<'a, T>(&'a T);

impl<T: Serialize> Serialize for Plain<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut value = serde_json::to_value(self.0).map_err(ser::Error::custom)?;
        edit_strings(&mut value, &|text| plain(text).into_owned());
        value.serialize(serializer)
    }
}

/// Rewrites every string and key.
pub fn edit_strings(value: &mut Value, edit: &impl Fn(&str) -> String) {
    match value {
        Value::String(text) => *text = edit(text),
        Value::Array(items) => items.iter_mut().for_each(|item| edit_strings(item, edit)),
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| edit_strings(field, edit));
            *fields = std::mem::take(fields).into_iter().map(|(key, field)| (edit(&key), field)).collect();
        }
        _ => {}
    }
}

/// Takes a query's notes to standard error. Progress is one line, on a terminal only, which is wiped after.
pub struct Stderr;

impl Notes for Stderr {
    fn note(&self, message: &str) {
        note(message);
    }

    fn progress(&self, message: &str) {
        const WIPE: &str = "\r\x1b[K";
        let can_wipe = io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        if can_wipe {
            let _ = write!(io::stderr(), "{WIPE}{message}{}", if message.is_empty() { "" } else { "…" });
        }
    }
}
