//! How far a difference between two revisions bears on a cause.

use crate::api::{Cause, Difference, Edit, quantity};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    /// A label or an annotation.
    Slight,
    /// It is in another container than the one that failed.
    Elsewhere,
    /// It works against the cause, as a raised limit does against a memory kill.
    Relief,
    Possible,
    /// The cause is of the kind that such a field brings about.
    Fitting,
    /// The error names it.
    Named,
}

const SETTINGS: &[&str] = &[".env", ".args", ".command", "configMap[", "secret[", ".configMap.", ".secret."];

pub fn of(difference: &Difference, cause: &Cause, container: &str) -> Bearing {
    let field = difference.field.as_str();
    let within = field.split_once("ontainers[").and_then(|(_, rest)| rest.split_once(']')).map(|(name, _)| name);
    // A Pod is placed and admitted as a whole.
    let is_elsewhere = !container.is_empty() && within.is_some_and(|name| name != container) && !is_of_the_pod(cause);
    match field {
        _ if field.starts_with("labels[") || field.starts_with("annotations[") => Bearing::Slight,
        _ if is_elsewhere => Bearing::Elsewhere,
        _ if is_a_relief(difference, cause) => Bearing::Relief,
        _ if difference.in_error => Bearing::Named,
        // A runtime can miss that a kill was for memory.
        _ if *cause == Cause::Killed && is_a_tighter_memory_limit(difference) => Bearing::Fitting,
        _ if fields_for(cause).iter().any(|part| field.contains(part)) => Bearing::Fitting,
        _ => Bearing::Possible,
    }
}

fn is_a_tighter_memory_limit(difference: &Difference) -> bool {
    difference.field.ends_with("limits.memory") && !is_a_relief(difference, &Cause::OutOfMemory)
}

fn is_a_relief(difference: &Difference, cause: &Cause) -> bool {
    let amounts = quantity::parse(&difference.from).zip(quantity::parse(&difference.to));
    let (is_raised, is_lowered) = amounts.map_or((false, false), |(from, to)| (to > from, to < from));
    let is_removed = difference.edit == Edit::Removed;
    match cause {
        _ if !difference.field.contains("resources.") => false,
        _ if is_of_memory(cause) => difference.field.ends_with("limits.memory") && (is_raised || is_removed),
        Cause::InsufficientResources => is_lowered || is_removed,
        // A quota refuses a Pod that leaves an amount out.
        Cause::QuotaExceeded => is_lowered,
        _ => false,
    }
}

pub fn is_of_memory(cause: &Cause) -> bool {
    matches!(cause, Cause::OutOfMemory | Cause::RuntimeHeapExhausted)
}

fn is_of_the_pod(cause: &Cause) -> bool {
    matches!(cause, Cause::InsufficientResources | Cause::QuotaExceeded | Cause::AdmissionDenied)
}

/// Parts of the names of the fields that bring a cause about.
fn fields_for(cause: &Cause) -> &'static [&'static str] {
    use Cause::*;
    match cause {
        OutOfMemory => &["limits.memory"],
        RuntimeHeapExhausted => &["limits.memory", "_OPTS]", "_OPTIONS]", "MEMLIMIT]"],
        InsufficientResources | QuotaExceeded => &["resources."],
        ImageNotFound | InvalidImageName | WrongArchitecture | MissingModule | NativeCrash | UnhandledException
        | SchemaMismatch | StoredDataUnusable | RemovedApi | MissingCrd => &["].image"],
        ImagePullDenied | RegistryUnreachable => &["].image", "imagePullSecrets"],
        CommandNotFound | CommandNotExecutable | InvalidArguments | ExitedImmediately => &[".command", ".args"],
        InvalidConfig | MissingEnvVar => SETTINGS,
        MissingConfigMap | MissingSecret => &[".env", "volumes["],
        MissingFile | VolumeMountFailed | VolumeClaimUnbound | SharedMemoryExhausted => {
            &["volumeMounts[", "volumes[", "workingDir"]
        }
        PermissionDenied | ReadOnlyFilesystem | SecurityContextConflict | AdmissionDenied => {
            &["securityContext", ".readOnly"]
        }
        RbacDenied => &["erviceAccount"],
        AuthenticationFailed | TlsFailure => &["secret["],
        PortInUse => &[".ports", "hostNetwork"],
        LivenessProbeFailed => &["livenessProbe", "startupProbe"],
        StartupProbeFailed => &["startupProbe"],
        NeverReady | NoLongerReady => &["readinessProbe", "readinessGates"],
        PostStartHookFailed | PreStopHookFailed => &["lifecycle"],
        UntoleratedTaint | NodeSelectorMismatch | AffinityConflict => {
            &["tolerations", "nodeSelector", "affinity", "topologySpread"]
        }
        _ => &[],
    }
}

/// Whether the cause usually lies outside the workload, so that a change beside it may be chance.
pub fn is_external(cause: &Cause) -> bool {
    use Cause::*;
    matches!(
        cause,
        DependencyUnreachable
            | DependencyError
            | DnsFailure
            | ApiServerUnreachable
            | RegistryUnreachable
            | RegistryRateLimited
            | SandboxCreationFailed
            | GpuFault
            | Evicted
            | Preempted
            | StuckTerminating
            | SchedulerUnavailable
    )
}

pub fn may_come_of_configuration(cause: &Cause) -> bool {
    use Cause::*;
    matches!(
        cause,
        InvalidConfig
            | InvalidArguments
            | MissingEnvVar
            | MissingFile
            | MissingConfigMap
            | MissingSecret
            | UnhandledException
            | AuthenticationFailed
            | TlsFailure
            | DnsFailure
            | DependencyUnreachable
            | Unknown
    )
}
