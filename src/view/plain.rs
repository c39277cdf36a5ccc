//! Text that can only be built by making it plain.

use std::{fmt, ops::Deref};

use serde::Serialize;

use crate::text::plain;

/// One trimmed line, with no control character.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Inline(String);

/// A command or a quotation, which keeps its spacing: newline and tab are its only control characters.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Verbatim(String);

impl Inline {
    pub fn new(text: impl AsRef<str>) -> Self {
        Self(plain(text.as_ref()).trim().replace(['\n', '\t'], " "))
    }
}

impl Verbatim {
    pub fn new(text: impl AsRef<str>) -> Self {
        Self(plain(text.as_ref()).into_owned())
    }
}

impl Deref for Inline {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Inline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl Deref for Verbatim {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Verbatim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
