//! Corrects or sharpens what a rule found, by what the Pod's spec says. Each file in `refine/` has one subject.

mod commands;
mod files;
pub mod limits;
mod network;
mod settings;

use super::{candidate::Candidate, input::DiagnosisInput, values::Values};
use crate::{api::Cause, config::RuleTag};

pub fn refine(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    match candidate.finding.cause {
        // A shell words these alike for a command and for a file, but has exit codes of its own for commands.
        Cause::MissingFile if input.exit_code() == Some(127) => commands::not_found(values, candidate),
        Cause::PermissionDenied if input.exit_code() == Some(126) => commands::not_executable(values, candidate),
        Cause::WrongArchitecture => commands::architecture(input, values, candidate),
        Cause::CommandNotFound => commands::unsplit_command(input, candidate),
        Cause::DependencyUnreachable | Cause::ApiServerUnreachable if !candidate.knock_on => {
            network::before_proxy(input, values, network::api_server(values, candidate))
        }
        Cause::DnsFailure => network::unresolved(input, values, candidate),
        Cause::PortInUse => network::port_holder(input, candidate),
        Cause::RbacDenied => network::permission_check(values, candidate),
        _ if values.has_tag(RuleTag::LowPort) => network::low_port(input, values, candidate),
        _ if values.has_tag(RuleTag::TooOpen) => files::too_open(input, values, candidate),
        Cause::MissingFile | Cause::PermissionDenied | Cause::ReadOnlyFilesystem => {
            files::files(input, values, candidate)
        }
        Cause::StoredDataUnusable => files::stored_data(input, values, candidate),
        Cause::DiskFull => limits::shared_memory(values, files::full_volume(input, values, candidate)),
        Cause::SandboxCreationFailed | Cause::Unknown => limits::too_small_for_runtime(input, values.line, candidate),
        Cause::RuntimeHeapExhausted | Cause::OutOfMemory => limits::with_limits(input, candidate),
        _ if values.has_tag(RuleTag::AnySetting) => settings::on_command_line(input, values, candidate),
        _ if values.has_tag(RuleTag::KeyOfAnyMap) => settings::missing_key(input, values, candidate),
        Cause::InvalidArguments => settings::in_configuration(input, values, candidate),
        Cause::MissingModule => settings::named_module(input, values, candidate),
        Cause::MissingEnvVar => settings::variable(input, values, candidate),
        _ => candidate,
    }
}
