//! Cause names.

use std::{borrow::Cow, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

macro_rules! causes {
    ($($name:ident,)*) => {
        /// The most specific thing that the evidence shows. `docs/reference/causes.md` describes each.
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(from = "String", into = "String")]
        pub enum Cause {
            $($name,)*
            #[default]
            Unknown,
            /// A cause from a user's own rule.
            Custom(String),
        }

        impl Cause {
            /// Every cause that Coroner knows without configuration.
            pub const BUILT_IN: &[Cause] = &[$(Cause::$name,)* Cause::Unknown];

            pub fn as_str(&self) -> &str {
                match self {
                    $(Cause::$name => stringify!($name),)*
                    Cause::Unknown => "Unknown",
                    Cause::Custom(name) => name,
                }
            }
        }
    };
}

causes! {
    OutOfMemory, RuntimeHeapExhausted, GpuOutOfMemory, SharedMemoryExhausted,
    CommandNotFound, CommandNotExecutable, WrongArchitecture, InvalidArguments, InvalidConfig, MissingFile,
    MissingEnvVar, MissingModule, ExitedImmediately,
    PermissionDenied, ReadOnlyFilesystem, DiskFull, PortInUse, LimitReached,
    SchemaMismatch, StoredDataUnusable,
    DependencyUnreachable, DependencyError, DnsFailure, TlsFailure, AuthenticationFailed, ApiServerUnreachable, RbacDenied,
    RemovedApi, MissingCrd, ServiceMisconfigured,
    UnhandledException, NativeCrash, GpuFault, Killed,
    PostStartHookFailed, PreStopHookFailed, LivenessProbeFailed, StartupProbeFailed, NeverReady, DeadlineExceeded,
    StuckTerminating, SidecarNotReady, SidecarBlocksCompletion, JobStalled,
    NoLongerReady, RolloutStalled, ScheduleMissed,
    ImageNotFound, ImagePullDenied, InvalidImageName, RegistryUnreachable, RegistryRateLimited,
    MissingConfigMap, MissingSecret, SecurityContextConflict, VolumeMountFailed, SandboxCreationFailed,
    InsufficientResources, UntoleratedTaint, NodeSelectorMismatch, AffinityConflict, VolumeClaimUnbound,
    QuotaExceeded, AdmissionDenied, SchedulerUnavailable,
    Evicted, Preempted,
    NodeUnresponsive, NodeNotReady, NodeRestarted, NodeFault,
}

impl From<String> for Cause {
    fn from(name: String) -> Self {
        Cause::BUILT_IN.iter().find(|cause| cause.as_str() == name).cloned().unwrap_or(Cause::Custom(name))
    }
}

impl From<Cause> for String {
    fn from(cause: Cause) -> Self {
        cause.as_str().to_owned()
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

// An open string, so that users' causes and later releases' causes are valid under this schema.
impl JsonSchema for Cause {
    fn schema_name() -> Cow<'static, str> {
        "Cause".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string"})
    }
}
