//! Durations and sizes as people write them.

use std::{fmt, str::FromStr, time::Duration};

use jiff::{SignedDuration, Span, SpanRelativeTo};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::api::quantity;

/// A positive duration such as `90s`, `1h30m` or `7d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, JsonSchema)]
#[schemars(with = "String")]
pub struct Period(SignedDuration);

impl Period {
    /// Ten years, which keeps arithmetic on timestamps and instants far from overflow.
    const LONGEST: SignedDuration = SignedDuration::from_hours(10 * 365 * 24);

    /// The time that is this long before `now`.
    pub fn before(self, now: jiff::Timestamp) -> jiff::Timestamp {
        now.checked_sub(self.signed()).unwrap_or(jiff::Timestamp::MIN)
    }

    pub const fn seconds(seconds: i64) -> Self {
        Self(SignedDuration::from_secs(seconds))
    }

    pub const fn minutes(minutes: i64) -> Self {
        Self::seconds(minutes * 60)
    }

    pub fn signed(self) -> SignedDuration {
        self.0
    }

    pub fn unsigned(self) -> Duration {
        self.0.unsigned_abs()
    }
}

impl FromStr for Period {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse::<Span>()
            .and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()))
            .ok()
            .filter(|duration| duration.is_positive() && *duration <= Self::LONGEST)
            .map(Self)
            .ok_or_else(|| format!("{text:?} is not a duration; write a positive one such as 30s, 5m, 1h30m or 7d"))
    }
}

impl fmt::Display for Period {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_secs() {
            seconds if seconds > 0 && seconds % 86_400 == 0 => write!(formatter, "{}d", seconds / 86_400),
            _ => formatter.write_str(&format!("{:#}", self.0).replace(' ', "")),
        }
    }
}

impl Serialize for Period {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Period {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        scalar_text(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// A size such as `64Ki`, `32Mi` or a number of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(with = "String")]
pub struct Bytes(pub usize);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&quantity::format_bytes(self.0 as u64))
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = scalar_text(deserializer)?;
        quantity::parse(text.strip_suffix('B').unwrap_or(&text))
            .filter(|bytes| *bytes >= 1.0)
            .map(|bytes| Self(bytes as usize))
            .ok_or_else(|| D::Error::custom(format!("{text:?} is not a size; write one such as 64Ki or 32Mi")))
    }
}

/// A string or a number, as text.
pub(super) fn scalar_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    Ok(match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::String(text) => text,
        other => other.to_string(),
    })
}
