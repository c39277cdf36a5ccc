//! Makes an occurrence ready to store.
//!
//! ```text
//! failure ─▶ sampler ─▶ describe ─┬─▶ complete: redact, fingerprint ─▶ occurrence
//!            log bytes ─▶ tail ───┘
//! ```

pub mod describe;
pub mod sampler;
pub mod tail;
pub mod turning;
mod withheld;

use super::diagnose::Catalogue;
use crate::{
    api::{FailureReportSpec, Log, LogSource, MissingLog, Occurrence, naming::short_hash},
    text::redact::Redactor,
};

/// Adds the log, redacts the rest, and works out which other occurrences this one is like.
pub fn complete(
    mut occurrence: Occurrence,
    log: Option<Log>,
    redactor: &Redactor,
    catalogue: &Catalogue,
) -> Occurrence {
    occurrence.log = log;
    redactor.clean_occurrence(&mut occurrence);
    let ended = occurrence.termination.as_ref();
    occurrence.log = match (occurrence.log.take(), ended) {
        (None, Some(ended)) if ended.never_ran() || occurrence.waiting.is_some() => {
            Some(Log::missing(MissingLog::NeverStarted, ""))
        }
        (None, Some(_)) => Some(Log::missing(MissingLog::Gone, "the kubelet no longer knows the container")),
        (Some(log), Some(ended)) if log.missing.is_some() && ended.never_ran() => {
            Some(Log::missing(MissingLog::NeverStarted, ""))
        }
        (Some(log), Some(ended))
            if log.missing.is_some() && !ended.message.is_empty() && ended.reason != "ContainerStatusUnknown" =>
        {
            Some(Log { text: ended.message.clone(), source: Some(LogSource::TerminationMessage), ..log })
        }
        (log, _) => log,
    };
    occurrence.fingerprint = fingerprint(&occurrence, catalogue);
    occurrence
}

pub fn fingerprint(occurrence: &Occurrence, catalogue: &Catalogue) -> String {
    let ended = occurrence.termination.as_ref().map(|ended| format!("{} {}", ended.exit_code, ended.reason));
    short_hash(&[
        occurrence.symptom.as_str(),
        &format!(
            "{}{}",
            occurrence.container.as_ref().map_or("", |container| &container.name),
            occurrence.pod.as_ref().map_or("", |pod| &pod.revision)
        ),
        &ended.unwrap_or_default(),
        catalogue.diagnose_occurrence(occurrence).cause.as_str(),
    ])
}

/// For a namespace that stores no log text: keeps what each log shows, in place of the log.
pub fn withhold_logs(spec: &mut FailureReportSpec, catalogue: &Catalogue) {
    // Its address is from a log.
    spec.dependency = None;
    for occurrence in &mut spec.occurrences {
        withheld::probe_and_hook_output(occurrence);
        if occurrence.log.as_ref().is_some_and(|log| !log.text.is_empty()) {
            let finding = catalogue.finding_without_log_text(occurrence);
            occurrence.log = Some(Log { finding, ..Log::missing(MissingLog::Withheld, "") });
        }
        // The kubelet can fill this from the log. Only a container that never ran is sure to have written none of it.
        if let Some(ended) = occurrence.termination.as_mut().filter(|ended| ended.started_at.is_some()) {
            ended.message.clear();
        }
    }
}
