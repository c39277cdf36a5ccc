//! Enums that keep a value from a newer release, and write it back unchanged.

use std::fmt;

use serde::Deserialize;

/// The value of a variant that this release does not know. It is held inline, so that the enums are `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct VariantName([u8; Self::MAX_LENGTH]);

impl VariantName {
    /// No release may give a variant a longer name, or the ones before it could not keep it.
    pub(super) const MAX_LENGTH: usize = 39;

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl TryFrom<String> for VariantName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if !(1..=Self::MAX_LENGTH).contains(&name.len()) || !name.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(format!("expected one word of at most {} ASCII characters", Self::MAX_LENGTH));
        }
        Ok(Self(std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or_default())))
    }
}

impl fmt::Display for VariantName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// Declares an enum that is stored as its variants' names, and adds `Other`, which sorts last, for any other name.
macro_rules! open_enum {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($(#[$variant_meta])* $variant,)*
            /// A value from a newer release.
            Other($crate::api::VariantName),
        }

        const _: () = { $(assert!(stringify!($variant).len() <= $crate::api::VariantName::MAX_LENGTH);)* };

        impl $name {
            /// Every value that this release knows.
            pub const KNOWN: &[Self] = &[$(Self::$variant,)*];

            /// The value as it is stored. Reports' names and metrics' labels are made from it.
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => stringify!($variant),)*
                    Self::Other(name) => name.as_str(),
                }
            }

            /// For the configuration, where any other value is a mistake.
            pub fn deserialize_known<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                enum $name {
                    $($variant,)*
                }
                Ok(match <$name as serde::Deserialize>::deserialize(deserializer)? {
                    $($name::$variant => Self::$variant,)*
                })
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(self.as_str())
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = <$crate::api::VariantName as serde::Deserialize>::deserialize(deserializer)?;
                let known = Self::KNOWN.iter().find(|known| known.as_str() == name.as_str());
                Ok(known.copied().unwrap_or(Self::Other(name)))
            }
        }

        // With no list of values, so that the API server takes a newer release's too.
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string"})
            }
        }
    };
}

pub(super) use open_enum;

#[cfg(test)]
mod tests {
    use std::fmt::Debug;

    use serde::{Serialize, de::DeserializeOwned};
    use serde_json::{from_value, json};

    use crate::api::*;

    #[track_caller]
    fn assert_stored_as<T>(known: &[T], as_str: fn(&T) -> &str, names: &str)
    where
        T: Debug + PartialEq + Serialize + DeserializeOwned,
    {
        assert_eq!(known.iter().map(as_str).collect::<Vec<_>>().join(" "), names);
        let newer: T = from_value(json!("FromTheFuture")).unwrap();
        assert!(as_str(&newer) == "FromTheFuture" && !known.contains(&newer));
        for value in known.iter().chain([&newer]) {
            let name = as_str(value);
            assert_eq!((json!(value), format!("{value:?}")), (json!(name), name.to_owned()));
            assert_eq!(from_value::<T>(json!(name)).unwrap(), *value);
        }
    }

    /// Stored reports, their names, their ledgers' keys and metrics' labels all hold these strings.
    #[test]
    fn every_variant_keeps_its_string_and_so_does_a_newer_one() {
        assert_stored_as(
            Class::KNOWN,
            Class::as_str,
            "Run Exit Memory Image SetUp Placement Disruption Stuck NodeUnresponsive NodeNotReady NodeRestarted \
             NodeFault Service",
        );
        assert_stored_as(Outcome::KNOWN, Outcome::as_str, "Retrying Failed Succeeded");
        assert_stored_as(
            Symptom::KNOWN,
            Symptom::as_str,
            "Exited CannotStart HookFailed Pending Rejected Evicted Preempted Stopped CannotCreatePods NeverReady \
             StuckTerminating SidecarRunning Stalled Requested NoLongerReady RolloutStalled ScheduleMissed \
             Misconfigured",
        );
        assert_stored_as(ContainerRole::KNOWN, ContainerRole::as_str, "Regular Init Sidecar");
        assert_stored_as(LogSource::KNOWN, LogSource::as_str, "Read Followed TerminationMessage File");
        assert_stored_as(
            MissingLog::KNOWN,
            MissingLog::as_str,
            "Gone NeverStarted Replaced KubeletUnreachable Forbidden Overloaded NotSampled Withheld Trimmed \
             NotProvided",
        );
        assert_stored_as(Confidence::KNOWN, Confidence::as_str, "Low Medium High");
        assert_stored_as(Impact::KNOWN, Impact::as_str, "None Degraded Down");
        assert_stored_as(NotAlerting::KNOWN, NotAlerting::as_str, "Brief Ignored Muted ByDesign");
        assert_stored_as(SilencedBy::KNOWN, SilencedBy::as_str, "Namespace Owner Subject Pods Reports");
        assert_stored_as(Phase::KNOWN, Phase::as_str, "Active Resolved");
        assert_stored_as(Resolution::KNOWN, Resolution::as_str, "Recovered Removed Superseded");
        assert_stored_as(Relation::KNOWN, Relation::as_str, "Node PreviousRun Dependency");
        assert_stored_as(Action::KNOWN, Action::as_str, "Cordon JobReset");
        assert_stored_as(Mode::KNOWN, Mode::as_str, "Suggest Approve Automatic");
        assert_stored_as(
            RemediationState::KNOWN,
            RemediationState::as_str,
            "Suggested Waiting AwaitingApproval Blocked InProgress Succeeded Failed Exhausted Abandoned",
        );
    }

    #[test]
    fn what_no_release_would_write_is_malformed() {
        assert_eq!(from_value::<Class>(json!("A".repeat(39))).unwrap().as_str(), "A".repeat(39));
        for value in [json!("A".repeat(40)), json!(""), json!("Run\0"), json!("\u{1b}[2J"), json!(1)] {
            assert!(from_value::<Class>(value.clone()).is_err(), "{value}");
        }
    }

    #[test]
    fn the_configuration_takes_only_known_values() {
        assert_eq!(Mode::deserialize_known(json!("Approve")).unwrap(), Mode::Approve);
        let refusal = Mode::deserialize_known(json!("Sometimes")).unwrap_err().to_string();
        assert_eq!(refusal, "unknown variant `Sometimes`, expected one of `Suggest`, `Approve`, `Automatic`");
    }
}
