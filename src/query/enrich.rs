//! Adds looked-up facts to reports that were made without an operator, and diagnoses them anew.

use futures::{StreamExt, stream};
use jiff::Timestamp;

use super::{Notes, cluster::Cluster, diagnose::Rules, progress::Progress};
use crate::{
    api::{FailureReport, Phase},
    config::matches_any,
    engine::{
        enrich::{self, Lookups, MAX_ROUNDS, Pending, Saved},
        report::{fit, roots, status::set_diagnosis, summary::ReportSummary},
    },
    k8s::lookups::{Lack, LookupReader},
    model::lookup::Outcome,
};

const LOOKUPS_AT_ONCE: usize = 8;
const LOOKUPS_PER_SECOND: u32 = 100;

pub async fn from_cluster(
    cluster: &Cluster,
    rules: &Rules,
    reports: &mut [FailureReport],
    at: Timestamp,
    notes: &dyn Notes,
) {
    let reader = LookupReader::new(
        cluster.client.clone(),
        cluster.deadline(),
        LOOKUPS_PER_SECOND,
        rules.config.watch.secret_metadata,
    );
    let lacks = |lack| match lack {
        Lack::Permission(complaint) => notes.note(&format!("warning: {complaint}")),
        Lack::Room => notes.note("warning: a list is too long to look through, so the diagnosis goes without it"),
    };
    let (mut lookups, mut failure) = (Lookups::default(), None);
    let progress = Progress::new(notes, "Looking up what the failures depend on".into());
    for _ in 0..MAX_ROUNDS {
        let wanted =
            if failure.is_none() && ask(reports, &lookups, at).is_err() { lookups.take_wanted() } else { break };
        let reads = stream::iter(&wanted).map(|want| reader.read(want, lacks)).buffered(LOOKUPS_AT_ONCE);
        let mut reads = std::pin::pin!(reads);
        for want in &wanted {
            match progress.during(reads.next()).await.unwrap_or(Ok(Outcome::Unavailable)) {
                Ok(outcome) => lookups.insert(want.clone(), outcome),
                Err(error) => {
                    failure = Some(format!("warning: cannot look up {}: {error}", want.kind.plural));
                    break;
                }
            }
        }
    }
    failure.iter().for_each(|failure| notes.note(failure));
    apply(rules, reports, &lookups, at);
}

pub fn from_saved(saved: &Saved, rules: &Rules, reports: &mut [FailureReport], at: Timestamp) {
    let mut lookups = Lookups::from_files();
    // An enricher that is still pending adds nothing, and the others' facts stand.
    let _ = saved.settle(&mut lookups, |lookups| ask(reports, lookups, at));
    apply(rules, reports, &lookups, at);
}

fn is_to_be_enriched(report: &FailureReport) -> bool {
    let summary = ReportSummary::from(report);
    summary.phase == Some(Phase::Active) && enrich::applies(&summary)
}

/// Has every report ask for what it lacks.
fn ask(reports: &[FailureReport], lookups: &Lookups, at: Timestamp) -> Result<(), Pending> {
    let rounds = reports.iter().filter(|it| is_to_be_enriched(it)).map(|it| enrich::round(it, lookups, at));
    if rounds.filter(|round| round.facts.is_err()).count() == 0 { Ok(()) } else { Err(Pending) }
}

fn apply(rules: &Rules, reports: &mut [FailureReport], lookups: &Lookups, at: Timestamp) {
    let Rules { config, redactor, catalogue, .. } = rules;
    for report in reports.iter_mut().filter(|report| is_to_be_enriched(report)) {
        let spec = enrich::round(report, lookups, at).spec;
        if spec != report.spec {
            report.spec = spec;
            let namespace = report.metadata.namespace.as_deref().unwrap_or_default();
            let withholds = matches_any(&config.logs.diagnosis_only, namespace);
            let catalogue = catalogue.of(namespace);
            fit::for_storage(&mut report.spec, withholds, config.reports.max_bytes.0, redactor, catalogue);
            set_diagnosis(report, catalogue);
        }
    }
    roots::link_all(reports);
}
